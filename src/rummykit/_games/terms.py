"""The terms of a hand of a built-in game: what the kernels, and the bots beside them, are given."""

from __future__ import annotations

import functools

import attrs


@attrs.frozen(kw_only=True, cache_hash=True)
class Terms:
    """How one hand is played and priced. A field with no description is the option of that name."""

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
    has_knock_card: bool = False
    """Whether the deal sets a card aside, to stand in for the first pile card."""
    forced_knock_after: int | None = None
    dealer_first_turn_gin: bool = True
    turns_counted: int = 0
    """How far ``extra.turns`` counts."""
    melds_are_moves: bool = False
    """Whether the players lay their own cards down after a knock."""

    # When the hand dies.
    stock_floor: int = 2
    last_discard_knock: bool = False
    stall_limit: int = 0

    # The price of a knock.
    knock_bonus: int = 0
    gin_bonus: int = 0
    undercut_bonus: int = 0
    undercut_gin_bonus: int | None = None
    big_gin_bonus: int | None = None
    tie_undercuts: bool = True
    doubled: bool = False
    """Whether the first pile card has doubled this hand's points."""
    counted_boxes: tuple[int, ...] = (0, 0, 0)
    """The points in boxes that are part of the hand's: for a knock, for gin and for an undercut."""

    # Boat House Rum.
    turnovers: int = 0
    reshuffle: bool = False
    second_card: str = "either"

    @property
    def deadwood_may_win(self) -> bool:
        """Whether a hand can be won with cards unmatched."""
        return self.knock_limit > 0 or self.forced_knock_after is not None


# Bots ask for a hand's terms on every move, and few values ever occur.
shared_terms = functools.lru_cache(maxsize=256)(Terms)
