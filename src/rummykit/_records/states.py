"""States to records and back. A position is rebuilt, then compared with its record."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import attrs

from rummykit._cards.card import Card
from rummykit._cards.hand import CardsLike
from rummykit._checks import brief
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.state import GameState
from rummykit._hand.view import Observed
from rummykit._records import shapes
from rummykit._records.convert import PLUG_IN, bad_field, fields_of
from rummykit._records.values import VALUES, OutcomeRecord, outcome_record


def face_up(at: GameState | Observed) -> dict[str, Any]:
    """Record what a state and a view have in common."""
    plain = "turn", "dealer", "phase", "pile", "table", "taken", "known", "known_stock"
    return {name: getattr(at, name) for name in plain} | {
        "extra": PLUG_IN.to_data(at.extra),
        "outcome": at.outcome and outcome_record(at.outcome),
    }


def state_record(state: GameState) -> shapes.StateRecord:
    """Record a state."""
    return shapes.StateRecord(**face_up(state), hands=state.hands, stock=state.stock)


def load_state(record: shapes.StateRecord, rules: RuleSet) -> GameState:
    """Rebuild a state. Its outcome is scored afresh, not believed."""
    state = position(record, rules, record.hands, record.stock)
    compare(record, state_record(state), rules)
    return state


def position(
    record: shapes.FaceUpRecord, rules: RuleSet, hands: Iterable[CardsLike], stock: tuple[Card, ...]
) -> GameState:
    """Set up the position that a record describes, with these cards in the hands and the stock."""
    return GameState.from_position(
        rules,
        hands=hands,
        pile=record.pile,
        stock=stock,
        turn=record.turn,
        seed=0,
        dealer=record.dealer,
        phase=record.phase,
        known=record.known,
        known_stock=bool(record.known_stock),
        taken=record.taken,
        table=record.table,
        extra=PLUG_IN.from_data(record.extra, rules.extra_type, "extra"),
    )


def wordless(outcome: OutcomeRecord) -> OutcomeRecord:
    """Blank an outcome's labels, on whose wording no record may depend."""
    return attrs.evolve(outcome, items=tuple(item._replace(label="") for item in outcome.items))


def compare(given: Any, rebuilt: Any, rules: RuleSet) -> None:
    """Refuse a record that differs from the one that its own position would give."""
    for name, cls, _ in fields_of(given.__class__):
        said, found = getattr(given, name), getattr(rebuilt, name)
        if name == "extra":  # It was loaded as it stands, but may lack a field that was added.
            continue
        if isinstance(said, OutcomeRecord) and isinstance(found, OutcomeRecord):
            said, found = wordless(said), wordless(found)
        if said != found:
            shown = brief(VALUES.to_data(getattr(rebuilt, name), cls))
            cause = f"by the rest of the record and the rules of {rules.name} it is {shown}"
            raise bad_field(name, cause)
