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
from tests.benchmarks.fitting.belief import fit_belief
from tests.benchmarks.fitting.common import play_hands, store
from tests.benchmarks.fitting.equity import fit_equity
from tests.benchmarks.fitting.habits import fit_habits
from tests.benchmarks.fitting.policy import fit_imitation, fit_policy, start_policy
from tests.benchmarks.fitting.prior import fit_prior
from tests.benchmarks.sparring import sparring
from tests.benchmarks.yardstick import yardstick

TARGET = Path(__file__).parents[3] / "src/rummykit/_ai/weights.json"
PARTS = "habits", "imitation", "policy", "belief", "prior"
GIN, STRAIGHT = rk.Gin(), rk.StraightGin()
TWO, FOUR = rk.BoatHouseRum(), rk.BoatHouseRum(players=4)


def searcher(view, rng):
    """Search briefly, with the weights as they now stand."""
    ranking = rank(view, seed=rng.randrange(10**6), playouts=400, style="patient", hurry=True)
    return ranking.valuations[0].move


# For each family: the games, who plays them, how many hands, and the seats that look at the others.
BOTS = {
    "careful": [(GIN, [careful_bot] * 2, 1400, (0, 1)), (GIN, [careful_bot, sparring], 500, (0,))],
    "expert": [(GIN, [careful_bot, searcher], 1600, (0,))],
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
# For each family: sweeps of the policy, and positions for the prior.
EFFORT = {"careful": (110, 12_000), "expert": (0, 12_000), "eager": (40, 8000)}
EFFORT |= {"gin_only": (100, 16_000), "race": (60, 16_000)}


def fit(families, equity, scale):
    """Fit some families. Each step uses those before it."""
    WEIGHTS.clear()
    WEIGHTS.update({part: {} for part in PARTS}, equity=equity)
    WEIGHTS["policy"] = {name: start_policy(name) for name in BOTS if name != "careful"}
    start = time.process_time()

    def done(step):
        print(f"{family}: {step}, at {time.process_time() - start:.0f} s", flush=True)

    for family in families:
        sweeps, positions = EFFORT[family]
        games = list(dict.fromkeys(table[0] for table in BOTS[family]))
        if family == "expert":  # The search has to play before its own kind can be fitted.
            for part in "habits", "belief", "prior":
                store(part, family, WEIGHTS[part]["careful"])
        hands = play_hands(BOTS[family], scale)
        if family in ("eager", "careful", "expert"):
            fit_habits(family, hands)
        if family in ("eager", "careful"):
            fit_imitation(family, hands, scale)
        if sweeps:  # One policy, from self-play, serves against both patient kinds.
            fit_policy("expert" if family == "careful" else family, games, hands, sweeps, scale)
        done("policy")
        fit_belief(family, hands)
        done("belief")
        fit_prior(family, hands, round(scale * positions))
        done("prior")
    return {part: {f: WEIGHTS[part][f] for f in families if f in WEIGHTS[part]} for part in PARTS}


def main():
    parser = argparse.ArgumentParser(description=fitting.__doc__)
    parser.add_argument("--scale", type=float, default=1, help="times as many hands")
    parser.add_argument("--output", type=Path, default=TARGET)
    args = parser.parse_args()
    WEIGHTS.clear()
    equity, shares = fit_equity(args.scale), [["careful", "expert"], ["eager", "gin_only", "race"]]
    with ProcessPoolExecutor(2) as pool:
        first, rest = pool.map(fit, shares, [equity] * 2, [args.scale] * 2)
    weights = {part: first[part] | rest[part] for part in PARTS}
    text = json.dumps({"equity": equity, **weights}, indent=2)
    text = re.sub(r"\[[^]]*]", lambda row: str(json.loads(row[0])), text)
    args.output.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
