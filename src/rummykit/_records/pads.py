"""Score pads to records and back. Loading enters each hand again."""

from __future__ import annotations

import attrs

from rummykit._cards.card import Card
from rummykit._checks import by_seat, check_seat, whole
from rummykit._errors import RecordError, RummyError
from rummykit._hand.rule_set import RuleSet
from rummykit._records.convert import fill
from rummykit._records.matches import agree, agree_on_result
from rummykit._scoring.points import check_ending, check_points
from rummykit._scoring.scorepad import Entry, Scorepad


@attrs.frozen
class PadEntryRecord:
    """One hand on a score pad. It has no ``seat`` if dead, and no ``written`` if counted."""

    seat: int | None
    deadwood: tuple[int, ...]
    upcard: Card | None
    big_gin: bool
    written: int | None
    ending: str | None
    points: tuple[int, ...]


@attrs.frozen
class ScorepadRecord:
    """A Scorepad."""

    names: tuple[str, ...]
    first_dealer: int
    carried_in: tuple[int, ...]
    hands: tuple[PadEntryRecord, ...]
    totals: tuple[int, ...]
    winner: int | None


def pad_record(pad: Scorepad) -> ScorepadRecord:
    """Record a score pad."""
    sheet, entered = pad.score_sheet(), zip(pad._entries, pad.outcomes, strict=True)
    hands = tuple(fill(PadEntryRecord, entry, points=outcome.points) for entry, outcome in entered)
    first_dealer = sheet.rows[0].dealer if sheet.rows else pad.dealer
    return fill(ScorepadRecord, sheet, names=pad.names, first_dealer=first_dealer, hands=hands)


def load_pad(record: ScorepadRecord, rules: RuleSet) -> Scorepad:
    """Enter a pad's hands again, checking each against what was recorded."""
    pad = Scorepad.start(
        rules, dealer=record.first_dealer, scores=record.carried_in, names=record.names
    )
    for number, hand in enumerate(record.hands, 1):
        try:
            pad = pad._with(_entry(hand, rules))
            if fill(PadEntryRecord, pad._entries[-1], points=hand.points) != hand:
                raise RecordError("a hand has counts, or points, or no seat and nothing else.")
            agree("points", hand.points, pad._ledger.outcomes[-1].points)
        except RummyError as error:
            raise RecordError(f"The record does not replay at hand {number}: {error}") from None
    agree_on_result(record.totals, record.winner, pad)
    return pad


def _entry(hand: PadEntryRecord, rules: RuleSet) -> Entry:
    if hand.seat is None:
        return Entry()
    seat = check_seat("seat", hand.seat, rules.players)
    if hand.written is not None:
        ending = check_ending(rules, hand.ending)
        return Entry(seat, upcard=hand.upcard, written=check_points(hand.written), ending=ending)
    counts = by_seat("deadwood", hand.deadwood, rules.players)
    checked = tuple(whole("Each deadwood count", count, 0, 10**9) for count in counts)
    return Entry(seat, checked, hand.upcard, hand.big_gin)
