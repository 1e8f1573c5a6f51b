"""A whole match that fits a transcript, with the cards that were never seen dealt at random."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from rummykit._cards.card import Card
from rummykit._cards.hand import ALL_CARDS, NO_CARDS, Hand
from rummykit._cards.shuffle import shuffle
from rummykit._errors import SetupError
from rummykit._hand.moves import GoOut, Knock, Move
from rummykit._history.deals import Deal
from rummykit._match.noted_moves import allowing
from rummykit._match.seen_hand import SeenHand
from rummykit._match.stand_ins import ONE_POOL, swapped
from rummykit._words.errors import IllegalMoveError


def sample_hand(hand: SeenHand, seed: int) -> tuple[list[Card], list[Move]]:
    """Return a deck and moves that fit a hand."""
    number = hand.deal.number
    if hand.reshuffled or (hand.written and hand.outcome is hand.written):
        cause = "was reshuffled" if hand.reshuffled else "has only its points"
        raise SetupError(f"Hand {number} {cause}, so no deal can be made to fit it.")
    order = shuffle(ALL_CARDS - hand.placed, seed, f"transcript/{number}")
    kept = NO_CARDS  # The stand-ins that the last move depends on.
    if hand.last and hand.last.is_open:
        hand = next((it for it in hand.other_readings(order) if it.outcome == hand.outcome), hand)
        kept = Hand(hand.deal.state.pile[-1:] if hand.is_face_down else ())
    deal, placed = hand.deal, hand.placed | kept
    if hand.last and hand.unshown and hand.outcome is None:
        move = f"{hand.last.noted} {kept}" if kept else hand.last.noted.move
        move = deal.log[-1].move if hand.last.is_open and not kept else move
        deal = _able_to(move, hand.last.before, placed, [it for it in order if it not in kept])
        placed |= deal.state.hand
    others = (card for card in order if card not in placed)
    deck = [card if card in placed else next(others) for card in deal.deck]
    moves = [entry.move for entry in hand.deal.log]
    if hand.is_face_down:
        card = deck[deal.deck.index(min(kept) if kept else deal.state.pile[-1])]
        moves = [type(it)(card) if it in (Knock(), GoOut()) else it for it in moves]
    return deck, moves


def _able_to(move: Move | str, deal: Deal, placed: Hand, unseen: Sequence[Card]) -> Deal:
    """Give the mover as early cards of these as will allow the move that ended play."""
    stand_ins = deal.state.hand - placed
    deal = swapped(deal, stand_ins, Hand(unseen[: len(stand_ins)]), ONE_POOL)
    for count in range(len(stand_ins), len(unseen), 4):
        with suppress(IllegalMoveError):
            return allowing(deal, move, placed, (Hand(unseen[:count]),))[0]
    return allowing(deal, move, placed, ONE_POOL)[0]
