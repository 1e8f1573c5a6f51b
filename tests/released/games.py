"""The plug-ins whose games were stored in format 1."""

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
    """Its options had names that Gin has since gained, and other meanings."""

    game_id = "own_names"
    filmed: bool = rx.option(True, was_named="hollywood")
    hands_filmed: int = rx.option(1, was_named="hands_to_play")
    star: str = rx.option("gold", choices=["gold", "tin"], was_named="gin_boxes")
    star_points: int = rx.option(7, was_named="undercut_boxes")
    stars_count: bool = rx.option(True, was_named="boxes_count")

    def end_bonuses(self, match):
        prize = rx.ScoreItem(match.winner, f"{self.star} star", self.star_points)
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
