"""The kinds of game that call for different play, and the way that a playout plays each."""

from __future__ import annotations

import functools
from typing import Literal, NamedTuple, TypeAlias

from rummykit._games.base import terms_of
from rummykit._games.gin.extra import GinExtra
from rummykit._hand.view import View
from rummykit._kernels.player import Player, Shapes
from rummykit._melds.rules import MeldRules
from rummykit._search.fitted import HABITS

Style: TypeAlias = Literal["patient", "eager"]
Family: TypeAlias = Literal["patient", "eager", "gin_only", "race"]
"""A knocking game against one style of opponent, a game won only by gin, or Boat House Rum."""


class Habits(NamedTuple):
    """What a playout's player thinks a card is worth keeping for, and when they knock."""

    run_out: int
    """For each live card that would make it a run with another unmatched card."""
    set_out: int
    """The same for a set."""
    pair: int
    """For having any such card."""
    lone: int
    """Failing that, for each meld that it could make with two live cards."""
    feeding: int
    """For being near a card that the next player took."""
    early: int
    """Against it, for each point that it counts, at the deal..."""
    late: int
    """...and after 16 turns."""
    swap: int = 99
    """What a pile card that does not meld must save to be taken, with a knock in reach."""
    lasting: int = 0
    """The deadwood that they expect the other player never to be rid of."""
    undercut_hope: int = -1
    """In sixteenths of the undercut bonus, the worth of playing on. Below 0, they always knock."""
    gin_draws: int = 0
    """In sixteenths, how many more draws at the gin bonus playing on should bring."""


# The usual eager knocker thinks of little but deadwood.
EAGER_HABITS = Habits(10, 10, 10, 0, 0, 20, 20)


def family_of(view: View, style: Style) -> Family | None:
    """Say what kind of play a hand calls for, or ``None`` if the game is no built-in one's kin."""
    terms = terms_of(view.rules, view.extra)
    if terms is None:
        return None
    if not terms.one_card_turns:
        return "race"
    if not terms.deadwood_may_win:
        return "gin_only"
    return style if limit_of(view) else "patient"  # A forced knock is no sign of style.


def limit_of(view: View) -> int:
    """Return the most deadwood with which a player may choose to end this hand."""
    return view.extra.knock_limit if isinstance(view.extra, GinExtra) else 0


@functools.lru_cache(maxsize=16)
def shapes_for(rules: MeldRules) -> Shapes:
    """Return the tables for some meld rules."""
    return Shapes(rules._solver)


@functools.lru_cache(maxsize=64)
def player_for(rules: MeldRules, habits: Habits) -> Player:
    """Return the player with these habits."""
    return Player(shapes_for(rules), habits)


def players_at(view: View, family: Family) -> list[Player]:
    """Return, by seat, how a playout plays."""
    own = Habits(*HABITS[family])
    theirs = EAGER_HABITS if family == "eager" else own
    return [
        player_for(view.rules.meld_rules, own if seat == view.seat else theirs)
        for seat in range(len(view.hand_sizes))
    ]
