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
    MatchEnd,
    Outcome,
    SetupError,
    Standing,
    option,
)


@attrs.frozen(kw_only=True, repr=False)
class StraightGin(GinFamily):
    """Straight Gin. With no arguments, the base game; :doc:`/games/straight-gin` lists the options.

    An option that is out of range, or cannot go with another, raises :class:`SetupError`.

    >>> rk.StraightGin(hands_to_win=2)
    StraightGin(hands_to_win=2)
    """

    _gin_only = True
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
        super().__attrs_post_init__()
        if (self.stake is None) != (self.stake_doubles_on is None):
            raise SetupError(
                "stake and stake_doubles_on ('gin', 'shutout' or 'never') go together: "
                "give both or neither."
            )
        if self.hands_to_win and self.hands_to_play:
            raise SetupError("hands_to_play and hands_to_win each end the match: give only one.")

    # The dealer's first turn, and the forced knock.

    def infer(self, draft: Draft) -> None:
        # Each turn that began with a draw has left the pile one card longer.
        turns = len(draft.pile) + len(draft.taken) - (self.opening != "eleven")
        draft.extra = shared_extra(0, False, 0, min(max(turns, 0), self._turns_counted))

    def check_position(self, state: GameState) -> None:
        validation.check_position(self, state, limits={0}, may_double=False)

    def score_counts(
        self, seat: int, deadwood: Sequence[Any], *, upcard: Card | None, big_gin: bool
    ) -> Outcome:
        return self._score_counted(seat, deadwood, upcard, big_gin)

    # The end of the match, and Scarne's stake.

    @property
    def match_end(self) -> MatchEnd:
        """At the target, or after ``hands_to_play`` or ``hands_to_win``."""
        return MatchEnd(
            target=self.target,
            hands_to_play=self.hands_to_play,
            hands_to_win=self.hands_to_win,
            ties_play_on=False,
        )

    def match_payments(self, standing: Standing, /) -> tuple[int, ...]:
        if self.stake is None:
            return super().match_payments(standing)
        if standing.winner is None:
            return (0, 0)
        doubles = {
            "gin": any(last.ending is Ending.GIN for last in standing.outcomes[-1:]),
            "shutout": is_shutout(standing, standing.winner),
        }
        stake = self.stake * (2 if doubles.get(self.stake_doubles_on or "never") else 1)
        return (stake, -stake) if standing.winner == 0 else (-stake, stake)
