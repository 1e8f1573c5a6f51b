"""Whole matches of every game, watched by the referee."""

import pickle
import random

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import rummykit as rk
from rummykit.testing import cards, check_rule_set, states
from rummykit.testing._wander import wander
from tests import oracle
from tests.properties.referee import Referee
from tests.support import BASE_GAMES, any_rules, one_turnover

EVERY_MOVE = [
    *(rk.Draw(), rk.Take(), rk.Pass(), rk.Done(), rk.Knock(), rk.GoOut()),
    *(kind(card) for kind in (rk.Discard, rk.Knock, rk.GoOut) for card in rk.DECK),
]


def check_conserved(state):
    melds = (shown.meld for shown in state.table)
    places = [*state.hands, state.stock, state.pile, state.aside, *melds]
    assert sorted(str(card) for place in places for card in place) == sorted(oracle.PACK)


def refereed(match, referee, move):
    """Apply a move, checking all that the referee can."""
    state = match.state
    if (expected := referee.legal(state)) is not None:
        assert set(map(str, state.legal_moves())) == expected
    referee.watch(state, move)
    match = match.apply(str(move), seat=state.turn)
    after = match.state
    check_conserved(after)
    if move == rk.Draw() and not state.stock and state.rules.reshuffle:
        assert (after.hand - state.hand | after.stock, after.known_stock) == (
            rk.Hand(state.pile),
            (),
        )
    elif move == rk.Draw():  # An empty stock is the pile turned over, oldest card first.
        assert after.hand - state.hand == rk.Hand((state.stock or state.pile)[0])
    assert after.is_over or after.legal_moves()
    assert (after.phase == "dead") == referee.dead
    if after.is_over:
        referee.check_arrangements(after)
        ending, winner, points = referee.result(after)
        outcome = after.outcome
        assert (outcome.ending, outcome.winner, after.turn) == (ending, winner, state.turn)
        assert list(outcome.points) == [points * (s == winner) for s in range(len(after.hands))]
        assert (sum(outcome.payments), max(outcome.payments)) == (0, points)
    elif str(move).startswith(("discard", "pass")):
        assert after.turn == (state.turn + 1) % len(state.hands)
    return match


def next_dealer(state):
    winner, way = state.outcome.winner, getattr(state.rules, "next_dealer", None)
    if way is None:
        return (state.dealer + 1) % state.rules.players
    if winner is None:
        return state.dealer
    return {"alternate": 1 - state.dealer, "winner": winner, "loser": 1 - winner}[way]


def check_scores(match):
    rules, seats = match.rules, range(match.rules.players)
    assert list(match.scores) == [sum(end.points[s] for end in match.outcomes) for s in seats]
    assert sum(match.payments) == 0
    if getattr(rules, "hands_to_win", None):
        wins = [[end.winner for end in match.outcomes].count(seat) for seat in seats]
        winners = [seat for seat in seats if wins[seat] >= rules.hands_to_win]
    else:
        winners = [seat for seat in seats if rules.target and match.scores[seat] >= rules.target]
    assert [match.winner] == (winners or [None])


class Table(RuleBasedStateMachine):
    """Good moves, bad moves, deals, undoing and saving, in any order."""

    @initialize(rules=any_rules(), seed=st.integers(0, 2**32))
    def sit_down(self, rules, seed):
        self.match = rk.Match.start(rules, seed=seed)
        self.referee = Referee(self.match.state)

    @precondition(lambda self: not self.match.state.is_over)
    @rule(seed=st.integers(0, 999), sense=st.sampled_from([1, 0.6, 0]), count=st.integers(1, 30))
    def play(self, seed, sense, count):
        rng = random.Random(seed)
        for _ in range(count):
            if not self.match.state.is_over:
                self.match = refereed(
                    self.match, self.referee, wander(self.match.state, rng, sense)
                )

    @precondition(lambda self: self.match.needs_deal)
    @rule()
    def deal(self):
        dealer = next_dealer(self.match.state)
        self.match = self.match.next_hand()
        self.referee = Referee(self.match.state)
        assert self.match.state.dealer == dealer

    @rule(move=st.sampled_from(EVERY_MOVE[:6]) | st.builds(rk.Discard, cards()))
    def try_a_move_and_take_it_back(self, move):
        if move in self.match.legal_moves():
            assert self.match.apply(move).undo() == self.match
        else:
            with pytest.raises(rk.IllegalMoveError):
                self.match.apply(move)

    @rule()
    def save_and_load(self):
        loaded = rk.from_json(rk.to_json(self.match), rk.Match)
        assert loaded == self.match
        self.match = loaded

    @invariant()
    def scores_are_the_sum_of_the_hands(self):
        check_scores(self.match)


TestTable = Table.TestCase
TestTable.settings = settings(stateful_step_count=20)


@settings(max_examples=settings().max_examples * 4)
@given(any_rules(), st.integers(0, 2**32), st.sampled_from([1, 0.9, 0.6]))
def test_every_hand_ends_and_is_scored_as_the_referee_scores_it(rules, seed, sense):
    match, rng = rk.Match.start(rules, seed=seed), random.Random(seed)
    referee = Referee(match.state)
    while not match.state.is_over:
        match = refereed(match, referee, wander(match.state, rng, sense))
        assert match.move_count < 3000
    check_scores(match)
    assert match.is_over or match.next_hand().state.dealer == next_dealer(match.state)


@given(any_rules(), st.integers(0, 2**32), st.sampled_from([rk.Draw(), rk.Take()]))
def test_a_hand_ends_even_if_nobody_will_finish_it(rules, seed, habit):
    match = rk.Match.start(rules, seed=seed)
    referee = Referee(match.state)
    while moves := match.legal_moves():
        match = refereed(match, referee, habit if habit in moves else moves[0])
        assert match.move_count < 3000


@given(st.integers(0, 2**32), st.booleans())
def test_close_showdowns_are_scored_as_the_referee_scores_them(seed, tie_undercuts):
    # Three cards each, knocked at once: level deadwood is common here, and rare in real play.
    rules = rk.Gin(hand_size=3, knock_limit=30, opening="eleven", tie_undercuts=tie_undercuts)
    match = rk.Match.start(rules, seed=seed)
    for move in match.legal_moves():
        points = max(refereed(match, Referee(match.state), move).scores)
        for target in points, points + 1:
            check_scores(
                rk.Match.start(attrs.evolve(rules, target=target or 1), seed=seed).apply(move)
            )


@given(st.integers(0, 2**32), st.sampled_from(["normal", "offer", "eleven"]), st.integers(0, 1))
def test_early_gin_is_allowed_as_the_referee_allows_it(seed, opening, dealer):
    # With the kings and queens on top of the deck, gin is there to be had on a first turn.
    rules = rk.StraightGin(hand_size=3, opening=opening, dealer_first_turn_gin=False)
    deck = sorted(rk.shuffled(seed), key=lambda card: card.rank < rk.Rank.QUEEN)
    match, rng = rk.Match.start(rules, deck=deck, dealer=dealer), random.Random(seed)
    referee = Referee(match.state)
    while match.move_count < 8 and not match.state.is_over:
        match = refereed(match, referee, wander(match.state, rng, 0.5))


@given(states(any_rules()))
def test_apply_accepts_exactly_the_legal_moves_and_changes_nothing(state):
    before, legal = pickle.loads(pickle.dumps(state)), state.legal_moves()
    layoffs = [rk.LayOff(card, shown.meld) for card in state.hand for shown in state.table]
    melds = map(rk.LayMeld, rk.MeldRules(runs="wrap").melds(state.hand))
    for move in {*EVERY_MOVE, *legal, *layoffs, *melds}:
        assert state.parse_move(str(move)) == move
        if move in legal:
            assert state.why_illegal(move) is None
            check_conserved(state.apply(move))
        else:
            with pytest.raises(rk.IllegalMoveError) as caught:
                state.apply(move)
            assert caught.value.rule in state.rules.rulebook()
    assert state == before


@given(states(any_rules()))
def test_any_position_can_be_set_up_again_from_its_repr(state):
    assert eval(repr(state), vars(rk)) == state


@pytest.mark.parametrize("rules", BASE_GAMES, ids=repr)
def test_the_base_games_pass_the_checker(rules):
    # The fourth hand is played at random, so it runs until it is dead.
    check_rule_set(one_turnover(rules), hands=4 if rules.players in (2, 6) else 1)


@settings(max_examples=settings().max_examples // 2)
@given(any_rules().filter(lambda rules: rules not in BASE_GAMES), st.integers(0, 2**32))
def test_any_combination_of_options_passes_the_checker(rules, seed):
    check_rule_set(one_turnover(rules), hands=1, seed=seed)
