"""Match equity: for each way that a hand could end, the chance of then winning the match.

The model is a race between equal players. Only the four operations and square roots are used,
because those give the same bits on every platform.
"""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rummykit._ai.weights import WEIGHTS
from rummykit._hand.outcome import Outcome
from rummykit._hand.score_sheet import ScoreSheet
from rummykit._hand.view import View
from rummykit._scoring.ledger import games_entered

CERTAIN = 10**12
"""A chance of 1, as a whole number, so that sums of chances are exact."""


class Game(NamedTuple):
    """One race to the target. Hollywood has three."""

    scores: tuple[int, ...]
    waits: tuple[int, ...]
    """By seat, how many hands it must win before one counts in this game."""


def _games_of(view: View) -> tuple[Game, ...]:
    seats = range(len(view.scores))
    if not view.games or len(view.games) == 1:
        return (Game(view.scores, (0,) * len(seats)),)
    waits = [_waits(view.games, seat) for seat in seats]
    return tuple(
        Game(sheet.rows[-1].scores if sheet.rows else sheet.carried_in, tuple(wait))
        for sheet, *wait in zip(view.games, *waits, strict=True)
    )


def _waits(sheets: Sequence[ScoreSheet], seat: int) -> list[int]:
    """Count, for each game, the hands that a seat must win before one is entered there."""
    is_open = [sheet.winner is None for sheet in sheets]
    has_entry = [any(row.winner == seat for row in sheet.rows) for sheet in sheets]
    waits = [0] * len(sheets)
    for wins in range(len(sheets)):
        for game in games_entered(is_open, has_entry):
            if not has_entry[game]:
                waits[game], has_entry[game] = wins, True
    return waits


class MatchScore(NamedTuple):
    """The score of a match, and how the match is won, as they bear on one seat's chances."""

    seat: int
    typical: float
    """The points that a hand usually scores."""
    games: tuple[Game, ...]
    target: int
    lowest_wins: bool
    wins_needed: tuple[int, ...]
    """By seat, the hands still to win, if that is how the match is won."""
    hands_left: int
    """The hands still to play, this one included, if their number is fixed; otherwise 0."""

    @classmethod
    def of(cls, view: View, typical: float) -> MatchScore | None:
        """Return the standing, if the view has scores and the match has an end."""
        rules, seats = view.rules, range(len(view.scores))
        to_win, to_play = rules.match_end.hands_to_win, rules.match_end.hands_to_play
        if not view.scores or (rules.target is None and not to_play):
            return None
        winners = [outcome.winner for outcome in view.outcomes]
        played = sum(outcome.ending != "dead" for outcome in view.outcomes)
        return cls(
            seat=view.seat,
            typical=typical,
            games=_games_of(view),
            target=rules.target or 0,
            lowest_wins=rules.lowest_wins,
            wins_needed=tuple(to_win - winners.count(seat) for seat in seats) if to_win else (),
            hands_left=max(to_play - played, 1) if to_play else 0,
        )

    def needs(self) -> tuple[int, ...]:
        """Return, by seat, the points that would win the match at once; nothing if none would."""
        if self.wins_needed or self.hands_left or self.lowest_wins or len(self.games) > 1:
            return ()
        return tuple(self.target - score for score in self.games[0].scores)

    def is_decided(self) -> bool:
        """Say whether no score in this hand could change who wins, as in Hollywood at 2 to 0."""
        seats = range(len(self.games[0].scores))
        return {after_win(self, seat, 10**9) for seat in (-1, *seats)} in ({0}, {CERTAIN})

    def per_point(self) -> float:
        """Return roughly what a point of payment is worth now."""
        seats, points = len(self.games[0].scores), max(round(self.typical), 1)
        chances = [after_win(self, winner, points) for winner in range(seats)]
        return (seats * chances[self.seat] - sum(chances)) / (points * seats)


@functools.lru_cache(maxsize=32)
def equity_at(standing: MatchScore) -> Callable[[int, int], int]:
    """Return ``after_win`` for one standing. A hand's searches all ask it the same things."""
    return functools.lru_cache(maxsize=2048)(functools.partial(after_win, standing))


def after_win(standing: MatchScore, winner: int, points: int) -> int:
    """Return the chance of the match after one seat (-1 for none) wins so many points."""
    gains = [points if seat == winner else 0 for seat in range(len(standing.games[0].scores))]
    return round(CERTAIN * _chance(standing, winner, gains, winner >= 0))


def after_outcome(standing: MatchScore, view: View, outcome: Outcome) -> int:
    """Return the chance after any outcome. It is the rule set that says if the match is over."""
    winner = -1 if outcome.winner is None else outcome.winner
    chance = _chance(standing, winner, outcome.points, outcome.ending != "dead")
    if len(standing.games) == 1:
        scores = list(map(operator.add, view.scores, outcome.points))
        champion = view.rules.match_winner(scores, (*view.outcomes, outcome))
        if champion is not None:
            return CERTAIN if champion == standing.seat else 0
        if chance in (0, 1):  # The game ends by a rule of its own, so this is only a good lead.
            chance = 0.1 + 0.8 * chance
    return round(CERTAIN * chance)


def _chance(standing: MatchScore, winner: int, gains: Sequence[int], counts: bool) -> float:
    if standing.wins_needed:
        needed = [hands - (seat == winner) for seat, hands in enumerate(standing.wins_needed)]
        return _race(standing.seat, needed, WEIGHTS["equity"]["race_of_hands"])
    if standing.hands_left:
        scores = list(map(operator.add, standing.games[0].scores, gains))
        return _lead(standing, scores, standing.hands_left - counts)
    # Hollywood's games rise and fall together, so two of three are won as often as the middle one.
    chances = sorted(_game(standing, game, winner, gains) for game in standing.games)
    return chances[len(chances) // 2]


def _game(standing: MatchScore, game: Game, winner: int, gains: Sequence[int]) -> float:
    """Return the chance of winning one race to the target."""
    scores, waits = list(game.scores), list(game.waits)
    if max(scores) < standing.target:
        for seat, gain in enumerate(gains):
            if not waits[seat]:
                scores[seat] += gain
            elif seat == winner:
                waits[seat] -= 1
    if max(scores) >= standing.target:
        return _lead(standing, scores, 0)
    hands = [(standing.target - score) / standing.typical for score in scores]
    fitted = WEIGHTS["equity"]
    # The last hand overshoots the target, and a seat needs one hand however close it is.
    overshoot, steepness = fitted["overshoot"], fitted["race_of_points"]
    needed = [
        wait + n + overshoot + (1 - overshoot) / (1 + 4 * n)
        for wait, n in zip(waits, hands, strict=True)
    ]
    return _race(standing.seat, needed, -steepness if standing.lowest_wins else steepness)


def _race(seat: int, needed: Sequence[float], steepness: float) -> float:
    """Return the chance of being first to win the hands that each seat needs."""
    if min(needed) <= 0:
        return float(needed[seat] <= 0)
    return _share([-steepness * math.sqrt(hands - 0.25) for hands in needed], seat)


def _lead(standing: MatchScore, scores: Sequence[int], hands: int) -> float:
    """Return the chance of leading after so many more hands. A tie is played off."""
    scores = [-score if standing.lowest_wins else score for score in scores]
    if not hands:
        return (scores[standing.seat] == max(scores)) / scores.count(max(scores))
    spread = standing.typical * math.sqrt(2 * hands / len(scores))
    return _share(
        [WEIGHTS["equity"]["fixed_hands"] * score / spread for score in scores], standing.seat
    )


def _share(strengths: Sequence[float], seat: int) -> float:
    top = max(strengths)
    odds = [_exp(strength - top) for strength in strengths]
    return odds[seat] / math.fsum(odds)


def _exp(power: float) -> float:
    """Return close to e to a power of 0 or less."""
    result = 1 / (1 - power / 256)
    for _ in range(8):
        result *= result
    return result
