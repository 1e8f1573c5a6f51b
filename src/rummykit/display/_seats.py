"""Drawing one seat: who sits there, what they hold and what they have laid down."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rummykit._cards.wilds import is_natural
from rummykit._hand.table_meld import TableMeld, with_card
from rummykit._melds.arrangement import lacking
from rummykit._melds.meld import Meld, places_of
from rummykit._words.display import say
from rummykit._words.message import Message
from rummykit.display._blocks import (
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
from rummykit.display._card_art import FULL, SLIM, CardSize
from rummykit.display._fans import Spot, backs, badge, captioned, faded, fan, heap, loose, space
from rummykit.display._scene import Seat
from rummykit.display._text import Wording, text_width

_GAP, _ROOM_FOR_A_NAME = 8, 110


@functools.lru_cache(maxsize=128)  # Most seats do not change from one move to the next.
def draw_seat(seat: Seat, words: Wording, width: int, size: CardSize) -> Block:
    """Draw a seat's panel."""
    panel = SeatPanel(seat, words, width, size)
    return panel.full() if size is FULL else panel.slim()


@functools.lru_cache(maxsize=64)
def name_plate(seat: int, words: Wording, width: int) -> Block:
    """Draw a seat's badge and name."""
    name = label(words.name(seat), 14, WHITE, bold=True, most=width - 22, lines=1)
    return row([badge(seat, words), name], 6, centred=True)


def meld_code(meld: Meld) -> str:
    """Return the code of the caption for this sort of meld."""
    return "picture.run" if meld.is_run else "picture.set"


class _Held(NamedTuple):
    """The face-up cards of a hand, in their groups."""

    melds: list[list[Spot]]
    laid_off: list[Spot]
    unmatched: list[Spot]


def _held(seat: Seat) -> _Held:
    """Group a seat's cards, and mark as many copies of each as the last move brought."""
    shown = seat.shown
    melds = [_spots(laid) for laid in _with_layoffs(seat)]
    laid_off = loose([card for card, _ in shown.laid_off], None)
    unmatched = loose(shown.unmatched, seat.wild_rank)
    fresh = seat.fresh
    for group in unmatched, laid_off, *melds:
        for at, spot in reversed([*enumerate(group)]):
            if spot.card and spot.card in fresh and spot.laid_by is None:
                group[at], fresh = spot._replace(fresh=True), fresh - spot.card
    return _Held(melds, laid_off, unmatched)


def _with_layoffs(seat: Seat) -> Iterator[TableMeld]:
    """Yield the melds in hand, each with any cards that were laid off on it."""
    for meld in seat.shown.melds:
        laid = TableMeld(meld, seat.number)
        for other, shown in enumerate(seat.showdown):
            for card, onto in shown.laid_off:
                if onto == meld:
                    laid = with_card(laid, card, None, other)
        yield laid


def _spots(laid: TableMeld, fresh: Sequence[int] = ()) -> list[Spot]:
    """Return a meld's spots. ``fresh`` has the positions of those to mark."""
    spots = []
    for at, ((card, role), seat) in enumerate(zip(places_of(laid.meld), laid.laid_by, strict=True)):
        wild, laid_by = not is_natural(card, role), None if seat == laid.owner else seat
        spots.append(Spot(card, wild, role if wild else None, at in fresh, laid_by))
    return spots


class SeatPanel(NamedTuple):
    """A seat, and the language, width and size of card to draw it in."""

    seat: Seat
    words: Wording
    width: int
    size: CardSize = FULL

    def full(self) -> Block:
        """Draw the seat with a caption under each group of cards."""
        parts = [self._heading(), flow(self.held(), self.width, _GAP), *self.lacks()]
        if self.seat.table:
            melds = [self._captioned(it.meld, _spots(it, fresh)) for it, fresh in self.seat.table]
            laid = flow(melds, self.width, _GAP)
            parts.append(stack([self._label("picture.on-table", WHITE, bold=True), laid], 4, ": "))
        return stack(parts, 6, ". ")

    def slim(self) -> Block:
        """Draw the seat in half of a phone's width, with one line of figures under the cards."""
        seat, words, width, size = self
        melds, laid_off, unmatched = _held(seat)
        held = [self._fan(spots) for spots in melds]
        if seat.dropped:
            held.append(faded(heap(3, size)))
        if seat.hidden:
            held.append(backs(seat.hidden, width, size, fresh=seat.fresh_hidden))
        if laid_off:
            held.append(faded(self._fan(laid_off)))
        if unmatched:
            held.append(self._fan(unmatched))
        role = [self._label(seat.role, MUTED)] if seat.role else []
        room = max(width - sum(block.width + 6 for block in role), _ROOM_FOR_A_NAME)
        name = flow([name_plate(seat.number, words, room), *role], width, 6, centred=True)
        parts = [name, flow(held or [space(size)], width, 6)]
        count = label(self._hand_caption(), 11, MUTED if seat.hidden else GOLD, most=width)
        if figures := ([count] if seat.counted or seat.hidden else []) + self._score():
            parts.append(flow(figures, width, _GAP))
        parts += self.lacks()
        if seat.table:
            parts.append(self._label("picture.on-table", WHITE, bold=True))
            parts.append(flow([self._fan(_spots(*laid)) for laid in seat.table], width, 6))
        return stack(parts, 3)._replace(words=draw_seat(seat, words, 2 * width, FULL).words)

    def held(self) -> list[Block]:
        """Draw each group of the cards in hand, with its caption."""
        seat, words, width, size = self
        if seat.dropped:
            return [captioned(faded(heap(3, size)), words.say("picture.not-shown"), width)]
        shown, caption = seat.shown, self._hand_caption()
        held = _held(seat)
        left = self._fan(held.unmatched) if held.unmatched else space()
        if seat.hidden:
            hidden = captioned(
                backs(seat.hidden, width, size, fresh=seat.fresh_hidden), caption, width
            )
            known = captioned(left, words.say("picture.known"), width)
            return [hidden, known] if shown.unmatched else [hidden]
        groups = [self._captioned(*pair) for pair in zip(shown.melds, held.melds, strict=True)]
        if shown.laid_off:
            cards = self._fan(held.laid_off)
            melds = {meld for other in seat.showdown for meld in other.melds}
            cards = faded(cards) if all(onto in melds for _, onto in shown.laid_off) else cards
            groups.append(captioned(cards, words.say("picture.laid-off"), width))
        if not (seat.counted and shown.cards):
            return (
                groups
                if groups and not shown.unmatched
                else [*groups, captioned(left, caption, width)]
            )
        last = captioned(left, caption, width, GOLD)
        room = width - sum(group.width + _GAP for group in groups)
        if left.width <= room < last.width and not shown.laid_off:
            # Rather than take a new line, the caption reaches back under the meld beside it.
            free = groups[-1].width - text_width(words.say(meld_code(shown.melds[-1])), 12)
            if last.width <= room + free:
                under = spread(Block(0, 0, ""), label(caption, 12, GOLD), room)
                last = stack([left, under], 2)._replace(words=last.words)
        return [*groups, last]

    def lacks(self) -> list[Block]:
        """Write what the hand lacks, if anything."""
        return [self._label(lacking(self.seat.shown), GOLD)] if self.seat.shown.missing else []

    def _heading(self) -> Block:
        seat, words, width, _ = self
        notes, score = (
            [pill(say(seat.spotlight), words, width)] if seat.spotlight else [],
            self._score(),
        )
        if seat.role:
            notes.append(self._label(seat.role, MUTED))
        room = width - sum(block.width + 6 for block in notes + score)
        name = name_plate(seat.number, words, width)
        if room < min(name.width, _ROOM_FOR_A_NAME):
            return flow([name, *notes, *score], width, 6, centred=True)
        line = row([name_plate(seat.number, words, room), *notes], 6, centred=True)
        return spread(line, score[0], width) if score else line

    def _hand_caption(self) -> str:
        """Say how many cards are hidden or, if none is, what the hand counts."""
        if count := self.seat.hidden:
            return self.words.say(
                "picture.hidden" if count > 1 else "picture.hidden-one", count=count
            )
        if not self.seat.shown.cards:
            return self.words.say("picture.no-cards")
        if not self.seat.counted:
            return self.words.say("picture.unmatched")
        return self.words.say("picture.deadwood", deadwood=self.seat.shown.deadwood)

    def _captioned(self, meld: Meld, spots: Sequence[Spot]) -> Block:
        cards, words = self._fan(spots), self.words
        credits = [
            words.say("picture.laid-by", card=spot.card, player=words.name(spot.laid_by))
            for spot in spots
            if spot.laid_by is not None
        ]
        cards = cards._replace(words="; ".join([cards.words, *credits]))
        return captioned(cards, words.say(meld_code(meld)), self.width)

    def _fan(self, spots: Sequence[Spot]) -> Block:
        return fan(spots, self.words, self.width, self.size)

    def _score(self) -> list[Block]:
        return [] if self.seat.score is None else [self._label(self.seat.score, WHITE)]

    def _label(self, said: Message | str, fill: str, *, bold: bool = False) -> Block:
        text = self.words.text(say(said) if isinstance(said, str) else said)
        return label(text, 11 if self.size is SLIM else 12, fill, bold=bold, most=self.width)
