"""A first opinion of each move, before any playout. It was fitted to very long searches."""

from __future__ import annotations

from typing import NamedTuple

from rummykit._cards.card import Card
from rummykit._hand.moves import Discard, GoOut, Knock, LayMeld, LayOff, Move, Take
from rummykit._hand.view import View
from rummykit._kernels.table import PHASES
from rummykit._melds import kernel
from rummykit._melds.solve import deadwood
from rummykit._search.families import Family, limit_of, shapes_for
from rummykit._search.fitted import MERIT_WEIGHTS
from rummykit._search.reader import Chain, stage

MERITS = (
    "unmatched cards",
    "at most one unmatched card",
    "deadwood",
    "deadwood within the limit",
    "live cards that would meld",
    "unmatched cards that the next draw should save",
    "deadwood that the next draw should save",
    "chance of gin with the next draw",
    "chance of a knock with the next draw",
    "live cards near the unmatched",
    "deadwood likely to be laid off",
    "chance that the discard melds for the next player",
    "cards near the discard that the next player holds",
)
"""What a discard is judged by, in order. Each is in thousandths."""

# Opinions and doubts are in thousandths of the points that a hand typically scores.
_TAKE_THAT_MELDS, _OTHER_TAKE, _TAKE_DOUBT = 200, -100, 120
# Late in a hand, a discard hangs on particular cards, which only playouts can find.
_DISCARD_DOUBT, _LATE_DOUBT = 35, 200
_MOST_DISCARDS, _MOST_OF_A_KIND = 6, 3


class Opinion(NamedTuple):
    """What a move is thought to be worth beside the others, and how far out that may be."""

    worth: float
    doubt: float | None
    """A standard deviation, or ``None`` to leave the move to the playouts alone."""


NO_OPINION = Opinion(0.0, None)


class Odds:
    """Where each card is likely to be, by card index, in thousandths."""

    def __init__(self, view: View, chains: list[Chain]) -> None:
        shapes = shapes_for(view.rules.meld_rules)
        deals = [deal for chain in chains for deal in chain.deals]
        hands = [deal[(view.seat + 1) % len(deal)] for deal in deals]
        self.next_holds = [1000 * n // len(deals) for n in shapes.tally(hands)]
        self.next_melds = [
            1000 * n // len(deals) for n in shapes.tally([shapes.wanted(hand) for hand in hands])
        ]
        if view.known_stock or not view.stock_size:  # The discards come round again.
            self.live = sum(card._bit for card in (*view.known_stock, *view.pile))
            stocks = [self.live]
        else:
            self.live = view.unseen._mask
            stocks = [self.live & ~sum(deal) for deal in deals]
        counts = shapes.tally(stocks)
        self.next_draw = [1000 * n // (sum(counts) or 1) for n in counts]


def merits(view: View, odds: Odds, card: Card) -> list[int]:
    """Measure each of ``MERITS`` for the hand without a card."""
    shapes = shapes_for(view.rules.meld_rules)
    limit = limit_of(view)
    kept = view.hand._mask ^ card._bit
    loose = shapes.loose(kept)
    count, weight = shapes.count(loose), shapes.weight(loose)
    outs = cards_saved = points_saved = gin = knock = 0
    for draw in kernel.singles(shapes.wanted(kept) & odds.live):
        after = shapes.loose(kept | draw)
        count_after = max(shapes.count(after) - 1, 0)
        if count_after < count:
            chance = odds.next_draw[draw.bit_length() - 1]
            left = shapes.weight(after) - max(map(shapes.weight, kernel.singles(after)), default=0)
            outs += 1000
            cards_saved += chance * (count - count_after)
            points_saved += chance * (weight - left)
            gin += 0 if left else chance
            knock += chance if left <= limit else 0
    singles = kernel.singles(loose)
    return [
        1000 * count,
        1000 * (count <= 1),
        1000 * weight,
        1000 * (weight <= limit),
        outs,
        cards_saved,
        points_saved,
        gin,
        knock,
        1000 * sum(shapes.count(shapes.near(one) & odds.live) for one in singles),
        sum(odds.next_melds[one.bit_length() - 1] * shapes.weight(one) for one in singles),
        odds.next_melds[card.index],
        sum(
            odds.next_holds[one.bit_length() - 1] for one in kernel.singles(shapes.near(card._bit))
        ),
    ]


def sound_discards(view: View) -> list[Discard]:
    """List the discards that leave at most one more unmatched card than need be."""
    shapes, hand = shapes_for(view.rules.meld_rules), view.hand._mask
    left = {
        move: shapes.count(shapes.loose(hand ^ move.card._bit))
        for move in view.legal_moves()
        if isinstance(move, Discard)
    }
    fewest = min(left.values(), default=0)
    return [move for move, count in left.items() if count <= fewest + 1]


def opinions(view: View, chains: list[Chain], odds: Odds) -> dict[Move, Opinion]:
    """Return the moves worth playing out, some of every kind, and what is thought of each."""
    families = [chain.family for chain in chains if chain.family is not None]
    found: dict[Move, Opinion] = {}
    if families and view.phase in PHASES:
        found = _of_discards(view, families, odds) or _of_drawing(view)
    kinds: dict[type[Move], list[Move]] = {}
    for move in view.legal_moves():
        if not any(type(move) is type(other) for other in found):
            kinds.setdefault(type(move), []).append(move)
    for kind in kinds.values():
        kind.sort(key=lambda move: deadwood_after(view, move))
        if isinstance(kind[0], Knock | GoOut):  # Only gin is worth more than a low count.
            least = deadwood_after(view, kind[0])
            kind = [move for move in kind if deadwood_after(view, move) <= least + 2 * bool(least)]
        found |= dict.fromkeys(kind[:_MOST_OF_A_KIND], NO_OPINION)
    return found


def deadwood_after(view: View, move: Move) -> int:
    """Return the least deadwood of the cards that a move keeps."""
    hand = view.hand | view.pile[-1] if view.phase == "last_discard" else view.hand
    match move:
        case Discard(card) | Knock(card) | GoOut(card) | LayOff(card) if card:
            hand -= card
        case LayMeld(meld):
            hand -= meld
    return deadwood(hand, view.rules)


def _of_discards(view: View, families: list[Family], odds: Odds) -> dict[Move, Opinion]:
    part = stage(view, view.seat)
    weights = [0] * len(MERITS)
    for family in dict.fromkeys(families):
        for at, (base, slope, bend) in enumerate(MERIT_WEIGHTS[family]):
            weight = base + (slope * part >> 8) + (bend * part * part >> 16)
            weights[at] += weight * families.count(family)
    worth = {
        move: sum(map(int.__mul__, weights, merits(view, odds, move.card)))
        / (100_000 * len(families))
        for move in sound_discards(view)
    }
    best = sorted(worth, key=lambda move: -worth[move])[:_MOST_DISCARDS]
    doubt = _DISCARD_DOUBT + (_LATE_DOUBT * part**3 >> 24)
    return {move: Opinion(worth[move], doubt) for move in best}


def _of_drawing(view: View) -> dict[Move, Opinion]:
    moves = view.legal_moves()
    if Take() not in moves:
        return {}
    shapes, hand = shapes_for(view.rules.meld_rules), view.hand._mask
    melds = shapes.count(shapes.loose(hand | view.pile[-1]._bit)) <= shapes.count(
        shapes.loose(hand)
    )
    taking = _TAKE_THAT_MELDS if melds else _OTHER_TAKE
    return {move: Opinion(taking if move == Take() else 0, _TAKE_DOUBT) for move in moves}
