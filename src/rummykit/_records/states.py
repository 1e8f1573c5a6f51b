"""States and views to records and back. A position is rebuilt, then compared with its record."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain
from typing import Any

import attrs

from rummykit._cards.card import Card
from rummykit._cards.hand import CardsLike
from rummykit._checks import brief, by_seat, check_seat, whole
from rummykit._engine.move_text import read_move
from rummykit._engine.outcome import Ending, Outcome, ScoreItem
from rummykit._engine.rule_set import RuleSet
from rummykit._engine.state import GameState
from rummykit._engine.table import TableMeld
from rummykit._engine.view import LogEntry, View
from rummykit._errors import RummyError
from rummykit._records import shapes
from rummykit._records.convert import bad_field, from_data, to_data


def _outcome_record(outcome: Outcome) -> shapes.OutcomeRecord:
    return shapes.OutcomeRecord(
        ending=str(outcome.ending),
        winner=outcome.winner,
        knocker=outcome.knocker,
        points=outcome.points,
        payments=outcome.payments,
        items=tuple(shapes.ItemRecord(*item) for item in outcome.items),
        arrangements=outcome.arrangements,
    )


def _face_up(at: GameState | View) -> dict[str, Any]:
    return {
        "turn": at.turn,
        "dealer": at.dealer,
        "phase": at.phase,
        "pile": at.pile,
        "table": tuple(shapes.TableRecord(m.meld, m.owner, m.laid_by) for m in at.table),
        "taken": at.taken,
        "known": at.known,
        "known_stock": at.known_stock,
        "extra": to_data(at.extra),
        "outcome": at.outcome and _outcome_record(at.outcome),
    }


def state_record(state: GameState) -> shapes.StateRecord:
    """Record a state."""
    return shapes.StateRecord(**_face_up(state), hands=state.hands, stock=state.stock)


def view_record(view: View) -> shapes.ViewRecord:
    """Record a view."""
    return shapes.ViewRecord(
        **_face_up(view),
        seat=view.seat,
        hand=view.hand,
        hand_sizes=view.hand_sizes,
        stock_size=view.stock_size,
        legal_moves=tuple(map(str, view.legal_moves())),
        scores=view.scores,
        winner=view.winner,
        move_count=view.move_count,
        log=tuple(shapes.LogRecord(seat, str(move), cards) for seat, move, cards in view.log),
        outcomes=tuple(map(_outcome_record, view.outcomes)),
    )


def load_state(record: shapes.StateRecord, rules: RuleSet) -> GameState:
    """Rebuild a state. Its outcome is scored afresh, not believed."""
    state = _position(record, rules, record.hands, record.stock)
    _compare(record, state_record(state), rules)
    return state


def load_view(record: shapes.ViewRecord, rules: RuleSet) -> View:
    """Rebuild a view, by way of a position with any cards in the hidden places."""
    seat = check_seat("seat", record.seat, rules.players)
    shown = list(by_seat("known", record.known, rules.players))
    shown[seat] = record.hand
    sizes = by_seat("hand_sizes", record.hand_sizes, rules.players)
    hands = [
        [*map(str, cards), *"?" * (whole("Each of hand_sizes", size, 0, 52) - len(cards))]
        for cards, size in zip(shown, sizes, strict=True)
    ]
    view = _position(record, rules, hands, record.known_stock).view(seat)
    if record.scores:
        view = _with_match(view, record)
    _compare(record, view_record(view), rules)
    return view


def _position(
    record: shapes.FaceUpRecord, rules: RuleSet, hands: Iterable[CardsLike], stock: tuple[Card, ...]
) -> GameState:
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
        table=[TableMeld(laid.meld, laid.owner, laid.laid_by) for laid in record.table],
        extra=from_data(record.extra, rules.extra_type, "extra"),
    )


def _with_match(view: View, record: shapes.ViewRecord) -> View:
    """Add what a match knows. Without the hidden cards it can be checked but not replayed."""
    rules = view.rules
    scores = by_seat("scores", record.scores, rules.players)
    outcomes = tuple(_load_outcome(past, rules, n) for n, past in enumerate(record.outcomes))
    if view.outcome is not None and outcomes[-1:] != (view.outcome,):
        raise bad_field("outcomes", "it must end with the outcome of this hand")
    winner = rules.match_winner(scores, outcomes)
    if winner is not None and not view.is_over:
        raise bad_field("scores", f"seat {winner} has won, so no hand would be in play")
    log = []
    for number, entry in enumerate(record.log):
        try:
            seat = check_seat("seat", entry.seat, rules.players)
            log.append(LogEntry(seat, read_move(entry.move, rules.move_types), entry.cards))
        except RummyError as error:
            raise bad_field(f"log[{number}]", error) from None
    return attrs.evolve(
        view,
        scores=scores,
        outcomes=outcomes,
        winner=winner,
        move_count=whole("move_count", record.move_count, len(log), 10**12),
        log=tuple(log),
    )


def _load_outcome(record: shapes.OutcomeRecord, rules: RuleSet, number: int) -> Outcome:
    path, players = f"outcomes[{number}]", rules.players
    endings = {str(ending): ending for ending in (*Ending, *rules.endings)}
    if record.ending not in endings:
        raise bad_field(path, f"{rules.name} has no ending {brief(record.ending)}")
    seats = {record.winner, record.knocker, *(item.seat for item in record.items)}
    if not seats <= {None, *range(players)}:
        raise bad_field(path, f"it names a seat outside 0 to {players - 1}")
    if {len(record.arrangements), len(record.payments)} != {players} or sum(record.payments) != 0:
        raise bad_field(path, "each seat needs an arrangement, and payments must sum to zero")
    cards = [
        card
        for shown in record.arrangements
        for card in chain(*shown.melds, (card for card, _ in shown.laid_off), shown.unmatched)
    ]
    if len(set(cards)) < len(cards):
        raise bad_field(path, "a card is in two places")
    for shown in record.arrangements:
        if shown.deadwood != rules.meld_rules.value(shown.unmatched):
            raise bad_field(path, f"'{shown.unmatched}' does not count {shown.deadwood}")
    outcome = Outcome(
        ending=endings[record.ending],
        winner=record.winner,
        knocker=record.knocker,
        arrangements=record.arrangements,
        items=[ScoreItem(item.seat, item.label, item.points) for item in record.items],
        payments=record.payments,
    )
    if outcome.points != record.points:
        raise bad_field(path, "its items do not add up to its points")
    return outcome


def _compare(given: attrs.AttrsInstance, rebuilt: attrs.AttrsInstance, rules: RuleSet) -> None:
    for field in attrs.fields(type(given)):
        said, found = to_data(getattr(given, field.name)), to_data(getattr(rebuilt, field.name))
        if _as_lists(said) != _as_lists(found):
            cause = f"by the rest of the record and the rules of {rules.name} it is {brief(found)}"
            raise bad_field(field.name, cause)


def _as_lists(data: Any) -> Any:
    """Make data comparable with data read from JSON, which has no tuples."""
    if isinstance(data, dict):
        return {key: _as_lists(value) for key, value in data.items()}
    return [_as_lists(item) for item in data] if isinstance(data, list | tuple) else data
