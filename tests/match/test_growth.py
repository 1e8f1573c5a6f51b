"""Long hands and long matches. How long they take is for tests.benchmarks.limits to show."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import rummykit as rk
from rummykit._history.series import Series
from tests.long_play import one_long_hand


def test_a_hand_of_100_000_moves_can_be_compared_hashed_and_pickled():
    match = one_long_hand(100_000)
    copy = pickle.loads(pickle.dumps(match))
    assert (copy == match, hash(copy), copy.move_count) == (True, hash(match), 100_000)
    assert copy.apply("take") != match.apply("draw")


def test_branches_from_one_match_leave_each_other_alone():
    start = one_long_hand(4)
    drew, took = start.apply("draw"), start.apply("take")
    logs = [[str(entry.move) for entry in m.view(0).log[4:]] for m in (start, drew, took)]
    assert logs == [[], ["draw"], ["take"]]
    assert len(pickle.dumps(start._history.current.log)) < len(
        pickle.dumps(drew._history.current.log)
    )


def test_threads_may_branch_from_one_series():
    start = Series([0])
    with ThreadPoolExecutor(8) as pool:
        branches = list(pool.map(start.plus, range(1000, 1500)))
    assert [branch.whole() for branch in branches] == [(0, n) for n in range(1000, 1500)]


@pytest.mark.parametrize(
    ("count", "says"), [(53, "known is wrong: expected at most 52"), (3_000_000, "over 1,500,000")]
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
