"""Finishing one hand from any position."""

from __future__ import annotations

from collections.abc import Sequence

from rummykit._cards.shuffle import settle_seed
from rummykit._checks import instance
from rummykit._errors import SetupError
from rummykit._hand.state import GameState
from rummykit.bots._play import PATIENCE_IN_MOVES, Bot, check_line_up, generators


def play_out(state: GameState, bots: Sequence[Bot], *, seed: int | None = None) -> GameState:
    """Play a hand on from any position, with one bot in each seat, and return it finished.

    Each bot gets only its seat's view, which has no scores. An illegal move raises
    :class:`~rummykit.IllegalMoveError`, and whatever a bot raises is passed on. Bots that have not
    finished in 10,000 moves raise :class:`~rummykit.SetupError`.

    >>> from rummykit.bots import greedy_bot, play_out
    >>> state = rk.GameState.deal(rk.Gin(), seed=7).apply("take")
    >>> play_out(state, [greedy_bot, greedy_bot], seed=1).is_over
    True
    """
    seated = check_line_up(instance("state", state, GameState).rules, bots, hands=1)
    rngs = generators(settle_seed(seed), len(seated))
    for _ in range(PATIENCE_IN_MOVES):
        if state.is_over:
            return state
        state = state.apply(seated[state.turn](state.view(state.turn), rngs[state.turn]))
    raise SetupError(f"The bots have not finished the hand in {PATIENCE_IN_MOVES:,} moves.")
