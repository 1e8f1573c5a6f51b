from itertools import islice

import pytest

import rummykit as rk


@pytest.mark.parametrize(
    ("given", "order"),
    [
        ("2s As Ks", "Ks As 2s"),
        ("As Qs Ks", "Qs Ks As"),
        ("3d Ad 2d", "Ad 2d 3d"),
        ("7s 7c 7h", "7c 7h 7s"),
        ("Kc Qc Jc Tc 9c 8c 7c 6c 5c 4c 3c 2c Ac", "Ac 2c 3c 4c 5c 6c 7c 8c 9c Tc Jc Qc Kc"),
    ],
)
def test_a_meld_iterates_in_playing_order(given, order):
    meld = rk.Meld(given)
    assert [str(card) for card in meld] == order.split()
    assert meld.is_set == (order[0] == "7") != meld.is_run
    assert given[:2] in meld
    assert "5h" not in meld


@pytest.mark.parametrize(
    "cards", ["", "7h 8h", "7h 8h Th", "7h 7s 8h", "Qc Kc Ad", "2c 3c 4c 6c 7c 8c"]
)
def test_cards_that_are_no_meld_are_refused(cards):
    with pytest.raises(rk.NotationError, match="is not a meld"):
        rk.Meld(cards)


def test_runs_come_out_whole():
    assert rk.arrange("2h 3h 4h 5h 6h 7h 8h 9h Th").melds == (
        rk.Meld("2h 3h 4h 5h 6h 7h 8h 9h Th"),
    )


def test_an_arrangement_can_be_written_with_text():
    made = rk.Arrangement(
        melds=["Ks Kd Kc"], laid_off=[("5h", "6h 7h 8h")], unmatched="2c", deadwood=2
    )
    assert {made} == {rk.arrange("5h 2c Kc Kd Ks", onto=["6h 7h 8h"])}


def test_a_whole_suit_is_one_arrangement_wherever_its_ace_goes():
    assert len(list(rk.arrangements(rk.DECK[:13], rk.Gin(runs="high_or_low")))) == 1


def test_ties_are_found_lazily():
    assert [tie.deadwood for tie in islice(rk.arrangements(rk.DECK), 50)] == [0] * 50


def test_ties_check_their_input_before_the_first_is_asked_for():
    with pytest.raises(rk.NotationError):
        rk.arrangements("7x")


@pytest.mark.parametrize(
    ("onto", "says"),
    [
        (["Qs Ks As"], "not a meld when runs is 'ace_low'"),
        (["2c 3c 4c"], "2♣ cannot be in two places"),
        (["7h 8h 9h", "7h 7c 7d"], "7♥ cannot be in two places"),
        ("7h 8h 9h", "onto must be a list"),
        (rk.Meld("7h 8h 9h"), r"write onto=\['7h 8h 9h'\]"),
        (["7h 8h 9h"] * 18, "more than 17"),
    ],
)
def test_melds_to_lay_off_on_must_be_possible(onto, says):
    with pytest.raises(rk.SetupError, match=says):
        rk.arrange("2c", onto=onto)


def test_a_hand_of_many_sets_still_breaks_a_run_to_lay_off_on_a_set():
    # The run leaves 6 + 6. The set leaves 7 + 8, but the seven is laid off.
    hand = "6c 7c 8c 6d 6h 2d 2h 2s Td Th Ts Kd Kh Ks"
    assert (rk.deadwood(hand), rk.arrange(hand, onto=["7d 7h 7s"]).deadwood) == (12, 8)


@pytest.mark.parametrize("rules", [rk.Gin, "gin", None])
def test_the_solver_needs_real_rules(rules):
    with pytest.raises(rk.SetupError, match="must be a rule set"):
        rk.deadwood("2c", rules)


@pytest.mark.parametrize(
    "options",
    [{"values": [1] * 12}, {"values": [0] * 13}, {"values": 5}, {"runs": "round"}, {"runs": []}],
)
def test_impossible_meld_rules_are_refused(options):
    with pytest.raises(rk.SetupError, match=r"value|runs"):
        rk.MeldRules(**options)


@pytest.mark.parametrize("limit", [-1, 1.5, None])
def test_a_limit_is_a_whole_number(limit):
    with pytest.raises(rk.SetupError, match="limit"):
        rk.MeldRules().discards_within("2c", limit)


@pytest.mark.parametrize("body", [{}, {"allows": lambda *_: False}, {"value": lambda *_: 0}])
def test_meld_rules_cannot_be_subclassed(body):
    with pytest.raises(rk.SetupError, match="Mine cannot subclass MeldRules"):
        type("Mine", (rk.MeldRules,), body)


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ({"unmatched": "Kh Qs"}, "K♥ Q♠"),
        ({"melds": ["7h 8h 9h"], "unmatched": "Kc Qd"}, "K♣ Q♦"),
        ({"laid_off": [("7h", "8h 9h Th")], "unmatched": "Ac"}, "A♣"),
    ],
)
def test_unmatched_cards_with_no_count_are_refused(given, named):
    with pytest.raises(rk.SetupError, match=f"No deadwood was given for {named}"):
        rk.Arrangement(**given)


def test_a_count_of_nothing_or_no_cards_left_needs_no_more():
    assert rk.Arrangement(unmatched="Kc", deadwood=0).deadwood == 0
    assert rk.Arrangement(melds=["7h 8h 9h"]).deadwood == 0


def test_an_arrangement_may_have_a_copy_of_a_card_in_each_place():
    shown = rk.Arrangement(melds=["7h 8h 9h", "7c 7d 7h"], unmatched="7h Jk", deadwood=7)
    assert shown.cards == rk.Hand("7c 7d 7h 7h 7h 8h 9h Jk")
    outcome = rk.Outcome.from_losers_paying(rk.Ending.RUM, 0, [rk.arrange("7h 8h 9h"), shown])
    assert rk.from_dict(rk.to_dict(outcome), rk.Outcome) == outcome
