"""Cards that stand in for unseen ones, so that the rule set can play a hand that was half seen.

Every place holds some card. When the true card of a place turns up, it changes places with the
stand-in there. A card that is no stand-in is called placed.

A reshuffle hides cards again, but everyone saw which. They form a pool of their own, and a card
changes places only with a stand-in from its pool.
"""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence

from rummykit._cards.card import DECK, Card
from rummykit._cards.hand import ALL_CARDS, NO_CARDS, Hand, cards_in, hand_of
from rummykit._hand import dealing
from rummykit._hand.draft import draft_of
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.state import unscored
from rummykit._history.deals import Deal
from rummykit._melds.kernel import singles
from rummykit._melds.rules import MeldRules

Pools = tuple[Hand, ...]
"""The pack, divided into the cards that were never reshuffled and those of each reshuffle."""
ONE_POOL: Pools = (ALL_CARDS,)
MIXED_POOLS: Pools = (NO_CARDS, ALL_CARDS)
"""For a stored hand that ignores its reshuffle, as release 0.3.0 allowed."""


@functools.lru_cache(maxsize=64)
def deck_places(rules: RuleSet, dealer: int) -> tuple[tuple[Hand, ...], tuple[Card, ...]]:
    """Return the hands and the pile, or knock card, of an unshuffled deck: their places in any."""
    draft = dealing.deal(rules, DECK, dealer, 0)
    return draft.hands, draft.pile or draft.aside


def deck_with(places: Sequence[Hand], cards: Sequence[Hand]) -> tuple[Card, ...]:
    """Return a deck with each group of cards in its places, and stand-ins everywhere else."""
    placed = {
        place.index: card
        for group, given in zip(places, cards, strict=True)
        for place, card in zip(group, given, strict=False)
    }
    spare = iter(cards_in(ALL_CARDS._mask ^ sum([card._bit for card in placed.values()])))
    return tuple([placed.get(place) or next(spare) for place in range(52)])


def after_reshuffle(pools: Pools, shuffled: Hand) -> Pools:
    """Return the pools once these cards have been shuffled into the stock."""
    return pools if pools == MIXED_POOLS else (*(pool - shuffled for pool in pools), shuffled)


def out_of_reach(stand_ins: Hand, cards: Hand, pools: Pools) -> Card | None:
    """Return one of these cards for which no stand-in of its pool is left, if there is one."""
    for pool in pools if len(pools) > 1 else ():
        if len(cards & pool) > len(stand_ins & pool):
            return max((cards & pool) - stand_ins)
    return None


def swapped(deal: Deal, stand_ins: Hand, cards: Hand, pools: Pools) -> Deal:
    """Return a hand in which these cards have changed places with stand-ins of their pools."""
    leaving, coming = stand_ins._mask & ~cards._mask, cards._mask & ~stand_ins._mask
    pairs = [
        pair
        for pool in pools
        for pair in zip(cards_in(leaving & pool._mask), cards_in(coming & pool._mask), strict=False)
    ]
    if not pairs:
        return deal
    becomes = list(DECK)
    for one, other in pairs:
        becomes[one.index], becomes[other.index] = other, one

    def moved(mask: int) -> int:
        for one, other in pairs:
            both = one._bit | other._bit
            if 0 != mask & both != both:
                mask ^= both
        return mask

    def renamed(cards: Iterable[Card]) -> tuple[Card, ...]:
        return tuple([becomes[card.index] for card in cards])

    state, draft = deal.state, draft_of(deal.state)
    draft._hands = tuple([hand_of(moved(hand._mask)) for hand in state.hands])
    draft._stock, draft._known = renamed(state.stock), tuple(map(moved, state._known))
    draft._pile = state.pile[:-1] + renamed(state.pile[-1:])  # The top may be face down.
    draft._moved = tuple([(renamed(step[0]), *step[1:]) for step in state._moved])
    draft._outcome = state.outcome
    return deal._replace(deck=renamed(deal.deck), state=unscored(draft))


@functools.lru_cache(maxsize=16)
def _short_melds(rules: MeldRules) -> list[int]:
    """List the masks of the melds of up to five cards. A longer run splits into those."""
    return [meld._mask for meld in rules.melds(ALL_CARDS) if len(meld) <= 5]


def melding_with(
    held: Hand, pools: Sequence[tuple[Hand, int]], limit: int, rules: MeldRules
) -> Hand | None:
    """Choose so many cards from each pool that, with those held, leave ``limit`` or less."""
    solver, failed = rules._solver, set()
    masks = [pool._mask for pool, _ in pools]

    def search(must: int, free: int, counts: list[int], limit: int, melds: list[int]) -> int | None:
        """Settle one card: meld it, leave it unmatched or, if it is unseen, pass it over."""
        for pool, count in zip(masks, counts, strict=True):
            if not 0 <= count <= (free & pool).bit_count():
                return None
            free = free if count else free & ~pool
        if not (count := sum(counts)):
            return 0 if solver.within(must, limit) else None
        if (problem := (must, free, limit, *counts)) in failed:
            return None
        melds = [it for it in melds if not it & ~(must | free) and (it & free).bit_count() <= count]
        if solver.value(must & ~functools.reduce(int.__or__, melds, 0)) > limit:
            return None
        # The card with the fewest melds goes first, so that a dead end is found soon.
        ways = ((card, [it for it in melds if it & card]) for card in singles(must or free & -free))
        card, through = min(ways, key=lambda way: len(way[1]))
        for cards, cost in *((it, 0) for it in through), (card, solver.value(card)):
            chosen = cards & free
            if cost <= limit:
                left = [n - (chosen & it).bit_count() for it, n in zip(masks, counts, strict=True)]
                more = search(must & ~cards, free ^ chosen, left, limit - cost, melds)
                if more is not None:
                    return chosen | more
        failed.add(problem)
        return None if must else search(0, free ^ card, counts, limit, melds)

    found = search(held._mask, sum(masks), [n for _, n in pools], limit, _short_melds(rules))
    return None if found is None else hand_of(found)
