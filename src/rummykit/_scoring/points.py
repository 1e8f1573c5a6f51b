"""The outcome of a hand of which only the result was written down."""

from __future__ import annotations

import enum

from rummykit._cards.card import Card
from rummykit._cards.notation import letters_of
from rummykit._checks import brief, whole
from rummykit._errors import SetupError
from rummykit._hand.outcome import Ending, Outcome
from rummykit._hand.rule_set import RuleSet
from rummykit._melds.arrangement import Arrangement
from rummykit._words.errors import IllegalMoveError
from rummykit._words.play import say


def check_points(points: object) -> int:
    """Return the points that a caller gave for a hand."""
    return whole("points", points, 0, 10**9)


def check_ending(rules: RuleSet, ending: object) -> enum.StrEnum | None:
    """Return the way of winning a hand that a caller names, if they name one."""
    if ending is None:
        return None
    for way in rules._ways_to_win:
        if isinstance(ending, str) and letters_of(ending[:100]) == letters_of(way):
            return way
    ways = ", ".join(rules._ways_to_win)
    raise SetupError(f"A hand of this game is won by one of {ways}, not {brief(ending)}.")


def check_playing(rules: RuleSet, dealer: int, seat: int) -> None:
    """Refuse a hand entered for a seat that sat it out."""
    if seat not in rules._seats_in(dealer):
        raise IllegalMoveError(say("refusal.sits-out", seat=seat), "play.seat")


def dead_hand(rules: RuleSet) -> Outcome:
    """Return the outcome of a hand that nobody won."""
    return Outcome(ending=Ending.DEAD, winner=None, arrangements=[Arrangement()] * rules.players)


def won_hand(
    rules: RuleSet,
    dealer: int,
    winner: int,
    points: int,
    ending: enum.StrEnum | None,
    upcard: Card | None,
) -> Outcome:
    """Return the outcome of a hand won for these points.

    What each loser owed was not written down, so they share the payment as evenly as they can.
    """
    check_playing(rules, dealer, winner)
    ending = ending or rules._ways_to_win[0]
    items = rules._itemise(winner, points, ending, upcard)
    total, payments = sum(item.points for item in items), [0] * rules.players
    losers = sorted(set(rules._seats_in(dealer)) - {winner})
    for place, seat in enumerate(losers):
        share = (total + place) // len(losers)
        payments[seat] -= share
        payments[winner] += share
    nothing = [Arrangement()] * rules.players
    return Outcome(
        ending=ending, winner=winner, arrangements=nothing, items=items, payments=payments
    )
