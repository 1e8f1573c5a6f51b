"""One of the moves being compared, and what it leaves."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from rummykit._ai.log import has_draws_left
from rummykit._ai.moves import deadwood_after, would_meld
from rummykit._ai.search import Ranking, Valuation
from rummykit._cards.card import Card
from rummykit._cards.hand import NO_CARDS, Hand, hand_of
from rummykit._games.terms import Terms
from rummykit._hand.moves import Discard, GoOut, Knock, Take, move_phrase
from rummykit._hand.view import View
from rummykit._words.coach import say
from rummykit._words.message import Message, series

Goal: TypeAlias = Literal["finish", "knock", "meld"]
"""What a draw may allow: melding everything, a knock, or one more card in a meld."""


class Fact(NamedTuple):
    """Something that tells two moves apart."""

    weight: float
    """Roughly how much it favours the move spoken of; negative if it favours the other.

    It decides only which facts are told, and plays no part in ranking the moves.
    """
    sentences: list[Message]


def weightiest(facts: Iterable[Fact], side: int) -> list[Fact]:
    """Return the facts for the move spoken of (``side`` 1) or the other (-1), weightiest first."""
    found = [fact for fact in facts if side * fact.weight > 0]
    return sorted(found, key=lambda fact: -side * fact.weight)


def percent(chance: float) -> int:
    """Round a chance that came from samples, which can never show that a thing is certain."""
    return min(round(100 * chance), 99)


def any_of(cards: Hand) -> object:
    """Return a parameter that reads ``7♥, 8♥ or 9♥``."""
    return series(list(cards), "or")


class Situation:
    """A position of a built-in game, as its mover sees it, and the search's findings there."""

    def __init__(self, view: View, terms: Terms, ranking: Ranking) -> None:
        self.view, self.terms, self.ranking = view, terms, ranking
        self.state = view.sample(0)  # Nothing that is read from it depends on a hidden card.
        self.live = hand_of(ranking.odds.live)
        self.limit_is_lowered = (
            terms.limit_from_upcard and terms.knock_limit < view.rules.deadwood_limit
        )
        # The coming draws, in order, if everyone knows them.
        self.known_draws = view.known_stock or (
            () if view.stock_size or terms.reshuffle else view.pile
        )

    def outs(self, hand: Hand, goal: Goal, keeping: Hand = NO_CARDS) -> Hand:
        """Return the live cards that would reach a goal. ``keeping`` may not be discarded."""
        rules, limit = self.view.rules.meld_rules, self.terms.knock_limit
        if goal == "knock":
            return Hand(c for c in self.live if limit and rules.discards_within(hand | c, limit))
        melding = Hand(card for card in self.live if would_meld(self.view, hand, card))
        if goal == "meld":
            return melding
        return Hand(
            card
            for card in melding
            if rules.discards_within(hand | card, 0) - keeping
            or (not self.terms.one_card_turns and rules.melds_completely(hand | card))
        )

    def share_of_draws(self, cards: Hand) -> float:
        """Return the chance that the next card of the stock is one of these."""
        return sum(self.ranking.odds.next_draw[card.index] for card in cards) / 1000

    def goal_words(self, goal: Goal) -> Message:
        """Name a goal as this game does."""
        if goal == "finish":
            return say("why.goal-gin" if self.terms.one_card_turns else "why.goal-out")
        if goal == "knock" and self.limit_is_lowered:
            return say("why.goal-knock-within", limit=self.terms.knock_limit)
        return say(f"why.goal-{goal}")


class Option:
    """A move that the search valued."""

    def __init__(self, at: Situation, valued: Valuation) -> None:
        self.at, self.valued, self.move = at, valued, valued.move
        self.words = move_phrase(self.move)
        self.deadwood = deadwood_after(at.view, self.move)
        self.ends_hand = isinstance(self.move, Knock | GoOut)
        self.discard: Card | None = self.move.card if isinstance(self.move, Discard) else None
        self.after = after = at.state.apply(self.move)
        ends = map(after.apply, after.legal_moves()) if self.move == Take() else [after]
        self.dies = all(end.phase == "dead" for end in ends)
        self.will_draw = bool(self.discard) and not after.is_over and has_draws_left(at.view)
        self.outs = functools.cache(self._outs)

    def _outs(self, goal: Goal) -> Hand:
        """Return the draws that would reach a goal, if this is a discard with a draw to come."""
        if self.discard and self.will_draw:
            return self.at.outs(self.at.view.hand - self.discard, goal)
        return NO_CARDS


def against(code: str, other: Option, figures: tuple[float, float], **params: object) -> Message:
    """Set a figure of the move spoken of against that of the other."""
    return say(code, figure=figures[0], other=figures[1], move=other.words, **params)
