import http.client
import json
import random
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import rummykit as rk
from rummykit.bots import greedy_bot
from tests.examples.test_scripts import EXAMPLES


class Server:
    def __init__(self, database):
        self.command = [
            sys.executable,
            EXAMPLES / "game_server.py",
            "--port=0",
            f"--database={database}",
        ]
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            self.command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self.port = int(self.process.stdout.readline().split(b":")[-1])

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def ask(self, path, token="", body=None):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)) as client:
            data = json.dumps(body) if isinstance(body, dict) else body
            client.request(
                "POST" if body else "GET", path, data, {"Authorization": f"Bearer {token}"}
            )
            reply = client.getresponse()
            return reply.status, reply.read().decode()

    def new_game(self, **game):
        return json.loads(self.ask("/games", body=game)[1])["tokens"]

    def view(self, token):
        return rk.from_json(self.ask("/view", token)[1], rk.View)


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path / "games.sqlite3")
    yield server
    server.kill()


def test_a_whole_match_survives_a_crash_in_mid_hand_and_repeated_requests(server):
    tokens, rng = server.new_game(game="gin"), random.Random(1)
    view = server.view(tokens[0])
    while view.winner is None:
        if view.turn != view.seat:
            view = server.view(tokens[view.turn])
        if view.move_count == 1:
            server.kill()
            server.start()
            assert server.view(tokens[view.seat]) == view
        request = {"move": str(greedy_bot(view, rng)), "move_count": view.move_count}
        status, reply = server.ask("/move", tokens[view.seat], request)
        assert status == 200
        if view.move_count < 4:
            assert server.ask("/move", tokens[view.seat], request)[0] == 409
        before, view = view, rk.from_json(reply, rk.View)
        assert view.move_count == before.move_count + 1
    assert view.scores[view.winner] >= 100
    assert view.scores[0] == sum(outcome.points[0] for outcome in view.outcomes)


def test_a_burst_of_requests_is_all_answered_and_played_once(server):
    token = server.new_game(game="boat_house_rum", players=3)[0]
    together = threading.Barrier(100)

    def post(_):
        together.wait()
        return server.ask("/move", token, {"move": "draw", "move_count": 0})[0]

    with ThreadPoolExecutor(100) as pool:
        assert sorted(pool.map(post, range(100))) == [200] + [409] * 99


def test_a_reply_holds_none_of_the_other_seats_cards(server):
    mine, theirs = server.new_game(game="straight_gin")
    _, reply = server.ask("/view", mine)
    assert not [card for card in server.view(theirs).hand if f'"{card}"' in reply]


def test_a_bad_request_is_explained_and_changes_nothing(server):
    mine, theirs = server.new_game(game="gin")
    before = server.view(mine)
    for path, token, body, status, says in [
        ("/view", "guess", None, 401, "no seat"),
        ("/move", theirs, {"move": "draw", "move_count": 0}, 422, "seat 0's turn"),
        ("/move", mine, {"move": "discard 1h", "move_count": 0}, 422, "an ace is A"),
        ("/move", mine, {"move": "draw"}, 400, "The requests are"),
        ("/move", mine, "{", 400, "a JSON object"),
        ("/games", "", {"game": "gin", "players": 3}, 400, "two players"),
        ("/games", "", {"game": "boat_house_rum", "players": "3"}, 422, "whole number"),
    ]:
        got, reply = server.ask(path, token, body)
        assert (got, says in json.loads(reply)["error"]) == (status, True)
    assert server.view(mine) == before
