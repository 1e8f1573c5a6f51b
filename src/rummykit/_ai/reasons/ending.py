"""Reasons to end the hand or to play on, and how the playouts of any two moves ended."""

from __future__ import annotations

from collections.abc import Iterator

from rummykit._ai.reasons.option import Fact, Option, against, any_of, percent
from rummykit._words.coach import say
from rummykit._words.message import Message

# The weight of a fact, for each point of percentage or of the score.
_GIN_DRAWS, _OUTCOME = 1.0, 0.5


def description(option: Option) -> Message:
    """Say how a knock or a going out ends the hand."""
    left, undercut = option.deadwood, option.valued.undercut or 0
    if not left:
        return say("why.gin" if option.at.terms.one_card_turns else "why.out")
    if option.at.ranking.is_counted and undercut in (0, 1):
        return say("why.knock-doomed" if undercut else "why.knock-sure", deadwood=left)
    if risk := percent(undercut):
        return say("why.knock", deadwood=left, percent=risk)
    return say("why.knock-safe", deadwood=left)


def facts(own: Option, other: Option) -> Iterator[Fact]:
    """Yield what tells apart a move that ends the hand and one that does not."""
    at, (end, stay) = own.at, (own, other) if own.ends_hand else (other, own)
    sign = -1 if own.ends_hand else 1  # Of the facts that favour playing on.
    goal, outs = at.goal_words("finish"), stay.outs("finish")
    if stay.dies and own.ends_hand:
        yield Fact(10, [say("why.or-dead", move=stay.words)])
    elif stay.will_draw and end.deadwood and not outs:
        yield Fact(-3 * sign, [say("why.no-outs", card=stay.discard, goal=goal)])
    elif end.deadwood and (share := percent(at.share_of_draws(outs))):
        code = "why.cannot-wait" if own.ends_hand else "why.waits"
        waits = say(code, goal=goal, cards=any_of(outs), percent=share)
        yield Fact(sign * _GIN_DRAWS * share, [waits])

    is_sure = at.ranking.is_counted and end.valued.undercut == 0
    if own.ends_hand:
        return  # Its description gives the chance of an undercut.
    if is_sure:
        yield Fact(-50, [say("why.misses-sure", move=end.words)])
    elif at.ranking.is_counted and end.valued.undercut == 1:
        yield Fact(50, [say("why.undercut-sure")])
    elif risk := percent(end.valued.undercut or 0):
        yield Fact(_OUTCOME * risk, [say("why.undercut-risk", percent=risk)])


def doubling(best: Option, knock: Option) -> Message | None:
    """Say what the doubling of a hand changes in the choice between a knock and playing on."""
    terms, standing = best.at.terms, best.at.ranking.standing
    if not terms.doubled:
        return None
    if best is not knock:
        bonuses = terms.undercut_bonus, terms.undercut_gin_bonus
        least = 2 * min(bonus for bonus in bonuses if bonus is not None)
        is_feared = least and percent(knock.valued.undercut or 0) >= 10
        return say("why.doubled-undercut", points=least) if is_feared else None
    points, needs = round(knock.valued.points_if_won), standing.needs() if standing else ()
    if knock.deadwood and needs and points / 2 < needs[best.at.view.seat] <= points:
        return say("why.doubled-match", points=points)
    return None


def outcomes(own: Option, other: Option) -> Iterator[Fact]:
    """Yield how often, and by how much, each move won and lost its playouts."""
    pair = own.valued, other.valued
    lost = [max(1 - valued.wins - valued.dead, 0.0) for valued in pair]
    wins, losses = [percent(valued.wins) for valued in pair], [percent(share) for share in lost]
    is_sure = own.at.ranking.is_counted and any(valued.undercut == 0 for valued in pair)
    if all(wins) and not is_sure:  # No percentage says "sure".
        yield Fact(_OUTCOME * (wins[0] - wins[1]), [against("why.wins", other, (wins[0], wins[1]))])
    elif any(wins) and not is_sure:
        words = say("why.other", percent=wins[0]) if wins[0] else say("why.other-loses")
        yield Fact(_OUTCOME * (wins[0] - wins[1]), [words])
    if all(wins):
        ours, theirs = (round(valued.points_if_won) for valued in pair)
        yield Fact(_OUTCOME * (ours - theirs), [against("why.winnings", other, (ours, theirs))])
    if any(losses) and (own.dies or other.dies) and not (own.ends_hand or other.ends_hand):
        words = say("why.lost", after=(own if losses[0] else other).words, percent=max(losses))
        yield Fact(_OUTCOME * (losses[1] - losses[0]), [words])
    if all(losses):
        # Losing less often says nothing new unless the hand may also end dead.
        if abs(losses[1] - losses[0]) > abs(wins[0] - wins[1]) + 1:
            words = against("why.loses", other, (losses[0], losses[1]))
            yield Fact(_OUTCOME * (losses[1] - losses[0]), [words])
        ours, theirs = (
            round((valued.wins * valued.points_if_won - valued.points) / share)
            for valued, share in zip(pair, lost, strict=True)
        )
        yield Fact(_OUTCOME / 4 * (theirs - ours), [against("why.losses", other, (ours, theirs))])
