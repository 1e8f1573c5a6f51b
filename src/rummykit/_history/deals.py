"""What happened in a match: all that is needed to play it again."""

from __future__ import annotations

import bisect
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rummykit._cards.card import Card
from rummykit._cards.shuffle import reshuffle_seed
from rummykit._hand import dealing
from rummykit._hand.moves import Move
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.state import GameState, freeze
from rummykit._hand.view import LogEntry
from rummykit._history.transfers import seen_going_in
from rummykit._series import Series


class Deal(NamedTuple):
    """One hand of a match, and where it stands."""

    number: int
    moves_before: int
    deck: tuple[Card, ...]
    log: Series[LogEntry]
    state: GameState
    counted: bool = True
    """False only for a hand won at the deal in a format 1 record, whose scores left it out."""
    seed: int = 0
    """What orders the hand's first reshuffle."""

    @classmethod
    def fresh(
        cls,
        rules: RuleSet,
        deck: tuple[Card, ...],
        dealer: int | None,
        match_seed: int,
        last: Deal | None = None,
    ) -> Deal:
        """Deal the hand that follows ``last``, or the first."""
        number, moves = (1, 0) if last is None else (last.number + 1, last.moves_after)
        seed = reshuffle_seed(match_seed, number - 1)
        state = freeze(dealing.deal(rules, deck, dealer, seed))
        return cls(number, moves, deck, Series(), state, seed=seed)

    @property
    def moves_after(self) -> int:
        """How many moves the match has had, this hand's included."""
        return self.moves_before + len(self.log)

    def after(self, move: Move) -> Deal:
        """Return the hand after a move that has been checked."""
        state, seat = self.state._after(move), self.state.turn
        log = self.log.plus(LogEntry(seat, move, seen_going_in(state, seat)))
        return Deal(self.number, self.moves_before, self.deck, log, state, self.counted, self.seed)

    def positions(self) -> Iterator[GameState]:
        """Play the hand again: yield the position before each move, and the last one."""
        state = freeze(dealing.deal(self.state.rules, self.deck, self.state.dealer, self.seed))
        yield state
        for entry in self.log:
            state = state._after(entry.move)
            yield state

    def rewound(self, moves: int) -> Deal:
        """Return the hand as it stood after so many moves."""
        shorter = self._replace(log=self.log.first(moves))
        *_, state = shorter.positions()
        return shorter._replace(state=state)


class History(NamedTuple):
    """A match's deals. Events, rows, pictures and records are made from it."""

    rules: RuleSet
    seed: int
    earlier: Series[Deal]
    current: Deal

    def deals(self, first: int = 1) -> Iterator[Deal]:
        """Yield the hands, from the one with this number on."""
        yield from (self.earlier[index] for index in range(first - 1, len(self.earlier)))
        yield self.current

    def find(self, place: int, end_of: Callable[[Deal], int]) -> Deal:
        """Return the first hand that ends after a place, by some count; failing that, the last."""
        index = bisect.bisect_right(self.earlier, place, key=end_of)
        return self.earlier[index] if index < len(self.earlier) else self.current

    def ending_with(self, deal: Deal) -> History:
        """Return the history cut off at this stage of one of its hands."""
        return History(self.rules, self.seed, self.earlier.first(deal.number - 1), deal)
