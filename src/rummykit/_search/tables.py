"""Setting a kernel's table from a view. This alone knows which games have a kernel."""

from __future__ import annotations

from rummykit._games.boat_house import BoatHouseExtra, BoatHouseRum
from rummykit._games.gin.extra import GinExtra
from rummykit._games.gin.gin_rummy import Gin
from rummykit._games.gin.straight_gin import StraightGin
from rummykit._hand.moves import Discard, Draw, GoOut, Knock, Move, Pass, Take
from rummykit._hand.view import View
from rummykit._kernels.games import BoatHouse, Knocking
from rummykit._kernels.table import PHASES, VERBS, Table
from rummykit._search.families import shapes_for
from rummykit._search.signs import turns_taken

_VERBS = {
    Draw: "draw",
    Take: "take",
    Pass: "pass",
    Discard: "discard",
    Knock: "finish",
    GoOut: "finish",
}


def table_for(view: View, needs: tuple[int, ...] = ()) -> Table | None:
    """Return the position as a kernel's table, or ``None`` if only the engine can play it.

    ``needs`` is, by seat, the points that would win the match, if points can.
    """
    rules = view.rules
    if view.phase not in PHASES:
        return None
    # By exact type, because a subclass may have changed any rule.
    if type(rules) is Gin or type(rules) is StraightGin:
        table = _knocking(view, rules, needs)
    elif type(rules) is BoatHouseRum:
        table = BoatHouse(
            shapes_for(rules.meld_rules),
            seats=rules.players,
            keep_taken=rules.keep_taken,
            turnovers=view.extra_as(BoatHouseExtra).turnovers_left,
        )
    else:
        return None
    table.set_up(
        [cards._mask for cards in view.known],
        [card._bit for card in view.pile],
        [card._bit for card in view.known_stock],
        view.turn,
        PHASES.index(view.phase),
        view.taken._mask,
        sum(turns_taken(view, seat) for seat in range(rules.players)),
    )
    return table


def _knocking(view: View, rules: Gin | StraightGin, needs: tuple[int, ...]) -> Table:
    extra, variations = view.extra_as(GinExtra), rules._terms
    big_gin = -1 if variations.big_gin_bonus is None else variations.big_gin_bonus
    box = variations.counted_boxes
    dealer_waits = 0 if variations.dealer_first_turn_gin else 2
    forced_at = variations.turns_counted if variations.forced_knock_after else -1
    return Knocking(
        shapes_for(rules.meld_rules),
        keep_taken=rules.keep_taken,
        hand_size=rules.hand_size,
        dealer=view.dealer,
        limit=extra.knock_limit,
        bonuses=(rules.gin_bonus, rules.undercut_bonus, big_gin),
        boxes=(box("knock"), box("gin"), box("undercut")),
        doubled=extra.doubled,
        tie_undercuts=rules.tie_undercuts,
        last_discard_knock=variations.last_discard_knock,
        stall=(extra.takes_in_a_row, rules.stall_limit),
        turns=(extra.turns, dealer_waits, forced_at),
        needs=(needs[0], needs[1]) if needs else (-1, -1),
    )


def code_of(move: Move) -> int:
    """Write a move as a kernel does."""
    card = getattr(move, "card", None)
    return VERBS.index(_VERBS[type(move)]) + (8 * card._bit if card else 0)
