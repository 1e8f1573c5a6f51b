"""Narrate one short hand of Gin Rummy, then play a match of each game between bots."""

import io
import sys

import rummykit as rk
from rummykit.bots import careful_bot, greedy_bot, play


def narrate_a_hand() -> None:
    """Play a chosen position to its showdown, one explained move at a time."""
    state = rk.GameState.from_position(
        rk.Gin(),
        hands=["As 2s 3s 7c 7d 9d Td 4h Qs Kc", "5c 5d 5h 8s 9s Ts Jd Qd 2h 3h"],
        pile="7h",
        stock="6c 8d",
    )
    print(state, end="\n\n")
    print(f"Could seat 0 knock at once? {state.apply('take').why_illegal('knock Kc')}\n")
    for move in ["take", "discard Kc", "draw", "discard Qd", "draw", "knock Qs"]:
        print(rk.explain(state, move).what)
        state = state.apply(move)
    print(f"\n{state.outcome}")


def play_a_match(rules: rk.RuleSet) -> None:
    """Seat the careful bot against greedy ones, and print the score sheet."""
    match = play(rules, [careful_bot] + [greedy_bot] * (rules.players - 1), seed=7)
    print(f"\n== {rules.name}: seat {match.winner} wins in {match.move_count} moves ==\n")
    print(match.score_sheet())


if __name__ == "__main__":
    if isinstance(out := sys.stdout, io.TextIOWrapper):
        out.reconfigure(encoding="utf-8")  # Suit symbols, even in a pipe on Windows.
    narrate_a_hand()
    for game in rk.Gin(), rk.StraightGin(), rk.BoatHouseRum(players=4), rk.IndianRummy():
        play_a_match(game)
