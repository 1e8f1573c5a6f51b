"""A rule set as one line of text, such as ``gin.oklahoma, target=200``."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import Any

import attrs

from rummykit._cards.notation import letters_of, tidy
from rummykit._checks import brief
from rummykit._errors import RecordError, RummyError
from rummykit._hand.game_ids import game_id_of
from rummykit._hand.options import bounds_of, changed_options
from rummykit._hand.rule_set import RuleSet

QUOTED = r'"(?:[^"\\]|\\.)*+"|“[^“”]*+”'
"""Text in double quotes: JSON's, or the curly ones that a word processor makes of them."""

_WORDS = {"true": True, "yes": True, "false": False, "no": False, "none": None, "null": None}


def items_of(text: str) -> list[str]:
    """Split text at the commas that are not in quotes."""
    return [item.strip() for item in re.findall(rf"(?:{QUOTED}|[^,])++", text) if item.strip()]


def unquoted(text: str) -> str:
    """Return what text says, if it is in quotes, and otherwise the text."""
    if not re.fullmatch(QUOTED, text):
        return text
    try:
        return text[1:-1] if text.startswith("“") else str(json.loads(text, strict=False))
    except ValueError:
        raise RecordError(f"{brief(text)} has an escape that JSON lacks; a \\ is \\\\.") from None


def write_game(rules: RuleSet) -> str:
    """Write a game's id, and the options that are not at their defaults."""
    parts = [_as_text(game_id_of(type(rules)))]
    for name, value in changed_options(rules).items():
        if not isinstance(value, str | int | float | None):
            raise RecordError(f"{name}={brief(value)} cannot be written as text: use to_json.")
        parts.append(f"{name}={_as_text(value)}")
    return ", ".join(parts)


def _as_text(value: object) -> str:
    if isinstance(value, str) and re.fullmatch(r"[a-z][a-z0-9_]*", value) and value not in _WORDS:
        return str(value)
    return "none" if value is None else json.dumps(value)


def read_game(text: str, games: Mapping[str, type[RuleSet]]) -> RuleSet:
    """Read a game's id, name or preset, and then its options."""
    name, *settings = items_of(text) or [""]
    cls, make = _maker(unquoted(name), games)
    fields = {letters_of(field.alias): field for field in attrs.fields(cls) if field.init}
    options: dict[str, object] = {}
    for setting in settings:
        key, has_value, value = setting.partition("=")
        if (field := fields.get(letters_of(key))) is None:
            known = ", ".join(it.alias for it in fields.values())
            raise RecordError(
                f"{brief(key.strip())} is no option of {cls.name}, which has {known}."
            )
        if not has_value:
            raise RecordError(f"{field.alias} needs = and a value after it.")
        if field.alias in options:
            raise RecordError(f"{field.alias} is given twice.")
        options[field.alias] = _value(value.strip(), field)
    try:
        return make(**options)  # type: ignore[no-any-return]
    except RummyError:
        raise
    except (TypeError, ValueError) as error:  # A plug-in may check its options in its own way.
        raise RecordError(f"these options make no {cls.name}: {brief(str(error))}.") from None


def _maker(name: str, games: Mapping[str, type[RuleSet]]) -> tuple[Any, Any]:
    """Return the class that a name means, and what to call with the options."""
    makers: dict[str, tuple[Any, Any]] = {game: (cls, cls) for game, cls in games.items()}
    for game, cls in games.items():
        makers |= {f"{game}.{preset}": (cls, getattr(cls, preset)) for preset in cls._presets}
    by_name = [(cls.name, (cls, cls)) for cls in games.values()]
    for known, maker in *makers.items(), *by_name:
        if name == known or (name not in makers and letters_of(name) == letters_of(known)):
            return maker
    raise RecordError(
        f"{brief(name)} is not a game: write one of {', '.join(makers)}. "
        "A plug-in's class goes in rule_sets."
    )


def _value(text: str, field: attrs.Attribute[Any]) -> object:
    """Read an option's value. A choice is matched without regard to case or spacing."""
    bounds, word = bounds_of(field), tidy(text)
    for choice in bounds.choices if bounds else ():
        if unquoted(text) == choice or letters_of(word) == letters_of(choice):
            return choice
    if word in _WORDS:
        return _WORDS[word]
    if re.fullmatch(r"[-+]?[0-9]{1,30}", word):
        return int(word)
    if re.fullmatch(r"[-+]?[0-9]{1,30}(\.[0-9]+)?(e[-+]?[0-9]{1,2})?", word):
        return float(word)
    if not bounds and isinstance(field.default, int | float):
        raise RecordError(f"{field.alias} must be a number, true or false, not {brief(text)}.")
    return unquoted(text)
