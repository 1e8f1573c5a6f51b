"""The kinds of game that call for different play, and the policy that a playout uses in each."""

from __future__ import annotations

import functools
from collections import defaultdict
from typing import Literal, TypeAlias

from rummykit._ai.kernels.player import Player
from rummykit._ai.kernels.shapes import Shapes
from rummykit._ai.weights import WEIGHTS
from rummykit._games.base import terms_of
from rummykit._hand.view import View
from rummykit._melds.rules import MeldRules

Style: TypeAlias = Literal["patient", "eager"]
Family: TypeAlias = Literal["patient", "eager", "gin_only", "race"]
"""A knocking game against one style of opponent, a game won only by gin, or Boat House Rum."""

# What is meant by an eager player: one who thinks of little but deadwood, and knocks at once.
EAGER = defaultdict(int, run_out=10, set_out=10, pair=10, point_early=20, point_late=20, swap=99)
EAGER.update(break_meld=1000, knocks_at_once=1)


def family_of(view: View, style: Style) -> Family | None:
    """Say what kind of play a hand calls for, or ``None`` for a plug-in."""
    terms = terms_of(view.rules, view.extra)
    if terms is None:
        return None
    if not terms.one_card_turns:
        return "race"
    if not terms.deadwood_may_win:
        return "gin_only"
    return style if terms.knock_limit else "patient"  # A forced knock is no sign of style.


def limit_of(view: View) -> int:
    """Return the most deadwood with which a player may choose to end this hand."""
    terms = terms_of(view.rules, view.extra)
    return terms.knock_limit if terms else 0


@functools.lru_cache(maxsize=16)
def shapes_for(rules: MeldRules) -> Shapes:
    """Return the tables for some meld rules."""
    return Shapes(rules._solver)


@functools.lru_cache(maxsize=64)
def _players_for(rules: MeldRules, family: Family) -> tuple[Player, Player]:
    own = Player(shapes_for(rules), defaultdict(int, WEIGHTS["policy"][family]))
    return own, Player(shapes_for(rules), EAGER) if family == "eager" else own


def players_at(view: View, family: Family) -> list[Player]:
    """Return, by seat, how a playout plays."""
    own, theirs = _players_for(view.rules.meld_rules, family)
    return [own if seat == view.seat else theirs for seat in range(view.rules.players)]
