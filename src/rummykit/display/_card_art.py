"""How a card is drawn. It is all paths, so it needs no font."""

from __future__ import annotations

import re
from typing import NamedTuple

from rummykit._cards.card import CARDS, Card, Rank, Suit
from rummykit._cards.wilds import Role


class CardSize(NamedTuple):
    """A size of card."""

    name: str
    width: int
    height: int


# A slim card is only the corner of a full one. It lets a phone show a crowded table whole.
FULL, SLIM = CardSize("", 40, 56), CardSize("slim-", 22, 35)
PORTRAIT_WIDTH, PORTRAIT_HEIGHT = 100, 140

# Each fits a square from -10 to 10.
SUIT_PATHS = {
    Suit.CLUBS: "M-3.4 10Q-1 8-.8 3.8A4.6 4.6 0 1 1-3.2-2.2A4.6 4.6 0 1 1 3.2-2.2"
    "A4.6 4.6 0 1 1 .8 3.8Q1 8 3.4 10Z",
    Suit.DIAMONDS: "M0-10Q3.6-4.6 8 0Q3.6 4.6 0 10Q-3.6 4.6-8 0Q-3.6-4.6 0-10Z",
    Suit.HEARTS: "M0 10C-2 6-9.5 1.5-9.5-4.2C-9.5-10.5-1.5-11 0-5.4"
    "C1.5-11 9.5-10.5 9.5-4.2C9.5 1.5 2 6 0 10Z",
    Suit.SPADES: "M0-10C2-6.5 9-2.5 9 2.4C9 7.2 3 8 .8 4.4Q1 8.2 3.4 10H-3.4"
    "Q-1 8.2-.8 4.4C-3 8-9 7.2-9 2.4C-9-2.5-2-6.5 0-10Z",
}

# Pen strokes, ten high and centred on the origin.
_RANK_PATHS = {
    Rank.ACE: "M-4.2 5L0-5 4.2 5M-2.8 2H2.8",
    Rank.TWO: "M-3.2-2.4C-3-6 3.2-6 3.2-2.2C3.2 .4-3.2 2-3.3 5H3.4",
    Rank.THREE: "M-3.1-3C-2.4-6 3-5.8 3-2.6C3-.9 1.4-.2-.4-.2C1.8-.2 3.3 .6 3.3 2.4"
    "C3.3 5.8-2.6 6-3.3 2.8",
    Rank.FOUR: "M2 5V-5L-3.8 2.3H4",
    Rank.FIVE: "M2.9-5H-2.3L-2.9-.2C-1-2 3.3-1.6 3.3 1.8C3.3 5.8-2.4 5.9-3.3 3",
    Rank.SIX: "M2.7-3.9C1-6-3.3-5.6-3.3 .4V2A3.3 3.1 0 0 0 3.3 2A3.3 3.1 0 0 0-3.3 2",
    Rank.SEVEN: "M-3.4-5H3.4Q-.4-.6-1 5",
    Rank.EIGHT: "M0-.3A2.9 2.4 0 0 1 0-5.1A2.9 2.4 0 0 1 0-.3A3.4 2.7 0 0 0 0 5.1"
    "A3.4 2.7 0 0 0 0-.3",
    Rank.NINE: "M-2.7 3.9C-1 6 3.3 5.6 3.3-.4V-2A3.3 3.1 0 0 0-3.3-2A3.3 3.1 0 0 0 3.3-2",
    Rank.TEN: "M-6.2-3.6L-4-5V5M0 0C0-6.8 5.8-6.8 5.8 0S0 6.8 0 0",
    Rank.JACK: "M2.4-5V2C2.4 6-3 6-3 2.2",
    Rank.QUEEN: "M-4.3 0A4.3 5.1 0 0 1 4.3 0A4.3 5.1 0 0 1-4.3 0M.8 2L4.6 6",
    Rank.KING: "M-3.2-5V5M3.5-5L-3.2 1.8M-.8-.6L3.9 5",
}

_CROWNS = {
    Rank.JACK: "M-8 6V-1L-4 1 0-5 4 1 8-1V6Z",
    Rank.QUEEN: "M-8 6L-10-4Q-6 2-4.5-6Q-2 1 0-8Q2 1 4.5-6Q6 2 10-4L8 6Z",
    Rank.KING: "M-8 6L-10-5-4.5-1-1-5V-6H-3V-8H-1V-10H1V-8H3V-6H1V-5L4.5-1 10-5 8 6Z",
}
_GILT = "#d9a521"

WILD_INK = "#6a30b0"
ROLE_WIDTH, ROLE_HEIGHT = 26, 16
_STAR = "M0-10L2.6-3.4 9.7-2.9 4.2 1.6 6 8.5 0 4.7-6 8.5-4.2 1.6-9.7-2.9-2.6-3.4Z"
_CAP = "M-6 7Q-6-1-10 1Q-8-6-2.6-1Q-3-6 0-9Q3-6 2.6-1Q8-6 10 1Q6-1 6 7Z"  # A jester's.

# By rank, the heights of the pips from the card's centre: in each side column, and in the middle.
_PIPS: dict[int, tuple[tuple[int, ...], tuple[int, ...]]] = {
    2: ((), (-42, 42)),
    3: ((), (-42, 0, 42)),
    4: ((-42, 42), ()),
    5: ((-42, 42), (0,)),
    6: ((-42, 0, 42), ()),
    7: ((-42, 0, 42), (-21,)),
    8: ((-42, 0, 42), (-21, 21)),
    9: ((-42, -14, 14, 42), (0,)),
    10: ((-42, -14, 14, 42), (-28, 28)),
}


def _paper(width: int, height: int, radius: int) -> str:
    return (
        f'<rect x=".5" y=".5" width="{width - 1}" height="{height - 1}" rx="{radius}" '
        'fill="#fff" stroke="#7d8781"/>'
    )


def _ink(card: Card) -> str:
    if card.is_joker:
        return WILD_INK
    return "#c8202f" if card.suit in (Suit.DIAMONDS, Suit.HEARTS) else "#1b1d22"


def _inked(card: Card, parts: str) -> str:
    return f'<g fill="{_ink(card)}">{parts}</g>'


def _pip(card: Card, x: float, y: float, scale: float) -> str:
    return f'<path transform="translate({x} {y}) scale({scale})" d="{SUIT_PATHS[card.suit]}"/>'


def _crown(card: Card, x: float, y: float, scale: float) -> str:
    place = f"translate({x} {y}) scale({scale})"
    return f'<path transform="{place}" fill="{_GILT}" d="{_CROWNS[card.rank]}"/>'


def star(x: float, y: float, scale: float) -> str:
    """Draw the sign of a wild card."""
    return f'<path transform="translate({x} {y}) scale({scale})" fill="{WILD_INK}" d="{_STAR}"/>'


def _cap(x: float, y: float, scale: float) -> str:
    bells = "".join(
        f'<circle cx="{cx}" cy="{cy}" r="1.6"/>' for cx, cy in ((-9.6, 2.2), (0, -9.4), (9.6, 2.2))
    )
    return (
        f'<g transform="translate({x} {y}) scale({scale})"><path d="{_CAP}"/><g fill="{_GILT}">'
        f'{bells}<rect x="-6.6" y="6" width="13.2" height="2.8" rx="1"/></g></g>'
    )


def _rank(rank: Rank, ink: str, place: str) -> str:
    return (
        f'<path transform="{place}" fill="none" stroke="{ink}" stroke-width="2" '
        f'stroke-linecap="round" stroke-linejoin="round" d="{_RANK_PATHS[rank]}"/>'
    )


def _index(card: Card, x: int, y: int) -> str:
    """Draw the corner's rank and suit, which is all that shows of a card in a fan."""
    if card.is_joker:
        return _cap(x, y - 6, 0.7) + star(x, y + 10, 0.66)
    rank = _rank(card.rank, _ink(card), f"translate({x} {y - 6})")
    return rank + _pip(card, x, y + 10, 0.62)


def role_tag(role: Role) -> str:
    """Draw the tag that says what a wild card stands for."""
    tag = (
        f'<rect x=".75" y=".75" width="{ROLE_WIDTH - 1.5}" height="{ROLE_HEIGHT - 1.5}" rx="4" '
        f'fill="#fff" stroke="{WILD_INK}" stroke-width="1.5"/>'
    )
    if isinstance(role, Rank):
        return tag + _rank(role, WILD_INK, "translate(13 8) scale(.8)")
    rank = _rank(role.rank, _ink(role), "translate(8.5 8) scale(.8)")
    return tag + rank + _inked(role, _pip(role, 18.8, 8, 0.45))


def _face(card: Card | None, size: CardSize) -> str:
    paper = _paper(size.width, size.height, 4)
    if card is None:
        return paper + (_BACK if size is FULL else _SLIM_BACK)
    parts = _index(card, 10, 17)
    if size is FULL and card.is_joker:
        parts += _cap(28.5, 25, 0.8)
    elif size is FULL:
        parts += _crown(card, 28.5, 26, 0.72) if card.rank in _CROWNS else ""
        parts += _pip(card, 28.5, 42.5, 0.92)
    return paper + _inked(card, parts)


def portrait(card: Card | None) -> str:
    """Draw one card large, with all its pips, or with ``None`` a card's back."""
    if card is None:
        return _paper(PORTRAIT_WIDTH, PORTRAIT_HEIGHT, 8) + f'<g transform="scale(2.5)">{_BACK}</g>'
    if card.is_joker:
        middle = _JESTER + _cap(0, -16, 2.9)
    elif card.rank is Rank.ACE:
        middle = _pip(card, 0, 0, 2.4)
    elif card.rank in _CROWNS:
        half = _crown(card, 0, -33, 1.8) + _pip(card, 0, -11, 0.8)
        middle = (
            f'<rect x="-27" y="-56" width="54" height="112" rx="3" fill="#fdf6e0" '
            f'stroke="{_GILT}"/>{half}<g transform="rotate(180)">{half}</g>'
        )
    else:
        sides, centre = _PIPS[card.rank]
        spots = [(x, y) for x in (-19, 19) for y in sides] + [(0, y) for y in centre]
        middle = "".join(_pip(card, x, y, -0.85 if y > 0 else 0.85) for x, y in spots)
    corner = _index(card, -39, -51)
    parts = f'{corner}<g transform="rotate(180)">{corner}</g>{middle}'
    return _paper(PORTRAIT_WIDTH, PORTRAIT_HEIGHT, 8) + _inked(
        card, f'<g transform="translate(50 70)">{parts}</g>'
    )


_JESTER = (
    f'<path fill="{_GILT}" d="M-14 24L-25 41-11 37 0 50 11 37 25 41 14 24Z"/>'
    f'<g stroke="{WILD_INK}" stroke-width="1.6" stroke-linecap="round">'
    '<path fill="#fdf6e0" d="M-17 8V15A17 18 0 0 0 17 15V8Z"/>'
    '<path fill="none" d="M-8 22Q0 31 8 22"/></g>'
    '<circle cx="-6.5" cy="16" r="1.8"/><circle cx="6.5" cy="16" r="1.8"/>'
)
_BACK = (
    '<rect x="3" y="3" width="34" height="50" rx="2" fill="#2b4f93"/>'
    '<path d="M6 6H34V50H6ZM20 12L30 28 20 44 10 28ZM20 20L25 28 20 36 15 28Z" '
    'fill="none" stroke="#9db7e8"/>'
)
_SLIM_BACK = (
    '<rect x="3" y="3" width="16" height="29" rx="2" fill="#2b4f93"/>'
    '<path d="M11 9L16 17.5 11 26 6 17.5Z" fill="none" stroke="#9db7e8"/>'
)
_DRAWINGS = {
    size.name: {str(card or "back"): _face(card, size) for card in (*CARDS, None)}
    for size in (FULL, SLIM)
}
_REFERENCE = re.compile(r'<use href="#(slim-|)(\w+)" x="(\d+)"/>')


def reference(card: Card | None, x: int, size: CardSize) -> str:
    """Return a ``<use>`` of a card's drawing, or with ``None`` of a card's back."""
    return f'<use href="#{size.name}{card or "back"}" x="{x}"/>'


def definitions(size: CardSize) -> str:
    """Return every card's drawing with its id, for a page's ``<defs>``."""
    return "".join(f'<g id="{size.name}{name}">{g}</g>' for name, g in _DRAWINGS[size.name].items())


def inline_cards(markup: str) -> str:
    """Replace each reference with its drawing, so that a picture has no id to clash with."""

    def drawing(use: re.Match[str]) -> str:
        size, name, x = use.groups()
        return f'<g class="rk-{name}" transform="translate({x})">{_DRAWINGS[size][name]}</g>'

    return _REFERENCE.sub(drawing, markup)
