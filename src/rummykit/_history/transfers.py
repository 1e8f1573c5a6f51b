"""Which cards a deal or a move shifted, found by doing it again on a draft that takes notes."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from typing import Any, Literal, TypeAlias

from rummykit._cards.card import Card
from rummykit._hand import dealing
from rummykit._hand.draft import Draft, draft_of
from rummykit._hand.moves import Move
from rummykit._hand.position import Position
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.viewer import Spectator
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
    rules: RuleSet, deck: tuple[Card, ...], dealer: int, seed: int, viewer: int | Spectator
) -> tuple[Transfer, ...]:
    """List what a deal does to 52 cards in the stock."""
    dealt = dealing.hand_out(rules, deck, dealer, seed)
    draft = _Witness.of(dealt, viewer)
    for card in deck[: len(deck) - len(dealt.stock)]:
        seat = draft.last_places[card]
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


def _noting(step: Callable[..., None]) -> Any:
    """Wrap a draft's step. A rule set may have assigned to a field, so look before it as well."""

    def noted(draft: _Witness, *args: object, **kwargs: object) -> None:
        draft._note()
        step(draft, *args, **kwargs)
        draft._note()

    return noted


class _Witness(Draft):
    """A draft that notes, step by step, the cards that are not where they were."""

    viewer: int | Spectator
    noted: list[Transfer]
    last_places: dict[Card, Place]
    last_seen: int
    placed_at_first: int

    draw, take, discard = _noting(Draft.draw), _noting(Draft.take), _noting(Draft.discard)
    lay_meld, lay_off = _noting(Draft.lay_meld), _noting(Draft.lay_off)
    turn_up, turn_over = _noting(Draft.turn_up), _noting(Draft.turn_over)
    reveal = _noting(Draft.reveal)

    def reshuffle(self) -> None:
        """Note the cards as going face down, since nobody can follow them."""
        self._note()
        Draft.reshuffle(self)
        self.noted += [Transfer(card=None, source="pile", target="stock")] * len(self.stock)
        self.last_places, self.last_seen = self._places(), self._seen

    @classmethod
    def of(cls, position: Position, viewer: int | Spectator) -> _Witness:
        draft = draft_of(position, cls)
        draft.viewer, draft.noted = viewer, []
        draft.last_places, draft.last_seen = draft._places(), draft._seen
        draft.placed_at_first = draft._placed()
        return draft

    def all_noted(self) -> tuple[Transfer, ...]:
        """Return the transfers. One names its card only if a view, before or after, shows it."""
        self._note()
        shown = self.placed_at_first | self._placed()
        return tuple(
            dataclasses.replace(it, card=None) if it.card and not it.card._bit & shown else it
            for it in self.noted
        )

    def _placed(self) -> int:
        """Return the mask of the cards that the viewer can place now."""
        own = self.hands[self.viewer]._mask if isinstance(self.viewer, int) else 0
        return self._seen | sum({card._bit for card in self.pile}) | own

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
                visible = card._bit & self._seen or {self.viewer, "pile"} & {source, target}
                meld = next((laid.meld for laid in self.table if card in laid.meld), None)
                self.noted.append(
                    Transfer(
                        card=card if visible else None, source=source, target=target, meld=meld
                    )
                )
        self.last_places, self.last_seen = places, self._seen
