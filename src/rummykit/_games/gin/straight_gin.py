"""Straight Gin: Gin Rummy in which only gin wins a hand."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal

import attrs

from rummykit._games.gin import validation
from rummykit._games.gin.extra import shared_extra
from rummykit._games.gin.family import GinFamily
from rummykit._games.gin.scoring import is_shutout
from rummykit.extend import (
    Card,
    Draft,
    Ending,
    GameState,
    Outcome,
    SetupError,
    option,
)


@attrs.frozen(kw_only=True, repr=False)
class StraightGin(GinFamily):
    """Straight Gin. With no arguments, the base game; :doc:`/games/straight-gin` lists the options.

    An option that is out of range, or cannot go with another, raises :class:`SetupError`.

    >>> rk.StraightGin(hands_to_win=2)
    StraightGin(hands_to_win=2)
    """

    _built_in = _gin_only = True
    game_id = "straight_gin"
    name = "Straight Gin"

    ace_value: int = option(11, least=1)
    """What a loose ace counts."""
    gin_bonus: int = option(20)
    """Points for gin, beside the other player's deadwood."""
    undercut_bonus: int = option(10)
    """Points for undercutting a forced knock."""
    hands_to_win: int | None = option(None, least=1)
    """If set, the first to win this many hands wins, and ``target`` is ignored. 2 is the best of
    three, and 4 is Rummy Rulebook's best of seven."""
    dealer_first_turn_gin: bool = option(True)
    """Whether the dealer may go gin on their first turn."""
    forced_knock_after: int | None = option(None, least=2)
    """If set, the turn on which a player must knock, whatever their deadwood."""
    stake: int | None = option(None, least=1)
    """If set, what the loser of the match pays, whatever the margin, as in Rummy Rulebook's account
    of Scarne's game."""
    stake_doubles_on: Literal["gin", "shutout", "never"] | None = option(
        None, choices=["gin", "shutout", "never"]
    )
    """When that stake is doubled: if the last hand was won by gin; if the loser has no points, as
    in Rummy Rulebook's account; or never. It must be given with ``stake``."""

    def __attrs_post_init__(self) -> None:
        if (self.stake is None) != (self.stake_doubles_on is None):
            raise SetupError(
                "stake and stake_doubles_on ('gin', 'shutout' or 'never') go together: "
                "give both or neither."
            )
        if self.hands_to_win and self._hands_to_play:
            raise SetupError("hands_to_play and hands_to_win each end the match: give only one.")

    # The dealer's first turn, and the forced knock.

    def infer(self, draft: Draft) -> None:
        # Each turn that began with a draw has left the pile one card longer.
        turns = len(draft.pile) + len(draft.taken) - (self.opening != "eleven")
        draft.extra = shared_extra(0, False, 0, min(max(turns, 0), self._terms.turns_counted))

    def check_position(self, state: GameState) -> None:
        validation.check_position(self, state, limits={0}, may_double=False)

    def score_counts(
        self, seat: int, deadwood: Sequence[Any], *, upcard: Card | None, big_gin: bool
    ) -> Outcome:
        return self._score_counted(seat, deadwood, shared_extra(0, False, 0, 0), big_gin)

    # Scarne's stake.

    def match_payments(self, match: Any) -> tuple[int, ...]:
        if self.stake is None:
            return super().match_payments(match)
        if match.winner is None:
            return (0, 0)
        gin = match.outcomes[-1].ending is Ending.GIN
        shutout = is_shutout(match.scores, match.winner, match._ledger.resigned)
        return self._stake_to(match.winner, gin=gin, shutout=shutout)

    def _unplayed_payments(self, winner: int, scores: Sequence[int]) -> tuple[int, ...]:
        return self._stake_to(winner, gin=False, shutout=is_shutout(scores, winner, 1 - winner))

    def _stake_to(self, winner: int, *, gin: bool, shutout: bool) -> tuple[int, ...]:
        doubled = {"gin": gin, "shutout": shutout}.get(self.stake_doubles_on or "never")
        stake = (self.stake or 0) * (2 if doubled else 1)
        return (stake, -stake) if winner == 0 else (-stake, stake)
