"""What Indian Rummy keeps track of beside the cards, and which chosen positions it refuses."""

from __future__ import annotations

import attrs

from rummykit._games.requirements import require
from rummykit.extend import Draft, GameState

STALL_LIMIT = 50
RESHUFFLES = 2
_IN_DOUBT = (-1,)


@attrs.frozen
class IndianExtra:
    """The ``extra`` of a hand of Indian Rummy.

    >>> rk.GameState.deal(rk.IndianRummy()).extra
    IndianExtra(played=(), takes_in_a_row=0, reshuffles_left=2)
    """

    played: tuple[int, ...] = ()
    """The seats that have had a turn and discarded, in order of number."""
    takes_in_a_row: int = 0
    """How many turns in a row, up to the last one finished, began with ``take``."""
    reshuffles_left: int = RESHUFFLES
    """How many more times the pile may be shuffled to make a stock."""


def after_turn(extra: IndianExtra, seat: int, *, took: bool) -> IndianExtra:
    """Count a turn that a seat ends with a discard."""
    played = extra.played if seat in extra.played else tuple(sorted((*extra.played, seat)))
    takes = extra.takes_in_a_row + 1 if took else 0
    if played is extra.played and takes == extra.takes_in_a_row:
        return extra
    return attrs.evolve(extra, played=played, takes_in_a_row=takes)


def inferred(draft: Draft) -> IndianExtra:
    """Work out who has had a turn."""
    players = len(draft.hands)
    order = [(draft.dealer + step) % players for step in range(1, players + 1)]
    still_in = [seat for seat in order if draft.hands[seat] and seat not in draft.dropped]
    earlier = [seat for seat in order[: order.index(draft.turn)] if seat in still_in]
    # Each turn has left one more card in the pile, or known to be in a hand.
    turns = len(draft.pile) + sum(map(len, draft.known)) - 1
    if draft.dropped and turns > len(still_in):
        return IndianExtra(_IN_DOUBT)
    return IndianExtra(tuple(sorted(still_in if turns > len(earlier) else earlier)))


def check_position(state: GameState) -> None:
    """Refuse a position that play could not reach."""
    phase, extra, rules = state.phase, state.extra_as(IndianExtra), state.rules
    require(len(state.aside) == 1, "Indian Rummy needs one cut card: give it as aside.")
    require(not (state.table or state.known_stock), "No meld is laid, and no stock is known.")
    dealt = [rules.cards_dealt(seat, state.dealer) for seat in range(rules.players)]
    for seat, hand in enumerate(state.hands):
        needs = dealt[seat] + (phase == "discard" and seat == state.turn)
        require(len(hand) == needs, f"Seat {seat} needs {needs} cards, not {len(hand)}.")
    seats = [seat for seat, size in enumerate(dealt) if size]
    require({state.turn, *state.dropped} <= {*seats}, "A seat that is out takes no part.")
    require(len(state.taken) <= (phase == "discard"), f"taken is too many for phase {phase!r}.")
    require(bool(state.pile or state.taken), "The pile cannot be empty.")
    require(
        extra.played != _IN_DOUBT,
        "A drop costs more after a turn, so say who has had one: give extra={'played': seats}.",
    )
    counts = [
        (extra.takes_in_a_row, STALL_LIMIT - (phase != "dead")),
        (extra.reshuffles_left, RESHUFFLES),
    ]
    played = extra.played if isinstance(extra.played, tuple) else ()
    possible = extra.played == tuple(seat for seat in seats if seat in played)
    possible &= all(count in range(most + 1) for count, most in counts)
    require(possible, f"No hand of Indian Rummy has {extra!r}.")
    by_drop = phase == "over" and state.turn in state.dropped
    still_in = len(seats) - len(state.dropped)
    require(still_in == 1 if by_drop else still_in > 1, "A hand ends when one seat is left in it.")
    if phase == "over" and not by_drop:
        is_out = state.meld_rules.melds_completely(state.hand)
        require(is_out, f"Seat {state.turn} cannot have gone out.")
    if phase == "dead":
        is_spent = not (state.stock or extra.reshuffles_left)
        require(is_spent or extra.takes_in_a_row == STALL_LIMIT, "The hand is not dead.")
