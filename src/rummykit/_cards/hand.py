"""Cards in no order, held as a mask. copies.py has the coding."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, MutableSequence, Sequence, Set
from typing import Generic, TypeVar

from rummykit._cards import masks
from rummykit._cards.card import CARDS, Card, CardLike, Frozen
from rummykit._cards.copies import (
    ONE_EACH,
    ONE_PACK,
    PLANE,
    count_of,
    mask_of_indexes,
    minus,
    plus,
    within_pack,
)
from rummykit._cards.foreign import ForeignCard, index_of
from rummykit._cards.numbers import mask_of_flags
from rummykit._cards.reading import CardsLike as CardsLike
from rummykit._cards.reading import read_cards
from rummykit._hooks import Drawable, PlainData
from rummykit._words.errors import NotationError

T = TypeVar("T")


class PerCard(Generic[T]):
    """A list with an item for each card index. :meth:`pick` gives those of a hand, quickly."""

    __slots__ = ("_items", "_suits")

    def __init__(self, items: Sequence[T]) -> None:
        self._items = items
        # For each suit, the items of each holding, filled in as they are met. The joker is
        # the fourteenth spade.
        self._suits: list[dict[int, tuple[T, ...]]] = [{}, {}, {}, {}]

    def pick(self, mask: int) -> tuple[T, ...]:
        """Return the items of the cards in a mask, in deck order, once for each copy."""
        clubs, diamonds, hearts, spades = self._suits
        try:
            return (
                clubs[mask & 8191]
                + diamonds[mask >> 13 & 8191]
                + hearts[mask >> 26 & 8191]
                + spades[mask >> 39]
            )
        except KeyError:
            return self._pick_slowly(mask)

    def _pick_slowly(self, mask: int) -> tuple[T, ...]:
        """Do so for copies, or for a holding that has not been met."""
        items = self._items
        if mask > ONE_EACH:
            indexes = sorted(_indexes_in(mask & ONE_EACH) + _indexes_in(mask >> PLANE))
            return tuple([items[index] for index in indexes])
        holdings = mask & 8191, mask >> 13 & 8191, mask >> 26 & 8191, mask >> 39
        for first, bits, known in zip((0, 13, 26, 39), holdings, self._suits, strict=True):
            if bits not in known:
                known[bits] = tuple([items[first + n] for n in range(14) if bits >> n & 1])
        return self.pick(mask)


cards_in = PerCard(CARDS).pick
_indexes_in = PerCard(range(PLANE)).pick


def mask_of(cards: CardsLike) -> int:
    """Return the mask of cards given in any accepted form."""
    if type(cards) is Hand:
        return cards._mask
    if type(cards) is Card:
        return cards._bit
    if type(cards) is list or type(cards) is tuple:
        return masks.mask_of_list(cards)
    return mask_of_indexes(read_cards(cards))


def one_pack_mask(cards: CardsLike) -> int:
    """Return a mask that a one-pack kernel can take, refusing a joker or a second copy."""
    mask = cards._mask if type(cards) is Hand else mask_of(cards)
    return mask if mask <= ONE_PACK else within_pack(mask)


def has_order(cards: CardsLike) -> bool:
    """Say whether cards are given in an order that the caller chose."""
    return not isinstance(cards, Hand | Set | Counter)


def labels(cards: Iterable[Card]) -> str:
    """Write cards for people, in the order given."""
    return " ".join([card.label for card in cards])


class Hand(masks.Masked, Frozen, Drawable, PlainData):
    """Cards in no order, with up to eight copies of each. It iterates in :data:`DECK` order.

    The operators are those of a ``Counter``. ``+`` adds cards, and ``-`` removes a copy for each
    one given. ``|`` keeps the greater count of each card, ``&`` the lesser and ``^`` the
    difference, and ``<= < >= >`` compare the counts. The other side may be a card, text or any
    cards. A hand equals only another hand.

    Text that is not cards raises :class:`NotationError`. So do more copies than a game's pack has,
    once they meet its rules. :doc:`/reference/notation` lists the forms that are read; for numbers,
    use :meth:`from_indices` or :meth:`from_flags`.

    >>> hand = rk.Hand("9♥ 7h, eight of hearts")
    >>> hand
    Hand('7h 8h 9h')
    >>> hand + "Ks" - "7h"
    Hand('8h 9h Ks')
    >>> "8h" in hand, len(hand), hand.label
    (True, 3, '7♥ 8♥ 9♥')
    >>> hand + "joker 7h"
    Hand('7h 7h 8h 9h Jk')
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

    def count(self, card: CardLike | ForeignCard) -> int:
        """Return how many copies of a card it has.

        >>> rk.Hand("7h 7h Jk").count("7h")
        2
        """
        return count_of(self._mask, Card(card))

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

    def __add__(self, other: CardsLike) -> Hand:
        return hand_of(plus(self._mask, mask_of(other)))

    def __radd__(self, other: CardsLike) -> Hand:
        if isinstance(other, MutableSequence):  # Or ``a_list += hand`` would make it a hand.
            return NotImplemented
        return self + other

    def __or__(self, other: CardsLike) -> Hand:
        return hand_of(self._mask | mask_of(other))

    def __and__(self, other: CardsLike) -> Hand:
        return hand_of(self._mask & mask_of(other))

    def __xor__(self, other: CardsLike) -> Hand:
        mask = mask_of(other)
        return hand_of(minus(self._mask | mask, self._mask & mask))

    def __sub__(self, other: CardsLike) -> Hand:
        return hand_of(minus(self._mask, mask_of(other)))

    def __rsub__(self, other: CardsLike) -> Hand:
        return hand_of(minus(mask_of(other), self._mask))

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
ALL_CARDS = hand_of(ONE_PACK)
