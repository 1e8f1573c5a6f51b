"""What a search of one's own is built on, timed: ``python -m tests.benchmarks.search``."""

import random
import statistics

import numpy as np
import pyspiel
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

import rummykit as rk
from rummykit import bots, coach
from tests.benchmarks.speed import race, seeds

GIN, THEIR_GIN = rk.Gin(), pyspiel.load_game("gin_rummy").new_initial_state()


class Way:
    """One way to do some work from each of a list of starts, for ``race`` to time."""

    def __init__(self, name, start, work, each=1):
        self.name, self.start, self.work, self.each = name, start, work, each

    def job(self, seeds):
        starts = [(self.start(seed), seed) for seed in seeds]
        return lambda: self.each * len([self.work(*pair) for pair in starts])


def dealt(seed):
    return rk.GameState.deal(GIN, seed=seed)


def dealt_by_open_spiel(seed):
    state, rng = THEIR_GIN.clone(), random.Random(seed)
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def mid_hand_reading(seed):
    match = bots.play(GIN, [bots.greedy_bot] * 2, seed=seed, hands=1)
    return coach.read(match.before(match.move_count // 2).view(0))


def compare(heading, ways, make_seeds):
    """Print each way's time, and how many times as fast as the first it is."""
    times = race(ways, "job", make_seeds)
    print(heading)
    for way, spent in zip(ways, times, strict=True):
        ratio = statistics.median(slow / fast for slow, fast in zip(times[0], spent, strict=True))
        print(f"  {way.name:<44}{statistics.median(spent):9.1f} us {ratio:7.1f}x", flush=True)


def main():
    print("Compiled" if rk.is_compiled() else "Plain Python")
    greedy, theirs = [bots.greedy_bot] * 2, RandomRolloutEvaluator(1, np.random.RandomState(1))
    playouts = [
        Way("play_out with greedy_bot", dealt, lambda s, n: bots.play_out(s, greedy, seed=n)),
        Way("rollout", dealt, lambda s, n: bots.rollout(s, seed=n)),
        Way("rollout, count=100", dealt, lambda s, n: bots.rollout(s, count=100, seed=n), 100),
        Way(
            "OpenSpiel's evaluator, at random", dealt_by_open_spiel, lambda s, _: theirs.evaluate(s)
        ),
    ]
    compare("A playout from a dealt hand of Gin", playouts, lambda: seeds(40))
    readings = [mid_hand_reading(seed) for seed in seeds(10)]

    def reading(seed):
        return readings[seed % len(readings)]

    samples = [
        Way("sample", reading, coach.Reading.sample),
        Way("samples(100)", reading, lambda r, n: r.samples(100, n), 100),
    ]
    compare("A likely position, halfway through a hand of Gin", samples, lambda: seeds(10))


if __name__ == "__main__":
    main()
