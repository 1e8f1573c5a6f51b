"""Refusing chosen positions that play could not reach."""

from __future__ import annotations

from rummykit.extend import GameState, SetupError


def require(holds: bool, otherwise: str) -> None:
    """Refuse the position, with a reason, unless something holds."""
    if not holds:
        raise SetupError(otherwise)


def require_sizes(state: GameState, *, mover_extra: int, grows: bool = False) -> None:
    """Refuse a position in which a seat has the wrong number of cards, those laid down included."""
    rules = state.rules
    playing = state.turn in rules._seats_in(state.dealer)
    require(playing, f"Seat {state.turn} sits out when seat {state.dealer} deals.")
    for seat, hand in enumerate(state.hands):
        has = len(hand) + sum(len(shown.cards_of(seat)) for shown in state.table)
        needs = rules.cards_dealt(seat, state.dealer) + (mover_extra if seat == state.turn else 0)
        require(
            has == needs or (grows and has > needs),
            f"Seat {seat} needs {'at least ' if grows else ''}{needs} cards, not {has}, "
            f"in phase {state.phase!r} with seat {state.turn} to move.",
        )
