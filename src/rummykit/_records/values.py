"""How each of the library's values is written, where that is not simply field by field."""

from __future__ import annotations

import enum
import re
from collections import ChainMap
from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from functools import cache, cached_property, partial
from operator import attrgetter
from typing import Any, TypeVar

import attrs

from rummykit._analysis.explain import Explanation
from rummykit._cards.card import Card
from rummykit._cards.hand import Hand
from rummykit._cards.shuffle import settle_seed
from rummykit._checks import as_int, brief
from rummykit._errors import RecordError, SetupError
from rummykit._hand.move_text import split_move
from rummykit._hand.moves import Move
from rummykit._hand.outcome import Ending, Outcome, ScoreItem
from rummykit._hand.position import Place
from rummykit._hand.rule_set import BUILT_IN, RuleSet
from rummykit._hand.score_sheet import ScoreRow
from rummykit._hand.table_meld import TableMeld
from rummykit._hand.view import LogEntry
from rummykit._hooks import SELDOM_SET
from rummykit._melds.arrangement import Arrangement
from rummykit._melds.meld import Meld
from rummykit._records.convert import CARDS, Converter, MeldCard, StandIn, bad_field, expect, fill
from rummykit._words.message import Message, is_seat, literal

T = TypeVar("T")
AnyEnding = Ending | enum.StrEnum


@attrs.frozen(slots=False)
class _Vocabulary:
    """The games whose own moves, endings and message codes the data being loaded may use."""

    games: Sequence[RuleSet | type[RuleSet]]

    @cached_property  # It is slow to make, and a match has no messages.
    def templates(self) -> Mapping[str, str]:
        rule_sets = [game for game in self.games if isinstance(game, RuleSet)]
        own = [rules.templates() for rules in rule_sets]
        return ChainMap(*map(dict, own), *_built_in_templates())


@cache
def _built_in_templates() -> list[dict[str, str]]:
    return [dict(game().templates()) for game in BUILT_IN.values()]


_VOCABULARY: ContextVar[_Vocabulary] = ContextVar("vocabulary")


def load_value(data: object, cls: type[T], games: Sequence[RuleSet | type[RuleSet]]) -> T:
    """Load plain data that may use these games' own moves, endings and message codes."""
    token = _VOCABULARY.set(_Vocabulary(games))
    try:
        return VALUES.from_data(data, cls)
    finally:
        _VOCABULARY.reset(token)


def _move(text: str) -> Move:
    own = [kind for game in _VOCABULARY.get().games for kind in game.move_types]
    return split_move(text, own).move()


def _ending(text: str) -> enum.StrEnum:
    own = [ending for game in _VOCABULARY.get().games for ending in game.endings]
    for ending in (*own, *Ending):
        if str(ending) == text:
            return ending
    raise RecordError(f"the game has no ending {brief(text)}")


def read_seed(text: str) -> int:
    """Read a seed, which is written as text because JavaScript would round so long a number."""
    if not re.fullmatch(r"-?[0-9]{1,160}", text):
        raise bad_field("seed", f"expected a whole number as text, not {brief(text)}")
    return settle_seed(int(text))


def _place(data: Any) -> Any:
    if data not in ("stock", "pile", "table", "aside") and as_int(data) not in range(52):
        raise RecordError(f"expected stock, pile, table, aside or a seat, not {brief(data)}")
    return data


class Params:
    """A message's parameters. A seat and a card are wrapped, to tell them from numbers and text."""


@attrs.frozen
class MessageRecord:
    """A Message. ``text`` is its English, for a reader that has no template for the code."""

    code: str
    params: Params
    text: str


def _write_param(name: str, value: Any) -> Any:
    if isinstance(value, tuple):
        return [_write_param(name, item) for item in value]
    if isinstance(value, Message):
        return VALUES.to_data(value)
    if isinstance(value, Card):
        return {"card": str(value)}
    if isinstance(value, str):
        return str.__str__(value)
    return {"seat": value} if is_seat(name) and isinstance(value, int) else value


def _load_param(name: str, data: Any) -> Any:
    match data:
        case list():
            return [_load_param(name, item) for item in data]
        case {"code": _}:
            return VALUES.from_data(data, Message, name)
        case {"card": str(card)} if len(data) == 1:
            return Card(card)
        case {"seat": seat} if len(data) == 1 and is_seat(name):
            return expect(seat, int)
    if type(data) in (str, float) or (type(data) is int and not is_seat(name)):
        return data
    raise RecordError(f"{brief(data)} cannot be a message's {brief(name)}")


def _load_message(record: Any) -> Message:
    """Word a message as this release does or, failing that, as it was when it was written."""
    as_written = literal(record.text)
    template = _VOCABULARY.get().templates.get(record.code, as_written)
    message = Message(record.code, template, **record.params)
    try:
        message.text()
    except SetupError:
        return Message(record.code, as_written, **record.params)
    return message


@attrs.frozen
class OutcomeRecord:
    """An Outcome."""

    ending: str
    winner: int | None
    knocker: int | None
    points: tuple[int, ...]
    payments: tuple[int | None, ...]
    items: tuple[ScoreItem, ...]
    arrangements: tuple[Arrangement, ...]
    dropped: tuple[int, ...] = attrs.field(default=(), metadata=SELDOM_SET)


def _load_outcome(record: OutcomeRecord) -> Outcome:
    players = len(record.arrangements)
    seats = {record.winner, record.knocker, *record.dropped, *(item.seat for item in record.items)}
    if not seats <= {None, *range(players)}:
        raise RecordError(f"it names a seat outside 0 to {players - 1}")
    if len(record.payments) != players:
        raise RecordError("each seat needs an arrangement and a payment")
    outcome = fill(Outcome, record, ending=_ending(record.ending))
    if outcome.points != record.points:
        raise RecordError("its items do not add up to its points")
    return outcome


def _load_item(record: Any) -> ScoreItem:
    return ScoreItem(record.seat, record.message, record.points)


def _load_explanation(record: Any) -> Explanation:
    told = Explanation(messages=record.messages)
    try:
        given = len(told.alternatives), told.rule, told.rule_text
    except (IndexError, KeyError, TypeError):
        given = None
    if given is None or given[:2] != (len(record.alternatives), record.rule):
        raise RecordError("its messages must give the alternatives and the rule")
    return told


def _fields(cls: type, load: Any = None, /, **types: Any) -> StandIn:
    """Write a value as an object with these of its attributes. By default, load it from them."""
    shape = attrs.make_class(cls.__name__, {name: attrs.field(type=types[name]) for name in types})
    by_name = load or (lambda record: cls(**attrs.asdict(record, recurse=False)))
    attributes = attrgetter(*types)
    return StandIn(shape, lambda value: shape(*attributes(value)), by_name)


VALUES = Converter(
    {
        **CARDS,
        Move: StandIn(str, str, _move),
        AnyEnding: StandIn(str, str, _ending),
        Place: StandIn(Any, lambda place: place, _place),
        Params: StandIn(
            Any,
            lambda params: {name: _write_param(name, value) for name, value in params.items()},
            lambda data: {name: _load_param(name, it) for name, it in expect(data, dict).items()},
        ),
        Message: StandIn(
            MessageRecord, lambda m: MessageRecord(m.code, m.params, m.text()), _load_message
        ),
        Outcome: StandIn(OutcomeRecord, partial(fill, OutcomeRecord), _load_outcome),
        LogEntry: _fields(LogEntry, seat=int, move=Move, cards=Hand),
        ScoreItem: _fields(ScoreItem, _load_item, seat=int, label=str, points=int, message=Message),
        ScoreRow: _fields(
            ScoreRow,
            hand_number=int,
            dealer=int,
            ending=AnyEnding,
            winner=int | None,
            points=tuple[int, ...],
            scores=tuple[int, ...],
        ),
        Explanation: _fields(
            Explanation,
            _load_explanation,
            what=str,
            alternatives=tuple[str, ...],
            rule=str,
            rule_text=str,
            messages=tuple[Message, ...],
        ),
    },
    few={Card, Hand, Meld, MeldCard, int, int | None, Arrangement, TableMeld, tuple[Card, Meld]},
)
"""For everything but options and ``extra``."""
