"""Grading each of a seat's choices in a match."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Callable
from typing import Literal, TypeAlias

import attrs

from rummykit._ai.equity import CERTAIN
from rummykit._ai.playouts import typical_points
from rummykit._ai.policy import Style
from rummykit._ai.reasons import reason
from rummykit._ai.search import Ranking, rank, usual_playouts
from rummykit._cards.shuffle import derive_seed
from rummykit._checks import brief, printable, whole
from rummykit._errors import SetupError
from rummykit._hand.moves import Discard, Move, move_words
from rummykit._hand.rule_set import check_one_pack
from rummykit._hand.view import View
from rummykit._hooks import Cell, Cells, PlainData
from rummykit._match.match import Match
from rummykit._match.transcript import Transcript
from rummykit._progress import progress_bar
from rummykit._words.coach import say
from rummykit._words.message import Message
from rummykit.coach._shared import Rows, check_playouts, check_seed, check_style

Grade: TypeAlias = Literal["good", "inaccuracy", "mistake", "blunder"]

# Grade thresholds, as fractions of the points that a hand typically scores.
_GRADES: dict[Grade, float] = {"blunder": 0.13, "mistake": 0.06, "inaccuracy": 0.02}
# A move gets up to three looks. Each has this share of its playouts, and the number of other moves
# that it keeps from the look before.
_LOOKS = (0.05, None), (0.2, 3), (0.75, 2)
_SMALLEST_LOOK = 100
# However lopsided the score, a typical hand is taken to be worth this much of the match.
_LEAST_HAND_WORTH = 0.01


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
    hand_number: int = 1
    """Which hand of the match it was in, from 1."""
    turn_number: int = 1
    """Which turn of that hand it was in, from 1, counting every seat's as a match's rows do."""
    move: Move
    """What was played."""
    best: Move
    """What the coach would have played."""
    loss: float
    """What was given up, in points at that score. It is 0 if the call is too close to make."""
    match_loss: float | None
    """The chance of the match given up, or ``None`` if the match has no end."""
    grade: Grade
    """How bad that is. In one game, a greater ``loss`` never has a milder grade."""
    why: Message = say("why", parts=())
    """What ``best`` does that the move played does not. It is empty if they are the same."""


@attrs.frozen
class Review(Rows[ReviewRow]):
    """A sequence of :class:`ReviewRow`, in the order played. As a table, it lists the faults.

    >>> from rummykit import coach
    >>> print(coach.review(rk.Match.start(rk.Gin()), 0))
    Move         Hand  Turn  Better  Loss  Grade  Why
    0 of 0 good
    """

    rows: tuple[ReviewRow, ...]
    """The rows."""
    _names: tuple[str, ...] = attrs.field(default=(), init=False, eq=False, repr=False)

    def worst(self, count: int = 5) -> Review:
        """Return the costliest faults, worst first. There may be fewer than ``count``."""
        faults = sorted(self._faults(), key=lambda row: -row.loss)
        return Review(tuple(faults[: whole("count", count, 0, 10**9)]))._headed_by(self._names)

    def _faults(self) -> list[ReviewRow]:
        return [row for row in self.rows if row.grade != "good"]

    def _cells(self) -> Cells:
        heading = ["move", "hand", "turn", "best", "loss", "grade", "why"]
        lines: list[list[Cell]] = [[say(f"coach.{name}") for name in heading]]
        faults = self._faults()
        for row in faults:
            move, best, grade = (
                move_words(row.move),
                move_words(row.best),
                say(f"coach.{row.grade}"),
            )
            hand, turn, loss = str(row.hand_number), str(row.turn_number), f"{row.loss:.1f}"
            lines.append([move, hand, turn, best, loss, grade, row.why])
        if faults and len(faults) == len(self.rows):
            return lines
        count = say("coach.good-count", good=len(self.rows) - len(faults), count=len(self.rows))
        return [*lines, [count, *[""] * (len(heading) - 1)]]


def review(
    match: Match | Transcript,
    seat: int | str,
    *,
    seed: int | None = None,
    style: Style | None = None,
    playouts: int | None = None,
    since: int = 0,
    progress: bool | Callable[[Review, int], object] | None = None,
) -> Review:
    """Grade every move at which a seat had a choice, from the view that it had then.

    Args:
        match: It need not be over. A transcript must have the seat's cards.
        seat: Whose moves to grade. A transcript also takes a name.
        seed: As for :func:`advise`.
        style: As for :func:`advise`.
        playouts: The most to spend on each move; by default, five times what advice does. Only
            a move that stays in doubt gets them all.
        since: How many of the match's moves to skip, such as an earlier ``move_count``. The rest
            get the rows that they would in a whole review.
        progress: Whether to show a bar; by default one appears after two seconds, if tqdm is
            installed. Or a function, which is given the review so far and the number of moves to
            grade: once at the start, and again after each move.

    Raises:
        SetupError: An argument is not one of the above, or the game has several packs, wild cards
            or needs.

    >>> from rummykit import coach
    >>> deck = "As Kc 2s Kd 3s Qh 7c 5c 7d 4d 7h 2h 9d 9c Td 8s Jd 6h 4h Js Qd".split()
    >>> match = rk.Match.start(rk.Gin(), deck=[*deck, *(rk.Hand(rk.DECK) - deck)])
    >>> match = match.apply("take").apply("discard 4h")
    >>> for row in coach.review(match, 0, seed=1, playouts=300):
    ...     print(row.move, "|", row.best, "|", row.grade == "good")
    take | take | True
    discard 4h | knock 4h | False
    """
    if not isinstance(match, Match | Transcript):
        raise SetupError(f"match must be a Match or a Transcript, not {brief(match)}.")
    number = match._seat("seat", seat)
    if isinstance(match, Transcript) and not any(hand.hands[number] for hand in match._hands()):
        who = printable(match.names)[number] if match.names else f"seat {number}"
        raise SetupError(
            f"A review needs the cards that {who} held, and this transcript lacks them."
        )
    seed, style, playouts = check_seed(seed), check_style(style), check_playouts(playouts)
    since = whole("since", since, 0, match.move_count)
    choices = [choice for choice in match._choices(number) if choice.step >= since]
    for rules in match.rules, *(choice.view.rules for choice in choices):  # They may vary by hand.
        check_one_pack(rules, "The coach")
    if isinstance(progress, type) or not (callable(progress) or isinstance(progress, bool | None)):
        raise SetupError(
            f"progress must be True, False, None or a function, not {brief(progress)}."
        )
    report, bar = (progress, False) if callable(progress) else (lambda *_: None, progress)
    so_far = Review(())._headed_by(match._names)
    with progress_bar(len(choices), "move", bar) as advance:
        report(so_far, len(choices))
        for step, hand_number, view, move in choices:
            row = judge(view, move, derive_seed(seed, f"step/{step}"), style, playouts)
            row = dataclasses.replace(row, step=step, hand_number=hand_number)
            so_far = Review((*so_far.rows, row))._headed_by(match._names)
            advance(1)
            report(so_far, len(choices))
    return so_far


def judge(
    view: View, move: Move, seed: int, style: Style | None = None, playouts: int | None = None
) -> ReviewRow:
    """Grade one move. The row's step and hand are left for the caller to fill in."""
    typical = typical_points(view.rules)
    ranking = _look_until_sure(view, move, seed, style, playouts or 5 * usual_playouts(view))
    loss, margin = _loss(ranking, move, typical)
    best, *_ = ranking.valuations
    played = ranking.value_of(move)
    loss = loss if loss > margin else 0.0
    match_loss = (best.match_wins or 0) - (played.match_wins or 0) if loss else 0.0
    compared = ranking._replace(valuations=[best, played])
    return ReviewRow(
        step=0,
        turn_number=1 + sum(isinstance(entry.move, Discard) for entry in view.log),
        move=move,
        best=best.move,
        loss=loss,
        match_loss=None if best.match_wins is None else match_loss,
        grade=next((grade for grade, share in _GRADES.items() if loss > share * typical), "good"),
        why=say("why", parts=()) if best is played else reason(view, compared, best),
    )


def _look_until_sure(view: View, move: Move, seed: int, style: Style | None, most: int) -> Ranking:
    """Rank a move with more and more playouts, while it is in doubt whether it is a fault.

    A look favours whichever move was lucky, so each is in fresh deals.
    """
    typical, last = typical_points(view.rules), math.ceil(_LOOKS[-1][0] * most)
    others: list[Move] = []
    for number, (share, kept) in enumerate(_LOOKS):
        playouts, only = math.ceil(share * most), [*others[:kept], move] if others else []
        if playouts < min(_SMALLEST_LOOK, last):
            continue
        ranking = rank(
            view,
            seed=seed + number,
            style=style,
            playouts=playouts,
            played=move,
            only=only,
            hurry=not only,
        )
        others = [valued.move for valued in ranking.valuations if valued.move != move]
        if not others:
            break
        leads = ranking.valuations[0].move == move
        gap, margin = _loss(ranking, others[0] if leads else move, typical)
        loss = -gap if leads else gap
        # The least loss that the last look could tell from luck, or that would earn a grade.
        least = max(margin * math.sqrt(playouts / last), _GRADES["inaccuracy"] * typical)
        if not margin or loss + margin < least or loss > 2.25 * margin:
            break
    return ranking


def _loss(ranking: Ranking, move: Move, typical: float) -> tuple[float, float]:
    """Return a move's gap to the best, and its margin, in points at the view's score."""
    gap, margin, for_match = ranking.value_of(move).gap_to(ranking.valuations[0])
    if not for_match or ranking.standing is None:
        return gap, margin
    per_point = max(abs(ranking.standing.per_point()) / CERTAIN, _LEAST_HAND_WORTH / typical)
    return gap / per_point, margin / per_point
