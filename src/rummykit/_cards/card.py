"""The 52 cards and the joker."""

from __future__ import annotations

import enum
import functools
from typing import TYPE_CHECKING, NoReturn, TypeAlias

from attrs.exceptions import FrozenInstanceError

from rummykit._cards.foreign import ForeignCard, index_of, index_of_pair, not_a_card
from rummykit._cards.notation import BLANK, JOKER_INDEX, LABELS, TEXTS, read_indexes
from rummykit._checks import brief
from rummykit._errors import SetupError
from rummykit._hooks import Drawable, PlainData
from rummykit._words.errors import NotationError
from rummykit._words.notation import say


class Rank(enum.IntEnum):
    """A card's rank, from ace (1) to king (13). What it counts is up to the rules.

    >>> rk.Card("Qh").rank
    <Rank.QUEEN: 12>
    """

    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13


class Suit(enum.StrEnum):
    """A card's suit.

    >>> rk.Card("Qh").suit
    <Suit.HEARTS: 'hearts'>
    """

    CLUBS = "clubs"
    DIAMONDS = "diamonds"
    HEARTS = "hearts"
    SPADES = "spades"


class Frozen:
    """Refuses assignment. Cards, hands and melds use it, since attrs would make them slower."""

    __slots__ = ()

    if not TYPE_CHECKING:  # A type checker takes __setattr__ as leave to assign anything.

        def __setattr__(self, name: str, value: object) -> NoReturn:
            raise FrozenInstanceError

        def __delattr__(self, name: str) -> NoReturn:
            raise FrozenInstanceError


@functools.total_ordering
class Card(Frozen, Drawable, PlainData):
    """A card, from its text, from a rank and a suit, or from another library's card.

    Cards sort as :data:`DECK` does, and :data:`JOKER` last. :doc:`/reference/notation` lists the
    forms. What is not one card raises :class:`NotationError`.

    >>> card = rk.Card("10♥")
    >>> str(card), card.label, card.index
    ('Th', '10♥', 35)
    >>> card == rk.Card(rk.Rank.TEN, rk.Suit.HEARTS) == rk.Card("ten", "hearts")
    True
    """

    __slots__ = ("_bit", "index", "is_joker", "label")
    __match_args__ = ("rank", "suit")

    _bit: int
    index: int
    """The card's place in :data:`DECK`, or 52 for the joker."""
    is_joker: bool
    """Whether it is :data:`JOKER`."""
    label: str
    """The card as people read it, such as ``10♥``."""

    def __new__(
        cls, card: Card | str | int | ForeignCard, suit: Suit | str | None = None, /
    ) -> Card:
        # There are only 53 instances, so equality is identity.
        if suit is None:
            if isinstance(card, Card):
                return card
            if isinstance(card, str):
                indexes = read_indexes(card)
                if len(indexes) != 1:
                    raise NotationError(
                        say("notation.not-one-card", text=brief(card), count=len(indexes))
                    )
                return CARDS[indexes[0]]
        index = index_of(card) if suit is None else index_of_pair(card, suit)
        if index is None:
            raise not_a_card(card)
        if index == BLANK:
            raise NotationError(say("notation.blank"))
        return CARDS[index]

    @property
    def rank(self) -> Rank:
        """Ace to king. The joker has none, and raises :class:`SetupError`."""
        if self.is_joker:
            raise SetupError("A joker has no rank: check card.is_joker first.")
        return _RANKS[self.index % 13]

    @property
    def suit(self) -> Suit:
        """Clubs, diamonds, hearts or spades. The joker has none, and raises :class:`SetupError`."""
        if self.is_joker:
            raise SetupError("A joker has no suit: check card.is_joker first.")
        return _SUITS[self.index // 13]

    def __hash__(self) -> int:
        return self.index

    def __lt__(self, other: Card) -> bool:
        return self.index < other.index if isinstance(other, Card) else NotImplemented

    def __str__(self) -> str:
        return TEXTS[self.index]

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (str(self),)


def _make_card(index: int) -> Card:
    card = object.__new__(Card)
    values = 1 << index, index, index == JOKER_INDEX, LABELS[index]
    for name, value in zip(Card.__slots__, values, strict=True):
        object.__setattr__(card, name, value)
    return card


_RANKS, _SUITS = tuple(Rank), tuple(Suit)

DECK: tuple[Card, ...] = tuple(map(_make_card, range(52)))
JOKER: Card = _make_card(JOKER_INDEX)
CARDS = (*DECK, JOKER)
"""Every card, by its index."""

CardLike: TypeAlias = Card | str
