"""The players' names, which a score pad or a transcript takes wherever it takes a seat."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from rummykit._cards.notation import tidy
from rummykit._checks import BySeat, brief, by_seat, check_seat, instance, printable
from rummykit._errors import SetupError
from rummykit._words.errors import IllegalMoveError, NotationError

T = TypeVar("T")

_LONGEST = 200


def seat_names(players: int) -> tuple[str, ...]:
    """Return what the seats are called when they have no names."""
    return tuple(f"Seat {seat}" for seat in range(players))


def check_names(names: Iterable[str] | None, players: int) -> tuple[str, ...]:
    """Return a different name for each seat, or no names at all."""
    given = () if names is None else by_seat("names", names, None)
    if not given or given == seat_names(players):
        return ()
    for name in by_seat("names", given, players):
        if len(instance("Each name", name, str)) > _LONGEST or not tidy(name):
            raise SetupError(f"A name has 1 to {_LONGEST} characters, not {brief(name)}.")
        if sum(tidy(other) == tidy(name) for other in given if isinstance(other, str)) > 1:
            raise SetupError(f"Two players are called {brief(name)}: give each their own name.")
    return tuple(map(str, given))


def seat_of(what: str, seat: int | str, names: tuple[str, ...], players: int) -> int:
    """Return the seat with this number or name. Letter case and spacing make no difference."""
    if isinstance(seat, str) and not names and _seat_named(seat_names(players), seat) is not None:
        names = seat_names(players)
    if not (isinstance(seat, str) and names):
        return check_seat(what, seat, players)
    if (found := _seat_named(names, seat)) is None:
        raise SetupError(
            f"{brief(seat)} is not playing: the players are {brief(list(names))[1:-1]}."
        )
    return found


def by_player(what: str, values: BySeat[T], names: tuple[str, ...], players: int) -> tuple[T, ...]:
    """Return one item for each seat, from values that may be labelled by seat or by name."""
    return by_seat(what, values, players, partial(_seat_named, names) if names else None)


def _seat_named(names: tuple[str, ...], name: str) -> int | None:
    if name in names:
        return names.index(name)
    folded = [tidy(other) for other in names]
    return folded.index(tidy(name)) if len(name) <= 2 * _LONGEST and tidy(name) in folded else None


@contextmanager
def errors_naming(names: tuple[str, ...]) -> Iterator[None]:
    """Put the players' names into the text of any refusal that is raised."""
    try:
        yield
    except (IllegalMoveError, NotationError) as error:
        if names:
            error.args = (error.message.text(printable(names)),)
        raise
