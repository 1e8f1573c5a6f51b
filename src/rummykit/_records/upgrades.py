"""Bringing an old record up to date, one format at a time, while it is still plain data.

An upgrade may be given anything. It changes what it recognises, and leaves the rest to be refused.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from rummykit._records.convert import bad_field

# Format 1 has only the English of a score item. These are the labels that 0.1.0 wrote.
_CODES = {
    "gin bonus": "gin.score.gin",
    "big gin bonus": "gin.score.big-gin",
    "undercut bonus": "gin.score.undercut",
    "knocker's deadwood": "gin.score.knocker",
    "defender's deadwood": "gin.score.defender",
    "doubled for spades": "gin.score.spades",
}


def _from_1(record: dict[str, Any], kind: str) -> None:
    if kind == "match":
        _add(record, resigned=None)
        for hand in _objects(record.get("hands")):
            # A hand that was won at the deal never reached the scores.
            _add(hand, counted=bool(hand.get("moves")) or hand.get("points") is None)
    if kind == "view":
        finished = len(list(_objects(record.get("outcomes"))))
        # Such a hand is not among the outcomes either.
        entered = record.get("outcome") is not None and bool(record.get("log"))
        number = finished if entered else finished + 1
        _add(record, hand_number=number, resigned=None, totals=None, bonuses=None, games=None)
    for outcome in [*_objects([record.get("outcome")]), *_objects(record.get("outcomes"))]:
        for item in _objects(outcome.get("items")):
            _add(item, message=_message(str(item.get("label"))))


def _message(label: str) -> dict[str, Any]:
    if found := re.fullmatch(r"seat ([1-9]?[0-9])'s deadwood", label):
        params = {"seat": {"seat": int(found[1])}}
        return {"code": "score.seats-deadwood", "params": params, "text": label}
    if label in _CODES:
        return {"code": _CODES[label], "params": {}, "text": label}
    return {"code": "text", "params": {"text": label}, "text": label}


def _from_2(record: dict[str, Any], kind: str) -> None:
    if kind == "state":
        _add(record, seed=None)
    if kind == "scorepad":
        _add(record, names=[])
        for hand in _objects(record.get("hands")):
            _add(hand, written=None, ending=None)


def _from_3(record: dict[str, Any], kind: str) -> None:
    if kind == "transcript":
        _add(record, title="", details=[], comments=[])
        for hand in _objects(record.get("hands")):
            _keep_bare_endings(hand)
    if kind in ("state", "view", "public_view"):
        _add(record, aside=[], dropped=[])


def _keep_bare_endings(hand: dict[str, Any]) -> None:
    """Until format 4, an unseen hand that named no last card had none: it was not face down."""
    dealt, entries = hand.get("hands"), list(_objects(hand.get("entries")))
    hands = enumerate(dealt if isinstance(dealt, list) else ())
    shown = [entry.get("seat") for entry in entries if entry.get("shown") is not None]
    unshown = [seat for seat, cards in hands if cards is None and seat not in shown]
    for entry in entries:
        if entry.get("move") in ("knock", "out") and entry.get("seat") in unshown:
            entry["move"] += " with no discard"


_UPGRADES = [_from_1, _from_2, _from_3]
FORMAT = len(_UPGRADES) + 1


def upgrade(record: dict[str, Any], version: int, kind: str) -> None:
    """Change the fields after a record's header, in place, to those of the current format."""
    for step in _UPGRADES[version - 1 :]:
        step(record, kind)


def _objects(items: object) -> Iterator[dict[str, Any]]:
    return (item for item in (items if isinstance(items, list) else ()) if isinstance(item, dict))


def _add(data: dict[str, Any], **fields: object) -> None:
    if early := [name for name in fields if name in data]:
        raise bad_field("", f"the field {early[0]!r} is unknown in its format")
    data.update(fields)
