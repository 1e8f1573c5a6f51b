"""What tells one kind of opponent from another."""

from collections import Counter

from rummykit._ai.log import turns_taken
from rummykit._ai.rival import conduct, first_discards
from tests.benchmarks.fitting.common import store

CONDUCT = ["knocked_early", "knocked_midway", "knocked_late", "went_gin"]
CONDUCT += ["sat_on_a_knock", "could_not_knock", "let_it_die"]
TURNS = 14


def _shares(kinds, seen):
    """Return how often each was seen. Nobody plays wholly to type, so 2% is spread over all."""
    counts = Counter(seen)
    return [round(0.98 * counts[kind] / len(seen) + 0.02 / len(kinds), 4) for kind in kinds]


def fit_habits(family, hands):
    """Count how the other player ends a hand, what they throw first, and how long they play on."""
    ends = [(hand.end, 1 - hand.end.seat) for hand in hands]
    endings = _shares(CONDUCT, [conduct(end, end.outcome, rival) for end, rival in ends])
    values = [value for end, rival in ends for value in first_discards(end, rival)]
    turns = [(turns_taken(end, rival), end.outcome.knocker == rival) for end, rival in ends]
    lasts = [1.0]
    for turn in range(TURNS):  # Only their own knocks count, so it is the same against anyone.
        played_on = 1 + sum(taken > turn for taken, _ in turns)
        lasts.append(round(lasts[-1] * played_on / (played_on + turns.count((turn, True))), 4))
    habits = {"first_discards": _shares(range(11), values), "lasts": lasts}
    store("habits", family, dict(zip(CONDUCT, endings, strict=True)) | habits)
