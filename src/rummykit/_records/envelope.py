"""What every record starts with: its format, its kind, its game and that game's options."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

import attrs

from rummykit._checks import brief, listed
from rummykit._engine.match import Match
from rummykit._engine.rule_set import RuleSet, check_decorated, check_rules
from rummykit._engine.state import GameState
from rummykit._engine.view import View
from rummykit._errors import RecordError, RummyError, SetupError
from rummykit._games.boat_house import BoatHouseRum
from rummykit._games.gin.gin_rummy import Gin
from rummykit._games.gin.straight_gin import StraightGin
from rummykit._records import matches, shapes, states, strict_json
from rummykit._records.convert import bad_field, from_data, to_data

T = TypeVar("T")

FORMAT = 1
_BUILT_IN: dict[str, type[RuleSet]] = {cls.game_id: cls for cls in (Gin, StraightGin, BoatHouseRum)}


class _Kind(NamedTuple):
    name: str
    cls: type
    schema: type
    record: Callable[[Any], object]
    load: Callable[[Any, RuleSet], object]


_KINDS = [
    _Kind("state", GameState, shapes.StateRecord, states.state_record, states.load_state),
    _Kind("view", View, shapes.ViewRecord, states.view_record, states.load_view),
    _Kind("match", Match, shapes.MatchRecord, matches.match_record, matches.load_match),
    _Kind("rules", RuleSet, shapes.RulesRecord, lambda _: shapes.RulesRecord(), lambda _, r: r),
]


@attrs.frozen
class _Header:
    format: int
    kind: str
    game: str
    options: Any


def _kind_of(cls: object) -> _Kind:
    for kind in _KINDS:
        if isinstance(cls, type) and issubclass(cls, kind.cls):
            return kind
    raise RecordError(f"A record holds a GameState, Match, View or rule set, not {brief(cls)}.")


def _game_id(cls: type[RuleSet]) -> str:
    """Return a class's id, unless records under that id would load as some other game."""
    if "game_id" not in vars(cls) or _BUILT_IN.get(cls.game_id, cls) is not cls:
        raise RecordError(f"{cls.__name__} needs a game_id of its own to be saved or loaded.")
    return cls.game_id


def write(value: GameState | Match | View | RuleSet) -> str:
    """Write a record."""
    kind = _kind_of(type(value))
    rules = check_rules(value) if isinstance(value, RuleSet) else value.rules
    header = _Header(FORMAT, kind.name, _game_id(type(rules)), to_data(rules))
    _check_loads_again("options", rules, type(rules))
    if isinstance(value, GameState | View):
        _check_loads_again("extra", value.extra, rules.extra_type)
    text = json.dumps(to_data(header) | to_data(kind.record(value)))
    strict_json.check_size(text)
    return text


def _check_loads_again(name: str, value: object, cls: type) -> None:
    """Try out a part whose types a plug-in chose, so that a loss is found before it is stored."""
    try:
        loaded: object = from_data(
            json.loads(json.dumps(to_data(value), allow_nan=False)), cls, name
        )
    except (TypeError, ValueError) as error:
        raise RecordError(f"The {name} must be plain data of the declared types. {error}") from None
    if loaded != value:
        raise RecordError(f"The {name} would load as {brief(loaded)}, not as {brief(value)}.")


def read(text: str | bytes, cls: type[T], rule_sets: Iterable[type[RuleSet]]) -> T:
    """Load a record as the class that the caller expects."""
    kind = _kind_of(cls)
    games = _games([cls] if issubclass(cls, RuleSet) and "game_id" in vars(cls) else [], rule_sets)
    data = strict_json.parse(text)
    version = data.get("format")
    if type(version) is int and version > FORMAT:
        raise RecordError(
            f"The record is format {version}; upgrade rummykit, which reads {FORMAT}."
        )
    header = from_data({k: data.pop(k) for k in attrs.fields_dict(_Header) if k in data}, _Header)
    if header.format != FORMAT:
        raise bad_field("format", f"formats are numbered from 1, not {header.format}")
    if header.kind != kind.name:
        raise bad_field("kind", f"expected {kind.name!r}, not {brief(header.kind)}")
    if header.game not in games:
        known = ", ".join(games)
        cause = f"{brief(header.game)} is not one of {known}; pass a plug-in's class in rule_sets"
        raise bad_field("game", cause)
    rules = from_data(header.options, games[header.game], "options")
    try:
        value = kind.load(from_data(data, kind.schema), rules)
    except RecordError:
        raise
    except RummyError as error:
        raise RecordError(f"The record is of an impossible {kind.name}: {error}") from None
    if not isinstance(value, cls):
        raise bad_field("game", f"expected {cls.__name__}, not {rules.name}")
    return value


def _games(asked_for: list[Any], rule_sets: Iterable[type[RuleSet]]) -> dict[str, type[RuleSet]]:
    games = dict(_BUILT_IN)
    for cls in (*asked_for, *listed("rule_sets", rule_sets, 1000)):
        if not (isinstance(cls, type) and issubclass(cls, RuleSet)):
            raise SetupError(f"rule_sets takes rule set classes, such as Gin, not {brief(cls)}.")
        check_decorated(cls)
        if games.setdefault(_game_id(cls), cls) is not cls:
            raise SetupError(f"Two of rule_sets have the game_id {cls.game_id!r}.")
    return games
