"""Reading cards as people type them. It gives card indexes, because Card is built on it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from rummykit._checks import brief
from rummykit._words.errors import NotationError
from rummykit._words.notation import say

MAX_TEXT = 10_000
BLANK = -1
"""The index that stands for ``?``, a card still to be chosen."""

JOKER_INDEX = 52

TEXTS = (*(rank + suit for suit in "cdhs" for rank in "A23456789TJQK"), "Jk")
LABELS = (*(rank + suit for suit in "♣♦♥♠" for rank in [*"A23456789", "10", *"JQK"]), "Joker")
INDEXES = {
    spelling: index
    for index, text in enumerate(TEXTS)
    for usual in (text, text.replace("T", "10"), LABELS[index])
    for spelling in (usual, usual.upper(), usual.lower())
}
"""The commonest spellings, which need no parsing."""

_RANK_NAMES = [
    "a ace",
    "2 two deuce",
    "3 three trey",
    "4 four",
    "5 five",
    "6 six",
    "7 seven",
    "8 eight",
    "9 nine",
    "10 t ten 0",
    "j jack knave",
    "q queen",
    "k king",
]
_SUIT_NAMES = [
    "c ♣ ♧ club clubs",
    "d ♦ ♢ diamond diamonds",
    "h ♥ ♡ heart hearts",
    "s ♠ ♤ spade spades",
]
RANKS = {name: rank for rank, names in enumerate(_RANK_NAMES) for name in names.split()}
"""Each name of a rank, as :func:`tidy` leaves it, and its number from 0 for an ace."""
SUITS = {name: suit for suit, names in enumerate(_SUIT_NAMES) for name in names.split()}

JOKER_NAMES = r"(?:(?:red|black|white|big|little|small|printed)[ _-]?)?joker|jkr?"
"""What a joker is called. Jokers are all alike, whatever their colour."""

# Byte-order marks, zero-width and direction marks and emoji selectors go; dashes become hyphens.
_TIDY: dict[int, str | None] = {
    **dict.fromkeys([0xFEFF, 0xFE0E, 0xFE0F, 0x2060, *range(0x200B, 0x2010)]),
    **dict.fromkeys([0x2212, *range(0x2010, 0x2016)], "-"),
    **dict.fromkeys(range(0x2018, 0x2020), "'"),
    # What people pick for a suit's symbol because it looks like one.
    **dict.fromkeys(map(ord, "☘"), "♣"),
    **dict.fromkeys(map(ord, "◇◆◊⋄⟡⧫⬥⬦⬧⬨🔶🔷🔸🔹"), "♦"),
    **dict.fromkeys(map(ord, "❤❣❥🖤🤍"), "♥"),
    # Unicode's playing cards: spades first, with a knight between jack and queen, and three jokers.
    **{
        0x1F0A1 + 16 * (3 - index // 13) + index % 13 + (index % 13 > 10): f" {text} "
        for index, text in enumerate(TEXTS[:52])
    },
    **dict.fromkeys([0x1F0BF, 0x1F0CF, 0x1F0DF], " joker "),
}

_GROUP_BREAK = r"""\b(?:card|hand|meld)\(|\band\b|[,;|/&+()\[\]{}'"`、]|\.(?=\s|$)"""
_IN_WORDS = r"[a-z0-9]++ of [a-z]++"
_NAME = rf"{_IN_WORDS}|{JOKER_NAMES}|[a-z0-9♣♧♦♢♥♡♠♤]{{2,3}}"
_JOKER_WORD = rf"(?<![a-z])(?:{JOKER_NAMES})(?![a-z])|(?<=[cdhs])joker"
_NAMED_TWICE = rf"(?<![^\s,;(\['])({_NAME}) ?[(\[] ?({_NAME}) ?[)\]]"


def tidy(text: str) -> str:
    """Fold case, width, spacing and invisible marks, which never change what a text means."""
    if len(text) > MAX_TEXT:
        raise NotationError(say("notation.too-long", length=len(text), limit=MAX_TEXT))
    return " ".join(unicodedata.normalize("NFKC", text.translate(_TIDY)).casefold().split())


def letters_of(text: str) -> str:
    """Return the letters and digits of a name, so that 'Big gin' is the same as 'big_gin'."""
    return "".join(filter(str.isalnum, tidy(text)))


def read_indexes(text: str, *, blanks: bool = False) -> list[int]:
    """Read any number of cards, in the order written. With ``blanks``, ``?`` reads as BLANK."""
    if len(text) <= MAX_TEXT:
        try:
            return [INDEXES[word] for word in text.split()]
        except KeyError:
            pass
    text = re.sub(r"(?<=[a-z0-9])of(?=club|diamond|heart|spade)", " of ", tidy(text))
    groups = re.split(_GROUP_BREAK, re.sub(_NAMED_TWICE, _name_once, text))
    indexes = [index for group in groups for index in _read_group(group)]
    if BLANK in indexes and not blanks:
        raise NotationError(say("notation.blank"))
    if BLANK in indexes and re.search(r"(?<!\?)(?:\?\?)++(?!\?)", text):
        raise NotationError(say("notation.two-blanks"))
    return indexes


def spaced_blanks(text: str) -> str:
    """Read ``"?" * 10`` as ten cards. That is safe in a hand, whose size the game checks."""
    return re.sub(r"\?{3,}", lambda run: " ".join(run[0]), text)


def _name_once(found: re.Match[str]) -> str:
    """Drop the second name from ``five of clubs (5c)``, and refuse one that may not be a name."""
    name, aside = found.groups()
    try:
        (first,), (second,) = _read_group(name), _read_group(aside)
    except ValueError:  # They are not a card each, so they are read as any other text is.
        return found[0]
    if first == second and name != aside:
        return name
    # These may be a copy, what a joker stands for, or a slip in the second name.
    if first in (second, JOKER_INDEX) or (" of " in name) != (" of " in aside):
        raise NotationError(say("notation.two-names", text=brief(found[0])))
    return found[0]


def _read_group(group: str) -> list[int]:
    """Read a stretch of text in which a rank and its suit may stand apart: ``ten of hearts``."""
    if re.search(r"\.\.|\b(?:to|through|thru)\b", group):
        raise NotationError(say("notation.range", text=brief(group.strip())))
    cards: list[tuple[int, bool]] = []  # Each card, and whether a hyphen comes before it.
    half = ""
    hyphen = False
    for word in re.findall(r"-|\?|[^\s_?-]+", re.sub(_JOKER_WORD, "jk", group)):
        if word == "-":
            hyphen = hyphen or not half
        elif word == ("of" if half else "the"):
            continue
        elif not half and (word in RANKS or word in SUITS):
            half = word
        else:
            for index in [_join_halves(half, word)] if half else _read_word(word):
                cards.append((index, hyphen))
                hyphen = False
            half = ""
    if half:
        raise _incomplete(half)
    _refuse_ranges(cards)
    return [index for index, _ in cards]


def _join_halves(half: str, word: str) -> int:
    """Return the card that a lone rank or suit makes with the next word."""
    index = _pair(half, word)
    if index is not None:
        return index
    if half in RANKS and word.isalpha() and len(word) != 2 and word not in RANKS:
        raise _unknown(f"{half} {word}", [half, word])
    raise _incomplete(half)


def _pair(first: str, second: str) -> int | None:
    for rank, suit in (first, second), (second, first):
        if rank in RANKS and suit in SUITS:
            return 13 * SUITS[suit] + RANKS[rank]
    return None


def _read_word(word: str) -> Iterator[int]:
    """Read cards written without spaces: ``10♥``, ``♥10``, ``thjhas``."""
    if word == "?":
        yield BLANK
        return
    if "=" in word:
        raise NotationError(say("notation.equals"))
    atoms = [
        atom
        for run in re.findall(r"[0-9]+|[a-z]+|.", word)
        for atom in ([run] if run.isdigit() or run in RANKS or run in SUITS else run)
    ]
    suit_first = set()
    for start in range(0, len(atoms), 2):
        pair = atoms[start : start + 2]
        if pair == ["j", "k"]:
            yield JOKER_INDEX
            continue
        suit_first.add(pair[0] in SUITS)
        index = _pair(*pair) if len(pair) == 2 else None
        # In '♥10j♠' the style changes midway, which is more likely a slip than two cards.
        if index is None or len(suit_first) > 1:
            raise _unknown(word, pair)
        yield index


def _refuse_ranges(cards: list[tuple[int, bool]]) -> None:
    """Refuse ``4h-7h``. A longer chain, ``4h-7h-Ks``, can only be a list."""
    joined = [hyphen for _, hyphen in cards] + [False]
    for place, ((first, _), (last, hyphen)) in enumerate(pairwise(cards)):
        alone = hyphen and not joined[place] and not joined[place + 2]
        if alone and first != BLANK and first // 13 == last // 13 and abs(last - first) > 1:
            text, count = f"'{TEXTS[first]}-{TEXTS[last]}'", abs(last - first) + 1
            raise NotationError(say("notation.pair-or-run", text=text, count=count))


def _incomplete(half: str) -> NotationError:
    """Return the error for a rank with no suit, or a suit with no rank."""
    if half in RANKS:
        code, example = "notation.no-suit", TEXTS[26 + RANKS[half]]
    else:
        code, example = "notation.no-rank", TEXTS[13 * SUITS[half] + 6]
    return NotationError(say(code, text=brief(half), example=example))


def _unknown(word: str, pair: list[str]) -> NotationError:
    """Return the error for a word that is no card, naming the part that is wrong."""
    shown = word.capitalize() if word[0] in "atjqk" and len(word) == 2 else word
    if word.startswith(("jk", "joker")):
        code = "notation.card"
    elif "1" in pair:
        code = "notation.one"
    elif len(pair) == 1 and pair[0] in RANKS:
        code = "notation.last-suit"
    elif len(pair) == 2 and pair[0] in RANKS and pair[1] not in SUITS:
        code = "notation.suit"
    elif any(atom.isdigit() or atom in SUITS for atom in pair) and _pair(pair[0], pair[-1]) is None:
        code = "notation.rank"
    else:
        code = "notation.card"
    return NotationError(say(code, text=brief(shown)))
