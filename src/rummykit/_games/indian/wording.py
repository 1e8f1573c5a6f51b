"""Indian Rummy's English, and which sentence fits."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from rummykit._games.indian.extra import RESHUFFLES, STALL_LIMIT, IndianExtra
from rummykit.extend import (
    Card,
    Discard,
    Draw,
    Drop,
    GameState,
    GoOut,
    IllegalMoveError,
    Message,
    Move,
    PublicView,
    Take,
    View,
    arrange,
)

_ENGLISH = {
    "refusal.draw-first": "A turn starts with draw, take or drop.",
    "refusal.wild": "{card} is wild, so it cannot be taken from the pile.",
    "refusal.drawn": "You have your card for this turn: now discard or go out.",
    "refusal.late-drop": "You may drop only in place of drawing: now discard or go out.",
    "refusal.bare-out": "Going out takes a discard, as in 'out 7h'.",
    "refusal.keep": "You took {card} from the pile this turn, so you cannot discard it or "
    "its twin.",
    "refusal.impure": "You need a pure run: {meld} has a wild card.",
    "refusal.no-pure-run": "You need a pure run: three or more of a suit in sequence, with no "
    "wild card.",
    "refusal.one-run": "You need a second run, beside {meld}.",
    "refusal.unmatched": "Discarding {card} leaves {cards} unmatched; going out needs every card "
    "melded.",
    "refusal.counted-not-out": "{seat} has {deadwood} deadwood; going out needs every card melded.",
    "rule.turn-order": "A turn is a draw or a take, and then a discard or going out.",
    "rule.wild": "A wild card cannot be taken from the pile, unless it was turned up at the deal "
    "and nobody has yet discarded.",
    "rule.keep-taken": "Neither the card taken from the pile nor its twin can be discarded in that "
    "turn, except to go out.",
    "rule.go-out": "A player goes out with a discard if the other cards all meld, with a pure run "
    "and a second run. Each other player still in pays their deadwood, up to {most}, or half of "
    "that if they have had no turn.",
    "rule.drop": "In place of drawing, a player may drop. They pay {first} if they have had no "
    "turn, and otherwise {middle}. If one player is left, that player wins.",
    "rule.reshuffle": "A draw from an empty stock first shuffles the pile, all but its top card, "
    "to make a new one. A hand allows {count} such shuffles.",
    "rule.dead-hand": "The hand is dead, and nobody scores, when a draw finds the stock empty with "
    "no shuffle left, or after {turns} turns in a row that begin with take.",
    "score.count": "count",
    "score.most": "the most that can be lost",
    "score.half": "half of {count}, with no turn",
    "score.first-drop": "first drop",
    "score.middle-drop": "middle drop",
    "score.from": "from {seat}",
    "note.reshuffles": "shuffles left: {count}",
}
TEMPLATES = {f"indian.{code}": text for code, text in _ENGLISH.items()}


def say(code: str, /, **params: object) -> Message:
    """Make one of this game's messages."""
    return Message(f"indian.{code}", _ENGLISH[code], **params)


def _refuse(code: str, rule: str, **params: object) -> IllegalMoveError:
    return IllegalMoveError(say(f"refusal.{code}", **params), rule)


def why_not(state: GameState, move: Move) -> IllegalMoveError | None:
    """Say what is wrong with a move, unless there is nothing to say that is this game's own."""
    match state.phase, move:
        case "draw", Take():
            return _refuse("wild", "indian.wild", card=state.pile[-1])
        case "draw", _:
            return _refuse("draw-first", "indian.turn-order")
        case _, Draw() | Take():
            return _refuse("drawn", "indian.turn-order")
        case _, Drop():
            return _refuse("late-drop", "indian.drop")
        case _, Discard(card) if card in state.taken:
            return _refuse("keep", "indian.keep-taken", card=card)
        case _, GoOut(None):
            return _refuse("bare-out", "indian.go-out")
        case _, GoOut(card) if card and card in state.hand:
            return _why_not_out(state, card)
    return None


def _why_not_out(state: GameState, card: Card) -> IllegalMoveError:
    hand, melds = state.hand - card, state.meld_rules
    best = arrange(hand, melds)
    if not best.missing:
        return _refuse("unmatched", "indian.go-out", card=card, cards=best.unmatched)
    if best.melds:
        return _refuse("one-run", "indian.go-out", meld=best.melds[0])
    for meld in arrange(hand, attrs.evolve(melds, needs=())).melds:
        if meld.is_run:
            return _refuse("impure", "indian.go-out", meld=meld)
    return _refuse("no-pure-run", "indian.go-out")


def rule_for(before: GameState, move: Move, after: GameState) -> str:
    """Name the rule that governs a legal move."""
    if after.phase == "dead":
        return "indian.dead-hand"
    match move:
        case GoOut():
            return "indian.go-out"
        case Drop():
            return "indian.drop"
        case Take():
            is_wild = before.meld_rules.is_wild(before.pile[-1])
            return "indian.wild" if is_wild else "indian.keep-taken"
        case Draw() if not before.stock:
            return "indian.reshuffle"
    return "indian.turn-order"


def rules(first_drop: int, middle_drop: int, most_lost: int) -> dict[str, Message]:
    """State each rule, with the figures that the options give it."""
    return {
        "indian.turn-order": say("rule.turn-order"),
        "indian.wild": say("rule.wild"),
        "indian.keep-taken": say("rule.keep-taken"),
        "indian.go-out": say("rule.go-out", most=most_lost),
        "indian.drop": say("rule.drop", first=first_drop, middle=middle_drop),
        "indian.reshuffle": say("rule.reshuffle", count=RESHUFFLES),
        "indian.dead-hand": say("rule.dead-hand", turns=STALL_LIMIT),
    }


def table_notes(view: View | PublicView) -> Iterator[Message]:
    """Say how many shuffles are left, once one has been used."""
    if (left := view.extra_as(IndianExtra).reshuffles_left) < RESHUFFLES:
        yield say("note.reshuffles", count=left)
