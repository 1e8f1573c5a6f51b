"""Playing a move out in many worlds: in a kernel where there is one, or through the engine."""

from __future__ import annotations

import functools
import random
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from rummykit._cards.shuffle import derive_seed
from rummykit._hand.moves import Move
from rummykit._hand.outcome import Ending, Outcome
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.state import GameState
from rummykit._hand.view import View
from rummykit._kernels.player import Player
from rummykit._kernels.sampler import DEALS_A_CHAIN
from rummykit._kernels.table import ENDINGS, Result
from rummykit._search.families import family_of, players_at
from rummykit._search.reader import Chain, position_with, scatter
from rummykit._search.stakes import Stakes, after_outcome, after_win
from rummykit._search.tables import code_of, table_for

Policy: TypeAlias = Callable[[View, random.Random], Move]

# A playout through the engine is given up as dead after this many moves.
_LONGEST = 2000
_UNDERCUT = ENDINGS.index("undercut")


class Sample(NamedTuple):
    """How one playout ended for the seat that asked."""

    payment: int
    won: int
    undercut: int
    match: int
    """The chance of the match, out of ``stakes.CERTAIN``; 0 if there is no match."""


class Trial:
    """The worlds of one question, taken from each chain in turn. Every move meets the same ones."""

    def __init__(
        self, view: View, chains: list[Chain], stakes: Stakes | None, seed: int, policy: Policy
    ) -> None:
        """``policy`` plays every seat when there is no kernel."""
        self._view, self._chains, self._stakes, self._policy = view, chains, stakes, policy
        self._seed = derive_seed(seed, "coach/playouts") & 0xFFFFFFFF
        self._table = table_for(view, stakes.needs() if stakes else ())
        self._players = [players_at(view, chain.family or "race") for chain in chains]
        self._samples = functools.cache(self._sample)
        self._worlds = functools.lru_cache(maxsize=1)(self._deal_worlds)

    def play(self, move: Move, start: int, stop: int) -> list[Sample]:
        """Play a move out in each world of a range."""
        worlds = self._worlds(start, stop)
        if self._table is None:
            return [self._through_engine(move, hands, seed) for hands, _, seed in worlds]
        run, code, sample = self._table.run, code_of(move), self._samples
        return [sample(run(code, hands, players, seed)) for hands, players, seed in worlds]

    def _deal_worlds(self, start: int, stop: int) -> list[tuple[list[int], list[Player], int]]:
        chains, count = self._chains, len(self._chains)
        return [
            # Deals next to each other in a chain are alike, so they are visited 7 apart.
            (
                chains[n % count].deals[n // count * 7 % DEALS_A_CHAIN],
                self._players[n % count],
                scatter(self._seed, n),
            )
            for n in range(start, stop)
        ]

    def _sample(self, result: Result) -> Sample:
        winner, ending, points, payment = result
        match = after_win(self._stakes, winner, points) if self._stakes else 0
        return Sample(payment, winner == self._view.seat, ending == _UNDERCUT, match)

    def _through_engine(self, move: Move, hands: list[int], seed: int) -> Sample:
        state = position_with(self._view, hands, seed).apply(move)
        outcome, seat = _finish(state, self._policy, seed), self._view.seat
        if outcome is None:
            return self._sample((-1, 0, 0, 0))
        match = after_outcome(self._stakes, self._view, outcome) if self._stakes else 0
        undercut = outcome.ending == Ending.UNDERCUT
        return Sample(outcome.payments[seat], outcome.winner == seat, undercut, match)


def _finish(state: GameState, policy: Policy, seed: int) -> Outcome | None:
    rng = random.Random(seed)
    for _ in range(_LONGEST):
        if state.is_over:
            break
        state = state.apply(policy(state.view(state.turn), rng))
    return state.outcome


@functools.lru_cache(maxsize=64)
def typical_points(rules: RuleSet, policy: Policy) -> float:
    """Return the points that a hand usually scores, from playing some."""
    scored = []
    for seed in range(160):
        state = GameState.deal(rules, seed=seed)
        view = state.view(state.turn)
        if table := table_for(view):
            players = players_at(view, family_of(view, "patient") or "race")
            hands = [hand._mask for hand in state.hands]
            scored.append(table.run(-1, hands, players, scatter(0, seed))[2])
        elif seed < 24 and (outcome := _finish(state, policy, seed)):
            scored.append(max(map(abs, outcome.points)))
    scored = [points for points in scored if points]
    return sum(scored) / len(scored) if scored else 1.0
