import ast
import inspect
import re

import pytest

import more_rummy
import rummykit as rk
from more_rummy import (
    FiveHundredRum,
    QueenCityRum,
    Rummy,
    ThreeHandedGin,
    contract,
    five_hundred,
    queen_city,
    rummy,
    three_handed_gin,
)
from rummykit.bots import greedy_bot, play, random_bot
from rummykit.testing import check_rule_set
from tests.games.test_gin import FOUR
from tests.games.test_gin_options import LEVEL
from tests.support import (
    JUNK_73,
    legal,
    moves,
    one_turnover,
    position,
    refused,
    stacked,
    with_stock,
)

QUEEN, FIVE = QueenCityRum(), FiveHundredRum(players=3)
GAMES = [QUEEN, QueenCityRum(players=6, turnovers=1), FiveHundredRum(), FiveHundredRum(players=4)]
GAMES += [Rummy(), Rummy(players=6), ThreeHandedGin(), ThreeHandedGin.oklahoma(showdown="manual")]
SEVEN = "As 2s 3s 4s 7c 7d 7h"


@pytest.mark.parametrize(
    "module", [more_rummy, contract, queen_city, five_hundred, rummy, three_handed_gin]
)
def test_a_plug_in_uses_only_public_names(module):
    for node in ast.walk(ast.parse(inspect.getsource(module))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert "._" not in ast.unparse(node)
            assert " _" not in ast.unparse(node)
        if isinstance(node, ast.Attribute) and re.match("_[^_]", node.attr):
            assert ast.unparse(node.value) == "self"


@pytest.mark.parametrize("rules", GAMES, ids=repr)
def test_a_plug_in_passes_the_checker(rules):
    check_rule_set(one_turnover(rules), hands=4)


@pytest.mark.parametrize("rules", GAMES, ids=repr)
def test_a_plug_in_gets_bots_records_views_samples_and_undo_for_nothing(rules):
    match = play(rules, [greedy_bot] + [random_bot] * (rules.players - 1), seed=1, hands=2)
    loaded = rk.from_json(rk.to_json(match), rk.Match, rule_sets=[type(rules)])
    assert loaded == match
    assert loaded.undo().state == match.history[-1].state
    view = match.undo().state.view(1)
    assert view.sample(1).view(1) == view
    assert type(
        rk.from_json(rk.to_json(match.view(0)), rk.View, rule_sets=[type(rules)]).outcomes[0].ending
    ) is type(match.outcomes[0].ending)


def test_in_queen_city_a_loser_pays_for_every_card_melded_or_not():
    end = position(QUEEN, SEVEN + " Kc", "Ah 2h 3h Qc Qd Qs 9d").apply("out Kc")
    assert (end.outcome.points, end.outcome.payments) == ((45, 0), (45, -45))


def test_in_queen_city_the_hand_goes_down_with_or_without_a_discard_and_the_taken_card_is_kept():
    state = position(QUEEN, SEVEN, pile="5s").apply("take")
    assert legal(state)[7:] == ["out As", "out"]
    assert "discard 5s" not in legal(state)


def test_in_queen_city_the_pile_is_turned_over_until_no_turnover_is_left():
    state = with_stock(0, QUEEN, SEVEN)
    assert (state.apply("draw").stock, state.apply("draw").extra) == (state.pile[1:], 9)
    assert moves(with_stock(1, QUEEN, SEVEN, extra=0), "draw, discard As").outcome.ending == "dead"


def test_in_500_a_dug_card_is_played_at_once_and_brings_those_above_it():
    state = position(FIVE, "8h 9h 2c 4c 6c Kd Qs", pile="Ac 7h 3d Js")
    assert legal(state) == ["draw", "dig 7h for 7h 8h 9h"]
    refused(state, "take", "500.dig")
    with pytest.raises(rk.NotationError, match="needs a card and its meld"):
        state.apply("dig 7h")
    after = state.apply("DIG 7♥ for 9♥ 8♥ 7♥")
    assert (after.hand, after.pile) == (rk.Hand("2c 4c 6c Kd Qs 3d Js"), (rk.Card("Ac"),))
    assert after.view(1).known[0] == rk.Hand("3d Js")


def test_in_500_scores_can_be_negative_and_an_ace_counts_by_how_it_was_played():
    hands = ["Ah 2h 3h Qs Ks As 9c", "5h 2c 3d Jd Qd Kc Kh", "Ad 2d 4c 5c 6s 8s 9s"]
    table = [rk.TableMeld("6d 7d 8d 9d", 1, [1, 1, 1, 2])]
    state = rk.GameState.from_position(FIVE, hands=hands, pile="Td", stock="4h", table=table)
    end = moves(state, "draw, meld Ah 2h 3h, meld Qs Ks As, layoff 4h on Ah 2h 3h, discard 9c")
    assert (end.outcome.ending, end.outcome.winner) == ("out", 0)
    assert end.outcome.points == (1 + 2 + 3 + 4 + 10 + 10 + 15, 21 - 50, 9 - 49)
    assert end.outcome.payments == (74 + 85, -74 + 11, -85 - 11)


def test_in_500_a_dug_card_may_be_laid_off_on_anyones_meld():
    state = position(FIVE, SEVEN, pile="Th 2c", table=[rk.TableMeld("Jh Qh Kh", 2)])
    assert state.apply("dig Th for Jh Qh Kh").table == (
        rk.TableMeld("Th Jh Qh Kh", 2, [0, 2, 2, 2]),
    )


def test_in_500_a_high_ace_stays_high_when_its_run_grows_to_thirteen():
    table = [rk.TableMeld("3h 4h 5h 6h 7h 8h 9h Th Jh Qh Kh Ah", 1)]
    state = rk.GameState.from_position(
        FIVE, hands=["2h", "2c", "2d"], pile="?", table=table, phase="discard"
    )
    assert state.apply(rk.LayOff("2h", table[0].meld)).outcome.points == (2, 42 + 40 + 15 - 2, -2)


def test_in_500_a_pass_on_an_empty_stock_ends_the_hand():
    state = with_stock(0, FIVE, SEVEN)
    assert legal(state)[0] == "pass"
    assert state.apply("pass").outcome.ending == "stock_gone"


@pytest.mark.parametrize(
    ("rules", "mine", "more", "says"),
    [
        (QUEEN, "As 2s", {}, "holds seven cards"),
        (QUEEN, SEVEN, {"extra": -5}, "-5 turnovers"),
        (QUEEN, SEVEN, {"pile": ""}, "without a pile"),
        (QUEEN, "As 2s 3s 4s 7c 7d Kh", {"phase": "over"}, "cannot have gone out"),
        (FIVE, SEVEN, {"extra": rk.Hand("Kh")}, "Only an ace"),
        (FIVE, "", {}, "A hand ends when"),
        (FIVE, SEVEN, {"phase": "over"}, "A hand ends when"),
    ],
)
def test_an_impossible_position_is_refused(rules, mine, more, says):
    with pytest.raises(rk.SetupError, match=says):
        position(rules, mine, **more)


@pytest.mark.parametrize(
    ("scores", "winner"),
    [((499, 0, 0), None), ((500, 0, 0), 0), ((510, 520, 0), 1), ((500, 500, 0), None)],
)
def test_in_500_the_sole_highest_total_wins(scores, winner):
    assert FIVE.match_winner(scores, ()) == winner


@pytest.mark.parametrize(("players", "dealer"), [(2, 1), (3, 0)])
def test_in_queen_city_the_winner_deals_if_two_play(players, dealer):
    rules, hands = QueenCityRum(players=players), ["? " * 7, SEVEN, "? " * 7][:players]
    end = rk.GameState.from_position(
        rules, hands=hands, pile="?", turn=1, dealer=players - 1, phase="over"
    )
    assert rules.dealer_after(end) == dealer


def test_in_queen_city_that_option_makes_no_difference_to_a_larger_table():
    assert QueenCityRum(players=3, winner_deals=False) == QueenCityRum(players=3)


RUMMY, THREE = Rummy(players=3), ThreeHandedGin()


def test_in_rummy_the_others_pay_for_all_that_they_hold():
    hands = ["As 2s 3s 9d", "Kc Kd Kh", "Ah 5c"]
    table = [rk.TableMeld("6d 7d 8d", 1)]
    state = rk.GameState.from_position(RUMMY, hands=hands, pile="Qc", table=table)
    state = moves(state, "take, meld As 2s 3s")
    assert legal(state) == ["layoff 9d on 6d 7d 8d", "discard 9d"]
    end = moves(state, "layoff 9d on 6d 7d 8d, discard Qc").outcome  # The only card held.
    assert (end.points, end.payments) == ((36, 0, 0), (36, -30, -6))


def test_in_rummy_the_hand_is_dead_when_a_third_shuffle_would_be_needed():
    match = rk.Match.start(RUMMY, seed=1)
    while not match.state.is_over:
        match = match.apply(match.legal_moves()[0 if match.state.phase == "draw" else -1])
    said = [event.messages[0].code for event in match.events(0)]
    assert (match.state.phase, said.count("did.reshuffle"), said[-1]) == ("dead", 2, "did.other")
    assert said.count("did.draw") == 30 + 30 + 30


def three_handed(theirs, dealer, rules=THREE, **more):
    deck = stacked(FOUR, theirs, then="Kh Kc")
    return rk.Match.start(rules, deck=deck, dealer=dealer, seed=1, **more)


@pytest.mark.parametrize("dealer", range(3))
def test_in_three_handed_gin_the_dealer_sits_out_and_the_loser_pays_and_deals(dealer):
    leader, other = (dealer + 1) % 3, (dealer + 2) % 3
    match = three_handed(JUNK_73, dealer)
    assert (match.state.hands[dealer], match.state.turn) == (rk.Hand(), leader)
    assert moves(match, "draw, discard Kc, take, discard 2c").state.turn == leader
    won = moves(match, "draw, knock Kc")
    assert [won.payments[seat] for seat in (leader, other, dealer)] == [69, -69, 0]
    assert (sum(won.scores), won.next_hand().state.dealer) == (69, other)
    lost = moves(three_handed(LEVEL, dealer), "draw, knock Kc")
    assert (lost.scores[other], lost.next_hand().state.dealer) == (25, leader)


def test_in_three_handed_gin_a_dead_hand_keeps_its_dealer():
    dead = moves(three_handed(JUNK_73, 1, ThreeHandedGin(stall_limit=1)), "take, discard 4h")
    assert (dead.state.phase, dead.next_hand().state.dealer) == ("dead", 1)


def test_three_handed_gin_takes_gins_options():
    rules = ThreeHandedGin(opening="offer", box_bonus=25, shutout="double", target=60)
    match = moves(three_handed(JUNK_73, 1, rules), "pass, pass")
    assert (match.state.turn, legal(match)) == (2, ["draw"])
    assert moves(match, "draw, knock Kc").totals == (0, 0, 2 * 69 + 25)
    with pytest.raises(rk.SetupError, match="hollywood is for two"):
        ThreeHandedGin(hollywood=True)
    with pytest.raises(rk.SetupError, match="Seat 2 sits out"):
        rk.GameState.from_position(THREE, hands=[FOUR, JUNK_73, ""], pile="?", turn=2, dealer=2)


def test_three_handed_gins_pad_keeps_the_score_that_its_match_does():
    match, pad = play(THREE, [greedy_bot] * 3, seed=2), rk.Scorepad.start(THREE)
    for end in match.outcomes:
        counts = [shown.deadwood for shown in end.arrangements]
        pad = pad.add_dead() if end.knocker is None else pad.add(end.knocker, counts)
    assert (pad.score_sheet(), pad.is_over) == (match.score_sheet(), True)
    assert rk.Scorepad.start(THREE).add_points(1, 20).payments == (-20, 20, 0)
    with pytest.raises(rk.IllegalMoveError, match="sits"):
        rk.Scorepad.start(THREE).add(2, [4, 19, 0])
