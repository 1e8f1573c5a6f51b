"""Melds that have been laid down."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

from rummykit._cards.card import DECK
from rummykit._cards.hand import CardsLike, Hand
from rummykit._cards.reading import read_cards
from rummykit._checks import listed, whole
from rummykit._errors import SetupError
from rummykit._hooks import PlainData
from rummykit._melds.meld import Meld, meld_order


@attrs.frozen(init=False)
class TableMeld(PlainData):
    """A meld on the table, and who laid each of its cards, in the order they are given.

    >>> shown = rk.TableMeld("9h 8h 7h 6h", owner=0, laid_by=[0, 0, 0, 1])
    >>> shown.cards_of(1)
    Hand('6h')
    """

    meld: Meld
    """The meld as it now stands."""
    owner: int
    """The seat that first laid it down."""
    laid_by: tuple[int, ...]
    """The seat that laid each card, in the meld's playing order. By default, all the owner."""

    def __init__(self, meld: CardsLike, owner: int, laid_by: Iterable[int] | None = None) -> None:
        given = [DECK[index] for index in read_cards(meld)]
        meld, owner = Meld(given), whole("owner", owner, 0, 51)
        seats = [owner] * len(meld) if laid_by is None else listed("laid_by", laid_by, 13)
        if len(seats) != len(meld):
            raise SetupError(f"laid_by needs a seat for each card of {meld.label}.")
        seat_of = dict(zip(given, seats, strict=True))
        self.__attrs_init__(meld, owner, tuple(whole("laid_by", seat_of[c], 0, 51) for c in meld))

    def cards_of(self, seat: int) -> Hand:
        """Return the cards that a seat put into this meld."""
        return Hand(card for card, by in zip(self.meld, self.laid_by, strict=True) if by == seat)


def in_table_order(melds: Iterable[TableMeld]) -> tuple[TableMeld, ...]:
    """Sort melds, so that the order they went down in leaves no trace in a position."""
    return tuple(sorted(melds, key=lambda shown: (shown.owner, meld_order(shown.meld))))
