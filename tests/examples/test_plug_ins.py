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
    five_hundred,
    queen_city,
    rummy,
    three_handed_gin,
)
from rummykit.bots import greedy_bot, play, random_bot
from rummykit.testing import check_rule_set
from tests.support import legal, moves, one_turnover, position, refused, with_stock

QUEEN, FIVE = QueenCityRum(), FiveHundredRum(players=3)
GAMES = [QUEEN, QueenCityRum(players=6, turnovers=1), FiveHundredRum(), FiveHundredRum(players=4)]
GAMES += [Rummy(), Rummy(players=6), ThreeHandedGin(), ThreeHandedGin.oklahoma(showdown="manual")]
SEVEN = "As 2s 3s 4s 7c 7d 7h"


@pytest.mark.parametrize("module", [more_rummy, queen_city, five_hundred, rummy, three_handed_gin])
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
