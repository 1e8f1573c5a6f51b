"""States to records and back. A position is rebuilt, then compared with its record."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeVar

import attrs

from rummykit._cards.card import Card
from rummykit._cards.hand import CardsLike, Hand
from rummykit._checks import brief
from rummykit._hand.outcome import Outcome
from rummykit._hand.position import FaceUp
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.state import GameState
from rummykit._hand.table_meld import TableMeld
from rummykit._records.convert import PLUG_IN, bad_field, fields_of, fill
from rummykit._records.values import VALUES, OutcomeRecord, read_seed

T = TypeVar("T")


@attrs.frozen
class FaceUpRecord:
    """What a state and a view have in common."""

    turn: int
    dealer: int
    phase: str
    pile: tuple[Card, ...]
    table: tuple[TableMeld, ...]
    aside: tuple[Card, ...]
    dropped: tuple[int, ...]
    taken: Hand
    known: tuple[Hand, ...]
    known_stock: tuple[Card, ...]
    extra: Any
    outcome: OutcomeRecord | None


@attrs.frozen
class StateRecord(FaceUpRecord):
    """A GameState. ``seed`` orders its reshuffles, and is None if the game has none."""

    hands: tuple[Hand, ...]
    stock: tuple[Card, ...]
    seed: str | None


def fill_position(shape: type[T], at: FaceUp, **given: object) -> T:
    """Fill in the shape of a state or a view."""
    extra = PLUG_IN.to_checked_data(at.extra, at.rules.extra_type, "extra")
    outcome = at.outcome and fill(OutcomeRecord, at.outcome)
    return fill(shape, at, extra=extra, outcome=outcome, **given)


def state_record(state: GameState) -> StateRecord:
    """Record a state."""
    seed = str(state._seed) if state.rules._may_reshuffle() else None
    return fill_position(StateRecord, state, seed=seed)


def load_state(record: StateRecord, rules: RuleSet) -> GameState:
    """Rebuild a state. Its outcome is scored afresh, not believed."""
    seed = None if record.seed is None else read_seed(record.seed)
    state = position(record, rules, record.hands, record.stock, seed)
    rebuilt = state_record(state)
    compare(record, attrs.evolve(rebuilt, seed=None) if seed is None else rebuilt, rules)
    return state


def position(
    record: FaceUpRecord,
    rules: RuleSet,
    hands: Iterable[CardsLike],
    stock: tuple[Card, ...],
    seed: int | None = 0,
) -> GameState:
    """Set up the position that a record describes, with these cards in the hands and the stock."""
    places = face_up(record, rules)
    return GameState.from_position(rules, hands=hands, stock=stock, seed=seed, **places)


def face_up(record: FaceUpRecord, rules: RuleSet) -> dict[str, Any]:
    """Return what every seat sees of a recorded position, as ``from_position`` takes it."""
    return {
        "pile": record.pile,
        "turn": record.turn,
        "dealer": record.dealer,
        "phase": record.phase,
        "known": record.known,
        "known_stock": bool(record.known_stock),
        "taken": record.taken,
        "table": record.table,
        "aside": record.aside,
        "dropped": record.dropped,
        "extra": PLUG_IN.from_data(record.extra, rules.extra_type, "extra"),
    }


def wordless(outcome: Outcome | OutcomeRecord) -> OutcomeRecord:
    """Return an outcome without its labels, which are not compared since they may be reworded."""
    items = tuple(item._replace(label="") for item in outcome.items)
    return fill(OutcomeRecord, outcome, items=items)


def compare(given: Any, rebuilt: Any, rules: RuleSet) -> None:
    """Refuse a record that differs from the one that its own position would give."""
    for name, cls in fields_of(given.__class__).items():
        said, found = getattr(given, name), getattr(rebuilt, name)
        if name == "extra":  # It was loaded as it stands, but may lack a field that was added.
            continue
        if isinstance(said, OutcomeRecord) and isinstance(found, OutcomeRecord):
            said, found = wordless(said), wordless(found)
        if said != found:
            shown = brief(VALUES.to_data(getattr(rebuilt, name), cls))
            cause = f"by the rest of the record and the rules of {rules.name} it is {shown}"
            raise bad_field(name, cause)
