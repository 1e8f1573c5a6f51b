"""Serve rummy tables on loopback until interrupted."""

import argparse
import socket
import sqlite3
from contextlib import suppress

import uvicorn

from .server import make_app
from .store import Store

parser = argparse.ArgumentParser(prog="python -m examples.online_table", description=__doc__)
parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
parser.add_argument("--database", default="tables.sqlite3")
parser.add_argument("--pace", type=float, default=0.9, help="seconds that a bot waits to move")
args = parser.parse_args()

try:
    listener = socket.create_server(("127.0.0.1", args.port))
    app = make_app(Store(args.database), args.pace)
except (OSError, OverflowError, sqlite3.Error) as error:
    parser.error(str(error))
print(f"Open http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
with suppress(KeyboardInterrupt):
    uvicorn.Server(uvicorn.Config(app, log_level="warning", ws_max_size=10_000)).run([listener])
