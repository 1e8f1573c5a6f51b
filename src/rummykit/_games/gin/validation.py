"""Refusing chosen positions of the Gin games that play could not reach."""

from __future__ import annotations

from collections.abc import Container

from rummykit._games.gin.extra import GinExtra, must_discard, must_knock, plays_second
from rummykit._games.gin.options import SharedOptions
from rummykit._games.gin.showdown import MANUAL_PHASES, is_manual, knocker_of, open_melds
from rummykit._games.requirements import require, require_sizes
from rummykit.extend import GameState, deadwood


def check_position(
    rules: SharedOptions, state: GameState, limits: Container[int], may_double: bool
) -> None:
    """Check a position, given the knock limits and the doubling that a deal can bring."""
    phase = state.phase
    if phase in ("over", "dead") and rules._may_end_anywhere():
        if phase == "over" and state.table and is_manual(rules, state):
            _check_table(state)  # Scoring reads it.
        return
    _check_cards(rules, state)
    extra = state.extra_as(GinExtra)
    possible = extra.knock_limit in limits and extra.doubled <= may_double
    require(possible and extra.turns <= rules._turns_counted, f"{rules!r} cannot give {extra!r}.")
    if phase in MANUAL_PHASES or (phase == "over" and is_manual(rules, state)):
        require(rules.showdown == "manual", f"Phase {phase!r} needs showdown='manual'.")
        hand, limit = state.hands[knocker_of(state)], extra.knock_limit
        left = deadwood(hand, rules) if phase == "knocker_melds" else rules.meld_rules.value(hand)
        require(left <= limit, f"The knocker has {left} deadwood; a knock needs {limit} or less.")
        _check_table(state)
        return
    if rules._gin_only:
        require(not state.table, "Cards never reach the table in Straight Gin.")
    require(not state.table, "Cards reach the table only in a manual showdown.")
    if phase == "last_discard":
        require(rules.last_discard_knock, "Phase 'last_discard' needs last_discard_knock=True.")
        floor = rules.stock_floor
        require(len(state.stock) == floor, f"The last discard is offered at {floor} stock cards.")
    if phase == "over" and not must_knock(rules, state):
        left = deadwood(state.hand, rules)
        limit = extra.knock_limit if len(state.hand) == rules.hand_size else 0
        deed = "gone gin" if rules._gin_only else f"knocked with {left} deadwood"
        allowed = left <= limit and not must_discard(rules, state)
        require(allowed, f"Seat {state.turn} cannot have {deed}.")


def _check_cards(rules: SharedOptions, state: GameState) -> None:
    """Check the sizes of the hands, the pile and the stock against the phase."""
    phase, stock, floor = state.phase, len(state.stock), rules.stock_floor
    big_gin = phase == "over" and rules.big_gin_bonus is not None
    drawn = len(state.hand) > rules.hand_size if big_gin else phase == "discard"
    require_sizes(state, mover_extra=drawn)
    require(not state.known_stock, "The stock is never face up in this game.")
    if rules._has_knock_card:
        require(len(state.aside) == 1, "This game has one knock card: give it as aside or upcard.")
    else:
        require(not state.aside or rules._overrides.turn, "This game sets no card aside.")
    require(not state.dropped or rules._overrides.turn, "Nobody drops in this game.")
    mid_turn = phase in ("discard", "knocker_melds")
    require(len(state.taken) <= mid_turn, f"taken has too many cards for phase {phase!r}.")
    if phase not in ("discard", "over"):
        require(bool(state.pile), f"The pile cannot be empty in phase {phase!r}.")
    undrawn = phase in ("draw", "offer", "first_draw") or (phase == "discard" and state.taken)
    least = floor + 1 if undrawn else floor
    require(stock >= least, f"With {stock} in the stock, the hand would already be dead.")
    stalled = state.extra_as(GinExtra).takes_in_a_row >= rules.stall_limit
    if phase == "dead":
        require(stock == floor or stalled, f"The hand is not dead: the stock has {stock} cards.")
    else:
        require(not stalled, "takes_in_a_row has reached the stall limit, so the hand is dead.")
    if phase in ("offer", "first_draw"):
        require(rules.opening == "offer", f"Phase {phase!r} needs opening='offer'.")
        require(len(state.pile) == 1, "During the offer the pile is one card.")
        leads = phase == "offer" or not plays_second(state)
        require(leads, "After two passes it is the non-dealer who draws.")


def _check_table(state: GameState) -> None:
    for shown in state.table:
        own = shown.cards_of(shown.owner)
        allowed = state.rules.meld_rules.allows(own)
        require(allowed, f"{own.label} cannot have been laid down as a meld.")
        if state.phase == "knocker_melds":
            knockers = set(shown.laid_by) == {state.turn}
            require(knockers, "The defender has not yet laid anything down.")
        elif len(own) < len(shown.meld):
            require(shown.meld in open_melds(state), f"Nothing may be laid off on {own.label}.")
