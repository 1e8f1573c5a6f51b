"""What a game's screen asks of the solver: counting a player's groups, and sorting a hand."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rummykit as rk
from rummykit.testing import hands
from tests import oracle
from tests.properties.test_melds import close_hands, meld_rules

HAND = "7c 7d 7h 8h 9h Qs Ks As 2s"


def test_a_players_grouping_is_counted_as_it_stands_and_in_their_order():
    shown = rk.arrange(HAND, rk.Gin(runs="high_or_low"), melds=["As Ks Qs", ["7c", "7d", "7h"]])
    assert shown.melds == (rk.Meld("Qs Ks As"), rk.Meld("7c 7d 7h"))
    assert (shown.unmatched, shown.deadwood) == (rk.Hand("8h 9h 2s"), 8 + 9 + 2)


def test_with_no_groups_every_card_counts():
    assert rk.arrange("7c 7d 7h As", rk.StraightGin(), melds=[]).deadwood == 21 + 11


def test_what_the_groups_leave_is_laid_off_where_it_can_be():
    shown = rk.arrange(HAND, melds=["7c 7d 7h"], onto=["Th Jh Qh"])
    assert ([str(card) for card, _ in shown.laid_off], shown.deadwood) == (["9h", "8h"], 23)


@given(close_hands, meld_rules, st.data())
def test_any_split_of_the_naive_solver_is_accepted_and_counted_alike(hand, rules, data):
    splits = sorted(
        (sorted(map(sorted, melds)), sorted(left))
        for melds, left in oracle.splits(hand, rules.runs)
    )
    melds, left = data.draw(st.sampled_from(splits))
    shown = rk.arrange(hand, rules, melds=melds)
    assert (shown.unmatched, shown.deadwood) == (rk.Hand(left), oracle.worth(left, rules.values))


@pytest.mark.parametrize(
    ("runs", "melds", "code", "says"),
    [
        ("ace_low", ["7c 7d"], "notation.short-meld", "7♣ 7♦ is not a meld"),
        ("ace_low", ["7d 8h 9h"], "notation.no-meld", "7♦ 8♥ 9♥ is not a meld"),
        ("ace_low", ["Qs Ks As"], "notation.ace-low", "Q♠ K♠ A♠ is not a run"),
        ("high_or_low", ["Ks As 2s"], "notation.no-wrap", "K♠ A♠ 2♠ is not a run"),
        ("ace_low", ["7c 7d 7s"], "refusal.not-held", "You do not hold 7♠."),
        ("ace_low", ["7c 7d 7h", "7h 8h 9h"], "notation.twice", "7♥ is given twice"),
    ],
)
def test_a_wrong_group_is_refused_in_words_that_can_be_translated(runs, melds, code, says):
    rules = rk.Gin(runs=runs)
    with pytest.raises(rk.NotationError, match=says) as caught:
        rk.arrange(HAND, rules, melds=melds)
    assert (caught.value.message.code, code in rules.templates()) == (code, True)


@pytest.mark.parametrize("one", ["7c 7d 7h", rk.Meld("7c 7d 7h")])
def test_one_meld_given_for_the_list_is_shown_how_to_be_written(one):
    with pytest.raises(rk.SetupError, match=r"write melds=\['7c 7d 7h'\]"):
        rk.arrange(HAND, melds=one)


@pytest.mark.parametrize(
    "ordered",
    [
        "Ks As 2s 4h 5h 9c 9d 7s Qh",  # A run in playing order, two near melds, then by rank.
        "4c 6c 6d 7d Ah Ts",  # The sixes join a gap to a sequence.
        "6c 5c 5d 6d",
        "3d 5d 8c Jh",
        "",
    ],
)
def test_a_hand_is_ordered_melds_first_and_loose_cards_last(ordered):
    assert " ".join(map(str, rk.arrange(ordered, rk.BoatHouseRum()).ordered)) == ordered


def test_cards_laid_off_follow_the_melds():
    shown = rk.arrange("2c 5h Kc Kd Ks", onto=["6h 7h 8h"])
    assert " ".join(map(str, shown.ordered)) == "Kc Kd Ks 5h 2c"


def near(one, other):
    return one.rank == other.rank or (one.suit == other.suit and abs(one.rank - other.rank) <= 2)


@given(hands(max_size=16))
def test_every_card_is_ordered_once_and_one_with_no_near_card_comes_after_those_side_by_side(hand):
    shown = rk.arrange(hand)
    assert sorted(shown.ordered) == list(hand)
    loose = shown.ordered[len(hand) - len(shown.unmatched) :]
    partners = {card: [c for c in loose if c != card and near(card, c)] for card in loose}
    beside = {card for pair in pairwise(loose) if near(*pair) for card in pair}
    for place, card in enumerate(loose):
        if not partners[card]:
            assert beside.isdisjoint(loose[place:])
        elif card not in beside:  # Each of its partners has a near card on both sides already.
            assert all(0 < loose.index(other) < len(loose) - 1 for other in partners[card])
            assert beside.issuperset(partners[card])
