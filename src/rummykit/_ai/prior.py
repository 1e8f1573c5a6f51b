"""The prior: a first estimate of each move from a formula, which the playouts then correct."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from rummykit._ai.belief import Chain, Odds
from rummykit._ai.kernels.rules import PHASES
from rummykit._ai.log import stage
from rummykit._ai.moves import deadwood_after
from rummykit._ai.policy import Family, limit_of, shapes_for
from rummykit._ai.weights import WEIGHTS, at_stage
from rummykit._cards.card import Card
from rummykit._hand.moves import Discard, GoOut, Knock, Move, Take
from rummykit._hand.view import View
from rummykit._melds import kernel

# Priors are in thousandths of the points that a hand typically scores.
_TAKE_THAT_MELDS, _OTHER_TAKE, _TAKE_DOUBT = 200, -100, 120
# Late in a hand, a discard hangs on particular cards, which only playouts can find.
_DISCARD_DOUBT, _LATE_DOUBT = 35, 200
_MOST_DISCARDS, _MOST_OF_A_KIND = 6, 3


class Prior(NamedTuple):
    """What a move is thought to be worth beside the others, and how far out that may be."""

    worth: float
    doubt: float | None
    """A standard deviation, or ``None`` to leave the move to the playouts alone."""


NO_PRIOR = Prior(0.0, None)


def features(view: View, odds: Odds, card: Card) -> dict[str, int]:
    """Measure, in thousandths, what a discard keeps and what it gives away."""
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
    neighbours = kernel.singles(shapes.near(card._bit))
    return {
        "unmatched": 1000 * count,
        "one_unmatched": 1000 * (count <= 1),
        "deadwood": 1000 * weight,
        "within_limit": 1000 * (weight <= limit),
        "outs": outs,
        "cards_saved": cards_saved,
        "deadwood_saved": points_saved,
        "gin_chance": gin,
        "knock_chance": knock,
        "live_neighbours": 1000 * sum(shapes.count(shapes.near(c) & odds.live) for c in singles),
        "laid_off": sum(odds.next_melds[c.bit_length() - 1] * shapes.weight(c) for c in singles),
        "feeds": odds.next_melds[card.index],
        "neighbours_held": sum(odds.next_holds[c.bit_length() - 1] for c in neighbours),
    }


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


def priors(view: View, chains: list[Chain], odds: Odds) -> dict[Move, Prior]:
    """Return the moves worth playing out, some of every kind, and the prior of each."""
    families = [chain.family for chain in chains if chain.family is not None]
    found: dict[Move, Prior] = {}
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
        found |= dict.fromkeys(kind[:_MOST_OF_A_KIND], NO_PRIOR)
    return found


def _of_discards(view: View, families: list[Family], odds: Odds) -> dict[Move, Prior]:
    part = stage(view, view.seat)
    weights: Counter[str] = Counter()
    for family in families:
        weights.update(at_stage(WEIGHTS["prior"][family], part))
    worth = {
        move: sum(weights[name] * size for name, size in features(view, odds, move.card).items())
        / (100_000 * len(families))
        for move in sound_discards(view)
    }
    best = sorted(worth, key=lambda move: -worth[move])[:_MOST_DISCARDS]
    doubt = _DISCARD_DOUBT + (_LATE_DOUBT * part**3 >> 24)
    return {move: Prior(worth[move], doubt) for move in best}


def _of_drawing(view: View) -> dict[Move, Prior]:
    moves = view.legal_moves()
    if Take() not in moves:
        return {}
    shapes, hand = shapes_for(view.rules.meld_rules), view.hand._mask
    melds = shapes.melds(hand, shapes.loose(hand), view.pile[-1]._bit)
    taking = _TAKE_THAT_MELDS if melds else _OTHER_TAKE
    return {move: Prior(taking if move == Take() else 0, _TAKE_DOUBT) for move in moves}
