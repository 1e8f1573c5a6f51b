"""Quick estimates of what melds in a hand, from tables."""

from rummykit._melds import kernel
from rummykit._melds.kernel import Solver

SUIT = 0x1FFF
ACES = 0x8004002001
# A card's weight is its value, but no more than this: enough to say which card to be rid of.
HEAVIEST = 15
# A hand with more possible sets than this is not searched for its best melds.
MOST_SETS = 4


class Shapes:
    """Tables for reading a hand under one solver's rules. They guide play, and never score it."""

    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        suits, starts = range(SUIT + 1), solver.starts
        weights = [min(value, HEAVIEST) for value in solver.values]
        self.rank_weight = weights
        # By 13-bit holding: its cards, their weight, and those in no run.
        self.counts = kernel.totals((1,) * 13)
        self.weights = kernel.totals(tuple(weights))
        self.stray = [suit ^ kernel.in_runs(suit, starts) for suit in suits]
        # The holding with two more bits at each end, for the ranks that a run could go on to.
        wraps, high = solver.runs == kernel.WRAP, solver.runs == kernel.HIGH_OR_LOW
        below, above = 3 if wraps else 0, 3 if wraps else 1 if high else 0
        self.ring = [suit >> 11 & below | suit << 2 | (suit & above) << 15 for suit in suits]
        # The ranks that would make three in sequence with two of the holding.
        self.fits = [0] * 8192
        for suit in range(8192):
            r = self.ring[suit]
            fits = (r & r >> 1 | r >> 1 & r >> 3 | r >> 3 & r >> 4) & SUIT
            if high and suit >> 11 == 3:
                fits |= 1
            self.fits[suit] = fits & ~suit
        # The powers of two differ modulo 67, so that finds a card's index from its mask.
        index = [0] * 67
        for number, card in enumerate(kernel.singles(kernel.PACK)):
            index[card % 67] = number
        self.index = index

    def count(self, cards: int) -> int:
        """Count the cards."""
        table = self.counts
        return (
            table[cards & SUIT]
            + table[cards >> 13 & SUIT]
            + table[cards >> 26 & SUIT]
            + table[cards >> 39]
        )

    def weight(self, cards: int) -> int:
        """Add up the cards' weights."""
        table = self.weights
        return (
            table[cards & SUIT]
            + table[cards >> 13 & SUIT]
            + table[cards >> 26 & SUIT]
            + table[cards >> 39]
        )

    def wanted(self, cards: int) -> int:
        """Return the other cards that would meld with two of these."""
        c = cards & SUIT
        d = cards >> 13 & SUIT
        h = cards >> 26 & SUIT
        s = cards >> 39
        fits = self.fits
        pairs = c & d | h & s | (c | d) & (h | s)
        return fits[c] | fits[d] << 13 | fits[h] << 26 | fits[s] << 39 | pairs * ACES & ~cards

    def near(self, card: int) -> int:
        """Return the cards of this one's rank, and the two beside it in its suit."""
        rank = self.index[card % 67] % 13
        beside = (card & ~(ACES << 12)) << 1 | (card & ~ACES) >> 1
        return ACES << rank | beside

    def lone(self, cards: int) -> int:
        """Return the cards that have none of their rank, and none within two in their suit."""
        others = cards >> 13 | cards >> 26 | cards >> 39
        twice = cards & others  # Of each rank, every card but the last.
        ranks = (twice | twice >> 13 | twice >> 26) & SUIT
        above, below = (cards & ~(ACES << 12)) << 1, (cards & ~ACES) >> 1
        near = above | below | (above & ~(ACES << 12)) << 1 | (below & ~ACES) >> 1
        return cards & ~(ranks * ACES | near)

    def outside_runs(self, cards: int) -> int:
        """Return the cards that are not one of three in sequence."""
        stray = self.stray
        return (
            stray[cards & SUIT]
            | stray[cards >> 13 & SUIT] << 13
            | stray[cards >> 26 & SUIT] << 26
            | stray[cards >> 39] << 39
        )

    def loose(self, cards: int) -> int:
        """Return the cards unmatched by the melds that leave the fewest, and then the lightest."""
        # outside_runs() and set_ranks() are spelled out, because this runs twice in every turn.
        c = cards & SUIT
        d = cards >> 13 & SUIT
        h = cards >> 26 & SUIT
        s = cards >> 39
        stray = self.stray
        left = stray[c] | stray[d] << 13 | stray[h] << 26 | stray[s] << 39
        ranks = c & d & (h | s) | h & s & (c | d)
        if not ranks:
            return left
        sets = cards & ranks * ACES
        if sets & left == sets or self.counts[ranks] > MOST_SETS:
            return left & ~sets
        return self.contested(cards, ranks)

    def contested(self, cards: int, ranks: int) -> int:
        """Do as ``loose`` where sets and runs want the same cards, trying each of these ranks."""
        if not ranks:
            return self.outside_runs(cards)
        rank = ranks & -ranks
        ranks ^= rank
        group = cards & rank * ACES
        best = self.contested(cards ^ group, ranks)
        in_runs = group & ~self.outside_runs(cards)
        if in_runs and best:
            best = self.lesser(best, self.contested(cards, ranks))
            while in_runs and group == rank * ACES:  # A set of four can lend one card to a run.
                card = in_runs & -in_runs
                in_runs ^= card
                best = self.lesser(best, self.contested(cards ^ group ^ card, ranks))
        return best

    def lesser(self, first: int, second: int) -> int:
        """Return the fewer cards or, of as many, the lighter."""
        gap = self.count(second) - self.count(first) or self.weight(second) - self.weight(first)
        return second if gap < 0 else first

    def melds(self, hand: int, loose: int, card: int) -> bool:
        """Say whether another card would go into a meld, and leave no more cards unmatched."""
        after = self.loose(hand | card)
        return not after & card and self.count(after) <= self.count(loose)

    def finishers(self, hand: int) -> int:
        """Return the other cards that would meld, and leave no more than one to discard."""
        loose, found = self.loose(hand), 0
        cards = self.wanted(hand) if self.count(loose) <= 4 else 0
        while cards:
            card = cards & -cards
            cards ^= card
            if self.count(self.loose(hand | card)) <= 1:
                found |= card
        return found

    def tally(self, masks: list[int]) -> list[int]:
        """Count, by card index, the masks that have the card."""
        found = [0] * 52
        for mask in masks:
            cards = mask
            while cards:
                card = cards & -cards
                cards ^= card
                found[self.index[card % 67]] += 1
        return found
