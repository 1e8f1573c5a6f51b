"""A table of words and figures as HTML that fits a phone, with no style sheet to help it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rummykit._hand.text import columns
from rummykit._hooks import Tabular
from rummykit._words.message import Said, message_of
from rummykit.display._prose import prose
from rummykit.display._text import text_width
from rummykit.display._wording import Wording

# The colours are the page's own, and a grey that shows on any page.
_RULE = "1px solid #8888"

# In pixels: a phone's screen, what a page's margins leave of it, and the range of type sizes.
_SCREEN, _ROOM, _LARGEST, _SMALLEST = 390, 358, 16, 11
# In ems: the space beside a cell's text; the longest phrase and word that are kept on one line; and
# the column that sentences want.
_ROOMY, _TIGHT = 0.6, 0.25
_LONGEST_PHRASE, _LONGEST_WORD, _SENTENCES = 6, 7, 12


class _Cell(NamedTuple):
    """A cell's markup and, in ems, the width of its widest word and of all of it."""

    markup: str
    widest: float
    whole: float

    @property
    def wanted(self) -> float:
        """The least width in which it reads well."""
        if self.whole <= _LONGEST_PHRASE:
            return self.whole
        is_sentence = self.whole - self.widest > _SENTENCES
        return _SENTENCES if is_sentence else min(self.widest, _LONGEST_WORD)


def grid(value: Tabular, words: Wording) -> str:
    """Write a value's table and, under it, its summary if it has one."""
    table = _table(value._cells(), value._groups(), words)
    summary = value._summary()
    return table + _table(summary, [], words, ";margin-top:1em") if summary else table


def _table(texts: list[list[str]], groups: list[str], words: Wording, margin: str = "") -> str:
    """Write a table whose first row and first column are headings."""
    heading, *lines = [[_cell(text, words) for text in line] for line in texts]
    widths = _column_widths(heading, lines)
    font, padding = _type(widths)
    # Figures are set to the right, and words to the left.
    styles = [
        f"padding:.25em {padding};text-align:"
        + ("left" if not column or any(isinstance(text, Said) for text in cells[1:]) else "right")
        for column, cells in enumerate(zip(*texts, strict=True))
    ]

    upper = ""
    if groups:
        span = (len(heading) - 1) // len(groups)
        upper = _upper_heading(groups, span, words)
        for column in range(1, len(heading), span):
            styles[column] += f";border-left:{_RULE}"

    def row(cells: Sequence[_Cell], scope: str, style: str) -> str:
        parts = []
        for column, (cell, width, own) in enumerate(zip(cells, widths, styles, strict=True)):
            tag, heads = ("td", "") if column and scope == "row" else ("th", f' scope="{scope}"')
            if cell.widest > width:
                own += f";overflow-wrap:anywhere;min-width:{width:.1f}em"
            elif cell.widest < cell.whole <= min(width, _LONGEST_PHRASE):
                own += ";white-space:nowrap"
            parts.append(f'<{tag}{heads} style="{own};{style}">{cell.markup}</{tag}>')
        return f"<tr>{''.join(parts)}</tr>"

    head = row(heading, "col", f"border-bottom:{_RULE};vertical-align:bottom")
    body = [
        row(cells, "row", f"vertical-align:top;{_weight(line[0])}")
        for cells, line in zip(lines, texts[1:], strict=True)
    ]
    return (
        f'<table style="border-collapse:collapse;font-variant-numeric:tabular-nums{font}{margin}">'
        f"<thead>{upper}{head}</thead><tbody>{''.join(body)}</tbody></table>"
    )


def _upper_heading(groups: Sequence[str], span: int, words: Wording) -> str:
    style = f"padding:.25em;text-align:center;overflow-wrap:anywhere;border-left:{_RULE}"
    cells = [
        f'<th scope="col" colspan="{span}" style="{style}">{_cell(text, words).markup}</th>'
        for text in groups
    ]
    return f"<tr><td></td>{''.join(cells)}</tr>"


def _cell(text: str, words: Wording) -> _Cell:
    message = message_of(text)
    said = words.text(message)
    widest = max((text_width(word, 100) for word in said.split()), default=0)
    return _Cell(prose([message], words), widest / 100, text_width(said, 100) / 100)


def _weight(first: str) -> str:
    is_total = message_of(first).code == "sheet.total"
    return f"border-top:{_RULE};font-weight:700" if is_total else "font-weight:400"


def _column_widths(heading: Sequence[_Cell], lines: Sequence[Sequence[_Cell]]) -> list[float]:
    """Give each column its least width, in ems. The headings, which hold the names, give way."""
    under = [max((line[n].wanted for line in lines), default=0) for n in range(len(heading))]
    room = _ROOM / _SMALLEST - 2 * _TIGHT * len(heading)
    for tenths in range(10 * _LONGEST_WORD, 0, -1):
        widths = [max(a, min(b.widest, tenths / 10)) for a, b in zip(under, heading, strict=True)]
        if sum(widths) <= room:
            break
    return widths


def _type(widths: Sequence[float]) -> tuple[str, str]:
    """Return the table's font size and its cells' padding. Both relax as the window widens."""
    if (sum(widths) + 2 * _ROOMY * len(widths)) * _LARGEST <= _ROOM:
        return "", f"{_ROOMY}em"
    size = max(_SMALLEST, _ROOM / (sum(widths) + 2 * _TIGHT * len(widths)))
    padding = f"clamp({_TIGHT}em,2vw - 5px,{_ROOMY}em)"
    return f";font-size:min(1em,{100 * size / _SCREEN:.2f}vw)", padding


def plain_grid(value: Tabular, words: Wording) -> str:
    """Write the same table as plain text."""
    lines = value._cells()
    if groups := value._groups():
        blanks = [""] * ((len(lines[0]) - 1) // len(groups) - 1)
        lines = [["", *(text for group in groups for text in (group, *blanks))], *lines]
    return "\n\n".join(
        columns([[words.text(message_of(text)) for text in line] for line in table])
        for table in (lines, value._summary())
        if table
    )
