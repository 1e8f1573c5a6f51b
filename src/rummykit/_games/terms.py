"""The terms of a hand of a built-in game. Its own rules, the kernels and the bots all read them."""

from __future__ import annotations

import attrs

from rummykit.extend import Ending


@attrs.frozen(kw_only=True, cache_hash=True)
class Terms:
    """How a hand is played and priced.

    A field takes its value from the game's option of the same name, which describes it. A game
    with no such option gets the default here.
    """

    players: int
    hand_size: int
    keep_taken: bool
    one_card_turns: bool
    """Whether a turn is always one card in and one out, as in the Gin games."""

    # The Gin games: the turn.
    opening: str = "normal"
    take_after_passes: bool = False
    knock_limit: int = 0
    """This hand's limit, which the first pile card may have lowered."""
    limit_from_upcard: bool = False
    ace_upcard_limit: int = 0
    forced_knock_after: int | None = None
    dealer_first_turn_gin: bool = True
    showdown: str = "auto"

    # When the hand dies.
    stock_floor: int = 2
    last_discard_knock: bool = False
    stall_limit: int = 0

    # The price of a knock.
    gin_bonus: int = 0
    undercut_bonus: int = 0
    big_gin_bonus: int | None = None
    tie_undercuts: bool = True
    doubled: bool = False
    """Whether the first pile card has doubled this hand's points."""
    box_bonus: int = 0
    gin_boxes: int = 0
    undercut_boxes: int = 0
    boxes_count: bool = False
    boxes_double: bool = False

    # Boat House Rum.
    turnovers: int = 0
    reshuffle: bool = False
    second_card: str = "either"

    turns_counted: int = attrs.field(init=False)
    """How far ``extra.turns`` counts. Any further would tell apart positions that play alike."""

    @turns_counted.default
    def _last_turn_that_matters(self) -> int:
        if self.forced_knock_after is not None:
            return 2 * (self.forced_knock_after - 1)
        return 0 if self.dealer_first_turn_gin else 2

    @property
    def deadwood_may_win(self) -> bool:
        """Whether a hand can be won with cards unmatched."""
        return self.knock_limit > 0 or self.forced_knock_after is not None

    @property
    def melds_are_moves(self) -> bool:
        """Whether the players lay their own cards down after a knock."""
        return self.showdown == "manual"

    def boxes(self, ending: str) -> int:
        """Return the points in boxes for a hand won this way."""
        if ending in (Ending.GIN, Ending.BIG_GIN):
            extra = self.gin_boxes
        else:
            extra = self.undercut_boxes if ending == Ending.UNDERCUT else 0
        return self.box_bonus * (1 + extra * (2 if self.doubled and self.boxes_double else 1))

    def counted_boxes(self, ending: str) -> int:
        """Return those boxes if they are part of the hand's points, and otherwise 0."""
        return self.boxes(ending) if self.boxes_count else 0
