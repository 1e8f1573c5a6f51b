from itertools import combinations

import pytest

import rummykit as rk
from tests import oracle

GIN, STRAIGHT, BOAT = rk.Gin(), rk.StraightGin(), rk.BoatHouseRum()

DEADWOOD = {
    "a set of sevens would block two runs": ("6d 7d 7c 7h 8d 8c 9c Th", GIN, 17),
    "two cards are each wanted by two melds": ("Jc 9d 8s 6d Js 8h Td 8d 7d Jd", GIN, 16),
    "four of a kind gives one card to a run": ("Ad As Ah Ac 2c 3c 4c 4h 4d 4s", GIN, 0),
    "three runs beat three sets": ("Ac Ah As 2c 2h 2s 3c 3h 3s 4h", GIN, 0),
    "the most that ten cards can count": ("Ks Kc Qd Qh Js Jc Td Th 9s 9c", GIN, 98),
    "the ace is not high": ("Jh Qh Kh Ah", GIN, 1),
    "a run never crosses into the next suit": ("Qc Kc Ad Qd Kd Ah Qs As", GIN, 20),
    "a loose ace counts 11": ("As 5d 6d 7d", STRAIGHT, 11),
    "five loose cards at face value": ("3c 5c 6c 9s 4d 2s 3s 4s 5s 6s", STRAIGHT, 27),
    "a run turns the corner": ("Qs Ks As 2s 3s", BOAT, 0),
    "an ace does not make a set with kings": ("Kc Kd Ad", BOAT, 31),
    "one ace is not both high and low": ("Qs Ks As 2s 3s", rk.BoatHouseRum(runs="high_or_low"), 5),
    "by value, three aces are the better meld": ("As Ah Ad Ks 2s 3s", BOAT, 15),
    "by count, the run is better": ("As Ah Ad Ks 2s 3s", rk.BoatHouseRum(point_per_card=True), 2),
    "no cards": ("", GIN, 0),
    "the whole pack": (rk.DECK, GIN, 0),
}


@pytest.mark.parametrize(("hand", "rules", "least"), DEADWOOD.values(), ids=DEADWOOD)
def test_deadwood(hand, rules, least):
    assert rk.deadwood(hand, rules) == rk.arrange(hand, rules).deadwood == least


KNOCKS = {
    "the best discard is not left over from melding all": (
        "2d 3c 3h 4c 4d 5c 5d 5h 6c 6d 6h",
        "6h",
    ),
    "exactly ten may knock": ("Js Jh Jd 8c 7s 7h 7d 4s 3d 2s Ac", "8c"),
    "a melded card may go": ("Ac 2c 3c 4d 5d 6d 7h 8h 9h Th Jh", "Ac 2c 3c 5d 6d 7h 8h Th Jh"),
}


@pytest.mark.parametrize(("hand", "discards"), KNOCKS.values(), ids=KNOCKS)
def test_knock_discards(hand, discards):
    state = rk.GameState.from_position(GIN, hands=[hand, "? " * 10], pile="?")
    knocks = [str(move.card) for move in state.legal_moves() if isinstance(move, rk.Knock)]
    assert knocks == discards.split()


MIXED = "3s 4s 4c 4d 8s 8c 8d 5h 6h 7h"
LAYOFFS = {
    "one lengthens the run for the next": (
        "5h 4h Kc Kd Ks 9c 9d 9s 2c Ad",
        "6h 7h 8h, Jc Jd Js, 3c 3d 3s",
        3,
    ),
    "the ten must go on the run, not the set": ("Ts 9s", "Td Tc Th, Js Qs Ks", 0),
    "a set is broken to lay off five": (
        "7s 7h 7d 8s 8h Jc Qc Kc 2c 2d",
        "4s 5s 6s, 4h 5h 6h, 4d 5d 6d",
        4,
    ),
    "nine cards shown as sets": (MIXED, "5s 5c 5d, 6s 6c 6d, 7s 7c 7d", 3),
    "the same nine shown as runs": (MIXED, "5s 6s 7s, 5c 6c 7c, 5d 6d 7d", 0),
}


@pytest.mark.parametrize(("hand", "onto", "least"), LAYOFFS.values(), ids=LAYOFFS)
def test_layoffs(hand, onto, least):
    assert rk.arrange(hand, onto=onto.split(",")).deadwood == least


@pytest.mark.parametrize(
    ("runs", "melds", "hands"),
    [("ace_low", 329, 136_694), ("high_or_low", 369, 160_056), ("wrap", 589, 197_470)],
)
def test_every_fully_melded_ten_card_hand_counts_nothing(runs, melds, hands):
    rules = rk.MeldRules(runs=runs)
    assert len(oracle.all_melds(runs)) == melds
    assert set(map(oracle.texts, rules.melds(rk.DECK))) == oracle.all_melds(runs)
    sized = {n: [m for m in oracle.all_melds(runs) if len(m) == n] for n in (3, 4, 5)}
    # A longer run is shorter ones end to end, so ten cards are 5 + 5 or 3 + 3 + 4.
    sixes = {a | b for a, b in combinations(sized[3], 2) if not a & b}
    tens = {a | b for a in sixes for b in sized[4] if not a & b}
    tens |= {a | b for a, b in combinations(sized[5], 2) if not a & b}
    assert len(tens) == hands
    assert not any(rk.deadwood(list(hand), rules) for hand in tens)
