"""Arrangements under rules with wild cards, copies or needs. The search is in wild_kernel.py."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import permutations

from rummykit._cards.card import DECK, Card
from rummykit._cards.copies import ONE_EACH, every_copy, minus
from rummykit._cards.hand import cards_in, hand_of, mask_of
from rummykit._melds import wild_kernel
from rummykit._melds.arrangement import Arrangement, arrangement_of
from rummykit._melds.listing import melds_in
from rummykit._melds.meld import Meld, meld_order, run_of, set_of, stretch
from rummykit._melds.needs import NEED_CODES, Need, serves, unmet
from rummykit._melds.readings import joined, lengthened, run_fits
from rummykit._melds.rules import MeldRules
from rummykit._melds.wild_kernel import LACK, POINT, Step, WildSolver


def best_arrangement(held: int, rules: MeldRules, solver: WildSolver) -> Arrangement:
    """Turn the kernel's plan into melds, giving each wild card its place."""
    cost, plan = solver.best(held)
    met = _needs_met(cost, rules)
    steps = sorted([(_naturals(step), step) for step in plan], key=lambda it: sorted(it[0]))
    # Only a joker can be wild in a set of the wild rank, so such a set chooses first, from the end.
    steps.sort(key=lambda it: it[1][0] != wild_kernel.SET or not rules.is_wild(it[0][0]))
    used = mask_of([card for naturals, _ in steps for card in naturals])
    spare = list(cards_in(minus(held, used) & rules._wild_cards))
    melds = [_filled(naturals, step, spare, rules) for naturals, step in steps]
    may_grow = [at for at, (_, step) in enumerate(steps) if step[0] != wild_kernel.PURE_RUN]
    for wild in spare:
        for at in sorted(may_grow, key=lambda at: melds[at].is_pure):
            if longer := next(lengthened(melds[at], wild, rules), None):
                melds[at] = longer[1]
                break
    while fewer := _with_two_joined(melds, met, rules):
        melds = fewer
    return _counted(held, melds, len(met), rules)


def _needs_met(cost: int, rules: MeldRules) -> tuple[Need, ...]:
    return rules.needs[: len(rules.needs) - cost % POINT // LACK]


def _naturals(step: Step) -> list[Card]:
    """Return the natural cards of one of the kernel's melds, those of a run in playing order."""
    kind, at, cards, _ = step
    if kind == wild_kernel.SET:
        return [DECK[at + suit] for suit in (0, 13, 26, 39) for _ in range(cards >> suit & 15)]
    return [DECK[at + place % 13] for place in range(cards.bit_length()) if cards >> place & 1]


def _filled(naturals: list[Card], step: Step, spare: list[Card], rules: MeldRules) -> Meld:
    """Make a meld with the wild cards that it cannot do without, and take them from ``spare``."""
    kind, _, _, count = step
    if kind == wild_kernel.SET:
        wilds = [spare.pop(-1 if rules.is_wild(naturals[0]) else 0) for _ in range(count)]
        return set_of(naturals + wilds, naturals[0].rank)
    first, length = naturals[0], len(naturals) + count
    while not run_fits(first, length, rules):  # Wilds go above the naturals, if there is room.
        first = stretch(first, 13)[-1]
    return run_of([it if it in naturals else spare.pop(0) for it in stretch(first, length)], first)


def _with_two_joined(
    melds: Sequence[Meld], needs: Sequence[Need], rules: MeldRules
) -> list[Meld] | None:
    """Return the melds with two of them made one, if any can be and the needs are still met."""
    for low, high in permutations(range(len(melds)), 2):
        if both := joined(melds[low], melds[high], rules):
            fewer = [both, *(meld for at, meld in enumerate(melds) if at not in (low, high))]
            if not unmet(needs, fewer):
                return fewer
    return None


def _counted(held: int, melds: Sequence[Meld], met: int, rules: MeldRules) -> Arrangement:
    """Return the arrangement that saves these melds, which meet so many of the needs."""
    for meld in melds:
        held = minus(held, meld._mask)
    in_order = tuple(sorted(melds, key=meld_order))
    return arrangement_of(in_order, (), hand_of(held), rules._value(held), rules.needs[met:])


def _cost(cards: int, rules: MeldRules) -> int:
    """Return what the kernel charges for leaving these cards unmatched."""
    return rules._value(cards) * POINT + cards.bit_count()


def own_arrangement(held: int, groups: Sequence[Sequence[Meld]], rules: MeldRules) -> Arrangement:
    """Count a player's groups, each given as its readings, as is best for the player."""
    ways: list[dict[int, Meld]] = [{}]  # The groups that serve the needs so far, and as what.
    met = 0
    for need in rules.needs:
        serving = [next((it for it in group if serves(it, need)), None) for group in groups]
        longer = [
            way | {at: meld}
            for way in ways
            for at, meld in enumerate(serving)
            if meld and at not in way
        ]
        if not longer:
            best = max(ways, key=lambda way: sum(_cost(it._mask, rules) for it in way.values()))
            return _counted(held, list(best.values()), met, rules)
        ways, met = longer, met + 1
    chosen = [ways[0].get(at) or group[0] for at, group in enumerate(groups)]
    return _counted(held, chosen, met, rules)


def tied_arrangements(held: int, rules: MeldRules, solver: WildSolver) -> Iterator[Arrangement]:
    """Return an iterator over every best arrangement, the one that ``arrange`` gives first."""
    first = best_arrangement(held, rules, solver)
    met, free = rules.needs[: len(rules.needs) - len(first.missing)], not first.missing

    def grow(left: int, melds: list[Meld], chosen: list[Meld], cost: int) -> Iterator[list[Meld]]:
        """Place the lowest card left. The kernel says whether that can still end in a tie."""
        needs = unmet(met, chosen)
        if not free and len(needs) + len(chosen) > len(met):
            return
        if not solver.costs_at_most(left, cost, sum([NEED_CODES[it] for it in needs]), free):
            return
        if not left:
            yield chosen
            return
        card = cards_in(left & ONE_EACH)[0]
        melds = [meld for meld in melds if not meld._mask & ~left]
        holding = [meld for meld in melds if meld._mask & card._bit]
        others = [meld for meld in melds if not meld._mask & card._bit]
        for at, meld in enumerate(holding):
            yield from grow(minus(left, meld._mask), holding[at:] + others, [*chosen, meld], cost)
        copies = left & every_copy(card._bit)
        yield from grow(left ^ copies, others, chosen, cost - _cost(copies, rules))

    def ties(melds: list[Meld]) -> Iterator[Arrangement]:
        yield first
        for chosen in grow(held, melds, [], _cost(first.unmatched._mask, rules)):
            tie = _counted(held, chosen, len(met), rules)
            if tie != first and not _with_two_joined(chosen, met, rules):
                yield tie

    return ties(melds_in(held, rules))
