"""A match as the steps of a replay: each deal, each move, and the score sheet."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from types import EllipsisType
from typing import NamedTuple

from rummykit._analysis.explain import explain
from rummykit._engine.match import Match, record_of
from rummykit._engine.narration import result
from rummykit._engine.state import GameState
from rummykit._engine.view import Observed
from rummykit._engine.viewer import Spectator
from rummykit._words import narration
from rummykit._words.display import say
from rummykit.display._prose import explained, paragraph, prose
from rummykit.display._scene import Standing, position_scene
from rummykit.display._sheets import sheet
from rummykit.display._table import table_pieces
from rummykit.display._text import escape
from rummykit.display._wording import Wording


class Step(NamedTuple):
    """The markup for each part of the page, in pieces. ``replay.js`` lists the parts likewise."""

    where: Sequence[str]
    what: Sequence[str]
    wide: Sequence[str] = ()
    narrow: Sequence[str] = ()
    more: Sequence[str] = ()


def steps(match: Match, words: Wording, seat: int | Spectator | EllipsisType) -> Iterator[Step]:
    """Tell a match. Given a seat, only its views and what it is told reach the markup."""
    scores = match.score_sheet()
    running, after_hand = scores.carried_in, {row.hand_number: row.scores for row in scores.rows}
    for deal in record_of(match).deals():
        states = list(deal.positions())
        before: GameState | Observed | None = None
        for count, state in enumerate(states):
            at = state if seat is ... else state.view(seat)
            if at.is_over:
                running = after_hand.get(deal.number, running)
            scene = position_scene(at, Standing(running), before)
            if count:
                told = explain(states[count - 1], deal.log[count - 1].move, viewer=seat)
                where = say("replay.at-move", hand=deal.number, move=count, moves=len(deal.log))
                what, *more = explained(told, words)
            else:
                where = say("replay.at-deal", hand=deal.number)
                ended = () if at.outcome is None else result(at.outcome)
                more = [paragraph("result", prose(ended, words), words)]
                what = prose([narration.say("did.deal", seat=at.dealer, number=deal.number)], words)
            yield Step(
                [escape(words.text(where))],
                [what],
                table_pieces(scene, words, columns=2),
                table_pieces(scene, words, columns=1),
                more,
            )
            before = at
    if match.resigned is not None:
        scene = position_scene(at, Standing(running, False, match.winner, match.resigned))
        where = say("replay.at-resignation", hand=match.hand_number)
        what = prose([narration.say("did.resign", seat=match.resigned)], words)
        wide, narrow = (table_pieces(scene, words, columns) for columns in (2, 1))
        yield Step([escape(words.text(where))], [what], wide, narrow)
    end = narration.say("result.no-winner") if match.is_over else say("replay.so-far")
    if match.winner is not None:
        end = narration.say("result.match-won", seat=match.winner)
    yield Step(
        [escape(words.say("replay.sheet"))], [prose([end], words)], more=[sheet(scores, words)]
    )
