"""A rummy back end on loopback that keeps its games in SQLite.

POST /games  {"game": "gin"}                    gives a secret token for each seat
GET  /view                                      gives the view of the token's seat
POST /move   {"move": "draw", "move_count": 0}  plays, and gives the new view

Send the token as "Authorization: Bearer TOKEN". Quote the move_count of the last view, so that a
request that arrives twice is played once. An error comes back as {"error": "..."}.
"""

import argparse
import json
import secrets
import sqlite3
from contextlib import closing, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, cast

import rummykit as rk

MAX_BODY = 10_000
SCHEMA = """
CREATE TABLE IF NOT EXISTS games (id INTEGER PRIMARY KEY, saved TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS seats (token TEXT PRIMARY KEY, game INTEGER, seat INTEGER);
"""


class RefusedError(Exception):
    """A request that is turned down: its arguments are an HTTP status and a reason."""


def new_game(db: sqlite3.Connection, game: str, players: int) -> str:
    """Start a match. It gets no seed, so that nobody can work out its deals."""
    games = rk.Gin(), rk.StraightGin(), rk.BoatHouseRum(players=players)
    rules = next((r for r in games if (r.game_id, r.players) == (game, players)), None)
    if rules is None:
        reason = "game is gin or straight_gin for two players, or boat_house_rum."
        raise RefusedError(HTTPStatus.BAD_REQUEST, reason)
    row = db.execute("INSERT INTO games (saved) VALUES (?)", [rk.to_json(rk.Match.start(rules))])
    tokens = [secrets.token_urlsafe() for _ in range(players)]
    seats = [(token, row.lastrowid, seat) for seat, token in enumerate(tokens)]
    db.executemany("INSERT INTO seats VALUES (?, ?, ?)", seats)
    return json.dumps({"tokens": tokens})


def load(db: sqlite3.Connection, token: str) -> tuple[int, int, rk.Match]:
    """Find the game, the seat and the match that a token is for."""
    query = "SELECT id, seat, saved FROM seats JOIN games ON id = game WHERE token = ?"
    if (row := db.execute(query, [token]).fetchone()) is None:
        raise RefusedError(HTTPStatus.UNAUTHORIZED, "That token is for no seat.")
    return row[0], row[1], rk.from_json(row[2], rk.Match)


def play(db: sqlite3.Connection, token: str, move: str, move_count: int) -> str:
    """Play one move and save the match. Only the mover's view leaves the server."""
    game, seat, match = load(db, token)
    if move_count != match.move_count:
        raise RefusedError(HTTPStatus.CONFLICT, "The game has moved on: fetch the view again.")
    match = match.apply(move, seat=seat)
    if match.needs_deal:
        match = match.next_hand()  # The showdown stays in every view's outcomes.
    db.execute("UPDATE games SET saved = ? WHERE id = ?", [rk.to_json(match), game])
    return rk.to_json(match.view(seat))


class Handler(BaseHTTPRequestHandler):
    """Turns each request into one transaction."""

    database = ""
    timeout = 10

    def route(self, db: sqlite3.Connection, body: dict[str, Any]) -> str:
        token = self.headers.get("Authorization", "").removeprefix("Bearer ")
        match self.command, self.path, body:
            case "POST", "/games", {"game": str(game)}:
                return new_game(db, game, body.get("players", 2))
            case "GET", "/view", _:
                _, seat, saved = load(db, token)
                return rk.to_json(saved.view(seat))
            case "POST", "/move", {"move": str(move), "move_count": int(count)}:
                return play(db, token, move, count)
            case _:
                raise RefusedError(HTTPStatus.BAD_REQUEST, f"The requests are:\n{__doc__}")

    def read_body(self) -> dict[str, Any]:
        with suppress(ValueError, RecursionError):
            length = int(self.headers.get("Content-Length", 0))
            if 0 <= length <= MAX_BODY:
                body = json.loads(self.rfile.read(length) or "{}")
                if isinstance(body, dict):
                    return cast(dict[str, Any], body)
        raise RefusedError(HTTPStatus.BAD_REQUEST, f"Send a JSON object of up to {MAX_BODY} bytes.")

    def respond(self) -> None:
        try:
            body = self.read_body()  # Before the lock, which a slow client must not hold.
            with closing(sqlite3.connect(self.database, timeout=30)) as db, db:
                db.execute("BEGIN IMMEDIATE")  # Two requests cannot both move from one position.
                status, reply = HTTPStatus.OK, self.route(db, body)
        except RefusedError as error:
            status, reply = error.args[0], json.dumps({"error": error.args[1]})
        except rk.RecordError:  # Its message may quote the saved match, hidden cards and all.
            status, reply = HTTPStatus.INTERNAL_SERVER_ERROR, '{"error": "The game is damaged."}'
        except rk.RummyError as error:
            status, reply = HTTPStatus.UNPROCESSABLE_ENTITY, json.dumps({"error": str(error)})
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply.encode())

    do_GET = do_POST = respond  # noqa: N815


class Server(ThreadingHTTPServer):
    """Lets a burst of clients wait to be accepted. The default has room for five."""

    request_queue_size = 1024


def main() -> None:
    """Serve until interrupted."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
    parser.add_argument("--database", default="games.sqlite3")
    args = parser.parse_args()
    Handler.database = args.database
    with closing(sqlite3.connect(args.database)) as db:
        db.executescript(SCHEMA)
    with Server(("127.0.0.1", args.port), Handler) as server:
        print(f"Listening on http://127.0.0.1:{server.server_port}", flush=True)
        with suppress(KeyboardInterrupt):
            server.serve_forever()


if __name__ == "__main__":
    main()
