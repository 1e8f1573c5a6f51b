"""The arithmetic of a match: what its finished hands add up to, and who has won."""

from __future__ import annotations

import bisect
import operator
from collections.abc import Iterable

import attrs

from rummykit._checks import by_seat, whole
from rummykit._engine.outcome import Outcome
from rummykit._engine.rule_set import RuleSet
from rummykit._engine.score_sheet import ScoreRow
from rummykit._engine.series import Series
from rummykit._errors import SetupError


def plus(*rows: Iterable[int]) -> tuple[int, ...]:
    """Add rows of numbers, seat by seat."""
    return tuple(map(sum, zip(*rows, strict=True)))


@attrs.frozen
class Ledger:
    """The finished hands. Adding one, or going back to one, does not depend on their number."""

    carried_in: tuple[int, ...]
    rows: Series[ScoreRow] = attrs.Factory(Series)
    outcomes: Series[Outcome] = attrs.Factory(Series)
    tallies: Series[tuple[int, ...]] = attrs.Factory(Series)
    """After each hand, by seat, how many hands have been won."""
    winner: int | None = None

    @classmethod
    def start(cls, rules: RuleSet, scores: Iterable[int] | None) -> Ledger:
        """Open a ledger with a caller's scores."""
        given = by_seat("scores", [0] * rules.players if scores is None else scores, rules.players)
        carried = tuple(whole("Each score", score, -(10**9), 10**9) for score in given)
        if (winner := rules.match_winner(carried, ())) is not None:
            raise SetupError(f"With scores {list(carried)}, seat {winner} has already won.")
        return cls(carried)

    @property
    def scores(self) -> tuple[int, ...]:
        """By seat, the running points."""
        return self.rows[-1].scores if self.rows else self.carried_in

    @property
    def hands_won(self) -> tuple[int, ...]:
        """By seat, how many hands have been won."""
        return self.tallies[-1] if self.tallies else (0,) * len(self.carried_in)

    def after(self, rules: RuleSet, number: int, dealer: int, outcome: Outcome) -> Ledger:
        """Enter a hand."""
        points = outcome.points
        scores = tuple(map(operator.add, self.scores, points))
        row = ScoreRow(number, dealer, outcome.ending, outcome.winner, points, scores)
        won = tuple(count + (seat == outcome.winner) for seat, count in enumerate(self.hands_won))
        outcomes = self.outcomes.plus(outcome)
        if rules._overrides_any("match_winner"):
            winner = rules.match_winner(scores, outcomes.whole())
        else:
            winner = rules._winner_by_tally(scores, won)
        return Ledger(
            self.carried_in, self.rows.plus(row), outcomes, self.tallies.plus(won), winner
        )

    def before(self, number: int) -> Ledger:
        """Return the ledger as it stood before the hand with this number was finished."""
        count = bisect.bisect_left(self.rows, number, key=lambda row: row.hand_number)
        return Ledger(
            self.carried_in,
            self.rows.first(count),
            self.outcomes.first(count),
            self.tallies.first(count),
            self.winner if count == len(self.rows) else None,
        )
