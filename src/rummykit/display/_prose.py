"""Sentences as HTML."""

from __future__ import annotations

from collections.abc import Iterable

from rummykit._analysis.explain import Explanation
from rummykit._cards.card import Suit
from rummykit._words.message import Message, Piece, message_of
from rummykit.display._text import escape
from rummykit.display._wording import Wording

# Mixed with the page's ink, it is dark on a light page and light on a dark one.
_RED = ' style="color:color-mix(in srgb,red 65%,currentColor)"'


def prose(messages: Iterable[Message], words: Wording) -> str:
    """Mark up sentences, tagging each card so that the page can draw its suit."""
    return " ".join("".join(map(_tagged, words.voice.pieces(message))) for message in messages)


def _tagged(piece: Piece) -> str:
    if piece.kind != "card":
        return escape(piece.text)
    rank, sign = piece.text[:-1], escape(piece.text[-1])
    ink = _RED if piece.card.suit in (Suit.DIAMONDS, Suit.HEARTS) else ""
    return f'<span class="{piece.card.suit}"{ink}>{rank}<i style="font:inherit">{sign}</i></span>'


def explained(told: Explanation, words: Wording) -> tuple[str, dict[str, str]]:
    """Return the sentence that tells a move, and by kind what more there is to say of it."""
    deed, *result = (m for m in told.messages if m.code not in ("explain.instead", "explain.rule"))
    return prose([deed], words), {
        "result": prose(result, words),
        "instead": prose(map(message_of, told.alternatives), words),
        "rule": f"{prose([message_of(told.rule_text)], words)} <code>{escape(told.rule)}</code>",
    }


def headed(kind: str, markup: str, words: Wording) -> str:
    """Put the heading for their kind before some sentences."""
    return f"<b>{escape(words.say(f'replay.{kind}'))}</b> {markup}"
