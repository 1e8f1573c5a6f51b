"""Fit the numbers in rummykit/_ai/weights.json, starting from those now there, and rewrite it.

Run ``python -m tests.benchmarks.fitting policy belief prior`` against the compiled build. The
steps go in that order, because each uses the one before. Name families to fit only those.
"""

import functools
import json
import random
import re
import sys
from pathlib import Path

import numpy as np

import rummykit as rk
from rummykit._ai.belief import Odds, evidence_of, sample_chains, sampler_for
from rummykit._ai.kernels.player import Player
from rummykit._ai.kernels.sampler import HiddenHand
from rummykit._ai.log import stage
from rummykit._ai.playouts import Worlds, playout_for, typical_points
from rummykit._ai.policy import EAGER, shapes_for
from rummykit._ai.prior import features, sound_discards
from rummykit._ai.weights import WEIGHTS
from rummykit.bots import careful_bot, greedy_bot
from tests.benchmarks.sparring import sparring
from tests.benchmarks.yardstick import yardstick

# Every seed here is under a million, and every benchmark's is over.
TARGET = Path(__file__).parents[2] / "src/rummykit/_ai/weights.json"

# For each family: the games, who plays them, and how many hands. Seat 0 is the one that looks.
TABLES = {
    "patient": [
        (rk.Gin(), [careful_bot, careful_bot], 2000),
        (rk.Gin(), [careful_bot, sparring], 1500),
    ],
    "eager": [
        (rk.Gin(opening="offer"), [careful_bot, yardstick], 1000),
        (rk.Gin(), [careful_bot, greedy_bot], 800),
    ],
    "gin_only": [
        (rk.StraightGin(), [careful_bot, careful_bot], 600),
        (rk.StraightGin(), [careful_bot, greedy_bot], 200),
    ],
    "race": [
        (rk.BoatHouseRum(), [careful_bot, careful_bot], 400),
        (rk.BoatHouseRum(players=4), [careful_bot, careful_bot, greedy_bot, careful_bot], 250),
    ],
}


@functools.cache
def positions(family):
    """Return seat 0's view at each of its discards, with the hands that it could not see."""
    found, rng = [], random.Random(1)
    for rules, bots, hands in TABLES[family]:
        for _ in range(hands):
            match = rk.Match.start(rules, seed=rng.randrange(10**6), dealer=rng.randrange(2))
            while not match.state.is_over:
                view = match.view(match.state.turn)
                if view.seat == 0 and view.phase == "discard" and match.move_count < 200:
                    found.append((view, match.state.hands))
                match = match.apply(bots[view.seat](view, rng))
    return found


def by_stage(values, part):
    """Spread each value over a constant, a slope and a bend."""
    return np.multiply.outer(values, [1, part / 256, (part / 256) ** 2]).reshape(
        *np.shape(values)[:-1], -1
    )


def in_threes(names, weights):
    return dict(zip(names, np.rint(weights).astype(int).reshape(-1, 3).tolist(), strict=True))


def fit_policy(family, steps=1200, hands=1500):
    """Climb by simultaneous perturbation: two nearby players meet the same deals."""
    rng, deals = random.Random(2), {}
    for rules, _, _ in TABLES[family]:
        states = [rk.GameState.deal(rules, seed=seed) for seed in range(6000)]
        deals[rules] = [
            (playout_for(state.view(0)), [hand._mask for hand in state.hands]) for state in states
        ]
    named = WEIGHTS["policy"][family]
    now = np.array(list(named.values()), float)
    size = np.array([15, 15, 20, 4, 30, 2, 3, 1.5, 2.5, 3, 30])
    late = []
    for step in range(steps):
        rules = rng.choice(list(deals))
        shapes, seats = shapes_for(rules.meld_rules), rules.players

        def player(numbers, shapes=shapes):
            return Player(
                shapes, {k: max(round(n), 0) for k, n in zip(named, numbers, strict=True)}
            )

        rival = Player(shapes, EAGER) if family == "eager" else player(now)
        nudge = size * [rng.choice((-1, 1)) for _ in now]
        chosen, first = rng.choices(deals[rules], k=hands), rng.getrandbits(30)
        gain = 0
        for sign in (1, -1):
            tried = player(now + sign * nudge)
            line_up = [tried, *[rival] * (seats - 1)]
            for number, (table, held) in enumerate(chosen):
                seat = number % seats
                players = line_up[-seat:] + line_up[:-seat]
                winner, _, points, _ = table.run(-1, held, players, first + number * 7919**2)
                gain += sign * points * (1 if winner == seat else -1 / (seats - 1))
        now = np.maximum(now + nudge * gain / hands * 0.08 * (1.2 - step / steps), 0)
        late += [now] if step > 0.7 * steps else []
    named.update(zip(named, map(round, np.mean(late, axis=0)), strict=True))


def fit_belief(family, steps=12):
    """Move the weights by Newton's method until sampled hands show each clue as often as real."""
    cases, named = [], WEIGHTS["belief"][family]
    units = [dict.fromkeys(named, 0) | {name: 1} for name in named]
    for view, hands in positions(family):
        shapes = shapes_for(view.rules.meld_rules)
        for seat in range(1, len(hands)):
            if part := stage(view, seat):
                hidden, evidence = len(hands[seat] - view.known[seat]), evidence_of(view, seat)
                meters = [HiddenHand(shapes, hidden, evidence, unit) for unit in units]
                real = [meter.surprise(hands[seat]._mask) for meter in meters]
                cases.append((view, seat, part, meters, real))
    weights = np.array(list(named.values()), float).ravel()
    ridge = np.eye(len(weights)) * 0.3  # What never happens would otherwise weigh without end.
    for step in range(steps):
        rng, late = random.Random(step), step >= steps - 4
        slope, spread = -ridge @ weights / 256, ridge.copy()
        for view, seat, part, meters, real in cases if late else cases[step % 4 :: 4]:
            sampler = sampler_for(view, family)
            deals = [deal for _ in "ab" for deal in sampler.chain(rng.getrandbits(31))[3::8]]
            seen = np.array([[meter.surprise(deal[seat]) for meter in meters] for deal in deals])
            gaps = by_stage(seen - real, part)
            slope += gaps.mean(axis=0)
            spread += gaps.T @ gaps / (2 * len(deals))
        weights += 256 * np.linalg.solve(spread, slope) * (0.5 if late else 0.8)
        named.update(in_threes(named, weights))


def fit_prior(family, most=4000, worlds=320):
    """Regress, within each position, the discards' playout results on their prior."""
    rows, results, noise = [], [], []
    style, found = "eager" if family == "eager" else "patient", positions(family)
    for seed, (view, _) in enumerate(random.Random(3).sample(found, min(most, len(found)))):
        moves = sound_discards(view)
        if len(moves) < 2:
            continue
        chains = sample_chains(view, style, seed, 8)
        # Other deals than the playouts', or the fit would learn their shared luck.
        odds = Odds(view, sample_chains(view, style, seed + most, 16))
        trial = Worlds(view, chains, None, seed)
        paid = np.array([[end.payment for end in trial.play(move, 0, worlds)] for move in moves])
        paid = (paid - paid.mean(axis=0)) * 1000 / typical_points(view.rules)
        measured = (
            np.array([[*features(view, odds, move.card).values()] for move in moves]) / 100_000
        )
        rows.append(by_stage(measured - measured.mean(axis=0), stage(view, view.seat)))
        results.append(paid.mean(axis=1))
        noise.append(paid.reshape(len(moves), -1, 8).mean(axis=1).var(axis=1, ddof=1) / 8)
    rows, results = np.concatenate(rows), np.concatenate(results)
    weights = np.linalg.solve(rows.T @ rows + 2e-5 * np.eye(rows.shape[1]), rows.T @ results)
    unexplained = np.mean((results - rows @ weights) ** 2) - np.concatenate(noise).mean()
    print(f"  spread {results.std():.0f}; doubt on a gap {max(2 * unexplained, 0) ** 0.5:.0f}")
    WEIGHTS["prior"][family] = in_threes(WEIGHTS["prior"][family], weights)


def write():
    text = re.sub(r"\[[^]]*]", lambda row: str(json.loads(row[0])), json.dumps(WEIGHTS, indent=2))
    TARGET.write_text(text + "\n", encoding="utf-8")


def main():
    steps = {"policy": fit_policy, "belief": fit_belief, "prior": fit_prior}
    for family in [name for name in TABLES if name in sys.argv] or TABLES:
        for name in [name for name in steps if name in sys.argv] or steps:
            print(family, name, flush=True)
            steps[name](family)
            write()


if __name__ == "__main__":
    main()
