"""Score sheets, reports, advice and explanations as HTML."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import chain

from rummykit._analysis.explain import Explanation
from rummykit._checks import brief
from rummykit._errors import SetupError
from rummykit._hand.score_sheet import ScoreSheet
from rummykit._hooks import Tabular
from rummykit._scoring.scorepad import Scorepad
from rummykit._words.message import Said
from rummykit.display._grid import grid, plain_grid
from rummykit.display._prose import explained, headed
from rummykit.display._shown import Markup
from rummykit.display._wording import Wording


def html(
    value: Tabular | Explanation,
    *,
    names: Iterable[str] | None = None,
    templates: Mapping[str, str] | None = None,
) -> str:
    """Write a score sheet or pad, a report, an explanation or an answer of the coach's as HTML.

    It is ASCII, takes its font and colours from the page, and fits a phone. ``names`` and
    ``templates`` are as for :func:`svg`. Anything else, and names for a table that has no seats,
    raises :class:`~rummykit.SetupError`.

    >>> from rummykit import display
    >>> table = display.html(rk.Match.start(rk.Gin(), scores=[40, 12]).score_sheet())
    >>> table.startswith("<table"), ">40</td>" in table
    (True, True)
    """
    if isinstance(value, Explanation):
        return _explanation(value, Wording.checked(names, templates, None))
    if not isinstance(value, Tabular):
        raise SetupError(
            "html writes a ScoreSheet, from match.score_sheet(), a Scorepad, a Report, from "
            f"simulate(), an Explanation or one of the coach's answers, not {brief(value)}."
        )
    value = value.score_sheet() if isinstance(value, Scorepad) else value
    if names is not None and not any(isinstance(text, Said) for text in chain(*value._cells())):
        raise SetupError(
            "names is for a score sheet or the coach: give simulate() a mapping to name its bots."
        )
    players = len(value.totals) if isinstance(value, ScoreSheet) else None
    words = Wording.checked(names, templates, players)
    return Markup.of(grid(value, words), plain_grid(value, words))


def _explanation(told: Explanation, words: Wording) -> str:
    what, parts = explained(told, words)
    lines = [what, *(headed(kind, markup, words) for kind, markup in parts.items() if markup)]
    paragraphs = "".join(f'<p style="margin:.3em 0">{line}</p>' for line in lines)
    markup = f'<div style="overflow-wrap:anywhere">{paragraphs}</div>'
    return Markup.of(markup, "\n".join(map(words.text, told.messages)))
