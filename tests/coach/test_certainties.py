"""Positions whose right answer is certain. The naive solver confirms each one."""

import itertools

import pytest

import rummykit as rk
from rummykit import coach
from tests import oracle
from tests.support import NINE_MELDED

GIN, STRAIGHT, BOAT_HOUSE = rk.Gin(), rk.StraightGin(), rk.BoatHouseRum()
FOUR = rk.BoatHouseRum(players=4)
PILE = "Kd 8s 5c 9h"


def cards(*texts):
    return frozenset(" ".join(texts).split())


def deadwood(rules, hand, onto=()):
    return oracle.deadwood(hand, oracle.values(rules.ace_value), rules.runs, onto)


def can_finish(rules, hand):
    whole = [hand] if isinstance(rules, rk.BoatHouseRum) else []
    return any(not deadwood(rules, kept) for kept in [*whole, *(hand - {card} for card in hand)])


def best(view, seed=1):
    return coach.advise(view, seed=seed, playouts=250)[0]


def ending(rules, hand, known, unseen):
    """Every card not named is in the pile."""
    pile = sorted(set(oracle.PACK) - cards(hand, known, unseen))
    return rk.View.from_position(rules, hand=hand, known=["", known], pile=pile)


# With two cards in the stock, a discard is worth 0. The hand, what the other player is known to
# hold, the cards unseen, and what to do.
LAST_CARD = [
    ("Ac Ad 2d Ah Qh As 2s 3s 6s 7s 8s", "", "2c 3c 3d 4d 2h 4h 9h 4s Ts Js Qs Ks", "knock"),
    ("Ac 7c Ad 3d 7d 2h 3h 7h Kh 3s 7s", "2c 2d 4d Ah 4h As 2s 4s", "3c 5d 5h 5s", "knock"),
    ("Ac 3c 4c 5c Tc Ad Td Ah 4h Jh Ts", "", "6c 7c 8c 9c Qc 3d 4d 5d 2h 3h 5h As", "knock"),
    ("2c Ad 3d 9h As 3s 5s 6s 7s 8s 9s", "", "Ac 3c 5c Qc 2d 5d Td Ah 2h 3h 2s 4s", "knock"),
    ("2c 5c 6c 3d 5d 4h 5h 2s 3s 4s 5s", "4c 2d 4d Ah 2h 3h", "3c 6d 6h As 6s Ks", "knock"),
    ("Ac 6c 7c Jc 5d Jd Ah 2h 7h Jh 7s", "2c 3c 4c 5c Ad 3h 4h 5h", "7d 6h As Js", "discard"),
    ("2c 3c 8c 9c Tc Jc 2d 3d 2h 4s Ks", "Ac 4c Ad 4d Ah 4h As 2s", "Qc 3h 3s 5s", "discard"),
    ("2c 6c Jc 2d 6d Jd 2h 4h 6h Jh 3s", "", "3c 4c 5c Qc 3d Qd 3h 9h Qh 2s 5s Qs", "knock"),
    ("2c 3c 2d 3d 4d 8d 9d Td Jd Ah As", "", "Ac 4c 5c 6c Kc Ad 6d Kd 2h 6h 2s 6s", "knock"),
]


@pytest.mark.parametrize(("hand", "known", "unseen", "answer"), LAST_CARD)
def test_on_the_last_card_it_knocks_only_to_win(hand, known, unseen, answer):
    kept = min(
        (cards(hand) - {card} for card in sorted(cards(hand))), key=lambda h: deadwood(GIN, h)
    )
    wins = {
        deadwood(GIN, kept) < deadwood(GIN, cards(known, unseen) - set(stock), melds)
        for stock in itertools.combinations(unseen.split(), 2)
        for melds in oracle.best_splits(kept, oracle.values(), "ace_low")
    }
    assert wins == {answer == "knock"}
    row = best(ending(GIN, hand, known, unseen))
    assert (row.move.verb, row.wins, row.dead) == (answer, answer == "knock", answer == "discard")


@pytest.mark.parametrize(("stock", "outs"), [("9c Qs Kd", 0), ("5s 9c Qs", 1), ("5s Ac Qs", 2)])
def test_the_hand_is_dead_unless_the_last_draw_gives_the_other_player_gin(stock, outs):
    theirs = "Th Jh Qh 5c 5d 5h 2c 3c 4c 8s"
    assert sum(can_finish(STRAIGHT, cards(theirs, card)) for card in stock.split()) == outs
    row = best(ending(STRAIGHT, f"{NINE_MELDED} Kc 6d", theirs, stock))
    assert row.dead == pytest.approx(1 - outs / 3, abs=0.15)
    # The other player could take the discard and so give another turn, though no playout does.
    assert 0 < row.wins < 0.001
    assert row.dead < 1


def test_playouts_that_all_agree_are_not_shown_as_certain():
    theirs = "Th Jh Qh 5c 5d 5h 2c 3c 4c 8s"
    view = ending(STRAIGHT, f"{NINE_MELDED} Kc 6d", theirs, "9c Qs Kd")
    assert str(coach.advise(view, playouts=60)).splitlines()[1].split()[3:5] == ["<1%", ">99%"]
    view = rk.View.from_position(GIN, hand=f"{NINE_MELDED} Ah Kc", pile="9h", scores=[99, 0])
    knock = best(view)
    assert knock.move == rk.Knock("Kc")
    assert min(knock.undercut, 1 - knock.wins, 1 - knock.match_wins) > 0 == knock.dead


def test_few_hands_are_counted_so_that_no_seed_changes_the_answer():
    view = rk.View.from_position(
        rk.Gin(knock_limit=9),
        hand="As 3s 3h 5h 3d 5d Ac 5c 6c 7c 8c",
        known=["3s 3h 6c 8c", "4s Ah 9h"],
        pile="Qs Kd Jd Kh Jh Qd Td Qc 9d 9c 8s 9s 6h 6d Ts Js 8d 4c Jc 7d 2h Tc 2d "
        "Qh 2s 4d Ks 2c 4h",
    )
    [advice] = {coach.advise(view, seed=seed, playouts=100) for seed in range(8)}
    knock = next(row for row in advice if row.move.verb == "knock")
    # One hand of the 36 undercuts it, and that one is well melded, so likelier than most.
    assert 2 / 36 < knock.undercut < 0.5
    assert {row.margin for row in advice} == {0}


# One of two discards of the same value lets the next player, whose hand is known, meld everything.
@pytest.mark.parametrize(
    ("rules", "hand", "theirs", "fatal", "safe"),
    [
        (STRAIGHT, f"{NINE_MELDED} Kc Kh", "Th Jh Qh 5c 5d 5h 2c 3c 4c 8s", "Kh", "Kc"),
        (STRAIGHT, f"{NINE_MELDED} Kc Kh", "Tc Jc Qc 5c 5d 5h 2c 3c 4c 8s", "Kc", "Kh"),
        (STRAIGHT, f"{NINE_MELDED} Qs Kh", "Qc Qh 5c 5d 5h 2c 3c 4c Ac 8s", "Qs", "Kh"),
        (GIN, f"{NINE_MELDED} Kc Kh", "Th Jh Qh 5c 5d 5h 2c 3c 4c Qs", "Kh", "Kc"),
        (GIN, f"{NINE_MELDED} Qs Kh", "Kc Kd 5c 5d 5h 5s 2c 3c 4c 9s", "Kh", "Qs"),
        (GIN, "As 2s 3s 7c 7d 7h 9d 6h 4d Ts Qh", "9s Js 5c 5d 5h 5s 2c 3c 4c Kc", "Ts", "Qh"),
        (BOAT_HOUSE, f"{NINE_MELDED} Kc Kh", "Ah 2h 5c 5d 5h 5s 8s 9s Ts Js", "Kh", "Kc"),
        (BOAT_HOUSE, f"{NINE_MELDED} Kc Qh", "Qc Qs 5c 5d 5h 5s 3h 4h 2h Ah", "Qh", "Kc"),
        (BOAT_HOUSE, f"{NINE_MELDED} Kc Th", "8h 9h 5c 5d 5h 5s 4c 4d 4h 4s", "Th", "Kc"),
    ],
)
def test_it_does_not_hand_over_the_winning_card(rules, hand, theirs, fatal, safe):
    assert can_finish(rules, cards(theirs, fatal))
    assert not can_finish(rules, cards(theirs, safe))
    assert not can_finish(rules, cards(hand))
    view = rk.View.from_position(rules, hand=hand, known=["", theirs], pile="6d 6s")
    advice = coach.advise(view, playouts=250)
    assert advice[0].move != rk.Discard(fatal)
    assert all(row.wins < advice[0].wins for row in advice if row.move == rk.Discard(fatal))


# The top of the pile melds everything, and any win takes the match.
@pytest.mark.parametrize(
    ("rules", "hand", "pile", "more"),
    [
        (GIN, f"{NINE_MELDED} Ah", "Qd", {}),
        (GIN, "As 2s 3s 4s 7c 7d 7h 9d Jd Ah", "Td", {}),
        (rk.Gin(opening="offer"), f"{NINE_MELDED} Ah", "7s", {"phase": "offer"}),
        (rk.Gin(runs="wrap"), f"{NINE_MELDED} Ah", "Ks", {}),
        (rk.Gin(last_discard_knock=True, big_gin_bonus=31), f"{NINE_MELDED} Qd", "4s", {}),
        (STRAIGHT, f"{NINE_MELDED} 2h", f"{PILE} 8d", {}),
        (rk.StraightGin(hand_size=7), "As 2s 3s 4s 7c 7d 2h", "7h", {}),
        (rk.StraightGin(runs="high_or_low"), "2s 3s 4s 5s 7c 7d 7h Qd Kd 2h", "Ad", {}),
        (FOUR, "7c 7d 7h 9s Ts Js 2h 3h", "Kd 4h", {"phase": "second_card", "taken": "7h"}),
        (BOAT_HOUSE, f"{NINE_MELDED} Qd 4h", "Ks", {"phase": "second_card", "taken": "Qd"}),
    ],
)
def test_it_takes_the_card_that_wins_the_match(rules, hand, pile, more):
    assert can_finish(rules, cards(hand, pile.split()[-1]))
    scores = [99] * rules.players
    row = best(rk.View.from_position(rules, hand=hand, pile=pile, scores=scores, **more))
    assert (row.move, row.wins) == (rk.Take(), 1)
    assert row.why.params["parts"][0].code == "why.take-finishes"


@pytest.mark.parametrize(
    ("rules", "hand", "scores"),
    [
        (GIN, f"{NINE_MELDED} Qd Kc", [75, 0]),
        (rk.Gin(hands_to_play=1), f"{NINE_MELDED} Qd Ah", [60, 0]),
        (rk.Gin(big_gin_bonus=31), f"{NINE_MELDED} Qd Ah", [80, 10]),
        (STRAIGHT, f"{NINE_MELDED} 8d 2h", [80, 0]),
        (rk.StraightGin(hands_to_win=1), f"{NINE_MELDED} 7s 2h", [0, 0]),
        (rk.BoatHouseRum(hands_to_play=1), f"{NINE_MELDED} Qd 2h", [60, 0]),
        (rk.BoatHouseRum(hands_to_play=1), f"{NINE_MELDED} Qd 4s", [25, 0]),
        (rk.BoatHouseRum(hands_to_play=1, players=3), "As 2s 3s 7c 7d 7h 7s 2h", [90, 0, 0]),
        (rk.BoatHouseRum(hands_to_play=1, players=6), "As 2s 3s 7c 7d 7h 2h", [150, 0, 0, 0, 0, 0]),
    ],
)
def test_a_certain_win_of_the_match_comes_first(rules, hand, scores):
    assert can_finish(rules, cards(hand))
    view = rk.View.from_position(rules, hand=hand, pile="9h", scores=scores)
    first, *rest = coach.advise(view, playouts=250)
    assert (first.move.verb in ("knock", "out"), first.match_wins) == (True, 1)
    assert all(row.match_wins < 1 for row in rest if isinstance(row.move, rk.Discard))


@pytest.mark.parametrize("coming", ["Qd", "8d", "Ks"])
def test_it_draws_a_known_card_that_goes_out(coming):
    mine, theirs = f"{NINE_MELDED} 4h", "2c 3d 5c 6d 8c 9s Tc Js Qc Kc"
    assert can_finish(BOAT_HOUSE, cards(mine, coming))
    stock = [coming, *sorted(set(oracle.PACK) - cards(mine, theirs, coming, "Kh"))]
    row = best(rk.View.from_position(BOAT_HOUSE, hand=mine, pile="Kh", known_stock=stock))
    assert (row.wins, row.points) == (1, deadwood(BOAT_HOUSE, cards(theirs)))
