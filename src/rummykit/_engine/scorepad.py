"""A match kept by its results alone."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

import attrs

from rummykit._cards.hand import NO_CARDS
from rummykit._engine.draft import lay_out
from rummykit._engine.ledger import Ledger
from rummykit._engine.outcome import Ending, Outcome
from rummykit._engine.rule_set import DEAD, OVER, RuleSet
from rummykit._engine.scored import Scored
from rummykit._engine.shortcuts import set_class
from rummykit._engine.state import GameState
from rummykit._hooks import Tabular

if TYPE_CHECKING:
    from rummykit._engine.match import Match


@attrs.frozen(repr=False)
class Scorepad(Scored, Tabular):
    """A match kept by its results alone."""

    rules: RuleSet
    """The game being scored."""
    _ledger: Ledger
    dealer: int
    """The seat that deals the next hand."""

    def _for_hooks(self, ledger: Ledger) -> Match:
        return cast("Match", attrs.evolve(self, ledger=ledger))


def dealer_after(rules: RuleSet, dealer: int, outcome: Outcome) -> int:
    """Ask who deals next, of a finished position that has an outcome but no cards."""
    draft = lay_out(
        rules,
        hands=(NO_CARDS,) * rules.players,
        stock=(),
        turn=next(seat for seat in (outcome.knocker, outcome.winner, dealer) if seat is not None),
        dealer=dealer,
        phase=DEAD if outcome.ending == Ending.DEAD else OVER,
    )
    draft.outcome = outcome
    set_class(draft, GameState)
    return rules.dealer_after(cast(GameState, draft))
