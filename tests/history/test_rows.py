import dataclasses
import pickle

import pandas as pd
import polars as pl
import pytest

import rummykit as rk
from more_rummy import FiveHundredRum
from rummykit.bots import greedy_bot, play, simulate
from tests.games.test_gin import FOUR
from tests.support import JUNK_73, moves, stacked

START = rk.Match.start(rk.Gin(), deck=stacked(FOUR, JUNK_73, then="Ks Kc Kh"))
KNOCKED = moves(START, "draw, discard Kc, take, discard 2c, draw, knock Kh")


def test_a_move_row_tells_what_moved_and_what_it_did_to_the_hand():
    rows = KNOCKED.move_rows()
    assert [
        (row.step, row.turn_number, row.seat, row.verb, row.cards, row.pile_top) for row in rows
    ] == [
        (0, 1, 0, "draw", "Kc", "Ks"),
        (1, 1, 0, "discard", "Kc", "Ks"),
        (2, 2, 1, "take", "Kc", "Kc"),
        (3, 2, 1, "discard", "2c", "Ks"),
        (4, 3, 0, "draw", "Kh", "2c"),
        (5, 3, 0, "knock", "Kh", "2c"),
    ]
    last = rows[-1]
    assert (last.move, last.phase, last.stock_size) == ("knock Kh", "discard", 29)
    assert (rk.Hand(last.hand), last.deadwood_before, last.deadwood_after) == (
        rk.Hand(FOUR) | "Kh",
        14,
        4,
    )


def test_a_hand_has_a_row_for_each_seat():
    # Seat 1 swaps a two for a king, and lays nothing off: 73 - 2 + 10 = 81.
    both = {"hand_number": 1, "dealer": 1, "ending": "knock", "turns": 3, "moves": 6}
    assert KNOCKED.hand_rows() == (
        rk.HandRow(**both, seat=0, order=1, won=True, knocked=True, points=77, payment=77,
                   dealt_deadwood=4, deadwood=4, stock_size=29),
        rk.HandRow(**both, seat=1, order=2, won=False, knocked=False, points=0, payment=-77,
                   dealt_deadwood=73, deadwood=81, stock_size=29),
    )  # fmt: skip


def test_an_unfinished_hand_has_moves_but_no_result():
    match = KNOCKED.next_hand().apply("draw").resign(0)
    assert [(row.step, row.hand_number, row.turn_number) for row in match.move_rows()[6:]] == [
        (6, 2, 1)
    ]
    assert (match.hand_rows(), START.move_rows()) == (KNOCKED.hand_rows(), ())


@pytest.mark.parametrize(
    "rules", [rk.Gin(opening="eleven"), rk.BoatHouseRum(players=3), FiveHundredRum()], ids=repr
)
def test_rows_reach_parquet_through_pandas_and_polars(rules, tmp_path):
    bots = [greedy_bot] * rules.players
    match, report = play(rules, bots, seed=1, hands=2), simulate(rules, bots, matches=1, hands=1)
    for rows in match.move_rows(), match.hand_rows(), report.hand_rows:
        cells = [dataclasses.asdict(row) for row in rows]
        assert {type(cell) for row in cells for cell in row.values()} <= {str, int, bool}
        pd.DataFrame(rows).to_parquet(tmp_path / "rows.parquet")
        assert pl.read_parquet(tmp_path / "rows.parquet").to_dicts() == cells
        assert pl.DataFrame(rows).to_dicts() == cells
        assert {*pickle.loads(pickle.dumps(rows))} == {*rows}
    assert tuple(pd.DataFrame(match.hand_rows()).groupby("seat").points.sum()) == match.scores
