"""The names that a rule set is written with.

Beside its own, this module offers the names from :mod:`rummykit` that a game needs, so
that one import serves.
"""

import typing as _typing

from rummykit._cards.card import Card, Rank, Suit
from rummykit._cards.hand import Hand
from rummykit._errors import SetupError
from rummykit._hand.draft import Draft
from rummykit._hand.match_end import MatchEnd, Standing
from rummykit._hand.moves import (
    CardMove,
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
from rummykit._hand.options import option
from rummykit._hand.outcome import Ending, Outcome, ScoreItem
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.state import GameState
from rummykit._hand.view import PublicView, View
from rummykit._hooks import Package as _Package
from rummykit._melds.arrangement import Arrangement
from rummykit._melds.meld import Meld
from rummykit._melds.needs import Need
from rummykit._melds.rules import MeldRules, Runs
from rummykit._melds.solve import arrange, arrangements, deadwood
from rummykit._words.errors import IllegalMoveError, NotationError
from rummykit._words.message import Message

__all__ = [
    "Arrangement",
    "Card",
    "CardMove",
    "Discard",
    "Done",
    "Draft",
    "Draw",
    "Drop",
    "Ending",
    "GameState",
    "GoOut",
    "Hand",
    "IllegalMoveError",
    "Knock",
    "LayMeld",
    "LayOff",
    "Match",
    "MatchEnd",
    "Meld",
    "MeldRules",
    "Message",
    "Move",
    "Need",
    "NotationError",
    "Outcome",
    "Pass",
    "PublicView",
    "Rank",
    "RuleSet",
    "Runs",
    "ScoreItem",
    "SetupError",
    "Standing",
    "Suit",
    "Take",
    "View",
    "arrange",
    "arrangements",
    "deadwood",
    "option",
]

if _typing.TYPE_CHECKING:
    from rummykit._match.match import Match
else:

    def __getattr__(name: str) -> object:
        """Load ``Match`` on first use. The built-in games import this module, and need none."""
        if name == "Match":
            return _Package.load("_match.match").Match
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
