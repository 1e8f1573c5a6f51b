"""Reasons for one discard over another: what each keeps, and what it gives the next player."""

from __future__ import annotations

from collections.abc import Iterator

from rummykit._ai.log import read_log
from rummykit._ai.moves import counting_cards, next_rival, partners, would_meld
from rummykit._ai.policy import shapes_for
from rummykit._ai.reasons.option import (
    Fact,
    Goal,
    Option,
    Situation,
    against,
    any_of,
    percent,
    weightiest,
)
from rummykit._cards.card import Card
from rummykit._cards.hand import Hand, hand_of
from rummykit._melds.solve import deadwood
from rummykit._words.coach import say
from rummykit._words.message import Message, series

# The weight of a fact, for each point of percentage or of deadwood.
_DRAWS: dict[Goal, float] = {"finish": 1.0, "knock": 0.3, "meld": 0.5}
_FEEDS_FINISH, _FEEDS, _DEADWOOD = 1.2, 0.15, 0.5
# Chances that differ by fewer points of percentage may differ only by the luck of the sample.
_NOISE = 3
# A card that melds for the next player this often, in percent, is called dangerous and not safe.
_DANGEROUS = 20


def facts(own: Option, other: Option, card: Card, other_card: Card) -> Iterator[Fact]:
    """Yield what tells apart two moves that discard these cards."""
    at = own.at
    by_count = counting_cards(at.view.rules.meld_rules.runs)
    unmatched = [deadwood(at.view.hand - each, by_count) for each in (card, other_card)]
    if gap := unmatched[1] - unmatched[0]:
        yield Fact(10 * gap, [say("why.in-meld", card=other_card if gap > 0 else card)])
    yield deadwood_left(own, other)
    kept = [fact for goal in _DRAWS if (fact := _draws_kept(own, other, goal))]
    for side in 1, -1:  # The goals overlap, so each move gets only its best.
        yield from weightiest(kept, side)[:1]
    yield from _danger(at, other, card, other_card)


def deadwood_left(own: Option, other: Option) -> Fact:
    """Compare the deadwood that two moves leave."""
    counts = own.deadwood, other.deadwood
    return Fact(_DEADWOOD * (counts[1] - counts[0]), [against("why.deadwood", other, counts)])


def _draws_kept(own: Option, other: Option, goal: Goal) -> Fact | None:
    """Name the draws for a goal that only the move with more of them keeps."""
    at, ours, theirs = own.at, own.outs(goal), other.outs(goal)
    shares = percent(at.share_of_draws(ours)), percent(at.share_of_draws(theirs))
    weight = _DRAWS[goal] * (shares[0] - shares[1])
    verb, cards = ("keeps", ours - theirs) if weight > 0 else ("loses", theirs - ours)
    if abs(shares[0] - shares[1]) < 2 or not cards:
        return None
    named = {"goal": at.goal_words(goal), "cards": any_of(cards)}
    if goal == "knock" and min(own.deadwood, other.deadwood) <= at.terms.knock_limit:
        words = against(f"why.{verb}-knock", other, (own.deadwood, other.deadwood))
    elif all(shares) and not at.known_draws:
        words = against(f"why.{verb}-chance", other, shares, **named)
    else:
        words = say(f"why.{verb}-outs", move=other.words, **named)
    return Fact(weight, [words])


def prospects(at: Situation, card: Card, other_card: Card) -> list[Fact]:
    """Say of each discard what it might have made. Only the sign of these weights matters."""
    first, second = _prospect(at, card), _prospect(at, other_card)
    both = {"card": card, "other_card": other_card}
    if first.code == second.code == "why.lone":
        return [Fact(0, [say("why.both-lone", **both)])]
    if (
        first.code == second.code == "why.paired"
        and first.params["cards"] == second.params["cards"]
    ):
        return [Fact(0, [say("why.both-paired", cards=first.params["cards"], **both)])]
    return [
        Fact(1 if first.code == "why.lone" else -1, [first]),
        Fact(-1 if second.code == "why.lone" else 1, [second]),
    ]


def _prospect(at: Situation, card: Card) -> Message:
    """Say whether a card of the hand melds, or could with one draw."""
    rest = at.view.hand - card
    if would_meld(at.view, rest, card):
        return say("why.in-meld", card=card)
    outs = Hand(draw for draw in at.live if would_meld(at.view, rest | draw, card))
    return say("why.paired", card=card, cards=any_of(outs)) if outs else say("why.lone", card=card)


def _danger(at: Situation, other: Option, card: Card, other_card: Card) -> Iterator[Fact]:
    """Compare two discards by what the next player could do with them."""
    odds, seat, cards = at.ranking.odds, next_rival(at.view), (card, other_card)
    finishes = {each: percent(odds.next_finishes[each.index] / 1000) for each in cards}
    if abs(gap := finishes[other_card] - finishes[card]) >= _NOISE:
        named = {"seat": seat, "goal": at.goal_words("finish")}
        if all(finishes.values()):
            shares = finishes[card], finishes[other_card]
            words = against("why.feeds-finish", other, shares, **named)
        else:
            fatal = other_card if gap > 0 else card
            words = say("why.gives-finish", card=fatal, percent=abs(gap), **named)
        yield Fact(_FEEDS_FINISH * gap, [words])

    melds = {each: percent(odds.next_melds[each.index] / 1000) for each in cards}
    if abs(gap := melds[other_card] - melds[card]) >= _NOISE:
        safe, risky = cards if gap > 0 else cards[::-1]
        told = {each: _chance_to_meld(at, each, melds[each]) for each in cards}
        sentences = list(told.values())
        if all(sentence.code == "why.feeds" for sentence in sentences):
            figures = {"percent": melds[safe], "other": melds[risky]}
            sentences = [say("why.safer", seat=seat, card=safe, other_card=risky, **figures)]
        sign = _sign_of_danger(at, risky) if melds[risky] >= _DANGEROUS else None
        if not sign and melds[safe] < _DANGEROUS and told[safe].code != "why.cannot-meld":
            sign = _sign_of_safety(at, safe, risky)
        yield Fact(_FEEDS * gap, [sign, *sentences] if sign else sentences)


def _chance_to_meld(at: Situation, card: Card, share: int) -> Message:
    """Say whether the next player can meld a card: from the cards if they prove it."""
    view, seat = at.view, next_rival(at.view)
    known, unseen = view.known[seat]._mask, view.unseen._mask
    pairs = partners(view.rules.meld_rules.runs)[card.index]
    unknown = [(pair & ~known).bit_count() for pair in pairs if not pair & ~(known | unseen)]
    if min(unknown, default=99) > view.hand_sizes[seat] - known.bit_count():
        return say("why.cannot-meld", seat=seat, card=card)
    if not min(unknown):
        return say("why.can-meld", seat=seat, card=card)
    if not share:
        return say("why.safe", seat=seat, card=card)
    return say("why.feeds", seat=seat, card=card, percent=share)


def _sign_of_danger(at: Situation, risky: Card) -> Message | None:
    """Name the cards that the next player picked up, and could meld with the riskier discard."""
    view, seat = at.view, next_rival(at.view)
    known, found = view.known[seat]._mask, 0
    for pair in partners(view.rules.meld_rules.runs)[risky.index]:
        if not pair & ~(known | view.unseen._mask):
            found |= pair & known
    if not found:
        return None
    return say("why.took", seat=seat, cards=series(list(hand_of(found)), "and"), card=risky)


def _sign_of_safety(at: Situation, safe: Card, risky: Card) -> Message | None:
    """Name the neighbours of the safer discard that the log shows the next player not to want."""
    view, seat = at.view, next_rival(at.view)
    log, shapes = read_log(view), shapes_for(view.rules.meld_rules)
    near = shapes.near(safe._bit) & ~(safe._bit | shapes.near(risky._bit) | view.known[seat]._mask)
    for code, unwanted in ("why.threw", log.discarded), ("why.passed", log.passed):
        if cards := hand_of(unwanted[seat] & near):
            return say(code, seat=seat, cards=series(list(cards), "and"), card=safe)
    return None
