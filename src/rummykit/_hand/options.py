"""Declaring a rule set's options, so that each is checked on construction."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from types import EllipsisType
from typing import Any, NamedTuple

import attrs

from rummykit._checks import as_int, brief, collected, whole
from rummykit._errors import SetupError

MOST = 1_000_000


class Bounds(NamedTuple):
    """What an option may be, as :func:`option` was told."""

    least: int
    most: int
    choices: tuple[str, ...]
    optional: bool
    added: bool
    formerly: object
    was_named: str | None


def bounds_of(field: attrs.Attribute[Any]) -> Bounds | None:
    """Return the bounds of a field that was declared with :func:`option`."""
    bounds: Bounds | None = field.metadata.get(Bounds)
    return bounds


@functools.lru_cache(maxsize=64)
def added_options(cls: Any) -> frozenset[str]:
    """Name a class's options that were declared with ``added=True``."""
    fields = getattr(cls, "__attrs_attrs__", ())
    return frozenset(field.name for field in fields if (it := bounds_of(field)) and it.added)


def former_values(cls: Any) -> dict[str, object]:
    """Return the values that a class's options were given as ``formerly``."""
    bounds = {field.name: bounds_of(field) for field in getattr(cls, "__attrs_attrs__", ())}
    return {name: it.formerly for name, it in bounds.items() if it and it.formerly is not ...}


def old_names(cls: Any) -> dict[str, str]:
    """Return, for each of a class's options that was renamed, the name that it had."""
    bounds = {field.name: bounds_of(field) for field in getattr(cls, "__attrs_attrs__", ())}
    return {name: it.was_named for name, it in bounds.items() if it and it.was_named}


def changed_options(rules: object) -> dict[str, Any]:
    """Return the options that differ from their defaults, by name."""
    return {
        field.name: getattr(rules, field.name)
        for field in getattr(type(rules), "__attrs_attrs__", ())
        if field.init and getattr(rules, field.name) != field.default
    }


def option(
    default: int | str | None,
    *,
    least: int = 0,
    most: int = 1_000_000,
    choices: Sequence[str] = (),
    optional: bool = False,
    added: bool = False,
    formerly: int | str | EllipsisType | None = ...,
    was_named: str | None = None,
) -> Any:
    """Declare an option of a rule set. A bad value raises :class:`~rummykit.SetupError`.

    It is one of ``choices`` if those are given, true or false if the default is, and otherwise a
    whole number from ``least`` to ``most``. ``None`` is allowed if it is the default, or if the
    option is ``optional``.

    Say ``added=True`` of an option that is newer than some saved games. They load with its
    default, so that must be how the game was played before; if it is not, give the value that
    is as ``formerly``. If you rename an option, give its old name as ``was_named``:
    a record that lacks the new name then gives it the old one's value.

    >>> import attrs
    >>> from rummykit.extend import option
    >>> @attrs.frozen(kw_only=True)
    ... class Options:
    ...     players: int = option(2, least=2, most=4)
    >>> Options(players=5)
    Traceback (most recent call last):
    rummykit.SetupError: players must be a whole number from 2 to 4, not 5.
    """
    choices, optional = collected("choices", choices), optional or default is None

    def check(_: object, field: attrs.Attribute[Any], value: object) -> None:
        if value is None and optional:
            return
        if choices:
            if not isinstance(value, str) or value not in choices:
                allowed = ", ".join(map(repr, choices))
                raise SetupError(f"{field.name} must be one of {allowed}, not {brief(value)}.")
        elif isinstance(default, bool):
            if not isinstance(value, bool):
                raise SetupError(f"{field.name} must be True or False, not {brief(value)}.")
        else:
            whole(field.name, value, least, most)

    bounds = Bounds(
        least, most, choices, optional, added or formerly is not ..., formerly, was_named
    )
    return attrs.field(
        default=default, converter=_plain, validator=check, metadata={Bounds: bounds}
    )


def _plain(value: object) -> object:
    """Turn a NumPy integer into an int, so that equal options are saved alike."""
    number = as_int(value)
    return value if number is None else number
