"""The values that the files in the format folders hold. Those files are never rewritten."""

from pathlib import Path

import rummykit as rk
from more_rummy import ThreeHandedGin
from tests.games.test_boat_house import three_player_match
from tests.games.test_gin import FOUR
from tests.games.test_manual_showdown import ALL_THREE, DEFENCE
from tests.support import JUNK_73, moves, stacked


def gin_match():
    """Seat 0 wins 69, doubled; then seat 1 knocks, and seat 0 is part-way through laying off."""
    rules = rk.Gin.oklahoma(showdown="manual")
    match = rk.Match.start(rules, seed=2**200, deck=stacked(FOUR, JUNK_73, then="Ks Kc"))
    match = moves(match, f"pass, pass, draw, knock Kc, {ALL_THREE}, done, done")
    match = match.next_hand(stacked(FOUR, DEFENCE, then="Kh Kc"))
    return moves(match, f"pass, pass, draw, knock Kc, {ALL_THREE}, done, layoff 4s on As 2s 3s")


def straight_gin_match():
    """Seat 0's forced knock with 73 is undercut by 4, which wins seat 1 the stake."""
    rules = rk.StraightGin(forced_knock_after=2, stake=7, stake_doubles_on="never")
    deck = stacked(JUNK_73, FOUR, then="Ah Kh Ks Kc")
    match = rk.Match.start(rules, seed=5, deck=deck, scores=[10, 30])
    return moves(match, "draw, discard Kh, draw, discard Ks, draw, knock Kc")


def boat_house_match():
    """Seat 0 wins 40; then everyone draws and discards until the pile has been turned over."""
    match = three_player_match().next_hand()
    while not match.state.known_stock:
        match = match.apply(match.legal_moves()[0])
    return match


MATCHES = {
    "gin": gin_match(),
    "straight_gin": straight_gin_match(),
    "boat_house": boat_house_match(),
}
VALUES = {
    f"{game}_{kind}": value
    for game, match in MATCHES.items()
    for kind, value in [
        ("match", match),
        ("state", match.state),
        ("view", match.view(1)),
        ("rules", match.rules),
    ]
}


def resigned_hollywood():
    """Seat 0 wins 69 and a box, which closes game 1, and resigns early in the next hand."""
    rules = rk.Gin.modern(hollywood=True, boxes_count=True, shutout="total", target=90)
    match = rk.Match.start(rules, seed=3, deck=stacked(FOUR, JUNK_73, then="Ks Kc"))
    return moves(match, "pass, pass, draw, knock Kc").next_hand().apply("take").resign(0)


RESIGNED = resigned_hollywood()
PAD = rk.Scorepad.start(rk.Gin.oklahoma(hands_to_play=2, big_gin_bonus=31), dealer=0, scores=[5, 0])
FORMAT_2_VALUES = VALUES | {
    "resigned_match": RESIGNED,
    "resigned_view": RESIGNED.view(1),
    "resigned_public_view": RESIGNED.view(rk.SPECTATOR),
    "scorepad": PAD.add(0, [2, 9], upcard="3s")
    .add_dead()
    .add(1, [7, 0], upcard="Ah", big_gin=True),
}


def reshuffled():
    """Everyone draws and discards, through two reshuffles and on to the eve of a third."""
    match = rk.Match.start(rk.BoatHouseRum(players=6, reshuffle=True, second_card="stock"), seed=4)
    while match.state.extra.turnovers_left > 8 or match.state.stock or match.state.phase != "draw":
        match = match.apply(match.legal_moves()[0])
    return match


def doubled_hollywood():
    """Seat 0 takes after two passes, goes gin for 98 under a spade, and seat 1 resigns."""
    rules = rk.Gin.oklahoma(
        take_after_passes=True,
        stock_floor=0,
        hollywood=True,
        last_game_doubles=True,
        box_bonus=25,
        game_bonus=100,
        gin_boxes=2,
        boxes_double=True,
    )
    match = rk.Match.start(rules, seed=6, deck=stacked(FOUR, JUNK_73, then="4s"))
    return moves(match, "pass, pass, take, knock 4h").resign(1)


def transcript():
    """Ann wins 69 in a hand that she saw, and Zoë 31 in one known by its points. One is begun."""
    seen = {"hands": [FOUR, None], "upcard": "Kh"}
    game = rk.Transcript.start(rk.Gin(target=150), **seen, names=["Ann", "Zoë"], scores=[0, 20])
    game = moves(game, "draw Kc, knock Kc").show("Zoë", JUNK_73)
    game = game.next_hand(hands=[None, None]).add_points("Zoë", 31, ending="gin")
    game = game.next_hand(hands=[None, None]).add_dead()
    return moves(game.next_hand(**seen), "take, discard 4h, draw")


RESHUFFLED, DOUBLED = reshuffled(), doubled_hollywood()
THREE_HANDED = rk.Match.start(ThreeHandedGin(), seed=8, deck=stacked(FOUR, JUNK_73, then="Ks Kc"))
NAMED = rk.Scorepad.start(rk.Gin(), names=["Ann", "Zoë"])
FORMAT_3_VALUES = {
    "rules": DOUBLED.rules,
    "doubled_match": DOUBLED,
    "doubled_state": DOUBLED.state,
    "doubled_view": DOUBLED.view(1),
    "reshuffled_match": RESHUFFLED,
    "reshuffled_state": RESHUFFLED.state,
    "reshuffled_public_view": RESHUFFLED.view(rk.SPECTATOR),
    "three_handed_match": moves(THREE_HANDED, "draw, knock Kc").next_hand().apply("draw"),
    "three_handed_scorepad": rk.Scorepad.start(ThreeHandedGin()).add(0, [4, 19, 0]),
    "scorepad": NAMED.add_points("Ann", 20).add_points("Zoë", 30, ending="gin").add(0, [4, 19]),
    "transcript": transcript(),
}


def indian_match():
    """Seat 0 drops, for 20. Seat 1 goes out, and the others, with no turn, count half of 80."""
    rules = rk.IndianRummy(players=4, pool=101)
    no_run = "Ac Ad Tc Td Qc Qd Ts Qs Th Qh Ah 8c 8d"
    out = "As 2s 3s 4h Jk 6h 9c 9d 9h Kc Kd Kh Ks"
    hands = "2c 3c 4c 5c 6c 7c 2d 3d 4d 5d 6d 2h 3h", out, no_run, no_run
    dealt = [card for cards in zip(*map(str.split, hands), strict=True) for card in cards]
    top = [*dealt, "5s", "7d", "6s"]
    match = rk.Match.start(rules, seed=9, deck=[*top, *(rk.Hand(rules.pack) - top)])
    return moves(match, "drop, draw, out 6s")


INDIAN = indian_match()
TYPED = rk.Transcript.from_text(
    Path(__file__).with_name("format_4").joinpath("typed.txt").read_text("utf-8")
)
KNOCK_CARD = rk.Gin.oklahoma(opening="eleven", knock_bonus=10, undercut_gin_bonus=20)
FORMAT_4_VALUES = {
    "indian_rules": INDIAN.rules,
    "indian_match": INDIAN.next_hand().apply("draw"),
    "indian_state": INDIAN.undo().state,
    "indian_finished_state": INDIAN.state,
    "indian_view": INDIAN.view(2),
    "indian_scorepad": rk.Scorepad.start(INDIAN.rules).add(1, [20, 0, 95, 33]),
    "knock_card_match": rk.Match.start(KNOCK_CARD, seed=10),
    "knock_card_public_view": rk.Match.start(KNOCK_CARD, seed=10).view(rk.SPECTATOR),
    "unknown_payments_scorepad": rk.Scorepad.start(rk.BoatHouseRum(players=3)).add_points(1, 60),
    "transcript": TYPED,
    "face_down_view": TYPED.before(-1).undo().view("Ann"),
}
