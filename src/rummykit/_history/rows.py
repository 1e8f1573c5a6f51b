"""A match as tidy rows. Every cell is a string, a number or a boolean, and none is missing."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from rummykit._hand import dealing
from rummykit._hand.moves import Discard
from rummykit._history.deals import Deal, History
from rummykit._history.transfers import exchange
from rummykit._melds.solve import deadwood


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class MoveRow:
    """One move, hidden cards included, from :meth:`Match.move_rows`.

    >>> row = rk.Match.start(rk.Gin(), deck=rk.DECK).apply("take").move_rows()[0]
    >>> row.turn_number, row.seat, row.verb, row.cards
    (1, 0, 'take', '8d')
    """

    step: int
    """Its place in ``history``, from 0."""
    hand_number: int
    """Which hand of the match it was in, from 1."""
    turn_number: int
    """Which turn of the hand, from 1, counting every seat's. Each discard ends one."""
    seat: int
    """Who moved."""
    phase: str
    """The phase in which they moved."""
    move: str
    """The move's text."""
    verb: str
    """Its first word."""
    cards: str
    """The cards that it moved into or out of the mover's hand, if any."""
    hand: str
    """The mover's cards before the move."""
    deadwood_before: int
    """The least deadwood of those cards."""
    deadwood_after: int
    """The same after the move."""
    pile_top: str
    """The top of the pile before the move; empty if the pile was."""
    stock_size: int
    """How many cards the stock had before the move."""


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class HandRow:
    """How one seat did in one finished hand, from :meth:`Match.hand_rows`.

    >>> from rummykit.bots import greedy_bot, play
    >>> rows = play(rk.Gin(), [greedy_bot] * 2, seed=1, hands=2).hand_rows()
    >>> [(row.hand_number, row.seat, row.order) for row in rows]
    [(1, 0, 1), (1, 1, 2), (2, 0, 2), (2, 1, 1)]
    """

    hand_number: int
    """Which hand of the match it was, from 1."""
    seat: int
    """Whose row this is."""
    order: int
    """The seat's place in the order of play, from 1 on the dealer's left to the dealer."""
    dealer: int
    """The seat that dealt."""
    ending: str
    """How the hand ended."""
    won: bool
    """Whether this seat won the hand."""
    knocked: bool
    """Whether this seat knocked."""
    points: int
    """What it scored for the hand, counted once however many games the hand is entered in."""
    payment: int
    """The hand in chips, which is its net points."""
    dealt_deadwood: int
    """The least deadwood of the cards that it was dealt."""
    deadwood: int
    """Its deadwood as counted at the end, or when it dropped. With no cards, it is 0."""
    turns: int
    """How many turns the hand lasted, counting every seat's."""
    moves: int
    """How many moves the hand had, counting every seat's."""
    stock_size: int
    """How many cards were left in the stock."""


def move_rows(history: History) -> Iterator[MoveRow]:
    """Play a match again, and yield a row for each move."""
    for deal in history.deals():
        rules, turn = deal.state.meld_rules, 1
        played = zip(deal.log, pairwise(deal.positions()), strict=True)
        for step, ((seat, move, _), (before, after)) in enumerate(played, deal.moves_before):
            seen, unseen, put_down = exchange(after, seat)
            yield MoveRow(
                step=step,
                hand_number=deal.number,
                turn_number=turn,
                seat=seat,
                phase=f"{before.phase}",
                move=str(move),
                verb=move.verb,
                cards=str(seen + unseen + put_down),
                hand=str(before.hand),
                deadwood_before=deadwood(before.hand, rules),
                deadwood_after=deadwood(after.hands[seat], rules),
                pile_top=str(before.pile[-1]) if before.pile else "",
                stock_size=len(before.stock),
            )
            turn += isinstance(move, Discard)


def hand_cells(history: History) -> Iterator[dict[str, Any]]:
    """Yield the fields of a :class:`HandRow` for each seat in each finished hand."""
    for deal in history.deals():
        state, outcome = deal.state, deal.state.outcome
        if outcome is None or not deal.counted:
            continue
        dealt = dealing.hand_out(state.rules, deal.deck, state.dealer, deal.seed).hands
        turns = _turns(deal)
        counts = [shown.deadwood for shown in outcome.arrangements]
        for seat in state.dropped:
            counts[seat] = deadwood(state.hands[seat], state)
        for seat, points in enumerate(outcome.points):
            yield {
                "hand_number": deal.number,
                "seat": seat,
                "order": (seat - state.dealer - 1) % len(dealt) + 1,
                "dealer": state.dealer,
                "ending": str(outcome.ending),
                "won": seat == outcome.winner,
                "knocked": seat == outcome.knocker,
                "points": points,
                "payment": outcome.payments[seat],
                "dealt_deadwood": deadwood(dealt[seat], state),
                "deadwood": counts[seat],
                "turns": turns,
                "moves": len(deal.log),
                "stock_size": len(state.stock),
            }


def _turns(deal: Deal) -> int:
    """Return the turn that a hand's last move was in."""
    moves = [entry.move for entry in deal.log]
    return 1 + sum(isinstance(move, Discard) for move in moves[:-1]) if moves else 0
