import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import rummykit as rk

ADVICE = """
import rummykit as rk
from rummykit import bots, coach

for rules in rk.Gin(runs="high_or_low"), rk.StraightGin(), rk.BoatHouseRum(players=3):
    match = bots.play(rules, [bots.greedy_bot] * rules.players, seed=2, hands=1)
    for index in 4, -1:
        before = match.before(index)
        print(repr(coach.advise(before.view(before.state.turn), seed=5, playouts=300)))
print(rk.is_compiled())
"""

BATCHES = """
import hashlib
import numpy as np
import rummykit as rk
from rummykit import bots, env

for rules in rk.Gin.oklahoma(), *(rk.BoatHouseRum(players=6, reshuffle=on) for on in (False, True)):
    for opponents in None, bots.greedy_bot:
        batch, rng = env.BatchEnv(rules, 8, opponents=opponents), np.random.default_rng(1)
        info, digest = batch.reset(seed=3)[1], hashlib.sha256()
        for _ in range(100):
            masks = info["action_mask"]
            *arrays, info = batch.step((rng.random(masks.shape) * masks).argmax(axis=1))
            digest.update(b"".join(array.tobytes() for array in [*arrays, *info.values()]))
        print(digest.hexdigest())
print(rk.is_compiled())
"""

WILDS = """
import random
import rummykit as rk
from rummykit import bots

for seed, needs in enumerate([[], ["pure_run", "run"], ["set", "run", "run"]]):
    rules = rk.MeldRules(runs="wrap", packs=2, jokers=4, wild_rank="2", needs=needs)
    rng = random.Random(seed)
    print([str(rk.arrange(rng.sample(rules.pack, 15), rules)) for _ in range(30)])
    print(bots.play(rk.IndianRummy(), [bots.careful_bot] * 2, seed=seed).view(0).log)
print(rk.is_compiled())
"""


def answers(script, **env):
    command = [sys.executable, "-c", script]
    env = os.environ | {"PYTHONUTF8": "1"} | env
    done = subprocess.run(command, env=env, capture_output=True, encoding="utf-8", check=True)
    return done.stdout.splitlines()


@pytest.mark.skipif(not rk.is_compiled(), reason="There is no compiled build to compare.")
@pytest.mark.parametrize("script", [ADVICE, BATCHES, WILDS], ids=["advice", "batches", "wilds"])
def test_the_compiled_build_answers_as_its_source_does_whatever_the_hash_seed(script, tmp_path):
    if script == BATCHES:
        pytest.importorskip("pettingzoo")
    binaries = shutil.ignore_patterns("*.so", "*.pyd")
    shutil.copytree(Path(rk.__file__).parent, tmp_path / "rummykit", ignore=binaries)
    *compiled, first = answers(script, PYTHONHASHSEED="1")
    *plain, second = answers(script, PYTHONHASHSEED="2", PYTHONPATH=str(tmp_path))
    assert (first, second, len(plain)) == ("True", "False", 6)
    assert compiled == plain
