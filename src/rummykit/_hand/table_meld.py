"""Melds that have been laid down."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import attrs

from rummykit._cards.card import Card
from rummykit._cards.hand import CardsLike, Hand, has_order
from rummykit._cards.wilds import Claim, Role, is_natural, read_claims
from rummykit._checks import listed, whole
from rummykit._errors import SetupError
from rummykit._hooks import PlainData
from rummykit._melds.meld import Meld, meld_claimed, meld_order, places_of, positions_in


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
        given: Sequence[Claim]
        if isinstance(meld, Meld):
            given = places_of(meld)
        else:
            given = read_claims(meld)
            meld = meld_claimed(given, in_order=has_order(meld))
        owner = whole("owner", owner, 0, 51)
        seats = [owner] * len(meld) if laid_by is None else listed("laid_by", laid_by, 52)
        if len(seats) != len(meld):
            raise SetupError(f"laid_by needs a seat for each card of {meld.label}.")
        seats = [whole("laid_by", seat, 0, 51) for seat in seats]
        self.__attrs_init__(meld, owner, _in_playing_order(meld, given, seats))

    def cards_of(self, seat: int) -> Hand:
        """Return the cards that a seat put into this meld."""
        return Hand(card for card, by in zip(self.meld, self.laid_by, strict=True) if by == seat)


def _in_playing_order(meld: Meld, given: Sequence[Claim], seats: Sequence[int]) -> tuple[int, ...]:
    """Order the seats as the meld orders their cards. Those of a set's copies go lowest first."""
    places = places_of(meld)
    firsts = [places.index(places[at]) for at in positions_in(meld, given)]
    return tuple([seat for _, seat in sorted(zip(firsts, seats, strict=True))])


def with_card(shown: TableMeld, card: Card, role: Role | None, seat: int) -> TableMeld:
    """Return a meld with a card laid off on it. ``role`` is what a wild card stands for."""
    return _laid([*places_of(shown.meld), (card, role)], shown.owner, [*shown.laid_by, seat])


def with_swap(shown: TableMeld, card: Card, seat: int) -> tuple[TableMeld, Card]:
    """Return a meld with a card in place of the first wild that stands for it, and that wild."""
    places, seats = list(places_of(shown.meld)), list(shown.laid_by)
    for at, (wild, role) in enumerate(places):
        if is_natural(card, role) and not is_natural(wild, role):
            places[at], seats[at] = (card, role), seat
            return _laid(places, shown.owner, seats), wild
    raise SetupError(f"No wild card in {shown.meld.label} stands for {card.label}.")


def _laid(given: Sequence[Claim], owner: int, seats: Sequence[int]) -> TableMeld:
    meld = meld_claimed(given, in_order=False)
    return TableMeld(meld, owner, _in_playing_order(meld, given, seats))


def in_table_order(melds: Iterable[TableMeld]) -> tuple[TableMeld, ...]:
    """Sort melds, so that the order they went down in leaves no trace in a position."""
    return tuple(sorted(melds, key=lambda it: (it.owner, meld_order(it.meld), it.laid_by)))
