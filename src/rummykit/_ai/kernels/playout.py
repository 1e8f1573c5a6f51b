"""Playing a hand out. Each move is chosen from what its player can see, and made on a table."""

from collections.abc import Callable

from rummykit._ai.kernels import rules
from rummykit._ai.kernels.player import Player
from rummykit._ai.kernels.rules import Table
from rummykit._ai.kernels.shapes import Shapes

# Compiled, a module's C integers are its own, so these are numbered again here.
DRAW, TAKE, PASS, DISCARD, FINISH = range(len(rules.VERBS))
DRAWING, DISCARDING, OFFER, FIRST_DRAW, LAST_DISCARD, SECOND_CARD = range(len(rules.PHASES))
DEAD, KNOCK, GIN, BIG_GIN, UNDERCUT, RUM = range(len(rules.ENDINGS))

PACK = 0xFFFFFFFFFFFFF
ACES = 0x8004002001
# With any number of turnovers allowed, a playout this many turns long is given up as dead.
LONGEST = 1000
NEVER = 0x10000000000


def scatter(seed: int, number: int) -> int:
    """Return one of a series of seeds, each unrelated to the next. ``seed`` is under 2**31."""
    mixed = (seed + number * 1103515245) % 2147483647
    mixed = (mixed ^ mixed >> 15) * 1597334677 % 2147483647
    return mixed ^ mixed >> 13


class Playout:
    """A position whose hidden cards can be dealt again and again, and played out."""

    def __init__(
        self,
        shapes: Shapes,
        start: Table,
        table: Table,
        known: list[int],
        shunned: list[int],
        clock: int,
    ) -> None:
        """Take the position, a table to play on, and the turns played.

        By seat, ``known`` is the cards seen to go into its hand, and ``shunned`` every card of a
        rank that it has discarded.
        """
        self.shapes, self.start, self.table = shapes, start, table
        self.first_clock = self.clock = clock
        self.first_known, self.first_shunned = (known + [0] * 6)[:6], (shunned + [0] * 6)[:6]
        self.loose, self.known, self.shunned = [0] * 6, [0] * 6, [0] * 6
        self.players: list[Player] = []
        self.trace: list[int] | None = None  # For tests: the moves made, with each card drawn.
        self.needs = [NEVER, NEVER]  # By seat, the points that would win a match of Gin.
        # By turns played, in sixteenths, how much of a dealt hand's deadwood is left.
        self.dealt_left = [0] * 64
        left = 5 * self.start.hand_size * 1024
        for turns in range(64):
            self.dealt_left[turns] = left >> 6
            left = left * 7 >> 3

    def total(
        self,
        move: int,
        deals: list[list[int]],
        players: list[Player],
        seed: int,
        equity: Callable[[int, int], int] | None,
    ) -> tuple[int, int, int, int, int, int]:
        """Play each deal out after a first move (-1 for any), and return a ``playouts.Totals``."""
        table, seat = self.table, self.start.turn
        payment = match = won = winnings = dead = undercut = 0
        self.players = players
        for number in range(len(deals)):
            self.run(move, deals[number], scatter(seed, number))
            payment += table.payment(seat)
            if equity is not None:
                chance = equity(table.winner, table.points)
                match += chance
            if table.winner == seat:
                won += 1
                winnings += table.points
            dead += table.ending == DEAD
            undercut += table.ending == UNDERCUT
        return payment, match, won, winnings, dead, undercut

    def payments(self, hands: list[int], players: list[Player], seed: int, count: int) -> list[int]:
        """Play one deal out ``count`` times, and return the sum of each seat's payments."""
        table, paid = self.table, [0] * 6
        self.players = players
        for number in range(count):
            self.run(-1, hands, scatter(seed, number))
            for seat in range(table.seats):
                paid[seat] += table.payment(seat)
        return [paid[seat] for seat in range(table.seats)]

    def run(self, move: int, hands: list[int], seed: int) -> None:
        """Play one deal out."""
        table = self.table
        table.deal(self.start, hands, seed)
        self.clock = self.first_clock
        for seat in range(table.seats):
            self.loose[seat] = self.shapes.loose(table.hands[seat])
            self.known[seat], self.shunned[seat] = self.first_known[seat], self.first_shunned[seat]
        if move < 0:
            move = self.choose()
        while self.play(move):
            move = self.choose()

    def play(self, move: int) -> bool:
        """Make a move, note what it shows, and say whether the hand goes on."""
        table, verb = self.table, move & 7
        turn = table.turn
        held = table.hands[turn]
        goes_on = table.play(move)
        if self.trace is not None:
            self.trace.append(move + 8 * (table.hands[turn] ^ held) if verb == DRAW else move)
        if verb == DISCARD:
            card = move >> 3
            self.shunned[turn] |= ACES << self.shapes.index[card % 67] % 13
            if self.loose[turn] & card:
                self.loose[turn] ^= card
            else:
                self.loose[turn] = self.shapes.loose(table.hands[turn])
            self.known[turn] &= ~card
            self.clock += 1
            return goes_on and self.clock < self.first_clock + LONGEST
        if verb == TAKE:
            self.known[turn] |= table.hands[turn] ^ held
            if table.phase == DISCARDING and table.unshuffled and table.stock_size:
                # The card not drawn goes to the bottom. So after two different first moves, each
                # later turn meets the same card, and they are compared with less noise.
                card = table.next_card()
                table.stock[table.top + table.stock_size - 1 & 63] = card
        return goes_on

    def choose(self) -> int:
        """Return the mover's move."""
        table = self.table
        if table.phase == DISCARDING:
            return self.discard_or_knock() if table.one_card_turns else self.discard_or_go_out()
        return self.start_gin_turn() if table.one_card_turns else self.start_boat_house_turn()

    def live(self) -> int:
        """Return the cards that the mover may hope to draw, as ``log.live_cards`` does."""
        table = self.table
        if table.unshuffled:
            return PACK & ~(table.hands[table.turn] | table.seen)
        live = PACK
        for seat in range(table.seats):
            live ^= table.hands[seat]
        return live

    def draws_left(self) -> int:
        """Return how many more times the mover is likely to draw before the hand is dead."""
        table = self.table
        return table.stock_size - table.stock_floor >> 1 if table.one_card_turns else LONGEST

    def pick_discard(self, live: int) -> int:
        """Return the mover's discard, and note what their hand leaves unmatched before it."""
        table = self.table
        turn, free = table.turn, table.may_discard()
        loose = self.shapes.loose(table.hands[turn])
        self.loose[turn] = loose
        player = self.players[turn]
        if not loose & free:
            return player.spare(table.hands[turn], free)
        rival, draws = turn + 1 if turn + 1 < table.seats else 0, self.draws_left()
        clock = self.clock if table.seats == 2 else self.clock * 2 // table.seats
        # With no draw to come and no undercut to hope for, safety may cost a meld.
        choices = loose & free if draws or table.knock_limit else free
        theirs, shunned = self.known[rival], self.shunned[rival]
        return player.discard(choices, loose, live, theirs, shunned, clock, draws)

    # The Gin games.

    def start_gin_turn(self) -> int:
        """Draw, take or pass; or knock with the last discard."""
        table = self.table
        phase, turn = table.phase, table.turn
        if phase == FIRST_DRAW and not table.may_take():
            return DRAW
        top = table.pile[table.pile_size - 1]
        if phase == LAST_DISCARD:
            table.hands[turn] ^= top
            table.taken = top
            move = self.discard_or_knock()
            table.hands[turn] ^= top
            return move if move & 7 == FINISH else PASS
        player, loose = self.players[turn], self.loose[turn]
        if self.shapes.melds(table.hands[turn], loose, top):
            return TAKE
        if player.swaps(loose, top, table.knock_limit):
            return TAKE
        return PASS if phase == OFFER else DRAW

    def discard_or_knock(self) -> int:
        """End a turn of Gin."""
        table, live = self.table, self.live()
        solver, hand = table.solver, table.hands[table.turn]
        card = self.pick_discard(live)
        loose = self.loose[table.turn]
        if table.must_knock():
            return FINISH + 8 * self.dearest(loose, card)
        if not loose and table.big_gin_bonus >= table.gin_bonus and not table.deadwood(hand):
            return FINISH
        if solver.value(loose) - solver.top <= table.knock_limit and not table.must_discard():
            last = self.dearest(loose, card)
            left = table.deadwood(hand ^ last)
            if not left or (left <= table.knock_limit and self.knocks(hand ^ last, left, live)):
                return FINISH + 8 * last
        return DISCARD + 8 * card

    def dearest(self, cards: int, otherwise: int) -> int:
        """Return the dearest of these cards that may be discarded."""
        solver = self.table.solver
        cards &= self.table.may_discard()
        best, most = otherwise, 0
        while cards:
            card = cards & -cards
            cards ^= card
            if solver.value(card) > most:
                best, most = card, solver.value(card)
        return best

    def knocks(self, hand: int, left: int, live: int) -> bool:
        """Say whether a knock looks better than holding out for gin or an undercut."""
        table = self.table
        player = self.players[table.turn]
        if player.knocks_at_once:
            return True
        shapes, turn, draws = self.shapes, table.turn, self.draws_left()
        loose = self.loose[turn] & hand
        lay_offs = shapes.count(shapes.wanted(hand ^ loose) & live)
        # All in sixteenths of a point: what a knock should score, and what speaks against it.
        gain = (
            player.rival_lasting
            + (player.rival_dealt * self.dealt_left[min(self.clock, 63)] >> 4)
            - player.rival_takes * shapes.count(self.known[1 - turn])
            - player.lay_offs * lay_offs
            - 16 * left
        )
        if gain > 0:
            gain += 16 * table.knock_bonus
        if draws:
            unmatched = shapes.count(loose)
            outs = shapes.count(shapes.wanted(loose) & live) if unmatched <= 3 else 0
            hope = player.gin_hope * table.gin_bonus * (lay_offs if unmatched == 1 else outs)
            hope = hope // (shapes.count(live) + 1) + (
                player.undercut_hope * table.undercut_bonus >> 2
            )
            wait = hope * min(draws, player.horizon) // player.horizon
        else:
            wait = player.last_turn if table.stock_size > table.stock_floor else player.last_card
        if 16 * self.needs[turn] <= gain * table.times:
            wait -= player.knock_wins
        elif self.needs[turn] <= table.gin_bonus * table.times:
            wait += player.gin_wins
        if self.needs[1 - turn] <= table.undercut_bonus * table.times:
            wait += player.undercut_loses
        return gain > wait

    # Boat House Rum.

    def start_boat_house_turn(self) -> int:
        """Draw or take a turn's first or second card."""
        table, shapes = self.table, self.shapes
        size = table.pile_size
        if not table.may_take():
            return DRAW
        hand, top = table.hands[table.turn], table.pile[size - 1]
        if table.phase == SECOND_CARD:
            return TAKE if shapes.melds(hand, shapes.loose(hand), top) else DRAW
        loose = self.loose[table.turn]
        if shapes.melds(hand, loose, top):
            return TAKE
        if size > 1 and table.take_twice:  # The two top cards may be worth having together.
            both = shapes.loose(hand | top | table.pile[size - 2])
            if both != loose | top | table.pile[size - 2]:
                unmatched = shapes.count(both)
                if unmatched <= 1 or unmatched <= shapes.count(loose):
                    return TAKE
        return DRAW

    def discard_or_go_out(self) -> int:
        """End a turn of Boat House Rum."""
        table = self.table
        hand, card = table.hands[table.turn], self.pick_discard(self.live())
        loose = self.loose[table.turn]
        if not loose and not table.deadwood(hand):
            return FINISH
        if loose == card and not table.deadwood(hand ^ card):
            return FINISH + 8 * card
        if not table.unshuffled and not table.roll(4):
            # A fixed choice could send the same discards round the same seats for ever.
            others = loose & ~card & ~table.taken
            card = others & -others or card
        return DISCARD + 8 * card
