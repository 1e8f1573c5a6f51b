"""The price of a knock, and what makes a shutout."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from rummykit._games.base import most_deadwood
from rummykit._games.gin.english import say
from rummykit._games.gin.extra import GinExtra
from rummykit._games.gin.options import SharedOptions
from rummykit.extend import Arrangement, Ending, Outcome, ScoreItem, Standing


def score_knock(
    rules: SharedOptions,
    extra: GinExtra,
    seats: tuple[int, int],
    shown: Arrangement,
    defence: Arrangement,
    big_gin: bool,
) -> Outcome:
    """Score the knocker's hand and the defender's, lay-offs made. ``seats`` is in that order."""
    mine, theirs = shown.deadwood, defence.deadwood
    winner = knocker = seats[0]
    if big_gin and rules.big_gin_bonus is not None:
        ending, sums = Ending.BIG_GIN, {"big-gin": rules.big_gin_bonus, "defender": theirs}
    elif mine == 0:
        ending, sums = Ending.GIN, {"gin": rules.gin_bonus, "defender": theirs}
    elif theirs < mine or (theirs == mine and rules.tie_undercuts):
        winner, ending = seats[1], Ending.UNDERCUT
        bonus = rules.undercut_bonus if theirs else undercut_gin_bonus(rules)
        sums = {"undercut": bonus, "knocker": mine, "defender": -theirs}
    else:
        ending, sums = Ending.KNOCK, {"defender": theirs, "knocker": -mine}
        if rules.knock_bonus:
            sums = {"knock": rules.knock_bonus, **sums}
    if extra.doubled:
        sums["spades"] = sum(sums.values())
    if earned := counted_boxes(rules, ending, extra.doubled):
        sums["box"] = earned
    hands, paid = [Arrangement()] * rules.players, [0] * rules.players
    for seat, cards in zip(seats, (shown, defence), strict=True):
        hands[seat], paid[seat] = cards, sum(sums.values()) * (1 if seat == winner else -1)
    return Outcome(
        ending=ending,
        winner=winner,
        knocker=knocker,
        arrangements=hands,
        payments=paid,
        items=[item(winner, reason, points) for reason, points in sums.items()],
    )


def undercut_gin_bonus(rules: SharedOptions) -> int:
    """Return the bonus for an undercut by a defender who is left with no deadwood."""
    return rules.undercut_bonus if rules.undercut_gin_bonus is None else rules.undercut_gin_bonus


def boxes(rules: SharedOptions, ending: str, doubled: bool) -> int:
    """Return the points in boxes for a hand won this way, and perhaps doubled by a spade."""
    if ending in (Ending.GIN, Ending.BIG_GIN):
        more = rules.gin_boxes
    else:
        more = rules.undercut_boxes if ending == Ending.UNDERCUT else 0
    return rules.box_bonus * (1 + more * (2 if doubled and rules.boxes_double else 1))


def counted_boxes(rules: SharedOptions, ending: str, doubled: bool) -> int:
    """Return those boxes if they are part of the hand's points, and otherwise 0."""
    return boxes(rules, ending, doubled) if rules.boxes_count else 0


def highest_count(rules: SharedOptions) -> int:
    """Return the most deadwood that a hand can show. A player may leave a meld in hand."""
    of_a_rank = 4 if rules.showdown == "manual" else 2
    return most_deadwood(rules.meld_rules, rules.hand_size, of_a_rank=of_a_rank)


def possible_points(rules: SharedOptions, extra: GinExtra, ending: str) -> range:
    """Return the points that a hand can score by this ending, without its boxes."""
    most, least = highest_count(rules), min(rules.meld_rules.values)
    limit = min(extra.knock_limit, most) if rules.forced_knock_after is None else most
    if ending in (Ending.GIN, Ending.BIG_GIN):
        low = rules.gin_bonus if ending == Ending.GIN else rules.big_gin_bonus or 0
        high = low + most
    elif limit < least:
        return range(0)
    elif ending == Ending.UNDERCUT:
        plain, with_none = rules.undercut_bonus, undercut_gin_bonus(rules)
        low = min(plain + (not rules.tie_undercuts), with_none + least)
        high = max(plain + limit - least, with_none + limit)
    else:
        low, high = rules.knock_bonus + rules.tie_undercuts, rules.knock_bonus + most - least
    times = 2 if extra.doubled else 1
    return range(low * times, high * times + 1, times)


def say_range(ending: str, possible: Sequence[range]) -> str:
    """Say what an ending can score: the first range, or the second if a spade doubled it."""
    name = f"{'An' if ending == Ending.UNDERCUT else 'A'} {ending.replace('_', ' ')}"
    spans = [f"{span[0]} to {span[-1]}" for span in possible if span]
    if not spans:
        return f"{name} is not possible at this hand's knock limit."
    return f"{name} scores {', or doubled an even number from '.join(spans)}."


def is_doubled(outcome: Outcome) -> bool:
    """Say whether a spade doubled a finished hand."""
    return any(line.message.code == "gin.score.spades" for line in outcome.items)


def is_shutout(standing: Standing, winner: int) -> bool:
    """Say whether nobody else has points. After a resignation the winner must have some."""
    others = (points for seat, points in enumerate(standing.scores) if seat != winner)
    return not any(others) and (standing.resigned is None or standing.scores[winner] > 0)


@functools.lru_cache(maxsize=1024)  # Wording its label takes longer than scoring the hand.
def item(seat: int, reason: str, points: int) -> ScoreItem:
    """Make one line of a score."""
    return ScoreItem(seat, say(f"gin.score.{reason}"), points)
