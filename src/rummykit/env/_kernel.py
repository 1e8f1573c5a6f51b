"""The batch's inner loop: many tables stepped, and written out as observations.

Cython compiles it, as it does ``_ai/kernels``. A property test plays it beside ``RummyEnv``.
"""

from collections.abc import Callable
from typing import Any

from rummykit._ai.kernels import rules
from rummykit._ai.kernels.greedy import Greedy
from rummykit._ai.kernels.rules import Table
from rummykit._ai.kernels.shapes import Shapes
from rummykit._errors import SetupError
from rummykit._games.terms import Terms
from rummykit.env._episode import NO_MOVE, PATIENCE_IN_DEALS

PHASES = (*rules.PHASES, "over", "dead")

# Compiled, a module's C integers are its own, so these are given again here.
DRAW, TAKE, PASS, DISCARD, FINISH = range(len(rules.VERBS))
DRAWING, DISCARDING, OFFER, FIRST_DRAW, LAST_DISCARD, SECOND_CARD, OVER, DEAD = range(len(PHASES))
PACK = 0xFFFFFFFFFFFFF
ONE = 1

# Action numbers, as in _actions.py. Those of draw, take and pass are their verbs'.
DONE, BARE_KNOCK, BARE_OUT, DISCARDS, KNOCKS, OUTS, ACTIONS = 3, 4, 5, 6, 58, 110, 162


class Chance:
    """Random numbers for one row or for many. A table's own dice have too few states to deal."""

    def __init__(self, more: Callable[[], Any]) -> None:
        """Take a function that gives a buffer of random 32-bit numbers."""
        self.more, self.words, self.used = more, more(), 0

    def roll(self, sides: int) -> int:
        """Return a number below ``sides``."""
        if self.used == len(self.words):
            self.words, self.used = self.more(), 0
        self.used += 1
        return self.words[self.used - 1] * sides >> 32  # type: ignore[no-any-return]

    def shuffle(self, table: Table, size: int) -> None:
        """Fix the order of the first cards of the stock."""
        for last in range(1, size):
            other = self.roll(last + 1)
            table.stock[last], table.stock[other] = table.stock[other], table.stock[last]
        table.unshuffled = 0


class Row:
    """One hand: its table, and what an observation says of the play so far."""

    chance: Chance

    def __init__(self, table: Table) -> None:
        self.table = table
        self.discarded, self.passed = [0] * 6, [0] * 6
        self.turns, self.ended = 0, False
        # The learner's legal moves: a bit for each of the first three verbs, and masks of cards.
        self.verbs = self.discards = self.finishes = 0

    def begin(self) -> None:
        """Forget the last hand."""
        self.turns, self.ended = 0, False
        for seat in range(6):
            self.discarded[seat] = self.passed[seat] = 0

    def play(self, move: int) -> None:
        """Make a legal move."""
        table, verb, card = self.table, move & 7, move >> 3
        mover = table.turn
        if verb == DISCARD:
            self.discarded[mover] |= card
            self.turns += 1
        elif verb in (DRAW, PASS) and table.pile_size:
            self.passed[mover] |= table.pile[table.pile_size - 1]
        if table.play(move):
            return
        # A table only scores the last move, so leave the cards as the engine shows them.
        if verb == FINISH and card:
            table.hands[mover] ^= card
            table.put_on_pile(card)
        for seat in range(table.seats):
            table.seen |= table.hands[seat]
        table.turn, table.taken, table.phase = mover, 0, OVER if verb == FINISH else DEAD
        self.ended = True

    def list_moves(self) -> None:
        """Note the mover's legal moves."""
        table = self.table
        self.verbs, self.discards, self.finishes = 0, 0, table.may_finish()
        if table.phase == DISCARDING:
            self.discards = 0 if table.must_knock() else table.may_discard()
        else:
            self.verbs = ONE << (PASS if table.may_pass() else DRAW)
            self.verbs |= ONE << TAKE if table.may_take() else 0


class Rows:
    """The rows of a batch. The learner has seat 0 if there is a bot, and otherwise every seat."""

    def __init__(
        self, count: int, shapes: Shapes, terms: list[Terms], phases: list[str], bot: Greedy | None
    ) -> None:
        """Take a hand's terms by the index of its upcard or knock card, and the observed phases."""
        self.rows = [Row(Table(shapes.solver, terms[0])) for _ in range(count)]
        self.shapes, self.terms, self.bot = shapes, terms, bot
        self.phase_count = len(phases)
        self.phase_places = [phases.index(name) if name in phases else -1 for name in PHASES]
        knocks = terms[0].one_card_turns
        self.bare, self.first_finish = (BARE_KNOCK, KNOCKS) if knocks else (BARE_OUT, OUTS)

    def start(self, row: Row, dealer: int, placed: bool) -> None:
        """Start a row from the position ``placed`` on its table, or from a deal.

        A ``dealer`` of -1 is drawn by lot.
        """
        if not placed:
            self.deal(row, dealer)
        elif not self.begin(row):
            raise SetupError(NO_MOVE)

    def step(self, actions: Any, illegal: Any) -> None:
        """Play each row's action and the bot's replies, or deal again if its episode has ended."""
        for number in range(len(self.rows)):
            row = self.rows[number]
            if row.ended:
                self.deal(row, -1)
                continue
            move = self.move_for(row, actions[number])
            if move < 0:
                row.ended = illegal[number] = True
            else:
                self.play(row, move)
                self.play_on(row)

    def report(
        self, which: Any, observations: Any, masks: Any, seats: Any, payments: Any, ended: Any
    ) -> None:
        """Write some rows, where the arrays hold zeros."""
        self.numbers, self.flags = observations, masks
        width = len(observations) // len(self.rows)
        for place in range(len(which)):
            number = which[place]
            row = self.rows[number]
            table = row.table
            seat = table.turn if self.bot is None else 0
            seats[number], ended[number] = seat, row.ended
            self.observe(row, seat, number * width)
            self.mask(row, number * ACTIONS)
            if table.phase == OVER:
                for other in range(table.seats):
                    payments[number * table.seats + other] = table.payment(other)
        self.numbers = self.flags = None

    # Play.

    def deal(self, row: Row, dealer: int) -> None:
        """Deal until the learner has a move."""
        table = row.table
        for _ in range(PATIENCE_IN_DEALS):
            for index in range(52):
                table.stock[index] = ONE << index
            row.chance.shuffle(table, 52)
            upcard = table.stock[table.seats * table.hand_size + table.has_knock_card]
            terms = self.terms[self.shapes.index[upcard % 67]]
            if terms is not table.terms:
                table.adopt(terms)
            table.start(row.chance.roll(table.seats) if dealer < 0 else dealer)
            if self.begin(row):
                return
        raise SetupError(NO_MOVE)

    def begin(self, row: Row) -> bool:
        """Play a hand up to the learner's first move, and say whether there is one."""
        row.begin()
        row.table.dice = 1 + row.chance.roll(1 << 30)
        self.play_on(row)
        return not row.ended

    def play(self, row: Row, move: int) -> None:
        """Make a move. A reshuffle is made whole, so that a row always has a position."""
        table = row.table
        if move == DRAW and table.reshuffle and not table.stock_size:
            for seat in range(table.seats):
                row.passed[seat] = 0
            table.turn_over()
            row.chance.shuffle(table, table.stock_size)
        row.play(move)

    def play_on(self, row: Row) -> None:
        """Let the bot move until it is the learner's turn."""
        while self.bot is not None and row.table.turn and not row.ended:
            self.play(row, self.bot.choose(row.table))
        if not row.ended:
            row.list_moves()

    def move_for(self, row: Row, action: int) -> int:
        """Return the move that an action means, or -1 if it is outside the mask."""
        if action < DONE:
            return action if row.verbs >> action & 1 else -1
        if action == self.bare:
            return FINISH if row.finishes > PACK else -1
        if DISCARDS <= action < DISCARDS + 52:
            card = row.discards & ONE << (action - DISCARDS)
            return DISCARD + 8 * card if card else -1
        if self.first_finish <= action < self.first_finish + 52:
            card = row.finishes & ONE << (action - self.first_finish)
            return FINISH + 8 * card if card else -1
        return -1

    # Writing a row out.

    def mask(self, row: Row, at: int) -> None:
        """Flag a row's legal actions."""
        if row.ended:
            self.flags[at + DONE] = 1
        else:
            self.flag(row.verbs, at)
            self.flag(row.discards, at + DISCARDS)
            self.flag(row.finishes & PACK, at + self.first_finish)
            self.flags[at + self.bare] = row.finishes > PACK

    def flag(self, bits: int, at: int) -> None:
        """Set a flag of the mask for each bit."""
        while bits:
            self.flags[at + self.shapes.index[(bits & -bits) % 67]] = 1
            bits &= bits - 1

    def mark(self, cards: int, at: int) -> None:
        """Set a number of the observation for each card."""
        while cards:
            self.numbers[at + self.shapes.index[(cards & -cards) % 67]] = 1.0
            cards &= cards - 1

    def observe(self, row: Row, seat: int, at: int) -> None:
        """Write what a seat may know, in the order of docs/reference/environments.md."""
        table, shapes = row.table, self.shapes
        seats = table.seats
        self.mark(table.hands[seat], at)
        self.mark(table.taken, at + 52)
        for place in range(table.pile_size):
            card = table.pile[table.pile_size - 1 - place]
            self.numbers[at + 104 + shapes.index[card % 67]] = 1.0 / (place + 1)
        for place in range(table.stock_size if table.known_stock() else 0):
            card = table.stock[table.top + place]
            self.numbers[at + 156 + shapes.index[card % 67]] = 1.0 / (place + 1)
        self.mark(table.aside, at + 208 + 104 * seats)
        history, sizes = at + 260 + 104 * seats, at + 260 + 208 * seats
        for left in range(seats):
            other = seat + left if seat + left < seats else seat + left - seats
            self.mark(table.hands[other] & table.seen, at + 208 + 104 * left)
            self.mark(row.discarded[other], history + 104 * left)
            self.mark(row.passed[other], history + 104 * left + 52)
            self.numbers[sizes + left] = shapes.count(table.hands[other]) / 52.0
            self.numbers[sizes + seats + 1 + left] = other == table.turn
            self.numbers[sizes + 2 * seats + 1 + left] = other == table.dealer
        self.numbers[sizes + seats] = table.stock_size / 52.0
        at = sizes + 3 * seats + 1
        self.numbers[at + self.phase_places[table.phase]] = 1.0
        at += self.phase_count
        self.squash(row.turns, at)
        if table.one_card_turns:
            self.squash(table.knock_limit, at + 1)
            self.numbers[at + 2] = table.times - 1
            self.squash(table.takes_in_a_row, at + 3)
            self.squash(min(table.turns, table.turns_counted), at + 4)
        else:
            self.squash(table.turnovers_left, at + 1)

    def squash(self, count: int, at: int) -> None:
        """Write a count as a number under 1."""
        self.numbers[at] = count / (count + 10.0)
