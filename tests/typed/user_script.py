"""A user's program. test_typing.py type-checks it; each ignore marks a mistake to be caught."""

import random
from typing import assert_type

import attrs

import rummykit as rk
from rummykit import bots, display, testing


def play_at_random() -> tuple[str, tuple[int, ...]]:
    state = rk.GameState.deal(rk.Gin(), seed=7)
    while state.outcome is None:
        state = state.apply(random.choice(state.legal_moves()))
    return state.outcome.ending, state.outcome.points


def one_request(saved: str, text: str, seat: int) -> tuple[str, str]:
    match = rk.from_json(saved, rk.Match)
    try:
        match = match.apply(text, seat=seat)
    except rk.RummyError as error:
        return saved, str(error)
    if match.needs_deal:
        match = match.next_hand()
    return rk.to_json(match), rk.to_json(match.view(seat))


def low_card_bot(view: rk.View, rng: random.Random) -> rk.Move:
    for move in view.legal_moves():
        match move:
            case rk.Discard(card) if card.rank > rk.Rank.TEN:
                return move
            case rk.Knock(card):
                assert_type(card, rk.Card | None)
            case rk.LayOff(card, meld):
                assert_type(meld, rk.Meld)
            case _:
                pass
    assert_type(view.extra_as(rk.GinExtra).knock_limit, int)
    return bots.careful_bot(view, rng)


def analyse(state: rk.GameState) -> None:
    assert_type(rk.arrange("A♠ 2♠ 3♠ 7c", rk.MeldRules(), onto=["4s 5s 6s"]).deadwood, int)
    assert_type(rk.deadwood(state.hand | "Kc", state.rules), int)
    assert_type(rk.rank_discards(state.hand)[0].card, rk.Card)
    assert_type(rk.helpful_draws(rk.DECK[:10], gone=state.pile)[0].deadwood, int)
    assert_type(rk.explain(state, rk.LayMeld("7h 8h 9h"), viewer=0).alternatives, tuple[str, ...])
    assert_type(state.view(0).sample(), rk.GameState)
    if error := state.why_illegal(rk.Discard("7h")):
        assert_type(error.rule, str)
    assert_type(display.svg(state), str)


def compare() -> None:
    rules = attrs.evolve(rk.Gin.classic(target=50), knock_limit=5)
    assert_type(rules, rk.Gin)
    assert_type(rules.target, int)
    assert_type(rk.from_json(rk.to_json(rules), rk.Gin), rk.Gin)
    assert_type(rk.from_json(rk.to_json(rules), rk.RuleSet), rk.RuleSet)
    report = bots.simulate(rules, [low_card_bot, bots.greedy_bot], matches=10, seed=1)
    assert_type(report.win_rates[0].low, float)
    assert_type(display.replay(bots.play(rules, [low_card_bot] * 2)), str)
    testing.check_rule_set(rules)


def mistakes(state: rk.GameState) -> None:
    rk.Gin(knock_limt=5)  # type: ignore[call-arg]
    rk.Gin(5)  # type: ignore[call-arg]
    rk.Gin(opening="ofer")  # type: ignore[arg-type]
    rk.Gin.classic(knock_limt=5)  # type: ignore[call-arg]
    rk.StraightGin(knock_limit=5)  # type: ignore[call-arg]
    state.apply("draw", seat=None)  # type: ignore[arg-type]
    state.turn = 1  # type: ignore[misc]
