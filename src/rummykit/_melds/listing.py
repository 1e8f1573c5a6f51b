"""Every meld, and every way to lay the needed melds, that cards with wilds or copies hold."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice, product
from typing import TYPE_CHECKING, TypeVar

from rummykit._cards.card import DECK, Card, Rank
from rummykit._cards.copies import ONE_EACH, minus
from rummykit._cards.hand import cards_in
from rummykit._cards.wilds import Role, is_natural
from rummykit._errors import SetupError
from rummykit._melds.meld import LONGEST_RUN, Meld, meld_order, run_of, set_of, stretch
from rummykit._melds.needs import Need, serves
from rummykit._melds.readings import run_fits

if TYPE_CHECKING:
    from rummykit._melds.rules import MeldRules

T = TypeVar("T")

MOST_LISTED = 50_000

# A meld before it is made, since a listing that is too long should be refused quickly: its cards,
# and the rank of a set or what the first card of a run stands for.
_Sketch = tuple[Sequence[Card], Role]


def melds_in(held: int, rules: MeldRules, *, shortest: bool = False) -> list[Meld]:
    """List each reading of each meld among these cards, or only of the shortest, in order."""
    sketches = _not_too_many("melds", _sketches(held, rules, shortest))
    melds = [
        set_of(cards, role) if isinstance(role, Rank) else run_of(cards, role)
        for cards, role in sketches
    ]
    return sorted(melds, key=meld_order)


def openings_in(held: int, rules: MeldRules) -> list[tuple[Meld, ...]]:
    """List each way to lay a shortest meld for every need, with the melds in the needs' order."""
    melds, needs = melds_in(held, rules, shortest=True), rules.needs
    # The scarcest kind is chosen first, so that a hand which lacks it is not searched at length.
    choices = {need: [meld for meld in melds if serves(meld, need)] for need in needs}
    order = sorted(range(len(needs)), key=lambda at: (len(choices[needs[at]]), needs[at]))
    ways = _ways(held, [needs[at] for at in order], choices, ())
    found = [
        tuple([way[order.index(at)] for at in range(len(needs))])
        for way in _not_too_many("openings", ways)
    ]
    number = {meld: at for at, meld in enumerate(melds)}
    return sorted(found, key=lambda way: [number[meld] for meld in way])


def _ways(
    held: int, needs: list[Need], choices: dict[Need, list[Meld]], chosen: tuple[Meld, ...]
) -> Iterator[tuple[Meld, ...]]:
    """Yield the ways to go on from the melds chosen. Those for like needs come in sorted order."""
    if not needs:
        yield chosen
        return
    need, *later = needs
    for at, meld in enumerate(choices[need]):
        left = minus(held, meld._mask)
        options = choices | {need: choices[need][at:]}
        if meld.is_pure and {need, *later} >= {"run", "pure_run"}:
            # Two pure runs could swap their needs, so the pure need takes the earlier.
            other: Need = "run" if need == "pure_run" else "pure_run"
            key, sign = meld_order(meld), need == "pure_run"
            options[other] = [
                it
                for it in options[other]
                if not it.is_pure or it == meld or (meld_order(it) > key) == sign
            ]
        fit = {kind: [it for it in options[kind] if not it._mask & ~left] for kind in set(later)}
        if all(fit.values()):
            yield from _ways(left, later, fit, (*chosen, meld))


def _not_too_many(name: str, items: Iterable[T]) -> list[T]:
    found = list(islice(items, MOST_LISTED + 1))
    if len(found) > MOST_LISTED:
        raise SetupError(f"These cards have more than {MOST_LISTED:,} {name}: too many to list.")
    return found


def _sketches(held: int, rules: MeldRules, shortest: bool) -> Iterator[_Sketch]:
    cards = cards_in(held)
    wilds = [card for card in cards if rules.is_wild(card)]
    most = len(wilds) if rules.most_wilds is None else min(len(wilds), rules.most_wilds)
    by_rank = defaultdict(list)
    for card in cards:
        if not card.is_joker:
            by_rank[card.rank].append(card)
    largest = 3 if shortest else len(cards) if rules.repeat_suits else 4
    for rank, faces in by_rank.items():
        if len(faces) >= max(rules.fewest_naturals, 3 - most):
            others = _choices([card for card in wilds if not is_natural(card, rank)])
            for size, naturals in _choices(faces if rules.repeat_suits else set(faces)).items():
                counts = range(max(3 - size, 0), min(most, largest - size) + 1)
                for count in counts if size >= rules.fewest_naturals else ():
                    yield from (
                        (own + more, rank) for own, more in product(naturals, others[count])
                    )
    for length in range(rules.shortest_run, (rules.shortest_run if shortest else LONGEST_RUN) + 1):
        fewest = max(rules.fewest_naturals, length - most)
        for first in DECK[::13] if length == LONGEST_RUN else DECK:
            suit = held >> first.index - first.rank + 1 & 0x1FFF
            # The suit twice over, from the first card on: the cards that could be natural.
            own = (suit | suit << 13) >> first.rank - 1 & (1 << length) - 1
            if own.bit_count() >= fewest and run_fits(first, length, rules):
                yield from _runs_on(stretch(first, length), held, fewest, rules)


def _choices(cards: Iterable[Card]) -> dict[int, list[list[Card]]]:
    """Return, by size, each different choice among cards that may have copies."""
    copies, found = Counter(cards), defaultdict(list)
    for counts in product(*[range(count + 1) for count in copies.values()]):
        chosen = [card for card, count in zip(copies, counts, strict=True) for _ in range(count)]
        found[len(chosen)].append(chosen)
    return found


def _runs_on(roles: list[Card], held: int, fewest: int, rules: MeldRules) -> Iterator[_Sketch]:
    """Yield each way to fill a stretch of a suit that has at least so many natural cards."""
    own = [role for role in roles if held & role._bit]
    for size in range(len(own), fewest - 1, -1):
        for naturals in combinations(own, size):
            wilds = minus(held, sum([card._bit for card in naturals])) & rules._wild_cards
            if wilds.bit_count() >= len(roles) - size:
                for fill in _fillings([role for role in roles if role not in naturals], wilds):
                    yield [role if role in naturals else fill[role] for role in roles], roles[0]


def _fillings(gaps: list[Card], wilds: int) -> Iterator[dict[Card, Card]]:
    """Yield each way to give the gaps a wild card each. None may stand for itself."""
    if not gaps:
        yield {}
        return
    for wild in cards_in(wilds & ONE_EACH & ~gaps[0]._bit):
        for rest in _fillings(gaps[1:], minus(wilds, wild._bit)):
            yield rest | {gaps[0]: wild}
