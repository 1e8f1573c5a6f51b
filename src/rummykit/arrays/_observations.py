"""Observations. Trained agents depend on their layout, so it must never change."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from rummykit._ai.log import LogSummary, read_log
from rummykit._cards.card import Card
from rummykit._cards.hand import Hand, mask_of
from rummykit._checks import instance
from rummykit._hand.position import FaceUp
from rummykit._hand.rule_set import FINAL_PHASES, RuleSet, check_one_pack
from rummykit._hand.state import GameState
from rummykit._hand.view import View
from rummykit.arrays._extras import layout_of, squash
from rummykit.arrays._planes import MARKS, NOTHING, Memo, marks, packed, places

Numbers: TypeAlias = NDArray[np.float32]

_FLOAT = np.dtype(np.float32)


def observe(view: View) -> Numbers:
    """Return the numbers that an environment gives to an agent with this view.

    So a trained policy can be a bot. :doc:`/reference/environments` has the layout. The play so
    far is read from ``view.log``, which only a match or an environment fills in.

    >>> from rummykit import arrays
    >>> view = rk.Match.start(rk.Gin(), seed=7).view(0)
    >>> rk.Hand.from_flags(arrays.observe(view)[:52]) == view.hand
    True
    """
    rules = check_one_pack(instance("view", view, View).rules, "arrays.observe")
    return layout_for(rules).of_view(view)


class Layout:
    """One game's observations. Each is joined from stretches of bytes, most of them ready made."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules, players = rules, rules.players
        self._leftward = [[(seat + n) % players for n in range(players)] for seat in range(players)]
        self._no_table = [NOTHING] * (players + 1)
        self._sizes = [packed([size / 52]) for size in range(53)]
        self._turns = Memo(lambda turns: packed([squash(turns)]))
        extra = layout_of(rules.extra_type)
        self._flags = Memo(self._make_flags)
        self._extras = Memo(lambda value: packed(extra.read(value)))
        flags = 2 * players + len(rules.phases) + len(FINAL_PHASES)
        before_extra = 52 * (5 + 4 * players) + players + 1 + flags + 1
        self.low = np.array([0] * before_extra + extra.lows, np.float32)
        self.high = np.ones_like(self.low)

    def __reduce__(self) -> tuple[object, tuple[RuleSet]]:
        return layout_for, (self.rules,)

    def of_view(self, view: View) -> Numbers:
        """Lay out a view."""
        known = [cards._mask for cards in view.known]
        public = known, view.hand_sizes, view.stock_size, view.known_stock
        return self._join(view, view.seat, view.hand, read_log(view), *public)

    def observe(self, state: GameState, seat: int, history: LogSummary) -> Numbers:
        """Lay out the parts of a position that a seat's view has, without making the view."""
        hands, sizes = state.hands, []
        for hand in hands:
            sizes.append(hand._mask.bit_count())
        known, stock = state._known, len(state.stock)
        return self._join(state, seat, hands[seat], history, known, sizes, stock, state.known_stock)

    def everything(self, state: GameState, history: LogSummary) -> Numbers:
        """Lay out seat 0's observation, then every hand and the order of the stock."""
        hidden = [*(marks(hand._mask) for hand in state.hands), places(state.stock)]
        return np.append(self.observe(state, 0, history), np.frombuffer(b"".join(hidden), _FLOAT))

    def _join(
        self,
        at: FaceUp,
        seat: int,
        hand: Hand,
        history: LogSummary,
        known: Sequence[int],
        sizes: Sequence[int],
        stock_size: int,
        known_stock: Sequence[Card],
    ) -> Numbers:
        """List seats leftward from the viewer's. ``known`` is a mask for each seat."""
        seats = self._leftward[seat]
        table = _table(at, seats) if at.table or at.aside else self._no_table
        parts = [
            marks(hand._mask),
            MARKS[at.taken._mask],
            places(at.pile[::-1]),
            places(known_stock) if known_stock else NOTHING,
        ]
        for other in seats:
            parts.append(MARKS[known[other]])
            parts.append(table[other])
        parts.append(table[-1])
        for other in seats:
            parts.append(MARKS[history.discarded[other]])
            parts.append(MARKS[history.passed[other]])
        for other in seats:
            parts.append(self._sizes[0 if other in at.dropped else sizes[other]])
        parts.append(self._sizes[stock_size])
        parts.append(self._flags[seat, at.turn, at.dealer, at.phase])
        parts.append(self._turns[history.turns])
        parts.append(self._extras[at.extra])
        return np.frombuffer(bytearray().join(parts), _FLOAT)

    def _make_flags(self, key: tuple[int, int, int, str]) -> bytes:
        seat, turn, dealer, phase = key
        return packed(
            [other == turn for other in self._leftward[seat]]
            + [other == dealer for other in self._leftward[seat]]
            + [other == phase for other in (*self.rules.phases, *FINAL_PHASES)]
        )


def _table(at: FaceUp, seats: Sequence[int]) -> list[bytes]:
    """Mark, by seat, the cards that it laid on the table; and last, those in runs or set aside."""
    laid = [sum(shown.cards_of(seat)._mask for shown in at.table) for seat in sorted(seats)]
    in_runs = sum(shown.meld._mask for shown in at.table if shown.meld.is_run)
    return [MARKS[mask] for mask in (*laid, in_runs | mask_of(at.aside))]


@functools.lru_cache(maxsize=64, typed=True)
def layout_for(rules: RuleSet) -> Layout:
    """Return the layout of a game's observations."""
    return Layout(rules)
