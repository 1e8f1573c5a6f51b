"""The bots in games with wild cards: python -m tests.benchmarks.wild_strength"""

import gc
import statistics
import time

import rummykit as rk
from more_rummy import ContractRummy
from rummykit.bots import careful_bot, greedy_bot, level_bot, simulate
from tests.benchmarks.figures import share
from tests.benchmarks.strength import SEED


def compare(rules, bot, rival, hands):
    spent = []

    def timed(view, rng):
        gc.disable()  # Or a decision would be charged for sweeping the whole report.
        start = time.process_time()
        move = bot(view, rng)
        spent.append(1000 * (time.process_time() - start))
        gc.enable()
        return move

    line_up = [timed, *[rival] * (rules.players - 1)]
    report = simulate(rules, line_up, matches=hands, hands=1, seed=SEED, progress=False)
    net = report.net_points_per_hand[0]
    print(
        f"{rules!r}, {hands:,} hands: {bot.__name__} beats {rival.__name__} in "
        f"{share(report.win_rates[0])}; net points a hand {net.value:+.1f} "
        f"({net.low:+.1f} to {net.high:+.1f})\n  {endings(report)}\n  a decision: mean "
        f"{statistics.mean(spent):.2f} ms, slowest of {len(spent):,} {max(spent):.1f} ms",
        flush=True,
    )


def endings(report):
    return ", ".join(f"{ending} {share(figure)}" for ending, figure in report.endings)


def main():
    print(f"{'Compiled' if rk.is_compiled() else 'Plain Python'}, with 95% intervals")
    compare(rk.IndianRummy(), careful_bot, greedy_bot, 2000)
    compare(rk.IndianRummy(players=6), careful_bot, greedy_bot, 600)
    for level in 1, 2:
        compare(rk.IndianRummy(), level_bot(level + 1), level_bot(level), 1000)
    for players in 3, 4, 5:
        rules, bots = ContractRummy(players=players), [greedy_bot] * players
        report = simulate(rules, bots, matches=20, seed=SEED, progress=False)
        print(f"{rules!r}, {report.hands} hands of greedy_bot: {endings(report)}", flush=True)


if __name__ == "__main__":
    main()
