import itertools
import math
from collections import Counter

import pytest

import rummykit as rk
from rummykit._kernels.sampler import Sampler, Suspect
from rummykit._search.families import shapes_for
from rummykit._search.reader import CLUES, scatter
from rummykit._search.signs import Signs

SHAPES = shapes_for(rk.MeldRules())
NO_SIGNS = (0,) * len(Signs._fields)


@pytest.mark.parametrize("sizes", [(2,), (1, 2)], ids=str)
def test_deals_come_up_as_often_as_their_weights_say(sizes):
    cards, weights = rk.Hand("Ac 3d 5h 8s Kc"), [64 * (clue == "deadwood") for clue in CLUES]
    sampler = Sampler(
        [Suspect(SHAPES, size, NO_SIGNS, tuple(weights)) for size in sizes],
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
