"""The coach's speed, and what its reviews find: ``python -m tests.benchmarks.coaching [PART]``."""

import random
import statistics
import sys
import time
from collections import Counter

import rummykit as rk
from rummykit import coach
from rummykit.bots import careful_bot, expert_bot, level_bot, play
from rummykit.coach._review import judge

SEED = 192_837_465
GAMES = rk.Gin(), rk.StraightGin(), rk.BoatHouseRum(), rk.BoatHouseRum(players=4)
GRADES = "good", "inaccuracy", "mistake", "blunder"


def timed(work, *arguments, **options):
    start = time.process_time()
    work(*arguments, **options)
    return time.process_time() - start


def speed(positions=25):
    for rules in GAMES:
        match = play(rules, [careful_bot] * rules.players, seed=SEED, hands=3)
        steps = random.Random(SEED).sample(range(match.move_count), positions)
        views = [before.view(before.state.turn) for before in map(match.before, steps)]
        first = timed(coach.advise, views[0], seed=1)  # It also makes the game's tables.
        times = [timed(coach.advise, view, seed=1) for view in views]
        print(
            f"advise in {rules!r}: median {1000 * statistics.median(times):.0f} ms, "
            f"slowest of {positions} {1000 * max(times):.0f}, first call {1000 * first:.0f}"
        )


def faults_at(state):
    """Yield the faults that could be planted in a position."""
    moves = state.legal_moves()
    left = {move: rk.deadwood(state.hand - move.card) for move in moves if type(move) is rk.Discard}
    if gins := [move for move, count in left.items() if not count]:
        yield "passing up gin", gins[0]
    elif left:
        threes = [meld for meld in rk.arrange(state.hand).melds if len(meld) == 3]
        breaks = [rk.Discard(card) for meld in threes for card in meld]
        # Where a card has a second meld to go to, nothing is broken.
        if breaks := [move for move in breaks if left.get(move, 0) > rk.deadwood(state.hand)]:
            yield "breaking a meld", breaks[len(state.pile) % len(breaks)]


def reviews(hands=100, matches=3):
    found = {
        name: Counter() for name in ("breaking a meld", "passing up gin", "expert_bot's moves")
    }
    for seed in range(SEED, SEED + hands):
        match = play(rk.Gin(), [careful_bot] * 2, seed=seed, hands=1)
        for index, step in enumerate(match.history):
            for name, move in faults_at(step.state):
                if name == "passing up gin" or (seed + index) % 31 == 0:
                    view = match.before(index).view(step.seat)
                    found[name][judge(view, move, seed).grade] += 1
    for seed in range(SEED, SEED + matches):
        match = play(rk.Gin(), [expert_bot, careful_bot], seed=seed)
        review = coach.review(match, 0, seed=seed, progress=False)
        found["expert_bot's moves"].update(row.grade for row in review)
    for name, grades in found.items():
        shares = ", ".join(f"{grades[grade]} {grade}" for grade in GRADES)
        print(f"{name}, {grades.total()} in all: {shares}")


def agreement(hands=60):
    """Review a weak player twice. Where one calls a move a mistake, does the other object?"""
    called = agreed = moves = 0
    for seed in range(SEED, SEED + hands):
        match = play(rk.Gin(), [level_bot(2), careful_bot], seed=seed, hands=1)
        reviews = [coach.review(match, 0, seed=2 * seed + n, progress=False) for n in (0, 1)]
        for rows in zip(*reviews, strict=True):
            grades, moves = {row.grade for row in rows}, moves + 1
            if grades & {"mistake", "blunder"}:
                called, agreed = called + 1, agreed + ("good" not in grades)
    print(
        f"Of {moves} moves, two seeds agree on {agreed} of the {called} that either calls a mistake"
    )


def budgets(hands=30):
    """Review a weak player with fewer playouts. How many of the default's faults are found?"""
    bots = [level_bot(2), careful_bot]
    matches = [play(rk.Gin(), bots, seed=seed, hands=1) for seed in range(SEED, SEED + hands)]

    def graded(seed, playouts):
        start = time.process_time()
        reviews = [
            coach.review(m, 0, seed=seed, playouts=playouts, progress=False) for m in matches
        ]
        return [row.grade for review in reviews for row in review], time.process_time() - start

    default, spent = graded(0, None)
    for playouts in 10_000, 5000, 2000, 400:
        grades, took = graded(1, playouts)
        found = Counter(was for was, now in zip(default, grades, strict=True) if now != "good")
        cells = (f"{found[grade]} of {default.count(grade)} {grade}" for grade in GRADES)
        print(f"{playouts} playouts, {took / spent:.0%} of the time, fault", ", ".join(cells))


if __name__ == "__main__":
    print("Compiled" if rk.is_compiled() else "Plain Python")
    for part in sys.argv[1:] or ["speed", "reviews", "agreement", "budgets"]:
        {"speed": speed, "reviews": reviews, "agreement": agreement, "budgets": budgets}[part]()
