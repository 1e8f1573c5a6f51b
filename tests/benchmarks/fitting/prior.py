"""The prior of each draw and discard, by regression on playouts."""

import random

import numpy as np

from rummykit._ai.belief import Odds, believe
from rummykit._ai.log import stage
from rummykit._ai.playouts import Worlds, typical_points
from rummykit._ai.prior import features, sound_moves
from tests.benchmarks.fitting.common import by_stage, in_threes, store

CHAINS, DEALS = 8, 12


def fit_prior(family, hands, most):
    """Regress, within each position, the moves' results on their features."""
    rivals, rng, cases = {family: 1.0}, random.Random(3), []
    views = [view for hand in hands for view, *_ in hand.positions + hand.replies]
    views = [view for view in views if view.phase == "discard" or rng.random() < 0.15]
    for seed, view in enumerate(rng.sample(views, min(most, len(views)))):
        if len(moves := sound_moves(view)) < 2:
            continue
        worlds = Worlds(view, believe(view, rivals, seed, CHAINS), None, seed)
        # Other deals than the playouts', or the fit would learn their shared luck.
        odds = Odds(view, believe(view, rivals, seed + most, 12).chains)
        paid = np.array([worlds.play(move, 0, DEALS) for move in moves], float)[:, :, 0]
        paid = (paid - paid.mean(axis=0)) * 1000 / (DEALS * typical_points(view.rules))
        measured = [features(view, odds, move) for move in moves]
        cases.append((view.phase == "discard", stage(view, view.seat), measured, paid))

    names = list(dict.fromkeys(name for case in cases for each in case[2] for name in each))
    blocks = []
    for _, part, measured, _ in cases:
        sizes = np.array([[each.get(name, 0) for name in names] for each in measured]) / 100_000
        blocks.append(by_stage(sizes - sizes.mean(axis=0), part))
    rows, results = np.concatenate(blocks), np.concatenate([case[3].mean(axis=1) for case in cases])
    weights = np.linalg.solve(rows.T @ rows + 2e-5 * np.eye(rows.shape[1]), rows.T @ results)
    fitted = in_threes(names, weights)

    # What the formula misses, less the playouts' own noise, is the variance of a gap's error.
    for name, is_discard in ("discard_variance", True), ("take_variance", False):
        stages, misses = [], []
        for (kind, part, _, paid), block in zip(cases, blocks, strict=True):
            if kind == is_discard:
                noise = paid.var(axis=1, ddof=1).sum() / CHAINS
                missed = ((paid.mean(axis=1) - block @ weights) ** 2).sum() - noise
                stages.append(by_stage([1], part))
                misses.append(2 * missed / (len(paid) - 1))
        fitted |= in_threes([name], _never_negative(np.array(stages), np.array(misses)))
    store("prior", family, fitted)


def _never_negative(stages, misses):
    """Fit a variance as a constant, from the early positions, and a rise with the stage squared."""
    constant = max(misses[stages[:, 1] <= np.quantile(stages[:, 1], 0.4)].mean(), 0)
    return [constant, 0, max((misses - constant).sum() / stages[:, 2].sum(), 0)]
