"""Records that each release wrote. The expected scores are those that it gave."""

from pathlib import Path

import attrs
import pytest

import rummykit as rk
from tests.released import games_0_2, games_0_3
from tests.released.games import PLUG_INS
from tests.released.measures import pad_of, pinned, replayed
from tests.released.record import stored

FORMAT_1 = Path(__file__).parents[1] / "records" / "format_1"

# The scores, totals, payments, winner and last ending.
SAVED = {
    "went_gin": ((0, 91), (0, 331), (-331, 331), 1, "gin"),
    "big_gin": ((76, 46), (251, 121), (130, -130), 0, "big_gin"),
    "spades": ((50, 0), (50, 0), (50, -50), None, "undercut"),
    "manual": ((4, 0), (4, 0), (4, -4), None, "knock"),
    "win_by": ((76, 0), (176, 0), (176, -176), 0, "gin"),
    "own_names": ((76, 0), (158, 0), (158, -158), 0, "gin"),
    "queen_city": ((0, 0, 160), (0, 0, 160), (-91, -69, 160), 2, "rum"),
    "five_hundred": ((283, 204), (283, 204), (79, -79), None, "out"),
    "lucky_deal": ((21, 57), (21, 57), (-36, 36), None, "rum"),
}


def load(name, cls):
    return rk.from_json((FORMAT_1 / f"{name}.json").read_bytes(), cls, rule_sets=PLUG_INS)


@pytest.mark.parametrize("name", SAVED)
def test_a_match_keeps_its_scores_and_can_be_saved_again(name):
    match = load(f"{name}_match", rk.Match)
    ending = match.outcomes[-1].ending
    assert (match.scores, match.totals, match.payments, match.winner, ending) == SAVED[name]
    assert rk.from_json(rk.to_json(match), rk.Match, rule_sets=PLUG_INS) == match


@pytest.mark.parametrize("name", SAVED)
def test_a_state_and_a_view_are_those_of_their_match(name):
    match = load(f"{name}_match", rk.Match)
    assert load(f"{name}_state", rk.GameState) == match.state
    assert load(f"{name}_view", rk.View) == match.view(1)


@pytest.mark.parametrize("mix", pinned("records", "0.2.0"))
def test_what_a_plug_in_saved_in_format_2_opens_whole(mix):
    match = replayed(games_0_2.MIXES[mix], 0, pinned("moves", "0.2.0")[mix][0])
    values = {"Match": match, "View": match.view(1), "Scorepad": pad_of(match)}
    for kind, data in pinned("records", "0.2.0")[mix].items():
        for record in data, rk.to_dict(values[kind]):
            loaded = rk.from_dict(record, getattr(rk, kind), rule_sets=games_0_2.PLUG_INS)
            assert (loaded, loaded.totals) == (values[kind], match.totals)


@pytest.mark.parametrize("mix", games_0_3.MIXES)
def test_what_was_saved_in_format_3_or_as_text_opens_whole(mix):
    values, known = stored(mix), {"rule_sets": games_0_3.PLUG_INS}
    for kind, data in pinned("records")[mix].items():
        loaded = rk.from_dict(data, getattr(rk, kind), **known)
        assert loaded == values[kind]
        assert rk.from_json(rk.to_json(loaded), getattr(rk, kind), **known) == loaded
    if "Transcript" in values:
        assert rk.Transcript.from_text(pinned("texts")[mix], **known) == values["Transcript"]


def test_a_pad_opens_whose_bonus_rested_on_a_payment_that_is_now_unknown():
    @attrs.frozen(kw_only=True)
    class Biggest(rk.BoatHouseRum):
        game_id = "biggest"

        def score_counts(self, *counts, **more):
            return super().score_counts(*counts, **more)

        def end_bonuses(self, standing):
            most = max(-(paid or 0) for paid in standing.outcomes[-1].payments)
            return (rk.ScoreItem(standing.winner, "biggest payment", most),)

    pad = rk.Scorepad.start(Biggest(players=3)).add_points(0, 120)
    # 0.3.0 had each loser pay 60.
    old = rk.to_dict(pad) | {"format": 3, "totals": [180, 0, 0]}
    assert rk.from_dict(old, rk.Scorepad, rule_sets=[Biggest]) == pad
    plain = rk.to_dict(rk.Scorepad.start(rk.BoatHouseRum(players=3)).add_points(0, 120))
    with pytest.raises(rk.RecordError, match="totals is recorded as"):
        rk.from_dict(plain | {"totals": [180, 0, 0]}, rk.Scorepad)
