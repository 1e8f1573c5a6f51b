"""Notes as people type them: each way of writing a line gives the same game."""

import json
from pathlib import Path

import attrs
import pytest

import rummykit as rk
from more_rummy import FiveHundredRum
from rummykit import extend as rx

HOLDS = "As 2s 3s 7c 7d 9d Td Jd 4h Kc"
SHOWS = "5c 5d 5h 2h 3h 8s 9s Ts 6c Kd"
GAME = f"""game: gin
players: Ann, Bo
scores: 10, 20
dealer: Bo
Ann: holds {HOLDS}
upcard: 7h
Ann: take, discard Kc
Bo: draw, discard Qs
Ann: draw 8c, discard 8c
Bo: draw, discard Jh
Ann: draw Qd, knock 4h
Bo: shows {SHOWS}
points: Ann 46
dealer: Ann
points: none
"""
read = rk.Transcript.from_text

CLEAN = read(GAME)
# Each clean stretch of the game, and other ways to type it.
WAYS = json.loads(Path(__file__).with_name("typed_ways.json").read_bytes())


@pytest.mark.parametrize(("clean", "typed"), [(it, way) for it in WAYS for way in WAYS[it]])
def test_a_line_reads_the_same_however_it_is_typed(clean, typed):
    assert GAME.count(clean) == 1
    assert read(GAME.replace(clean, typed)) == CLEAN


def test_the_clean_game_scores_as_its_cards_do():
    assert (CLEAN.scores, CLEAN.move_count, CLEAN.hand_number) == ((10 + 25 + 21, 20), 10, 2)


@pytest.mark.parametrize("typed", ["Ann 46 pts (gin)", "Ann 46, by gin", "Ann went gin for 46"])
def test_points_may_name_the_ending(typed):
    game = read(GAME.replace("Ann 46", typed).replace(f"Bo: shows {SHOWS}", ""))
    assert "points: Ann 46 gin" in game.to_text()


def test_an_ending_tells_transcripts_apart_only_where_it_changes_the_outcome():
    bare = GAME.replace("points: none", "points: Bo 30")
    assert read(bare) == read(bare.replace("30", "30 knock")) != read(bare.replace("30", "30 gin"))


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ("oklahoma", rk.Gin.oklahoma()),
        ("Oklahoma Gin, target 200 points", rk.Gin.oklahoma(target=200)),
        ("Gin Rummy (classic).", rk.Gin.classic()),
        ("gin, modern, no big gin bonus", rk.Gin.modern(big_gin_bonus=None)),
        ("Hollywood", rk.Gin(hollywood=True)),
        ("hollywood gin to 150", rk.Gin(hollywood=True, target=150)),
        ("gin; knock limit: 5; spades double", rk.Gin(knock_limit=5, spades_double=True)),
        ("gin target=150 opening=offer", rk.Gin(target=150, opening="offer")),
        ("gin with a gin bonus of 20 and keep taken off", rk.Gin(gin_bonus=20, keep_taken=False)),
        ("gin, manual showdown, 7 hand size", rk.Gin(showdown="manual", hand_size=7)),
        ("straight gin, opening offer", rk.StraightGin(opening="offer")),
        ("Boathouse, reshuffle", rk.BoatHouseRum(reshuffle=True)),
        ("gin\nTarget: 150\nrules: oklahoma", rk.Gin.oklahoma(target=150)),
    ],
)
def test_the_game_and_its_options_are_read_in_plain_words(line, rules):
    assert read(f"game: {line}\nplayers: A, B\ndealer: B").rules == rules


def test_the_names_say_how_many_play_where_a_game_takes_any_number():
    game = read("game: boat house rum\nplayers: Ann, Bo and Cy\ndealer: Cy")
    assert (game.rules, game.names) == (rk.BoatHouseRum(players=3), ("Ann", "Bo", "Cy"))


def test_a_seat_is_found_by_the_name_that_the_text_gives_it():
    game = read(GAME.replace("Ann", "Seat 0").replace("Bo", "Seat 1")).undo().undo()
    assert (game.names, game.view("Seat 0"), game.view("seat 0")) == ((), *[game.view(0)] * 2)


@pytest.mark.parametrize(
    "turn", ["draws Qd and discards it", "draw ?, discard Qd", "draw Qd, throw Qd"]
)
def test_apply_reads_a_turn_as_a_line_does(turn):
    game = rk.Transcript.start(rk.Gin(), hands=[HOLDS, None], upcard="7h")
    assert game.apply(turn) == game.apply("draw Qd").apply("discard it")
    assert game.apply(turn).view(0).pile[-1] == rk.Card("Qd")


def test_a_plug_ins_own_verb_is_read_in_any_tense():
    start = "game: five_hundred_rum\nplayers: A, B\ndealer: B\nupcard: 7h\nA: "
    clean, typed = "dig 7h for 7h 8h 9h, discard 2c", "digs 7h for 7h, 8h, 9h and then throws 2c"
    games = [read(start + turn, rule_sets=[FiveHundredRum]) for turn in (clean, typed)]
    assert (games[0], games[0].move_count) == (games[1], 2)


@attrs.frozen(kw_only=True)
class KnockAfter(rk.Gin):
    """After a discard, the same player says 'knock' or 'pass'."""

    game_id = "knock_after"
    phases = (*rk.Gin.phases, "decide")

    def legal_moves(self, state):
        return (rx.Knock(), rx.Pass()) if state.phase == "decide" else super().legal_moves(state)

    def play(self, draft, move):
        if isinstance(move, rx.Discard):
            draft.discard(move.card)
            draft.phase = "decide"
        elif draft.phase == "decide":
            draft.finish() if move == rx.Knock() else draft.end_turn()
        else:
            super().play(draft, move)


@attrs.frozen(kw_only=True)
class Renamed(rk.Gin):
    game_id = "renamed"
    floor: int = rx.option(0, was_named="stock_floor")


def test_a_renamed_option_is_read_under_its_old_name_unless_its_new_one_is_given():
    old = read("game: renamed, stock_floor=5\nplayers: A, B\ndealer: B", rule_sets=[Renamed])
    assert old.rules == Renamed(floor=5)
    new = rk.Transcript.start(Renamed(stock_floor=5), hands=[None, None])
    assert read(new.to_text(), rule_sets=[Renamed]).rules == Renamed(stock_floor=5)


def test_a_discard_and_a_knock_stay_two_moves_in_a_game_where_they_are():
    game = rk.Transcript.start(KnockAfter(), hands=[None, None], upcard="7h")
    game = game.apply("take").apply("discard Kc").apply("knock")
    assert (read(game.to_text(), rule_sets=[KnockAfter]), game.move_count) == (game, 3)
