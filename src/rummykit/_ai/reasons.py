"""Why a move is worth what it is. Each sentence is a fact, or a figure from the search."""

from __future__ import annotations

from rummykit._ai.belief import Odds
from rummykit._ai.moves import deadwood_after, would_meld
from rummykit._ai.policy import shapes_for
from rummykit._ai.search import Ranking, Valuation
from rummykit._cards.card import Card
from rummykit._cards.hand import Hand, hand_of
from rummykit._games.base import terms_of
from rummykit._games.terms import Terms
from rummykit._hand.moves import Discard, Draw, GoOut, Knock, Pass, Take, move_words
from rummykit._hand.view import View
from rummykit._melds.solve import deadwood
from rummykit._words.coach import say
from rummykit._words.message import Message, series


def reason(view: View, ranking: Ranking, valued: Valuation) -> Message:
    """Say why a move is worth what it is, and whether the call is close."""
    terms = terms_of(view.rules, view.extra)
    parts = _facts(view, terms, ranking.odds, valued) if terms else []
    parts = parts or [_often("why.other", "why.other-loses", valued.wins)]
    best, *others = ranking.valuations
    for other in others if valued is best else [valued]:
        gap, margin = other.gap_to(best)
        if gap < margin:
            parts.append(
                say("why.close", move=move_words((other if valued is best else best).move))
            )
            break
    return say("why", parts=parts)


def _facts(view: View, terms: Terms, odds: Odds, valued: Valuation) -> list[Message]:
    move = valued.move
    after = view.sample(0).apply(move)  # Nothing that is read from it hangs on a hidden card.
    ends = [after.apply(then) for then in after.legal_moves()] if move == Take() else []
    if all(end.phase == "dead" for end in ends or [after]):
        return [say("why.pass-dead")]
    match move:
        case Take():
            return [_taking(view, terms)]
        case Draw():
            return [_drawing(view, odds)]
        case Pass():
            return [say("why.pass", card=view.pile[-1])]
        case Discard(card):
            return _discarding(view, terms, odds, card, after.phase != "last_discard")
        case Knock() if left := deadwood_after(view, move):
            return [_often("why.knock", "why.knock-safe", valued.undercut or 0, deadwood=left)]
        case Knock():
            return [say("why.gin")]
        case GoOut():
            return [say("why.out")]
    return []


def _often(code: str, seldom: str, chance: float, **params: object) -> Message:
    """Give a chance as a percentage or, if that would be 0, in other words."""
    percent = round(100 * chance)
    return say(code, percent=percent, **params) if percent else say(seldom, **params)


def _least_after_discard(view: View, hand: Hand, kept: Hand) -> int:
    return min(deadwood(hand - card, view.rules) for card in hand - kept)


def _taking(view: View, terms: Terms) -> Message:
    card, before = view.pile[-1], deadwood(view.hand, view.rules)
    hand, melds = view.hand | card, would_meld(view, view.hand, card)
    if terms.one_card_turns or view.phase == "second_card":
        after = _least_after_discard(view, hand, view.taken | card if terms.keep_taken else Hand())
    elif melds:
        after = deadwood(hand, view.rules)
    elif len(view.pile) > 1 and would_meld(view, hand, view.pile[-2]):
        return say("why.take-under", card=card, under=view.pile[-2])
    else:
        return say("why.take-two", card=card)
    if after >= before:
        return say("why.take-extends" if melds else "why.take-idle", card=card)
    code = "why.take-melds" if melds else "why.take-lowers"
    return say(code, card=card, before=before, after=after)


def _outs(view: View, hand: Hand, odds: Odds) -> Hand:
    wanted = shapes_for(view.rules.meld_rules).wanted(hand._mask) & odds.live
    return Hand(card for card in hand_of(wanted) if would_meld(view, hand, card))


def _drawing(view: View, odds: Odds) -> Message:
    if known := view.known_stock or (() if view.stock_size else view.pile):
        return say("why.draw-known", card=known[0])
    if outs := _outs(view, view.hand, odds):
        chance = sum(odds.next_draw[card.index] for card in outs) / 1000
        return _often("why.draw", "why.draw-held", chance, cards=series(list(outs), "or"))
    return say("why.draw-idle")


def _discarding(view: View, terms: Terms, odds: Odds, card: Card, may_draw: bool) -> list[Message]:
    rules, kept = view.rules.meld_rules, view.hand - card
    left, seat = deadwood(kept, rules), (view.seat + 1) % len(view.hand_sizes)
    least = _least_after_discard(view, view.hand, view.taken if terms.keep_taken else Hand())
    if left > deadwood(view.hand, rules):
        parts = [say("why.breaks", deadwood=left, least=least)]
    else:
        parts = [say("why.keeps", deadwood=left)]
    finishes = [move for move in view.legal_moves() if isinstance(move, Knock | GoOut)]
    if any(not deadwood_after(view, move) for move in finishes):
        parts.append(say("why.misses-finish"))
    elif may_draw and (outs := _outs(view, kept, odds)):
        finishing = Hand(out for out in outs if rules.discards_within(kept | out, 0))
        cards = series(list(finishing or outs), "or")
        parts.append(say("why.finishing-outs" if finishing else "why.outs", cards=cards))
    chance = odds.next_melds[card.index] / 1000
    return [*parts, _often("why.feeds", "why.safe", chance, seat=seat, card=card)]
