"""The places where cards lie: what a position, and a position being changed, have in common."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Literal, TypeAlias, TypeVar

import attrs

from rummykit._cards.card import Card
from rummykit._cards.copies import plus
from rummykit._cards.hand import Hand, hand_of, mask_of
from rummykit._checks import brief
from rummykit._errors import SetupError
from rummykit._hand.moves import Move
from rummykit._hand.outcome import Outcome
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.table_meld import TableMeld
from rummykit._hooks import Drawable, PlainData
from rummykit._melds.meld import Meld
from rummykit._melds.rules import MeldRules

T = TypeVar("T")

Place: TypeAlias = int | Literal["stock", "pile", "table", "aside"]
Moved: TypeAlias = tuple[Iterable[Card], Place, Place | Meld, bool]
"""What one step of a draft did: the cards, where they were, where they went, and who saw them.

Cards that go to the table have their meld for a place. The last item is true if everyone saw the
cards. Otherwise only a seat whose hand they went into did.
"""


@attrs.frozen(kw_only=True, repr=False, weakref_slot=False)
class FaceUp(Drawable, PlainData):
    """The part of a position that every seat sees."""

    rules: RuleSet
    """The game being played."""
    pile: tuple[Card, ...]
    """The discard pile; ``pile[-1]`` is the top."""
    table: tuple[TableMeld, ...]
    """The melds laid down, by owner."""
    aside: tuple[Card, ...]
    """The cards that are face up and out of play, such as a cut card or a knock card."""
    turn: int
    """The seat to move or, at the end, the seat that moved last."""
    dealer: int
    """The seat that dealt."""
    dropped: tuple[int, ...]
    """The seats that have left this hand. Their cards stay hidden."""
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

    @property
    def meld_rules(self) -> MeldRules:
        """This hand's meld rules. So the solver takes a position or a view as its ``rules``."""
        return self.rules.meld_rules_for(self.aside)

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
    _known: tuple[int, ...]  # By seat, the mask of `known`.
    _stock_known: bool  # False when the stock is empty, so that equal positions compare equal.
    # Orders the next reshuffle. It is not compared, so that two deals of one deck are equal.
    _seed: int = attrs.field(eq=False)
    # The steps that made this position, if a deal or `_after` did. `apply` saves the time: None.
    _moved: tuple[Moved, ...] = attrs.field(eq=False)
    _legal: tuple[Move, ...] | None = attrs.field(eq=False)

    @property
    def hand(self) -> Hand:
        """The mover's cards."""
        return self.hands[self.turn]

    @property
    def known(self) -> tuple[Hand, ...]:
        """By seat, the cards that everyone knows to be in that hand."""
        return tuple(map(hand_of, self._known))

    @property
    def known_stock(self) -> tuple[Card, ...]:
        """The stock if it is a pile turned over, whose order everyone knows; otherwise empty."""
        return self.stock if self._stock_known else ()


def in_sight(state: Position) -> int:
    """Return the mask of the cards that every seat can place."""
    cards = mask_of(state.pile + state.aside + state.known_stock)
    for mask in *state._known, *(shown.meld._mask for shown in state.table):
        cards = plus(cards, mask)
    return cards
