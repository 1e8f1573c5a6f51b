"""The batch states the observations and `greedy_bot` a second time. These tests bind them."""

import copy
import random
from unittest import mock

import attrs
import numpy as np
import pytest
from gymnasium.wrappers import vector as wrappers
from hypothesis import given, settings
from hypothesis import strategies as st

import rummykit as rk
from more_rummy import FiveHundredRum, Rummy, ThreeHandedGin
from rummykit import arrays
from rummykit._hand import draft
from rummykit.bots import greedy_bot, random_bot
from rummykit.env import BatchEnv, RummyEnv
from rummykit.env._rows import KernelRows
from tests.support import JUNK_73, NINE_MELDED, any_scoring, one_turnover, position, with_stock

DRAW, TAKE, PASS, DONE = range(4)
MOVES = list(map(RummyEnv().move_for, range(162)))


def any_legal(info, rng):
    return (rng.random(info["action_mask"].shape) * info["action_mask"]).argmax(axis=1)


def as_dealt(state):
    """Deal again, through the engine, the deck that a fresh position must have come from."""
    rules, leader = state.rules, state.turn
    seats = rules._seats_in(state.dealer)
    hands = [list(state.hands[seat]) for seat in seats]
    dealt = [card for cards in zip(*hands, strict=False) for card in cards]
    eleventh = list(state.hands[leader])[rules.hand_size :]
    deck = [*dealt, *eleventh, *state.pile, *state.aside, *state.stock]
    return rk.GameState.deal(rules, deck=deck, dealer=state.dealer)


def step_twin(twin, action, after):
    """Step the engine. If it reshuffles, it gets the order that the batch has shown."""
    drawn = after.hand - twin.game_state.hands[after.turn]
    with mock.patch.object(draft, "shuffle", new=lambda *_: (*drawn, *after.stock)):  # noqa: PT008
        twin.step(action)


def play_in_lock_step(rules, seed, hands, rows=2, start=None):
    """Play a batch and a `RummyEnv` for each row, and return the endings."""
    batch, rng = BatchEnv(rules, rows, opponents=None), random.Random(seed)
    twins, endings = [RummyEnv(rules) for _ in range(rows)], []
    numbers, info = batch.reset(seed=seed, options={"position": start})
    for row, twin in enumerate(twins):
        twin.reset(options={"position": start or as_dealt(batch.game_state(row))})
    care = rng.choice([0.7, 0.9, 1])
    while True:
        actions = []
        for row, twin in enumerate(twins):
            state, agent = twin.game_state, twin.agent_selection
            assert (batch.game_state(row), info["seat"][row]) == (state, state.turn)
            seen = twin.observe(agent)
            assert numbers[row].tobytes() == seen["observation"].tobytes()
            assert info["action_mask"][row].tobytes() == seen["action_mask"].tobytes()
            assert info["payments"][row].tolist() == list(twin.rewards.values())
            bot = greedy_bot if rng.random() < care else random_bot
            actions.append(DONE if state.is_over else twin.action_for(bot(twin.view(agent), rng)))
        if len(endings) >= hands:
            return endings
        numbers, rewards, terminated, truncated, info = batch.step(actions)
        for row, twin in enumerate(twins):
            mover = twin.agent_selection
            if twin.game_state.is_over:
                endings.append(twin.game_state.outcome.ending)
                twin.reset(options={"position": as_dealt(batch.game_state(row))})
            else:
                step_twin(twin, actions[row], batch.game_state(row))
            assert (rewards[row], terminated[row]) == (twin.rewards[mover], twin.game_state.is_over)
        assert not truncated.any()
        assert not info["illegal"].any()


def in_kernel(rules):
    manual = getattr(rules, "showdown", "auto") == "manual"
    return one_turnover(attrs.evolve(rules, showdown="auto") if manual else rules)


@settings(max_examples=max(settings().max_examples // 4, 30))
@given(any_scoring().map(in_kernel), st.integers(0, 10**6))
def test_self_play_is_in_lock_step_with_the_pettingzoo_environment(rules, seed):
    assert isinstance(BatchEnv(rules, 1)._rows, KernelRows)
    play_in_lock_step(rules, seed, hands=3, rows=1)


ELEVEN = "As 2s 3s 4s 7c 7d 7h 9d Td Jd Qd"
LAST_DISCARD = {"top": "Qd", "phase": "last_discard"}
RARE = [
    position(rk.Gin.oklahoma(opening="eleven", knock_bonus=15), ELEVEN, aside="9h"),
    position(rk.Gin(big_gin_bonus=31), ELEVEN),
    with_stock(2, rk.Gin(last_discard_knock=True, big_gin_bonus=5), ELEVEN[:-3], **LAST_DISCARD),
    with_stock(2, rk.Gin(last_discard_knock=True, keep_taken=False), ELEVEN[:-3], **LAST_DISCARD),
    with_stock(3, rk.Gin(last_discard_knock=True), JUNK_73),
    position(rk.BoatHouseRum(), ELEVEN),
    with_stock(0, rk.BoatHouseRum(players=6, reshuffle=True, turnovers=2), "2c 3d 5c 6d 8c 9s"),
    with_stock(
        0, rk.BoatHouseRum(players=6, second_card="stock", turnovers=2), "2c 3d 5c 6d 8c 9s"
    ),
]


@pytest.mark.parametrize("start", RARE, ids=lambda state: repr(state.rules))
def test_rare_positions_are_in_lock_step_too(start):
    play_in_lock_step(start.rules, 1, hands=3, rows=3, start=start)


@pytest.mark.parametrize("rules", [rk.Gin(showdown="manual"), ThreeHandedGin(), Rummy()], ids=repr)
def test_games_that_only_the_engine_plays_are_in_lock_step(rules):
    play_in_lock_step(rules, 2, hands=3)


def after_greedy(state, shown):
    """Return each position that greedy bots may leave for seat 0, on the way to the one shown."""
    if state.is_over or not state.turn:
        return [state]
    view = state.view(state.turn)
    moves = {greedy_bot(view, random.Random(n)) for n in range(40 if view.known_stock else 1)}
    # After a turnover it breaks ties by lot. What it kept is still in its hand.
    moves = [m for m in moves if len(moves) == 1 or m.card not in shown.hands[state.turn]]
    return [last for move in moves for last in after_greedy(state.apply(move), shown)]


def play_against_greedy(rules, seed, steps, start=None):
    batch, rng = BatchEnv(rules, 1), np.random.default_rng(seed)
    _, info = batch.reset(seed=seed, options={"position": start})
    for _ in range(steps):
        before, actions = batch.game_state(0), any_legal(info, rng)
        numbers, rewards, terminated, _, info = batch.step(actions)
        after = batch.game_state(0)
        reshuffled = getattr(rules, "reshuffle", False) and after.extra != before.extra
        if not before.is_over and not reshuffled:
            assert after in after_greedy(before.apply(MOVES[actions[0]]), after)
        assert (info["seat"][0], terminated[0]) == (0, after.is_over)
        assert rewards[0] == (after.outcome.payments[0] if after.is_over else 0)
        # Without a log, a view has the first nine planes at least.
        assert (numbers[0, :468] == arrays.observe(after.view(0))[:468]).all()


@settings(max_examples=max(settings().max_examples // 4, 30))
@given(any_scoring().map(in_kernel), st.integers(0, 10**6))
def test_the_opponents_reply_as_greedy_bot_does(rules, seed):
    play_against_greedy(rules, seed, 24)


@pytest.mark.parametrize("stock", [0, 2])
def test_they_do_so_as_the_pile_is_turned_over(stock):
    rules, hands, pile = rk.BoatHouseRum(), ["? " * 10] * 2, "? " * (32 - stock)
    for seed in range(5):
        start = rk.GameState.from_position(rules, hands=hands, pile=pile, seed=seed)
        play_against_greedy(rules, seed, 5, start)


@settings(max_examples=25)
@given(any_scoring().map(in_kernel), st.integers(0, 10**6), st.sampled_from([0, 5, 20, 60]))
def test_moving_hidden_cards_around_changes_nothing_that_the_learner_gets(rules, seed, moves):
    rng, state = random.Random(seed), rk.GameState.deal(rules, seed=seed)
    for _ in range(moves):
        if not (after := state.apply(rng.choice(state.legal_moves()))).is_over:
            state = after
    batch, seen = BatchEnv(rules, 1, opponents=None), set()
    for start in state, *(state.view(state.turn).sample(n) for n in range(3)):
        numbers, info = batch.reset(options={"position": start})
        assert batch.game_state(0) == start
        seen.add(numbers.tobytes() + b"".join(array.tobytes() for array in info.values()))
    assert len(seen) == 1


def test_every_card_is_as_likely_in_every_place_and_each_seat_to_deal():
    batch = BatchEnv(rk.Gin(), 2600, opponents=None)
    batch.reset(seed=1)
    states = [batch.game_state(row) for row in range(2600)]
    counts = np.zeros((32, 52))
    for state in states:
        counts[range(32), [card.index for card in state.pile + state.stock]] += 1
    # Chi-squared, with a mean of 32 * 51 = 1,632 and a standard deviation of 58.
    assert 1400 < ((counts - 50) ** 2 / 50).sum() < 1870
    assert 1200 < sum(state.dealer for state in states) < 1400
    assert len({state.hands for state in states}) == 2600


BOTH_WAYS = pytest.mark.parametrize("opponents", [greedy_bot, random_bot], ids=["kernel", "engine"])


def run(batch, steps, seed):
    rng = np.random.default_rng(0)
    results = [batch.reset(seed=seed)]
    for _ in range(steps):
        results.append(batch.step(any_legal(results[-1][-1], rng)))
    return results


def as_bytes(result):
    return [array.tobytes() for array in (*result[:-1], *result[-1].values())]


@BOTH_WAYS
def test_a_seed_fixes_everything_and_no_seed_nothing(opponents):
    batch = BatchEnv(rk.Gin(knock_limit=40), 3, opponents=opponents)
    first, other, again = (list(map(as_bytes, run(batch, 30, seed))) for seed in (1, 2, 1))
    assert first == again != other
    fresh = [BatchEnv(rk.Gin(), 1, opponents=opponents).reset()[0].tobytes() for _ in range(2)]
    assert fresh[0] != fresh[1]


@BOTH_WAYS
def test_arrays_that_were_returned_are_the_callers_own(opponents):
    batch = BatchEnv(rk.Gin(knock_limit=40), 3, opponents=opponents)
    kept, rng = run(batch, 20, 1), np.random.default_rng(0)
    result = batch.reset(seed=1)
    for earlier in kept:
        assert as_bytes(result) == as_bytes(earlier)
        assert result[0] in batch.observation_space
        actions = any_legal(result[-1], rng)
        for array in (*result[:-1], *result[-1].values()):
            array.fill(1)
        result = batch.step(actions)


@BOTH_WAYS
@pytest.mark.parametrize(
    ("actions", "said"),
    [
        ([0, 0], r"3 whole numbers, one for each row, not int64 in the shape \(2,\)"),
        ([[0], [0], [0]], r"shape \(3, 1\)"),
        ([0.0, 0.0, 0.0], "not float64"),
        ([True, False, True], "not bool"),
        ([0, [0], 0], r"not \[0, \[0\], 0\]"),
        (None, "not None"),
        ([0, 0, 162], "from 0 to 161, not 162 in row 2"),
        (np.array([0, -1, 0], np.int8), "not -1 in row 1"),
    ],
)
def test_bad_actions_are_refused_and_leave_every_row_as_it_was(opponents, actions, said):
    batch, twin = (BatchEnv(rk.Gin(), 3, opponents=opponents) for _ in range(2))
    batch.reset(seed=1), twin.reset(seed=1)
    with pytest.raises(rk.NotationError, match=said):
        batch.step(actions)
    assert as_bytes(batch.step(np.zeros(6, np.uint8)[::2])) == as_bytes(twin.step([DRAW] * 3))


@pytest.mark.parametrize("showdown", ["auto", "manual"])
def test_each_action_outside_the_mask_costs_the_mover_the_penalty_and_ends_the_row(showdown):
    rules = rk.Gin(showdown=showdown)
    hands = ["? " * 10, f"{NINE_MELDED} 4h Kc"]
    start = rk.GameState.from_position(rules, hands=hands, pile="?", turn=1, seed=1)
    batch = BatchEnv(rules, 162, opponents=None, penalty=7.5)
    before, info = batch.reset(seed=1, options={"position": start})
    wrong = info["action_mask"][0, :162] == 0
    numbers, rewards, terminated, _, info = batch.step(np.arange(162))
    assert wrong.sum() == 162 - 11 - 2  # Any discard, or a knock with 4♥ or K♣.
    assert (info["illegal"] == wrong).all()
    assert (numbers == before)[wrong].all()
    assert terminated[wrong].all()
    assert (rewards[wrong] == -7.5).all()
    assert (info["payments"][wrong] == [0, -7.5]).all()
    assert (info["action_mask"][wrong].nonzero()[1] == DONE).all()
    _, rewards, terminated, _, info = batch.step([PASS] * 162)
    assert not np.array([rewards, terminated, info["illegal"]])[:, wrong].any()


def test_gymnasiums_vector_wrappers_work():
    batch = wrappers.RecordEpisodeStatistics(BatchEnv(rk.Gin(knock_limit=40), 4))
    batch = wrappers.NormalizeReward(wrappers.NormalizeObservation(batch))
    batch, returns = wrappers.ClipReward(batch, -1, 1), []
    numbers, info = batch.reset(seed=1)
    batch.action_space.seed(1)
    for _ in range(40):
        actions = batch.action_space.sample(tuple(info["action_mask"]))
        numbers, _, ended, _, info = batch.step(actions)
        if ended.any():
            assert (info["_episode"] == ended).all()
            returns += zip(info["episode"]["r"][ended], info["payments"][ended, 0], strict=True)
    assert numbers.shape == batch.observation_space.shape
    assert len(returns) > 4
    assert all(recorded == paid for recorded, paid in returns)
    infos = wrappers.DictInfoToList(BatchEnv(rk.Gin(), 4)).reset(seed=1)[1]
    assert [set(info) for info in infos] == [{"action_mask", "seat", "payments", "illegal"}] * 4
    batch.close()


@pytest.mark.parametrize("opponent", [greedy_bot, lambda *seen: greedy_bot(*seen)])
def test_a_hand_in_which_the_learner_has_no_move_is_dealt_again(opponent):
    batch = BatchEnv(rk.Gin(knock_limit=200), 8, opponents=opponent)
    batch.reset(seed=1)
    assert {batch.game_state(row).dealer for row in range(8)} == {1}
    start = rk.GameState.deal(rk.Gin(knock_limit=200), seed=1, dealer=0)
    with pytest.raises(rk.SetupError, match="before seat 0 has a move"):
        batch.reset(options={"position": start})
    with pytest.raises(rk.SetupError, match="Call reset"):
        batch.step([DRAW] * 8)


def test_a_subclass_that_changes_the_start_of_a_hand_goes_through_the_engine():
    @attrs.frozen(kw_only=True)
    class Doubled(rk.Gin):
        def infer(self, start):
            start.extra = rk.GinExtra(doubled=True)

    @attrs.frozen(kw_only=True)
    class Renamed(rk.Gin):
        name = "Our Gin"

    batch = BatchEnv(Doubled(), 1)
    batch.reset(seed=1)
    assert batch.game_state(0).extra.doubled
    assert isinstance(BatchEnv(Renamed(), 1, opponents=[greedy_bot])._rows, KernelRows)


def test_what_cannot_work_is_refused():
    with pytest.raises(rk.SetupError, match="only those have action numbers"):
        BatchEnv(FiveHundredRum(), 2)
    with pytest.raises(rk.SetupError, match="num_envs must be a whole number from 1"):
        BatchEnv(rk.Gin(), 0)
    batch = BatchEnv(rk.Gin(), 2, opponents=lambda view, rng: "done")
    with pytest.raises(rk.SetupError, match="cannot be copied"):
        copy.deepcopy(batch)
    batch.reset(seed=1, options={"dealer": 1})
    with pytest.raises(rk.SetupError, match="row must be a whole number from 0 to 1"):
        batch.game_state(2)
    info = batch.step([DRAW, TAKE])[-1]
    with pytest.raises(rk.SetupError, match="in seat 1 played 'done'"):
        batch.step(info["action_mask"].argmax(axis=1))
    with pytest.raises(rk.SetupError, match="a step has failed"):
        batch.step([DRAW, DRAW])
