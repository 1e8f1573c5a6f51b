import json

import pytest

import rummykit as rk
from tests.examples.test_scripts import EXAMPLES
from tests.words.test_messages import blanks

SPANISH = json.loads((EXAMPLES / "spanish.json").read_text(encoding="utf-8"))
GAMES = [rk.Gin(), rk.StraightGin(), rk.BoatHouseRum(), rk.IndianRummy()]


@pytest.mark.parametrize("rules", GAMES, ids=repr)
def test_every_template_is_translated_with_the_same_blanks(rules):
    english = {code: set(blanks(text)) for code, text in rules.templates().items()}
    assert {code: set(blanks(SPANISH.get(code, "{missing}"))) for code in english} == english


def test_nothing_is_translated_that_no_game_says():
    assert SPANISH.keys() - {code for rules in GAMES for code in rules.templates()} == {"about"}


def test_a_move_is_told_in_spanish():
    [event] = rk.Match.start(rk.Gin(), deck=rk.DECK).apply("draw").events(1, since=1)
    assert event.messages[0].text(["Ana", "Bo"], SPANISH) == "Ana roba una carta del mazo."
