"""Indian Rummy, rule by rule. Fives are wild unless a test says otherwise."""

import attrs
import pytest

import rummykit as rk
from tests.support import legal, moves, refused

RULES = rk.IndianRummy()
COMPLETE = "As 2s 3s 7h 8h Jk Kc Kd Ks 9c 9d 5h 9s"
# No run at all: 10+10+10+10+10+10+9+8+7+4+3+2+2.
JUNK_95 = "Ac Ad Qc Qh Th Ts 9d 8c 7s 4h 3c 2d 2h"
# A pure run, a run with the wild five, a set, and 10+10+7+6 left.
LEFT_33 = "2c 3c 4c 4h 5c 6h Jd Js Jh 6s 7d Kh Qs"
ANY = "? " * 13


def position(*hands, rules=RULES, pile="4d", **more):
    rest = [ANY] * (rules.players - len(hands))
    more = {"aside": "5d", "seed": 1} | more
    return rk.GameState.from_position(rules, hands=[*hands, *rest], pile=pile, **more)


def deck(*hands, then):
    named = [card for cards in zip(*map(str.split, hands), strict=True) for card in cards]
    named += then.split()
    return [*named, *(rk.Hand(RULES.pack) - named)]


def test_the_deal_is_thirteen_each_then_the_pile_then_the_cut_card():
    state = rk.GameState.deal(rk.IndianRummy(players=6), deck=RULES.pack)
    assert [*map(len, state.hands)] == [13] * 6
    assert (state.pile, state.aside, len(state.stock)) == ((rk.Card("Ah"),), (rk.Card("2h"),), 26)
    assert state.meld_rules == state.view(3).meld_rules == RULES.with_cut("2c")


def test_a_joker_for_a_cut_card_makes_aces_wild():
    assert RULES.with_cut(rk.JOKER).wild_rank is rk.Rank.ACE
    with pytest.raises(rk.SetupError, match="cannot be a joker"):
        rk.IndianRummy(jokers=0).with_cut("Jk")


@pytest.mark.parametrize("solve", [rk.deadwood, rk.arrange, rk.rank_discards, rk.helpful_draws])
def test_the_solver_refuses_the_bare_rule_set(solve):
    with pytest.raises(rk.SetupError, match=r"a position, a view, or rules\.with_cut"):
        solve(COMPLETE, RULES)


def test_a_wild_card_may_be_taken_only_before_anyone_discards():
    state = position(JUNK_95, rules=rk.IndianRummy(players=3), pile="5s", stock="Jk")
    assert legal(state) == legal(state.apply("drop")) == ["draw", "take", "drop"]
    assert rk.explain(state, "take").rule == "indian.wild"
    later = moves(state, "draw, discard Jk")
    assert legal(later) == ["draw", "drop"]
    refused(later, "take", "indian.wild", "Joker is wild")


def test_neither_the_card_taken_nor_its_twin_is_discarded_but_either_goes_out():
    state = position(COMPLETE, pile="Kd").apply("take")
    refused(state, "discard Kd", "indian.keep-taken", "or its twin")
    assert state.apply("declare Kd") == state.apply("out Kd")


def test_a_card_held_twice_is_one_move():
    state = position(COMPLETE, stock="Kd").apply("draw")
    assert [legal(state).count(f"{verb} Kd") for verb in ("discard", "out")] == [1, 1]


@pytest.mark.parametrize(
    ("hand", "says"),
    [
        (
            "7h 8h Jk Kc Kd Ks 2c 2d 2h Qc Qd Qh 2s",
            "You need a pure run: .*Joker.* has a wild card",
        ),
        (JUNK_95, "You need a pure run: three or more"),
        ("As 2s 3s Kc Kd Ks 9c 9d 9h 4d 4c 4h 4s", "a second run, beside A♠ 2♠ 3♠"),
        ("As 2s 3s 7h 8h 9h Kc Kd Ks 9c 9d 9s Qd", "leaves Q♦ unmatched"),
    ],
)
def test_a_wrong_declaration_is_refused_with_what_it_lacks(hand, says):
    refused(position(hand, stock="6c", pile="Jc").apply("draw"), "out 6c", "indian.go-out", says)


@pytest.mark.parametrize(
    ("before", "move", "rule"),
    [
        ("", "discard As", "indian.turn-order"),
        ("draw", "take", "indian.turn-order"),
        ("draw", "drop", "indian.drop"),
        ("draw", "out", "indian.go-out"),
        ("draw", "out Qh", "play.card-held"),
    ],
)
def test_a_move_out_of_its_place_is_refused(before, move, rule):
    refused(moves(position(COMPLETE, stock="6c"), before), move, rule)


def first_turn_win(**options):
    """Seat 0 drops, and seat 1 goes out against 95 and 33."""
    hands = "3d 3d 6d 6d 8d 8d Td Td Qd Qd 8s 8s Ah", COMPLETE, JUNK_95, LEFT_33
    rules = rk.IndianRummy(players=4, **options)
    match = rk.Match.start(rules, deck=deck(*hands, then="4d 5d 6c"))
    return moves(match, "drop, draw, out 6c")


def test_the_worked_example():
    match = first_turn_win()
    outcome = match.state.outcome
    assert [shown.deadwood for shown in outcome.arrangements] == [0, 0, 95, 33]
    assert outcome.payments == outcome.points == match.scores == (-20, 76, -40, -16)
    assert (outcome.ending, outcome.dropped, match.winner) == ("rum", (0,), 1)


def test_in_a_pool_each_loser_adds_their_own_count():
    match = first_turn_win(pool=201)
    assert (match.scores, match.payments) == ((25, 0, 40, 16), (-25, 81, -40, -16))
    assert not match.is_over


def test_a_dropped_hand_is_never_shown():
    match = first_turn_win()
    for viewer in 1, rk.SPECTATOR:
        view, events = match.view(viewer), match.events(viewer)
        assert (view.known[0], view.hand_sizes[0], view.dropped) == (rk.Hand(), 13, (0,))
        assert not [it for event in events for it in event.transfers if it.target == 0 and it.card]
        assert rk.from_json(rk.to_json(view), type(view)) == view
    assert "seat 0: dropped" in str(match.state.outcome)
    assert "Seat 0 has no deadwood" not in " ".join(map(str, match.events(1)[-1].messages))


def test_a_count_stops_at_the_most_that_can_be_lost():
    state = position(COMPLETE, JUNK_95, pile="4d 6d 8d", stock="6c")
    assert moves(state, "draw, out 6c").outcome.points == (80, -80)


@pytest.mark.parametrize(
    ("options", "first", "middle"),
    [
        ({}, 20, 40),
        ({"pool": 101}, 20, 40),
        ({"pool": 201}, 25, 50),
        ({"first_drop": 0, "middle_drop": 30}, 0, 30),
    ],
)
def test_the_last_seat_in_wins_what_the_others_dropped_for(options, first, middle):
    state = position(JUNK_95, rules=rk.IndianRummy(players=3, **options), stock="6c 6d")
    end = moves(state, "draw, discard 6c, drop, draw, discard 6d, drop").outcome
    assert (end.ending, end.winner, end.payments) == ("drop", 2, (-middle, -first, first + middle))


def test_the_pile_is_shuffled_twice_and_then_the_hand_is_dead_for_everyone():
    state, shuffles = rk.GameState.deal(rk.IndianRummy(players=6), seed=1).apply("drop"), 0
    while not state.is_over:
        before, state = state, state.apply(state.legal_moves()[0])
        if before.phase == "draw" and not before.stock and not state.is_over:
            shuffles += 1
            assert state.pile == before.pile[-1:]
            assert rk.explain(before, "draw").rule == "indian.reshuffle"
    assert (shuffles, state.phase, state.outcome.payments) == (2, "dead", (0,) * 6)
    assert rk.explain(before, "draw").rule == "indian.dead-hand"
    assert "shuffles left: 0" in str(before)
    assert rk.from_json(rk.to_json(state), rk.GameState) == state


@pytest.mark.parametrize(("takes", "phase"), [(48, "draw"), (49, "dead")])
def test_the_fiftieth_take_in_a_row_ends_the_hand(takes, phase):
    state = position(JUNK_95, extra={"takes_in_a_row": takes})
    assert moves(state, "take, discard Ac").phase == phase


def test_a_drop_starts_the_count_of_takes_again():
    state = position(JUNK_95, rules=rk.IndianRummy(players=3), extra={"takes_in_a_row": 49})
    assert state.apply("drop").extra.takes_in_a_row == 0


def test_a_seat_that_reaches_the_pool_is_dealt_no_more_and_does_not_deal():
    match = rk.Match.start(rk.IndianRummy(players=3, pool=101), seed=1, scores=[90, 0, 70])
    match = moves(match, "drop, drop").next_hand()
    assert (match.scores, match.state.dealer, match.state.turn) == ((110, 20, 70), 1, 2)
    assert [*map(len, match.state.hands)] == [0, 13, 13]
    assert rk.from_json(rk.to_json(match.view(0)), rk.View) == match.view(0)
    match = moves(match.apply("drop").next_hand(), "drop").next_hand().apply("drop")
    assert (match.scores, match.winner) == ((110, 40, 110), 1)


def test_deals_rummy_plays_on_while_the_lead_is_shared():
    match = rk.Match.start(rk.IndianRummy(hands_to_play=2), seed=1)
    match = match.apply("drop").next_hand().apply("drop")
    assert (match.scores, match.is_over) == ((0, 0), False)
    assert match.next_hand().apply("drop").winner == 1


def test_a_pad_keeps_the_same_score_and_passes_over_a_seat_that_is_out():
    pad = rk.Scorepad.start(rk.IndianRummy(players=3, pool=101)).add(0, [0, 95, 20])
    pad = pad.add(2, [12, 40, 0])
    assert (pad.scores, pad.dealer) == ((12, 120, 20), 2)
    pad = pad.add_points(0, 40, ending="drop").add(0, [0, None, 41])
    assert (pad.scores, pad.winner, pad.payments) == ((12, 120, 101), 0, (169, -120, -49))
    assert rk.from_json(rk.to_json(pad), rk.Scorepad) == pad


@pytest.mark.parametrize(
    ("players", "enter", "says"),
    [
        (3, lambda pad: pad.add_points(0, 60), "Each loser's count is needed"),
        (2, lambda pad: pad.add_points(0, 81), "0 to 80"),
        (2, lambda pad: pad.add_points(0, 30, ending="drop"), "20 or 40"),
        (2, lambda pad: pad.add(0, [2, 30]), "going out needs every card melded"),
        (2, lambda pad: pad.add(0, [0, 131]), "the most is 130"),
        (2, lambda pad: pad.add(0, [0, 30], big_gin=True), "no big gin"),
    ],
)
def test_a_pad_refuses_what_no_hand_could_give(players, enter, says):
    with pytest.raises(rk.RummyError, match=says):
        enter(rk.Scorepad.start(rk.IndianRummy(players=players)))


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ({"aside": ""}, "needs one cut card"),
        ({"pile": "Ac Ac"}, "A♣ appears more than 2 times in the position; the pack has 2"),
        ({"pile": "Jk Jk Jk"}, "Joker appears more than 2 times"),
        ({"pile": "? " * 80}, "107 cards; the game has 106"),
        ({"known": ["Ac Ac", ""]}, "A♣, which is not in seat 0's hand"),
        ({"dropped": [0]}, "has dropped"),
        ({"dropped": [1]}, "one seat is left"),
        ({"phase": "over"}, "cannot have gone out"),
        ({"phase": "dead"}, "not dead"),
        ({"extra": {"played": (7,)}}, "No hand of Indian Rummy has"),
        ({"extra": {"reshuffles_left": 3}}, "No hand of Indian Rummy has"),
    ],
)
def test_an_impossible_position_is_refused(given, says):
    with pytest.raises(rk.SetupError, match=says):
        position(JUNK_95, **given)


@pytest.mark.parametrize(
    ("given", "played"),
    [
        ({}, ()),
        ({"turn": 1, "dealer": 2}, (0,)),
        ({"turn": 1, "dealer": 2, "dropped": [0]}, ()),
        ({"pile": "4d 6d"}, (0, 1, 2)),
    ],
)
def test_a_chosen_position_says_who_has_had_a_turn(given, played):
    assert position(JUNK_95, rules=rk.IndianRummy(players=3), **given).extra.played == played


@pytest.mark.parametrize("out", [(0, 1), (5,), [0], None])
def test_seats_out_must_leave_two_real_seats(out):
    with pytest.raises(rk.SetupError, match="seats_out"):
        attrs.evolve(rk.IndianRummy(players=3), seats_out=out)


def test_a_deck_must_be_the_whole_pack():
    with pytest.raises(rk.SetupError, match="has 105 cards, not 106; it lacks Joker"):
        rk.GameState.deal(RULES, deck=RULES.pack[:-1])


def test_a_position_asks_whether_a_dropped_seat_had_played_if_it_may_have():
    three = {"rules": rk.IndianRummy(players=3), "dropped": [1]}
    assert position(pile="2c 3c 4c", **three).apply("drop").outcome.payments == (-40, -20, 60)
    with pytest.raises(rk.SetupError, match="say who has had one"):
        position(pile="2c 3c 4c 6c 7c 8c", **three)
    late = position(pile="2c 3c 4c 6c 7c 8c", extra={"played": (0, 1, 2)}, **three)
    assert late.apply("drop").outcome.payments == (-40, -40, 80)
    with pytest.raises(rk.SetupError, match="dropped must be a list"):
        position(rules=three["rules"], dropped={1: False})


def test_seats_out_and_the_scores_must_agree():
    pool = rk.IndianRummy(players=3, pool=101)
    without = attrs.evolve(pool, seats_out=(1,))
    with pytest.raises(rk.SetupError, match="give scores, not seats_out"):
        rk.Match.start(without)
    seen = {"hand": COMPLETE, "pile": "4d", "aside": "5d", "scores": [0, 150, 0]}
    with pytest.raises(rk.SetupError, match="seat 1 is out of the pool"):
        rk.View.from_position(pool, **seen)
    assert rk.View.from_position(without, **seen).hand_sizes == (13, 0, 13)


def test_a_lone_losers_count_is_cut_though_it_equals_a_drops():
    pad = rk.Scorepad.start(rk.IndianRummy(most_lost=30))
    assert pad.add(0, [0, 40]).scores == (30, -30)
    assert pad.add_points(0, 40, ending="drop").scores == (40, -40)
    with pytest.raises(rk.SetupError, match="0 to 30, not 40"):
        pad.add_points(0, 40, ending="rum")


def test_a_row_has_the_deadwood_that_a_seat_dropped_with():
    match = rk.Match.start(RULES, deck=deck(JUNK_95, LEFT_33, then="4d 5d")).apply("drop")
    assert [row.deadwood for row in match.hand_rows()] == [95, 33]
