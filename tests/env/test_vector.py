"""`BatchEnv` keeps Gymnasium's contract for a vector environment."""

import multiprocessing
import os

import numpy as np
import pytest
from gymnasium import Wrapper
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics

import rummykit as rk
from rummykit.bots import greedy_bot
from rummykit.env import BatchEnv, SoloEnv
from tests.env.test_batch import BOTH_WAYS, DONE, DRAW, PASS, any_legal, as_bytes
from tests.support import JUNK_73, NINE_MELDED, position

# Its hands are short.
QUICK = rk.Gin(hand_size=5, knock_limit=22)


def hands(batch):
    return [batch.game_state(row).hands for row in range(batch.num_envs)]


def assert_agrees(ours, theirs):
    """Compare infos where Gymnasium's has a value. Ours has more entries, and more rows."""
    for name in [name for name in theirs if not name.startswith("_")]:
        rows = theirs[f"_{name}"]
        assert ours[f"_{name}"][rows].all()
        assert type(ours[name]) is type(theirs[name])
        if name == "final_info":
            assert_agrees(ours[name], theirs[name])
        else:
            assert ours[name].dtype == theirs[name].dtype
            assert all(map(np.array_equal, ours[name][rows], theirs[name][rows]))
    assert np.array_equal(ours.get("_final_obs"), theirs.get("_final_obs"))


class DealtAs(Wrapper):
    """The kernels deal in their own way, so this starts from whatever a batch's row has dealt."""

    def __init__(self, batch, row):
        super().__init__(SoloEnv(QUICK))
        self.position = lambda: batch.game_state(row)

    def reset(self, *, seed=None, options=None):
        observation, info = self.env.reset(options={"position": self.position()})
        return observation, info


def without_history(observations):
    """A chosen position has no history, so leave out the discards, the passes and the turn."""
    return np.delete(observations, [*range(9 * 52, 13 * 52), -5], axis=-1)


@pytest.mark.parametrize("mode", AutoresetMode)
@BOTH_WAYS
def test_it_agrees_with_gymnasiums_own_vector_in_each_mode(opponents, mode):
    batch, rng = (
        BatchEnv(QUICK, 3, opponents=opponents, autoreset_mode=mode),
        np.random.default_rng(1),
    )
    in_kernel = opponents is greedy_bot

    def make(row):
        return lambda: DealtAs(batch, row) if in_kernel else SoloEnv(QUICK, opponents)

    def compare(ours, theirs):
        ours, theirs = [*ours], [*theirs]
        for result in (ours, theirs) if in_kernel else ():
            result[0], finals = without_history(result[0]), result[-1].get("final_obs", [])
            for row in np.flatnonzero(result[-1].get("_final_obs", [])):
                finals[row] = without_history(finals[row])
        assert [(a.dtype, a.tolist()) for a in ours[:-1]] == [
            (a.dtype, a.tolist()) for a in theirs[:-1]
        ]
        assert_agrees(ours[-1], theirs[-1])
        return ours

    sync = SyncVectorEnv(list(map(make, range(3))), autoreset_mode=mode)
    assert batch.autoreset_mode is batch.metadata["autoreset_mode"] is sync.autoreset_mode
    _, info = compare(batch.reset(seed=[5, 9, 2]), sync.reset(seed=[5, 9, 2]))
    paid = set()
    for step in range(50):
        actions = any_legal(info, rng)
        actions[0] = actions[0] if step % 11 else DONE
        _, rewards, ended, _, info = compare(batch.step(actions), sync.step(actions))
        paid |= {*rewards[ended]}
        mask = ended if mode is AutoresetMode.DISABLED else np.array([False, step == 20, False])
        if mask.any():
            _, info = compare(*(env.reset(options={"reset_mask": mask}) for env in (batch, sync)))
    assert -200 in paid
    assert len(paid) > 3


def test_a_step_that_deals_again_keeps_the_payments_of_the_hand_that_ended():
    batch = BatchEnv(rk.Gin(), 2, opponents=None, autoreset_mode="SameStep")
    batch.reset(options={"position": position(rk.Gin(), f"{NINE_MELDED} 4h Kc", JUNK_73)})
    _, rewards, ended, _, info = batch.step(
        [batch.action_for(f"{verb} Kc") for verb in ("knock", "discard")]
    )
    assert (rewards.tolist(), ended.tolist()) == ([73 - 4, 0], [True, False])
    assert info["final_info"]["payments"].tolist() == [[69, -69], [0, 0]]
    assert not info["payments"].any()
    assert batch.game_state(0).phase == "draw"


@BOTH_WAYS
def test_without_autoreset_a_row_that_has_ended_stops_the_step(opponents):
    batch = BatchEnv(rk.Gin(), 2, opponents=opponents, autoreset_mode="Disabled")
    batch.reset(seed=1)
    batch.step([DRAW, PASS])
    before = hands(batch)
    with pytest.raises(rk.IllegalMoveError, match="Row 1 is over"):
        batch.step([DRAW, DRAW])
    assert hands(batch) == before


@BOTH_WAYS
@pytest.mark.parametrize("mask", [[True, False, True], [False, True, False], [False] * 3])
@pytest.mark.parametrize("seed", [None, 4, [4, 5, 6]])
def test_a_reset_mask_leaves_the_other_rows_as_they_were(opponents, mask, seed):
    batch = BatchEnv(rk.Gin(), 3, opponents=opponents)
    batch.reset(seed=1)
    before = batch.step([DRAW] * 3)[0]
    after = batch.reset(seed=seed, options={"reset_mask": np.array(mask)})[0]
    assert (before != after).any(axis=1).tolist() == mask
    assert [len(held[0]) for held in hands(batch)] == [10 if flag else 11 for flag in mask]


def test_gymnasiums_statistics_count_the_rows_that_a_mask_leaves():
    batch = RecordEpisodeStatistics(BatchEnv(rk.Gin(), 2, autoreset_mode="Disabled"))
    batch.reset(seed=1)
    ended = batch.step([DRAW, PASS])[2]
    batch.reset(options={"reset_mask": ended})
    assert batch.step([PASS, PASS])[-1]["episode"]["r"].tolist() == [-200, -200]


@BOTH_WAYS
def test_a_row_with_a_seed_of_its_own_deals_the_same_hands_in_any_company(opponents):
    def dealt(seeds):
        batch = BatchEnv(rk.Gin(), len(seeds), opponents=opponents, autoreset_mode="SameStep")
        batch.reset(seed=seeds)
        found = [hands(batch)]
        for _ in range(6):  # That is past the end of a row's first buffer of random numbers.
            batch.step([PASS] * len(seeds))
            found.append(hands(batch))
        batch.reset()
        return list(zip(*found, hands(batch), strict=True))

    [alone], (other, among, unseeded) = dealt([7]), dealt([8, 7, None])
    assert alone == among == dealt(np.array([7]))[0]
    assert len({*alone, *other, *unseeded, *dealt([8, 7, None])[2]}) == 4 * 8


def test_one_seed_for_the_batch_replaces_those_of_its_rows():
    batch = BatchEnv(rk.Gin(), 2)
    first = as_bytes(batch.reset(seed=1))
    batch.reset(seed=[1, 2])
    assert as_bytes(batch.reset(seed=1)) == first


@BOTH_WAYS
def test_each_row_may_have_its_own_position_or_dealer(opponents):
    batch, starts = (
        BatchEnv(rk.Gin(), 3, opponents=opponents),
        [rk.GameState.deal(rk.Gin(), seed=n) for n in (1, 2)],
    )
    batch.reset(options={"position": [starts[0], None, starts[1]], "dealer": [None, 0, None]})
    assert [batch.game_state(0), batch.game_state(2), batch.game_state(1).dealer] == [*starts, 0]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ({"seed": [1]}, "seed has 1 items for 2 rows"),
        ({"seed": [1, -1]}, "seed must be a whole number"),
        ({"seed": 5, "options": {"position": [None] * 3}}, "position has 3 items for 2 rows"),
        ({"options": {"dealer": [0, 2]}}, "dealer must be a seat"),
        ({"options": {"reset_mask": [1, 0]}}, "reset_mask must be 2 bools"),
        ({"options": {"reset_mask": [True]}}, r"not bool in the shape \(1,\)"),
    ],
)
def test_a_bad_reset_is_refused_and_changes_nothing(arguments, says):
    batch, twin = BatchEnv(rk.Gin(), 2), BatchEnv(rk.Gin(), 2)
    batch.reset(seed=1), twin.reset(seed=1)
    with pytest.raises(rk.SetupError, match=says):
        batch.reset(**arguments)
    for _ in range(2):
        assert as_bytes(batch.step([PASS, DRAW])) == as_bytes(twin.step([PASS, DRAW]))


def test_other_misuse_is_refused():
    with pytest.raises(rk.SetupError, match="Call reset"):
        BatchEnv(rk.Gin(), 2).reset(options={"reset_mask": [True, False]})
    with pytest.raises(rk.SetupError, match="one of NextStep, SameStep, Disabled"):
        BatchEnv(autoreset_mode="same")
    with pytest.raises(rk.SetupError, match="no option 'reset_mask'"):
        SoloEnv().reset(options={"reset_mask": [True]})


def test_moves_have_their_numbers_and_a_row_gives_them_a_position():
    rules = rk.Gin(showdown="manual")
    batch = BatchEnv(rules, 2, opponents=None)
    assert (batch.action_for("discard Ac"), batch.move_for(np.int64(1))) == (6, rk.Take())
    start = position(rules, f"{NINE_MELDED} 4h Kc", JUNK_73.replace("Kd", "Qd"))
    melded = start.apply("knock Kc").apply("meld 9d Td Jd").apply("meld As 2s 3s")
    batch.reset(options={"position": [start, melded.apply("meld 7c 7d 7h").apply("done")]})
    assert batch.action_for("Ac", row=0) == 6
    over_a_run = 855 + rk.Card("Qd").index
    assert batch.move_for(over_a_run, row=1) == rk.LayOff("Qd", "9d Td Jd")
    with pytest.raises(rk.SetupError, match="row must be a whole number from 0 to 1, not None"):
        batch.move_for(over_a_run)


def test_every_row_is_rendered(capsys):
    for mode in "ansi", "human", None:
        batch = BatchEnv(rk.Gin(), 2, render_mode=mode)
        batch.reset(seed=1)
        shown = tuple(str(batch.game_state(row)) for row in range(2))
        assert capsys.readouterr().out == ("\n".join([*shown, ""]) if mode == "human" else "")
        assert batch.render() == {"ansi": shown, "human": (None, None), None: None}[mode]
        capsys.readouterr()


def in_two_children(batch, act):
    fork = multiprocessing.get_context("fork")
    results = fork.SimpleQueue()
    for _ in range(2):
        child = fork.Process(target=lambda: results.put(act(batch) and hands(batch)))
        child.start()
        child.join()
        assert child.exitcode == 0
    return results.get(), results.get()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="There is no fork.")
@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
@BOTH_WAYS
@pytest.mark.parametrize("act", [BatchEnv.reset, lambda batch: batch.step([PASS, PASS])])
@pytest.mark.parametrize(
    ("seed", "same"), [(None, [False, False]), (1, [True, True]), ([None, 1], [False, True])]
)
def test_forked_workers_deal_the_same_hands_only_where_seeded(opponents, act, seed, same):
    batch = BatchEnv(rk.Gin(), 2, opponents=opponents)
    batch.reset(seed=seed)
    batch.step([PASS, PASS])
    first, second = in_two_children(batch, act)
    assert [one == other for one, other in zip(first, second, strict=True)] == same
