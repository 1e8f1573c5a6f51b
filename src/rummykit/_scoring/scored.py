"""The score of a match, read off its ledger."""

from __future__ import annotations

import abc
from typing import TYPE_CHECKING

import attrs

from rummykit._hand.outcome import Outcome, ScoreItem, add_up
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.score_sheet import ScoreSheet
from rummykit._history.series import Series
from rummykit._hooks import PlainData
from rummykit._scoring.ledger import Ledger, plus
from rummykit._words.errors import IllegalMoveError
from rummykit._words.play import say

if TYPE_CHECKING:
    from rummykit._match import Match


class Scored(PlainData, abc.ABC):
    """Whatever keeps a match's score."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def _ledger(self) -> Ledger: ...

        @property
        def rules(self) -> RuleSet:
            """The game being played."""

    @abc.abstractmethod
    def _for_hooks(self, ledger: Ledger) -> Match:
        """Return what the rule set's hooks are given, to settle this ledger."""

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
    def payments(self) -> tuple[int, ...]:
        """By seat, the match so far in chips, summing to zero.

        Scores carried in are not paid for themselves. They do count toward a shutout that doubles
        the winner's points, and that bonus is paid in full.
        """
        ledger = self._ledger
        games = ledger.each_game
        if ledger.winner is None:  # No hook is shown an end without a winner.
            games = tuple(attrs.evolve(game, winner=None, resigned=None) for game in games)
        paid = list(plus(*map(self._payments_of, games)))
        if ledger.resigned is not None and ledger.winner is not None:
            forfeit = max(paid[ledger.resigned], 0)
            paid[ledger.resigned] -= forfeit
            paid[ledger.winner] += forfeit
        return tuple(paid)

    @property
    def games(self) -> tuple[ScoreSheet, ...]:
        """A sheet for each game being scored. There are three in Hollywood, and otherwise one."""
        return self._sheets() or (self.score_sheet(),)

    def score_sheet(self) -> ScoreSheet:
        """Return the scores hand by hand, with bonuses, totals and payments."""
        return ScoreSheet(
            carried_in=self._ledger.carried_in,
            rows=self._ledger.rows.whole(),
            bonuses=self.bonuses,
            totals=self.totals,
            payments=self.payments,
            winner=self.winner,
            resigned=self._ledger.resigned,
            games=self._sheets(),
        )

    def _sheets(self) -> tuple[ScoreSheet, ...]:
        return tuple(self._sheet_of(game, self._payments_of(game)) for game in self._ledger.games)

    def _unplayed_sheets(self) -> tuple[ScoreSheet, ...]:
        """Return the games before any hand is finished, without asking a hook."""
        return tuple(self._sheet_of(game, game.tally.paid) for game in self._ledger.each_game)

    def _sheet_of(self, game: Ledger, payments: tuple[int, ...]) -> ScoreSheet:
        bonuses = self._bonuses_of(game)
        return ScoreSheet(
            carried_in=game.carried_in,
            rows=game.rows.whole(),
            bonuses=bonuses,
            totals=plus(game.scores, add_up(bonuses, self.rules.players)),
            payments=payments,
            winner=game.winner,
            resigned=game.resigned,
        )

    # A hook that is shown a winner is always shown a finished hand too.

    def _bonuses_of(self, game: Ledger) -> tuple[ScoreItem, ...]:
        if game.winner is None or not self._ledger.rows:
            return ()
        return self.rules.end_bonuses(self._for_hooks(self._with_a_hand(game)))

    def _payments_of(self, game: Ledger) -> tuple[int, ...]:
        if game.winner is not None and not self._ledger.rows:
            return self.rules._unplayed_payments(game.winner, game.scores)
        return self.rules.match_payments(self._for_hooks(self._with_a_hand(game)))

    def _with_a_hand(self, game: Ledger) -> Ledger:
        """Give a Hollywood game that was resigned with no entry the last hand, for no points."""
        if game.rows or game.winner is None:
            return game
        nothing, row, last = game.carried_in, self._ledger.rows[-1], self._ledger.outcomes[-1]
        return attrs.evolve(
            game,
            rows=Series([row._replace(winner=None, points=nothing, scores=nothing)]),
            outcomes=Series([attrs.evolve(last, winner=None, items=(), payments=nothing)]),
        )

    def _refuse_if_over(self) -> None:
        if self.is_over:
            raise match_over(self.winner, self._ledger.resigned)


def match_over(winner: int | None, resigned: int | None) -> IllegalMoveError:
    """Say that a match has ended, and how."""
    if resigned is not None:
        return IllegalMoveError(say("refusal.resigned", seat=resigned), "match.over")
    return IllegalMoveError(say("refusal.match-won", seat=winner), "match.over")
