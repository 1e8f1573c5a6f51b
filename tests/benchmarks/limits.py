"""Worst cases, start-up, memory and growth: python -m tests.benchmarks.limits"""

import gc
import random
import statistics
import subprocess
import sys
import time
import tracemalloc

import rummykit as rk
from rummykit.bots import greedy_bot, play
from tests.long_play import one_long_hand

rng = random.Random(1)

START_UP = """
import attrs, time
start = time.perf_counter()
import rummykit
rummykit.deadwood("As 2s 3s 7c 7d 9d Td Jd Kc 4h")
print(time.perf_counter() - start)
"""

LOAD = """
import sys, time, rummykit as rk
text, start = sys.stdin.read(), time.perf_counter()
rk.from_json(text, rk.Match)
peak = [line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")]
print(time.perf_counter() - start, *peak)
"""


def seconds(call, *arguments, repeat=3):
    def once():
        start = time.perf_counter()
        call(*arguments)
        return time.perf_counter() - start

    return min(once() for _ in range(repeat))


def slowest_arrangement(rules, climbs=3, steps=300):
    """Climb toward a slow hand by changing one to three cards at a time."""
    found = []
    for _ in range(climbs):
        hand, worst = rk.Hand(rng.sample(rk.DECK, rng.randrange(38, 50))), 0
        for _ in range(steps):
            trial = hand ^ rng.sample(rk.DECK, rng.randint(1, 3))
            if (
                seconds(rk.arrange, trial, rules, repeat=1)
                > worst
                < (t := seconds(rk.arrange, trial, rules))
            ):
                hand, worst = trial, t
        found.append((worst, str(hand)))
    return max(found)


def bytes_in_a_tree():
    """Keep every position of many hands, with its moves listed, as a search would."""

    def grow(kept):
        moves = random.Random(1)
        for seed in range(200):
            state = rk.GameState.deal(rk.Gin(), seed=seed)
            while not state.is_over and len(state.stock) > 8:
                kept.append(state)
                state = state.apply(moves.choice(state.legal_moves()))
        return kept

    grow([])  # Fills the look-up tables, which are shared and bounded.
    gc.collect()
    tracemalloc.start()
    kept = grow([])
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return size / len(kept)


def many_hands(hands):
    return play(rk.Gin(target=10**6), [greedy_bot] * 2, seed=1, hands=hands)


def one_move_hands(hands):
    """The cheapest hands there are, so that any cost of counting them would show."""
    rules = rk.StraightGin(hand_size=3, opening="eleven", hands_to_win=10**6)
    won = ["As", "2c", "2s", "5d", "3s", "9h", "Kc"]
    deck = [*won, *rk.Hand(rk.DECK) - won]
    match = rk.Match.start(rules, deck=deck).apply("knock Kc")
    for _ in range(hands - 1):
        match = match.next_hand(deck).apply("knock Kc")
    return match


def main():
    print("arrange, the slowest hand that a search finds")
    for runs in "ace_low", "high_or_low", "wrap":
        for name, values in {
            "ace 1": rk.Gin().meld_rules.values,
            "ace 11": rk.StraightGin().meld_rules.values,
            "all 1": [1] * 13,
            "doubling": [2**rank for rank in range(13)],
        }.items():
            worst, hand = slowest_arrangement(rk.MeldRules(values=values, runs=runs))
            print(f"  {runs:12}{name:9}{worst * 1e3:6.1f} ms  {hand}", flush=True)
    runs = [float(subprocess.check_output([sys.executable, "-c", START_UP])) for _ in range(11)]
    print(f"import and a first deadwood, beyond attrs: {statistics.median(runs) * 1e3:.0f} ms")
    print(f"a mid-hand state kept in a tree: {bytes_in_a_tree():.0f} bytes")
    for name, match in [
        *((f"{hands:,} hands", many_hands(hands)) for hands in (20, 200, 2000)),
        *((f"{hands:,} hands, to win them", one_move_hands(hands)) for hands in (1000, 10_000)),
        *((f"one hand of {moves:,} moves", one_long_hand(moves)) for moves in (10_000, 100_000)),
    ]:
        saved = rk.to_json(match)
        save, load = seconds(rk.to_json, match), seconds(rk.from_json, saved, rk.Match)
        latest = seconds(lambda m=match: m.events(0, since=m.move_count + m.hand_number - 1))
        print(
            f"{name}: {len(saved) / 1e3:,.0f} kB, saved in {save * 1e3:.1f} ms, "
            f"loaded in {load * 1e3:.1f} ms; the latest event in {latest * 1e3:.2f} ms",
            flush=True,
        )
    largest = rk.to_json(one_long_hand(1_450_000))
    took, peak = subprocess.check_output(
        [sys.executable, "-c", LOAD], input=largest, text=True
    ).split()
    print(
        f"{len(largest) / 1e6:.1f} MB: loaded in {float(took):.0f} s, in {int(peak) / 1e3:.0f} MB"
    )


if __name__ == "__main__":
    main()
