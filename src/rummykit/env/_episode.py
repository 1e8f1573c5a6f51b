"""What the environments share: starting a hand, and keeping track of it."""

from __future__ import annotations

import difflib
import re
from collections.abc import Mapping
from typing import Literal, TypeAlias

from rummykit._ai.log import LogSummary
from rummykit._cards.hand import mask_of
from rummykit._cards.shuffle import deck_for, derive_seed, reshuffle_seed, settle_seed
from rummykit._checks import brief, check_seat, instance
from rummykit._errors import SetupError
from rummykit._hand import dealing
from rummykit._hand.moves import Move
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.state import GameState, freeze
from rummykit._hand.view import LogEntry, View, view_of
from rummykit._history.deals import Deal
from rummykit._series import Series

RenderMode: TypeAlias = Literal["ansi", "human"] | None

PATIENCE_IN_DEALS = 1000
NO_MOVE = "The opponents end the hand before seat 0 has a move, or it sits the hand out."


class Episode:
    """One hand, from a deal or from a chosen position."""

    def __init__(self, state: GameState, *, dealt: bool) -> None:
        self.state = state
        self.history = LogSummary(len(state.hands))
        self._moves: list[Move] = []
        # Few steps need a log, so it is caught up with the moves only when a view is made.
        self._logged = Deal(1, 0, (), Series(), state) if dealt else None

    def apply(self, move: Move) -> GameState:
        """Play a move. An illegal one raises, and changes nothing."""
        before = self.state
        state = self.state = before.apply(move)
        self.history.note(before.turn, move, before.pile[-1]._bit if before.pile else 0)
        if state._seed != before._seed:
            self.history.note_reshuffle(mask_of(before.pile))
        self._moves.append(move)
        return state

    def view(self, seat: int) -> View:
        """Return a seat's view. A log starts at the deal, so a chosen position has none."""
        state = self.state
        log: tuple[LogEntry, ...] = ()
        if self._logged is not None:
            for move in self._moves[len(self._logged.log) :]:
                self._logged = self._logged.after(move)
            log = self._logged.log.whole()
        moves = state.legal_moves() if seat == state.turn else ()
        view = view_of(state, seat, moves, log=log, move_count=len(self._moves))
        assert isinstance(view, View)
        return view


class Shoe:
    """The deals of an environment.

    Without a seed it keeps no randomness, so no copy of it, however made, can repeat its deals.
    """

    def __init__(self, rules: RuleSet) -> None:
        self._rules = rules
        self.seed: int | None = None
        self._deals = 0

    def reseed(self, seed: int | None) -> None:
        """Start the deals of a seed, if one is given."""
        if seed is not None:
            self.seed, self._deals = settle_seed(seed), 0

    def chance(self, purpose: str) -> int:
        """Return a random number that belongs to the next episode."""
        return derive_seed(settle_seed(self.seed), f"{purpose}/{self._deals}")

    def start(self, position: GameState | None, dealer: int | None) -> Episode:
        """Start from a position, or else from the next deal that is not won as it is dealt."""
        if position is not None:
            self._deals += 1
            return Episode(position, dealt=False)
        for _ in range(PATIENCE_IN_DEALS):
            seed, number = settle_seed(self.seed), self._deals
            self._deals += 1
            deck, reshuffles = deck_for(seed, number), reshuffle_seed(seed, number)
            state = freeze(dealing.deal(self._rules, deck, dealer, reshuffles))
            if not state.is_over:
                return Episode(state, dealt=True)
        raise SetupError(f"Every hand of {self._rules!r} is over as soon as it is dealt.")


def check_options(options: Mapping[str, object] | None, *more: str) -> Mapping[str, object]:
    """Return the options of ``reset``, unless one of them looks like a slip for a known name.

    Any other is for a wrapper to read. PettingZoo's own checker passes one.
    """
    if not isinstance(options, Mapping | None):
        raise SetupError(f"options must be a dict, like {{'dealer': 0}}, not {brief(options)}.")
    known = ["position", "dealer", *more]
    for name, value in (options or {}).items():
        if name not in known and (isinstance(value, GameState) or _is_like_an_option(name)):
            raise SetupError(
                f"reset has no option {brief(name)}. It takes seed=, and the options "
                f"{', '.join(map(repr, known))}."
            )
    return options or {}


def _is_like_an_option(name: object) -> bool:
    return any(
        word in ("pos", "mask", "seed")
        or difflib.get_close_matches(word, ["position", "dealer", "resetmask"], cutoff=0.75)
        for word in re.findall("[a-z]+", str(name)[:100].lower())
    )


def read_options(
    options: Mapping[str, object] | None, rules: RuleSet
) -> tuple[GameState | None, int | None]:
    """Return the position and the dealer that a single environment's ``reset`` was given."""
    given = check_options(options)
    return check_start(given.get("position"), given.get("dealer"), rules)


def check_start(
    position: object, dealer: object, rules: RuleSet
) -> tuple[GameState | None, int | None]:
    """Return a position to start from, or a dealer, or neither."""
    if position is None:
        return None, None if dealer is None else check_seat("dealer", dealer, rules.players)
    state = instance("position", position, GameState)
    if dealer is not None:
        raise SetupError("Give a position or a dealer, not both: a position has its dealer.")
    if state.rules != rules:
        raise SetupError(f"The position is of {state.rules!r}, but the environment of {rules!r}.")
    if state.is_over:
        raise SetupError("The position is a finished hand, so nobody has a move.")
    return state, None


class RenderModeError(SetupError, TypeError):
    """Stable-Baselines3 asks for ``"rgb_array"``, and does without it only after a TypeError."""


def check_render_mode(mode: RenderMode) -> RenderMode:
    """Return a render mode that the environments have."""
    if mode not in ("ansi", "human", None):
        raise RenderModeError(f"render_mode is 'ansi', 'human' or None, not {brief(mode)}.")
    return mode


def render(state: GameState, mode: str | None) -> str | None:
    """Return or print a position, as a render mode asks."""
    if mode == "human":
        print(state)
    return str(state) if mode == "ansi" else None
