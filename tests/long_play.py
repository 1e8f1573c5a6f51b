"""A legal hand of any length, for tests and benchmarks."""

import rummykit as rk


def one_long_hand(moves):
    match = rk.Match.start(rk.Gin(stall_limit=10**6, keep_taken=False), deck=rk.DECK, seed=1)
    take, discard = rk.Take(), rk.Discard("8d")
    for _ in range(moves // 2):
        match = match.apply(take).apply(discard)
    return match
