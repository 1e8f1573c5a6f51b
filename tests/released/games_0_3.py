"""The tables whose play is pinned for 0.3.0: between them, every option and every hook."""

import rummykit as rk
from more_rummy import FiveHundredRum, QueenCityRum, Rummy, ThreeHandedGin
from tests.released.games import WinBy
from tests.released.games_0_2 import HouseGin, Penalties

MIXES = {
    "gin": rk.Gin(),
    "hollywood": rk.Gin.classic(hollywood=True, last_game_doubles=True, target=40),
    "oklahoma": rk.Gin.oklahoma(
        ace_upcard_limit=1,
        next_dealer="loser",
        box_bonus=25,
        game_bonus=100,
        gin_boxes=2,
        undercut_boxes=1,
        boxes_double=True,
        shutout="total",
        target=60,
    ),
    "boxes count": rk.Gin.modern(boxes_count=True, gin_boxes=1, hand_size=7, stock_floor=0),
    "manual": rk.Gin(showdown="manual", runs="wrap", knock_limit=30, tie_undercuts=False),
    "eleven": rk.Gin(opening="eleven", keep_taken=False, stall_limit=3, ace_value=11),
    "last discard": rk.Gin.modern(
        hand_size=15, last_discard_knock=True, knock_limit=12, showdown="manual", hands_to_play=3
    ),
    "straight": rk.StraightGin(opening="offer", take_after_passes=True, hands_to_play=2),
    "forced": rk.StraightGin(forced_knock_after=3, stake=5, stake_doubles_on="gin"),
    "best of three": rk.StraightGin(
        hands_to_win=2, hand_size=3, dealer_first_turn_gin=False, runs="high_or_low"
    ),
    "boat house": rk.BoatHouseRum(),
    "boat house, six": rk.BoatHouseRum(players=6, turnovers=1, keep_taken=True),
    "boat house, reshuffled": rk.BoatHouseRum(
        players=4, target=None, point_per_card=True, reshuffle=True, second_card="stock"
    ),
    "win by": WinBy(lead=40),
    "house gin": HouseGin(box_bonus=10, target=40),
    "penalties": Penalties(),
    "three-handed": ThreeHandedGin(),
    "rummy": Rummy(players=4),
    "queen city": QueenCityRum(players=3),
    "500": FiveHundredRum(players=3),
}
PLUG_INS = [WinBy, HouseGin, Penalties, ThreeHandedGin, Rummy, QueenCityRum, FiveHundredRum]

# The tables at which expert_bot's moves are pinned.
EXPERT_MIXES = ["gin", "hollywood", "oklahoma", "boxes count"]
