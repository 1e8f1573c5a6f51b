"""The rules of the built-in games, stated a second time for speed, with no strategy.

A property test replays what this plays through ``apply``, and requires the same result.
"""

from rummykit._games.terms import Terms
from rummykit._melds import kernel
from rummykit._melds.kernel import Solver

# A move is a verb, plus 8 times the mask of the card that it names.
VERBS = ("draw", "take", "pass", "discard", "finish")
PHASES = ("draw", "discard", "offer", "first_draw", "last_discard", "second_card")
ENDINGS = ("dead", "knock", "gin", "big_gin", "undercut", "rum")

DRAW, TAKE, PASS, DISCARD, FINISH = range(len(VERBS))
DRAWING, DISCARDING, OFFER, FIRST_DRAW, LAST_DISCARD, SECOND_CARD = range(len(PHASES))
DEAD, KNOCK, GIN, BIG_GIN, UNDERCUT, RUM = range(len(ENDINGS))

PACK = 0xFFFFFFFFFFFFF
ACES = 0x8004002001
NO_CARD = PACK + 1  # Among cards to finish with, this stands for finishing with no discard.
NO_BOUND = kernel.NO_BOUND


class Table:
    """One hand in play, changed in place. A manual showdown is settled as an automatic one is.

    The stock is a ring of 64 places, which starts at ``top``. The places before ``unshuffled``
    are shuffled as they are drawn; if that is 0, the cards come in order.
    """

    def __init__(self, solver: Solver, terms: Terms) -> None:
        self.solver, self.aces_choose = solver, solver.runs == kernel.HIGH_OR_LOW
        self.adopt(terms)
        self.hands, self.stock, self.pile = [0] * 6, [0] * 64, [0] * 52
        self.top = self.unshuffled = self.stock_size = self.pile_size = self.in_pile = 0
        self.dealer = self.turn = self.phase = self.taken = self.seen = self.aside = 0
        self.takes_in_a_row = self.turns = self.turnovers_left = 0
        self.winner, self.ending, self.points, self.dice = -1, DEAD, 0, 1
        self.least, self.best_sets, self.tied = 0, 0, False

    # Setting up.

    def adopt(self, terms: Terms) -> None:
        """Play by these terms from now on."""
        self.terms = terms
        self.seats, self.hand_size = terms.players, terms.hand_size
        self.one_card_turns, self.keep_taken = terms.one_card_turns, terms.keep_taken
        self.knock_limit, self.tie_undercuts = terms.knock_limit, terms.tie_undercuts
        self.stock_floor, self.stall_limit = terms.stock_floor, terms.stall_limit
        self.last_discard_knock = terms.last_discard_knock
        self.has_upcard, self.has_offer = terms.opening != "eleven", terms.opening == "offer"
        self.has_knock_card = terms.has_knock_card
        self.turnovers, self.turns_counted = terms.turnovers, terms.turns_counted
        self.take_after_passes = terms.take_after_passes
        self.take_twice, self.reshuffle = terms.second_card == "either", terms.reshuffle
        self.dealer_first_turn_gin = terms.dealer_first_turn_gin
        self.forced_at = terms.turns_counted if terms.forced_knock_after else -1
        self.gin_bonus, self.undercut_bonus = terms.gin_bonus, terms.undercut_bonus
        self.knock_bonus, with_none = terms.knock_bonus, terms.undercut_gin_bonus
        self.undercut_gin_bonus = terms.undercut_bonus if with_none is None else with_none
        self.big_gin_bonus = -1 if terms.big_gin_bonus is None else terms.big_gin_bonus
        self.times = 2 if terms.doubled else 1
        self.knock_boxes, self.gin_boxes, self.undercut_boxes = terms.counted_boxes

    def start(self, dealer: int) -> None:
        """Deal a new hand from the first 52 places of the stock, which hold the deck."""
        self.dealer, self.turn = dealer, (dealer + 1) % self.seats
        self.top = self.unshuffled = self.pile_size = self.in_pile = self.taken = 0
        self.takes_in_a_row, self.turns, self.turnovers_left = 0, 0, self.turnovers
        self.winner, self.ending, self.points = -1, DEAD, 0
        for seat in range(self.seats):
            self.hands[seat] = 0
        for dealt in range(self.seats * self.hand_size):
            self.hands[(self.turn + dealt) % self.seats] |= self.next_card()
        card = self.next_card()
        self.seen = self.aside = self.next_card() if self.has_knock_card else 0
        self.stock_size = 52 - self.top
        if self.has_upcard:
            self.put_on_pile(card)
            self.phase = OFFER if self.has_offer else DRAWING
        else:
            self.hands[self.turn] |= card
            self.phase = DISCARDING

    def lay_out(self, known: int, pile: list[int], stock: list[int], aside: int) -> None:
        """Place the cards that everyone has seen. ``stock`` is empty unless its order is known."""
        self.pile, self.stock = pile + [0] * (52 - len(pile)), stock + [0] * (64 - len(stock))
        self.top, self.pile_size, self.stock_size = 0, len(pile), len(stock)
        self.winner, self.ending, self.points = -1, DEAD, 0
        self.in_pile, self.aside = sum(pile), aside
        self.seen = known + sum(pile) + sum(stock) + aside

    def deal(self, start: "Table", hands: list[int], seed: int) -> None:
        """Copy another table's position, with these hands. The cards left over are the stock."""
        self.dealer, self.turn, self.phase = start.dealer, start.turn, start.phase
        self.taken, self.seen, self.in_pile = start.taken, start.seen, start.in_pile
        self.takes_in_a_row, self.turns = start.takes_in_a_row, start.turns
        self.turnovers_left, self.aside = start.turnovers_left, start.aside
        self.winner, self.ending, self.points = -1, DEAD, 0
        self.dice = seed % 2147483646 + 1
        unseen = PACK ^ self.seen
        for at in range(self.seats):
            hand = hands[at]
            self.hands[at] = hand
            unseen &= ~hand
        for at in range(start.pile_size):
            self.pile[at] = start.pile[at]
        for at in range(start.stock_size):
            self.stock[at] = start.stock[at]
        size = 0
        while unseen:
            card = unseen & -unseen
            unseen ^= card
            self.stock[size] = card
            size += 1
        self.top, self.unshuffled = 0, size
        self.pile_size, self.stock_size = start.pile_size, start.stock_size + size

    # A turn.

    def must_knock(self) -> bool:
        """Say whether this turn has to end with a knock, whatever the deadwood."""
        return self.turns == self.forced_at

    def must_discard(self) -> bool:
        """Say whether this turn may not end with a knock."""
        return not self.dealer_first_turn_gin and self.turns < 2 and self.turn == self.dealer

    def may_take(self) -> bool:
        """Say whether the mover may take the top of the pile."""
        if self.phase == DRAWING:
            return self.one_card_turns or self.pile_size + self.stock_size >= 2
        if self.phase == SECOND_CARD:
            return self.take_twice and self.pile_size > 0
        return self.phase == OFFER or (self.phase == FIRST_DRAW and self.take_after_passes)

    def may_pass(self) -> bool:
        """Say whether the mover, who has yet to pick a card up, passes in place of drawing."""
        return self.phase in (OFFER, LAST_DISCARD)

    def may_discard(self) -> int:
        """Return the cards that the mover may put on the pile."""
        hand = self.hands[self.turn]
        return hand & ~self.taken if self.keep_taken else hand

    def finishing_hand(self) -> int:
        """Return the cards that the mover would finish with, counting a last discard on offer."""
        hand = self.hands[self.turn]
        return hand | self.pile[self.pile_size - 1] if self.phase == LAST_DISCARD else hand

    def may_finish(self) -> int:
        """Return the cards that the mover may knock or go out with, and perhaps ``NO_CARD``."""
        if self.phase not in (DISCARDING, LAST_DISCARD) or self.must_discard():
            return 0
        if self.must_knock():
            return self.may_discard()
        solver, hand, limit = self.solver, self.finishing_hand(), self.knock_limit
        if solver.stranded(hand) - solver.top > limit:
            return 0
        cards, found = self.may_discard() if self.keep_taken else hand, 0
        while cards:
            card = cards & -cards
            cards ^= card
            if solver.stranded(hand ^ card) <= limit and self.deadwood(hand ^ card) <= limit:
                found |= card
        if (self.big_gin_bonus >= 0 or not self.one_card_turns) and not solver.stranded(hand):
            return found if self.deadwood(hand) else found | NO_CARD
        return found

    def play(self, move: int) -> bool:
        """Make a legal move, and say whether the hand goes on."""
        verb = move & 7
        if verb == DRAW:
            if not self.stock_size:
                self.turn_over()
            self.hands[self.turn] |= self.next_card()
            self.stock_size -= 1
            self.phase = DISCARDING
        elif verb == DISCARD:
            return self.discard(move >> 3)
        elif verb == TAKE:
            self.take()
            is_first = self.phase == DRAWING
            self.phase = SECOND_CARD if is_first and not self.one_card_turns else DISCARDING
        elif verb == PASS:
            if self.phase == LAST_DISCARD:
                return False
            self.phase = FIRST_DRAW if self.turn == self.dealer else OFFER
            self.turn = 1 - self.turn
        else:
            if self.phase == LAST_DISCARD:
                self.take()
            if self.one_card_turns:
                self.settle(move >> 3)
            else:
                self.go_out()
            return False
        return True

    def take(self) -> None:
        """Move the top of the pile to the mover's hand."""
        self.pile_size -= 1
        card = self.pile[self.pile_size]
        self.in_pile ^= card
        self.taken |= card
        self.hands[self.turn] |= card

    def put_on_pile(self, card: int) -> None:
        """Lay a card face up on the pile."""
        self.pile[self.pile_size] = card
        self.pile_size += 1
        self.in_pile |= card
        self.seen |= card

    def discard(self, card: int) -> bool:
        """End the turn with a discard, and say whether the hand goes on."""
        self.hands[self.turn] ^= card
        self.put_on_pile(card)
        self.takes_in_a_row = self.takes_in_a_row + 1 if self.taken else 0
        self.turn = self.turn + 1 if self.turn + 1 < self.seats else 0
        self.turns += 1
        self.taken, self.phase = 0, DRAWING
        if not self.one_card_turns:
            return self.stock_size + self.turnovers_left > 0
        if self.stock_size <= self.stock_floor:
            self.phase = LAST_DISCARD
            return self.last_discard_knock
        return self.takes_in_a_row < self.stall_limit

    # The stock.

    def roll(self, sides: int) -> int:
        """Return a number below ``sides``, by Lehmer's generator."""
        self.dice = self.dice * 48271 % 2147483647
        return self.dice * sides >> 31

    def next_card(self) -> int:
        """Lift the top card off the stock."""
        top, stock = self.top, self.stock
        card = stock[top & 63]
        if top < self.unshuffled:
            other = top + self.roll(self.unshuffled - top)
            card, stock[other] = stock[other], card
        self.top = top + 1
        return card

    def known_stock(self) -> int:
        """Return the cards of the stock if it is a pile turned over, and otherwise none."""
        cards = self.seen ^ self.in_pile ^ self.aside
        for seat in range(self.seats):
            cards &= ~self.hands[seat]
        return cards

    def turn_over(self) -> None:
        """Make the pile the stock, oldest card on top or else shuffled."""
        for at in range(self.pile_size):
            self.stock[at] = self.pile[at]
        self.stock_size = self.pile_size
        self.unshuffled = self.pile_size if self.reshuffle else 0
        if self.reshuffle:
            self.seen ^= self.in_pile
        self.top = self.pile_size = self.in_pile = 0
        self.turnovers_left -= 1

    # The score.

    def go_out(self) -> None:
        """Score the mover's going out."""
        self.winner, self.ending = self.turn, RUM
        for seat in range(self.seats):
            if seat != self.turn:
                self.points += self.deadwood(self.hands[seat])

    def settle(self, card: int) -> None:
        """Score the mover's knock, which discards this card or, for big gin, none."""
        turn = self.turn
        hand, other = self.hands[turn] ^ card, self.hands[1 - turn]
        knocker = self.deadwood(hand)
        self.winner = turn
        if not knocker:
            self.ending = GIN if card else BIG_GIN
            bonus = self.gin_bonus if card else self.big_gin_bonus
            self.points = (bonus + self.deadwood(other)) * self.times + self.gin_boxes
            return
        defender = self.defence(hand, other, self.in_pile | card | hand)
        if defender < knocker or (defender == knocker and self.tie_undercuts):
            self.winner, self.ending = 1 - turn, UNDERCUT
            bonus = self.undercut_bonus if defender else self.undercut_gin_bonus
            points = bonus + knocker - defender
            self.points = points * self.times + self.undercut_boxes
        else:
            self.ending = KNOCK
            self.points = (self.knock_bonus + defender - knocker) * self.times + self.knock_boxes

    def defence(self, knocker: int, defender: int, in_sight: int) -> int:
        """Return the defender's deadwood after lay-offs."""
        self.least = NO_BOUND
        self.try_sets(knocker, kernel.set_ranks(knocker), 0, 0, 0)
        sets, high = self.best_sets, 0
        runs = kernel.in_runs(knocker ^ sets, self.solver.starts)
        if self.tied or self.aces_choose:
            sets, runs, high = shown(self.solver, knocker, in_sight)
        spare = ((sets | sets >> 13 | sets >> 26 | sets >> 39) & 0x1FFF) * ACES
        if self.aces_choose:
            return self.solver.deadwood_onto(defender, runs, high, spare)
        self.least = NO_BOUND
        self.try_sets(defender, kernel.set_ranks(defender), 0, runs, spare)
        return self.least

    def deadwood(self, cards: int) -> int:
        """Return the least deadwood. The solver is slow only where there are sets of four."""
        ranks = more = kernel.set_ranks(cards)
        for _ in range(4):
            more &= more - 1  # This drops the lowest bit.
        if more or self.aces_choose or not cards & cards >> 13 & cards >> 26 & cards >> 39:
            return self.solver.deadwood(cards)
        self.least = NO_BOUND
        self.try_sets(cards, ranks, 0, 0, 0)
        return self.least

    def try_sets(self, cards: int, ranks: int, sets: int, runs: int, spare: int) -> None:
        """Find the ``least`` deadwood and its ``best_sets``, and whether others are ``tied``.

        ``runs`` and ``spare`` allow lay-offs. This is the solver's search without its lists,
        which would take much of a playout's time. It cannot choose where an ace goes.
        """
        if not ranks:
            melded = kernel.in_runs(cards | runs, self.solver.starts) | spare
            left = self.solver.value(cards & ~melded)
            if left <= self.least:
                self.least, self.best_sets, self.tied = left, sets, left == self.least
            return
        rank = ranks & -ranks
        group = cards & rank * ACES
        self.try_sets(cards ^ group, ranks ^ rank, sets | group, runs, spare)
        wanted = group & (kernel.in_runs(cards | runs, self.solver.starts) | spare)
        if wanted:
            self.try_sets(cards, ranks ^ rank, sets, runs, spare)
        while wanted and group == rank * ACES:  # A set of four can lend one card to a run.
            card = wanted & -wanted
            wanted ^= card
            self.try_sets(cards ^ group ^ card, ranks ^ rank, sets | group ^ card, runs, spare)

    def payment(self, seat: int) -> int:
        """Return what a seat gains from the finished hand."""
        if self.ending == DEAD or seat == self.winner:
            return self.points
        return -self.points if self.one_card_turns else -self.deadwood(self.hands[seat])


def shown(solver: kernel.Solver, hand: int, in_sight: int) -> tuple[int, int, int]:
    """Return the knocker's cards in sets and in runs, and the aces that they play high."""
    ways = list(solver.optima(hand, 0, 0, 0))
    best = ways[0]
    if len(ways) > 1:
        best = min([(exposure(solver, melds, in_sight), melds) for melds in ways])[1]
    runs = [meld for meld in best if meld & ~kernel.lowest_rank(meld)]
    high = sum([run & run >> 12 & kernel.ACES for run in runs])
    return sum(best) - sum(runs), sum(runs), high


def exposure(solver: kernel.Solver, melds: list[int], in_sight: int) -> tuple[int, list[list[int]]]:
    """Rank one of the knocker's tied arrangements, as the automatic showdown does."""
    fitting = 0
    for meld in melds:
        fitting |= kernel.extensions(meld, solver.runs)
    return (fitting & ~in_sight).bit_count(), sorted([kernel.singles(meld) for meld in melds])
