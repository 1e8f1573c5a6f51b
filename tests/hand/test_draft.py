"""The steps refuse what would lose a card, whatever a rule set asks of them."""

import attrs
import pytest

import rummykit as rk
from rummykit.extend import RuleSet, option


def game_that(step, size=3, move=None):
    @attrs.frozen
    class Game(RuleSet):
        game_id = name = "test"
        hand_size = size

        def legal_moves(self, state):
            return (move or rk.Pass(),)

        def play(self, draft, move):
            step(draft)

        def score(self, state):
            raise NotImplementedError

    return rk.GameState.deal(Game(), deck=rk.DECK)


@pytest.mark.parametrize(
    ("step", "says"),
    [
        (lambda draft: draft.take(2), "Cannot take 2 from a pile of 1"),
        (lambda draft: draft.take(0), "Cannot take 0"),
        (lambda draft: draft.discard("Ks"), "Seat 0 does not hold K♠"),
        (lambda draft: draft.lay_meld("Ac 2c 3c"), "does not hold 2♣"),
        (lambda draft: draft.lay_off("Ac", "2c 3c 4c"), "not on the table"),
        (lambda draft: draft.turn_over(), "only when the stock is empty"),
        (lambda draft: [draft.draw() for _ in range(46)], "The stock is empty"),
    ],
)
def test_an_impossible_step_is_refused(step, says):
    with pytest.raises(rk.SetupError, match=says):
        game_that(step).apply("pass")


def test_a_draft_that_was_kept_cannot_change_the_state_it_became():
    kept = []
    game_that(kept.append).apply("pass")
    with pytest.raises(AttributeError):
        kept[0].draw()
    with pytest.raises(AttributeError):
        kept[0].phase = "discard"


def test_a_chosen_position_with_no_move_is_refused_in_any_game():
    @attrs.frozen(kw_only=True)
    class Stuck(rk.Gin):
        def legal_moves(self, state):
            return ()

    with pytest.raises(rk.SetupError, match="would have no move"):
        rk.GameState.from_position(Stuck(), hands=["?" * 10] * 2, pile="?")


def test_a_deal_too_big_for_the_pack_is_refused():
    with pytest.raises(rk.SetupError, match="One pack cannot"):
        game_that(print, size=26)


def test_a_taken_card_that_is_played_is_no_longer_taken():
    def step(draft):
        draft.take()
        draft.discard(*draft.taken)

    assert not game_that(step).apply("pass").taken


def test_only_an_optional_option_may_be_none():
    @attrs.frozen
    class Options:
        free: int | None = option(3, optional=True)
        fixed: int = option(3)

    assert Options(free=None).free is None
    with pytest.raises(rk.SetupError, match="fixed"):
        Options(fixed=None)


def test_a_card_that_a_move_buries_is_named_only_to_its_owner():
    class Bury(rk.Move):
        verb = "bury"

    def step(draft):
        draft.hands, draft.stock = (draft.hand - "Ac", draft.hands[1]), (*draft.stock, rk.DECK[0])

    bury = Bury()
    state = game_that(step, move=bury)
    assert ["A♣" in rk.explain(state, bury, viewer=seat).what for seat in (0, 1)] == [True, False]


def test_a_rule_set_that_is_not_an_attrs_class_is_refused():
    class Bare(RuleSet):
        hand_size = legal_moves = play = score = None

    @attrs.define
    class Thawed(RuleSet):
        hand_size = legal_moves = play = score = None

    class Inherits(rk.Gin):
        game_id = "inherits"
        jokers: int = option(2)

    for cls in Bare, Inherits, Thawed:
        with pytest.raises(rk.SetupError, match="must be decorated"):
            rk.GameState.deal(cls())


def test_a_rule_set_that_forgets_its_extra_is_told_where_to_set_it():
    @attrs.frozen(kw_only=True)
    class Forgetful(rk.Gin):
        def infer(self, draft):
            pass

    with pytest.raises(rk.SetupError, match="extra_type is GinExtra: set one in infer"):
        rk.GameState.deal(Forgetful())
