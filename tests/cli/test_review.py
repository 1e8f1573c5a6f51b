import json
import sys
from pathlib import Path

import pytest

import rummykit as rk
from tests.cli.conftest import NOTES

BOTH_SEEN = NOTES.replace("upcard", "Zoë: holds 5h 5c 5d 2h 3h 8s 9s Ts 6c Kd\nupcard")


def review(run, data, *options):
    Path("n.txt").write_bytes(data.encode() if isinstance(data, str) else data)
    return run("review", "n.txt", *options)


def test_a_fault_is_placed_and_shown_with_the_hand_and_the_better_move(run):
    done = review(run, NOTES, "--html=r.html")
    assert (done.status, done.err) == (0, "")
    for words in (
        "Ann: 1 of 2 moves were good.",
        "Hand 1, Ann's turn 1, line 7: blunder",
        "[7♣ 7♦ 7♠] [9♦ 10♦ J♦ Q♦] [A♠ 2♠ 3♠]  K♣",
        "Played discard 7♣. Better: knock K♣.",
    ):
        assert words in done.out
    assert Path("r.html").read_text().startswith("<!doctype html>")
    assert review(run, NOTES, "--html=r.html") == done


def test_notes_give_the_same_review_however_they_were_saved(run):
    done = review(run, NOTES, "--json")
    [fault] = json.loads(done.out)["faults"]
    assert (fault["move"], fault["best"], fault["grade"]) == ("discard 7c", "knock Kc", "blunder")
    assert run("review", "-", "--json", typed=NOTES.encode("utf-8-sig")) == done
    record = rk.to_json(rk.Transcript.from_text(NOTES))
    for data in NOTES.replace("\n", "\r\n").encode("utf-8-sig"), NOTES.replace("\n", "\r"), record:
        assert review(run, data, "--json") == done
    assert review(run, BOTH_SEEN, "--json", "--player=ANN") == done


def test_a_saved_match_is_reviewed_for_a_seat(run):
    match = rk.to_json(rk.Match.start(rk.Gin(), seed=1).apply("draw"))
    assert json.loads(review(run, match, "--json").out)["moves"] == 1
    assert "nothing to review" in review(run, match, "--player=1").out


@pytest.mark.parametrize(
    ("data", "options", "says"),
    [
        (NOTES.replace("discard 7c", "discard 5c"), [], "n.txt:7: Ann cannot discard 5♣"),
        *((NOTES.encode(it), [], "n.txt: this is not UTF-8") for it in ("cp1252", "utf-16")),
        ("game: gin".encode("utf-16-le"), [], "n.txt: this is not UTF-8"),
        ("", [], "n.txt:1: "),
        ('{"format": ', [], "n.txt: "),
        (rk.to_json(rk.Gin()), [], "n.txt: "),
        (BOTH_SEEN, [], "rummykit: Say whose moves to review, with --player Ann or Zoë."),
        (NOTES, ["--player=Cy"], "rummykit: 'Cy' is not playing"),
        (NOTES, ["--player=Zoë"], "rummykit: A review needs the cards that Zoë held"),
        (rk.to_json(rk.Match.start(rk.Gin(), seed=1)), ["--player=Ann"], "rummykit: The players"),
        (NOTES, ["--html=n.txt"], "n.txt: it already exists, and is not a replay"),
    ],
    ids=lambda value: ascii(value)[-20:],
)
def test_bad_input_gets_one_line_that_places_it(run, data, options, says):
    done = review(run, data, *options)
    assert (done.status, done.out, done.err[: len(says)], done.err.count("\n")) == (1, "", says, 1)


def test_a_file_that_is_missing_or_too_long_is_named(run, monkeypatch):
    assert run("review", "n.txt") == (1, "", "n.txt: No such file or directory.\n")
    monkeypatch.setattr("rummykit._cli.files.MAX_SIZE", 10)
    assert run("review", "-", typed=NOTES.encode()).err.startswith("<stdin>: it has over 10 ")


def test_a_name_cannot_drive_the_terminal(run):
    done = review(run, NOTES.replace("Ann", '"A\\u001b[2Jn\\n"'))
    assert (done.status, "\x1b" in done.out) == (0, False)
    assert done.out.splitlines()[0].endswith("The costliest:")


def test_only_a_terminal_gets_a_bar_and_colour(run, monkeypatch):
    for stream in sys.stdout, sys.stderr:
        monkeypatch.setattr(stream, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    done = review(run, NOTES)
    assert ("move 1 of 2" in done.err, "[7♣ \x1b[31m7♦\x1b[39m 7♠]" in done.out) == (True, True)
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in review(run, NOTES).out


def test_ctrl_c_stops_a_review_without_a_word(run, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("rummykit._cli.review._show_progress", interrupt)
    assert (review(run, NOTES, "--html=r.html"), Path("r.html").exists()) == ((130, "", ""), False)
