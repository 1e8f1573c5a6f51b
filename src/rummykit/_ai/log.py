"""What the play of a hand has shown, beyond where the cards now lie."""

from __future__ import annotations

from rummykit._cards.hand import Hand
from rummykit._hand.moves import Discard, Draw, Move, Pass
from rummykit._hand.view import View

_UPCARD = 1 << 52  # Stands for the first pile card, which a log does not name.
# Few hands get further than this, so the fitted weights say nothing beyond it.
_LAST_STAGE = 200


class LogSummary:
    """By seat, masks of the cards discarded and passed over; and how many turns have ended."""

    def __init__(self, players: int) -> None:
        self.discarded, self.last_discarded = [0] * players, [0] * players
        self.passed, self.last_passed = [0] * players, [0] * players
        self.turns = 0

    def note(self, seat: int, move: Move, top: int) -> None:
        """Enter a move, made while the card with the bit ``top`` lay on top of the pile."""
        if isinstance(move, Discard):
            self.discarded[seat] |= move.card._bit
            self.last_discarded[seat] = move.card._bit
            self.turns += 1
        elif top and isinstance(move, (Draw, Pass)):
            self.passed[seat] |= top
            self.last_passed[seat] = top


def read_log(view: View) -> LogSummary:
    """Summarise a view's log, following the pile from the deal."""
    summary, pile = LogSummary(view.rules.players), [_UPCARD]
    upcard = view.pile[0]._bit if view.pile else 0  # Unless the log shows it leaving the pile.
    for seat, move, cards in view.log:
        summary.note(seat, move, pile[-1] if pile else 0)
        gone: list[int] = []
        if isinstance(move, Discard):
            pile.append(move.card._bit)
        elif cards and not isinstance(move, Draw):
            pile, gone = pile[: -len(cards)], pile[-len(cards) :]
        elif cards and pile and pile[0] in (_UPCARD, cards._mask):  # The pile was turned over.
            pile, gone = [], pile
        if _UPCARD in gone:
            upcard = cards._mask & ~sum(gone)
    for masks in summary.passed, summary.last_passed:
        masks[:] = [cards ^ _UPCARD | upcard if cards & _UPCARD else cards for cards in masks]
    return summary


def read_pile(view: View) -> LogSummary:
    """Guess the same from the order of the pile, for a view that has no log."""
    seats = view.rules.players
    summary, has_upcard = LogSummary(seats), not view.known_stock and not any(view.known)
    for place, card in enumerate(view.pile):
        depth = len(view.pile) - place + len(view.taken)
        if place or not has_upcard:
            summary.note((view.turn - depth) % seats, Discard(card), 0)
        if depth > 1 or view.phase == "discard":
            summary.note((view.turn - depth + 1) % seats, Draw(), card._bit)
    return summary


def turns_taken(view: View, seat: int) -> int:
    """Count the turns that a seat has finished or, without a log, the fewest that it can have."""
    if view.log:
        return sum(entry.seat == seat and isinstance(entry.move, Discard) for entry in view.log)
    seats = len(view.hand_sizes)
    gone = len(view.pile) + len(view.known_stock) + sum(map(len, view.known))
    turns = max(gone - 1, 0) + (52 if view.known_stock else 0)
    return (turns + seats - 1 - (view.turn - 1 - seat) % seats) // seats


def stage(view: View, seat: int) -> int:
    """Say how far a seat has got with its hand, in 256ths, from 0 at the deal."""
    turns = 10 * turns_taken(view, seat)
    return min(256 * turns // (turns + 5 * view.rules.hand_size), _LAST_STAGE)


def coming_round(view: View) -> bool:
    """Say whether the next draws are from a pile turned over, and so are cards already seen."""
    return bool(view.known_stock) or not view.stock_size


def live_cards(view: View) -> Hand:
    """Return the cards worth waiting for: the unseen ones, until the discards come round again."""
    return Hand(view.known_stock + view.pile) if coming_round(view) else view.unseen
