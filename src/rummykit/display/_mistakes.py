"""The mistakes in a review, checked against the match that is being replayed."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from rummykit._checks import as_int, brief, listed
from rummykit._errors import SetupError
from rummykit._hand.moves import Discard, GoOut, Knock, Move, move_words, verb_words
from rummykit._hand.state import GameState
from rummykit._hand.view import Observed, View
from rummykit._words import play
from rummykit._words.display import say
from rummykit._words.message import Message
from rummykit.display._timeline import Moment

_GRADES = ("good", "inaccuracy", "mistake", "blunder")
_FIELDS = ("step", "move", "best", "loss", "match_loss", "grade")


class Mistake(NamedTuple):
    """A move that was graded less than good."""

    grade: str
    lesson: tuple[Message, ...]


def mistakes(moments: Sequence[Moment], review: Iterable[Any]) -> dict[int, Mistake]:
    """Return a review's mistakes, by the numbers of their moments."""
    numbers = dict(enumerate(n for n, moment in enumerate(moments) if moment.move))
    found = {}
    for row in listed("review", review, 1_000_000):
        _check_fields(row)
        step = as_int(row.step)
        number = None if step is None else numbers.get(step)
        if number is None or not _is_choice(row, moments[number - 1].at, moments[number].move):
            raise SetupError(
                f"The review is of another match: its step {brief(row.step)} is no choice here."
            )
        if row.grade != "good":
            found[number] = Mistake(row.grade, tuple(_lesson(row)))
    return dict(sorted(found.items()))


def _is_choice(row: Any, at: GameState | Observed, played: Move | None) -> bool:
    """Say whether a row is about the move that was played in this position."""
    if row.move != played:
        return False
    if isinstance(at, GameState) or (isinstance(at, View) and at.seat == at.turn):
        return row.best in at.legal_moves()
    raise SetupError(
        f"A review of seat {at.turn} names that seat's cards, so it goes only in that seat's "
        "replay, or in one with every hand face up."
    )


def _check_fields(row: Any) -> None:
    if not all(hasattr(row, name) for name in _FIELDS):
        raise SetupError(f"review must be the rows of coach.review(), not ones like {brief(row)}.")
    if row.grade not in _GRADES:
        raise SetupError(f"A review's grades are {', '.join(_GRADES)}, not {brief(row.grade)}.")
    for loss in row.loss, 0 if row.match_loss is None else row.match_loss:
        if not (isinstance(loss, int | float) and 0 <= loss < math.inf):
            raise SetupError(f"A review's losses are numbers from 0 up, not {brief(loss)}.")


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
