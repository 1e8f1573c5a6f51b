"""A second opponent, so that the coach is not fitted to one."""

import rummykit as rk
from rummykit.bots import careful_bot


def sparring(view, rng):
    """Knock in the first three turns, and after that only with gin. Otherwise play carefully."""
    move = careful_bot(view, rng)
    knocks = [move for move in view.legal_moves() if isinstance(move, rk.Knock) and move.card]
    if not knocks:
        return move
    best = min(knocks, key=lambda knock: rk.deadwood(view.hand - knock.card, view.rules))
    turns = sum(seat == view.seat and isinstance(made, rk.Discard) for seat, made, _ in view.log)
    if turns < 3 or not rk.deadwood(view.hand - best.card, view.rules):
        return best
    return rk.Discard(move.card)
