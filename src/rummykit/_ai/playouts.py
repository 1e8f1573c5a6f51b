"""Playing a move out in many deals: in the kernel where it can be, or through the engine."""

from __future__ import annotations

import functools
import random
from typing import NamedTuple

from rummykit._ai.belief import Chain, position_with, scatter
from rummykit._ai.equity import Standing, after_outcome, after_win
from rummykit._ai.kernels.player import Player
from rummykit._ai.kernels.playout import Playout, Result
from rummykit._ai.kernels.rules import ENDINGS, PHASES, VERBS, Table
from rummykit._ai.kernels.sampler import DEALS_A_CHAIN
from rummykit._ai.log import turns_taken
from rummykit._ai.policy import family_of, players_at, shapes_for
from rummykit._ai.simple_bots import greedy_bot
from rummykit._cards.shuffle import derive_seed
from rummykit._games.base import plays_by_terms, terms_of
from rummykit._hand.moves import GoOut, Knock, Move
from rummykit._hand.outcome import Ending, Outcome
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.state import GameState
from rummykit._hand.view import View

# A playout through the engine is given up as dead after this many moves.
_LONGEST = 2000
_UNDERCUT = ENDINGS.index("undercut")


def playout_for(view: View) -> Playout | None:
    """Return the position in the kernel, or ``None`` if only the engine can play it."""
    rules, terms = view.rules, terms_of(view.rules, view.extra)
    if terms is None or not plays_by_terms(rules) or view.phase not in PHASES:
        return None
    solver, known = rules.meld_rules._solver, [cards._mask for cards in view.known]
    start = Table(solver, terms)
    start.lay_out(sum(known), [c._bit for c in view.pile], [c._bit for c in view.known_stock])
    start.dealer, start.turn, start.taken = view.dealer, view.turn, view.taken._mask
    start.phase = PHASES.index(view.phase)
    for counter in ("takes_in_a_row", "turns") if terms.one_card_turns else ("turnovers_left",):
        setattr(start, counter, getattr(view.extra, counter))
    clock = sum(turns_taken(view, seat) for seat in range(rules.players))
    return Playout(shapes_for(rules.meld_rules), start, Table(solver, terms), known, clock)


def code_of(move: Move) -> int:
    """Write a move as the kernel does."""
    verb = VERBS.index("finish" if isinstance(move, Knock | GoOut) else move.verb)
    card = getattr(move, "card", None)
    return verb + (8 * card._bit if card else 0)


class Sample(NamedTuple):
    """How one playout ended for the seat that asked."""

    payment: int
    won: int
    undercut: int
    match: int
    """The chance of the match, out of ``equity.CERTAIN``; 0 if there is no match."""


class Worlds:
    """The deals for one search, taken from each chain in turn. Every move meets the same ones."""

    def __init__(
        self, view: View, chains: list[Chain], standing: Standing | None, seed: int
    ) -> None:
        self._view, self._chains, self._standing = view, chains, standing
        self._seed = derive_seed(seed, "coach/playouts") & 0xFFFFFFFF
        self._playout = playout_for(view)
        if self._playout and standing and (needs := standing.needs()):
            self._playout.needs = list(needs[:2])
        self._players = [players_at(view, chain.family or "race") for chain in chains]
        self._samples = functools.cache(self._sample)
        self._worlds = functools.lru_cache(maxsize=1)(self._deal_worlds)

    def play(self, move: Move, start: int, stop: int) -> list[Sample]:
        """Play a move out in each world of a range."""
        worlds = self._worlds(start, stop)
        if self._playout is None:
            return [self._through_engine(move, hands, seed) for hands, _, seed in worlds]
        run, code, sample = self._playout.run, code_of(move), self._samples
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
        match = after_win(self._standing, winner, points) if self._standing else 0
        return Sample(payment, winner == self._view.seat, ending == _UNDERCUT, match)

    def _through_engine(self, move: Move, hands: list[int], seed: int) -> Sample:
        state = position_with(self._view, hands, seed).apply(move)
        outcome, seat = _finish(state, seed), self._view.seat
        if outcome is None:
            return self._sample((-1, 0, 0, 0))
        match = after_outcome(self._standing, self._view, outcome) if self._standing else 0
        undercut = outcome.ending == Ending.UNDERCUT
        return Sample(outcome.payments[seat], outcome.winner == seat, undercut, match)


def _finish(state: GameState, seed: int) -> Outcome | None:
    rng = random.Random(seed)
    for _ in range(_LONGEST):
        if state.is_over:
            break
        state = state.apply(greedy_bot(state.view(state.turn), rng))
    return state.outcome


@functools.lru_cache(maxsize=64)
def typical_points(rules: RuleSet) -> float:
    """Return the points that a hand usually scores, from playing some."""
    scored = []
    for seed in range(160):
        state = GameState.deal(rules, seed=seed)
        view = state.view(state.turn)
        if playout := playout_for(view):
            players = players_at(view, family_of(view, "patient") or "race")
            hands = [hand._mask for hand in state.hands]
            scored.append(playout.run(-1, hands, players, scatter(0, seed))[2])
        elif seed < 24 and (outcome := _finish(state, seed)):
            scored.append(max(map(abs, outcome.points)))
    scored = [points for points in scored if points]
    return sum(scored) / len(scored) if scored else 1.0
