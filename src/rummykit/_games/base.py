"""The base of the games that the kernels play, and where other parts learn about them."""

from __future__ import annotations

import abc
import functools
from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, get_args

from rummykit._games.terms import Terms
from rummykit._words.play import say
from rummykit.extend import (
    Card,
    Hand,
    IllegalMoveError,
    MeldRules,
    Message,
    RuleSet,
    Runs,
)

RUNS = get_args(Runs)
NOTHING = Hand()
"""The usual empty hand. On every turn, ``is NOTHING`` is a quicker first test than its truth."""


class KernelGame(RuleSet):
    """A built-in game of one pack, whose hands the kernels can play too."""

    # Cached here because on an attrs class with slots it would slow every attribute look-up.
    if not TYPE_CHECKING:  # pyright would not take it for the property that the solver asks for.

        @functools.cached_property
        def meld_rules(self) -> MeldRules:
            """The card values and the kind of runs."""
            return self._make_meld_rules()

    @abc.abstractmethod
    def _make_meld_rules(self) -> MeldRules: ...

    @abc.abstractmethod
    def _terms(self, extra: Hashable) -> Terms:
        """Return what the kernels are given for the hand that has this ``extra``."""

    def _faults(self) -> Iterable[str]:
        """List what a subclass has changed that the game cannot follow."""
        return ()

    def _may_reshuffle(self) -> bool:
        return self._overrides.begin or self._overrides.play

    def _may_end_anywhere(self) -> bool:
        """Say whether a subclass has changed play, and so where a hand may come to an end."""
        return self._overrides.begin or self._overrides.turn


def terms_of(rules: RuleSet, extra: Hashable) -> Terms | None:
    """Return the terms of a hand of such a game, or of a subclass; otherwise ``None``."""
    return rules._terms(extra) if isinstance(rules, KernelGame) else None


def plays_by_terms(rules: RuleSet) -> bool:
    """Say whether a hand's terms tell all that can happen in it, so that a kernel can play it.

    They do for such a game, and for a subclass that leaves the deal, turn and score alone.
    """
    own = rules._overrides
    if not isinstance(rules, KernelGame) or own.cards_dealt or own.begin or own.turn or own.score:
        return False
    return 2 <= rules.players <= (2 if rules._terms(None).one_card_turns else 6)


def faults_of(rules: RuleSet) -> Iterable[str]:
    """List, for the checker, what a subclass has changed that its base cannot follow."""
    return rules._faults() if isinstance(rules, KernelGame) else ()


def most_deadwood(melds: MeldRules, cards: int, *, of_a_rank: int = 2) -> int:
    """Return the most that so many cards can count. A third of a rank would make a set."""
    return sum(sorted(melds.values * of_a_rank, reverse=True)[:cards])


def must_keep(card: Card, rule: str) -> IllegalMoveError:
    """Refuse to let a card go straight back to the pile."""
    return IllegalMoveError(say("refusal.must-keep", card=card), rule)


def keep_taken_rule(keep_taken: bool) -> Message:
    """State the rule on a card just taken."""
    return say("rule.keep-taken" if keep_taken else "rule.return-taken")
