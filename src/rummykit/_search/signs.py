"""What a seat's play has shown of its hand, and of its style."""

from __future__ import annotations

from typing import NamedTuple

from rummykit._cards.card import Card
from rummykit._cards.hand import mask_of
from rummykit._hand.moves import Discard, Draw, Pass, Take
from rummykit._hand.outcome import Outcome
from rummykit._hand.view import View
from rummykit._melds import kernel
from rummykit._melds.solve import deadwood
from rummykit._search.families import family_of, limit_of, shapes_for


class Signs(NamedTuple):
    """Masks of cards, in the order that the sampler's ``Suspect`` takes them, and the limit."""

    known: int
    """Seen to go into the hand."""
    thrown: int
    """Discarded by this seat."""
    passed: int
    """Left on the pile when this seat could have taken them."""
    recent: int
    """The last of each of those."""
    dearer: int
    """Worth more than the last discard."""
    same_rank: int
    """Of the rank of one of its discards."""
    beside: int
    """Next, in its suit, to one of its discards."""
    live: int
    """In the stock or a hidden hand."""
    withheld: int
    """In the reader's hand, unknown to this seat, which may wait for them in vain."""
    useful: int
    """Wanted by the reader's melds, so that they could be laid off."""
    limit: int
    """The most deadwood with which it could have ended the hand."""


class Refusals(NamedTuple):
    """The cards that a seat has let go, oldest first."""

    thrown: list[Card]
    passed: list[Card]


def refusals(view: View, seat: int) -> Refusals:
    """Read them from the hand's log or, without one, guess them from the order of the pile."""
    found = Refusals([], [])
    if not view.log:
        seats = len(view.hand_sizes)
        for depth, card in enumerate(reversed(view.pile), 1 + len(view.taken)):
            thrower = (view.turn - depth) % seats
            if thrower == seat and not _is_the_upcard(view, card):
                found.thrown.insert(0, card)
            elif (thrower + 1) % seats == seat and (depth > 1 or view.phase == "discard"):
                found.passed.insert(0, card)
        return found
    # The pile can be followed backwards from where it stands, as far as the last turnover.
    pile = list(view.pile)
    for mover, move, cards in reversed(view.log):
        if isinstance(move, Discard):
            del pile[-1:]
            if mover == seat:
                found.thrown.insert(0, move.card)
        elif isinstance(move, Take):
            pile += cards
        elif isinstance(move, Draw | Pass) and mover == seat and pile:
            found.passed.insert(0, pile[-1])
    return found


def _is_the_upcard(view: View, card: Card) -> bool:
    return card is view.pile[0] and not view.known_stock and not any(view.known)


def turns_taken(view: View, seat: int) -> int:
    """Count the turns that a seat has finished or, without a log, the fewest that it can have."""
    if view.log:
        return sum(entry.seat == seat and isinstance(entry.move, Discard) for entry in view.log)
    seats = len(view.hand_sizes)
    gone = len(view.pile) + len(view.known_stock) + sum(map(len, view.known))
    turns = max(gone - 1, 0) + (52 if view.known_stock else 0)
    return (turns + seats - 1 - (view.turn - 1 - seat) % seats) // seats


def signs_of(view: View, seat: int) -> Signs:
    """Gather what a seat has shown."""
    thrown, passed = refusals(view, seat)
    rules, known = view.rules.meld_rules, view.known[seat]._mask
    shapes, own = shapes_for(rules), view.hand._mask
    # A card that was let go and later taken says nothing now.
    thrown_mask, passed_mask = (mask_of(set(cards)) & ~known for cards in (thrown, passed))
    last_value = rules.value(thrown[-1]) if thrown else max(rules.values)
    return Signs(
        known=known,
        thrown=thrown_mask,
        passed=passed_mask,
        recent=mask_of({*thrown[-1:], *passed[-1:]}),
        dearer=rules._solver.worth_at_least(last_value + 1),
        same_rank=_whole_ranks(thrown_mask),
        beside=kernel.up(thrown_mask) | kernel.down(thrown_mask),
        live=view.unseen._mask,
        withheld=own & ~view.known[view.seat]._mask,
        useful=shapes.wanted(own ^ shapes.loose(own)),
        limit=limit_of(view),
    )


def _whole_ranks(cards: int) -> int:
    return ((cards | cards >> 13 | cards >> 26 | cards >> 39) & kernel.SUIT) * kernel.ACES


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
        odds = min(max(odds * _evidence(view, outcome, rival), 1 / _SUREST), _SUREST)
    for _ in range(_FIRST_FEW, min(turns_taken(view, rival), 16)):
        odds *= _ANOTHER_TURN
    return odds / (1 + odds)


def _evidence(view: View, outcome: Outcome, rival: int) -> float:
    shown = outcome.arrangements[rival]
    if outcome.knocker != rival:
        could = deadwood(shown.cards, view.rules) <= limit_of(view)
        return _SAT_ON_A_KNOCK if could else _COULD_NOT_KNOCK
    if not shown.deadwood:
        return _WENT_GIN
    # Anyone knocks while the other hand is still raw.
    caught = deadwood(outcome.arrangements[view.seat].cards, view.rules)
    return _KNOCKED_EARLY if caught > 2 * view.rules.hand_size else _KNOCKED_LATE
