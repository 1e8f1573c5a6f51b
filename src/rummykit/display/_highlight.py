"""Which cards the last move brought, and to where. Of two copies, only the one that moved."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from rummykit._cards.hand import NO_CARDS, Hand
from rummykit._hand.moves import Draw, LayMeld, LayOff
from rummykit._hand.rule_set import cards_played
from rummykit._hand.state import GameState
from rummykit._hand.table_meld import TableMeld, with_card
from rummykit._hand.view import LogEntry, Observed, visible_hands
from rummykit._melds.meld import Meld, Place, places_of

Shown: TypeAlias = GameState | Observed
Marked: TypeAlias = tuple[TableMeld, tuple[int, ...]]
"""A meld on the table, and the positions in it of the cards to mark."""


class Highlight(NamedTuple):
    """The cards that a move put where they are."""

    mover: int | None = None
    held: Hand = NO_CARDS
    """Those that went face up into the mover's hand."""
    drew_hidden: bool = False
    discarded: int = 0
    """How many went on top of the pile."""
    laid: tuple[tuple[Meld, Place], ...] = ()
    """Each that went to the table: the meld that it is now in, and its place there."""

    def on_table(self, table: Iterable[TableMeld]) -> list[Marked]:
        """Find the cards that were laid."""
        left, marked = list(self.laid), []
        for shown in table:
            fresh = []
            for at, place in enumerate(places_of(shown.meld) if left else ()):
                if shown.laid_by[at] == self.mover and (shown.meld, place) in left:
                    left.remove((shown.meld, place))
                    fresh.append(at)
            marked.append((shown, tuple(fresh)))
        return marked


def face_up(at: Shown) -> Sequence[Hand]:
    """Return, by seat, the cards in hand that this position or view can see."""
    return visible_hands(at) if isinstance(at, Observed) else at.hands


def hidden(at: Shown, seat: int) -> int:
    """Return how many of a seat's cards it cannot see."""
    return at.hand_sizes[seat] - len(face_up(at)[seat]) if isinstance(at, Observed) else 0


def moved_between(before: Shown, after: Shown) -> Highlight:
    """Find what a move moved from two pictures' own positions, so that it tells nothing more."""
    mover = before.turn
    held = face_up(after)[mover] - face_up(before)[mover]
    if hidden(before, mover):  # A knock turns a hidden hand face up, though no card has moved.
        held &= _in_the_middle(before) - _in_the_middle(after)
    old, new = Counter(before.table), Counter(after.table)
    kept = [place for shown in (old - new).elements() for place in places_of(shown.meld)]
    laid = []
    for shown in (new - old).elements():
        for place in places_of(shown.meld):
            if place in kept:
                kept.remove(place)
            else:
                laid.append((shown.meld, place))
    drew_hidden = hidden(after, mover) > hidden(before, mover)
    return Highlight(mover, held, drew_hidden, len(Hand(after.pile) - before.pile), tuple(laid))


def _in_the_middle(at: Shown) -> Hand:
    return Hand([*at.pile, *at.known_stock, *(card for laid in at.table for card in laid.meld)])


def moved_by(entry: LogEntry, after: Observed) -> Highlight:
    """Find what a move moved from the public log, which does not name a card drawn."""
    seat, move, gained = entry
    if isinstance(move, LayMeld):
        return Highlight(seat, laid=tuple([(move.meld, it) for it in places_of(move.meld)]))
    if isinstance(move, LayOff):
        grown = with_card(TableMeld(move.meld, 0), move.card, move.stands_for, 1)
        return Highlight(seat, laid=((grown.meld, places_of(grown.meld)[grown.laid_by.index(1)]),))
    discarded = len(cards_played(move) & after.pile[-1:])
    return Highlight(seat, gained, isinstance(move, Draw) and not gained, discarded)
