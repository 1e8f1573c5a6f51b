"""The knock card beside an eleven-card deal, and the bonuses for a knock and an undercut gin."""

import attrs
import pytest

import rummykit as rk
from rummykit import coach
from tests.support import JUNK_73, NINE_MELDED, legal, refused, stacked

ELEVEN = rk.Gin.oklahoma(opening="eleven")
MINE = f"{NINE_MELDED} 4h"


def dealt(knock_card, rules=ELEVEN):
    return rk.Match.start(rules, deck=stacked(MINE, JUNK_73, then=f"Kh {knock_card}"))


def test_the_card_after_the_eleventh_is_set_aside_for_all_to_see():
    match = dealt("5s")
    state, card = match.state, rk.Card("5s")
    assert (state.aside, state.pile, len(state.stock), len(state.hand)) == ((card,), (), 30, 11)
    assert (match.view(1).aside, card in match.view(1).unseen) == ((card,), False)
    last = match.events(rk.SPECTATOR)[0].transfers[-1]
    assert (last.card, last.source, last.target) == (card, "stock", "aside")
    assert rk.from_json(rk.to_json(state), rk.GameState) == state
    assert "knock card" in rk.explain(state, "discard Kh").rule_text
    assert dealt("5s", rk.Gin(opening="eleven")).state.aside == ()


def test_the_knock_card_sets_the_limit_and_the_price_and_the_first_discard_does_not():
    refused(dealt("3h"), "knock Kh", "gin.knock-limit", "needs 3 or less")
    assert not any(move.startswith("knock") for move in legal(dealt("Ad")))
    assert dealt("4d").apply("discard As").state.extra == rk.GinExtra(knock_limit=4)
    plain, spade = (dealt(card).apply("knock Kh").scores[0] for card in ("5h", "5s"))
    assert spade == 2 * plain > 0


@pytest.mark.parametrize(
    "given", [{"aside": "5s"}, {"upcard": "5s"}, {"aside": "5s", "upcard": "5s"}]
)
def test_a_position_takes_its_knock_card_by_either_name(given):
    view = rk.View.from_position(ELEVEN, hand=MINE, pile="2d", **given)
    assert (view.aside, view.extra) == ((rk.Card("5s"),), rk.GinExtra(knock_limit=5, doubled=True))


@pytest.mark.parametrize(
    ("rules", "given", "says"),
    [
        (ELEVEN, {}, "one knock card"),
        (ELEVEN, {"aside": "5s 6s"}, "one knock card"),
        (ELEVEN, {"aside": "5s", "upcard": "6s"}, "The knock card 5♠ cannot give"),
        (ELEVEN, {"aside": "5s", "extra": {"doubled": False}}, "The knock card 5♠ cannot give"),
        (rk.Gin.oklahoma(), {"aside": "5s"}, "sets no card aside"),
        (rk.BoatHouseRum(), {"aside": "5s"}, "sets no card aside"),
    ],
)
def test_a_position_with_the_wrong_cards_aside_is_refused(rules, given, says):
    with pytest.raises(rk.SetupError, match=says):
        rk.View.from_position(rules, hand=MINE, pile="2d", **given)


def test_a_transcript_takes_the_knock_card_as_its_upcard():
    match = dealt("5s").apply("discard Kh")
    game = match.transcript(0)
    assert ("upcard: 5s" in game.to_text(), game.view(0).aside) == (True, match.state.aside)
    assert rk.Transcript.from_text(game.to_text()) == game
    unnamed = rk.Transcript.start(ELEVEN, hands=[f"{MINE} Kh", None])
    assert (unnamed.view(0).aside, unnamed.view(0).extra) == ((), rk.GinExtra())
    with pytest.raises(rk.IllegalMoveError, match="which card was turned up"):
        unnamed.apply("discard Kh")


def test_a_pad_takes_the_knock_card_as_its_upcard():
    pad = rk.Scorepad.start(ELEVEN)
    assert pad.add(0, [4, 19], upcard="5s").scores == (30, 0)
    with pytest.raises(rk.SetupError, match="The knock card decides"):
        pad.add(0, [4, 19])


BONUSES = rk.Gin(knock_bonus=15, undercut_bonus=10, undercut_gin_bonus=25, spades_double=True)


@pytest.mark.parametrize(
    ("counts", "upcard", "options", "scores"),
    [
        ([5, 13], "2c", {}, (23, 0)),
        ([5, 13], "2s", {}, (46, 0)),
        ([0, 13], "2c", {}, (38, 0)),
        ([4, 0], "2c", {}, (0, 29)),
        ([4, 1], "2c", {}, (0, 13)),
        ([4, 4], "2c", {}, (0, 10)),
        ([4, 4], "2c", {"tie_undercuts": False}, (15, 0)),
        ([4, 0], "2c", {"undercut_gin_bonus": 0}, (0, 4)),
        ([4, 0], "2c", {"undercut_gin_bonus": None}, (0, 14)),
    ],
)
def test_each_bonus_is_paid_for_its_own_ending(counts, upcard, options, scores):
    pad = rk.Scorepad.start(attrs.evolve(BONUSES, **options))
    counted = pad.add(0, counts, upcard=upcard)
    [outcome] = counted.outcomes
    written = pad.add_points(outcome.winner, max(scores), ending=outcome.ending, upcard=upcard)
    assert counted.scores == written.scores == scores


def test_the_bonuses_are_itemised_stated_and_part_of_the_range_of_points():
    pad = rk.Scorepad.start(BONUSES)
    assert "23 = 15 (knock bonus) + 13 (" in str(pad.add(0, [5, 13], upcard="2c").outcomes[0])
    assert "scores 15 plus the difference" in BONUSES.rulebook()["gin.knock-limit"]
    assert "no deadwood, the bonus is 25" in BONUSES.rulebook()["gin.undercut"]
    for ending, says in ("knock", "16 to 112"), ("undercut", "10 to 35"):
        with pytest.raises(rk.SetupError, match=says):
            pad.add_points(0, 9, ending=ending, upcard="2c")


@pytest.mark.parametrize(
    "theirs", ["Qd 5c 5d 5h 2h 3h 8s 9s Ts 6c", "Qd 5c 5d 5h 8h 9h Th 8s 9s Ts"]
)
def test_the_coach_prices_a_knock_as_the_rules_then_do(theirs):
    rules = attrs.evolve(BONUSES, opening="eleven")
    state = rk.GameState.from_position(
        rules, hands=[f"{MINE} Kh", theirs], known=["", theirs], pile="2c", aside="Ks", seed=1
    )
    advice = coach.advise(state.view(0), playouts=30)
    [knock] = [row for row in advice if str(row.move) == "knock Kh"]
    # Against 11, 15 + 11 - 4; against none, 25 + 4. The spade doubles each.
    assert (
        knock.points
        == state.apply("knock Kh").outcome.payments[0]
        == (44 if "6c" in theirs else -58)
    )
