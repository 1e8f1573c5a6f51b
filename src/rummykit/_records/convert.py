"""Plain data to typed values and back, through cattrs with every coercion turned off."""

from __future__ import annotations

import dataclasses
import enum
import functools
import json
import threading
from collections.abc import Callable, Container, Mapping
from typing import Any, Literal, NamedTuple, TypeVar, cast, get_args, get_origin, get_type_hints

import attrs
import cattrs
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

from rummykit._cards.card import DECK, JOKER, Card
from rummykit._cards.hand import Hand
from rummykit._cards.wilds import read_claims
from rummykit._checks import brief
from rummykit._errors import RecordError
from rummykit._hand.options import added_options, former_values, old_names
from rummykit._hooks import SELDOM_SET
from rummykit._melds.meld import Meld, card_texts

T = TypeVar("T")

MOST_CARDS = 4 * 52 + 8

_NAMES: dict[type, str] = {
    int: "a whole number",
    bool: "true or false",
    str: "text",
    type(None): "null",
    list: "a list",
    dict: "an object",
}

# cattrs writes its functions, and attrs resolves a class's types, on first use and unguarded.
_ONE_AT_A_TIME = threading.RLock()


class StandIn(NamedTuple):
    """The shape in which a type is written. Writing, loading and schemas all follow from it."""

    shape: Any
    write: Callable[[Any], Any]
    load: Callable[[Any], Any]


class MeldCard:
    """A card of a meld, as text. A wild one says what it stands for."""


def _meld_card(text: str) -> str:
    if text not in _BY_TEXT and len(read_claims(text)) != 1:
        raise RecordError(f"expected one card, not {brief(text)}")
    return text


_BY_TEXT = {str(card): card for card in (*DECK, JOKER)}

CARDS: dict[Any, StandIn] = {
    Card: StandIn(str, str, lambda text: _BY_TEXT.get(text) or Card(text)),
    Hand: StandIn(tuple[Card, ...], tuple, Hand),
    Meld: StandIn(tuple[MeldCard, ...], card_texts, Meld),
    MeldCard: StandIn(str, str, _meld_card),
}


def has_fields(cls: Any) -> bool:
    """Say whether a type is written as an object, field by field."""
    return isinstance(cls, type) and (attrs.has(cls) or dataclasses.is_dataclass(cls))


@functools.cache
def fields_of(cls: Any) -> dict[str, Any]:
    """Return the type of each of a shape's fields."""
    if not attrs.has(cls):
        types = get_type_hints(cls)
        return {field.name: types[field.name] for field in dataclasses.fields(cls)}
    with _ONE_AT_A_TIME:
        if any(isinstance(field.type, str) for field in attrs.fields(cls)):
            attrs.resolve_types(cls)
    return {field.name: field.type for field in attrs.fields(cls) if field.init}


def required_fields(cls: Any) -> list[str]:
    """Name the fields that plain data must have: all but those added later, or seldom set."""
    optional = {*added_options(cls), *_seldom_set(cls)}
    return [name for name in fields_of(cls) if name not in optional]


def _seldom_set(cls: Any) -> list[str]:
    fields = attrs.fields(cls) if isinstance(cls, type) and attrs.has(cls) else ()
    return [field.name for field in fields if field.metadata == SELDOM_SET]


def fill(shape: type[T], value: object, /, **given: object) -> T:
    """Make a shape from the fields given and, for the rest, a value's attributes of those names."""
    for name in fields_of(cast(Any, shape)):
        if name not in given:
            given[name] = getattr(value, name)
    return shape(**given)


def expect(value: Any, kind: type) -> Any:
    """Return plain data that is of exactly this type."""
    if type(value) is not kind:
        raise RecordError(f"expected {_NAMES[kind]}, not {brief(value)}")
    return value


class Converter:
    """Converts the types that have stand-ins, and whatever is made of them.

    A list of one of the ``few`` types is of cards or seats, so a long one is refused unread.
    """

    def __init__(self, stand_ins: Mapping[Any, StandIn], few: Container[Any]) -> None:
        self.stand_ins, self.few = stand_ins, few
        self._cattrs = inner = cattrs.Converter(unstruct_collection_overrides={tuple: list})
        inner.register_structure_hook_factory(has_fields, self._object_reader)
        inner.register_structure_hook_func(_is_tuple, self._read_tuple)
        for kind in int, bool, str, type(None):
            inner.register_structure_hook(
                kind, lambda value, cls: expect(value, cls) if cls in _NAMES else cls(value)
            )
        inner.register_structure_hook(float, _read_float)
        inner.register_structure_hook_func(lambda cls: bool(choices_of(cls)), _read_choice)
        # In cattrs 25.1, its own hook for enums would come before that one.
        inner.register_structure_hook(
            enum.Enum, lambda data, cls: _read_choice(data, cls) if choices_of(cls) else cls(data)
        )
        inner.register_unstructure_hook(str, _exact)
        inner.register_unstructure_hook_factory(
            lambda cls: bool(_seldom_set(cls)), self._object_writer
        )
        inner.register_unstructure_hook_factory(stand_ins.__contains__, self._stand_in_writer)
        inner.register_structure_hook_factory(stand_ins.__contains__, self._stand_in_reader)

    def to_data(self, value: object, cls: Any = None) -> Any:
        """Turn a typed value into what JSON can hold."""
        with _ONE_AT_A_TIME:
            return self._cattrs.unstructure(value, cls)

    def from_data(self, data: object, cls: type[T], path: str = "") -> T:
        """Turn JSON data into a typed value, or say at which path it is wrong."""
        try:
            with _ONE_AT_A_TIME:
                return self._cattrs.structure(data, cls)
        except (cattrs.BaseValidationError, ValueError) as error:
            first = cattrs.transform_error(error, path, _cause)[0]
            cause, _, where = first.rpartition(" @ ")
            raise bad_field(where.lstrip("."), cause) from None
        except cattrs.StructureHandlerNotFoundError:
            raise bad_field(path, "the game declares a type that no record can hold") from None

    def to_checked_data(self, value: object, cls: type, name: str) -> Any:
        """Write a value whose types a plug-in chose, and refuse it unless it would load again."""
        try:
            data = json.loads(json.dumps(self.to_data(value), allow_nan=False))
            loaded: object = self.from_data(data, cls, name)
        except (TypeError, ValueError) as error:
            cause = f"The {name} must be plain data of the declared types. {error}"
            raise RecordError(cause) from None
        if loaded != value:
            raise RecordError(f"The {name} would load as {brief(loaded)}, not as {brief(value)}.")
        return data

    def _stand_in_writer(self, cls: Any) -> Callable[[Any], Any]:
        shape, write, _ = self.stand_ins[cls]
        if shape is str:
            return write
        return lambda value: self._cattrs.unstructure(write(value), shape)

    def _stand_in_reader(self, cls: Any) -> Callable[[Any, Any], Any]:
        shape, _, load = self.stand_ins[cls]
        read = self._cattrs.get_structure_hook(shape)
        return lambda data, _: load(read(data, shape))

    def _object_writer(self, cls: Any) -> Callable[[Any], Any]:
        brevity: Any = dict.fromkeys(_seldom_set(cls), cattrs.override(omit_if_default=True))
        return make_dict_unstructure_fn(cls, self._cattrs, **brevity)

    def _object_reader(self, cls: Any) -> Callable[[Any, Any], Any]:
        """Demand every required field, even one with a default, and no others."""
        names, required = fields_of(cls), required_fields(cls)
        former, renamed = former_values(cls), old_names(cls)
        hook = make_dict_structure_fn(cls, self._cattrs)

        def read(value: Any, _: Any) -> Any:
            expect(value, dict)
            if moved := {old: new for new, old in renamed.items() if new not in value}:
                value = {moved.get(name, name): item for name, item in value.items()}
            if missing := [name for name in required if name not in value]:
                raise RecordError(f"the field {missing[0]!r} is missing")
            if unknown := [name for name in value if name not in names]:
                raise RecordError(f"the field {brief(unknown[0])} is unknown")
            return hook(former | value, cls)

        return read

    def _read_tuple(self, value: Any, cls: Any) -> tuple[Any, ...]:
        """Read a list, and stop at its first bad item. cattrs would take anything, and go on."""
        items, types = expect(value, list), get_args(cls)
        if types[-1] is ...:
            if len(items) > MOST_CARDS and types[0] in self.few:
                raise RecordError(f"expected at most {MOST_CARDS} items, not {len(items):,}")
            types = types[:1] * len(items)
        if len(items) != len(types):
            raise RecordError(f"expected {len(types)} items, not {len(items)}")
        done, readers = [], {kind: self._cattrs.get_structure_hook(kind) for kind in set(types)}
        try:
            for item, kind in zip(items, types, strict=True):
                done.append(readers[kind](item, kind))
        except Exception as error:
            error.add_note(cattrs.IterableValidationNote("", len(done), types[len(done)]))
            raise cattrs.IterableValidationError("", [error], cls) from None
        return tuple(done)


def _is_tuple(cls: Any) -> bool:
    return get_origin(cls) is tuple


def choices_of(cls: Any) -> list[tuple[Any, Any]]:
    """List the values of a Literal or an enum, each after how it is written. Others have none."""
    members = get_args(cls) if get_origin(cls) is Literal else ()
    if isinstance(cls, type) and issubclass(cls, enum.Enum) and not issubclass(cls, enum.Flag):
        members = tuple(cls)
    return [(it.value if isinstance(it, enum.Enum) else it, it) for it in members]


def _read_choice(value: Any, cls: Any) -> Any:
    choices = choices_of(cls)
    for written, choice in choices:
        if (list(written) if isinstance(written, tuple) else written) == value:
            return choice
    allowed = ", ".join(brief(written) for written, _ in choices)
    raise RecordError(f"expected one of {allowed}, not {brief(value)}")


def _read_float(value: Any, cls: Any) -> Any:
    if type(value) not in (int, float):
        raise RecordError(f"expected a number, not {brief(value)}")
    return cls(value)


def _cause(error: BaseException, _: object) -> str:
    """Word what went wrong in a field. Errors from cattrs itself speak of Python's types."""
    if isinstance(error, ValueError):
        return str(error)
    return "it is not the kind of value that belongs there"


def _exact(text: object) -> object:
    """Return a plain string for a subclass, such as a member of a string enum."""
    return str.__str__(text) if type(text) is not str and isinstance(text, str) else text


PLUG_IN = Converter(CARDS, few=())
"""For options and ``extra``, whose types a plug-in chooses."""


def bad_field(path: str, cause: object) -> RecordError:
    """Word an error about one field of a record, or about the whole if the path is empty."""
    where = f"The record's {path}" if path else "The record"
    return RecordError(f"{where} is wrong: {str(cause).rstrip('.')}.")
