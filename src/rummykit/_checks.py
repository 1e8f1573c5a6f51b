"""Checks of arguments, and the wording that their errors share."""

from __future__ import annotations

import operator
import re
import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeAlias, TypeVar

from rummykit._errors import SetupError

T = TypeVar("T")
BySeat: TypeAlias = Iterable[T] | Mapping[Any, T]

MAX_SIZE = 16_000_000
"""The most characters in a record, or in a transcript's text."""


class _Brief(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        return "a number of over 150 digits" if x.bit_length() > 512 else super().repr_int(x, level)

    def repr_instance(self, x: Any, level: int) -> str:
        """Name a class plainly, and shorten a subclass of list or dict before writing it out."""
        if isinstance(x, type):
            return "None" if x is type(None) else x.__name__
        if isinstance(x, list):
            return self.repr_list(x, level)
        if isinstance(x, Mapping):
            return self.repr_dict(dict(islice(x.items(), self.maxdict + 1)), level)
        return super().repr_instance(x, level)


_BRIEF = _Brief()
_BRIEF.maxstring = _BRIEF.maxother = _BRIEF.maxlong = 60
_BRIEF.maxlevel = 3


def brief(value: object) -> str:
    """Quote a caller's value in an error: short, on one line, and safe to print or encode."""
    text = _BRIEF.repr(value)
    short = text if len(text) <= 200 else f"{text[:200]}..."
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in short)


def printable(names: Iterable[str]) -> tuple[str, ...]:
    """Return names for plain text, with any that could upset a terminal quoted."""
    return tuple(name if name.isprintable() else brief(name) for name in names)


def as_int(value: object) -> int | None:
    """Return a whole number (NumPy's too) as an int, and anything else, bools included, as None."""
    if type(value) is int:
        return value
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        return None
    try:
        return operator.index(value)
    except TypeError:  # An array claims to be an index, whatever its shape.
        return None


def whole(name: str, value: object, least: int, most: int) -> int:
    """Return a whole number that lies within bounds."""
    number = as_int(value)
    if number is None or not least <= number <= most:
        raise SetupError(
            f"{name} must be a whole number from {least:,} to {most:,}, not {brief(value)}."
        )
    return number


def instance(name: str, value: object, cls: type[T]) -> T:
    """Return a value that is of the given class."""
    if not isinstance(value, cls):
        article = "an" if cls.__name__[0] in "AEIOU" else "a"
        raise SetupError(f"{name} must be {article} {cls.__name__}, not {brief(value)}.")
    return value


def listed(name: str, values: Iterable[T], most: int) -> tuple[T, ...]:
    """Return the items of an ordered collection, without reading an endless one to its end."""
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise SetupError(f"{name} must be a list, not {brief(values)}.")
    items = tuple(islice(values, most + 1))
    if len(items) > most:
        raise SetupError(f"{name} has more than {most} items.")
    return items


def collected(name: str, values: Iterable[Any]) -> tuple[Any, ...]:
    """Return the items of any collection, in order or not. A mapping is not read as its keys."""
    if type(values) is tuple:
        return values
    is_plain = isinstance(values, Iterable) and not isinstance(values, Mapping)
    return listed(name, iter(values) if is_plain else values, 100_000)


def by_seat(
    name: str,
    values: BySeat[T],
    players: int | None,
    named: Callable[[str], int | None] | None = None,
) -> tuple[T, ...]:
    """Return one item for each seat, or with no ``players``, for as many seats as there are items.

    Labels are obeyed, as in a mapping, a pandas series or a named tuple. ``named`` gives the seat
    of a player's name, or ``None`` for any other text.
    """
    given: Any = values
    if type(given) in (list, tuple) and len(given) <= 52 and players in (None, len(given)):
        return tuple(given)
    is_keyed = hasattr(type(given), "keys")
    labels = listed(name, iter(given.keys()), 52) if is_keyed else getattr(given, "_fields", ())
    items = labels if is_keyed else listed(name, given, 52)
    if players is not None and len(items) != players:
        raise SetupError(f"{name} needs one item for each of {players} seats, not {len(items)}.")
    if not labels:
        return items
    seats = [_labelled_seat(label, named) for label in labels]
    if not is_keyed and set(seats) == {None}:  # A named tuple is still a tuple.
        return items
    for label, seat in zip(labels, seats, strict=True):
        if seat not in range(len(items)):
            raise SetupError(
                f"{name} has the label {brief(label)}, which is not a seat from 0 to "
                f"{len(items) - 1}{' or the name of a player' if named else ''}. Label each item "
                "with its seat, or give a list in the order of the seats."
            )
        if seats.count(seat) > 1:
            raise SetupError(f"{name} has more than one item for seat {seat}.")
    places = map(seats.index, range(len(items)))
    return tuple(given[labels[place] if is_keyed else place] for place in places)


def _labelled_seat(label: object, named: Callable[[str], int | None] | None) -> int | None:
    """Return the seat that a label stands for: a name, 1, "1", "Seat 1" or "player_1"."""
    if not isinstance(label, str):
        return as_int(label)
    if named and (seat := named(label)) is not None:
        return seat
    found = re.fullmatch(r"(?:(?:seat|player)[ _]?)?([0-9]{1,2})", label.strip().lower())
    return int(found[1]) if found else None


def check_seat(name: str, seat: object, players: int) -> int:
    """Return a real seat. None, a bool or a negative must never pass for one."""
    number = as_int(seat)
    if number is None or not 0 <= number < players:
        raise SetupError(f"{name} must be a seat from 0 to {players - 1}, not {brief(seat)}.")
    return number


@contextmanager
def needs_extra(part: str, extra: str) -> Iterator[None]:
    """Wrap the imports of an optional part, so that a missing one says what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{part} needs {error.name}, which comes with the '{extra}' extra: install "
            f"'rummykit[{extra}]' (from a checkout: pip install '.[{extra}]').",
            name=error.name,
        ) from error
