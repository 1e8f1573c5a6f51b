import random

import pytest

import rummykit as rk
from rummykit import coach
from rummykit._words.coach import TEMPLATES
from rummykit.bots import careful_bot, greedy_bot, play
from rummykit.coach._review import judge
from tests.coach.claims import Claims, codes_checked, method_for
from tests.support import JUNK_73, NINE_MELDED, moves, stacked, with_stock


@pytest.mark.parametrize(
    "rules",
    [
        rk.Gin(target=40),
        rk.Gin.oklahoma(opening="normal", big_gin_bonus=31, last_discard_knock=True),
        rk.StraightGin(),
        rk.BoatHouseRum(keep_taken=True),
        rk.BoatHouseRum(players=3),
        rk.BoatHouseRum(players=4, reshuffle=True, second_card="stock"),
    ],
    ids=repr,
)
@pytest.mark.no_cover
def test_every_claim_is_true_of_the_position(rules, pytestconfig):
    deep = pytestconfig.getoption("hypothesis_profile", None) == "deep"
    rng, codes = random.Random(1), set()
    for seed in range(40 if deep else 1):
        bots = [careful_bot, *[greedy_bot if seed % 2 else careful_bot] * (rules.players - 1)]
        match = play(rules, bots, seed=seed, hands=1)
        for index in {*rng.sample(range(match.move_count), 3), match.move_count - 1}:
            before = match.before(index)
            if len(before.legal_moves()) > 1:
                view = before.view(before.state.turn)
                codes |= codes_checked(view, coach.advise(view, playouts=60), before.history)
    assert len(codes) >= 3


def view(hand, rules=rk.Gin(), pile="Kd 8s 5c 9h", **more):  # noqa: B008
    return rk.View.from_position(rules, hand=hand, pile=pile, **more)


LOW, FOUR = f"{NINE_MELDED} 4h", f"{NINE_MELDED} 4h Kc"
WEAK, STRONG = "Qh 5s 5d 5h 2h 3h 8c 9c Tc 6c", "Qd 6s 6d 6h 2h Ah 8c 9c Tc 6c"
OKLAHOMA = rk.Gin.oklahoma(opening="normal")
LAST_PILE = list(rk.Hand(rk.DECK) - FOUR - WEAK)[2:]


@pytest.mark.parametrize(
    ("asked", "codes"),
    [
        (view(LOW, pile="Ah"), "take-lowers draw-finishes"),
        (view(LOW, rk.StraightGin(dealer_first_turn_gin=False), "Kd Kh", dealer=0), "draw"),
        (view(f"{NINE_MELDED} Qd 5h", rk.BoatHouseRum(keep_taken=True), taken="5h"), "draw"),
        (view(LOW, pile="8d 7s 4s Qd Kh"), "take-idle draw-idle"),
        (view("As 2s 3s 7c 7d 7h 9d Td 4h 2c", pile="Jd"), "take-knocks"),
        (view(LOW, rk.BoatHouseRum(), "Qd Kh"), "take-under"),
        (view(LOW, rk.BoatHouseRum(second_card="stock"), "Qd Kh"), "take-two"),
        (view(LOW, rk.BoatHouseRum(), "Qh Ks"), "take-extends"),
        (view(FOUR), "cannot-wait winnings"),
        (view(FOUR, known=["", WEAK], scores=[99, 99]), "knock-sure wins-match misses-match"),
        (view(FOUR, pile=LAST_PILE, known=["", WEAK]), "knock-sure misses-sure or-dead"),
        (view(FOUR, known=["", STRONG]), "knock-doomed undercut-sure"),
        (
            view(FOUR, OKLAHOMA, "9s", upcard="9s", known=["", WEAK], scores=[120, 149]),
            "doubled-match",
        ),
        (view(f"{NINE_MELDED} Kc Kh", rk.StraightGin(), "2d"), "both-paired"),
        (view(JUNK_73, pile="4h", extra={"takes_in_a_row": 49}), "pass-dead lost"),
        (view("As 2s 3s 4s 7c 7d 7h 9d Td Kc 4h", rk.StraightGin()), "loses-chance"),
        (view(f"{NINE_MELDED} Qd Kc"), "gin misses-finish"),
        (
            view(f"{NINE_MELDED} Kc Kh", rk.StraightGin(), "Kd Qc", known=["", "Jh Qh"]),
            "can-meld cannot-meld",
        ),
        (with_stock(2, rk.StraightGin(), FOUR).view(0), "pass-dead same"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_rarer_claims_are_made_and_are_true(asked, codes):
    assert codes_checked(asked, coach.advise(asked, playouts=150)) >= {
        f"why.{code}" for code in codes.split()
    }


def told(asked, playouts=300):
    """Return the best move and its reason, once the claims are checked."""
    match = asked if isinstance(asked, rk.Match) else None
    asked = match.view(match.state.turn) if match else asked
    advice = coach.advise(asked, playouts=playouts)
    codes_checked(asked, advice, match.history if match else ())
    return str(advice[0].move), advice[0].why.text(["Ann", "Bo"])


def test_a_knock_passed_up_is_explained_first():
    hand = "Ks Kd Kc Td Tc Th 5h 6h 7h 9h 4c"
    move, why = told(view(hand, rk.Gin(knock_limit=6), "Qh 2h 7d 9c"))
    assert move == "discard 9h"
    assert why.startswith("Plays on, though you could knock with 4. ")
    assert "Waits for 4♥, 8♥, K♥ or 10♠, to go gin" in why


def test_a_card_that_melds_in_place_of_another_meld_is_said_to_meld():
    advice = coach.advise(view("7c 9c Jc 5d 9d Qd 5h 9h 6s Ts", pile="Tc"), playouts=300)
    # 9♣ 10♣ J♣ melds 29 where the nines meld 27, and a ten or a queen is then thrown.
    assert "10♣ melds, and deadwood can fall from 53 to 51." in str(advice)
    assert "makes no meld" not in str(advice)


def test_a_take_names_the_draws_that_help_after_it():
    move, why = told(view("As 2s 3s 7c 7d 9d Td 4h Qs Kc", rk.StraightGin(), "7h"))
    assert move == "take"
    assert "next, and you could meld by drawing 8♦, J♦, 4♠ or 7♠." in why


@pytest.mark.parametrize(
    ("script", "then", "says"),
    [
        ("draw, discard Ks, take, discard 2c", "5h Ks Qh", "Bo picked up K♠, so K♥ is dangerous."),
        ("draw, discard 8h, draw, discard Qc", "5h 8h 2h Qh", "Bo threw Q♣, and so is less likely"),
        ("draw, discard Qs, draw, discard 2c", "5h Qs 2h Qh", "Bo passed up Q♠, and so is less"),
    ],
    ids=["took", "threw", "passed"],
)
def test_what_the_other_player_did_is_given_as_a_reason(script, then, says):
    deck = stacked("As 2s 3s 7c 7d 7h 4d 4h 4s Kh", JUNK_73, then=then)
    _, why = told(moves(rk.Match.start(rk.StraightGin(), deck=deck), f"{script}, draw"))
    assert says in why


def test_oklahomas_limit_is_named_where_it_forbids_a_knock():
    _, why = told(view(f"{NINE_MELDED} 6h Kc", OKLAHOMA, "4c Kd"))
    assert why.startswith("This hand's limit is 4, so you cannot knock with 6.")


@pytest.mark.parametrize(("with_none", "least"), [(None, 50), (40, 50), (10, 20)])
def test_a_doubled_hand_is_named_where_an_undercut_is_feared(with_none, least):
    rules = rk.Gin.oklahoma(opening="normal", undercut_bonus=25, undercut_gin_bonus=with_none)
    _, why = told(view(FOUR, rules, "9s", upcard="9s", known=["", STRONG]), 60)
    assert f"This hand counts double, so an undercut costs at least {least}." in why


def test_no_share_of_draws_is_quoted_once_the_order_of_the_stock_is_known():
    hand = "As 2s 3s 7c 7d 7h 9d Td Kc 4h 6s"
    stock = list(rk.Hand(rk.DECK) - hand - JUNK_73 - "Kh")
    advice = coach.advise(view(hand, rk.BoatHouseRum(), "Kh", known_stock=stock), playouts=60)
    assert "the chance to" in str(advice)
    assert "of draws" not in str(advice)


def test_a_fault_is_not_praised():
    # The two would lower the deadwood, and the stock has draws that meld.
    for hand, pile, played in [
        ("As 2s 3s 7c 7d 9d Td 4h Qs Kc", "7h", rk.Draw()),
        ("3s 4s 5s 7c 7d 7h 9d Td Jd Kc", "2c", rk.Take()),
    ]:
        row = judge(view(hand, rk.StraightGin(), pile), played, seed=1, playouts=1500)
        codes = {part.code for part in row.why.params["parts"]}
        assert row.grade != "good"
        assert not codes & ({"why.draw"} if played == rk.Draw() else {"why.take-lowers"})


def test_every_sentence_that_the_coach_says_has_a_check():
    codes = [code for code in TEMPLATES if code.startswith("why.") and "goal" not in code]
    assert [code for code in codes if not hasattr(Claims, method_for(code))] == []
