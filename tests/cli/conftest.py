import io
from typing import NamedTuple

import pytest

from rummykit._cli.main import main

# Ann could have knocked with 4 deadwood, and threw her meld's 7♣ instead.
NOTES = """Club night
game: gin
players: Ann, Zoë
dealer: Zoë
Ann: holds As 2s 3s 7c 7d 9d Td Jd Qd Kc
upcard: 7s
Ann: take, discard 7c
"""


class Done(NamedTuple):
    status: int
    out: str
    err: str


class Keyboard(io.StringIO):
    """Standard input that answers each prompt with the next line, or what a function returns."""

    def __init__(self, answers):
        super().__init__()
        self.answers = iter(answers)

    def readline(self):
        answer = next(self.answers, None)
        if answer is KeyboardInterrupt:
            raise answer
        return "" if answer is None else f"{answer}\n"


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Run the command in this process, in an empty folder, with a hasty coach."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "101")
    monkeypatch.setattr("rummykit._ai.search._FEWEST_CHAINS", 3)
    for module in "bots._human", "coach._review":
        monkeypatch.setattr(f"rummykit.{module}.usual_playouts", lambda view: 30)

    def run(*arguments, typed=()):
        is_data = isinstance(typed, bytes)
        keys = io.TextIOWrapper(io.BytesIO(typed)) if is_data else Keyboard(typed)
        monkeypatch.setattr("sys.stdin", keys)
        try:
            status = main([str(word) for word in arguments])
        except SystemExit as stop:
            status = stop.code
        return Done(status, *capsys.readouterr())

    return run
