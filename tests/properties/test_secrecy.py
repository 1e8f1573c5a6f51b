import pickle
import random

from hypothesis import given
from hypothesis import strategies as st

import rummykit as rk
from rummykit.testing import states
from rummykit.testing._wander import wander
from tests.properties.test_play import EVERY_MOVE
from tests.support import any_rules

seeds = st.integers(0, 2**32)
TEXTS = ["gin Kc", "gin 7h", "take 7h", "meld 7h 8h 9h", "layoff 6h on 7h 8h 9h", "nonsense"]


def play_twice(rules, seed, seat, length):
    """Play the same moves from two seeds' decks that agree only on the cards a seat has seen.

    What it has seen is tracked here, by watching its hand and the pile, not asked of the library.
    """
    rng, deck = random.Random(seed), rk.shuffled(seed)
    match = rk.Match.start(rules, seed=seed)
    seen, played = {*match.state.hands[seat], *match.state.pile, *match.state.aside}, []
    while len(played) < length:
        move = wander(match.state, rng, 0.3)
        after = match.apply(move)
        if after.state.is_over or after.state.phase == "knocker_melds":
            break  # Hands are about to be shown.
        match = after
        played.append(move)
        seen |= {*match.state.hands[seat], *match.state.pile, *match.state.aside}
    hidden = [card for card in deck if card not in seen]
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    later = seed if getattr(rules, "reshuffle", False) else seed + 1  # It orders the reshuffles.
    twin = rk.Match.start(rules, seed=later, deck=[swap.get(card, card) for card in deck])
    for move in played:
        twin = twin.apply(move)
    return match, twin


def errors(game, seat):
    found = [game.why_illegal(move, seat=seat) for move in [*EVERY_MOVE, *TEXTS]]
    return [error and (type(error), error.args, vars(error)) for error in found]


@given(any_rules(), seeds, st.integers(0, 5), st.integers(0, 150))
def test_moving_hidden_cards_changes_nothing_that_a_seat_gets(rules, seed, seat, length):
    seat %= rules.players
    match, twin = play_twice(rules, seed, seat, length)
    for first, second in (match, twin), (match.state, twin.state):
        one, other = first.view(seat), second.view(seat)
        assert one == other
        for render in rk.to_json, pickle.dumps, str, repr, lambda view: view.sample(1):
            assert render(one) == render(other)
        assert errors(first, seat) == errors(second, seat)


@given(states(any_rules()), seeds)
def test_a_sample_gives_the_same_view_errors_and_explanations(state, seed):
    for seat in range(state.rules.players):
        view = state.view(seat)
        sample = view.sample(seed)
        assert sample.view(seat) == view
        assert pickle.dumps(sample.view(seat)) == pickle.dumps(view)
        assert errors(sample, seat) == errors(state, seat)
        for move in set(state.legal_moves()) & set(sample.legal_moves()):
            if state.apply(move).view(seat) == sample.apply(move).view(seat):
                assert rk.explain(sample, move, viewer=seat) == rk.explain(state, move, viewer=seat)


@given(states(any_rules()), seeds)
def test_a_saved_state_is_equal_and_plays_on_identically(state, seed):
    copies = [rk.from_json(rk.to_json(state), rk.GameState), pickle.loads(pickle.dumps(state))]
    for view in map(state.view, range(state.rules.players)):
        assert rk.from_json(rk.to_json(view), rk.View) == pickle.loads(pickle.dumps(view)) == view
    rng = random.Random(seed)
    while True:
        assert all(c == state and c.legal_moves() == state.legal_moves() for c in copies)
        if state.is_over:
            break
        move = wander(state, rng, 0.9)
        state, *copies = (each.apply(move) for each in (state, *copies))
