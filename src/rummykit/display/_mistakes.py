"""The mistakes in a review, checked against the match that is being replayed."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from rummykit._ai.log import turns_taken
from rummykit._checks import as_int, brief, listed
from rummykit._errors import SetupError
from rummykit._hand.moves import Discard, GoOut, Knock, Move, move_phrase
from rummykit._hand.view import View
from rummykit._match.played import Played
from rummykit._match.transcript import Transcript
from rummykit._words.display import say
from rummykit._words.message import Message, message_of
from rummykit.display._timeline import Moment

_GRADES = ("good", "inaccuracy", "mistake", "blunder")
_FIELDS = ("step", "move", "best", "loss", "match_loss", "grade")


class Mistake(NamedTuple):
    """A move that was graded less than good."""

    grade: str
    place: Message
    """Where its player would look for it."""
    played: Message
    lesson: tuple[Message, ...]
    """The better move, why it is better, and what the mistake cost."""
    before: View
    best: Move


def mistakes(
    game: Played, moments: Sequence[Moment], review: Iterable[Any], viewer: object
) -> dict[int, Mistake] | None:
    """Return a review's mistakes, costliest first, by the numbers of their moments.

    A game with no choice to review has ``None``, since it was not played without a mistake.
    """
    numbers = [number for number, moment in enumerate(moments) if moment.move]
    choices = {it.step: it for seat in range(game.rules.players) for it in game._choices(seat)}
    rows = [_checked(row) for row in listed("review", review, 1_000_000)]
    found = {}
    for row in sorted(rows, key=lambda row: -row.loss):
        choice = None if as_int(row.step) is None else choices.get(row.step)
        if choice is None or row.move != choice.move or row.best not in choice.view.legal_moves():
            raise SetupError(
                f"The review is of another match: its step {brief(row.step)} is no choice here."
            )
        view = choice.view
        if viewer is not ... and viewer != view.seat:
            raise SetupError(
                f"A review of seat {view.seat} names that seat's cards, so it goes only in that "
                "seat's replay, or in one with every hand face up."
            )
        if row.grade != "good":
            played = say("replay.played", seat=view.seat, move=move_phrase(row.move))
            lesson = tuple(_lesson(row, view.legal_moves()))
            place = place_of(game, choice.step, view)
            found[numbers[choice.step]] = Mistake(row.grade, place, played, lesson, view, row.best)
    return found if any(viewer in (..., it.view.seat) for it in choices.values()) else None


def place_of(game: Played, step: int, view: View) -> Message:
    """Place a move by its player's own turns, and by its line if it was read from text."""
    turn = turns_taken(view, view.seat) + 1
    place = say("replay.at-turn", hand=view.hand_number, seat=view.seat, turn=turn)
    line = game.line_of(step) if isinstance(game, Transcript) else None
    return place if line is None else say("replay.at-line", place=place, line=line)


def _checked(row: Any) -> Any:
    if not all(hasattr(row, name) for name in _FIELDS):
        raise SetupError(f"review must be the rows of coach.review(), not ones like {brief(row)}.")
    if row.grade not in _GRADES:
        raise SetupError(f"A review's grades are {', '.join(_GRADES)}, not {brief(row.grade)}.")
    for loss in row.loss, 0 if row.match_loss is None else row.match_loss:
        if not (isinstance(loss, int | float) and 0 <= loss < math.inf):
            raise SetupError(f"A review's losses are numbers from 0 up, not {brief(loss)}.")
    return row


def _lesson(row: Any, legal: Sequence[Move]) -> Iterator[Message]:
    # A knock discards too, so say in words whether the better move ends the hand.
    code = "replay.better"
    if isinstance(row.best, Knock | GoOut):
        code = "replay.better-ending"
    elif isinstance(row.best, Discard) and any(isinstance(m, Knock | GoOut) for m in legal):
        code = "replay.better-playing-on"
    yield say(code, move=move_phrase(row.best))
    if why := getattr(row, "why", None):
        yield message_of(why)
    if points := round(row.loss, 1):
        yield say("replay.loss", points=float(points))
    if percent := round(100 * (row.match_loss or 0), 1):
        yield say("replay.match-loss", percent=float(percent))
