"""The games that the command knows: the library's own, and those of installed plug-ins."""

from __future__ import annotations

import sys
from importlib.metadata import entry_points

import rummykit as rk
from rummykit._hand.game_ids import game_classes
from rummykit._match.game_line import read_game
from rummykit.bots._screen import show


def plug_ins() -> list[type[rk.RuleSet]]:
    """Load the classes in the entry-point group. One that fails is reported and left out."""
    found: list[type[rk.RuleSet]] = []
    for entry in entry_points(group="rummykit.games"):
        try:
            game_classes([*found, cls := entry.load()])
        except Exception as error:  # It is someone else's code, and must not stop the other games.
            show(f"rummykit: the plug-in {entry.name} is left out: {error}", sys.stderr)
        else:
            found.append(cls)
    return found


def rules_named(game: str | None, rule_sets: list[type[rk.RuleSet]]) -> rk.RuleSet:
    """Read ``--game``, which is written as a transcript's ``game:`` line is."""
    try:
        return read_game("gin" if game is None else game, game_classes(rule_sets))
    except rk.RummyError as error:
        raise rk.SetupError(f"--game: {error}") from None


def seen_seats(game: rk.Transcript) -> list[int]:
    """List the seats whose cards were noted in any hand."""
    seats = range(game.rules.players)
    return [seat for seat in seats if any(hand.hands[seat] for hand in game._hands())]
