"""A pad with names, points as written down, and hands put right."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rummykit as rk
from tests.support import any_scoring


def pad_of(rules=None, **more):
    return rk.Scorepad.start(rules or rk.Gin(), names=["Ann", "Bo"], **more)


PAD = pad_of().add_points("Ann", 20).add_points("Bo", 30, ending="gin").add_points("Ann", 15)


def test_a_paper_sheet_is_entered_corrected_and_struck_out():
    assert (PAD.scores, PAD.without(2).scores) == ((35, 30), (35, 0))
    assert PAD.add_points("Ann", 22, replacing=1).scores == (37, 30)
    assert PAD.add("Bo", [9, 4], replacing=3).scores == (20, 35)
    assert PAD.add_dead(replacing=1).scores == (15, 30)
    assert [str(outcome.ending) for outcome in PAD.outcomes] == ["knock", "gin", "knock"]


def test_names_are_shown_saved_and_read_as_people_type_them():
    assert str(PAD).split()[:3] == ["Hand", "Ann", "Bo"]
    assert repr(PAD).endswith("Ann to deal>")
    assert rk.from_json(rk.to_json(PAD), rk.Scorepad) == PAD == pickle.loads(pickle.dumps(PAD))
    assert pad_of(dealer=" ann").add_points("BO", 3) == pad_of(dealer=0).add_points(1, 3)
    with pytest.raises(rk.IllegalMoveError, match=r"^Bo has 12 deadwood"):
        PAD.add("Bo", [30, 12])


@pytest.mark.parametrize(
    ("rules", "hands", "totals"),
    [
        (rk.Gin(box_bonus=25, game_bonus=100, shutout="total"), [(50, None)] * 2, 500),
        (rk.Gin(box_bonus=25, gin_boxes=2, target=51), [(12, None), (39, "gin")], 151),
        (rk.Gin(box_bonus=25, boxes_count=True), [(10, None)] * 3, 105),
        (rk.Gin(box_bonus=25, undercut_boxes=1, target=30), [(30, "Undercut")], 80),
        (rk.StraightGin(), [(47, None)], 47),
    ],
)
def test_the_ending_decides_the_boxes(rules, hands, totals):
    pad = pad_of(rules)
    for points, ending in hands:
        pad = pad.add_points("Ann", points, ending=ending)
    assert pad.totals == (totals, 0)


def test_a_correction_that_ends_the_match_too_soon_says_before_which_hand():
    with pytest.raises(rk.IllegalMoveError, match="Bo wins the match before hand 3"):
        PAD.add_points("Bo", 120, replacing=2)
    won = PAD.add_points("Bo", 90, replacing=3)
    assert (won.winner, won.add_points("Ann", 15, replacing=3)) == (1, PAD)


@pytest.mark.parametrize(
    ("slip", "says"),
    [
        (lambda: PAD.add_points("Cy", 5), "'Cy' is not playing: the players are 'Ann', 'Bo'"),
        (lambda: PAD.add_points("Ann", -5), "points must be a whole number"),
        (lambda: PAD.add_points("Ann", 5, ending="big gin"), "one of knock, undercut, gin, not"),
        (lambda: PAD.add_dead(replacing=4), "replacing must be a whole number from 1 to 3"),
        (lambda: PAD.without(0), "hand_number must be a whole number from 1 to 3"),
        (lambda: pad_of().without(1), "none has been entered"),
        (lambda: pad_of(rk.Gin.oklahoma()).add_points(0, 7, upcard="5s"), "No cards could give 7"),
        (lambda: rk.Scorepad.start(rk.Gin(), names=["Ann", "ANN "]), "Two players are called"),
        (lambda: rk.Scorepad.start(rk.Gin(), names=["Ann", " "]), "1 to 200 characters"),
        (lambda: rk.Scorepad.start(rk.Gin(), names=["Ann"]), "each of 2 seats"),
        (lambda: rk.Scorepad.start(rk.Gin(), names="AB"), "must be a list"),
    ],
)
def test_a_slip_is_refused_with_the_cause(slip, says):
    with pytest.raises(rk.SetupError, match=says):
        slip()


def enter(pad, hand, **more):
    seat, points, counted = hand
    seat %= pad.rules.players
    if not points:
        return pad.add_dead(**more)
    if not counted:
        ending = "rum" if isinstance(pad.rules, rk.BoatHouseRum) else "gin"
        bonus = getattr(pad.rules, "gin_bonus", 0)
        times = 2 if getattr(pad.rules, "spades_double", False) else 1
        return pad.add_points(seat, times * (bonus + points), ending=ending, upcard="5s", **more)
    counts = [0 if other == seat else points for other in range(pad.rules.players)]
    return pad.add(seat, counts, upcard="5s", **more)


def from_the_start(rules, hands):
    """Return the pad, or None if the match ends before the last hand."""
    pad = rk.Scorepad.start(rules)
    for hand in hands:
        if pad.is_over:
            return None
        pad = enter(pad, hand)
    return pad


HAND = st.tuples(st.integers(0, 5), st.integers(0, 20), st.booleans())


@given(any_scoring(), st.lists(HAND, min_size=1, max_size=8), HAND | st.none(), st.data())
def test_a_corrected_pad_equals_one_given_the_right_hands_from_the_start(rules, hands, new, data):
    while not (pad := from_the_start(rules, hands)):
        hands.pop()
    number = data.draw(st.integers(1, len(hands)))
    hands[number - 1 : number] = [new] if new else []

    def correct():
        return enter(pad, new, replacing=number) if new else pad.without(number)

    if expected := from_the_start(rules, hands):
        assert (correct(), correct().score_sheet()) == (expected, expected.score_sheet())
    else:
        with pytest.raises(rk.IllegalMoveError, match="wins the match before hand"):
            correct()


def test_a_correction_keeps_the_ending_that_it_does_not_give():
    boxed = pad_of(rk.Gin(box_bonus=25, gin_boxes=2, boxes_count=True, target=500))
    for pad in boxed.add_points("Bo", 30, ending="gin"), boxed.add("Bo", [5, 0]):
        for winner, scores in ("Bo", (0, 107)), ("Ann", (107, 0)):
            corrected = pad.add_points(winner, 32, replacing=1)
            assert (corrected.outcomes[0].ending, corrected.scores) == ("gin", scores)
        assert pad.add_points("Bo", 32, ending="knock", replacing=1).scores == (0, 57)
        with pytest.raises(rk.SetupError, match="A gin scores 25 to 123"):
            pad.add_points("Bo", 12, replacing=1)


def test_a_correction_keeps_the_upcard_and_the_big_gin_that_it_does_not_give():
    doubled = pad_of(rk.Gin.oklahoma()).add("Ann", [4, 19], upcard="5s")
    assert doubled.add("Ann", [4, 20], replacing=1).scores == (32, 0)
    assert doubled.add("Ann", [4, 20], upcard="5h", replacing=1).scores == (16, 0)
    assert doubled.add_points("Ann", 32, replacing=1).add("Ann", [1, 4], replacing=1).scores[0] == 6
    big = pad_of(rk.Gin.modern()).add("Ann", [0, 10], big_gin=True)
    assert big.add("Ann", [0, 12], replacing=1).scores == (43, 0)
    assert big.add("Ann", [0, 12], big_gin=False, replacing=1).scores == (37, 0)
    assert big.add("Ann", [2, 12], replacing=1).scores == (10, 0)


def test_a_correction_makes_up_no_count_for_a_seat_that_it_brings_back_into_a_pool():
    pad = rk.Scorepad.start(rk.IndianRummy(players=3, pool=101))
    pad = pad.add(0, [0, 80, 10]).add(0, [0, 80, 10]).add(0, [0, None, 30])
    for correct in lambda: pad.add(0, [0, 8, 10], replacing=1), lambda: pad.without(1):
        with pytest.raises(rk.SetupError, match="hand 3 is impossible: seat 1 now plays it"):
            correct()
    assert pad.add(0, [0, 70, 12], replacing=1).scores == (0, 150, 52)


def test_an_upcard_must_be_one_of_the_games_cards():
    pad = pad_of(rk.Gin.oklahoma())
    for use in [
        lambda: pad.add("Ann", [0, 10], upcard="Jk"),
        lambda: pad.add_points("Ann", 30, upcard="Jk"),
        lambda: rk.GameState.from_position(pad.rules, hands=["? " * 10] * 2, pile="?", upcard="Jk"),
    ]:
        with pytest.raises(rk.SetupError, match="The upcard cannot be Joker"):
            use()
