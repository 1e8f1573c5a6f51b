"""A series of hands, played one move at a time."""

from __future__ import annotations

from collections.abc import Iterable
from types import EllipsisType
from typing import NamedTuple

import attrs

from rummykit._cards.hand import CardsLike
from rummykit._cards.shuffle import deck_for, settle_seed
from rummykit._checks import check_seat
from rummykit._engine import dealing
from rummykit._engine.ledger import Ledger
from rummykit._engine.moves import Move
from rummykit._engine.record import Deal, Record
from rummykit._engine.rule_set import RuleSet, check_rules
from rummykit._engine.scored import Scored
from rummykit._engine.series import Series
from rummykit._engine.state import GameState, mover_seat
from rummykit._engine.view import View, view_of
from rummykit._errors import IllegalMoveError, NotationError
from rummykit._words.play import say


class Step(NamedTuple):
    """One move in a match's history.

    >>> step = rk.Match.start(rk.Gin()).apply("draw").history[0]
    >>> step.hand_number, step.seat, step.move, step.state.phase
    (1, 0, Draw(), 'draw')
    """

    hand_number: int
    """Which hand of the match it was in, from 1."""
    seat: int
    """Who moved."""
    move: Move
    """What they did."""
    state: GameState
    """The position in which they did it, hidden cards included."""


@attrs.frozen(repr=False)
class Match(Scored):
    """A match so far: every deal and move, and the scores. Make one with :meth:`start`.

    It holds the hidden cards and the seed of every deal to come. Give a player :meth:`view`.

    >>> match = rk.Match.start(rk.Gin(), seed=7)
    >>> after = match.apply("draw", seat=0)
    >>> after.move_count, after.undo() == match
    (1, True)
    """

    _record: Record
    _ledger: Ledger

    @classmethod
    def start(
        cls,
        rules: RuleSet,
        *,
        seed: int | None = None,
        deck: CardsLike | None = None,
        dealer: int | None = None,
        scores: Iterable[int] | None = None,
    ) -> Match:
        """Start a match and deal its first hand, as :meth:`GameState.deal` would.

        ``seed`` fixes every deal that is not given a deck. Leave it out when people play: a small
        one can be guessed. ``scores`` carries on a match begun elsewhere. Anything impossible,
        such as scores that have already won, raises :class:`SetupError`.
        """
        ledger = Ledger.start(check_rules(rules), scores)
        seed = settle_seed(seed)
        cards = deck_for(seed, 0) if deck is None else dealing.check_deck(deck)
        return match_at(Record(seed, Series(), Deal.fresh(rules, cards, dealer)), ledger)

    @property
    def state(self) -> GameState:
        """The position in the current hand, which stays in place when it is over."""
        return self._record.current.state

    @property
    def rules(self) -> RuleSet:
        """The game being played."""
        return self._record.current.state.rules

    @property
    def move_count(self) -> int:
        """How many moves have been made, over all hands."""
        return self._record.current.moves_after

    @property
    def needs_deal(self) -> bool:
        """Whether the hand is over and the match is not, so that :meth:`next_hand` is due."""
        return self.state.outcome is not None and not self.is_over

    @property
    def history(self) -> tuple[Step, ...]:
        """Every move of every hand. Each access replays the match, so keep the result."""
        return tuple(
            Step(deal.number, entry.seat, entry.move, state)
            for deal in self._record.deals()
            for entry, state in zip(deal.log, deal.positions(), strict=False)
        )

    def legal_moves(self) -> tuple[Move, ...]:
        """List the current hand's moves; none when it is over."""
        return self.state.legal_moves()

    def apply(self, move: Move | str, *, seat: int | EllipsisType = ...) -> Match:
        """Return the match after a move. It is checked as by :meth:`GameState.apply`."""
        seed, earlier, deal = self._record
        return match_at(Record(seed, earlier, deal.after(self._checked(move, seat))), self._ledger)

    def why_illegal(
        self, move: Move | str, *, seat: int | EllipsisType = ...
    ) -> IllegalMoveError | NotationError | None:
        """Return the error that :meth:`apply` would raise, or ``None`` if the move is legal."""
        try:
            self._checked(move, seat)
        except (IllegalMoveError, NotationError) as error:
            return error
        return None

    def next_hand(self, deck: CardsLike | None = None) -> Match:
        """Deal the next hand, from ``deck`` if one is given.

        Unless :attr:`needs_deal`, it raises :class:`IllegalMoveError`.
        """
        return match_at(self._next_record(deck), self._ledger)

    def undo(self) -> Match:
        """Return the match before its last move or deal. Drawing again gives the same card.

        At the very start it raises :class:`IllegalMoveError`.
        """
        _, earlier, deal = self._record
        if deal.log:
            return self._back_at(deal.rewound(len(deal.log) - 1), deal.number)
        if not earlier:
            raise IllegalMoveError(say("refusal.nothing-to-undo"), "match.undo")
        return self._back_at(earlier[-1], deal.number)

    def view(self, seat: int) -> View:
        """Return what one seat may know of the hand and the match."""
        state, ledger = self.state, self._ledger
        seat = check_seat("seat", seat, len(state.hands))
        return view_of(
            state,
            seat,
            state.legal_moves() if seat == state.turn else (),
            scores=ledger.scores,
            outcomes=ledger.outcomes.whole(),
            winner=ledger.winner,
            move_count=self.move_count,
            log=self._record.current.log.whole(),
        )

    def _next_record(self, deck: CardsLike | None) -> Record:
        self._refuse_if_over()
        seed, earlier, last = self._record
        if last.state.outcome is None:
            raise IllegalMoveError(say("refusal.hand-in-play"), "match.deal")
        cards = deck_for(seed, last.number) if deck is None else dealing.check_deck(deck)
        deal = Deal.fresh(self.rules, cards, self.rules.dealer_after(last.state), last)
        return Record(seed, earlier.plus(last), deal)

    def _back_at(self, deal: Deal, first_unfinished: int) -> Match:
        return Match(self._record.ending_with(deal), self._ledger.before(first_unfinished))

    def _for_hooks(self, ledger: Ledger) -> Match:
        return self

    def _checked(self, move: Move | str, seat: int | EllipsisType) -> Move:
        state = self._record.current.state
        if state.outcome is None:
            return state._checked(move, seat)
        if seat is not ...:
            mover_seat(seat, len(state.hands))
        self._refuse_if_over()
        raise IllegalMoveError(say("refusal.not-dealt"), "match.deal")

    def __str__(self) -> str:
        return f"{self.state}\n\n{self.score_sheet()}"

    def __repr__(self) -> str:
        won = "" if self.winner is None else f", won by seat {self.winner}"
        return (
            f"<Match of {self.rules!r}: hand {self._record.current.number}, "
            f"move {self.move_count}, scores {self.scores}{won}>"
        )


def match_at(record: Record, ledger: Ledger) -> Match:
    """Return the match at a record's latest deal or move, entering the hand if that ended it."""
    number, _, _, _, state, counted = record.current
    if state.outcome is not None and counted:
        ledger = ledger.after(state.rules, number, state.dealer, state.outcome)
    return Match(record, ledger)


def record_of(match: Match) -> Record:
    """Return a match's deals and moves, hidden cards included."""
    return match._record
