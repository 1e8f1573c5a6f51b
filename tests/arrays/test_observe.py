import enum

import attrs
import numpy as np
import pytest

import rummykit as rk
from more_rummy import FiveHundredRum, QueenCityRum
from rummykit import arrays
from rummykit.bots import play
from rummykit.env import BatchEnv, RummyEnv, SoloEnv
from tests.games.test_gin import FOUR
from tests.released.record import unsteady_bot
from tests.support import JUNK_73, moves, position, stacked


def planes_of(numbers, count):
    planes = numbers[: 52 * count].reshape(count, 52)
    return [{str(rk.DECK[n]): plane[n] for n in np.flatnonzero(plane)} for plane in planes]


def test_an_observation_is_laid_out_as_documented():
    match = rk.Match.start(rk.Gin(), deck=stacked(FOUR, JUNK_73, then="Ks Kc Kh"))
    match = moves(match, "draw, discard Kc, take, discard 2c, draw, discard 4h")
    numbers = arrays.observe(match.view(1))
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
        numbers = arrays.observe(match.view(0))[52 * (5 + 2 * rules.players) :]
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
    bids: tuple[bool, int] = (True, 10)
    lead: None | int = 10  # noqa: RUF036


@attrs.frozen(kw_only=True)
class Busy(QueenCityRum):
    extra_type = Everything

    def infer(self, draft):
        draft.extra = Everything()


def test_a_plug_ins_extra_is_laid_out_by_its_declared_types():
    numbers = arrays.observe(rk.GameState.deal(Busy()).view(0))
    assert numbers[-62:].tolist() == [-0.75, 0, 1, 1, 0, 1, *[0] * 50, 0, 0, 1, 0.5, 1, 0.5]
    table = [rk.TableMeld("As 2s 3s", 1)]
    view = position(FiveHundredRum(), "? " * 5, "? " * 5, table=table).view(0)
    assert rk.Hand.from_flags(arrays.observe(view)[-52:]) == rk.Hand("As")


@pytest.mark.parametrize(
    ("declared", "value"),
    [(str, "x"), (tuple[int, ...], ()), (int | str, 1), (tuple[rk.Hand, ...], ()), ("Local", 1)],
)
def test_a_game_with_an_extra_that_cannot_be_observed_is_refused(declared, value):
    bids = attrs.make_class("Bids", {"made": attrs.field(default=value)}, frozen=True)
    bids.__annotations__ = {"made": declared}

    @attrs.frozen(kw_only=True)
    class Bidding(QueenCityRum):
        extra_type = bids

        def infer(self, draft):
            draft.extra = bids()

    says = "annotations name Local" if declared == "Local" else r"cannot hold extra\.made"
    for use in RummyEnv, SoloEnv, BatchEnv, lambda r: arrays.observe(rk.GameState.deal(r).view(0)):
        with pytest.raises(rk.SetupError, match=says):
            use(Bidding())


def test_a_card_that_is_set_aside_and_a_seat_that_has_dropped_are_observed():
    @attrs.frozen(kw_only=True)
    class Cut(QueenCityRum):
        def begin(self, draft):
            super().begin(draft)
            draft.set_aside()
            draft.drop()

    state = rk.GameState.deal(Cut(players=3), seed=1)
    numbers = arrays.observe(state.view(0))
    assert planes_of(numbers, 11)[10] == {str(state.aside[0]): 1}
    assert numbers[17 * 52 :][:3] == pytest.approx([0, 7 / 52, 7 / 52])


def test_only_a_seats_view_is_observed():
    state = rk.GameState.deal(rk.Gin())
    for given in state, state.view(rk.SPECTATOR):
        with pytest.raises(rk.SetupError, match="view must be a View"):
            arrays.observe(given)


def test_a_game_of_several_packs_is_not_observed():
    with pytest.raises(rk.SetupError, match="cannot serve Indian Rummy yet"):
        arrays.observe(rk.GameState.deal(rk.IndianRummy()).view(0))


@pytest.mark.parametrize("make", [SoloEnv, BatchEnv])
def test_the_knock_card_is_observed_as_set_aside_and_sets_the_limit(make):
    rules = rk.Gin.oklahoma(opening="eleven")
    start = position(rules, f"{FOUR} Kc", JUNK_73, pile="", aside="5s")
    numbers = make(rules).reset(options={"position": start})[0].ravel()
    assert planes_of(numbers, 9)[8] == {"5s": 1}
    assert numbers[-4:-2] == pytest.approx([5 / 15, 1])


@pytest.mark.parametrize("make", [SoloEnv, BatchEnv])
@pytest.mark.parametrize(
    ("theirs", "reward"),
    [(JUNK_73, 15 + 73 - 4), ("2c 3c 4c 5c 8h 9h Th Qs Qc Qh", -(40 + 4))],
    ids=["knock", "undercut with no deadwood"],
)
def test_the_reward_has_the_bonus_for_a_knock_or_for_an_undercut_with_gin(make, theirs, reward):
    rules = rk.Gin(knock_bonus=15, undercut_gin_bonus=40)
    env = make(rules)
    env.reset(options={"position": position(rules, f"{FOUR} Kc", theirs)})
    knock = env.action_for("knock Kc")
    assert env.step(knock if make is SoloEnv else [knock])[1] == reward
