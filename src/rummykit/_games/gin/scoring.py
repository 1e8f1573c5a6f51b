"""The price of a knock, and what makes a shutout."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from rummykit._games.gin.english import say
from rummykit._games.terms import Terms
from rummykit.extend import Arrangement, Ending, Outcome, ScoreItem


def score_knock(
    terms: Terms, knocker: int, shown: Arrangement, defence: Arrangement, big_gin: bool
) -> Outcome:
    """Score the knocker's hand and the defender's, lay-offs already made."""
    mine, theirs = shown.deadwood, defence.deadwood
    winner = knocker
    if big_gin and terms.big_gin_bonus is not None:
        ending, sums = Ending.BIG_GIN, {"big-gin": terms.big_gin_bonus, "defender": theirs}
    elif mine == 0:
        ending, sums = Ending.GIN, {"gin": terms.gin_bonus, "defender": theirs}
    elif theirs < mine or (theirs == mine and terms.tie_undercuts):
        winner, ending = 1 - knocker, Ending.UNDERCUT
        sums = {"undercut": terms.undercut_bonus, "knocker": mine, "defender": -theirs}
    else:
        ending, sums = Ending.KNOCK, {"defender": theirs, "knocker": -mine}
    if terms.doubled:
        sums["spades"] = sum(sums.values())
    if boxes := terms.counted_boxes(ending):
        sums["box"] = boxes
    return Outcome(
        ending=ending,
        winner=winner,
        knocker=knocker,
        arrangements=(shown, defence) if knocker == 0 else (defence, shown),
        items=[item(winner, reason, points) for reason, points in sums.items()],
    )


def is_shutout(scores: Sequence[int], winner: int, resigned: int | None) -> bool:
    """Say whether the loser has no points. After a resignation the winner must have some."""
    return scores[1 - winner] == 0 and (resigned is None or scores[winner] > 0)


def item(seat: int, reason: str, points: int) -> ScoreItem:
    """Make one line of a score."""
    return ScoreItem(seat, _label(reason), points)


@functools.cache
def _label(reason: str) -> str:
    return str(say(f"gin.score.{reason}"))
