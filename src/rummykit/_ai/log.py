"""What the play of a hand has shown, beyond where the cards now lie."""

from __future__ import annotations

import functools

from rummykit._cards.hand import Hand
from rummykit._games.base import terms_of
from rummykit._hand.moves import Discard, Draw, Move, Pass
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.state import GameState
from rummykit._hand.view import View
from rummykit._melds import kernel

_UPCARD = 1 << 52  # Stands for the first pile card, which a log does not name.
# Few hands get further than this, so the fitted weights say nothing beyond it.
_LAST_STAGE = 200


class LogSummary:
    """By seat, masks of the cards discarded and passed over; and how many turns have ended."""

    def __init__(self, players: int) -> None:
        self.discarded, self.last_discarded = [0] * players, [0] * players
        self.passed, self.last_passed = [0] * players, [0] * players
        self.turns = 0
        # The pile as it was last reshuffled, and by seat the cards drawn from it since.
        self.reshuffled, self.drawn_since = 0, [0] * players

    def note(self, seat: int, move: Move, top: int) -> None:
        """Enter a move, made while the card with the bit ``top`` lay on top of the pile."""
        if isinstance(move, Discard):
            self.note_discard(seat, move.card._bit)
        elif top and isinstance(move, (Draw, Pass)):
            self.note_pass(seat, top)

    def note_discard(self, seat: int, card: int) -> None:
        """Enter a discard."""
        self.discarded[seat] |= card
        self.last_discarded[seat] = card
        self.turns += 1

    def note_pass(self, seat: int, card: int) -> None:
        """Enter that a seat left this card on top of the pile."""
        self.passed[seat] |= card
        self.last_passed[seat] = card

    def note_reshuffle(self, pile: int) -> None:
        """Enter a reshuffle. Passes are forgotten, as no view can now name the first pile card."""
        self.reshuffled = pile
        for by_seat in self.passed, self.last_passed, self.drawn_since:
            by_seat[:] = [0] * len(by_seat)


@functools.lru_cache(maxsize=64, typed=True)
def _stock_dealt(rules: RuleSet, dealer: int) -> int:
    return len(GameState.deal(rules, seed=0, dealer=dealer).stock)


def read_log(view: View) -> LogSummary:
    """Summarise a view's log, following the pile from the deal."""
    summary, pile = LogSummary(view.rules.players), [_UPCARD]
    upcard = view.pile[0]._bit if view.pile else 0  # Unless the log shows it leaving the pile.
    # A reshuffle leaves no mark in the log, so it is found by counting the stock down.
    reshuffles, stock = view.rules._may_reshuffle(), _stock_dealt(view.rules, view.dealer)
    for number, (seat, move, cards) in enumerate(view.log, 1):
        summary.note(seat, move, pile[-1] if pile else 0)
        gone: list[int] = []
        if isinstance(move, Discard):
            pile.append(move.card._bit)
        elif cards and not isinstance(move, Draw):
            pile, gone = pile[: -len(cards)], pile[-len(cards) :]
        elif cards and pile and pile[0] in (_UPCARD, cards._mask):  # The pile was turned over.
            pile, gone = [], pile
        elif reshuffles and isinstance(move, Draw) and not cards:
            # In some games, a draw from an empty stock ends the hand instead.
            if not stock and not (view.is_over and number == len(view.log)):
                summary.note_reshuffle(sum(pile) & kernel.PACK)
                stock, pile = len(pile), []
            stock -= 1
            summary.drawn_since[seat] += 1
        if _UPCARD in gone:
            upcard = cards._mask & ~sum(gone)
    for masks in summary.passed, summary.last_passed:
        masks[:] = [cards ^ _UPCARD | upcard if cards & _UPCARD else cards for cards in masks]
    return summary


def read_play(at: View | GameState) -> LogSummary:
    """Summarise the log or, where there is none, guess from the order of the pile."""
    if isinstance(at, View) and at.log:
        return read_log(at)
    seats, pile, turns = at.rules._seats_in(at.dealer), at.pile, _fewest_turns(at)
    turn, summary = seats.index(at.turn), LogSummary(at.rules.players)
    has_upcard = turns < len(pile)  # Nothing is known to have left the pile.
    depth = len(pile) + len(at.taken)  # How many turns ago a card was discarded.
    for place, card in enumerate(pile):
        if place or not has_upcard:
            summary.note_discard(seats[(turn - depth) % len(seats)], card._bit)
        if depth > 1 or at.phase == "discard":
            summary.note_pass(seats[(turn - depth + 1) % len(seats)], card._bit)
        depth -= 1
    summary.turns = turns
    return summary


def _fewest_turns(at: View | GameState) -> int:
    """Return the fewest turns that can have been played in all, going by the cards seen."""
    stock = at.known_stock
    gone = len(at.pile) + len(stock) + sum(map(len, at.known))
    return max(gone - 1, 0) + (52 if stock else 0)


def turns_taken(view: View, seat: int) -> int:
    """Count the turns that a seat has finished or, without a log, the fewest that it can have."""
    if view.log:
        return sum(entry.seat == seat and isinstance(entry.move, Discard) for entry in view.log)
    seats = view.rules._seats_in(view.dealer)
    if seat not in seats:
        return 0
    since = (seats.index(view.turn) - 1 - seats.index(seat)) % len(seats)
    return (_fewest_turns(view) + len(seats) - 1 - since) // len(seats)


def stage(view: View, seat: int) -> int:
    """Return a seat's turns so far on the fitted weights' scale: 0 at the deal, nearing 256."""
    turns = 10 * turns_taken(view, seat)
    return min(256 * turns // (turns + 5 * view.rules.hand_size), _LAST_STAGE)


def draws_from_seen_cards(view: View) -> bool:
    """Say whether the next draws are from a pile turned over, and so are cards already seen."""
    return bool(view.known_stock) or not view.stock_size


def has_draws_left(view: View) -> bool:
    """Say whether a seat that is ending its turn can expect to draw again."""
    terms = terms_of(view.rules, view.extra)
    return not terms or not terms.one_card_turns or view.stock_size > terms.stock_floor + 1


def whole_ranks(cards: int) -> int:
    """Return all four cards of each rank among these."""
    return ((cards | cards >> 13 | cards >> 26 | cards >> 39) & kernel.SUIT) * kernel.ACES


def live_cards(view: View) -> Hand:
    """Return the cards that could be drawn: the unseen ones, or those of a pile turned over."""
    return Hand(view.known_stock + view.pile) if draws_from_seen_cards(view) else view.unseen
