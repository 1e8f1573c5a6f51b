"""A match as the steps of a replay: each deal, each move, and the score sheet."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from types import EllipsisType
from typing import NamedTuple

from rummykit._analysis.explain import Explanation, explain
from rummykit._hand.state import GameState
from rummykit._hand.view import Observed
from rummykit._hand.viewer import Spectator
from rummykit._history.deals import Deal
from rummykit._history.narration import result
from rummykit._match import Match, history_of
from rummykit._words import narration
from rummykit._words.display import say
from rummykit.display._grid import grid
from rummykit.display._marks import NO_MARKS, arrivals
from rummykit.display._mistakes import Mistake
from rummykit.display._prose import explained, headed, prose
from rummykit.display._scene import Scene, Standing, position_scene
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


def steps(
    match: Match,
    words: Wording,
    seat: int | Spectator | EllipsisType,
    review: Mapping[int, Mistake] | None = None,
) -> Iterator[Step]:
    """Tell a match. Given a seat, only its views and what it is told reach the markup."""
    games = match.games
    running = tuple(game.carried_in for game in games)
    entries = [{row.hand_number: row.scores for row in game.rows} for game in games]
    for deal in history_of(match).deals():
        states = list(deal.positions())
        before: GameState | Observed | None = None
        for count, state in enumerate(states):
            at = state if seat is ... else state.view(seat)
            if at.is_over:
                running = tuple(
                    rows.get(deal.number, old) for rows, old in zip(entries, running, strict=True)
                )
            marks = NO_MARKS if before is None else arrivals(before, at)
            scene = position_scene(at, Standing(running), marks)
            if count:
                told = explain(states[count - 1], deal.log[count - 1].move, viewer=seat)
                mistake = (review or {}).get(deal.moves_before + count - 1)
                what, more = _move(told, mistake, words)
            else:
                what, more = _deal(deal.number, state, words)
            yield _step(_where(deal, count, words), what, scene, more, words)
            before = at
    if match.resigned is not None:
        scene = position_scene(at, Standing(running, False, match.winner, match.resigned))
        where = escape(words.say("replay.at-resignation", hand=match.hand_number))
        what = prose([narration.say("did.resign", seat=match.resigned)], words)
        yield _step(where, what, scene, [], words)
    yield _closing(match, words, review)


def _step(where: str, what: str, scene: Scene, more: list[str], words: Wording) -> Step:
    wide = table_pieces(scene, words, narrow=False)
    return Step([where], [what], wide, table_pieces(scene, words, narrow=True), more)


def deal_step(deal: Deal) -> int:
    """Return the number of the step that shows a deal. Steps are numbered as events are."""
    return deal.moves_before + deal.number - 1


def move_step(match: Match, place: int) -> int:
    """Return the number of the step that shows the move at this place in the history."""
    return place + _deal_of(match, place).number


def _deal_of(match: Match, place: int) -> Deal:
    return history_of(match).find(place, lambda deal: deal.moves_after)


def _where(deal: Deal, moves: int, words: Wording) -> str:
    if not moves:
        return escape(words.say("replay.at-deal", hand=deal.number))
    return escape(words.say("replay.at-move", hand=deal.number, move=moves, moves=len(deal.log)))


def _deal(number: int, state: GameState, words: Wording) -> tuple[str, list[str]]:
    dealt = narration.say("did.deal", seat=state.dealer, number=number)
    ended = () if state.outcome is None else result(state.outcome)
    return prose([dealt], words), [_paragraph("result", prose(ended, words), words)]


def _move(told: Explanation, mistake: Mistake | None, words: Wording) -> tuple[str, list[str]]:
    """Return the markup that goes over the table, and the paragraphs that go under it."""
    what, parts = explained(told, words)
    more = [_paragraph(kind, markup, words) for kind, markup in parts.items()]
    if mistake is None:
        return what, ["", *more]
    lesson = _paragraph("coach", prose(mistake.lesson, words), words)
    return f"{what} {_grade(mistake, words)}", [lesson, *more]


def _paragraph(kind: str, markup: str, words: Wording) -> str:
    return f'<p id="{kind}">{headed(kind, markup, words)}</p>' if markup else ""


def _grade(mistake: Mistake, words: Wording) -> str:
    return f'<mark class="{mistake.grade}">{escape(words.say(f"replay.{mistake.grade}"))}</mark>'


def _closing(match: Match, words: Wording, review: Mapping[int, Mistake] | None) -> Step:
    """Give the score sheet and, under it, a way to each mistake."""
    end = narration.say("result.no-winner") if match.is_over else say("replay.so-far")
    if match.winner is not None:
        end = narration.say("result.match-won", seat=match.winner)
    more = [grid(match.score_sheet(), words)]
    if review is not None and not review:
        more.append(_paragraph("coach", prose([say("replay.no-mistakes")], words), words))
    for place, mistake in (review or {}).items():
        deal = _deal_of(match, place)
        where = _where(deal, place - deal.moves_before + 1, words)
        more.append(
            f'<p><button data-step="{move_step(match, place)}">{where}</button> '
            f"{_grade(mistake, words)}<br>{prose(mistake.lesson, words)}</p>"
        )
    return Step([escape(words.say("replay.sheet"))], [prose([end], words)], more=more)
