import argparse
import json
import re
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import rummykit as rk
from rummykit._ai.search import rank
from rummykit._ai.weights import WEIGHTS
from rummykit.bots import careful_bot, greedy_bot
from tests.benchmarks import fitting
from tests.benchmarks.fitting.belief import fit_belief, fit_style
from tests.benchmarks.fitting.common import play_hands
from tests.benchmarks.fitting.equity import fit_equity
from tests.benchmarks.fitting.policy import fit_policy, start_policy
from tests.benchmarks.fitting.prior import fit_prior
from tests.benchmarks.sparring import sparring
from tests.benchmarks.yardstick import yardstick

TARGET = Path(__file__).parents[3] / "src/rummykit/_ai/weights.json"
PARTS = "policy", "belief", "prior"
GIN, STRAIGHT = rk.Gin(), rk.StraightGin()
TWO, FOUR = rk.BoatHouseRum(), rk.BoatHouseRum(players=4)


def searcher(view, rng):
    """Search briefly, with the weights as they now stand."""
    ranking = rank(view, seed=rng.randrange(10**6), playouts=400, style="patient", hurry=True)
    return ranking.valuations[0].move


# For each family: the games, who plays them, how many hands, and the seats that look at the others.
BOTS = {
    "patient": [(GIN, [careful_bot] * 2, 700, (0, 1)), (GIN, [careful_bot, sparring], 300, (0,))],
    "eager": [
        (rk.Gin(opening="offer"), [careful_bot, yardstick], 700, (0,)),
        (GIN, [careful_bot, greedy_bot], 700, (0,)),
    ],
    "gin_only": [
        (STRAIGHT, [careful_bot] * 2, 400, (0, 1)),
        (STRAIGHT, [greedy_bot] * 2, 100, (0, 1)),
    ],
    "race": [
        (TWO, [careful_bot] * 2, 300, (0, 1)),
        (FOUR, [careful_bot, careful_bot, greedy_bot, careful_bot], 150, (0,)),
    ],
}
# A second round adds the play of the search itself, and fits the belief and the prior again.
SEARCHERS = {"patient": [(GIN, [searcher] * 2, 700, (0, 1))]}
# For each family: sweeps of the policy, and positions for the prior.
EFFORT = {"patient": (48, 10_000), "eager": (24, 4000), "gin_only": (30, 5000), "race": (24, 5000)}


def fit(families, equity, scale):
    """Fit some families. Each step uses those before it."""
    WEIGHTS.clear()
    WEIGHTS.update(equity=equity, policy={name: start_policy(name) for name in BOTS}, belief={})
    played, start = {}, time.process_time()

    def done(step):
        print(f"{family}: {step}, at {time.process_time() - start:.0f} s", flush=True)

    for family in families:
        sweeps, positions = EFFORT[family]
        games = list(dict.fromkeys(table[0] for table in BOTS[family]))
        hands = played[family] = play_hands(BOTS[family], scale)
        fit_policy(family, games, hands, sweeps, scale)
        done(f"policy {WEIGHTS['policy'][family]}")
        fit_belief(family, hands)
        done("belief")
        if family in SEARCHERS:
            fit_prior(family, hands, round(scale * positions / 4))
            hands += play_hands(SEARCHERS[family], scale)
            fit_belief(family, hands)
            done("second belief")
        fit_prior(family, hands, round(scale * positions))
        done("prior")
    weights = {part: {name: WEIGHTS[part][name] for name in families} for part in PARTS}
    return weights, {family: fit_style(hands) for family, hands in played.items()}


def main():
    parser = argparse.ArgumentParser(description=fitting.__doc__)
    parser.add_argument("--scale", type=float, default=1, help="times as many hands")
    parser.add_argument("--output", type=Path, default=TARGET)
    args = parser.parse_args()
    WEIGHTS.clear()
    equity, shares = fit_equity(args.scale), [["patient"], ["eager", "gin_only", "race"]]
    with ProcessPoolExecutor(2) as pool:
        results = list(pool.map(fit, shares, [equity] * 2, [args.scale] * 2))
    (first, patient), (rest, others) = results
    eager, patient = others["eager"], patient["patient"]
    style = {name: round(eager[name] / patient[name], 3) for name in patient}
    weights = {part: first[part] | rest[part] for part in PARTS}
    text = json.dumps({"equity": equity, "style": style, **weights}, indent=2)
    text = re.sub(r"\[[^]]*]", lambda row: str(json.loads(row[0])), text)
    args.output.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
