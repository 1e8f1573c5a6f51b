"""A table as it is shown in a terminal."""

from __future__ import annotations

import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from typing import TextIO

import attrs

from rummykit._cards.hand import labels
from rummykit._hand.view import View
from rummykit._melds.arrangement import Arrangement, lacking
from rummykit._melds.solve import arrange
from rummykit._words import display
from rummykit._words.message import Message, title
from rummykit._words.terminal import say

_SUIT_LETTERS = str.maketrans("♣♦♥♠", "cdhs")
_RED_CARD = re.compile(r"(10|[2-9AJQK])[♦♥]")
_BRACKETED = re.compile(r"\[.*?]|\(.*?\)")


def show(value: object = "", file: TextIO | None = None) -> None:
    """Print text that cannot upset a terminal, with red suits in red if it is one.

    Where the suits' symbols cannot be written, they are letters.
    """
    file = file or sys.stdout
    text = "".join(it if it.isprintable() or it == "\n" else ascii(it)[1:-1] for it in str(value))
    if file.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
        text = _RED_CARD.sub("\x1b[31m\\g<0>\x1b[39m", text)
    encoding = getattr(file, "encoding", None) or "utf-8"
    if "♣".encode(encoding, "ignore") == b"":
        text = text.translate(_SUIT_LETTERS)
    print(text.encode(encoding, "replace").decode(encoding), file=file)


def _width() -> int:
    return max(min(shutil.get_terminal_size().columns - 1, 100), 30)


def wrapped(text: object, indent: str = "") -> str:
    """Break a paragraph into lines that fit the terminal."""
    return textwrap.fill(str(text), _width(), initial_indent=indent, subsequent_indent=indent)


def labelled(rows: Iterable[tuple[str, str]], width: int = 0) -> str:
    """Write rows of a label and its text, with the texts lined up and never broken in a bracket."""
    rows, lines = list(rows), []
    width = max([width, *(len(label) for label, _ in rows)])
    for label, text in rows:
        glued = _BRACKETED.sub(lambda found: found[0].replace(" ", "\0"), text)
        parts = textwrap.wrap(glued, max(_width() - width - 4, 20), break_long_words=False)
        lines += [f"  {'' if at else label:{width}}  {part}" for at, part in enumerate(parts)]
    return "\n".join(lines).replace("\0", " ")


def hand_text(shown: Arrangement) -> str:
    """Write a hand as a player holds it, melds first and near melds together, and its count."""
    parts = [" ".join(f"[{meld.label}]" for meld in shown.melds)]
    if shown.laid_off:
        parts.append(str(say("terminal.laid-off", cards=[card for card, _ in shown.laid_off])))
    parts.append(labels(shown.ordered[len(shown.ordered) - len(shown.unmatched) :]))
    count = [say("terminal.deadwood", deadwood=shown.deadwood)]
    if shown.missing:
        count.append(lacking(shown))
    return "  ".join(filter(None, [*parts, f"({'; '.join(map(str, count))})"]))


def table_text(view: View, names: Sequence[str] = ()) -> str:
    """Write what a seat sees. Once its turn is under way, leave out what cannot have changed."""

    def said(message: Message) -> str:
        return title(message).text(names)

    others = [seat for seat in range(view.rules.players) if seat != view.seat]
    rows = [(said(say("terminal.seat", seat=seat)), _held(view, seat)) for seat in others]
    rows.append((said(say("terminal.stock")), str(view.stock_size)))
    if view.aside:
        rows.append((said(say("terminal.aside")), labels(view.aside)))
    if rank := view.meld_rules.wild_rank:
        words = display.say(f"rank.{rank.name.lower()}")
        rows.append(("", said(display.say("picture.wild-rank", rank=words))))
    rows += [("", said(note)) for note in view.rules.table_notes(view)]
    rows.append((said(say("terminal.pile")), _pile(view)))
    width = max(len(label) for label, _ in rows)
    if view.log and view.log[-1].seat == view.seat:
        rows = rows[-1:] if any(move.verb == "take" for move in view.legal_moves()) else []
    if view.table:
        melds = " ".join(f"[{laid.meld.label}]" for laid in view.table)
        rows.append((said(say("terminal.table")), melds))
    rules = view.meld_rules
    if any(laid.owner == view.seat for laid in view.table):  # The melds it needed are down.
        rules = attrs.evolve(rules, needs=())
    hand = say("human.hold", cards=hand_text(arrange(view.hand, rules)))
    return labelled([*rows, (said(say("terminal.you")), str(hand))], width)


def _held(view: View, seat: int) -> str:
    if seat in view.dropped:
        return str(say("terminal.dropped"))
    known = [card.label for card in view.known[seat]]
    return " ".join(known + ["?"] * (view.hand_sizes[seat] - len(known))) or "-"


def _pile(view: View) -> str:
    """Write the pile from the bottom up, with its top card marked."""
    if not view.pile:
        return "-"
    return f"{labels(view.pile[:-1])} <{view.pile[-1].label}>".lstrip()
