"""Score sheets and reports as HTML tables."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from rummykit._checks import brief
from rummykit._engine.score_sheet import ScoreSheet
from rummykit._errors import SetupError
from rummykit._hooks import Tabular
from rummykit._words.message import message_of
from rummykit.display._text import escape
from rummykit.display._wording import Wording

# The colours are the page's own, and a grey that shows on any page.
_RULED = "border-top:1px solid #8888;font-weight:700"


def html(
    value: Tabular,
    *,
    names: Iterable[str] | None = None,
    templates: Mapping[str, str] | None = None,
) -> str:
    """Write a :class:`~rummykit.ScoreSheet` or a :class:`~rummykit.bots.Report` as an HTML table.

    The table is ASCII and takes its font and colours from the page. ``names`` gives a score sheet
    a name for each seat, and ``templates`` is as for :func:`svg`. Anything else raises
    :class:`~rummykit.SetupError`.

    >>> from rummykit import display
    >>> table = display.html(rk.Match.start(rk.Gin(), scores=[40, 12]).score_sheet())
    >>> table.startswith("<table"), ">40</td>" in table
    (True, True)
    """
    if not isinstance(value, Tabular):
        raise SetupError(
            "html writes a ScoreSheet, from match.score_sheet(), or a Report, from simulate(), "
            f"not {brief(value)}."
        )
    if isinstance(value, ScoreSheet):
        return sheet(value, Wording.checked(names, templates, len(value.totals)))
    if names is not None:
        raise SetupError("names is for a score sheet: give simulate() a mapping to name its bots.")
    return sheet(value, Wording.checked(None, templates, None))


def sheet(value: Tabular, words: Wording) -> str:
    """Write a table, with the seats in its heading called by name."""
    heading, *lines = value._cells()
    head = "".join(
        _cell("th", words.text(message_of(text)), column, "border-bottom:1px solid #8888", "col")
        for column, text in enumerate(heading)
    )
    rows = []
    for first, *figures in lines:
        style = _RULED if message_of(first).code == "sheet.total" else "font-weight:400"
        first, *figures = (words.text(message_of(text)) for text in (first, *figures))
        cells = [_cell("td", text, column, style) for column, text in enumerate(figures, 1)]
        rows.append(f"<tr>{_cell('th', first, 0, style, 'row')}{''.join(cells)}</tr>")
    return (
        '<table style="border-collapse:collapse;font-variant-numeric:tabular-nums">'
        f"<thead><tr>{head}</tr></thead><tbody>{''.join(rows)}</tbody></table>"
    )


def _cell(tag: str, text: str, column: int, style: str, scope: str = "") -> str:
    heads = f' scope="{scope}"' if scope else ""
    layout = f"padding:.25em .6em;text-align:{'right' if column else 'left'}"
    return f'<{tag}{heads} style="{layout};{style}">{escape(text)}</{tag}>'
