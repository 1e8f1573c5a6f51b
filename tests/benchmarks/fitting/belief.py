"""The belief about hidden hands."""

import random
from collections import defaultdict

import numpy as np

from rummykit._ai.belief import Evidence, evidence_of
from rummykit._ai.kernels.sampler import HiddenHand, Sampler
from rummykit._ai.log import stage
from rummykit._ai.policy import shapes_for
from rummykit._ai.weights import WEIGHTS, at_stage
from rummykit._melds.kernel import singles
from tests.benchmarks.fitting.common import by_stage, in_threes, store


def fit_belief(family, hands):
    """Move the weights by Newton's method until sampled hands show each feature as real ones do."""
    asked = defaultdict(int)  # The kernel fills this in with the names that it reads.
    HiddenHand(shapes_for(hands[0].end.rules.meld_rules), 0, Evidence(), asked)
    names = list(asked)
    units = [asked | {name: 1} for name in names]
    cases = []
    for view, held in (position for hand in hands for position in hand.positions):
        rivals = [seat for seat in range(len(held)) if seat != view.seat]
        if view.phase == "discard" and all(stage(view, seat) for seat in rivals):
            shapes, seats = shapes_for(view.rules.meld_rules), []
            for seat in rivals:
                given = shapes, len(held[seat] - view.known[seat]), evidence_of(view, seat)
                meters = [HiddenHand(*given, unit).surprise for unit in units]
                real = [meter(held[seat]._mask) for meter in meters]
                seats.append((given, stage(view, seat), meters, real))
            cases.append((seats, singles(view.unseen._mask)))

    cold = family not in WEIGHTS["belief"]
    weights = np.zeros(3 * len(names)) if cold else np.ravel([*WEIGHTS["belief"][family].values()])
    ridge = np.eye(len(weights)) * 0.2  # What never happens would otherwise weigh without end.
    rng = random.Random(4)
    for size, rate in [(2000, 0.9)] * (14 if cold else 2) + [
        (9000, 0.8),
        (20_000, 0.7),
        (20_000, 0.4),
    ]:
        named = in_threes(names, weights)
        at = {part: at_stage(named, part) for part in range(256)}
        gaps, stages = [], []
        for seats, unseen in rng.sample(cases, min(size, len(cases))):
            sampler = Sampler([HiddenHand(*given, at[part]) for given, part, _, _ in seats], unseen)
            deals = sampler.chain(rng.getrandbits(31))[3::10]
            for place, (_, part, meters, real) in enumerate(seats):
                for deal in deals:
                    gaps.append([meter(deal[place]) for meter in meters] + real)
                    stages.append(part)
        seen, real = np.hsplit(np.array(gaps, float), 2)
        powers = np.array([by_stage([1], part) for part in range(256)])[stages]
        rows = ((seen - real)[:, :, None] * powers[:, None, :]).reshape(len(stages), -1)
        slope = rows.sum(axis=0) / len(deals) - ridge @ weights / 256
        weights = weights + 256 * rate * np.linalg.solve(
            rows.T @ rows / (2 * len(deals)) + ridge, slope
        )
    store("belief", family, in_threes(names, weights))
