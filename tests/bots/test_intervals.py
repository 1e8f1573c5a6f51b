"""Every 95% interval covers the truth at least nine times in ten."""

import math
import random
import statistics

import pandas as pd
import pytest

import rummykit as rk
from rummykit.bots import greedy_bot, random_bot, simulate
from rummykit.bots._summary import Ratio
from tests.bots.test_simulate import BOTS, GIN


def coverage(truth, groups, draw, estimate, trials=400):
    rng, covered = random.Random(1), 0
    for _ in range(trials):
        tally = Ratio()
        for _ in range(groups):
            tally.add(draw(rng), 2)
        _, low, high = estimate(tally)
        covered += low <= truth <= high
    return covered / trials


def test_correlated_pairs_are_covered_95_times_in_100():
    def wins(rng):
        luck = rng.choice([0.35, 0.95])  # Shared by the pair; the true rate is 0.65.
        return (rng.random() < luck) + (rng.random() < luck)

    assert 0.93 <= coverage(0.65, 60, wins, lambda tally: tally.share(2), 1000) <= 0.975


@pytest.mark.parametrize("groups", [3, 10, 60])
@pytest.mark.parametrize("rate", [0.003, 0.03, 0.055, 0.1, 0.3])
def test_rare_results_are_covered(rate, groups):
    def share(tally):
        return tally.share(2)

    def points(rng):
        return rng.randint(1, 59) * (rng.random() < rate)

    assert coverage(rate, groups, lambda rng: 2 * (rng.random() < rate), share) >= 0.9
    # Two bots that differ on few decks split nearly every pair.
    assert coverage((1 + rate) / 2, groups, lambda rng: 1 + (rng.random() < rate), share) >= 0.9
    assert coverage(15 * rate, groups, points, lambda tally: tally.mean(59, 0)) >= 0.9


def test_a_bot_that_has_not_scored_yet_still_might():
    report = simulate(rk.Gin(), [random_bot, greedy_bot], matches=20, seed=2, hands=1)
    value, low, high = report.points_per_hand[0]
    assert (value, low) == (0, 0)
    assert high == 3 * max(max(row.points, row.deadwood) for row in report.hand_rows) / 20


def test_with_single_hands_the_margin_is_students_over_the_pairs_and_the_rule_of_three():
    report = simulate(GIN, BOTS, matches=22, seed=1, hands=1)
    rows = pd.DataFrame(report.hand_rows)
    pairs = rows.query("bot == 'greedy_bot'").groupby("seed").payment.mean()
    student = 2.228 * statistics.stdev(pairs) / math.sqrt(11)  # Student's t for 10 degrees.
    margin = math.hypot(student, 3 * max(rows.points.max(), rows.deadwood.max()) / 22)
    expected = (pairs.mean(), pairs.mean() - margin, pairs.mean() + margin)
    assert report.net_points_per_hand[0] == pytest.approx(expected, abs=0.01)


def test_intervals_are_honest_with_little_to_go_by():
    one_pair = simulate(GIN, BOTS, matches=2, seed=1)
    assert (one_pair.win_rates[0][1:], one_pair.points_per_hand[0].high) == ((0, 1), math.inf)
    sweep = simulate(GIN, [greedy_bot, random_bot], matches=12, seed=1).win_rates[0]
    assert sweep == (1, 1 - 3 / 6, 1)  # The rule of three, for six decks.
