"""A game's ``extra`` as bounded numbers, laid out from its declared type."""

from __future__ import annotations

import enum
import types
import typing
from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import Any, NamedTuple

import attrs

from rummykit._cards.card import Card
from rummykit._cards.hand import Hand, mask_of
from rummykit._checks import warn
from rummykit._games.boat_house import BoatHouseExtra
from rummykit._games.gin.extra import GinExtra
from rummykit._melds.meld import Meld

# By version, the fields of the built-in extras that an observation has, in order. A field that an
# extra gains later is in no version until a new one lists it.
_RELEASED: dict[type, tuple[str, ...]] = {
    GinExtra: ("knock_limit", "doubled", "takes_in_a_row", "turns"),
    BoatHouseExtra: ("turnovers_left",),
}
FIELDS = {1: _RELEASED, 2: _RELEASED}


def observed_fields(kind: type, version: int) -> list[str]:
    """Name the fields of an extra that a version lays out: those listed, and a plug-in's own."""
    names = list(attrs.fields_dict(kind))
    for base, listed in FIELDS[version].items():
        if issubclass(kind, base):
            own = [name for name in names if name not in attrs.fields_dict(base)]
            # A subclass that declares a field again has moved it, and its layout follows its class.
            return list(listed) if kind is base else [n for n in names if n in (*listed, *own)]
    return names


class Part(NamedTuple):
    """A stretch of the observation."""

    lows: list[float]
    """The least that each of its numbers can be. The most is 1."""
    read: Callable[[Any], list[float]]


def squash(number: float) -> float:
    """Bring any number between -1 and 1, keeping the order. Ten becomes a half."""
    return number / (abs(number) + 10)


def layout_of(kind: Any, name: str = "extra", *, signed: bool = True) -> Part:
    """Lay out the values of a type. What has no layout is left out, with a warning."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if kind is types.NoneType:
        return _joined([])
    if kind is bool:
        return Part([0], lambda flag: [float(flag)])
    if kind in (int, float):
        return Part([-1 if signed else 0], lambda number: [squash(number)])
    if kind in (Card, Hand, Meld) or (origin in (tuple, frozenset) and {*arguments} <= {Card, ...}):
        return Part([0] * 52, _plane)
    if origin is typing.Literal or isinstance(kind, enum.EnumType):
        choices: tuple[Any, ...] = arguments or tuple(kind)
        return Part([0] * len(choices), lambda value: [float(value == each) for each in choices])
    if origin in (typing.Union, types.UnionType) and arguments[1:] == (types.NoneType,):
        return _optional(layout_of(arguments[0], name))
    if isinstance(kind, type) and attrs.has(kind):
        return _joined(list(_fields(kind, name)))
    warn(f"The observation leaves out {name}: it is not a number, a choice or cards.")
    return _joined([])


def _fields(kind: type, name: str) -> Iterator[tuple[Callable[[Any], Any], Part]]:
    signed = kind not in FIELDS[2]
    try:
        hints = typing.get_type_hints(kind)
    except NameError:  # An annotation names something local to a function.
        hints = {}
    for field in observed_fields(kind, 2):
        hint = hints.get(field, attrs.fields_dict(kind)[field].type)
        yield attrgetter(field), layout_of(hint, f"{name}.{field}", signed=signed)


def _joined(parts: list[tuple[Callable[[Any], Any], Part]]) -> Part:
    return Part(
        [low for _, part in parts for low in part.lows],
        lambda value: [number for pick, part in parts for number in part.read(pick(value))],
    )


def _optional(part: Part) -> Part:
    absent = [0.0] * (1 + len(part.lows))
    return Part([0, *part.lows], lambda value: absent if value is None else [1, *part.read(value)])


def _plane(cards: Any) -> list[float]:
    mask = mask_of(cards if isinstance(cards, Card) else set(cards))
    return [mask >> index & 1 for index in range(52)]
