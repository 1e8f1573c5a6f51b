"""A knock: which cards each player shows, chosen for them or laid down move by move."""

from __future__ import annotations

from rummykit._games.gin.extra import GinExtra, opponent
from rummykit._games.gin.options import SharedOptions
from rummykit.extend import (
    Arrangement,
    Card,
    Done,
    Draft,
    GameState,
    Hand,
    LayMeld,
    LayOff,
    Meld,
    Move,
    arrange,
    arrangements,
    deadwood,
)

MANUAL_PHASES = ("knocker_melds", "defender_melds")


def knocking_hand(rules: SharedOptions, state: GameState) -> tuple[Hand, Hand]:
    """Return the cards that a knock would be made from, and any that it may not discard."""
    taken = Hand(state.pile[-1]) if state.phase == "last_discard" else state.taken
    return state.hand | taken, taken if rules.keep_taken else Hand()


def is_manual(rules: SharedOptions, at: GameState | Draft) -> bool:
    """Say whether the mover's knock is settled move by move. Big gin never is."""
    return rules.showdown == "manual" and len(at.hand) <= rules.hand_size


def automatic(state: GameState) -> tuple[Arrangement, Arrangement]:
    """Arrange the knocker's hand, who moved last, and then the defender's against it."""
    knocker = knockers_choice(state)
    onto = knocker.melds if knocker.deadwood else ()  # Nothing is laid off on gin.
    return knocker, arrange(state.hands[opponent(state, state.turn)], state.rules, onto=onto)


def knockers_choice(state: GameState) -> Arrangement:
    """Break a tie between the knocker's best arrangements, without sight of the defender's hand.

    Saved matches replay through this, so it must never change.
    """
    in_sight = state.hand | state.pile

    def exposure(shown: Arrangement) -> tuple[int, list[list[int]]]:
        fitting = Hand()
        for meld in shown.melds:
            fitting |= state.rules.meld_rules.extensions(meld)
        melds = sorted(sorted(card.index for card in meld) for meld in shown.melds)
        return len(fitting - in_sight), melds

    return min(arrangements(state.hand, state.rules), key=exposure)


# The manual showdown.


def knocker_of(at: GameState | Draft) -> int:
    """Return the knocker's seat. The defender has the second turn, and moves last."""
    return at.turn if at.phase == "knocker_melds" else opponent(at, at.turn)


def manual_moves(state: GameState) -> tuple[Move, ...]:
    """List the melds, then the lay-offs, then ``done``."""
    rules, hand = state.rules.meld_rules, state.hand
    melds = rules.melds(hand)
    if state.phase == "knocker_melds":
        limit = state.extra_as(GinExtra).knock_limit
        safe = [LayMeld(meld) for meld in melds if deadwood(hand - meld, rules) <= limit]
        return (*safe, Done()) if rules.value(hand) <= limit else tuple(safe)
    layoffs = [
        LayOff(card, meld) for meld in open_melds(state) for card in rules.extensions(meld) & hand
    ]
    return (*map(LayMeld, melds), *layoffs, Done())


def open_melds(state: GameState) -> list[Meld]:
    """List the melds that the defender may lay off on."""
    knocker = knocker_of(state)
    went_gin = not state.hands[knocker]
    return [] if went_gin else [shown.meld for shown in state.table if shown.owner == knocker]


def as_shown(state: GameState, seat: int) -> Arrangement:
    """Read a seat's arrangement off the table."""
    melds, laid_off = [], list[tuple[Card, Meld]]()
    for shown in state.table:
        first_laid = Meld(shown.cards_of(shown.owner))
        if shown.owner == seat:
            melds.append(first_laid)
            continue
        grown, waiting = first_laid.cards, shown.cards_of(seat)
        while waiting:  # Outward from the meld, as they must have been played.
            card = min(state.rules.meld_rules.extensions(grown) & waiting)
            laid_off.append((card, first_laid))
            grown, waiting = grown | card, waiting - card
    left = state.hands[seat]
    value = state.rules.meld_rules.value(left)
    return Arrangement(melds=tuple(melds), laid_off=tuple(laid_off), unmatched=left, deadwood=value)
