"""How arrays and simulate scale, in time and in memory: python -m tests.benchmarks.scaling"""

import statistics
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor

import numpy as np

import rummykit as rk
from rummykit import arrays
from rummykit.bots import greedy_bot, simulate

BOTS = [greedy_bot, greedy_bot]


def seconds(executor):
    start = time.perf_counter()
    simulate(rk.Gin(), BOTS, matches=200, seed=1, executor=executor, progress=False)
    return time.perf_counter() - start


def memory_beside_the_report(matches):
    tracemalloc.start()
    report = simulate(rk.Gin(hand_size=3), BOTS, matches=matches, seed=1, hands=1, progress=False)
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    # While the report is made its rows are in a list as well as a tuple: two pointers, not one.
    return peak - kept - 8 * (len(report.rows) + len(report.hand_rows)), kept


def arrays_of_hands():
    packs = np.tile(np.arange(52, dtype=np.int8), (1_000_000, 1))
    million = np.random.default_rng(1).permuted(packs, axis=1)[:, :10].copy()
    tables = {1: million, 10: np.tile(million, (10, 1))}
    times = {millions: [] for millions in tables}
    for _ in range(5):
        for millions, hands in tables.items():
            start = time.process_time()
            arrays.deadwood(hands)
            times[millions].append(time.process_time() - start)
    for millions, hands in tables.items():
        tracemalloc.start()
        result = arrays.deadwood(hands).nbytes
        beside = tracemalloc.get_traced_memory()[1] - result
        tracemalloc.stop()
        print(
            f"{millions} million hands: {statistics.median(times[millions]):.3f} s, "
            f"{result / 1e6:.0f} MB of results, {beside / 1e6:.1f} MB beside them"
        )


def main():
    arrays_of_hands()
    with ProcessPoolExecutor(2) as pool:
        seconds(pool)
        ratios = [seconds(None) / seconds(pool) for _ in range(5)]
    print(f"two processes against one: {statistics.median(ratios):.2f}x")
    memory_beside_the_report(4_000)  # Fills the look-up tables, which are shared and bounded.
    for matches in 400, 4_000:
        beside, rows = memory_beside_the_report(matches)
        print(
            f"{matches:,} matches: {rows / 1e3:,.0f} kB of rows, {beside / 1e3:,.0f} kB beside them"
        )


if __name__ == "__main__":
    main()
