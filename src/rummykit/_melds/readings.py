"""Whether a table's rules allow a meld, and the melds that a group of cards can be read as."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rummykit._cards.card import Card, Rank
from rummykit._cards.hand import CardsLike
from rummykit._cards.wilds import Role, is_natural, read_claims, written
from rummykit._melds.meld import LONGEST_RUN, Meld, places_of, readings, run_of, set_of, stretch
from rummykit._words.message import Message
from rummykit._words.notation import say

if TYPE_CHECKING:
    from rummykit._melds.rules import MeldRules


def run_fits(first: Card, length: int, rules: MeldRules) -> bool:
    """Say whether a run may go where this one does, as to the ace."""
    last = first.rank + length - 1  # 14 is an ace above the king.
    return rules.runs == "wrap" or last <= (13 if rules.runs == "ace_low" else 14)


def fault(meld: Meld, rules: MeldRules, shown: object = ()) -> Message | None:
    """Return why the rules forbid a meld, if they do. ``shown`` is how to name its cards."""
    wilds, cards = [card for card, _ in meld.wilds], shown or (meld.label if meld.wilds else meld)
    naturals = meld.cards - wilds if wilds else meld.cards
    if ordinary := [card for card in wilds if not rules.is_wild(card)]:
        return say("notation.not-wild", cards=cards, card=ordinary[0])
    if meld.is_set and not rules.repeat_suits:
        if len(set(naturals)) < len(naturals):
            return say("notation.repeated-suit", cards=cards)
        if len(meld) > 4:
            return say("notation.long-set", cards=cards)
    if meld.is_run and len(meld) < rules.shortest_run:
        return say("notation.short-run", cards=cards, least=rules.shortest_run)
    if len(naturals) < rules.fewest_naturals:
        return say("notation.few-naturals", cards=cards, least=rules.fewest_naturals)
    if rules.most_wilds is not None and len(wilds) > rules.most_wilds:
        return say("notation.many-wilds", cards=cards, most=rules.most_wilds)
    first = places_of(meld)[0][1]
    if isinstance(first, Card) and not run_fits(first, len(meld), rules):
        code = "notation.ace-low" if rules.runs == "ace_low" else "notation.no-wrap"
        return say(code, cards=cards)
    return None


def read_group(group: CardsLike, rules: MeldRules) -> list[Meld] | Message:
    """Return the best ways to read a player's group, the likeliest first, or why there is none.

    There is one for its set, and one for each stretch of a suit that it could be a run on.
    """
    if isinstance(group, Meld):
        rules._mask_of(group.cards)
        return fault(group, rules) or [group]
    claims = read_claims(group)
    cards = [card for card, _ in claims]
    rules._mask_of(cards)
    shown: object = cards
    if any(role for _, role in claims):
        shown = " ".join([written(*claim, label=True) for claim in claims])
    if len(cards) < 3:
        return say("notation.short-meld", cards=shown) if cards else say("notation.empty-meld")
    fixed = [(card, role or (None if rules.is_wild(card) else card)) for card, role in claims]
    found = sorted(readings(fixed), key=lambda meld: (len(meld.wilds), list(meld) != cards))
    if not found:
        all_wild = all(card.is_joker or role for card, role in claims)
        return say("notation.all-wild" if all_wild else "notation.no-meld", cards=shown)
    faults = [fault(meld, rules, shown) for meld in found]
    return [meld for meld, why in zip(found, faults, strict=True) if not why] or faults[0] or []


def lengthened(meld: Meld, card: Card, rules: MeldRules) -> Iterator[tuple[Role, Meld]]:
    """Yield each allowed meld that one more card makes, after the card's role: top end first."""
    first, cards = places_of(meld)[0][1], list(meld)
    if isinstance(first, Rank):
        ways: list[tuple[Role, list[Card], Role]] = [(first, [*cards, card], first)]
    elif len(cards) < LONGEST_RUN:
        around = stretch(first, LONGEST_RUN)
        ways = [(around[len(cards)], [*cards, card], first)]
        if len(cards) < LONGEST_RUN - 1:  # The two ends of twelve cards are one place.
            ways.append((around[-1], [card, *cards], around[-1]))
    else:
        ways = []
    for role, grown, start in ways:
        if is_natural(card, role) or rules.is_wild(card):
            longer = set_of(grown, start) if isinstance(start, Rank) else run_of(grown, start)
            if not fault(longer, rules):
                yield role, longer


def joined(low: Meld, high: Meld, rules: MeldRules) -> Meld | None:
    """Return the one meld that two make as they stand, if the rules allow it."""
    first, second, cards = places_of(low)[0][1], places_of(high)[0][1], [*low, *high]
    if isinstance(first, Rank):
        both = set_of(cards, first) if second is first else None
    elif len(cards) <= LONGEST_RUN and second is stretch(first, len(low) + 1)[-1]:
        both = run_of(cards, first)
    else:
        both = None
    return both if both and not fault(both, rules) else None
