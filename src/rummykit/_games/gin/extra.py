"""What the Gin games keep track of beside the cards, and the rules that depend on it."""

from __future__ import annotations

import functools

import attrs

from rummykit._games.base import NOTHING
from rummykit._games.gin.options import SharedOptions
from rummykit.extend import Draft, GameState, option


@attrs.frozen
class GinExtra:
    """The ``extra`` of a hand of Gin Rummy or Straight Gin.

    >>> state = rk.GameState.deal(rk.Gin.oklahoma(), deck=rk.DECK)
    >>> state.pile, state.extra_as(rk.GinExtra).knock_limit
    ((Card('8d'),), 8)
    """

    knock_limit: int = option(10)
    """The most deadwood for a knock in this hand."""
    doubled: bool = option(False)
    """Whether this hand's points are doubled."""
    takes_in_a_row: int = option(0)
    """How many turns in a row, up to the last one finished, began with ``take``."""
    turns: int = option(0)
    """How many turns are finished, counted only as far as a Straight Gin option needs."""


# Few values ever occur, and finding one is quicker than checking its fields again.
shared_extra = functools.lru_cache(maxsize=4096)(GinExtra)


def count_turn(rules: SharedOptions, draft: Draft) -> int:
    """Count a turn that is ending, and return how many in a row have begun with a take."""
    extra = draft.extra if type(draft.extra) is GinExtra else draft.extra_as(GinExtra)
    takes = 0 if (taken := draft.taken) is NOTHING or not taken else extra.takes_in_a_row + 1
    turns = extra.turns
    if turns < rules._turns_counted:
        turns += 1
    if takes != extra.takes_in_a_row or turns != extra.turns:
        if type(extra) is GinExtra:
            draft.extra = shared_extra(extra.knock_limit, extra.doubled, takes, turns)
        else:  # A subclass's own fields are kept.
            draft.extra = attrs.evolve(extra, takes_in_a_row=takes, turns=turns)
    return takes


def plays_second(at: GameState | Draft) -> bool:
    """Say whether the mover plays after the leader, as a dealer does unless they sit out."""
    return at.turn == at.rules._seats_in(at.dealer)[-1]


def opponent(at: GameState | Draft, seat: int) -> int:
    """Return the other seat that plays the hand."""
    return max(at.rules._seats_in(at.dealer), key=lambda other: (other - seat) % len(at.hands))


def must_knock(rules: SharedOptions, state: GameState) -> bool:
    """Say whether this is the turn of a forced knock."""
    turns = state.extra_as(GinExtra).turns
    return rules.forced_knock_after is not None and turns == rules._turns_counted


def must_discard(rules: SharedOptions, state: GameState) -> bool:
    """Say whether this is a dealer's first turn, on which gin is forbidden."""
    dealers_first = state.extra_as(GinExtra).turns < 2 and plays_second(state)
    return dealers_first and not rules.dealer_first_turn_gin
