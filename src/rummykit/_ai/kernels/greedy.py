"""``greedy_bot`` on a table. A property test requires the same moves of both."""

from rummykit._ai.kernels import rules
from rummykit._ai.kernels.rules import Table
from rummykit._ai.kernels.shapes import Shapes

# Compiled, a module's C integers are its own, so these are given again here.
DRAW, TAKE, PASS, DISCARD, FINISH = range(len(rules.VERBS))
DRAWING, DISCARDING, OFFER, FIRST_DRAW, LAST_DISCARD, SECOND_CARD = range(len(rules.PHASES))
PACK = 0xFFFFFFFFFFFFF


class Greedy:
    """The bot for one game."""

    def __init__(self, shapes: Shapes, counter: Table, partners: list[list[int]]) -> None:
        """Take a table whose deadwood counts cards, and the pairs that each card melds with."""
        self.shapes, self.counter = shapes, counter
        self.pairs = [pair for pairs in partners for pair in pairs + [0] * (6 - len(pairs))]

    def choose(self, table: Table) -> int:
        """Return the mover's move."""
        finishes = table.may_finish()
        if finishes:
            return FINISH if finishes > PACK else FINISH + 8 * self.finish(table, finishes)
        if table.phase == DISCARDING:
            return DISCARD + 8 * self.discard(table)
        if table.may_take():
            hand, top = table.hands[table.turn], table.pile[table.pile_size - 1]
            if self.counter.deadwood(hand | top) <= self.counter.deadwood(hand):
                return TAKE
        return PASS if table.may_pass() else DRAW

    def finish(self, table: Table, cards: int) -> int:
        """Return the first of these cards whose discard leaves the least deadwood."""
        hand, best, least = table.finishing_hand(), 0, 0
        while cards:
            card = cards & -cards
            cards ^= card
            left = table.deadwood(hand ^ card)
            if not best or left < least:
                best, least = card, left
        return best

    def discard(self, table: Table) -> int:
        """Leave the fewest cards unmatched, then give up the fewest hopes, then the most value."""
        hand, cards, known = table.hands[table.turn], table.may_discard(), table.known_stock()
        live = known | table.in_pile if known or not table.stock_size else ~(hand | table.seen)
        best, least = 0, 0
        while cards:
            card = cards & -cards
            cards ^= card
            # The three counts, in order of weight, as one number. The last is under 2**32.
            cost = (self.counter.deadwood(hand ^ card) * 8 + self.hopes(card, hand, live)) << 32
            if not best or cost <= least:
                cost += table.roll(1 << 30) if known else table.deadwood(hand ^ card)
                if not best or cost < least:
                    best, least = card, cost
        return best

    def hopes(self, card: int, hand: int, live: int) -> int:
        """Count the melds that a card, a card in hand and a live one would make."""
        first, count = 6 * self.shapes.index[card % 67], 0
        for at in range(first, first + 6):
            if self.pairs[at] & hand and self.pairs[at] & live:
                count += 1
        return count
