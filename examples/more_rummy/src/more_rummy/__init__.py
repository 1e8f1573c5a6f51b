"""Four more rummy games, written with nothing but rummykit's public names."""

from more_rummy.five_hundred import Dig, FiveHundredRum
from more_rummy.queen_city import QueenCityRum
from more_rummy.rummy import Rummy
from more_rummy.three_handed_gin import ThreeHandedGin

__all__ = ["Dig", "FiveHundredRum", "QueenCityRum", "Rummy", "ThreeHandedGin"]
