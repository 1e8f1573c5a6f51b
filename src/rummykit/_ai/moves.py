"""Questions about a view's moves that the bots and the coach all ask."""

from __future__ import annotations

import functools
import random

from rummykit._cards.card import DECK, Card
from rummykit._cards.hand import Hand
from rummykit._checks import instance
from rummykit._hand.moves import Discard, Done, Draw, GoOut, Knock, LayMeld, LayOff, Move
from rummykit._hand.rule_set import FINAL_PHASES, RuleSet
from rummykit._hand.state import not_to_move
from rummykit._hand.view import View
from rummykit._melds.rules import MeldRules, Runs
from rummykit._melds.solve import arrange, deadwood
from rummykit._words.errors import IllegalMoveError
from rummykit._words.transcript import say


def open_moves(view: View) -> tuple[Move, ...]:
    """Return the moves to choose from, of which there must be one."""
    if moves := instance("view", view, View).legal_moves():
        return moves
    if view.seat == view.turn and not has_ended(view):  # Only a transcript makes such a view.
        raise IllegalMoveError(say("noted.name-upcard"), "match.deal")
    raise not_to_move(view, view.seat)


def has_ended(view: View) -> bool:
    """Say whether play has stopped, though a transcript may still lack the hand's score."""
    return view.phase in FINAL_PHASES or view.resigned is not None


def checked_rng(rng: random.Random) -> random.Random:
    """Check ``rng`` where it is used. The ``random`` module itself will do, and so will NumPy's."""
    usable = hasattr(rng, "choice") and hasattr(rng, "random")
    return rng if usable else instance("rng", rng, random.Random)


@functools.cache
def counting_cards(runs: Runs) -> MeldRules:
    """Return the meld rules under which deadwood is the number of unmatched cards."""
    return MeldRules(values=[1] * 13, runs=runs)


def would_meld(view: View, hand: Hand, card: Card) -> bool:
    """Say whether a card would go into a meld, and leave no more cards unmatched."""
    by_count = counting_cards(view.meld_rules.runs)
    return deadwood(hand | card, by_count) <= deadwood(hand, by_count)


@functools.cache
def partners(runs: Runs) -> list[list[int]]:
    """List, by card index, the mask of each pair of cards that it makes a meld with."""
    threes = [meld.cards for meld in MeldRules(runs=runs).melds(DECK) if len(meld) == 3]
    return [[(three - card)._mask for three in threes if card in three] for card in DECK]


def deadwood_after(view: View, move: Move) -> int:
    """Return the least deadwood of the cards that a move keeps."""
    hand = view.hand + view.pile[-1] if view.phase == "last_discard" else view.hand
    match move:
        case Discard(card) | Knock(card) | GoOut(card) | LayOff(card) if card:
            hand -= card
        case LayMeld(meld):
            hand -= meld
    return deadwood(hand, view)


def best_finish(view: View) -> Knock | GoOut | None:
    """Return the way to end the hand with the least deadwood, unless it is too soon for any."""
    finish = min(
        (move for move in view.legal_moves() if isinstance(move, Knock | GoOut)),
        key=lambda move: (deadwood_after(view, move), move.card is not None),
        default=None,
    )
    return None if isinstance(finish, Knock) and _should_wait(view, finish) else finish


def _should_wait(view: View, knock: Knock) -> bool:
    """Say whether a legal knock is over the deadwood limit, while there is time to do better."""
    rules = view.rules
    stated = type(rules).deadwood_limit is not RuleSet.deadwood_limit
    return (
        deadwood_after(view, knock) > (rules.deadwood_limit if stated else rules.hand_size)
        and view.stock_size > rules.players
        and any(isinstance(move, Discard | Draw) for move in view.legal_moves())
    )


def next_rival(view: View) -> int:
    """Return the next seat on the left that is playing this hand."""
    seats = [(view.seat + step) % view.rules.players for step in range(1, view.rules.players)]
    playing = (seat for seat in seats if view.hand_sizes[seat] and seat not in view.dropped)
    return next(playing, seats[0])


def lay_down(view: View) -> Move | None:
    """Return the next step in laying out the best arrangement, if cards may be laid down."""
    moves = view.legal_moves()
    if not any(isinstance(move, LayMeld | LayOff | Done) for move in moves):
        return None
    onto = dict.fromkeys(move.meld for move in moves if isinstance(move, LayOff))
    best = arrange(view.hand, view, onto=list(onto))
    steps = [*map(LayMeld, best.melds), *(LayOff(*pair) for pair in best.laid_off), Done()]
    return next((step for step in steps if step in moves), None)
