"""What a wild card stands for, as it is written: ``Jk=8h`` in a run, and ``Jk=K`` in a set."""

from __future__ import annotations

import re
from typing import TypeAlias

from rummykit._cards.card import CARDS, DECK, Card, Rank
from rummykit._cards.notation import RANKS, SUITS, read_indexes, tidy
from rummykit._cards.reading import MOST_READ, CardsLike, items_of, read_cards
from rummykit._checks import brief
from rummykit._words.errors import NotationError
from rummykit._words.notation import say

Role: TypeAlias = Card | Rank
"""What a card is in a meld: a card of a run, or the rank of a set."""
Claim: TypeAlias = tuple[Card, Role | None]
"""A card as it was given, and the role that follows its ``=``, if it has one."""

_ROLE = rf"= ?([\w♣♧♦♢♥♡♠♤]*(?: (?:of )?(?:{'|'.join(SUITS)})(?!\w))?)"


def rank_of(role: Role) -> Rank:
    """Return a role's rank."""
    return role if isinstance(role, Rank) else role.rank


def is_natural(card: Card, role: Role) -> bool:
    """Say whether a card in this role stands for itself."""
    return card is role or (not card.is_joker and card.rank is role)


def written(card: Card, role: Role | None, *, label: bool = False) -> str:
    """Write a card and, if it is wild, its role: as ``str`` does, or as ``label`` does."""
    write = (lambda card: card.label) if label else str
    if role is None or is_natural(card, role):
        return write(card)
    wanted = write(role) if isinstance(role, Card) else write(DECK[role - 1])[:-1]
    return f"{write(card)}={wanted}"


def read_claims(cards: CardsLike) -> list[Claim]:
    """Read cards in the order given, each with what it is said to stand for."""
    claims: list[Claim] = []
    for item in items_of(cards):
        if isinstance(item, str):
            claims += _read_text(item)
        else:
            claims += [(CARDS[index], None) for index in read_cards([item])]
        if len(claims) > MOST_READ:
            break
    return claims


def read_role(role: Role | str) -> Role:
    """Read a card, or a rank alone."""
    if isinstance(role, Rank):
        return role
    if isinstance(role, str) and tidy(role) in RANKS:
        return Rank(RANKS[tidy(role)] + 1)
    if (card := Card(role)).is_joker:
        raise NotationError(say("notation.wild", text=brief(str(role))))
    return card


def _read_text(text: str) -> list[Claim]:
    *parts, rest = re.split(_ROLE, tidy(text))
    claims: list[Claim] = []
    for cards, role in zip(parts[::2], parts[1::2], strict=True):
        indexes = read_indexes(cards)
        if not indexes or not role:
            raise NotationError(say("notation.wild", text=brief(text)))
        claims += [(CARDS[index], None) for index in indexes[:-1]]
        claims.append((CARDS[indexes[-1]], read_role(role)))
    return claims + [(CARDS[index], None) for index in read_indexes(rest)]
