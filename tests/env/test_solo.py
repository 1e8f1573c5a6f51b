import copy
import random

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import SyncVectorEnv

import rummykit as rk
from more_rummy import FiveHundredRum, QueenCityRum, Rummy, ThreeHandedGin
from rummykit import arrays
from rummykit.bots import greedy_bot, random_bot
from rummykit.env import BatchEnv, SoloEnv
from tests.games.test_gin import FOUR
from tests.support import JUNK_73, position


@pytest.mark.parametrize(
    "rules",
    [
        rk.Gin(),
        rk.Gin.modern(showdown="manual"),
        rk.BoatHouseRum(players=4),
        QueenCityRum(),
        Rummy(),
        ThreeHandedGin(),
    ],
    ids=repr,
)
def test_gymnasiums_own_checker_passes_with_no_warning(rules):
    check_env(SoloEnv(rules, opponents=random_bot))


def test_a_hand_that_the_learner_sits_out_is_dealt_again_without_being_played():
    asked = []
    env = SoloEnv(ThreeHandedGin(), lambda view, rng: asked.append(view) or greedy_bot(view, rng))
    dealers = {env.reset(seed=seed) and env.game_state.dealer for seed in range(20)}
    assert dealers == {1, 2}
    assert {view.dealer for view in asked} == {1}  # Seat 2 leads only when seat 1 deals.
    with pytest.raises(rk.SetupError, match="sits the hand out"):
        env.reset(options={"dealer": 0})


@pytest.mark.parametrize(("mode", "cls"), [(None, BatchEnv), ("sync", SyncVectorEnv)])
@pytest.mark.parametrize("name", ["rummykit/Solo-v2", SoloEnv().spec], ids=["name", "spec"])
def test_it_can_be_made_by_name_and_its_vectors_deal_different_hands(name, mode, cls):
    envs = gymnasium.make_vec(name, 3, mode, rules=rk.StraightGin())
    assert type(envs) is type(gymnasium.make_vec(envs.spec)) is cls
    observations, info = envs.reset()
    assert len({row[:52].tobytes() for row in observations}) == 3
    assert not envs.step(info["action_mask"].argmax(axis=1))[2].any()


def play_through(env, **start):
    (observation, info), rng, over = env.reset(**start), random.Random(1), False
    seen = []
    while not over:
        state = env.game_state
        assert (state.turn, rk.Hand.from_flags(observation[:52])) == (0, state.hand)
        assert {*map(env.move_for, np.flatnonzero(env.action_masks()))} == {*state.legal_moves()}
        move = greedy_bot(state.view(0), rng)
        observation, reward, over, _, info = env.step(env.action_for(move))
        assert (info["action_mask"] == env.action_masks()).all()
        assert info["illegal"] is False
        seen.append((env.game_state, reward))
    return seen


def test_the_only_reward_is_the_learners_payment_and_a_seed_fixes_the_bots_too():
    env = SoloEnv(rk.BoatHouseRum(players=3), [random_bot, greedy_bot])
    *before, (last, reward) = seen = play_through(env, seed=4)
    assert reward == last.outcome.payments[0] != 0
    assert {reward for _, reward in before} == {0}
    assert play_through(env, seed=4) == seen != play_through(env)


def test_an_opponent_sees_the_log_so_a_trained_policy_can_be_one():
    logs = []

    def policy(view, rng):
        logs.append(len(view.log))
        assert arrays.observe(view) in env.observation_space
        return str(greedy_bot(view, rng))

    env = SoloEnv(opponents=policy)
    play_through(env, seed=1, options={"dealer": 0})
    assert logs[:4] == [0, 1, 4, 5]


def test_the_dealer_is_drawn_by_lot_and_copies_deal_their_own_hands():
    env = SoloEnv()
    env.reset()
    twins = [copy.deepcopy(env) for _ in range(40)]
    assert len({twin.reset()[0][:52].tobytes() for twin in twins}) == 40
    assert {twin.game_state.dealer for twin in twins} == {0, 1}


def hands_dealt(env, **start):
    return [env.reset(**start)[0].tobytes(), env.reset()[0].tobytes()]


def test_np_random_seed_deals_the_same_hands_again():
    env = SoloEnv()
    hands = hands_dealt(env)
    assert hands_dealt(SoloEnv(), seed=env.np_random_seed) == hands != hands_dealt(env)
    env.reset(seed=3)
    assert hands_dealt(copy.deepcopy(env)) == hands_dealt(env)


def test_an_assigned_generator_takes_over_the_deals():
    envs = [SoloEnv() for _ in range(3)]
    envs[0].reset(seed=9)
    for env, seed in zip(envs, [1, 1, 2], strict=True):
        env.np_random = np.random.default_rng(seed)
    first, same, other = map(hands_dealt, envs)
    assert first == same != other
    assert first[0] != first[1]


def test_a_spec_makes_the_same_environment_or_is_absent():
    class Shaped(SoloEnv):
        pass

    assert Shaped().spec is None
    assert EnvSpec.from_json(SoloEnv(penalty=5).spec.to_json()).kwargs["penalty"] == 5
    env = SoloEnv(rk.StraightGin(), random_bot)
    assert hands_dealt(env.spec.make(), seed=1) == hands_dealt(env, seed=1)


def test_asking_for_pictures_gets_the_type_error_that_stable_baselines_looks_for():
    with pytest.warns(UserWarning, match="rgb_array"), pytest.raises(TypeError) as caught:
        gymnasium.make("rummykit/Solo-v2", render_mode="rgb_array")
    assert isinstance(caught.value, rk.SetupError)


def test_an_illegal_action_ends_the_episode_with_the_penalty():
    env = SoloEnv(penalty=7.5)
    env.reset(seed=1)
    _, reward, terminated, truncated, info = env.step(env.action_for("pass"))
    assert (reward, terminated, truncated) == (-7.5, True, False)
    assert info["illegal"] is True
    assert "draw or take" in str(env.game_state.why_illegal("pass"))
    with pytest.raises(rk.IllegalMoveError, match="call reset"):
        env.step(0)


def test_a_hand_that_ends_before_the_learner_moves_is_redealt():
    env = SoloEnv(rk.Gin(hand_size=3, knock_limit=20))
    for seed in range(20):
        env.reset(seed=seed, options={"dealer": 0})
        assert not env.game_state.is_over
    lost = rk.GameState.from_position(rk.Gin(), hands=[JUNK_73, FOUR], pile="Kh", turn=1, seed=1)
    with pytest.raises(rk.SetupError, match="before seat 0 has a move"):
        SoloEnv().reset(options={"position": lost})


def test_misuse_is_refused():
    for call, says in [
        (lambda: SoloEnv(FiveHundredRum()), "adds 'dig'"),
        (lambda: SoloEnv(opponents=[greedy_bot] * 2), "a list of 1"),
        (lambda: SoloEnv(penalty=-1), "penalty must be"),
        (lambda: SoloEnv().step(0), r"Call reset\(\) first"),
    ]:
        with pytest.raises(rk.SetupError, match=says):
            call()
    env = SoloEnv(opponents=lambda view, rng: "pass")
    env.reset(options={"position": position(rk.Gin(), f"{FOUR} Kc")})
    with pytest.raises(rk.NotationError, match="from 0 to 161"):
        env.step(162)
    with pytest.raises(rk.SetupError, match="in seat 1 played 'pass'"):
        env.step(env.action_for("Kc"))


def test_a_small_learner_improves():
    """REINFORCE with a linear policy, in three-card Gin against a random player."""
    env = SoloEnv(rk.Gin(hand_size=3), opponents=random_bot)
    rng = np.random.default_rng(1)
    weights = np.zeros((env.action_space.n, env.observation_space.shape[0]))

    def episode(seed, learn):
        (seen, info), over, steps = env.reset(seed=seed), False, []
        while not over:
            legal = np.flatnonzero(info["action_mask"])
            odds = np.exp(weights[legal] @ seen)
            pick = (odds.cumsum() / odds.sum()).searchsorted(rng.random())
            steps.append((legal, np.eye(len(legal))[pick] - odds / odds.sum(), seen))
            seen, reward, over, _, info = env.step(legal[pick])
        for legal, surprise, seen in steps if learn else ():
            weights[legal] += 0.002 * reward * np.outer(surprise, seen)
        return reward

    before = np.array([episode(seed, False) for seed in range(225)])
    for seed in range(1000, 1500):
        episode(seed, True)
    gains = np.array([episode(seed, False) for seed in range(225)]) - before
    assert gains.mean() > 3 * gains.std() / 15  # Three standard errors.
