"""Gin Rummy."""

from __future__ import annotations

import enum
from collections.abc import Sequence
from typing import Any, Literal, Self, Unpack

import attrs

from rummykit._games.gin import validation
from rummykit._games.gin.family import GinFamily
from rummykit._games.gin.options import CLASSIC, MODERN, OKLAHOMA, GinOptions
from rummykit._games.gin.scoring import boxes, counted_boxes, is_doubled, is_shutout, item
from rummykit._games.gin.showdown import MANUAL_PHASES, knocker_of
from rummykit._games.requirements import require
from rummykit.extend import (
    Card,
    Draft,
    GameState,
    MatchEnd,
    Outcome,
    Rank,
    ScoreItem,
    SetupError,
    Standing,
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

    _presets = ("classic", "modern", "oklahoma")
    game_id = "gin"
    name = "Gin Rummy"
    phases = (*GinFamily.phases, "last_discard", *MANUAL_PHASES)

    knock_limit: int = option(10)
    """The most deadwood for a knock."""
    knock_bonus: int = option(0, added=True)
    """Points for a knock that wins, short of gin, beside the difference."""
    undercut_gin_bonus: int | None = option(None, added=True)
    """If set, what an undercut scores in place of ``undercut_bonus`` when the defender is left with
    no deadwood."""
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
        super().__attrs_post_init__()
        if self.last_game_doubles and not self.hollywood:
            raise SetupError("last_game_doubles is for the third game, so it needs hollywood.")
        if self.hollywood and self.players > 2:
            raise SetupError("hollywood is for two players.")
        if self.hollywood and self.hands_to_play:
            raise SetupError("hollywood ends when its three games do, so hands_to_play cannot.")
        if self.hollywood and self._overrides.match_winner:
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
        upcards = draft.aside if self._has_knock_card else draft.pile or draft.taken
        draft.extra = self._extra_under(next(iter(upcards), None))

    def check_position(self, state: GameState) -> None:
        upcards = [None, *(Card(rank, Suit.CLUBS) for rank in Rank)]
        limits = {self._extra_under(upcard).knock_limit for upcard in upcards}
        validation.check_position(self, state, limits, self.spades_double)
        if self._has_knock_card and state.aside:
            due = self._set_by_upcard(state.aside[0])
            agrees = all(getattr(state.extra, name) == value for name, value in due.items())
            require(agrees, f"The knock card {state.aside[0].label} cannot give {state.extra!r}.")

    def _set_by_upcard(self, upcard: Card | None) -> dict[str, Any]:
        if not (self.limit_from_upcard or self.spades_double):
            return {}
        extra = self._extra_under(upcard)
        return {"knock_limit": extra.knock_limit, "doubled": extra.doubled}

    def _needs_upcard(self, what: str) -> SetupError:
        card = "knock card" if self._has_knock_card else "first pile card"
        return SetupError(f"The {card} decides this hand's {what}: give upcard.")

    def score_counts(
        self, seat: int, deadwood: Sequence[Any], *, upcard: Card | None, big_gin: bool
    ) -> Outcome:
        if upcard is None and (self.limit_from_upcard or self.spades_double):
            raise self._needs_upcard("limit or price")
        return self._score_counted(seat, deadwood, upcard, big_gin)

    def score_points(
        self,
        seat: int,
        points: int,
        *,
        ending: enum.StrEnum,
        losers: Sequence[int],
        upcard: Card | None,
    ) -> Outcome:
        doubled = self._extra_under(upcard).doubled
        if upcard is None and boxes(self, ending, self.spades_double) != boxes(self, ending, False):
            raise self._needs_upcard("boxes")
        if doubled and points % 2:
            raise SetupError(f"A spade doubled this hand, so it cannot have scored {points}.")
        more = [item(seat, "spades", points // 2)] if doubled else []
        if earned := counted_boxes(self, ending, doubled):
            more.append(item(seat, "box", earned))
        outcome = super().score_points(
            seat, points + earned, ending=ending, losers=losers, upcard=upcard
        )
        written = outcome.items[0]._replace(points=points // 2 if doubled else points)
        return attrs.evolve(outcome, items=[written, *more])

    # Boxes, and the end of the match.

    @property
    def match_end(self) -> MatchEnd:
        """At the target or after ``hands_to_play``, in one game or Hollywood's three."""
        return MatchEnd(
            target=self.target,
            hands_to_play=self.hands_to_play,
            ties_play_on=False,
            hollywood=self.hollywood,
            last_game_doubles=self.last_game_doubles,
        )

    def end_bonuses(self, standing: Standing, /) -> tuple[ScoreItem, ...]:
        earned = [0] * self.players
        for outcome in () if self.boxes_count else standing.outcomes:
            if outcome.winner is not None:
                earned[outcome.winner] += boxes(self, outcome.ending, is_doubled(outcome))
        items = [item(seat, "box", points) for seat, points in enumerate(earned)]
        if (winner := standing.winner) is not None:
            items.append(item(winner, "game", self.game_bonus))
            if is_shutout(standing, winner):
                points, bonus = standing.scores[winner], self.game_bonus
                total = points + earned[winner] + bonus
                prize = {"none": 0, "bonus": bonus, "double": points, "total": total}
                items.append(item(winner, "shutout", prize[self.shutout]))
        return tuple(bonus for bonus in items if bonus.points)
