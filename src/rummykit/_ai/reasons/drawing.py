"""Reasons at the start of a turn: to take the top of the pile, or to leave it."""

from __future__ import annotations

from collections.abc import Iterator

from rummykit._ai.log import has_draws_left
from rummykit._ai.moves import counting_cards, deadwood_after, would_meld
from rummykit._ai.reasons.option import Fact, Goal, Option, Situation, any_of, percent
from rummykit._cards.hand import NO_CARDS, Hand
from rummykit._games.gin.extra import GinExtra
from rummykit._hand.moves import Discard, GoOut, Knock, Pass, Take
from rummykit._hand.view import View
from rummykit._melds.solve import arrange, deadwood
from rummykit._words.coach import say
from rummykit._words.message import Message


def facts(own: Option, other: Option) -> Iterator[Fact]:
    """Yield what there is for and against taking, and for leaving the card."""
    take, sign = (own, 1) if own.move == Take() else (other, -1)
    at, after = own.at, take.after.view(own.at.view.seat)
    if gain := _gain_from_taking(at, after):
        yield Fact(sign * 3, gain)
    if loss := _against_taking(at, after):
        yield Fact(-3 if own is take else 1, [loss])  # What is said of this move comes first.
    if Pass() not in at.view.legal_moves():
        yield Fact(-sign * 2, _drawing(at))


def _least_deadwood(after: View) -> int:
    """Return the least deadwood that the turn can end with, before any second card."""
    if after.phase == "second_card":
        return deadwood(after.hand, after.rules)
    return min(deadwood_after(after, move) for move in after.legal_moves())


def _is_in_a_meld(view: View, after: View) -> bool:
    """Say whether the top of the pile makes any meld at all, even one that breaks another."""
    return any(view.pile[-1] in meld for meld in view.rules.meld_rules.melds(after.hand))


def _gain_from_taking(at: Situation, after: View) -> list[Message]:
    """Say what the top of the pile does for the hand, if anything."""
    view, card, moves = at.view, at.view.pile[-1], after.legal_moves()
    before, least = deadwood(view.hand, view.rules), _least_deadwood(after)
    may_end = any(isinstance(move, Knock | GoOut) for move in moves)
    if not least and (may_end or after.phase == "second_card"):
        return [say("why.take-finishes", card=card, goal=at.goal_words("finish"))]
    falls = {"card": card, "before": before, "after": least}
    if may_end and before > at.terms.knock_limit >= least:
        return [say("why.take-knocks", **falls), *_draws_after(at, after)]
    melds = would_meld(view, view.hand, card)
    if least < before and (melds or card not in arrange(after.hand, view.rules).unmatched):
        return [say("why.take-melds", **falls), *_draws_after(at, after)]
    if melds:
        return [say("why.take-extends", card=card), *_draws_after(at, after)]
    if Take() in moves and would_meld(view, after.hand, view.pile[-2]):
        return [say("why.take-under", card=card, under=view.pile[-2])]
    gains = [say("why.take-lowers", **falls)] if least < before else []
    if has_draws_left(view) and (new := at.outs(after.hand, "meld") - at.outs(view.hand, "meld")):
        gains.append(say("why.take-pairs", card=card, cards=any_of(new)))
    return gains


def _draws_after(at: Situation, after: View) -> list[Message]:
    """Name the draws that would help next turn, after a take and a sound discard."""
    if after.phase == "second_card":
        outs = at.outs(after.hand, "meld") if not at.known_draws else None
        return [say("why.outs", cards=any_of(outs))] if outs else []
    cards = [move.card for move in after.legal_moves() if isinstance(move, Discard)]
    if not cards or not has_draws_left(at.view):
        return []
    by_count = counting_cards(after.rules.meld_rules.runs)
    unmatched = {card: deadwood(after.hand - card, by_count) for card in cards}
    sound = [card for card in cards if unmatched[card] == min(unmatched.values())]
    sound.sort(key=lambda card: deadwood(after.hand - card, after.rules))
    goals: list[Goal] = ["finish", "meld"]
    for goal in goals:
        found = {card: at.outs(after.hand - card, goal) for card in sound}
        card = max(sound, key=lambda card: len(found[card]))
        if found[card]:
            words = at.goal_words(goal)
            return [say("why.take-then", card=card, cards=any_of(found[card]), goal=words)]
    return []


def _against_taking(at: Situation, after: View) -> Message | None:
    """Say what is wrong with the top of the pile, unless it makes a better meld."""
    view, card = at.view, at.view.pile[-1]
    saved = deadwood(view.hand, view.rules) - _least_deadwood(after)
    if would_meld(view, view.hand, card):
        return None if saved > 0 else say("why.take-no-lower", card=card)
    if _is_in_a_meld(view, after):
        return None if saved > 0 else say("why.take-breaks", card=card)
    return say("why.take-two" if after.phase == "second_card" else "why.take-idle", card=card)


def _drawing(at: Situation) -> list[Message]:
    """Say what the stock may bring."""
    view = at.view
    must_wait = not at.terms.dealer_first_turn_gin and view.seat == view.dealer
    finishing: Hand = NO_CARDS
    if not (must_wait and view.extra_as(GinExtra).turns < 2):
        finishing = at.outs(view.hand, "finish", view.taken if at.terms.keep_taken else NO_CARDS)
    melding, goal = at.outs(view.hand, "meld"), at.goal_words("finish")
    if at.known_draws:
        card = at.known_draws[0]
        known = say("why.draw-known", card=card)
        if card in finishing:
            return [known, say("why.known-finishes", card=card, goal=goal)]
        return [known, say("why.known-melds", card=card)] if card in melding else [known]
    if share := percent(at.share_of_draws(finishing)):
        return [say("why.draw-finishes", goal=goal, cards=any_of(finishing), percent=share)]
    if share := percent(at.share_of_draws(melding)):
        return [say("why.draw", cards=any_of(melding), percent=share)]
    return [say("why.draw-held", cards=any_of(melding)) if melding else say("why.draw-idle")]
