"""How each of the library's values is written, where that is not simply field by field."""

from __future__ import annotations

import enum
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

import attrs

from rummykit._analysis.explain import Explanation
from rummykit._cards.card import Card
from rummykit._cards.hand import Hand
from rummykit._checks import as_int, brief
from rummykit._errors import RecordError, SetupError
from rummykit._hand.move_text import split_move
from rummykit._hand.moves import Move
from rummykit._hand.outcome import Ending, Outcome, ScoreItem
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.score_sheet import ScoreRow
from rummykit._hand.table_meld import TableMeld
from rummykit._hand.view import LogEntry
from rummykit._history.transfers import Place
from rummykit._melds.arrangement import Arrangement
from rummykit._melds.meld import Meld
from rummykit._records.convert import CARDS, Converter, StandIn, expect
from rummykit._words import narration
from rummykit._words.message import Message, is_seat, literal

AnyEnding = Ending | enum.StrEnum


class _Vocabulary(NamedTuple):
    """The words that a game adds, without which its values cannot be read."""

    move_types: tuple[type[Move], ...]
    endings: Mapping[str, enum.StrEnum]
    templates: Mapping[str, str]


_VOCABULARY: ContextVar[_Vocabulary] = ContextVar("vocabulary")


@contextmanager
def reading(
    games: Iterable[RuleSet | type[RuleSet]], templates: Mapping[str, str]
) -> Iterator[None]:
    """Read values in the words of these games."""
    games = list(games)
    moves = tuple(kind for game in games for kind in game.move_types)
    endings = {str(end): end for end in (*Ending, *(end for game in games for end in game.endings))}
    token = _VOCABULARY.set(_Vocabulary(moves, endings, templates))
    try:
        yield
    finally:
        _VOCABULARY.reset(token)


def _move(text: str) -> Move:
    return split_move(text, _VOCABULARY.get().move_types).move()


def _ending(text: str) -> enum.StrEnum:
    if (ending := _VOCABULARY.get().endings.get(text)) is None:
        raise RecordError(f"the game has no ending {brief(text)}")
    return ending


def _place(data: Any) -> Any:
    if data not in ("stock", "pile", "table") and as_int(data) not in range(52):
        raise RecordError(f"expected stock, pile, table or a seat, not {brief(data)}")
    return data


class Params:
    """A message's parameters. A seat and a card are wrapped, to tell them from numbers and text."""


@attrs.frozen
class MessageRecord:
    """A Message. Its text is there for whoever lacks its template."""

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
class ItemRecord:
    """A ScoreItem. Its label is its message in English."""

    seat: int
    label: str
    points: int
    message: Message


@attrs.frozen
class OutcomeRecord:
    """An Outcome."""

    ending: str
    winner: int | None
    knocker: int | None
    points: tuple[int, ...]
    payments: tuple[int, ...]
    items: tuple[ScoreItem, ...]
    arrangements: tuple[Arrangement, ...]


def outcome_record(outcome: Outcome) -> OutcomeRecord:
    """Record an outcome."""
    return OutcomeRecord(
        ending=str(outcome.ending),
        winner=outcome.winner,
        knocker=outcome.knocker,
        points=outcome.points,
        payments=outcome.payments,
        items=outcome.items,
        arrangements=outcome.arrangements,
    )


def _load_outcome(record: OutcomeRecord) -> Outcome:
    players = len(record.arrangements)
    seats = {record.winner, record.knocker, *(item.seat for item in record.items)}
    if not seats <= {None, *range(players)}:
        raise RecordError(f"it names a seat outside 0 to {players - 1}")
    if len(record.payments) != players:
        raise RecordError("each seat needs an arrangement and a payment")
    outcome = Outcome(
        ending=_ending(record.ending),
        winner=record.winner,
        knocker=record.knocker,
        arrangements=record.arrangements,
        items=record.items,
        payments=record.payments,
    )
    if outcome.points != record.points:
        raise RecordError("its items do not add up to its points")
    return outcome


@attrs.frozen
class RowRecord:
    """A ScoreRow."""

    hand_number: int
    dealer: int
    ending: AnyEnding
    winner: int | None
    points: tuple[int, ...]
    scores: tuple[int, ...]


@attrs.frozen
class TableRecord:
    """A TableMeld."""

    meld: Meld
    owner: int
    laid_by: tuple[int, ...]


@attrs.frozen
class LogRecord:
    """A LogEntry."""

    seat: int
    move: str
    cards: Hand


@attrs.frozen
class ExplanationRecord:
    """An Explanation."""

    what: str
    alternatives: tuple[str, ...]
    rule: str
    rule_text: str
    messages: tuple[Message, ...]


def _load_explanation(record: ExplanationRecord) -> Explanation:
    told = [message for message in record.messages if not message.code.startswith("explain.")]
    rest = {message.code: message.params for message in record.messages}
    try:
        instead = rest["explain.instead"]["parts"] if record.alternatives else ()
        return Explanation(
            what=str(narration.say("explain.sentences", parts=told)),
            alternatives=tuple(map(str, instead)),
            rule=record.rule,
            rule_text=str(rest["explain.rule"]["statement"]),
        )
    except (KeyError, TypeError):
        raise RecordError("its messages must give the alternatives and the rule") from None


def _by_name(shape: type, load: Any) -> StandIn:
    """Stand in for a value that has an attribute for each of the shape's fields."""
    names = list(attrs.fields_dict(shape))
    return StandIn(shape, lambda value: shape(*[getattr(value, name) for name in names]), load)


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
        ScoreItem: _by_name(ItemRecord, lambda r: ScoreItem(r.seat, str(r.message), r.points)),
        Outcome: StandIn(OutcomeRecord, outcome_record, _load_outcome),
        ScoreRow: _by_name(RowRecord, lambda r: ScoreRow(*attrs.astuple(r, recurse=False))),
        TableMeld: _by_name(TableRecord, lambda r: TableMeld(r.meld, r.owner, r.laid_by)),
        LogEntry: StandIn(
            LogRecord,
            lambda entry: LogRecord(entry.seat, str(entry.move), entry.cards),
            lambda r: LogEntry(r.seat, _move(r.move), r.cards),
        ),
        Explanation: _by_name(ExplanationRecord, _load_explanation),
    },
    few={Card, Hand, Meld, int, Arrangement, TableMeld, tuple[Card, Meld]},
)
"""For everything but options and ``extra``."""
