"""The two ways to play a batch's rows: in the kernels, or one by one through the engine."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rummykit._ai.kernels.greedy import Greedy
from rummykit._ai.kernels.rules import Table
from rummykit._ai.moves import counting_cards, partners
from rummykit._ai.policy import shapes_for
from rummykit._ai.simple_bots import greedy_bot
from rummykit._cards.card import DECK, Card
from rummykit._cards.hand import hand_of, mask_of
from rummykit._games.base import plays_by_terms, terms_of
from rummykit._games.boat_house import BoatHouseExtra
from rummykit._games.gin.extra import GinExtra
from rummykit._games.terms import Terms
from rummykit._hand.draft import lay_out
from rummykit._hand.position import in_sight
from rummykit._hand.rule_set import FINAL_PHASES, RuleSet
from rummykit._hand.state import GameState, freeze
from rummykit.bots._play import Bot
from rummykit.env._episode import Episode
from rummykit.env._kernel import PHASES, Chance, Rows
from rummykit.env._solo import SoloEnv


class Arrays(NamedTuple):
    """What a reset or a step fills in. Each has a row for each environment, and starts as zeros."""

    observations: NDArray[np.float32]
    masks: NDArray[np.int8]
    seats: NDArray[np.int64]
    payments: NDArray[np.float64]
    ended: NDArray[np.int8]
    illegal: NDArray[np.int8]


def rows_for(rules: RuleSet, count: int, bots: Sequence[Bot] | None) -> KernelRows | EngineRows:
    """Return the quickest rows that play this game against these bots, or against none."""
    own = rules._overrides
    in_kernel = (
        plays_by_terms(rules)
        and not (own.infer or own.extra_type or own.deadwood_limit)
        and not _terms(GameState.deal(rules, seed=0)).melds_are_moves
        and all(bot is greedy_bot for bot in bots or ())
    )
    return KernelRows(rules, count, bool(bots)) if in_kernel else EngineRows(rules, count, bots)


class KernelRows:
    """Rows that one call to the kernel steps."""

    def __init__(self, rules: RuleSet, count: int, against_greedy: bool) -> None:
        self._rules = rules
        # The engine says how each first pile card, or knock card, changes the terms.
        dealt = (
            rules.players * rules.hand_size + _terms(GameState.deal(rules, seed=0)).has_knock_card
        )
        cuts = [(index - dealt) % 52 for index in range(52)]
        terms = [_terms(GameState.deal(rules, deck=DECK[cut:] + DECK[:cut])) for cut in cuts]
        shapes, runs = shapes_for(rules.meld_rules), rules.meld_rules.runs
        counter = Table(counting_cards(runs)._solver, terms[0])
        bot = Greedy(shapes, counter, partners(runs)) if against_greedy else None
        self._kernel = Rows(count, shapes, terms, [*rules.phases, *FINAL_PHASES], bot)

    def share(self, rows: Iterable[int], rng: np.random.Generator) -> None:
        """Have these rows take all their chance from one generator."""
        chance = _chance(rng.bit_generator, 4096)
        for row in rows:
            self._kernel.rows[row].chance = chance

    def seed(self, row: int, seed: int) -> None:
        """Give a row a stream of chance that is its own."""
        self._kernel.rows[row].chance = _chance(np.random.PCG64(seed), 256)

    def start(self, row: int, position: GameState | None = None, dealer: int | None = None) -> None:
        """Start a hand in a row."""
        kept = self._kernel.rows[row]
        if position is not None:
            _place(kept.table, position)
        self._kernel.start(kept, -1 if dealer is None else dealer, position is not None)

    def step(self, actions: NDArray[np.int64], out: Arrays) -> None:
        """Step every row, or start it again if it has ended, and flag the illegal actions."""
        self._kernel.step(actions.data, out.illegal.data)

    def report(self, rows: NDArray[np.int64], out: Arrays) -> None:
        """Write these rows as they stand."""
        arrays = out.observations, out.masks, out.seats, out.payments, out.ended
        self._kernel.report(rows.data, *[array.reshape(-1).data for array in arrays])

    def state(self, row: int) -> GameState:
        """Return a row's position."""
        table = self._kernel.rows[row].table
        terms, turns = table.terms, min(table.turns, table.terms.turns_counted)
        gin = GinExtra(terms.knock_limit, terms.doubled, table.takes_in_a_row, turns)
        draft = lay_out(
            self._rules,
            hands=tuple(map(hand_of, table.hands[: terms.players])),
            stock=_cards(table.stock[table.top : table.top + table.stock_size]),
            pile=_cards(table.pile[: table.pile_size]),
            aside=_cards([table.aside] if table.aside else []),
            turn=table.turn,
            dealer=table.dealer,
            phase=PHASES[table.phase],
            taken=hand_of(table.taken),
            known=tuple(hand_of(hand & table.seen) for hand in table.hands[: terms.players]),
            known_stock=bool(table.stock_size and table.stock[table.top] & table.seen),
            extra=gin if terms.one_card_turns else BoatHouseExtra(table.turnovers_left),
        )
        return freeze(draft)


def _chance(bits: np.random.BitGenerator, at_once: int) -> Chance:
    # NumPy keeps a bit generator's stream the same in every release.
    return Chance(lambda: (bits.random_raw(at_once) & 0xFFFFFFFF).astype(np.int64).data)


def _terms(state: GameState) -> Terms:
    terms = terms_of(state.rules, state.extra)
    assert terms is not None
    return terms


def _cards(masks: list[int]) -> tuple[Card, ...]:
    return tuple(DECK[mask.bit_length() - 1] for mask in masks)


def _place(table: Table, state: GameState) -> None:
    table.adopt(_terms(state))
    pile, stock = [card._bit for card in state.pile], [card._bit for card in state.stock]
    table.lay_out(0, pile, stock, mask_of(state.aside))
    table.hands = [hand._mask for hand in state.hands] + [0] * (6 - len(state.hands))
    table.seen, table.taken = in_sight(state), state.taken._mask
    table.phase = PHASES.index(state.phase)
    table.dealer, table.turn = state.dealer, state.turn
    for counter in "takes_in_a_row", "turns", "turnovers_left":
        setattr(table, counter, getattr(state.extra, counter, 0))


class EngineRows:
    """Rows that are each a :class:`SoloEnv`. Its methods are those of :class:`KernelRows`."""

    def __init__(self, rules: RuleSet, count: int, bots: Sequence[Bot] | None) -> None:
        self._envs = [SoloEnv(rules, bots) if bots else _EverySeat(rules) for _ in range(count)]
        self._every_seat = not bots
        self._next_seeds: dict[int, int] = {}
        self._seen: dict[int, tuple[NDArray[np.float32], dict[str, Any]]] = {}

    def share(self, rows: Iterable[int], rng: np.random.Generator) -> None:
        self._next_seeds |= {row: int(rng.bit_generator.random_raw()) for row in rows}

    def seed(self, row: int, seed: int) -> None:
        self._next_seeds[row] = seed

    def start(self, row: int, position: GameState | None = None, dealer: int | None = None) -> None:
        seed, options = self._next_seeds.pop(row, None), {"position": position, "dealer": dealer}
        self._seen[row] = self._envs[row].reset(seed=seed, options=options)

    def step(self, actions: NDArray[np.int64], out: Arrays) -> None:
        for row, env in enumerate(self._envs):
            if env._live:
                observation, *_, info = env.step(actions[row])
                self._seen[row], out.illegal[row] = (observation, info), info["illegal"]
            else:
                self.start(row)

    def report(self, rows: NDArray[np.int64], out: Arrays) -> None:
        for row in rows.tolist():
            state, (observation, info) = self.state(row), self._seen[row]
            out.observations[row], out.masks[row] = observation, info["action_mask"]
            out.seats[row] = state.turn if self._every_seat else 0
            out.payments[row] = state.outcome.payments if state.outcome else 0
            out.ended[row] = not self._envs[row]._live

    def state(self, row: int) -> GameState:
        return self._envs[row].game_state


class _EverySeat(SoloEnv):
    """No bot moves, and the observation is the mover's."""

    def _play_on(self, episode: Episode) -> None:
        self._live = not episode.state.is_over

    def _observe(self, episode: Episode) -> NDArray[np.float32]:
        return self._layout.observe(episode.state, episode.state.turn, episode.history)
