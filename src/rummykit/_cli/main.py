"""The command line, its help, and the exit status."""

from __future__ import annotations

import argparse
import contextlib
import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

import rummykit as rk
from rummykit._cli.files import FileError
from rummykit._cli.follow import follow
from rummykit._cli.play import USUAL_LEVEL, play
from rummykit._cli.review import review
from rummykit._cli.solve import solve
from rummykit.bots._screen import show

_EXAMPLES: dict[Callable[..., None], list[str]] = {
    play: [
        "rummykit play",
        'rummykit play --game "oklahoma, target=200" --level 5 --save match.json',
    ],
    follow: ["rummykit follow --save tonight.txt"],
    solve: [
        "rummykit solve As 2s 3s 7c 7d 7h 9d 10d Jd 4h Kc",
        "rummykit solve --game indian_rummy --cut 5d 4h 5h 6h 9c 10c 5s Kc Kd Jk 2c 2d 7s 7s",
    ],
    review: ["rummykit review tonight.txt --player Ann --html review.html"],
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Say what is wrong with the command line, in one line."""
        show(f"{self.prog}: {message} (see {self.prog} --help)", sys.stderr)
        sys.exit(2)


def _parser() -> _Parser:
    def examples(lines: Sequence[str]) -> str:
        return "\n  ".join(["examples:", *lines])

    def command(run: Callable[..., None], does: str) -> _Parser:
        own = commands.add_parser(
            run.__name__,
            help=does,
            description=f"{does[0].upper()}{does[1:]}.",
            epilog=examples(_EXAMPLES[run]),
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        own.set_defaults(run=run)
        if run is not review:
            games = "gin (the default), oklahoma, straight_gin, boat_house_rum, indian_rummy"
            own.add_argument("--game", help=f"{games} or a plug-in, with any options after commas")
        return own

    parser = _Parser(
        prog="rummykit",
        description="Play rummy, solve a hand, or find the costliest moves of a game.",
        epilog=examples([lines[0] for lines in _EXAMPLES.values()]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="store_true", help="print the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    own = command(play, "play a match against bots")
    levels = "from 1, for a beginner, to 5, the coach's own play (default: %(default)s)"
    own.add_argument(
        "--level", type=int, choices=range(1, 6), default=USUAL_LEVEL, help=levels, metavar="N"
    )
    own.add_argument("--seed", type=int, help="the same number gives the same deals", metavar="N")
    kept = "keep the match: whole and resumable in a .json file, or else as notes of what you saw"
    own.add_argument("--save", type=Path, help=kept, metavar="FILE")

    own = command(follow, "follow a game that is played with real cards, and give hints")
    kept = "keep the notes in this file, going on from any that it has"
    own.add_argument("--save", type=Path, help=kept, metavar="FILE")

    own = command(solve, "find a hand's best melds and, with a card too many, its best discard")
    own.add_argument("cards", nargs="+", help="such as 7h, 10d, Qs or Jk", metavar="CARDS")
    own.add_argument("--cut", help="the card that makes a rank wild", metavar="CARD")
    own.add_argument("--json", action="store_true", dest="as_json", help="print one JSON object")

    own = command(review, "list the costliest moves of a transcript or a saved match")
    own.add_argument("file", help="the game; - is standard input", metavar="FILE")
    whose = "a name or a seat's number (default: whoever's cards were noted, or seat 0)"
    own.add_argument("--player", help=whose, metavar="NAME")
    own.add_argument("--html", type=Path, help="also write a replay to this page", metavar="FILE")
    own.add_argument("--json", action="store_true", dest="as_json", help="print one JSON object")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    parser = _parser()
    options = vars(parser.parse_args(arguments))
    if options.pop("version"):
        show(f"rummykit {version('rummykit')}")
        return 0
    if "run" not in options:
        parser.print_help(sys.stderr)
        return 2
    _set_up_input()
    try:
        options.pop("run")(**options)
        sys.stdout.flush()
    except rk.RummyError as error:
        start = "" if isinstance(error, FileError) else "rummykit: "
        show(start + " ".join(str(error).splitlines()), sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # Python would flush again on its way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _set_up_input() -> None:
    """Give a prompt its arrow keys, and keep a stray byte from ending a game."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
        if sys.stdin.isatty() and sys.stdout.isatty():
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401
