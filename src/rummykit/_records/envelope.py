"""What every record starts with: its format, its kind, its game and that game's options."""

from __future__ import annotations

import functools
import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

import attrs

from rummykit._cards.hand import Hand, labels
from rummykit._checks import brief, listed
from rummykit._errors import RecordError, RummyError, SetupError
from rummykit._games.boat_house import BoatHouseRum
from rummykit._games.gin.gin_rummy import Gin
from rummykit._games.gin.straight_gin import StraightGin
from rummykit._hand.moves import Move
from rummykit._hand.outcome import Outcome
from rummykit._hand.rule_set import RuleSet, check_decorated, check_rules
from rummykit._hand.score_sheet import ScoreSheet
from rummykit._hand.state import GameState
from rummykit._hand.view import PublicView, View
from rummykit._hooks import PlainData
from rummykit._match import Match
from rummykit._records import matches, shapes, states, strict_json, views
from rummykit._records.convert import PLUG_IN, bad_field, has_fields
from rummykit._records.upgrades import FORMAT, upgrade
from rummykit._records.values import VALUES, reading
from rummykit._scoring.scorepad import Scorepad

T = TypeVar("T")

_BUILT_IN: dict[str, type[RuleSet]] = {cls.game_id: cls for cls in (Gin, StraightGin, BoatHouseRum)}


class Kind(NamedTuple):
    """One kind of record."""

    name: str
    cls: type
    shape: type
    record: Callable[[Any], object]
    load: Callable[[Any, RuleSet], object]


_KINDS = [
    Kind("state", GameState, shapes.StateRecord, states.state_record, states.load_state),
    Kind("view", View, shapes.ViewRecord, views.view_record, views.load_view),
    Kind("public_view", PublicView, shapes.PublicViewRecord, views.view_record, views.load_view),
    Kind("match", Match, shapes.MatchRecord, matches.match_record, matches.load_match),
    Kind("scorepad", Scorepad, shapes.ScorepadRecord, matches.pad_record, matches.load_pad),
    Kind("rules", RuleSet, shapes.RulesRecord, lambda _: shapes.RulesRecord(), lambda _, r: r),
]


def kind_of(cls: object) -> Kind | None:
    """Return the kind of record that holds a class, if it is stored as one."""
    return next((k for k in _KINDS if isinstance(cls, type) and issubclass(cls, k.cls)), None)


def _kind_needed(cls: object) -> Kind:
    if (kind := kind_of(cls)) is None:
        raise RecordError(
            "A record holds a GameState, Match, Scorepad, View, PublicView or rule set, "
            f"not {brief(cls)}."
        )
    return kind


def written_as(cls: object) -> Any:
    """Return the type by which a value that is no record is written."""
    if isinstance(cls, type) and issubclass(cls, PlainData):
        if issubclass(cls, Move):
            return Move
        if cls in VALUES.stand_ins or has_fields(cls):
            return cls
    raise RecordError(
        "Plain data is made of records, events, messages, explanations, outcomes, arrangements, "
        f"score sheets and advice, not of {brief(cls)}."
    )


def _game_id(cls: type[RuleSet]) -> str:
    """Return a class's id, unless records under that id would load as some other game."""
    if "game_id" not in vars(cls) or _BUILT_IN.get(cls.game_id, cls) is not cls:
        raise RecordError(f"{cls.__name__} needs a game_id of its own to be saved or loaded.")
    return cls.game_id


def write(value: object) -> str:
    """Write a record as text."""
    text = json.dumps(_record(value))
    strict_json.check_size(text)
    return text


def as_data(value: object) -> Any:
    """Write a record, or any other value, as plain data."""
    return (
        _record(value) if kind_of(type(value)) else VALUES.to_data(value, written_as(type(value)))
    )


def as_dict(value: object) -> dict[str, Any]:
    """Write a value that has fields."""
    if not isinstance(data := as_data(value), dict):
        raise RecordError(f"A {type(value).__name__} has no fields: write it with str().")
    return data


def _record(value: Any) -> dict[str, Any]:
    kind = _kind_needed(type(value))
    rules = check_rules(value) if isinstance(value, RuleSet) else value.rules
    game, options = _game_id(type(rules)), _checked_data("options", rules, type(rules))
    data: dict[str, Any] = attrs.asdict(shapes.Header(FORMAT, kind.name, game, options))
    data |= VALUES.to_data(kind.record(value))
    if "extra" in data:
        data["extra"] = _checked_data("extra", value.extra, rules.extra_type)
    return data


def _checked_data(name: str, value: object, cls: type) -> Any:
    """Write a part whose types a plug-in chose, finding any loss before it is stored."""
    try:
        data = json.loads(json.dumps(PLUG_IN.to_data(value), allow_nan=False))
        loaded: object = PLUG_IN.from_data(data, cls, name)
    except (TypeError, ValueError) as error:
        raise RecordError(f"The {name} must be plain data of the declared types. {error}") from None
    if loaded != value:
        raise RecordError(f"The {name} would load as {brief(loaded)}, not as {brief(value)}.")
    return data


def load(data: Any, cls: type[T], rule_sets: Iterable[type[RuleSet]]) -> T:
    """Load a record, or any other value, from plain data that is the caller's to change."""
    if kind_of(cls):
        return read(data, cls, rule_sets)
    with reading(_games([], rule_sets).values(), _built_in_templates()):
        value = VALUES.from_data(data, written_as(cls))
    if not isinstance(value, cls):
        raise RecordError(f"Expected a {cls.__name__}, not {brief(value)}.")
    if isinstance(value, ScoreSheet):
        _check_seats(value, len(value.totals))
    if isinstance(value, Outcome):
        melded = [card for shown in value.arrangements for meld in shown.melds for card in meld]
        if twice := [card for card in Hand(set(melded)) if melded.count(card) > 1]:
            raise RecordError(f"{labels(twice)} cannot be in two places.")
    return value


def _check_seats(sheet: ScoreSheet, players: int) -> None:
    figures = [sheet.carried_in, sheet.totals, sheet.payments, *(row.points for row in sheet.rows)]
    strays = [item for item in sheet.bonuses if item.seat not in range(players)]
    if strays or {*map(len, figures)} != {players} or (sheet.games and players != 2):
        raise RecordError(f"The sheet's figures are not all for {players} seats.")
    for game in sheet.games:
        _check_seats(game, players)


@functools.cache
def _built_in_templates() -> Mapping[str, str]:
    books = [game().templates() for game in _BUILT_IN.values()]
    return {code: template for book in books for code, template in book.items()}


def read(data: dict[str, Any], cls: type[T], rule_sets: Iterable[type[RuleSet]]) -> T:
    """Load a record as the class that the caller expects."""
    kind = _kind_needed(cls)
    games = _games([cls] if issubclass(cls, RuleSet) and "game_id" in vars(cls) else [], rule_sets)
    version = data.get("format")
    if type(version) is int and version > FORMAT:
        raise RecordError(
            f"The record is format {version}; upgrade rummykit, which reads {FORMAT}."
        )
    start = {key: data.pop(key) for key in attrs.fields_dict(shapes.Header) if key in data}
    header = VALUES.from_data(start, shapes.Header)
    if header.format < 1:
        raise bad_field("format", f"formats are numbered from 1, not {header.format}")
    if header.kind != kind.name:
        raise bad_field("kind", f"expected {kind.name!r}, not {brief(header.kind)}")
    if header.game not in games:
        known = ", ".join(games)
        cause = f"{brief(header.game)} is not one of {known}; pass a plug-in's class in rule_sets"
        raise bad_field("game", cause)
    rules = PLUG_IN.from_data(header.options, games[header.game], "options")
    upgrade(data, header.format, header.kind)
    # A plug-in that is older than the method may have something else under its name.
    own = rules.templates() if callable(rules.templates) else {}
    with reading([rules], {**_built_in_templates(), **own}):
        record: object = VALUES.from_data(data, kind.shape)
    try:
        value = kind.load(record, rules)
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
