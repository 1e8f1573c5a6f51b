"""The options that the Gin games share, and Gin's presets."""

from __future__ import annotations

import functools
from typing import ClassVar, Literal, TypedDict

import attrs

from rummykit._games.base import RUNS, KernelGame
from rummykit.extend import MeldRules, Runs, SetupError, option


class _Unvaried(KernelGame):
    """What the options of one Gin game come to in the other, which lacks them."""

    knock_limit: int = 0
    knock_bonus: int = 0
    undercut_gin_bonus: int | None = None
    big_gin_bonus: int | None = None
    limit_from_upcard: bool = False
    ace_upcard_limit: int = 0
    spades_double: bool = False
    last_discard_knock: bool = False
    showdown: str = "auto"
    box_bonus: int = 0
    gin_boxes: int = 0
    undercut_boxes: int = 0
    boxes_count: bool = False
    boxes_double: bool = False
    dealer_first_turn_gin: bool = True
    forced_knock_after: int | None = None

    @functools.cached_property
    def _turns_counted(self) -> int:
        """How far ``extra.turns`` counts. Any further would part positions that play alike."""
        if self.forced_knock_after is not None:
            return 2 * (self.forced_knock_after - 1)
        return 0 if self.dealer_first_turn_gin else 2


@attrs.frozen(kw_only=True, repr=False)
class SharedOptions(_Unvaried):
    """The options of both Gin Rummy and Straight Gin."""

    _gin_only: ClassVar[bool] = False

    hand_size: int = option(10, least=3, most=15)
    """Cards dealt to each player."""
    ace_value: int = option(1, least=1)
    """What a loose ace counts."""
    runs: Runs = option("ace_low", choices=RUNS)
    """Where an ace may go in a run. ``"ace_low"`` allows A-2-3, ``"high_or_low"`` adds Q-K-A, and
    ``"wrap"`` adds K-A-2."""
    gin_bonus: int = option(25)
    """Points for gin, beside the defender's deadwood."""
    undercut_bonus: int = option(25)
    """Points for an undercut, beside the difference."""
    tie_undercuts: bool = option(True)
    """Whether a defender who is level with the knocker undercuts. If not, the knocker wins the hand
    for no points."""
    keep_taken: bool = option(True)
    """Whether a card taken from the pile must be kept for that turn."""
    stall_limit: int = option(50, least=1)
    """How many turns in a row may begin with ``take`` before the hand is dead. It stops two players
    from passing cards through the pile for ever."""
    stock_floor: int = option(2, most=44, added=True)
    """The stock cards left at which a discard ends the hand dead. 0 plays the stock out."""
    opening: Literal["normal", "offer", "eleven"] = option(
        "normal", choices=["normal", "offer", "eleven"]
    )
    """How a hand starts. ``"normal"`` is an ordinary turn. ``"offer"`` offers the first pile card
    to each player. ``"eleven"`` deals it to the non-dealer, as RLCard does; if an option reads
    that card, the next is set aside face up in its place, as the knock card."""
    take_after_passes: bool = option(False, added=True)
    """Whether, after both have passed the offer, the non-dealer may take that card after all."""
    next_dealer: Literal["alternate", "winner", "loser"] = option(
        "alternate", choices=["alternate", "winner", "loser"]
    )
    """Who deals after a scored hand. A dead hand always keeps its dealer."""
    target: int = option(100, least=1)
    """The score that ends the match. Rummy Rulebook gives 150 for Oklahoma Gin."""
    hands_to_play: int | None = option(None, least=1, added=True)
    """If set, the match ends after this many hands, dead ones not counted, and ``target`` is
    ignored. The sole leader wins."""

    def __attrs_post_init__(self) -> None:
        floor, stock = self.stock_floor, 51 - 2 * self.hand_size - self._has_knock_card
        if floor >= stock:
            raise SetupError(
                f"stock_floor must be less than the {stock} cards that the deal leaves in the "
                f"stock, not {floor}."
            )

    @property
    def _has_knock_card(self) -> bool:
        """Whether a card is set aside to do what the first pile card would, had there been one."""
        return self.opening == "eleven" and (self.limit_from_upcard or self.spades_double)

    def _make_meld_rules(self) -> MeldRules:
        return MeldRules.from_ace_value(self.ace_value, runs=self.runs)


class GinOptions(TypedDict, total=False):
    """Any of the keyword arguments of ``Gin``."""

    hand_size: int
    ace_value: int
    runs: Runs
    gin_bonus: int
    undercut_bonus: int
    tie_undercuts: bool
    keep_taken: bool
    stall_limit: int
    stock_floor: int
    opening: Literal["normal", "offer", "eleven"]
    take_after_passes: bool
    next_dealer: Literal["alternate", "winner", "loser"]
    target: int
    hands_to_play: int | None
    knock_limit: int
    knock_bonus: int
    undercut_gin_bonus: int | None
    big_gin_bonus: int | None
    limit_from_upcard: bool
    ace_upcard_limit: int
    spades_double: bool
    last_discard_knock: bool
    showdown: Literal["auto", "manual"]
    box_bonus: int
    game_bonus: int
    shutout: Literal["none", "bonus", "double", "total"]
    gin_boxes: int
    undercut_boxes: int
    boxes_count: bool
    boxes_double: bool
    hollywood: bool
    last_game_doubles: bool


CLASSIC = GinOptions(
    opening="offer",
    gin_bonus=20,
    undercut_bonus=10,
    box_bonus=20,
    game_bonus=100,
    shutout="bonus",
    next_dealer="winner",
)
MODERN = GinOptions(
    opening="offer", big_gin_bonus=31, box_bonus=25, game_bonus=100, shutout="double"
)
OKLAHOMA = GinOptions(opening="offer", limit_from_upcard=True, spades_double=True, target=150)
