"""What the steps of the fit share."""

import random
from typing import NamedTuple

import numpy as np

import rummykit as rk
from rummykit._ai import playouts, policy
from rummykit._ai.weights import WEIGHTS


class Played(NamedTuple):
    """One hand as one seat saw it."""

    positions: list
    """Its view at each of its moves, with the hands that it could not see."""
    end: rk.View


def store(part, family, weights):
    """Put new weights into use."""
    WEIGHTS.setdefault(part, {})[family] = weights
    policy._players_for.cache_clear()
    playouts.typical_points.cache_clear()


def play_hands(tables, scale):
    found, rng = [], random.Random(repr(tables[0][0]) + tables[0][1][1].__name__)
    for rules, bots, hands, viewers in tables:
        for _ in range(max(round(hands * scale), 2)):
            match = rk.Match.start(rules, seed=rng.randrange(10**6), dealer=rng.randrange(2))
            seen = [[] for _ in bots]
            while not match.state.is_over:
                view = match.view(match.state.turn)
                if view.seat in viewers and match.move_count < 200:
                    seen[view.seat].append((view, match.state.hands))
                match = match.apply(bots[view.seat](view, rng))
            found += [Played(seen[seat], match.view(seat)) for seat in viewers]
    return found


def by_stage(values, stage):
    """Spread each value over a constant, a slope and a bend."""
    powers = [1, stage / 256, (stage / 256) ** 2]
    return np.multiply.outer(values, powers).reshape(*np.shape(values)[:-1], -1)


def in_threes(names, weights):
    return dict(zip(names, np.rint(weights).astype(int).reshape(-1, 3).tolist(), strict=True))
