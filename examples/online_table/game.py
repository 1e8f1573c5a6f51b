"""All that the server knows of rummy. The rules, and who may see what, are rummykit's."""

import random
from collections.abc import Sequence

import rummykit as rk


def play(match: rk.Match, seat: int, move: rk.Move | str) -> rk.Match:
    """Play a move, and deal if it ends the hand. The showdown stays in the events."""
    match = match.apply(move, seat=seat)
    while match.needs_deal:
        match = match.next_hand()
    return match


def bot_move(view: rk.View, level: int) -> rk.Move | str:
    """Choose for a bot, or for someone whose time is up. It is slow, so call it in a thread."""
    return rk.bots.level_bot(level)(view, random.Random())


def hint(view: rk.View, names: Sequence[str]) -> list[dict[str, object]]:
    """Give the coach's three best moves, with reasons. This too is for a thread."""
    return [{**rk.to_dict(row), "line": row.why.text(names)} for row in rk.coach.advise(view)[:3]]


def news(
    match: rk.Match, viewer: int | rk.Spectator, since: int, names: Sequence[str]
) -> tuple[dict[str, object], int]:
    """Return what to send a viewer who has had `since` events, and how many they then have."""
    view, events = match.view(viewer), match.events(viewer, since=since)
    melds = rk.arrange(view.hand, view.rules) if isinstance(view, rk.View) else None
    frame: dict[str, object] = {
        "view": rk.to_dict(view),
        "melds": melds and rk.to_dict(melds),
        "events": [
            rk.to_dict(event) | {"lines": [message.text(names) for message in event.messages]}
            for event in events
        ],
    }
    return frame, since + len(events)


def refusal(error: rk.RummyError, names: Sequence[str]) -> str:
    """Say why a request was turned down, calling the players by name."""
    if isinstance(error, rk.IllegalMoveError | rk.NotationError):
        return error.message.text(names)
    return str(error)
