"""Cards in overlapping fans, each with a caption: melds, deadwood, hidden cards, the pile."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence

from rummykit._cards.card import Card
from rummykit._cards.hand import NO_CARDS, Hand, labels
from rummykit.display._blocks import DARK, MUTED, PANEL, Block, label, moved, stack
from rummykit.display._card_art import FULL, CardSize, reference

_FACE_STEP, _BACK_STEP = 19, 9
_SEAT_COLOURS = ("#8fd0ff", "#ffb38a", "#d5b8ff", "#b9ec86", "#ffabd2", "#8cebdd")
_FRESH = 'fill="#fc0" fill-opacity=".3" stroke="#ffab00" stroke-width="2"'


def badge(seat: int) -> Block:
    """Draw a seat's token, which stands beside its name and on the cards that it lays off."""
    colour = _SEAT_COLOURS[seat % len(_SEAT_COLOURS)]
    markup = (
        f'<circle cx="8" cy="8" r="7.5" fill="{colour}" stroke="{DARK}"/><text x="8" y="12" '
        f'font-size="11" font-weight="700" text-anchor="middle" fill="{DARK}">{seat}</text>'
    )
    return Block(16, 16, markup)


def fan(
    cards: Iterable[Card],
    width: int,
    size: CardSize = FULL,
    *,
    fresh: Hand = NO_CARDS,
    laid_by: Mapping[Card, int] | None = None,
) -> Block:
    """Spread cards face up, marking the ``fresh`` ones and tagging those laid by another seat."""
    cards = tuple(cards)
    rows = []
    tag_y = 37 if size is FULL else 33  # Under the corner's suit.
    for line in _lines(cards, (width - size.width) // _FACE_STEP + 1):
        parts, height = [], size.height
        for place, card in enumerate(line):
            x = place * _FACE_STEP
            parts.append(reference(card, x, size))
            if card in fresh:
                parts.append(_outline(x, size, _FRESH))
            if laid_by and card in laid_by:
                tag = badge(laid_by[card])
                parts.append(moved(tag.markup, x + 2, tag_y))
                height = max(height, tag_y + tag.height)
        rows.append(Block(size.width + (len(line) - 1) * _FACE_STEP, height, "".join(parts)))
    return stack(rows, 4)._replace(words=labels(cards))


def _lines(cards: Sequence[Card], most: int) -> list[Sequence[Card]]:
    """Split cards into as few lines as will hold them, of about the same length."""
    each = math.ceil(len(cards) / math.ceil(len(cards) / most))
    return [cards[start : start + each] for start in range(0, len(cards), each)]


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
