"""The scores that a hand is played at, as a view shows them. ``_scoring`` works them out."""

from __future__ import annotations

import enum
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import attrs

from rummykit._checks import by_seat, printable, whole
from rummykit._errors import SetupError
from rummykit._hand.outcome import Ending, Payment, ScoreItem, add_up, ending_words
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.text import columns
from rummykit._hooks import Cell, Cells, PlainData, Tabular
from rummykit._words.message import Voice, message_of, title
from rummykit._words.play import say


class ScoreRow(NamedTuple):
    """One hand on a score sheet.

    >>> from rummykit.bots import greedy_bot, play
    >>> match = play(rk.Gin(), [greedy_bot, greedy_bot], seed=1)
    >>> match.score_sheet().rows[-1].scores == match.scores
    True
    """

    hand_number: int
    """Which hand of the match it is, from 1."""
    dealer: int
    """The seat that dealt."""
    ending: Ending | enum.StrEnum
    """How the hand ended."""
    winner: int | None
    """The seat that won it, if one did."""
    points: tuple[int, ...]
    """By seat, what it scored."""
    scores: tuple[int, ...]
    """By seat, the running score after it."""


@attrs.frozen(kw_only=True)
class ScoreSheet(Tabular, PlainData):
    """A match's scores. It prints as a table, and shows as one in a notebook.

    >>> print(rk.Match.start(rk.Gin(), scores=[40, 12]).score_sheet())
    Hand        Seat 0  Seat 1
    Carried in      40      12
    Total           40      12
    Payments         0       0
    """

    carried_in: tuple[int, ...]
    """By seat, the scores that the match started with."""
    rows: tuple[ScoreRow, ...]
    """The finished hands."""
    bonuses: tuple[ScoreItem, ...]
    """The end bonuses, once the match is over."""
    totals: tuple[int, ...]
    """By seat, the score with those bonuses."""
    payments: tuple[Payment, ...]
    """By seat, the match in chips, or ``None`` where that is not known."""
    winner: int | None
    """The seat that has won the match, if one has."""
    resigned: int | None = None
    """The seat that has resigned, if one has."""
    games: tuple[ScoreSheet, ...] = ()
    """In Hollywood, each game's own sheet; the points above are then their sums."""
    _names: tuple[str, ...] = attrs.field(default=(), init=False, eq=False, repr=False)

    def _cells(self) -> Cells:
        """Lay the sheet out for people, with a set of columns for each game."""
        games = self.games or (self,)
        lines = [[say("sheet.hand"), *(head for game in games for head in game._heads())]]
        if any(self.carried_in):
            lines.append([say("sheet.carried-in"), *map(str, self.carried_in)])
        entries = [{row.hand_number: row for row in game.rows} for game in games]
        for row in self.rows:
            hand = say("sheet.row", number=row.hand_number, ending=ending_words(row.ending))
            cells = [
                str(points) if row.hand_number in rows and (points or seat == row.winner) else ""
                for rows in entries
                for seat, points in enumerate(rows.get(row.hand_number, row).points)
            ]
            lines.append([hand, *cells])
        for label in dict.fromkeys(item.message for game in games for item in game.bonuses):
            items = ([item for item in game.bonuses if item.message == label] for game in games)
            cells = [str(n or "") for own in items for n in add_up(own, len(self.totals))]
            lines.append([title(label), *cells])
        return [*lines, *_bottom_lines(games)]

    def _groups(self) -> list[Cell]:
        """Return, for Hollywood, the heading over each game's columns."""
        return [say("sheet.game", number=place + 1) for place in range(len(self.games))]

    def _summary(self) -> Cells:
        """Return, for Hollywood, a second table with the match's own totals and payments."""
        if not self.games:
            return []
        return [[say("sheet.all-games"), *self._heads()], *_bottom_lines([self])]

    def _heads(self) -> list[Cell]:
        marks = {self.winner: "sheet.winner", self.resigned: "sheet.resigned"}
        heads = (say(marks.get(seat, "sheet.seat"), seat=seat) for seat in range(len(self.totals)))
        return [title(head) for head in heads]

    def __str__(self) -> str:
        voice = Voice(printable(self._names))

        def table(lines: Cells) -> str:
            return columns([[voice.text(message_of(it)) for it in line] for line in lines])

        if not self.games:
            return table(self._cells())
        over = ["", *(text for group in self._groups() for text in (group, ""))]
        return f"{table([over, *self._cells()])}\n\n{table(self._summary())}"


def check_scores(rules: RuleSet, scores: Iterable[int] | None) -> tuple[int, ...]:
    """Return the scores that a caller carries in, if a match could go on from them."""
    given = by_seat("scores", [0] * rules.players if scores is None else scores, rules.players)
    carried = tuple(whole("Each score", score, -(10**9), 10**9) for score in given)
    if rules.match_end.hollywood and any(carried):
        raise SetupError(
            "Scores cannot be carried into Hollywood, whose games each have their own."
        )
    if (winner := rules.match_winner(carried, ())) is not None:
        raise SetupError(f"With scores {list(carried)}, seat {winner} has already won.")
    return carried


def blank_sheets(rules: RuleSet, scores: tuple[int, ...]) -> tuple[ScoreSheet, ...]:
    """Return a sheet for each game, before any hand is finished."""
    nothing = (0,) * len(scores)
    sheet = ScoreSheet(
        carried_in=scores, rows=(), bonuses=(), totals=scores, payments=nothing, winner=None
    )
    return (sheet,) * rules.match_end.games


def _payment_text(payment: int | None) -> Cell:
    if payment is None:
        return say("sheet.unknown")
    return f"{payment:+}" if payment else "0"


def _bottom_lines(games: Sequence[ScoreSheet]) -> Cells:
    paid = (_payment_text(payment) for game in games for payment in game.payments)
    return [
        [say("sheet.total"), *(str(n) for game in games for n in game.totals)],
        [say("sheet.payments"), *paid],
    ]
