"""A position, and the one way to move on from it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from types import EllipsisType
from typing import Any, cast, overload

import attrs

from rummykit._cards.card import Card
from rummykit._cards.hand import CardsLike
from rummykit._cards.shuffle import reshuffle_seed, settle_seed
from rummykit._checks import BySeat, brief, check_seat, instance
from rummykit._errors import SetupError
from rummykit._hand import chosen, dealing
from rummykit._hand import view as views  # A state makes views, and a view makes states.
from rummykit._hand.draft import Draft, draft_of
from rummykit._hand.move_text import move_in
from rummykit._hand.moves import Move, verb_of
from rummykit._hand.outcome import Ending, Outcome
from rummykit._hand.position import FaceUp, Position
from rummykit._hand.rule_set import FINAL_PHASES, OVER, RuleSet, check_rules
from rummykit._hand.shortcuts import set_legal_moves, set_outcome
from rummykit._hand.table_meld import TableMeld
from rummykit._hand.text import position_text
from rummykit._hand.viewer import SPECTATOR, Spectator, check_viewer
from rummykit._melds.arrangement import Arrangement
from rummykit._melds.solve import arrange
from rummykit._words.errors import IllegalMoveError, NotationError
from rummykit._words.play import say


class GameState(Position):
    """One position in one hand, hidden cards included. It never changes and has no history.

    Make one with :meth:`deal` or :meth:`from_position`. Give a player :meth:`view`, never this.

    >>> state = rk.GameState.deal(rk.Gin(), seed=7)
    >>> state.legal_moves()
    (Draw(), Take())
    >>> len(state.apply("draw").hand), len(state.hand)
    (11, 10)
    """

    __slots__ = ()

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise SetupError("Make a GameState with GameState.deal() or GameState.from_position().")

    @classmethod
    def deal(
        cls,
        rules: RuleSet,
        *,
        seed: int | None = None,
        deck: CardsLike | None = None,
        dealer: int | None = None,
    ) -> GameState:
        """Deal a fresh hand, from ``deck`` (the game's whole pack, top first) or from a seed.

        The dealer is the last seat unless given. The seed also fixes any reshuffle; without one,
        that comes from the operating system. A bad deck or dealer raises :class:`SetupError`, and
        so do a deck and a seed together in a game that never reshuffles.

        >>> rk.GameState.deal(rk.Gin(), deck=rk.DECK).hands[0]
        Hand('Ac 3c 5c 7c 9c Jc Kc 2d 4d 6d')
        """
        check_rules(rules)
        if seed is not None and deck is not None and not rules._may_reshuffle():
            raise SetupError("Give a seed or a deck, not both: a deck leaves nothing to shuffle.")
        seed = settle_seed(seed)
        cards = dealing.deck_of(rules, deck, seed, 0)
        return freeze(dealing.deal(rules, cards, dealer, reshuffle_seed(seed, 0)))

    @classmethod
    def from_position(
        cls,
        rules: RuleSet,
        *,
        hands: BySeat[CardsLike],
        pile: CardsLike,
        stock: CardsLike = (),
        turn: int = 0,
        seed: int | None = None,
        dealer: int | None = None,
        phase: str | None = None,
        known: BySeat[CardsLike] | None = None,
        known_stock: bool = False,
        taken: CardsLike = (),
        table: Iterable[TableMeld] = (),
        aside: CardsLike = (),
        dropped: Iterable[int] = (),
        extra: Hashable | Mapping[str, Any] = None,
        upcard: Card | str | None = None,
    ) -> GameState:
        """Set up a chosen position. An impossible one raises :class:`SetupError` with the reason.

        Args:
            rules: The game.
            hands: The cards of each seat. Here and in the pile and stock, ``?`` is any card.
            pile: From the bottom up.
            stock: Its top cards. Cards not named anywhere are shuffled into each ``?`` and
                under these.
            turn: The seat to move.
            seed: Fixes that shuffle, and any reshuffle.
            dealer: By default, the seat on the mover's right.
            phase: By default ``"discard"`` if the mover holds more cards than were dealt, and
                otherwise ``"draw"``.
            known: By seat, the cards that everyone saw go into that hand. By default none.
            known_stock: Whether the stock is a pile turned over, so that all know its order.
            taken: The cards that the mover took from the pile this turn.
            table: The melds laid down.
            aside: The cards that are face up and out of play.
            dropped: The seats that have left this hand.
            extra: The game's own value, or a mapping of the fields to change in the inferred one.
            upcard: The first pile card, which sets the limit and the price in Oklahoma. It must be
                given if it may not be the bottom of the pile, and that would make a difference.

        >>> state = rk.GameState.from_position(
        ...     rk.Gin(), hands=["As 2s 3s 7c 7d 7h 9d Td Jd 4h", "? " * 10], pile="Qd"
        ... )
        >>> state.apply("take").apply("knock 4h").outcome.ending
        <Ending.GIN: 'gin'>
        """
        draft = chosen.describe(
            check_rules(rules),
            hands=hands,
            pile=pile,
            stock=stock,
            turn=turn,
            seed=settle_seed(seed),
            dealer=dealer,
            phase=phase,
            known=known,
            known_stock=known_stock,
            taken=taken,
            table=table,
            aside=aside,
            dropped=dropped,
            extra=extra,
            upcard=None if upcard is None else dealing.check_upcard(rules, upcard),
        )
        # It is checked before it is scored, since scoring may rely on its being possible.
        rules.check_position(unscored(draft_of(draft)))
        state = freeze(draft)
        if not (state.is_over or state.legal_moves()):
            raise SetupError(f"Seat {state.turn} would have no move in this position.")
        return state

    def legal_moves(self) -> tuple[Move, ...]:
        """List the moves open to the seat whose turn it is, in a fixed order; none at the end."""
        moves = self._legal
        if moves is None:
            moves = self.rules.legal_moves(self) if self.outcome is None else ()
            set_legal_moves(self, moves)
        return moves

    def apply(self, move: Move | str, *, seat: int | EllipsisType = ...) -> GameState:
        """Return the position after a move, which must be one of :meth:`legal_moves`.

        A server passes the ``seat`` that asked. It is checked first, and must be the real seat
        whose turn it is: ``None`` is refused. Raises :class:`IllegalMoveError` or, for text that is
        no move, :class:`NotationError`. Neither depends on a card that the seat cannot see.
        """
        if not (seat is ... and isinstance(move, Move) and move in (self._legal or ())):
            return self._after(self._checked(move, seat))
        # A bot's usual call, with a move that it has just listed: _after, with less work.
        draft: Any = draft_of(self)
        self.rules.play(draft, move)
        if draft.phase in FINAL_PHASES:
            return freeze(draft)
        draft.__class__ = GameState
        return draft  # type: ignore[no-any-return]

    def why_illegal(
        self, move: Move | str, *, seat: int | EllipsisType = ...
    ) -> IllegalMoveError | NotationError | None:
        """Return the error that :meth:`apply` would raise, or ``None`` if the move is legal.

        >>> rk.GameState.deal(rk.Gin(), seed=7).why_illegal("discard 7h").rule
        'gin.turn-order'
        """
        try:
            self._checked(move, seat)
        except (IllegalMoveError, NotationError) as error:
            return error
        return None

    def parse_move(self, text: str) -> Move:
        """Return the move that a text means here, legal or not.

        When it is time to discard, a bare card means its discard. Text that is no move raises
        :class:`NotationError`. Text that claims what is not so, as ``gin 7h`` may, raises
        :class:`IllegalMoveError`.

        >>> rk.GameState.deal(rk.Gin()).parse_move("Discard the 10♥")
        Discard('Th')
        """
        return move_in(self, text)

    @overload
    def view(self, seat: int) -> views.View: ...
    @overload
    def view(self, seat: Spectator) -> views.PublicView: ...
    @overload
    def view(self, seat: int | Spectator) -> views.View | views.PublicView: ...
    def view(self, seat: int | Spectator) -> views.View | views.PublicView:
        """Return what a seat, or :data:`SPECTATOR`, may know.

        Anything else raises :class:`SetupError`.
        """
        seat = check_viewer("seat", seat, len(self.hands))
        return views.view_of(self, seat, self.legal_moves() if seat == self.turn else ())

    def _checked(self, move: Move | str, seat: int | EllipsisType) -> Move:
        """Return the legal move that is meant, or raise. Every way of moving comes through here."""
        if seat is not ...:
            seat = mover_seat(seat, len(self.hands))
        if self.outcome is not None or (seat is not ... and seat != self.turn):
            raise not_to_move(self, seat)
        if not isinstance(move, Move):
            move = self.parse_move(move)
        if move not in (self._legal or self.legal_moves()):
            verb_of(type(move))
            raise self.rules.why_not(self, move)
        return move

    def _after(self, move: Move) -> GameState:
        """Return the position after a move that has been checked, with its steps noted."""
        draft = draft_of(self)
        draft._moved = ()
        self.rules.play(draft, move)
        return freeze(draft)

    def __str__(self) -> str:
        return position_text(self.view(SPECTATOR), self.hands)

    def __repr__(self) -> str:
        always = {
            "hands": [str(hand) for hand in self.hands],
            "pile": " ".join(map(str, self.pile)),
            "stock": " ".join(map(str, self.stock)),
            "turn": self.turn,
            "dealer": self.dealer,
            "phase": self.phase,
            "extra": self.extra,
        }
        if_any = {
            "known": any(self.known) and [str(cards) for cards in self.known],
            "known_stock": bool(self.known_stock),
            "taken": str(self.taken),
            "table": list(self.table),
            "aside": " ".join(map(str, self.aside)),
            "dropped": list(self.dropped),
        }
        parts = always | {name: value for name, value in if_any.items() if value}
        if self.rules._may_reshuffle():
            parts["seed"] = self._seed
        arguments = ", ".join(f"{name}={value!r}" for name, value in parts.items())
        return f"GameState.from_position({self.rules!r}, {arguments})"


def not_to_move(at: FaceUp, seat: int | EllipsisType) -> IllegalMoveError:
    """Say why a seat has no move: play is over, or it is another's turn."""
    if isinstance(at, views.View) and at.resigned is not None:
        return views.match_over(at.winner, at.resigned)
    if at.phase in FINAL_PHASES:
        return IllegalMoveError(say("refusal.hand-over"), "play.over")
    return IllegalMoveError(say("refusal.turn", turn_seat=at.turn, seat=seat), "play.turn")


def mover_seat(seat: object, players: int) -> int:
    """Return the seat that asks to move, if it is a real one."""
    try:
        return check_seat("The mover", seat, players)
    except SetupError:
        message = say("refusal.seat", last=players - 1, text=brief(seat))
        raise IllegalMoveError(message, "play.seat") from None


def unscored(draft: Draft) -> GameState:
    """Turn a draft into a state as it stands."""
    draft.__class__ = GameState  # type: ignore[assignment]
    return cast(GameState, draft)


def freeze(draft: Draft) -> GameState:
    """Turn a draft into a state, and score it if it is finished."""
    state = unscored(draft)
    if state.phase in FINAL_PHASES:
        set_outcome(state, _outcome(state))
    return state


def _outcome(state: GameState) -> Outcome:
    if state.phase == OVER:
        outcome = state.rules.score(state)
    else:
        shown = [arrange(hand, state.meld_rules) for hand in state.hands]
        outcome = Outcome(ending=Ending.DEAD, winner=None, arrangements=shown)
    if not state.dropped:
        return outcome
    arranged = enumerate(outcome.arrangements)
    shown = [Arrangement() if seat in state.dropped else own for seat, own in arranged]
    return attrs.evolve(outcome, arrangements=shown, dropped=state.dropped)


def legal_moves(state: GameState) -> tuple[Move, ...]:
    """Do as :meth:`GameState.legal_moves`, as a function.

    >>> rk.legal_moves(rk.GameState.deal(rk.Gin()))
    (Draw(), Take())
    """
    return instance("state", state, GameState).legal_moves()


def apply(state: GameState, move: Move | str, *, seat: int | EllipsisType = ...) -> GameState:
    """Do as :meth:`GameState.apply`, as a function.

    >>> rk.apply(rk.GameState.deal(rk.Gin()), "draw").phase
    'discard'
    """
    return instance("state", state, GameState).apply(move, seat=seat)
