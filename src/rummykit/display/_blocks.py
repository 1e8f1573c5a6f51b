"""Rectangles of SVG, and the ways of putting them together.

Every picture has its own background and states its colours as attributes, so it looks the same on
any page, and cannot restyle one.
"""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rummykit._words.message import Message
from rummykit.display._text import Wording, escape, text_width, wrap

CLOTH, PANEL = "#14503a", "#1c6248"
WHITE, MUTED, GOLD, DARK = "#fff", "#c3e2d3", "#ffd866", "#12261e"


class Block(NamedTuple):
    """Some SVG drawn at the origin, with its size and its text alternative."""

    width: int
    height: int
    markup: str
    words: str = ""


def moved(markup: str, x: int, y: int) -> str:
    """Shift markup right and down."""
    return f'<g transform="translate({x} {y})">{markup}</g>' if x or y else markup


def joined_words(blocks: Iterable[Block], joiner: str) -> str:
    """Join the blocks' text alternatives."""
    return joiner.join(block.words for block in blocks if block.words)


@functools.lru_cache(maxsize=256)  # A replay sets the same few words at every step.
def label(
    text: str, size: int, fill: str, *, bold: bool = False, most: int = 300, lines: int = 4
) -> Block:
    """Set text no wider than ``most``, on more lines if need be, and past that cut short."""
    shown, leading = wrap(text, size, most, lines), size + size // 3
    style = f'font-size="{size}" fill="{fill}"' + (' font-weight="700"' if bold else "")
    markup = "".join(
        f'<text y="{size + place * leading}" {style}>{escape(line)}</text>'
        for place, line in enumerate(shown)
    )
    return Block(max(text_width(line, size) for line in shown), leading * len(shown), markup, text)


@functools.lru_cache(maxsize=256)
def phrase(
    message: Message, words: Wording, size: int, fill: str, *, bold: bool = False, most: int
) -> Block:
    """Set a message as a :func:`label`. If it is too wide, its names are shortened first."""
    shown = label(words.fitted(message, size, most), size, fill, bold=bold, most=most)
    return shown._replace(words=words.text(message))


def pill(message: Message, words: Wording, most: int) -> Block:
    """Set a few words in a rounded gold box."""
    inside = phrase(message, words, 11, DARK, bold=True, most=most - 12)
    width, height = inside.width + 12, inside.height + 2
    markup = (
        f'<rect width="{width}" height="{height}" rx="8" fill="{GOLD}"/>'
        f'<g transform="translate({width // 2} 1)" text-anchor="middle">{inside.markup}</g>'
    )
    return Block(width, height, markup, inside.words)


def row(blocks: Sequence[Block], gap: int, *, centred: bool = False) -> Block:
    """Put blocks side by side, level at the top or at the middle."""
    height = max(block.height for block in blocks)
    x, parts = 0, []
    for block in blocks:
        parts.append(moved(block.markup, x, (height - block.height) // 2 if centred else 0))
        x += block.width + gap
    return Block(x - gap, height, "".join(parts), joined_words(blocks, ", "))


def stack(blocks: Sequence[Block], gap: int, joiner: str = ", ") -> Block:
    """Put blocks one under another."""
    y, parts = 0, []
    for block in blocks:
        parts.append(moved(block.markup, 0, y))
        y += block.height + gap
    width = max(block.width for block in blocks)
    return Block(width, y - gap, "".join(parts), joined_words(blocks, joiner))


def spread(left: Block, text: Block, width: int) -> Block:
    """Put a block at the left of a line, and a :func:`label` flush with its right."""
    height = max(left.height, text.height)
    place = f"translate({width} {(height - text.height) // 2})"
    right = f'<g transform="{place}" text-anchor="end">{text.markup}</g>'
    return Block(width, height, left.markup + right, joined_words([left, text], ", "))


def flow(blocks: Sequence[Block], width: int, gap: int, *, centred: bool = False) -> Block:
    """Put blocks side by side, starting a new line whenever the next would not fit."""
    lines: list[list[Block]] = []
    used = width
    for block in blocks:
        used += gap + block.width
        if used > width:
            lines.append([])
            used = block.width
        lines[-1].append(block)
    return stack([row(line, gap, centred=centred) for line in lines], 6)


def cloth(width: int, height: int) -> str:
    """Draw the green background."""
    return f'<rect width="{width}" height="{height}" rx="12" fill="{CLOTH}"/>'


def document(
    width: int, height: int, title: str, words: Iterable[str], body: Iterable[str], zoom: float = 1
) -> list[str]:
    """Make an SVG element with a text alternative, in pieces that change independently."""
    return [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{round(width * zoom)}" height="{round(height * zoom)}" role="img" '
        'font-family="Helvetica,Arial,sans-serif" direction="ltr" '
        'style="max-width:100%;height:auto">',
        f"<title>{escape(title)}</title><desc>",
        *(f"{escape(sentence)}. " for sentence in words),
        "</desc>",
        *body,
        "</svg>",
    ]
