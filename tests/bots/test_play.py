import pickle
import random

import pytest

import rummykit as rk
from more_rummy import QueenCityRum
from rummykit.bots import BotError, greedy_bot, play, random_bot
from tests.support import BASE_GAMES


def first_move(view, rng):
    return view.legal_moves()[0]


@pytest.mark.parametrize("rules", BASE_GAMES, ids=repr)
def test_a_match_is_played_to_its_end_and_the_seed_fixes_it(rules):
    before = random.getstate()
    bots = [random_bot] + [greedy_bot] * (rules.players - 1)
    match = play(rules, bots, seed=1)
    assert match.scores[match.winner] >= 100
    assert match == play(rules, bots, seed=1)
    assert match.history[0].state == rk.GameState.deal(rules, seed=1)
    assert random.getstate() == before


def test_a_bot_sees_its_own_seats_view_and_may_answer_in_text():
    seen = []

    def spy(view, rng):
        seen.append((type(view), view.seat))
        return str(greedy_bot(view, rng))

    play(rk.Gin(), [greedy_bot, spy], seed=1, hands=1)
    assert set(seen) == {(rk.View, 1)}


def test_a_game_for_chips_needs_a_number_of_hands():
    rules = rk.BoatHouseRum(target=None)
    assert len(play(rules, [greedy_bot] * 2, seed=1, hands=3).outcomes) == 3
    with pytest.raises(BotError, match=r"seed=1, hands=3\)"):
        play(rules, [lambda view, rng: "pass"] * 2, seed=1, hands=3)
    with pytest.raises(rk.SetupError, match="hands="):
        play(rules, [greedy_bot] * 2)


def test_bots_that_never_score_are_stopped(monkeypatch):
    monkeypatch.setattr("rummykit.bots._play.PATIENCE_IN_HANDS", 30)
    with pytest.raises(BotError, match="stayed at 0 for 30 hands"):
        play(rk.Gin(hand_size=15), [first_move] * 2, seed=1)


def test_bots_that_never_end_a_hand_are_stopped(monkeypatch):
    monkeypatch.setattr("rummykit.bots._play.PATIENCE_IN_MOVES", 1000)

    def taker(view, rng):
        return "take" if view.phase == "draw" else view.legal_moves()[0]

    with pytest.raises(BotError, match="not finished a hand in 1,000 moves"):
        play(QueenCityRum(), [taker] * 2, seed=1)


def test_a_cheat_is_stopped_with_the_position():
    with pytest.raises(BotError, match=r"in seat 1 played 'knock'\. IllegalMoveError") as caught:
        play(rk.Gin(), [first_move, lambda view, rng: "knock"], seed=4)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.seed, error.match.move_count) == (4, 2)
    assert eval(str(error).splitlines()[-1], vars(rk)) == error.match.state


@pytest.mark.parametrize("bots", [[greedy_bot], greedy_bot, [greedy_bot, "greedy"]])
def test_each_seat_needs_a_bot(bots):
    with pytest.raises(rk.SetupError, match="bot"):
        play(rk.Gin(), bots)
