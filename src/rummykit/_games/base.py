"""The base of the built-in games, and the one place where other parts learn about them."""

from __future__ import annotations

import abc
import functools
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

from rummykit._words.play import say
from rummykit.extend import Card, Ending, Hand, IllegalMoveError, MeldRules, Outcome, RuleSet, Runs

RUNS = get_args(Runs)
NOTHING = Hand()


class Terms(NamedTuple):
    """What a hand is played for, in the words that a bot needs."""

    keep_taken: bool
    one_card_turns: bool = False
    """Whether a turn is always one card in and one out, as in Gin."""
    deadwood_may_win: bool = False
    """Whether a hand can be won with cards unmatched."""
    doubled: bool = False
    gin_bonus: int = 0
    undercut_bonus: int = 0
    melds_are_moves: bool = False


class BuiltInGame(RuleSet):
    """A rule set whose meld rules follow from its options."""

    # Cached here because on an attrs class with slots it would slow every attribute look-up.
    if not TYPE_CHECKING:  # pyright would not take it for the property that the solver asks for.

        @functools.cached_property
        def meld_rules(self) -> MeldRules:
            """The card values and the kind of runs."""
            return self._make_meld_rules()

    def _newer_option(self, name: str) -> Any:
        """Read an option that 0.1.0 lacked. A subclass may have its own, with another meaning."""
        return getattr(self, name) if name in self._added_options() else None

    @property
    def _hands_to_play(self) -> int | None:
        hands: int | None = self._newer_option("hands_to_play")
        return hands

    @abc.abstractmethod
    def _make_meld_rules(self) -> MeldRules: ...

    @abc.abstractmethod
    def _hand_terms(self, extra: Hashable) -> Terms: ...

    def match_winner(self, scores: Sequence[int], outcomes: Sequence[Outcome]) -> int | None:
        counted = outcomes if self._ends_by_hands() else ()
        winners = [outcome.winner for outcome in counted if outcome.ending != Ending.DEAD]
        won = [winners.count(seat) for seat in range(len(scores))]
        return self._winner_by_tally(scores, won, len(winners))

    def _ends_by_hands(self) -> bool:
        return self._hands_to_play is not None

    def _winner_by_tally(
        self, scores: Sequence[int], hands_won: Sequence[int], hands_scored: int
    ) -> int | None:
        best = min(scores) if self.lowest_wins else max(scores)
        if (hands := self._hands_to_play) is not None:
            ended = hands_scored >= hands and scores.count(best) == 1
        else:  # One seat scores at a time, so a tie at the target cannot be played on from.
            ended = self.target is not None and max(scores) >= self.target
        return scores.index(best) if ended else None

    def _may_end_anywhere(self) -> bool:
        """Say whether a subclass has changed play, and so where a hand may come to an end."""
        return self._overrides("begin", "legal_moves", "play")


def terms_of(rules: RuleSet, extra: Hashable) -> Terms | None:
    """Return the terms of a hand of a built-in game, or of a subclass; otherwise ``None``."""
    return rules._hand_terms(extra) if isinstance(rules, BuiltInGame) else None


def draws_are_public(rules: RuleSet) -> bool:
    """Say whether the right to draw, take or pass is known never to depend on the hand.

    That holds for the built-in games by exact type: a subclass may have changed any rule.
    """
    return type(rules).__module__.startswith(f"{__package__}.")


def must_keep(card: Card, rule: str) -> IllegalMoveError:
    """Refuse to let a card go straight back to the pile."""
    return IllegalMoveError(say("refusal.must-keep", card=card), rule)


def keep_taken_rule(keep_taken: bool) -> str:
    """State the rule on a card just taken."""
    return str(say("rule.keep-taken" if keep_taken else "rule.return-taken"))
