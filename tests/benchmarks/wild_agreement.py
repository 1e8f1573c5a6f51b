"""The wild solver against the oracle, on many hands: python -m tests.benchmarks.wild_agreement

It stops at the first disagreement. The digest is of every arrangement chosen, so both builds must
print the same one. Give a number to try fewer hands, and `digest` after it to leave out the oracle.
"""

import hashlib
import random
import sys

import rummykit as rk
from tests import wild_oracle as oracle
from tests.melds.wild_support import check_solver, rules_of
from tests.oracle import RANKS


def case(rng, number):
    """Return in turn a dealt Indian hand, a dense one, and three under any options."""
    kind = number % 5
    table = oracle.indian(rng.choice(RANKS)) if kind < 2 else oracle.any_table(rng)
    if kind == 0:
        return rng.sample(table.pack, 13), table
    size, wilds = [(13, (0, 2)), (12, (0, 2)), (10, (2, 4)), (9, (4, 8))][kind - 1]
    return oracle.close_hand(rng, table, rng.randint(size - 3, size), rng.randint(*wilds)), table


def main(count="100000", only=""):
    rng, digest = random.Random(1), hashlib.sha256()
    for number in range(int(count)):
        hand, table = case(rng, number)
        try:
            shown = rk.arrange(hand, rules_of(table)) if only else check_solver(hand, table)
        except AssertionError:
            print(" ".join(hand), table)
            raise
        digest.update(repr(shown).encode())
    build = "compiled" if rk.is_compiled() else "plain Python"
    print(f"{int(count):,} hands, {build}: {digest.hexdigest()[:16]}")


if __name__ == "__main__":
    main(*sys.argv[1:])
