"""The words that players use for moves, and the tokenizer that finds them in a text."""

from __future__ import annotations

import enum
import functools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Role(enum.Enum):
    """What a word does in a move's text."""

    VERB = enum.auto()
    SOURCE = enum.auto()
    """Where a card came from. It means the verb that gets a card from there."""
    MARK = enum.auto()
    """It stands where a card would be named."""
    JOIN = enum.auto()
    """It may end one move and start the next."""
    LINK = enum.auto()
    """It matters only between cards, as in 'king of clubs' or '6h on 7h 8h 9h'."""
    FILLER = enum.auto()
    OTHER = enum.auto()
    """Part of a card, or a word that is not known."""


IT, UNSEEN, NO_DISCARD = "it", "?", "with no discard"

# By role, each meaning and the ways to say it. A verb is read in every tense, and a phrase with
# spaces, hyphens or nothing between its words. Where no meaning is given, a word means itself.
_WORDS = {
    Role.VERB: {
        "draw": "draw, dr",
        "take": "take, pick up, pick it up, accept",
        # From the stock or the pile.
        "get": "get, pick, grab, pull, receive, collect, choose, lift",
        "pass": "pass, decline, refuse",
        "discard": "discard, disc, throw, throw out, toss, toss out, chuck, chuck out, dump, "
        "ditch, pitch, shed, get rid of, put back, give, let go, return, sluff, slough",
        "drop": "drop",  # A discard, unless the game has such a move.
        "play": "play, put, put down, lay, lay down, place",  # A discard, a meld or a lay-off.
        "knock": "knock, go down",
        "gin": "gin, get gin, have gin, declare gin",
        "big gin": "big gin, get big gin, have big gin, declare big gin",
        "out": "out, go out, rum, rummy, declare, declare rum, declare rummy",
        "meld": "meld, lay meld",
        "layoff": "lay off, add",
        "done": "done, finish",
        # What else a player does in a transcript.
        "holds": "hold, have, hand, start with, begin with",
        "shows": "show, reveal, spread, lay out, be left with",
        "upcard": "turn up, turn over, flip",
        "deals": "deal, dealer",
        "scores": "score, win, earn",
        "resigns": "resign, concede, forfeit, give up, quit",
    },
    Role.SOURCE: {
        "draw": "stock, deck, pack, talon, stock pile, draw pile, draw deck, closed pile, closed "
        "deck, face down pile, blind",
        "take": "pile, discard pile, discards pile, up card, face up, open card, open pile, "
        "open deck, waste, waste pile, table",
    },
    Role.MARK: {
        IT: "it, that, this, same, drawn card, card drawn",
        UNSEEN: "face down, unseen, unknown, hidden, something, a card, a new card, another, one, "
        "1 card, x, xx",
        NO_DISCARD: "no discard, without discard, without a discard, without discarding",
    },
    Role.JOIN: {"": "and, then, but, next, before, &, +, ;, ., /, |, !, >, →, ⇒, 、, 。, ·, •"},
    Role.LINK: {"": "of, on, onto, to, -, =, :, (, ), [, ], ', \", `, *"},
    Role.FILLER: {
        "": "the, an, card, cards, top, new, from, off, with, by, for, up, down, away, back, "
        "again, straight, right, immediately, just, also, finally, i, he, she, they, my, his, her, "
        "their, is, am, was, go, goes, went, going, call, calls, called, make, makes, made, "
        "say, says, said, announce, announces, announced, deadwood, left, turn, move, will, in, "
        "after, followed, using, as the discard, as discard",
    },
}
_IRREGULAR = {
    "be": "is was",
    "begin": "began",
    "choose": "chose",
    "deal": "dealt",
    "draw": "drew drawn",
    "get": "got",
    "give": "gave",
    "go": "went",
    "have": "has had",
    "hold": "held",
    "lay": "laid",
    "show": "shown",
    "take": "took taken",
    "throw": "threw thrown",
    "win": "won",
}
_PIECE = re.compile(r"[^\W\d_]{2,}+'s\b|[a-z]++(?=[0-9])|[^\W_]++|[^\s_]")


class Token(NamedTuple):
    """A word or phrase, what it means, and where it is in the text."""

    role: Role
    means: str
    start: int
    end: int


def tokens_of(text: str, own_verbs: tuple[str, ...] = ()) -> list[Token]:
    """Split tidied text into the longest phrases that are known, and single words that are not."""
    phrases, pieces = _phrases(own_verbs), list(_PIECE.finditer(text))
    tokens, place = [], 0
    while place < len(pieces):
        first = pieces[place]
        role, means, last = Role.FILLER if first[0].endswith("'s") else Role.OTHER, first[0], place
        key = first[0]
        for ahead in range(place, min(place + 9, len(pieces))):
            if ahead > place:
                if pieces[ahead][0] == "-":
                    continue
                key += f" {pieces[ahead][0]}"
            if key not in phrases:
                break
            if found := phrases[key]:
                (role, means), last = found, ahead
        tokens.append(Token(role, means, first.start(), pieces[last].end()))
        place = last + 1
    return tokens


@functools.lru_cache(maxsize=32)
def _phrases(own_verbs: tuple[str, ...]) -> dict[str, tuple[Role, str] | None]:
    """Map each phrase to its role and meaning, and the start of a longer phrase to ``None``."""
    entries = [
        (role, means, phrase)
        for role, meanings in _WORDS.items()
        for means, phrases in meanings.items()
        for phrase in phrases.split(", ")
    ]
    found: dict[str, tuple[Role, str] | None] = {",": (Role.JOIN, ",")}
    # A plug-in's own verb comes last, so that it wins over another meaning of that word.
    for role, means, phrase in *entries, *((Role.VERB, verb, verb) for verb in own_verbs):
        first, *rest = _PIECE.findall(phrase.replace("-", " ") if phrase != "-" else phrase)
        for word in _tenses(first) if role is Role.VERB else [first]:
            for count in range(len(rest)):
                found.setdefault(" ".join([word, *rest[:count]]), None)
            found[" ".join([word, *rest])] = found["".join([word, *rest])] = role, means or word
    return found


def closest(word: str, known: Iterable[str]) -> str | None:
    """Return the known word that this one may be a slip for."""
    from difflib import get_close_matches  # Only an error needs it.

    return next(iter(get_close_matches(word, list(known), n=1, cutoff=0.7)), None)


def _tenses(verb: str) -> Iterator[str]:
    yield verb
    yield from _IRREGULAR.get(verb, "").split()
    yield verb + ("es" if verb.endswith(("s", "ch", "sh", "o")) else "s")
    for stem in verb.removesuffix("e"), verb + verb[-1]:  # As in 'taking' and 'dropping'.
        yield from (f"{stem}ed", f"{stem}ing")
