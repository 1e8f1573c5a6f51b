"""Matches to records and back. Loading replays, so no score is taken on trust."""

from __future__ import annotations

import attrs

from rummykit._cards.card import Card
from rummykit._checks import brief
from rummykit._errors import RecordError, RummyError
from rummykit._hand.rule_set import RuleSet
from rummykit._history.deals import Deal
from rummykit._match.match import Match, history_of, match_at, with_deal
from rummykit._records.convert import bad_field, fill
from rummykit._records.values import read_seed
from rummykit._scoring.ledger import Ledger
from rummykit._scoring.scored import Scored
from rummykit._series import Series


@attrs.frozen
class HandRecord:
    """One hand of a match. ``points`` is None until it is over."""

    dealer: int
    deck: tuple[Card, ...]
    moves: tuple[str, ...]
    points: tuple[int, ...] | None
    counted: bool


@attrs.frozen
class MatchRecord:
    """A Match."""

    seed: str
    carried_in: tuple[int, ...]
    hands: tuple[HandRecord, ...]
    move_count: int
    totals: tuple[int, ...]
    winner: int | None
    resigned: int | None


def match_record(match: Match) -> MatchRecord:
    """Record a match."""
    history, carried_in = history_of(match), match._ledger.carried_in
    hands = tuple(map(_hand_record, history.deals()))
    return fill(MatchRecord, match, seed=str(history.seed), carried_in=carried_in, hands=hands)


def _hand_record(deal: Deal) -> HandRecord:
    moves, outcome = tuple(str(entry.move) for entry in deal.log), deal.state.outcome
    points = outcome and outcome.points
    return fill(HandRecord, deal, dealer=deal.state.dealer, moves=moves, points=points)


def load_match(record: MatchRecord, rules: RuleSet) -> Match:
    """Replay a match, checking each hand against what was recorded."""
    match, seed = None, read_seed(record.seed)
    for number, hand in enumerate(record.hands, 1):
        playing = None
        try:
            match = _dealt(match, hand, record, rules, seed)
            agree("dealer", hand.dealer, match.state.dealer)
            for playing in enumerate(hand.moves, 1):
                match = match.apply(playing[1])
            playing, outcome = None, match.state.outcome
            agree("points", hand.points, outcome and outcome.points)
        except RummyError as error:
            move = f", move {playing[0]} ({brief(playing[1])})" if playing else ""
            cause = f"The record does not replay at hand {number}{move}: {error}"
            raise RecordError(cause) from None
    if match is None:
        raise bad_field("hands", "a match has at least one hand")
    if record.resigned is not None:
        try:
            match = match.resign(record.resigned)
        except RummyError as error:
            raise bad_field("resigned", error) from None
    for name in "move_count", "totals", "winner":
        agree(name, getattr(record, name), getattr(match, name))
    return match


def _dealt(
    match: Match | None, hand: HandRecord, record: MatchRecord, rules: RuleSet, seed: int
) -> Match:
    """Start the match or deal its next hand. Unlike ``Match``, obey the hand's ``counted``."""
    if match is None:
        ledger = Ledger.start(rules, record.carried_in)
        deals = with_deal(rules, seed, Series(), ledger, hand.deck, hand.dealer)
    else:
        ledger, deals = match._ledger, match._next_history(hand.deck)
    if not (hand.counted or deals.current.state.is_over):
        raise RecordError("counted is false, but the hand was not won at the deal.")
    return match_at(deals._replace(current=deals.current._replace(counted=hand.counted)), ledger)


def agree_on_result(totals: tuple[int, ...], winner: int | None, game: Scored) -> None:
    """Refuse a result that entering the hands again does not give."""
    # Until format 4, a payment that was not known was shared out, and a plug-in's bonus may have
    # rested on it. Such a record opens with the totals that the plug-in gives now.
    if None not in game._ledger.counts.paid or not game.rules._overrides.end_bonuses:
        agree("totals", totals, game.totals)
    agree("winner", winner, game.winner)


def agree(name: str, recorded: object, replayed: object) -> None:
    """Refuse a recorded figure that playing again does not give."""
    if recorded != replayed:
        raise RecordError(f"{name} is recorded as {brief(recorded)}, but play gives {replayed}.")
