"""The online table's server, started as its users start it."""

import json
import subprocess
import sys
from contextlib import closing, contextmanager

import httpx
import pytest
from websockets.sync.client import connect

from examples.online_table.store import Saved, Seat, Store
from tests.examples.test_scripts import EXAMPLES


class Server:
    def __init__(self, folder):
        self.database, self.log, self.port = folder / "tables.sqlite3", folder / "log", 0
        self.store = Store(self.database)
        self.client = httpx.Client(trust_env=False)
        self.start()

    def start(self):
        options = f"--port={self.port}", f"--database={self.database}", "--pace=0.01"
        command = [sys.executable, "-m", "examples.online_table", *options]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command, cwd=EXAMPLES.parent, stdout=subprocess.PIPE, stderr=log
            )
        self.port = int(self.process.stdout.readline().split(b":")[-1])
        self.url = f"http://127.0.0.1:{self.port}"

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def lay(self, table, match, *tokens, seconds=600, hints=False, away=()):
        """Store a table with known cards. A seat with no token is empty."""
        seats = [Seat(name=token.title(), token=token, away=token in away) for token in tokens]
        self.store.save(table, Saved(match=match, seats=seats, seconds=seconds, hints=hints))

    def match(self, table):
        return self.store.load(table).match

    def post(self, path, body):
        headers = {"Content-Type": "application/json"}
        text = body if isinstance(body, str) else json.dumps(body)
        return self.client.post(self.url + path, content=text, headers=headers).json()

    @contextmanager
    def join(self, table, **hello):
        with connect(f"ws://127.0.0.1:{self.port}/tables/{table}", proxy=None) as socket:
            socket.send(json.dumps(hello))
            yield socket


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("table"))
    with closing(server.store.db), server.client:
        yield server
    server.kill()
    assert server.log.read_text() == ""
