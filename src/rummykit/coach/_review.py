"""Grading each of a seat's choices in a match."""

from __future__ import annotations

import dataclasses
from typing import Literal, TypeAlias

import attrs

from rummykit._ai.search import rank
from rummykit._cards.shuffle import derive_seed, settle_seed
from rummykit._checks import check_seat, instance
from rummykit._hand.moves import Move, move_words
from rummykit._hand.text import columns
from rummykit._hand.view import View
from rummykit._hooks import PlainData
from rummykit._match.match import Match
from rummykit._progress import progress_bar
from rummykit._words.coach import say
from rummykit.coach._shared import Rows, check_playouts

Grade: TypeAlias = Literal["good", "inaccuracy", "mistake", "blunder"]

# Grade thresholds, as fractions of a typical hand's value. A loss must exceed one by its margin.
_GRADES: tuple[tuple[float, Grade], ...] = (
    (0.13, "blunder"),
    (0.06, "mistake"),
    (0.02, "inaccuracy"),
)


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class ReviewRow(PlainData):
    """One choice, judged by what the seat knew at the time.

    >>> from rummykit import coach
    >>> match = rk.Match.start(rk.Gin(), seed=7).apply("draw")
    >>> [row] = coach.review(match, 0, playouts=100)
    >>> row.step, row.move, row.loss >= 0
    (0, Draw(), True)
    """

    step: int
    """The move's place in the match's ``history``."""
    move: Move
    """What was played."""
    best: Move
    """What the coach would have played."""
    loss: float
    """The expected points given up, which are 0 or more."""
    match_loss: float | None
    """The chance of the match given up, or ``None`` if the match has no end."""
    grade: Grade
    """How bad the loss is. Only the part beyond its 95% margin counts, so a close call is good."""


@attrs.frozen
class Review(Rows[ReviewRow]):
    """A sequence of :class:`ReviewRow`, in the order played. As a table, it lists the faults.

    >>> from rummykit import coach
    >>> print(coach.review(rk.Match.start(rk.Gin()), 0))
    Move         Step  Better  Loss  Grade
    0 of 0 good
    """

    rows: tuple[ReviewRow, ...]
    """The rows."""

    def _cells(self) -> list[list[str]]:
        in_match = any(row.match_loss is not None for row in self.rows)
        heading = ["move", "step", "best", "loss", *(["match-wins"] if in_match else []), "grade"]
        lines = [[str(say(f"coach.{name}")) for name in heading]]
        faults = [row for row in self.rows if row.grade != "good"]
        for row in faults:
            losses = [f"{row.loss:.1f}", *([f"-{row.match_loss or 0:.1%}"] if in_match else [])]
            move, best = str(move_words(row.move)), str(move_words(row.best))
            lines.append([move, str(row.step), best, *losses, str(say(f"coach.{row.grade}"))])
        tally = say("coach.good-count", good=len(self.rows) - len(faults), count=len(self.rows))
        return [*lines, [str(tally), *[""] * (len(heading) - 1)]]

    def __str__(self) -> str:
        return columns(self._cells())


def review(
    match: Match,
    seat: int,
    *,
    seed: int | None = None,
    playouts: int | None = None,
    progress: bool | None = None,
) -> Review:
    """Grade every move at which a seat had a choice, from the view that it had then.

    The match need not be over. ``playouts`` is the most to spend on each move. ``progress``
    says whether to show a bar; by default one appears after two seconds, if tqdm is installed.
    A bad argument raises :class:`~rummykit.SetupError`.

    >>> from rummykit import coach
    >>> deck = "As Kc 2s Kd 3s Qh 7c 5c 7d 4d 7h 2h 9d 9c Td 8s Jd 6h 4h Js Qd".split()
    >>> match = rk.Match.start(rk.Gin(), deck=[*deck, *(rk.Hand(rk.DECK) - deck)])
    >>> match = match.apply("take").apply("discard 4h")
    >>> for row in coach.review(match, 0, seed=1, playouts=300):
    ...     print(row.move, "|", row.best, "|", row.grade == "good")
    take | take | True
    discard 4h | knock 4h | False
    """
    seat = check_seat("seat", seat, instance("match", match, Match).rules.players)
    seed, playouts = settle_seed(seed), check_playouts(playouts)
    choices = [
        (index, step.move)
        for index, step in enumerate(match.history)
        if step.seat == seat and len(step.state.legal_moves()) > 1
    ]
    rows = []
    with progress_bar(len(choices), "move", progress) as advance:
        for index, move in choices:
            view = match.before(index).view(seat)
            rows.append(judge(index, view, move, derive_seed(seed, f"step/{index}"), playouts))
            advance(1)
    return Review(tuple(rows))


def judge(index: int, view: View, move: Move, seed: int, playouts: int | None) -> ReviewRow:
    """Grade one move."""
    ranking = rank(view, seed=seed, playouts=playouts, played=move, hurry=True)
    best = ranking.valuations[0]
    played = next(valued for valued in ranking.valuations if valued.move == move)
    gap, margin = played.gap_to(best)
    grades = (grade for share, grade in _GRADES if gap - margin > share * ranking.hand_worth)
    return ReviewRow(
        step=index,
        move=move,
        best=best.move,
        loss=max(best.points - played.points, 0.0),
        match_loss=None if best.match_wins is None else gap,
        grade=next(grades, "good"),
    )
