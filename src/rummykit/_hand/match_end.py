"""How a match ends, and how it stands."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import attrs

from rummykit._hand.options import option
from rummykit._hand.outcome import Outcome, Payment, ScoreItem, add_up, plus
from rummykit._series import Series

if TYPE_CHECKING:
    from rummykit._hand.rule_set import RuleSet


@attrs.frozen(kw_only=True)
class MatchEnd:
    """When a match is over. The first of the four limits that is set decides; with none, never.

    >>> rk.Gin(hands_to_play=3).match_end.hands_to_play
    3
    """

    pool: int | None = option(None, least=1)
    """A seat whose score reaches this is out, and the last seat left wins."""
    hands_to_win: int | None = option(None, least=1)
    """The first seat to win this many hands wins."""
    hands_to_play: int | None = option(None, least=1)
    """The sole leader wins once this many hands are scored. Dead hands are not counted."""
    target: int | None = None
    """The sole leader wins once any score has reached this."""
    ties_play_on: bool = option(True)
    """Whether a lead that is shared at the target is played on from. If not, the first such seat
    has won. That is for games in which one seat scores at a time, and so no such tie is reached."""
    hollywood: bool = option(False)
    """Whether two players' hands are entered in three games, each of which ends as above."""
    last_game_doubles: bool = option(False)
    """Whether the third of those games counts twice once the match is over."""

    @property
    def games(self) -> int:
        """How many games are scored at once."""
        return 3 if self.hollywood else 1

    @property
    def is_endless(self) -> bool:
        """Whether no limit is set."""
        return not (self.pool or self.hands_to_win or self.hands_to_play) and self.target is None


def winner_by_counts(
    rules: RuleSet, scores: Sequence[int], hands_won: Sequence[int], hands_scored: int
) -> int | None:
    """Say who has won by the rule set's ``match_end``, if anyone."""
    end = rules.match_end
    if end.pool:
        over = sum(score < end.pool for score in scores) <= 1
    elif end.hands_to_win:
        return next((seat for seat, won in enumerate(hands_won) if won >= end.hands_to_win), None)
    elif end.hands_to_play:
        over = hands_scored >= end.hands_to_play
    else:
        over = end.target is not None and max(scores) >= end.target
        if over and not end.ties_play_on:
            return scores.index((min if rules.lowest_wins else max)(scores))
    return sole_leader(rules, scores) if over else None


def sole_leader(
    rules: RuleSet, scores: Sequence[int], seats: Iterable[int] | None = None
) -> int | None:
    """Return the seat with the best score, among these or all, unless that score is shared."""
    seats = list(range(len(scores)) if seats is None else seats)
    best = (min if rules.lowest_wins else max)(scores[seat] for seat in seats)
    leaders = [seat for seat in seats if scores[seat] == best]
    return leaders[0] if len(leaders) == 1 else None


@attrs.frozen(kw_only=True, repr=False)
class Standing:
    """A match as it stood after its last finished hand. It has no cards in play.

    A rule set's ``for_hand``, ``end_bonuses`` and ``match_payments`` are given one, by a match, a
    score pad and a transcript alike. In Hollywood the last two are given each game's in turn.

    >>> def end_bonuses(self, standing: rk.Standing):
    ...     return (rk.ScoreItem(standing.winner, "ten a hand", 10 * standing.hand_number),)
    """

    rules: RuleSet
    """The game, as the match was started with it."""
    hand_number: int
    """Which hand was finished last, from 1. Before any is, 0."""
    scores: tuple[int, ...]
    """By seat, the running points, without end bonuses."""
    hand_payments: tuple[Payment, ...]
    """By seat, the sum of the hands' payments."""
    winner: int | None
    """The seat that has won the match, if one has."""
    resigned: int | None
    """The seat whose resignation gave them the match, if one's did."""
    bonuses: tuple[ScoreItem, ...]
    """The end bonuses. There are none until there is a winner, nor in ``end_bonuses`` itself."""
    _outcomes: Series[Outcome]

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        """How each finished hand ended."""
        return self._outcomes.whole()

    @property
    def totals(self) -> tuple[int, ...]:
        """By seat, the points with end bonuses."""
        return plus(self.scores, add_up(self.bonuses, len(self.scores)))

    @property
    def is_over(self) -> bool:
        """Whether the match has been won."""
        return self.winner is not None

    def __repr__(self) -> str:
        won = "" if self.winner is None else f", won by seat {self.winner}"
        return f"<Standing of {self.rules!r}: hand {self.hand_number}, scores {self.scores}{won}>"
