"""What the tests and the benchmarks of the wild solver share."""

import rummykit as rk
from tests.wild_oracle import best, check_arrangement


def rules_of(table):
    return rk.MeldRules(**table._asdict())


def check_solver(hand, table):
    """Assert that the library solves a hand as `best` does, and return its arrangement."""
    rules = rules_of(table)
    least, lacking, unmatched = best(hand, table)
    shown = rk.arrange(hand, rules)
    check_arrangement(shown, hand, table)
    assert (rk.deadwood(hand, rules), shown.deadwood, len(shown.missing)) == (least, least, lacking)
    # The kernel for one pack breaks ties as it always has.
    assert len(shown.unmatched) == unmatched or rules._wild is None
    assert rules.melds_completely(hand) == (lacking == unmatched == 0)
    return shown
