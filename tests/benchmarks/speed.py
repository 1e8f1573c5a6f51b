"""Speed beside OpenSpiel and RLCard: python -m tests.benchmarks.speed

The engines take turns within each repetition, on input that is new to that repetition. A figure
is the median process time, and a ratio is the median of the ratios within the repetitions.
"""

import platform
import random
import statistics
import time
from importlib.metadata import version

import rummykit as rk
from tests.benchmarks.engines import NeverDropping, OpenSpiel, RLCard, Rummykit

REPETITIONS = 25
rng = random.Random(1)


def dealt_hands(count=5_000):
    return [rng.sample(range(52), 10) for _ in range(count)]


def dense_hands():
    pools = [[13 * suit + low + n for suit in range(4) for n in range(5)] for low in range(9)]
    return [rng.sample(rng.choice(pools), 10) for _ in range(2_000)]


def seeds(count=50):
    return [rng.getrandbits(64) for _ in range(count)]


def race(engines, work, make_input):
    """Return, for each engine, the microseconds an operation took in each repetition."""
    times = [[] for _ in engines]
    for _ in range(REPETITIONS):
        given = make_input()
        for number in rng.sample(range(len(engines)), len(engines)):
            job = getattr(engines[number], work)(given)
            start = time.process_time()
            count = job()
            times[number].append((time.process_time() - start) / count * 1e6)
    return times


def cell(times, base):
    ratio = statistics.median(ours / other for ours, other in zip(times, base, strict=True))
    return f"{statistics.median(times):9.2f} us {ratio:7.1f}x"


def main():
    build = "compiled" if rk.is_compiled() else "plain Python"
    peers = f"OpenSpiel {version('open-spiel')}, RLCard {version('rlcard')}"
    print(f"rummykit ({build}), {peers}; Python {platform.python_version()}, {platform.machine()}")
    print(f"\n{'Time, and times ours':30}{'rummykit':>12}{'OpenSpiel':>21}{'RLCard':>21}")
    gin = Rummykit(rk.Gin())
    engines = gin, OpenSpiel(), RLCard()
    for name, work, make_input in [
        ("deadwood, list of cards", "from_cards", dealt_hands),
        ("  of five adjacent ranks", "from_cards", dense_hands),
        ("deadwood, list of texts", "from_text", dealt_hands),
        ("deadwood, list of indexes", "from_indexes", dealt_hands),
        ("deadwood, array of 50,000", "from_array", lambda: dealt_hands(50_000)),
        ("random Gin, a decision", "random_play", seeds),
        ("environment step", "environment", seeds),
        ("  beside an observer", "observer", seeds),
        ("apply, keeping the old state", "branch", lambda: seeds(200)),
    ]:
        ours, *others = race([each for each in engines if hasattr(each, work)], work, make_input)
        cells = "".join(cell(times, ours) for times in others)
        print(f"{name:30}{statistics.median(ours):9.3f} us{cells}", flush=True)
    print("\nRandom Boat House Rum, a decision, and times our Gin")
    tables = [Rummykit(rk.BoatHouseRum(players=players)) for players in range(2, 7)]
    base, *others = race([gin, *tables], "random_play", lambda: seeds(20))
    for players, times in enumerate(others, 2):
        print(f"{players} players{cell(times, base)}")
    print("\nRandom Indian Rummy for two, a decision, and times our Gin")
    indian = Rummykit(rk.IndianRummy()), NeverDropping(rk.IndianRummy())
    base, *others = race([gin, *indian], "random_play", lambda: seeds(20))
    for name, times in zip(["with drops", "without   "], others, strict=True):
        print(f"{name}{cell(times, base)}")


if __name__ == "__main__":
    main()
