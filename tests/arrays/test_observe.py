import enum

import attrs
import numpy as np
import pytest

import rummykit as rk
from more_rummy import FiveHundredRum, QueenCityRum
from rummykit import arrays
from rummykit.arrays._extras import observed_fields
from rummykit.bots import play
from tests.games.test_gin import FOUR
from tests.released.record import unsteady_bot
from tests.support import JUNK_73, moves, position, stacked


def planes_of(numbers, count):
    planes = numbers[: 52 * count].reshape(count, 52)
    return [{str(rk.DECK[n]): plane[n] for n in np.flatnonzero(plane)} for plane in planes]


def test_version_1_is_laid_out_as_documented():
    state = position(rk.Gin(), FOUR, JUNK_73, pile="Kh Ks Kc")
    numbers = arrays.observe(moves(state, "take, discard 4h").view(1))
    planes = planes_of(numbers, 9)
    assert planes[0] == dict.fromkeys(JUNK_73.split(), 1)
    assert planes[1:] == [{}, {"4h": 1, "Ks": 2, "Kh": 3}, {}, {}, {}, {"Kc": 1}, {}, {}]
    assert numbers[468:].tolist() == [10, 10, 29, 1, 0, 1, 0, 1, *[0] * 8, 10, 0, 1, 0]


def test_version_2_is_laid_out_as_documented():
    match = rk.Match.start(rk.Gin(), deck=stacked(FOUR, JUNK_73, then="Ks Kc Kh"))
    match = moves(match, "draw, discard Kc, take, discard 2c, draw, discard 4h")
    numbers = arrays.observe(match.view(1), version=2)
    hand, taken, pile, stock, *known, runs = planes_of(numbers, 9)
    assert hand == dict.fromkeys(["Kc", *JUNK_73.split()[1:]], 1)
    assert (taken, stock, known, runs) == ({}, {}, [{"Kc": 1}, {}, {}, {}], {})
    assert pile == pytest.approx({"4h": 1, "2c": 1 / 2, "Ks": 1 / 3})
    mine, theirs = [{"2c": 1}, {}], [{"Kc": 1, "4h": 1}, {"Ks": 1, "2c": 1}]
    assert planes_of(numbers, 13)[9:] == mine + theirs
    sizes, flags = [10 / 52, 10 / 52, 29 / 52], [1, 0, 1, 0, 1, *[0] * 8]
    assert numbers[676:] == pytest.approx([*sizes, *flags, 3 / 13, 10 / 20, 0, 0, 0])


@pytest.mark.parametrize(
    "rules",
    [
        rk.Gin(opening="offer"),
        rk.Gin(opening="eleven", keep_taken=False),
        rk.Gin(hand_size=15, last_discard_knock=True, keep_taken=False, opening="offer"),
        rk.BoatHouseRum(players=6, turnovers=3),
        QueenCityRum(players=6, turnovers=2),
    ],
    ids=repr,
)
def test_the_log_tells_who_discarded_and_who_passed_each_card(rules):
    for seed in range(6):
        match = play(rules, [unsteady_bot] * rules.players, seed=seed, hands=1)
        expected = np.zeros((rules.players, 2, 52))
        for _, seat, move, state in match.history:
            if isinstance(move, rk.Discard):
                expected[seat, 0, move.card.index] = 1
            if move.verb in ("draw", "pass") and state.pile:
                expected[seat, 1, state.pile[-1].index] = 1
        numbers = arrays.observe(match.view(0), version=2)[52 * (5 + 2 * rules.players) :]
        assert numbers[: expected.size].tolist() == expected.ravel().tolist()


class Mood(enum.StrEnum):
    CALM = "calm"
    WILD = "wild"


@attrs.frozen
class Everything:
    debt: int = -30
    mood: Mood = Mood.WILD
    trump: rk.Card | None = rk.DECK[1]
    bid: int | None = None
    motto: str = "left out"


@attrs.frozen(kw_only=True)
class Busy(QueenCityRum):
    extra_type = Everything

    def infer(self, draft):
        draft.extra = Everything()


def test_a_plug_ins_extra_is_laid_out_by_its_declared_types():
    with pytest.warns(UserWarning, match=r"leaves out extra\.motto"):
        numbers = arrays.observe(rk.GameState.deal(Busy()).view(0), version=2)
    assert numbers[-58:].tolist() == [-0.75, 0, 1, 1, 0, 1, *[0] * 50, 0, 0]
    table = [rk.TableMeld("As 2s 3s", 1)]
    view = position(FiveHundredRum(), "? " * 5, "? " * 5, table=table).view(0)
    assert rk.Hand.from_flags(arrays.observe(view, version=2)[-52:]) == rk.Hand("As")


def test_a_tuple_in_an_extra_is_laid_out_only_if_it_is_of_cards():
    @attrs.frozen
    class Bids:
        made: tuple[int, ...] = ()

    @attrs.frozen(kw_only=True)
    class Bidding(QueenCityRum):
        extra_type = Bids

        def infer(self, draft):
            draft.extra = Bids()

    with pytest.warns(UserWarning, match=r"leaves out extra\.made"):
        arrays.observe(rk.GameState.deal(Bidding()).view(0), version=2)


def test_only_a_seats_view_is_observed():
    state = rk.GameState.deal(rk.Gin())
    for given in state, state.view(rk.SPECTATOR):
        with pytest.raises(rk.SetupError, match="view must be a View"):
            arrays.observe(given)


@pytest.mark.parametrize("version", [1, 2])
def test_a_field_that_a_built_in_extra_gains_is_in_no_released_version(version, monkeypatch):
    fields = attrs.fields_dict(rk.GinExtra)
    grown = {"new": fields["turns"].evolve(name="new"), **fields}
    monkeypatch.setattr(attrs, "fields_dict", lambda cls: grown)
    released = ["knock_limit", "doubled", "takes_in_a_row", "turns"]
    assert observed_fields(rk.GinExtra, version) == released
