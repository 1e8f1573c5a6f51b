"""The slides of a replay: one for each moment, and then the score sheet."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rummykit._hand.score_sheet import ScoreSheet
from rummykit._words import narration
from rummykit._words.display import say
from rummykit.display._html import explained, headed, html_table, prose
from rummykit.display._mistakes import Mistake
from rummykit.display._scene import Highlight, moved_between, position_scene
from rummykit.display._tabletop import draw_scene
from rummykit.display._text import Wording
from rummykit.display._timeline import Moment


class Slide(NamedTuple):
    """The markup for each part of the page, in pieces. ``replay.js`` lists the same parts."""

    where: Sequence[str]
    what: Sequence[str]
    wide: Sequence[str] = ()
    narrow: Sequence[str] = ()
    more: Sequence[str] = ()


def slides(
    moments: Sequence[Moment],
    sheet: ScoreSheet,
    words: Wording,
    review: Mapping[int, Mistake] | None = None,
) -> Iterator[Slide]:
    """Draw every slide. ``review`` has the mistakes, by the numbers of their moments."""
    for number, moment in enumerate(moments):
        moved = moved_between(moments[number - 1].at, moment.at) if moment.move else Highlight()
        scene = position_scene(moment.at, moment.scores, moved)
        what, parts = explained(moment.told, words)
        lesson = ""
        if review and (mistake := review.get(number)):
            what, lesson = f"{what} {_grade(mistake, words)}", prose(mistake.lesson, words)
        more = [_paragraph(*part, words) for part in ({"coach": lesson} | parts).items()]
        wide, narrow = (draw_scene(scene, words, narrow) for narrow in (False, True))
        yield Slide([prose([moment.where], words)], [what], wide, narrow, more)

    end = say("replay.so-far") if sheet.resigned is None else narration.say("result.no-winner")
    if sheet.winner is not None:
        end = narration.say("result.match-won", seat=sheet.winner)
    more = [html_table(sheet, words)]
    if review is not None and not review:
        more.append(_paragraph("coach", words.markup("replay.no-mistakes"), words))
    for number, mistake in (review or {}).items():
        more.append(
            f'<p><button data-step="{number}">{prose([moments[number].where], words)}</button> '
            f"{_grade(mistake, words)}<br>{prose(mistake.lesson, words)}</p>"
        )
    yield Slide([words.markup("replay.sheet")], [prose([end], words)], more=more)


def _paragraph(kind: str, markup: str, words: Wording) -> str:
    return f'<p id="{kind}">{headed(kind, markup, words)}</p>' if markup else ""


def _grade(mistake: Mistake, words: Wording) -> str:
    return f'<mark class="{mistake.grade}">{words.markup(f"replay.{mistake.grade}")}</mark>'
