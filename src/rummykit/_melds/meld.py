"""A set or a run."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from rummykit._cards.card import DECK, Card, Frozen, Rank
from rummykit._cards.copies import ONE_PACK, mask_of_indexes
from rummykit._cards.hand import CardsLike, Hand, cards_in, hand_of, has_order
from rummykit._cards.wilds import Claim, Role, is_natural, rank_of, read_claims, written
from rummykit._hooks import Drawable, PlainData
from rummykit._melds import kernel
from rummykit._words.errors import NotationError
from rummykit._words.message import series
from rummykit._words.notation import say

Place: TypeAlias = tuple[Card, Role]
"""A card of a meld, and what it stands for there."""

LONGEST_RUN = 13


class Meld(Frozen, Drawable, PlainData):
    """Three or more cards of a rank, or of a suit in sequence. It iterates in playing order.

    A wild card says what it stands for: a card in a run (``9c Tc 5s=Jc``), and the rank in a set
    (``Kc Kd Jk=K``). So two readings of the same cards are two melds. A joker needs no ``=`` if
    the other cards, or else its place among them, leave one reading.

    Whether a game allows a meld, such as a run that turns the corner, is for
    :meth:`MeldRules.allows`. Cards that are no meld in any game, or could be several, raise
    :class:`NotationError`.

    >>> meld = rk.Meld("2s As Ks")
    >>> meld, meld.is_run, meld.label
    (Meld('Ks As 2s'), True, 'K♠ A♠ 2♠')
    >>> rk.Meld("joker 7h 8h"), rk.Meld("7h 8h joker").wilds
    (Meld('Jk=6h 7h 8h'), ((Card('Jk'), Card('9h')),))
    """

    __slots__ = ("_mask", "_spelled")
    _mask: int  # The cards themselves.
    _spelled: tuple[Place, ...]  # Empty if there is no wild and no copy: then the mask says it all.

    def __new__(cls, cards: CardsLike) -> Meld:
        if type(cards) is Meld:
            return cards
        return meld_claimed(read_claims(cards), in_order=has_order(cards))

    @property
    def cards(self) -> Hand:
        """The cards themselves, whatever they stand for."""
        return hand_of(self._mask)

    @property
    def is_run(self) -> bool:
        """Whether the cards are one suit in sequence."""
        if self._spelled:
            return isinstance(self._spelled[0][1], Card)
        return self._mask & ~kernel.lowest_rank(self._mask) != 0

    @property
    def is_set(self) -> bool:
        """Whether the cards are all one rank."""
        return not self.is_run

    @property
    def is_pure(self) -> bool:
        """Whether it is a run in which every card stands for itself."""
        return self.is_run and not self._spelled

    @property
    def wilds(self) -> tuple[tuple[Card, Card | Rank], ...]:
        """Each wild card, with the card of the run or the rank of the set that it stands for."""
        return tuple([place for place in self._spelled if not is_natural(*place)])

    @property
    def label(self) -> str:
        """The cards as people read them."""
        return " ".join([written(*place, label=True) for place in places_of(self)])

    def __iter__(self) -> Iterator[Card]:
        if self._spelled:
            return iter([card for card, _ in self._spelled])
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
        if not isinstance(other, Meld):
            return NotImplemented
        return self._mask == other._mask and self._spelled == other._spelled

    def __hash__(self) -> int:
        return hash((self._mask, self._spelled))

    def __str__(self) -> str:
        return " ".join(card_texts(self))

    def __repr__(self) -> str:
        return f"Meld('{self}')"

    def __reduce__(self) -> tuple[type[Meld], tuple[str]]:
        return Meld, (str(self),)


_set_mask, _set_spelled = (vars(Meld)[name].__set__ for name in Meld.__slots__)


def meld_of(mask: int, spelled: tuple[Place, ...] = ()) -> Meld:
    """Wrap a mask that is known to be a meld. One with a wild card or a copy is spelled out."""
    meld = object.__new__(Meld)
    _set_mask(meld, mask)
    _set_spelled(meld, spelled)
    return meld


def run_of(cards: Sequence[Card], first: Card) -> Meld:
    """Make a run, unchecked, from its cards in playing order and what the first stands for."""
    places = list(zip(cards, stretch(first, len(cards)), strict=True))
    if len(places) == 13:  # A whole suit starts at its ace, wherever the ace was played.
        places.sort(key=lambda place: place[1])
    return _spelled_out(places)


def set_of(cards: Iterable[Card], rank: Rank) -> Meld:
    """Make a set, unchecked. Its natural cards come first."""
    ordered = sorted(cards, key=lambda card: (not is_natural(card, rank), card.index))
    return _spelled_out([(card, rank) for card in ordered])


def _spelled_out(places: Sequence[Place]) -> Meld:
    mask = mask_of_indexes([card.index for card, _ in places])
    plain = mask <= ONE_PACK and all(is_natural(*place) for place in places)
    return meld_of(mask, () if plain else tuple(places))


def places_of(meld: Meld) -> tuple[Place, ...]:
    """Return every card of a meld, in playing order, with what it stands for."""
    if meld._spelled:
        return meld._spelled
    is_run = meld.is_run
    return tuple([(card, card if is_run else card.rank) for card in meld])


def card_texts(meld: Meld) -> tuple[str, ...]:
    """Return the text of each card, a wild one with what it stands for."""
    if meld._spelled:
        return tuple([written(*place) for place in meld._spelled])
    return tuple(map(str, meld))


def meld_order(meld: Meld) -> tuple[tuple[Card, ...], tuple[str, ...]]:
    """Give the key by which melds sort: their cards in deck order, and then their reading."""
    return cards_in(meld._mask), card_texts(meld) if meld._spelled else ()


def meld_claimed(claims: Sequence[Claim], *, in_order: bool = True) -> Meld:
    """Return the one meld that these cards can be. ``in_order`` lets a joker's place decide."""
    mask = mask_of_indexes([card.index for card, _ in claims])
    if not mask:
        raise NotationError(say("notation.empty-meld"))
    if len(claims) < 3:
        raise NotationError(say("notation.short-meld", cards=hand_of(mask)))
    if mask <= ONE_PACK and not any(role for _, role in claims):
        if mask & ~kernel.lowest_rank(mask) and kernel.whole_runs(mask, kernel.PACK) != [mask]:
            raise NotationError(say("notation.no-meld", cards=hand_of(mask)))
        return meld_of(mask)
    fixed = [(card, role or (None if card.is_joker else card)) for card, role in claims]
    found = list(readings(fixed))
    if in_order:
        found = [meld for meld in found if meld.is_set or _as_given(meld, claims)] or found
    if len(found) == 1:
        return found[0]
    if found:
        choices = series([str(meld) for meld in found], "or")
        raise NotationError(say("notation.which-meld", cards=hand_of(mask), choices=choices))
    given = " ".join([written(*claim, label=True) for claim in claims])
    if not any(role and is_natural(card, rank_of(role)) for card, role in fixed):
        raise NotationError(say("notation.all-wild", cards=given))
    raise NotationError(say("notation.no-meld", cards=given))


def role_on(meld: Meld, card: Card, said: Role | None) -> Role | None:
    """Return what a card that is laid off on a meld stands for, or None if it is natural."""
    if said is None and not card.is_joker:
        return None
    role = first = places_of(meld)[0][1]
    if isinstance(first, Rank):
        role = rank_of(said or first)
    elif said:
        role = said if isinstance(said, Card) else DECK[first.index - first.rank + said]
    else:
        around = stretch(first, 13)
        role, other = around[-1], around[len(meld) % 13]
        if role is not other:
            choices = series([written(card, role), written(card, other)], "or")
            raise NotationError(say("notation.which-end", cards=meld, choices=choices))
    return None if is_natural(card, role) else role


def positions_in(meld: Meld, claims: Sequence[Claim]) -> list[int]:
    """Return where each of the cards that a meld was read from stands in its playing order."""
    if as_given := _as_given(meld, claims):
        return as_given
    free, found = dict(enumerate(places_of(meld))), [0] * len(claims)
    # A card with no '=' takes what the others leave.
    for given in sorted(range(len(claims)), key=lambda given: claims[given][1] is None):
        found[given] = next(at for at, place in free.items() if _fits(claims[given], place))
        del free[found[given]]
    return found


def _as_given(meld: Meld, claims: Sequence[Claim]) -> list[int]:
    """Return the cards' positions if they were given in playing order, upwards or downwards."""
    places, upwards = places_of(meld), list(range(len(claims)))
    orders = [upwards]
    if meld.is_run and len(claims) == 13:  # A whole suit may be written from any card.
        orders = [upwards[first:] + upwards[:first] for first in upwards]
    for order in *orders, *(order[::-1] for order in orders):
        if all(_fits(claim, places[at]) for claim, at in zip(claims, order, strict=True)):
            return order
    return []


def _fits(claim: Claim, place: Place) -> bool:
    (card, said), (placed, role) = claim, place
    if card is not placed:
        return False
    if said is None:
        return card.is_joker or is_natural(card, role)
    return said is role or (rank_of(said) is rank_of(role) and Rank in (type(said), type(role)))


def readings(claims: Sequence[Claim]) -> Iterator[Meld]:
    """Yield the set, and a run on each stretch of a suit, that these cards are in some game.

    A card with no role stands for itself where it can, and otherwise fills the first gap.
    """
    cards = [card for card, _ in claims]
    faces = sorted({card for card in cards if not card.is_joker})
    said = [(card, role) for card, role in claims if role]
    for rank in sorted({card.rank for card in faces}):
        if all(rank_of(role) is rank for _, role in said):
            yield set_of(cards, rank)
    if len(cards) > LONGEST_RUN:
        return
    for ace in sorted({card.index - card.rank + 1 for card in faces}):
        named = {it if isinstance(it, Card) else DECK[ace + it - 1]: card for card, it in said}
        for first in DECK[ace : ace + (1 if len(cards) == LONGEST_RUN else 13)]:
            roles = stretch(first, len(cards))
            if len(named.keys() & roles) < len(said):
                continue
            free, placed = [card for card, role in claims if role is None], dict(named)
            for role in roles:
                if role in free and role not in placed:
                    placed[role] = free.pop(free.index(role))
            if any(card is role for role, card in placed.items()):
                yield run_of([placed.get(role) or free.pop(0) for role in roles], first)


def stretch(first: Card, length: int) -> list[Card]:
    """Return a card and those after it in its suit, turning the corner."""
    ace = first.index - first.index % 13
    return [DECK[ace + (first.index + step) % 13] for step in range(length)]
