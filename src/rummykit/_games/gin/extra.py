"""What the Gin games keep track of, beside the cards."""

from __future__ import annotations

import functools

import attrs

from rummykit.extend import option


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


def recounted(extra: GinExtra, takes_in_a_row: int, turns: int) -> GinExtra:
    """Return an extra with new counts. A subclass's own fields are kept."""
    if type(extra) is GinExtra:
        return shared_extra(extra.knock_limit, extra.doubled, takes_in_a_row, turns)
    return attrs.evolve(extra, takes_in_a_row=takes_in_a_row, turns=turns)
