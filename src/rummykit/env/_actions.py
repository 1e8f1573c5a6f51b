"""Action numbering. Trained agents depend on it, so it must never change."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from rummykit._cards.card import DECK
from rummykit._checks import as_int, brief
from rummykit._errors import SetupError
from rummykit._games.base import terms_of
from rummykit._hand.moves import (
    Discard,
    Done,
    Draw,
    GoOut,
    Knock,
    LayMeld,
    LayOff,
    Move,
    Pass,
    Take,
)
from rummykit._hand.rule_set import RuleSet, check_one_pack
from rummykit._hand.state import GameState
from rummykit._melds.rules import MeldRules
from rummykit._words.errors import IllegalMoveError, NotationError

PLAIN: tuple[Move, ...] = (
    Draw(),
    Take(),
    Pass(),
    Done(),
    Knock(),
    GoOut(),
    *Discard.each(DECK),
    *Knock.each(DECK),
    *GoOut.each(DECK),
)
"""The moves of every game without a manual showdown, by number."""

NUMBERED = (*PLAIN, *map(LayMeld, MeldRules(runs="wrap").melds(DECK)))
"""The moves that one number always stands for. Lay-offs follow them."""

WITH_SHOWDOWN = len(NUMBERED) + 3 * 52

# A mask with nothing in it has no softmax, and PettingZoo's checker warns of one.
AT_THE_END = (Done(),)

_KINDS = {*map(type, NUMBERED), LayOff}
_FLAG = np.dtype(np.int8)
_NUMBERS = {move: number for number, move in enumerate(NUMBERED)}


@functools.lru_cache(maxsize=4096)
def number_of(move: Move) -> int | None:
    """Number a move. A lay-off goes by its card and its place: a set, or under or over a run."""
    if not isinstance(move, LayOff):
        return _NUMBERS.get(move)
    first, *_ = move.meld
    under = (first.rank - move.card.rank) % 13 == 1
    place = 0 if move.meld.is_set else 1 if under else 2
    return len(NUMBERED) + 52 * place + move.card.index


class Actions:
    """The numbered moves of one game. A game with other moves or other cards is refused."""

    def __init__(self, rules: RuleSet) -> None:
        check_one_pack(rules, "The environments")
        if verbs := [repr(kind.verb) for kind in rules.move_types if kind not in _KINDS]:
            raise SetupError(
                f"{type(rules).__name__} adds {', '.join(verbs)} to the standard moves, "
                "and only those have action numbers."
            )
        terms = terms_of(rules, GameState.deal(rules, seed=0).extra)
        may_meld = terms is None or terms.melds_are_moves or rules._overrides.legal_moves
        self.size = WITH_SHOWDOWN if may_meld else len(PLAIN)
        self._rules = rules

    def number(self, move: Move | str, position: Callable[[], GameState]) -> int:
        """Return the number of a move, or of its text."""
        return self._number(move if isinstance(move, Move) else position().parse_move(move))

    def move(self, action: SupportsIndex | None, position: Callable[[], GameState]) -> Move:
        """Return the move that a number means. Only a lay-off needs the position."""
        number = action if type(action) is int else as_int(action)
        if number is None or not 0 <= number < self.size:
            raise NotationError(f"An action is from 0 to {self.size - 1}, not {brief(action)}.")
        if number < len(NUMBERED):
            return NUMBERED[number]
        for move in position().legal_moves():
            if number_of(move) == number:
                return move
        raise IllegalMoveError(f"Action {number} is no legal lay-off here.", "gin.showdown-layoffs")

    def mask(self, moves: Iterable[Move]) -> NDArray[np.int8]:
        """Flag the numbers of these moves."""
        flags = bytearray(self.size)
        for move in moves:
            try:
                flags[_NUMBERS[move]] = 1
            except LookupError:  # A lay-off, or a move with no number here.
                flags[self._number(move)] = 1
        return np.frombuffer(flags, _FLAG)

    def _number(self, move: Move) -> int:
        number = number_of(move)
        if number is None or number >= self.size:
            raise NotationError(f"'{move}' has no action number in {self._rules!r}.")
        return number
