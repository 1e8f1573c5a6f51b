"""Dealing the hidden cards so that hands which fit the play so far come up more often."""

from rummykit._kernels.player import Shapes

# A chain starts from a shuffle, settles for so many swaps a seat, then gives a deal every so many.
SETTLING = 400
SPACING = 20
DEALS_A_CHAIN = 24


def odds_table() -> list[int]:
    """Tabulate 2**31 times (255/256)**n: the chance of accepting a swap that costs n."""
    odds, chance = [], 0x10000000000000
    for _ in range(4096):
        odds.append(chance >> 21)
        chance -= chance >> 8
    return odds


ODDS = odds_table()


class Suspect:
    """What one seat has shown of its hand, and how much each sign counts."""

    def __init__(
        self, shapes: Shapes, hidden: int, signs: tuple[int, ...], weights: tuple[int, ...]
    ) -> None:
        """Take the number of hidden cards, a ``Signs`` and a weight for each of ``CLUES``."""
        self.shapes, self.hidden = shapes, hidden
        self.known, self.thrown, self.passed, self.recent = signs[:4]
        self.dearer, self.same_rank, self.beside, self.live = signs[4:8]
        self.withheld, self.useful, self.limit = signs[8:]
        self.size = hidden + shapes.count(self.known)
        self.weights = list(weights)
        self.hand = self.cost = 0

    def surprise(self, hand: int) -> int:
        """Say how unlikely a hand is: 256 more is about e times less likely."""
        shapes, weights = self.shapes, self.weights
        loose = shapes.loose(hand)
        unmatched, deadwood = shapes.count(loose), shapes.weight(loose)
        outs = shapes.wanted(loose)
        total = (
            weights[0] * unmatched
            + weights[1] * unmatched * unmatched
            + weights[2] * deadwood
            + weights[3] * shapes.count(outs & self.live)
            + weights[4] * shapes.count(loose & self.dearer)
            + weights[5] * shapes.count(hand & self.same_rank)
            + weights[6] * shapes.count(hand & self.beside)
        )
        if loose & self.known:
            total += weights[7] * shapes.count(loose & self.known)
        refused = shapes.wanted(hand) & (self.thrown | self.passed)
        if refused:
            total += weights[8] * shapes.count(refused & self.thrown)
            total += weights[9] * shapes.count(refused & self.passed)
            if refused & self.recent:
                total += weights[10]
        if deadwood <= self.limit:
            total += weights[11] + weights[12] * deadwood if deadwood else weights[13]
        if outs & self.withheld:
            total += weights[14] * shapes.count(outs & self.withheld)
        if loose & self.useful:
            total += weights[15] * shapes.count(loose & self.useful)
        if (self.size - unmatched) % 3:
            total += weights[16]
        return total


class Sampler:
    """Metropolis's method: swap two hidden cards, and keep the swap by the odds of the result."""

    def __init__(self, suspects: list[Suspect], unseen: list[int]) -> None:
        """Take a suspect for each seat, and the cards to deal among them and the stock."""
        self.suspects, self.size = suspects, len(unseen)
        owners = [seat for seat, suspect in enumerate(suspects) for _ in range(suspect.hidden)]
        self.held, self.readable = len(owners), len(set(owners))
        self.owners = owners + [-1] * (52 - len(owners))
        self.unseen = unseen + [0] * (52 - len(unseen))
        self.cards = [0] * 52
        self.dice = 1

    def chain(self, seed: int) -> list[list[int]]:
        """Return a series of deals, each of them every seat's hand."""
        self.dice = seed % 2147483646 + 1
        cards = self.cards
        for at in range(self.size):
            other = self.roll(at + 1)
            cards[at] = cards[other]
            cards[other] = self.unseen[at]
        for suspect in self.suspects:
            suspect.hand = suspect.known
        for at in range(self.held):
            suspect = self.suspects[self.owners[at]]
            suspect.hand |= cards[at]
        for suspect in self.suspects:
            suspect.cost = suspect.surprise(suspect.hand)
        # Each seat of a big table matters less, so the effort grows more slowly than the seats.
        effort = self.readable + 1 if self.readable else 0
        self.walk(SETTLING * effort // 2)
        deals = []
        for _ in range(DEALS_A_CHAIN):
            self.walk(SPACING * effort // 2)
            deals.append([suspect.hand for suspect in self.suspects])
        return deals

    def roll(self, sides: int) -> int:
        """Return a number below ``sides``, by Lehmer's generator."""
        self.dice = self.dice * 48271 % 2147483647
        return self.dice * sides >> 31

    def walk(self, steps: int) -> None:
        """Try so many swaps between a hidden card of a hand and any card elsewhere."""
        cards, owners = self.cards, self.owners
        for _ in range(steps):
            here = self.roll(self.held)
            first = self.suspects[owners[here]]
            if first.hidden == self.size:
                return
            there = self.roll(self.size)
            while owners[there] == owners[here]:
                there = self.roll(self.size)
            swap = cards[here] | cards[there]
            first_cost = first.surprise(first.hand ^ swap)
            rise = first_cost - first.cost
            second, second_cost = first, 0
            if there < self.held:
                second = self.suspects[owners[there]]
                second_cost = second.surprise(second.hand ^ swap)
                rise += second_cost - second.cost
            if rise > 0 and self.roll(2147483647) >= ODDS[min(rise, 4095)]:
                continue
            cards[here], cards[there] = cards[there], cards[here]
            first.hand ^= swap
            first.cost = first_cost
            if there < self.held:
                second.hand ^= swap
                second.cost = second_cost
