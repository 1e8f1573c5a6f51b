"""A value that is by seat goes to the seat that its label names."""

import sqlite3
from collections import namedtuple

import pandas as pd
import pytest

import rummykit as rk
from rummykit import bots, display

NAMES = ["Ann", "Bo"]
PAD = rk.Scorepad.start(rk.Gin(), names=NAMES)
MINE = "As 2s 3s 7c 7d 7h 9d Td Jd 4h"
THEIRS = "Qd 5c 5d 5h 2h 3h 8s 9s Ts 6c"


def database_row(ann, bo):
    database = sqlite3.connect(":memory:")
    database.row_factory = sqlite3.Row
    row = database.execute("select ? as Bo, ? as Ann", (bo, ann)).fetchone()
    database.close()
    return row


BY_NUMBER = [
    lambda first, second: {1: second, 0: first},
    lambda first, second: {"1": second, "0": first},
    lambda first, second: {"player_1": second, "player_0": first},
    lambda first, second: pd.Series({1: second, 0: first}, dtype=object),
    lambda first, second: pd.Series({"Seat 1": second, "Seat 0": first}, dtype=object),
    lambda first, second: namedtuple("Row", "seat_1 seat_0")(second, first),
    namedtuple("Pair", "mine theirs"),
]
BY_NAME = [
    lambda ann, bo: {" BO": bo, "ann": ann},
    lambda ann, bo: {"Bo": bo, 0: ann},
    lambda ann, bo: pd.Series({"Bo": bo, "Ann": ann}, dtype=object),
    lambda ann, bo: next(pd.DataFrame({"Bo": [bo], "Ann": [ann]}).itertuples(index=False)),
    database_row,
]


@pytest.mark.parametrize("labelled", BY_NUMBER + BY_NAME)
def test_a_pad_and_a_transcript_obey_seats_and_names(labelled):
    assert PAD.add("Ann", labelled(4, 9)).scores == (5, 0)
    assert rk.Scorepad.start(rk.Gin(), names=NAMES, scores=labelled(5, 20)).scores == (5, 20)
    hands, scores = labelled(MINE, THEIRS), labelled(5, 20)
    game = rk.Transcript.start(rk.Gin(), names=NAMES, hands=hands, scores=scores)
    assert (game.view("Ann").hand, game.scores) == (rk.Hand(MINE), (5, 20))
    assert game.add_dead().next_hand(hands=hands).view("Bo").hand == rk.Hand(THEIRS)


@pytest.mark.parametrize("labelled", BY_NUMBER)
def test_everything_else_that_is_by_seat_obeys_seats(labelled):
    rules, hands, known = rk.Gin(), labelled(MINE, THEIRS), labelled("", "Qd")
    state = rk.GameState.from_position(rules, hands=hands, known=known, pile="Kc")
    view = rk.View.from_position(rules, hand=MINE, known=known, pile="Kc")
    assert state.hands == (rk.Hand(MINE), rk.Hand(THEIRS))
    assert state.known[1] == view.known[1] == rk.Hand("Qd")
    assert rk.Match.start(rules, scores=labelled(5, 20)).scores == (5, 20)
    assert rk.Scorepad.start(rules, names=labelled(*NAMES)).names == ("Ann", "Bo")
    assert display.html(PAD, names=labelled("Cy", "Di")) == display.html(PAD, names=["Cy", "Di"])
    assert rk.Message("own", "{seat}", seat=0).text(names=labelled(*NAMES)) == "Ann"
    shown = labelled(rk.arrange("4h 5h 6h"), rk.arrange("Kc"))
    assert rk.Outcome.from_losers_paying(rk.Ending.RUM, 0, shown).payments == (10, -10)
    line_up = bots.greedy_bot, bots.random_bot
    played = bots.play(rules, labelled(*line_up), seed=1, hands=1)
    assert played == bots.play(rules, line_up, seed=1, hands=1)


@pytest.mark.parametrize(
    ("counts", "says"),
    [
        ({"Ann": 4, "Cy": 9}, "the label 'Cy', which is not a seat from 0 to 1 or the name"),
        (pd.Series([4, 9], index=[1, 2]), "the label 2"),
        ({True: 4, False: 9}, "the label True"),
        (namedtuple("Row", "Bo Anne")(9, 4), "the label 'Anne'"),
        ({"Ann": 4, 0: 9}, "more than one item for seat 0"),
        (pd.Series([4, 9], index=["Bo", "Bo"]), "more than one item for seat 1"),
        ({"Ann": 4}, "each of 2 seats, not 1"),
    ],
)
def test_labels_that_are_not_the_seats_are_refused(counts, says):
    with pytest.raises(rk.SetupError, match=says):
        PAD.add("Ann", counts)


def test_names_are_refused_where_the_players_have_none():
    with pytest.raises(
        rk.SetupError, match=r"the label 'Bo', which is not a seat from 0 to 1. Label"
    ):
        rk.Match.start(rk.Gin(), scores=pd.Series({"Bo": 9, "Ann": 4}))


def test_card_values_obey_their_labels_too():
    values = pd.Series(range(1, 14), index=list("A23456789TJQK"))
    by_place, by_rank = pd.Series(range(1, 14)), {rank: rank.value for rank in rk.Rank}
    for given in values.sort_index(), dict(values.sort_index()), by_place[::-1], by_rank:
        assert rk.MeldRules(values=given).values == tuple(range(1, 14))
    for given in values.rename({"K": "Q"}), values.rename({"K": "high"}), values[:12]:
        with pytest.raises(rk.SetupError, match="labelled once with each rank"):
            rk.MeldRules(values=given)
