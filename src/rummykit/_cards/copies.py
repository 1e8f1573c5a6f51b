"""Cards as a mask: one integer that counts the copies of each.

A mask is planes of 53 bits, a bit for each ``card.index``, the joker's last. A card that is held
three times has its bit in the lowest three planes. So ``|`` keeps the greater count of each card,
``&`` the lesser, ``a & ~b == 0`` says that ``a`` is among ``b``, and ``bit_count`` counts them all.
Adding and removing are not ``|``, ``^`` or ``+``: use :func:`plus` and :func:`minus`.
"""

from __future__ import annotations

from collections.abc import Iterable

from rummykit._cards.card import CARDS, JOKER, Card
from rummykit._words.errors import NotationError
from rummykit._words.notation import say

PLANE = 53
MOST_COPIES = 8
ONE_PACK = (1 << 52) - 1
"""The 52 cards. Any greater mask has a joker or a second copy."""
ONE_EACH = (1 << PLANE) - 1
"""The lowest plane: ``mask & ONE_EACH`` is one of each card held."""

# Multiplying a plane by this repeats it in every plane, which selects all copies of its cards.
_EVERY_PLANE = sum(1 << PLANE * plane for plane in range(MOST_COPIES))


def plus(held: int, cards: int) -> int:
    """Add a copy for each of the cards."""
    if not held & cards:
        return held | cards
    while cards:
        once, cards = cards & ONE_EACH, cards >> PLANE
        held |= (held & once * _EVERY_PLANE) << PLANE | once  # Their copies move up a plane.
    if over := held >> PLANE * MOST_COPIES:
        card = CARDS[(over & ONE_EACH).bit_length() - 1]
        raise NotationError(say("notation.most-copies", card=card, most=MOST_COPIES))
    return held


def minus(held: int, cards: int) -> int:
    """Remove a copy for each of the cards, as far as there are any."""
    while held > ONE_EACH and cards:
        copies, cards = held & (cards & ONE_EACH) * _EVERY_PLANE, cards >> PLANE
        held = held ^ copies | copies >> PLANE  # Their copies move down a plane.
    return held & ~cards


def every_copy(cards: int) -> int:
    """Return the mask that selects all copies of these cards, which are given once each."""
    return cards * _EVERY_PLANE


def count_of(mask: int, card: Card) -> int:
    """Return how many copies of a card there are."""
    return (mask >> card.index & _EVERY_PLANE).bit_count()


def counts(mask: int) -> list[int]:
    """Return how many copies there are of each card, by ``card.index``."""
    found = [0] * PLANE
    while mask:
        top = mask.bit_length() - 1
        found[top % PLANE] += 1
        mask ^= 1 << top
    return found


def mask_of_indexes(indexes: Iterable[int]) -> int:
    """Return the mask of these cards, with a copy for each time that one is given."""
    mask = 0
    for index in indexes:
        bit = 1 << index
        mask = plus(mask, bit) if mask & bit else mask | bit
    return mask


def pack_mask(packs: int, jokers: int) -> int:
    """Return the mask of all the cards that a game is played with."""
    naturals = sum(ONE_PACK << PLANE * plane for plane in range(packs))
    return naturals | sum(JOKER._bit << PLANE * plane for plane in range(jokers))


def within_pack(mask: int, pack: int = ONE_PACK) -> int:
    """Return a mask, or refuse it if it has more copies of a card than the pack has."""
    if not (extra := mask & ~pack):
        return mask
    card = CARDS[((extra & -extra).bit_length() - 1) % PLANE]
    most = count_of(pack, card)
    if not most:
        raise NotationError(say("notation.joker", text=card))
    if most == 1 and not card.is_joker:
        raise NotationError(say("notation.twice", card=card))
    raise NotationError(say("notation.too-many", card=card, count=count_of(mask, card), most=most))
