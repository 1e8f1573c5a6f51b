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
    with pytest.raises(rk.SetupError, match="A pack of 52 cannot"):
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


FIELDS = "rules hands stock pile table aside turn dealer dropped taken outcome"


@pytest.mark.parametrize("field", FIELDS.split())
def test_only_a_step_changes_where_cards_are(field):
    game = game_that(lambda draft: setattr(draft, field, getattr(draft, field)))
    with pytest.raises(rk.SetupError, match=rf"draft\.{field} cannot be assigned to: use \w"):
        game.apply("pass")


def test_a_card_set_aside_is_seen_by_all_and_out_of_play():
    state = game_that(lambda draft: draft.set_aside()).apply("pass")
    view = state.view(1)
    assert (view.aside, len(state.stock), "8c" in view.unseen) == ((rk.Card("8c"),), 44, False)
    assert "aside: 8♣" in str(view)
    assert view.sample(1).view(1) == view


def test_a_reshuffle_may_leave_the_top_of_the_pile():
    def step(draft):
        while draft.stock:
            draft.turn_up()
        draft.reshuffle(keep=2)

    state = game_that(step).apply("pass")
    assert (state.pile, len(state.stock), state.known_stock) == (rk.DECK[-2:], 44, ())
    assert rk.Hand(state.stock) == rk.Hand(rk.DECK[6:-2])


def test_a_move_that_takes_one_card_and_draws_another_names_only_the_first_to_others():
    class Buy(rk.Move):
        verb = "buy"

    buy = Buy()
    state = game_that(lambda draft: (draft.take(), draft.draw()), move=buy)
    assert [rk.explain(state, buy, viewer=seat).what for seat in (0, 1)] == [
        "Seat 0 plays 'buy', picking up 7♣ 8♣.",
        "Seat 0 plays 'buy', picking up 7♣ and a card.",
    ]
    match = rk.Match.start(state.rules, deck=rk.DECK).apply(buy)
    assert match.view(1).log[0].cards == match.view(1).known[0] == rk.Hand("7c")


def test_a_seat_that_drops_is_passed_over_and_never_shown():
    def step(draft):
        if draft.dropped:
            return draft.abandon() if draft.phase == "discard" else draft.end_turn("discard")
        draft.drop()
        return draft.end_turn()

    state = game_that(step).apply("pass").apply("pass")
    assert (state.dropped, state.turn) == ((0,), 1)
    end = state.apply("pass").view(rk.SPECTATOR)
    assert end.known == (rk.Hand(), rk.Hand("2c 4c 6c"))
    assert end.outcome.arrangements[0] == rk.Arrangement()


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
