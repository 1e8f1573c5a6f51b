import pickle

import attrs
import pytest

import rummykit as rk
from more_rummy import QueenCityRum
from rummykit.bots import greedy_bot, play, simulate
from tests.released.games import OwnNames, WinBy


def pad(rules, *wins, **start):
    """Enter a knock with 1 deadwood for each (seat, points)."""
    kept = rk.Scorepad.start(rules, **start)
    for seat, points in wins:
        kept = kept.add(seat, [1, 1 + points][:: 1 - 2 * seat])
    return kept


def test_a_total_shutout_doubles_points_boxes_and_game_bonus():
    rules = rk.Gin(box_bonus=25, game_bonus=100, shutout="total")
    assert pad(rules, (0, 50), (0, 50)).totals == ((100 + 50 + 100) * 2, 0)


def test_gin_and_an_undercut_earn_their_extra_boxes():
    rules = rk.Gin(box_bonus=25, gin_boxes=2, undercut_boxes=1, target=51, big_gin_bonus=31)
    assert pad(rules, (0, 12)).add(0, [0, 14]).totals == (51 + 4 * 25, 0)
    both = pad(rules).add(0, [5, 4]).add(0, [0, 20], big_gin=True)
    assert both.totals == (51 + 3 * 25, 26 + 2 * 25)


def test_boxes_that_count_reach_the_target_and_are_doubled_by_a_shutout_but_not_a_spade():
    rules = rk.Gin(box_bonus=25, boxes_count=True)
    three = pad(rules, *[(0, 10)] * 3)
    assert (three.scores, three.totals, three.winner) == ((105, 0), (105, 0), 0)
    assert pad(attrs.evolve(rules, shutout="double"), *[(0, 10)] * 3).totals == (210, 0)
    spades = pad(attrs.evolve(rules, spades_double=True)).add(0, [1, 11], upcard="5s")
    assert (spades.scores, spades.payments) == ((2 * 10 + 25, 0), (45, -45))


def test_hollywood_enters_a_first_win_once_and_a_second_twice():
    two = pad(rk.Gin(hollywood=True), (0, 12), (0, 39))
    assert [game.totals for game in two.games] == [(51, 0), (39, 0), (0, 0)]
    assert two.scores == (90, 0)


HOLLYWOOD = rk.Gin(hollywood=True, box_bonus=25, game_bonus=100, shutout="bonus")
# Game 1: seat 0 has 60 + 45, a shutout. Game 2: 45 against seat 1's 30 + 40 + 35. Game 3: seat 1's
# second win is their first there, so they have 40 + 35; seat 0 then has 20 + 85.
EVENING = [(0, 60), (0, 45), (1, 30), (1, 40), (1, 35), (0, 20), (0, 85)]


def test_a_hollywood_match_worked_by_hand():
    done = pad(HOLLYWOOD, *EVENING)
    assert [[row.hand_number for row in game.rows] for game in done.games] == [
        [1, 2],
        [2, 3, 4, 5],
        [4, 5, 6, 7],
    ]
    assert [(game.winner, game.totals) for game in done.games] == [
        (0, (105 + 50 + 100 + 100, 0)),
        (1, (45 + 25, 105 + 75 + 100)),
        (0, (105 + 50 + 100, 75 + 50)),
    ]
    assert (done.winner, done.scores, done.totals) == (0, (255, 180), (680, 405))
    assert done.payments == (275, -275)
    assert str(done).splitlines()[3].split() == ["2.", "knock", "45", "45"]


def test_a_closed_games_bonuses_are_on_its_sheet_at_once_and_join_the_match_at_its_end():
    early = pad(HOLLYWOOD, *EVENING[:2])
    assert (early.games[0].totals, early.games[0].payments) == ((355, 0), (355, -355))
    assert (early.totals, early.bonuses, early.payments) == ((150, 0), (), (150, -150))
    assert (early.is_over, early.undo().games[0].winner) == (False, None)


def test_a_set_number_of_hands_skips_dead_ones_and_plays_on_from_a_tie():
    rules = rk.Gin(hands_to_play=2, target=5)
    level = pad(rules, (0, 10)).add_dead().add(1, [11, 1])
    assert (level.scores, level.is_over) == ((10, 10), False)
    assert level.add(1, [3, 1]).winner == 1


def test_bots_play_a_set_number_of_hands_for_chips():
    rules = rk.BoatHouseRum(target=None, hands_to_play=3)
    assert len(play(rules, [greedy_bot] * 2, seed=1).outcomes) == 3
    assert simulate(rules, [greedy_bot] * 2, matches=2, seed=1).hands == 6


def test_a_shutout_doubles_scores_carried_in_and_that_is_paid():
    done = pad(rk.Gin(shutout="double"), (0, 20), scores=[90, 0])
    assert (done.totals, done.payments) == ((220, 0), (20 + 110, -130))


@pytest.mark.parametrize("option", ["limit_from_upcard", "spades_double"])
def test_each_option_that_reads_the_first_pile_card_asks_for_it(option):
    with pytest.raises(rk.SetupError, match="give upcard"):
        pad(rk.Gin(**{option: True}), (0, 10))


@pytest.mark.parametrize(
    ("rules", "rule"),
    [(rk.StraightGin(), "straight.gin-only"), (rk.Gin(knock_limit=0), "gin.knock-limit")],
)
def test_a_knock_where_only_gin_will_do_names_its_own_games_rule(rules, rule):
    with pytest.raises(rk.IllegalMoveError) as caught:
        pad(rules, (0, 10))
    assert caught.value.rule == rule


def test_the_last_game_is_paid_double_only_once_the_match_is_over():
    three = pad(rk.Gin(hollywood=True, last_game_doubles=True), *[(0, 10)] * 3)
    assert (three.totals, three.payments) == ((30 + 20 + 10, 0), (60, -60))
    assert three.games[2].payments == (10, -10)


def test_the_pad_knows_whose_deal_it_is():
    classic = pad(rk.Gin.classic(), dealer=0)
    steps = [classic, classic.add_dead(), classic.add(0, [1, 9]), classic.add(0, [9, 1])]
    assert [step.dealer for step in steps] == [0, 0, 0, 1]
    assert pad(rk.BoatHouseRum(players=3)).add_dead().dealer == 0
    assert steps[-1].undo() == classic


@pytest.mark.parametrize(
    ("rules", "entry", "says"),
    [
        (rk.Gin(), {"deadwood": [11, 30]}, "Seat 0 has 11 deadwood; the knock limit is 10"),
        (rk.Gin(), {"deadwood": [4, -1]}, "Each deadwood count must be a whole number from 0"),
        (rk.Gin(), {"deadwood": [4, 190]}, "10 cards cannot count 190"),
        (rk.Gin(), {"deadwood": [4, 9, 9]}, "each of 2 seats, not 3"),
        (rk.Gin(), {"seat": 2}, "seat must be a seat from 0 to 1"),
        (rk.Gin(), {"deadwood": [0, 9], "big_gin": True}, "has no big gin"),
        (rk.Gin.modern(), {"big_gin": True}, "must be gin"),
        (rk.Gin.oklahoma(), {}, "give upcard"),
        (rk.Gin.oklahoma(), {"upcard": "3h"}, "the knock limit is 3"),
        (rk.StraightGin(), {}, "must be gin"),
        (rk.BoatHouseRum(), {}, "going out needs every card melded"),
        (rk.BoatHouseRum(), {"deadwood": [0, 9], "big_gin": True}, "has no big gin"),
    ],
)
def test_an_impossible_entry_is_refused_and_the_pad_is_unchanged(rules, entry, says):
    kept = pad(rules)
    with pytest.raises(rk.RummyError, match=says):
        kept.add(**{"seat": 0, "deadwood": [4, 19]} | entry)
    assert kept == pad(rules)


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: pad(rk.Gin(target=5), (1, 5), (0, 1)), "The match is over: seat 1 won"),
        (lambda: pad(rk.Gin(target=5), (1, 5)).add_dead(), "The match is over"),
        (lambda: pad(rk.Gin()).undo(), "nothing to undo"),
        (lambda: pad(HOLLYWOOD, scores=[5, 0]), "cannot be carried into Hollywood"),
        (lambda: rk.Gin(hollywood=True, hands_to_play=3), "hands_to_play cannot"),
        (lambda: rk.StraightGin(hands_to_win=2, hands_to_play=3), "give only one"),
        (lambda: WinBy(hollywood=True), "its own match_winner"),
        (lambda: pad(WinBy()), "score_counts method of its own"),
        (lambda: pad(QueenCityRum()), "score_counts method of its own"),
    ],
)
def test_what_cannot_be_done_is_refused(call, says):
    with pytest.raises(rk.RummyError, match=says):
        call()


@attrs.frozen(kw_only=True)
class OptsIn(WinBy):
    game_id = "opts_in"
    score_counts = rk.Gin.score_counts


def test_a_subclass_that_opts_in_is_scored_by_its_own_hooks():
    close = pad(OptsIn(), (0, 95), (1, 97), (0, 6))
    assert (close.scores, close.is_over) == ((101, 97), False)
    assert rk.from_json(rk.to_json(close), rk.Scorepad, rule_sets=[OptsIn]) == close


def test_a_subclasss_own_options_of_the_new_names_mean_nothing_to_gin():
    match = play(OwnNames(target=1000, box_bonus=25), [greedy_bot] * 2, seed=1, hands=3)
    plain = play(rk.Gin(target=1000), [greedy_bot] * 2, seed=1, hands=3)
    assert (match.scores, len(match.games), match.is_over) == (plain.scores, 1, False)


def test_a_pad_is_saved_and_a_changed_count_is_noticed():
    kept = pad(rk.Gin.oklahoma(), dealer=0).add(0, [2, 9], upcard="3s").add_dead()
    data = rk.to_dict(kept)
    assert rk.from_dict(data, rk.Scorepad) == pickle.loads(pickle.dumps(kept)) == kept
    data["hands"][0]["deadwood"] = [2, 10]
    with pytest.raises(rk.RecordError, match=r"hand 1: points is recorded as \(14, 0\)"):
        rk.from_dict(data, rk.Scorepad)


def test_a_hand_that_nobody_won_is_one_of_the_hands_to_play():
    @attrs.frozen(kw_only=True)
    class NoGlory(rk.Gin):
        def score(self, state):
            return attrs.evolve(super().score(state), winner=None)

    assert len(play(NoGlory(hands_to_play=2), [greedy_bot] * 2, seed=1).outcomes) == 2
