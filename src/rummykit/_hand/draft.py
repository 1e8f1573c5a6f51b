"""The steps by which cards move. Nothing else in the library moves one."""

from __future__ import annotations

from collections.abc import Hashable
from operator import attrgetter
from typing import TYPE_CHECKING, TypeVar

from rummykit._cards.card import DECK, Card
from rummykit._cards.hand import NO_CARDS, CardsLike, Hand, hand_of
from rummykit._cards.shuffle import reshuffle_seed, shuffle
from rummykit._checks import brief, check_seat, whole
from rummykit._errors import SetupError
from rummykit._hand.moves import Move
from rummykit._hand.outcome import Outcome
from rummykit._hand.position import Position
from rummykit._hand.rule_set import DEAD, OVER, RuleSet
from rummykit._hand.shortcuts import blank, set_mask
from rummykit._hand.table_meld import TableMeld, in_table_order
from rummykit._melds.meld import Meld


def _assign_stock(draft: Draft, cards: tuple[Card, ...]) -> None:
    """Let a rule set assign the stock, and hide it unless the whole table could follow how."""
    order, old = tuple(cards), draft.stock
    followed = order in (old[len(old) - len(order) :], draft.pile[: len(order)])
    if not followed:
        draft._seen &= ~sum({card._bit for card in order})
    draft._stock = cards


class Draft(Position):
    """The next position, while a rule set is making it.

    It reads like a :class:`~rummykit.GameState`. Assign to ``phase`` and ``extra``, and change
    everything else through the steps below, which act for the seat to move. A step that cannot be
    taken raises :class:`~rummykit.SetupError`. Once the rule set returns, the draft is frozen.

    >>> def play(self, draft, move):
    ...     match move:
    ...         case rk.Draw():
    ...             draft.draw()
    ...             draft.phase = "discard"
    ...         case rk.Discard(card):
    ...             draft.discard(card)
    ...             draft.end_turn()
    """

    __slots__ = ()

    if TYPE_CHECKING:  # The same fields, but writable.
        rules: RuleSet
        hands: tuple[Hand, ...]
        stock: tuple[Card, ...]
        pile: tuple[Card, ...]
        table: tuple[TableMeld, ...]
        turn: int
        dealer: int
        phase: str
        taken: Hand
        extra: Hashable
        outcome: Outcome | None
        _stock: tuple[Card, ...]
        _seen: int
        _seed: int
        _legal: tuple[Move, ...] | None
    else:
        __setattr__ = object.__setattr__
        __delattr__ = object.__delattr__
        _stock = vars(Position)["stock"]  # The same slot, for the steps below.
        stock = property(attrgetter("_stock"), _assign_stock)

    # draw, take and discard run on nearly every move, so they call as little as they can.

    def draw(self) -> None:
        """Move the top card of the stock to the hand."""
        stock = self._stock
        if not stock:
            raise SetupError("The stock is empty.")
        self._stock = stock[1:]
        self._pick_up(stock[0]._bit)

    def take(self, count: int = 1) -> None:
        """Move the top cards of the pile to the hand, and add them to ``taken``."""
        pile = self.pile
        if type(count) is not int:
            count = whole("count", count, 1, 52)
        if not 0 < count <= len(pile):
            raise SetupError(f"Cannot take {brief(count)} from a pile of {len(pile)}.")
        cards = _ALONE[pile[-1].index] if count == 1 else Hand(pile[-count:])
        self.pile = pile[:-count]
        self.taken = self.taken | cards if self.taken._mask else cards
        self._pick_up(cards._mask)

    def discard(self, card: Card | str) -> None:
        """Move a card from the hand to the top of the pile."""
        if type(card) is not Card:
            card = Card(card)
        self._play_face_up(card._bit)
        self.pile += (card,)

    def lay_meld(self, meld: CardsLike) -> None:
        """Move a meld from the hand to the table."""
        meld = Meld(meld)
        self._play_face_up(meld._mask)
        self.table = in_table_order([*self.table, TableMeld(meld, self.turn)])

    def lay_off(self, card: Card | str, meld: CardsLike) -> None:
        """Move a card from the hand to a meld on the table."""
        card, meld = Card(card), Meld(meld)
        old = next((shown for shown in self.table if shown.meld == meld), None)
        if old is None:
            raise SetupError(f"{meld.label} is not on the table.")
        self._play_face_up(card._bit)
        seats = dict(zip(meld, old.laid_by, strict=True)) | {card: self.turn}
        new = TableMeld(list(seats), old.owner, seats.values())
        self.table = in_table_order(new if shown is old else shown for shown in self.table)

    def turn_up(self) -> None:
        """Move the top card of the stock to the pile."""
        if not self._stock:
            raise SetupError("The stock is empty.")
        self._seen |= self._stock[0]._bit
        self.pile += self._stock[:1]
        self._stock = self._stock[1:]

    def turn_over(self) -> None:
        """Turn the pile over, unshuffled, in place of an empty stock: its oldest card is on top."""
        if self._stock:
            raise SetupError("The pile is turned over only when the stock is empty.")
        self._stock = self.pile
        self.pile = ()

    def reshuffle(self) -> None:
        """Shuffle the pile to replace an empty stock. Views then no longer place its cards.

        The order comes with the deal, so a move always gives the same one. It cannot be worked out
        from the cards.
        """
        Draft.turn_over(self)
        self._stock = shuffle(self._stock, self._seed, "reshuffle")
        self._seen &= ~sum([card._bit for card in self._stock])
        self._seed = reshuffle_seed(self._seed, 0)

    def reveal(self, seat: int) -> None:
        """Show a seat's hand to everyone."""
        self._seen |= self.hands[check_seat("seat", seat, len(self.hands))]._mask

    def end_turn(self, phase: str = "draw", *, seat: int | None = None) -> None:
        """Pass the turn, in the given phase: to ``seat``, or to the next on the left that plays."""
        hands = self.hands
        if seat is not None:
            seat = check_seat("seat", seat, len(hands))
        elif not hands[seat := (self.turn + 1) % len(hands)]._mask:
            playing = self.rules._seats_in(self.dealer)
            seat = min(playing, key=lambda other: (other - self.turn - 1) % len(hands))
        self.turn = seat
        self.taken = NO_CARDS
        self.phase = phase

    def finish(self) -> None:
        """End the hand. Every hand is shown, and the rule set's ``score`` is called."""
        self._end(OVER)

    def abandon(self) -> None:
        """End the hand dead. Every hand is shown, and nobody scores."""
        self._end(DEAD)

    def _end(self, phase: str) -> None:
        for seat in range(len(self.hands)):
            self.reveal(seat)
        self.taken = NO_CARDS
        self.phase = phase

    def _play_face_up(self, cards: int) -> None:
        """Take cards out of the mover's hand, in sight of everyone."""
        hands, turn, left = [*self.hands], self.turn, blank(Hand)
        held = hands[turn]._mask
        if held & cards != cards:
            raise SetupError(f"Seat {turn} does not hold {hand_of(cards & ~held).label}.")
        set_mask(left, held ^ cards)
        hands[turn] = left
        self.hands = tuple(hands)
        self._seen |= cards
        if self.taken._mask & cards:
            self.taken = hand_of(self.taken._mask & ~cards)

    def _pick_up(self, cards: int) -> None:
        """Put cards into the mover's hand."""
        hands, turn, grown = [*self.hands], self.turn, blank(Hand)
        set_mask(grown, hands[turn]._mask | cards)
        hands[turn] = grown
        self.hands = tuple(hands)


D = TypeVar("D", bound=Draft)

_ALONE = [Hand(card) for card in DECK]


def draft_of(position: Position, cls: type[D]) -> D:
    """Copy a position into a draft. This runs on every move, so it is spelled out."""
    draft = blank(cls)
    draft.rules = position.rules
    draft.hands = position.hands
    draft._stock = position.stock
    draft.pile = position.pile
    draft.table = position.table
    draft.turn = position.turn
    draft.dealer = position.dealer
    draft.phase = position.phase
    draft.taken = position.taken
    draft.extra = position.extra
    draft.outcome = None
    draft._seen = position._seen
    draft._seed = position._seed
    draft._legal = None
    return draft


def lay_out(
    rules: RuleSet,
    *,
    hands: tuple[Hand, ...],
    stock: tuple[Card, ...],
    turn: int,
    dealer: int,
    pile: tuple[Card, ...] = (),
    table: tuple[TableMeld, ...] = (),
    phase: str = "",
    taken: Hand = NO_CARDS,
    extra: Hashable = None,
    known: Hand = NO_CARDS,
    seed: int = 0,
) -> Draft:
    """Start a draft from its parts.

    ``known`` is the cards in hands or stock that all can place, and ``seed`` orders any reshuffle.
    """
    draft = blank(Draft)
    draft.rules, draft.hands, draft.pile = rules, hands, pile
    draft._stock, draft._seed = stock, seed
    draft.table, draft.turn, draft.dealer, draft.phase = in_table_order(table), turn, dealer, phase
    draft.taken, draft.extra, draft.outcome, draft._legal = taken, extra, None, None
    draft._seen = known._mask | taken._mask | sum([c._bit for c in pile])
    for shown in table:
        draft._seen |= shown.meld._mask
    return draft
