import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import rummykit as rk

EXAMPLES = Path(__file__).parents[2] / "examples"
UTF_8 = os.environ | {"PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8"}


def run(script, *arguments):
    command = [sys.executable, EXAMPLES / script, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=UTF_8)


def test_the_quickstart_narrates_a_hand_and_plays_each_game():
    done = run("quickstart.py")
    assert (done.returncode, done.stderr) == (0, "")
    # Seat 0 knocks with 4♥. Seat 1 lays J♦ off on 8♦ 9♦ 10♦, and keeps 6♣ 2♥ 3♥.
    assert "11 (defender's deadwood) - 4 (knocker's deadwood) = 7" in done.stdout
    games = re.findall(r"== (.*): seat \d wins", done.stdout)
    assert games == ["Gin Rummy", "Straight Gin", "Boat House Rum", "Indian Rummy"]


@pytest.mark.skipif(not rk.is_compiled(), reason="Plain Python would take minutes.")
def test_the_training_example_learns_enough_to_beat_the_lowest_level():
    done = run("train_a_policy.py", "--steps=200", "--matches=4")
    curve = [float(points) for points in re.findall(r"% +(-?\d+\.\d) #", done.stdout)]
    assert curve[-1] > curve[0] + 20
    assert float(re.search(r"policy: net points a hand +(\S+)", done.stdout)[1]) > 0
