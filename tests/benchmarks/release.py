"""expert_bot against another release's: ``python -m tests.benchmarks.release PYTHON [GAME]``.

PYTHON is an interpreter that has the other release installed, compiled. Each seed is played
twice, with the seats swapped. The figures so far are printed as it goes.
"""

import argparse
import os
import random
import subprocess
import time

import numpy as np

import rummykit as rk
from rummykit.bots import expert_bot
from tests.benchmarks.figures import mean_of
from tests.benchmarks.luck import luck_of_deal, luck_of_move, mean_less_luck

SEED = 736_460_000
FIGURES = "% of matches won", "net points a hand"

# It follows the match move by move. To "?" it answers with its move, and the time that took.
RIVAL = """
import random, sys, time, rummykit as rk, rummykit.bots
for line in map(str.strip, sys.stdin):
    if line.isdigit():
        match, rng = rk.Match.start(getattr(rk, sys.argv[1])(), seed=int(line)), random.Random(line)
    elif line == "?":
        view, start = match.view(match.state.turn), time.process_time()
        print(rk.bots.expert_bot(view, rng), time.process_time() - start, sep=",", flush=True)
    else:
        match = match.apply(line)
        match = match.next_hand() if match.needs_deal else match
"""


def play(rules, seed, seat, rival, times):
    """Return whether the seat won, and its payments, each with its luck."""
    match, rng = rk.Match.start(rules, seed=seed), random.Random(seed + seat)
    print(seed, file=rival.stdin)
    lucks = [luck_of_deal(match, seat, rng)]
    while not match.is_over:
        if match.state.turn == seat:
            view, start = match.view(seat), time.process_time()
            move = expert_bot(view, rng)
            times[0].append(time.process_time() - start)
        else:
            print("?", file=rival.stdin, flush=True)
            text, spent = rival.stdout.readline().split(",")
            move = match.state.parse_move(text)
            times[1].append(float(spent))
        print(move, file=rival.stdin)
        lucks[-1] += luck_of_move(match, move, seat, rng)
        match = match.apply(move)
        if match.needs_deal:
            match = match.next_hand()
            lucks.append(luck_of_deal(match, seat, rng))
    paid = [outcome.payments[seat] for outcome in match.outcomes]
    points, chances, _, _ = np.transpose(lucks)
    return [(100 * (match.winner == seat), 100 * chances.sum())], [*zip(paid, points, strict=True)]


def summary(name, groups):
    plain = mean_of([[result for result, _ in group] for group in groups])
    return "{} {:.1f} ± {:.1f}, less luck {:.1f} ± {:.1f}".format(
        name, *plain, *mean_less_luck(groups)
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python")
    parser.add_argument("game", nargs="?", default="Gin")
    parser.add_argument("--matches", type=int, default=400)
    parser.add_argument("--seed", type=int, default=SEED)
    args = parser.parse_args()
    rules, pairs, times = getattr(rk, args.game)(), [], ([], [])
    command, pipe = [args.python, "-c", RIVAL, args.game], subprocess.PIPE
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=env) as rival:
        for seed in range(args.seed, args.seed + args.matches // 2):
            first, second = (play(rules, seed, seat, rival, times) for seat in (0, 1))
            pairs.append([one + other for one, other in zip(first, second, strict=True)])
            figures = "; ".join(map(summary, FIGURES, zip(*pairs, strict=True)))
            ours, theirs = (1000 * np.mean(spent) for spent in times)
            print(f"{2 * len(pairs)}: {figures}; ms {ours:.1f} against {theirs:.1f}", flush=True)


if __name__ == "__main__":
    main()
