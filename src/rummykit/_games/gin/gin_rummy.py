"""Gin Rummy."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, Self, Unpack

import attrs

from rummykit._games.gin import validation
from rummykit._games.gin.extra import GinExtra, shared_extra
from rummykit._games.gin.family import GinFamily
from rummykit._games.gin.options import CLASSIC, MODERN, OKLAHOMA, GinOptions
from rummykit._games.gin.scoring import is_doubled, is_shutout, item
from rummykit._games.gin.showdown import MANUAL_PHASES, knocker_of
from rummykit.extend import (
    Card,
    Draft,
    GameState,
    Outcome,
    Rank,
    RuleSet,
    ScoreItem,
    SetupError,
    Suit,
    option,
)


@attrs.frozen(kw_only=True, repr=False)
class Gin(GinFamily):
    """Gin Rummy. With no arguments, the base game; :doc:`/games/gin` lists the options.

    An option that is out of range, or cannot go with another, raises :class:`SetupError`.

    >>> import attrs
    >>> attrs.evolve(rk.Gin(knock_limit=5), target=250)
    Gin(target=250, knock_limit=5)
    """

    _built_in = True
    _presets = ("classic", "modern", "oklahoma")
    game_id = "gin"
    name = "Gin Rummy"
    phases = (*GinFamily.phases, "last_discard", *MANUAL_PHASES)

    knock_limit: int = option(10)
    """The most deadwood for a knock."""
    big_gin_bonus: int | None = option(None)
    """If set, a player may knock with no discard when every card melds, for this bonus."""
    limit_from_upcard: bool = option(False)
    """Whether the first pile card lowers the knock limit to its own value, as in Oklahoma Gin."""
    ace_upcard_limit: int = option(0, most=1)
    """The limit when that card is an ace: 1, or 0 for gin only, as in Bicycle's Oklahoma Gin."""
    spades_double: bool = option(False)
    """Whether a spade as first pile card doubles the hand's points. Bicycle's Oklahoma Gin gives it
    as an added rule."""
    last_discard_knock: bool = option(False)
    """Whether the discard that would leave the hand dead may be taken for a knock."""
    showdown: Literal["auto", "manual"] = option("auto", choices=["auto", "manual"])
    """``"auto"`` arranges both hands at their best. With ``"manual"`` the players lay their own
    cards down, and what they show counts."""
    box_bonus: int = option(0)
    """Points at the end for each hand won, by either player."""
    game_bonus: int = option(0)
    """Points at the end for winning the match."""
    shutout: Literal["none", "bonus", "double", "total"] = option(
        "none", choices=["none", "bonus", "double", "total"]
    )
    """What is doubled if the loser has no points: with ``"bonus"`` the game bonus; with
    ``"double"`` the winner's points from hands; with ``"total"`` all that the winner has, boxes and
    game bonus included."""
    gin_boxes: int = option(0, added=True)
    """Extra boxes for a hand won by gin or big gin. Rummy-Games.com reports 2 in Scarne's Oklahoma
    Gin with extra bonuses."""
    undercut_boxes: int = option(0, added=True)
    """Extra boxes for a hand won by undercut. Rummy-Games.com reports 1 in Scarne's Oklahoma Gin
    with extra bonuses."""
    boxes_count: bool = option(False, added=True)
    """Whether boxes are part of each hand's points, and so count toward the target. A spade does
    not double them."""
    boxes_double: bool = option(False, added=True)
    """Whether a hand that a spade doubles earns twice its extra boxes for gin or an undercut. Its
    ordinary box stays single."""
    hollywood: bool = option(False, added=True)
    """Whether three games are scored at once, as in Hollywood Gin. A player's first win goes in
    game 1, their second in games 1 and 2, and later ones in all three."""
    last_game_doubles: bool = option(False, added=True)
    """Whether, when a Hollywood match is over, all that each player has in the third game counts
    twice. It never counts toward the target."""

    def __attrs_post_init__(self) -> None:
        for name in "limit_from_upcard", "spades_double":
            if self.opening == "eleven" and getattr(self, name):
                raise SetupError(
                    f"{name} reads the first pile card, but opening='eleven' turns none up."
                )
        if self._last_game_doubles and self._games_at_once == 1:
            raise SetupError("last_game_doubles is for the third game, so it needs hollywood.")
        if self._games_at_once > 1 and self._has_own_deal and self.players > 2:
            raise SetupError("hollywood is for two players.")
        if self._games_at_once > 1 and self._hands_to_play:
            raise SetupError("hollywood ends when its three games do, so hands_to_play cannot.")
        if self._games_at_once > 1 and self._overrides("match_winner"):
            name = type(self).__name__
            raise SetupError(f"{name} has its own match_winner, so it cannot use hollywood.")

    @classmethod
    def classic(cls, **overrides: Unpack[GinOptions]) -> Self:
        """Return rules with gin 20, undercut 10, boxes 20, game 100; the winner deals.

        >>> rk.Gin.classic(target=150).gin_bonus
        20
        """
        return cls(**CLASSIC | overrides)

    @classmethod
    def modern(cls, **overrides: Unpack[GinOptions]) -> Self:
        """Return rules with big gin 31, boxes 25, game 100; a shutout doubles.

        >>> rk.Gin.modern().big_gin_bonus
        31
        """
        return cls(**MODERN | overrides)

    @classmethod
    def oklahoma(cls, **overrides: Unpack[GinOptions]) -> Self:
        """Return Oklahoma Gin: the first pile card sets the limit, and a spade doubles.

        >>> rk.Gin.oklahoma().target
        150
        """
        return cls(**OKLAHOMA | overrides)

    @property
    def deadwood_limit(self) -> int:
        """The knock limit, before any first pile card lowers it."""
        return self.knock_limit

    # Oklahoma: the first pile card.

    def infer(self, draft: Draft) -> None:
        if draft.table and not draft.phase:
            mine = all(shown.owner == draft.turn for shown in draft.table)
            draft.phase = "knocker_melds" if mine else "defender_melds"
        if draft.phase in MANUAL_PHASES:
            draft.reveal(knocker_of(draft))
        draft.extra = self._extra_under(next(iter(draft.pile or draft.taken), None))

    def _extra_under(self, upcard: Card | None) -> GinExtra:
        limit = self.knock_limit
        if upcard is not None and self.limit_from_upcard:
            is_ace = upcard.rank is Rank.ACE
            limit = min(limit, self.ace_upcard_limit if is_ace else min(upcard.rank.value, 10))
        doubled = self.spades_double and upcard is not None and upcard.suit is Suit.SPADES
        return shared_extra(limit, doubled, 0, 0)

    def check_position(self, state: GameState) -> None:
        upcards = [None, *(Card(rank, Suit.CLUBS) for rank in Rank)]
        limits = {self._extra_under(upcard).knock_limit for upcard in upcards}
        validation.check_position(self, state, limits, self.spades_double)

    def score_counts(
        self, seat: int, deadwood: Sequence[Any], *, upcard: Card | None, big_gin: bool
    ) -> Outcome:
        if upcard is None and (self.limit_from_upcard or self.spades_double):
            raise SetupError("The first pile card decides this hand's limit or price: give upcard.")
        return self._score_counted(seat, deadwood, self._extra_under(upcard), big_gin)

    def _set_by_upcard(self, upcard: Card) -> dict[str, Any]:
        extra = self._extra_under(upcard)
        return {"knock_limit": extra.knock_limit, "doubled": extra.doubled}

    def _itemise(self, seat: int, points: int, ending: str, upcard: Card | None) -> list[ScoreItem]:
        terms = self._hand_terms(self._extra_under(upcard))
        if_doubled = attrs.evolve(terms, doubled=self.spades_double)
        if upcard is None and if_doubled.boxes(ending) != terms.boxes(ending):
            raise SetupError("The first pile card decides this hand's boxes: give upcard.")
        if terms.doubled and points % 2:
            raise SetupError(f"A spade doubled this hand, so it cannot have scored {points}.")
        doubling = points // 2 if terms.doubled else 0
        items = RuleSet._itemise(self, seat, points - doubling, ending, upcard)
        if terms.doubled:
            items.append(item(seat, "spades", doubling))
        if boxes := terms.counted_boxes(ending):
            items.append(item(seat, "box", boxes))
        may_double = upcard is None and self.spades_double
        return self._if_possible(
            items, points, ending, [terms, if_doubled] if may_double else [terms]
        )

    # Boxes, and the end of the match.

    def end_bonuses(self, match: Any) -> tuple[ScoreItem, ...]:
        seats = range(self.players if self._has_own_deal else 2)
        boxes = [0] * self.players
        for outcome in () if self._terms.boxes_count else match.outcomes:
            if outcome.winner in seats:
                terms = self._hand_terms(shared_extra(0, is_doubled(outcome), 0, 0))
                boxes[outcome.winner] += terms.boxes(outcome.ending)
        items = [item(seat, "box", boxes[seat]) for seat in seats]
        if (winner := match.winner) is not None:
            items.append(item(winner, "game", self.game_bonus))
            if is_shutout(match.scores, winner, match._ledger.resigned):
                points, bonus = match.scores[winner], self.game_bonus
                total = points + boxes[winner] + bonus
                prize = {"none": 0, "bonus": bonus, "double": points, "total": total}
                items.append(item(winner, "shutout", prize[self.shutout]))
        return tuple(bonus for bonus in items if bonus.points)
