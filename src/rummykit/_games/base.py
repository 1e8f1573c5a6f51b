"""The base of the built-in games, and the one place where other parts learn about them."""

from __future__ import annotations

import abc
import functools
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, get_args

import attrs

from rummykit._games.terms import Terms
from rummykit._words.play import say
from rummykit.extend import (
    Card,
    Ending,
    Hand,
    IllegalMoveError,
    MeldRules,
    Message,
    Outcome,
    RuleSet,
    Runs,
)

RUNS = get_args(Runs)
NOTHING = Hand()
"""The usual empty hand. On every turn, ``is NOTHING`` is a quicker first test than its truth."""


class BuiltInGame(RuleSet):
    """A rule set whose meld rules, terms and end of the match follow from its options."""

    _one_card_turns: ClassVar[bool]

    # Cached here because on an attrs class with slots it would slow every attribute look-up.
    if not TYPE_CHECKING:  # pyright would not take it for the property that the solver asks for.

        @functools.cached_property
        def meld_rules(self) -> MeldRules:
            """The card values and the kind of runs."""
            return self._make_meld_rules()

    @abc.abstractmethod
    def _make_meld_rules(self) -> MeldRules: ...

    @functools.cached_property
    def _terms(self) -> Terms:
        """The terms of every hand, before its first pile card changes any."""
        options = self._built_in_options() | {"players": self.players, "hand_size": self.hand_size}
        named: dict[str, Any] = {
            name: options[name] for name in attrs.fields_dict(Terms) if name in options
        }
        return Terms(**named, one_card_turns=self._one_card_turns)

    def _hand_terms(self, extra: Hashable) -> Terms:
        return self._terms

    # The end of the match.

    @functools.cached_property
    def _hands_to_play(self) -> int | None:
        return self._built_in_options().get("hands_to_play")

    @functools.cached_property
    def _hands_to_win(self) -> int | None:
        return self._built_in_options().get("hands_to_win")

    @functools.cached_property
    def _games_at_once(self) -> int:
        return 3 if self._built_in_options().get("hollywood") else 1

    @functools.cached_property
    def _last_game_doubles(self) -> bool:
        return bool(self._built_in_options().get("last_game_doubles"))

    def match_winner(self, scores: Sequence[int], outcomes: Sequence[Outcome]) -> int | None:
        counted = outcomes if self._hands_to_play or self._hands_to_win else ()
        winners = [outcome.winner for outcome in counted if outcome.ending != Ending.DEAD]
        won = [winners.count(seat) for seat in range(len(scores))]
        return self._winner_by_counts(scores, won, len(winners))

    def _winner_by_counts(
        self, scores: Sequence[int], hands_won: Sequence[int], hands_scored: int
    ) -> int | None:
        if needed := self._hands_to_win:
            return next((seat for seat, won in enumerate(hands_won) if won >= needed), None)
        best = min(scores) if self.lowest_wins else max(scores)
        if hands := self._hands_to_play:
            ended = hands_scored >= hands and scores.count(best) == 1
        else:  # One seat scores at a time, so a tie at the target cannot be played on from.
            ended = self.target is not None and max(scores) >= self.target
        return scores.index(best) if ended else None

    def _may_reshuffle(self) -> bool:
        return self._terms.reshuffle or self._overrides("begin", "play")

    def _may_end_anywhere(self) -> bool:
        """Say whether a subclass has changed play, and so where a hand may come to an end."""
        return self._overrides("begin", "legal_moves", "play")


def terms_of(rules: RuleSet, extra: Hashable) -> Terms | None:
    """Return the terms of a hand of a built-in game, or of a subclass; otherwise ``None``."""
    return rules._hand_terms(extra) if isinstance(rules, BuiltInGame) else None


def plays_by_terms(rules: RuleSet) -> bool:
    """Say whether a hand's terms tell all that can happen in it, so that a kernel can play it.

    They do for a built-in game, and for a subclass that leaves the deal, turn and score alone.
    """
    if not isinstance(rules, BuiltInGame) or rules._may_end_anywhere() or rules._overrides("score"):
        return False
    return not rules._has_own_deal and 2 <= rules.players <= (2 if rules._one_card_turns else 6)


def draws_are_public(rules: RuleSet) -> bool:
    """Say whether the right to draw, take or pass is known never to depend on the hand.

    That holds for the built-in games themselves: a subclass may have changed any rule.
    """
    return "_built_in" in vars(type(rules))


def most_deadwood(melds: MeldRules, cards: int, *, of_a_rank: int = 2) -> int:
    """Return the most that so many cards can count. A third of a rank would make a set."""
    return sum(sorted(melds.values * of_a_rank, reverse=True)[:cards])


def must_keep(card: Card, rule: str) -> IllegalMoveError:
    """Refuse to let a card go straight back to the pile."""
    return IllegalMoveError(say("refusal.must-keep", card=card), rule)


def keep_taken_rule(keep_taken: bool) -> Message:
    """State the rule on a card just taken."""
    return say("rule.keep-taken" if keep_taken else "rule.return-taken")
