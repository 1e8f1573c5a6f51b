"""What a transcript accepts, refuses and scores, with the figures worked out by hand."""

import attrs
import pytest

import rummykit as rk
from more_rummy import ThreeHandedGin
from tests.support import moves

ANN = "As 2s 3s 7c 7d 9d Td Jd 4h Kc"
BO = "5c 5d 5h 2h 3h 8s 9s Ts 6c Kd"  # 2 + 3 + 6 + 10 is 21 deadwood.


def start(rules=None, script="", hands=(ANN, None), upcard="7h"):
    game = rk.Transcript.start(rules or rk.Gin(), hands=hands, upcard=upcard, names=["Ann", "Bo"])
    return moves(game, script)


BOS_TURN = start(script="take, discard Kc")
KNOCKED = moves(BOS_TURN, "draw, discard Qs, draw Qc, knock Qc")  # Ann has 4 deadwood.


def test_a_knock_is_scored_from_the_cards_shown_or_from_the_points_or_both():
    shown, written = KNOCKED.show("Bo", BO), KNOCKED.add_points("Ann", 17)
    assert shown.scores == written.scores == (17, 0)
    assert shown.add_points(0, 17).outcomes == written.show(1, BO).outcomes == shown.outcomes
    assert (KNOCKED.needs_deal, shown.needs_deal, written.needs_deal) == (False, True, True)


def test_points_that_disagree_with_the_cards_are_refused_with_both_figures():
    says = r"written down as 19 to Ann, but its cards give 17 to Ann \(knock\)"
    with pytest.raises(rk.IllegalMoveError, match=says):
        KNOCKED.show("Bo", BO).add_points("Ann", 19)
    with pytest.raises(rk.IllegalMoveError, match=says):
        KNOCKED.add_points("Ann", 19).show("Bo", BO)


def test_play_tells_the_ending_that_the_points_leave_out():
    rules = rk.Gin(box_bonus=25, gin_boxes=2, undercut_boxes=1, target=26)
    turns = "take, discard Kc, draw, discard Qs"
    assert start(rules, f"{turns}, draw Qd, knock 4h").add_points("Ann", 46).totals == (121, 0)
    assert start(rules, f"{turns}, draw Qc, knock Qc").add_points("Bo", 26).totals == (0, 76)
    assert start(rules, "take, discard Kc, draw, gin Qs").add_points("Bo", 29).totals == (0, 104)


def test_points_stand_for_the_rest_of_a_hand_and_then_for_whole_hands():
    game = BOS_TURN.add_points("Bo", 12).add_dead().add_points("Ann", 30, ending="gin")
    assert (game.scores, game.hand_number) == ((30, 12), 3)
    assert game.undo().undo().undo() == BOS_TURN
    assert [row.dealer for row in game.score_sheet().rows] == [1, 0, 0]
    assert game.view(rk.SPECTATOR).outcome.ending == "gin"
    with pytest.raises(rk.SetupError, match="Hand 1 has only its points"):
        game.sample()


def test_a_hand_played_until_it_dies_needs_nothing_more():
    game = start(rk.Gin(stock_floor=29), "draw 8c, discard 8c, draw, discard Qs")
    assert (game.needs_deal, game.view(0).phase, game.add_dead().scores) == (True, "dead", (0, 0))
    assert game.view(0).known[1] == game.outcomes[0].arrangements[1].cards == rk.Hand()
    assert game.show("Bo", BO).view(0).known[1] == rk.Hand(BO)


def cards_in(text):
    return {card for card in rk.DECK if card.label in text.split() or f"'{card}'" in text}


@pytest.mark.parametrize("showdown", ["auto", "manual"])
def test_no_stand_in_comes_out_while_cards_are_still_to_be_shown(showdown):
    game = start(rk.Gin(showdown=showdown), "take, discard Kc, draw, knock Qs")
    view = game.view("Ann")
    assert (view.known[1], view.outcome, view.legal_moves()) == (rk.Hand(), None, ())
    assert cards_in(f"{game} {view}") == {*rk.Hand(ANN) | "7h Qs"}
    with pytest.raises(rk.IllegalMoveError, match="Say what Bo shows"):
        game.apply("done")
    assert rk.deadwood(game.sample(1).state.hands[1]) <= 10


def test_a_hand_with_no_upcard_shows_none_and_takes_no_move():
    game = start(rk.Gin.oklahoma(), upcard=None)
    assert (game.view(0).pile, game.view(0).extra) == ((), rk.GinExtra(10, False))
    with pytest.raises(rk.IllegalMoveError, match="which card was turned up"):
        game.apply("pass")


def test_an_unseen_knock_stands_unless_the_cards_seen_rule_it_out():
    # Bo takes K♣. With the other kings and Q♣ in Ann's hand, it can be in no meld.
    ann = "Kc Kd Kh Ks Qc 2d 3d 4d 8h 9h"
    turn = "draw 2c, discard Kc, take"
    assert start(rk.Gin(), f"{turn}, knock 5s", hands=[ann, None]).view(0).phase == "over"
    with pytest.raises(rk.IllegalMoveError, match=r"^The cards seen so far rule out 'knock 5s' by"):
        start(rk.Gin(knock_limit=9), f"{turn}, knock 5s", hands=[ann, None])


def test_the_last_discard_may_be_taken_for_an_unseen_knock():
    rules = rk.Gin(stock_floor=30, last_discard_knock=True)
    game = start(rules, "draw 4d, discard 4h, knock Kd")
    assert game.show("Bo", "5c 5d 5h 2h 3h 4h 8s 9s Ts 6c").scores == (0, 28 - 6)


@pytest.mark.parametrize(
    ("slip", "says"),
    [
        (lambda: moves(BOS_TURN, "draw, discard 7d"), "Bo cannot discard 7♦, because Ann holds it"),
        (lambda: moves(BOS_TURN, "draw, discard Kc"), "because it is in the pile"),
        (lambda: moves(BOS_TURN, "take, discard Kc"), "you must keep it"),
        (lambda: BOS_TURN.apply("draw 5c"), "Bo's hand is not seen"),
        (lambda: BOS_TURN.apply("draw", seat="Ann"), "It is Bo's turn, not Ann's"),
        (lambda: BOS_TURN.apply("knock 5c"), "starts with draw or take"),
        (lambda: BOS_TURN.show("Bo", BO), "no cards to show yet"),
        (lambda: BOS_TURN.next_hand(hands=[None, None]), "Hand 1 is not finished"),
        (lambda: start(script="draw"), "Say which card Ann drew"),
        (lambda: start(script="draw 7h"), "Ann cannot draw 7♥, because it is in the pile"),
        (lambda: start(script="draw 5c 6c"), "as many cards as Ann drew"),
        (lambda: start(script="take, discard 5c"), "because it is not in that hand"),
        (lambda: KNOCKED.show("Bo", "5c 5d"), "Bo holds 10 cards, but shows 2"),
        (lambda: KNOCKED.show("Bo", BO.replace("Kd", "As")), "show A♠, because Ann holds it"),
        (lambda: KNOCKED.add_dead(), "no score, but its cards give a hand that Ann ended"),
        (lambda: KNOCKED.add_points("Bo", 30, ending="gin"), "a hand that Ann ended"),
        (lambda: KNOCKED.show("Bo", BO).apply("draw"), "not yet dealt"),
        (lambda: moves(BOS_TURN, "take, knock Qs").show(1, BO), "holds K♣, and must show that"),
        (lambda: moves(BOS_TURN, "draw, knock Qs").show(1, BO), "leaves 21 deadwood"),
        (lambda: BOS_TURN.resign("Bo").add_dead(), "Bo resigned"),
        (lambda: start().undo(), "nothing to undo"),
    ],
)
def test_what_the_rules_or_the_cards_forbid_is_refused_in_the_players_names(slip, says):
    with pytest.raises(rk.IllegalMoveError, match=says):
        slip()


@pytest.mark.parametrize(
    ("slip", "says"),
    [
        (lambda: start(hands=["As 2s", None]), "Ann is dealt 10 cards, not 2"),
        (lambda: start(upcard="As"), "A♠ is dealt twice"),
        (lambda: start(rk.Gin(opening="eleven"), hands=[None, None]), "turns no card up"),
        (lambda: start().view("Bo"), "Bo has no view"),
        (lambda: start().view(None), "seat must be a seat"),
    ],
)
def test_an_impossible_deal_or_viewer_is_refused(slip, says):
    with pytest.raises(rk.SetupError, match=says):
        slip()


@pytest.mark.parametrize(
    "slip",
    [
        lambda: start(hands=[ANN.replace("Kc", "Jk"), None]),
        lambda: start(hands=[ANN.replace("Kc", "As"), None]),
        lambda: start(upcard="Jk"),
        lambda: start(script="draw Jk"),
        lambda: moves(BOS_TURN, "draw, discard Jk"),
        lambda: KNOCKED.show("Bo", BO.replace("Kd", "5c")),
    ],
)
def test_a_joker_or_a_second_copy_is_refused(slip):
    with pytest.raises(rk.NotationError, match=r"joker|twice"):
        slip()


@pytest.mark.parametrize(
    "door",
    [
        lambda: rk.Transcript.start(rk.IndianRummy(), hands=[None, None]),
        lambda: rk.Match.start(rk.IndianRummy()).transcript(0),
        lambda: rk.Transcript.from_text("game: indian rummy\nplayers: Ann, Bo\ndealer: Bo"),
        lambda: rk.from_dict(
            rk.to_dict(KNOCKED) | rk.to_dict(rk.IndianRummy()) | {"kind": "transcript"},
            rk.Transcript,
        ),
    ],
)
def test_a_game_of_several_packs_is_refused(door):
    with pytest.raises(rk.RummyError, match="one pack"):
        door()


def test_a_card_from_a_pile_turned_over_is_known_to_all():
    match = rk.Match.start(rk.BoatHouseRum(players=6), seed=1)
    while match.state.stock:
        match = moves(match, f"draw, discard {match.state.stock[0]}")
    game, first = match.transcript(), match.state.pile[0]
    assert game.apply(f"draw {first}") == game.apply("draw")
    with pytest.raises(rk.IllegalMoveError, match=f"{first.label} comes next"):
        game.apply(f"draw {match.state.pile[1]}")


def test_a_plug_in_that_turns_up_an_unseen_card_says_that_it_cannot_be_followed():
    @attrs.frozen(kw_only=True)
    class Flips(rk.Gin):
        def play(self, draft, move):
            if move == rk.Take():
                draft.turn_up()
            super().play(draft, move)

    with pytest.raises(rk.IllegalMoveError, match="cannot follow 'take' by Ann"):
        start(Flips(), "take")


def test_a_seat_that_sits_out_neither_wins_nor_pays():
    pad = rk.Scorepad.start(ThreeHandedGin(), names=["Ann", "Bo", "Cy"])
    assert pad.add_points("Ann", 20).payments == (20, -20, 0)
    assert pad.add("Bo", [12, 4, None]) == pad.add("Bo", [12, 4, 0])
    for slip in lambda: pad.add_points("Cy", 20), lambda: pad.add("Ann", [4, 12, 9]):
        with pytest.raises(rk.IllegalMoveError, match="Cy sits this hand out"):
            slip()


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"move": "draw"}, "hand 1, entry 1: Say which card"),
        ({"points": 3}, "entry 1: it is not as a transcript writes it"),
    ],
)
def test_a_damaged_record_is_refused_at_its_entry(change, says):
    record = rk.to_dict(KNOCKED)
    record["hands"][0]["entries"][0] |= change
    with pytest.raises(rk.RecordError, match=says):
        rk.from_dict(record, rk.Transcript)


MANUAL = rk.Gin(showdown="manual")
STILL_TO_NOTE = {
    "no upcard": start(upcard=None),
    "no upcard, with an offer": start(rk.Gin.oklahoma(opening="offer"), upcard=None),
    "no upcard, resigned": start(rk.BoatHouseRum(), upcard=None).resign("Bo"),
    "a manual knock": start(MANUAL, "take, discard Kc, draw, knock Qs"),
    "a manual knock, after a take": start(MANUAL, "take, discard 4h, take, knock Qs"),
    "a knock": KNOCKED,
    "an unseen knock": moves(BOS_TURN, "draw, knock Qs"),
    "a knock with its points": KNOCKED.add_points("Ann", 17),
    "only points": start(upcard=None).add_points("Bo", 12).add_dead(),
    "a dead hand": start(rk.Gin(stock_floor=29), "draw 8c, discard 8c, draw, discard Qs"),
    "a match won": start(rk.Gin.modern(target=10)).add_points("Bo", 12),
}


@pytest.mark.parametrize("game", STILL_TO_NOTE.values(), ids=STILL_TO_NOTE)
def test_a_view_that_lacks_cards_which_were_not_noted_is_saved_and_loaded(game):
    views = [game.view(rk.SPECTATOR), *([game.view("Ann")] if game.hand_number == 1 else [])]
    for view in views:
        assert rk.from_json(rk.to_json(view), type(view)) == view


def test_such_a_view_still_has_each_card_in_one_place():
    record = rk.to_dict(KNOCKED.view("Ann")) | {"pile": ["Kc", "Qs", "As"]}
    with pytest.raises(rk.RecordError, match="A♠ appears more than once"):
        rk.from_dict(record, rk.View)


@pytest.mark.parametrize(
    ("rules", "ending"),
    [(rk.StraightGin(), "knock Kh"), (rk.Gin(), "gin Kh"), (rk.BoatHouseRum(), "out Kh")],
)
@pytest.mark.parametrize("shown", ["Ac 2c 4c 6c 8c Tc Qc 2d 4d 6d", ANN])
def test_a_hand_in_which_only_the_defender_has_shown_has_samples(rules, ending, shown):
    game = start(rules, f"draw, discard Ks, draw, {ending}", hands=[None, None]).show("Ann", shown)
    states = [game.sample(seed).state for seed in range(3)]
    assert {(state.hands[0], rk.deadwood(state.hands[1], rules)) for state in states} == {
        (rk.Hand(shown), 0)
    }
    assert len({state.hands[1] for state in states}) == 3


@pytest.mark.parametrize(
    ("game", "winner", "points"),
    [
        (KNOCKED, "Ann", 17),
        (KNOCKED, "Bo", 27),
        (moves(BOS_TURN, "draw, discard Qs, draw 5h, discard 5h, draw, knock Kd"), "Bo", 2),
        (moves(BOS_TURN, "draw, knock"), "Ann", 30),
        (moves(BOS_TURN, "draw, gin"), "Bo", 25 + 4),
    ],
)
def test_a_hand_with_every_move_and_its_points_has_a_sample_that_scores_them(game, winner, points):
    game = game.add_points(winner, points)
    assert game.sample(1).scores == game.scores


def test_stored_points_that_no_cards_could_give_have_no_sample():
    game = rk.Transcript.from_text(f"{moves(BOS_TURN, 'draw, knock Qs').to_text()}points: Bo 20")
    with pytest.raises(
        rk.SetupError, match="No unseen cards were found that give hand 1 its points"
    ):
        game.sample(1)


def test_points_for_gin_are_held_to_a_defender_who_was_seen():
    with pytest.raises(rk.IllegalMoveError, match="40 to Bo, but its cards give 29 to Bo"):
        moves(BOS_TURN, "draw, gin Qs").add_points("Bo", 40)


def reshuffled(players):
    """Play until seat 0 must draw from an empty stock. Return the position and seat 0's notes."""
    rules = rk.BoatHouseRum(players=players, reshuffle=True)
    size = 52 - players * rules.hand_size - 1
    match = rk.Match.start(rules, seed=1, dealer=(-size - 1) % players)
    while match.state.stock:
        match = moves(match, f"draw, discard {match.state.stock[0]}")
    return match.state, match.transcript(0)


@pytest.mark.parametrize("players", [2, 6])
def test_after_a_reshuffle_a_seen_hand_draws_only_what_was_shuffled(players):
    state, game = reshuffled(players)
    assert game.apply(f"draw {state.pile[3]}").view(0).hand == state.hand | state.pile[3]
    for card in state.hands[1]:
        with pytest.raises(rk.IllegalMoveError, match="not in the pile that was shuffled"):
            game.apply(f"draw {card}")


def test_after_a_reshuffle_an_unseen_hand_has_only_as_many_shuffled_cards_as_it_drew():
    state, game = reshuffled(6)
    first, second, third = state.pile[:3]
    game = moves(game, f"draw {first}, discard {first}, draw, discard {second}")
    with pytest.raises(rk.IllegalMoveError, match="because it is not in that hand"):
        moves(game, f"take, take, discard {third}")


def test_after_a_reshuffle_the_only_unseen_hand_cannot_go_out_on_cards_that_do_not_meld():
    state, game = reshuffled(2)
    first, second = state.pile[:2]
    with pytest.raises(rk.IllegalMoveError, match="rule out"):
        moves(game, f"draw {first}, discard {first}, draw, out {second}")


def test_an_impossible_draw_that_an_earlier_release_stored_still_opens():
    state, game = reshuffled(2)
    true, false = state.pile[3], min(state.hands[1])
    game = game.apply(f"draw {true}")
    record = rk.to_dict(game)
    record["hands"][0]["entries"][-1]["move"] = f"draw {false}"
    text = game.to_text().removesuffix(f"{true}\n") + f"{false}\n"
    loaded = rk.from_dict(record, rk.Transcript)
    assert loaded == rk.Transcript.from_text(text)
    assert loaded.apply(f"discard {false}").undo().view(0).hand == state.hand | false
