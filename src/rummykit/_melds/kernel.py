"""The meld search, on integers alone. Cython compiles it with the types in kernel.pxd.

A mask has 13 bits for each suit, ace lowest. Once the sets are chosen the runs need no search: a
card is in a run exactly when it is one of three cards in sequence. So the search is over sets.
With few possible sets, every choice is priced from a table. With many, a sweep up the ranks finds
the best, in a time that is bounded whatever the hand.

Where runs may go is a mask too, ``starts``: the cards on which three in sequence may begin.
"""

from collections.abc import Iterator
from typing import Final

ACE_LOW: Final = 0
HIGH_OR_LOW: Final = 1
WRAP: Final = 2

SUIT: Final = 0x1FFF
PACK: Final = 0xFFFFFFFFFFFFF
ACES: Final = 0x8004002001  # Times 13 bits of ranks, this gives those ranks in every suit.
KINGS: Final = ACES << 12
QUEENS: Final = ACES << 11
ACE_TO_JACK: Final = ACES * 0x7FF
NO_BOUND: Final = 1 << 40
# For each kind of runs, every start that some placing of the aces allows.
STARTS: Final = (ACE_TO_JACK, ACE_TO_JACK | QUEENS, PACK)

# Compiled, these four are C integers, which other modules cannot see.
_SUIT, _ACES, _KINGS, _ACE_TO_JACK = SUIT, ACES, KINGS, ACE_TO_JACK

_BITS_SET: Final = (0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4)

# A column is the choices at one rank. Each is the suits left for runs (4 bits) and the set made.
Column = list[tuple[int, int]]
# A tail is the sequences in progress: 4 bits of suits each for a length of 1, 2, and 3 or more.
# A layer maps each tail that the columns so far can leave to the least cost of leaving it.
Layer = dict[int, int]


def up(cards: int) -> int:
    """Move each card up one rank in its suit, a king to the ace."""
    return (cards & ~_KINGS) << 1 | (cards & _KINGS) >> 12


def down(cards: int) -> int:
    """Move each card down one rank in its suit, an ace to the king."""
    return (cards & ~_ACES) >> 1 | (cards & _ACES) << 12


def in_runs(cards: int, starts: int) -> int:
    """Return the cards that are one of three in sequence."""
    first = cards & cards >> 1 & cards >> 2 & starts & _ACE_TO_JACK
    covered = first | first << 1 | first << 2
    corner = cards & cards >> 12 & _ACES  # The aces whose king is here.
    if corner and starts > _ACE_TO_JACK:
        covered |= (corner & (cards & starts) >> 11) * 0x1801  # Q-K-A
        covered |= (corner & cards >> 1 & starts >> 12) * 0x1003  # K-A-2
    return covered


def set_ranks(cards: int) -> int:
    """Return, as 13 bits, the ranks held three or four times."""
    c, d, h, s = cards & _SUIT, cards >> 13 & _SUIT, cards >> 26 & _SUIT, cards >> 39
    return c & d & (h | s) | h & s & (c | d)


def lowest_rank(cards: int) -> int:
    """Return all four cards of the lowest rank among these."""
    ranks = (cards | cards >> 13 | cards >> 26 | cards >> 39) & _SUIT
    return (ranks & -ranks) * _ACES


def singles(cards: int) -> list[int]:
    """Split a mask into one mask for each card."""
    found = []
    while cards:
        card = cards & -cards
        found.append(card)
        cards ^= card
    return found


def sets_in(rank: int) -> list[int]:
    """Return the sets that three or four cards of a rank can make."""
    cards = singles(rank)
    return [rank] + [rank ^ card for card in cards if len(cards) == 4]


def whole_runs(cards: int, starts: int) -> list[int]:
    """Return the runs in these cards, each as long as it can be."""
    covered = in_runs(cards, starts)
    if not covered:
        return []
    # A card links to the next unless it is a king under a low ace, or an ace played high.
    links = covered & down(covered) & ~(_KINGS & ~(starts << 1)) & ~(_ACES & ~starts)
    runs = []
    for card in singles(covered & ~up(links)):
        run = card
        while card & links:
            card = up(card)
            run |= card
        runs.append(run)
        covered ^= run
    # What is left has no first card: whole suits, each closed into a ring.
    return runs + [ace * _SUIT for ace in singles(covered & _ACES)]


def suits_of(cards: int, rank: int) -> int:
    """Return, as 4 bits, the suits in which a rank is among these cards."""
    spread = cards >> rank & _ACES
    return (spread | spread >> 12 | spread >> 24 | spread >> 36) & 15


def placings(runs: int, cards: int, fixed: int, high: int) -> list[int]:
    """Return a ``starts`` for each way to place the aces that could go either high or low.

    ``fixed`` are cards in runs on the table, and ``high`` the aces played high among them.
    """
    if runs != HIGH_OR_LOW:
        return [PACK if runs == WRAP else _ACE_TO_JACK]
    could_be_high = cards & _ACES & ~fixed & cards >> 11 & cards >> 12
    torn = could_be_high & cards >> 1 & cards >> 2
    highs = [high | could_be_high ^ torn]
    for ace in singles(torn):
        highs += [aces | ace for aces in highs]
    return [_ACE_TO_JACK ^ aces | aces << 11 for aces in highs]


def is_meld(cards: int, runs: int) -> bool:
    """Say whether these cards are one set or one run."""
    if not cards & ~lowest_rank(cards):
        return len(singles(cards)) >= 3
    return [cards] in [whole_runs(cards, starts) for starts in placings(runs, cards, 0, 0)]


def extensions(meld: int, runs: int) -> int:
    """Return the cards that would each, alone, make a meld longer."""
    near = (up(meld) | down(meld) | lowest_rank(meld)) & ~meld
    return sum([card for card in singles(near) if is_meld(meld | card, runs)])


class Sweep:
    """The search for one hand, rank by rank. No layer has more than 28 tails.

    Cards may be laid off on the runs in ``fixed``, which are counted as held.
    ``spare`` cards complete a set on the table, so they cost nothing when left over.
    """

    def __init__(self, solver: "Solver", cards: int, fixed: int, high: int, spare: int) -> None:
        self.values, self.runs = solver.values, solver.runs
        self.cards, self.fixed, self.high, self.spare = cards, fixed, high, spare
        held, ranks = cards | fixed, set_ranks(cards)
        self.columns: list[Column] = [[(suits_of(held, rank), 0)] for rank in range(13)]
        for bit in singles(ranks):
            rank = bit.bit_length() - 1
            for meld in sets_in(cards & bit * _ACES):
                self.columns[rank].append((suits_of(held ^ meld, rank), meld))

    def passes(self) -> list[tuple[list[Column], int, int]]:
        """List a pass for each way that runs may meet the aces: its columns, tail and ``starts``.

        A pass starts and ends with that tail, which is how a run continues from king to ace.
        """
        columns, nothing = self.columns, [(0, 0)]
        if self.runs == ACE_LOW:
            return [([*columns, nothing], 0, _ACE_TO_JACK)]
        if self.runs == WRAP:
            tails = [0]
            for column in columns[10:]:
                tails = [(tail << 4 | 15) & suits * 0x111 for tail in tails for suits, _ in column]
            return [(columns, tail, PACK) for tail in sorted(set(tails), reverse=True)]
        found = []
        for suits, meld in columns[0]:  # The aces played high get a column after the kings.
            for starts in placings(
                self.runs, self.cards ^ meld | self.fixed, self.fixed, self.high
            ):
                high = suits_of(starts, 11)
                low_aces, high_aces = [(suits ^ high, meld)], [(high, 0)]
                found.append(([low_aces, *columns[1:], high_aces, nothing], 0, starts))
        return found

    def cross(self, layer: Layer, column: Column, at: int, bound: int) -> Layer:
        """Return the next layer. Cards are deadwood if their sequence stops short of three."""
        last, before = (at + 12) % 13, (at + 11) % 13
        payable = 255
        if self.spare:
            payable ^= suits_of(self.spare, last) | suits_of(self.spare, before) << 4
        last_value, before_value = self.values[last], self.values[before]
        after: Layer = {}
        for tail, cost in layer.items():
            short = tail & ~((tail >> 8) * 0x11) & payable  # The sequences of one or two.
            longer = tail << 4 | 15
            for suits, _ in column:
                total = cost
                if lost := short & ~(suits * 0x11):
                    total += _BITS_SET[lost & 15] * last_value + _BITS_SET[lost >> 4] * before_value
                if total < after.get(longer & suits * 0x111, bound):
                    after[longer & suits * 0x111] = total
        return after

    def layers(self, columns: list[Column], tail: int, bound: int) -> list[Layer]:
        """Return the layers of one pass, without the tails that cost ``bound`` or more."""
        layers = [{tail: 0}]
        for at, column in enumerate(columns):
            if not layers[-1]:
                break
            layers.append(self.cross(layers[-1], column, at, bound))
        return layers

    def least(self, bound: int) -> int:
        """Return the least deadwood, or ``bound`` if that is lower."""
        for columns, tail, _ in self.passes():
            if bound:
                bound = self.layers(columns, tail, bound)[-1].get(tail, bound)
        return bound

    def optima(self) -> Iterator[list[int]]:
        """Yield the melds of every best arrangement; some repeat if an ace has two places."""
        passes = self.passes()
        best, first = NO_BOUND, 0
        for number, (columns, tail, _) in enumerate(passes):
            if best and (cost := self.layers(columns, tail, best)[-1].get(tail, best)) < best:
                best, first = cost, number
        for columns, end, starts in passes[first:]:
            layers = self.layers(columns, end, best + 1)
            if end not in layers[-1]:
                continue
            stack: list[tuple[int, int, list[int]]] = [(len(columns), end, [])]
            while stack:  # Walk back through every step that a best pass can take.
                at, tail, sets = stack.pop()
                if not at:
                    yield sets + whole_runs(self.cards - sum(sets), starts)
                    continue
                for suits, meld in columns[at - 1]:
                    for earlier, cost in layers[at - 1].items() if suits == tail & 15 else ():
                        step = self.cross({earlier: cost}, [(suits, meld)], at - 1, best + 1)
                        if step.get(tail) == layers[at][tail]:
                            stack.append((at - 1, earlier, [*sets, meld] if meld else sets))


def totals(values: tuple[int, ...]) -> list[int]:
    """Tabulate, for each 13-bit holding, the sum of the values of its ranks."""
    table = [0]
    for value in values:
        table += [total + value for total in table]
    return table


_RANK_COUNT: Final = totals((1,) * 13)


class Solver:
    """The least deadwood under one list of card values and one kind of runs."""

    def __init__(self, values: tuple[int, ...], runs: int) -> None:
        self.values, self.runs, self.top = list(values), runs, max(values)
        self.starts = STARTS[runs]
        # By 13-bit holding in one suit: its cards' value, those in no run, and their value.
        worth = totals(values)
        loose = [suit ^ in_runs(suit, self.starts) for suit in range(_SUIT + 1)]
        self.worth, self.loose, self.cost = worth, loose, [worth[cards] for cards in loose]
        if runs == HIGH_OR_LOW:
            for middle in range(256):  # With Q-K-A-2-3, the ace can join only one of the runs.
                suit = 0x1807 | middle << 3
                ways = placings(runs, suit, 0, 0)
                self.cost[suit] = min([worth[suit ^ in_runs(suit, starts)] for starts in ways])

    def value(self, cards: int) -> int:
        """Return the total value of these cards."""
        worth = self.worth
        return (
            worth[cards & _SUIT]
            + worth[cards >> 13 & _SUIT]
            + worth[cards >> 26 & _SUIT]
            + worth[cards >> 39]
        )

    def deadwood(self, cards: int) -> int:
        """Return the least deadwood. Hands with few sets, nearly all, are read off the table.

        A joker or a copy raises OverflowError, as a mask too long for C does by itself.
        """
        c = cards & _SUIT
        d = cards >> 13 & _SUIT
        h = cards >> 26 & _SUIT
        s = cards >> 39
        if s > _SUIT:
            raise OverflowError
        cost = self.cost
        best = cost[c] + cost[d] + cost[h] + cost[s]
        ranks = c & d & (h | s) | h & s & (c | d)
        if not ranks:
            return best
        fours = c & d & h & s
        # x & (x - 1) drops the lowest bit, so it is 0 unless there are two.
        if ranks & (ranks - 1) and (fours & (fours - 1) or _RANK_COUNT[ranks] > 7):
            return Sweep(self, cards, 0, 0, 0).least(best)
        chosen = ranks
        while chosen:
            keep = _SUIT ^ chosen
            total = cost[c & keep] + cost[d & keep] + cost[h & keep] + cost[s & keep]
            if chosen & fours:  # One of the four may be worth more to a run.
                gain = 0
                for suit in (c & keep, d & keep, h & keep, s & keep):
                    saved = cost[suit] - cost[suit | fours]
                    if saved > gain:
                        gain = saved
                total -= gain
            if total < best:
                best = total
            chosen = (chosen - 1) & ranks  # The next smaller subset of the ranks.
        return best

    def optima(self, cards: int, fixed: int, high: int, spare: int) -> Iterator[list[int]]:
        """Yield the melds of every best arrangement; some repeat if an ace has two places."""
        if _RANK_COUNT[set_ranks(cards)] > 3:
            return Sweep(self, cards, fixed, high, spare).optima()
        return iter(self.try_every_set(cards, fixed, high, spare)[1])

    def try_every_set(
        self, cards: int, fixed: int, high: int, spare: int
    ) -> tuple[int, list[list[int]]]:
        """Return the least deadwood, and the melds of each arrangement that leaves it."""
        choices: list[list[int]] = [[]]
        for rank in singles(set_ranks(cards)):
            choices += [[*sets, meld] for meld in sets_in(cards & rank * _ACES) for sets in choices]
        best = NO_BOUND
        found: list[list[int]] = []
        for sets in choices:
            rest = cards - sum(sets)
            for starts in placings(self.runs, rest | fixed, fixed, high):
                cost = self.value(rest & ~(in_runs(rest | fixed, starts) | spare))
                if cost < best:
                    best, found = cost, []
                if cost == best:
                    found.append(sets + whole_runs(rest, starts))
        return best, found

    def deadwood_onto(self, cards: int, fixed: int, high: int, spare: int) -> int:
        """Return the least deadwood when cards may be laid off."""
        if _RANK_COUNT[set_ranks(cards)] > 3:
            return Sweep(self, cards, fixed, high, spare).least(NO_BOUND)
        return self.try_every_set(cards, fixed, high, spare)[0]

    def within(self, cards: int, limit: int) -> bool:
        """Say whether the least deadwood is at most ``limit``."""
        return self.stranded(cards) <= limit and self.deadwood(cards) <= limit

    def stranded(self, cards: int) -> int:
        """Return the value of the cards that are in no meld at all: a floor under the deadwood."""
        c = cards & _SUIT
        d = cards >> 13 & _SUIT
        h = cards >> 26 & _SUIT
        s = cards >> 39
        no_set = _SUIT ^ (c & d & (h | s) | h & s & (c | d))
        loose, worth = self.loose, self.worth
        return (
            worth[loose[c] & no_set]
            + worth[loose[d] & no_set]
            + worth[loose[h] & no_set]
            + worth[loose[s] & no_set]
        )

    def discards_within(self, cards: int, limit: int) -> int:
        """Return the cards whose discard leaves deadwood of at most ``limit``."""
        # A discard lowers the deadwood by no more than its own value.
        if self.stranded(cards) - self.top > limit:
            return 0
        excess, found = self.deadwood(cards) - limit, 0
        for card in singles(cards & self.worth_at_least(excess)):
            if self.within(cards ^ card, limit):
                found |= card
        return found

    def worth_at_least(self, value: int) -> int:
        """Return all the cards that count this much or more."""
        found = 0
        for rank in range(13):
            if self.values[rank] >= value:
                found |= _ACES << rank
        return found
