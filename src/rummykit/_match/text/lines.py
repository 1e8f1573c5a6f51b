"""Cutting a text into lines, and finding whom or what each line is about."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from rummykit._cards.notation import MAX_TEXT, tidy
from rummykit._checks import brief, printable
from rummykit._errors import RecordError
from rummykit._match.game_line import QUOTED, outside_quotes, unquoted

# Each keyword, and what else people write for it. Spaces and hyphens do not count.
_SPELLINGS = {
    "game": "",
    "players": "player, names",
    "scores": "score, totals, total, starting score, starting scores, running score, "
    "running scores, carried in, carried over",
    "dealer": "deal, dealt by",
    "upcard": "first upcard, first card, turn up, turned up, card turned up, face up, "
    "face up card, up, knock card, starter, flip",
    "points": "point, pts, result, winner",
}
KEYWORDS = tuple(_SPELLINGS)
"""The words that a player can be called only in quotes."""
_KEYWORD_OF = {
    spelling.replace(" ", ""): keyword
    for keyword, others in _SPELLINGS.items()
    for spelling in filter(None, [keyword, *others.split(", ")])
}

# Each mark that is read as a plainer one: full-width forms, dashes, bullets, arrows and box rules.
_PLAIN = {
    **{code + 0xFEE0: chr(code) for code in range(0x21, 0x7F) if chr(code) not in '"\\'},
    **dict.fromkeys([0x2212, 0x2043, *range(0x2010, 0x2016), *range(0x2500, 0x2580)], "-"),
    **dict.fromkeys(map(ord, "·•‣∙▪▫■□▶►▸●○◦"), "*"),
    **dict.fromkeys(map(ord, "→⇒➔➜"), ">"),
    **dict.fromkeys(map(ord, "。｡…"), "."),
    **dict.fromkeys([0x3001, 0xFF64, 0xFE50, 0xFE51, 0x201A], ","),
    **dict.fromkeys([0x2236, 0xA789, 0xFE13, 0xFE55], ":"),
    **dict.fromkeys([0xFEFF, 0x200B, 0x200E, 0x200F, 0x2060], " "),
}
_BULLET = r"[-+*=_~>|.]"
_COUNT = r"(?:\d{1,4}(?:st|nd|rd|th)?|one|two|three|four|five|six|seven|eight|nine|ten|[ivx]{1,5})"
_NTH = r"(?:\d+(?:st|nd|rd|th)|first|second|third|fourth|fifth|sixth|next|new|last|final)"
_PART = r"(?:hand|deal|round|turn|move)"
_LABEL = (
    rf"(?:(?:{_PART}|game|no\.?)[\s.]*+(?:no\.?\s*)?{_COUNT}(?: of \d+)?|{_NTH}\s+{_PART}|then"
    r"|hand(?=\W*$)|(?:[th]?\d{1,4}|[a-z]|[ivx]{1,5})(?=[.)](?:\s|$))|[th]\d+(?=:))\b"
)
_NUMBER = r"(?:\d{1,4}(?:\.\d{1,3})?\b|[①-⑳])(?=.*\w)(?!\s*(?:pts?|points?)\b(?!:))"
_DECORATION = re.compile(rf"(?:\s++|{_BULLET}++|[(\[\]`]|(?:{_LABEL}|{_NUMBER})[)\]:,]*)*+", re.I)
_AFTER_NAME = re.compile(
    rf"(?:[\s:,;)\]]|{_BULLET}(?!\d)|\(\d+\))*+(?:(?:['\u2019]s|is|was|to|for)\b\s*)?"
)
_WORD = re.compile(rf"{QUOTED}|\w+|\S")
_BEFORE_COLON = re.compile(rf"((?:{QUOTED}|[^:])++):(.*)")
_NEXT_SUBJECT = re.compile(r'[,|/]\s*+(?=[^,;.|/:"]++:)|[;.]\s*+')


class Line(NamedTuple):
    """A line that is not blank."""

    number: int
    said: str
    """The line up to any comment, with plain punctuation."""
    typed: str
    """The same, as it was typed."""
    comment: str | None


def fault(number: int, cause: object) -> RecordError:
    """Return the error for a fault in a line."""
    error = RecordError(f"Line {number}: {cause}")
    error.line = number
    return error


def lines_of(text: str) -> Iterator[Line]:
    """Yield the lines that have something on them."""
    names = _bare_names(text)
    plain = {code: mark for code, mark in _PLAIN.items() if chr(code) not in names}
    mark = "#" if "//" in names else r"#|(?<!\S)//"
    in_title, below = (
        re.compile(rf"((?:{QUOTED}|(?!{it}).)*+)({it})?") for it in (rf"(?!#\d)(?:{mark})", mark)
    )
    uncommented = in_title  # There, 'Table #3' is no comment.
    for number, typed in enumerate(text.splitlines(), 1):
        said, comment = typed[: MAX_TEXT + 3], None
        if not said.isascii():
            said = outside_quotes(said, lambda part: part.translate(plain))
        if uncommented is in_title and re.search(r"(?i)\b(?:game|dealer) ?:", said):
            uncommented = below
        if ("#" in said or "//" in said) and (found := uncommented.match(said)) and found[2]:
            said, comment = found[1], typed[found.end() :].strip()
        if len(said) > MAX_TEXT:
            raise fault(number, f"the line has over {MAX_TEXT:,} characters.")
        if said.strip() or comment is not None:
            yield Line(number, said.strip(), typed[: len(said)].lstrip("\ufeff").strip(), comment)


def _bare_names(text: str) -> str:
    """Return the players' line, if it is as the library writes it. Its marks are parts of names."""
    found = re.search(r"^game: .*[\x00-\x7f]\nplayers: (.*, .*)", text, re.MULTILINE)
    return found[1] if found else ""


def has_marks(text: str) -> bool:
    """Say whether a text has anything that would be read as other punctuation, or a comment."""
    return "//" in text or text != text.translate(_PLAIN)


def undecorated(text: str) -> str:
    """Return a line without the numbers, bullets, rules or 'Hand 2' that it starts with."""
    text = text.replace("**", "")
    return text[_DECORATION.match(text).end() :]  # type: ignore[union-attr]


def labelled(text: str) -> tuple[str, str]:
    """Split a line at its colon. A line with none has no label."""
    found = _BEFORE_COLON.match(text)
    return (found[1].strip(), found[2].strip()) if found else ("", text)


class Subject(NamedTuple):
    """The seat or the keyword that a line starts with, and the rest of the line."""

    who: int | str
    rest: str
    label: str
    """How it was written, tidied, if a colon follows it."""


class Players:
    """The names in a text, which are found without regard to case or spacing."""

    def __init__(self, names: Sequence[str] = ()) -> None:
        self.called = printable(names)
        self._seats = {tidy(name): seat for seat, name in enumerate(names)}
        self._has_marks = any(re.search(r"[,;.|/]", name) for name in names)
        self._most_words = max([3, *(len(_WORD.findall(name)) for name in self._seats)]) + 2
        self._subjects: dict[str, tuple[int | str | None, str]] = {}

    def seat(self, name: str) -> int | None:
        """Return the seat with this name, if there is one."""
        name = name.strip()
        for spelling in name, f"{name}.", name.strip("*_()[]-:,;.! "):
            if (seat := self._seats.get(tidy(unquoted(spelling)))) is not None:
                return seat
        return None

    def stranger(self, name: str) -> RecordError:
        """Refuse a name that is none of these."""
        players = brief(list(self.called))[1:-1]
        return RecordError(f"{brief(name)} is not playing: the players are {players}.")

    def subject(self, said: str) -> Subject | None:
        """Find whom or what a line is about, whatever comes before or after the name."""
        if found := self._before_colon(said):
            return found
        plain = undecorated(said)
        if found := self._before_colon(plain):
            return found
        for start, rest in (*self.starts_of(plain), *self.starts_of(said)) if plain else ():
            if (who := self._who(start)[0]) is not None:
                gap = _AFTER_NAME.match(rest).end()  # type: ignore[union-attr]
                return Subject(who, rest[gap:], "")
        return None

    def subjects(self, said: str) -> Iterator[Subject | None]:
        """Do as :meth:`subject` for each part of a line such as 'Ann: pass; Bo: pass'."""
        found = self.subject(said)
        while found and not self._has_marks and (cut := self._next_subject(found.rest)):
            yield found._replace(rest=cut[0])
            found = cut[1]
        yield found

    def starts_of(self, text: str) -> list[tuple[str, str]]:
        """List each way to cut a text that might leave a name first, the longest first."""
        ends = [word.end() for word in islice(_WORD.finditer(text), self._most_words)]
        return [(text[:end], text[end:]) for end in reversed(ends)]

    def _next_subject(self, text: str) -> tuple[str, Subject] | None:
        """Return the text before a second subject on a line, and that subject."""
        for joint in islice(_NEXT_SUBJECT.finditer(text, 1), 20):
            found = self.subject(text[joint.end() :])
            if found and found.rest and (found.label or isinstance(found.who, int)):
                return text[: joint.start()], found
        return None

    def _before_colon(self, text: str) -> Subject | None:
        label, rest = labelled(text)
        who, folded = self._who(label)
        return None if who is None else Subject(who, rest, folded)

    def _who(self, label: str) -> tuple[int | str | None, str]:
        if label not in self._subjects:  # The same few start every line.
            folded = tidy(label)
            seat = None if folded in KEYWORDS else self._seats.get(tidy(unquoted(label)))
            if seat is None and folded not in KEYWORDS:
                seat = self._seats.get(f"{folded}.")
            keyword = _KEYWORD_OF.get(re.sub(r"^the |[-_ ]", "", folded))
            self._subjects[label] = keyword if seat is None else seat, folded
        return self._subjects[label]
