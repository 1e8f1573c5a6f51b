"""The playouts state the rules a second time. These tests bind them to the first."""

import random
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rummykit as rk
from rummykit._ai.kernels.rules import VERBS
from rummykit._ai.playouts import Totals, code_of, playout_for
from rummykit._ai.policy import players_at
from rummykit._ai.rival import rivals_of
from rummykit._games.gin.showdown import knockers_choice
from rummykit.bots import greedy_bot, play_out
from tests.support import any_scoring, position, with_stock


def traced(state, first, seed, style="patient"):
    """Run the kernel from the true hands: return its result, and each verb with its card."""
    view = state.view(state.turn)
    playout, players = playout_for(view), players_at(view, next(iter(rivals_of(view, style))))
    playout.trace = []
    hands = [hand._mask for hand in state.hands]
    scored = mock.Mock(return_value=0)
    totals = playout.total(-1 if first is None else code_of(first), [hands], players, seed, scored)
    result = *scored.call_args.args, Totals(*totals)
    cards = [rk.DECK[(code >> 3).bit_length() - 1] if code >> 3 else None for code in playout.trace]
    return result, [
        (VERBS[code & 7], card) for code, card in zip(playout.trace, cards, strict=True)
    ]


def replay(state, steps):
    """Make the same moves through `apply`, with the stock stacked as the kernel drew it."""
    to_draw = [card for verb, card in steps if verb == "draw"]

    def as_drawn(cards, *_):
        first = to_draw[: len(cards)]
        assert set(first) <= set(cards)
        return (*first, *(card for card in cards if card not in first))

    names = "hands", "pile", "aside", "turn", "dealer", "phase", "known", "taken", "extra"
    state = rk.GameState.from_position(
        state.rules,
        stock=state.known_stock or as_drawn(state.stock),
        known_stock=bool(state.known_stock),
        **{name: getattr(state, name) for name in names},
    )
    finish = rk.GoOut if isinstance(state.rules, rk.BoatHouseRum) else rk.Knock
    for verb, card in steps:
        moves = {"discard": rk.Discard, "finish": finish}
        with mock.patch("rummykit._hand.draft.shuffle", as_drawn):
            before, state = state, state.apply(moves[verb](card) if verb in moves else verb)
        if verb == "draw":
            assert state.hand - before.hand == rk.Hand(to_draw.pop(0))
    if state.phase == "knocker_melds":
        for meld in knockers_choice(state).melds:
            state = state.apply(rk.LayMeld(meld))
        state = play_out(state.apply("done"), [greedy_bot] * 2, seed=0)
    return state.outcome


def check(state, first, seed, style="patient"):
    (winner, points, totals), steps = traced(state, first, seed, style)
    outcome = replay(state, steps)
    assert (winner if winner >= 0 else None, points) == (outcome.winner, sum(outcome.points))
    paid, won = outcome.payments[state.turn], outcome.winner == state.turn
    assert totals == (
        paid,
        0,
        won,
        paid * won,
        outcome.ending == "dead",
        outcome.ending == "undercut",
    )
    return outcome.ending


@settings(max_examples=max(settings().max_examples, 250))
@given(any_scoring(), st.integers(0, 10**6), st.sampled_from([0, 1, 6, 25, 70, 130]))
def test_a_playout_is_legal_and_scores_what_the_engine_does(rules, seed, moves):
    rng, state = random.Random(seed), rk.GameState.deal(rules, seed=seed)
    for _ in range(moves):
        after = state.apply(rng.choice(state.legal_moves()))
        if after.is_over or after.phase == "knocker_melds":
            break
        state = after
    check(state, None, seed, "eager")
    check(state, rng.choice(state.legal_moves()), seed)


@pytest.mark.parametrize("runs", ["ace_low", "high_or_low", "wrap"])
def test_every_knock_from_crowded_hands_is_priced_as_the_engine_does(runs):
    # Six ranks round the corner give tied arrangements, torn aces and chains of lay-offs.
    rules, endings = rk.Gin(runs=runs, knock_limit=200, big_gin_bonus=31), set()
    for seed in range(120):
        pool = [card for card in rk.shuffled(seed) if (card.rank + 2) % 13 < 6]
        state = rk.GameState.from_position(rules, hands=[pool[:11], pool[11:21]], pile=pool[21:])
        knocks = [move for move in state.legal_moves() if isinstance(move, rk.Knock)]
        endings |= {check(state, knock, seed) for knock in knocks[seed % 3 :: 3]}
    assert endings >= {"knock", "undercut", "gin"}


def test_the_rare_endings_are_bound_too():
    eleven = "As 2s 3s 4s 7c 7d 7h 9d Td Jd Qd"
    assert check(position(rk.Gin(big_gin_bonus=31), eleven), None, 1) == "big_gin"
    rules = rk.Gin(last_discard_knock=True)
    last = with_stock(2, rules, eleven[:-3], top="Qd", phase="last_discard")
    assert (check(last, None, 1), check(last, rk.Pass(), 1)) == ("gin", "dead")
    stalled = position(rk.Gin(stall_limit=1), "2c 3d 5c 6d 8c 9s Tc Js Qc Kd", pile="4h")
    assert check(stalled, rk.Take(), 1) == "dead"


@pytest.mark.parametrize("second_card", ["either", "stock"])
def test_playouts_follow_a_reshuffle_and_do_not_know_its_order(second_card):
    rules = rk.BoatHouseRum(players=6, reshuffle=True, second_card=second_card)
    state = with_stock(0, rules, "2c 3d 5c 6d 8c 9s")
    for seed in range(10):
        check(state, rk.Draw(), seed)
    drawn = {traced(state, rk.Draw(), seed)[1][0][1] for seed in range(150)}
    assert drawn == set(state.pile)


def test_a_take_leaves_every_card_of_the_stock_as_likely_to_be_drawn():
    state = with_stock(6, rk.StraightGin(), "2c 3d 5c 6d 8c 9s Tc Js Qc Kd")
    runs = [traced(state, rk.Take(), seed)[1] for seed in range(900)]
    draws = [next(card for verb, card in steps if verb == "draw") for steps in runs]
    # Each of six is expected 150 times, with a standard deviation of 11.
    assert all(110 < draws.count(card) < 190 for card in state.stock)
