"""Choosing moves for a test: random enough to reach corners, sensible enough to reach a score."""

from __future__ import annotations

import random

from rummykit._hand.moves import Discard, Draw, Drop, GoOut, Knock, Move, Take
from rummykit._hand.state import GameState
from rummykit._melds.solve import deadwood


def wander(state: GameState, rng: random.Random, sense: float) -> Move:
    """Pick a legal move: with probability ``sense`` a promising one, otherwise any."""
    moves = state.legal_moves()
    if rng.random() >= sense:
        return rng.choice(moves)
    hand = state.hand
    if finishes := [move for move in moves if isinstance(move, Knock | GoOut)]:
        return rng.choice(finishes)
    if set(moves) - {Drop()} == {Draw(), Take()} and state.pile:
        helps = deadwood(hand + state.pile[-1], state) <= deadwood(hand, state)
        return Take() if helps else Draw()
    discards = [move for move in moves if isinstance(move, Discard)]
    if len(discards) == len(moves):
        return min(discards, key=lambda move: deadwood(hand - move.card, state))
    return rng.choice([move for move in moves if not isinstance(move, Discard | Drop)] or moves)
