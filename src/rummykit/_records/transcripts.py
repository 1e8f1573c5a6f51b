"""Transcripts to records and back. Loading adds each entry again."""

from __future__ import annotations

import attrs

from rummykit._cards.card import Card
from rummykit._cards.hand import Hand
from rummykit._errors import RecordError, RummyError
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.vocabulary import NO_DISCARD
from rummykit._match.remarks import Comment, Detail, Remarks
from rummykit._match.seen_hand import Entry, SeenHand
from rummykit._match.text.writing import is_a_detail
from rummykit._match.transcript import Heading, Transcript
from rummykit._records.convert import bad_field, fill
from rummykit._records.matches import agree, agree_on_result
from rummykit._scoring.names import errors_naming
from rummykit._scoring.points import check_ending, check_points


@attrs.frozen
class TranscriptEntryRecord:
    """A seat's move, or the cards that it showed, or its points. A dead hand's has no seat."""

    seat: int | None
    move: str | None
    shown: Hand | None
    points: int | None
    ending: str | None


@attrs.frozen
class TranscriptHandRecord:
    """One hand of a transcript. A hand that was not seen is None."""

    dealer: int
    hands: tuple[Hand | None, ...]
    upcard: Card | None
    entries: tuple[TranscriptEntryRecord, ...]


@attrs.frozen
class TranscriptRecord:
    """A Transcript."""

    names: tuple[str, ...]
    carried_in: tuple[int, ...]
    hands: tuple[TranscriptHandRecord, ...]
    totals: tuple[int, ...]
    winner: int | None
    resigned: int | None
    title: str
    details: tuple[Detail, ...]
    comments: tuple[Comment, ...]


def transcript_record(game: Transcript) -> TranscriptRecord:
    """Record a transcript."""
    hands = tuple(map(_hand_record, game._hands()))
    remarks = {"details": game._remarks.details, "comments": game._remarks.comments}
    return fill(TranscriptRecord, game, carried_in=game._ledger.carried_in, hands=hands, **remarks)


def _hand_record(hand: SeenHand) -> TranscriptHandRecord:
    entries = tuple(fill(TranscriptEntryRecord, entry) for entry in hand.entries)
    return fill(TranscriptHandRecord, hand, entries=entries)


def load_transcript(record: TranscriptRecord, rules: RuleSet) -> Transcript:
    """Make a transcript again, and check that it is the one recorded."""
    game, heading = None, Heading(rules, record.names, record.carried_in)
    for number, hand in enumerate(record.hands, 1):
        count = 0
        try:
            game = heading.deal(game, hand.dealer, hand.hands, hand.upcard)
            agree("dealer", hand.dealer, game._current.dealer)
            for count, entry in enumerate(hand.entries, 1):
                with errors_naming(game.names):
                    game = _with(game, entry)
                made = game._current.entries
                if len(made) != count or not _is_written_as(made[-1], entry):
                    raise RecordError("it is not as a transcript writes it.")
            agree("hand_number", number, game.hand_number)
        except RummyError as error:
            where = f"hand {number}, entry {count}" if count else f"hand {number}"
            raise RecordError(f"The record does not replay at {where}: {error}") from None
    if game is None:
        raise bad_field("hands", "a transcript has at least one hand")
    if record.resigned is not None:
        game = game.resign(record.resigned)
    agree_on_result(record.totals, record.winner, game)
    return game._with_remarks(_remarks(record, game))


def _remarks(record: TranscriptRecord, game: Transcript) -> Remarks:
    """Return a record's remarks, unless its text would give any of them back as something else."""
    if any(len(f"#{comment.text}#".splitlines()) > 1 for comment in record.comments):
        raise bad_field("comments", "each is one line")
    if not all(is_a_detail(detail, game) for detail in record.details):
        raise bad_field("details", "each is a label that is not of the game, and its text")
    return Remarks(record.title, record.details, record.comments)


def _is_written_as(made: Entry, entry: TranscriptEntryRecord) -> bool:
    """Say whether an entry is as recorded. 'With no discard' is dropped where it adds nothing."""
    written = fill(TranscriptEntryRecord, made)
    return entry == written or entry == attrs.evolve(written, move=f"{made.move} {NO_DISCARD}")


def _with(game: Transcript, entry: TranscriptEntryRecord) -> Transcript:
    if entry.seat is None:
        return game.add_dead()
    if entry.move is not None:
        return game._plus(Entry(entry.seat, entry.move))
    if entry.shown is not None:
        return game._plus(Entry(game._seat("seat", entry.seat), shown=entry.shown))
    points, ending = check_points(entry.points or 0), check_ending(game.rules, entry.ending)
    return game._plus(Entry(game._seat("seat", entry.seat), points=points, ending=ending))
