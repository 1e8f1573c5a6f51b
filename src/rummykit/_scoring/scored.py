"""The score of a match, read off its ledger."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs

from rummykit._hand.outcome import Outcome, Payment, ScoreItem, add_payments, add_up, plus
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.score_sheet import ScoreSheet
from rummykit._hand.view import match_over
from rummykit._hooks import PlainData
from rummykit._scoring.ledger import Ledger
from rummykit._scoring.names import seat_of
from rummykit._words.play import say


class Scored(PlainData):
    """Whatever keeps a match's score."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def _ledger(self) -> Ledger: ...

        @property
        def rules(self) -> RuleSet:
            """The game being played."""

    @property
    def _names(self) -> tuple[str, ...]:
        """The players' names. A match has none."""
        return getattr(self, "names", ())

    def _seat(self, what: str, seat: int | str) -> int:
        """Return the seat with this number or name."""
        return seat_of(what, seat, self._names, self.rules.players)

    @property
    def scores(self) -> tuple[int, ...]:
        """By seat, the running points, without end bonuses. In Hollywood, the sum of the games."""
        return self._ledger.scores

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        """How each finished hand ended."""
        return self._ledger.outcomes.whole()

    @property
    def winner(self) -> int | None:
        """The seat that has won the match, or ``None`` until one has."""
        return self._ledger.winner

    @property
    def is_over(self) -> bool:
        """Whether the match has ended."""
        return self._ledger.is_over

    @property
    def bonuses(self) -> tuple[ScoreItem, ...]:
        """The end bonuses, itemised; none until the match is over."""
        games = () if self.winner is None else self._ledger.each_game
        return tuple(bonus for game in games for bonus in self._bonuses_of(game))

    @property
    def totals(self) -> tuple[int, ...]:
        """By seat, the points with end bonuses."""
        return plus(self.scores, add_up(self.bonuses, self.rules.players))

    @property
    def payments(self) -> tuple[Payment, ...]:
        """By seat, the match so far in chips, summing to zero.

        Scores carried in are not paid for themselves. They do count toward a shutout that doubles
        the winner's points, and that bonus is paid in full. A seat has ``None`` if a hand that
        was scored by its points alone does not tell what that seat paid.
        """
        ledger = self._ledger
        games = ledger.each_game
        if ledger.winner is None:  # A closed Hollywood game's bonuses wait for the match's end.
            games = tuple(attrs.evolve(game, winner=None) for game in games)
        paid = add_payments(*map(self._payments_of, games))
        if ledger.resigned is not None and ledger.winner is not None:
            ahead, forfeit = paid[ledger.resigned], list[Payment]([0] * len(paid))
            forfeit[ledger.winner] = None if ahead is None else max(ahead, 0)
            forfeit[ledger.resigned] = None if ahead is None else -max(ahead, 0)
            return add_payments(paid, forfeit)
        return paid

    @property
    def games(self) -> tuple[ScoreSheet, ...]:
        """A sheet for each game being scored. There are three in Hollywood, and otherwise one."""
        return self._sheets() or (self.score_sheet(),)

    def score_sheet(self) -> ScoreSheet:
        """Return the scores hand by hand, with bonuses, totals and payments."""
        return self._sheet(self._ledger, self.bonuses, self.payments, self._sheets())

    def _sheets(self) -> tuple[ScoreSheet, ...]:
        """Return each Hollywood game's own sheet."""
        games = self._ledger.games
        return tuple(self._sheet(it, self._bonuses_of(it), self._payments_of(it)) for it in games)

    def _sheet(
        self,
        ledger: Ledger,
        bonuses: tuple[ScoreItem, ...],
        payments: tuple[Payment, ...],
        games: tuple[ScoreSheet, ...] = (),
    ) -> ScoreSheet:
        return ScoreSheet(
            carried_in=ledger.carried_in,
            rows=ledger.rows.whole(),
            bonuses=bonuses,
            totals=plus(ledger.scores, add_up(bonuses, self.rules.players)),
            payments=payments,
            winner=ledger.winner,
            resigned=ledger.resigned,
            games=games,
        )._headed_by(self._names)

    def _bonuses_of(self, game: Ledger) -> tuple[ScoreItem, ...]:
        bonuses = self._earned_in(game)
        if not self._counts_twice(game):
            return bonuses
        again = enumerate(plus(game.scores, add_up(bonuses, self.rules.players)))
        label = say("score.last-game")
        return *bonuses, *(ScoreItem(seat, label, points) for seat, points in again if points)

    def _earned_in(self, game: Ledger) -> tuple[ScoreItem, ...]:
        """Return the rule set's bonuses for a game. There are none before a hand is finished."""
        if game.winner is None or not self._ledger.rows:
            return ()
        return self.rules.end_bonuses(game.standing(self.rules))

    def _payments_of(self, game: Ledger) -> tuple[Payment, ...]:
        try:
            paid = self.rules.match_payments(game.standing(self.rules, self._earned_in(game)))
        except TypeError:
            if None not in game.counts.paid:
                raise
            return (None,) * self.rules.players  # A plug-in's sum needed an unknown payment.
        return add_payments(paid, paid) if self._counts_twice(game) else paid

    def _counts_twice(self, game: Ledger) -> bool:
        games = self._ledger.games
        is_last = bool(games) and game is games[-1]
        return is_last and self.is_over and self.rules.match_end.last_game_doubles

    def _refuse_if_over(self) -> None:
        if self.is_over:
            raise match_over(self.winner, self._ledger.resigned)
