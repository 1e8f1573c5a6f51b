"""Belief about the hidden cards: deals of them that fit how the hand has been played."""

from __future__ import annotations

import bisect
import functools
import itertools
import math
import operator
import random
from collections import defaultdict
from typing import NamedTuple

from rummykit._ai.kernels.playout import scatter
from rummykit._ai.kernels.sampler import DEALS_A_CHAIN, HiddenHand, Sampler, odds_table
from rummykit._ai.log import draws_from_seen_cards, live_cards, read_play, stage, whole_ranks
from rummykit._ai.moves import next_rival
from rummykit._ai.policy import Family, Rivals, limit_of, shapes_for, weight_after_discard
from rummykit._ai.weights import WEIGHTS, at_stage
from rummykit._cards.hand import hand_of
from rummykit._cards.shuffle import derive_seed, shuffle
from rummykit._hand.state import GameState
from rummykit._hand.view import View, visible_hands
from rummykit._melds import kernel

# Up to this many possible hands, weighing them all is no slower than sampling.
_MOST_COUNTED = 3003
_ODDS = odds_table()
# Neighbours in a chain are alike, so only so many of its deals, evenly spaced, become samples.
_SAMPLES_A_CHAIN = 8


class Evidence(NamedTuple):
    """What one seat's play has shown. All but the last three are masks of cards."""

    known: int = 0
    """Seen to go into the hand."""
    discarded: int = 0
    """Discarded by this seat."""
    passed: int = 0
    """Left on the pile when this seat could have taken them."""
    recent: int = 0
    """The last card discarded, and the last one passed."""
    dearer: int = 0
    """Worth more than the last discard."""
    same_rank: int = 0
    """Of the rank of one of its discards."""
    beside: int = 0
    """Next, in its suit, to one of its discards."""
    live: int = 0
    """In the stock or a hidden hand."""
    withheld: int = 0
    """In the viewer's hand, unknown to this seat, which may wait for them in vain."""
    useful: int = 0
    """Wanted by the viewer's melds, so that they could be laid off."""
    near_takes: int = 0
    """Near a card that the viewer was seen to take, and so risky to discard."""
    reshuffled: int = 0
    """Shuffled back into the stock, so held only if drawn since."""
    drawn_since: int = 0
    """How many cards it has drawn since then."""
    limit: int = 0
    """The most deadwood with which it could have ended the hand."""
    our_knock: int = -1
    """The viewer's deadwood after its dearest discard, if that is within the limit."""


def evidence_of(view: View, seat: int) -> Evidence:
    """Return what another seat's play has shown about its hand."""
    log = read_play(view)
    rules, known = view.rules.meld_rules, view.known[seat]._mask
    shapes, own = shapes_for(rules), view.hand._mask
    discarded = log.discarded[seat] & ~known  # A card let go and later taken says nothing now.
    last, taken = log.last_discarded[seat], kernel.singles(view.known[view.seat]._mask)
    loose = shapes.loose(own)
    left = weight_after_discard(shapes, loose)
    return Evidence(
        known=known,
        discarded=discarded,
        passed=log.passed[seat] & ~known,
        recent=last | log.last_passed[seat],
        dearer=rules._solver.worth_at_least(rules._solver.value(last) + 1) if last else 0,
        same_rank=whole_ranks(discarded),
        beside=kernel.up(discarded) | kernel.down(discarded),
        live=view.unseen._mask,
        withheld=own & ~view.known[view.seat]._mask,
        useful=shapes.wanted(own ^ loose),
        near_takes=functools.reduce(operator.or_, map(shapes.near, taken), 0),
        reshuffled=log.reshuffled & ~known,
        drawn_since=log.drawn_since[seat],
        limit=limit_of(view),
        our_knock=left if view.phase == "discard" and 0 < left <= limit_of(view) else -1,
    )


def hidden_hands(view: View, family: Family | None) -> list[HiddenHand]:
    """Return, by seat, what is known of its hand and how to weigh a guess at the rest."""
    shapes, seats = shapes_for(view.rules.meld_rules), []
    for seat, size in enumerate(view.hand_sizes):
        evidence = Evidence(view.hand._mask) if seat == view.seat else evidence_of(view, seat)
        weights: dict[str, int] = defaultdict(int)
        if family and seat != view.seat:
            fitted = at_stage(WEIGHTS["belief"][family], part := stage(view, seat))
            # All that a hand as dealt can have shown is that it did not want a card.
            names = fitted if part else ("passed_melds", "last_refused_melds")
            weights.update({name: fitted[name] for name in names})
        seats.append(HiddenHand(shapes, size - evidence.known.bit_count(), evidence, weights))
    return seats


Deal = list[int]
"""By seat, the mask of its hand."""


class Chain(NamedTuple):
    """One run of the sampler. Its deals are like one another, and unlike another chain's."""

    family: Family | None
    deals: list[Deal]


class Belief(NamedTuple):
    """Deals of the hidden cards, sampled in proportion to how well they fit the play."""

    chains: list[Chain]
    counted: list[tuple[float, Deal]]
    """Every possible deal with its chance, if there are few enough; otherwise empty."""


def believe(view: View, rivals: Rivals, seed: int, count: int) -> Belief:
    """Sample ``count`` chains of deals, shared among the kinds of opponent by their chances."""
    bits, offset = divmod(derive_seed(seed, "coach/reading") % 2**41, 1024)
    unseen, deals = kernel.singles(view.unseen._mask), _every_deal(view)
    chains: list[Chain] = []
    chances, reached = [0.0] * len(deals), 0.0
    for family, share in rivals.items():
        reached += share
        numbers = range(len(chains), min(math.ceil(reached * count - offset / 1024 + 1e-9), count))
        seats = hidden_hands(view, family)
        if not deals:
            sampler = Sampler(seats, unseen)
            chains += [Chain(family, sampler.chain(scatter(bits, number))) for number in numbers]
            continue
        costs = [sum(map(HiddenHand.surprise, seats, deal)) for deal in deals]
        least = min(costs)
        odds = [_ODDS[min(cost - least, len(_ODDS) - 1)] for cost in costs]
        sums = list(itertools.accumulate(odds))
        chances = [old + share * new / sums[-1] for old, new in zip(chances, odds, strict=True)]
        for number in numbers:  # Evenly spaced along the odds, each chain from its own start.
            start = (number - numbers.start + 0.5) / len(numbers)
            marks = [(start + step) * sums[-1] / DEALS_A_CHAIN for step in range(DEALS_A_CHAIN)]
            drawn = [deals[bisect.bisect(sums, mark)] for mark in marks]
            turn = scatter(bits, number) % DEALS_A_CHAIN
            chains.append(Chain(family, drawn[turn:] + drawn[:turn]))
    return Belief(chains, list(zip(chances, deals, strict=True)))


def _every_deal(view: View) -> list[Deal]:
    """List every way that the hidden cards could lie in the hands, or none if there are many."""
    known, unseen = [cards._mask for cards in visible_hands(view)], view.unseen._mask
    hidden = [size - cards.bit_count() for size, cards in zip(view.hand_sizes, known, strict=True)]
    left = itertools.accumulate(hidden, operator.sub, initial=unseen.bit_count())
    if math.prod(map(math.comb, left, hidden)) > _MOST_COUNTED:
        return []
    deals: list[Deal] = [[]]
    for cards, size in zip(known, hidden, strict=True):
        deals = [
            [*deal, cards + sum(more)]
            for deal in deals
            for more in itertools.combinations(
                kernel.singles(unseen & ~sum(deal)) if size else (), size
            )
        ]
    return deals


class Odds:
    """Chances in thousandths, each a list by card index.

    ``next_holds``, ``next_melds`` and ``next_finishes`` are that the next player holds the card,
    could meld it, and could then meld everything. ``next_draw`` is that it tops the stock.
    """

    def __init__(self, view: View, chains: list[Chain]) -> None:
        shapes, rival = shapes_for(view.rules.meld_rules), next_rival(view)
        deals = [deal for chain in chains for deal in chain.deals]
        hands = [deal[rival] for deal in deals]
        self.next_holds, self.next_melds, self.next_finishes = (
            [1000 * n // len(deals) for n in shapes.tally(list(masks))]
            for masks in (hands, map(shapes.wanted, hands), map(shapes.finishers, hands))
        )
        self.live = live_cards(view)._mask
        stocks = (
            [self.live]
            if draws_from_seen_cards(view)
            else [self.live & ~sum(deal) for deal in deals]
        )
        counts = shapes.tally(stocks)
        self.next_draw = [1000 * n // (sum(counts) or 1) for n in counts]


def likely_positions(view: View, rivals: Rivals, seed: int, count: int) -> tuple[GameState, ...]:
    """Sample ``count`` whole positions from the belief, in random order."""
    belief = believe(view, rivals, seed, -(-count // _SAMPLES_A_CHAIN))
    rng = random.Random(derive_seed(seed, "coach/samples"))
    if belief.counted:
        chances, every = zip(*belief.counted, strict=True)
        deals = rng.choices(every, chances, k=count)
    else:
        step = DEALS_A_CHAIN // _SAMPLES_A_CHAIN
        spaced = [deal for chain in belief.chains for deal in chain.deals[step - 1 :: step]]
        deals = rng.sample(spaced, count)
    return tuple([position_with(view, deal, rng.getrandbits(256)) for deal in deals])


def position_with(view: View, hands: list[int], seed: int) -> GameState:
    """Return the position in which the seats hold these cards, with the stock shuffled."""
    stock = shuffle(view.unseen - hand_of(sum(hands)), seed, "coach/stock")
    return view._filled_in(tuple(map(hand_of, hands)), stock, seed)
