"""The fields of format 1. Saved games depend on these: a change needs a new format number."""

from __future__ import annotations

from typing import Any

import attrs

from rummykit._cards.card import Card
from rummykit._cards.hand import Hand
from rummykit._melds.arrangement import Arrangement
from rummykit._melds.meld import Meld


@attrs.frozen
class ItemRecord:
    """A ScoreItem."""

    seat: int
    label: str
    points: int


@attrs.frozen
class OutcomeRecord:
    """An Outcome."""

    ending: str
    winner: int | None
    knocker: int | None
    points: tuple[int, ...]
    payments: tuple[int, ...]
    items: tuple[ItemRecord, ...]
    arrangements: tuple[Arrangement, ...]


@attrs.frozen
class TableRecord:
    """A TableMeld."""

    meld: Meld
    owner: int
    laid_by: tuple[int, ...]


@attrs.frozen
class LogRecord:
    """A LogEntry."""

    seat: int
    move: str
    cards: Hand


@attrs.frozen
class FaceUpRecord:
    """What a state and a view have in common."""

    turn: int
    dealer: int
    phase: str
    pile: tuple[Card, ...]
    table: tuple[TableRecord, ...]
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
class ViewRecord(FaceUpRecord):
    """A View."""

    seat: int
    hand: Hand
    hand_sizes: tuple[int, ...]
    stock_size: int
    legal_moves: tuple[str, ...]
    scores: tuple[int, ...]
    winner: int | None
    move_count: int
    log: tuple[LogRecord, ...]
    outcomes: tuple[OutcomeRecord, ...]


@attrs.frozen
class HandRecord:
    """One hand of a match. ``points`` is None until it is over."""

    dealer: int
    deck: tuple[Card, ...]
    moves: tuple[str, ...]
    points: tuple[int, ...] | None


@attrs.frozen
class MatchRecord:
    """A Match. The seed is text because JavaScript would round so long a number."""

    seed: str
    carried_in: tuple[int, ...]
    hands: tuple[HandRecord, ...]
    move_count: int
    totals: tuple[int, ...]
    winner: int | None


@attrs.frozen
class RulesRecord:
    """A rule set, which is no more than what every record starts with."""
