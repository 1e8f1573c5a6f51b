"""The replay in Firefox and WebKit.

Playwright drives only its own builds of those, so here a page works the replay and reports back.
"""

import contextlib
import functools
import json
import os
import queue
import shutil
import signal
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from rummykit.display import replay
from tests.display.cases import AWKWARD_NAMES, graded, one_hand

pytestmark = [
    pytest.mark.integration,
    pytest.mark.skipif(os.name != "posix", reason="A browser is stopped by its process group."),
]


def firefox(profile):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    return path and [path, "--headless", "--no-remote", "--profile", profile]


def webkit(profile):
    path = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    return path and shutil.which("xvfb-run") and ["xvfb-run", "--auto-servernum", path]


@contextlib.contextmanager
def serving(folder, reports):
    class Handler(SimpleHTTPRequestHandler):
        def do_POST(self):
            reports.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

    handler = functools.partial(Handler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@pytest.mark.parametrize("browser", [firefox, webkit])
def test_the_replay_works_on_a_phones_screen_and_in_a_frame(browser, tmp_path):
    (tmp_path / "profile").mkdir()
    if not (command := browser(tmp_path / "profile")):
        required = browser.__name__ in os.environ.get("RUMMYKIT_REQUIRE_BROWSER", "")
        (pytest.fail if required else pytest.skip)(f"{browser.__name__} is not installed.")
    match = one_hand("boat house, six")
    page = replay(match, names=AWKWARD_NAMES, review=[graded(match, 40)])
    (tmp_path / "replay.html").write_text(page)
    (tmp_path / "cell.html").write_text(page._repr_html_())
    shutil.copy(Path(__file__).with_name("other_browsers.html"), tmp_path / "index.html")
    reports = queue.Queue()
    with (
        serving(tmp_path, reports) as address,
        subprocess.Popen([*command, address], start_new_session=True) as running,
    ):
        try:
            seen = reports.get(timeout=90)
        finally:
            os.killpg(running.pid, signal.SIGTERM)
    moves = match.move_count
    assert seen == {
        "opened": f"Hand 1, move 2 of {moves}",
        "forward": f"Hand 1, move 3 of {moves}",
        "mistake": [f"Hand 1, move 41 of {moves}", "Blunder"],
        "cardWidth": 21,
        "ruleInView": True,
        "overflow": [0, 0],
        "reloaded": f"Hand 1, move 41 of {moves}",
        "jumped": "Score sheet",
        "frameResized": True,
    }
