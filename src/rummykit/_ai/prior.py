"""The prior: a first estimate of each move from a formula, which the playouts then correct."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from typing import NamedTuple

from rummykit._ai.belief import Chain, Odds
from rummykit._ai.kernels.rules import PHASES
from rummykit._ai.log import has_draws_left, stage
from rummykit._ai.moves import deadwood_after, partners
from rummykit._ai.policy import Family, limit_of, shapes_for, weight_after_discard
from rummykit._ai.weights import WEIGHTS, at_stage
from rummykit._cards.card import Card
from rummykit._hand.moves import Discard, Draw, GoOut, Knock, Move, Pass, Take
from rummykit._hand.view import View
from rummykit._melds import kernel

_MOST_DISCARDS, _MOST_OF_A_KIND = 6, 3
_LEAST_VARIANCE = 400  # However well the formula fits, playouts may overrule it.


class Prior(NamedTuple):
    """A move's worth beside the others, in thousandths of the points that a hand scores."""

    worth: float
    variance: float | None
    """How far out a gap between two moves may be, or ``None`` to trust the playouts alone."""


NO_PRIOR = Prior(0.0, None)


def features(view: View, odds: Odds, move: Move) -> dict[str, int]:
    """Measure, in thousandths, what a take gains, or what a discard keeps and gives away."""
    shapes, hand = shapes_for(view.rules.meld_rules), view.hand._mask
    if isinstance(move, Take):
        melds = shapes.melds(hand, shapes.loose(hand), view.pile[-1]._bit)
        return {"take_that_melds" if melds else "other_take": 1000}
    if not isinstance(move, Discard):
        return {}
    card, limit, live = move.card, limit_of(view), odds.live if has_draws_left(view) else 0
    kept = hand ^ card._bit
    loose = shapes.loose(kept)
    count, weight = shapes.count(loose), shapes.weight(loose)
    outs = cards_saved = points_saved = gin = knock = 0
    for draw in kernel.singles(shapes.wanted(kept) & live):
        after = shapes.loose(kept | draw)
        count_after = max(shapes.count(after) - 1, 0)
        if count_after < count:
            chance = odds.next_draw[draw.bit_length() - 1]
            left = weight_after_discard(shapes, after)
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
        "two_unmatched": 1000 * (count == 2),
        "three_unmatched": 1000 * (count == 3),
        "deadwood": 1000 * weight,
        "deadwood_up_to_ten": 1000 * min(weight, 10),
        "within_limit": 1000 * (weight <= limit),
        "outs": outs,
        "cards_saved": cards_saved,
        "deadwood_saved": points_saved,
        "gin_chance": gin,
        "knock_chance": knock,
        "live_neighbours": 1000 * sum(shapes.count(shapes.near(c) & live) for c in singles),
        "laid_off": sum(odds.next_melds[c.bit_length() - 1] * shapes.weight(c) for c in singles),
        "feeds": odds.next_melds[card.index],
        "feeds_a_finish": odds.next_finishes[card.index],
        "melds_given_up": 1000 * possible_melds(view, card, kept | live),
        "pairs_given_up": 1000 * shapes.count(shapes.near(card._bit) & loose),
        "neighbours_held": sum(odds.next_holds[c.bit_length() - 1] for c in neighbours),
    }


def possible_melds(view: View, card: Card, available: int) -> int:
    """Count the melds of three that a card would make with two of these."""
    pairs = partners(view.rules.meld_rules.runs)[card.index]
    return sum(pair & available == pair for pair in pairs)


def sound_moves(view: View) -> list[Move]:
    """List the ways to draw, or the discards that leave at most one needless unmatched card."""
    shapes, hand, moves = shapes_for(view.rules.meld_rules), view.hand._mask, view.legal_moves()
    if Take() in moves:
        return [move for move in moves if isinstance(move, Draw | Take | Pass)]
    left = {
        move: shapes.count(shapes.loose(hand ^ move.card._bit))
        for move in moves
        if isinstance(move, Discard)
    }
    fewest = min(left.values(), default=0)
    return [move for move, count in left.items() if count <= fewest + 1]


def priors(view: View, chains: list[Chain], odds: Odds) -> dict[Move, Prior]:
    """Return the moves worth playing out, some of every kind, and the prior of each."""
    families = Counter(chain.family for chain in chains if chain.family)
    found = _fitted(view, families, odds) if families and view.phase in PHASES else {}
    kinds: dict[type[Move], list[Move]] = {}
    for move in view.legal_moves():
        kinds.setdefault(type(move), []).append(move)
    for kind, moves in kinds.items():
        if not any(type(move) is kind for move in found):
            moves.sort(key=lambda move: deadwood_after(view, move))
            if issubclass(kind, Knock | GoOut):  # Only gin is worth more than a low count.
                least = deadwood_after(view, moves[0])
                moves = [m for m in moves if deadwood_after(view, m) <= least + 2 * bool(least)]
            found |= dict.fromkeys(moves[:_MOST_OF_A_KIND], NO_PRIOR)
    if not has_draws_left(view):  # A meld may be worth breaking for a safe discard.
        discards = [move for move in view.legal_moves() if isinstance(move, Discard)]
        discards.sort(key=lambda m: (odds.next_melds[m.card.index] // 30, deadwood_after(view, m)))
        found = found | dict.fromkeys(discards[:2], NO_PRIOR) | found
    return found


def _fitted(view: View, families: Counter[Family], odds: Odds) -> dict[Move, Prior]:
    weights: dict[str, float] = defaultdict(float)
    for family, chains in families.items():
        for name, weight in at_stage(WEIGHTS["prior"][family], stage(view, view.seat)).items():
            weights[name] += weight * chains / families.total()
    worth = {
        move: math.fsum(weights[name] * n for name, n in features(view, odds, move).items()) / 1e5
        for move in sound_moves(view)
    }
    variance = weights["take_variance" if Take() in worth else "discard_variance"]
    best = sorted(worth, key=lambda move: -worth[move])[:_MOST_DISCARDS]
    return {move: Prior(worth[move], max(variance, _LEAST_VARIANCE)) for move in best}
