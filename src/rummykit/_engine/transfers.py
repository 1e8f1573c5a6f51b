"""Which cards a deal or a move shifted, found by doing it again on a draft that takes notes."""

from __future__ import annotations

import dataclasses
from typing import Literal, TypeAlias

from rummykit._cards.card import Card
from rummykit._cards.hand import CardsLike
from rummykit._engine import dealing
from rummykit._engine.draft import Draft, draft_of
from rummykit._engine.moves import Move
from rummykit._engine.position import Position
from rummykit._engine.rule_set import RuleSet
from rummykit._engine.viewer import Spectator
from rummykit._hooks import PlainData
from rummykit._melds.meld import Meld

Place: TypeAlias = int | Literal["stock", "pile", "table"]


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class Transfer(PlainData):
    """One card going from one place to another, as one viewer sees it.

    A place is ``"stock"``, ``"pile"``, ``"table"``, or a seat's number for its hand. A card that
    is shown without moving has the same source and target.

    >>> match = rk.Match.start(rk.Gin(), deck=rk.DECK).apply("draw")
    >>> [match.events(seat)[-1].transfers[0].card for seat in (0, 1)]
    [Card('9d'), None]
    """

    card: Card | None
    """The card, or ``None`` if this viewer cannot see it."""
    source: Place
    """Where it was."""
    target: Place
    """Where it is now."""
    meld: Meld | None = None
    """If it went to the table, the meld that it is now part of."""


def of_deal(
    rules: RuleSet, deck: tuple[Card, ...], dealer: int, viewer: int | Spectator
) -> tuple[Transfer, ...]:
    """List what a deal does to 52 cards in the stock."""
    draft = _Witness.of(dealing.hand_out(rules, deck, dealer), viewer)
    for place, card in enumerate(deck[: len(deck) - len(draft.stock)]):
        seat = (dealer + 1 + place) % rules.players
        draft.noted.append(
            Transfer(card=card if seat == viewer else None, source="stock", target=seat)
        )
    dealing.begin(draft)
    return draft.all_noted()


def of_move(before: Position, move: Move, viewer: int | Spectator) -> tuple[Transfer, ...]:
    """List what a legal move does."""
    draft = _Witness.of(before, viewer)
    before.rules.play(draft, move)
    return draft.all_noted()


class _Witness(Draft):
    """A draft that, after each step, notes the cards that are not where they were."""

    viewer: int | Spectator
    noted: list[Transfer]
    last_places: dict[Card, Place]
    last_seen: int

    @classmethod
    def of(cls, position: Position, viewer: int | Spectator) -> _Witness:
        draft = draft_of(position, cls)
        draft.viewer, draft.noted = viewer, []
        draft.last_places, draft.last_seen = draft._places(), draft._seen
        return draft

    def all_noted(self) -> tuple[Transfer, ...]:
        self._note()  # A rule set may have assigned to a field, and taken no step since.
        return tuple(self.noted)

    def _places(self) -> dict[Card, Place]:
        """Map each card to its place. A heap is listed from the top, as its cards would leave."""
        places: dict[Card, Place] = dict.fromkeys(self.stock, "stock")
        places.update(dict.fromkeys(reversed(self.pile), "pile"))
        for seat, hand in enumerate(self.hands):
            places.update(dict.fromkeys(hand, seat))
        for shown in self.table:
            places.update(dict.fromkeys(shown.meld, "table"))
        return places

    def _note(self) -> None:
        places, shown = self._places(), self._seen & ~self.last_seen
        for card, source in self.last_places.items():
            target = places.get(card, source)
            if target != source or card._bit & shown:
                visible = card._bit & self._seen or self.viewer in (source, target)
                meld = next((laid.meld for laid in self.table if card in laid.meld), None)
                self.noted.append(
                    Transfer(
                        card=card if visible else None, source=source, target=target, meld=meld
                    )
                )
        self.last_places, self.last_seen = places, self._seen

    def draw(self) -> None:
        super().draw()
        self._note()

    def take(self, count: int = 1) -> None:
        super().take(count)
        self._note()

    def discard(self, card: Card | str) -> None:
        super().discard(card)
        self._note()

    def lay_meld(self, meld: CardsLike) -> None:
        super().lay_meld(meld)
        self._note()

    def lay_off(self, card: Card | str, meld: CardsLike) -> None:
        super().lay_off(card, meld)
        self._note()

    def turn_up(self) -> None:
        super().turn_up()
        self._note()

    def turn_over(self) -> None:
        super().turn_over()
        self._note()

    def reveal(self, seat: int) -> None:
        super().reveal(seat)
        self._note()
