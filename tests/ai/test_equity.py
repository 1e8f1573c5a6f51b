"""The chance of a match, after each way that a hand could end."""

import math
import random

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rummykit as rk
from rummykit._ai.equity import CERTAIN, MatchScore, after_outcome, after_win
from rummykit.bots import greedy_bot, play
from tests.support import any_scoring


def chance(match, winner, points, seat=0):
    return after_win(MatchScore.of(match.view(seat), 30), winner, points) / CERTAIN


def test_a_race_of_hands_agrees_with_tossing_a_coin():
    for hands in 2, 3, 5:
        # Having won the first, seat 0 needs all but one more out of the next 2 * hands - 2.
        tosses = 2 * hands - 2
        exact = sum(math.comb(tosses, n) for n in range(hands - 1, tosses + 1)) / 2**tosses
        match = rk.Match.start(rk.StraightGin(hands_to_win=hands))
        assert chance(match, 0, 1) == chance(match, 0, 500) == pytest.approx(exact, abs=0.015)


@pytest.mark.parametrize(
    ("rules", "scores", "points"),
    [
        (rk.Gin(), [0, 0], 50),
        (rk.Gin(), [10, 90], 20),
        (rk.Gin(hands_to_play=4), [0, 0], 30),
        (rk.Gin(hollywood=True), [0, 0], 40),
    ],
    ids=repr,
)
def test_a_race_of_points_agrees_with_scoring_random_hands(rules, scores, points):
    rng, won = random.Random(1), 0
    start = rk.Scorepad.start(attrs.evolve(rules, gin_bonus=0), scores=scores).add(0, [0, points])
    for _ in range(400):
        pad = start
        while not pad.is_over:
            seat, worth = rng.randrange(2), rng.randint(1, 59)
            pad = pad.add(seat, [worth * seat, worth * (1 - seat)])
        won += pad.winner == 0
    match = rk.Match.start(rules, scores=scores)
    assert chance(match, 0, points) == pytest.approx(won / 400, abs=0.06)


@settings(max_examples=settings().max_examples // 2)
@given(any_scoring(), st.integers(0, 10**6))
def test_the_chance_is_certain_when_the_engine_ends_the_match(rules, seed):
    match = play(rules, [greedy_bot] * rules.players, seed=seed, hands=12)
    view, outcome = match.before(-1).view(0), match.outcomes[-1]
    if (standing := MatchScore.of(view, 30)) is None:
        assert (rules.target, rules.hands_to_play) == (None, None)
        return
    quick = after_win(
        standing, -1 if outcome.winner is None else outcome.winner, sum(outcome.points)
    )
    assert quick == after_outcome(standing, view, outcome)
    if match.is_over:
        assert quick == CERTAIN * (match.winner == 0)
    elif len(match.games) == 1 and not rules.hands_to_play:
        assert 0 < quick < CERTAIN


def test_where_the_lowest_wins_points_are_a_burden():
    @attrs.frozen(kw_only=True)
    class Misere(rk.Gin):
        lowest_wins = True

    match = rk.Match.start(Misere())
    assert chance(match, 0, 100) == 0 < chance(match, 0, 40) < 0.5 < chance(match, 1, 40)
    assert chance(match, 1, 100) == 1
