"""How often a report's 95% intervals hold the truth: python -m tests.benchmarks.intervals

A long simulation stands for the truth. Short ones are drawn from its decks, with replacement.
"""

import random
from collections import Counter, defaultdict

import rummykit as rk
from rummykit.bots import greedy_bot, random_bot, simulate
from rummykit.bots._summary import Summary

SIZES = 4, 20, 100, 400
TRIALS = 300
FIGURES = "win_rates points_per_hand net_points_per_hand win_rates_by_seat net_points_by_seat"


def near_twin(view, rng):
    return (random_bot if rng.random() < 0.01 else greedy_bot)(view, rng)


CASES = {
    "a rare scorer": (rk.Gin(), [random_bot, greedy_bot], 1),
    "near twins": (rk.Gin(), [near_twin, greedy_bot], 1),
    "twins": (rk.Gin(), [greedy_bot] * 2, 1),
    "whole matches": (rk.Gin(hand_size=7, target=40), [near_twin, greedy_bot], None),
    "three seats": (rk.BoatHouseRum(players=3), [near_twin, greedy_bot, greedy_bot], 1),
}


def estimates(report):
    named = {(f, n): each for f in FIGURES.split() for n, each in enumerate(getattr(report, f))}
    return named | dict(report.endings)


def worst_coverage(whole, matches, rng):
    groups = defaultdict(lambda: ([], []))
    for kind, rows in enumerate([whole.rows, whole.hand_rows]):
        for row in rows:
            groups[row.seed][kind].append(row)
    truth, repeats = estimates(whole), whole.matches // len(groups)
    given, covered = Counter(), Counter()
    for _ in range(TRIALS):
        summary = Summary(whole.rules, whole.names, repeats)
        for group in rng.choices(list(groups.values()), k=-(-matches // repeats)):
            summary.add(*group)
        for key, (_, low, high) in estimates(summary.report(0)).items():
            given[key] += 1
            covered[key] += low <= truth[key].value <= high
    # An ending that did not occur has no interval, so it cannot miss.
    return min(1 - (given[key] - covered[key]) / TRIALS for key in given)


def main():
    print(f"{'Worst coverage, by matches':28}", *(f"{size:6}" for size in SIZES))
    for name, (rules, bots, hands) in CASES.items():
        whole = simulate(rules, bots, matches=3000, hands=hands, seed=1, progress=False)
        worst = [worst_coverage(whole, size, random.Random(1)) for size in SIZES]
        print(f"{name:28}", *(f"{share:6.1%}" for share in worst), flush=True)


if __name__ == "__main__":
    main()
