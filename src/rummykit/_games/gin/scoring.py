"""The price of a knock, and what makes a shutout."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from rummykit._games.base import most_deadwood
from rummykit._games.gin.english import say
from rummykit._games.terms import Terms
from rummykit.extend import Arrangement, Ending, MeldRules, Outcome, ScoreItem


def score_knock(
    terms: Terms, seats: tuple[int, int], shown: Arrangement, defence: Arrangement, big_gin: bool
) -> Outcome:
    """Score the knocker's hand and the defender's, lay-offs made. ``seats`` is in that order."""
    mine, theirs = shown.deadwood, defence.deadwood
    winner = knocker = seats[0]
    if big_gin and terms.big_gin_bonus is not None:
        ending, sums = Ending.BIG_GIN, {"big-gin": terms.big_gin_bonus, "defender": theirs}
    elif mine == 0:
        ending, sums = Ending.GIN, {"gin": terms.gin_bonus, "defender": theirs}
    elif theirs < mine or (theirs == mine and terms.tie_undercuts):
        winner, ending = seats[1], Ending.UNDERCUT
        sums = {"undercut": terms.undercut_bonus, "knocker": mine, "defender": -theirs}
    else:
        ending, sums = Ending.KNOCK, {"defender": theirs, "knocker": -mine}
    if terms.doubled:
        sums["spades"] = sum(sums.values())
    if boxes := terms.counted_boxes(ending):
        sums["box"] = boxes
    hands, paid = [Arrangement()] * terms.players, [0] * terms.players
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


def highest_count(terms: Terms, melds: MeldRules) -> int:
    """Return the most deadwood that a hand can show. A player may leave a meld in hand."""
    return most_deadwood(melds, terms.hand_size, of_a_rank=4 if terms.melds_are_moves else 2)


def possible_points(terms: Terms, melds: MeldRules, ending: str) -> range:
    """Return the points that a hand can score by this ending, without its boxes."""
    most, least = highest_count(terms, melds), min(melds.values)
    limit = min(terms.knock_limit, most) if terms.forced_knock_after is None else most
    if ending in (Ending.GIN, Ending.BIG_GIN):
        low = terms.gin_bonus if ending == Ending.GIN else terms.big_gin_bonus or 0
        high = low + most
    elif limit < least:
        return range(0)
    elif ending == Ending.UNDERCUT:
        low, high = terms.undercut_bonus + (not terms.tie_undercuts), terms.undercut_bonus + limit
    else:
        low, high = int(terms.tie_undercuts), most - least
    times = 2 if terms.doubled else 1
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


def is_shutout(scores: Sequence[int], winner: int, resigned: int | None) -> bool:
    """Say whether nobody else has points. After a resignation the winner must have some."""
    others = (points for seat, points in enumerate(scores) if seat != winner)
    return not any(others) and (resigned is None or scores[winner] > 0)


@functools.lru_cache(maxsize=1024)  # Wording its label takes longer than scoring the hand.
def item(seat: int, reason: str, points: int) -> ScoreItem:
    """Make one line of a score."""
    return ScoreItem(seat, say(f"gin.score.{reason}"), points)
