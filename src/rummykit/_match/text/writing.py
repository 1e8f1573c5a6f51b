"""Writing a transcript as text."""

from __future__ import annotations

import json
import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from rummykit._cards.notation import tidy
from rummykit._errors import RecordError
from rummykit._hand.game_ids import game_classes
from rummykit._match.game_line import write_game
from rummykit._match.remarks import Comment, Detail, Remarks, entry_place
from rummykit._match.seen_hand import Entry
from rummykit._match.text.heading import PLACES, Top
from rummykit._match.text.lines import KEYWORDS, has_marks, lines_of
from rummykit._match.transcript import Transcript
from rummykit._scoring.names import seat_names


class _Part(NamedTuple):
    """A line, or a move that may share one, and the hand and the place that it is at."""

    at: tuple[int, int]
    label: str
    text: str
    is_move: bool = False


def write(game: Transcript) -> str:
    """Write a transcript out."""
    lines = [_title_line(line, game) for line in game.title.split("\n")] if game.title else []
    comments = deque(sorted(game._remarks.comments, key=_order))
    open_turn = None
    for at, label, text, is_move in _parts(game):
        if at[0] and not at[1]:
            lines += [*_taken(comments, (at[0], -1, False)), ""]
        if above := [*_taken(comments, (*at, False))]:
            lines += above
            open_turn = None
        if is_move and label == open_turn:
            lines[-1] += f", {text}"
        else:
            lines.append(f"{label}: {text}".rstrip())
        open_turn = label if is_move else None
        if comments and _order(comments[0]) == (*at, True):
            lines[-1] += f"  # {comments.popleft().text}".rstrip()
            open_turn = None
    lines += [f"# {comment.text}".rstrip() for comment in comments]
    return "\n".join([*lines, ""])


def _taken(comments: deque[Comment], last: tuple[int, int, bool]) -> Iterator[str]:
    """Take the comments up to a place off the queue, and yield a line for each."""
    while comments and _order(comments[0]) <= last:
        yield f"# {comments.popleft().text}".rstrip()


def _order(comment: Comment) -> tuple[int, int, bool]:
    return comment.hand_number, comment.place, not comment.is_above


def _parts(game: Transcript) -> Iterator[_Part]:
    names = [_written(name) for name in game.names or seat_names(game.rules.players)]
    yield _Part((0, 0), "game", write_game(game.rules))
    yield _Part((0, 1), "players", ", ".join(names))
    if any(game._ledger.carried_in):
        yield _Part((0, 2), "scores", ", ".join(map(str, game._ledger.carried_in)))
    yield from map(_detail_line, game._remarks.details)
    for number, hand in enumerate(game._hands(), 1):
        yield _Part((number, 0), "dealer", names[hand.dealer])
        for seat, cards in enumerate(hand.hands):
            if cards is not None:
                yield _Part((number, 1 + seat), names[seat], f"holds {cards or 'nothing'}")
        if hand.upcard:
            yield _Part((number, entry_place(len(names), -1)), "upcard", str(hand.upcard))
        for index, entry in enumerate(hand.entries):
            yield _Part((number, entry_place(len(names), index)), *_entry(entry, names))
    if game.resigned is not None:
        last = entry_place(len(names), len(game._current.entries))
        yield _Part((game.hand_number, last), names[game.resigned], "resigns")


def _entry(entry: Entry, names: Sequence[str]) -> tuple[str, str, bool]:
    if entry.seat is None:
        return "points", "none", False
    if entry.move is not None:
        return names[entry.seat], entry.move, True
    if entry.shown is not None:
        return names[entry.seat], f"shows {entry.shown}", False
    return "points", f"{names[entry.seat]} {entry.points} {entry.ending or ''}", False


def _written(name: str) -> str:
    """Return a name as it is written: in quotes, if it would otherwise be misread."""
    is_plain = not (_may_be_misread(name) or "," in name or ":" in name or tidy(name) in KEYWORDS)
    return name if is_plain else _quoted(name)


def _title_line(line: str, game: Transcript) -> str:
    """Write a line of the title, with a label if it would otherwise be read as something else."""
    if _kept_of([line, *_own_lines(game)], game) == Remarks(line) and line:
        return line
    return f"title: {_quoted(line)}"


def _detail_line(detail: Detail) -> _Part:
    text = _quoted(detail.text) if _may_be_misread(detail.text) else detail.text
    return _Part((0, len(PLACES)), detail.label, text)


def is_a_detail(detail: Detail, game: Transcript) -> bool:
    """Say whether a heading line of this game would be read as the detail that it was made from."""
    _, label, text, _ = _detail_line(detail)
    return _kept_of([*_own_lines(game), f"{label}: {text}"], game) == Remarks(details=(detail,))


def _own_lines(game: Transcript) -> list[str]:
    return [f"{part.label}: {part.text}" for part in islice(_parts(game), 2)]


def _kept_of(lines: Sequence[str], game: Transcript) -> Remarks | None:
    with suppress(RecordError):
        games = game_classes([type(game.rules)])
        return Top(list(lines_of("\n".join(lines))), games).remarks
    return None


def _may_be_misread(text: str) -> bool:
    is_bare = text.isprintable() and text == text.strip()
    return not is_bare or has_marks(text) or bool(re.search(r'[#"“”]|\*\*', text))


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=not text.isprintable())
