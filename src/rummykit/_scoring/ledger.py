"""The arithmetic of a match: what its finished hands add up to, and who has won."""

from __future__ import annotations

import bisect
import operator
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import attrs

from rummykit._checks import by_seat, whole
from rummykit._errors import SetupError
from rummykit._hand.outcome import Ending, Outcome
from rummykit._hand.rule_set import RuleSet, sole_leader
from rummykit._hand.score_sheet import ScoreRow
from rummykit._history.series import Series


def plus(*rows: Iterable[int]) -> tuple[int, ...]:
    """Add rows of numbers, seat by seat."""
    return tuple(map(sum, zip(*rows, strict=True)))


class Tally(NamedTuple):
    """Running counts, kept so that the hands need never be counted again."""

    won: tuple[int, ...]
    paid: tuple[int, ...]
    scored: int

    def after(self, outcome: Outcome) -> Tally:
        """Count one more hand."""
        return Tally(
            tuple(count + (seat == outcome.winner) for seat, count in enumerate(self.won)),
            tuple(map(operator.add, self.paid, outcome.payments)),
            self.scored + (outcome.ending != Ending.DEAD),
        )


@attrs.frozen
class Ledger:
    """The finished hands. Adding one, or going back to one, does not depend on their number."""

    carried_in: tuple[int, ...]
    rows: Series[ScoreRow] = attrs.Factory(Series)
    outcomes: Series[Outcome] = attrs.Factory(Series)
    tallies: Series[Tally] = attrs.Factory(Series)
    winner: int | None = None
    resigned: int | None = None
    games: tuple[Ledger, ...] = ()
    """In Hollywood, each game's own ledger. This one then has their sums."""

    @classmethod
    def start(cls, rules: RuleSet, scores: Iterable[int] | None) -> Ledger:
        """Open a ledger with a caller's scores."""
        given = by_seat("scores", [0] * rules.players if scores is None else scores, rules.players)
        carried = tuple(whole("Each score", score, -(10**9), 10**9) for score in given)
        if rules._games_at_once > 1 and any(carried):
            raise SetupError(
                "Scores cannot be carried into Hollywood, whose games each have their own."
            )
        if (winner := rules.match_winner(carried, ())) is not None:
            raise SetupError(f"With scores {list(carried)}, seat {winner} has already won.")
        return cls._opened(rules, carried)

    @classmethod
    def _opened(cls, rules: RuleSet, carried: tuple[int, ...]) -> Ledger:
        if (count := rules._games_at_once) == 1:
            return cls(carried)
        nothing = (0,) * len(carried)
        return cls(nothing, games=tuple(cls(nothing) for _ in range(count)))

    @classmethod
    def resume(
        cls,
        rules: RuleSet,
        scores: tuple[int, ...],
        outcomes: Sequence[Outcome],
        dealers: Sequence[int],
    ) -> Ledger:
        """Rebuild the ledger that has reached these scores by these hands."""
        earned = plus([0] * len(scores), *(outcome.points for outcome in outcomes))
        ledger = cls._opened(rules, tuple(map(operator.sub, scores, earned)))
        for number, (dealer, outcome) in enumerate(zip(dealers, outcomes, strict=True), 1):
            ledger = ledger.after(rules, number, dealer, outcome)
        return ledger if outcomes else attrs.evolve(ledger, winner=rules.match_winner(scores, ()))

    @property
    def each_game(self) -> tuple[Ledger, ...]:
        """The ledger of each game being scored."""
        return self.games or (self,)

    @property
    def scores(self) -> tuple[int, ...]:
        """By seat, the running points."""
        return self.rows[-1].scores if self.rows else self.carried_in

    @property
    def tally(self) -> Tally:
        """The counts so far."""
        nothing = (0,) * len(self.carried_in)
        return self.tallies[-1] if self.tallies else Tally(nothing, nothing, 0)

    @property
    def is_over(self) -> bool:
        """Whether the match has been won or resigned."""
        return self.winner is not None or self.resigned is not None

    def after(self, rules: RuleSet, number: int, dealer: int, outcome: Outcome) -> Ledger:
        """Enter a hand."""
        points, games = outcome.points, self.games
        if games:
            entered = self._games_for(outcome.winner)
            points = tuple(len(entered) * own for own in points)
            games = tuple(
                game.after(rules, number, dealer, outcome) if place in entered else game
                for place, game in enumerate(games)
            )
        scores = tuple(map(operator.add, self.scores, points))
        row = ScoreRow(number, dealer, outcome.ending, outcome.winner, points, scores)
        outcomes, tally = self.outcomes.plus(outcome), self.tally.after(outcome)
        if games:
            winners = [game.winner for game in games]
            winner = None if None in winners else max(winners, key=winners.count)
        elif rules._overrides("match_winner"):
            winner = rules.match_winner(scores, outcomes.whole())
        else:
            winner = rules._winner_by_tally(scores, tally.won, tally.scored)
        rows, tallies = self.rows.plus(row), self.tallies.plus(tally)
        return Ledger(self.carried_in, rows, outcomes, tallies, winner, games=games)

    def _games_for(self, winner: int | None) -> list[int]:
        """List the open games in which a seat has an entry, and the first in which it has none."""
        if winner is None:
            return []
        still_open = [place for place, game in enumerate(self.games) if not game.is_over]
        begun = [place for place in still_open if self.games[place].tally.won[winner]]
        return begun + [place for place in still_open if place not in begun][:1]

    def resigned_by(self, rules: RuleSet, seat: int) -> Ledger:
        """End the match in favour of the sole leader among the other seats, if there is one."""
        others = [other for other in range(rules.players) if other != seat]
        winner = sole_leader(rules, self.scores, others) if others else None
        games = tuple(
            game if game.is_over else game.resigned_by(rules, seat) for game in self.games
        )
        return attrs.evolve(self, winner=winner, resigned=seat, games=games)

    def before(self, number: int) -> Ledger:
        """Return the ledger as it stood before the hand with this number was finished."""
        count = bisect.bisect_left(self.rows, number, key=lambda row: row.hand_number)
        return Ledger(
            self.carried_in,
            self.rows.first(count),
            self.outcomes.first(count),
            self.tallies.first(count),
            self.winner if count == len(self.rows) and self.resigned is None else None,
            games=tuple(game.before(number) for game in self.games),
        )
