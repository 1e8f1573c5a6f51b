"""Action numbering, in every version. Trained agents depend on it, so it must never change."""

from __future__ import annotations

import functools
import random
from collections.abc import Iterable
from typing import Protocol, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from rummykit._cards.card import DECK
from rummykit._checks import as_int, brief, warn
from rummykit._errors import SetupError
from rummykit._games.base import terms_of
from rummykit._hand.moves import (
    STANDARD_MOVES,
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
from rummykit._hand.rule_set import RuleSet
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


class _HasState(Protocol):
    @property
    def game_state(self) -> GameState: ...


class Actions:
    """The numbered moves of one game."""

    def __init__(self, rules: RuleSet, version: int) -> None:
        terms = terms_of(rules, GameState.deal(rules, seed=0).extra)
        may_meld = terms is None or terms.melds_are_moves
        may_meld |= version > 1 and rules._overrides("legal_moves")
        self.size = WITH_SHOWDOWN if may_meld else len(PLAIN)
        # A mask with nothing in it has no softmax, and PettingZoo's checker warns of one.
        self.at_the_end: tuple[Move, ...] = () if version == 1 else (Done(),)
        self._rules = rules

    def number(self, move: Move | str, env: _HasState) -> int:
        """Return the number of a move, or of its text."""
        return self._number(move if isinstance(move, Move) else env.game_state.parse_move(move))

    def move(self, action: SupportsIndex | None, env: _HasState) -> Move:
        """Return the move that a number means in an environment's position."""
        number = action if type(action) is int else as_int(action)
        if number is None or not 0 <= number < self.size:
            raise NotationError(f"An action is from 0 to {self.size - 1}, not {brief(action)}.")
        if number < len(NUMBERED):
            return NUMBERED[number]
        for move in env.game_state.legal_moves():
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


def refuse_new_verbs(rules: RuleSet, version: int) -> None:
    """Refuse a game with moves of its own, which have no numbers.

    Version 1 has always run such a game for as long as none of them is legal. So there it is
    refused only if one comes up in trial hands, and otherwise gets a warning.
    """
    verbs = [repr(kind.verb) for kind in rules.move_types if kind not in STANDARD_MOVES]
    if verbs:
        problem = (
            f"{type(rules).__name__} adds {', '.join(verbs)} to the standard moves, "
            "and only those have action numbers."
        )
        if version > 1 or _offers_new_verb(rules):
            raise SetupError(problem)
        warn(f"{problem} The environment will fail if such a move is ever legal.")


def _offers_new_verb(rules: RuleSet) -> bool:
    rng = random.Random(0)
    for seed in range(100):
        state = GameState.deal(rules, seed=seed)
        for _ in range(200):
            if not (moves := state.legal_moves()):
                break
            if any(number_of(move) is None for move in moves):
                return True
            state = state.apply(rng.choice(moves))
    return False
