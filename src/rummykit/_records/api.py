"""The public calls."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias, TypeVar, cast

from rummykit._checks import MAX_SIZE
from rummykit._errors import RecordError
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.state import GameState
from rummykit._hand.view import PublicView, View
from rummykit._hooks import PlainData
from rummykit._match.match import Match
from rummykit._match.transcript import Transcript
from rummykit._records import envelope, schemas, strict_json
from rummykit._scoring.scorepad import Scorepad

Recordable: TypeAlias = GameState | Match | Scorepad | Transcript | View | PublicView | RuleSet
T = TypeVar("T", bound=Recordable)
P = TypeVar("P", bound=PlainData)


def to_json(value: Recordable) -> str:
    """Write a value as JSON that every later release will load; see :doc:`/reference/records`.

    **A saved state or match holds the hidden cards. Send a player only a view.**
    Anything else, or a value that could not be loaded again, raises :class:`RecordError`.

    >>> rk.to_json(rk.BoatHouseRum())[:58]
    '{"format": 4, "kind": "rules", "game": "boat_house_rum", "'
    """
    text = json.dumps(envelope.write_record(value))
    strict_json.check_size(len(text), MAX_SIZE)
    return text


# Callable is in these signatures only because mypy takes no abstract class for a type[T].


def from_json(
    text: str | bytes,
    cls: type[T] | Callable[..., T],
    *,
    rule_sets: Iterable[type[RuleSet]] = (),
    max_size: int = MAX_SIZE,
) -> T:
    """Load what :func:`to_json` wrote, as the class that it was written from.

    A match is replayed move by move and its scores are checked. To load a plug-in's game, list its
    class in ``rule_sets``: nothing named in a record is imported or run. A record that is damaged,
    inconsistent, longer than ``max_size`` or not a ``cls`` raises :class:`RecordError`, which says
    where. Lower ``max_size`` for records from strangers.

    >>> match = rk.Match.start(rk.Gin()).apply("draw")
    >>> rk.from_json(rk.to_json(match), rk.Match) == match
    True
    """
    return envelope.load_record(strict_json.parse(text, max_size), cast(type[T], cls), rule_sets)


def to_dict(value: PlainData) -> dict[str, Any]:
    """Write a value as dictionaries, lists, text, numbers, booleans and ``None``.

    It takes whatever :func:`to_json` does, and gives the same record. It also takes an event,
    transfer, message, explanation, outcome, arrangement or score sheet, and the coach's advice.
    Anything else raises :class:`RecordError`.

    >>> rk.to_dict(rk.arrange("4h 5h 6h Kc"))
    {'melds': [['4h', '5h', '6h']], 'laid_off': [], 'unmatched': ['Kc'], 'deadwood': 10}
    """
    if not isinstance(data := envelope.write_any(value), dict):
        raise RecordError(f"A {type(value).__name__} has no fields: write it with str().")
    return data


def from_dict(
    data: Mapping[str, Any],
    cls: type[P] | Callable[..., P],
    *,
    rule_sets: Iterable[type[RuleSet]] = (),
    max_size: int = MAX_SIZE,
) -> P:
    """Load what :func:`to_dict` wrote, with the checks of :func:`from_json`.

    ``data`` is a mapping, such as a database driver returns for a JSON column. A whole number may
    have come back as ``25.0`` or as a ``Decimal``. For text or bytes, use :func:`from_json`.

    >>> data = rk.to_dict(rk.Gin())
    >>> data["options"]["gin_bonus"] = 20.0
    >>> rk.from_dict(data, rk.Gin)
    Gin(gin_bonus=20)
    """
    parsed = strict_json.parse(strict_json.text_of(data, max_size), max_size, whole_floats=True)
    return envelope.load_any(parsed, cast(type[P], cls), rule_sets)


def json_schema(cls: type[PlainData] | Callable[..., PlainData]) -> dict[str, Any]:
    """Return the JSON Schema (2020-12) of what :func:`to_dict` writes for a class.

    For a game's class, ``options`` gives each option's range, default and description, which is
    enough to build a form. A class that :func:`to_dict` does not take raises :class:`RecordError`.

    >>> size = rk.json_schema(rk.Gin)["properties"]["options"]["properties"]["hand_size"]
    >>> size["minimum"], size["maximum"], size["default"]
    (3, 15, 10)
    """
    return schemas.document(cast(type, cls))
