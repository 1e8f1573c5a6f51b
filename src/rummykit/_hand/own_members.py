"""Keeping a subclass's own constant, property or method when its base gains an option of that name.

attrs would replace the member with the inherited option. So while attrs builds the class, the name
is declared as a field that takes no part in anything; afterwards the member is put back.
"""

from __future__ import annotations

import inspect
from typing import Any

import attrs

from rummykit._hand.options import added_options

_FIELD = type(attrs.field())


class _Kept:
    """A member as it was, but that ignores the assignment which unpickling makes to each field."""

    def __init__(self, member: Any) -> None:
        self.member = member

    def __get__(self, instance: object, owner: type) -> Any:
        bind = getattr(type(self.member), "__get__", None)
        return bind(self.member, instance, owner) if bind else self.member

    def __set__(self, instance: object, value: object) -> None:
        pass


def set_aside(cls: Any) -> None:
    """Hide from attrs each member of a new class that shares its name with an added option."""
    if "__attrs_attrs__" in vars(cls):  # attrs is making the class again, with slots.
        return
    kept = {}
    for name in {name for base in cls.__mro__[1:] for name in added_options(base)}:
        home = next((base for base in cls.__mro__ if name in vars(base)), None)
        if home and not _is_field(home, name):
            kept[name] = vars(home)[name]
    if kept:
        cls._members_set_aside = kept
        cls.__annotations__ = inspect.get_annotations(cls) | dict.fromkeys(kept, Any)
        for name in kept:
            setattr(cls, name, attrs.field(init=False, eq=False, repr=False))


def _is_field(cls: type, name: str) -> bool:
    member = vars(cls)[name]
    if isinstance(member, _FIELD) or inspect.ismemberdescriptor(member):
        return True
    return "ClassVar" not in str(inspect.get_annotations(cls).get(name, "ClassVar"))


def put_back(cls: Any) -> None:
    """Restore those members, once attrs has built the class."""
    for name, member in vars(cls).get("_members_set_aside", {}).items():
        setattr(cls, name, _Kept(member))
