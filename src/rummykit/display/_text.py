"""Text on its way into markup: escaped, measured and made to fit."""

from __future__ import annotations

import bisect
import html
import math
import re
import unicodedata

ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}"
MINUS = "\N{MINUS SIGN}"
ISOLATE, POP_ISOLATE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"

# What XML or UTF-8 cannot carry, and what nobody can read.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

# Upper bounds in ems for Helvetica and Arial, bold included.
_WIDTHS = (
    dict.fromkeys(map(chr, range(32, 127)), 0.61)
    | dict.fromkeys("acekszvxy0123456789", 0.56)
    | dict.fromkeys("ABCDEFGHJKLNOPQRSTUVXYZ&w", 0.78)
    | dict.fromkeys("MWm@%", 0.98)
    | dict.fromkeys("frt()-:;!", 0.37)
    | dict.fromkeys(" ijlI.,'", 0.28)
    | {MINUS: 0.61}
)


def printable(text: str) -> str:
    """Replace each control character, and whatever else cannot be shown, with a mark."""
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text)


def escape(text: str) -> str:
    """Turn any text into ASCII that means that text in HTML and in XML, attributes included."""
    return html.escape(printable(text)).encode("ascii", "xmlcharrefreplace").decode()


def text_width(text: str, size: int) -> int:
    """Estimate a line's width. The reader's font is unknown, so err on the wide side."""
    return round(size * math.fsum(_WIDTHS.get(char) or _rare_width(char) for char in text))


def _rare_width(char: str) -> float:
    category = unicodedata.category(char)
    if category in ("Mn", "Cf"):
        return 0
    # Symbols come from a fallback font, and so does the mark that replaces an unprintable.
    symbol = category[0] in "SC"
    return 1.25 if symbol or unicodedata.east_asian_width(char) in "WF" else 0.85


def shorten(text: str, size: int, width: int) -> str:
    """Cut a line down to a width, ending it with an ellipsis if anything is lost."""
    if text_width(text, size) <= width:
        return text
    kept = text[: _fitting(text, size, width - text_width(ELLIPSIS, size) - 1)].rstrip()
    return kept + ELLIPSIS + POP_ISOLATE * (kept.count(ISOLATE) - kept.count(POP_ISOLATE))


def wrap(text: str, size: int, width: int, most: int) -> list[str]:
    """Break text into at most so many lines, at spaces where it has them."""
    lines: list[str] = []
    while len(lines) < most - 1 and text_width(text, size) > width:
        fits = _fitting(text, size, width)
        space = text.rfind(" ", 0, fits + 1)
        end = space if space > 0 else fits
        lines.append(text[:end])
        text = text[end:].lstrip()
    return [*lines, shorten(text, size, width)]


def _fitting(text: str, size: int, width: int) -> int:
    """Count the characters, from the start, that fit a width."""
    lengths = range(1, min(len(text), width) + 1)
    return bisect.bisect_right(lengths, width, key=lambda length: text_width(text[:length], size))


def number(value: int) -> str:
    """Write a number with a true minus sign."""
    return str(value).replace("-", MINUS)
