"""A set of cards, held as 52 bits: bit n stands for ``DECK[n]``."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, TypeVar

from rummykit._cards import masks
from rummykit._cards.card import DECK, Card, Frozen
from rummykit._cards.foreign import index_of
from rummykit._cards.numbers import mask_of_flags
from rummykit._cards.reading import CardsLike as CardsLike
from rummykit._cards.reading import mask_once_each, read_cards
from rummykit._hooks import Drawable, PlainData
from rummykit._words.errors import NotationError

T = TypeVar("T")


class PerCard(Generic[T]):
    """A list of 52 items, one for each card. :meth:`pick` gives those of a hand, quickly."""

    __slots__ = ("_items", "_suits")

    def __init__(self, items: Sequence[T]) -> None:
        self._items = items
        # For each suit, the items of each 13-bit holding, filled in as holdings are met.
        self._suits: list[dict[int, tuple[T, ...]]] = [{}, {}, {}, {}]

    def pick(self, mask: int) -> tuple[T, ...]:
        """Return the items of the cards in a mask, in deck order."""
        clubs, diamonds, hearts, spades = self._suits
        try:
            return (
                clubs[mask & 8191]
                + diamonds[mask >> 13 & 8191]
                + hearts[mask >> 26 & 8191]
                + spades[mask >> 39]
            )
        except KeyError:
            for first, known in zip((0, 13, 26, 39), self._suits, strict=True):
                if (bits := mask >> first & 8191) not in known:
                    known[bits] = tuple(
                        [self._items[first + n] for n in range(13) if bits >> n & 1]
                    )
        return self.pick(mask)


cards_in = PerCard(DECK).pick


def mask_of(cards: CardsLike) -> int:
    """Return the mask of cards given in any accepted form, refusing a card given twice."""
    if type(cards) is Hand:
        return cards._mask
    if type(cards) is Card:
        return cards._bit
    if type(cards) is list or type(cards) is tuple:
        return masks.mask_of_list(cards)
    return mask_once_each(read_cards(cards))


def labels(cards: Iterable[Card]) -> str:
    """Write cards for people, in the order given."""
    return " ".join([card.label for card in cards])


class Hand(masks.Masked, Frozen, Drawable, PlainData):
    """An immutable set of cards, iterated in :data:`DECK` order.

    The operators are those of a ``frozenset`` (``| & - ^ <= < >= > in``), and the other side may
    be a card, text or any cards. A hand equals only another hand. Text that is not cards, or a
    card given twice, raises :class:`NotationError`. :doc:`/reference/notation` lists the forms
    that are read; for numbers, use :meth:`from_indices` or :meth:`from_flags`.

    >>> hand = rk.Hand("9♥ 7h, eight of hearts")
    >>> hand
    Hand('7h 8h 9h')
    >>> (hand | "Ks") - "7h"
    Hand('8h 9h Ks')
    >>> "8h" in hand, len(hand), hand.label
    (True, 3, '7♥ 8♥ 9♥')
    """

    __slots__ = ()

    def __new__(cls, cards: CardsLike = ()) -> Hand:
        if type(cards) is Hand:
            return cards
        return hand_of(mask) if (mask := mask_of(cards)) else NO_CARDS

    from_indices = classmethod(masks.from_indices)

    @classmethod
    def from_flags(cls, flags: Iterable[object]) -> Hand:
        """Make a hand from 52 flags in the order of :data:`DECK`, or from labelled flags.

        A mapping, a series or a table's row may label them by card or by ``card.index``, in any
        order. A flag is 0, 1 or a bool. Anything else raises :class:`NotationError`.

        >>> rk.Hand.from_flags({"As": 1, "2s": 0, "3s": True}), rk.Hand.from_flags([1] + [0] * 51)
        (Hand('As 3s'), Hand('Ac'))
        """
        return hand_of(mask_of_flags(flags))

    @property
    def label(self) -> str:
        """The cards as people read them."""
        return labels(self)

    def isdisjoint(self, other: CardsLike) -> bool:
        """Say whether no card is in both."""
        return not self._mask & mask_of(other)

    def __iter__(self) -> Iterator[Card]:
        return iter(cards_in(self._mask))

    def __len__(self) -> int:
        return self._mask.bit_count()

    def __bool__(self) -> bool:
        return self._mask != 0

    def __contains__(self, card: object) -> bool:
        if isinstance(card, str):
            card = Card(card)
        if isinstance(card, Card):
            return self._mask & card._bit != 0
        try:
            index = index_of(card)
        except NotationError:
            return False
        return index is not None and index >= 0 and self._mask >> index & 1 == 1

    def __or__(self, other: CardsLike) -> Hand:
        return hand_of(self._mask | mask_of(other))

    def __and__(self, other: CardsLike) -> Hand:
        return hand_of(self._mask & mask_of(other))

    def __xor__(self, other: CardsLike) -> Hand:
        return hand_of(self._mask ^ mask_of(other))

    def __sub__(self, other: CardsLike) -> Hand:
        return hand_of(self._mask & ~mask_of(other))

    def __rsub__(self, other: CardsLike) -> Hand:
        return hand_of(mask_of(other) & ~self._mask)

    __ror__ = __or__
    __rand__ = __and__
    __rxor__ = __xor__

    def __le__(self, other: CardsLike) -> bool:
        return not self._mask & ~mask_of(other)

    def __ge__(self, other: CardsLike) -> bool:
        return not mask_of(other) & ~self._mask

    def __lt__(self, other: CardsLike) -> bool:
        other = Hand(other)
        return self <= other and self != other

    def __gt__(self, other: CardsLike) -> bool:
        return Hand(other) < self

    def __eq__(self, other: object) -> bool:
        return self._mask == other._mask if isinstance(other, Hand) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._mask)

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"Hand('{self}')"

    def __reduce__(self) -> tuple[type[Hand], tuple[str]]:
        return Hand, (str(self),)


_new = object.__new__
_set_mask = vars(masks.Masked)["_mask"].__set__


def hand_of(mask: int) -> Hand:
    """Wrap a mask that is known to be good."""
    hand = _new(Hand)
    _set_mask(hand, mask)
    return hand


NO_CARDS = hand_of(0)
ALL_CARDS = hand_of((1 << 52) - 1)
