import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor

import pytest

import rummykit as rk
from rummykit import bots, coach


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="There is a GIL.")
def test_importing_leaves_the_gil_off():
    code = "import sys, rummykit.coach; sys.exit(sys._is_gil_enabled())"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def answers(seed):
    rules = [rk.Gin(runs="high_or_low"), rk.BoatHouseRum(players=3)][seed % 2]
    match = bots.play(rules, [bots.greedy_bot] * rules.players, seed=seed, hands=1).before(5)
    advice = coach.advise(match.view(match.state.turn), seed=seed, playouts=60)
    return repr(advice), [rk.arrange(rk.shuffled(seed)[:size], rules) for size in range(10, 40, 3)]


def test_threads_that_share_a_solver_get_the_answers_of_one_thread():
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(answers, range(4))) == list(map(answers, range(4)))
