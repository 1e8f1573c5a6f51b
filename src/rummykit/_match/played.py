"""What a match and a transcript share: views that tell of the score as well as the hand."""

from __future__ import annotations

import abc
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from rummykit._hand.moves import Move
from rummykit._hand.score_sheet import ScoreSheet
from rummykit._hand.view import View
from rummykit._history.deals import Deal
from rummykit._scoring.ledger import Ledger
from rummykit._scoring.scored import Scored


class Choice(NamedTuple):
    """A move that a seat chose from several, and what the seat knew then."""

    step: int
    """How many moves the match had had."""
    hand_number: int
    view: View
    move: Move


class Played(Scored, abc.ABC):
    """A match that is followed move by move."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def _standing(self) -> dict[str, object]: ...  # Filled on demand, by _match_fields.

    @property
    @abc.abstractmethod
    def _deal(self) -> Deal:
        """The current hand."""

    @abc.abstractmethod
    def _up_to(self, hand_number: int, ledger: Ledger) -> Self:
        """Return the match without the hands after this one, and with another ledger."""

    @abc.abstractmethod
    def _choices(self, seat: int) -> Iterator[Choice]:
        """Yield each move at which a seat had a choice and its cards are known."""

    @property
    def move_count(self) -> int:
        """How many moves have been made, over all hands."""
        return self._deal.moves_after

    @property
    def hand_number(self) -> int:
        """Which hand this is, from 1."""
        return self._deal.number

    @property
    def resigned(self) -> int | None:
        """The seat that has resigned, if one has."""
        return self._ledger.resigned

    def _match_fields(self) -> dict[str, Any]:
        """Return the fields of a view that tell of the score."""
        if not self._standing:
            settled = {"totals": self.totals, "bonuses": self.bonuses, "games": self._view_games()}
            self._standing.update(self._running_fields() | settled)
        return self._standing

    def _running_fields(self) -> dict[str, Any]:
        """Return those of the fields that can be read without calling the rule set."""
        names = "hand_number", "scores", "outcomes", "winner", "resigned"
        return {name: getattr(self, name) for name in names}

    def _view_games(self) -> tuple[ScoreSheet, ...] | None:
        """Return the games for a view. A plug-in's payments are not shown the hand in play."""
        ledger = self._ledger
        if not self.rules._overrides("match_payments"):
            return self.games
        if not ledger.rows:
            unpaid = (self._sheet(game, (), game.counts.paid) for game in ledger.each_game)
            return tuple(unpaid) if ledger.winner is None else self.games
        finished = self._up_to(ledger.rows[-1].hand_number, ledger)
        try:
            games = finished.games
        except Exception:
            # 0.1.0 made views without this hook, so one written then may fail in any way before the
            # match is over. That must not cost the game its views; asking for payments raises.
            return None
        in_chips = all(
            [paid is None or type(paid) is int for paid in game.payments]
            == [True] * len(game.totals)
            for game in games
        )
        return games if in_chips else None

    def _for_hooks(self, ledger: Ledger) -> Self:
        # Once there is a winner, a hook sees the last finished hand, not one that was resigned.
        last = self.hand_number if ledger.winner is None else ledger.rows[-1].hand_number
        shown = self._up_to(last, ledger)
        # A hook may ask for a view, which must not call that hook again.
        shown._standing.update(shown._running_fields(), totals=None, bonuses=None, games=None)
        return shown
