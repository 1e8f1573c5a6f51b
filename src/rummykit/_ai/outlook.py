"""careful_bot's look ahead: what a hand is likely to become, and a discard to give away.

Cards are masks here, as in the solver. Costs are in loose cards: an unmatched seven costs 1.
"""

from __future__ import annotations

import functools
from typing import NamedTuple

from rummykit._ai.log import live_cards
from rummykit._ai.moves import next_rival, partners
from rummykit._cards.card import Card, Rank
from rummykit._cards.hand import Hand
from rummykit._hand.view import View
from rummykit._melds import kernel
from rummykit._melds.rules import MeldRules
from rummykit._melds.solve import arrange

# Only this many discards, those that leave the least, get a closer look.
_SHORTLIST = 7
# A bigger hand is judged as it stands: trying every draw and discard would be slow.
_BIG_HAND = 16


class Priorities(NamedTuple):
    """How much each consideration counts."""

    surcharge: int
    """Points added to each unmatched card. The more, the less it matters which cards they are."""
    draws: float
    """How many times over to count what the next draw should save, for the draws after it."""
    finish: float
    """What it is worth to be sure of melding everything with the next draw."""
    feeding: float
    """What it costs to hand the next player a meld."""
    fresh_card: float
    """What an unseen card from the stock is worth: a pile card has to save more."""


@functools.lru_cache(maxsize=16)
def _solver_with(rules: MeldRules, surcharge: int) -> kernel.Solver:
    return kernel.Solver(tuple(value + surcharge for value in rules.values), rules._solver.runs)


class Outlook:
    """One seat's judgement of the hands that it could keep this turn."""

    def __init__(self, view: View, priorities: Priorities, *, must_discard: bool) -> None:
        rules = self._rules = view.rules.meld_rules
        self.priorities = priorities
        self.must_discard = must_discard
        self._solver = _solver_with(rules, priorities.surcharge)
        self._unit = rules.values[Rank.SEVEN.value - 1] + priorities.surcharge
        self._partners = partners(rules.runs)
        self._live = live_cards(view)._mask
        self._draw_chance = 1 / max(self._live.bit_count(), 1)

        rival = next_rival(view)
        self._picked_up, self._unseen = view.known[rival]._mask, view.unseen._mask
        hidden = view.hand_sizes[rival] - self._picked_up.bit_count()
        self._hold_chance = hidden / max(self._unseen.bit_count(), 1)

    def best_discard(self, hand: Hand, choices: Hand) -> tuple[float, Card]:
        """Return the least cost, the risk of feeding included, and the discard that gives it."""
        if len(hand) > _BIG_HAND:
            choices = choices & arrange(hand, self._rules).unmatched or choices
        left = {card: self._solver.deadwood(hand._mask ^ card._bit) for card in choices}
        return min(
            (self.cost(hand - card) + self.priorities.feeding * self.feeds(card), card)
            for card in sorted(left, key=left.__getitem__)[:_SHORTLIST]
        )

    def cost(self, hand: Hand) -> float:
        """Return what is unmatched in a hand, less what the live cards can be expected to mend."""
        priorities, chance, held = self.priorities, self._draw_chance, hand._mask
        now = self._solver.deadwood(held)
        if not now:
            return -priorities.finish
        if len(hand) > _BIG_HAND:
            return now / self._unit
        after = [self._after_drawing(held | card) for card in self._melding_draws(hand)]
        saved = chance * sum(now - left for left in after if left < now)
        unmatched = (now - priorities.draws * saved) / self._unit
        return unmatched - priorities.finish * chance * after.count(0)

    def finish_chance(self, hand: Hand) -> float:
        """Return the chance that the next draw lets a hand meld completely."""
        draws = self._melding_draws(hand)
        return self._draw_chance * sum(not self._after_drawing(hand._mask | card) for card in draws)

    def feeds(self, card: Card) -> float:
        """Return roughly the chance that the next player holds two cards that meld with this."""
        possible = self._picked_up | self._unseen
        ways = sum(
            self._hold_chance ** (pair & self._unseen).bit_count()
            for pair in self._partners[card.index]
            if pair & possible == pair
        )
        return min(ways, 1)

    def _melding_draws(self, hand: Hand) -> list[int]:
        """List the live cards that would meld with two cards of a hand."""
        held, wanted = hand._mask, 0
        for card in hand:
            for pair in self._partners[card.index]:
                if pair & held:
                    wanted |= pair
        return kernel.singles(wanted & self._live & ~held)

    def _after_drawing(self, held: int) -> int:
        """Return what is left unmatched after a good discard: if any card fits no meld, that."""
        solver = self._solver
        meldable = kernel.set_ranks(held) * kernel.ACES | kernel.in_runs(held, solver.starts)
        if stranded := held & ~meldable:
            return solver.deadwood(held) - max(map(solver.value, kernel.singles(stranded)))
        if not self.must_discard and not solver.deadwood(held):
            return 0
        return min(solver.deadwood(held ^ card) for card in kernel.singles(held))
