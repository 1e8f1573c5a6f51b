"""What the coach predicts, against what happens: ``python -m tests.benchmarks.calibration``."""

import argparse
from collections import defaultdict

import rummykit as rk
from rummykit import coach
from rummykit.bots import careful_bot, play
from tests.benchmarks.figures import mean_of
from tests.benchmarks.sparring import sparring
from tests.benchmarks.yardstick import yardstick

SEED = 564_839_172
# Fewer playouts than the default leave a prediction noisier, and its average the same.
PLAYOUTS, UNIFORM_SAMPLES = 300, 2


def decisions(match):
    """Yield the match as it stood at each of seat 0's discards."""
    for index, step in enumerate(match.history):
        if step.seat == 0 and step.state.phase == "discard":
            yield match.before(index)


def knock(before, seed):
    """Predict the best knock short of gin, and make it against the true hand."""
    view = before.view(0)
    knocks = [move for move in view.legal_moves() if isinstance(move, rk.Knock)]
    if not knocks or not all(rk.deadwood(view.hand - move.card) for move in knocks):
        return {}
    row = next(
        row for row in coach.advise(view, seed=seed, playouts=PLAYOUTS) if row.move in knocks
    )
    real = before.state.apply(row.move).outcome
    ends = [view.sample(seed + n).apply(row.move).outcome for n in range(UNIFORM_SAMPLES)]
    undercut = 100 * (real.ending == "undercut")
    return {
        "undercuts, %: predicted": 100 * row.undercut,
        "undercuts, %: actual": undercut,
        "undercuts, %: error": 100 * row.undercut - undercut,
        "undercuts, %: uniform": 100 * sum(end.ending == "undercut" for end in ends) / len(ends),
        "knock's value: predicted": row.points,
        "knock's value: actual": real.payments[0],
        "knock's value: error": row.points - real.payments[0],
        "knock's value: uniform": sum(end.payments[0] for end in ends) / len(ends),
    }


def brier(before, seed):
    """Score the chances of the unseen cards, read and uniform."""
    view, held = before.view(0), before.state.hands[1]
    reading, unseen = coach.read(view, seed=seed), view.unseen
    even = len(held & unseen) / len(unseen)
    read = sum((reading.chance(card, 1) - (card in held)) ** 2 for card in unseen) / len(unseen)
    return {"Brier: uniform": even * (1 - even), "Brier: gain": even * (1 - even) - read}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--seed", type=int, default=SEED)
    args = parser.parse_args()
    for rival in careful_bot, sparring, yardstick:
        figures = defaultdict(lambda: defaultdict(list))
        for seed in range(args.seed, args.seed + args.matches):
            match = play(rk.Gin(), [careful_bot, rival], seed=seed)
            for number, before in enumerate(decisions(match)):
                found = knock(before, seed * 1000 + number)
                found |= brier(before, seed * 1000 + number) if number % 4 == seed % 4 else {}
                for name, value in found.items():
                    figures[name][seed].append(value)
        print(f"careful_bot's positions against {rival.__name__}, with the style judged")
        uniform, _ = mean_of(figures.pop("Brier: uniform").values())
        for name, groups in sorted(figures.items()):
            mean, margin = mean_of(groups.values())
            scale, unit = (100 / uniform, "%") if name == "Brier: gain" else (1, "")
            count = sum(map(len, groups.values()))
            print(f"  {name:<26}{scale * mean:6.1f}{unit} ± {scale * margin:.1f}, of {count:,}")


if __name__ == "__main__":
    main()
