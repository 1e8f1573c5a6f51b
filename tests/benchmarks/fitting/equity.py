"""Match equity: the formula that comes nearest to the exact chances of equal players."""

import functools
import math
import random
from collections import Counter

import rummykit as rk
from rummykit._ai.equity import CERTAIN, Game, MatchScore, after_win
from rummykit._ai.weights import WEIGHTS
from rummykit.bots import careful_bot, simulate

# Each is the log-odds that a unit of lead is worth, but for the overshoot, which is in hands.
START = {"race_of_hands": 2.0, "race_of_points": 2.0, "overshoot": 0.5, "fixed_hands": 2.0}


def exact_chances(scale):
    """List standings, each with its chance when hands score as careful_bot's do in Gin."""
    hands = max(round(400 * scale), 10)
    report = simulate(rk.Gin(), [careful_bot] * 2, matches=hands, hands=1, seed=1, progress=False)
    scored = Counter(row.points for row in report.hand_rows if row.points)
    shares = [(points, count / scored.total() / 2) for points, count in scored.items()]
    level = MatchScore(0, 2 * sum(n * share for n, share in shares), (), 100, False, (), 0)

    @functools.cache
    def race(mine, theirs):
        if max(mine, theirs) >= 100:
            return mine > theirs
        return sum(p * (race(mine + n, theirs) + race(mine, theirs + n)) for n, p in shares)

    @functools.cache
    def ahead(lead, hands):
        if not hands:
            return (lead > 0) + (lead == 0) / 2
        return sum(p * (ahead(lead + n, hands - 1) + ahead(lead - n, hands - 1)) for n, p in shares)

    rng, cases = random.Random(1), []
    for _ in range(300):
        scores, hands = (rng.randrange(100), rng.randrange(100)), rng.randint(1, 5)
        at = level._replace(games=(Game(scores, (0, 0)),))
        mine, theirs = rng.randint(1, 5), rng.randint(1, 5)
        tosses = mine + theirs - 1
        coin = sum(math.comb(tosses, wins) for wins in range(mine, tosses + 1)) / 2**tosses
        cases += [
            (at, race(*scores)),
            (at._replace(hands_left=hands), ahead(scores[0] - scores[1], hands)),
            (at._replace(wins_needed=(mine, theirs)), coin),
        ]
    return cases


def fit_equity(scale):
    """Descend on the squared error, one number at a time."""
    cases, now = exact_chances(scale), dict(START)

    def error(weights):
        WEIGHTS["equity"] = weights
        return sum((after_win(at, -1, 0) / CERTAIN - chance) ** 2 for at, chance in cases)

    for step in [0.1] * 8 + [0.02] * 6:
        for name in now:
            now = min((now | {name: round(now[name] + n * step, 2)} for n in (0, 1, -1)), key=error)
    return now
