import itertools
import math
from collections import Counter, defaultdict

import pytest

import rummykit as rk
from rummykit._ai.belief import Evidence
from rummykit._ai.kernels.playout import scatter
from rummykit._ai.kernels.sampler import HiddenHand, Sampler
from rummykit._ai.policy import shapes_for

SHAPES = shapes_for(rk.MeldRules())


def test_a_card_is_lone_if_no_other_is_of_its_rank_or_within_two_in_its_suit():
    for seed in range(200):
        hand = rk.shuffled(seed)[:7]
        lone = [
            card
            for card in hand
            if sum(
                card.rank == other.rank
                or (card.suit == other.suit and abs(card.rank - other.rank) <= 2)
                for other in hand
            )
            == 1
        ]
        assert SHAPES.lone(rk.Hand(hand)._mask) == rk.Hand(lone)._mask


@pytest.mark.parametrize("sizes", [(2,), (1, 2)], ids=str)
def test_deals_come_up_as_often_as_their_weights_say(sizes):
    cards, weights = rk.Hand("Ac 3d 5h 8s Kc"), defaultdict(int, deadwood=64)
    sampler = Sampler(
        [HiddenHand(SHAPES, size, Evidence(), weights) for size in sizes],
        [card._bit for card in cards],
    )
    deals = [deal for number in range(60) for deal in sampler.chain(scatter(1, number))]
    held = Counter(sum(deal) for deal in deals)
    # Nothing melds, so a deal's odds fall by 64/256 of a natural log for each point held.
    odds = {
        rk.Hand(chosen)._mask: math.exp(-rk.MeldRules().value(chosen) / 4)
        for chosen in itertools.combinations(cards, sum(sizes))
    }
    assert held.keys() <= odds.keys()
    for hand, weight in odds.items():
        assert held[hand] / len(deals) == pytest.approx(weight / sum(odds.values()), abs=0.035)
