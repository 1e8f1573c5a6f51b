import random
import runpy

import rummykit as rk
from tests.examples.test_scripts import EXAMPLES
from tests.support import NINE_MELDED


def test_the_tree_search_finds_the_take_that_leads_to_gin():
    bot = runpy.run_path(EXAMPLES / "tree_search_bot.py")["tree_search_bot"]
    view = rk.View.from_position(rk.Gin(), hand=f"{NINE_MELDED} Kc", pile="Qd")
    assert bot(view, random.Random(1), iterations=40) == rk.Take()
