import attrs
import pytest

import rummykit as rk
from more_rummy import Rummy
from rummykit._hand.draft import draft_of
from rummykit.testing import CheckError, check_rule_set
from tests.support import moves


@attrs.frozen(kw_only=True)
class Uneven(Rummy):
    """From the dealer's left, the seats get no cards, two, none and three."""

    game_id = "uneven"
    check_position = rk.RuleSet.check_position

    def cards_dealt(self, seat, dealer):
        return [0, 2, 0, 3][(seat - dealer - 1) % 4]


UNEVEN = Uneven(players=4)


def test_cards_go_round_to_whoever_is_still_owed_one():
    match = rk.Match.start(UNEVEN, deck=rk.DECK)
    assert [str(hand) for hand in match.state.hands] == ["", "Ac 3c", "", "2c 4c 5c"]
    assert [it.target for it in match.events(0)[0].transfers] == [1, 3, 1, 3, 3, "pile"]
    assert (match.state.turn, match.state.phase) == (1, "draw")


def test_the_turn_passes_over_a_seat_that_was_dealt_nothing():
    state = moves(rk.GameState.deal(UNEVEN, deck=rk.DECK), "draw, discard Ac")
    assert (state.turn, moves(state, "draw, discard 2c").turn) == (3, 1)
    check_rule_set(UNEVEN, hands=2)


def test_a_chosen_view_gives_each_seat_what_it_was_dealt():
    view = rk.View.from_position(UNEVEN, hand="Ac 3c 9h", pile="Kd", seat=1, dealer=3)
    assert (view.hand_sizes, view.phase) == ((0, 3, 0, 3), "discard")


def test_a_seat_that_has_played_its_last_card_still_gets_its_turn():
    draft = draft_of(rk.GameState.deal(UNEVEN, deck=rk.DECK))
    draft.discard("Ac")
    draft.discard("3c")
    draft.end_turn()
    draft.end_turn()
    assert draft.turn == 1


def test_the_turn_can_be_given_to_any_seat():
    draft = draft_of(rk.GameState.deal(Rummy(players=4)).apply("take"))
    draft.end_turn("discard", seat=3)
    assert (draft.turn, draft.phase, draft.taken) == (3, "discard", rk.Hand())
    with pytest.raises(rk.SetupError, match="seat from 0 to 3, not 4"):
        draft.end_turn(seat=4)


def dealing(base, cards_dealt):
    cls = attrs.make_class(
        "Mine", {}, (base,), frozen=True, class_body={"cards_dealt": cards_dealt}
    )
    return cls()


@pytest.mark.parametrize(
    ("size", "says"), [(0, "nobody a card"), (26, "52 cards in all"), (-1, "cards_dealt must be")]
)
def test_an_impossible_deal_is_refused(size, says):
    with pytest.raises(rk.SetupError, match=says):
        rk.GameState.deal(dealing(Rummy, lambda self, seat, dealer: size))


def test_cards_dealt_is_obeyed_whatever_its_arguments_are_called():
    rules = dealing(Rummy, lambda self, player, dealer: 5 + player)
    assert [*map(len, rk.GameState.deal(rules).hands)] == [5, 6]


def test_the_checker_reports_a_gin_game_with_uneven_hands():
    with pytest.raises(CheckError, match="hand_size cards, or none"):
        check_rule_set(dealing(rk.Gin, lambda self, seat, dealer: 7 + seat))
