import pickle

import attrs
import numpy as np
import pytest

import rummykit as rk
from tests.games.test_gin import FOUR
from tests.support import JUNK_73, moves, position, refused

GIN = rk.Gin()
STATE = position(GIN, FOUR + " Kc", JUNK_73, pile="Kh")


@pytest.mark.parametrize("seat", [None, True, False, -1, -2, 2, "0", 0.0])
@pytest.mark.parametrize("move", ["discard Kc", "nonsense"])
def test_a_seat_that_is_not_real_is_refused_before_anything_else(seat, move):
    for game in STATE, STATE.apply("knock Kc"), rk.Match.start(GIN):
        refused(game, move, "play.seat", "must be a seat from 0 to 1", seat=seat)
        with pytest.raises(rk.SetupError, match="must be a seat"):
            game.view(seat)


@pytest.mark.parametrize("move", ["discard Kc", "discard 2c", "gin Kc", "nonsense"])
def test_a_move_out_of_turn_is_refused_without_a_look_at_the_move(move):
    refused(STATE, move, "play.turn", "^It is seat 0's turn, not seat 1's.$", seat=1)


def test_the_seat_to_move_may_move():
    assert STATE.apply("discard Kc", seat=np.int64(0)) == rk.apply(STATE, rk.Discard("Kc"), seat=0)
    assert STATE.why_illegal("discard Kc", seat=0) is None
    assert rk.legal_moves(STATE) == STATE.legal_moves()


def test_no_move_follows_the_end():
    end = STATE.apply("knock Kc")
    assert (end.is_over, end.legal_moves()) == (True, ())
    refused(end, "draw", "play.over")


def test_the_error_for_a_card_not_held_is_the_same_wherever_it_is():
    for card in "2c", "Kh", str(STATE.stock[0]):
        refused(
            STATE, f"discard {card}", "play.card-held", f"^You do not hold {rk.Card(card).label}.$"
        )


def test_an_error_survives_pickling():
    error = pickle.loads(pickle.dumps(STATE.why_illegal("draw")))
    assert (error.rule, str(error)) == ("gin.turn-order", str(STATE.why_illegal("draw")))


def test_one_position_reached_by_two_routes_is_one_key():
    start = position(GIN, FOUR, JUNK_73, pile="Kc", stock="Ks Kh")
    tail = "draw, discard Ks, draw, discard Kh"
    first = moves(
        start, f"take, discard 4h, take, discard 2c, take, discard Kc, take, discard 4h, {tail}"
    )
    state = rk.GameState.from_position(
        GIN, hands=first.hands, pile="4h Ks Kh", stock=first.stock, known=["2c", "Kc"]
    )
    assert {first: "found"}[state] == "found"


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ({"deck": rk.DECK[:50]}, "50 cards, not 52; it lacks Q♠ K♠"),
        ({"deck": [*rk.DECK[:51], "Ac"]}, "A♣ appears more than once in the deck"),
        ({"deck": set(rk.DECK)}, "has an order"),
        ({"deck": rk.Hand(rk.DECK)}, "has an order"),
        ({"deck": rk.DECK, "seed": 1}, "not both"),
        ({"dealer": 2}, "dealer must be a seat"),
    ],
)
def test_an_impossible_deal_is_refused(given, says):
    with pytest.raises(rk.SetupError, match=says):
        rk.GameState.deal(GIN, **given)


@pytest.mark.parametrize(
    "call",
    [
        lambda: rk.GameState.deal(rk.Gin),
        lambda: rk.GameState.deal(rk.MeldRules()),
        lambda: rk.Match.start("gin"),
        lambda: rk.GameState(GIN),
        lambda: attrs.evolve(STATE, turn=1),
        lambda: rk.apply(rk.Match.start(GIN), "draw"),
        lambda: rk.legal_moves(None),
        lambda: STATE.extra_as(rk.BoatHouseExtra),
    ],
)
def test_a_value_of_the_wrong_type_is_refused(call):
    with pytest.raises(rk.SetupError):
        call()


def test_a_seed_deals_the_deck_that_shuffled_gives():
    assert rk.GameState.deal(GIN, seed=7) == rk.GameState.deal(GIN, deck=rk.shuffled(7))


def test_a_state_prints_tidily():
    assert str(STATE).splitlines() == [
        "Gin Rummy: seat 0 to move (discard)",
        "  seat 0: 7♣ K♣ 7♦ 9♦ 10♦ J♦ 4♥ 7♥ A♠ 2♠ 3♠",
        "  seat 1: 2♣ 5♣ 8♣ 10♣ Q♣ 3♦ 6♦ K♦ 9♠ J♠ (dealer)",
        "  pile: K♥",
        "  stock: 30 cards",
    ]
    assert str(STATE.apply("knock Kc")).startswith("Gin Rummy. Knock: seat 0 wins\n")
