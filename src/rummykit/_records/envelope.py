"""What every record starts with: its format, its kind, its game and that game's options."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

import attrs

from rummykit._checks import brief
from rummykit._errors import RecordError, RummyError
from rummykit._hand.game_ids import game_classes, game_id_of
from rummykit._hand.moves import Move
from rummykit._hand.rule_set import RuleSet, check_rules
from rummykit._hand.score_sheet import ScoreSheet
from rummykit._hand.state import GameState
from rummykit._hand.view import PublicView, View
from rummykit._hooks import PlainData
from rummykit._match.match import Match
from rummykit._match.transcript import Transcript
from rummykit._records import matches, pads, states, transcripts, views
from rummykit._records.convert import PLUG_IN, bad_field, has_fields
from rummykit._records.upgrades import FORMAT, upgrade
from rummykit._records.values import VALUES, load_value
from rummykit._scoring.scorepad import Scorepad

T = TypeVar("T")


@attrs.frozen
class Header:
    """What every record starts with."""

    format: int
    kind: str
    game: str
    options: Any


@attrs.frozen
class RulesRecord:
    """A rule set, which has nothing after the header."""


class Kind(NamedTuple):
    """One kind of record: the class that it holds, its shape, and how it is written and loaded."""

    name: str
    cls: type
    shape: type
    record: Callable[[Any], object]
    load: Callable[[Any, RuleSet], object]


_KINDS = [
    Kind("state", GameState, states.StateRecord, states.state_record, states.load_state),
    Kind("view", View, views.ViewRecord, views.view_record, views.load_view),
    Kind("public_view", PublicView, views.PublicViewRecord, views.view_record, views.load_view),
    Kind("match", Match, matches.MatchRecord, matches.match_record, matches.load_match),
    Kind("scorepad", Scorepad, pads.ScorepadRecord, pads.pad_record, pads.load_pad),
    Kind(
        "transcript",
        Transcript,
        transcripts.TranscriptRecord,
        transcripts.transcript_record,
        transcripts.load_transcript,
    ),
    Kind("rules", RuleSet, RulesRecord, lambda _: RulesRecord(), lambda _, r: r),
]


def kind_of(cls: object) -> Kind | None:
    """Return the kind of record that holds a class, if it is stored as one."""
    return next((k for k in _KINDS if isinstance(cls, type) and issubclass(cls, k.cls)), None)


def _kind_needed(cls: object) -> Kind:
    if (kind := kind_of(cls)) is None:
        raise RecordError(
            "A record holds a GameState, Match, Scorepad, Transcript, View, PublicView or rule "
            f"set, not {brief(cls)}."
        )
    return kind


def written_as(cls: object) -> Any:
    """Return the type under which a value that has no header is written."""
    if isinstance(cls, type) and issubclass(cls, PlainData):
        if issubclass(cls, Move):
            return Move
        if cls in VALUES.stand_ins or has_fields(cls):
            return cls
    raise RecordError(
        "Plain data is made of records, events, messages, explanations, outcomes, arrangements, "
        f"score sheets and advice, not of {brief(cls)}."
    )


def write_any(value: object) -> Any:
    """Write a record, or any other value, as plain data."""
    if kind_of(type(value)):
        return write_record(value)
    return VALUES.to_data(value, written_as(type(value)))


def write_record(value: Any) -> dict[str, Any]:
    """Write a value's header, and then the fields of its kind."""
    kind = _kind_needed(type(value))
    rules = check_rules(value) if isinstance(value, RuleSet) else value.rules
    game, options = game_id_of(type(rules)), PLUG_IN.to_checked_data(rules, type(rules), "options")
    header = attrs.asdict(Header(FORMAT, kind.name, game, options))
    return {**header, **VALUES.to_data(kind.record(value))}


def load_any(data: Any, cls: type[T], rule_sets: Iterable[type[RuleSet]]) -> T:
    """Load a record, or any other value. The data may be changed in place."""
    if kind_of(cls):
        return load_record(data, cls, rule_sets)
    value = load_value(data, written_as(cls), [*game_classes(rule_sets).values()])
    if not isinstance(value, cls):
        raise RecordError(f"Expected a {cls.__name__}, not {brief(value)}.")
    if isinstance(value, ScoreSheet):
        _check_seats(value, len(value.totals))
    return value


def _check_seats(sheet: ScoreSheet, players: int) -> None:
    figures = [sheet.carried_in, sheet.totals, sheet.payments, *(row.points for row in sheet.rows)]
    strays = [item for item in sheet.bonuses if item.seat not in range(players)]
    if strays or {*map(len, figures)} != {players} or (sheet.games and players != 2):
        raise RecordError(f"The sheet's figures are not all for {players} seats.")
    for game in sheet.games:
        _check_seats(game, players)


def load_record(data: dict[str, Any], cls: type[T], rule_sets: Iterable[type[RuleSet]]) -> T:
    """Load a record as the class that the caller expects."""
    kind = _kind_needed(cls)
    asked_for = [cls] if issubclass(cls, RuleSet) and "game_id" in vars(cls) else []
    games = game_classes(rule_sets, *asked_for)
    version = data.get("format")
    if type(version) is int and version > FORMAT:
        raise RecordError(
            f"The record is format {version}; upgrade rummykit, which reads {FORMAT}."
        )
    start = {key: data.pop(key) for key in attrs.fields_dict(Header) if key in data}
    header = VALUES.from_data(start, Header)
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
    record: object = load_value(data, kind.shape, [rules])
    try:
        value = kind.load(record, rules)
    except RecordError:
        raise
    except RummyError as error:
        raise RecordError(f"The record is of an impossible {kind.name}: {error}") from None
    if not isinstance(value, cls):
        raise bad_field("game", f"expected {cls.__name__}, not {rules.name}")
    return value
