"""Train a small Gin policy against greedy_bot, by REINFORCE in NumPy, then seat it as a bot.

It needs the pettingzoo extra. Run: python examples/train_a_policy.py
"""

import argparse
import random
import time
from typing import Any

import numpy as np
from numpy.typing import NDArray

import rummykit as rk
from rummykit import arrays, bots
from rummykit.env import BatchEnv, RummyEnv

Array = NDArray[Any]

RULES = rk.Gin()
ROWS = 1024
STEPS_AN_UPDATE = 8
TAKE, DISCARDS, KNOCKS = 1, slice(6, 58), slice(58, 110)  # Action numbers.

# The policy scores an action by adding two weights: one for the pattern that its card makes with
# the hand, and one for the card's rank. Taking, discarding and knocking each have their own.
PATTERNS = 64
A_VERB = PATTERNS + 13
WEIGHTS = 3 * A_VERB + 1  # The last is for drawing, which has no card.


def features(observations: Array) -> Array:
    """Return which two weights score each action, in the shape (2, rows, actions)."""
    rows = len(observations)
    hand = observations[:, :52].astype(np.int16).reshape(rows, 4, 13)
    top_of_pile = observations[:, 104:156].argmax(axis=1)
    # A pattern is the four nearest cards of the suit, and how many others of the rank are held.
    suit = np.pad(hand, ((0, 0), (0, 0), (2, 2)))
    near = suit[..., :13] + 2 * suit[..., 1:14] + 4 * suit[..., 3:16] + 8 * suit[..., 4:]
    patterns = (near + 16 * (hand.sum(axis=1, keepdims=True) - hand)).reshape(rows, 52)
    by_card = np.stack(np.broadcast_arrays(patterns, PATTERNS + np.arange(52) % 13))
    found = np.full((2, rows, KNOCKS.stop), WEIGHTS - 1)
    found[:, :, TAKE] = by_card[:, np.arange(rows), top_of_pile]
    found[:, :, DISCARDS] = by_card + A_VERB
    found[:, :, KNOCKS] = by_card + 2 * A_VERB
    return found


def train(steps: int, seed: int) -> Array:
    """Return trained weights, printing the learning curve as it grows."""
    batch, rng = BatchEnv(RULES, ROWS), np.random.default_rng(seed)
    observations, info = batch.reset(seed=seed)
    weights, gradient, spread = np.zeros((3, WEIGHTS))
    # For each hand in play, the gradient of the log-probability of its actions so far.
    traces = np.zeros((ROWS, WEIGHTS))
    baseline, paid, start = -50.0, list[float](), time.monotonic()
    print(" done  seconds    hands  won  points a hand")
    for step in range(1, steps + 1):
        # Every legal action, in order of row. A row that has ended has one, which is ignored.
        rows, actions = info["action_mask"].nonzero()
        used = features(observations)[:, rows, actions]
        odds = np.exp(weights[used].sum(axis=0))
        chances = odds / np.bincount(rows, odds)[rows]
        # Each row's chances add up to 1, so row n's stretch of their running total starts at n.
        chosen = np.searchsorted(
            chances.cumsum(), np.arange(ROWS) + rng.uniform(1e-6, 1 - 1e-6, ROWS)
        )
        surprise = -chances
        surprise[chosen] += 1
        for weight in used:
            np.add.at(traces, (rows, weight), surprise)

        observations, rewards, ended, _, info = batch.step(actions[chosen])
        gradient += (rewards[ended] - baseline) @ traces[ended]
        traces[ended] = 0
        baseline += (rewards[ended] - baseline).sum() / (2 * ROWS)
        paid += rewards[ended].tolist()

        if step % STEPS_AN_UPDATE == 0:  # RMSProp, with steps that shrink to nothing.
            spread += 0.05 * (gradient**2 - spread)
            weights += 0.1 * (1 - step / steps) * gradient / (np.sqrt(spread) + 1)
            gradient[:] = 0
        if step * 20 % steps < 20 and paid:
            mean, won = sum(paid) / len(paid), sum(points > 0 for points in paid) / len(paid)
            figures = f"{time.monotonic() - start:8.0f} {len(paid):8,} {won:4.0%} {mean:6.1f}"
            print(f"{step / steps:5.0%} {figures} {'#' * round((mean + 60) / 1.5)}", flush=True)
            paid.clear()
    return np.asarray(weights, np.float64)


def as_bot(weights: Array) -> bots.Bot:
    """Return a bot that plays the policy's best action."""
    action_for = RummyEnv(RULES).action_for

    def policy(view: rk.View, rng: random.Random) -> rk.Move:
        scores = weights[features(arrays.observe(view)[None])].sum(axis=0)[0]
        return max(view.legal_moves(), key=lambda move: scores[action_for(move)])

    return policy


def main() -> None:
    """Train, then play whole matches against two of the library's bots."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=2000, help=f"steps of {ROWS} hands at once")
    parser.add_argument("--matches", type=int, default=200, help="against each bot")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    if not rk.is_compiled():
        print("This build is plain Python, so training is far slower than it could be.")
    policy = as_bot(train(given.steps, given.seed))
    for rival in bots.level_bot(1), bots.greedy_bot:
        print()
        print(bots.simulate(RULES, [policy, rival], matches=given.matches, seed=given.seed))


if __name__ == "__main__":
    main()
