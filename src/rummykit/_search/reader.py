"""Deals of the hidden cards that fit how the hand has been played."""

from __future__ import annotations

from typing import NamedTuple

from rummykit._cards.hand import hand_of
from rummykit._cards.shuffle import derive_seed
from rummykit._hand.state import GameState
from rummykit._hand.view import View
from rummykit._kernels.sampler import Sampler, Suspect
from rummykit._melds import kernel
from rummykit._search.families import Family, Style, family_of, shapes_for
from rummykit._search.fitted import CLUE_WEIGHTS
from rummykit._search.signs import Signs, chance_eager, signs_of, turns_taken

CLUES = (
    "unmatched cards",
    "unmatched cards, squared",
    "deadwood",
    "live cards that would meld with the unmatched",
    "unmatched cards dearer than the last discard",
    "cards of a discarded rank",
    "cards beside a discard",
    "cards taken and not melded",
    "discards that would meld",
    "cards passed that would meld",
    "the last discard or card passed would meld",
    "could have knocked",
    "deadwood, if it could have knocked",
    "could have gone gin or out",
    "cards of the reader's that would meld with the unmatched",
    "unmatched cards that the reader's melds want",
    "the melded cards are not all in threes",
)
"""What ``Suspect.surprise`` weighs, in order."""

# Few hands get further than this, so the fitted weights say nothing beyond it.
_LAST_STAGE = 200


class Chain(NamedTuple):
    """One run of the sampler. Its deals are like one another, and unlike another chain's."""

    family: Family | None
    deals: list[list[int]]


def stage(view: View, seat: int) -> int:
    """Say how far a seat has got with its hand, in 256ths, from 0 at the deal."""
    turns = 10 * turns_taken(view, seat)
    return min(256 * turns // (turns + 5 * view.rules.hand_size), _LAST_STAGE)


def clue_weights(view: View, seat: int, family: Family | None) -> tuple[int, ...]:
    """Weigh each clue for how far the hand has gone."""
    if family is None:
        return (0,) * len(CLUES)
    part = stage(view, seat)
    weights = [
        base + (slope * part >> 8) + (bend * part * part >> 16)
        for base, slope, bend in CLUE_WEIGHTS[family]
    ]
    if not part:  # A hand as dealt: all that it can have shown is that it did not want a card.
        return tuple(n if "passed" in clue else 0 for clue, n in zip(CLUES, weights, strict=True))
    return tuple(weights)


def sampler_for(view: View, family: Family | None) -> Sampler:
    """Make the sampler of the hands that a seat cannot see."""
    shapes, suspects = shapes_for(view.rules.meld_rules), []
    for seat, size in enumerate(view.hand_sizes):
        if seat == view.seat:
            signs = (view.hand._mask, *[0] * (len(Signs._fields) - 1))
            suspects.append(Suspect(shapes, 0, signs, (0,) * len(CLUES)))
        else:
            weights, hidden = clue_weights(view, seat, family), size - len(view.known[seat])
            suspects.append(Suspect(shapes, hidden, signs_of(view, seat), weights))
    return Sampler(suspects, kernel.singles(view.unseen._mask))


def read_chains(view: View, style: Style | None, seed: int, count: int) -> list[Chain]:
    """Run chains, sharing them between the two styles by the chance of each."""
    eager = chance_eager(view) if style is None else float(style == "eager")
    bits = derive_seed(seed, "coach/reading")
    bits, offset = divmod(bits, 1024)
    samplers: dict[Family | None, Sampler] = {}
    chains = []
    for number in range(count):
        family = family_of(view, "eager" if number + offset / 1024 < eager * count else "patient")
        if family not in samplers:
            samplers[family] = sampler_for(view, family)
        chains.append(Chain(family, samplers[family].chain(scatter(bits, number))))
    return chains


def scatter(seed: int, number: int) -> int:
    """Return a kernel's seed, unrelated to that of the next number."""
    mixed = (seed + number & 0xFFFFFFFF) * 0x9E3779B1 & 0xFFFFFFFF
    mixed = (mixed ^ mixed >> 15) * 0x85EBCA6B & 0xFFFFFFFF
    return mixed ^ mixed >> 13


def position_with(view: View, hands: list[int], seed: int) -> GameState:
    """Return the position in which the seats hold these cards, with the stock shuffled."""
    return GameState.from_position(
        view.rules,
        hands=[hand_of(hand) for hand in hands],
        pile=view.pile,
        stock=view.known_stock,
        turn=view.turn,
        seed=seed,
        dealer=view.dealer,
        phase=view.phase,
        known=view.known,
        known_stock=bool(view.known_stock),
        taken=view.taken,
        table=view.table,
        extra=view.extra,
    )
