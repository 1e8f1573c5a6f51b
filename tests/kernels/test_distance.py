"""The distance to going out, against the solver asked about every exchange."""

import random

import pytest

import rummykit as rk
from rummykit._ai.nearness import nearness
from tests import wild_oracle
from tests.melds.wild_support import rules_of

FIVES = rules_of(wild_oracle.indian("5"))
PACK = rk.Hand(FIVES.pack)


def distance(hand, rules=FIVES, size=13):
    return nearness(rk.Hand(hand), rules, size, PACK).distance


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("As 2s 3s 7h 8h Jk Kc Kd Ks 9c 9d 5h 9s", 0),
        ("4h 5h 6h 9c Tc 5s Kc Kd Jk 2c 2d 7s 7s", 2),
        ("2s 2s 3s 4s 4s Jk 9h Th Jh Tc Td Th Qd", 1),  # Both runs want the one three.
        ("2c 2d 2h 8c 8d 8h Kc Kd Kh Ks Jk Jk 5c", 2),  # It needs 6c 7c, for a pure run.
        ("Ac Ac 4c 8c Qc 2d 6d Td 3h 7h Jh 9s Ks", 7),
    ],
)
def test_the_distance_is_the_fewest_cards_to_exchange(hand, expected):
    assert distance(hand) == expected


def test_the_goal_may_be_the_needs_alone():
    rules = rk.MeldRules(
        packs=2,
        jokers=2,
        repeat_suits=True,
        shortest_run=4,
        fewest_naturals=2,
        needs=["set", "run"],
    )
    hands = "Qh Qh Qs 5h 6h Jk 8h 2c", "Qh Qh 5h 8h 2c Kd", "Qh Jk Jk 5c"
    assert [distance(hand, rules, 0) for hand in hands] == [0, 3, 3]


@pytest.mark.parametrize("seed", range(8))
def test_one_from_going_out_means_that_some_draw_goes_out(seed):
    rng = random.Random(seed)
    hand = rk.Hand("As 2s 3s 7h 8h Jk Kc Kd Ks 9c 9d 5h 9s")
    hand -= rng.sample(list(hand), 2)
    hand += rng.sample(list(PACK - hand), 2)
    goes_out = any(FIVES.finishing_discards(hand + card) for card in set(PACK - hand))
    assert (distance(hand) <= 1) is goes_out


def test_the_draws_that_help_are_counted_among_the_live_cards():
    hand = rk.Hand("As 2s 3s 4s 7h 8h 9h 9c 9d 9s Qc Kc 2d 6d")
    near = nearness(hand - "6d", FIVES, 13, PACK - hand - "Jc")
    # One jack and two aces of clubs, eight fives and two jokers.
    assert (near.distance, near.helpful[rk.Card("2d")]) == (1, 13)
