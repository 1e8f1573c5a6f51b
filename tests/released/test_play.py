"""Recorded moves give what they gave in the last release. No bot plays, so bots may improve."""

import attrs
import pytest

import rummykit as rk
from tests.released.games_0_3 import EXPERT_MIXES, MIXES
from tests.released.measures import pinned
from tests.released.record import SEARCHES, expert_play, figures, matches_of


@pytest.mark.parametrize("mix", MIXES)
def test_a_game_goes_as_it_did_when_released(mix):
    """The docstring of record.py says how to see what differs."""
    assert figures(matches_of(mix)) == pinned("play")[mix]


@pytest.mark.parametrize("mix", EXPERT_MIXES)
@pytest.mark.parametrize("search", SEARCHES if rk.is_compiled() else ["short"])
def test_expert_bot_plays_gin_as_it_did_when_its_strength_was_measured(mix, search):
    assert expert_play(mix, search) == pinned(f"expert_{search}")[mix]


def test_the_phases_that_trained_agents_see_stay_in_order():
    shared = ("draw", "discard", "offer", "first_draw")
    assert rk.StraightGin.phases == shared
    assert rk.Gin.phases == (*shared, "last_discard", "knocker_melds", "defender_melds")
    assert rk.BoatHouseRum.phases == ("draw", "second_card", "discard")


def test_the_extras_keep_their_fields_in_order():
    gin, boat = [*attrs.fields_dict(rk.GinExtra)], [*attrs.fields_dict(rk.BoatHouseExtra)]
    assert gin[:4] == ["knock_limit", "doubled", "takes_in_a_row", "turns"]
    assert boat[:1] == ["turnovers_left"]
