"""Picking the facts to tell of a move, and saying how sure its rank is."""

from __future__ import annotations

from collections.abc import Iterable

from rummykit._ai.certainty import plays_as_usual, wins_match
from rummykit._ai.playouts import typical_points
from rummykit._ai.reasons import discarding, drawing, ending
from rummykit._ai.reasons.option import Fact, Option, Situation, against, percent, weightiest
from rummykit._ai.search import Ranking, Valuation
from rummykit._games.base import terms_of
from rummykit._hand.moves import GoOut, Knock, Take, move_phrase
from rummykit._hand.view import View
from rummykit._words.coach import say
from rummykit._words.message import Message

# A fact that weighs less than this is told only for want of a better.
_SLIGHT = 0.5
# Moves are called close only within this share of the points that a hand typically scores.
_CLOSE = 0.04


def reason(view: View, ranking: Ranking, own: Valuation) -> Message:
    """Compare a move with the best or, if it is the best, with the next."""
    best, *rest = ranking.valuations
    other = best if own is not best else next(iter(rest), None)
    doubt = other and _doubt(view, best, other if own is best else own, other)
    terms = terms_of(view.rules, view.extra)
    if other and terms and plays_as_usual(view):
        at = Situation(view, terms, ranking)
        explain = _for_the_best if own is best else _for_another
        parts = explain(Option(at, own), Option(at, other), is_level=bool(doubt))
    elif share := percent(own.wins):
        parts = [say("why.other", percent=share)]
    else:
        parts = [say("why.other-loses")]
    return say("why", parts=[*dict.fromkeys(parts), *([doubt] if doubt else [])])


def _doubt(view: View, best: Valuation, worse: Valuation, named: Valuation) -> Message | None:
    """Say so if the search cannot tell two moves apart, naming one of them."""
    gap, margin, _ = worse.gap_to(best)
    points, move = best.points - worse.points, move_phrase(named.move)
    if gap > margin:
        return None
    if not margin:
        return say("why.same", move=move)
    if abs(points) <= _CLOSE * typical_points(view.rules):
        return say("why.close", move=move)
    return say("why.noise", move=move)


def _for_the_best(own: Option, other: Option, *, is_level: bool) -> list[Message]:
    """Give the best move's reasons: first why to end the hand or not, and then why this card."""
    at, parts = own.at, _what_it_does(own)
    opposite = next(
        (v for v in at.ranking.valuations if isinstance(v.move, Knock | GoOut) != own.ends_hand),
        None,
    )
    if opposite is None:
        limit = at.terms.knock_limit
        if (
            own.discard
            and at.limit_is_lowered
            and limit < own.deadwood <= at.view.rules.deadwood_limit
        ):
            parts.append(say("why.over-limit", limit=limit, deadwood=own.deadwood))
        return parts + _compared(own, other, 1, is_level=is_level)
    rival = other if other.valued is opposite else Option(at, opposite)
    if rival.ends_hand and rival.deadwood:
        parts.insert(0, say("why.no-knock", deadwood=rival.deadwood))
    elif rival.ends_hand:
        parts.insert(0, say("why.no-finish", goal=at.goal_words("finish")))
    parts += _compared(own, rival, 1, is_level=is_level and rival is other and own.ends_hand)
    if doubled := ending.doubling(own, own if own.ends_hand else rival):
        parts.append(doubled)
    return parts if rival is other else parts + _compared(own, other, 1, is_level=False, most=1)


def _for_another(own: Option, best: Option, *, is_level: bool) -> list[Message]:
    """Say what a move loses beside the best."""
    return _what_it_does(own) + _compared(own, best, -1, is_level=is_level)


def _what_it_does(option: Option) -> list[Message]:
    """Say how a move ends the hand, if it does."""
    if option.ends_hand:
        return [ending.description(option)]
    return [say("why.pass-dead")] if option.dies else []


def _compared(
    own: Option, other: Option, side: int, *, is_level: bool, most: int = 2
) -> list[Message]:
    """Speak of one move, and tell what favours it (``side`` 1) or the other (-1).

    If they are level, tell one fact for each.
    """
    good, bad = (own, other) if side > 0 else (other, own)
    view, ranking = own.at.view, own.at.ranking
    if wins_match(view, ranking, good.valued) and not wins_match(view, ranking, bad.valued):
        return [say("why.wins-match" if side > 0 else "why.misses-match")]
    if good.ends_hand and not good.deadwood and (bad.deadwood or not bad.ends_hand):
        return [] if side > 0 else [say("why.misses-finish")]
    if own.dies and other.dies:
        return []

    facts = list(_facts(own, other))
    for_good = weightiest(facts, side)
    for_bad = [fact for fact in weightiest(facts, -side)[:1] if is_level and _is_telling(fact)]
    for_good = [*filter(_is_telling, for_good)][: 1 if for_bad else most] or for_good[:1]
    for_good = for_good or _failing_facts(own, other, side, is_level)
    pros, cons = (
        [words for fact in told for words in fact.sentences]
        for told in ((for_good, for_bad) if side > 0 else (for_bad, for_good))
    )
    joint = [say("why.but")] if pros and cons and is_level else []
    return [*pros, *joint, *cons, *_by_the_score(own, other, side)]


def _is_telling(fact: Fact) -> bool:
    return abs(fact.weight) >= _SLIGHT


def _facts(own: Option, other: Option) -> Iterable[Fact]:
    """Return whatever tells two moves apart."""
    if own.ends_hand and other.ends_hand:
        return [discarding.deadwood_left(own, other)]
    if own.ends_hand or other.ends_hand:
        return [*ending.facts(own, other), *ending.outcomes(own, other)]
    if own.dies or other.dies:
        return [Fact(1, [say("why.or-dead", move=other.words)])] if other.dies else []
    if own.discard and other.discard:
        return discarding.facts(own, other, own.discard, other.discard)
    return drawing.facts(own, other) if Take() in (own.move, other.move) else []


def _failing_facts(own: Option, other: Option, side: int, is_level: bool) -> list[Fact]:
    """With no fact for the better move, say what each discard might make, and how playouts went."""
    prospects = []
    if own.discard and other.discard and own.will_draw:
        prospects = discarding.prospects(own.at, own.discard, other.discard)
    if prospects and is_level and side > 0:
        return prospects
    return weightiest(prospects, side) + weightiest(ending.outcomes(own, other), side)[:1]


def _by_the_score(own: Option, other: Option, side: int) -> list[Message]:
    """Say so if the better move makes fewer points, and is ranked by the chance of the match."""
    pair = own.valued, other.valued
    ours, theirs = (round(min(max(100 * (v.match_wins or 0), 0.1), 99.9), 1) for v in pair)
    if side * (ours - theirs) > 0 and side * (other.valued.points - own.valued.points) >= 0.5:
        return [against("why.score", other, (ours, theirs))]
    return []
