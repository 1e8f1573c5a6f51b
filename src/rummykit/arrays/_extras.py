"""A game's ``extra`` as bounded numbers, laid out from its declared type."""

from __future__ import annotations

import enum
import types
import typing
from collections.abc import Callable, Iterator
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

import attrs

from rummykit._cards.card import Card
from rummykit._cards.hand import Hand, mask_of
from rummykit._checks import brief
from rummykit._errors import SetupError
from rummykit._games.boat_house import BoatHouseExtra
from rummykit._games.gin.extra import GinExtra
from rummykit._melds.meld import Meld

# The built-in extras hold no negative number.
_UNSIGNED = (GinExtra, BoatHouseExtra)


class Part(NamedTuple):
    """A stretch of the observation."""

    lows: list[float]
    """The least that each of its numbers can be. The most is 1."""
    read: Callable[[Any], list[float]]


def squash(number: float) -> float:
    """Bring any number between -1 and 1, keeping the order. Ten becomes a half."""
    return number / (abs(number) + 10)


def layout_of(kind: Any, name: str = "extra", *, signed: bool = True) -> Part:
    """Lay out the values of a type, or refuse one that has no layout."""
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
    if origin in (typing.Union, types.UnionType) and types.NoneType in arguments:
        first, *others = [each for each in arguments if each is not types.NoneType]
        if not others:
            return _optional(layout_of(first, name))
    if origin is tuple and ... not in arguments:
        return _joined([(itemgetter(n), layout_of(each, name)) for n, each in enumerate(arguments)])
    if isinstance(kind, type) and attrs.has(kind):
        return _joined(list(_fields(kind, name)))
    raise SetupError(
        f"An observation cannot hold {name}, which is declared as {brief(kind)}. Declare it as a "
        "number, a bool, an enum, a Literal, cards, or a tuple of a fixed length."
    )


def _fields(kind: type, name: str) -> Iterator[tuple[Callable[[Any], Any], Part]]:
    try:
        hints = typing.get_type_hints(kind)
    except NameError as error:
        raise SetupError(
            f"An observation cannot hold {name}, since its annotations name {error.name}, which is "
            "not at the top level of their module."
        ) from None
    for field in attrs.fields(kind):
        hint, signed = hints.get(field.name, field.type), kind not in _UNSIGNED
        yield attrgetter(field.name), layout_of(hint, f"{name}.{field.name}", signed=signed)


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
