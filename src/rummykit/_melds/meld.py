"""A set or a run."""

from __future__ import annotations

from collections.abc import Iterator

from rummykit._cards.card import Card, Frozen
from rummykit._cards.hand import CardsLike, Hand, cards_in, hand_of, labels, one_pack_mask
from rummykit._hooks import Drawable, PlainData
from rummykit._melds import kernel
from rummykit._words.errors import NotationError
from rummykit._words.notation import say


class Meld(Frozen, Drawable, PlainData):
    """Three or four cards of a rank, or three or more of a suit in sequence.

    It iterates in playing order. A run may turn the corner here; whether a game allows that is
    for :meth:`MeldRules.allows`. Cards that are no meld in any game raise :class:`NotationError`.

    >>> meld = rk.Meld("2s As Ks")
    >>> meld, meld.is_run, meld.label
    (Meld('Ks As 2s'), True, 'K♠ A♠ 2♠')
    """

    __slots__ = ("_mask",)
    _mask: int

    def __new__(cls, cards: CardsLike) -> Meld:
        if type(cards) is Meld:
            return cards
        mask = one_pack_mask(cards)
        if not mask:
            raise NotationError(say("notation.empty-meld"))
        if mask.bit_count() < 3:
            raise NotationError(say("notation.short-meld", cards=hand_of(mask)))
        if mask & ~kernel.lowest_rank(mask) and kernel.whole_runs(mask, kernel.PACK) != [mask]:
            raise NotationError(say("notation.no-meld", cards=hand_of(mask)))
        return meld_of(mask)

    @property
    def cards(self) -> Hand:
        """The meld's cards as a set."""
        return hand_of(self._mask)

    @property
    def is_run(self) -> bool:
        """Whether the cards are one suit in sequence."""
        return self._mask & ~kernel.lowest_rank(self._mask) != 0

    @property
    def is_set(self) -> bool:
        """Whether the cards are all one rank."""
        return not self.is_run

    @property
    def label(self) -> str:
        """The cards as people read them."""
        return labels(self)

    def __iter__(self) -> Iterator[Card]:
        mask = self._mask
        # A run starts at the card whose next lower rank is missing; a whole suit, at its ace.
        head = mask & ~kernel.up(mask) if self.is_run else 0
        before_head = head - 1 if head else 0
        return iter(cards_in(mask & ~before_head) + cards_in(mask & before_head))

    def __len__(self) -> int:
        return self._mask.bit_count()

    def __contains__(self, card: object) -> bool:
        return card in self.cards

    def __eq__(self, other: object) -> bool:
        return self._mask == other._mask if isinstance(other, Meld) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._mask)

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"Meld('{self}')"

    def __reduce__(self) -> tuple[type[Meld], tuple[str]]:
        return Meld, (str(self),)


def meld_of(mask: int) -> Meld:
    """Wrap a mask that is known to be a meld."""
    meld = object.__new__(Meld)
    object.__setattr__(meld, "_mask", mask)
    return meld


def meld_order(meld: Meld) -> tuple[Card, ...]:
    """Give the key by which melds sort: their cards in deck order."""
    return cards_in(meld._mask)
