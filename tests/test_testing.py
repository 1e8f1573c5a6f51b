"""The checker fails a rule set broken in each way that it checks."""

import itertools
import pickle

import attrs
import pytest
from hypothesis import find, given

import rummykit as rk
from more_rummy import QueenCityRum
from rummykit.testing import CheckError, check_rule_set, hands, states

_counter = itertools.count()


@attrs.frozen
class Unreadable(rk.Move):
    verb = "bid"
    amount: int


@attrs.frozen(kw_only=True)
class Faulty(QueenCityRum):
    game_id = "faulty"
    fault: str = ""

    def infer(self, draft):
        super().infer(draft)
        if self.fault == "puts a stock card in extra":
            draft.extra = draft.stock[-1].index + 1
        if self.fault == "cannot deal":
            raise KeyError

    def check_position(self, state):
        if self.fault == "refuses its own samples" and "Ks" in state.hands[1] and not state.is_over:
            raise rk.SetupError("no kings")

    def legal_moves(self, state):
        moves = super().legal_moves(state)
        match self.fault:
            case "runs out of moves" if len(state.pile) > 3:
                return ()
            case "lists a move twice":
                return moves * 2
            case "lists a card not held" if state.phase == "discard":
                return (*moves, rk.Discard(state.stock[0]))
            case "changes its mind":
                return moves[:: 1 if next(_counter) % 2 else -1]
            case "peeks at the stock" if state.phase == "draw" and state.stock:
                return moves[: 1 + state.stock[0].index % 2]
            case "has a move that cannot be read":
                return (*moves, Unreadable(1))
            case "never ends":
                return (rk.Take(),) if state.phase == "draw" else moves[:1]
        return moves

    def play(self, draft, move):
        super().play(draft, move)
        match self.fault:
            case "loses a card":
                draft._stock = draft.stock[:-1]
            case "loses cards on one move" if move == rk.Discard("Ks"):
                draft._pile = draft.pile[-1:]
            case "is not pure":
                draft.extra = next(_counter) + 1
            case "has an undeclared phase" if draft.phase == "discard":
                draft.phase = "throw"
            case "keeps an extra of another type":
                draft.extra = True

    def score(self, state):
        outcome = super().score(state)
        match self.fault:
            case "makes chips":
                return attrs.evolve(outcome, payments=outcome.points)
            case "shows the wrong cards":
                return attrs.evolve(outcome, arrangements=outcome.arrangements[::-1])
        return outcome

    def match_winner(self, scores, outcomes):
        if self.fault == "cannot find a winner" and outcomes:
            raise KeyError
        if self.fault == "picks the lowest score" and max(scores) >= self.target:
            return scores.index(min(scores))
        return super().match_winner(scores, outcomes)

    def why_not(self, state, move):
        match self.fault:
            case "leaks in an error":
                return rk.IllegalMoveError(f"They hold {state.hands[1 - state.turn]}", "play.turn")
            case "names an unknown rule":
                return rk.IllegalMoveError("No.", "faulty.no")
            case "has a code with no template":
                return rk.IllegalMoveError(rk.Message("faulty.no", "No."), "play.turn")
        return super().why_not(state, move)

    def rule_for(self, before, move, after):
        if self.fault == "leaks in an explanation" and len(before.hand & rk.DECK[:26]) % 2:
            return "play.turn"
        return super().rule_for(before, move, after)


FAULTS = {
    "loses a card": "conservation",
    "loses cards on one move": "conservation",
    "has a code with no template": "words",
    "leaks in an explanation": "hidden cards",
    "picks the lowest score": "declaration",
    "cannot deal": "legal moves",
    "runs out of moves": "legal moves",
    "lists a move twice": "legal moves",
    "lists a card not held": "legal moves",
    "has a move that cannot be read": "legal moves",
    "changes its mind": "legal moves",
    "is not pure": "legal moves",
    "has an undeclared phase": "legal moves",
    "names an unknown rule": "legal moves",
    "never ends": "termination",
    "makes chips": "outcome",
    "shows the wrong cards": "outcome",
    "cannot find a winner": "outcome",
    "puts a stock card in extra": "hidden cards",
    "leaks in an error": "hidden cards",
    "refuses its own samples": "samples",
    "keeps an extra of another type": "round trips",
}


def failure(fault):
    with pytest.raises(CheckError) as caught:
        check_rule_set(Faulty(fault=fault), max_moves=600)
    return caught.value


@pytest.mark.parametrize("fault", FAULTS)
def test_a_broken_rule_set_fails_the_check_for_its_fault(fault):
    assert failure(fault).check == FAULTS[fault]


def test_moves_that_depend_on_a_hidden_card_fail():
    assert failure("peeks at the stock").check in ("hidden cards", "samples")


def test_the_same_rule_set_passes_without_a_fault():
    check_rule_set(Faulty(), hands=3)


def test_a_failure_gives_the_code_that_reproduces_it():
    error = pickle.loads(pickle.dumps(failure("runs out of moves")))
    code = "\n".join(line[4:] for line in str(error).splitlines()[2:])
    names = {"Match": rk.Match, "Faulty": Faulty}
    exec(code, names)
    match = names["match"]
    assert (match.legal_moves(), match.state.is_over) == ((), False)
    assert tuple(str(step.move) for step in match.history) == error.moves


@given(hands(min_size=3, max_size=5))
def test_generated_hands_keep_to_their_bounds(hand):
    assert 3 <= len(hand) <= 5


@attrs.frozen(kw_only=True)
class Unpassing(rk.Gin):
    game_id = "unpassing"

    def dealer_after(self, state):
        return 2


def test_a_game_that_cannot_deal_its_next_hand_fails_the_outcome_check():
    with pytest.raises(CheckError, match="fails the 'outcome' check"):
        check_rule_set(Unpassing(target=1000), hands=1)


@attrs.frozen(kw_only=True)
class WordlessOpening(rk.Gin):
    """Its fault is in a phase that lasts one move."""

    game_id = "wordless_opening"

    def why_not(self, state, move):
        if state.phase == "offer" and state.turn != state.dealer:
            return rk.IllegalMoveError("No.", "no.such-rule")
        return super().why_not(state, move)


@pytest.mark.parametrize("seed", range(3))
def test_every_phase_is_checked_in_full_when_it_first_comes_up(seed):
    with pytest.raises(CheckError, match="not in rulebook"):
        check_rule_set(WordlessOpening(opening="offer"), hands=1, seed=seed)


def test_generated_states_reach_a_manual_showdown_and_its_end():
    rules = rk.Gin(showdown="manual")
    assert find(states(rules), lambda state: state.phase == "defender_melds").table
    assert find(states(rules), lambda state: state.phase == "over").outcome.winner in (0, 1)
