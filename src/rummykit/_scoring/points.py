"""The outcome of a hand of which only the result was written down."""

from __future__ import annotations

import enum
from collections.abc import Mapping

import attrs

from rummykit._cards.card import Card
from rummykit._cards.notation import letters_of
from rummykit._checks import brief, whole
from rummykit._errors import SetupError
from rummykit._hand.outcome import Ending, Outcome, Payment, ScoreItem
from rummykit._hand.rule_set import RuleSet
from rummykit._melds.arrangement import Arrangement
from rummykit._words.errors import IllegalMoveError, NoSuchScoreError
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


def possible_ending(
    rules: RuleSet, winner: int, points: int, ending: enum.StrEnum | None, upcard: Card | None
) -> enum.StrEnum | None:
    """Refuse points that no cards could give, and return the ending to enter with them.

    Where none was given and an ordinary win cannot score them, it is the first way that can.
    """
    reasons = []
    for place, way in enumerate([ending] if ending else rules._ways_to_win):
        try:
            rules._itemise(winner, points, way, upcard)
        except NoSuchScoreError as error:
            reasons.append(str(error))
        else:
            return way if place else ending
    raise SetupError(f"No cards could give {points} points. {' '.join(reasons)}")


def items_as_written(
    rules: RuleSet, winner: int, points: int, ending: str, upcard: Card | None
) -> list[ScoreItem]:
    """List the items of a hand won for these points, whether or not any cards could give them."""
    try:
        return rules._itemise(winner, points, ending, upcard)
    except NoSuchScoreError as error:
        return list(error.as_written)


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
    ending = ending or rules._ways_to_win[0]
    items = items_as_written(rules, winner, points, ending, upcard)
    playing = rules._seats_in(dealer)
    outcome = Outcome(
        ending=ending,
        winner=winner,
        arrangements=[Arrangement()] * rules.players,
        items=items,
        payments=[None if seat in playing else 0 for seat in range(rules.players)],
    )
    # Only the game knows how penalties are paid, or if each of several losers pays in full.
    if rules.lowest_wins or (len(playing) > 2 and rules._overrides("score")):
        return outcome
    return with_payments(outcome, {winner: outcome.points[winner]})


def with_payments(outcome: Outcome, known: Mapping[int, int]) -> Outcome:
    """Fill in these payments, the winner's among them, and any that then follow.

    If the losers' cannot add up to the winner's, the outcome is left as it was.
    """
    paid: list[Payment] = [known.get(seat, own) for seat, own in enumerate(outcome.payments)]
    owing, owed = paid.count(None), sum(own for own in paid if own is not None)
    if owed < 0 or (owed and not owing):
        return outcome
    if owing == 1 or not owed:
        paid = [-owed if own is None else own for own in paid]
    return attrs.evolve(outcome, payments=paid)
