"""Reading moves as people type them."""

from __future__ import annotations

import functools
import re
import string
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple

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


class Wording(NamedTuple):
    """A move's text, split into its verb and the rest."""

    verb: str
    """The verb, in its standard spelling."""
    words: str
    """What follows it."""
    text: str
    """The text as it was typed."""
    kinds: Mapping[str, type[Move]]
    """The game's kinds of move, by verb."""

    @property
    def lacks_verb(self) -> bool:
        """Whether the text starts with none of the game's verbs."""
        return self.verb not in self.kinds

    def move(self) -> Move:
        """Return the move, read in the way that holds for every position."""
        if not self.lacks_verb:
            return self.kinds[self.verb].from_words(self.words)
        typed = brief(self.text.strip())
        if near := get_close_matches(self.verb, self.kinds, n=1, cutoff=0.7):
            raise NotationError(say("notation.near-verb", text=typed, verb=verb_words(near[0])))
        raise NotationError(say("notation.verb", text=typed, verbs=map(verb_words, self.kinds)))


def split_move(text: str, added: Sequence[type[Move]]) -> Wording:
    """Split a move's text. ``added`` is the game's own kinds of move."""
    if not isinstance(text, str):
        raise NotationError(f"{brief(text)} is not a move: give a Move, or text such as 'draw'.")
    return _split_move(text, tuple(added))  # type: ignore[arg-type]


@functools.lru_cache(maxsize=512)  # A saved match says the same few things over and over.
def _split_move(text: str, added: tuple[type[Move], ...]) -> Wording:
    kinds = {cls.verb: cls for cls in (*STANDARD_MOVES, *added)}
    return Wording(*_verb_and_words(text, added), text, kinds)


def _verb_and_words(text: str, added: Sequence[type[Move]]) -> tuple[str, str]:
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
