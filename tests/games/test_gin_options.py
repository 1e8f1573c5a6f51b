"""Each option, by a result worked out by hand that the base game does not give."""

import typing

import attrs
import numpy as np
import pytest

import rummykit as rk
from rummykit._games.gin.options import GinOptions
from tests.games.test_gin import FOUR, knock, take_turns
from tests.support import JUNK_73, NINE_MELDED, legal, moves, position, refused, stacked, with_stock

LEVEL = "2c 3c 4c 5c 6c 8h 9h Th Jh 4d"


def dealt(rules, upcard, mine=FOUR, theirs=JUNK_73, **more):
    """A match in which seat 0 will draw K♣."""
    return rk.Match.start(rules, deck=stacked(mine, theirs, then=f"{upcard} Kc"), seed=1, **more)


@pytest.mark.parametrize(("size", "stock"), [(3, 45), (7, 37), (15, 21)])
def test_hand_size(size, stock):
    state = rk.GameState.deal(rk.Gin(hand_size=size))
    assert (*map(len, state.hands), len(state.stock)) == (size, size, stock)


def test_a_three_card_hand_can_knock_with_no_meld():
    assert knock("Ah 2c 3d", "Ks Qd 5h", rk.Gin(hand_size=3)).points == (25 - 6, 0)


def test_ace_value():
    assert knock(NINE_MELDED + " Ah", JUNK_73, rk.Gin(ace_value=5)).points == (73 - 5, 0)


@pytest.mark.parametrize(("runs", "left"), [("ace_low", 23), ("high_or_low", 2), ("wrap", 0)])
def test_runs(runs, left):
    outcome = knock(NINE_MELDED + " 4s", "Qh Kh Ah 2h 2c 3c 4c 8s 9s Ts", rk.Gin(runs=runs))
    assert outcome.points == (25 + left, 0)


def test_knock_limit():
    refused(
        position(rk.Gin(knock_limit=3), FOUR + " Kc"), "knock Kc", "gin.knock-limit", "3 or less"
    )
    assert knock("As 2s 3s 7c 7d 7h 9d Td 4h Ah", JUNK_73, rk.Gin(knock_limit=24)).points == (49, 0)


def test_gin_bonus():
    assert knock(NINE_MELDED + " 4s", JUNK_73, rk.Gin(gin_bonus=20)).points == (93, 0)


def test_undercut_bonus():
    assert knock(FOUR, LEVEL, rk.Gin(undercut_bonus=10)).points == (0, 10)


def test_without_tie_undercuts_a_tie_is_won_by_the_knocker_for_nothing():
    outcome = knock(FOUR, LEVEL, rk.Gin(tie_undercuts=False))
    assert (outcome.ending, outcome.winner, outcome.points) == ("knock", 0, (0, 0))


@pytest.mark.parametrize("showdown", ["auto", "manual"])
def test_big_gin_is_a_bare_knock_settled_at_once_with_no_layoffs(showdown):
    rules = rk.Gin(big_gin_bonus=31, showdown=showdown)
    state = position(rules, NINE_MELDED + " 4s Qd", "2c 3c 4c 5c 8h 9h Th Jh 7s Kd", pile="Kc")
    end = state.apply("knock")
    assert (end.outcome.ending, end.outcome.points) == ("big_gin", (31 + 17, 0))
    assert end.pile == state.pile
    assert state.parse_move("big gin") == state.legal_moves()[-1] == rk.Knock()


def test_big_gin_needs_every_card_and_leaves_plain_gin_as_it_was():
    state = position(rk.Gin(big_gin_bonus=31), NINE_MELDED + " 4s Kc", JUNK_73)
    refused(state, "knock", "gin.big-gin", "11 cards leave 10 deadwood")
    assert state.apply("knock Kc").outcome.points == (98, 0)


def test_without_keep_taken_the_card_may_go_straight_back():
    state = position(rk.Gin(keep_taken=False), FOUR, JUNK_73, pile="Kc").apply("take")
    assert state.apply("discard Kc").pile == (rk.Card("Kc"),)
    assert state.apply("knock Kc").outcome.points == (69, 0)


@pytest.mark.parametrize("game", [rk.Gin, rk.StraightGin])
@pytest.mark.parametrize("floor", [0, 5, 30])
def test_stock_floor(game, floor):
    state = rk.GameState.deal(game(stock_floor=floor), seed=1)
    for _ in range(31 - floor):  # A hand that ended sooner would refuse the draw.
        state = moves(state, f"draw, discard {state.stock[0]}")
    assert (state.phase, len(state.stock)) == ("dead", floor)
    assert f"leaves {floor} in the stock" in state.rules.rulebook()["gin.dead-hand"]


def test_the_last_discard_is_offered_at_the_stock_floor():
    rules = rk.Gin(stock_floor=0, last_discard_knock=True)
    assert with_stock(2, rules, f"{FOUR} Kc").apply("discard Kc").phase == "draw"
    assert with_stock(0, rules, f"{FOUR} Kc").apply("discard Kc").phase == "last_discard"


def test_the_stock_floor_is_under_the_stock_that_the_deal_leaves():
    assert rk.Gin(hand_size=3, stock_floor=44).stock_floor == 44
    with pytest.raises(rk.SetupError, match="less than the 31 cards"):
        rk.Gin(stock_floor=31)


def test_stall_limit():
    state = take_turns(rk.GameState.deal(rk.Gin(stall_limit=3), seed=1), 2)
    assert (state.is_over, take_turns(state, 1).outcome.ending) == (False, "dead")


def test_the_offer_goes_to_the_non_dealer_then_the_dealer_and_then_the_non_dealer_must_draw():
    first = dealt(rk.Gin(opening="offer"), "Kh")
    second, third = first.apply("pass"), moves(first, "pass, pass")
    assert [(m.state.turn, legal(m)) for m in (first, second, third)] == [
        (0, ["take", "pass"]),
        (1, ["take", "pass"]),
        (0, ["draw"]),
    ]
    refused(first, "draw", "gin.opening", "K♥ is on offer")
    refused(third, "take", "gin.opening", "must draw")
    assert legal(moves(second, "take, discard 2c")) == ["draw", "take"]
    assert moves(third, "draw, knock Kc").scores == (69, 0)


def test_a_pass_is_not_a_turn():
    match = moves(dealt(rk.Gin(opening="offer", stall_limit=2), "Kh"), "pass, take, discard 2c")
    assert not match.state.is_over
    assert moves(match, "take, discard 4h").state.outcome.ending == "dead"


def test_the_eleventh_card_goes_face_down_to_the_non_dealer():
    match = dealt(rk.Gin(opening="eleven"), "Kh")
    assert (match.state.pile, match.view(1).known[0], len(match.state.stock)) == ((), rk.Hand(), 31)
    refused(match, "draw", "gin.turn-order")
    assert match.apply("knock Kh").scores == (69, 0)


@pytest.mark.parametrize(
    ("upcard", "options", "limit"),
    [
        ("3h", {}, 3),
        ("4d", {}, 4),
        ("Kh", {}, 10),
        ("Kh", {"knock_limit": 15}, 10),
        ("9h", {"knock_limit": 3}, 3),
        ("Ah", {}, 0),
        ("Ah", {"ace_upcard_limit": 1, "ace_value": 11}, 1),
    ],
)
def test_the_first_pile_card_lowers_the_knock_limit(upcard, options, limit):
    match = dealt(rk.Gin(limit_from_upcard=True, **options), upcard).apply("draw")
    assert match.view(1).extra.knock_limit == limit
    assert ("knock Kc" in legal(match)) == (limit >= 4)


def test_the_limit_outlasts_the_card_that_set_it():
    match = moves(dealt(rk.Gin(limit_from_upcard=True), "3h"), "take, discard 4h")
    assert match.state.extra.knock_limit == 3


@pytest.mark.parametrize(
    ("upcard", "theirs", "points"),
    [("Ks", JUNK_73, (138, 0)), ("Ks", LEVEL, (0, 50)), ("Kh", JUNK_73, (69, 0))],
)
def test_a_spade_doubles_the_hand_with_its_bonus(upcard, theirs, points):
    match = moves(dealt(rk.Gin(spades_double=True), upcard, theirs=theirs), "draw, knock Kc")
    assert match.scores == points
    assert match.payments == (points[0] - points[1], points[1] - points[0])


def last_discard(card, **options):
    rules = rk.Gin(last_discard_knock=True, **options)
    return with_stock(2, rules, f"{JUNK_73} {card}", FOUR).apply(f"discard {card}")


def test_the_last_discard_may_be_taken_as_part_of_a_knock():
    state = last_discard("4s")
    assert (state.turn, legal(state)[:2]) == (1, ["pass", "knock 4h"])
    refused(state, "take", "gin.last-discard")
    refused(state, "knock 4s", "gin.keep-taken")
    refused(state, "knock 7c", "gin.knock-limit", "leaves 18 deadwood")
    end = state.apply("gin 4h")
    assert (end.outcome.points, end.hands[1]) == ((0, 98), rk.Hand(NINE_MELDED + " 4s"))


def test_the_last_discard_is_offered_only_once():
    assert last_discard("4s").apply("pass").outcome.ending == "dead"


def test_the_last_discard_may_go_straight_back_without_keep_taken():
    assert last_discard("Kc", keep_taken=False).apply("knock Kc").outcome.points == (0, 69)


def test_a_manual_showdown_on_the_last_discard_is_saved_and_loaded():
    state = last_discard("4s", showdown="manual").apply("knock 4h")
    for value in state, state.view(0), state.apply("meld 7c 7d 7h"):
        assert rk.from_json(rk.to_json(value), type(value)) == value


def test_the_last_discard_can_make_big_gin():
    rules = rk.Gin(last_discard_knock=True, big_gin_bonus=31)
    state = with_stock(2, rules, JUNK_73 + " Qd", NINE_MELDED + " 4s")
    assert moves(state, "discard Qd, knock").outcome.points == (0, 31 + 73)


@pytest.mark.parametrize(
    ("rule", "dealers"), [("alternate", [0, 0]), ("winner", [0, 1]), ("loser", [1, 0])]
)
def test_next_dealer(rule, dealers):
    ends = [
        moves(dealt(rk.Gin(next_dealer=rule), "Kh", theirs=t), "draw, knock Kc")
        for t in (JUNK_73, LEVEL)
    ]
    assert [match.next_hand().state.dealer for match in ends] == dealers


def test_target():
    assert moves(dealt(rk.Gin(target=69), "Kh"), "draw, knock Kc").winner == 0


def won_by(rules, winners):
    """Play hands, each of which the given seat wins by 69."""
    match = None
    for winner in winners:
        leader = 0 if match is None else 1 - rules.dealer_after(match.state)
        hands = (FOUR, JUNK_73) if leader == winner else (JUNK_73, FOUR)
        deck = stacked(*hands, then="Ks Kc" if leader == winner else "Ks Kh Kc")
        match = match.next_hand(deck) if match else rk.Match.start(rules, deck=deck)
        match = moves(match, "draw, discard Kh, " * (leader != winner) + "draw, knock Kc")
    return match


def test_boxes_go_to_both_players_and_the_game_bonus_to_the_winner():
    match = won_by(rk.Gin(box_bonus=20, game_bonus=100), [0, 1, 0])
    assert (match.scores, match.totals) == ((138, 69), (138 + 40 + 100, 69 + 20))
    assert match.payments == (189, -189)


def test_bonuses_do_not_count_toward_the_target():
    match = won_by(rk.Gin(box_bonus=500), [0])
    assert (match.is_over, match.totals) == (False, (69, 0))


def test_bonuses_do_not_change_the_winner():
    match = moves(
        dealt(rk.Gin(box_bonus=500), "Kh", theirs=LEVEL, scores=[40, 0]), "draw, knock Kc"
    )
    for _ in range(2):  # Seat 1 leads and wins 69, then seat 0 does.
        match = moves(match.next_hand(stacked(FOUR, JUNK_73, then="Kh Kc")), "draw, knock Kc")
    assert (match.winner, match.scores, match.totals) == (0, (109, 94), (609, 1094))


@pytest.mark.parametrize(("shutout", "total"), [("none", 238), ("bonus", 338), ("double", 376)])
def test_shutout(shutout, total):
    rules = rk.Gin(game_bonus=100, shutout=shutout)
    assert won_by(rules, [0, 0]).totals == (total, 0)
    assert won_by(rules, [0, 1, 0]).totals == (238, 69)


def test_the_presets():
    assert rk.Gin.classic() == rk.Gin(
        opening="offer",
        gin_bonus=20,
        undercut_bonus=10,
        box_bonus=20,
        game_bonus=100,
        shutout="bonus",
        next_dealer="winner",
    )
    assert rk.Gin.modern() == rk.Gin(
        opening="offer", big_gin_bonus=31, box_bonus=25, game_bonus=100, shutout="double"
    )
    assert rk.Gin.oklahoma(target=200, hand_size=7) == rk.Gin(
        opening="offer", limit_from_upcard=True, spades_double=True, target=200, hand_size=7
    )


def test_a_preset_is_typed_to_take_every_option():
    fields = attrs.fields(attrs.resolve_types(rk.Gin))
    assert typing.get_type_hints(GinOptions) == {field.name: field.type for field in fields}


@pytest.mark.parametrize(
    ("cls", "options", "says"),
    [
        (rk.Gin, {"hand_size": 2}, "hand_size must be a whole number from 3 to 15, not 2"),
        (rk.Gin, {"hand_size": 16}, "hand_size"),
        (rk.Gin, {"ace_value": 0}, "ace_value"),
        (rk.Gin, {"knock_limit": -1}, "knock_limit"),
        (rk.Gin, {"knock_limit": "10"}, "not '10'"),
        (rk.Gin, {"target": True}, "not True"),
        (rk.Gin, {"target": None}, "not None"),
        (rk.Gin, {"target": 0}, "target"),
        (rk.Gin, {"stall_limit": 0}, "stall_limit"),
        (rk.Gin, {"ace_upcard_limit": 2}, "ace_upcard_limit"),
        (rk.Gin, {"keep_taken": 1}, "True or False"),
        (rk.Gin, {"runs": "high"}, "one of 'ace_low', 'high_or_low', 'wrap'"),
        (rk.Gin, {"opening": "eleven", "spades_double": True, "stock_floor": 30}, "the 30 cards"),
        (rk.StraightGin, {"forced_knock_after": 1}, "forced_knock_after"),
        (rk.StraightGin, {"hands_to_win": 0}, "hands_to_win"),
        (rk.StraightGin, {"stake": 5}, "go together"),
        (rk.StraightGin, {"stake_doubles_on": "gin"}, "go together"),
        (rk.BoatHouseRum, {"players": 1}, "players"),
        (rk.BoatHouseRum, {"turnovers": -1}, "turnovers"),
    ],
)
def test_an_impossible_option_is_refused_on_construction_and_by_evolve(cls, options, says):
    with pytest.raises(rk.SetupError, match=says):
        cls(**options)
    with pytest.raises(rk.SetupError, match=says):
        attrs.evolve(cls(), **options)


def test_a_numpy_integer_is_a_good_option():
    assert repr(rk.Gin(knock_limit=np.int64(5))) == "Gin(knock_limit=5)"


def test_evolving_changes_the_meld_rules_too():
    rules = rk.Gin()
    assert (rk.deadwood("As", rules), rk.deadwood("As", attrs.evolve(rules, ace_value=7))) == (1, 7)


@pytest.mark.parametrize("game", [rk.Gin, rk.StraightGin])
def test_take_after_passes(game):
    match = moves(dealt(game(opening="offer", take_after_passes=True), "Kh"), "pass, pass")
    assert (match.state.turn, legal(match)) == (0, ["draw", "take"])
    assert match.apply("take").state.taken == rk.Hand("Kh")
    refused(match, "pass", "gin.turn-order", "starts with draw or take")
    assert "takes it after all" in match.rules.rulebook()["gin.opening"]


BOXES_DOUBLE = rk.Gin(box_bonus=25, gin_boxes=2, spades_double=True, boxes_double=True)


@pytest.mark.parametrize(
    ("options", "upcard", "total"),
    [
        ({}, "5s", 110 + 5 * 25),
        ({"boxes_count": True}, "5s", 110 + 5 * 25),
        ({"boxes_double": False}, "5s", 110 + 3 * 25),
        ({"target": 55}, "5h", 55 + 3 * 25),
    ],
)
def test_boxes_double(options, upcard, total):
    pad = rk.Scorepad.start(attrs.evolve(BOXES_DOUBLE, **options)).add(0, [0, 30], upcard=upcard)
    assert pad.totals == (total, 0)


def test_boxes_double_in_play_for_an_undercut_but_not_for_a_knock():
    rules = attrs.evolve(BOXES_DOUBLE, undercut_boxes=1, target=50)
    undercut = moves(dealt(rules, "Ks", theirs=LEVEL), "draw, knock Kc")
    assert undercut.totals == (0, 2 * 25 + 3 * 25)
    assert rk.from_json(rk.to_json(undercut.view(0)), rk.View).totals == undercut.totals
    assert moves(dealt(rules, "Ks"), "draw, knock Kc").totals == (2 * 69 + 25, 0)


def test_last_game_doubles():
    pad = rk.Scorepad.start(rk.Gin(hollywood=True, last_game_doubles=True, target=50))
    for _ in range(3):
        pad = pad.add(0, [0, 35])
    assert [game.rows[-1].scores for game in pad.games] == [(60, 0)] * 3
    assert (pad.scores, pad.totals, pad.payments) == ((180, 0), (240, 0), (240, -240))


def test_the_last_game_doubles_for_both_players_with_its_bonuses_and_only_at_the_end():
    rules = rk.Gin(hollywood=True, last_game_doubles=True, target=50, box_bonus=5, game_bonus=100)
    pad = rk.Scorepad.start(rules).add(0, [0, 25]).add(0, [0, 25]).add(1, [40, 10])
    assert (pad.games[2].totals, pad.is_over) == ((0, 30), False)
    pad = pad.add(0, [0, 25])
    assert pad.games[2].totals == (2 * 155, 2 * 35)
    assert (pad.totals, pad.payments) == ((4 * 155, 70), (550, -550))


def test_the_last_game_doubles_after_a_resignation_too():
    rules = rk.Gin(hollywood=True, last_game_doubles=True, game_bonus=100)
    match = moves(dealt(rules, "Kh"), "draw, knock Kc").resign(1)
    assert match.totals == (69 + 4 * 100, 0)
    assert rk.from_json(rk.to_json(match.view(0)), rk.View).games == match.games


def test_only_hollywood_has_a_last_game():
    with pytest.raises(rk.SetupError, match="needs hollywood"):
        rk.Gin(last_game_doubles=True)
