"""Views to records and back. Without the hidden cards, a match can be checked but not replayed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import attrs

from rummykit._cards.hand import NO_CARDS, Hand
from rummykit._checks import by_seat, check_seat, whole
from rummykit._hand.chosen import describe, with_blanks
from rummykit._hand.moves import GoOut, Knock
from rummykit._hand.outcome import Outcome, ScoreItem, add_up, plus
from rummykit._hand.rule_set import FINAL_PHASES, RuleSet, has_one_pack
from rummykit._hand.score_sheet import ScoreSheet
from rummykit._hand.state import unscored
from rummykit._hand.view import LogEntry, Observed, PublicView, View, view_of
from rummykit._hand.viewer import SPECTATOR, Spectator
from rummykit._match.stand_ins import deck_places
from rummykit._records.convert import bad_field
from rummykit._records.states import (
    FaceUpRecord,
    compare,
    face_up,
    fill_position,
    position,
    wordless,
)
from rummykit._scoring.ledger import Ledger
from rummykit._scoring.scorepad import Scorepad, dealer_after


@attrs.frozen
class PublicViewRecord(FaceUpRecord):
    """A PublicView."""

    hand_sizes: tuple[int, ...]
    stock_size: int
    scores: tuple[int, ...]
    winner: int | None
    move_count: int
    log: tuple[LogEntry, ...]
    outcomes: tuple[Outcome, ...]
    hand_number: int
    resigned: int | None
    totals: tuple[int, ...] | None
    bonuses: tuple[ScoreItem, ...] | None
    games: tuple[ScoreSheet, ...] | None


@attrs.frozen
class ViewRecord(PublicViewRecord):
    """A View."""

    seat: int
    hand: Hand
    legal_moves: tuple[str, ...]


def view_record(view: View | PublicView) -> PublicViewRecord:
    """Record a view of either kind."""
    if isinstance(view, PublicView):
        return fill_position(PublicViewRecord, view)
    return fill_position(ViewRecord, view, legal_moves=tuple(map(str, view.legal_moves())))


def load_view(record: PublicViewRecord, rules: RuleSet) -> View | PublicView:
    """Rebuild a view, by way of a position with any cards in the hidden places."""
    shown, seat = list(by_seat("known", record.known, rules.players)), None
    if isinstance(record, ViewRecord):
        seat = check_seat("seat", record.seat, rules.players)
        shown[seat] = record.hand
    hands, viewer = with_blanks(shown, record.hand_sizes), SPECTATOR if seat is None else seat
    view = _as_noted(record, rules, hands, viewer)
    view = view or position(record, rules, hands, record.known_stock).view(viewer)
    if record.scores:
        view = attrs.evolve(view, **_of_match(view, record))
        if isinstance(view, View) and view.resigned is not None:
            view = attrs.evolve(view, moves=())
        # Labels may have been reworded since it was saved.
        record = attrs.evolve(record, outcomes=view.outcomes, bonuses=view.bonuses)
    lacking = [name for name in ("totals", "bonuses", "games") if getattr(record, name) is None]
    record = attrs.evolve(record, **{name: getattr(view, name) for name in lacking})
    compare(record, view_record(view), rules)
    return view


def _as_noted(
    record: PublicViewRecord, rules: RuleSet, hands: list[list[str]], viewer: int | Spectator
) -> View | PublicView | None:
    """Rebuild a transcript's view that lacks cards which were face up, or return ``None``.

    No position gives such a view, so the rule set can neither check it nor score it.
    """
    has_moves = isinstance(record, ViewRecord) and record.legal_moves
    is_bare = any(entry.move in (Knock(), GoOut()) for entry in record.log)
    if not record.scores or (has_moves and not is_bare):
        return None
    at = describe(rules, hands=hands, stock=record.known_stock, seed=0, **face_up(record, rules))
    outcome = record.outcomes[-1] if record.outcome and record.outcomes else None
    is_unshown = at.known != record.known
    is_written = outcome and not any(shown.cards for shown in outcome.arrangements)
    lacks_upcard = not (record.log or record.pile) and deck_places(rules, at.dealer)[1]
    is_face_down = is_bare and len(at.stock) == record.stock_size + 1
    if not (is_unshown or is_written or lacks_upcard or is_face_down):
        return None
    if outcome and at.phase not in FINAL_PHASES:
        raise bad_field("outcome", f"a hand has none in phase {at.phase!r}")
    at._stock = at.stock[: len(at.stock) - is_face_down]
    state = unscored(at)
    view = view_of(state, viewer, state.legal_moves() if has_moves and viewer == at.turn else ())
    return attrs.evolve(view, known=record.known, outcome=outcome)


def _of_match(view: Observed, record: PublicViewRecord) -> dict[str, Any]:
    """Check a record's match fields, and return them as the view's."""
    rules = view.rules
    scores = by_seat("scores", record.scores, rules.players)
    outcomes = _outcomes(view, record)
    for number, entry in enumerate(record.log):
        _check_seats([entry], rules.players, f"log[{number}]")
    dealers = _dealers(view, outcomes) if record.games is None else None
    ledger = Ledger.resume(rules, scores, outcomes, dealers or [0] * len(outcomes))
    if ledger.winner is not None and not view.is_over:
        raise bad_field("scores", f"seat {ledger.winner} has won, so no hand would be in play")
    if record.resigned is not None:
        if ledger.is_over:
            raise bad_field("resigned", "the match was already over")
        ledger = ledger.resigned_by(rules, check_seat("resigned", record.resigned, rules.players))
    least = len(outcomes) + (not view.is_over)
    return _settled(Scorepad(rules, ledger, view.dealer), record, dealers is not None) | {
        "scores": ledger.scores,
        "outcomes": outcomes,
        "winner": ledger.winner,
        "resigned": ledger.resigned,
        "hand_number": whole("hand_number", record.hand_number, max(least, 1), 10**12),
        "move_count": whole("move_count", record.move_count, len(record.log), 10**12),
        "log": record.log,
    }


def _outcomes(view: Observed, record: PublicViewRecord) -> tuple[Outcome, ...]:
    rules, outcomes = view.rules, record.outcomes
    for number, outcome in enumerate(outcomes):
        _check_outcome(outcome, rules, f"outcomes[{number}]")
    if view.outcome is None:
        return outcomes
    if outcomes and wordless(outcomes[-1]) == wordless(view.outcome):
        return (*outcomes[:-1], view.outcome)
    if record.log:  # A hand that was won at the deal may have been left out of the scores.
        raise bad_field("outcomes", "it must end with the outcome of this hand")
    return outcomes


def _check_outcome(outcome: Outcome, rules: RuleSet, path: str) -> None:
    if len(outcome.arrangements) != rules.players:
        raise bad_field(path, "each seat needs an arrangement")
    if rules._overrides.score:  # It may count cards, and pay, in any way it likes.
        return
    if None not in outcome.payments and sum(outcome.payments) != 0:
        raise bad_field(path, "payments must sum to zero")
    cards = sum((shown.cards for shown in outcome.arrangements), NO_CARDS)
    if not cards <= rules.pack:
        raise bad_field(path, "a card is in two places")
    # Where cards are wild by the hand, an earlier hand's count cannot be checked.
    for shown in outcome.arrangements if has_one_pack(rules) else ():
        if shown.deadwood != rules.meld_rules.value(shown.unmatched):
            raise bad_field(path, f"'{shown.unmatched}' does not count {shown.deadwood}")


def _dealers(view: Observed, outcomes: Sequence[Outcome]) -> list[int] | None:
    """Work out who dealt each finished hand, if only one first dealer leads to this one."""
    rules, earlier = view.rules, outcomes[:-1] if view.is_over else outcomes
    if earlier and rules._overrides.dealer_after:
        return None
    fitting = []
    for first in range(rules.players):
        dealers = [first]
        for outcome in earlier:
            dealers.append(dealer_after(rules, dealers[-1], outcome))
        if dealers[-1] == view.dealer:
            fitting.append(dealers[: len(outcomes)])
    return fitting[0] if len(fitting) == 1 else None


def _settled(pad: Scorepad, record: PublicViewRecord, has_dealers: bool) -> dict[str, Any]:
    """Return the totals, bonuses and games. Format 1 has none, so there they are worked out."""
    rules, games = pad.rules, record.games
    bonuses = pad.bonuses
    given = bonuses if record.bonuses is None else record.bonuses
    if _add_up(given, rules, "bonuses") != add_up(bonuses, rules.players):
        raise bad_field("bonuses", f"they are not those of {rules.name} at these scores")
    if games is not None:
        _check_games(games, pad)
    elif has_dealers:
        games = pad.games
    return {"totals": pad.totals, "bonuses": bonuses, "games": games}


def _add_up(items: Sequence[ScoreItem], rules: RuleSet, path: str) -> tuple[int, ...]:
    _check_seats(items, rules.players, path)
    return add_up(items, rules.players)


def _check_seats(items: Sequence[ScoreItem | LogEntry], players: int, path: str) -> None:
    if any(item.seat not in range(players) for item in items):
        raise bad_field(path, f"it names a seat outside 0 to {players - 1}")


def _check_games(games: Sequence[ScoreSheet], pad: Scorepad) -> None:
    """Check each sheet against the outcomes. Its dealers, bonuses and payments are believed."""
    rules, ledgers = pad.rules, pad._ledger.each_game
    if len(games) != len(ledgers):
        raise bad_field("games", f"expected {len(ledgers)}, not {len(games)}")
    for number, (sheet, ledger) in enumerate(zip(games, ledgers, strict=True)):
        path = f"games[{number}]"
        agrees = (
            [row[2:] for row in sheet.rows] == [row[2:] for row in ledger.rows]
            and all(row.dealer in range(rules.players) for row in sheet.rows)
            and (sheet.carried_in, sheet.winner) == (ledger.carried_in, ledger.winner)
            and (sheet.resigned, len(sheet.payments)) == (ledger.resigned, rules.players)
            and not sheet.games
            and sheet.totals == plus(ledger.scores, _add_up(sheet.bonuses, rules, path))
        )
        if not agrees:
            raise bad_field(path, "it does not follow from the scores and outcomes")
