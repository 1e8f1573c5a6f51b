"""Long hands and long matches. How long they take is for tests.benchmarks.limits to show."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import rummykit as rk
from rummykit._series import Series
from tests.long_play import one_long_hand


def test_a_hand_far_longer_than_the_recursion_limit_can_be_compared_hashed_and_pickled():
    match = one_long_hand(10_000)
    copy = pickle.loads(pickle.dumps(match))
    assert (copy == match, hash(copy), copy.move_count) == (True, hash(match), 10_000)
    assert copy.apply("take") != match.apply("draw")


def test_branches_from_one_match_leave_each_other_alone():
    start = one_long_hand(4)
    drew, took = start.apply("draw"), start.apply("take")
    logs = [[str(entry.move) for entry in m.view(0).log[4:]] for m in (start, drew, took)]
    assert logs == [[], ["draw"], ["take"]]
    assert (drew.undo(), took.undo(), start.state) == (start, start, one_long_hand(4).state)


def test_a_pickle_holds_none_of_the_moves_played_after_it():
    start = one_long_hand(4)
    assert rk.Take() in start.legal_moves()  # A position keeps these once it has listed them.
    before = pickle.dumps(start)
    start.apply("take").apply("discard 8d")
    assert pickle.dumps(start) == before


def test_threads_may_branch_from_one_series():
    start = Series([0])
    with ThreadPoolExecutor(8) as pool:
        branches = list(pool.map(start.plus, range(1000, 1500)))
    assert [branch.whole() for branch in branches] == [(0, n) for n in range(1000, 1500)]


@pytest.mark.parametrize(
    ("count", "says"), [(53, "known has more than 52 items"), (3_000_000, "over 1,500,000")]
)
def test_a_list_that_is_too_long_is_refused_unread(count, says):
    record = rk.to_dict(one_long_hand(0).view(0)) | {"known": [[]] * count}
    with pytest.raises(rk.RecordError, match=says):
        rk.from_json(json.dumps(record), rk.View)


def test_a_caller_can_lower_the_size_limit():
    saved = rk.to_json(one_long_hand(10))
    assert rk.from_json(saved, rk.Match, max_size=len(saved)).move_count == 10
    for load, data in (rk.from_json, saved), (rk.from_dict, json.loads(saved)):
        with pytest.raises(rk.RecordError, match="the limit is 500"):
            load(data, rk.Match, max_size=500)
