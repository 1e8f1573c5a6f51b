"""A picture shows no count that the rule set would not give."""

import re

import attrs
import pytest

import rummykit as rk
from more_rummy import QueenCityRum
from rummykit.display import svg
from tests.display.cases import description, texts

# Queen City counts every card held: 4+5+6 + 7+7+7 + 5 is 41, where melding would leave 5.
HAND = "4h 5h 6h 7c 7d 7s 5c"


@attrs.frozen(kw_only=True)
class HouseRum(rk.BoatHouseRum):
    game_id = "house_rum"


def counts(value, **options):
    picture = svg(value, **options)
    return set(re.findall(r"(?i)deadwood (\d+)", " ".join([*texts(picture), description(picture)])))


def position(rules, **more):
    hands = [HAND, *["? " * 7] * (rules.players - 1)]
    return rk.GameState.from_position(rules, hands=hands, seed=1, **{"pile": "?"} | more)


@pytest.mark.parametrize("narrow", [False, True])
def test_a_game_that_scores_for_itself_is_drawn_in_play_with_no_count(narrow):
    state = position(QueenCityRum(players=3))
    assert counts(state, narrow=narrow) == counts(state.view(0), narrow=narrow) == set()
    assert counts(HAND, rules=state.rules, narrow=narrow) == set()
    assert "unmatched (5♣)" in description(svg(state, narrow=narrow))


def test_a_subclass_that_keeps_the_scoring_keeps_the_count():
    assert (
        counts(position(HouseRum(players=4)).view(0))
        == counts(HAND, rules=HouseRum(players=4))
        == {"5"}
    )


def test_a_scored_hand_has_the_rule_sets_own_count():
    hands = ["As 2s 3s 4s 9c 9d 9h Kd", HAND]
    state = rk.GameState.from_position(QueenCityRum(), hands=hands, pile="?", seed=1)
    assert counts(state.apply(rk.GoOut("Kd"))) == {"0", "41"}


def test_a_dead_hand_is_counted_only_where_the_way_of_counting_is_known():
    plug_in, built_in = (
        position(rules, pile="? " * 24, phase="dead")
        for rules in (QueenCityRum(players=4, turnovers=0), rk.BoatHouseRum(players=4, turnovers=0))
    )
    assert counts(plug_in) == counts(plug_in.outcome) == set()
    assert "5" in counts(built_in)
