"""A match as the steps of a replay: each deal, each move, and the score sheet."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from types import EllipsisType
from typing import NamedTuple

from rummykit._analysis.explain import Explanation, explain
from rummykit._cards.card import Suit
from rummykit._engine.match import Match, record_of
from rummykit._engine.state import GameState
from rummykit._engine.view import View
from rummykit.display._scene import position_scene
from rummykit.display._sheets import sheet
from rummykit.display._table import table_pieces
from rummykit.display._text import Names, escape

_SUITS = dict(zip("♣♦♥♠", Suit, strict=True))
_CARD = re.compile(r"\b(10|[2-9AJQK])([♣♦♥♠])")


class Step(NamedTuple):
    """The markup for each part of the page, in pieces. ``replay.js`` lists the parts likewise."""

    where: Sequence[str]
    what: Sequence[str]
    wide: Sequence[str] = ()
    narrow: Sequence[str] = ()
    more: Sequence[str] = ()


def steps(match: Match, names: Names, seat: int | EllipsisType) -> Iterator[Step]:
    """Tell a match. Given a seat, only its views and what it is told reach the markup."""
    scores = match.score_sheet()
    running = [scores.carried_in, *(row.scores for row in scores.rows)]
    for hand, deal in enumerate(record_of(match).deals(), 1):
        states = list(deal.positions())
        before: GameState | View | None = None
        for count, state in enumerate(states):
            at = state if seat is ... else state.view(seat)
            scene = position_scene(at, running[hand if at.is_over else hand - 1], before)
            if count:
                told = explain(states[count - 1], deal.log[count - 1].move, viewer=seat)
                where = f"move {count} of {len(deal.log)}"
                what, more = _explained(told, names)
            else:
                where, what, more = "the deal", f"Seat {at.dealer} deals hand {hand}.", []
            yield Step(
                [f"Hand {hand}, ", where],
                [_prose(what, names)],
                table_pieces(scene, names, columns=2),
                table_pieces(scene, names, columns=1),
                more,
            )
            before = at
    result = (
        "The scores so far." if match.winner is None else f"Seat {match.winner} wins the match."
    )
    yield Step(["Score sheet"], [_prose(result, names)], more=[sheet(scores, names)])


def _explained(told: Explanation, names: Names) -> tuple[str, list[str]]:
    """Return a move's first sentence, which goes over the table, and the markup under it."""
    deed, *result = re.split(r"(?<=\.) ", told.what, maxsplit=1)
    instead = _prose(" ".join(told.alternatives), names)
    return deed, [
        f'<p id="result"><b>Result</b> {_prose(result[0], names)}</p>' if result else "",
        f"<p><b>Instead</b> {instead}</p>" if instead else "",
        f"<p><b>Rule</b> {_prose(told.rule_text, names)} <code>{escape(told.rule)}</code></p>",
    ]


def _prose(text: str, names: Names) -> str:
    """Mark up the library's words, tagging each card so that the page can draw its suit."""
    plain, *rest = _CARD.split(text)
    parts = [escape(names.within(plain))]
    for rank, sign, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        card = f'<span class="{_SUITS[sign]}">{rank}<i>{escape(sign)}</i></span>'
        parts += [card, escape(names.within(after))]
    return "".join(parts)
