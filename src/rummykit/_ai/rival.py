"""Judging what kind of player the other one is, in a game with a knock."""

from __future__ import annotations

import math

from rummykit._ai.log import turns_taken
from rummykit._ai.moves import next_rival
from rummykit._ai.policy import Rivals, Style, family_of, limit_of
from rummykit._ai.weights import WEIGHTS
from rummykit._hand.moves import Discard
from rummykit._hand.outcome import Outcome
from rummykit._hand.view import View
from rummykit._melds.solve import deadwood

# By style, the odds that a stranger is of each kind.
_AT_FIRST: dict[Style | None, Rivals] = {
    "eager": {"eager": 1},
    "patient": {"careful": 8, "expert": 3},
    None: {"eager": 11, "careful": 8, "expert": 3},
}
# People change their ways, so after each hand there is this chance of a stranger again.
_CHANGE = 0.005


def rivals_of(view: View, style: Style | None) -> Rivals:
    """Return the chance of each kind of opponent, from how the match has been played so far."""
    if not limit_of(view):  # A forced knock is no sign of style.
        return {family_of(view): 1.0}
    rival, stranger = next_rival(view), _shares(_AT_FIRST[style])
    chances, habits = stranger, WEIGHTS["habits"]
    for outcome in view.outcomes:
        shown = {seat for seat, hand in outcome._shown() if hand.cards}
        if shown >= {rival, view.seat}:  # One may have sat out, or gone unseen.
            seen = conduct(view, outcome, rival)
            chances = _shares({kind: p * habits[kind][seen] for kind, p in chances.items()})
            chances = {kind: p + _CHANGE * stranger[kind] for kind, p in chances.items()}
    turns, values = turns_taken(view, rival), first_discards(view, rival)
    odds: Rivals = {}
    for kind, chance in chances.items():
        thrown = math.prod(habits[kind]["first_discards"][value] for value in values)
        odds[kind] = chance * thrown * habits[kind]["lasts"][: turns + 1][-1]
    return _shares(odds)


def _shares(odds: Rivals) -> Rivals:
    return {kind: each / math.fsum(odds.values()) for kind, each in odds.items()}


def first_discards(view: View, rival: int) -> list[int]:
    """List the values, up to 10, of a seat's first four discards. Low ones show a play for gin."""
    cards = [move.card for seat, move, _ in view.log if seat == rival and isinstance(move, Discard)]
    return [min(view.rules.meld_rules.value(card), 10) for card in cards[:4]]


def conduct(view: View, outcome: Outcome, rival: int) -> str:
    """Name what the other player did at the end of a hand."""
    shown, limit = outcome.arrangements[rival], limit_of(view)
    if outcome.knocker != rival:
        if outcome.winner is None:
            return "let_it_die"
        return "sat_on_a_knock" if deadwood(shown.cards, view.rules) <= limit else "could_not_knock"
    if not shown.deadwood:
        return "went_gin"
    # Anyone knocks while the other hand is still raw.
    caught = deadwood(outcome.arrangements[view.seat].cards, view.rules)
    if caught > 2 * view.rules.hand_size:
        return "knocked_early"
    return "knocked_midway" if caught > limit else "knocked_late"
