"""Melding with wild cards, copies and needs, the slow and obvious way: by trying every subset.

It shares no code with the library. A card here is its two-letter text, and the rules are a `Table`.
"""

import functools
from collections import Counter
from itertools import combinations, permutations
from typing import NamedTuple

from tests.oracle import PACK, RANKS, SUITS, values

JUMBLED = (5, 19, 26, 25, 3, 9, 4, 16, 15, 22, 13, 7, 23)


class Table(NamedTuple):
    values: tuple = values()
    runs: str = "ace_low"
    packs: int = 1
    jokers: int = 0
    wild_rank: str | None = None
    wild_value: int = 0
    shortest_run: int = 3
    repeat_suits: bool = False
    fewest_naturals: int = 1
    most_wilds: int | None = None
    needs: tuple = ()

    @property
    def pack(self):
        return PACK * self.packs + ["Jk"] * self.jokers

    def is_wild(self, card):
        return card == "Jk" or card[0] == self.wild_rank

    def worth(self, card):
        return self.wild_value if self.is_wild(card) else self.values[RANKS.index(card[0])]

    def enough(self, naturals, size):
        most = size if self.most_wilds is None else self.most_wilds
        return naturals >= self.fewest_naturals and size - naturals <= most


@functools.cache
def stretches(runs, size):
    """List each row of cards that is a run of this size."""
    line = {"ace_low": RANKS, "high_or_low": RANKS + "A", "wrap": RANKS + RANKS[:-1]}[runs]
    spans = [line[at : at + size] for at in range(len(line) - size + 1)] if size <= 13 else []
    return [
        [rank + suit for rank in span]
        for span in spans[: 1 if size == 13 else 13]
        for suit in SUITS
    ]


@functools.cache
def stretches_through(runs, size, card):
    return [row for row in stretches(runs, size) if card is None or card in row]


def set_ranks(cards, table):
    """Yield each rank of which these cards are a set."""
    for rank in {card[0] for card in cards if card != "Jk"}:
        naturals = [card for card in cards if card != "Jk" and card[0] == rank]
        others = [card for card in cards if card not in naturals]
        shaped = table.repeat_suits or (len(cards) <= 4 and len(set(naturals)) == len(naturals))
        wild = all(map(table.is_wild, others))
        if len(cards) >= 3 and shaped and wild and table.enough(len(naturals), len(cards)):
            yield rank


def kinds(cards, table):
    """Return the needs that exactly these cards could serve. If none, they are no meld."""
    ordinary = [card for card in cards if not table.is_wild(card)]
    found = set()
    if len({card[0] for card in ordinary}) <= 1 and any(set_ranks(cards, table)):
        found.add("set")
    one_suit = len({card[1] for card in ordinary}) <= 1 and len(set(ordinary)) == len(ordinary)
    if one_suit and len(cards) >= table.shortest_run:
        held, needed = set(cards), set(ordinary)
        for row in stretches_through(table.runs, len(cards), min(needed, default=None)):
            if needed.issubset(row):
                naturals = len(held.intersection(row))
                if table.enough(naturals, len(cards)):
                    found |= {"run", "pure_run"} if naturals == len(cards) else {"run"}
    return found


def readings(cards, table):
    """Return the text of every meld that exactly these cards can be. Slow past six cards."""
    found = set()
    for rank in set_ranks(cards, table):
        own = sorted((card for card in cards if card != "Jk" and card[0] == rank), key=PACK.index)
        wilds = sorted((card for card in cards if card not in own), key=[*PACK, "Jk"].index)
        found.add(" ".join([*own, *(f"{card}={rank}" for card in wilds)]))
    if "run" in kinds(cards, table):
        for row in stretches(table.runs, len(cards)):
            if all(table.is_wild(card) or card in row for card in cards):
                for order in set(permutations(cards)):
                    pairs = list(zip(order, row, strict=True))
                    wilds = [card for card, place in pairs if card != place]
                    naturals = len(cards) - len(wilds)
                    if all(map(table.is_wild, wilds)) and table.enough(naturals, len(cards)):
                        found.add(" ".join(a if a == b else f"{a}={b}" for a, b in pairs))
    return found


def groups(cards, table):
    """Map each subset of the cards that is a meld, as a set of their places, to its kinds."""
    wilds = [at for at, card in enumerate(cards) if table.is_wild(card)]
    others = [at for at in range(len(cards)) if at not in wilds]
    found, known = {}, {}
    # A meld's other cards share a rank or a suit.
    for sharing in {tuple(at for at in others if sign in cards[at]) for sign in RANKS + SUITS}:
        pool = [*wilds, *sharing]
        for size in range(3, len(pool) + 1):
            for places in combinations(pool, size):
                group = tuple(sorted(cards[at] for at in places))
                if group not in known:
                    known[group] = kinds(group, table)
                if known[group]:
                    found[frozenset(places)] = known[group]
    return found


def best(cards, table):
    """Return the best arrangement's deadwood, the needs that it lacks, and its unmatched cards."""
    # Here a subset is a number, with a bit for each card's place.
    melds = [(sum(1 << at for at in meld), kinds) for meld, kinds in groups(cards, table).items()]
    worths = [(1 << at, table.worth(card)) for at, card in enumerate(cards)]

    def counted(left, lacking):
        return sum(worth for bit, worth in worths if left & bit), lacking, left.bit_count()

    @functools.cache
    def freely(left):
        """The first card left is in a meld, or it is not."""
        if not left:
            return 0, 0, 0
        first = left & -left
        count, _, unmatched = freely(left ^ first)
        fit = [freely(left ^ meld) for meld in holding[first] if meld & left == meld]
        return min([(count + counted(first, 0)[0], 0, unmatched + 1), *fit])

    @functools.cache
    def needing(left, met):
        if met == len(table.needs):
            return freely(left)
        fit = [needing(left ^ meld, met + 1) for meld in serving[met] if meld & left == meld]
        return min([counted(left, len(table.needs) - met), *fit])

    holding = {bit: [meld for meld, _ in melds if meld & -meld == bit] for bit, _ in worths}
    serving = [[meld for meld, kinds in melds if need in kinds] for need in table.needs]
    return needing((1 << len(cards)) - 1, 0)


def check_arrangement(shown, cards, table):
    """Assert that an arrangement uses exactly these cards, lawfully, and is counted rightly."""
    melds = [[str(card) for card in meld] for meld in shown.melds]
    left = [str(card) for card in shown.unmatched]
    assert Counter(sum(melds, left)) == Counter(cards)
    assert shown.deadwood == sum(map(table.worth, left))
    served = [served_by(str(meld), table) for meld in shown.melds]
    assert all(served), shown
    met = table.needs[: len(table.needs) - len(shown.missing)]
    assert met + shown.missing == table.needs
    assert not shown.missing or len(melds) == len(met)
    assert any(all(map(set.__contains__, way, met)) for way in permutations(served, len(met)))


def served_by(text, table):
    """Return the needs that a meld serves as it is written. If none, the rules forbid it."""
    cards, roles = zip(*[(word[:2], word.split("=")[-1]) for word in text.split()], strict=True)
    wilds = [card for card, role in zip(cards, roles, strict=True) if card != role]
    if not all(map(table.is_wild, wilds)):
        return set()
    if list(roles) in stretches(table.runs, len(cards)):
        fits = len(cards) >= table.shortest_run and table.enough(
            len(cards) - len(wilds), len(cards)
        )
        return ({"run"} if wilds else {"run", "pure_run"}) if fits else set()
    ranks = {role[0] for role in roles}
    return {"set"} if len(ranks) == 1 and ranks <= set(set_ranks(cards, table)) else set()


def any_table(rng):
    """Choose every option at random."""
    return Table(
        values=rng.choice([values(), values(10), (1,) * 13, JUMBLED]),
        runs=rng.choice(["ace_low", "high_or_low", "wrap"]),
        packs=rng.choice([1, 2, 2, 3, 4]),
        jokers=rng.choice([0, 1, 2, 4, 8]),
        wild_rank=rng.choice([None, rng.choice(RANKS), rng.choice("AKQ23")]),
        wild_value=rng.choice([0, 0, 3, 25]),
        shortest_run=rng.choice([3, 3, 4]),
        repeat_suits=rng.random() < 0.5,
        fewest_naturals=rng.choice([1, 1, 2, 3]),
        most_wilds=rng.choice([None, None, None, 0, 1, 2]),
        needs=tuple(rng.choices(["pure_run", "run", "set"], k=rng.choice([0, 0, 1, 2, 2, 3, 4]))),
    )


def close_hand(rng, table, size, wilds):
    """Deal some wild cards, and the rest from a few suits and neighbouring ranks."""
    low = rng.choice([rng.randrange(13), RANKS.index(table.wild_rank or "A") + 11])
    ranks = (RANKS * 3)[low % 13 :][: rng.choice([2, 3, 5, 7, 13])]
    suits = rng.sample(SUITS, rng.randint(1, 4))
    wild = [card for card in table.pack if table.is_wild(card)]
    near = [it for it in table.pack if not table.is_wild(it) and it[0] in ranks and it[1] in suits]
    hand = rng.sample(wild, min(wilds, len(wild), size))
    return hand + rng.sample(near, min(size - len(hand), len(near)))


def indian(wild_rank):
    """Return Indian Rummy's melds, for a cut card of this rank."""
    return Table(values(10), "high_or_low", 2, 2, wild_rank, needs=("pure_run", "run"))
