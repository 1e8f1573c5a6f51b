"""Which sentence fits: why a move is refused, which rule governs it, and what each rule says."""

from __future__ import annotations

from collections.abc import Iterator

from rummykit._games.base import keep_taken_rule, must_keep
from rummykit._games.gin.english import say
from rummykit._games.gin.extra import GinExtra, must_discard, must_knock
from rummykit._games.gin.options import SharedOptions
from rummykit._games.gin.showdown import MANUAL_PHASES, knocker_of, knocking_hand, open_melds
from rummykit.extend import (
    Card,
    Discard,
    Done,
    Draw,
    GameState,
    IllegalMoveError,
    Knock,
    LayMeld,
    LayOff,
    Message,
    Move,
    NotationError,
    Take,
    deadwood,
)

_SHOWDOWN_RULES = {"knocker_melds": "gin.showdown-melds", "defender_melds": "gin.showdown-layoffs"}
_ENDING_RULES = {
    "knock": "gin.knock-limit",
    "gin": "gin.gin",
    "big_gin": "gin.big-gin",
    "undercut": "gin.undercut",
}


def _refuse(code: str, rule: str, **params: object) -> IllegalMoveError:
    return IllegalMoveError(say(f"gin.refusal.{code}", **params), rule)


def read_gin(rules: SharedOptions, state: GameState, words: str) -> Knock:
    """Read ``gin 7h``: a knock, with the claim that it leaves nothing."""
    if not words:
        raise NotationError(say("gin.notation.gin"))
    card, (hand, _) = Card(words), knocking_hand(rules, state)
    if len(hand) <= rules.hand_size or card not in hand:
        raise rules.why_not(state, Knock(card))
    if left := deadwood(hand - card, rules):
        raise _refuse("not-gin", "gin.gin", card=card, deadwood=left)
    return Knock(card)


def why_not(rules: SharedOptions, state: GameState, move: Move) -> IllegalMoveError | None:
    """Say what is wrong with a move, unless there is nothing to say that is Gin's own."""
    if state.phase in MANUAL_PHASES:
        return _why_not_in_showdown(state, move)
    hand, kept = knocking_hand(rules, state)
    match state.phase, move:
        case "last_discard", _ if not isinstance(move, Knock):
            return _refuse("last-discard", "gin.last-discard", card=state.pile[-1])
        case _, Knock(None) if rules.big_gin_bonus is not None and len(hand) > rules.hand_size:
            left = deadwood(hand, rules)
            return _refuse("not-big-gin", "gin.big-gin", count=len(hand), deadwood=left)
        case "offer", _:
            return _refuse("offer", "gin.opening", card=state.pile[-1])
        case "first_draw", _ if not rules.take_after_passes:
            return _refuse("both-passed", "gin.opening")
        case "draw" | "first_draw", Draw() | Take():  # Only a subclass forbids these.
            return None
        case "draw" | "first_draw", _:
            return _refuse("draw-first", "gin.turn-order")
        case _, Draw() | Take():
            return _refuse("drawn", "gin.turn-order")
        case _, Knock(None):
            return _refuse("bare-knock", "gin.turn-order")
        case "discard", Discard() if must_knock(rules, state):
            turn = rules.forced_knock_after
            return _refuse("must-knock", "straight.forced-knock", turn=turn)
        case _, Discard(card) | Knock(card) if card and card in kept:
            return must_keep(card, "gin.keep-taken")
        case _, Knock(card) if card and card in hand:
            return _why_no_knock(rules, state, card, deadwood(hand - card, rules))
    return None


def _why_no_knock(
    rules: SharedOptions, state: GameState, card: Card, left: int
) -> IllegalMoveError:
    if must_discard(rules, state):
        return _refuse("dealer-first-turn", "straight.dealer-first-turn")
    if rules._gin_only:
        return _refuse("gin-only", "straight.gin-only", card=card, deadwood=left)
    if limit := state.extra_as(GinExtra).knock_limit:
        return _refuse("over-limit", "gin.knock-limit", card=card, deadwood=left, limit=limit)
    return _refuse("over-zero", "gin.knock-limit", card=card, deadwood=left)


def over_the_limit(
    rules: SharedOptions, seat: int, left: int, limit: int, big_gin: bool
) -> IllegalMoveError:
    """Refuse a knock that was entered on a score pad."""
    if limit:
        return _refuse("counted-over", "gin.knock-limit", seat=seat, deadwood=left, limit=limit)
    rule = "straight.gin-only" if rules._gin_only else "gin.knock-limit"
    return _refuse("counted-not-gin", "gin.big-gin" if big_gin else rule, seat=seat, deadwood=left)


def _why_not_in_showdown(state: GameState, move: Move) -> IllegalMoveError | None:
    melds, hand, rule = state.rules.meld_rules, state.hand, _SHOWDOWN_RULES[state.phase]
    limit = state.extra_as(GinExtra).knock_limit
    match move:
        case LayMeld(meld) if not meld.cards <= hand:
            return None
        case LayMeld(meld) if not melds.allows(meld):
            return _refuse("not-a-run", rule, meld=meld, runs=melds.runs)
        case LayMeld(meld):
            left = deadwood(hand - meld, melds)
            return _refuse("meld-spoils-knock", rule, meld=meld, deadwood=left, limit=limit)
        case Done():
            return _refuse("not-done", rule, deadwood=melds.value(hand), limit=limit)
        case LayOff() if state.phase == "knocker_melds":
            return _refuse("knocker-layoff", rule)
        case LayOff(card) if card not in hand:
            return None
        case LayOff() if not state.hands[knocker_of(state)]:
            return _refuse("layoff-on-gin", rule)
        case LayOff(card, meld) if meld in open_melds(state):
            return _refuse("no-fit", rule, card=card, meld=meld)
        case LayOff(_, meld) if shown := open_melds(state):
            return _refuse("no-such-meld", rule, meld=meld, melds=shown)
        case LayOff(_, meld):
            return _refuse("no-melds", rule, meld=meld)
    return _refuse("showdown", rule)


def rule_for(rules: SharedOptions, before: GameState, move: Move, after: GameState) -> str | None:
    """Name the rule that governs a legal move, unless a subclass has ended the hand its own way."""
    if isinstance(move, Knock) and must_knock(rules, before):
        return "straight.forced-knock"
    if "last_discard" in (before.phase, after.phase) and not isinstance(move, Knock):
        return "gin.last-discard"
    if after.outcome is not None:
        if after.phase != "dead":
            return _ENDING_RULES.get(after.outcome.ending)
        if len(after.stock) <= rules.stock_floor:
            return "gin.dead-hand"
        return "gin.stall" if after.extra_as(GinExtra).takes_in_a_row >= rules.stall_limit else None
    if before.phase in MANUAL_PHASES:
        return _SHOWDOWN_RULES[before.phase]
    if after.phase == "knocker_melds":
        return "gin.knock-limit"
    if isinstance(move, Discard) and must_discard(rules, before):
        return "straight.dealer-first-turn"
    if before.phase in ("offer", "first_draw") or not (before.pile or before.taken):
        return "gin.opening"
    return "gin.keep-taken" if after.taken and rules.keep_taken else "gin.turn-order"


def rulebook(rules: SharedOptions) -> dict[str, Message]:
    """State each rule, with the figures that the options give it."""
    undercut = "undercut" if rules.tie_undercuts else "undercut-no-ties"
    book = {
        "gin.opening": _rule(f"opening-{rules.opening}"),
        "gin.turn-order": _rule("turn-order-gin-only" if rules._gin_only else "turn-order"),
        "gin.keep-taken": keep_taken_rule(rules.keep_taken),
        "gin.knock-limit": _rule("knock"),
        "gin.gin": _rule("gin", bonus=rules.gin_bonus),
        "gin.undercut": _rule(undercut, bonus=rules.undercut_bonus),
        "gin.dead-hand": _rule("dead-hand"),
        "gin.stall": _rule("stall", turns=rules.stall_limit),
    }
    if rules.opening == "offer" and rules.take_after_passes:
        book["gin.opening"] = _rule("opening-offer-again")
    if rules._has_knock_card:
        book["gin.opening"] = _rule("both", first=book["gin.opening"], second=_rule("knock-card"))
    if rules.undercut_gin_bonus is not None:
        with_none = _rule("undercut-gin", bonus=rules.undercut_gin_bonus)
        book["gin.undercut"] = _rule("both", first=book["gin.undercut"], second=with_none)
    if rules.stock_floor != 2:
        book["gin.dead-hand"] = _rule("dead-hand-at", count=rules.stock_floor)
    if rules._gin_only:
        first_turn = "dealer-may-gin" if rules.dealer_first_turn_gin else "dealer-may-not-gin"
        book["straight.gin-only"] = _rule("gin-only")
        book["straight.dealer-first-turn"] = _rule(first_turn)
    else:
        limit = _rule("knock-limit", limit=rules.knock_limit)
        if rules.limit_from_upcard:
            code = "knock-card-limit" if rules._has_knock_card else "upcard-limit"
            limit = _rule(code, limit=rules.knock_limit, ace=rules.ace_upcard_limit)
        bonus = rules.knock_bonus
        price = _rule("knock-bonus", bonus=bonus) if bonus else _rule("knock")
        book["gin.knock-limit"] = _rule("both", first=limit, second=price)
        for name in "last-discard", "showdown-melds", "showdown-layoffs":
            book[f"gin.{name}"] = _rule(name)
    if rules.big_gin_bonus is not None:
        book["gin.big-gin"] = _rule("big-gin", bonus=rules.big_gin_bonus)
    if rules.forced_knock_after is not None:
        forced = _rule("forced-knock", turn=rules.forced_knock_after)
        price = _rule("both", first=_rule("knock"), second=book["gin.undercut"])
        book["straight.forced-knock"] = _rule("both", first=forced, second=price)
    return book


def _rule(code: str, **params: object) -> Message:
    return say(f"gin.rule.{code}", **params)


def table_notes(rules: SharedOptions, extra: GinExtra) -> Iterator[Message]:
    """Yield the terms of a hand that differ from base Gin's and cannot be seen in the cards."""
    if rules.forced_knock_after is not None:
        yield say("gin.note.forced-knock", turn=rules.forced_knock_after)
    elif not extra.knock_limit:
        yield say("gin.note.gin-only")
    elif rules.limit_from_upcard or extra.knock_limit != 10:
        yield say("gin.note.limit", limit=extra.knock_limit)
    if extra.doubled:
        yield say("gin.note.doubled")
