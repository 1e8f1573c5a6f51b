"""A match as one viewer saw it happen. Events are made from the history when they are asked for."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from typing import Literal

from rummykit._checks import whole
from rummykit._hand.moves import Move
from rummykit._hand.outcome import Outcome
from rummykit._hand.viewer import Spectator
from rummykit._history import transfers
from rummykit._history.deals import Deal, History
from rummykit._history.narration import narrate, result
from rummykit._history.transfers import Transfer
from rummykit._hooks import PlainData
from rummykit._words.message import Message
from rummykit._words.narration import say


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class Event(PlainData):
    """A deal, a move or a resignation, as one viewer saw it. It is safe to send to them.

    >>> match = rk.Match.start(rk.Gin(), deck=rk.DECK).apply("take")
    >>> [event] = match.events(rk.SPECTATOR, since=1)
    >>> event.transfers
    (Transfer(card=Card('8d'), source='pile', target=0, meld=None),)
    >>> event.messages[0].text(names=["Ann", "Bo"])
    'Ann takes 8♦ from the pile.'
    """

    number: int
    """Its place among the match's events, from 0. It is the same for every viewer."""
    hand_number: int
    """Which hand of the match it was in, from 1."""
    kind: Literal["deal", "move", "resign"]
    """What happened."""
    seat: int
    """Who dealt, moved or resigned."""
    move: Move | None = None
    """The move, if it was one."""
    transfers: tuple[Transfer, ...] = ()
    """The cards that moved or were shown, in order. A deal starts with all in the stock."""
    outcome: Outcome | None = None
    """How the hand ended, if this ended it."""
    messages: tuple[Message, ...] = ()
    """What happened, a sentence at a time."""


def _end_of(deal: Deal) -> int:
    """Count the events up to the end of a hand: one for each move and each deal."""
    return deal.moves_after + deal.number


def events_of(
    history: History, viewer: int | Spectator, since: int, winner: int | None, resigned: int | None
) -> tuple[Event, ...]:
    """Return the events from a number on. Only the hands that they are in are played again."""
    played = _end_of(history.current)
    count = played + (resigned is not None)
    since = whole("since", since, 0, count)
    deals = history.deals(history.find(since, _end_of).number) if since < played else ()
    events = [event for deal in deals for event in _of_hand(deal, viewer, since)]
    if resigned is not None and since < count:
        resignation = Event(
            number=played,
            hand_number=history.current.number,
            kind="resign",
            seat=resigned,
            messages=(say("did.resign", seat=resigned),),
        )
        events.append(resignation)
    if events and (winner is not None or resigned is not None):
        end = say("result.no-winner") if winner is None else say("result.match-won", seat=winner)
        events[-1] = dataclasses.replace(events[-1], messages=(*events[-1].messages, end))
    return tuple(events)


def _of_hand(deal: Deal, viewer: int | Spectator, since: int) -> Iterator[Event]:
    first, dealer = _end_of(deal) - len(deal.log) - 1, deal.state.dealer
    positions = deal.positions()
    start = next(positions)
    if first >= since:
        outcome = None if deal.log else deal.state.outcome
        dealt = say("did.deal", seat=dealer, number=deal.number)
        yield Event(
            number=first,
            hand_number=deal.number,
            kind="deal",
            seat=dealer,
            transfers=transfers.of_deal(start, deal.deck, viewer),
            outcome=outcome,
            messages=(dealt,) if outcome is None else (dealt, *result(outcome)),
        )
    steps = enumerate(zip(deal.log, pairwise(chain([start], positions)), strict=True), first + 1)
    for number, (entry, (before, after)) in islice(steps, max(since - first - 1, 0), None):
        yield Event(
            number=number,
            hand_number=deal.number,
            kind="move",
            seat=entry.seat,
            move=entry.move,
            transfers=transfers.of_move(after, viewer),
            outcome=after.outcome,
            messages=tuple(narrate(before, entry.move, after, sees_hand=viewer == entry.seat)),
        )
