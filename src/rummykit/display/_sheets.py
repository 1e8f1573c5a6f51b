"""Score sheets, reports and advice as HTML tables."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from rummykit._checks import brief
from rummykit._engine.score_sheet import ScoreSheet
from rummykit._engine.scorepad import Scorepad
from rummykit._errors import SetupError
from rummykit._hooks import Tabular
from rummykit._words.message import Said
from rummykit.display._grid import grid
from rummykit.display._wording import Wording


def html(
    value: Tabular,
    *,
    names: Iterable[str] | None = None,
    templates: Mapping[str, str] | None = None,
) -> str:
    """Write a score sheet, a score pad, a report or one of the coach's answers as an HTML table.

    The table is ASCII, takes its font and colours from the page, and fits a phone. ``names`` and
    ``templates`` are as for :func:`svg`. Anything else, and names for a table that has no seats,
    raises :class:`~rummykit.SetupError`.

    >>> from rummykit import display
    >>> table = display.html(rk.Match.start(rk.Gin(), scores=[40, 12]).score_sheet())
    >>> table.startswith("<table"), ">40</td>" in table
    (True, True)
    """
    if not isinstance(value, Tabular):
        raise SetupError(
            "html writes a ScoreSheet, from match.score_sheet(), a Scorepad, a Report, from "
            f"simulate(), or one of the coach's answers, not {brief(value)}."
        )
    value = value.score_sheet() if isinstance(value, Scorepad) else value
    if names is not None and not any(isinstance(text, Said) for text in value._cells()[0]):
        raise SetupError(
            "names is for a score sheet or the coach: give simulate() a mapping to name its bots."
        )
    players = len(value.totals) if isinstance(value, ScoreSheet) else None
    return grid(value, Wording.checked(names, templates, players))
