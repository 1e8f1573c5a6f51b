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
    for way in rules.ways_to_win:
        if isinstance(ending, str) and letters_of(ending[:100]) == letters_of(way):
            return way
    ways = ", ".join(rules.ways_to_win)
    raise SetupError(f"A hand of this game is won by one of {ways}, not {brief(ending)}.")


def check_playing(rules: RuleSet, dealer: int, seat: int) -> None:
    """Refuse a hand entered for a seat that sat it out."""
    if seat not in rules._seats_in(dealer):
        raise IllegalMoveError(say("refusal.sits-out", seat=seat), "play.seat")


def dead_hand(rules: RuleSet) -> Outcome:
    """Return the outcome of a hand that nobody won."""
    return Outcome(ending=Ending.DEAD, winner=None, arrangements=[Arrangement()] * rules.players)


def possible_ending(
    rules: RuleSet, points: int, ending: enum.StrEnum | None, upcard: Card | None
) -> enum.StrEnum | None:
    """Refuse points that no cards could give, and return the ending to enter with them.

    Where none was given and an ordinary win cannot score them, it is the first way that can.
    """
    reasons = []
    for place, way in enumerate([ending] if ending else rules.ways_to_win):
        try:
            rules._check_points(points, way, upcard)
        except SetupError as error:
            reasons.append(str(error))
        else:
            return way if place else ending
    raise SetupError(f"No cards could give {points} points. {' '.join(reasons)}")


def won_hand(
    rules: RuleSet,
    dealer: int,
    winner: int,
    points: int,
    ending: enum.StrEnum | None,
    upcard: Card | None,
) -> Outcome:
    """Return the outcome of a hand won for these points, with the payments that they settle."""
    check_playing(rules, dealer, winner)
    losers = [seat for seat in rules._seats_in(dealer) if seat != winner]
    ending = ending or rules.ways_to_win[0]
    return rules.score_points(winner, points, ending=ending, losers=losers, upcard=upcard)
