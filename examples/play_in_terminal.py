"""Play a match against bots. Type moves such as 'draw', 'discard 10h' or 'knock king of clubs'."""

import argparse
import random
import sys

import rummykit as rk
from rummykit import coach
from rummykit.bots import human, level_bot

YOU = 0


def show(value: object) -> None:
    """Print, with letters for suits on a terminal that lacks the symbols."""
    text = str(value)
    if "?" in "♣".encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding):
        text = text.translate(str.maketrans("♣♦♥♠", "cdhs"))
    print(text)


def play(rules: rk.RuleSet, level: int, seed: int | None) -> rk.Match:
    """Play one match, with the person in seat 0."""
    match, rng, rival = rk.Match.start(rules, seed=seed), random.Random(seed), level_bot(level)
    show(f"{rules.name} against level {level}. You are seat {YOU}.")
    while not match.is_over:
        seat = match.state.turn
        move = (human if seat == YOU else rival)(match.view(seat), rng)
        before, match = match.state, match.apply(move)
        if seat == YOU or match.state.is_over:  # `human` tells of the others' moves itself.
            show(rk.explain(before, move, viewer=YOU).what)
        if match.state.is_over:
            show(f"\n{match.score_sheet()}")
        if match.needs_deal:
            match = match.next_hand()
    show(f"\n{match.state.outcome}\n")
    show("You win the match!" if match.winner == YOU else f"Seat {match.winner} wins the match.")
    return match


def main() -> None:
    """Read the command line and play."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="gin", choices=["gin", "straight", "boathouse"])
    parser.add_argument("--level", type=int, default=3, help="1, for a beginner, to 5")
    parser.add_argument("--players", type=int, default=2, help="2 to 6, in Boat House Rum")
    parser.add_argument("--target", type=int, default=100)
    parser.add_argument("--review", action="store_true", help="list your mistakes at the end")
    parser.add_argument("--seed", type=int)
    args = parser.parse_args()
    if args.players != 2 and args.game != "boathouse":
        parser.error(f"{args.game} is for two players")
    try:
        games = {
            "gin": rk.Gin(target=args.target),
            "straight": rk.StraightGin(target=args.target),
            "boathouse": rk.BoatHouseRum(target=args.target, players=args.players),
        }
        match = play(games[args.game], args.level, args.seed)
        if args.review:
            show(f"\n{coach.review(match, YOU, seed=args.seed)}")
    except rk.SetupError as error:
        parser.error(str(error))
    except (EOFError, KeyboardInterrupt):
        print("\nGoodbye.")


if __name__ == "__main__":
    main()
