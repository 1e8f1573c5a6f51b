"""Rules for Gin Rummy, Straight Gin, Boat House Rum and Indian Rummy, with an optimal meld solver.

A position is a value, a rule set is a value, and a move turns one position into the next.
"""

import importlib as _importlib
import typing as _typing

from rummykit._ai.kernels import is_compiled
from rummykit._cards.card import DECK, JOKER, Card, Rank, Suit
from rummykit._cards.hand import CardsLike, Hand
from rummykit._cards.shuffle import shuffled
from rummykit._errors import RecordError, RummyError, SetupError
from rummykit._games.boat_house import BoatHouseExtra, BoatHouseRum
from rummykit._games.gin.extra import GinExtra
from rummykit._games.gin.gin_rummy import Gin
from rummykit._games.gin.straight_gin import StraightGin
from rummykit._games.indian.extra import IndianExtra
from rummykit._games.indian.game import IndianRummy
from rummykit._hand.match_end import Standing
from rummykit._hand.moves import (
    Discard,
    Done,
    Draw,
    Drop,
    GoOut,
    Knock,
    LayMeld,
    LayOff,
    Move,
    Pass,
    Take,
)
from rummykit._hand.outcome import Ending, Outcome, ScoreItem
from rummykit._hand.position import Place
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.score_sheet import ScoreRow, ScoreSheet
from rummykit._hand.state import GameState, apply, legal_moves
from rummykit._hand.table_meld import TableMeld
from rummykit._hand.view import LogEntry, PublicView, View
from rummykit._hand.viewer import SPECTATOR, Spectator
from rummykit._hooks import Package as _Package
from rummykit._melds.arrangement import Arrangement
from rummykit._melds.meld import Meld
from rummykit._melds.rules import MeldRules
from rummykit._melds.solve import arrange, arrangements, deadwood
from rummykit._words.errors import IllegalMoveError, NotationError
from rummykit._words.message import Message

__all__ = [
    "DECK",
    "JOKER",
    "SPECTATOR",
    "Arrangement",
    "BoatHouseExtra",
    "BoatHouseRum",
    "Card",
    "CardsLike",
    "Discard",
    "Done",
    "Draw",
    "Drop",
    "Ending",
    "Event",
    "Explanation",
    "GameState",
    "Gin",
    "GinExtra",
    "GoOut",
    "Hand",
    "HandRow",
    "HelpfulDraw",
    "IllegalMoveError",
    "IndianExtra",
    "IndianRummy",
    "Knock",
    "LayMeld",
    "LayOff",
    "LogEntry",
    "Match",
    "Meld",
    "MeldRules",
    "Message",
    "Move",
    "MoveRow",
    "NotationError",
    "Outcome",
    "Pass",
    "Place",
    "PublicView",
    "Rank",
    "RankedDiscard",
    "RecordError",
    "RuleSet",
    "RummyError",
    "ScoreItem",
    "ScoreRow",
    "ScoreSheet",
    "Scorepad",
    "SetupError",
    "Spectator",
    "Standing",
    "Step",
    "StraightGin",
    "Suit",
    "TableMeld",
    "Take",
    "Transcript",
    "Transfer",
    "View",
    "apply",
    "arrange",
    "arrangements",
    "deadwood",
    "explain",
    "from_dict",
    "from_json",
    "helpful_draws",
    "is_compiled",
    "json_schema",
    "legal_moves",
    "rank_discards",
    "shuffled",
    "to_dict",
    "to_json",
]


def _load(module: str) -> _typing.Any:
    return _importlib.import_module(f"{__name__}.{module}")


_Package.load = _load

if _typing.TYPE_CHECKING:
    from rummykit import arrays as arrays
    from rummykit import bots as bots
    from rummykit import coach as coach
    from rummykit import display as display
    from rummykit import env as env
    from rummykit import extend as extend
    from rummykit import testing as testing
    from rummykit._analysis.explain import Explanation, explain
    from rummykit._analysis.ranking import HelpfulDraw, RankedDiscard, helpful_draws, rank_discards
    from rummykit._history.events import Event
    from rummykit._history.rows import HandRow, MoveRow
    from rummykit._history.transfers import Transfer
    from rummykit._match.match import Match, Step
    from rummykit._match.transcript import Transcript
    from rummykit._records.api import from_dict, from_json, json_schema, to_dict, to_json
    from rummykit._scoring.scorepad import Scorepad
else:
    _LOADED_LATER = {
        "_analysis.explain": ("Explanation", "explain"),
        "_analysis.ranking": ("HelpfulDraw", "RankedDiscard", "helpful_draws", "rank_discards"),
        "_history.events": ("Event",),
        "_history.rows": ("HandRow", "MoveRow"),
        "_history.transfers": ("Transfer",),
        "_match.match": ("Match", "Step"),
        "_match.transcript": ("Transcript",),
        "_records.api": ("from_dict", "from_json", "json_schema", "to_dict", "to_json"),
        "_scoring.scorepad": ("Scorepad",),
    }

    def __getattr__(name: str) -> object:
        """Load, on first use, a public module or a name that a single hand does not need.

        That keeps cattrs, NumPy, transcripts and the rest out of ``import rummykit``.
        """
        for module, names in _LOADED_LATER.items():
            if name in names:
                return globals().setdefault(name, getattr(_load(module), name))
        if name in ("arrays", "bots", "coach", "display", "env", "extend", "testing"):
            return _load(name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
