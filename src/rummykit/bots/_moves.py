"""Choices that every sensible bot makes in the same way."""

from __future__ import annotations

import functools

from rummykit._cards.card import DECK
from rummykit._cards.hand import Hand
from rummykit._checks import instance
from rummykit._hand.moves import Done, GoOut, Knock, LayMeld, LayOff, Move
from rummykit._hand.state import not_to_move
from rummykit._hand.view import View
from rummykit._melds.rules import MeldRules, Runs
from rummykit._melds.solve import arrange, deadwood


def open_moves(view: View) -> tuple[Move, ...]:
    """Return the moves to choose from, of which there must be one."""
    if moves := instance("view", view, View).legal_moves():
        return moves
    raise not_to_move(view, view.seat)


def live_cards(view: View) -> Hand:
    """Return the cards worth waiting for.

    Once the pile has been turned over, the unseen cards are the ones that others are keeping, and
    it is the discards that come round again.
    """
    if view.known_stock or not view.stock_size:
        return Hand(view.known_stock + view.pile)
    return view.unseen


@functools.cache
def partners(runs: Runs) -> list[list[int]]:
    """List, by card index, the mask of each pair of cards that it makes a meld with."""
    threes = [meld.cards for meld in MeldRules(runs=runs).melds(DECK) if len(meld) == 3]
    return [[(three - card)._mask for three in threes if card in three] for card in DECK]


def best_finish(view: View) -> Knock | GoOut | None:
    """Return the way to end the hand with the least deadwood, if there is one."""
    hand = view.hand | view.pile[-1] if view.phase == "last_discard" else view.hand
    return min(
        (move for move in view.legal_moves() if isinstance(move, Knock | GoOut)),
        key=lambda move: deadwood(hand - move.card, view.rules) if move.card else -1,
        default=None,
    )


def lay_down(view: View) -> Move | None:
    """Return the next step in laying out the best arrangement, if cards may be laid down."""
    moves = view.legal_moves()
    if not any(isinstance(move, LayMeld | LayOff | Done) for move in moves):
        return None
    onto = dict.fromkeys(move.meld for move in moves if isinstance(move, LayOff))
    best = arrange(view.hand, view.rules, onto=list(onto))
    steps = [*map(LayMeld, best.melds), *(LayOff(*pair) for pair in best.laid_off), Done()]
    return next((step for step in steps if step in moves), None)
