"""The meld search with wild cards, copies and needs. Cython compiles it with wild_kernel.pxd.

It takes the highest card that is not yet placed, and tries it in each set and each run that could
hold it, and then unmatched. Wild cards are a budget, and the caller says later which goes where. A
branch is dropped once it costs as much as the best arrangement found.

A cost orders arrangements as the rules do: ``POINT`` for each point of deadwood, ``LACK`` for each
need that is not met, and 1 for each unmatched card. Needs are a sum of ``PURE_RUN``, ``RUN`` and
``SET``. A line is one suit's 13 bits three times over, so that a run may turn the corner; the card
being placed is in the middle third, or just above it if it is an ace played high.
"""

from typing import Final

from rummykit._cards.copies import ONE_EACH, PLANE
from rummykit._melds import kernel

POINT: Final = 512
LACK: Final = 64
PURE_RUN: Final = 1
RUN: Final = 8
SET: Final = 64
NO_BOUND: Final = 1 << 60
ANY_NUMBER: Final = 64
"""More wild cards than a hand can have."""

# Compiled, these are C integers, which other modules cannot see.
_POINT, _LACK, _PURE_RUN, _RUN, _SET = POINT, LACK, PURE_RUN, RUN, SET
_PURE_RUNS, _RUNS, _SETS = 7 * PURE_RUN, 7 * RUN, 7 * SET
_ONE, _SUIT, _ACES, _PACK, _NO_BOUND = 1, kernel.SUIT, kernel.ACES, kernel.PACK, NO_BOUND
_THREE_TIMES = 1 | 1 << 13 | 1 << 26
# The places on a line that a run may use, for each kind of runs.
_PLACES: Final = (0x1FFF << 13, 0x3FFF << 13, (1 << 39) - 1)
# Remembering positions costs more than it saves until a search has met this many.
_SHORT_SEARCH = 400

# One meld of an arrangement: the need that it serves or could serve, a card's index, its natural
# cards, and the wild cards that it cannot do without. A run's index is of its suit's ace, and its
# cards are on a line. A set's is of its club, and its cards are a count for each suit, in 13 bits.
Step = tuple[int, int, int, int]


class Scale:
    """What cards cost when they are unmatched, from what each rank counts."""

    def __init__(self, values: tuple[int, ...]) -> None:
        self.table = kernel.totals(tuple([value * POINT + 1 for value in values]))

    def weigh(self, cards: int) -> int:
        """Return the cost of one copy of each of these cards."""
        return (
            self.table[cards & _SUIT]
            + self.table[cards >> 13 & _SUIT]
            + self.table[cards >> 26 & _SUIT]
            + self.table[cards >> 39]
        )


class WildSolver:
    """One table's rules. ``wild_rank`` counts from 0, and is -1 if only jokers are wild."""

    def __init__(
        self,
        scale: Scale,
        wild_value: int,
        wild_rank: int,
        runs: int,
        shortest_run: int,
        repeat_suits: bool,
        fewest_naturals: int,
        most_wilds: int,
        needs: list[int],
    ) -> None:
        self.scale, self.wild_cost = scale, wild_value * _POINT + 1
        self.ordinary = _PACK if wild_rank < 0 else _PACK ^ _ACES << wild_rank
        self.shortest_run, self.repeat_suits = shortest_run, repeat_suits
        self.fewest_naturals, self.most_wilds = fewest_naturals, most_wilds
        self.starts, self.places = kernel.STARTS[runs], _PLACES[runs]
        self.high_aces = runs == kernel.HIGH_OR_LOW
        self.need_count = len(needs)
        self.first_needs = [sum(needs[:count]) for count in range(5)]
        # The ace goes first, since it may end a run, and the wild rank last, since it costs alike.
        ranks = [rank for rank in (0, *range(12, 0, -1)) if rank != wild_rank]
        self.order = [*ranks, wild_rank][:13]

    def search(self, hand: int, bound: int, precision: int) -> "Search":
        """Set up the search for a hand. Compiled, calling the class would box each number."""
        search = Search.__new__(Search)
        search.solver, search.bound, search.precision = self, bound, precision
        search.pick_up(hand)
        return search

    def deadwood(self, hand: int) -> int:
        """Return the least deadwood."""
        return self.search(hand, _NO_BOUND, -_POINT).run() // _POINT

    def within(self, hand: int, limit: int) -> bool:
        """Say whether the least deadwood is at most ``limit``."""
        return self.search(hand, (limit + 1) * _POINT, 0).run() < _NO_BOUND

    def best(self, hand: int) -> tuple[int, list[Step]]:
        """Return the least cost, and the melds of an arrangement that has it."""
        search = self.search(hand, _NO_BOUND, -1)
        search.plan = []
        return search.run(), search.plan

    def leaves_at_most(self, hand: int, limit: int) -> bool:
        """Say whether every need can be met with deadwood of at most ``limit``."""
        needs = self.first_needs[self.need_count]
        return self.costs_at_most(hand, (limit + 1) * _POINT - 1, needs, True)

    def costs_at_most(self, hand: int, most: int, needs: int, free: bool) -> bool:
        """Say whether these needs can be met so cheaply, with other melds too if ``free``."""
        search = self.search(hand, most + 1, 0)
        search.meet(needs, free, 0)
        return search.best < _NO_BOUND


class Search:
    """The search for one hand. Its fields are the position, and each step puts back what it took.

    Only a cost under ``bound`` is looked for. When one is found, ``cost & precision`` becomes the
    bound: so -1 finds the least cost, ``-POINT`` the least deadwood, and 0 stops at the first.
    """

    solver: WildSolver
    bound: int
    precision: int

    def pick_up(self, hand: int) -> None:
        """Start with no card placed."""
        self.best = _NO_BOUND
        self.plan: list[Step] | None = None
        self.seen: dict[tuple[int, ...], int] | None = None
        # The cards not yet placed, by copy. One of the wild rank is here as long as it could still
        # stand for itself, and is counted among the wilds as well.
        self.first = self.second = self.third = self.fourth = self.jokers = self.wilds = 0
        while hand:
            plane = hand & ONE_EACH
            hand >>= PLANE
            self.jokers += plane >> 52
            self.give(plane & _PACK)
            wild = plane & ~self.solver.ordinary
            while wild:
                self.wilds += 1
                wild &= wild - 1  # This drops the lowest bit.

    def run(self) -> int:
        """Return the least cost: with every need met, or with only the first few."""
        count = self.solver.need_count
        for lacking in range(count + 1):
            self.meet(self.solver.first_needs[count - lacking], not lacking, lacking * _LACK)
        return self.best

    def meet(self, needs: int, free: bool, cost: int) -> None:
        """Search the arrangements that meet these needs. Unless ``free``, they make no others."""
        self.needs, self.free, self.room, self.visits, self.seen = needs, free, 0, 0, None
        # A meld that could be split in two is never better than its halves, if both would count.
        two_runs = 2 * self.solver.shortest_run
        self.longest_run = two_runs - 1 if free and self.solver.fewest_naturals == 1 else 13
        self.most_in_set = 5 if free else 16
        self.place(0, cost)

    def take(self, cards: int) -> None:
        """Remove one copy of each of these cards."""
        self.first = self.first & ~cards | self.second
        self.second = self.second & ~cards | self.third
        self.third = self.third & ~cards | self.fourth
        self.fourth &= ~cards

    def give(self, cards: int) -> None:
        """Add one copy of each of these cards."""
        self.fourth |= self.third & cards
        self.third |= self.second & cards
        self.second |= self.first & cards
        self.first |= cards

    def drop(self, cards: int) -> int:
        """Remove every copy of these cards, and return their cost. Wilds stay in the budget."""
        cost = 0
        while self.first & cards:
            cost += self.solver.scale.weigh(self.first & cards & self.solver.ordinary)
            self.take(cards)
        return cost

    def place(self, step: int, cost: int) -> None:
        """Try every way to place the cards left, which are of the ranks from this step on."""
        first, second, third, fourth = self.first, self.second, self.third, self.fourth
        while (hopeful := self.hopeful()) >= 0:
            cost += self.drop(self.first & ~hopeful)
            if cost >= self.bound:
                break
            settled = not self.needs and self.wilds <= self.room
            if not self.first & (self.solver.ordinary if settled else _PACK):
                self.finish(cost)
                break
            self.visits += 1
            if self.visits > _SHORT_SEARCH and self.was_reached(cost):
                break
            while not (cards := self.first & _ACES << self.solver.order[step]):
                step += 1
            card = cards & -cards
            self.meld(card, step, cost)
            cost += self.drop(card)
            if cost >= self.bound:
                break
        self.first, self.second, self.third, self.fourth = first, second, third, fourth

    def hopeful(self) -> int:
        """Return cards among which are all that can still meld, or -1 if a need cannot be met."""
        solver, needs = self.solver, self.needs
        cards = self.first if self.wilds else self.first & solver.ordinary
        pure = runs = kernel.in_runs(cards, solver.starts)
        if needs & _PURE_RUNS and not (pure and self.has_pure_runs(pure)):
            return -1
        c, d, h, s = cards & _SUIT, cards >> 13 & _SUIT, cards >> 26 & _SUIT, cards >> 39
        pairs = (c | d) & (h | s) | c & d | h & s
        if solver.repeat_suits:
            twice = self.second | self.second >> 26
            pairs |= (twice | twice >> 13) & _SUIT
        wilds = min(self.wilds, solver.most_wilds)
        if not wilds:
            sets = cards & (pairs if solver.repeat_suits else kernel.set_ranks(cards)) * _ACES
        elif wilds == 1:
            above, below = kernel.up(cards), kernel.down(cards)
            runs = cards & (above | below | kernel.up(above) | kernel.down(below))
            sets = cards & pairs * _ACES
        else:
            runs = sets = cards
        if (needs & _RUNS and not runs) or (needs & _SETS and not sets):
            return -1
        if self.free:
            return runs | sets
        runs = runs if needs & _RUNS else pure if needs & _PURE_RUNS else 0
        return runs | sets if needs & _SETS else runs

    def has_pure_runs(self, cards: int) -> bool:
        """Say whether cards that are each one of three in sequence might make the pure runs."""
        if self.solver.shortest_run == 4:
            threes = cards & kernel.down(cards) & kernel.down(kernel.down(cards))
            if not threes & kernel.down(threes):
                return False
        if cards & self.second:
            return True
        for _ in range((self.needs & _PURE_RUNS) * self.solver.shortest_run - 1):
            cards &= cards - 1
        return cards != 0

    def was_reached(self, cost: int) -> bool:
        """Say whether this position has been reached as cheaply before, and remember it."""
        if self.seen is None:
            self.seen = {}
        rest = self.needs << 18 | self.jokers << 12 | self.wilds << 6 | min(self.room, self.wilds)
        position = self.first, self.second, self.third, self.fourth, rest
        if self.seen.get(position, _NO_BOUND) <= cost:
            return True
        self.seen[position] = cost
        return False

    def finish(self, cost: int) -> None:
        """Keep an arrangement if it is the best so far. Spare wilds join the melds with room."""
        cost += max(self.wilds - self.room, 0) * self.solver.wild_cost
        if not self.needs and cost < self.bound:
            self.best, self.bound = cost, cost & self.precision
            if self.plan is not None:
                self.plan = []  # Each meld is added as the search returns through it.

    def meld(self, card: int, step: int, cost: int) -> None:
        """Try each meld that holds a card, those with the fewest wilds first."""
        solver, rank = self.solver, self.solver.order[step]
        suit = 0
        while not card >> suit + rank & 1:
            suit += 13
        # A card of the wild rank is as good as a wild in its own place, unless naturals matter.
        picky = self.needs & _PURE_RUNS or solver.fewest_naturals > 1 or solver.most_wilds < 13
        cards = self.first if picky else self.first & solver.ordinary | card
        line = (cards >> suit & _SUIT) * _THREE_TIMES & solver.places
        for wilds in range(min(self.wilds, solver.most_wilds, self.longest_run - 2) + 1):
            if self.free or self.needs & (_RUNS if wilds else _RUNS | _PURE_RUNS):
                self.start_runs(line, suit, 13 + rank, wilds, step, cost)
                if solver.high_aces and not rank:
                    self.start_runs(line, suit, 26, wilds, step, cost)
            if wilds < 4 and (self.free or self.needs & _SETS):
                self.grow_set(card, _ACES << rank, 0, 1, wilds, step, cost)

    def start_runs(self, line: int, suit: int, at: int, wilds: int, step: int, cost: int) -> None:
        """Try each run through a place on a line that takes exactly so many wilds."""
        gaps, top = 0, at
        while line >> top and gaps <= wilds and top - at < self.longest_run:
            if line >> top & 1:
                self.grow_run(line, suit, _ONE << at, _ONE << top, 1, 0, wilds, step, cost)
            else:
                gaps += 1
            top += 1

    def grow_run(
        self,
        line: int,
        suit: int,
        through: int,
        run: int,
        naturals: int,
        gaps: int,
        wilds: int,
        step: int,
        cost: int,
    ) -> None:
        """Try a run with each natural card that could come next below it, and then as it is."""
        solver, length = self.solver, naturals + gaps
        if cost >= self.bound or (length > 5 and self.free and self.splits(run)):
            return
        below, gap = (run & -run) >> 1, 0
        while below and gaps + gap <= wilds and length + gap < self.longest_run:
            if line & below:
                longer = run | below
                self.grow_run(
                    line, suit, through, longer, naturals + 1, gaps + gap, wilds, step, cost
                )
            if below == through:
                break
            below, gap = below >> 1, gap + 1
        padding = max(solver.shortest_run - length, 0)
        if not run & through or gaps + padding != wilds or naturals < solver.fewest_naturals:
            return
        cards = ((run | run >> 13 | run >> 26) & _SUIT) << suit
        spent = wilds + 1 if cards & ~solver.ordinary else wilds
        room = min(13 - length - padding, solver.most_wilds - wilds)
        self.take(cards)
        pure = not wilds and self.needs & _PURE_RUNS
        if pure:
            self.lay(_PURE_RUN, suit, run, 0, spent, 0, step, cost)
        # A pure run may do better as any other, which has room for spare wilds.
        useful = not pure or self.wilds > spent + self.room
        if spent > wilds and naturals > solver.fewest_naturals and solver.most_wilds >= 13:
            useful = False  # Any wild would do for its card of the wild rank, and has been tried.
        if useful and (self.free or self.needs & _RUNS):
            self.lay(_RUN, suit, run, wilds, spent, room, step, cost)
        self.give(cards)

    def splits(self, run: int) -> bool:
        """Say whether a run, given by its natural cards, could be laid as two."""
        shortest, rest = self.solver.shortest_run, run
        for _ in range(self.solver.fewest_naturals - 1):
            rest &= rest - 1
        end = max(rest & -rest, (run & -run) << shortest - 1)  # The lower run can end here.
        rest = run & -(end << 1)
        for _ in range(self.solver.fewest_naturals - 1):
            rest &= rest - 1
        return rest != 0 and run >> shortest >= end

    def grow_set(
        self, card: int, others: int, chosen: int, size: int, wilds: int, step: int, cost: int
    ) -> None:
        """Add a card to a set. Try that with each of the others as well, and then as it is."""
        solver, rank = self.solver, self.solver.order[step]
        chosen += card >> rank
        self.take(card)
        others &= self.first if solver.repeat_suits else self.first & ~card
        while others and size < self.most_in_set and cost < self.bound:
            self.grow_set(others & -others, others, chosen, size + 1, wilds, step, cost)
            others &= others - 1
        room = solver.most_wilds - wilds
        if not solver.repeat_suits:
            room = min(room, 4 - size - wilds)
        spent = wilds if card & solver.ordinary else wilds + size
        if size < solver.fewest_naturals or size + wilds < 3 or room < 0:
            pass
        elif card & solver.ordinary or solver.repeat_suits:
            if size + wilds == 3 or not wilds:
                self.lay(_SET, rank, chosen, wilds, spent, room, step, cost)
        elif wilds <= self.jokers:  # Any other wild would be natural here, and could repeat a suit.
            self.jokers -= wilds
            self.lay(_SET, rank, chosen, wilds, spent, 0, step, cost)
            self.jokers += wilds
        self.give(card)

    def lay(
        self,
        kind: int,
        at: int,
        cards: int,
        wilds: int,
        spent: int,
        room: int,
        step: int,
        cost: int,
    ) -> None:
        """Search on from a meld that has ``spent`` of the budget, and ``room`` for more."""
        if spent > self.wilds:
            return
        needs, best = self.needs, self.best
        if needs & 7 * kind:
            self.needs -= kind
        self.wilds -= spent
        self.room += room
        self.place(step, cost)
        self.room -= room
        self.wilds += spent
        self.needs = needs
        if self.best < best and self.plan is not None:
            self.plan.append((kind, at, cards, wilds))
