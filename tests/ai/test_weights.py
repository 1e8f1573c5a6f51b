"""Each group of fitted weights does its job, in each family of game."""

import pytest

import rummykit as rk
from rummykit._ai.belief import Odds, believe
from rummykit._ai.playouts import Totals, playout_for
from rummykit._ai.policy import player_with, players_at
from rummykit._ai.prior import priors
from rummykit.bots import careful_bot, greedy_bot, play
from tests.support import position, with_stock

FAMILIES = {
    "careful": (rk.Gin(), careful_bot),
    "expert": (rk.Gin(), careful_bot),
    "eager": (rk.Gin(), greedy_bot),
    "gin_only": (rk.StraightGin(), greedy_bot),
    "race": (rk.BoatHouseRum(), greedy_bot),
}
each_family = pytest.mark.parametrize("family", FAMILIES)


@each_family
def test_the_playout_policy_beats_one_that_thinks_only_of_deadwood(family):
    rules, paid = FAMILIES[family][0], 0
    only_deadwood = {"point_early": 20, "point_late": 20, "swap": 99, "break_meld": 1000}
    plain = player_with(rules.meld_rules, only_deadwood | {"knocks_at_once": 1})
    for seed in range(250):
        state = rk.GameState.deal(rules, seed=seed)
        fitted, hands = players_at(state.view(0), family)[0], [hand._mask for hand in state.hands]
        total = playout_for(state.view(0)).total
        paid += total(-1, [hands], [fitted, plain], seed, None)[0]
        paid -= total(-1, [hands], [plain, fitted], seed, None)[0]
    assert paid / 500 > 1.5


def test_half_of_a_careful_opponents_chains_make_the_last_knock_that_careful_bot_does():
    state = with_stock(2, rk.Gin(), "4h 5h 6h 8c 9c Tc Jd Jh Js 3d Kd")
    view, hands = state.view(0), [hand._mask for hand in state.hands]
    assert careful_bot(view, None) == rk.Knock("Kd")
    players = [players_at(state.view(1), "careful", chain) for chain in range(4)]
    ends = [Totals(*playout_for(view).total(-1, [hands], each, 0, None)) for each in players]
    assert [end.dead for end in ends] == [1, 0, 1, 0]


@each_family
def test_the_belief_puts_more_of_the_hidden_hand_in_place_than_a_shuffle_does(family):
    rules, rival = FAMILIES[family]
    believed = shuffled = 0
    for seed in range(12):
        before = play(rules, [greedy_bot, rival], seed=seed, hands=1).before(-4)
        view = before.view(0)
        hidden = (before.state.hands[1] & view.unseen)._mask
        chains = believe(view, {family: 1}, seed, 2).chains
        deals = [deal for chain in chains for deal in chain.deals]
        believed += sum((deal[1] & hidden).bit_count() for deal in deals) / len(deals)
        shuffled += hidden.bit_count() ** 2 / len(view.unseen)
    assert believed > 1.1 * shuffled


@each_family
def test_the_prior_keeps_cards_that_may_meld_and_throws_one_that_cannot(family):
    rules, _ = FAMILIES[family]
    view = position(rules, "As 2s 3s 7c 7d 7h 4h 5h 9c 9d Qd", pile="Kd Qs Qh Jd").view(0)
    chains = believe(view, {family: 1}, 1, 8).chains
    found = priors(view, chains, Odds(view, chains))
    queen = found.pop(rk.Discard("Qd"))
    assert all(queen.worth > other.worth + 20 for other in found.values())
