"""Text on its way into markup: translated, escaped, measured and made to fit."""

from __future__ import annotations

import bisect
import html
import math
import re
import unicodedata
from collections.abc import Iterable, Mapping

import attrs

from rummykit._checks import by_seat
from rummykit._words import play
from rummykit._words.display import say
from rummykit._words.message import Message, Voice, title

ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}"
MINUS = "\N{MINUS SIGN}"
ISOLATE, POP_ISOLATE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"

# Control characters, and what XML or UTF-8 cannot carry.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_LONGEST_NAME = 40  # In characters.
_NARROWEST_NAME = 48  # In pixels.
_DIRECTION_CONTROLS = re.compile(r"[\u202a-\u202e\u2066-\u2069]")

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
    """CardSize a line down to a width, ending it with an ellipsis if anything is lost."""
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


@attrs.frozen(eq=False)
class Wording:
    """Puts messages into words, with the caller's names and language. Only ``markup`` escapes."""

    voice: Voice = Voice()

    @classmethod
    def checked(
        cls, names: Iterable[str] | None, templates: Mapping[str, str] | None, players: int | None
    ) -> Wording:
        """Read a caller's ``names`` and ``templates``, for so many players if that is known."""
        if names is not None and players is not None:
            names = by_seat("names", names, players)
        voice = Voice.checked(names, templates)
        return cls(voice._replace(names=tuple(map(_tidy, voice.names))))

    def text(self, message: Message) -> str:
        """Return a message's text."""
        return self.voice.text(message)

    def say(self, code: str, /, **params: object) -> str:
        """Return the text of one of the messages of pictures and replays."""
        return self.text(say(code, **params))

    def markup(self, code: str, /, **params: object) -> str:
        """Return the same text, escaped."""
        return escape(self.say(code, **params))

    def name(self, seat: int) -> str:
        """Return a seat's name, or "Seat 0" if it has none."""
        return self.text(title(play.say("sheet.seat", seat=seat)))

    def initial(self, seat: int) -> str:
        """Return the first letter of a seat's name, or its number if it has no name."""
        name = self.voice.names[seat] if seat < len(self.voice.names) else ""
        # A number beside a name would look like a score.
        return next(filter(str.isalpha, name), "").upper()[:1] if name else str(seat)

    def fitted(self, message: Message, size: int, width: int) -> str:
        """Return a message's text, with its names cut short to leave room for the rest."""
        pieces = self.voice.pieces(message)
        names = sum(piece.kind == "name" for piece in pieces)
        rest = sum(text_width(piece.text, size) for piece in pieces if piece.kind != "name")
        room = max(_NARROWEST_NAME, (width - rest - len(pieces)) // max(names, 1))
        return "".join(
            shorten(piece.text, size, room) if piece.kind == "name" else piece.text
            for piece in pieces
        )


def _tidy(name: str) -> str:
    name = printable(" ".join(_DIRECTION_CONTROLS.sub("", name).split()))
    if len(name) > _LONGEST_NAME:
        name = name[: _LONGEST_NAME - 1] + ELLIPSIS
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in name):
        # Otherwise a right-to-left name would drag the numbers beside it along.
        return f"{ISOLATE}{name}{POP_ISOLATE}"
    return name
