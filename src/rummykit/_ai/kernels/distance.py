"""How many cards a hand must exchange to meld, and which draws would make that one fewer.

The measure is the minimum distance of Saha and others (arXiv 2601.00024). A plan is melds with
blanks in them, of a given size in all, that meet the needs. Its distance is the blanks that the
hand's wild cards cannot fill. The search is over the groups of two or more cards held; the places
left over go to melds of one card and two blanks, and then to blanks that lengthen a meld.

It guides play, and never scores it: it does not ask whether a blank's card is still to be had, it
sees only two copies of a card, and in a very big hand it stops after the likeliest plans.
"""

from rummykit._melds import kernel, wild_kernel
from rummykit._melds.wild_kernel import WildSolver

ONE, SUIT, ACES, THREE_TIMES = 1, kernel.SUIT, kernel.ACES, 1 | 1 << 13 | 1 << 26
PURE_RUN, RUN, SET = wild_kernel.PURE_RUN, wild_kernel.RUN, wild_kernel.SET
# This bounds the time for a big hand. Dense hands of fourteen cards need under half of it.
MOST_PLANS = 20_000


def count(cards: int) -> int:
    """Count the cards of a mask."""
    found = 0
    while cards:
        cards &= cards - 1
        found += 1
    return found


def subsets(cards: int) -> list[int]:
    """List every choice among the cards of a mask, from all of them to none."""
    found, chosen = [cards], cards
    while chosen:
        chosen = (chosen - 1) & cards
        found.append(chosen)
    return found


def cards_on(line: int, suit: int) -> int:
    """Return the cards at these places of a line, as the wild kernel lays a suit out."""
    return ((line | line >> 13 | line >> 26) & SUIT) << suit


class Group:
    """Cards that are part of one meld of this ``length``."""

    kind: int
    cards: int
    twice: int  # Those that it has two copies of.
    length: int
    wanted: list[int]  # The cards that would join it, if it may be 0, 1 or 2 cards longer.
    blanks: int
    wild_blanks: int  # How many of those a wild may fill.
    wilds: int  # How many of its cards are of the wild rank.


def group_of(solver: WildSolver, kind: int, cards: int, twice: int, length: int) -> Group:
    """Make a group."""
    group = Group()
    group.kind, group.cards, group.twice = kind, cards, twice
    group.length, group.wanted = length, [0, 0, 0]
    group.blanks = length - count(cards) - count(twice)
    group.wild_blanks = min(group.blanks, most_wilds(solver, kind, length))
    group.wilds = count(cards & ~solver.ordinary)
    return group


def most_wilds(solver: WildSolver, kind: int, length: int) -> int:
    """Return how many cards of a meld may be wild."""
    return 0 if kind == PURE_RUN else min(solver.most_wilds, length - solver.fewest_naturals)


def runs_in(solver: WildSolver, kind: int, cards: int) -> list[Group]:
    """List the parts of runs, each from one card held to another, too short to be two runs."""
    found, shortest = [], solver.shortest_run
    for suit in range(0, 52, 13):
        line = (cards >> suit & SUIT) * THREE_TIMES & solver.places
        for low in range(13, 26):
            for high in range(low + 1, low + 2 * shortest - 1 if line >> low & 1 else 0):
                span = high - low + 1
                between = line & (ONE << high) - (ONE << low + 1)
                for inner in subsets(between) if line >> high & 1 else ():
                    held = inner | ONE << high | ONE << low
                    length = max(span, shortest)
                    group = group_of(solver, kind, cards_on(held, suit), 0, length)
                    for more in range(3):
                        reach = length - span + (min(more, 1) if kind == PURE_RUN else more)
                        around = (ONE << high + 1 + reach) - (ONE << low - reach)
                        group.wanted[more] = cards_on(around & solver.places & ~held, suit)
                    found.append(group)
    return found


def sets_in(solver: WildSolver, first: int, second: int) -> list[Group]:
    """List the parts of sets. ``second`` is the cards that are held twice."""
    found = []
    for rank in range(13):
        for cards in subsets(first & ACES << rank):
            wanted = ACES << rank if solver.repeat_suits else ACES << rank ^ cards
            for twice in subsets(cards & second if solver.repeat_suits else 0):
                if 2 <= (size := count(cards) + count(twice)) <= 5:
                    group = group_of(solver, SET, cards, twice, max(size, 3))
                    group.wanted = [wanted if size < 3 else 0, wanted, wanted]
                    found.append(group)
    return found


class Distance:
    """The nearest plans of ``size`` cards, for a hand given by its first and second copies.

    ``wilds`` counts its wild cards. ``draws`` has, for each card that some nearest plan can do
    without, the draws that help those plans. There, the joker's bit stands for every wild card.
    """

    def __init__(self, solver: WildSolver, first: int, second: int, wilds: int, size: int) -> None:
        self.solver, self.least, self.plans = solver, 64, 0
        self.draws: dict[int, int] = {}
        self.plan: list[Group] = []
        self.start(first, second, wilds, size)

    def start(self, first: int, second: int, wilds: int, size: int) -> None:
        """List the groups, those with the fewest blanks first, and search them."""
        solver = self.solver
        needs, ordinary = solver.first_needs[solver.need_count], solver.ordinary
        groups = runs_in(solver, RUN, first & ordinary) + sets_in(solver, first & ordinary, second)
        if needs & 7 * PURE_RUN:
            groups += runs_in(solver, PURE_RUN, first)
        in_order = []
        for blanks in range(2 * solver.shortest_run - 2):
            for group in groups:
                if group.blanks == blanks:
                    in_order.append(group)
        self.search(
            in_order, first, second, wilds, needs, max(size - self.places_for(needs), 0), 0, 0
        )

    def places_for(self, needs: int) -> int:
        """Return the fewest cards that can meet these needs."""
        return (
            needs // PURE_RUN % 8 + needs // RUN % 8
        ) * self.solver.shortest_run + needs // SET * 3

    def search(
        self,
        groups: list[Group],
        first: int,
        second: int,
        wilds: int,
        needs: int,
        places: int,
        blanks: int,
        wild_blanks: int,
    ) -> None:
        """Judge the plan so far, and then try each group in the ``places`` that no need claims."""
        self.judge(first, second, wilds, needs, places, blanks, wild_blanks)
        self.plans += 1
        fit = []
        for group in groups:
            if group.cards & ~first or group.twice & ~second or group.wilds > wilds:
                continue
            needed = group.kind if needs & 7 * group.kind else 0
            if (needed or group.kind != PURE_RUN) and group.length <= places + self.places_for(
                needed
            ):
                fit.append(group)
        for at in range(len(fit)):
            group = fit[at]
            if blanks + group.blanks - wilds > self.least or self.plans > MOST_PLANS:
                break
            needed = group.kind if needs & 7 * group.kind else 0
            self.plan.append(group)
            self.search(
                fit[at:],
                (first & ~group.cards | second) & ~group.twice,
                second & ~group.cards,
                wilds - group.wilds,
                needs - needed,
                places + self.places_for(needed) - group.length,
                blanks + group.blanks,
                wild_blanks + group.wild_blanks,
            )
            self.plan.pop()

    def judge(
        self,
        first: int,
        second: int,
        wilds: int,
        needs: int,
        places: int,
        blanks: int,
        wild_blanks: int,
    ) -> None:
        """Finish a plan with melds of one card, and note its draws if it is among the nearest."""
        solver = self.solver
        singles = needs // PURE_RUN % 8 + needs // RUN % 8 + needs // SET + places // 3
        blanks += self.places_for(needs) + places
        if blanks - singles - wilds > self.least:
            return
        spare, second = first & solver.ordinary, second & solver.ordinary
        blanks -= min(singles, count(spare) + count(second))
        wild_blanks += needs // RUN % 8 * most_wilds(solver, RUN, solver.shortest_run)
        wild_blanks += (needs // SET + places // 3) * most_wilds(solver, SET, 3) + places % 3
        distance = blanks - min(wilds, wild_blanks)
        if distance > self.least:
            return
        if distance < self.least:
            self.least, self.draws = distance, {}
        # Where wilds fill every blank that they can, a natural card there would only free one.
        lacking = wilds < wild_blanks
        wanted, free = ONE << 52 if lacking else 0, spare
        for group in self.plan:
            if lacking or group.blanks > group.wild_blanks:
                wanted |= group.wanted[places % 3 if lacking else 0]
            if wilds > wild_blanks and group.kind != PURE_RUN:
                free |= group.cards  # A wild could take the place of any of these.
        any_meld = lacking and places >= 3
        runs = needs & 7 * PURE_RUN or (lacking and needs & 7 * RUN) or any_meld
        sets = (lacking and needs & 7 * SET) or any_meld
        while free:
            card = free & -free
            free ^= card
            others, draws = spare & ~card | second, wanted
            if runs:
                above, below = kernel.up(others), kernel.down(others)
                draws |= above | below | kernel.up(above) | kernel.down(below)
            if sets:
                ranks = (others | others >> 13 | others >> 26 | others >> 39) & SUIT
                draws |= ranks * ACES if solver.repeat_suits else ranks * ACES & ~others
            self.draws[card] = self.draws.get(card, 0) | draws
