"""The lobby over HTTP, and each table over a WebSocket.

A client opens with a Hello, and is then sent a frame after every change: the events that it has
not had, and its view. It may send a Move or an Ask. A refusal comes back as {"error": "..."},
and a hint as {"hint": [...], "move_count": ...}.
"""

import asyncio
import logging
import secrets
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import quote
from weakref import WeakValueDictionary

from fastapi import FastAPI, Request, Response, WebSocket, WebSocketDisconnect
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, PlainTextResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, Field, StringConstraints, TypeAdapter, ValidationError

import rummykit as rk

from . import game
from .store import Saved, Seat, Store
from .table import RefusedError, Table


class Guest(BaseModel):
    """Someone who wants a seat."""

    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=24)]


class NewTable(Guest):
    """The lobby's form. rummykit checks the options."""

    game: str
    options: dict[str, bool | int | str | None] = {}
    bots: int = Field(default=0, ge=0)
    level: int = Field(default=3, ge=1, le=5)
    hints: bool = False
    seconds: float = Field(default=60, gt=0, le=3600)


class Ticket(BaseModel):
    """A table's id, which may be shared, and a seat's token, which may not."""

    table: str
    token: str


class Hello(BaseModel):
    """Who a client is, and how many events it has had."""

    token: str | None = None
    since: int = 0


class Move(BaseModel):
    """A move, with the move_count of the view in which it was chosen."""

    move: str
    move_count: int


class Ask(BaseModel):
    """Anything else that a player can do."""

    ask: Literal["resign", "hint", "back", "next"]


ORDER = TypeAdapter[Move | Ask](Move | Ask)


class Lobby:
    """Finds and makes tables. One that nobody is using is kept only in the store."""

    def __init__(self, store: Store, pace: float) -> None:
        self.store, self.pace = store, pace
        self.tables = WeakValueDictionary[str, Table]()

    def find(self, table_id: str) -> Table:
        if table := self.tables.get(table_id):
            return table
        try:
            saved = self.store.load(table_id)
        except ValidationError:  # It may quote the record, hidden cards and all.
            logging.exception("Table %s cannot be loaded", table_id)
            raise RefusedError("This table is damaged.") from None
        if saved is None:
            raise RefusedError("There is no such table.")
        table = self.tables[table_id] = Table(saved, partial(self.store.save, table_id), self.pace)
        return table

    async def create(self, form: NewTable) -> Ticket:
        """Make a table, and take its first seat."""
        rules = game.rules_for(form.game, form.options)
        if (people := rules.players - form.bots) < 1:
            raise RefusedError(f"This game has {rules.players} seats, and one is yours.")
        if not game.has_coach(rules) and (form.hints or (form.bots and form.level == 5)):
            raise RefusedError(f"{rules.name} has no coach yet, so no hints and no level 5.")
        bots = [Seat(name=f"Bot {n + 1}", bot=True, level=form.level) for n in range(form.bots)]
        match = rk.Match.start(rules)  # With no seed, so that nobody can work out the deals.
        seats = [Seat()] * people + bots
        saved = Saved(match=match, seats=seats, seconds=form.seconds, hints=form.hints)
        self.store.save(table_id := secrets.token_urlsafe(9), saved)
        return await self.sit(table_id, form)

    async def sit(self, table_id: str, guest: Guest) -> Ticket:
        """Take an empty seat."""
        return Ticket(table=table_id, token=self.find(table_id).sit(guest.name))

    async def look_back(
        self, table_id: str, what: Literal["transcript", "review"], key: str | None = None
    ) -> Response:
        """Give the transcript or the review of the finished hands, as the key's seat saw them."""
        table = self.find(table_id)
        match, viewer = table.saved.match, table.reader(key)
        if not (match.outcomes or match.is_over):
            raise RefusedError("The first hand is still being played.")
        match = game.without_hand_in_play(match)
        if what == "transcript":
            return PlainTextResponse(game.transcript(match, viewer, table.names).to_text())
        return HTMLResponse(await asyncio.to_thread(game.review, match, viewer, table.names))

    async def connect(self, table_id: str, socket: WebSocket) -> None:
        await socket.accept()
        try:
            try:
                hello = Hello.model_validate_json(await receive(socket))
                table = self.find(table_id)
                viewer = table.viewer(hello.token)
                with table.watched() as changed:
                    async with asyncio.TaskGroup() as tasks:
                        tasks.create_task(tell(socket, table, viewer, hello.since, changed))
                        tasks.create_task(listen(socket, table, viewer))
            except* (ValidationError, RefusedError, rk.RummyError) as errors:
                await socket.send_json({"error": reason(errors.exceptions[0], [])})
                await socket.close(1008)  # The page does not try again after this code.
        except* WebSocketDisconnect:
            pass


async def receive(socket: WebSocket) -> str | bytes:
    """Wait for a message of either kind."""
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or message.get("bytes") or ""


async def tell(
    socket: WebSocket, table: Table, viewer: int | rk.Spectator, seen: int, changed: asyncio.Event
) -> None:
    """Keep one client up to date. A slow one gets longer frames, and holds nobody up."""
    while await changed.wait():
        changed.clear()
        frame, seen = table.frame(viewer, seen)
        await socket.send_json(frame)


async def listen(socket: WebSocket, table: Table, viewer: int | rk.Spectator) -> None:
    """Do what one client asks."""
    while True:
        try:
            order = ORDER.validate_json(await receive(socket))
            if viewer is rk.SPECTATOR:
                raise RefusedError("A spectator can only watch.")
            if isinstance(order, Move):
                table.move(viewer, order.move, order.move_count)
            elif order.ask == "resign":
                table.resign(viewer)
            elif order.ask == "hint":
                await socket.send_json(await table.hint(viewer))
            elif order.ask == "next":
                table.go_on(viewer)
            else:
                table.set_away(viewer, False)
        except (ValidationError, RefusedError, rk.RummyError) as error:
            await socket.send_json({"error": reason(error, table.names)})


def reason(error: Exception, names: list[str]) -> str:
    """Put a refusal into one line."""
    if isinstance(error, ValidationError | RequestValidationError):
        first = error.errors()[0]
        place = first["loc"][-1] if first["loc"] else "request"
        return f"{place}: {first['msg']}"
    return game.refusal(error, names) if isinstance(error, rk.RummyError) else str(error)


def refuse(request: Request, error: Exception) -> Response:
    """Answer an HTTP request that was turned down."""
    return JSONResponse({"error": reason(error, [])}, 422)


def games() -> dict[str, object]:
    """Give each game's schema, from which the page builds its form, and whether it has a coach."""
    return {
        name: {"schema": rk.json_schema(cls), "coached": game.has_coach(cls())}
        for name, cls in game.GAMES.items()
    }


@cache
def card_art() -> Response:
    """Give every face and the back at once, so that no card waits for its picture."""
    css = (
        f'[data-card="{card or ""}"]'
        f'{{background-image:url("data:image/svg+xml,{quote(rk.display.svg(card))}")}}'
        for card in (*rk.DECK, rk.JOKER, None)
    )
    return Response("\n".join(css), media_type="text/css")


def make_app(store: Store, pace: float) -> FastAPI:
    """Route requests to one lobby. Its tables live in this process, so run only one worker."""
    app, lobby = FastAPI(title="Rummy table", docs_url=None, redoc_url=None), Lobby(store, pace)
    app.get("/games")(games)
    app.get("/cards.css")(card_art)
    app.post("/tables")(lobby.create)
    app.post("/tables/{table_id}/seats")(lobby.sit)
    app.get("/tables/{table_id}/{what}")(lobby.look_back)
    app.websocket("/tables/{table_id}")(lobby.connect)
    for refusal in RefusedError, RequestValidationError, rk.RummyError:
        app.add_exception_handler(refusal, refuse)
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True))
    return app
