"""Stretches of an observation, as the bytes of their float32 numbers.

An environment's step would spend most of its time in NumPy's calls if it filled an array piece by
piece. Joining bytes costs one call, and few of the pieces change from one step to the next.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rummykit._cards.card import Card


class Memo(dict[Any, bytes]):
    """Makes each stretch when it is first asked for, and forgets them all when it is full."""

    def __init__(self, make: Callable[[Any], bytes]) -> None:
        self._make = make

    def __missing__(self, key: Any) -> bytes:
        if len(self) > 1024:
            self.clear()
        made = self[key] = self._make(key)
        return made


def packed(numbers: Sequence[Any]) -> bytes:
    """Return the bytes of any numbers."""
    return np.array(numbers, np.float32).tobytes()


def marks(mask: int) -> bytes:
    """Give 52 numbers: 1 for each card of a mask."""
    low, high = mask & 0x3FFFFFF, mask >> 26
    return _SUITS[low & 8191] + _SUITS[low >> 13] + _SUITS[high & 8191] + _SUITS[high >> 13]


_SUITS = [packed(ranks) for ranks in np.arange(8192)[:, None] >> np.arange(13) & 1]

MARKS = Memo(marks)
"""The same, for the masks that last a few steps."""

NOTHING = MARKS[0]

_ZEROS = array("f", NOTHING)
_PLACES = [1 / place for place in range(1, 53)]


def places(top_first: Sequence[Card]) -> bytes:
    """Give each card the reciprocal of its place, from 1 at the top."""
    plane = _ZEROS[:]
    for card, place in zip(top_first, _PLACES):  # noqa: B905
        plane[card.index] = place
    return plane.tobytes()
