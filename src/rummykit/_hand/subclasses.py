"""What the library needs to know of a rule set's class, worked out as the class is made."""

from __future__ import annotations

import inspect
from collections.abc import Hashable
from itertools import takewhile
from typing import Any, NamedTuple

import attrs

from rummykit._errors import SetupError


class Overrides(NamedTuple):
    """Which hooks are a plug-in's own, and so may do anything. The library's games have none."""

    cards_dealt: bool
    begin: bool
    infer: bool
    extra_type: bool
    deadwood_limit: bool
    legal_moves: bool
    play: bool
    why_not: bool
    score: bool
    dealer_after: bool
    for_hand: bool
    match_winner: bool
    end_bonuses: bool

    @classmethod
    def of(cls, game: type) -> Overrides:
        """Compare a class with the nearest of the library's own that it is built on."""
        base = next(filter(is_built_in, game.__mro__))
        return cls(*(getattr(game, name) is not getattr(base, name) for name in cls._fields))

    @property
    def turn(self) -> bool:
        """Whether the moves, or what they do, may differ from the base game's."""
        return self.legal_moves or self.play


def is_built_in(cls: type) -> bool:
    """Say whether a class is one of the library's own."""
    return cls.__module__.startswith("rummykit.")


def check_members(cls: type) -> None:
    """Refuse a constant, property or method that has the name of an inherited option.

    attrs would put the option back in its place, and so the member would be silently ignored.
    """
    fields = getattr(cls, "__attrs_attrs__", ())
    for home in takewhile(lambda base: "__attrs_attrs__" not in vars(base), cls.__mro__):
        for field in fields:
            if field.name in vars(home) and not (home is cls and _is_declared(cls, field.name)):
                raise SetupError(
                    f"{home.__name__}.{field.name} would be ignored, since its base has an option "
                    f"of that name. Rename it, or declare it: {field.name} = option(...)."
                )


def _is_declared(cls: type, name: str) -> bool:
    annotation = str(inspect.get_annotations(cls).get(name, "ClassVar"))
    return isinstance(vars(cls)[name], type(attrs.field())) or "ClassVar" not in annotation


def check_decorated(cls: type[Any]) -> None:
    """Refuse a mutable class, and an undecorated one, whose own options would be ignored."""
    if "__attrs_attrs__" not in vars(cls) or not issubclass(cls, Hashable):
        raise SetupError(f"{cls.__name__} must be decorated with @attrs.frozen(kw_only=True).")
