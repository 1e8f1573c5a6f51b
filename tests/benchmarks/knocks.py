"""The knocks that a search chooses, and what they score: ``python -m tests.benchmarks.knocks``.

A search that takes the best of several estimates may knock just where its sample errs, even if its
forecasts are right on average. So each chosen knock is forecast again from a fresh, larger sample.
Seat 0 searches as expert_bot does wherever it may knock, and otherwise plays as careful_bot.
"""

import argparse
import random
from collections import defaultdict

import rummykit as rk
from rummykit._ai.search import rank
from rummykit.bots import careful_bot, expert_bot
from rummykit.bots._expert import _IN_KERNEL
from tests.benchmarks.figures import mean_of
from tests.benchmarks.sparring import sparring
from tests.benchmarks.yardstick import yardstick

SEED = 418_273_645
STAGES = {20: "20 and over", 8: "8 to 19", 0: "7 and under"}
# Each opponent, with its share of the matches. expert_bot's take the longest.
RIVALS = {careful_bot: 1, sparring: 1, yardstick: 1, expert_bot: 0.25}


def against_the_truth(match, valued):
    """Return a knock's forecast beside what it scores against the true hand."""
    outcome = match.state.apply(valued.move).outcome
    points, undercut = outcome.payments[0], outcome.ending == "undercut"
    return {
        "points": valued.points,
        "points' error": valued.points - points,
        "undercuts": 100 * valued.undercut,
        "undercuts' error": 100 * (valued.undercut - undercut),
    }


def knocks_in(seed, rival):
    """Play a match, and yield the stage, kind and figures of each knock short of gin."""
    match, rng = rk.Match.start(rk.Gin(), seed=seed), random.Random(seed)
    while not match.is_over:
        view = match.view(match.state.turn)
        knocks = [move for move in view.legal_moves() if isinstance(move, rk.Knock)]
        if view.seat or not knocks or not all(rk.deadwood(view.hand - k.card) for k in knocks):
            move = (rival if view.seat else careful_bot)(view, rng)
        else:
            ranked = rank(view, seed=rng.getrandbits(53), playouts=_IN_KERNEL, hurry=True)
            move = ranked.valuations[0].move
            knock = next(valued for valued in ranked.valuations if valued.move in knocks)
            stage = next(name for least, name in STAGES.items() if view.stock_size >= least)
            figures = against_the_truth(match, knock)
            yield stage, "possible", figures
            if move == knock.move:
                fresh = rank(view, seed=rng.getrandbits(53), playouts=2 * _IN_KERNEL, only=[move])
                luck = knock.points - fresh.valuations[0].points
                yield stage, "chosen", figures | {"sample's luck": luck}
        match = match.apply(move)
        match = match.next_hand() if match.needs_deal else match


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=400)
    parser.add_argument("--seed", type=int, default=SEED)
    args = parser.parse_args()
    for rival, share in RIVALS.items():
        seeds = range(args.seed, args.seed + max(round(share * args.matches), 1))
        found = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
        for seed in seeds:
            for stage, kind, figures in knocks_in(seed, rival):
                for name, value in figures.items():
                    found[stage, kind][name][seed].append(value)
        print(f"{len(seeds)} matches against {rival.__name__}; an error is forecast less actual")
        for (stage, kind), figures in sorted(found.items()):
            means = [(name, *mean_of(groups.values())) for name, groups in figures.items()]
            count = sum(map(len, figures["points"].values()))
            cells = ["{} {:+.1f} ± {:.1f}".format(*mean) for mean in means]
            print(f"  {stage:<12}{kind:<9}{count:5}", *cells, sep=" | ", flush=True)


if __name__ == "__main__":
    main()
