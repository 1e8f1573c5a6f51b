"""Observations. Trained agents depend on each version's layout, so none may ever change."""

from __future__ import annotations

import functools
from collections.abc import Hashable, Sequence
from typing import Any, Literal, TypeAlias

import attrs
import numpy as np
from numpy.typing import NDArray

from rummykit._ai.log import LogSummary, read_log
from rummykit._cards.card import Card
from rummykit._cards.hand import Hand
from rummykit._checks import instance, whole
from rummykit._errors import SetupError
from rummykit._games.base import terms_of
from rummykit._hand.position import FaceUp
from rummykit._hand.rule_set import FINAL_PHASES, RuleSet
from rummykit._hand.state import GameState
from rummykit._hand.view import View
from rummykit.arrays._extras import layout_of, observed_fields, squash
from rummykit.arrays._planes import MARKS, NOTHING, Memo, marks, packed, places

Numbers: TypeAlias = NDArray[np.float32]

_FLOAT = np.dtype(np.float32)
_MOST_EXTRA = 1_000_000


def observe(view: View, *, version: Literal[1, 2] = 1) -> Numbers:
    """Return the numbers that an environment of this version gives to an agent with this view.

    So a trained policy can be a bot. :doc:`/reference/environments` has the layouts. Version 2
    reads the play so far from ``view.log``, which only a match or an environment fills in.

    >>> from rummykit import arrays
    >>> view = rk.Match.start(rk.Gin(), seed=7).view(0)
    >>> rk.Hand.from_flags(arrays.observe(view)[:52]) == view.hand
    True
    """
    layout = layout_for(instance("view", view, View).rules, whole("version", version, 1, 2))
    return layout.of_view(view)


class Layout:
    """One game's observations. Each is joined from stretches of bytes, most of them ready made."""

    def __init__(self, rules: RuleSet, version: int) -> None:
        self.rules, self.version = rules, version
        players = rules.players
        self._leftward = [[(seat + n) % players for n in range(players)] for seat in range(players)]
        self._no_table = [NOTHING] * (players + 1)
        self._sizes = [packed([size if version == 1 else size / 52]) for size in range(53)]
        self._turns = Memo(lambda turns: packed([squash(turns)]))
        self._flags, self._extras = Memo(self._make_flags), Memo(self._make_extra)
        flags = 2 * players + len(rules.phases) + len(FINAL_PHASES)
        if version == 1:
            _check_built_in(rules)
            planes = np.repeat([1, 1, 52, 52, *[1] * (2 * players + 1)], 52)
            self._extra_fields = observed_fields(rules.extra_type, 1)
            extra = [_MOST_EXTRA] * len(self._extra_fields)
            self.high = np.array([*planes, *[52] * (players + 1), *[1] * flags, *extra], np.float32)
            self.low = np.zeros_like(self.high)
        else:
            self._extra_layout = layout_of(rules.extra_type)
            before_extra = 52 * (5 + 4 * players) + players + 1 + flags + 1
            self.low = np.array([0] * before_extra + self._extra_layout.lows, np.float32)
            self.high = np.ones_like(self.low)

    def __reduce__(self) -> tuple[object, tuple[RuleSet, int]]:
        return layout_for, (self.rules, self.version)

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
        hidden = [*(marks(hand._mask) for hand in state.hands), places(state.stock, scaled=True)]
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
        seats, scaled = self._leftward[seat], self.version == 2
        table = _table(at, seats) if at.table else self._no_table
        parts = [
            marks(hand._mask),
            MARKS[at.taken._mask],
            places(at.pile[::-1], scaled),
            places(known_stock, scaled) if known_stock else NOTHING,
        ]
        for other in seats:
            parts.append(MARKS[known[other]])
            parts.append(table[other])
        parts.append(table[-1])
        if scaled:
            for other in seats:
                parts.append(MARKS[history.discarded[other]])
                parts.append(MARKS[history.passed[other]])
        for other in seats:
            parts.append(self._sizes[sizes[other]])
        parts.append(self._sizes[stock_size])
        parts.append(self._flags[seat, at.turn, at.dealer, at.phase])
        if scaled:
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

    def _make_extra(self, extra: Any) -> bytes:
        if self.version == 1:
            return packed([getattr(extra, name) for name in self._extra_fields])
        return packed(self._extra_layout.read(extra))


def _table(at: FaceUp, seats: Sequence[int]) -> list[bytes]:
    """Mark, by seat, the cards that it laid on the table; and last, the cards in runs."""
    laid = [sum(shown.cards_of(seat)._mask for shown in at.table) for seat in sorted(seats)]
    in_runs = sum(shown.meld._mask for shown in at.table if shown.meld.is_run)
    return [MARKS[mask] for mask in (*laid, in_runs)]


def _check_built_in(rules: RuleSet) -> None:
    extra: Hashable = GameState.deal(rules, seed=0).extra
    if terms_of(rules, extra) is None or not attrs.has(rules.extra_type):
        raise SetupError(
            f"Version 1 needs a built-in rule set, like Gin(), not {rules!r}: pass version=2."
        )


@functools.lru_cache(maxsize=64, typed=True)
def layout_for(rules: RuleSet, version: int) -> Layout:
    """Return the layout of a game's observations."""
    return Layout(rules, version)
