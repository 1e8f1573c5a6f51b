"""The solver for wild cards, beside OpenSpiel's for Gin: python -m tests.benchmarks.wild_speed

The two take turns, as in the benchmark of speed. Every Indian hand has a wild rank of its own.
"""

import random
import statistics
import time

import rummykit as rk
from tests import wild_oracle
from tests.benchmarks.engines import OpenSpiel
from tests.benchmarks.speed import REPETITIONS, dealt_hands
from tests.melds.wild_support import rules_of

rng = random.Random(1)

INDIAN = [rules_of(wild_oracle.indian(rank)) for rank in "A23456789TJQK"]
PACK = INDIAN[0].pack


def dealt(size=13):
    return rk.Hand(rng.sample(PACK, size)), rng.choice(INDIAN)


def nearly_out():
    """Build a hand that melds completely, with wilds as often as dealt, and spoil it a little."""
    while True:
        rules, cards = rng.choice(INDIAN), []
        wilds = [card for card in PACK if rules.is_wild(card)]
        for number, size in enumerate(rng.sample(*rng.choice([([3, 3, 3, 4], 4), ([3, 5, 5], 3)]))):
            if number < 2 or size > 4 or rng.random() < 0.5:
                low, suit = rng.randrange(15 - size), 13 * rng.randrange(4)
                meld = [rk.DECK[suit + (low + step) % 13] for step in range(size)]
            else:
                meld = rng.sample(rk.DECK[rng.randrange(13) :: 13], size)
            cards += [rng.choice(wilds) if number and rng.random() < 0.2 else it for it in meld]
        spoiled = rng.randint(1, 2)
        hand = rng.sample(cards, 13 - spoiled) + rng.sample(PACK, spoiled)
        possible = rk.Hand(cards) <= PACK and rk.Hand(hand) <= PACK
        if possible and rules.melds_completely(cards) and not rules.melds_completely(hand):
            return rk.Hand(hand), rules


def each(call, hands):
    def job():
        for hand, rules in hands:
            call(hand, rules)
        return len(hands)

    return job


def microseconds(job):
    start = time.process_time()
    count = job()
    return (time.process_time() - start) / count * 1e6


def solving_time(hand, rules):
    return microseconds(each(rk.deadwood, [(hand, rules)]))


def slowest_hand(climbs, steps):
    """Climb toward a slow hand of 30 cards, by changing a card or an option at a time."""
    found = []
    for _ in range(climbs):
        table = wild_oracle.any_table(rng)._replace(packs=4, jokers=8)
        hand, worst = rng.sample(table.pack, 30), 0
        for _ in range(steps):
            trial, other = list(hand), table
            if rng.random() < 0.25:
                name = rng.choice([it for it in table._fields if it not in ("packs", "jokers")])
                other = table._replace(**{name: getattr(wild_oracle.any_table(rng), name)})
            else:
                spare = [str(card) for card in rk.Hand(table.pack) - hand]
                wilds = [card for card in spare if table.is_wild(card)]
                trial[rng.randrange(30)] = rng.choice(rng.choice([spare, wilds or spare]))
            rules = rules_of(other)
            if (took := microseconds(each(rk.arrange, [(trial, rules)]))) > worst:
                hand, table, worst = trial, other, took
        found.append((worst, str(rk.Hand(hand)), repr(rules_of(table))))
    return max(found)


def main():
    print(f"rummykit ({'compiled' if rk.is_compiled() else 'plain Python'})")
    peer, count = OpenSpiel(), 1_000 if rk.is_compiled() else 100
    for name, call, make in [
        ("deadwood, a dealt Indian hand", rk.deadwood, dealt),
        ("deadwood, a card or two from going out", rk.deadwood, nearly_out),
        ("arrange, a dealt Indian hand", rk.arrange, dealt),
        ("arrange, a card or two from going out", rk.arrange, nearly_out),
    ]:
        ours, theirs = [], []
        for _ in range(REPETITIONS):
            ours.append(microseconds(each(call, [make() for _ in range(count)])))
            theirs.append(microseconds(peer.from_cards(dealt_hands(2_000))))
        ratio = statistics.median(a / b for a, b in zip(ours, theirs, strict=True))
        print(
            f"{name:40}{statistics.median(ours):9.2f} us, {ratio:5.1f} times OpenSpiel's "
            f"{statistics.median(theirs):.2f} us",
            flush=True,
        )
    took = [solving_time(*dealt(26)) / 1e3 for _ in range(1_000)]
    print(f"1,000 hands of 26: median {statistics.median(took):.3f} ms, slowest {max(took):.1f} ms")
    if rk.is_compiled():
        worst, hand, rules = slowest_hand(climbs=4, steps=250)
        print(f"The slowest that a search finds: {worst / 1e3:.0f} ms\n  {hand}\n  {rules}")


if __name__ == "__main__":
    main()
