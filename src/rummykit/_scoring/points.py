"""The outcome of a hand of which only the result was written down."""

from __future__ import annotations

import enum

from rummykit._cards.card import Card
from rummykit._cards.notation import tidy
from rummykit._checks import brief, whole
from rummykit._errors import SetupError
from rummykit._hand.outcome import Ending, Outcome
from rummykit._hand.rule_set import RuleSet
from rummykit._melds.arrangement import Arrangement


def check_points(points: object) -> int:
    """Return the points that a caller gave for a hand."""
    return whole("points", points, 0, 10**9)


def check_ending(rules: RuleSet, ending: object) -> enum.StrEnum | None:
    """Return the way of winning a hand that a caller names, if they name one."""
    if ending is None:
        return None
    for way in rules._ways_to_win:
        if isinstance(ending, str) and _folded(ending[:100]) == _folded(way):
            return way
    ways = ", ".join(rules._ways_to_win)
    raise SetupError(f"A hand of this game is won by one of {ways}, not {brief(ending)}.")


def _folded(ending: str) -> str:
    return "".join(filter(str.isalnum, tidy(ending)))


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
    ending = ending or rules._ways_to_win[0]
    items = rules._itemise(winner, points, ending, upcard)
    total, payments = sum(item.points for item in items), [0] * rules.players
    losers = [seat for seat in range(rules.players) if seat != winner]
    for place, seat in enumerate(losers):
        share = (total + place) // len(losers)
        payments[seat] -= share
        payments[winner] += share
    nothing = [Arrangement()] * rules.players
    return Outcome(
        ending=ending, winner=winner, arrangements=nothing, items=items, payments=payments
    )
