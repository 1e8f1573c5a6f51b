"""What a match and a transcript share: views that tell of the score as well as the hand."""

from __future__ import annotations

import abc
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from rummykit._checks import whole
from rummykit._errors import SetupError
from rummykit._hand.moves import Move
from rummykit._hand.view import View
from rummykit._history.deals import Deal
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
        def _view_fields(self) -> dict[str, object]: ...  # Filled on demand, by _match_fields.

    @property
    @abc.abstractmethod
    def _deal(self) -> Deal:
        """The current hand."""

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

    def _move_index(self, index: int) -> int:
        """Return the index of a move that has been made. A negative one counts from the end."""
        if not (count := self.move_count):
            raise SetupError("No move has been made, so history has no index.")
        return whole("index", index, -count, count - 1) % count

    def _match_fields(self) -> dict[str, Any]:
        """Return the fields of a view that tell of the score."""
        if not self._view_fields:
            names = "hand_number", "scores", "outcomes", "winner", "resigned", "totals", "bonuses"
            self._view_fields.update({name: getattr(self, name) for name in (*names, "games")})
        return self._view_fields
