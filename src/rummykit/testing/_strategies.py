"""Hypothesis strategies for cards, hands and positions."""

from __future__ import annotations

import random

from hypothesis import strategies as st

from rummykit._cards.card import Card
from rummykit._cards.hand import Hand
from rummykit._checks import whole
from rummykit._hand.rule_set import RuleSet, check_rules
from rummykit._hand.state import GameState
from rummykit._melds.rules import GIN_MELDS, MeldRules
from rummykit.testing._wander import wander

_LONGEST_HAND = 2000


def cards(rules: RuleSet | MeldRules = GIN_MELDS) -> st.SearchStrategy[Card]:
    """Generate cards of a game's pack. The default is one pack, with no jokers.

    >>> from hypothesis import given
    >>> from rummykit.testing import cards
    >>> @given(cards())
    ... def test_text_reads_back(card):
    ...     assert rk.Card(str(card)) == card
    >>> test_text_reads_back()
    """
    return st.sampled_from(_pack(rules))


def hands(
    rules: RuleSet | MeldRules = GIN_MELDS, *, min_size: int = 0, max_size: int = 52
) -> st.SearchStrategy[Hand]:
    """Generate hands from a game's pack, of any size within the bounds.

    >>> from hypothesis import given
    >>> from rummykit.testing import hands
    >>> @given(hands(min_size=10, max_size=10))
    ... def test_ten_cards_count_at_most_98(hand):
    ...     assert rk.deadwood(hand) <= 98
    >>> test_ten_cards_count_at_most_98()
    """
    most = whole("max_size", max_size, whole("min_size", min_size, 0, 52), 52)
    pack = _pack(rules)
    places = st.sampled_from(range(len(pack)))
    chosen = st.integers(min_size, most).flatmap(
        lambda size: st.lists(places, min_size=size, max_size=size, unique=True)
    )
    return chosen.map(lambda chosen: Hand([pack[place] for place in chosen]))


def _pack(rules: RuleSet | MeldRules) -> tuple[Card, ...]:
    return (rules if isinstance(rules, MeldRules) else check_rules(rules)).pack


def states(rules: RuleSet | st.SearchStrategy[RuleSet]) -> st.SearchStrategy[GameState]:
    """Generate positions that legal play reaches, from the deal to the end, of the given rules.

    >>> from hypothesis import given
    >>> from rummykit.testing import states
    >>> @given(states(rk.Gin()))
    ... def test_a_live_position_has_a_move(state):
    ...     assert state.is_over or state.legal_moves()
    >>> test_a_live_position_has_a_move()
    """
    return st.builds(
        _reach,
        rules if isinstance(rules, st.SearchStrategy) else st.just(check_rules(rules)),
        seed=st.integers(0, 2**32),
        sense=st.sampled_from([0.95, 0.5, 0.0]),
        # Few positions are near the end, but most of the rules are, so count from both ends.
        index=st.integers(0, 200) | st.integers(-6, -1),
    )


def _reach(rules: RuleSet, *, seed: int, sense: float, index: int) -> GameState:
    rng = random.Random(seed)
    path = [GameState.deal(rules, seed=seed, dealer=rng.randrange(rules.players))]
    while not path[-1].is_over and len(path) <= (index if index >= 0 else _LONGEST_HAND):
        path.append(path[-1].apply(wander(path[-1], rng, sense)))
    return path[index % len(path)]
