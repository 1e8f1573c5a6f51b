"""``rummykit review``: the costliest moves of a game."""

from __future__ import annotations

import json
import sys
from pathlib import Path

import rummykit as rk
from rummykit import coach, display
from rummykit._checks import printable
from rummykit._cli.files import FileError, KeptFile, game_in, read
from rummykit._cli.games import plug_ins, seen_seats
from rummykit._hand.moves import move_phrase
from rummykit._hand.rule_set import check_one_pack
from rummykit._words import coach as grades
from rummykit._words.terminal import say
from rummykit.bots._screen import hand_text, show, wrapped
from rummykit.display._mistakes import place_of

_MOST_SHOWN = 5
_BAR = 30


def review(file: str, player: str | None, html: Path | None, as_json: bool) -> None:
    """Review one player's moves, and print the faults, worst first."""
    game = game_in(file, read(file), plug_ins())
    check_one_pack(game.rules, "review")
    seat = _seat(game, player)
    page = None if html is None else _page(html, game, seat)
    try:
        found = coach.review(game, seat, progress=_show_progress)
    finally:
        _show_bar("")
    if as_json:
        faults = [rk.to_dict(row) | {"why": _why(game, row)} for row in found.worst(len(found))]
        print(json.dumps({"seat": seat, "moves": len(found), "faults": faults}))
    else:
        _tell(game, seat, found)
    if page:
        page.write(display.replay(game, seat=seat, review=found))
        if not as_json:
            show(f"\n{say('review.page', file=str(page.path))}")


def _seat(game: rk.Match | rk.Transcript, player: str | None) -> int:
    """Return the seat that ``--player`` means. Without it, there must be no doubt."""
    names = _names(game)
    if player is not None:
        is_number = player.isdecimal() and len(player) < 9 and player not in names
        if not (is_number or names):
            raise rk.SetupError("The players have no names, so --player takes a seat's number.")
        return game._seat("--player", int(player) if is_number else player)
    seen = seen_seats(game) if isinstance(game, rk.Transcript) else []
    if len(seen) > 1:
        choices = " or ".join(names[seat] if names else str(seat) for seat in seen)
        raise rk.SetupError(f"Say whose moves to review, with --player {choices}.")
    return seen[0] if seen else 0


def _page(path: Path, game: rk.Match | rk.Transcript, seat: int) -> KeptFile:
    """Return the file for the replay. It may replace an earlier replay, but nothing else."""
    file, (start, _, _) = KeptFile(path), display.replay(game, seat=seat).partition("<title>")
    if file.text and not file.text.startswith(start):
        raise FileError(path, "it already exists, and is not a replay. Choose another name.")
    return file


def _show_progress(so_far: coach.Review, count: int) -> None:
    done = _BAR * len(so_far) // max(count, 1)
    _show_bar(f"[{'#' * done:.<{_BAR}}] {say('review.progress', done=len(so_far), count=count)}")


def _show_bar(text: str) -> None:
    """Write over the last line of a terminal, and leave the cursor at its start."""
    if sys.stderr.isatty():
        print(f"\r{text:{2 * _BAR}}\r", end="", file=sys.stderr, flush=True)


def _tell(game: rk.Match | rk.Transcript, seat: int, found: coach.Review) -> None:
    names, faults = _names(game), found.worst(len(found))
    if not found:
        show(say("review.nothing", seat=seat).text(names))
        return
    good = len(found) - len(faults)
    summary = say("review.summary", seat=seat, good=good, count=len(found)).text(names)
    show(f"{summary} {say('review.costliest')}" if faults else summary)
    for row in faults[:_MOST_SHOWN]:
        grade = grades.say(f"coach.{row.grade}")
        view = game.before(row.step).view(seat)
        place = place_of(game, row.step, view)
        show(f"\n{say('review.fault', place=place, grade=grade, loss=row.loss).text(names)}")
        show(f"  {hand_text(rk.arrange(view.hand, view))}")
        show(f"  {say('review.instead', move=move_phrase(row.move), best=move_phrase(row.best))}")
        if why := _why(game, row):
            show(wrapped(why, "  "))
    if len(faults) > _MOST_SHOWN:
        show(f"\n{say('review.more', count=len(faults) - _MOST_SHOWN)}")


def _why(game: rk.Match | rk.Transcript, row: coach.ReviewRow) -> str:
    return row.why.text(_names(game))


def _names(game: rk.Match | rk.Transcript) -> tuple[str, ...]:
    return printable(game.names) if isinstance(game, rk.Transcript) else ()
