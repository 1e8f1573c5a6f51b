"""The slides of a replay: one for each moment, and then the score sheet."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from rummykit._games.base import terms_of
from rummykit._hand.options import changed_options
from rummykit._hand.rule_set import RuleSet, game_words
from rummykit._hand.score_sheet import ScoreSheet
from rummykit._words import narration
from rummykit._words.display import say
from rummykit.display._highlight import Highlight, moved_between
from rummykit.display._html import explained, headed, html_table, prose
from rummykit.display._mistakes import Mistake
from rummykit.display._scene import position_scene
from rummykit.display._tabletop import draw_choice, draw_scene
from rummykit.display._text import Wording, escape
from rummykit.display._timeline import Moment

_LEADING = 3


class Slide(NamedTuple):
    """The markup for each part of the page, in pieces. ``replay.js`` lists the same parts."""

    where: Sequence[str]
    what: Sequence[str]
    wide: Sequence[str] = ()
    narrow: Sequence[str] = ()
    more: Sequence[str] = ()
    lead: Sequence[str] = ()


def slides(
    moments: Sequence[Moment],
    sheet: ScoreSheet,
    words: Wording,
    review: Mapping[int, Mistake] | None = None,
    title: str = "",
) -> Iterator[Slide]:
    """Draw every slide. ``review`` has the mistakes, worst first, by their moments' numbers."""
    rules = _paragraph("rules", _rules(moments[0].at.rules, words), words)
    heading = "".join(f"<h2>{escape(line)}</h2>" for line in title.splitlines())
    ranks = {number: rank for rank, number in enumerate(review or (), 1)}
    for number, moment in enumerate(moments):
        moved = moved_between(moments[number - 1].at, moment.at) if moment.move else Highlight()
        scene = position_scene(moment.at, moment.scores, moved)
        what, parts = explained(moment.told, words)
        lesson = ""
        if review and (mistake := review.get(number)):
            rank = words.markup("replay.rank", rank=ranks[number])
            what += f" {_grade(mistake, words)} <small>{rank}</small>"
            lesson = _paragraph("coach", prose(mistake.lesson, words), words)
            lesson += draw_choice(mistake.before, mistake.best, words)
        notes = _paragraph("notes", " / ".join(map(escape, filter(None, moment.notes))), words)
        more = [notes, lesson, *(_paragraph(*part, words) for part in parts.items())]
        more.append("" if moment.move else rules)
        wide, narrow = (draw_scene(scene, words, narrow) for narrow in (False, True))
        lead = "" if number else heading + _faults(review, words, leading=True)
        yield Slide([prose([moment.where], words)], [what], wide, narrow, more, [lead])

    end = say("replay.so-far") if sheet.resigned is None else narration.say("result.no-winner")
    if sheet.winner is not None:
        end = narration.say("result.match-won", seat=sheet.winner)
    more = [html_table(sheet, words), rules, _faults(review, words, leading=False)]
    yield Slide([words.markup("replay.sheet")], [prose([end], words)], more=more)


def _rules(rules: RuleSet, words: Wording) -> str:
    """Name the game, its variations and how it ends, and list any other options that are set."""
    options, end, own = changed_options(rules), rules.match_end, terms_of(rules, None)
    terms = [say("replay.oklahoma")] if own and own.limit_from_upcard else []
    if end.hollywood:
        terms.append(say("replay.hollywood"))
    if end.pool:
        terms.append(say("replay.pool", points=end.pool))
    elif end.hands_to_win:
        terms.append(say("replay.to-hands-won", hands=end.hands_to_win))
    elif end.hands_to_play:
        terms.append(say("replay.for-hands", hands=end.hands_to_play))
    elif end.target is None:
        terms.append(say("replay.no-target"))
    else:
        terms.append(say("replay.to-target", points=end.target))
    game = prose([say("replay.game", game=game_words(rules), terms=terms)], words)
    return " ".join([game, *(f"<code>{escape(f'{k}={v}')}</code>" for k, v in options.items())])


def _faults(review: Mapping[int, Mistake] | None, words: Wording, leading: bool) -> str:
    """List the mistakes, each with a button to its slide: the worst few in pictures, or all."""
    if not review:
        return "" if review is None else f"<p>{words.markup('replay.no-mistakes')}</p>"
    items = [
        f'<li><div><button data-step="{number}">{prose([mistake.place], words)}</button> '
        f"{_grade(mistake, words)}<p>{prose([mistake.played, *mistake.lesson], words)}</p></div>"
        f"{draw_choice(mistake.before, mistake.best, words) if leading else ''}</li>"
        for number, mistake in islice(review.items(), _LEADING if leading else None)
    ]
    heading = words.markup("replay.costliest" if leading else "replay.all-faults")
    return f'<h2>{heading}</h2><ol class="faults">{"".join(items)}</ol>'


def _paragraph(kind: str, markup: str, words: Wording) -> str:
    return f'<p id="{kind}">{headed(kind, markup, words)}</p>' if markup else ""


def _grade(mistake: Mistake, words: Wording) -> str:
    return f'<mark class="{mistake.grade}">{words.markup(f"replay.{mistake.grade}")}</mark>'
