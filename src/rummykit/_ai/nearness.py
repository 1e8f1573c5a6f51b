"""How near a hand is to its goal under rules with wild cards, and what would bring it nearer."""

from __future__ import annotations

from typing import NamedTuple

from rummykit._ai.kernels.distance import Distance
from rummykit._cards.card import JOKER, Card
from rummykit._cards.copies import ONE_PACK, PLANE, every_copy
from rummykit._cards.hand import Hand, cards_in
from rummykit._melds.rules import MeldRules


class Nearness(NamedTuple):
    """The fewest cards that a hand must exchange, and the discards that keep it so near."""

    distance: int
    helpful: dict[Card, int]
    """For each such discard, how many of the live cards would then make the distance less."""


def nearness(hand: Hand, rules: MeldRules, size: int, live: Hand) -> Nearness:
    """Measure a hand against melds of ``size`` cards in all, or the needs alone if that is more."""
    assert rules._wild
    held, wilds = hand._mask, rules._wild_cards
    first, second = held & ONE_PACK, held >> PLANE & ONE_PACK
    found = Distance(rules._wild, first, second, (held & wilds).bit_count(), size)
    helpful = {}
    for card, draws in found.draws.items():
        wanted = every_copy(draws) | (wilds if draws & JOKER._bit else 0)
        helpful[cards_in(card)[0]] = (wanted & live._mask).bit_count()
    return Nearness(found.least, helpful)
