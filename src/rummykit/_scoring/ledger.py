"""The arithmetic of a match: what its finished hands add up to, and who has won."""

from __future__ import annotations

import bisect
import operator
from collections.abc import Sequence
from typing import NamedTuple

import attrs

from rummykit._checks import BySeat
from rummykit._errors import SetupError
from rummykit._hand.match_end import Standing, sole_leader, winner_by_counts
from rummykit._hand.outcome import Ending, Outcome, Payment, ScoreItem, add_payments, plus
from rummykit._hand.rule_set import RuleSet, check_rules
from rummykit._hand.score_sheet import ScoreRow, check_scores
from rummykit._scoring.names import by_player
from rummykit._series import Series


def games_entered(is_open: Sequence[bool], has_entry: Sequence[bool]) -> list[int]:
    """List the Hollywood games that a seat's win goes in.

    They are the open games in which the seat has an entry, and the first open one in which it has
    none.
    """
    still_open = [game for game, open_ in enumerate(is_open) if open_]
    begun = [game for game in still_open if has_entry[game]]
    return begun + [game for game in still_open if not has_entry[game]][:1]


class Counts(NamedTuple):
    """Running counts, kept so that the hands need never be counted again."""

    won: tuple[int, ...]
    """By seat, the hands won."""
    paid: tuple[Payment, ...]
    """By seat, the sum of the hands' payments."""
    scored: int
    """How many hands were not dead."""

    def after(self, outcome: Outcome) -> Counts:
        """Count one more hand."""
        return Counts(
            tuple(count + (seat == outcome.winner) for seat, count in enumerate(self.won)),
            add_payments(self.paid, outcome.payments),
            self.scored + (outcome.ending != Ending.DEAD),
        )


@attrs.frozen
class Ledger:
    """The finished hands. Adding one, or going back to one, does not depend on their number."""

    carried_in: tuple[int, ...]
    rows: Series[ScoreRow] = attrs.Factory(Series)
    outcomes: Series[Outcome] = attrs.Factory(Series)
    running: Series[Counts] = attrs.Factory(Series)
    winner: int | None = None
    resigned: int | None = None
    games: tuple[Ledger, ...] = ()
    """In Hollywood, each game's own ledger. This one then has their sums."""

    @classmethod
    def start(
        cls, rules: RuleSet, scores: BySeat[int] | None, names: tuple[str, ...] = ()
    ) -> Ledger:
        """Open a ledger with a caller's scores."""
        if scores is not None:
            scores = by_player("scores", scores, names, rules.players)
        return cls._opened(rules, check_scores(rules, scores))

    @classmethod
    def _opened(cls, rules: RuleSet, carried: tuple[int, ...]) -> Ledger:
        if (count := rules.match_end.games) == 1:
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
    def counts(self) -> Counts:
        """The counts so far."""
        nothing = (0,) * len(self.carried_in)
        return self.running[-1] if self.running else Counts(nothing, nothing, 0)

    @property
    def is_over(self) -> bool:
        """Whether the match has been won or resigned."""
        return self.winner is not None or self.resigned is not None

    def standing(self, rules: RuleSet, bonuses: tuple[ScoreItem, ...] = ()) -> Standing:
        """Return what the rule set's hooks are shown. A resignation that nobody won is left out."""
        return Standing(
            rules=rules,
            hand_number=self.rows[-1].hand_number if self.rows else 0,
            scores=self.scores,
            hand_payments=self.counts.paid,
            winner=self.winner,
            resigned=None if self.winner is None else self.resigned,
            bonuses=bonuses,
            outcomes=self.outcomes,
        )

    def next_rules(self, rules: RuleSet) -> RuleSet:
        """Return the rules of the hand that follows those entered."""
        own = rules.for_hand(self.standing(rules))
        if own is not rules and check_rules(own).players != rules.players:
            raise SetupError("for_hand cannot change players: deal a seat no cards instead.")
        return own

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
        scores = plus(self.scores, points)
        row = ScoreRow(number, dealer, outcome.ending, outcome.winner, points, scores)
        outcomes, counts = self.outcomes.plus(outcome), self.counts.after(outcome)
        if games:
            winners = [game.winner for game in games]
            winner = None if None in winners else max(winners, key=winners.count)
        elif rules._overrides.match_winner:
            winner = rules.match_winner(scores, outcomes.whole())
        else:
            winner = winner_by_counts(rules, scores, counts.won, counts.scored)
        rows, running = self.rows.plus(row), self.running.plus(counts)
        return Ledger(self.carried_in, rows, outcomes, running, winner, games=games)

    def _games_for(self, winner: int | None) -> list[int]:
        if winner is None:
            return []
        has_entry = [game.counts.won[winner] > 0 for game in self.games]
        return games_entered([not game.is_over for game in self.games], has_entry)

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
            self.running.first(count),
            self.winner if count == len(self.rows) and self.resigned is None else None,
            games=tuple(game.before(number) for game in self.games),
        )
