import random

import attrs
import pytest

import rummykit as rk
from more_rummy import FiveHundredRum, QueenCityRum
from rummykit.bots import careful_bot, greedy_bot, play, simulate
from tests.benchmarks import yardstick

HIDDEN = "? " * 10
# Three melds, a deuce and a king: a knock for 2, with 3h, 7h, 7c and Jc each good for gin.
COULD_KNOCK = "4h 5h 6h 8c 9c Tc Jd Jh Js 2d Kd"
MIDDLE_PILE = "Qs Kh 9d Kc 8s Ks"


def view_of(rules, hand, pile, *, known="", **position):
    rival = f"{known} {'? ' * (rules.hand_size - len(rk.Hand(known)))}"
    position = {"hands": [hand, rival], "known": ["", known], "seed": 1, **position}
    return rk.GameState.from_position(rules, pile=pile, **position).view(0)


def decide(view):
    return str(careful_bot(view, random.Random(0)))


def choice(rules, hand, pile, **position):
    return decide(view_of(rules, hand, pile, **position))


# What to keep.


@pytest.mark.parametrize("rules", [rk.Gin(), rk.StraightGin(), rk.BoatHouseRum()], ids=repr)
@pytest.mark.parametrize(("gone", "rank"), [("Kc Kh", "K"), ("Qc Qh", "Q")])
def test_it_breaks_the_pair_whose_other_cards_are_gone(rules, gone, rank):
    move = choice(rules, "2h 3h 4h 5h 6c 7c 8c Kd Ks Qd Qs", f"Jd Js Ad As {gone}")
    assert move in (f"discard {rank}d", f"discard {rank}s")


def test_it_keeps_a_promising_ten_and_throws_a_lone_nine():
    assert choice(rk.Gin(), "Ah 2h 3h Tc Td Jd 9s 5c 5d 6c 2s", "Kh") == "discard 9s"


@pytest.mark.parametrize("rules", [rk.Gin(), rk.StraightGin(), rk.BoatHouseRum()], ids=repr)
@pytest.mark.parametrize(("picked_up", "safe"), [("Kc Kh", "Qd"), ("Qc Qh", "Ks")])
def test_it_does_not_feed_what_the_next_player_picked_up(rules, picked_up, safe):
    hand = "2h 3h 4h 6c 7c 8c 5d 5s 6s Ks Qd"
    assert choice(rules, hand, "9h", known=picked_up) == f"discard {safe}"


# What to take.


@pytest.mark.parametrize(("top", "move"), [("7h", "take"), ("Qh", "draw"), ("8s", "draw")])
def test_it_takes_only_what_beats_a_fresh_card(top, move):
    assert choice(rk.Gin(), "As 2s 3s 7c 7d 9d Td 4h 6h Kc", top) == move


def test_it_takes_a_low_card_only_where_low_cards_matter():
    hand = "4h 5h 6h 8c 9c Tc Jd Jh Js Kd"
    assert choice(rk.Gin(), hand, "2s") == "take"
    assert choice(rk.StraightGin(), hand, "2s") == "draw"


def test_it_plays_as_in_straight_gin_when_an_oklahoma_ace_forbids_knocking():
    hand = "4h 5h 6h 8c 9c Tc Jd Jh Js Kd"
    assert choice(rk.Gin.oklahoma(), hand, "9d 2s") == "take"
    assert choice(rk.Gin.oklahoma(), hand, "Ad 2s") == "draw"


def test_it_passes_an_offered_card_that_is_no_use():
    hand = "As 2s 3s 7c 7d 9d Td 4h 6h Kc"
    assert choice(rk.Gin(opening="offer"), hand, "Qh", phase="offer") == "pass"


# When to knock.


def test_it_knocks_early_in_a_hand():
    assert choice(rk.Gin(), "Ah 2h 3h Jc Qc Kc 5d 5s 5c 8s Td", "5h") == "knock Td"


def test_later_it_holds_out_for_gin_or_an_undercut():
    assert choice(rk.Gin(), COULD_KNOCK, MIDDLE_PILE) == "discard Kd"


def test_with_no_bonuses_to_hold_out_for_it_knocks():
    assert choice(rk.Gin(gin_bonus=0, undercut_bonus=0), COULD_KNOCK, MIDDLE_PILE) == "knock Kd"


def test_it_knocks_when_the_cards_it_needs_for_gin_are_gone():
    assert choice(rk.Gin(), COULD_KNOCK, "3h 7h 7c Jc Qs Kh") == "knock Kd"


def test_it_knocks_when_that_should_win_the_match():
    view = view_of(rk.Gin(), COULD_KNOCK, MIDDLE_PILE)
    assert decide(attrs.evolve(view, scores=(95, 0))) == "knock Kd"
    assert decide(attrs.evolve(view, scores=(0, 95))) == "discard Kd"


def test_it_counts_doubled_points_toward_the_match():
    rules = rk.Gin(spades_double=True, target=40)
    assert choice(rules, COULD_KNOCK, "Qs Kh 9d Kc 8s Ks", upcard="Qs") == "knock Kd"
    assert choice(rules, COULD_KNOCK, "Kh Qs 9d Kc 8s Ks", upcard="Kh") == "discard Kd"


@pytest.mark.parametrize(("loose", "move"), [("2d", "knock Kd"), ("9s", "discard")])
def test_on_its_last_turn_it_knocks_unless_it_expects_an_undercut(loose, move):
    assert choice(rk.Gin(), f"4h 5h 6h 8c 9c Tc Jd Jh Js {loose} Kd", "? " * 29).startswith(move)


@pytest.mark.parametrize(("loose", "move"), [("2d", "knock Kd"), ("9s", "pass")])
def test_it_knocks_with_the_last_discard_unless_it_expects_an_undercut(loose, move):
    rules, hand = rk.Gin(last_discard_knock=True), f"4h 5h 6h 8c 9c Tc Jd Jh {loose} Kd"
    assert choice(rules, hand, "? " * 29 + "Js", phase="last_discard") == move


def test_it_goes_gin_and_prefers_big_gin():
    hand = "4h 5h 6h 7h 8c 9c Tc Jd Jh Js"
    assert choice(rk.Gin(), f"{hand} Kd", MIDDLE_PILE) == "knock Kd"
    assert choice(rk.Gin(big_gin_bonus=31), f"{hand} 7c", MIDDLE_PILE) == "knock"


def test_a_forced_knock_leaves_the_least_deadwood():
    rules = rk.StraightGin(forced_knock_after=2)
    assert choice(rules, "4h 5h 6h 8c 9c Tc 2d 2s 3d Kd Ac", "Qs Kh 9d") == "knock Ac"


# Boat House Rum.

BOAT_HAND = "4h 5h 6h 8c 9c Tc Qd Qs 2s 7d"


@pytest.mark.parametrize(
    ("pile", "move"),
    [
        pytest.param("Kh Qc", "take", id="the top card melds"),
        pytest.param("3s As", "take", id="the top two meld together"),
        pytest.param("Kh Th", "draw", id="neither is any use"),
        pytest.param("Th", "draw", id="the only one is no use"),
    ],
)
def test_in_boat_house_it_takes_only_when_two_cards_are_worth_having(pile, move):
    assert choice(rk.BoatHouseRum(), BOAT_HAND, pile) == move


@pytest.mark.parametrize(("under", "move"), [("2d", "take"), ("Th", "draw")])
def test_its_second_card_comes_from_the_pile_only_if_it_helps(under, move):
    hand = "4h 5h 6h 8c 9c Tc Qd Qs Qc 2s 2c"
    assert choice(rk.BoatHouseRum(), hand, under, taken="Qc") == move


def test_it_takes_the_two_cards_that_put_it_out_with_no_discard():
    rules, hand = rk.BoatHouseRum(keep_taken=True), "4h 5h 6h 8c 9c Tc Qd Qs Qc 2s"
    state = rk.GameState.from_position(rules, hands=[hand, HIDDEN], pile="2c 2d", seed=1)
    played = []
    while not state.is_over and state.turn == 0:
        played.append(decide(state.view(0)))
        state = state.apply(played[-1])
    assert played == ["take", "take", "out"]


@pytest.mark.parametrize(("first", "move"), [("3s", "take"), ("Jh", "draw")])
def test_it_uses_the_order_of_a_stock_that_was_turned_over(first, move):
    rival, pile = "Ac 2c 3c Ad 2d 3d 4d Kc Kd Ks", "As"
    stock = [first, *(rk.Hand(rk.DECK) - BOAT_HAND - rival - pile - first)]
    position = {"hands": [BOAT_HAND, rival], "stock": stock, "known_stock": True}
    assert choice(rk.BoatHouseRum(), BOAT_HAND, pile, **position) == move


def test_it_sheds_pictures_when_someone_looks_close():
    hand = "4h 5h 6h 7h 8c 9c Tc Kd Ks 2h 3d"
    assert choice(rk.BoatHouseRum(), hand, "9d Kh") in ("discard 2h", "discard 3d")
    shed = choice(rk.BoatHouseRum(), hand, "9d Kh", known="6s 7s 8s 9s")
    assert shed in ("discard Kd", "discard Ks")


def test_it_throws_the_unmatched_card_from_a_hand_of_thirty_odd():
    runs = rk.Hand(card for card in rk.DECK if card.rank.value <= 8 and card.index >= 13)
    hand = runs | "Ac 2c 3c 4c 5c 6c Tc Qd"
    assert choice(rk.BoatHouseRum(), hand, "9c") in ("discard Tc", "discard Qd")


# Whole hands.


@pytest.mark.parametrize(
    "rules",
    [
        rk.Gin.classic(),
        rk.Gin.modern(showdown="manual"),
        rk.Gin.oklahoma(last_discard_knock=True),
        rk.Gin(opening="eleven", keep_taken=False, runs="wrap", ace_value=15),
        rk.Gin(hand_size=3),
        rk.Gin(hand_size=15, runs="high_or_low"),
        rk.StraightGin(hand_size=13, dealer_first_turn_gin=False),
        rk.StraightGin(forced_knock_after=3),
        rk.BoatHouseRum(keep_taken=True, runs="high_or_low"),
        rk.BoatHouseRum(players=3, point_per_card=True),
        rk.BoatHouseRum(players=4, ace_value=1, runs="ace_low"),
        rk.BoatHouseRum(players=5),
        rk.BoatHouseRum(players=6),
        QueenCityRum(players=3),
        FiveHundredRum(),
    ],
    ids=repr,
)
def test_a_table_of_careful_bots_plays_legally_and_finishes_hands(rules):
    bots = [careful_bot] * rules.players
    endings = [play(rules, bots, seed=seed, hands=1).outcomes[0].ending for seed in range(6)]
    assert endings.count("dead") <= 2


def test_it_needs_neither_the_log_nor_chance():
    match = rk.Match.start(rk.Gin(), seed=3)
    while not match.state.is_over:
        seat = match.state.turn
        move = careful_bot(match.view(seat), random.Random(1))
        assert move == careful_bot(match.state.view(seat), random.Random(2))
        match = match.apply(move)


@pytest.mark.parametrize(
    ("rules", "rival", "matches", "hands"),
    [
        (yardstick.RULES, yardstick.yardstick, 40, None),
        (rk.BoatHouseRum(players=4), greedy_bot, 120, 1),
    ],
)
def test_it_wins_more_than_its_share(rules, rival, matches, hands):
    bots = [careful_bot] + [rival] * (rules.players - 1)
    report = simulate(rules, bots, matches=matches, hands=hands, seed=1, progress=False)
    assert report.win_rates[0].low > 1 / rules.players
