import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import rummykit as rk

EXAMPLES = Path(__file__).parents[2] / "examples"
UTF_8 = os.environ | {"PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"}


def run(script, *arguments, typed="", encoding="utf-8"):
    command = [sys.executable, EXAMPLES / script, *arguments]
    env = UTF_8 | {"PYTHONIOENCODING": encoding}
    return subprocess.run(command, input=typed, capture_output=True, encoding=encoding, env=env)


def test_the_quickstart_narrates_a_hand_and_plays_each_game():
    done = run("quickstart.py")
    assert (done.returncode, done.stderr) == (0, "")
    # Seat 0 knocks with 4♥. Seat 1 lays J♦ off on 8♦ 9♦ 10♦, and keeps 6♣ 2♥ 3♥.
    assert "11 (defender's deadwood) - 4 (knocker's deadwood) = 7" in done.stdout
    games = re.findall(r"== (.*): seat \d wins", done.stdout)
    assert games == ["Gin Rummy", "Straight Gin", "Boat House Rum"]


@pytest.mark.skipif(not rk.is_compiled(), reason="Plain Python would take minutes.")
def test_the_training_example_learns_enough_to_beat_the_lowest_level():
    done = run("train_a_policy.py", "--steps=200", "--matches=4")
    curve = [float(points) for points in re.findall(r"% +(-?\d+\.\d) #", done.stdout)]
    assert curve[-1] > curve[0] + 20
    assert float(re.search(r"policy: net points a hand +(\S+)", done.stdout)[1]) > 0


def test_a_person_who_follows_the_hints_finishes_a_match_and_has_it_reviewed():
    options = "--seed=0", "--target=1", "--level=4", "--review"
    command = [sys.executable, EXAMPLES / "play_in_terminal.py", *options]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, encoding="utf-8", env=UTF_8, bufsize=1) as process:
        for line in process.stdout:
            if "you may:" in line:
                print("hint", file=process.stdin)
            elif "Try: " in line:
                print(line.partition("Try: ")[2].upper(), end="", file=process.stdin)
            assert not re.search(r"Seat [12] draws \S[♣♦♥♠] from", line)
    assert process.returncode == 0
    assert re.fullmatch(r"(\d+) of \1 good", line.strip())


@pytest.mark.parametrize("game", [["straight"], ["boathouse", "--players", "3"]], ids=str)
def test_a_terminal_without_suit_symbols_gets_letters(game):
    # Only one of each turn's discards is in the hand, and the rest are refused.
    turn = "draw\n" + "".join(f"discard {card}\n" for card in rk.DECK)
    arguments = *game, "--seed=1", "--target=1"
    done = run("play_in_terminal.py", *arguments, typed=turn * 40, encoding="cp1252")
    assert (done.returncode, done.stderr) == (0, "")
    assert re.search(r"Seat 0 draws \w+[cdhs] from", done.stdout)
    assert re.search(r"Seat \d wins the match.\n$", done.stdout)


def test_a_game_against_a_bot_is_saved_as_the_player_saw_it(tmp_path):
    path = tmp_path / "game.txt"
    run("play_in_terminal.py", "--seed=1", f"--save={path}", typed="draw\nquit\n")
    seen = rk.Match.start(rk.Gin(), seed=1).apply("draw").transcript(0)
    assert rk.Transcript.from_text(path.read_text(encoding="utf-8")) == seen
    assert "already exists" in run("play_in_terminal.py", f"--save={path}").stderr


def test_a_game_with_real_cards_is_followed_with_hints_and_resumed(tmp_path):
    path = tmp_path / "game.txt"
    options = "--follow", f"--save={path}"
    typed = "Me: holds As 2s 3s 7c 7d 9d Td Jd Qd Kc\nupcard: 7s\ntake, discard 5c\nquit\n"
    said = run("play_in_terminal.py", *options, typed=typed).stdout
    assert ("Try: take" in said, "Me cannot discard 5♣" in said) == (True, True)
    typed = "take, gin Kc\npoints: Me 4\nundo\npoints: Me 140  # a rout\n"
    assert run("play_in_terminal.py", *options, typed=typed).stdout.endswith("-140\n")
    assert path.read_text(encoding="utf-8").endswith("take, gin Kc\npoints: Me 140  # a rout\n")


def test_a_typing_slip_is_explained_and_asked_again():
    done = run("play_in_terminal.py", "--seed=1", typed="drwa\ndraw\ndiscard 1h\nquit\n")
    assert "'drwa' is not a move" in done.stdout
    assert "an ace is A" in done.stdout
    assert done.stdout.endswith("Goodbye.\n")


def test_an_impossible_table_is_refused():
    assert "players must be" in run("play_in_terminal.py", "boathouse", "--players=9").stderr
    assert "level must be" in run("play_in_terminal.py", "--level=6").stderr
    assert "for two players" in run("play_in_terminal.py", "gin", "--players=3").stderr
