"""Matches and score pads to records and back. Loading replays, so no score is taken on trust."""

from __future__ import annotations

import re

from rummykit._cards.shuffle import settle_seed
from rummykit._checks import brief
from rummykit._errors import RecordError, RummyError
from rummykit._hand import dealing
from rummykit._hand.rule_set import RuleSet
from rummykit._history.deals import Deal, History
from rummykit._history.series import Series
from rummykit._match import Match, history_of, match_at
from rummykit._records import shapes
from rummykit._records.convert import bad_field
from rummykit._scoring.ledger import Ledger
from rummykit._scoring.scorepad import Scorepad


def match_record(match: Match) -> shapes.MatchRecord:
    """Record a match."""
    hands = tuple(
        shapes.HandRecord(
            dealer=state.dealer,
            deck=deck,
            moves=tuple(str(entry.move) for entry in log),
            points=state.outcome.points if state.outcome else None,
            counted=counted,
        )
        for _, _, deck, log, state, counted in history_of(match).deals()
    )
    return shapes.MatchRecord(
        seed=str(history_of(match).seed),
        carried_in=match._ledger.carried_in,
        hands=hands,
        move_count=match.move_count,
        totals=match.totals,
        winner=match.winner,
        resigned=match.resigned,
    )


def load_match(record: shapes.MatchRecord, rules: RuleSet) -> Match:
    """Replay a match, checking each hand against what was recorded."""
    if not re.fullmatch(r"-?[0-9]{1,160}", record.seed):
        raise bad_field("seed", f"expected a whole number as text, not {brief(record.seed)}")
    match = None
    for number, hand in enumerate(record.hands, 1):
        where = f"hand {number}"
        try:
            match = _dealt(match, hand, record, rules)
            _agree("dealer", hand.dealer, match.state.dealer)
            for count, move in enumerate(hand.moves, 1):
                where = f"hand {number}, move {count} ({brief(move)})"
                match = match.apply(move)
            where, outcome = f"hand {number}", match.state.outcome
            _agree("points", hand.points, outcome.points if outcome else None)
        except RummyError as error:
            raise RecordError(f"The record does not replay at {where}: {error}") from None
    if match is None:
        raise bad_field("hands", "a match has at least one hand")
    if record.resigned is not None:
        try:
            match = match.resign(record.resigned)
        except RummyError as error:
            raise bad_field("resigned", error) from None
    for name in "move_count", "totals", "winner":
        _agree(name, getattr(record, name), getattr(match, name))
    return match


def _dealt(
    match: Match | None, hand: shapes.HandRecord, record: shapes.MatchRecord, rules: RuleSet
) -> Match:
    """Start the match or deal its next hand, as ``Match`` would but for a hand left uncounted."""
    if match is None:
        ledger = Ledger.start(rules, record.carried_in)
        first = Deal.fresh(rules, dealing.check_deck(hand.deck), hand.dealer)
        deals = History(settle_seed(int(record.seed)), Series(), first)
    else:
        ledger, deals = match._ledger, match._next_history(hand.deck)
    if not (hand.counted or deals.current.state.is_over):
        raise RecordError("counted is false, but the hand was not won at the deal.")
    return match_at(deals._replace(current=deals.current._replace(counted=hand.counted)), ledger)


def pad_record(pad: Scorepad) -> shapes.ScorepadRecord:
    """Record a score pad."""
    sheet, entered = pad.score_sheet(), zip(pad._entries, pad.outcomes, strict=True)
    return shapes.ScorepadRecord(
        first_dealer=sheet.rows[0].dealer if sheet.rows else pad.dealer,
        carried_in=sheet.carried_in,
        hands=tuple(shapes.PadEntryRecord(*entry, outcome.points) for entry, outcome in entered),
        totals=sheet.totals,
        winner=sheet.winner,
    )


def load_pad(record: shapes.ScorepadRecord, rules: RuleSet) -> Scorepad:
    """Enter a pad's hands again, checking each against what was recorded."""
    pad = Scorepad.start(rules, dealer=record.first_dealer, scores=record.carried_in)
    for number, hand in enumerate(record.hands, 1):
        try:
            if hand.seat is not None:
                pad = pad.add(hand.seat, hand.deadwood, upcard=hand.upcard, big_gin=hand.big_gin)
            elif hand.deadwood or hand.upcard or hand.big_gin:
                raise RecordError("a hand with no seat is dead, and has nothing else.")
            else:
                pad = pad.add_dead()
            _agree("points", hand.points, pad._ledger.outcomes[-1].points)
        except RummyError as error:
            raise RecordError(f"The record does not replay at hand {number}: {error}") from None
    for name in "totals", "winner":
        _agree(name, getattr(record, name), getattr(pad, name))
    return pad


def _agree(name: str, recorded: object, replayed: object) -> None:
    if recorded != replayed:
        raise RecordError(f"{name} is recorded as {brief(recorded)}, but play gives {replayed}.")
