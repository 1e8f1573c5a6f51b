"""Belief about the hidden cards: deals of them that fit how the hand has been played."""

from __future__ import annotations

from typing import NamedTuple

from rummykit._ai.kernels.sampler import HiddenHand, Sampler
from rummykit._ai.log import coming_round, live_cards, read_log, read_pile, stage, turns_taken
from rummykit._ai.policy import Family, Style, family_of, limit_of, shapes_for
from rummykit._ai.weights import WEIGHTS, at_stage
from rummykit._cards.hand import hand_of
from rummykit._cards.shuffle import derive_seed
from rummykit._hand.outcome import Outcome
from rummykit._hand.state import GameState
from rummykit._hand.view import View
from rummykit._melds import kernel
from rummykit._melds.solve import deadwood

_NO_WEIGHTS = dict.fromkeys(WEIGHTS["belief"]["patient"], 0)


class Evidence(NamedTuple):
    """What one seat's play has shown. All but ``limit`` are masks of cards."""

    known: int = 0
    """Seen to go into the hand."""
    discarded: int = 0
    """Discarded by this seat."""
    passed: int = 0
    """Left on the pile when this seat could have taken them."""
    recent: int = 0
    """The last card discarded, and the last one passed."""
    dearer: int = 0
    """Worth more than the last discard."""
    same_rank: int = 0
    """Of the rank of one of its discards."""
    beside: int = 0
    """Next, in its suit, to one of its discards."""
    live: int = 0
    """In the stock or a hidden hand."""
    withheld: int = 0
    """In the viewer's hand, unknown to this seat, which may wait for them in vain."""
    useful: int = 0
    """Wanted by the viewer's melds, so that they could be laid off."""
    limit: int = 0
    """The most deadwood with which it could have ended the hand."""


def evidence_of(view: View, seat: int) -> Evidence:
    """Gather what a seat has shown."""
    log = read_log(view) if view.log else read_pile(view)
    rules, known = view.rules.meld_rules, view.known[seat]._mask
    shapes, own = shapes_for(rules), view.hand._mask
    discarded = log.discarded[seat] & ~known  # A card let go and later taken says nothing now.
    ranks = (discarded | discarded >> 13 | discarded >> 26 | discarded >> 39) & kernel.SUIT
    last = log.last_discarded[seat]
    return Evidence(
        known=known,
        discarded=discarded,
        passed=log.passed[seat] & ~known,
        recent=last | log.last_passed[seat],
        dearer=rules._solver.worth_at_least(rules._solver.value(last) + 1) if last else 0,
        same_rank=ranks * kernel.ACES,
        beside=kernel.up(discarded) | kernel.down(discarded),
        live=view.unseen._mask,
        withheld=own & ~view.known[view.seat]._mask,
        useful=shapes.wanted(own ^ shapes.loose(own)),
        limit=limit_of(view),
    )


# How many times likelier each way of ending a hand is for an eager knocker than for a patient one.
_KNOCKED_LATE, _KNOCKED_EARLY, _WENT_GIN = 12, 3.7, 0.08
_SAT_ON_A_KNOCK, _COULD_NOT_KNOCK = 0.02, 0.9
# The same for lasting one more turn, after the first few.
_ANOTHER_TURN, _FIRST_FEW = 0.81, 4
# The odds that a stranger is eager. People change their ways, so none are longer than the second.
_AT_FIRST, _SUREST = 0.7, 200


def chance_eager(view: View) -> float:
    """Judge, from the match so far, the chance that the other player knocks as soon as they may."""
    if family_of(view, "eager") != "eager":
        return 0.0
    rival, odds = 1 - view.seat, _AT_FIRST
    for outcome in view.outcomes:
        odds = min(max(odds * _likelihood_ratio(view, outcome, rival), 1 / _SUREST), _SUREST)
    for _ in range(_FIRST_FEW, min(turns_taken(view, rival), 16)):
        odds *= _ANOTHER_TURN
    return odds / (1 + odds)


def _likelihood_ratio(view: View, outcome: Outcome, rival: int) -> float:
    shown = outcome.arrangements[rival]
    if outcome.knocker != rival:
        could = deadwood(shown.cards, view.rules) <= limit_of(view)
        return _SAT_ON_A_KNOCK if could else _COULD_NOT_KNOCK
    if not shown.deadwood:
        return _WENT_GIN
    # Anyone knocks while the other hand is still raw.
    caught = deadwood(outcome.arrangements[view.seat].cards, view.rules)
    return _KNOCKED_EARLY if caught > 2 * view.rules.hand_size else _KNOCKED_LATE


def _weights_for(view: View, seat: int, family: Family | None) -> dict[str, int]:
    if family is None or seat == view.seat:
        return _NO_WEIGHTS
    weights = at_stage(WEIGHTS["belief"][family], part := stage(view, seat))
    if not part:  # A hand as dealt: all that it can have shown is that it did not want a card.
        return _NO_WEIGHTS | {
            name: weights[name] for name in ("passed_melds", "last_refused_melds")
        }
    return weights


def sampler_for(view: View, family: Family | None) -> Sampler:
    """Make the sampler of the hands that a seat cannot see."""
    shapes, seats = shapes_for(view.rules.meld_rules), []
    for seat, size in enumerate(view.hand_sizes):
        evidence = Evidence(view.hand._mask) if seat == view.seat else evidence_of(view, seat)
        hidden = size - evidence.known.bit_count()
        seats.append(HiddenHand(shapes, hidden, evidence, _weights_for(view, seat, family)))
    return Sampler(seats, kernel.singles(view.unseen._mask))


class Chain(NamedTuple):
    """One run of the sampler. Its deals are like one another, and unlike another chain's."""

    family: Family | None
    deals: list[list[int]]


def sample_chains(view: View, style: Style | None, seed: int, count: int) -> list[Chain]:
    """Run chains, sharing them between the two styles by the chance of each."""
    eager = chance_eager(view) if style is None else float(style == "eager")
    bits, offset = divmod(derive_seed(seed, "coach/reading"), 1024)
    samplers: dict[Family | None, Sampler] = {}
    chains = []
    for number in range(count):
        family = family_of(view, "eager" if number + offset / 1024 < eager * count else "patient")
        if family not in samplers:
            samplers[family] = sampler_for(view, family)
        chains.append(Chain(family, samplers[family].chain(scatter(bits, number))))
    return chains


class Odds:
    """By card index, in thousandths: the next player holds it, could meld it, or it is drawn."""

    def __init__(self, view: View, chains: list[Chain]) -> None:
        shapes = shapes_for(view.rules.meld_rules)
        deals = [deal for chain in chains for deal in chain.deals]
        hands = [deal[(view.seat + 1) % len(deal)] for deal in deals]
        self.next_holds = [1000 * n // len(deals) for n in shapes.tally(hands)]
        self.next_melds = [
            1000 * n // len(deals) for n in shapes.tally([shapes.wanted(hand) for hand in hands])
        ]
        self.live = live_cards(view)._mask
        stocks = [self.live] if coming_round(view) else [self.live & ~sum(deal) for deal in deals]
        counts = shapes.tally(stocks)
        self.next_draw = [1000 * n // (sum(counts) or 1) for n in counts]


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
