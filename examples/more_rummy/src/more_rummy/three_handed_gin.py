"""Three-handed Gin: the dealer sits out, and the other two play a hand of Gin."""

from typing import Literal

import attrs

import rummykit as rk
from rummykit.extend import option


@attrs.frozen(kw_only=True, repr=False)
class ThreeHandedGin(rk.Gin):
    """Each player keeps their own score, and only the loser of a hand pays its winner."""

    game_id = "three_handed_gin"
    name = "Three-handed Gin"
    players = 3
    score_counts = rk.Gin.score_counts

    next_dealer: Literal["loser"] = option("loser", choices=["loser"])

    def cards_dealt(self, seat: int, dealer: int) -> int:
        return 0 if seat == dealer else self.hand_size

    def dealer_after(self, state: rk.GameState) -> int:
        if state.outcome is None or state.outcome.winner is None:
            return state.dealer
        [loser] = {0, 1, 2} - {state.dealer, state.outcome.winner}
        return loser
