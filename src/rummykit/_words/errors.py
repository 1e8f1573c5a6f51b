"""The errors that a player may be shown, in their own language."""

from __future__ import annotations

from rummykit._errors import RummyError
from rummykit._words.message import Message, message_of


class _PlayersError(RummyError):
    """An error that carries a message."""

    message: Message
    """What was wrong, as data that can be translated and given names."""

    def __init__(self, message: Message | str) -> None:
        super().__init__(str(message))
        self.message = message_of(message)


class NotationError(_PlayersError):
    """Something given as a card, hand, meld or move is not one.

    >>> rk.Card("11h")
    Traceback (most recent call last):
    rummykit.NotationError: '11h' is not a card: ranks are A, 2-10, J, Q, K.
    """

    rule: str = "play.notation"
    """A rule id, so that whatever ``why_illegal`` returns has one."""


class IllegalMoveError(_PlayersError):
    """A move breaks a rule. The position it was tried on is unchanged.

    >>> error = rk.GameState.deal(rk.Gin(), seed=1).why_illegal("draw", seat=1)
    >>> error.rule, str(error)
    ('play.turn', "It is seat 0's turn, not seat 1's.")
    """

    rule: str
    """The stable id of the broken rule, such as ``"gin.knock-limit"``."""

    def __init__(self, message: Message | str, rule: str) -> None:
        super().__init__(message)
        self.rule = rule

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.args[0], self.rule), vars(self)


# Tracebacks and pickles name the public home of each error.
NotationError.__module__ = IllegalMoveError.__module__ = "rummykit"
