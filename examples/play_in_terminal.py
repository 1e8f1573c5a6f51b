"""Play a match against bots, or follow one that is played with real cards and get hints.

Type moves such as 'draw', 'discard 10h' or 'knock king of clubs'.
"""

import argparse
import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path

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


def play(rules: rk.RuleSet, level: int, seed: int | None) -> Iterator[rk.Match]:
    """Play one match, with the person in seat 0. Yield it before their moves, and at the end."""
    match, rng, rival = rk.Match.start(rules, seed=seed), random.Random(seed), level_bot(level)
    show(f"{rules.name} against level {level}. You are seat {YOU}.")
    while not match.is_over:
        seat = match.state.turn
        if seat == YOU:
            yield match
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
    yield match


def follow(text: str) -> Iterator[str]:
    """Add typed lines to a transcript's text, and yield the text after each. 'undo' drops one."""
    lines, game = [text.rstrip()], rk.Transcript.from_text(text)
    while not game.is_over:
        yield "\n".join([*lines, ""])
        typed = input(f"{prompt(game)}\n> ").strip()
        if typed.lower() == "quit":
            raise EOFError
        mover = called(game)[game.view(rk.SPECTATOR).turn]
        line = typed if ":" in typed else f"{mover}: {typed}"
        wanted = (lines[:-1] or lines) if typed.lower() == "undo" else [*lines, line]
        try:
            game, lines = rk.Transcript.from_text("\n".join(wanted)), wanted
        except rk.RecordError as error:
            show(error)
    show(game.score_sheet())
    yield "\n".join([*lines, ""])


def called(game: rk.Transcript) -> list[str]:
    """Return the players' names, as a line of the text has them."""
    names = game.names or [f"Seat {seat}" for seat in range(game.rules.players)]
    return [name if name.isalnum() else json.dumps(name) for name in names]


def prompt(game: rk.Transcript) -> str:
    """Say what to type next. On the person's own turn, give the coach's move."""
    table, you = game.view(rk.SPECTATOR), called(game)[YOU]
    if game.needs_deal:
        show(game.score_sheet())
        return "Start the next hand: 'dealer: NAME'."
    if table.phase == "over":
        return "Type 'NAME: shows ...' for each other hand, or 'points: NAME 12'."
    try:
        view = game.view(YOU)
    except rk.SetupError:
        return f"Type your cards: '{you}: holds As 2s ...'."
    if view.turn != YOU and (view.pile or view.log):
        return f"What did {called(game)[view.turn]} do? As in 'draw, discard 7h'."
    if not view.legal_moves():
        return "Type the card turned up: 'upcard: 7h'."
    best = coach.advise(view)[0]
    show(f"{rk.arrange(view.hand, game.rules)}\nTry: {best.move}\n  {best.why.text(game.names)}")
    return "What did you do? Name a card that you draw, as in 'draw 5c'."


def opening_lines(rules: rk.RuleSet, you_deal: bool) -> str:
    """Return the text of a game that is about to be dealt."""
    names = ["Me", *(["Them"] if rules.players == 2 else "ABCDE"[: rules.players - 1])]
    dealer = YOU if you_deal else None
    game = rk.Transcript.start(rules, hands=[None] * rules.players, dealer=dealer, names=names)
    show(f"The players, going left, are {', '.join(names)}. 'undo' takes a line back.")
    return game.to_text()


def text_of(stage: rk.Match | str) -> str:
    """Return a game as text. What was typed stays as it was, comments and all."""
    return stage if isinstance(stage, str) else stage.transcript(YOU).to_text()


def main() -> None:
    """Read the command line and play."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="gin", choices=["gin", "straight", "boathouse"])
    parser.add_argument("--level", type=int, default=3, help="1, for a beginner, to 5")
    parser.add_argument("--players", type=int, default=2, help="2 to 6, in Boat House Rum")
    parser.add_argument("--target", type=int, default=100)
    parser.add_argument("--review", action="store_true", help="list your mistakes at the end")
    parser.add_argument("--save", type=Path, metavar="FILE", help="keep the game as a transcript")
    parser.add_argument("--follow", action="store_true", help="real cards; it resumes FILE")
    parser.add_argument("--deal", action="store_true", help="with --follow, you deal first")
    parser.add_argument("--seed", type=int)
    args = parser.parse_args()
    is_saved = args.save and args.save.exists()
    if is_saved and not args.follow:
        parser.error(f"{args.save} already exists")
    if args.players != 2 and args.game != "boathouse":
        parser.error(f"{args.game} is for two players")
    try:
        games = {
            "gin": rk.Gin(target=args.target),
            "straight": rk.StraightGin(target=args.target),
            "boathouse": rk.BoatHouseRum(target=args.target, players=args.players),
        }
        stages: Iterator[rk.Match | str]
        if not args.follow:
            stages = play(games[args.game], args.level, args.seed)
        elif is_saved:
            stages = follow(args.save.read_text(encoding="utf-8-sig"))
        else:
            stages = follow(opening_lines(games[args.game], args.deal))
        stage = None
        for stage in stages:
            if args.save:
                args.save.write_text(text_of(stage), encoding="utf-8")
        if args.review and stage:
            game = rk.Transcript.from_text(text_of(stage))
            show(f"\n{coach.review(game, YOU, seed=args.seed)}")
    except (rk.SetupError, rk.RecordError, OSError, UnicodeError) as error:
        parser.error(str(error))
    except (EOFError, KeyboardInterrupt):
        print("\nGoodbye.")


if __name__ == "__main__":
    main()
