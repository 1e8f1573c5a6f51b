"""Fast paths from a list to a mask. Copies, and unusual or wrong input, take the slow ones.

Both add up the cards' bits. A repeated card carries into another bit, so the sum has fewer bits set
than the list has items, and one count at the end checks them all. masks.pxd has the C types.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, SupportsIndex

from rummykit._cards.card import CARDS, DECK
from rummykit._cards.copies import mask_of_indexes
from rummykit._cards.notation import INDEXES
from rummykit._cards.numbers import cards_at
from rummykit._cards.reading import read_cards

if TYPE_CHECKING:
    from rummykit._cards.hand import Hand

_BITS = {text: CARDS[index]._bit for text, index in INDEXES.items()}
# A float holds 52 bits exactly, and Python adds floats faster than integers of that size.
_WEIGHTS = tuple([float(card._bit) for card in DECK])


class Masked:
    """A hand's one slot, still writable. Setting ``__class__`` to Hand freezes it."""

    __slots__ = ("_mask",)
    _mask: int


def mask_of_list(cards: Any) -> int:
    """Return the mask of a list or a tuple of cards in any accepted form."""
    mask = 0
    if 0 < len(cards) <= 52:
        try:
            if type(cards[0]) is str:
                for card in cards:
                    bit = _BITS[card]
                    mask += bit
            else:
                for card in cards:
                    bit = card._bit
                    mask += bit
            if mask.bit_count() == len(cards):
                return mask
        except (AttributeError, KeyError, TypeError):
            pass
    return mask_of_indexes(read_cards(cards))


def from_indices(cls: type[Hand], indices: Iterable[SupportsIndex]) -> Hand:
    """Make a hand from ``card.index`` numbers: 0 to 51 as in :data:`DECK`, and 52 for a joker.

    Other libraries number the cards in other orders. Anything but such a number raises
    :class:`NotationError`.

    >>> rk.Hand.from_indices([0, 13, 51])
    Hand('Ac Ad Ks')
    """
    if type(indices) is list or type(indices) is tuple:
        total = 0.0
        try:
            for index in indices:
                if index < 2 and (index < 0 or type(index) is not int):
                    break  # A negative or a bool would pass for an index.
                weight = _WEIGHTS[index]
                total += weight
            else:
                hand: Any = Masked()
                hand._mask = mask = int(total)
                if mask.bit_count() == len(indices):
                    hand.__class__ = cls
                    return hand  # type: ignore[no-any-return]
        except (IndexError, TypeError, ValueError):
            pass
    return cls(cards_at(indices))
