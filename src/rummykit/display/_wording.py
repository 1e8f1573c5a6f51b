"""Messages on their way into a picture or a page, with the caller's names and language."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping

import attrs

from rummykit._checks import by_seat
from rummykit._words import play
from rummykit._words.display import say
from rummykit._words.message import Message, Voice, title
from rummykit.display._text import ELLIPSIS, ISOLATE, POP_ISOLATE, printable, shorten, text_width

_LONGEST_NAME = 40
_NARROWEST_NAME = 48
_DIRECTION_CONTROLS = re.compile(r"[\u202a-\u202e\u2066-\u2069]")


@attrs.frozen(eq=False)
class Wording:
    """Puts messages into words. Nothing that it returns is escaped yet."""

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

    def name(self, seat: int) -> str:
        """Return what a seat is called, where that stands alone."""
        return self.text(title(play.say("sheet.seat", seat=seat)))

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
