"""Games as a user of 0.1.0 wrote them. They use nothing newer, and are never updated."""

import attrs

import rummykit as rk
from more_rummy import FiveHundredRum, QueenCityRum
from rummykit import extend as rx


@attrs.frozen(kw_only=True)
class WinBy(rk.Gin):
    game_id = "win_by"
    lead: int = rx.option(10)

    def match_winner(self, scores, outcomes):
        if abs(scores[0] - scores[1]) < self.lead:
            return None
        return super().match_winner(scores, outcomes)


@attrs.frozen(kw_only=True)
class OwnNames(rk.Gin):
    """Its options have names that Gin has since gained, and other meanings."""

    game_id = "own_names"
    hollywood: bool = rx.option(True)
    hands_to_play: int = rx.option(1)
    gin_boxes: str = rx.option("gold", choices=["gold", "tin"])
    undercut_boxes: int = rx.option(7)
    boxes_count: bool = rx.option(True)

    def end_bonuses(self, match):
        prize = rx.ScoreItem(match.winner, f"{self.gin_boxes} star", self.undercut_boxes)
        return (*super().end_bonuses(match), prize)


@attrs.frozen(kw_only=True)
class LuckyDeal(QueenCityRum):
    """A leader who is dealt the ace of spades wins at once."""

    game_id = "lucky_deal"
    check_position = rx.RuleSet.check_position

    def begin(self, draft):
        super().begin(draft)
        if "As" in draft.hand:
            draft.finish()


PLUG_INS = [WinBy, OwnNames, LuckyDeal, QueenCityRum, FiveHundredRum]

MIXES = {
    "gin": rk.Gin(),
    "classic": rk.Gin.classic(),
    "modern": rk.Gin.modern(hand_size=7),
    "oklahoma": rk.Gin.oklahoma(ace_upcard_limit=1, next_dealer="loser"),
    "manual": rk.Gin(showdown="manual", runs="wrap", knock_limit=30, tie_undercuts=False),
    "eleven": rk.Gin(opening="eleven", keep_taken=False, stall_limit=3, ace_value=11),
    "last discard": rk.Gin.modern(
        hand_size=15, last_discard_knock=True, knock_limit=12, showdown="manual"
    ),
    "last discard, free": rk.Gin(
        hand_size=15, last_discard_knock=True, keep_taken=False, knock_limit=6, big_gin_bonus=0
    ),
    "straight": rk.StraightGin(),
    "forced": rk.StraightGin(
        forced_knock_after=3, opening="offer", stake=5, stake_doubles_on="gin"
    ),
    "best of three": rk.StraightGin(
        hands_to_win=2, hand_size=3, dealer_first_turn_gin=False, runs="high_or_low"
    ),
    "boat house": rk.BoatHouseRum(),
    "boat house, six": rk.BoatHouseRum(players=6, turnovers=1, keep_taken=True),
    "boat house, chips": rk.BoatHouseRum(
        players=3, target=None, point_per_card=True, runs="high_or_low"
    ),
    "win by": WinBy(lead=40),
    "own names": OwnNames(box_bonus=25),
    "queen city": QueenCityRum(players=3),
    "500": FiveHundredRum(players=3),
}
