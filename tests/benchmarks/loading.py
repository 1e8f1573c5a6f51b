"""Loading a match beside making its moves, and reading its transcript beside loading it."""

import time
from itertools import groupby

import rummykit as rk
from rummykit.bots import greedy_bot, play

READ = rk.Transcript.from_text
GAMES = {
    "Gin to 500": rk.Gin(target=500),
    "Gin to 100": rk.Gin(),
    "Gin to 500, manual showdown": rk.Gin(target=500, showdown="manual"),
    "Boat House Rum to 500, four players": rk.BoatHouseRum(players=4, target=500),
}


def applied(rules, hands):
    match = rk.Match.start(rules, seed=1)
    for moves in hands:
        match = match.next_hand() if match.needs_deal else match
        for move in moves:
            match = match.apply(move)
    return match


def seconds(call, *arguments):
    start = time.process_time()
    call(*arguments)
    return time.process_time() - start


def least_seconds(jobs, rounds):
    """Time the jobs in turn, and return each one's best."""
    return map(min, zip(*([seconds(*job) for job in jobs] for _ in range(rounds)), strict=True))


def main():
    print(f"compiled: {rk.is_compiled()}")
    for name, rules in GAMES.items():
        match = play(rules, [greedy_bot] * rules.players, seed=1)
        steps = groupby(match.history, lambda step: step.hand_number)
        hands, text = [[step.move for step in hand] for _, hand in steps], rk.to_json(match)
        assert applied(rules, hands) == rk.from_json(text, rk.Match) == match
        noted = match.transcript(0).to_text()
        jobs = (applied, rules, hands), (rk.from_json, text, rk.Match), (READ, noted)
        apply, load, read = least_seconds(jobs, 30)
        print(
            f"{name}: {match.move_count:,} moves, applied in {apply * 1e3:.1f} ms, "
            f"loaded in {load * 1e3:.1f} ms ({load / apply:.2f} times as long), "
            f"read as text in {read * 1e3:.1f} ms ({read / load:.2f} times as long again)"
        )
    matches = (play(rk.Gin(target=10**6), [greedy_bot] * 2, seed=1, hands=n) for n in (50, 500))
    short, long = least_seconds([(READ, match.transcript(0).to_text()) for match in matches], 5)
    print(f"Reading 500 hands takes {long / short:.1f} times as long as 50")


if __name__ == "__main__":
    main()
