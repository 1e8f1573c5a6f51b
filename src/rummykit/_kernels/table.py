"""What the playouts of every game share: the cards, the dice, and the way to run many."""

from rummykit._kernels.player import Player, Shapes

# A move is a verb, plus 8 times the mask of the card that it names.
VERBS = ("draw", "take", "pass", "discard", "finish")
PHASES = ("draw", "discard", "offer", "first_draw", "last_discard", "second_card")
ENDINGS = ("dead", "knock", "gin", "big_gin", "undercut", "rum")

PACK = 0xFFFFFFFFFFFFF

Result = tuple[int, int, int, int]
"""A hand's winner (-1 for none), its ending, the winner's points, and one seat's payment."""


class Table:
    """A position whose hidden cards can be dealt again and again, and played out.

    The stock is shuffled as it is drawn, and a turn that leaves it alone buries its top card
    unseen. So after two different first moves in one world, each later turn meets the same card,
    and the difference between the moves is measured with less noise.
    """

    def __init__(self, shapes: Shapes, seats: int, keep_taken: bool) -> None:
        self.shapes, self.solver = shapes, shapes.solver
        self.seats, self.keep_taken = seats, keep_taken
        self.hands, self.loose, self.risky = [0] * 6, [0] * 6, [0] * 6
        self.stock, self.pile = [0] * 64, [0] * 52
        self.players: list[Player] = []
        self.trace: list[int] | None = None
        self.turn = self.phase = self.taken = self.clock = self.seen = self.dice = 0
        self.top = self.unshuffled = self.stock_size = self.pile_size = self.in_pile = 0
        self.winner = self.ending = self.points = 0

    def set_up(
        self,
        known: list[int],
        pile: list[int],
        stock: list[int],
        turn: int,
        phase: int,
        taken: int,
        clock: int,
    ) -> None:
        """Fix what everyone can see. ``stock`` is empty unless its order is known."""
        self.first_pile = pile + [0] * (52 - len(pile))
        self.first_stock = stock + [0] * (52 - len(stock))
        self.first_pile_size, self.first_stock_size = len(pile), len(stock)
        self.first_in_pile, self.first_seen = sum(pile), sum(known) + sum(pile) + sum(stock)
        self.first_turn, self.first_phase = turn, phase
        self.first_taken, self.first_clock = taken, clock
        self.first_risky = [0] * 6
        for seat in range(self.seats):
            cards = known[seat]
            while cards:
                card = cards & -cards
                cards ^= card
                self.first_risky[seat] |= self.shapes.near(card)

    def run(
        self, move: int, hands: list[int], players: list[Player], seed: int
    ) -> tuple[int, int, int, int]:
        """Play one world out after a first move (-1 for any), and give the mover's result."""
        self.players = players
        self.deal(hands, seed)
        if move < 0:
            move = self.choose()
        while True:
            if self.trace is not None:
                self.trace.append(move)
            if not self.play(move):
                return self.winner, self.ending, self.points, self.payment(self.first_turn)
            move = self.choose()

    def deal(self, hands: list[int], seed: int) -> None:
        """Go back to the position, with these hands."""
        self.turn, self.phase = self.first_turn, self.first_phase
        self.taken, self.clock = self.first_taken, self.first_clock
        self.seen, self.in_pile = self.first_seen, self.first_in_pile
        self.pile_size, self.stock_size = self.first_pile_size, self.first_stock_size
        self.winner, self.ending, self.points = -1, 0, 0
        self.dice = seed % 2147483646 + 1
        unseen = PACK ^ self.seen
        for at in range(self.seats):
            hand = hands[at]
            self.hands[at] = hand
            self.loose[at] = self.shapes.loose(hand)
            self.risky[at] = self.first_risky[at]
            unseen &= ~hand
        for at in range(self.pile_size):
            self.pile[at] = self.first_pile[at]
        for at in range(self.stock_size):
            self.stock[at] = self.first_stock[at]
        size = 0
        while unseen:
            card = unseen & -unseen
            unseen ^= card
            self.stock[size] = card
            size += 1
        self.top, self.unshuffled = 0, size
        self.stock_size += size

    def roll(self, sides: int) -> int:
        """Return a number below ``sides``, by Lehmer's generator."""
        self.dice = self.dice * 48271 % 2147483647
        return self.dice * sides >> 31

    def next_card(self) -> int:
        """Lift the top card off the stock, which is a ring of 64 places."""
        top, stock = self.top, self.stock
        card = stock[top & 63]
        if top < self.unshuffled:
            other = top + self.roll(self.unshuffled - top)
            card, stock[other] = stock[other], card
        self.top = top + 1
        return card

    def draw(self) -> None:
        """Move the top of the stock to the hand. The trace is told which card it was."""
        card = self.next_card()
        self.stock_size -= 1
        self.hands[self.turn] |= card
        if self.trace is not None:
            self.trace[-1] += card * 8

    def bury(self) -> None:
        """Move the top of the stock to the bottom, unless its order is known."""
        if self.unshuffled and self.stock_size:
            card = self.next_card()
            self.stock[self.top + self.stock_size - 1 & 63] = card

    def take(self) -> None:
        """Move the top of the pile to the hand."""
        self.pile_size -= 1
        card = self.pile[self.pile_size]
        self.in_pile ^= card
        self.taken |= card
        self.hands[self.turn] |= card
        self.risky[self.turn] |= self.shapes.near(card)

    def discard(self, card: int) -> None:
        """Move a card from the hand to the pile."""
        turn = self.turn
        self.hands[turn] ^= card
        if self.loose[turn] & card:
            self.loose[turn] ^= card
        else:
            self.loose[turn] = self.shapes.loose(self.hands[turn])
        self.pile[self.pile_size] = card
        self.pile_size += 1
        self.in_pile |= card
        self.seen |= card

    def end_turn(self, phase: int) -> None:
        """Pass the turn to the left."""
        self.turn = (self.turn + 1) % self.seats
        self.taken = 0
        self.clock += 1
        self.phase = phase

    def pick_discard(self, live: int) -> int:
        """Return the mover's discard, and note what their hand leaves unmatched before it."""
        turn = self.turn
        hand = self.hands[turn]
        loose = self.shapes.loose(hand)
        self.loose[turn] = loose
        free = hand & ~self.taken if self.keep_taken else hand
        player = self.players[turn]
        if not loose & free:
            return player.spare(hand, free)
        risky = self.risky[(turn + 1) % self.seats]
        return player.discard(loose & free, loose, live, risky, self.clock * 2 // self.seats)

    def choose(self) -> int:
        """Return the mover's move, chosen from what they can see."""
        raise NotImplementedError

    def play(self, move: int) -> bool:
        """Make a move, and say whether the hand goes on."""
        raise NotImplementedError

    def payment(self, seat: int) -> int:
        """Return what a seat gains from the finished hand."""
        raise NotImplementedError
