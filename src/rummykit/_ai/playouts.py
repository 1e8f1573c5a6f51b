"""Playing a move out in many deals: in the kernel where it can be, or through the engine."""

from __future__ import annotations

import functools
import math
import operator
import random
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from rummykit._ai.belief import Belief, Deal, position_with
from rummykit._ai.equity import MatchScore, after_outcome, equity_at
from rummykit._ai.kernels.player import Player
from rummykit._ai.kernels.playout import Playout, scatter
from rummykit._ai.kernels.rules import PHASES, VERBS, Table
from rummykit._ai.kernels.sampler import DEALS_A_CHAIN
from rummykit._ai.log import read_play, whole_ranks
from rummykit._ai.policy import equal_players, players_at, shapes_for
from rummykit._ai.simple_bots import greedy_bot
from rummykit._cards.shuffle import derive_seed
from rummykit._games.base import plays_by_terms, terms_of
from rummykit._games.terms import Terms
from rummykit._hand.moves import GoOut, Knock, Move
from rummykit._hand.outcome import Ending, Outcome
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.state import GameState
from rummykit._hand.view import View

# A playout through the engine is given up as dead after this many moves.
_LONGEST = 2000
_BIT = operator.attrgetter("_bit")


@functools.lru_cache(maxsize=256)
def _kernel_terms(rules: RuleSet, extra: Hashable) -> Terms | None:
    """Return a hand's terms if the kernel can play it. A search asks before every rollout."""
    return terms_of(rules, extra) if plays_by_terms(rules) else None


def playout_for(at: View | GameState, standing: MatchScore | None = None) -> Playout | None:
    """Return a position's public part in the kernel, or ``None`` if only the engine can play it."""
    extra: Any = at.extra
    if at.phase not in PHASES or (terms := _kernel_terms(at.rules, extra)) is None:
        return None
    melds, known = at.rules.meld_rules, [cards._mask for cards in at.known]
    start, table = Table(melds._solver, terms), Table(melds._solver, terms)
    pile, stock = [*map(_BIT, at.pile)], [*map(_BIT, at.known_stock)]
    start.lay_out(sum(known), pile, stock, sum(map(_BIT, at.aside)))
    start.dealer, start.turn, start.taken = at.dealer, at.turn, at.taken._mask
    start.phase = PHASES.index(at.phase)
    if terms.one_card_turns:
        start.takes_in_a_row, start.turns = extra.takes_in_a_row, extra.turns
    else:
        start.turnovers_left = extra.turnovers_left
    play = read_play(at)
    shunned = [*map(whole_ranks, play.discarded)]
    playout = Playout(shapes_for(melds), start, table, known, shunned, play.turns)
    if standing and (needs := standing.needs()):
        playout.needs = list(needs[:2])
    return playout


def code_of(move: Move) -> int:
    """Return the kernel's integer for a move."""
    verb = VERBS.index("finish" if isinstance(move, Knock | GoOut) else move.verb)
    card = getattr(move, "card", None)
    return verb + (8 * card._bit if card else 0)


class Totals(NamedTuple):
    """The results of some playouts for the advised seat, summed."""

    payment: float
    match: float
    """The chance of the match, out of ``equity.CERTAIN`` a playout; 0 if there is no match."""
    won: float
    winnings: float
    """The payment, in the playouts that were won."""
    dead: float
    undercut: float


class Worlds:
    """The deals of one search. Every move meets the same ones, with the same stocks."""

    def __init__(self, view: View, belief: Belief, standing: MatchScore | None, seed: int) -> None:
        self._view, self._belief, self._standing = view, belief, standing
        self._seed = derive_seed(seed, "coach/playouts") % 2**31
        self._equity = equity_at(standing) if standing else None
        self._playout = playout_for(view, standing)
        self.in_kernel = self._playout is not None
        self._players = [
            players_at(view, chain.family or "race", number)
            for number, chain in enumerate(belief.chains)
        ]
        self._batches = functools.lru_cache(maxsize=1)(self._deal_batches)

    def play(self, move: Move, start: int, stop: int) -> list[Sequence[float]]:
        """Play a move out in a range of each chain's deals, and return the totals by chain."""
        batches = self._batches(start, stop)
        if self._playout is None:
            return [self._through_engine(move, deals, seed) for deals, _, seed in batches]
        total, code = self._playout.total, code_of(move)
        return [total(code, deals, players, seed, self._equity) for deals, players, seed in batches]

    def count_out(self, move: Move) -> Totals | None:
        """Return the exact averages of a knock or a going out, if every deal has been counted."""
        if self._playout is None or not self._belief.counted:
            return None
        total, code, players = self._playout.total, code_of(move), self._players[0]
        chances, deals = zip(*self._belief.counted, strict=True)
        ends = [total(code, [deal], players, 0, self._equity) for deal in deals]
        # Measured from the first deal's result, so that one which all share comes out exactly.
        return Totals._make(
            first + math.fsum(p * (n - first) for p, n in zip(chances, column, strict=True))
            for first, column in zip(ends[0], zip(*ends, strict=True), strict=True)
        )

    def _deal_batches(self, start: int, stop: int) -> list[tuple[list[Deal], list[Player], int]]:
        # Deals next to each other in a chain are alike, so they are visited 7 apart.
        places = [7 * number % DEALS_A_CHAIN for number in range(start, stop)]
        chains = enumerate(zip(self._belief.chains, self._players, strict=True))
        seed = scatter(self._seed, start)
        return [
            ([chain.deals[place] for place in places], players, scatter(seed, number))
            for number, (chain, players) in chains
        ]

    def _through_engine(self, move: Move, deals: list[Deal], seed: int) -> list[float]:
        ends = [self._end_of(move, deal, scatter(seed, n)) for n, deal in enumerate(deals)]
        return [sum(column) for column in zip(*ends, strict=True)]

    def _end_of(self, move: Move, deal: Deal, seed: int) -> Totals:
        view = self._view
        outcome = _finish(position_with(view, deal, seed).apply(move), seed)
        if outcome is None:
            return Totals(0, self._equity(-1, 0) if self._equity else 0, 0, 0, 1, 0)
        match = after_outcome(self._standing, view, outcome) if self._standing else 0
        paid, won = outcome.payments[view.seat], outcome.winner == view.seat
        dead, undercut = outcome.ending == Ending.DEAD, outcome.ending == Ending.UNDERCUT
        return Totals(paid, match, won, paid * won, dead, undercut)


def _finish(state: GameState, seed: int) -> Outcome | None:
    """Play a hand out with greedy_bot in every seat. Return ``None`` if it does not end."""
    rng = random.Random(seed)
    for _ in range(_LONGEST):
        if state.is_over:
            break
        state = state.apply(greedy_bot(state.view(state.turn), rng))
    return state.outcome


def mean_payments(state: GameState, count: int, seed: int) -> tuple[float, ...]:
    """Return each seat's mean payment over playouts, each with an unseen stock reshuffled."""
    hands, seed = [hand._mask for hand in state.hands], derive_seed(seed, "rollout") % 2**31
    if playout := playout_for(state):
        paid = playout.payments(hands, equal_players(state), seed, count)
    else:
        view, paid = state.view(state.turn), [0] * len(hands)
        for each in map(functools.partial(scatter, seed), range(count)):
            if outcome := _finish(position_with(view, hands, each), each):
                paid = list(map(operator.add, paid, outcome.payments))
    return tuple([total / count for total in paid])


@functools.lru_cache(maxsize=64)
def typical_points(rules: RuleSet) -> float:
    """Return the mean points of a hand that is won, measured by playing some out."""
    points, hands = 0.0, 0.0
    for seed in range(160):
        state = GameState.deal(rules, seed=seed)
        if playout := playout_for(state):
            deals = [[hand._mask for hand in state.hands]] * 2
            end = Totals(*playout.total(-1, deals, equal_players(state), scatter(0, seed), None))
            points, hands = points + end.winnings, hands + end.won
        elif seed < 24 and (outcome := _finish(state, seed)) and any(outcome.points):
            points, hands = points + max(map(abs, outcome.points)), hands + 1
    return points / hands if points else 1.0
