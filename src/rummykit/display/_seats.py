"""One seat's part of the table: who sits there, what they hold and what they have laid down."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import NamedTuple

from rummykit._cards.card import Card
from rummykit._cards.hand import NO_CARDS, Hand
from rummykit._hand.table_meld import TableMeld
from rummykit._melds.arrangement import Arrangement
from rummykit._words.display import say
from rummykit._words.message import Message
from rummykit.display._faces import SLIM
from rummykit.display._fans import GAP, backs, badge, captioned, faded, fan, kind, space
from rummykit.display._layout import (
    GOLD,
    MUTED,
    WHITE,
    Block,
    flow,
    label,
    pill,
    row,
    spread,
    stack,
)
from rummykit.display._text import text_width
from rummykit.display._wording import Wording

_ROOM_FOR_A_NAME = 110


class Seat(NamedTuple):
    """All that is drawn for one seat."""

    number: int
    shown: Arrangement
    """The cards held that are face up. While any is ``hidden``, these are all ``unmatched``."""
    hidden: int = 0
    melds: tuple[TableMeld, ...] = ()
    """The hand's melds, in place of those of ``shown``: at a showdown they gain lay-offs."""
    table: tuple[TableMeld, ...] = ()
    counted: bool = True
    """Whether the deadwood of ``shown`` is known to be what the rule set would count."""
    moved_off: bool = False
    """Whether the cards laid off are also drawn on the melds that they joined."""
    role: str = ""
    """The code of a word to go beside the name, if any."""
    spotlight: str = ""
    """Likewise, for the seat whose panel is lit."""
    score: Message | None = None
    fresh: Hand = NO_CARDS
    """The cards that the last move brought here."""
    fresh_hidden: bool = False
    """Whether it brought one that is face down."""


@functools.lru_cache(maxsize=64)  # Most seats do not change from one move to the next.
def seat_block(seat: Seat, words: Wording, width: int) -> Block:
    """Draw a seat."""
    parts = [_heading(seat, words, width), flow(_held(seat, words, width), width, GAP)]
    if seat.table:
        laid = flow([_meld(meld, seat, words, width) for meld in seat.table], width, GAP)
        over = label(words.say("picture.on-table"), 12, WHITE, bold=True, most=width)
        parts.append(stack([over, laid], 4, ": "))
    return stack(parts, 6, ". ")


@functools.lru_cache(maxsize=64)
def slim_seat_block(seat: Seat, words: Wording, width: int) -> Block:
    """Draw a seat in half of a phone's width: slim cards, and one line of figures under them."""
    shown = seat.shown

    def cards(some: Iterable[Card]) -> Block:
        return fan(some, width, SLIM, fresh=seat.fresh)

    def melds(laid: Iterable[TableMeld]) -> list[Block]:
        return [fan(m.meld, width, SLIM, fresh=seat.fresh, laid_by=_layers(m)) for m in laid]

    held = melds(seat.melds)
    if seat.hidden:
        held.append(backs(seat.hidden, width, SLIM, fresh=seat.fresh_hidden))
    if shown.laid_off:
        held.append(faded(cards(card for card, _ in shown.laid_off)))
    if shown.unmatched:
        held.append(cards(shown.unmatched))
    figures = []
    if seat.counted or seat.hidden:
        figures.append(label(_tally(seat, words), 11, MUTED if seat.hidden else GOLD, most=width))
    if seat.score is not None:
        figures.append(label(words.text(seat.score), 11, WHITE, most=width))
    role = [label(words.say(seat.role), 11, MUTED, most=width)] if seat.role else []
    name = who(seat.number, words, max(width - sum(b.width + 6 for b in role), _ROOM_FOR_A_NAME))
    parts = [
        flow([name, *role], width, 6, centred=True),
        flow(held or [space(SLIM)], width, 6),
    ]
    if figures:
        parts.append(flow(figures, width, GAP))
    if seat.table:
        over = label(words.say("picture.on-table"), 11, WHITE, bold=True, most=width)
        parts += [over, flow(melds(seat.table), width, 6)]
    return stack(parts, 3)._replace(words=seat_block(seat, words, 2 * width).words)


@functools.lru_cache(maxsize=64)
def who(seat: int, words: Wording, width: int) -> Block:
    """Draw a seat's badge and name."""
    name = label(words.name(seat), 14, WHITE, bold=True, most=width - 22, lines=1)
    return row([badge(seat), name], 6, centred=True)


def _heading(seat: Seat, words: Wording, width: int) -> Block:
    notes, score = [], []
    if seat.spotlight:
        notes.append(pill(say(seat.spotlight), words, width))
    if seat.role:
        notes.append(label(words.say(seat.role), 12, MUTED, most=width))
    if seat.score is not None:
        score.append(label(words.text(seat.score), 12, WHITE, most=width))
    room = width - sum(block.width + 6 for block in notes + score)
    name = who(seat.number, words, width)
    if room < min(name.width, _ROOM_FOR_A_NAME):
        return flow([name, *notes, *score], width, 6, centred=True)
    line = row([who(seat.number, words, room), *notes], 6, centred=True)
    return spread(line, score[0], width) if score else line


def _tally(seat: Seat, words: Wording) -> str:
    """Sum a hand up: how many cards are hidden or, if none is, its deadwood."""
    if seat.hidden:
        code = "picture.hidden" if seat.hidden > 1 else "picture.hidden-one"
        return words.say(code, count=seat.hidden)
    if not seat.shown.cards:
        return words.say("picture.no-cards")
    if not seat.counted:
        return words.say("picture.unmatched")
    return words.say("picture.deadwood", deadwood=seat.shown.deadwood)


def _held(seat: Seat, words: Wording, width: int) -> list[Block]:
    shown, caption = seat.shown, _tally(seat, words)
    if seat.hidden:
        groups = [captioned(backs(seat.hidden, width, fresh=seat.fresh_hidden), caption, width)]
        if shown.unmatched:
            cards = fan(shown.unmatched, width, fresh=seat.fresh)
            groups.append(captioned(cards, words.say("picture.known"), width))
        return groups
    if not shown.cards:
        return [captioned(space(), caption, width)]
    groups = [_meld(meld, seat, words, width) for meld in seat.melds]
    if shown.laid_off:
        cards = fan([card for card, _ in shown.laid_off], width)
        cards = faded(cards) if seat.moved_off else cards
        groups.append(captioned(cards, words.say("picture.laid-off"), width))
    if not (seat.counted or shown.unmatched):
        return groups
    left = fan(shown.unmatched, width, fresh=seat.fresh) if shown.unmatched else space()
    last = captioned(left, caption, width, strong=True)
    room = width - sum(group.width + GAP for group in groups)
    if left.width <= room < last.width and not shown.laid_off:
        # Rather than take a new line, the caption reaches back under the meld beside it.
        free = groups[-1].width - text_width(words.say(kind(seat.melds[-1].meld)), 12)
        if last.width <= room + free:
            under = spread(Block(0, 0, ""), label(caption, 12, GOLD), room)
            last = stack([left, under], 2)._replace(words=last.words)
    return [*groups, last]


def _layers(laid: TableMeld) -> dict[Card, int]:
    """Say who laid each card that is not the owner's."""
    return {card: by for card, by in zip(laid.meld, laid.laid_by, strict=True) if by != laid.owner}


def _meld(laid: TableMeld, seat: Seat, words: Wording, width: int) -> Block:
    others = _layers(laid)
    cards = fan(laid.meld, width, fresh=seat.fresh, laid_by=others)
    credits = [words.say("picture.laid-by", card=c, player=words.name(others[c])) for c in others]
    cards = cards._replace(words="; ".join([cards.words, *credits]))
    return captioned(cards, words.say(kind(laid.meld)), width)
