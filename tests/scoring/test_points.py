"""A hand known only by its points: which are possible, and which payments follow from them."""

import json

import attrs
import pytest

import rummykit as rk
from rummykit import display

THREE, FOUR = rk.BoatHouseRum(players=3), rk.BoatHouseRum(players=4)


# Ten unmatched cards count at most 98: two each of K, Q, J, 10 and 9.
@pytest.mark.parametrize(
    ("rules", "ending", "upcard", "least", "most"),
    [
        (rk.Gin(), "knock", None, 1, 97),
        (rk.Gin(), "gin", None, 25, 123),
        (rk.Gin(), "undercut", None, 25, 35),
        (rk.Gin(tie_undercuts=False), "knock", None, 0, 97),
        (rk.Gin(tie_undercuts=False, knock_limit=5), "undercut", None, 26, 30),
        (rk.Gin(showdown="manual"), "gin", None, 25, 125),
        (rk.Gin.modern(), "big gin", None, 31, 129),
        (rk.Gin.oklahoma(), "undercut", "4h", 25, 29),
        (rk.Gin.oklahoma(), "gin", "4s", 50, 246),
        (rk.StraightGin(), "gin", None, 20, 122),
        (rk.StraightGin(forced_knock_after=5), "undercut", None, 10, 112),
        (rk.BoatHouseRum(), "rum", None, 0, 190),
        (rk.BoatHouseRum(players=3, point_per_card=True), "rum", None, 0, 45),
    ],
)
def test_points_outside_the_range_are_refused_with_it(rules, ending, upcard, least, most):
    pad, step = rk.Scorepad.start(rules), 2 if upcard == "4s" else 1
    game = rk.Transcript.start(rules, hands=[None] * rules.players, upcard=upcard)
    for add in game.add_points, lambda *args, **more: pad.add_points(*args, **more, upcard=upcard):
        for points in least, most:
            assert add(0, points, ending=ending).scores[0] == points
        for points in {most + step, least - step if least else most + 10}:
            with pytest.raises(rk.SetupError, match=f"give {points} .* scores {least} to {most}"):
                add(0, points, ending=ending)


def test_the_highest_count_is_that_of_a_real_hand():
    assert rk.deadwood("Kc Kd Qh Qs Jc Jd Th Ts 9c 9d") == 98
    assert rk.Scorepad.start(rk.Gin()).add(0, [0, 98]).scores == (123, 0)
    for rules, counts in (rk.Gin(), [0, 99]), (THREE, [0, 191, 0]), (FOUR, [0, 150, 150, 150]):
        with pytest.raises(rk.SetupError, match="the most is"):
            rk.Scorepad.start(rules).add(0, counts)


def test_with_no_upcard_a_hand_may_or_may_not_have_been_doubled():
    pad = rk.Scorepad.start(rk.Gin.oklahoma())
    assert [pad.add_points(0, n, ending="gin").scores[0] for n in (25, 124)] == [25, 124]
    with pytest.raises(rk.SetupError, match="25 to 123, or doubled an even number from 50 to 246"):
        pad.add_points(0, 125, ending="gin")
    with pytest.raises(rk.SetupError, match="A knock is not possible"):
        pad.add_points(0, 12, ending="knock", upcard="Ah")


def test_points_that_only_gin_can_give_are_a_gin():
    rules = rk.Gin(box_bonus=25, gin_boxes=2)
    for start in rk.Scorepad.start(rules), rk.Transcript.start(rules, hands=[None, None]):
        assert start.add_points(0, 110) == start.add_points(0, 110, ending="gin")
        with pytest.raises(rk.SetupError, match=r"knock scores 1 to 97.*gin scores 25 to 123"):
            start.add_points(0, 310)


def test_a_record_or_a_text_opens_with_the_points_that_it_was_written_with():
    record = json.loads(rk.to_json(rk.Scorepad.start(rk.Gin(target=500)).add_dead()))
    blank = record["hands"][0] | {"seat": 0}
    record["hands"] = [
        blank | {"written": 3, "ending": "gin", "points": [3, 0]},
        blank | {"written": 310, "points": [310, 0]},
        blank | {"deadwood": [4, 100], "points": [96, 0]},
    ]
    pad = rk.from_json(json.dumps(record | {"totals": [409, 0]}), rk.Scorepad)
    assert pad.without(1).scores == (406, 0)
    text = "game: gin\nplayers: Ann, Bo\ndealer: Bo\npoints: Ann 3 gin\ndealer: Ann\npoints: Bo 310"
    game = rk.Transcript.from_text(text)
    assert rk.from_json(rk.to_json(game), rk.Transcript).scores == (3, 310)


def test_points_do_not_say_what_each_of_several_losers_paid():
    pad = rk.Scorepad.start(FOUR).add(0, [0, 1, 2, 3]).add_points(1, 20)
    assert (pad.outcomes[1].payments, pad.payments) == (
        (None, 20, None, None),
        (None, 19, None, None),
    )
    assert str(pad).split()[-4:] == ["unknown", "+19", "unknown", "unknown"]
    assert display.html(pad).count("unknown") == 3
    sheet = pad.score_sheet()
    assert rk.from_json(rk.to_json(pad), rk.Scorepad).score_sheet() == sheet
    assert rk.from_dict(rk.to_dict(sheet), rk.ScoreSheet) == sheet
    assert pad.add(1, [10, 0, 4, 6], replacing=2).payments == (-4, 19, -6, -9)
    assert rk.Scorepad.start(THREE).add_points(1, 0).payments == (0, 0, 0)


def gone_out(rules):
    """Bo goes out. Ann, the only one whose hand was seen, is left with the 2♣."""
    names = ["Ann", "Bo", "Cy", "Di"][: rules.players]
    hands = ["5h 6h 7h 9c 9d 9s 2c", *[None] * (rules.players - 1)]
    game = rk.Transcript.start(rules, names=names, hands=hands, upcard="Kd")
    return game.apply("draw Qs").apply("discard Qs").apply("draw").apply("out 3d")


def test_a_seen_hand_pays_its_count_and_the_last_unknown_pays_the_rest():
    assert gone_out(THREE).add_points("Bo", 60).payments == (-2, 60, -58)
    game, cy = gone_out(FOUR).add_points("Bo", 60), "Jc Jd Jh 4c 4d 4h 8s"
    assert game.payments == rk.Transcript.from_text(game.to_text()).payments == (-2, 60, None, None)
    assert game.show("Cy", cy).payments == (-2, 60, -8, -50)
    assert gone_out(FOUR).show("Cy", cy).add_points("Bo", 60).payments == (-2, 60, -8, -50)
    assert gone_out(FOUR).add_points("Bo", 2).payments == (-2, 2, 0, 0)
    assert game.resign("Cy").payments == (-2, None, None, None)


def test_a_hand_whose_end_was_not_noted_may_have_changed():
    game = gone_out(THREE).undo().add_points("Bo", 60)
    assert game.payments == game.view("Ann").games[0].payments == (None, 60, None)


def test_points_below_what_the_seen_hands_count_are_refused_but_a_text_opens():
    with pytest.raises(rk.IllegalMoveError, match="seen count 2, so 1 points cannot be right"):
        gone_out(THREE).add_points("Bo", 1)
    text = gone_out(THREE).to_text() + "points: Bo 1\n"
    assert rk.Transcript.from_text(text).payments == (None, 1, None)


@attrs.frozen(kw_only=True)
class DoubleStakes(rk.BoatHouseRum):
    score_counts = rk.BoatHouseRum.score_counts

    def match_payments(self, match):
        return tuple(2 * paid for paid in super().match_payments(match))


@attrs.frozen(kw_only=True)
class OwnScore(rk.BoatHouseRum):
    score_counts = rk.BoatHouseRum.score_counts

    def score(self, state):
        return super().score(state)


@pytest.mark.parametrize("game", [DoubleStakes, OwnScore])
def test_a_plug_ins_payments_are_not_made_up(game):
    assert rk.Scorepad.start(game(players=3)).add_points(1, 20).payments == (None, None, None)
