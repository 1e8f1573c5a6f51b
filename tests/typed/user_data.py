"""An analyst's program. test_typing.py type-checks it."""

from typing import NamedTuple, assert_type

import numpy as np
from numpy.typing import NDArray

import rummykit as rk
from rummykit import arrays
from rummykit.bots import BotHandRow, Estimate, greedy_bot, simulate


class TheirCard(NamedTuple):
    rank: str
    suit: str


def analyse(match: rk.Match) -> None:
    assert_type(rk.Card("queen", "hearts"), rk.Card)
    assert_type(rk.deadwood([TheirCard("J", "S"), ("K", "d"), {"rank": "2", "suit": "h"}]), int)
    assert_type(rk.Hand.from_indices([0, 13]), rk.Hand)
    assert_type(rk.Hand.from_flags({"As": 1}), rk.Hand)
    assert_type(arrays.deadwood(np.eye(52), rk.Gin()), NDArray[np.int64])
    assert_type(match.move_rows()[0], rk.MoveRow)
    assert_type(match.hand_rows()[0], rk.HandRow)
    report = simulate(rk.Gin(), [greedy_bot] * 2, matches=2)
    assert_type(report.hand_rows[0], BotHandRow)
    assert_type(report.net_points_per_hand[0], Estimate)
    rk.Hand([3, 17])  # type: ignore[list-item]
    rk.Hand.from_indices(["As"])  # type: ignore[list-item]
