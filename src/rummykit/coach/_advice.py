"""Ranking the moves of a position."""

from __future__ import annotations

import dataclasses
import itertools

import attrs

from rummykit._ai.certainty import with_doubts
from rummykit._ai.moves import open_moves
from rummykit._ai.policy import Style
from rummykit._ai.reasons import reason
from rummykit._ai.search import Ranking, Valuation, rank, usual_playouts
from rummykit._checks import instance
from rummykit._hand.moves import Move, move_words
from rummykit._hand.rule_set import check_one_pack
from rummykit._hand.view import View
from rummykit._hooks import Cell, Cells, PlainData
from rummykit._words.coach import say
from rummykit._words.message import Message
from rummykit.coach._shared import Rows, check_playouts, check_seed, check_style


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class AdviceRow(PlainData):
    """One move, and what it is worth to the seat that asked.

    The figures are for that seat playing on as advised, against a good player of the style. A
    chance is exactly 0 or 1 only where the cards prove it.

    >>> from rummykit import coach
    >>> view = rk.View.from_position(rk.Gin(), hand="As 2s 3s 7c 7d 7h 9d Td Jd Qd Kc", pile="5c")
    >>> best = coach.advise(view, playouts=100)[0]
    >>> best.move, best.wins, best.undercut, best.match_wins
    (Knock('Kc'), 1.0, 0.0, None)
    """

    move: Move
    """The move."""
    points: float
    """The seat's expected payment for the hand."""
    margin: float
    """The 95% margin, in points, on this move's gap to the best. It is 0 for the best."""
    wins: float
    """The chance of winning the hand."""
    dead: float = 0.0
    """The chance that the hand ends with no score."""
    match_wins: float | None
    """The chance of winning the match; ``None`` if the view has no scores or the match no end."""
    undercut: float | None
    """For a knock, the chance that it is undercut; otherwise ``None``."""
    why: Message
    """For the best move, what puts it ahead of the next; for any other, what it loses."""


@attrs.frozen
class Advice(Rows[AdviceRow]):
    """A sequence of :class:`AdviceRow`, best first. It prints as a table, and shows as one.

    >>> from rummykit import coach
    >>> advice = coach.advise(rk.GameState.deal(rk.Gin(), seed=7).view(0), playouts=100)
    >>> sorted(str(row.move) for row in advice)
    ['draw', 'take']
    """

    rows: tuple[AdviceRow, ...]
    """The rows."""

    def _cells(self) -> Cells:
        in_match = any(row.match_wins is not None for row in self.rows)
        may_die = any(row.dead >= 0.005 for row in self.rows)
        shown = {"wins": True, "dead": may_die, "match-wins": in_match}
        heading = ["move", "points", *(name for name in shown if shown[name]), "why"]
        lines: list[list[Cell]] = [[say(f"coach.{name}") for name in heading]]
        for row in self.rows:
            points = f"{row.points:+.1f} ±{row.margin:.1f}" if row.margin else f"{row.points:+.1f}"
            chances = _chance(row.wins, 0), _chance(row.dead, 0), _chance(row.match_wins or 0, 1)
            figures = itertools.compress(chances, shown.values())
            lines.append([move_words(row.move), points, *figures, row.why])
        return lines


def _chance(chance: float, places: int) -> str:
    """Write a percentage, which is 0% or 100% only if it is exactly that."""
    step = 0.01 / 10**places
    if 0 < chance < step:
        return f"<{step:.{places}%}"
    return f">{1 - step:.{places}%}" if 1 - step < chance < 1 else f"{chance:.{places}%}"


def advise(
    view: View, *, seed: int | None = None, style: Style | None = None, playouts: int | None = None
) -> Advice:
    """Rank the moves open to a view's seat, by playing each out in deals that fit the play so far.

    Rows are ordered by the chance of winning the match if the view has scores; otherwise, or where
    those chances tie, by points. Hopeless discards and knocks are left out, but never a whole kind
    of move.

    Args:
        view: What the seat to move knows.
        seed: Picks the deals. Without one, the same view always gets the same advice.
        style: Whether the other player is ``"patient"``, or ``"eager"`` and knocks as soon as they
            may. By default it is judged from the match so far. It matters only in Gin.
        playouts: About how many hands to play out in all, up to a million. The default is 2,000,
            or 1,000 in Boat House Rum. It is 300 for a plug-in, or a subclass that changes the play
            or the score, which goes through the engine.

    Raises:
        IllegalMoveError: It is another seat's turn, or the hand is over.
        SetupError: An argument is not one of the above, or the game has several packs, wild cards
            or needs.

    >>> from rummykit import coach
    >>> view = rk.View.from_position(rk.Gin(), hand="As 2s 3s 7c 7d 9d Td 4h 6h Kc", pile="Qs 7h")
    >>> best = coach.advise(view, seed=1)[0]
    >>> print(best.move, "-", best.why)  # doctest: +ELLIPSIS
    take - 7♥ melds, and deadwood can fall from 53 to 29. Throw K♣ next, and you could ...
    """
    check_one_pack(instance("view", view, View).rules, "The coach")
    open_moves(view)
    ranking = rank(
        view,
        seed=check_seed(seed),
        style=check_style(style),
        playouts=check_playouts(playouts) or usual_playouts(view),
    )
    return Advice(tuple(_row(view, ranking, valued) for valued in ranking.valuations))


def _row(view: View, ranking: Ranking, valued: Valuation) -> AdviceRow:
    shown = with_doubts(view, ranking, valued)
    return AdviceRow(
        move=shown.move,
        points=shown.points,
        margin=shown.margin,
        wins=shown.wins,
        dead=shown.dead,
        match_wins=shown.match_wins,
        undercut=shown.undercut,
        why=reason(view, ranking, valued),
    )
