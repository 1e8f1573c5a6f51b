"""The built-in games, stated a second time for speed. A property test holds them to the first."""

from rummykit._kernels import table
from rummykit._kernels.player import Shapes
from rummykit._kernels.table import Table
from rummykit._melds import kernel

DRAW, TAKE, PASS, DISCARD, FINISH = range(len(table.VERBS))
DRAWING, DISCARDING, OFFER, FIRST_DRAW, LAST_DISCARD, SECOND_CARD = range(len(table.PHASES))
DEAD, KNOCK, GIN, BIG_GIN, UNDERCUT, RUM = range(len(table.ENDINGS))

PACK = 0xFFFFFFFFFFFFF
ACES = 0x8004002001
# With any number of turnovers allowed, a playout this many turns long is given up as dead.
LONGEST = 1000


class Knocking(Table):
    """Gin Rummy and Straight Gin. A manual showdown is played as well as an automatic one."""

    def __init__(
        self,
        shapes: Shapes,
        *,
        keep_taken: bool,
        hand_size: int,
        dealer: int,
        limit: int,
        bonuses: tuple[int, int, int],
        boxes: tuple[int, int, int],
        doubled: bool,
        tie_undercuts: bool,
        last_discard_knock: bool,
        stall: tuple[int, int],
        turns: tuple[int, int, int],
        needs: tuple[int, int],
    ) -> None:
        """Take a hand's terms. What a game lacks is -1.

        ``bonuses`` are for gin, an undercut and big gin, and ``boxes`` the points added after any
        doubling to a knock, gin and an undercut. ``stall`` is the takes in a row and their limit.
        ``turns`` is how many are finished, how many must be before the dealer may knock, and how
        many force a knock. ``needs`` is, by seat, the points that would win the match.
        """
        Table.__init__(self, shapes, 2, keep_taken)
        self.dealer, self.limit, self.times = dealer, limit, 2 if doubled else 1
        self.gin_bonus, self.undercut_bonus, self.big_gin_bonus = bonuses
        self.knock_boxes, self.gin_boxes, self.undercut_boxes = boxes
        self.tie_undercuts, self.last_discard_knock = tie_undercuts, last_discard_knock
        self.first_takes, self.stall_limit = stall
        self.first_turns, self.dealer_waits, self.forced_at = turns
        self.takes = self.turns = 0
        self.needs = list(needs)
        self.ace_low = shapes.solver.runs == kernel.ACE_LOW
        # By turns played, how much of a dealt hand's deadwood is likely to be left.
        self.dealt_left = [0] * 64
        left = 5 * hand_size * 1024
        for clock in range(64):
            self.dealt_left[clock] = left >> 10
            left = left * 88 // 100

    def deal(self, hands: list[int], seed: int) -> None:
        Table.deal(self, hands, seed)
        self.takes, self.turns = self.first_takes, self.first_turns

    # The players.

    def choose(self) -> int:
        phase, turn = self.phase, self.turn
        if phase == DISCARDING:
            return self.choose_ending()
        if phase == FIRST_DRAW:
            return DRAW
        top = self.pile[self.pile_size - 1]
        if phase == LAST_DISCARD:
            self.hands[turn] ^= top
            self.taken = top
            move = self.choose_ending()
            self.hands[turn] ^= top
            return move if move & 7 == FINISH else PASS
        player, loose = self.players[turn], self.loose[turn]
        if player.melds(self.hands[turn], loose, top) or player.swaps(loose, top, self.limit):
            return TAKE
        return PASS if phase == OFFER else DRAW

    def choose_ending(self) -> int:
        """Discard or knock."""
        turn, solver = self.turn, self.solver
        hand = self.hands[turn]
        live = PACK & ~(hand | self.seen)
        card = self.pick_discard(live)
        loose = self.loose[turn]
        if self.turns == self.forced_at:
            return FINISH + 8 * self.dearest(loose, card)
        if self.turns < self.dealer_waits and turn == self.dealer:
            return DISCARD + 8 * card
        if not loose and self.big_gin_bonus >= self.gin_bonus and not solver.deadwood(hand):
            return FINISH
        if solver.value(loose) - solver.top <= self.limit:
            last = self.dearest(loose, card)
            left = solver.deadwood(hand ^ last)
            if not left or (left <= self.limit and self.knocks(hand ^ last, left, live)):
                return FINISH + 8 * last
        return DISCARD + 8 * card

    def dearest(self, cards: int, otherwise: int) -> int:
        """Return the dearest of these cards that may be discarded."""
        if self.keep_taken:
            cards &= ~self.taken
        best, most = otherwise, 0
        while cards:
            card = cards & -cards
            cards ^= card
            if self.solver.value(card) > most:
                best, most = card, self.solver.value(card)
        return best

    def knocks(self, hand: int, left: int, live: int) -> bool:
        """Say whether a knock looks better than holding out for gin or an undercut."""
        player = self.players[self.turn]
        if player.undercut_hope < 0:
            return True
        lead = player.lasting + self.dealt_left[min(self.clock, 63)] - left
        if self.stock_size <= 3:
            return lead > 0
        if 0 <= self.needs[self.turn] <= lead * self.times:
            return True
        outs = player.gin_outs(hand, self.loose[self.turn] & hand, live)
        gin_hope = player.gin_draws * outs * self.gin_bonus // (self.shapes.count(live) + 1)
        return 16 * lead > player.undercut_hope * self.undercut_bonus + gin_hope

    # The rules.

    def play(self, move: int) -> bool:
        verb = move & 7
        if verb == DRAW:
            self.draw()
            self.phase = DISCARDING
        elif verb == DISCARD:
            self.takes = self.takes + 1 if self.taken else 0
            self.turns += 1
            self.discard(move >> 3)
            if self.stock_size <= 2:
                self.end_turn(LAST_DISCARD)
                return self.last_discard_knock
            self.end_turn(DRAWING)
            return self.takes < self.stall_limit
        elif verb == TAKE:
            self.take()
            self.bury()
            self.phase = DISCARDING
        elif verb == PASS:
            if self.phase == LAST_DISCARD:
                return False
            self.phase = FIRST_DRAW if self.turn == self.dealer else OFFER
            self.turn = 1 - self.turn
        else:
            if self.phase == LAST_DISCARD:
                self.take()
            self.settle(move >> 3)
            return False
        return True

    def settle(self, card: int) -> None:
        """Price the mover's knock, which discards this card or, for big gin, none."""
        turn, solver = self.turn, self.solver
        hand, other = self.hands[turn] ^ card, self.hands[1 - turn]
        knocker = solver.deadwood(hand)
        self.winner = turn
        if not knocker:
            self.ending = GIN if card else BIG_GIN
            bonus = self.gin_bonus if card else self.big_gin_bonus
            self.points = (bonus + solver.deadwood(other)) * self.times + self.gin_boxes
            return
        defender = self.defence(hand, other, self.in_pile | card | hand)
        if defender < knocker or (defender == knocker and self.tie_undercuts):
            self.winner, self.ending = 1 - turn, UNDERCUT
            points = self.undercut_bonus + knocker - defender
            self.points = points * self.times + self.undercut_boxes
        else:
            self.ending = KNOCK
            self.points = (defender - knocker) * self.times + self.knock_boxes

    def defence(self, knocker: int, defender: int, in_sight: int) -> int:
        """Return the defender's deadwood after lay-offs."""
        shapes = self.shapes
        sets, runs = shapes.in_sets(knocker), knocker ^ shapes.outside_runs(knocker)
        high = 0
        if sets & runs or not self.ace_low:  # Otherwise there is only one way to show the hand.
            sets, runs, high = shown(self.solver, knocker, in_sight)
        spare = ((sets | sets >> 13 | sets >> 26 | sets >> 39) & 0x1FFF) * ACES
        own_sets, left = shapes.in_sets(defender), shapes.outside_runs(defender | runs) & defender
        if own_sets & ~left or not self.ace_low:
            return self.solver.deadwood_onto(defender, runs, high, spare)
        return self.solver.value(left & ~(own_sets | spare))

    def payment(self, seat: int) -> int:
        return self.points if seat == self.winner else -self.points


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


class BoatHouse(Table):
    """Boat House Rum."""

    def __init__(self, shapes: Shapes, *, seats: int, keep_taken: bool, turnovers: int) -> None:
        Table.__init__(self, shapes, seats, keep_taken)
        self.first_turnovers = self.turnovers = turnovers

    def deal(self, hands: list[int], seed: int) -> None:
        Table.deal(self, hands, seed)
        self.turnovers = self.first_turnovers

    # The players.

    def choose(self) -> int:
        if self.phase == DISCARDING:
            return self.choose_ending()
        size, turn = self.pile_size, self.turn
        if not size or (self.phase == DRAWING and size + self.stock_size < 2):
            return DRAW
        player, hand, top = self.players[turn], self.hands[turn], self.pile[size - 1]
        if self.phase == SECOND_CARD:
            return TAKE if player.melds(hand, self.shapes.loose(hand), top) else DRAW
        loose = self.loose[turn]
        if player.melds(hand, loose, top):
            return TAKE
        if size > 1:  # The two top cards may be worth having together.
            both = self.shapes.loose(hand | top | self.pile[size - 2])
            if both != loose | top | self.pile[size - 2]:
                unmatched = self.shapes.count(both)
                if unmatched <= 1 or unmatched <= self.shapes.count(loose):
                    return TAKE
        return DRAW

    def choose_ending(self) -> int:
        """Discard or go out."""
        hand = self.hands[self.turn]
        live = PACK & ~(hand | self.seen)
        if not self.unshuffled:  # It is the discards that come round again.
            live = PACK
            for seat in range(self.seats):
                live ^= self.hands[seat]
        card = self.pick_discard(live)
        loose = self.loose[self.turn]
        if not loose and not self.solver.deadwood(hand):
            return FINISH
        if loose == card and not self.solver.deadwood(hand ^ card):
            return FINISH + 8 * card
        if not self.unshuffled and not self.roll(4):
            # A fixed choice could send the same discards round the same seats for ever.
            others = loose & ~card & ~self.taken
            card = others & -others or card
        return DISCARD + 8 * card

    # The rules.

    def play(self, move: int) -> bool:
        verb = move & 7
        if verb == DRAW:
            if not self.stock_size:
                self.turn_over()
            self.draw()
            self.phase = DISCARDING
        elif verb == DISCARD:
            self.discard(move >> 3)
            self.end_turn(DRAWING)
            return self.stock_size + self.turnovers > 0 and self.clock < self.first_clock + LONGEST
        elif verb == TAKE:
            self.take()
            if self.phase == SECOND_CARD:
                self.bury()
            self.phase = SECOND_CARD if self.phase == DRAWING else DISCARDING
        else:
            self.winner, self.ending = self.turn, RUM
            for seat in range(self.seats):
                if seat != self.turn:
                    self.points += self.solver.deadwood(self.hands[seat])
            return False
        return True

    def turn_over(self) -> None:
        """Make the pile the stock, oldest card on top."""
        for at in range(self.pile_size):
            self.stock[at] = self.pile[at]
        self.stock_size = self.pile_size
        self.top = self.unshuffled = self.pile_size = self.in_pile = 0
        self.turnovers -= 1

    def payment(self, seat: int) -> int:
        if self.ending == DEAD or seat == self.winner:
            return self.points
        return -self.solver.deadwood(self.hands[seat])
