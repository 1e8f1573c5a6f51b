"""Holding a hand's result, as it was written down, to whatever is known of its cards."""

from __future__ import annotations

import enum
from typing import TYPE_CHECKING

import attrs

from rummykit._hand.outcome import Ending, ending_words, with_payments
from rummykit._match.noted_moves import refusal
from rummykit._scoring.points import dead_hand, possible_ending, won_hand
from rummykit._words.message import Message
from rummykit._words.transcript import say

if TYPE_CHECKING:
    from rummykit._match.seen_hand import Entry, SeenHand


def with_result(hand: SeenHand) -> SeenHand:
    """Return the hand with the outcome that its written result, if it has one, gives."""
    entry, rules = hand.result, hand.deal.state.rules
    if entry is None:
        return hand
    if entry.seat is None:
        written = dead_hand(rules)
    else:
        ending = entry.ending or _ending_for(hand, entry.seat)
        written = won_hand(rules, hand.dealer, entry.seat, entry.points or 0, ending, hand.upcard)
    return held_to_result(attrs.evolve(hand, written=written))


def held_to_result(hand: SeenHand) -> SeenHand:
    """Check any written result, and add to it what the cards tell of its payments."""
    if hand.written is None:
        return hand
    _check(hand, hand.written.ending)
    owed = _seen_payments(hand)
    return attrs.evolve(hand, written=with_payments(hand.written, owed)) if owed else hand


def proved_ending(hand: SeenHand) -> enum.StrEnum | None:
    """Refuse the points just written if no cards could give them.

    Return the ending that they prove, if it is not the one that was assumed.
    """
    entry, written, played = hand.entries[-1], hand.written, hand.deal.state.outcome
    if written is None or entry.seat is None or hand.outcome is not written:
        return None  # The cards have scored the hand, and they agree.
    owed = _seen_payments(hand)
    if any(written.payments[seat] != paid for seat, paid in owed.items()):
        raise refusal("owed", points=entry.points, owed=-sum(owed.values()))
    if _sure_ending(hand) in (Ending.GIN, Ending.BIG_GIN) and hand.unshown == [entry.seat]:
        counted = attrs.evolve(entry, points=_points(hand))  # The defender's cards settle it.
        if counted != entry:
            said = {"written": _in_words(entry), "counted": _in_words(counted)}
            raise refusal("disagree", number=hand.deal.number, **said)
    knocker_seen = played and played.knocker not in (None, *hand.unshown)
    is_sure = entry.ending or knocker_seen or _ending_for(hand, entry.seat)
    rules, ending = hand.deal.state.rules, written.ending if is_sure else None
    way = possible_ending(rules, entry.points or 0, ending, hand.upcard)
    return None if is_sure else way


def says_big_gin(hand: SeenHand) -> bool:
    """Say whether play ended in big gin, and the written result names that or has its points."""
    entry, played = hand.result, hand.deal.state.outcome
    if not (entry and played and played.ending == Ending.BIG_GIN):
        return False
    is_counted = hand.unshown == [played.winner] and not entry.ending
    return entry.ending == Ending.BIG_GIN or (is_counted and entry.points == _points(hand))


def _points(hand: SeenHand) -> int | None:
    """Return what would be written down for the cards in play: the points, without any boxes."""
    rules, played = hand.deal.state.rules, hand.deal.state.outcome
    if played is None or (winner := played.winner) is None:
        return None
    boxes = won_hand(rules, hand.dealer, winner, 0, played.ending, hand.upcard)
    return played.points[winner] - boxes.points[winner]


def _seen_payments(hand: SeenHand) -> dict[int, int]:
    """Return the payment of each loser whose own cards settle it, and are known."""
    if not hand.unshown or _sure_ending(hand) != Ending.RUM:
        return {}
    played = hand.deal.state.rules.score(hand.deal.state)  # Afresh, for any cards just shown.
    known = enumerate(played.payments)
    return {seat: paid for seat, paid in known if seat not in (played.winner, *hand.unshown)}


def _sure_ending(hand: SeenHand) -> enum.StrEnum | None:
    """Return how play ended, if no card that is still unshown could change that or the winner."""
    outcome = hand.deal.state.outcome
    if outcome is None or not hand.unshown or outcome.ending == Ending.DEAD:
        return None if outcome is None else outcome.ending
    if hand.deal.state.rules._overrides.score:
        return None
    said_gin = hand.last and str(hand.last.noted).startswith("gin")
    is_gin = outcome.ending == Ending.GIN and (said_gin or outcome.knocker not in hand.unshown)
    return outcome.ending if is_gin or outcome.ending in (Ending.RUM, Ending.BIG_GIN) else None


def _ending_for(hand: SeenHand, winner: int) -> enum.StrEnum | None:
    """Return what play tells of the way in which a seat won."""
    outcome, sure = hand.deal.state.outcome, _sure_ending(hand)
    if outcome is None or sure not in (None, Ending.DEAD):
        return sure
    return Ending.UNDERCUT if outcome.knocker not in (None, winner) else None


def _check(hand: SeenHand, written_ending: enum.StrEnum) -> None:
    """Refuse a written result that the cards contradict."""
    state, entry = hand.deal.state, hand.result
    if state.outcome is None or entry is None:
        return
    played, ending = state.outcome, _sure_ending(hand)
    if ending is None:
        knocked = played.knocker in (None, entry.seat)
        agrees = entry.seat is not None and (
            played.knocker is None or knocked != (written_ending == Ending.UNDERCUT)
        )
        counted = say("noted.ended", seat=state.turn if played.knocker is None else played.knocker)
    elif played.winner is None:
        agrees, counted = entry.seat is None, say("noted.no-score")
    else:
        agrees = entry.seat == played.winner and entry.ending in (None, ending)
        counted = say("noted.won-by", seat=played.winner, ending=ending_words(ending))
        if not hand.unshown:
            points = _points(hand)
            agrees = agrees and entry.points == points
            counted = _in_words(
                attrs.evolve(entry, seat=played.winner, points=points, ending=ending)
            )
    if not agrees:
        raise refusal(
            "disagree", number=hand.deal.number, written=_in_words(entry), counted=counted
        )


def _in_words(entry: Entry) -> Message:
    if entry.seat is None:
        return say("noted.no-score")
    if entry.ending is None:
        return say("noted.result", seat=entry.seat, points=entry.points)
    ending = ending_words(entry.ending)
    return say("noted.result-by", seat=entry.seat, points=entry.points, ending=ending)
