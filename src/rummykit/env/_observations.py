"""Observations, version 1. They are made from a view, so they cannot hold a hidden card."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import attrs
import numpy as np
from numpy.typing import NDArray

from rummykit._cards.card import Card
from rummykit._engine.rule_set import FINAL_PHASES, RuleSet
from rummykit._engine.view import View

_MOST_EXTRA = 1_000_000


def observe(view: View) -> NDArray[np.float32]:
    """Lay a view out as numbers. Seats are listed leftward from the viewer's own."""
    rules = view.rules
    seats = [(view.seat + step) % rules.players for step in range(rules.players)]
    planes = [
        _marks(view.hand),
        _marks(view.taken),
        _places(view.pile[::-1]),
        _places(view.known_stock),
    ]
    for seat in seats:
        planes.append(_marks(view.known[seat]))
        planes.append(_marks(card for shown in view.table for card in shown.cards_of(seat)))
    planes.append(_marks(card for shown in view.table if shown.meld.is_run for card in shown.meld))
    extra: Any = view.extra
    numbers = [
        *(view.hand_sizes[seat] for seat in seats),
        view.stock_size,
        *(seat == view.turn for seat in seats),
        *(seat == view.dealer for seat in seats),
        *(phase == view.phase for phase in (*rules.phases, *FINAL_PHASES)),
        *attrs.astuple(extra),
    ]
    return np.concatenate([*planes, np.array(numbers, np.float32)])


def upper_bounds(rules: RuleSet) -> NDArray[np.float32]:
    """Return the most that each number of an observation can be."""
    players = rules.players
    planes = np.repeat([1, 1, 52, 52, *[1] * (2 * players + 1)], 52)
    flags = [1] * (2 * players + len(rules.phases) + 2)
    extra = [_MOST_EXTRA] * len(attrs.fields(rules.extra_type))
    return np.array([*planes, *[52] * (players + 1), *flags, *extra], np.float32)


def _marks(cards: Iterable[Card]) -> NDArray[np.float32]:
    plane = np.zeros(52, np.float32)
    plane[[card.index for card in cards]] = 1
    return plane


def _places(top_first: tuple[Card, ...]) -> NDArray[np.float32]:
    plane = np.zeros(52, np.float32)
    plane[[card.index for card in top_first]] = range(1, len(top_first) + 1)
    return plane
