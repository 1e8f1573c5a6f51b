"""``html``: score sheets, reports, advice and explanations.

Every style is inline, so that a table fits a phone in any page.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple, Self

from rummykit._analysis.explain import Explanation
from rummykit._cards.card import Suit
from rummykit._checks import brief
from rummykit._errors import SetupError
from rummykit._hand.score_sheet import ScoreSheet
from rummykit._hand.text import columns
from rummykit._hooks import Cell, Cells, Tabular
from rummykit._scoring.scorepad import Scorepad
from rummykit._words.message import Message, Piece, message_of
from rummykit.display._text import Wording, escape, text_width

# Red mixed with the page's text colour is dark on a light page, and light on a dark one.
_RED = ' style="color:color-mix(in srgb,red 65%,currentColor)"'
_BORDER = "1px solid #8888"  # This grey shows on any page.

# In pixels: a phone's screen, what a page's margins leave of it, and the range of type sizes.
_SCREEN, _ROOM, _LARGEST, _SMALLEST = 390, 358, 16, 11
# In ems: the space beside a cell's text; the longest phrase and word that are kept on one line; and
# the column that sentences want.
_WIDE_PADDING, _TIGHT_PADDING = 0.6, 0.25
_LONGEST_PHRASE, _LONGEST_WORD, _SENTENCES = 6, 7, 12


class Markup(str):
    """HTML markup, with the plain text that a notebook shows until it is trusted."""

    _plain: str

    @classmethod
    def of(cls, markup: str, plain: str) -> Self:
        """Make one from the markup and the text."""
        made = cls(markup)
        made._plain = plain
        return made

    def _repr_html_(self) -> str:
        return str(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self._plain)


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
    names = (getattr(value, "_names", None) or None) if names is None else names
    if names is not None and not any(isinstance(text, Message) for text in chain(*value._cells())):
        raise SetupError(
            "names is for a score sheet or the coach: give simulate() a mapping to name its bots."
        )
    players = len(value.totals) if isinstance(value, ScoreSheet) else None
    words = Wording.checked(names, templates, players)
    return Markup.of(html_table(value, words), text_table(value, words))


def _explanation(told: Explanation, words: Wording) -> str:
    what, parts = explained(told.messages, words)
    lines = [what, *(headed(kind, markup, words) for kind, markup in parts.items() if markup)]
    paragraphs = "".join(f'<p style="margin:.3em 0">{line}</p>' for line in lines)
    markup = f'<div style="overflow-wrap:anywhere">{paragraphs}</div>'
    return Markup.of(markup, "\n".join(map(words.text, told.messages)))


def prose(messages: Iterable[Message], words: Wording) -> str:
    """Mark up sentences, tagging each card so that the page can draw its suit."""
    return " ".join("".join(map(_tagged, words.voice.pieces(message))) for message in messages)


def _tagged(piece: Piece) -> str:
    if piece.kind != "card" or piece.card.is_joker:
        return escape(piece.text)
    rank, sign = piece.text[:-1], escape(piece.text[-1])
    ink = _RED if piece.card.suit in (Suit.DIAMONDS, Suit.HEARTS) else ""
    return f'<span class="{piece.card.suit}"{ink}>{rank}<i style="font:inherit">{sign}</i></span>'


def explained(told: Sequence[Message], words: Wording) -> tuple[str, dict[str, str]]:
    """Split an explanation's messages into the first sentence and, by heading, the others."""
    deed, *result = (m for m in told if m.code not in ("explain.instead", "explain.rule"))
    parts = {"result": prose(result, words), "instead": "", "rule": ""}
    for message in told:
        if message.code == "explain.instead":
            parts["instead"] = prose(message.params["parts"], words)
        elif message.code == "explain.rule":
            rule, statement = escape(message.params["rule"]), message.params["statement"]
            parts["rule"] = f"{prose([statement], words)} <code>{rule}</code>"
    return prose([deed], words), parts


def headed(kind: str, markup: str, words: Wording) -> str:
    """Put a bold heading, such as "Rule", before some markup."""
    return f"<b>{words.markup(f'replay.{kind}')}</b> {markup}"


class _Cell(NamedTuple):
    """A cell's markup and, in ems, the width of its widest word and of all of it."""

    markup: str
    widest: float
    whole: float

    @property
    def wanted(self) -> float:
        """The least width in which it reads well: a short phrase whole, or else a word."""
        if self.whole <= _LONGEST_PHRASE:
            return self.whole
        is_sentence = self.whole - self.widest > _SENTENCES
        return _SENTENCES if is_sentence else min(self.widest, _LONGEST_WORD)


def html_table(value: Tabular, words: Wording) -> str:
    """Write a value's table and, under it, its summary if it has one."""
    table = _table(value._cells(), value._groups(), words)
    summary = value._summary()
    return table + _table(summary, [], words, ";margin-top:1em") if summary else table


def _table(texts: Cells, groups: list[Cell], words: Wording, margin: str = "") -> str:
    """Write a table whose first row and first column are headings."""
    heading, *lines = [[_cell(text, words) for text in line] for line in texts]
    widths = _column_widths(heading, lines)
    font, padding = _font_and_padding(widths)
    # Figures are set to the right, and words to the left.
    styles = [
        f"padding:.25em {padding};text-align:"
        + ("left" if not column or any(isinstance(it, Message) for it in cells[1:]) else "right")
        for column, cells in enumerate(zip(*texts, strict=True))
    ]

    upper = ""
    if groups:
        span = (len(heading) - 1) // len(groups)
        upper = _upper_heading(groups, span, words)
        for column in range(1, len(heading), span):
            styles[column] += f";border-left:{_BORDER}"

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

    head = row(heading, "col", f"border-bottom:{_BORDER};vertical-align:bottom")
    body = [
        row(cells, "row", f"vertical-align:top;{_weight(line[0])}")
        for cells, line in zip(lines, texts[1:], strict=True)
    ]
    return (
        f'<table style="border-collapse:collapse;font-variant-numeric:tabular-nums{font}{margin}">'
        f"<thead>{upper}{head}</thead><tbody>{''.join(body)}</tbody></table>"
    )


def _upper_heading(groups: Sequence[Cell], span: int, words: Wording) -> str:
    style = f"padding:.25em;text-align:center;overflow-wrap:anywhere;border-left:{_BORDER}"
    cells = [
        f'<th scope="col" colspan="{span}" style="{style}">{_cell(text, words).markup}</th>'
        for text in groups
    ]
    return f"<tr><td></td>{''.join(cells)}</tr>"


def _cell(text: Cell, words: Wording) -> _Cell:
    message = message_of(text)
    said = words.text(message)
    widest = max((text_width(word, 100) for word in said.split()), default=0)
    return _Cell(prose([message], words), widest / 100, text_width(said, 100) / 100)


def _weight(first: Cell) -> str:
    is_total = message_of(first).code == "sheet.total"
    return f"border-top:{_BORDER};font-weight:700" if is_total else "font-weight:400"


def _column_widths(heading: Sequence[_Cell], lines: Sequence[Sequence[_Cell]]) -> list[float]:
    """Give each column its least width, in ems. The headings, which hold the names, give way."""
    under = [max((line[n].wanted for line in lines), default=0) for n in range(len(heading))]
    room = _ROOM / _SMALLEST - 2 * _TIGHT_PADDING * len(heading)
    for tenths in range(10 * _LONGEST_WORD, 0, -1):
        widths = [max(a, min(b.widest, tenths / 10)) for a, b in zip(under, heading, strict=True)]
        if sum(widths) <= room:
            break
    return widths


def _font_and_padding(widths: Sequence[float]) -> tuple[str, str]:
    """Return the table's font size and its cells' padding. Both relax as the window widens."""
    if (sum(widths) + 2 * _WIDE_PADDING * len(widths)) * _LARGEST <= _ROOM:
        return "", f"{_WIDE_PADDING}em"
    size = max(_SMALLEST, _ROOM / (sum(widths) + 2 * _TIGHT_PADDING * len(widths)))
    padding = f"clamp({_TIGHT_PADDING}em,2vw - 5px,{_WIDE_PADDING}em)"
    return f";font-size:min(1em,{100 * size / _SCREEN:.2f}vw)", padding


def text_table(value: Tabular, words: Wording) -> str:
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
