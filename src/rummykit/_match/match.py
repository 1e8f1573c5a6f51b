"""A series of hands, played one move at a time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from types import EllipsisType
from typing import TYPE_CHECKING, NamedTuple, overload

import attrs

from rummykit._cards.hand import CardsLike
from rummykit._cards.shuffle import settle_seed
from rummykit._checks import BySeat
from rummykit._hand import dealing
from rummykit._hand.move_text import split_move, with_it
from rummykit._hand.moves import Move
from rummykit._hand.rule_set import RuleSet, check_rules
from rummykit._hand.state import GameState, mover_seat
from rummykit._hand.view import PublicView, View, view_of
from rummykit._hand.viewer import Spectator, check_viewer
from rummykit._history.deals import Deal, History
from rummykit._history.events import Event, events_of
from rummykit._history.rows import HandRow, MoveRow, hand_cells, move_rows
from rummykit._hooks import Drawable
from rummykit._match.played import Choice, Played
from rummykit._scoring.ledger import Ledger
from rummykit._series import Series
from rummykit._words.errors import IllegalMoveError, NotationError
from rummykit._words.play import say

if TYPE_CHECKING:
    from rummykit._match.transcript import Transcript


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
class Match(Played, Drawable):
    """A match so far: every deal and move, and the scores. Make one with :meth:`start`.

    It holds the hidden cards and the seed of every deal to come. Give a player :meth:`view`.

    >>> match = rk.Match.start(rk.Gin(), seed=7)
    >>> after = match.apply("draw", seat=0)
    >>> after.move_count, after.undo() == match
    (1, True)
    """

    _history: History
    _ledger: Ledger
    # What views say of the score. It is filled on demand, and shared until the ledger changes.
    _view_fields: dict[str, object] = attrs.field(factory=dict, eq=False)

    @classmethod
    def start(
        cls,
        rules: RuleSet,
        *,
        seed: int | None = None,
        deck: CardsLike | None = None,
        dealer: int | None = None,
        scores: BySeat[int] | None = None,
    ) -> Match:
        """Start a match and deal its first hand, as :meth:`GameState.deal` would.

        ``seed`` fixes every reshuffle, and every deal that is not given a deck. Leave it out when
        people play: a small one can be guessed. ``scores`` carries on a match begun elsewhere.
        Anything impossible, such as scores that have already won, raises :class:`SetupError`.
        """
        ledger = Ledger.start(check_rules(rules), scores)
        return match_at(with_deal(rules, settle_seed(seed), Series(), ledger, deck, dealer), ledger)

    @property
    def state(self) -> GameState:
        """The position in the current hand, which stays in place when it is over."""
        return self._history.current.state

    @property
    def rules(self) -> RuleSet:
        """The game being played, as it was given. ``state.rules`` are this hand's."""
        return self._history.rules

    @property
    def needs_deal(self) -> bool:
        """Whether the hand is over and the match is not, so that :meth:`next_hand` is due."""
        return self.state.outcome is not None and not self.is_over

    @property
    def history(self) -> tuple[Step, ...]:
        """Every move of every hand. Each access replays the match, so keep the result."""
        return tuple(
            Step(deal.number, entry.seat, entry.move, state)
            for deal in self._history.deals()
            for entry, state in zip(deal.log, deal.positions(), strict=False)
        )

    def legal_moves(self) -> tuple[Move, ...]:
        """List the current hand's moves; none when it, or the match, is over."""
        return () if self.is_over else self.state.legal_moves()

    def apply(self, move: Move | str, *, seat: int | EllipsisType = ...) -> Match:
        """Return the match after a move. It is checked as by :meth:`GameState.apply`."""
        old = self._history
        deal = old.current.after(self._checked(move, seat))
        history = History(old.rules, old.seed, old.earlier, deal)
        if deal.state.outcome is None:
            return Match(history, self._ledger, self._view_fields)
        return match_at(history, self._ledger)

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
        return match_at(self._next_history(deck), self._ledger)

    def resign(self, seat: int) -> Match:
        """Return the match ended by a seat's resignation, in or out of turn.

        A hand in play scores nothing, and its cards stay hidden. :doc:`/games/common` says who
        wins and what is paid. A finished match, or anything but a real seat, raises
        :class:`IllegalMoveError`.

        >>> match = rk.Match.start(rk.Gin()).resign(0)
        >>> match.is_over, match.resigned, match.winner
        (True, 0, 1)
        """
        seat = mover_seat(seat, self.rules.players)
        self._refuse_if_over()
        return Match(self._history, self._ledger.resigned_by(self.rules, seat))

    def before(self, index: int) -> Match:
        """Return the match as it stood just before ``history[index]``.

        Its views are what the players saw then, scores and log included. An index that
        ``history`` lacks raises :class:`SetupError`.

        >>> start = rk.Match.start(rk.Gin())
        >>> start.apply("draw").before(0) == start
        True
        """
        index = self._move_index(index)
        deal = self._history.find(index, lambda deal: deal.moves_after)
        return self._back_at(deal.rewound(index - deal.moves_before), deal.number)

    def undo(self) -> Match:
        """Return the match before its last move, deal or resignation.

        Drawing again gives the same card. At the very start it raises :class:`IllegalMoveError`.
        """
        earlier, deal = self._history.earlier, self._history.current
        if self.resigned is not None:
            return self._back_at(deal, deal.number + 1)
        if deal.log:
            return self._back_at(deal.rewound(len(deal.log) - 1), deal.number)
        if not earlier:
            raise IllegalMoveError(say("refusal.nothing-to-undo"), "match.undo")
        return self._back_at(earlier[-1], deal.number)

    @overload
    def view(self, seat: int) -> View: ...
    @overload
    def view(self, seat: Spectator) -> PublicView: ...
    @overload
    def view(self, seat: int | Spectator) -> View | PublicView: ...
    def view(self, seat: int | Spectator) -> View | PublicView:
        """Return what a seat, or :data:`SPECTATOR`, may know of the hand and the match."""
        deal = self._history.current
        seat = check_viewer("seat", seat, len(deal.state.hands))
        moves = self.legal_moves() if seat == deal.state.turn else ()
        log, count = deal.log.whole(), deal.moves_after
        fields = self._view_fields or self._match_fields()
        return view_of(deal.state, seat, moves, log=log, move_count=count, **fields)

    def events(self, viewer: int | Spectator, *, since: int = 0) -> tuple[Event, ...]:
        """Return what has happened, as a seat or :data:`SPECTATOR` saw it, across hands.

        ``since`` is how many events that viewer has had. After an :meth:`undo`, start again from
        0. Any other viewer, or a ``since`` past the end, raises :class:`SetupError`.

        >>> match = rk.Match.start(rk.Gin()).apply("draw").resign(1)
        >>> [(event.number, event.kind, event.seat) for event in match.events(0, since=1)]
        [(1, 'move', 0), (2, 'resign', 1)]
        """
        viewer = check_viewer("viewer", viewer, self.rules.players)
        return events_of(self._history, viewer, since, self.winner, self.resigned)

    def transcript(self, *seats: int | str, names: Iterable[str] | None = None) -> Transcript:
        """Return the match through these seats' eyes, or with none a spectator's.

        It holds only the cards that they saw, so it is safe to give them. A plug-in's move that
        turns on cards which they did not see raises :class:`IllegalMoveError`.

        >>> match = rk.Match.start(rk.Gin(), deck=rk.DECK).apply("draw")
        >>> print(match.transcript(0, names=["Ann", "Bo"]).to_text().splitlines()[-1])
        Ann: draw 9d
        """
        from rummykit._match.noting import transcript_of  # It is loaded on first use.

        return transcript_of(self, seats, names)

    def move_rows(self) -> tuple[MoveRow, ...]:
        """Return a row for each move, hidden cards included, for pandas, Polars or Parquet."""
        return tuple(move_rows(self._history))

    def hand_rows(self) -> tuple[HandRow, ...]:
        """Return a row for each seat in each finished hand, for pandas, Polars or Parquet."""
        return tuple(HandRow(**cells) for cells in hand_cells(self._history))

    def _next_history(self, deck: CardsLike | None) -> History:
        self._refuse_if_over()
        if self.state.outcome is None:
            raise IllegalMoveError(say("refusal.hand-in-play"), "match.deal")
        earlier = self._history.earlier.plus(self._history.current)
        return with_deal(self.rules, self._history.seed, earlier, self._ledger, deck, None)

    def _dealt_again(self, deck: CardsLike) -> Match:
        """Return the match at the start of this hand, had it been dealt from another deck."""
        old, ledger = self._history, self._ledger.before(self.hand_number)
        history = with_deal(self.rules, old.seed, old.earlier, ledger, deck, self.state.dealer)
        return match_at(history, ledger)

    def _back_at(self, deal: Deal, first_unfinished: int) -> Match:
        return Match(self._history.ending_with(deal), self._ledger.before(first_unfinished))

    @property
    def _deal(self) -> Deal:
        return self._history.current

    def _choices(self, seat: int) -> Iterator[Choice]:
        for index, step in enumerate(self.history):
            if step.seat == seat and len(step.state.legal_moves()) > 1:
                yield Choice(index, step.hand_number, self.before(index).view(seat), step.move)

    def _checked(self, move: Move | str, seat: int | EllipsisType) -> Move:
        state = self._history.current.state
        if state.outcome is None and self._ledger.resigned is None:
            try:
                return state._checked(move, seat)
            except NotationError as error:
                if error.message.code != "notation.it" or not self._deal.log:
                    raise
            got = state.hand - self.before(-1).state.hands[state.turn]
            wording = split_move(str(move), state.rules.move_types)
            return state._checked(str(with_it(wording, state, got)), seat)
        if seat is not ...:
            mover_seat(seat, len(state.hands))
        self._refuse_if_over()
        raise IllegalMoveError(say("refusal.not-dealt"), "match.deal")

    def __str__(self) -> str:
        return f"{self.state}\n\n{self.score_sheet()}"

    def __repr__(self) -> str:
        won = "" if self.winner is None else f", won by seat {self.winner}"
        won += "" if self.resigned is None else f", resigned by seat {self.resigned}"
        return (
            f"<Match of {self.rules!r}: hand {self.hand_number}, "
            f"move {self.move_count}, scores {self.scores}{won}>"
        )


def with_deal(
    rules: RuleSet,
    seed: int,
    earlier: Series[Deal],
    ledger: Ledger,
    deck: CardsLike | None,
    dealer: int | None,
) -> History:
    """Deal the hand that follows these, or the first. ``dealer`` is only for the first."""
    own, last = ledger.next_rules(rules), earlier[-1] if earlier else None
    cards = dealing.deck_of(own, deck, seed, len(earlier))
    dealer = own.dealer_after(last.state) if last else dealer
    return History(rules, seed, earlier, Deal.fresh(own, cards, dealer, seed, last))


def match_at(history: History, ledger: Ledger) -> Match:
    """Return the match at a history's latest deal or move, entering the hand if that ended it."""
    deal = history.current
    if deal.state.outcome is not None and deal.counted:
        ledger = ledger.after(history.rules, deal.number, deal.state.dealer, deal.state.outcome)
    return Match(history, ledger)


def history_of(match: Match) -> History:
    """Return a match's deals and moves, hidden cards included."""
    return match._history
