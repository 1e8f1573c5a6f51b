import io
import pickle
import random

import pytest

import rummykit as rk
from more_rummy import QueenCityRum
from rummykit.bots import (
    careful_bot,
    expert_bot,
    greedy_bot,
    human,
    level_bot,
    play,
    play_out,
    simulate,
)
from tests.support import JUNK_73, NINE_MELDED, moves, position, stacked, with_stock

RNG = random.Random(1)


@pytest.fixture(autouse=True)
def _brief_searches(monkeypatch):
    monkeypatch.setattr("rummykit.bots._human.usual_playouts", lambda view: 30)
    for budget in "_IN_KERNEL", "_THROUGH_ENGINE":
        monkeypatch.setattr(f"rummykit.bots._expert.{budget}", 90)
    monkeypatch.setattr("rummykit._ai.search._FEWEST_CHAINS", 3)


@pytest.mark.parametrize(
    ("state", "move"),
    [
        (position(rk.Gin(), f"{NINE_MELDED} 4h", pile="Qd"), "take"),
        (position(rk.StraightGin(), f"{NINE_MELDED} Qd Kc"), "knock Kc"),
        (position(rk.BoatHouseRum(), f"{NINE_MELDED} Qd 5c"), "out 5c"),
        (position(rk.Gin(opening="offer"), JUNK_73, phase="first_draw"), "draw"),
        (position(QueenCityRum(), "As 2s 3s 7c 7d 7h 7s Kc"), "out Kc"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_expert_makes_the_plain_move(state, move):
    assert str(expert_bot(state.view(0), random.Random(1))) == move


def test_the_expert_keeps_back_the_card_that_gives_gin():
    # Either king leaves 10, but the other player has shown a run that K♥ would lengthen.
    theirs = "Th Jh Qh 5c 5d 5h 2c 3c 4c 8s"
    state = with_stock(20, rk.StraightGin(), f"{NINE_MELDED} Kc Kh", theirs, known=["", theirs])
    assert expert_bot(state.view(0), random.Random(1)) == rk.Discard("Kc")


def test_the_expert_lays_out_a_manual_showdown():
    state = position(rk.Gin(showdown="manual"), f"{NINE_MELDED} 4h Kc", JUNK_73).apply("knock Kc")
    assert play_out(state, [expert_bot] * 2).outcome.points == (73 - 4, 0)


def test_each_of_the_lower_levels_beats_the_one_below():
    for level in 2, 3:
        bots = [level_bot(level), level_bot(level - 1)]
        report = simulate(rk.Gin(), bots, matches=160, hands=1, seed=1, progress=False)
        assert report.names == (f"level_bot({level})", f"level_bot({level - 1})")
        assert report.net_points_per_hand[0].low > 0


def test_the_upper_levels_are_the_named_bots_and_can_be_sent():
    views = [
        step.state.view(step.seat)
        for step in play(rk.Gin(), [greedy_bot] * 2, seed=7, hands=1).history[-5:]
    ]
    played = set()
    for level, bot in (3, greedy_bot), (4, careful_bot), (5, expert_bot):
        sent = pickle.loads(pickle.dumps(level_bot(level)))
        assert sent == level_bot(level)
        made = tuple(bot(view, random.Random(1)) for view in views)
        assert tuple(sent(view, random.Random(1)) for view in views) == made
        played.add(made)
    assert len(played) == 3  # Or the positions could not tell the bots apart.
    with pytest.raises(rk.SetupError, match="level must be a whole number from 1 to 5, not 6"):
        level_bot(6)


def test_play_out_finishes_a_hand_as_a_match_would():
    bots = [level_bot(1), level_bot(2)]
    end = play_out(rk.GameState.deal(rk.Gin(), seed=4), bots, seed=4)
    assert end == play(rk.Gin(), bots, seed=4, hands=1).state == play_out(end, bots)


def test_play_out_refuses_an_illegal_move_and_an_endless_hand():
    state = rk.GameState.deal(rk.BoatHouseRum(turnovers=10**6), seed=1)
    with pytest.raises(rk.IllegalMoveError, match="A turn starts with"):
        play_out(state, [lambda view, rng: "pass"] * 2)
    with pytest.raises(rk.SetupError, match="not finished the hand in 10,000 moves"):
        play_out(state, [lambda view, rng: view.legal_moves()[0]] * 2)


def typing(monkeypatch, text):
    monkeypatch.setattr("sys.stdin", io.StringIO(text))


def test_a_person_is_told_the_news_given_a_hint_and_asked_again(monkeypatch, capsys):
    deck = stacked(JUNK_73, f"{NINE_MELDED} 4h", then="Kh")
    match = moves(rk.Match.start(rk.Gin(), deck=deck), "take, discard Kd")
    typing(monkeypatch, "drwa\ndiscard 4h\nhint\nTake the king of diamonds\n")
    assert human(match.view(1), RNG) == rk.Take()
    said = capsys.readouterr().out
    assert said.startswith("Seat 0: take K♥, discard K♦\n")
    for words in "Your move: draw or take.", "'drwa' is not a move", "A turn starts", "Try: draw":
        assert words in said
    assert "2♣" not in said


def test_a_person_sees_how_the_last_hand_ended_in_any_encoding(monkeypatch):
    deck = stacked(f"{NINE_MELDED} 4h", JUNK_73, then="Kh Kc")
    match = moves(rk.Match.start(rk.Gin(), deck=deck), "draw, knock Kc").next_hand()
    typing(monkeypatch, "draw\n")
    monkeypatch.setattr("sys.stdout", screen := io.TextIOWrapper(io.BytesIO(), "ascii"))
    human(match.view(1), RNG)
    screen.seek(0)
    assert "Knock: seat 0 wins\n  seat 0: [7c 7d 7h]" in screen.read()


@pytest.mark.parametrize("stop", ["quit\n", ""])
def test_quitting_returns_the_match_so_far(monkeypatch, stop):
    typing(monkeypatch, f"d\n{stop}")
    match = play(rk.Gin(), [human, greedy_bot], seed=1)
    assert match == rk.Match.start(rk.Gin(), seed=1).apply("draw")


def test_a_match_that_was_quit_is_not_counted_in_a_simulation(monkeypatch):
    typing(monkeypatch, "quit\n")
    with pytest.raises(EOFError, match="The player quit"):
        simulate(rk.Gin(), [human, greedy_bot], matches=2, seed=1)
