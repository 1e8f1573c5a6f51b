"""How well the bots play: ``python -m tests.benchmarks.strength [PART ...] [--scale X]``."""

import argparse
import time

import rummykit as rk
from rummykit.bots import careful_bot, expert_bot, greedy_bot, level_bot, simulate
from tests.benchmarks import yardstick
from tests.benchmarks.figures import share
from tests.benchmarks.sparring import sparring

# Keep this seed out of any tuning, or the figures will flatter the bots.
SEED = 918_273_645

GIN, STRAIGHT, FOUR = rk.Gin(), rk.StraightGin(), rk.BoatHouseRum(players=4)
# In each part: the game, the bot, who fills the other seats, and how many matches.
PARTS = {
    "expert": [(GIN, expert_bot, careful_bot, 400)],
    "rivals": [
        (yardstick.RULES, expert_bot, yardstick.yardstick, 200),
        (GIN, expert_bot, sparring, 120),
    ],
    "games": [
        (STRAIGHT, expert_bot, careful_bot, 1400),
        (rk.BoatHouseRum(), expert_bot, careful_bot, 120),
        (FOUR, expert_bot, careful_bot, 160),
    ],
    "levels": [(GIN, level_bot(level + 1), level_bot(level), 400) for level in (1, 2, 3)],
    "careful": [
        (yardstick.RULES, careful_bot, yardstick.yardstick, 4000),
        (STRAIGHT, careful_bot, greedy_bot, 1000),
        (rk.BoatHouseRum(), careful_bot, greedy_bot, 1000),
        (FOUR, careful_bot, greedy_bot, 1000),
    ],
}


def compare(rules, bot, rival, matches):
    spent = []

    def timed(view, rng):
        start = time.process_time()
        move = bot(view, rng)
        spent.append(time.process_time() - start)
        return move

    line_up = [timed, *[rival] * (rules.players - 1)]
    report = simulate(rules, line_up, matches=matches, seed=SEED, progress=False)
    points = report.points_per_hand
    print(
        f"{rules!r}, {matches:,} matches: {bot.__name__} beats {rival.__name__} in "
        f"{share(report.win_rates[0])}; points a hand {points[0].value:.1f} "
        f"({points[0].low:.1f} to {points[0].high:.1f}); "
        f"{1000 * sum(spent) / len(spent):.2f} ms a decision",
        flush=True,
    )


def dead_hands(deals):
    print(f"Dead hands in {deals:,} deals of Boat House Rum, with greedy_bot in every seat")
    for players in range(2, 7):
        rules, bots = rk.BoatHouseRum(players=players), [greedy_bot] * players
        report = simulate(rules, bots, matches=deals, hands=1, seed=SEED, progress=False)
        dead = dict(report.endings).get("dead")
        print(f"  {players} players: {share(dead) if dead else 'none'}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}, dead; by default all")
    parser.add_argument("--scale", type=float, default=1, help="times as many matches")
    args = parser.parse_args()
    print(f"{'Compiled' if rk.is_compiled() else 'Plain Python'}, with 95% intervals")
    for part in args.parts or [*PARTS, "dead"]:
        if part == "dead":
            dead_hands(max(round(1000 * args.scale), 1))
            continue
        for rules, bot, rival, matches in PARTS[part]:
            compare(rules, bot, rival, max(round(matches * args.scale), 1))


if __name__ == "__main__":
    main()
