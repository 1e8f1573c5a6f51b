from pathlib import Path

import pytest

import rummykit as rk
from tests.cli.conftest import NOTES

MINE = "As 2s 3s 7c 7d 9d Td Jd Qd Kc"
THEIRS = "5h 5c 5d 2h 3h 8s 9s Ts 6c Kd"


def kept():
    return Path("n.txt").read_text(encoding="utf-8")


def test_short_answers_become_a_transcript_with_hints_on_the_way(run):
    heading = ["players: Ann, Bo", "dealer: Ann", "scores: 10, 20"]
    hand = [MINE, "5h", "t, 4d  # hm", "8h", "8h", "bo draws", "7s", "t", "5c", "g kc", THEIRS]
    done = run("follow", "--save=n.txt", typed=[*heading, *hand, f"holds {MINE}", "quit"])
    expected = f"""game: gin
        players: Ann, Bo
        scores: 10, 20
        dealer: Ann
        Ann: holds {MINE}
        upcard: 5h
        Bo: take, discard 4d
        Ann: draw 8h, discard 8h
        Bo: draw, discard 7s
        Ann: take, gin Kc
        Bo: shows {THEIRS}
        dealer: Bo
        Ann: holds {MINE}"""
    assert (done.status, rk.Transcript.from_text(kept())) == (0, rk.Transcript.from_text(expected))
    assert "discard 4d  # hm\n" in kept()
    for words in "Try: take", "Ann cannot discard 5♣", "You win the hand (gin)", "Ann 56, Bo 20":
        assert words in done.out


def test_a_hand_that_the_opponent_ends_is_noted_as_it_was_seen(run):
    said = run(
        "follow", typed=[MINE, "5h", "8h", "8h", "d, k", "9h 9c 9s 2h 3h 4h 8s 8c 8d 2c"]
    ).out
    assert "Opponent wins the hand (knock).\n" in said
    assert "Score: Me 0, Opponent 22" in said  # 7♣ 7♦ K♣ against 2♣.


def test_notes_go_on_from_their_file_and_keep_what_was_typed(run):
    Path("n.txt").write_text(NOTES, encoding="utf-8-sig")
    typed = ["help", "points: Ann 4", "# oops", "undo", "points: Ann 40", "points: Ann 60 # a rout"]
    done = run("follow", "--save=n.txt", typed=typed)
    assert kept() == f"{NOTES}points: Ann 40\n\ndealer: Ann\npoints: Ann 60 # a rout\n"
    for words in "What did Zoë do?", "Taken back: points: Ann 4", "You win the match!":
        assert words in done.out


@pytest.mark.parametrize("stop", ["quit", KeyboardInterrupt, None])
def test_stopping_loses_nothing(run, stop):
    done = run(
        "follow", "--game=boat house rum, players=3", "--save=n.txt", typed=[MINE[:20], stop]
    )
    assert (done.status, done.err) == (0, "")
    assert rk.Transcript.from_text(kept()).view("Me").hand == rk.Hand(MINE[:20])


def test_a_heading_cannot_be_undone_or_spoiled(run):
    said = run("follow", typed=["undo", "players: Ann", "dealer: Cy"]).out
    assert said.count("Players: Me, Opponent") == 1
    for words in "nothing to undo", "2 players", "'Cy' is not playing":
        assert words in said


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("my novel", []),
        (rk.to_json(rk.Transcript.from_text(NOTES)), []),
        (NOTES, ["--game=straight gin"]),
    ],
    ids=["text", "record", "game"],
)
def test_another_file_is_never_overwritten(run, text, options):
    Path("n.txt").write_text(text, encoding="utf-8")
    done = run("follow", "--save=n.txt", *options, typed=[MINE])
    assert (done.status, done.out, done.err[:6], kept()) == (1, "", "n.txt:", text)
