"""Choosing moves for a test: random enough to reach corners, sensible enough to reach a score."""

from __future__ import annotations

import random

from rummykit._hand.moves import Discard, Draw, GoOut, Knock, Move, Take
from rummykit._hand.state import GameState
from rummykit._melds.solve import deadwood


def wander(state: GameState, rng: random.Random, sense: float) -> Move:
    """Pick a legal move: with probability ``sense`` a promising one, otherwise any."""
    moves = state.legal_moves()
    if rng.random() >= sense:
        return rng.choice(moves)
    hand, rules = state.hand, state.rules
    if finishes := [move for move in moves if isinstance(move, Knock | GoOut)]:
        return rng.choice(finishes)
    if set(moves) == {Draw(), Take()} and state.pile:
        return Take() if deadwood(hand | state.pile[-1], rules) <= deadwood(hand, rules) else Draw()
    discards = [move for move in moves if isinstance(move, Discard)]
    if len(discards) == len(moves):
        return min(discards, key=lambda move: deadwood(hand - move.card, rules))
    return rng.choice([move for move in moves if not isinstance(move, Discard)])
