"""What holds of the games with two packs, for every number of players."""

import pickle
import random
from collections import Counter

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rummykit as rk
from more_rummy import ContractRummy
from rummykit import display
from rummykit.testing import CheckError, cards, check_rule_set, hands, states
from rummykit.testing._wander import wander
from tests.oracle import PACK
from tests.properties.indian_referee import check_a_hand
from tests.support import moves

INDIAN = rk.IndianRummy()
GAMES = [rk.IndianRummy(players=count, pool=101 if count % 2 else None) for count in range(2, 7)]
GAMES += [ContractRummy(players=count) for count in (3, 4, 5)]


@pytest.mark.parametrize("rules", GAMES, ids=repr)
def test_the_checker_passes(rules):
    check_rule_set(rules, hands=1 if isinstance(rules, ContractRummy) else 2, seed=rules.players)


@pytest.mark.parametrize("rules", GAMES, ids=repr)
def test_copies_are_conserved_and_payments_sum_to_zero(rules):
    match, rng = rk.Match.start(rules, seed=1), random.Random(1)
    while not match.state.is_over:
        match = match.apply(wander(match.state, rng, 0.95))
        state = match.state
        melds = [shown.meld for shown in state.table]
        places = [*state.hands, state.stock, state.pile, state.aside, *melds]
        assert Counter(str(card) for place in places for card in place) == Counter(
            PACK * 2 + ["Jk"] * 2
        )
    assert sum(match.state.outcome.payments) == sum(match.payments) == 0


@pytest.mark.parametrize("players", range(2, 7))
def test_a_pool_ends_with_one_seat(players):
    match, rng = rk.Match.start(rk.IndianRummy(players=players, pool=101), seed=2), random.Random(2)
    while not match.is_over:
        match = match.next_hand() if match.needs_deal else match.apply(wander(match.state, rng, 0))
    assert [seat for seat, score in enumerate(match.scores) if score < 101] == [match.winner]
    assert sum(match.payments) == 0


@pytest.mark.parametrize("players", range(2, 7))
def test_a_second_scorer_agrees(players):
    assert check_a_hand(players, seed=players) in ("rum", "drop")


@settings(max_examples=15)
@given(states(st.sampled_from(GAMES[:5])), st.integers(0, 99))
def test_any_position_is_saved_sampled_and_set_up_again_from_its_repr(state, seed):
    view = state.view(seed % state.rules.players)
    assert rk.from_json(rk.to_json(state), rk.GameState) == eval(repr(state), vars(rk)) == state
    assert rk.from_json(rk.to_json(view), rk.View) == view.sample(seed).view(view.seat) == view


@given(cards(INDIAN), hands(INDIAN, min_size=40))
def test_generated_cards_come_from_the_games_pack(card, hand):
    assert card in INDIAN.pack
    assert 1 <= max(Counter(hand).values()) <= 2


def twins(rules, hidden, script):
    """Seat 0 takes 7♥, beside another that is hidden or, in the second match, deep in the stock."""
    for other, buried in ("7h", hidden), (hidden, "7h"):
        deck = [*map(str, rk.Hand(rules.pack) - f"7h 7h {hidden} Ks")]
        random.Random(1).shuffle(deck)
        for place, card in (
            (0, other),
            (rules.players, "Ks"),
            (rules.players * rules.hand_size, "7h"),
        ):
            deck.insert(place, card)
        yield moves(rk.Match.start(rules, seed=1, deck=[*deck, buried]), script)


def all_seen_by(match, viewer):
    yield pickle.dumps(match.view(viewer)), str(match.view(viewer)), match.events(viewer)
    yield [rk.explain(step.state, step.move, viewer=viewer) for step in match.history]
    yield display.replay(match, seat=viewer)
    if viewer is not rk.SPECTATOR:
        yield [str(match.why_illegal(move, seat=viewer)) for move in ["discard 7h", "take 7h"]]


@pytest.mark.parametrize("rules", [rk.IndianRummy(players=3), ContractRummy()], ids=repr)
def test_nobody_else_can_tell_whether_a_hidden_card_is_the_twin_of_a_known_one(rules):
    pair = [*twins(rules, "2c", "take, discard Ks")]
    assert [match.state.hands[0].count("7h") for match in pair] == [2, 1]
    move = None
    while move != "discard 7h":
        state = pair[0].state
        move = "pass" if state.phase == "may_i" else "draw"
        if state.phase == "discard":
            move = "discard 7h" if state.turn == 0 else state.legal_moves()[-1]
        pair = [match.apply(move) for match in pair]
    assert [match.view(1).known[0] for match in pair] == [rk.Hand()] * 2
    for viewer in 1, 2, rk.SPECTATOR:
        assert [*all_seen_by(pair[0], viewer)] == [*all_seen_by(pair[1], viewer)]


@attrs.frozen(kw_only=True)
class Leaky(rk.IndianRummy):
    game_id = "leaky"
    leak: str = ""

    def rule_for(self, before, move, after):
        # Exchanging card values keeps twins together, so only exchanging places finds this.
        has_twin = isinstance(move, rk.Discard) and move.card in after.hands[before.turn]
        if self.leak == "the twin of a discard" and has_twin:
            return "indian.keep-taken"
        return super().rule_for(before, move, after)

    def score(self, state):
        outcome = super().score(state)
        if self.leak != "a dropped hand":
            return outcome
        told = [rk.ScoreItem(seat, str(state.hands[seat]), 0) for seat in state.dropped]
        return attrs.evolve(outcome, items=[*outcome.items, *told])


@pytest.mark.parametrize("leak", ["the twin of a discard", "a dropped hand"])
def test_the_checker_finds_a_planted_leak(leak):
    with pytest.raises(CheckError) as caught:
        check_rule_set(Leaky(leak=leak))
    assert caught.value.check == "hidden cards"


def chi_squared(counts, expected):
    return sum((counts[key] - mean) ** 2 / mean for key, mean in expected.items())


def test_every_card_is_equally_likely_in_every_place_of_the_deal():
    deals, found = 3000, Counter()
    for seed in range(deals):
        found.update(enumerate(rk.Match.start(INDIAN, seed=seed)._history.current.deck))
    mean = deals * 2 / 106
    for place in range(106):
        # 52 degrees of freedom: by chance, 110 is passed once in 200,000 times.
        assert chi_squared(found, {(place, card): mean for card in set(INDIAN.pack)}) < 110


def test_a_sample_is_uniform_over_the_physical_cards():
    view = rk.GameState.deal(INDIAN, seed=1).view(0)
    unseen, found = Counter(view.unseen), Counter()
    for seed in range(1000):
        found.update(view.sample(seed).hands[1])
    assert set(unseen.values()) == {1, 2}
    assert chi_squared(found, {card: 13_000 * n / 91 for card, n in unseen.items()}) < 100
