"""Loading a match, beside making the same moves on the same deals. The two are timed in turn."""

import time
from itertools import groupby

import rummykit as rk
from rummykit.bots import greedy_bot, play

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


def main():
    print(f"compiled: {rk.is_compiled()}")
    for name, rules in GAMES.items():
        match = play(rules, [greedy_bot] * rules.players, seed=1)
        steps = groupby(match.history, lambda step: step.hand_number)
        hands, text = [[step.move for step in hand] for _, hand in steps], rk.to_json(match)
        assert applied(rules, hands) == rk.from_json(text, rk.Match) == match
        rounds = [
            (seconds(applied, rules, hands), seconds(rk.from_json, text, rk.Match))
            for _ in range(30)
        ]
        apply, load = map(min, zip(*rounds, strict=True))
        print(
            f"{name}: {match.move_count:,} moves, applied in {apply * 1e3:.1f} ms, "
            f"loaded in {load * 1e3:.1f} ms, {load / apply:.2f} times as long"
        )


if __name__ == "__main__":
    main()
