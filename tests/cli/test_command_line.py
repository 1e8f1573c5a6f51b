"""The command line, plug-ins, and the script as it is installed."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata

import pytest

import more_rummy
import rummykit as rk
from tests.cli.conftest import NOTES


def installed(name):
    is_there = any(metadata.distributions(name=name))
    return pytest.mark.skipif(not is_there, reason=f"{name} is not installed.")


@pytest.mark.parametrize(
    "arguments", [["dance"], ["play", "--level=6"], ["play", "--seed=x"], ["solve"], ["review"]]
)
def test_a_bad_command_line_gets_one_line_and_status_2(run, arguments):
    done = run(*arguments)
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert done.err.endswith("--help)\n")


@pytest.mark.parametrize("command", ["play", "follow", "solve", "review"])
def test_each_example_in_the_help_works(run, tmp_path, command):
    (tmp_path / "tonight.txt").write_text(NOTES, encoding="utf-8")
    examples = run(command, "--help").out.partition("examples:\n")[2].splitlines()
    assert examples[0] in run().err
    for example in examples:
        assert run(*shlex.split(example)[1:])[::2] == (0, "")


def test_a_plug_in_is_found_by_its_entry_point_and_a_broken_one_stops_nothing(run, monkeypatch):
    values = {"rummy": "more_rummy:Rummy", "gone": "no_such_module:Game", "odd": "json:loads"}
    entries = [metadata.EntryPoint(*entry, "rummykit.games") for entry in values.items()]
    monkeypatch.setattr("rummykit._cli.games.entry_points", lambda group: entries)
    done = run("play", "--game=rummy, players=3", "--seed=1", "--save=m.txt", typed=["d", "help"])
    assert (done.status, "Bot 2" in done.out) == (0, True)
    assert [line.split()[3] for line in done.err.splitlines()] == ["gone", "odd"]
    assert json.loads(run("review", "m.txt", "--json").out)["moves"] == 1


@pytest.fixture
def script(tmp_path):
    """Run the installed script in an empty folder, with no path into the checkout."""
    path = shutil.which("rummykit", path=sysconfig.get_path("scripts"))
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def script(*arguments, typed="", encoding="utf-8", start=(path,)):
        return subprocess.run(
            [*start, *arguments],
            input=typed,
            capture_output=True,
            check=True,
            cwd=tmp_path,
            encoding=encoding,
            env=env | {"PYTHONIOENCODING": encoding},
        ).stdout

    return script


@installed("rummykit")
def test_the_script_solves_and_writes_suits_as_letters_where_it_must(script):
    assert script("solve", "4h 5h 6h Kc", encoding="cp1252") == "[4h 5h 6h]  Kc  (deadwood 10)\n"
    version = script("--version", start=[sys.executable, "-m", "rummykit"])
    assert version == f"rummykit {metadata.version('rummykit')}\n"


@installed("rummykit")
def test_the_script_follows_a_game_and_reviews_it_as_notepad_saves_it(script, tmp_path):
    notes = tmp_path / "n.txt"
    notes.write_text(NOTES, encoding="utf-8-sig", newline="\r\n")
    assert "Played discard 7♣. Better: knock K♣." in script("review", "n.txt")
    assert "Score: Ann 0, Zoë 12" in script("follow", "--save=n.txt", typed="points: Zoë 12\n")
    assert rk.Transcript.from_text(notes.read_text(encoding="utf-8")).scores == (0, 12)


@installed("more-rummy")
def test_the_script_plays_an_installed_plug_in(script, tmp_path):
    entries = metadata.entry_points(group="rummykit.games")
    public = (getattr(more_rummy, name) for name in more_rummy.__all__)
    games = {it for it in public if isinstance(it, type) and issubclass(it, rk.RuleSet)}
    assert games <= {entry.load() for entry in entries}
    said = script("play", "--game=queen city rum", "--seed=1", "--save=m.json", typed="d\nquit\n")
    saved = rk.from_json((tmp_path / "m.json").read_bytes(), rk.Match, rule_sets=[*games])
    assert saved == rk.Match.start(more_rummy.QueenCityRum(), seed=1).apply("draw")
    assert "You pick up" in said
