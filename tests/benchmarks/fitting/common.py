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
    replies: list
    """The same for the other seats, each with the move that was made."""
    end: rk.View


def store(part, family, weights):
    """Put new weights into use."""
    WEIGHTS.setdefault(part, {})[family] = weights
    policy._players_for.cache_clear()
    playouts.typical_points.cache_clear()


def any_scores(rules, rng):
    return [rng.choice((0, rng.randrange(100))) for _ in range(rules.players)]


def play_hands(tables, scale):
    found, rng = [], random.Random(repr(tables[0][0]) + tables[0][1][1].__name__)
    for rules, bots, hands, viewers in tables:
        for _ in range(max(round(hands * scale), 2)):
            seed, dealer, scores = rng.randrange(10**6), rng.randrange(2), any_scores(rules, rng)
            match = rk.Match.start(rules, seed=seed, dealer=dealer, scores=scores)
            while not match.state.is_over:
                match = match.apply(bots[match.state.turn](match.view(match.state.turn), rng))
            found += as_seen(match, viewers)
    return found


def as_seen(match, viewers):
    steps = [
        (match.before(index).view(step.seat), step.state.hands, step.move)
        for index, step in enumerate(match.history[:200])
    ]
    return [
        Played(
            [(view, held) for view, held, _ in steps if view.seat == seat],
            [step for step in steps if step[0].seat != seat],
            match.view(seat),
        )
        for seat in viewers
    ]


def by_stage(values, stage):
    """Spread each value over a constant, a slope and a bend."""
    powers = [1, stage / 256, (stage / 256) ** 2]
    return np.multiply.outer(values, powers).reshape(*np.shape(values)[:-1], -1)


def in_threes(names, weights):
    return dict(zip(names, np.rint(weights).astype(int).reshape(-1, 3).tolist(), strict=True))
