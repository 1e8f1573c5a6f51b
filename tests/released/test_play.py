"""Recorded moves give what they gave when released. No bot is asked, so bots may improve."""

import attrs
import pytest

import rummykit as rk
from tests.released import games, games_0_2
from tests.released.measures import MEASURES, measured, pinned, replayed

MIXES = {"0.1.0": games.MIXES, "0.2.0": games_0_2.MIXES}


def matches_of(release, mix):
    recorded = enumerate(pinned(release, "moves")[mix])
    return [replayed(MIXES[release][mix], seed, hands) for seed, hands in recorded]


@pytest.mark.parametrize(("release", "mix"), [(one, mix) for one in MIXES for mix in MIXES[one]])
def test_a_game_goes_as_it_did_when_released(release, mix):
    matches = matches_of(release, mix)
    found = {measure.__name__: measured(measure, matches) for measure in MEASURES[release]}
    assert found == pinned(release, "play")[mix]


def test_the_phases_that_trained_agents_see_stay_in_order():
    shared = ("draw", "discard", "offer", "first_draw")
    assert rk.StraightGin.phases == shared
    assert rk.Gin.phases == (*shared, "last_discard", "knocker_melds", "defender_melds")
    assert rk.BoatHouseRum.phases == ("draw", "second_card", "discard")


def test_the_extras_keep_their_fields_in_order():
    gin, boat = [*attrs.fields_dict(rk.GinExtra)], [*attrs.fields_dict(rk.BoatHouseExtra)]
    assert gin[:4] == ["knock_limit", "doubled", "takes_in_a_row", "turns"]
    assert boat[:1] == ["turnovers_left"]
