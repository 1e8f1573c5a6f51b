"""How much a deal or a draw helped a seat, so that a result can be measured with less noise.

Luck is what playouts from the true hands say after the cards fall, less what they said before.
That averages 0 however anyone plays, so taking any share of it off a result leaves the result's
mean alone. It is for two seats.
"""

import random

import numpy as np

import rummykit as rk
from rummykit._ai.equity import CERTAIN, MatchScore, equity_at
from rummykit._ai.playouts import Totals, code_of, playout_for, typical_points
from rummykit._ai.policy import family_of, players_at
from tests.benchmarks.figures import mean_of

PLAYOUTS = 200
FIGURES = "points", "match", "wins", "dead"


def _prospects(match, seat, rng, move=-1, deals=None):
    view = match.view(match.state.turn)
    standing = MatchScore.of(view, typical_points(view.rules))
    deals = deals or [[hand._mask for hand in match.state.hands]] * PLAYOUTS
    players, seed = players_at(view, family_of(view)), rng.getrandbits(30)
    totals = playout_for(view, standing).total(move, deals, players, seed, equity_at(standing))
    mean = Totals(*(total / len(deals) for total in totals))
    if seat == view.seat:
        return np.array([mean.payment, mean.match / CERTAIN, mean.won, mean.dead])
    return np.array([-mean.payment, 1 - mean.match / CERTAIN, 1 - mean.won - mean.dead, mean.dead])


def luck_of_deal(match, seat, rng: random.Random):
    """Return a seat's luck in each of ``FIGURES``, for a hand just dealt."""
    cards, size = [card._bit for card in rk.Hand(rk.DECK) - match.state.pile], match.rules.hand_size
    others = [rng.sample(cards, 2 * size) for _ in range(PLAYOUTS)]
    deals = [[sum(dealt[:size]), sum(dealt[size:])] for dealt in others]
    return _prospects(match, seat, rng) - _prospects(match, seat, rng, deals=deals)


def luck_of_move(match, move, seat, rng: random.Random):
    """Return the same for a move that is about to be made."""
    if move != rk.Draw() or match.state.known_stock or not match.state.stock:
        return np.zeros(len(FIGURES))
    return _prospects(match.apply(move), seat, rng) - _prospects(match, seat, rng, code_of(move))


def mean_less_luck(groups):
    """Do as ``mean_of`` for pairs of a result and its luck, taking off the share that fits best."""
    groups = [np.array(group, float) for group in groups if len(group)]
    result, luck = np.concatenate(groups).T
    share = (result - result.mean()) @ luck / (luck @ luck or 1)
    return mean_of([[*(group[:, 0] - share * group[:, 1])] for group in groups])
