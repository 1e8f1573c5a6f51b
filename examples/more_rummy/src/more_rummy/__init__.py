"""Five more rummy games, written with nothing but rummykit's public names."""

from more_rummy.contract import Buy, ContractRummy, GoDown, Swap
from more_rummy.five_hundred import Dig, FiveHundredRum
from more_rummy.queen_city import QueenCityRum
from more_rummy.rummy import Rummy
from more_rummy.three_handed_gin import ThreeHandedGin

__all__ = [
    "Buy",
    "ContractRummy",
    "Dig",
    "FiveHundredRum",
    "GoDown",
    "QueenCityRum",
    "Rummy",
    "Swap",
    "ThreeHandedGin",
]
