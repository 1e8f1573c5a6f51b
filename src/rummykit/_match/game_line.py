"""A rule set as one line of text, such as ``gin.oklahoma, target=200``."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import attrs

from rummykit._cards.notation import MAX_TEXT, letters_of, tidy
from rummykit._checks import brief
from rummykit._errors import RecordError, RummyError
from rummykit._hand.game_ids import game_id_of
from rummykit._hand.options import bounds_of, changed_options, old_names
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.vocabulary import closest

T = TypeVar("T")

QUOTED = r'"(?:[^"\\]|\\.)*+"|“[^“”]*+”'
"""Text in double quotes: JSON's, or the curly ones that a word processor makes of them."""

_WORDS = {"true": True, "yes": True, "false": False, "no": False, "none": None, "null": None}
_SWITCHES = {"on": True, "off": False, "without": False, "not": False}


def items_of(text: str) -> list[str]:
    """Split text at the commas that are not in quotes."""
    return [item.strip() for item in re.findall(rf"(?:{QUOTED}|[^,])++", text) if item.strip()]


def outside_quotes(text: str, change: Callable[[str], str]) -> str:
    """Change the parts of a text that are not in quotes."""
    parts = enumerate(re.split(f"({QUOTED})", text))
    return "".join(part if place % 2 else change(part) for place, part in parts)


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
    parts = [value_text(game_id_of(type(rules)))]
    # Without its new name, a renamed option would take the value of any that has its old one.
    renamed = {name: getattr(rules, name) for name in old_names(type(rules))}
    for name, value in (changed_options(rules) | renamed).items():
        if not isinstance(value, str | int | float | None):
            raise RecordError(f"{name}={brief(value)} cannot be written as text: use to_json.")
        parts.append(f"{name}={value_text(value)}")
    return ", ".join(parts)


def value_text(value: object) -> str:
    """Write an option's value."""
    if isinstance(value, str) and re.fullmatch(r"[a-z][a-z0-9_]*", value) and value not in _WORDS:
        return str(value)
    return "none" if value is None else json.dumps(value)


def options_of(cls: type[RuleSet]) -> dict[str, attrs.Attribute[Any]]:
    """Return a game's options, by the letters of their names."""
    return {letters_of(field.alias): field for field in attrs.fields(cls) if field.init}  # type: ignore[arg-type]


def read_game(text: str, games: Mapping[str, type[RuleSet]]) -> RuleSet:
    """Read a game's id, name or preset, and then its options."""
    if len(text) > MAX_TEXT:
        raise RecordError(f"the game and its options take over {MAX_TEXT:,} characters.")
    first, *settings = items_of(outside_quotes(text, _with_commas)) or [""]
    cls, rest = _game_in(first, games)
    presets = {letters_of(preset): getattr(cls, preset) for preset in cls._presets}
    make, options, fields = cls, dict[str, object](), options_of(cls)
    given = [found[1].name for it in (rest, *settings) if (found := _longest_run(it, fields))]
    renamed = {old: new for new, old in old_names(cls).items() if new not in given}
    fields |= {letters_of(old): fields[letters_of(new)] for old, new in renamed.items()}
    for setting in rest, *settings:
        if (found := _longest_run(setting, presets)) and make is cls and "=" not in found[0]:
            make, setting = found[1:]
        if letters_of(setting) in ("", "standard", "regular", "plain", "basic", "rules"):
            continue
        field, value = _setting(setting.strip(" .()"), fields, cls.name)
        if field.alias in options:
            raise RecordError(f"{field.alias} is given twice.")
        options[str(field.alias)] = value
    try:
        return make(**options)  # type: ignore[no-any-return]
    except RummyError:
        raise
    except (TypeError, ValueError) as error:  # A plug-in may check its options in its own way.
        raise RecordError(f"these options make no {cls.name}: {brief(str(error))}.") from None


def _with_commas(text: str) -> str:
    """Put a comma wherever one setting ends and the next begins."""
    text = re.sub(r";|\s(?:and|with)\s", ",", text)
    text = re.sub(
        r"(?i)(?<!target )(?<!set )\b(?:(?:game|play|played|up) )?to (?=\d)", ",target ", text
    )
    text = re.sub(r"(?i)(?<=,)\s*(?=\d+ ?(?:pts|points)\W*(?:,|$))", "target ", text)
    text = re.sub(r"(?i)([a-z] \d+) (?=[a-z][a-z _]* \d)(?!pts|points)", r"\1,", text)
    return re.sub(r"(=\s*[^\s,=]++)\s++(?=[\w ]++=)", r"\1,", text)


def _longest_run(text: str, known: Mapping[str, T]) -> tuple[str, T, str] | None:
    """Find the most words in a row that are known by their letters.

    Return the text before them, what they mean, and the text without them.
    """
    words = list(re.finditer(r"[^\W_]+", text.partition('"')[0]))[:16]
    for count in range(len(words), 0, -1):
        for first, last in zip(words, words[count - 1 :], strict=False):
            if (letters := letters_of(text[first.start() : last.end()])) in known:
                before = text[: first.start()]
                return before, known[letters], f"{before} {text[last.end() :]}"
    return None


def _game_in(text: str, games: Mapping[str, type[RuleSet]]) -> tuple[Any, str]:
    """Return the class that the start of a line names, and whatever else it says."""
    if unquoted(text) in games:
        return games[unquoted(text)], ""
    names = {letters_of(cls.name.rpartition(" ")[0]): cls for cls in games.values()}
    names |= {letters_of(cls.name): cls for cls in games.values()}
    names |= {letters_of(game): cls for game, cls in games.items()}
    if found := _longest_run(unquoted(text), names):
        return found[1:]
    # A preset or a switch may stand for its game, as 'Oklahoma' does for 'Oklahoma Gin'.
    for cls in games.values():
        if _longest_run(text, dict.fromkeys(map(letters_of, cls._presets))):
            return cls, text
    owners = [cls for cls in games.values() if letters_of(text) in options_of(cls)]
    if owners and all(issubclass(cls, owners[0]) for cls in owners):
        return owners[0], text
    presets = [preset for cls in games.values() for preset in cls._presets]
    known = ", ".join(dict.fromkeys([*games, *presets]))
    raise RecordError(f"{brief(text)} is not a game: write one of {known}.")


def _setting(
    text: str, fields: Mapping[str, attrs.Attribute[Any]], game: str
) -> tuple[attrs.Attribute[Any], object]:
    """Read an option and its value, as in 'target=200', 'knock limit 5' or 'no hollywood'."""
    key, has_value, value = (part.strip() for part in text.partition("="))
    if has_value and letters_of(key) in fields:
        return fields[letters_of(key)], _value(value, fields[letters_of(key)])
    if not has_value and (found := _longest_run(tidy(text), fields)):
        _, field, rest = found
        value = re.sub(r"\b(?:is|of|at|set|to|the|with|a)\b|:|- ", " ", rest).strip(" ()")
        if value:
            return field, _value(value, field)
        if isinstance(field.default, bool):
            return field, True
        raise RecordError(f"{field.alias} needs a value after it.")
    near = closest(letters_of(key.rstrip("0123456789")), fields)
    known = ", ".join(str(field.alias) for field in fields.values())
    advice = f": did you mean {fields[near].alias}?" if near else f", which has {known}."
    raise RecordError(f"{brief(key)} is no option of {game}{advice}")


def _value(text: str, field: attrs.Attribute[Any]) -> object:
    """Read an option's value. A choice is matched without regard to case or spacing."""
    bounds, word = bounds_of(field), re.sub(r"(?<=[0-9]) ?(?:pts?|points?|cards)$", "", tidy(text))
    for choice in bounds.choices if bounds else ():
        if unquoted(text) == choice or letters_of(word) == letters_of(choice):
            return choice
    if word in _SWITCHES and isinstance(field.default, bool):
        return _SWITCHES[word]
    if word == "no" and bounds and bounds.optional and not isinstance(field.default, bool):
        return None
    if word in _WORDS:
        return _WORDS[word]
    if re.fullmatch(r"[-+]?[0-9]{1,30}", word):
        return int(word)
    if re.fullmatch(r"[-+]?[0-9]{1,30}(\.[0-9]+)?(e[-+]?[0-9]{1,2})?", word):
        return float(word)
    if not bounds and isinstance(field.default, int | float):
        raise RecordError(f"{field.alias} must be a number, true or false, not {brief(text)}.")
    return unquoted(text)
