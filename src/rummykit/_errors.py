"""Everything that the library raises on bad input."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rummykit._words.message import Message


class RummyError(ValueError):
    """The base of every error that rummykit raises on bad input.

    The message is a sentence that can be shown to a player as it stands.

    >>> try:
    ...     rk.Hand("7h 7h")
    ... except rk.RummyError as error:
    ...     print(error)
    7♥ is given twice: there is one pack, so each card appears once.
    """


class _PlayersError(RummyError):
    """An error that a player may be shown, in their own language."""

    @functools.cached_property  # Not a property: a subclass may assign its own.
    def message(self) -> Message:
        """What was wrong, as data that can be translated and given names."""
        from rummykit._words.message import message_of  # Messages raise these errors in turn.

        return message_of(self.args[0] if len(self.args) == 1 else str(self))


class NotationError(_PlayersError):
    """Something given as a card, hand, meld or move is not one.

    >>> rk.Card("11h")
    Traceback (most recent call last):
    rummykit.NotationError: '11h' is not a card: ranks are A, 2-10, J, Q, K.
    """

    rule: str = "play.notation"
    """A rule id, so that whatever ``why_illegal`` returns has one."""

    def __init__(self, message: Message | str = "", *more: object) -> None:
        super().__init__(message if isinstance(message, str) else str(message), *more)


class IllegalMoveError(_PlayersError):
    """A move breaks a rule. The position it was tried on is unchanged.

    >>> error = rk.GameState.deal(rk.Gin(), seed=1).why_illegal("draw", seat=1)
    >>> error.rule, str(error)
    ('play.turn', "It is seat 0's turn, not seat 1's.")
    """

    rule: str
    """The stable id of the broken rule, such as ``"gin.knock-limit"``."""

    def __init__(self, message: Message | str, rule: str) -> None:
        super().__init__(message if isinstance(message, str) else str(message))
        self.rule = rule

    def __reduce__(self) -> tuple[type[IllegalMoveError], tuple[str, str]]:
        return type(self), (self.args[0], self.rule)


class SetupError(RummyError):
    """An option, deck, position or other argument is impossible.

    >>> rk.BoatHouseRum(players=7)
    Traceback (most recent call last):
    rummykit.SetupError: players must be a whole number from 2 to 6, not 7.
    """


class RecordError(RummyError):
    """A value cannot be saved, or a record cannot be loaded as the game it claims to be.

    >>> rk.from_json("[]", rk.Match)
    Traceback (most recent call last):
    rummykit.RecordError: A record is a JSON object, not [].
    """


# Tracebacks and pickles name the public home of each error.
for _error in (RummyError, NotationError, IllegalMoveError, SetupError, RecordError):
    _error.__module__ = "rummykit"
