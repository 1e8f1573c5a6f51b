"""What a simulation found."""

from __future__ import annotations

import dataclasses
from typing import NamedTuple

import attrs

from rummykit._hand.rule_set import RuleSet
from rummykit._hand.text import columns
from rummykit._history.rows import HandRow
from rummykit._hooks import Tabular


class Estimate(NamedTuple):
    """A measured figure and its 95% interval.

    >>> from rummykit.bots import Estimate
    >>> Estimate(0.66, 0.64, 0.68).low > 0.5
    True
    """

    value: float
    """What was measured."""
    low: float
    """The bottom of the interval."""
    high: float
    """The top of the interval."""


class MatchRow(NamedTuple):
    """How one bot did in one match. ``pandas.DataFrame(report.rows)`` has these columns.

    >>> from rummykit.bots import greedy_bot, simulate
    >>> rows = simulate(rk.Gin(), [greedy_bot] * 2, matches=2, seed=1, hands=1).rows
    >>> [(row.match, row.bot, row.seat) for row in rows[:3]]
    [(0, 'greedy_bot', 0), (0, 'greedy_bot #2', 1), (1, 'greedy_bot', 1)]
    """

    match: int
    """The match's number, from 0."""
    seed: int
    """Its seed for :func:`play`. Matches with one seed have the same decks."""
    bot: str
    """The bot's name."""
    seat: int
    """Where it sat."""
    won: bool
    """Whether it won the match or, if that was cut short, was the sole leader."""
    points: int
    """Its score, without end bonuses."""
    payment: int
    """The match in chips."""
    hands: int
    """How many hands the match had."""


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class BotHandRow(HandRow):
    """How one bot did in one hand: a :class:`~rummykit.HandRow` that says whose it is.

    >>> from rummykit.bots import greedy_bot, random_bot, simulate
    >>> rows = simulate(rk.Gin(), [greedy_bot, random_bot], matches=2, seed=1, hands=1).hand_rows
    >>> [(row.match, row.seat, row.won) for row in rows if row.bot == "greedy_bot"]
    [(0, 0, True), (1, 1, True)]
    """

    match: int
    """The match's number, from 0."""
    seed: int
    """Its seed for :func:`play`. Matches with one seed have the same decks."""
    bot: str
    """The bot's name."""


@attrs.frozen(kw_only=True)
class Report(Tabular):
    """The result of :func:`simulate`. It prints as a table, and shows as one in a notebook.

    >>> from rummykit.bots import greedy_bot, random_bot, simulate
    >>> report = simulate(rk.Gin(), [greedy_bot, random_bot], matches=10, seed=1)
    >>> report.names, report.win_rates[0].value
    (('greedy_bot', 'random_bot'), 1.0)
    """

    rules: RuleSet
    """The game played."""
    seed: int
    """The seed that gives this report again."""
    matches: int
    """How many matches were played."""
    hands: int
    """How many hands they had in all."""
    names: tuple[str, ...]
    """The bots' names, in the order given."""
    win_rates: tuple[Estimate, ...]
    """By bot, the share of matches won."""
    points_per_hand: tuple[Estimate, ...]
    """By bot, the points scored in an average hand."""
    net_points_per_hand: tuple[Estimate, ...] = ()
    """By bot, its payment (points won less points lost) for an average hand of the same decks."""
    win_rates_by_seat: tuple[Estimate, ...] = ()
    """By seat, the share of matches won, whoever sat there. Seat 0 leads the first hand."""
    net_points_by_seat: tuple[Estimate, ...] = ()
    """By seat, the payment for an average hand, whoever sat there."""
    endings: tuple[tuple[str, Estimate], ...]
    """Each ending that occurred, commonest first, with its share of the hands."""
    rows: tuple[MatchRow, ...] = attrs.field(repr=False)
    """One row for each bot in each match."""
    hand_rows: tuple[BotHandRow, ...] = attrs.field(default=(), repr=False)
    """One row for each bot in each hand."""

    def _cells(self) -> list[list[str]]:
        def line(label: str, figure: Estimate, style: str) -> list[str]:
            value, low, high = (format(number, style) for number in figure)
            return [label, value, f"{low} to {high}"]

        heading = f"{self.rules.name}: {self.matches:,} matches, {self.hands:,} hands"
        wins = zip(self.names, self.win_rates, strict=True)
        points = zip(self.names, self.points_per_hand, strict=True)
        net = zip(self.names, self.net_points_per_hand, strict=False)
        seat_wins, seat_net = enumerate(self.win_rates_by_seat), enumerate(self.net_points_by_seat)
        return [
            [heading, "Measured", "95% interval"],
            *(line(f"{name}: wins", rate, ".1%") for name, rate in wins),
            *(line(f"{name}: points a hand", mean, ".2f") for name, mean in points),
            *(line(f"{name}: net points a hand", mean, "+.2f") for name, mean in net),
            *(line(f"Seat {seat}: wins", rate, ".1%") for seat, rate in seat_wins),
            *(line(f"Seat {seat}: net points a hand", mean, "+.2f") for seat, mean in seat_net),
            *(
                line(f"Ending: {end.replace('_', ' ')}", share, ".1%")
                for end, share in self.endings
            ),
        ]

    def __str__(self) -> str:
        return columns(self._cells())
