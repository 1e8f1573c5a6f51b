"""Drawing a scene: a panel for each seat, the stock and pile, and how the points add up."""

from __future__ import annotations

from collections.abc import Iterator

from rummykit._hand.moves import Draw, Move, Take, verb_words
from rummykit._hand.outcome import Outcome
from rummykit._hand.view import View
from rummykit._words.display import say
from rummykit._words.message import Message, title
from rummykit.display import _blocks as blocks
from rummykit.display._blocks import (
    GOLD,
    MUTED,
    WHITE,
    Block,
    flow,
    label,
    phrase,
    pill,
    row,
    stack,
)
from rummykit.display._card_art import FULL, SLIM, CardSize
from rummykit.display._fans import Spot, backs, captioned, fan, heap, loose, space
from rummykit.display._scene import Piles, Scene, choice_scene
from rummykit.display._seats import SeatPanel, draw_seat, name_plate
from rummykit.display._text import MINUS, Wording, number

# One column suits a phone, and two a notebook. A column holds eleven cards in four groups.
_COLUMN, _GUTTER, _PADDING = 356, 8, 10
_STOCK_WIDTH = 52


def narrow_size(players: int) -> CardSize:
    """Return the size of card that lets a phone show so many seats at once."""
    return SLIM if players > 2 else FULL


def draw_scene(scene: Scene, words: Wording, narrow: bool) -> list[str]:
    """Draw a table, in pieces of markup that mostly stay the same from one move to the next."""
    width = (1 if narrow else 2) * (_COLUMN + _GUTTER) + _GUTTER
    size = narrow_size(len(scene.seats)) if narrow else FULL
    columns = 1 if narrow and size is FULL else 2
    padding = _PADDING if size is FULL else 7
    inside = width - 2 * (_GUTTER + padding)
    rows: list[list[tuple[Block, bool]]] = []
    for start in range(0, len(scene.seats), columns):
        seats = scene.seats[start : start + columns]
        room = _panel_width(width, len(seats)) - 2 * padding
        rows.append([(draw_seat(seat, words, room, size), bool(seat.spotlight)) for seat in seats])
    if scene.outcome is not None and scene.outcome.items:
        rows.append([(stack(list(_sums(scene.outcome, words, inside)), 10, ". "), False)])
    if scene.piles is not None:
        rows.append([(_piles(scene.piles, words, inside, size), False)])

    heading = _heading(scene, words, inside)
    body = [f'<g transform="translate({_GUTTER + padding} {padding})">', heading.markup, "</g>"]
    y = padding + heading.height + _GUTTER
    for panels in rows:
        across = _panel_width(width, len(panels))
        height = max(block.height for block, _ in panels) + 2 * padding - 4
        for place, (block, lit) in enumerate(panels):
            x = _GUTTER + place * (across + _GUTTER)
            contents = f'<g transform="translate({x + padding} {y + padding - 1})">'
            body += [_panel(x, y, across, height, lit) + contents, f"{block.markup}</g>"]
        y += height + padding - 2
    y += _PADDING - padding
    told = [block.words for panels in rows for block, _ in panels]
    return blocks.document(width, y, heading.words, told, [blocks.cloth(width, y), *body])


def draw_choice(at: View, move: Move, words: Wording) -> str:
    """Draw the mover's hand, marking what a move would play, draw or take."""
    width = _COLUMN - 2 * _PADDING
    groups = SeatPanel(choice_scene(at, move), words, width).held()
    source = []
    if isinstance(move, Draw):
        source = [backs(1, width, fresh=True)]
    elif isinstance(move, Take):
        source = [fan([Spot(at.pile[-1], fresh=True)], words, width)]
    verb = pill(say("picture.better", verb=verb_words(move.verb)), words, width - 50)
    block = stack([row([verb, *source], 10, centred=True), flow(groups, width, 8)], 6, ". ")
    height = block.height + 2 * _PADDING - 4
    body = [blocks.cloth(_COLUMN, height), blocks.moved(block.markup, _PADDING, _PADDING)]
    return "".join(blocks.document(_COLUMN, height, verb.words, [block.words], body))


def _panel_width(width: int, panels: int) -> int:
    return (width - _GUTTER) // panels - _GUTTER


def _panel(x: int, y: int, width: int, height: int, lit: bool) -> str:
    paint = f'fill="{blocks.PANEL}"' + (f' stroke="{GOLD}"' if lit else "")
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="8" {paint}/>'


def _heading(scene: Scene, words: Wording, width: int) -> Block:
    if scene.game is None:
        return phrase(scene.headline, words, 15, WHITE, bold=True, most=width)
    game = phrase(scene.game, words, 12, MUTED, most=min(width, 300))
    notes = [pill(note, words, width) for note in scene.notes]
    if width < _COLUMN:  # Always two lines, so that the cards hold still as the headline changes.
        headline = phrase(scene.headline, words, 15, WHITE, bold=True, most=width)
        return stack([headline, flow([game, *notes], width, 6, centred=True)], 0)
    headline = phrase(scene.headline, words, 15, WHITE, bold=True, most=width - game.width - 12)
    top = blocks.spread(headline, game, width)
    return stack([top, flow(notes, width, 6)], 3) if notes else top


def _piles(piles: Piles, words: Wording, width: int, size: CardSize) -> Block:
    count = piles.stock_size
    if piles.known_stock:
        cards = fan(loose(reversed(piles.known_stock), piles.wild_rank), words, width, size)
        stock, room = captioned(cards, words.say("picture.stock-turned", count=count), width), width
    else:
        cards = heap(count, size) if count else space(size)
        stock = captioned(cards, words.say("picture.stock", count=count), width // 3)
        stock = stock._replace(width=max(stock.width, _STOCK_WIDTH))
        room = width - stock.width - 12
    groups = [stock]
    if piles.aside:
        cards = fan(loose(piles.aside, piles.wild_rank), words, width, size)
        groups.append(captioned(cards, words.say("picture.aside"), width // 3))
        room -= groups[-1].width + 12 if groups[-1].width < room // 2 else 0
    spots = loose(piles.pile, piles.wild_rank)
    spots = [spot._replace(fresh=len(spots) - at <= piles.fresh) for at, spot in enumerate(spots)]
    spots += [Spot(None)] * piles.face_down
    cards = fan(spots, words, room, size) if spots else space(size)
    code = "picture.pile-spread" if len(spots) > 1 else "picture.pile"
    groups.append(captioned(cards, words.say(code, count=len(spots)), room))
    return flow(groups, width, 12)


def _sums(outcome: Outcome, words: Wording, width: int) -> Iterator[Block]:
    """Write each score as a sum, with what each number is for underneath it."""
    scorers = {
        seat: name_plate(seat, words, 152) for seat in sorted({i.seat for i in outcome.items})
    }
    indent = max(name.width for name in scorers.values()) + 14
    for seat, name in scorers.items():
        terms: list[Block] = []
        for item in outcome.items:
            if item.seat == seat:
                sign = MINUS if item.points < 0 else "+" if terms else ""
                terms.append(_term(sign, abs(item.points), item.message, words, WHITE))
        terms.append(_term("=", outcome.points[seat], say("picture.points"), words, GOLD))
        if len(terms) == 2:  # One item needs no sum, and a table of six has five of them.
            (item,) = [item for item in outcome.items if item.seat == seat]
            figure = label(number(item.points), 17, GOLD, bold=True)
            room = width - indent - figure.width - 8
            reason = phrase(item.message, words, 12, MUTED, most=room)
            named = name._replace(width=indent - 8)
            line = row([named, figure, reason], 8, centred=True)
        elif width < _COLUMN:
            line = stack([name, flow(terms, width, 8)], 4)
        else:
            lead = Block(indent, name.height, blocks.moved(name.markup, 0, 2))
            line = row([lead, flow(terms, width - indent, 10)], 0)
        told = say("picture.sum", seat=seat, sum=blocks.joined_words(terms, " "))
        yield line._replace(words=words.text(title(told)))


def _term(sign: str, points: int, reason: Message, words: Wording, fill: str) -> Block:
    figure = label(number(points), 17, fill, bold=True)
    under = phrase(reason, words, 12, MUTED, most=150)
    term = stack([figure, under], 0)
    signed = row([label(sign, 17, MUTED), term], 8) if sign else term
    return signed._replace(words=f"{sign} {figure.words} ({under.words})".lstrip())
