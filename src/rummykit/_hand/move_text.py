"""Reading moves as people type them."""

from __future__ import annotations

import re
import string
from collections.abc import Sequence

from rummykit._cards.card import Card
from rummykit._cards.notation import tidy
from rummykit._checks import brief
from rummykit._hand.moves import (
    STANDARD_MOVES,
    Move,
    verb_words,
)
from rummykit._words.errors import NotationError
from rummykit._words.play import say

_GET = r"(?:draw|take|pick[ -]?up|pick)(?: a card| the top card)?(?: from| of)?(?: the)? "
_OTHER_WORDS = {
    "draw": _GET + r"(?:stock|deck|stock ?pile|draw pile)$|draw (?:a )?card$",
    "take": _GET + r"(?:discard(?: pile)?|pile|up[ -]?card)$|pick[ -]?up",
    "discard": r"throw(?: away)?",
    "out": r"go[ -]?out|go rum|rum",
    "gin": r"go gin",
    "knock": r"(?:go )?big gin$",
    "layoff": r"lay[ -]off",
    "meld": r"lay down|lay meld",
}


def split_verb(text: str, added: Sequence[type[Move]]) -> tuple[str, str]:
    """Split a move's text into its verb, in the standard spelling, and the words after it."""
    if not isinstance(text, str):
        raise NotationError(f"{brief(text)} is not a move: give a Move, or text such as 'draw'.")
    words = tidy(text).replace("_", " ").strip("\"'`.! ")
    if words == "draw pile":
        raise NotationError(say("notation.draw-pile"))
    # A plug-in's own verb wins over another way of saying a standard one.
    spellings = [(cls.verb, re.escape(cls.verb)) for cls in added] + list(_OTHER_WORDS.items())
    for verb, pattern in spellings:
        if found := re.match(f"(?:{pattern})(?![a-z])", words):
            return verb, _trim(words[found.end() :])
    rest = words.lstrip(string.ascii_lowercase)
    return words.removesuffix(rest), _trim(rest)


def _trim(words: str) -> str:
    return words.lstrip(":, ").removeprefix("discarding ")


def read_bare_card(text: str) -> Card | None:
    """Return the card that a text names, if that is all it says."""
    try:
        return Card(text)
    except NotationError:
        return None


def read_move(text: str, added: Sequence[type[Move]]) -> Move:
    """Read a move that means the same in every position."""
    verb, words = split_verb(text, added)
    types = {cls.verb: cls for cls in (*STANDARD_MOVES, *added)}
    if verb not in types:
        from difflib import get_close_matches  # Only an error needs it.

        typed = brief(text.strip())
        if near := get_close_matches(verb, types, n=1, cutoff=0.7):
            raise NotationError(say("notation.near-verb", text=typed, verb=verb_words(near[0])))
        raise NotationError(say("notation.verb", text=typed, verbs=map(verb_words, types)))
    return types[verb].from_words(words)
