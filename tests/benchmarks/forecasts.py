"""Advice against what then happens, by the size of the stock.

``python -m tests.benchmarks.forecasts [GAME ...] [--hands N]``

careful_bot plays both seats as far as a position of each size of stock. From there expert_bot plays
the seat to move, except that once at each size it plays as advised.
"""

import argparse
import itertools
import random
from collections import defaultdict

import numpy as np

import rummykit as rk
from rummykit import coach
from rummykit.bots import careful_bot, expert_bot, play
from tests.benchmarks.figures import mean_of
from tests.benchmarks.luck import luck_of_move, mean_less_luck

SEED = 647_382_915
CELLS = {20: "20 and over", 10: "10 to 19", 6: "6 to 9", 0: "5 and under"}


def cell_of(state):
    return next(least for least in CELLS if len(state.stock) >= least)


def starts(match, rng, cells):
    """Yield the match at a stock size and phase in each cell, if the hand got so far.

    They are drawn without looking at the hand. A pick among its moves would favour those of hands
    that were about to end, and so tell of the hidden cards.
    """
    moments = [(len(step.state.stock), step.state.phase) for step in match.history]
    for least, above in itertools.pairwise([*sorted(CELLS), 32]):
        moment = rng.randrange(max(least, 2), above), rng.choice(["draw", "discard"])
        if least in cells and moment in moments:
            yield match.before(moments.index(moment))


def finish(match, rival, rng):
    """Yield each cell reached, with the points, wins and dead advised, as they came, and luck."""
    seat, advised, luck = match.state.turn, {}, np.zeros(4)
    while not match.state.is_over:
        view = match.view(match.state.turn)
        if view.seat == seat and cell_of(match.state) not in advised:
            row = coach.advise(view)[0]
            advised[cell_of(match.state)], move = (row, luck), row.move
        else:
            move = (expert_bot if view.seat == seat else rival)(view, rng)
        luck = luck + luck_of_move(match, move, seat, rng)
        match = match.apply(move)
    outcome, scale = match.state.outcome, np.array([1, 100, 100])
    came = np.array([outcome.payments[seat], outcome.winner == seat, outcome.ending == "dead"])
    for cell, (row, before) in advised.items():
        said = np.array([row.points, row.wins, row.dead])
        yield cell, scale * said, scale * came, scale * (luck - before)[[0, 2, 3]]


def measure(rules, rival, hands, seed):
    rng, found = random.Random(seed), defaultdict(lambda: defaultdict(list))
    for number in range(hands):
        match = play(rules, [careful_bot] * 2, seed=seed + number, hands=1)
        # Every hand has the early cells, which are also the slowest to play out.
        for start in starts(match, rng, (0, 6) if number % 6 else CELLS):
            for reached, said, came, luck in finish(start, rival, rng):
                found[reached][number].append(np.array([said, said - came, luck]))
    print(f"{rules!r} against {rival.__name__}: advised, actual, and the error")
    for cell, name in CELLS.items():
        groups, figures = list(found[cell].values()), []
        for place, figure in enumerate(["points", "wins", "dead"] if groups else []):
            said, _ = mean_of([[each[0, place] for each in group] for group in groups])
            error, margin = mean_less_luck([[each[1:, place] for each in g] for g in groups])
            figures.append(
                f"{figure} {said:5.1f} {said - error:5.1f} {error:+5.1f} ± {margin:3.1f}"
            )
        print(f"  {name:<12}{sum(map(len, groups)):5}", *figures, sep=" | ", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["Gin", "StraightGin", "BoatHouseRum"])
    parser.add_argument("--hands", type=int, default=2400)
    parser.add_argument("--seed", type=int, default=SEED)
    args = parser.parse_args()
    for game in args.games:
        for rival in careful_bot, expert_bot:
            measure(getattr(rk, game)(), rival, args.hands, args.seed)


if __name__ == "__main__":
    main()
