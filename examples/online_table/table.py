"""A table in play: who sits where, who is watching, and the turn clock.

All of it runs on one event loop, and no change has an `await` in the middle, so it needs no lock.
"""

import asyncio
import secrets
import time
from collections.abc import Callable, Generator
from contextlib import contextmanager

import rummykit as rk

from . import game
from .store import Saved, Seat


class RefusedError(Exception):
    """A request that the table turns down, with a reason to show."""


class Table:
    """Saves each change, and then wakes everyone who is watching."""

    def __init__(self, saved: Saved, save: Callable[[Saved], None], pace: float) -> None:
        self.saved, self.save, self.pace = saved, save, pace
        self.watchers: set[asyncio.Event] = set()
        self.ready: set[int] = set()  # The seats that have read the last hand's result.
        self.clock: asyncio.Task[None] | None = None
        self.deadline = 0.0

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.saved.seats]

    @property
    def waiting(self) -> bool:
        return any(seat.empty for seat in self.saved.seats)

    def sit(self, name: str) -> str:
        """Give someone the first empty seat, and return its token."""
        for number, seat in enumerate(self.saved.seats):
            if seat.empty:
                names = [*self.names[:number], name, *self.names[number + 1 :]]
                game.check_names(self.saved.match.rules, names)
                token = secrets.token_urlsafe()
                self._reseat(number, Seat(name=name, token=token))
                return token
        raise RefusedError("Every seat is taken.")

    def viewer(self, token: str | None) -> int | rk.Spectator:
        """Find a token's seat. Whoever has no token may watch."""
        return self._holder(token, [seat.token for seat in self.saved.seats])

    def reader(self, key: str | None) -> int | rk.Spectator:
        """Find the seat whose finished hands a key shows. With none, they are a spectator's."""
        return self._holder(key, [seat.key for seat in self.saved.seats])

    def move(self, seat: int, text: str, move_count: int) -> None:
        """Play a move, unless it is a repeat or the clock got there first."""
        if self.waiting:
            raise RefusedError("Play starts when every seat is taken.")
        if move_count != self.saved.match.move_count:
            raise RefusedError("The game has moved on.")
        self._change(match=self.saved.match.apply(text, seat=seat))
        self.set_away(seat, False)

    def go_on(self, seat: int) -> None:
        """Note that a seat has read the result. Deal if nobody else is still reading."""
        if not self.saved.match.needs_deal or seat in self.ready:
            return
        self.ready.add(seat)
        here = {n for n, seat in enumerate(self.saved.seats) if not (seat.bot or seat.away)}
        if all(n in self.ready or game.is_out(self.saved.match, n) for n in here):
            self._deal()
        else:
            self._change()

    def resign(self, seat: int) -> None:
        if self.waiting:
            raise RefusedError("Play starts when every seat is taken.")
        self._change(match=self.saved.match.resign(seat))

    async def hint(self, seat: int) -> dict[str, object]:
        """Ask the coach, who sees only this seat's view. Play may move on while it thinks."""
        if not self.saved.hints:
            raise RefusedError("This table plays without hints.")
        view = self.saved.match.view(seat)
        rows = await asyncio.to_thread(game.hint, view, self.names)
        return {"hint": rows, "move_count": view.move_count}

    def set_away(self, seat: int, away: bool) -> None:
        """Let a bot play for someone, or give them their seat back."""
        if self.saved.seats[seat].away != away:
            self._reseat(seat, self.saved.seats[seat].model_copy(update={"away": away}))

    def frame(self, viewer: int | rk.Spectator, since: int) -> tuple[dict[str, object], int]:
        """Add the seats and the clock to the game's news."""
        names = [name or "A player yet to sit" for name in self.names]
        frame, seen = game.news(self.saved.match, viewer, since, names)
        frame |= {"title": self.saved.match.rules.name, "hints": self.saved.hints}
        frame["seats"] = [
            {"name": seat.name, "empty": seat.empty, "bot": seat.bot, "away": seat.away}
            | {"out": game.is_out(self.saved.match, number)}
            for number, seat in enumerate(self.saved.seats)
        ]
        frame["key"] = None if viewer is rk.SPECTATOR else self.saved.seats[viewer].key
        frame["ready"] = viewer in self.ready and self.saved.match.needs_deal
        frame["seconds"] = self.clock and max(self.deadline - time.monotonic(), 0)
        return frame, seen

    @contextmanager
    def watched(self) -> Generator[asyncio.Event]:
        """Give a flag that each change raises. The clock stands while nobody is watching."""
        changed = asyncio.Event()
        changed.set()
        self.watchers.add(changed)
        if self.clock is None:
            self._restart_clock()
        try:
            yield changed
        finally:
            self.watchers.remove(changed)
            if not self.watchers:
                self._restart_clock()

    @staticmethod
    def _holder(secret: str | None, by_seat: list[str]) -> int | rk.Spectator:
        if secret is None:
            return rk.SPECTATOR
        for number, held in enumerate(by_seat):
            if held and secrets.compare_digest(held.encode(), secret.encode()):
                return number
        raise RefusedError("That is for no seat at this table.")

    def _deal(self) -> None:
        self.ready.clear()
        self._change(match=self.saved.match.next_hand())

    def _reseat(self, number: int, seat: Seat) -> None:
        seats = self.saved.seats.copy()
        seats[number] = seat
        self._change(seats=seats)

    def _change(self, **fields: object) -> None:
        before, after = self.saved, self.saved.model_copy(update=fields)
        self.save(after)
        self.saved = after
        turn = after.match.state.turn
        same_turn = after.match is before.match and after.seats[turn] is before.seats[turn]
        if self.clock is None or not same_turn:
            self._restart_clock()
        for changed in self.watchers:
            changed.set()

    def _restart_clock(self) -> None:
        if self.clock:
            self.clock.cancel()
        self.clock, match = None, self.saved.match
        # After a hand, the clock stands until somebody is ready for the next.
        if (
            not self.watchers
            or self.waiting
            or match.is_over
            or (match.needs_deal and not self.ready)
        ):
            return
        seat = self.saved.seats[match.state.turn]
        by_bot = (seat.bot or seat.away) and not match.needs_deal
        seconds = self.pace if by_bot else self.saved.seconds
        self.deadline = time.monotonic() + seconds
        self.clock = asyncio.create_task(self._move_after(seconds, match))

    async def _move_after(self, seconds: float, match: rk.Match) -> None:
        """Deal, or let a bot move. Any other move cancels this, even while the bot is thinking."""
        await asyncio.sleep(seconds)
        if match.needs_deal:
            self._deal()
            return
        turn = match.state.turn
        seat = self.saved.seats[turn]
        move = await asyncio.to_thread(game.bot_move, match.view(turn), seat.level)
        self.set_away(turn, not seat.bot)
        self._change(match=match.apply(move))
