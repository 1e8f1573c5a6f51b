"""A match's scores, hand by hand."""

from __future__ import annotations

import enum
from typing import NamedTuple

import attrs

from rummykit._engine.outcome import Ending, ScoreItem, add_up, ending_words
from rummykit._engine.text import columns
from rummykit._hooks import PlainData, Tabular
from rummykit._words.message import title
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
    payments: tuple[int, ...]
    """By seat, the match in chips."""
    winner: int | None
    """The seat that has won the match, if one has."""
    resigned: int | None = None
    """The seat that has resigned, if one has."""

    def _cells(self) -> list[list[str]]:
        """Lay the sheet out for people: a heading, the lines, then totals and payments."""
        seats = range(len(self.totals))
        marks = {self.winner: "sheet.winner", self.resigned: "sheet.resigned"}
        heads = [say(marks.get(seat, "sheet.seat"), seat=seat) for seat in seats]
        lines = [[str(say("sheet.hand")), *(str(title(head)) for head in heads)]]
        if any(self.carried_in):
            lines.append([str(say("sheet.carried-in")), *map(str, self.carried_in)])
        for row in self.rows:
            cells = [str(n) if n or seat == row.winner else "" for seat, n in enumerate(row.points)]
            hand = say("sheet.row", number=row.hand_number, ending=ending_words(row.ending))
            lines.append([str(hand), *cells])
        for label in dict.fromkeys(item.label for item in self.bonuses):
            points = add_up([item for item in self.bonuses if item.label == label], len(seats))
            lines.append([str(title(label)), *(str(n or "") for n in points)])
        lines.append([str(say("sheet.total")), *map(str, self.totals)])
        lines.append([str(say("sheet.payments")), *(f"{n:+}" if n else "0" for n in self.payments)])
        return lines

    def __str__(self) -> str:
        return columns(self._cells())
