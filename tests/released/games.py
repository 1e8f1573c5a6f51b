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
