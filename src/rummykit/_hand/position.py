"""The places where cards lie: what a position, and a position being changed, have in common."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TypeVar

import attrs

from rummykit._cards.card import Card
from rummykit._cards.hand import Hand, hand_of
from rummykit._checks import brief
from rummykit._errors import SetupError
from rummykit._hand.moves import Move
from rummykit._hand.outcome import Outcome
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.table_meld import TableMeld
from rummykit._hooks import Drawable, PlainData

T = TypeVar("T")


@attrs.frozen(kw_only=True, repr=False, weakref_slot=False)
class FaceUp(Drawable, PlainData):
    """The part of a position that every seat sees."""

    rules: RuleSet
    """The game being played."""
    pile: tuple[Card, ...]
    """The discard pile; ``pile[-1]`` is the top."""
    table: tuple[TableMeld, ...]
    """The melds laid down, by owner."""
    turn: int
    """The seat to move or, at the end, the seat that moved last."""
    dealer: int
    """The seat that dealt."""
    phase: str
    """One of the game's ``phases`` and, at the end, ``"over"`` or ``"dead"``."""
    taken: Hand
    """The cards that the mover has taken from the pile this turn and still holds."""
    extra: Hashable
    """What only this game needs to keep track of. :meth:`extra_as` gives it a type."""
    outcome: Outcome | None
    """How the hand ended, or ``None`` until it does."""

    @property
    def is_over(self) -> bool:
        """Whether the hand has ended."""
        return self.outcome is not None

    def extra_as(self, cls: type[T]) -> T:
        """Return ``extra`` with its type, or raise :class:`~rummykit.SetupError` if it is not."""
        extra = self.extra
        try:
            if isinstance(extra, cls):
                return extra
        except TypeError:
            raise SetupError(f"extra_as takes a class, like GinExtra, not {brief(cls)}.") from None
        wanted = getattr(cls, "__name__", cls)
        raise SetupError(f"The extra of {self.rules.name} is {brief(extra)}, not of type {wanted}.")


@attrs.frozen(kw_only=True, init=False, repr=False, weakref_slot=False)
class Position(FaceUp):
    """A whole position, hidden cards included."""

    hands: tuple[Hand, ...]
    """By seat, the cards held."""
    stock: tuple[Card, ...]
    """The stock; ``stock[0]`` is drawn next."""
    # Every card that all seats can place: it has been face up, and not shuffled since.
    _seen: int
    # Orders the next reshuffle. It is not compared, so that two deals of one deck are equal.
    _seed: int = attrs.field(eq=False)
    _legal: tuple[Move, ...] | None = attrs.field(eq=False)

    @property
    def hand(self) -> Hand:
        """The mover's cards."""
        return self.hands[self.turn]

    @property
    def known(self) -> tuple[Hand, ...]:
        """By seat, the cards that everyone knows to be in that hand."""
        return tuple([hand_of(hand._mask & self._seen) for hand in self.hands])

    @property
    def known_stock(self) -> tuple[Card, ...]:
        """The stock if it is a pile turned over, whose order everyone knows; otherwise empty."""
        return self.stock if self.stock and self.stock[0]._bit & self._seen else ()
