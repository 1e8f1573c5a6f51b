"""This build's speed beside another's: ``python -m tests.benchmarks.against PYTHON``.

PYTHON is an interpreter that has the other release installed, built in the same way. The two take
turns at the same work, and each figure is the median ratio of their processor times.
"""

import os
import statistics
import subprocess
import sys

ROUNDS = 101
WORKER = """
import random, sys, time, rummykit as rk
from rummykit.bots import greedy_bot, play

def random_play():
    rng, rules = random.Random(1), rk.Gin()
    for seed in range(30):
        state = rk.GameState.deal(rules, seed=seed)
        while state.outcome is None:
            state = state.apply(rng.choice(state.legal_moves()))

def deadwood(hands=[list(rk.shuffled(seed)[:10]) for seed in range(3000)]):
    for hand in hands:
        rk.deadwood(hand)

def loading(text=rk.to_json(play(rk.Gin(target=300), [greedy_bot] * 2, seed=1))):
    rk.from_json(text, rk.Match)

for name in sys.stdin:
    start = time.process_time()
    globals()[name.strip()]()
    print(time.process_time() - start, flush=True)
"""
IMPORT = "import time; t = time.process_time(); import rummykit; print(time.process_time() - t)"


def seconds(worker, name):
    print(name, file=worker.stdin, flush=True)
    return float(worker.stdout.readline())


def main():
    plain = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    builds = [(sys.executable, None), (sys.argv[1], plain)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    ours, theirs = (subprocess.Popen([exe, "-c", WORKER], env=env, **pipes) for exe, env in builds)
    with ours, theirs:
        for name in "random_play", "deadwood", "loading":
            ratios = [seconds(ours, name) / seconds(theirs, name) for _ in range(ROUNDS)]
            print(f"{name}: {statistics.median(ratios):.3f} of the other's time")
    imports = [
        [float(subprocess.check_output([exe, "-c", IMPORT], env=env)) for exe, env in builds]
        for _ in range(15)
    ]
    print(f"import: {statistics.median(a / b for a, b in imports):.3f} of the other's time")


if __name__ == "__main__":
    main()
