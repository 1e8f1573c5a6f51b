"""What the play of a hand has shown, beyond where the cards now lie."""

from __future__ import annotations

from rummykit._hand.moves import Discard, Draw, Move, Pass
from rummykit._hand.view import View

_UPCARD = 1 << 52  # Stands for the first pile card, which a log does not name.


class History:
    """By seat, masks of the cards discarded and passed over; and how many turns have ended."""

    def __init__(self, players: int) -> None:
        self.discarded = [0] * players
        self.passed = [0] * players
        self.turns = 0

    def note(self, seat: int, move: Move, top: int) -> None:
        """Enter a move, made while the card with the bit ``top`` lay on top of the pile."""
        if isinstance(move, Discard):
            self.discarded[seat] |= move.card._bit
            self.turns += 1
        elif isinstance(move, (Draw, Pass)):
            self.passed[seat] |= top


def history_of(view: View) -> History:
    """Read a view's log, following the pile from the deal."""
    history, pile = History(view.rules.players), [_UPCARD]
    upcard = view.pile[0]._bit if view.pile else 0  # Unless the log shows it leaving the pile.
    for seat, move, cards in view.log:
        history.note(seat, move, pile[-1] if pile else 0)
        gone: list[int] = []
        if isinstance(move, Discard):
            pile.append(move.card._bit)
        elif cards and not isinstance(move, Draw):
            pile, gone = pile[: -len(cards)], pile[-len(cards) :]
        elif cards and pile and pile[0] in (_UPCARD, cards._mask):  # The pile was turned over.
            pile, gone = [], pile
        if _UPCARD in gone:
            upcard = cards._mask & ~sum(gone)
    history.passed = [
        cards ^ _UPCARD | upcard if cards & _UPCARD else cards for cards in history.passed
    ]
    return history
