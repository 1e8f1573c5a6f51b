"""The same work for each engine, through its public calls.

A method returns the job to time, and the job returns how many operations it did. A hand arrives as
indexes in `rummykit.DECK`. Each engine renumbers it untimed, and is timed from a plain list on. In
play, every chance step is timed on both sides: the deal, and each draw from the stock.
"""

import copy
import random

import numpy as np
import pyspiel
from open_spiel.python.observation import make_observation
from rlcard.games.gin_rummy.game import GinRummyGame
from rlcard.games.gin_rummy.utils import melding
from rlcard.games.gin_rummy.utils import utils as rlcard_utils

import rummykit as rk
from rummykit import arrays
from rummykit.env import RummyEnv

MID_HAND = 30  # Decisions from the deal.


def _each(call, inputs):
    def job():
        for item in inputs:
            call(item)
        return len(inputs)

    return job


def _each_pair(call, inputs):
    def job():
        for state, move in inputs:
            call(state, move)
        return len(inputs)

    return job


class Rummykit:
    def __init__(self, rules):
        self.rules = rules

    def from_cards(self, hands):
        return _each(rk.deadwood, [[rk.DECK[n] for n in hand] for hand in hands])

    def from_text(self, hands):
        return _each(rk.deadwood, [[str(rk.DECK[n]) for n in hand] for hand in hands])

    def from_indexes(self, hands):
        hands, deadwood, from_indices = [[*h] for h in hands], rk.deadwood, rk.Hand.from_indices

        def job():
            for hand in hands:
                deadwood(from_indices(hand))
            return len(hands)

        return job

    def from_array(self, hands):
        table = np.array(hands)
        return lambda: len(arrays.deadwood(table))

    def random_play(self, seeds):
        def job():
            decisions, choice = 0, random.Random(seeds[0]).choice
            for seed in seeds:
                state = rk.GameState.deal(self.rules, seed=seed)
                while state.outcome is None:
                    state = state.apply(choice(state.legal_moves()))
                    decisions += 1
            return decisions

        return job

    def environment(self, seeds):
        env = RummyEnv(self.rules)

        def job():
            steps, choice = 0, random.Random(seeds[0]).choice
            for seed in seeds:
                env.reset(seed=seed)
                while True:
                    seen, _, over, _, _ = env.last()
                    if over:
                        break
                    env.step(choice(seen["action_mask"].nonzero()[0].tolist()))
                    steps += 1
            return steps

        return job

    observer = environment

    def branch(self, seeds):
        rng, inputs = random.Random(seeds[0]), []
        for seed in seeds:
            state = twin = rk.GameState.deal(self.rules, seed=seed)
            for _ in range(MID_HAND + seed % 2):
                if not state.is_over:
                    move = rng.choice(state.legal_moves())
                    state, twin = state.apply(move), state.apply(move)
            if not state.is_over:
                # A state remembers its moves. The twin has none yet, so `apply` must list them.
                inputs.append((twin, rng.choice(state.legal_moves())))
        return _each_pair(rk.GameState.apply, inputs)


class NeverDropping(Rummykit):
    """A random player who may drop ends a hand within a few moves, so its deal is all the work."""

    def random_play(self, seeds):
        def job():
            decisions, choice = 0, random.Random(seeds[0]).choice
            for seed in seeds:
                state = rk.GameState.deal(self.rules, seed=seed)
                while state.outcome is None:
                    moves = state.legal_moves()
                    state = state.apply(choice(moves[:-1] if state.phase == "draw" else moves))
                    decisions += 1
            return decisions

        return job


class OpenSpiel:
    def __init__(self):
        self.utils = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
        self.start = pyspiel.load_game("gin_rummy").new_initial_state()
        self.actions = self.start.num_distinct_actions()
        self.own = [self.utils.card_int(str(card)) for card in rk.DECK]

    def from_cards(self, hands):
        return _each(self.utils.min_deadwood, [[self.own[n] for n in hand] for hand in hands])

    # Its cards are integers, and it has no batch call: a list of integers is its quickest input.
    from_text = from_indexes = from_array = from_cards

    def random_play(self, seeds):
        def job():
            decisions, choice = 0, random.Random(seeds[0]).choice
            for _ in seeds:
                state = self.start.clone()  # A new initial state would cost it 2 ms.
                # Its chance outcomes are uniform, so the quicker legal_actions() serves for them.
                while (player := state.current_player()) >= -1:
                    state.apply_action(choice(state.legal_actions()))
                    decisions += player >= 0
            return decisions

        return job

    def environment(self, seeds):
        # These are the calls of its own rl_environment, without the rest of that class.
        def job():
            steps, choice = 0, random.Random(seeds[0]).choice
            for _ in seeds:
                state = self.start.clone()
                while (player := state.current_player()) >= -1:
                    legal = state.legal_actions()
                    if player >= 0:
                        np.array(state.observation_tensor(player), np.float32)
                        legal = self._through_a_mask(legal)
                        steps += 1
                    state.apply_action(choice(legal))
            return steps

        return job

    def _through_a_mask(self, legal):
        mask = np.zeros(self.actions, np.int8)
        mask[legal] = 1
        return mask.nonzero()[0].tolist()

    def observer(self, seeds):
        # An observer writes straight into an array, which is its quickest way to one.
        observer = make_observation(self.start.get_game())

        def job():
            steps, choice = 0, random.Random(seeds[0]).choice
            for _ in seeds:
                state = self.start.clone()
                while (player := state.current_player()) >= -1:
                    legal = state.legal_actions()
                    if player >= 0:
                        observer.set_from(state, player)
                        observer.tensor.copy()
                        legal = self._through_a_mask(legal)
                        steps += 1
                    state.apply_action(choice(legal))
            return steps

        return job

    def branch(self, seeds):
        rng, inputs = random.Random(seeds[0]), []
        for seed in seeds:
            state, left = self.start.clone(), MID_HAND + seed % 2
            while not state.is_terminal() and (left or state.is_chance_node()):
                left -= not state.is_chance_node()
                state.apply_action(rng.choice(state.legal_actions()))
            if not state.is_terminal():
                inputs.append((state, rng.choice(state.legal_actions())))

        def child(state, action):
            state = state.child(action)
            if state.is_chance_node():
                state.apply_action(state.legal_actions()[0])

        return _each_pair(child, inputs)


class RLCard:
    """It is far slower, so it is given a tenth of each batch."""

    def from_cards(self, hands):
        def least(hand):
            best = melding.get_best_meld_clusters(hand)
            return rlcard_utils.get_deadwood_count(hand, best[0] if best else [])

        own = [rlcard_utils.card_from_text(str(card).upper()) for card in rk.DECK]
        return _each(least, [[own[n] for n in hand] for hand in hands[::10]])

    def random_play(self, seeds):
        game = GinRummyGame()

        def job():
            decisions, choice = 0, random.Random(seeds[0]).choice
            for _ in seeds[::10]:
                game.init_game()
                while not game.is_over():
                    game.step(choice(game.judge.get_legal_actions()))
                    decisions += 1
            return decisions

        return job

    def branch(self, seeds):
        rng, inputs = random.Random(seeds[0]), []
        for seed in seeds[::10]:
            game = GinRummyGame()
            game.init_game()
            for _ in range(MID_HAND + seed % 2):
                if not game.is_over():
                    game.step(rng.choice(game.judge.get_legal_actions()))
            if not game.is_over():
                inputs.append((game, rng.choice(game.judge.get_legal_actions())))
        return _each_pair(lambda game, action: copy.deepcopy(game).step(action), inputs)
