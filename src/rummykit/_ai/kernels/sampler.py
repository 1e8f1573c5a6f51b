"""Dealing the hidden cards so that hands which fit the play so far come up more often."""

from typing import Any

from rummykit._ai.kernels.shapes import Shapes

# A chain starts from a shuffle, settles for so many swaps a seat, then gives a deal every so many.
SETTLING = 400
SPACING = 20
DEALS_A_CHAIN = 24
IMPOSSIBLE = 0x100000  # The surprise of a card that a seat cannot hold.


def odds_table() -> list[int]:
    """Tabulate 2**31 times (255/256)**n: the odds of a hand whose surprise is n more."""
    odds, chance = [], 0x10000000000000
    for _ in range(4096):
        odds.append(chance >> 21)
        chance -= chance >> 8
    return odds


ODDS = odds_table()


class HiddenHand:
    """One seat's hand: what the play has shown of it, and how unlikely each guess at it is."""

    def __init__(self, shapes: Shapes, hidden: int, evidence: Any, weights: dict[str, int]) -> None:
        """Take the number of hidden cards, a ``belief.Evidence``, and each feature's weight."""
        self.shapes, self.hidden = shapes, hidden
        self.known, self.live, self.limit = evidence.known, evidence.live, evidence.limit
        self.discarded, self.passed = evidence.discarded, evidence.passed
        self.recent, self.dearer = evidence.recent, evidence.dearer
        self.same_rank, self.beside = evidence.same_rank, evidence.beside
        self.withheld, self.useful = evidence.withheld, evidence.useful
        self.near_takes, self.our_knock = evidence.near_takes, evidence.our_knock
        self.reshuffled, self.drawn_since = evidence.reshuffled, evidence.drawn_since
        self.size = hidden + shapes.count(self.known)
        self.hand = self.cost = 0
        self.unmatched = weights["unmatched"]
        self.unmatched_squared = weights["unmatched_squared"]
        self.deadwood = weights["deadwood"]
        self.live_outs = weights["live_outs"]
        self.dearer_than_discard = weights["dearer_than_discard"]
        self.discarded_rank = weights["discarded_rank"]
        self.beside_discard = weights["beside_discard"]
        self.taken_unmatched = weights["taken_unmatched"]
        self.discard_melds = weights["discard_melds"]
        self.passed_melds = weights["passed_melds"]
        self.last_refused_melds = weights["last_refused_melds"]
        self.could_knock = weights["could_knock"]
        self.deadwood_if_could_knock = weights["deadwood_if_could_knock"]
        self.could_finish = weights["could_finish"]
        self.withheld_outs = weights["withheld_outs"]
        self.useful_to_us = weights["useful_to_us"]
        self.long_meld = weights["long_meld"]
        self.one_unmatched = weights["one_unmatched"]
        self.gin_outs = weights["gin_outs"]
        self.near_our_takes = weights["near_our_takes"]
        self.lone_deadwood = weights["lone_deadwood"]
        self.lone_and_dearer = weights["lone_and_dearer"]
        self.after_lay_offs = weights["after_lay_offs"]
        self.undercuts = weights["undercuts"]
        self.meld_outs = weights["meld_outs"]

    def surprise(self, hand: int) -> int:
        """Say how unlikely a hand is: 256 more is about e times less likely."""
        shapes = self.shapes
        loose = shapes.loose(hand)
        unmatched, deadwood = shapes.count(loose), shapes.weight(loose)
        outs, wanted, lone = shapes.wanted(loose) & ~hand, shapes.wanted(hand), shapes.lone(loose)
        total = (
            self.unmatched * unmatched
            + self.unmatched_squared * unmatched * unmatched
            + self.deadwood * deadwood
            + self.live_outs * shapes.count(outs & self.live)
            + self.dearer_than_discard * shapes.count(loose & self.dearer)
            + self.discarded_rank * shapes.count(hand & self.same_rank)
            + self.beside_discard * shapes.count(hand & self.beside)
            + self.meld_outs * shapes.count(wanted & ~outs & self.live)
            + self.lone_deadwood * shapes.weight(lone)
        )
        if lone & self.dearer:
            total += self.lone_and_dearer * shapes.count(lone & self.dearer)
        if loose & self.known:
            total += self.taken_unmatched * shapes.count(loose & self.known)
        if unmatched == 1:
            total += self.one_unmatched + self.gin_outs * shapes.count(wanted & self.live)
        refused = wanted & (self.discarded | self.passed)
        if refused:
            total += self.discard_melds * shapes.count(refused & self.discarded)
            total += self.passed_melds * shapes.count(refused & self.passed)
            if refused & self.recent:
                total += self.last_refused_melds
        if not deadwood:
            total += self.could_finish
        elif deadwood <= self.limit:
            total += self.could_knock + self.deadwood_if_could_knock * deadwood
        if outs & self.withheld:
            total += self.withheld_outs * shapes.count(outs & self.withheld)
        if loose & self.useful:
            total += self.useful_to_us * shapes.count(loose & self.useful)
            deadwood -= shapes.weight(loose & self.useful)
        total += self.after_lay_offs * min(deadwood, 5)  # Few knocks are made with more.
        if deadwood <= self.our_knock:
            total += self.undercuts
        if loose & self.near_takes:
            total += self.near_our_takes * shapes.count(loose & self.near_takes)
        if hand & self.reshuffled:
            total += IMPOSSIBLE * max(shapes.count(hand & self.reshuffled) - self.drawn_since, 0)
        if (self.size - unmatched) % 3:
            total += self.long_meld
        return total


class Sampler:
    """Metropolis's method: swap two hidden cards, and keep the swap by the odds of the result."""

    def __init__(self, seats: list[HiddenHand], unseen: list[int]) -> None:
        """Take a hidden hand for each seat, and the cards to deal among them and the stock."""
        self.seats, self.size = seats, len(unseen)
        owners = [seat for seat, held in enumerate(seats) for _ in range(held.hidden)]
        self.dealt, self.readable = len(owners), len(set(owners))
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
        for held in self.seats:
            held.hand = held.known
        for at in range(self.dealt):
            held = self.seats[self.owners[at]]
            held.hand |= cards[at]
        for held in self.seats:
            held.cost = held.surprise(held.hand)
        # Each seat of a big table matters less, so the effort grows more slowly than the seats.
        effort = self.readable + 1 if self.readable else 0
        self.walk(SETTLING * effort // 2)
        for _ in range(50):  # After a reshuffle, few deals are possible, and one must be found.
            if max([held.cost for held in self.seats]) < IMPOSSIBLE >> 1:
                break
            self.walk(SETTLING)
        deals = []
        for _ in range(DEALS_A_CHAIN):
            self.walk(SPACING * effort // 2)
            deals.append([held.hand for held in self.seats])
        return deals

    def roll(self, sides: int) -> int:
        """Return a number below ``sides``, by Lehmer's generator."""
        self.dice = self.dice * 48271 % 2147483647
        return self.dice * sides >> 31

    def walk(self, steps: int) -> None:
        """Try so many swaps between a hidden card of a hand and any card elsewhere."""
        cards, owners = self.cards, self.owners
        for _ in range(steps):
            here = self.roll(self.dealt)
            first = self.seats[owners[here]]
            if first.hidden == self.size:
                return
            there = self.roll(self.size)
            while owners[there] == owners[here]:
                there = self.roll(self.size)
            swap = cards[here] | cards[there]
            first_cost = first.surprise(first.hand ^ swap)
            rise = first_cost - first.cost
            second, second_cost = first, 0
            if there < self.dealt:
                second = self.seats[owners[there]]
                second_cost = second.surprise(second.hand ^ swap)
                rise += second_cost - second.cost
            if rise > 0 and self.roll(2147483647) >= ODDS[min(rise, 4095)]:
                continue
            cards[here], cards[there] = cards[there], cards[here]
            first.hand ^= swap
            first.cost = first_cost
            if there < self.dealt:
                second.hand ^= swap
                second.cost = second_cost
