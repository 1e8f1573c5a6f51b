"""The players' names, which a score pad or a transcript takes wherever it takes a seat."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rummykit._cards.notation import tidy
from rummykit._checks import brief, by_seat, check_seat, instance, listed, printable
from rummykit._errors import SetupError
from rummykit._words.errors import IllegalMoveError, NotationError

_LONGEST = 200


def seat_names(players: int) -> tuple[str, ...]:
    """Return what the seats are called when they have no names."""
    return tuple(f"Seat {seat}" for seat in range(players))


def check_names(names: Iterable[str] | None, players: int) -> tuple[str, ...]:
    """Return a different name for each seat, or no names at all."""
    given = () if names is None else listed("names", names, 52)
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
    if not (isinstance(seat, str) and names):
        return check_seat(what, seat, players)
    if seat in names:
        return names.index(seat)
    folded = [tidy(name) for name in names]
    if len(seat) > 2 * _LONGEST or tidy(seat) not in folded:
        raise SetupError(
            f"{brief(seat)} is not playing: the players are {brief(list(names))[1:-1]}."
        )
    return folded.index(tidy(seat))


@contextmanager
def errors_naming(names: tuple[str, ...]) -> Iterator[None]:
    """Put the players' names into the text of any refusal that is raised."""
    try:
        yield
    except (IllegalMoveError, NotationError) as error:
        if names:
            error.args = (error.message._said(printable(names)),)
        raise
