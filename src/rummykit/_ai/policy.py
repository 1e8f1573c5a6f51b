"""The kinds of game that call for different play, and the policy that a playout uses in each."""

from __future__ import annotations

import functools
from collections import defaultdict
from typing import Literal, TypeAlias

from rummykit._ai.kernels.player import Player
from rummykit._ai.kernels.shapes import Shapes
from rummykit._ai.weights import WEIGHTS
from rummykit._games.base import terms_of
from rummykit._hand.position import FaceUp
from rummykit._hand.view import View
from rummykit._melds import kernel
from rummykit._melds.rules import MeldRules

Style: TypeAlias = Literal["patient", "eager"]
Family: TypeAlias = Literal["eager", "careful", "expert", "gin_only", "race"]
"""A knocking game against one kind of opponent, a game won only by gin, or Boat House Rum.

The eager kind knocks as soon as it may. The other two are patient, and play as the bots so named.
"""
Rivals: TypeAlias = dict[Family | None, float]
"""The chance of each kind of opponent. A plug-in's is ``None``."""


def family_of(at: FaceUp) -> Family | None:
    """Return the family of weights for this game against an expert, or ``None`` for a plug-in."""
    terms = terms_of(at.rules, at.extra)
    if terms is None:
        return None
    if not terms.one_card_turns:
        return "race"
    return "expert" if terms.deadwood_may_win else "gin_only"


def limit_of(view: View) -> int:
    """Return the most deadwood with which a player may choose to end this hand."""
    terms = terms_of(view.rules, view.extra)
    return terms.knock_limit if terms else 0


@functools.lru_cache(maxsize=16)
def shapes_for(rules: MeldRules) -> Shapes:
    """Return the tables that estimate melds under these rules."""
    return Shapes(rules._solver)


def weight_after_discard(shapes: Shapes, loose: int) -> int:
    """Return the capped deadwood of some unmatched cards, less the dearest of them."""
    return shapes.weight(loose) - max(map(shapes.weight, kernel.singles(loose)), default=0)


def player_with(rules: MeldRules, weights: dict[str, int]) -> Player:
    """Return the playout player that has these weights, and 0 for any left out."""
    return Player(shapes_for(rules), defaultdict(int, weights))


@functools.lru_cache(maxsize=64)
def _players_for(rules: MeldRules, family: Family) -> tuple[Player, list[Player]]:
    """Return the advised seat's player, and the opponents' players, which alternate by chain."""
    own = player_with(rules, WEIGHTS["policy"]["expert" if family == "careful" else family])
    if family not in WEIGHTS["imitation"]:
        return own, [own]
    imitation = player_with(rules, WEIGHTS["imitation"][family])
    # Advice should not count on a patient player's faults, such as a hopeless last knock.
    return own, [imitation] if family == "eager" else [own, imitation]


def equal_players(at: FaceUp) -> list[Player]:
    """Return the game's best playout player, once for each seat."""
    return [_players_for(at.rules.meld_rules, family_of(at) or "race")[0]] * at.rules.players


def players_at(view: View, family: Family, chain: int = 0) -> list[Player]:
    """Return, by seat, the playout players for the deals of one chain."""
    own, opponents = _players_for(view.rules.meld_rules, family)
    theirs = opponents[chain % len(opponents)]
    return [own if seat == view.seat else theirs for seat in range(view.rules.players)]
