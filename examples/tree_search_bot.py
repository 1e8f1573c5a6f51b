"""A bot that searches a tree of information sets (single-observer ISMCTS), on the coach's playouts.

Run it to play it against greedy_bot: python examples/tree_search_bot.py
"""

import argparse
import functools
import math
import random
from collections import defaultdict

import rummykit as rk
from rummykit import bots, coach

EXPLORATION = 30  # In points: about what a hand scores.
PLAYOUTS = 20  # From each leaf. They cost less than finding it.
GROW_AFTER = 30  # Visits. A young node tries every move, so its mean is that of poor play.


class Node:
    """The moves made since the root, whatever the hidden cards were."""

    def __init__(self) -> None:
        self.children: dict[rk.Move, Node] = defaultdict(Node)
        self.visits = 0
        self.chances = 0  # How often the last move was legal, which varies with the cards.
        self.payments = 0.0  # To the seat that made it.

    def upper_bound(self) -> float:
        if not self.visits:
            return math.inf
        doubt = math.sqrt(math.log(self.chances) / self.visits)
        return self.payments / self.visits + EXPLORATION * doubt


def descend(node: Node, state: rk.GameState, rng: random.Random) -> tuple[float, ...]:
    """Follow the most promising moves to a new node, play out, and return the payments."""
    moves = state.legal_moves()
    for move in moves:
        node.children[move].chances += 1
    move = max(moves, key=lambda move: node.children[move].upper_bound())
    child, after = node.children[move], state.apply(move)
    if child.visits >= GROW_AFTER and not after.is_over:
        payments = descend(child, after, rng)
    else:
        payments = bots.rollout(after, count=PLAYOUTS, seed=rng.getrandbits(64))
    child.visits += 1
    child.payments += payments[state.turn]
    return payments


def tree_search_bot(view: rk.View, rng: random.Random, iterations: int = 200) -> rk.Move:
    """Descend once in each of so many likely positions, and play the move visited most."""
    root = Node()
    for state in coach.read(view).samples(iterations, rng.getrandbits(64)):
        descend(root, state, rng)
    return max(view.legal_moves(), key=lambda move: root.children[move].visits)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=200)
    parser.add_argument("--iterations", type=int, default=200)
    args = parser.parse_args()
    bot = functools.partial(tree_search_bot, iterations=args.iterations)
    print(bots.simulate(rk.Gin(), [bot, bots.greedy_bot], matches=args.hands, hands=1, seed=1))
