import functools
import importlib.util
import multiprocessing
import os
import statistics
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import attrs
import pandas as pd
import pytest

import rummykit as rk
from more_rummy import QueenCityRum
from rummykit.bots import BotError, Report, greedy_bot, play, random_bot, simulate

GIN = rk.Gin(target=40)


def wobbly_bot(view, rng):
    return (random_bot if rng.random() < 0.2 else greedy_bot)(view, rng)


def fussy_bot(view, rng):
    if view.hand >= "Ks Kh Kd":
        raise RuntimeError("too many kings")
    return greedy_bot(view, rng)


BOTS = [greedy_bot, wobbly_bot]


@functools.cache
def serial():
    return simulate(GIN, BOTS, matches=40, seed=1)


def test_each_bot_sits_in_each_seat_for_the_same_decks():
    bots = {"a": greedy_bot, "b": wobbly_bot, "c": random_bot}
    rows = pd.DataFrame(simulate(rk.BoatHouseRum(players=3), bots, matches=7, seed=1, hands=1).rows)
    assert rows.groupby("seed", sort=False).match.nunique().tolist() == [3, 3, 1]
    assert rows[rows.bot == "b"].seat.tolist() == [1, 2, 0, 1, 2, 0, 1]
    assert rows.groupby("match").payment.sum().tolist() == [0] * 7


def test_a_row_can_be_played_again():
    row = serial().rows[6]
    assert (row.match, row.bot, row.seat) == (3, "greedy_bot", 1)
    match = play(GIN, BOTS[::-1], seed=row.seed)
    assert row[4:] == (match.winner == 1, match.scores[1], match.payments[1], len(match.outcomes))


def test_the_figures_follow_from_the_rows():
    report = serial()
    own = pd.DataFrame(report.rows).query("bot == 'wobbly_bot'")
    assert report.win_rates[1].value == own.won.mean()
    assert report.points_per_hand[1].value == own.points.sum() / own.hands.sum()
    assert report.hands == own.hands.sum()
    assert sum(share.value for _, share in report.endings) == pytest.approx(1)
    assert f"{own.won.mean():.1%}" in str(report).splitlines()[2]


def test_net_points_and_results_by_seat_follow_from_the_hand_rows():
    report = serial()
    hands, matches = pd.DataFrame(report.hand_rows), pd.DataFrame(report.rows)
    for estimates, expected in [
        (report.net_points_per_hand, hands.groupby("bot").payment.mean()),
        (report.net_points_by_seat, hands.groupby("seat").payment.mean()),
        (report.win_rates_by_seat, matches.groupby("seat").won.mean()),
    ]:
        assert [estimate.value for estimate in estimates] == pytest.approx(expected.tolist())
    by_match = ["match", "seed", "bot", "seat"]
    assert hands.groupby(by_match).points.sum().equals(matches.groupby(by_match).points.sum())


def keen_bot(view, rng, *, level):
    return greedy_bot(view, rng)


@pytest.mark.parametrize(
    ("bots", "matches_a_seed"),
    [
        ([greedy_bot] * 4, 1),
        ([functools.partial(keen_bot, level=1) for _ in range(4)], 1),
        ([greedy_bot, wobbly_bot] * 2, 2),
        ([functools.partial(keen_bot, level=level) for level in (1, 1, 2, 2)], 4),
    ],
)
def test_no_match_is_played_twice_by_the_same_bots_in_the_same_seats(bots, matches_a_seed):
    report = simulate(rk.BoatHouseRum(players=4), bots, matches=4, seed=1, hands=1)
    rows = pd.DataFrame(report.rows)
    assert set(rows.groupby("seed").match.nunique()) == {matches_a_seed}
    assert rows.groupby("bot").seat.nunique().tolist() == [4] * 4


def test_hollywood_counts_each_hand_once_and_hands_to_play_ends_a_match():
    report = simulate(rk.Gin(hollywood=True, target=60), BOTS, matches=2, seed=1)
    first = play(report.rules, BOTS, seed=report.rows[0].seed)
    points = [row.points for row in report.hand_rows if (row.match, row.seat) == (0, first.winner)]
    assert points == [outcome.points[first.winner] for outcome in first.outcomes]
    assert report.rows[first.winner].won
    own = [row.points for row in report.hand_rows if row.bot == "greedy_bot"]
    scores = sum(row.points for row in report.rows if row.bot == "greedy_bot")
    assert report.points_per_hand[0].value == statistics.mean(own) < scores / report.hands
    assert simulate(rk.Gin(hands_to_play=1), [greedy_bot] * 2, matches=3, seed=1).hands == 3


@attrs.frozen(kw_only=True)
class Penalties(QueenCityRum):
    lowest_wins = True

    def score(self, state):
        end = super().score(state)
        items = [rk.ScoreItem(1 - end.winner, "left", sum(end.points))]
        return attrs.evolve(end, items=items)  # The loser still pays.


def test_where_the_lowest_score_wins_so_does_the_bot_with_the_fewest_points():
    report = simulate(Penalties(), [greedy_bot, random_bot], matches=4, seed=1, hands=1)
    assert (report.win_rates[0].value, report.points_per_hand[0].value) == (1, 0)
    assert report.net_points_per_hand[0].value == report.points_per_hand[1].value > 0


def test_a_report_can_still_be_built_from_its_first_fields():
    names = "rules seed matches hands names win_rates points_per_hand endings rows"
    report = Report(**{name: getattr(serial(), name) for name in names.split()})
    assert ("wobbly_bot: wins" in str(report), "net" in str(report)) == (True, False)


@pytest.mark.parametrize(
    "pool",
    [
        ThreadPoolExecutor,
        functools.partial(ProcessPoolExecutor, mp_context=multiprocessing.get_context("spawn")),
    ],
    ids=["threads", "processes"],
)
def test_one_seed_gives_one_report_whatever_the_executor(pool):
    with pool(2) as executor:
        assert simulate(GIN, BOTS, matches=40, seed=1, executor=executor) == serial()
        with pytest.raises(BotError, match="RuntimeError: too many kings") as caught:
            simulate(GIN, [fussy_bot] * 2, matches=4000, seed=1, executor=executor)
    with pytest.raises(BotError) as again:
        play(GIN, [fussy_bot] * 2, seed=caught.value.seed)
    assert again.value.match == caught.value.match


NOTEBOOK = """
import concurrent.futures, multiprocessing, rummykit as rk
from rummykit.bots import greedy_bot, simulate
def cell_bot(view, rng):
    return greedy_bot(view, rng)
pool = concurrent.futures.ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
try:
    simulate(rk.Gin(), [greedy_bot, cell_bot], matches=2, executor=pool)
except rk.SetupError as error:
    print(error)
print(simulate(rk.Gin(), [greedy_bot] * 2, matches=2, executor=pool).matches)
"""


def test_a_bot_that_spawned_workers_cannot_import_is_named_and_the_pool_survives():
    said = subprocess.check_output([sys.executable, "-c", NOTEBOOK], text=True)
    assert said.startswith("cell_bot cannot be sent to another process")
    assert said.endswith("\n2\n")


def test_a_pool_whose_workers_have_stopped_is_explained():
    with (
        ProcessPoolExecutor(1, initializer=os._exit, initargs=[1]) as pool,
        pytest.raises(rk.SetupError, match="workers have stopped"),
    ):
        simulate(GIN, BOTS, matches=2, executor=pool)


@pytest.mark.parametrize(
    "bot", [lambda view, rng: "draw", functools.partial(keen_bot, level=multiprocessing.Lock())]
)
def test_a_bot_that_a_process_pool_cannot_send_is_named(bot):
    bots = {"fine": greedy_bot, "inline": bot}
    with (
        ProcessPoolExecutor(1) as pool,
        pytest.raises(rk.SetupError, match="inline cannot be sent"),
    ):
        simulate(GIN, bots, matches=2, executor=pool)


@pytest.mark.integration
def test_a_dask_cluster_gives_the_same_report():
    from distributed import Client, LocalCluster

    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )
    with cluster, Client(cluster) as client:
        assert simulate(GIN, BOTS, matches=40, seed=1, executor=client.get_executor()) == serial()
        with pytest.raises(rk.SetupError, match=r"pass executor=client\.get_executor\(\)"):
            simulate(GIN, BOTS, matches=2, executor=client)
        locked = [greedy_bot, functools.partial(keen_bot, level=threading.Lock())]
        with pytest.raises(rk.SetupError, match="keen_bot cannot be sent"):
            simulate(GIN, locked, matches=2, executor=client.get_executor())


@pytest.mark.parametrize(("progress", "shown"), [(True, True), (False, False)])
def test_a_progress_bar_can_be_asked_for_or_refused(progress, shown, capsys):
    simulate(GIN, BOTS, matches=2, seed=1, progress=progress)
    assert ("2/2" in capsys.readouterr().err) == shown


@pytest.mark.parametrize("progress", [None, True])
def test_with_no_stderr_there_is_simply_no_bar(progress, monkeypatch):
    monkeypatch.setattr("sys.stderr", None)
    assert simulate(GIN, BOTS, matches=2, seed=1, progress=progress).matches == 2


def test_without_tqdm_there_is_simply_no_bar(monkeypatch, capsys):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    assert simulate(GIN, BOTS, matches=2, seed=1).matches == 2
    assert not capsys.readouterr().err


@pytest.mark.parametrize(
    "bad", [{"matches": 0}, {"hands": 0}, {"executor": 2}, {"progress": "yes"}]
)
def test_a_bad_argument_is_refused(bad):
    with pytest.raises(rk.SetupError, match=next(iter(bad))):
        simulate(GIN, BOTS, **{"matches": 2, **bad})
