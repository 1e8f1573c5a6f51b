"""A review, read against the match that it is said to be of."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from rummykit._checks import as_int, brief, listed
from rummykit._errors import SetupError
from rummykit._hand.moves import Discard, GoOut, Knock, Move, move_words, verb_words
from rummykit._match import Match, Step
from rummykit._words import play
from rummykit._words.display import say
from rummykit._words.message import Message

_GRADES = ("good", "inaccuracy", "mistake", "blunder")
_FIELDS = ("step", "move", "best", "loss", "match_loss", "grade")


class Mistake(NamedTuple):
    """A move that was graded less than good."""

    grade: str
    lesson: tuple[Message, ...]


def mistakes(match: Match, review: Iterable[Any], viewer: object) -> dict[int, Mistake]:
    """Return a review's mistakes, by their places in the match's history."""
    history, found = match.history, {}
    for row in listed("review", review, 1_000_000):
        _check(row, history, viewer)
        if row.grade != "good":
            found[int(row.step)] = Mistake(row.grade, tuple(_lesson(row)))
    return dict(sorted(found.items()))


def _check(row: Any, history: tuple[Step, ...], viewer: object) -> None:
    if not all(hasattr(row, name) for name in _FIELDS):
        raise SetupError(f"review must be the rows of coach.review(), not ones like {brief(row)}.")
    if row.grade not in _GRADES:
        raise SetupError(f"A review's grades are {', '.join(_GRADES)}, not {brief(row.grade)}.")
    for loss in row.loss, 0 if row.match_loss is None else row.match_loss:
        if not (isinstance(loss, int | float) and 0 <= loss < math.inf):
            raise SetupError(f"A review's losses are numbers from 0 up, not {brief(loss)}.")
    place = as_int(row.step)
    step = history[place] if place is not None and 0 <= place < len(history) else None
    if step is None or step.move != row.move or row.best not in step.state.legal_moves():
        raise SetupError(
            f"The review is of another match: its step {brief(row.step)} is no choice in this one."
        )
    if viewer is not ... and viewer != step.seat:
        raise SetupError(
            f"A review of seat {step.seat} names that seat's cards, so it goes only in that seat's "
            "replay, or in one with every hand face up."
        )


def _lesson(row: Any) -> Iterator[Message]:
    yield say("replay.better", move=_move(row.best))
    if points := round(row.loss, 1):
        yield say("replay.loss", points=float(points))
    if percent := round(100 * (row.match_loss or 0), 1):
        yield say("replay.match-loss", percent=float(percent))


def _move(move: Move) -> Message:
    """Name a move with its card as a card, as the sentences around it do."""
    if isinstance(move, Discard | Knock | GoOut) and move.card is not None:
        return play.say("move.with", verb=verb_words(move.verb), rest=move.card)
    return move_words(move)
