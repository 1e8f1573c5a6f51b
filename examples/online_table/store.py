"""Tables as they are kept in SQLite."""

import hashlib
import sqlite3

from pydantic import BaseModel

import rummykit as rk


class Seat(BaseModel):
    """A person, who has a token; a bot; or, with neither, an empty chair."""

    name: str = ""
    token: str = ""
    bot: bool = False
    away: bool = False
    level: int = 4  # Of the bot that sits here, or that stands in.

    @property
    def empty(self) -> bool:
        return not (self.token or self.bot)

    @property
    def key(self) -> str:
        """What a link to a review carries. People share links, so it must not give the seat."""
        return self.token and hashlib.sha256(self.token.encode()).hexdigest()[:32]


class Saved(BaseModel):
    """All that outlives a restart. It holds tokens and hidden cards, so it is never sent."""

    match: rk.Match
    seats: list[Seat]
    seconds: float
    hints: bool = False


class Store:
    """One row of JSON for each table."""

    def __init__(self, path: str) -> None:
        self.db = sqlite3.connect(path, isolation_level=None)
        self.db.execute("PRAGMA journal_mode = WAL")
        self.db.execute("CREATE TABLE IF NOT EXISTS tables (id TEXT PRIMARY KEY, saved TEXT)")

    def save(self, table_id: str, saved: Saved) -> None:
        self.db.execute("REPLACE INTO tables VALUES (?, ?)", [table_id, saved.model_dump_json()])

    def load(self, table_id: str) -> Saved | None:
        row = self.db.execute("SELECT saved FROM tables WHERE id = ?", [table_id]).fetchone()
        return None if row is None else Saved.model_validate_json(row[0])
