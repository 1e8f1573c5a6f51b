"""Which cards the last move put where they are, as far as a viewer can tell."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rummykit._cards.hand import NO_CARDS, Hand
from rummykit._hand.moves import Discard, Draw, GoOut, Knock, LayMeld, LayOff
from rummykit._hand.state import GameState
from rummykit._hand.view import LogEntry, Observed, View, visible_hands


class Marks(NamedTuple):
    """The cards to mark."""

    cards: Hand = NO_CARDS
    hidden_in: int | None = None
    """The seat that gained a card face down, if one did."""


NO_MARKS = Marks()


def face_up(at: GameState | Observed) -> Sequence[Hand]:
    """Return, by seat, the cards that a picture of this position shows."""
    return visible_hands(at) if isinstance(at, Observed) else at.hands


def arrivals(before: GameState | Observed, after: GameState | Observed) -> Marks:
    """Compare the positions on each side of a move. That is true of a plug-in's moves too."""
    mover = before.turn

    def places(at: GameState | Observed) -> tuple[Hand, Hand, Hand]:
        laid = Hand(card for shown in at.table for card in shown.meld)
        return face_up(at)[mover], Hand(at.pile), laid

    def hidden(at: GameState | Observed) -> int:
        return at.hand_sizes[mover] - len(face_up(at)[mover]) if isinstance(at, Observed) else 0

    hand, pile, table = (
        now - then for now, then in zip(places(after), places(before), strict=True)
    )
    # A knock turns a hidden hand face up, though none of its cards has moved.
    if not (isinstance(before, GameState) or (isinstance(before, View) and before.seat == mover)):
        hand &= [*before.pile, *before.known_stock]
    return Marks(hand | pile | table, mover if hidden(after) > hidden(before) else None)


def logged(entry: LogEntry) -> Marks:
    """Make do with the public log, which does not name a card drawn from the stock."""
    match entry.move:
        case Discard(card) | Knock(card) | GoOut(card) | LayOff(card) if card is not None:
            return Marks(Hand(card))
        case LayMeld(meld):
            return Marks(meld.cards)
        case Draw() if not entry.cards:
            return Marks(hidden_in=entry.seat)
    return Marks(entry.cards)
