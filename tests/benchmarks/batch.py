"""`BatchEnv` beside OpenSpiel's in-place observer: python -m tests.benchmarks.batch

Both sides play at random, and end each step with an observation and a mask. The sides take turns
within each repetition. A figure is the median process time, and a ratio the median of the ratios.
"""

import gc
import random
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor

import numpy as np
from open_spiel.python.observation import make_observation

import rummykit as rk
from rummykit.bots import careful_bot, greedy_bot
from rummykit.env import BatchEnv
from tests.benchmarks.engines import OpenSpiel

REPETITIONS = 15
clock = time.process_time


class Batch:
    def __init__(self, rules, rows, opponents=None):
        self.batch, self.rng = BatchEnv(rules, rows, opponents=opponents), np.random.default_rng(1)
        self.info = self.batch.reset(seed=1)[1]
        self.play(100)  # So that the rows are spread over the stages of a hand.

    def choose(self):
        masks = self.info["action_mask"]
        legal, counts = masks.view(bool).ravel().nonzero()[0], masks.sum(axis=1, dtype=np.int16)
        return legal[counts.cumsum() - self.rng.integers(counts) - 1] % masks.shape[1]

    def play(self, steps):
        """Return the microseconds for a move: without the choosing, and with it."""
        stepping, moves, ended, start = 0, 0, 0, clock()
        for _ in range(steps):
            actions = self.choose()
            before = clock()
            _, _, terminated, _, self.info = self.batch.step(actions)
            stepping += clock() - before
            moves += len(actions) - ended  # A step that only deals again is timed, but is no move.
            ended = np.count_nonzero(terminated)
        return stepping / moves * 1e6, (clock() - start) / moves * 1e6


class Peer(OpenSpiel):
    def __init__(self):
        super().__init__()
        self.rng, self.seen = random.Random(1), make_observation(self.start.get_game())

    def play(self, hands):
        """The same. Without the choosing, it replays hands whose every action is already drawn."""
        histories, moves, start = [], 0, clock()
        for _ in range(hands):
            state = self.start.clone()
            while (player := state.current_player()) >= -1:
                legal = self.observe(state, player) if player >= 0 else state.legal_actions()
                state.apply_action(self.rng.choice(legal))
                moves += player >= 0
            histories.append(state)
        choosing = clock() - start
        histories = [[(at.player, at.action) for at in s.full_history()] for s in histories]
        start = clock()
        for history in histories:
            state = self.start.clone()
            for player, action in history:
                if player >= 0:
                    self.observe(state, player)
                state.apply_action(action)
        return (clock() - start) / moves * 1e6, choosing / moves * 1e6

    def observe(self, state, player):
        self.seen.set_from(state, player)
        legal, self.mask = state.legal_actions(), np.zeros(self.actions, np.int8)
        self.mask[legal] = 1
        return legal


def race(name, batch, steps, peer):
    runs = np.array([(batch.play(steps), peer.play(20)) for _ in range(REPETITIONS)])
    (ours, theirs), ratios = np.median(runs, axis=0), np.median(runs[:, 1] / runs[:, 0], axis=0)
    cells = [f"{ours[n]:9.2f} us {theirs[n]:6.1f} us {ratios[n]:6.2f}x" for n in range(2)]
    print(f"{name:36}{''.join(cells)}", flush=True)


def bytes_a_row(rows=4096):
    """Return what a batch keeps between steps, and what one step returns."""
    BatchEnv(rk.Gin(), 1)  # The solver's tables are shared.
    tracemalloc.start()
    batch = BatchEnv(rk.Gin(), rows)
    batch.reset(seed=1)
    gc.collect()
    kept = tracemalloc.get_traced_memory()[0]
    result = batch.step(np.zeros(rows, int))
    returned = tracemalloc.get_traced_memory()[0] - kept
    tracemalloc.stop()
    del result
    return kept // rows, returned // rows


def steps_a_second(steps):
    """Return the rate by the wall clock, and by process time."""
    batch = Batch(rk.Gin(), 1024)
    start = np.array([time.perf_counter(), clock()])
    batch.play(steps)
    return 1024 * steps / ([time.perf_counter(), clock()] - start)


def main():
    peer, gin, compiled = Peer(), rk.Gin(), rk.is_compiled()
    print(f"rummykit ({'compiled' if compiled else 'plain Python'}), OpenSpiel, and their ratio")
    print(f"{'A move':36}{'without the choosing':>30}{'with it':>30}")
    steps = 50 if compiled else 2
    race("Gin, self-play, 1,024 rows", Batch(gin, 1024), steps, peer)
    race("  against greedy_bot", Batch(gin, 1024, greedy_bot), steps, peer)
    for players in 2, 6:
        rules = rk.BoatHouseRum(players=players)
        race(f"Boat House Rum for {players}, self-play", Batch(rules, 1024), steps, peer)
    race("Engine: manual showdown, self-play", Batch(rk.Gin(showdown="manual"), 16), 40, peer)
    race("Engine: against careful_bot", Batch(gin, 4, careful_bot), 20, peer)
    if compiled:
        for rows in 1, 16, 256, 4096, 65536:
            race(f"Gin, self-play, {rows:,} rows", Batch(gin, rows), 4096 // (rows + 8) + 4, peer)
    print("Bytes a row: {:,} kept, and {:,} returned by a step".format(*bytes_a_row()))
    with ProcessPoolExecutor(2) as pool:
        rates = [
            sum(pool.map(steps_a_second, [20 * steps] * 2)) / steps_a_second(20 * steps)
            for _ in range(3)
        ]
    wall, cpu = np.median(rates, axis=0)
    print(f"Two processes: {wall:.2f} times one by the wall clock, {cpu:.2f} by process time")


if __name__ == "__main__":
    main()
