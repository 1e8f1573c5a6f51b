import copy
import pickle
import random

import attrs
import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test
from pettingzoo.test.state_test import test_state_space as check_state_space

import rummykit as rk
from more_rummy import FiveHundredRum, QueenCityRum, Rummy, ThreeHandedGin
from rummykit import arrays, extend
from rummykit.bots import greedy_bot
from rummykit.env import BatchEnv, RummyEnv, SoloEnv
from tests.games.test_gin import FOUR
from tests.released.games import LuckyDeal
from tests.released.record import unsteady_bot
from tests.support import JUNK_73, position

MANUAL = rk.Gin.modern(showdown="manual", runs="wrap", knock_limit=60)
GAMES = [rk.Gin(), rk.StraightGin(), rk.BoatHouseRum(), rk.BoatHouseRum(players=6), MANUAL]

pytestmark = [
    # Older releases of PettingZoo warn of the very dictionary in which they ask for a mask.
    pytest.mark.filterwarnings("ignore:Observation is not a NumPy array"),
    pytest.mark.filterwarnings("ignore:Observation space for each agent probably"),
]


@pytest.mark.parametrize(
    "rules", [*GAMES, QueenCityRum(players=3), LuckyDeal(), ThreeHandedGin()], ids=repr
)
def test_pettingzoos_own_tests_pass_with_no_warning(rules):
    api_test(RummyEnv(rules), num_cycles=300)
    seed_test(lambda: RummyEnv(rules), num_cycles=100)
    check_state_space(RummyEnv(rules))


@pytest.mark.parametrize(
    ("number", "move"),
    {
        0: "draw", 1: "take", 2: "pass", 3: "done", 4: "knock", 5: "out",
        6: "discard Ac", 57: "discard Ks", 58: "knock Ac", 110: "out Ac", 161: "out Ks",
        162: "meld Ac 2c 3c", 750: "meld Js Qs Ks",
        751: "layoff Ac on Ad Ah As", 803: "layoff Ac on 2c 3c 4c", 855: "layoff Ac on Jc Qc Kc",
        906: "layoff Ks on Ts Js Qs",
    }.items(),
)  # fmt: skip
def test_the_action_numbers_never_change(number, move):
    env = RummyEnv(MANUAL)
    env.reset()
    assert env.action_for(move) == number


@pytest.mark.parametrize("rules", GAMES, ids=repr)
def test_the_mask_is_the_legal_moves_and_the_rewards_are_the_payments(rules):
    env, rng = RummyEnv(rules), random.Random(1)
    for seed in range(5):
        env.reset(seed=seed)
        rewards = {}
        for agent in env.agent_iter():
            seen, rewards[agent], over, _, _ = env.last()
            state = env.game_state
            masked = [env.move_for(action) for action in np.flatnonzero(seen["action_mask"])]
            assert sorted(masked, key=str) == sorted(state.legal_moves() or [rk.Done()], key=str)
            assert env.observation_space(agent).contains(seen)
            env.step(None if over else env.action_for(greedy_bot(state.view(state.turn), rng)))
        assert tuple(rewards[agent] for agent in env.possible_agents) == state.outcome.payments


def test_a_seed_fixes_the_deals_that_follow():
    def two_deals(env):
        env.reset(seed=7)
        first = env.game_state
        env.reset()
        return first, env.game_state

    first, second = two_deals(RummyEnv())
    assert first == rk.GameState.deal(rk.Gin(), seed=7) != second
    assert two_deals(RummyEnv()) == (first, second)


def test_rendering_is_text(capsys):
    for mode in "ansi", "human", None:
        env = RummyEnv(render_mode=mode)
        env.reset(seed=1)
        env.step(0)
        printed = capsys.readouterr().out
        assert printed.endswith(f"{env.game_state}\n") == (mode == "human")
        assert env.render() == (str(env.game_state) if mode == "ansi" else None)
        capsys.readouterr()


@pytest.mark.parametrize(
    ("action", "error"),
    [
        (6, rk.IllegalMoveError),
        (800, rk.IllegalMoveError),
        (907, rk.NotationError),
        (-1, rk.NotationError),
        (None, rk.NotationError),
    ],
)
def test_a_bad_action_is_refused_and_changes_nothing(action, error):
    env = RummyEnv(MANUAL)
    env.reset(seed=1)
    before = env.game_state
    with pytest.raises(error):
        env.step(action)
    assert env.game_state == before


def test_misuse_is_refused():
    for call in (
        lambda: RummyEnv(render_mode="rgb_array"),
        lambda: RummyEnv().step(0),
        lambda: RummyEnv().action_space("player_2"),
        lambda: RummyEnv().action_for(rk.LayMeld("7h 8h 9h")),
    ):
        with pytest.raises(rk.RummyError):
            call()
    env = RummyEnv(rk.Gin(stall_limit=1))
    env.reset(seed=1)
    env.step(1)
    env.step(env.action_for(env.game_state.legal_moves()[0]))
    with pytest.raises(rk.IllegalMoveError, match="The hand is over"):
        env.step(0)


@pytest.mark.parametrize("rules", [rk.Gin.oklahoma(), rk.BoatHouseRum(players=6), MANUAL], ids=repr)
def test_an_observation_holds_only_what_is_in_the_agents_view(rules):
    env, rng = RummyEnv(rules), random.Random(1)
    for seed in range(2):
        env.reset(seed=seed)
        match = rk.Match.start(rules, seed=seed)
        while not match.state.is_over:
            move = unsteady_bot(env.view(env.agent_selection), rng)
            match = match.apply(move)
            env.step(env.action_for(move))
            seat = rng.randrange(rules.players)
            seen = env.observe(f"player_{seat}")["observation"]
            assert (seen == arrays.observe(match.view(seat))).all()
            assert env.view(f"player_{seat}").log == match.view(seat).log
            assert 0 <= seen.min() < seen.max() <= 1


@pytest.mark.parametrize(
    "rules", [rk.BoatHouseRum(players=6, reshuffle=True, turnovers=2), Rummy(players=6)], ids=repr
)
def test_a_reshuffle_clears_the_passes_for_the_environment_and_for_a_view_alike(rules):
    env, rng, reshuffles = RummyEnv(rules), random.Random(1), 0
    env.reset(seed=1)
    while not (before := env.game_state).is_over:
        move = rng.choice([move for move in before.legal_moves()[:5] if move.verb != "out"])
        env.step(env.action_for(move))
        seen = env.observe("player_0")["observation"]
        assert (seen == arrays.observe(env.view("player_0"))).all()
        if len(env.game_state.stock) > len(before.stock):
            reshuffles += 1
            discarded, passed = seen[17 * 52 : 29 * 52].reshape(6, 2, 52).sum(axis=(0, 2))
            assert (discarded > 0, passed) == (True, 0)
    assert (reshuffles, env.game_state.phase) == (2, "dead")


@pytest.mark.parametrize("make", [RummyEnv, SoloEnv, BatchEnv])
def test_a_slip_for_an_option_is_refused_and_a_wrappers_own_option_is_let_through(make):
    env, state = make(), rk.GameState.deal(rk.Gin())
    slips = ["Dealer", "deeler", "dealer_seat", " position", "postion", "positions", "seed", "mask"]
    for options in *({name: 0} for name in slips), {"start": state}:
        with pytest.raises(rk.SetupError, match="reset has no option"):
            env.reset(options=options)
    env.reset(options={"task": 3, "speed": 2, "options": 1, 5: 6})


def test_the_state_shows_a_critic_every_hand_and_the_order_of_the_stock():
    env = RummyEnv()
    env.reset(options={"position": position(rk.Gin(), FOUR, JUNK_73, stock="Kh Ks")})
    state = env.state()
    first, second, stock = state[-156:].reshape(3, 52)
    assert state in env.state_space
    assert (state[:-156] == env.observe("player_0")["observation"]).all()
    assert [*map(rk.Hand.from_flags, (first, second))] == [rk.Hand(FOUR), rk.Hand(JUNK_73)]
    assert (stock[38], stock[51], np.count_nonzero(stock)) == (1, 0.5, 31)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_copies_deal_the_same_hands_only_if_they_were_seeded(clone):
    def next_deals(env):
        twins = clone(env), clone(env)
        return {twin.reset() or twin.game_state for twin in twins}

    env = RummyEnv()
    assert len(next_deals(env)) == 2
    env.reset()
    assert len(next_deals(env)) == 2
    env.reset(seed=1)
    assert len(next_deals(env)) == 1


@pytest.mark.parametrize("truncated", [["player_0"], ["player_0", "player_1", "player_2"]])
def test_a_truncated_agent_steps_none_and_the_hand_ends(truncated):
    env = RummyEnv(rk.BoatHouseRum(players=3))
    env.reset(seed=1)
    env.truncations.update(dict.fromkeys(truncated, True))
    with pytest.raises(rk.IllegalMoveError, match="cut short"):
        env.step(0)
    retired = []
    for agent in env.agent_iter():
        retired.append((agent, env.last()[1:4]))
        env.step(None)
    assert retired == [(agent, (0, False, True)) for agent in env.possible_agents]


def test_metadata_is_on_the_class_and_each_environment_may_change_its_own():
    class Slow(RummyEnv):
        metadata = {"render_fps": 2}  # noqa: RUF012

    env = RummyEnv()
    env.metadata["render_modes"].append("braille")
    assert (str(env), RummyEnv.metadata["render_modes"]) == ("rummykit_v2", ["ansi", "human"])
    assert Slow().metadata == RummyEnv.metadata | {"render_fps": 2}


def test_reset_takes_a_dealer_or_a_position():
    env, chosen = RummyEnv(), position(rk.Gin(), f"{FOUR} Kc", JUNK_73)
    env.reset(seed=3, options={"dealer": 0})
    assert env.game_state == rk.GameState.deal(rk.Gin(), seed=3, dealer=0)
    assert env.agent_selection == "player_1"
    env.reset(options={"position": chosen})
    env.step(env.action_for("knock Kc"))
    assert env.rewards == {"player_0": 69, "player_1": -69}
    for options, says in [
        ({"dealer": 2}, "dealer must be a seat"),
        ({"position": chosen.view(0)}, "must be a GameState"),
        ({"position": chosen, "dealer": 0}, "not both"),
        ({"position": env.game_state}, "finished hand"),
        ({"position": rk.GameState.deal(rk.StraightGin())}, "position is of StraightGin"),
    ]:
        with pytest.raises(rk.SetupError, match=says):
            env.reset(options=options)


class Burn(extend.CardMove):
    verb = "burn"


@attrs.frozen(kw_only=True)
class Burning(rk.Gin):
    move_types = (Burn,)
    burning: bool = extend.option(True)

    def legal_moves(self, state):
        return super().legal_moves(state) + Burn.each(state.taken if self.burning else ())


class Watching(RummyEnv):
    def observe(self, agent):
        return super().observe(agent)


@pytest.mark.parametrize("make", [RummyEnv, Watching, SoloEnv, BatchEnv])
@pytest.mark.parametrize("rules", [Burning(), Burning(burning=False), FiveHundredRum()], ids=repr)
def test_a_game_with_a_verb_of_its_own_is_refused_however_seldom_it_is_legal(make, rules):
    with pytest.raises(rk.SetupError, match=r"adds '(burn|dig)'"):
        make(rules)


@attrs.frozen(kw_only=True)
class WithJokers(QueenCityRum):
    meld_rules = rk.MeldRules(jokers=2)


@pytest.mark.parametrize("make", [RummyEnv, SoloEnv, BatchEnv])
@pytest.mark.parametrize("rules", [rk.IndianRummy(), WithJokers()], ids=repr)
def test_a_game_with_wild_cards_is_refused(make, rules):
    with pytest.raises(rk.SetupError, match=f"The environments cannot serve {rules.name} yet"):
        make(rules)
