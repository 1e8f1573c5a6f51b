"""The price of a knock, and what makes a shutout."""

from __future__ import annotations

import functools
from collections.abc import Mapping

from rummykit._games.gin.english import say
from rummykit._games.gin.options import SharedOptions
from rummykit.extend import Arrangement, Ending, Match, Outcome, ScoreItem


def score_knock(
    rules: SharedOptions,
    knocker: int,
    shown: Arrangement,
    defence: Arrangement,
    big_gin_bonus: int | None,
    doubled: bool,
    counted_boxes: Mapping[str, int],
) -> Outcome:
    """Score the two hands, lay-offs already made. ``big_gin_bonus`` is given if it was earned."""
    mine, theirs = shown.deadwood, defence.deadwood
    winner = knocker
    if big_gin_bonus is not None:
        ending, sums = Ending.BIG_GIN, {"big-gin": big_gin_bonus, "defender": theirs}
    elif mine == 0:
        ending, sums = Ending.GIN, {"gin": rules.gin_bonus, "defender": theirs}
    elif theirs < mine or (theirs == mine and rules.tie_undercuts):
        winner, ending = 1 - knocker, Ending.UNDERCUT
        sums = {"undercut": rules.undercut_bonus, "knocker": mine, "defender": -theirs}
    else:
        ending, sums = Ending.KNOCK, {"defender": theirs, "knocker": -mine}
    if doubled:
        sums["spades"] = sum(sums.values())
    if boxes := counted_boxes.get(ending):
        sums["box"] = boxes
    return Outcome(
        ending=ending,
        winner=winner,
        knocker=knocker,
        arrangements=(shown, defence) if knocker == 0 else (defence, shown),
        items=[item(winner, reason, points) for reason, points in sums.items()],
    )


def is_shutout(match: Match, winner: int) -> bool:
    """Say whether the loser has no points. After a resignation the winner must have some."""
    resigned = (
        match._ledger.resigned is not None
    )  # It may be a score pad, which has no such member.
    return match.scores[1 - winner] == 0 and (not resigned or match.scores[winner] > 0)


def item(seat: int, reason: str, points: int) -> ScoreItem:
    """Make one line of a score."""
    return ScoreItem(seat, _label(reason), points)


@functools.cache
def _label(reason: str) -> str:
    return str(say(f"gin.score.{reason}"))
