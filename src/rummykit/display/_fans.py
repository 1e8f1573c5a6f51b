"""Cards in overlapping fans, each with a caption: melds, deadwood, hidden cards, the pile."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rummykit._cards.card import JOKER, Card, Rank
from rummykit._cards.wilds import Role, written
from rummykit.display._blocks import DARK, MUTED, PANEL, Block, label, moved, stack
from rummykit.display._card_art import (
    FULL,
    ROLE_HEIGHT,
    ROLE_WIDTH,
    WILD_INK,
    CardSize,
    reference,
    role_tag,
    star,
)
from rummykit.display._text import Wording, escape

_FACE_STEP, _BACK_STEP = 19, 9
_SEAT_COLOURS = ("#8fd0ff", "#ffb38a", "#d5b8ff", "#b9ec86", "#ffabd2", "#8cebdd")
_FRESH = 'fill="#fc0" fill-opacity=".3" stroke="#ffab00" stroke-width="2"'
_WILD = f'fill="{WILD_INK}" fill-opacity=".18"'


class Spot(NamedTuple):
    """A card in a fan, and how it is marked."""

    card: Card | None
    """``None`` if it is face down."""
    wild: bool = False
    role: Role | None = None
    """What it stands for, if it is wild in a meld."""
    fresh: bool = False
    """Whether the last move brought it."""
    laid_by: int | None = None
    """The seat that laid it, if that is not the seat whose meld it is in."""


def loose(cards: Iterable[Card], wild_rank: Rank | None) -> list[Spot]:
    """Return the spots of cards that are in no meld."""
    return [Spot(card, card.is_joker or card.rank is wild_rank) for card in cards]


def badge(seat: int, words: Wording) -> Block:
    """Draw a seat's token, which stands beside its name and on the cards that it lays off."""
    colour = _SEAT_COLOURS[seat % len(_SEAT_COLOURS)]
    markup = (
        f'<circle cx="8" cy="8" r="7.5" fill="{colour}" stroke="{DARK}"/><text x="8" y="12" '
        f'font-size="11" font-weight="700" text-anchor="middle" fill="{DARK}">'
        f"{escape(words.initial(seat))}</text>"
    )
    return Block(16, 16, markup)


def fan(spots: Sequence[Spot], words: Wording, width: int, size: CardSize = FULL) -> Block:
    """Spread cards face up, on as many lines as they need."""
    step, most = max(_step(spot, size) for spot in spots), len(spots)
    if _width(spots, size) > width:
        most = (width - size.width) // step + 1
    lines = [_line(line, words, size) for line in _lines(spots, most)]
    said = " ".join([written(it.card, it.role, label=True) if it.card else "?" for it in spots])
    return stack(lines, 4)._replace(words=said.replace(JOKER.label, words.say("card.joker")))


def _step(spot: Spot, size: CardSize) -> int:
    """Return how much of a card shows from under the next."""
    return _FACE_STEP if spot.role is None else min(ROLE_WIDTH + 2, size.width - 1)


def _width(spots: Sequence[Spot], size: CardSize) -> int:
    return sum(_step(spot, size) for spot in spots[:-1]) + size.width


def _line(spots: Sequence[Spot], words: Wording, size: CardSize) -> Block:
    parts, x, height = [], 0, size.height
    for spot in spots:
        parts.append(reference(spot.card, x, size))
        if spot.fresh:
            parts.append(_outline(x, size, _FRESH))
        elif spot.wild:
            parts.append(_outline(x, size, _WILD))
        y = 37 if size is FULL else 33  # Under the corner's suit.
        if spot.role:
            scale = 1 if size is FULL else 0.8
            place = f"translate({x + 1} {y}) scale({scale})"
            parts.append(f'<g transform="{place}">{role_tag(spot.role)}</g>')
            y += round(ROLE_HEIGHT * scale)
        elif spot.wild and size is FULL and spot.card is not JOKER:
            parts.append(star(x + 10, y + 7, 0.66))
        if spot.laid_by is not None:
            tag = badge(spot.laid_by, words)
            parts.append(moved(tag.markup, x + 2, y))
            y += tag.height
        x, height = x + _step(spot, size), max(height, y)
    return Block(_width(spots, size), height, "".join(parts))


def _lines(spots: Sequence[Spot], most: int) -> list[Sequence[Spot]]:
    """Split cards into as few lines as will hold them, of about the same length."""
    each = math.ceil(len(spots) / math.ceil(len(spots) / most))
    return [spots[start : start + each] for start in range(0, len(spots), each)]


def _outline(x: int, size: CardSize, style: str) -> str:
    box = f'width="{size.width - 1}" height="{size.height - 1}"'
    return f'<rect x="{x}.5" y=".5" {box} rx="4" {style}/>'


def backs(count: int, width: int, size: CardSize = FULL, *, fresh: bool = False) -> Block:
    """Spread cards face down, as tightly as it takes to fit one line. The last may be ``fresh``."""
    step = min(_BACK_STEP, (width - size.width) // count)
    markup = "".join(reference(None, place * step, size) for place in range(count))
    if fresh:
        markup += _outline((count - 1) * step, size, _FRESH)
    return Block(size.width + (count - 1) * step, size.height, markup)


def heap(count: int, size: CardSize) -> Block:
    """Draw a squared-up heap of cards, face down."""
    markup = "".join(reference(None, 4 * place, size) for place in range(min(count, 3)))
    return Block(size.width + 8, size.height, markup)


def space(size: CardSize = FULL) -> Block:
    """Draw the dashed outline of an empty place."""
    markup = _outline(0, size, f'fill="none" stroke="{MUTED}" stroke-dasharray="4 3"')
    return Block(size.width, size.height, markup)


def faded(cards: Block) -> Block:
    """Dim one line of cards that have gone elsewhere in the picture."""
    veil = f'<rect width="{cards.width}" height="{cards.height}" fill="{PANEL}" opacity=".45"/>'
    return cards._replace(markup=cards.markup + veil)


def captioned(cards: Block, caption: str, width: int, fill: str = MUTED) -> Block:
    """Put a caption under some cards."""
    under = label(caption, 12, fill, most=width)
    words = f"{caption} ({cards.words})" if cards.words else caption
    return stack([cards, under], 2)._replace(words=words)
