"""A whole match that fits a transcript, with the cards that were never seen dealt at random."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from random import Random

from rummykit._cards.card import Card
from rummykit._cards.hand import ALL_CARDS, NO_CARDS, Hand
from rummykit._cards.shuffle import shuffle
from rummykit._errors import SetupError
from rummykit._hand.moves import GoOut, Knock, Move
from rummykit._hand.outcome import Outcome
from rummykit._history.deals import Deal
from rummykit._match.noted_moves import allowing
from rummykit._match.seen_hand import SeenHand
from rummykit._match.stand_ins import ONE_POOL, swapped
from rummykit._words.errors import IllegalMoveError

_MOST_SWAPS = 3000


def sample_hand(hand: SeenHand, seed: int) -> tuple[list[Card], list[Move]]:
    """Return a deck and moves that fit a hand."""
    number, written = hand.deal.number, hand.written if hand.outcome is hand.written else None
    if hand.reshuffled or (written and not (hand.last and hand.deal.state.is_over)):
        cause = "was reshuffled" if hand.reshuffled else "has only its points"
        raise SetupError(f"Hand {number} {cause}, so no deal can be made to fit it.")
    order = shuffle(ALL_CARDS - hand.placed, seed, f"transcript/{number}")
    kept = NO_CARDS  # The stand-ins that the last move depends on.
    if hand.last and hand.last.is_open:
        ways = (it for it in hand.other_readings(order) if it.outcome == hand.outcome)
        hand = next(
            (it for it in ways if it.is_face_down == hand.is_face_down or not written), hand
        )
        kept = Hand(hand.deal.state.pile[-1:] if hand.is_face_down else ())
    deal, placed = hand.deal, hand.placed | kept
    if hand.last and hand.unshown and (written or hand.outcome is None):
        move = f"{hand.last.noted} {kept}" if kept else hand.last.noted.move
        move = deal.log[-1].move if hand.last.is_open and not kept else move
        deal = _able_to(move, hand.last.before, placed, [it for it in order if it not in kept])
        if written:
            deal = _scoring(written, move, deal, placed, Random(seed))
        placed |= {it for cards in deal.state.hands for it in cards} if written else deal.state.hand
    others = (card for card in order if card not in placed)
    deck = [card if card in placed else next(others) for card in deal.deck]
    moves = [entry.move for entry in hand.deal.log]
    if hand.is_face_down:
        card = deck[deal.deck.index(min(kept) if kept else deal.state.pile[-1])]
        moves = [type(it)(card) if it in (Knock(), GoOut()) else it for it in moves]
    return deck, moves


def _scoring(written: Outcome, move: Move | str, deal: Deal, placed: Hand, rng: Random) -> Deal:
    """Change unseen cards, one at a time, until the last move scores what was written down."""

    def miss(deal: Deal) -> float:
        with suppress(IllegalMoveError):
            if got := deal.state.apply(move).outcome:
                pairs = zip(got.points, written.points, strict=True)
                return sum(abs(one - other) for one, other in pairs) + (
                    got.ending != written.ending
                )
        return math.inf

    unseen, least = list(ALL_CARDS - placed), miss(deal)
    for _ in range(_MOST_SWAPS):
        if not least:
            return deal
        held = [card for cards in deal.state.hands for card in cards - placed]
        other = swapped(deal, Hand(rng.choice(held or unseen)), Hand(rng.choice(unseen)), ONE_POOL)
        # A step back now and then gets it out of a dead end.
        if (tried := miss(other)) <= least + 8 * (rng.random() < 0.05):
            deal, least = other, tried
    raise SetupError(f"No unseen cards were found that give hand {deal.number} its points.")


def _able_to(move: Move | str, deal: Deal, placed: Hand, unseen: Sequence[Card]) -> Deal:
    """Give the mover as early cards of these as will allow the move that ended play."""
    stand_ins = deal.state.hand - placed
    deal = swapped(deal, stand_ins, Hand(unseen[: len(stand_ins)]), ONE_POOL)
    for count in range(len(stand_ins), len(unseen), 4):
        with suppress(IllegalMoveError):
            return allowing(deal, move, placed, (Hand(unseen[:count]),))[0]
    return allowing(deal, move, placed, ONE_POOL)[0]
