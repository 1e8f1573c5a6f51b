"""Which cards a deal or a move shifted, read from what its draft's steps recorded."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable
from typing import NamedTuple

from rummykit._cards.card import Card
from rummykit._cards.hand import NO_CARDS, Hand
from rummykit._hand.dealing import dealing_order
from rummykit._hand.position import Moved, Place, Position
from rummykit._hand.viewer import Spectator
from rummykit._hooks import PlainData
from rummykit._melds.meld import Meld


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class Transfer(PlainData):
    """One card going from one place to another, as one viewer sees it.

    A place is ``"stock"``, ``"pile"``, ``"table"``, ``"aside"``, or a seat's number for its hand.
    A card that is shown without moving has the same source and target.

    >>> match = rk.Match.start(rk.Gin(), deck=rk.DECK).apply("draw")
    >>> [match.events(seat)[-1].transfers[0].card for seat in (0, 1)]
    [Card('9d'), None]
    """

    card: Card | None
    """The card, or ``None`` if this viewer cannot see it."""
    source: Place
    """Where it was."""
    target: Place
    """Where it is now."""
    meld: Meld | None = None
    """If it went to the table, the meld that it is now part of."""


def of_deal(dealt: Position, deck: Iterable[Card], viewer: int | Spectator) -> tuple[Transfer, ...]:
    """List what a deal does to a whole deck in the stock."""
    cards = zip(dealing_order(dealt.rules, dealt.dealer), deck, strict=False)
    handed_out: list[Moved] = [((card,), "stock", seat, False) for seat, card in cards]
    return _as_seen([*handed_out, *dealt._moved], viewer)


def of_move(after: Position, viewer: int | Spectator) -> tuple[Transfer, ...]:
    """List what the move that made this position did."""
    return _as_seen(after._moved, viewer)


def _as_seen(steps: Iterable[Moved], viewer: int | Spectator) -> tuple[Transfer, ...]:
    return tuple(
        Transfer(
            card=card if face_up or target == viewer else None,
            source=source,
            target="table" if isinstance(target, Meld) else target,
            meld=target if isinstance(target, Meld) else None,
        )
        for cards, source, target, face_up in steps
        for card in cards
    )


class Exchange(NamedTuple):
    """What one move did to one hand. A card that was seen to go in and come out is in neither."""

    seen: Hand
    """The cards that everyone saw go in."""
    unseen: Hand
    """The cards that went in face down."""
    played: Hand
    """The cards that came out, which everyone saw."""


def exchange(after: Position, seat: int) -> Exchange:
    """Sum up, for one seat's hand, the move that made this position."""
    seen = unseen = played = NO_CARDS
    for cards, source, target, face_up in after._moved:
        if source == seat != target:
            played += cards
        elif source != seat == target:
            if face_up:
                seen += cards
            else:
                unseen += cards
    return Exchange(seen - played, unseen, played - seen)


def seen_going_in(after: Position, seat: int) -> Hand:
    """Return ``exchange(after, seat).seen``, quickly for the many moves that have none."""
    for _, _, target, face_up in after._moved:
        if face_up and target == seat:
            return exchange(after, seat).seen
    return NO_CARDS
