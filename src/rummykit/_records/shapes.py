"""The fields of a record. Saved games depend on these: a change needs a new format."""

from __future__ import annotations

from typing import Any

import attrs

from rummykit._cards.card import Card
from rummykit._cards.hand import Hand
from rummykit._hand.outcome import Outcome, ScoreItem
from rummykit._hand.score_sheet import ScoreSheet
from rummykit._hand.table_meld import TableMeld
from rummykit._hand.view import LogEntry
from rummykit._records.values import OutcomeRecord


@attrs.frozen
class Header:
    """What every record starts with."""

    format: int
    kind: str
    game: str
    options: Any


@attrs.frozen
class FaceUpRecord:
    """What a state and a view have in common."""

    turn: int
    dealer: int
    phase: str
    pile: tuple[Card, ...]
    table: tuple[TableMeld, ...]
    taken: Hand
    known: tuple[Hand, ...]
    known_stock: tuple[Card, ...]
    extra: Any
    outcome: OutcomeRecord | None


@attrs.frozen
class StateRecord(FaceUpRecord):
    """A GameState."""

    hands: tuple[Hand, ...]
    stock: tuple[Card, ...]


@attrs.frozen
class PublicViewRecord(FaceUpRecord):
    """A PublicView."""

    hand_sizes: tuple[int, ...]
    stock_size: int
    scores: tuple[int, ...]
    winner: int | None
    move_count: int
    log: tuple[LogEntry, ...]
    outcomes: tuple[Outcome, ...]
    hand_number: int
    resigned: int | None
    totals: tuple[int, ...] | None
    bonuses: tuple[ScoreItem, ...] | None
    games: tuple[ScoreSheet, ...] | None


@attrs.frozen
class ViewRecord(PublicViewRecord):
    """A View."""

    seat: int
    hand: Hand
    legal_moves: tuple[str, ...]


@attrs.frozen
class HandRecord:
    """One hand of a match. ``points`` is None until it is over."""

    dealer: int
    deck: tuple[Card, ...]
    moves: tuple[str, ...]
    points: tuple[int, ...] | None
    counted: bool


@attrs.frozen
class MatchRecord:
    """A Match. The seed is text because JavaScript would round so long a number."""

    seed: str
    carried_in: tuple[int, ...]
    hands: tuple[HandRecord, ...]
    move_count: int
    totals: tuple[int, ...]
    winner: int | None
    resigned: int | None


@attrs.frozen
class PadEntryRecord:
    """One hand on a score pad. ``seat`` is None if it was dead."""

    seat: int | None
    deadwood: tuple[int, ...]
    upcard: Card | None
    big_gin: bool
    points: tuple[int, ...]


@attrs.frozen
class ScorepadRecord:
    """A Scorepad."""

    first_dealer: int
    carried_in: tuple[int, ...]
    hands: tuple[PadEntryRecord, ...]
    totals: tuple[int, ...]
    winner: int | None


@attrs.frozen
class RulesRecord:
    """A rule set, which is no more than what every record starts with."""
