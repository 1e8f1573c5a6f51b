"""The steps by which cards move. Nothing else in the library moves one."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from rummykit._cards.card import CARDS, Card, Rank
from rummykit._cards.copies import ONE_EACH, minus, plus
from rummykit._cards.hand import NO_CARDS, CardsLike, Hand, hand_of, mask_of
from rummykit._cards.shuffle import reshuffle_seed, shuffle
from rummykit._checks import as_int, brief, check_seat, whole
from rummykit._errors import SetupError
from rummykit._hand.moves import LayOff, Move
from rummykit._hand.outcome import Outcome
from rummykit._hand.position import Place, Position
from rummykit._hand.rule_set import DEAD, OVER, RuleSet
from rummykit._hand.shortcuts import blank, set_mask
from rummykit._hand.table_meld import TableMeld, in_table_order, with_card, with_swap
from rummykit._melds.meld import Meld


class Draft(Position):
    """The next position, while a rule set is making it.

    It reads like a :class:`~rummykit.GameState`. Assign to ``phase`` and ``extra``, and change
    everything else through the steps below, which act for the seat to move. Any other assignment,
    or a step that cannot be taken, raises :class:`~rummykit.SetupError`. Once the rule set returns,
    the draft is frozen.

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

    if TYPE_CHECKING:
        phase: str
        extra: Hashable
        _known: tuple[int, ...]
        _stock_known: bool
        _seed: int
        _moved: Any
        _legal: tuple[Move, ...] | None
        # The public fields, under the names by which the steps write them. See _guard.
        _rules: RuleSet
        _hands: tuple[Hand, ...]
        _stock: tuple[Card, ...]
        _pile: tuple[Card, ...]
        _table: tuple[TableMeld, ...]
        _aside: tuple[Card, ...]
        _turn: int
        _dealer: int
        _dropped: tuple[int, ...]
        _taken: Hand
        _outcome: Outcome | None
    else:
        __setattr__ = object.__setattr__
        __delattr__ = object.__delattr__
        __init__ = object.__init__  # Calling the class is the quickest way to a blank draft.

    # Nearly every move is a draw, a take or a discard. So each does its usual case itself, and
    # leaves the rest to _pick_up or _put_down.

    def draw(self) -> None:
        """Move the top card of the stock to the hand."""
        stock, turn = self._stock, self._turn
        if not stock or self._stock_known:
            top = self._off_stock()
            self._pick_up(top, top[0]._bit, "stock")
            return
        card, hands, grown = stock[0], [*self._hands], blank(Hand)
        held, bit = hands[turn]._mask, card._bit
        set_mask(grown, plus(held, bit) if held & bit else held | bit)
        hands[turn] = grown
        self._hands = tuple(hands)
        self._stock = stock[1:]
        if self._moved is not None:
            self._note((card,), "stock", turn, face_up=False)

    def take(self, count: int = 1) -> None:
        """Move the top cards of the pile to the hand, and add them to ``taken``."""
        pile = self._pile
        if type(count) is int and count == 1 and pile and self._taken is NO_CARDS:
            card = pile[-1]
            self._pile = pile[:-1]
            self._taken = _ALONE[card.index]
            self._pick_up((card,), card._bit, "pile")
            return
        if (number := as_int(count)) is None or not 0 < number <= len(pile):
            raise SetupError(f"Cannot take {brief(count)} from a pile of {len(pile)}.")
        self._pile, cards = pile[:-number], pile[-number:]
        self._taken += cards
        self._pick_up(cards[::-1], mask_of(cards), "pile")

    def discard(self, card: Card | str) -> None:
        """Move a card from the hand to the top of the pile."""
        if type(card) is not Card:
            card = Card(card)
        cards, bit, hands, turn = (card,), card._bit, [*self._hands], self._turn
        held, taken = hands[turn]._mask, self._taken
        if held > ONE_EACH or not held & bit or (taken is not NO_CARDS and taken._mask & bit):
            self._put_down(cards, bit, "pile")
        else:
            hands[turn] = left = blank(Hand)
            set_mask(left, held ^ bit)
            self._hands = tuple(hands)
            if self._moved is not None:
                self._note(cards, turn, "pile")
            if self._known[turn] & bit:
                known = [*self._known]
                known[turn] ^= bit
                self._known = tuple(known)
        self._pile += cards

    def lay_meld(self, meld: CardsLike) -> None:
        """Move a meld from the hand to the table."""
        meld = Meld(meld)
        self._put_down(meld.cards, meld._mask, meld)
        self._table = in_table_order([*self._table, TableMeld(meld, self._turn)])

    def lay_off(
        self, card: Card | str, meld: CardsLike, stands_for: Card | Rank | str | None = None
    ) -> None:
        """Move a card from the hand to a meld on the table. The arguments are a ``LayOff``'s."""
        move = LayOff(card, meld, stands_for)
        old = self._on_table(move.meld)
        self._join(move.card, old, with_card(old, move.card, move.stands_for, self._turn))

    def swap(self, card: Card | str, meld: CardsLike) -> None:
        """Put a card from the hand in place of the wild that stands for it in a meld on the table.

        The wild card goes to the hand.
        """
        card, old = Card(card), self._on_table(Meld(meld))
        new, wild = with_swap(old, card, self._turn)
        self._join(card, old, new)
        self._pick_up((wild,), wild._bit, "table")

    def turn_up(self) -> None:
        """Move the top card of the stock to the pile."""
        self._pile += (top := self._off_stock())
        self._note(top, "stock", "pile")

    def set_aside(self) -> None:
        """Move the top card of the stock to ``aside``, where it lies face up and out of play."""
        self._aside += (top := self._off_stock())
        self._note(top, "stock", "aside")

    def turn_over(self) -> None:
        """Turn the pile over, unshuffled, in place of an empty stock: its oldest card is on top."""
        self._stock = self._off_pile(keep=0)
        self._stock_known = bool(self._stock)
        self._note(self._stock[::-1], "pile", "stock")

    def reshuffle(self, keep: int = 0) -> None:
        """Shuffle the pile, but for its top ``keep`` cards, to replace an empty stock.

        Views then no longer place those cards. The order comes with the deal, so a move always
        gives the same one. It cannot be worked out from the cards.
        """
        self._stock = shuffle(self._off_pile(keep), self._seed, "reshuffle")
        self._seed = reshuffle_seed(self._seed, 0)
        self._note(self._stock, "pile", "stock", face_up=False)

    def reveal(self, seat: int) -> None:
        """Show a seat's hand to everyone."""
        seat, known = check_seat("seat", seat, len(self._hands)), [*self._known]
        held = self._hands[seat]._mask
        self._note(hand_of(minus(held, known[seat])), seat, seat)
        known[seat] = held
        self._known = tuple(known)

    def drop(self) -> None:
        """Take the mover out of this hand. Their cards stay hidden, and the turn passes over them.

        Follow it with :meth:`end_turn` or :meth:`finish`.
        """
        self._dropped = tuple(sorted({*self._dropped, self._turn}))

    def end_turn(self, phase: str = "draw", *, seat: int | None = None) -> None:
        """Pass the turn, in the given phase: to ``seat``, or to the next on the left that plays."""
        hands = self._hands
        if seat is not None:
            if (seat := check_seat("seat", seat, len(hands))) in self._dropped:
                raise SetupError(f"Seat {seat} has dropped, so it cannot have the turn.")
        elif not hands[seat := (self._turn + 1) % len(hands)]._mask or self._dropped:
            seat = self._next_playing()
        self._turn = seat
        self._taken = NO_CARDS
        self.phase = phase

    def finish(self) -> None:
        """End the hand. Every seat that is still in shows, and ``score`` is called."""
        self._end(OVER)

    def abandon(self) -> None:
        """End the hand dead. Every seat that is still in shows, and nobody scores."""
        self._end(DEAD)

    def _end(self, phase: str) -> None:
        for seat in range(len(self._hands)):
            if seat not in self._dropped:
                self.reveal(seat)
        self._taken = NO_CARDS
        self.phase = phase

    def _next_playing(self) -> int:
        """Return the first seat on the left that was dealt cards and has not dropped."""
        playing = set(self._rules._seats_in(self._dealer)).difference(self._dropped)
        if not playing:
            raise SetupError("Every seat has dropped, so none can have the turn.")
        return min(playing, key=lambda seat: (seat - self._turn - 1) % len(self._hands))

    def _note(
        self, cards: Iterable[Card], source: Place, target: Place | Meld, face_up: bool = True
    ) -> None:
        if self._moved is not None:
            self._moved += ((cards, source, target, face_up),)

    def _off_stock(self) -> tuple[Card, ...]:
        """Remove the stock's top card, and return it alone in a tuple."""
        stock = self._stock
        if not stock:
            raise SetupError("The stock is empty.")
        self._stock = stock[1:]
        self._stock_known &= len(stock) > 1
        return stock[:1]

    def _off_pile(self, keep: int) -> tuple[Card, ...]:
        """Remove all but the top cards of the pile, and return them to make a stock."""
        if self._stock:
            raise SetupError("The pile is turned over only when the stock is empty.")
        cut = len(self._pile) - whole("keep", keep, 0, len(self._pile))
        cards, self._pile = self._pile[:cut], self._pile[cut:]
        return cards

    def _on_table(self, meld: Meld) -> TableMeld:
        """Find a meld on the table. Of two that are alike, it is the first."""
        for shown in self._table:
            if shown.meld == meld:
                return shown
        raise SetupError(f"{meld.label} is not on the table.")

    def _join(self, card: Card, old: TableMeld, new: TableMeld) -> None:
        """Play a card to a meld on the table, which then becomes ``new``."""
        self._put_down((card,), card._bit, new.meld)
        table = [*self._table]
        table[table.index(old)] = new
        self._table = in_table_order(table)

    def _pick_up(self, cards: Iterable[Card], mask: int, source: Place) -> None:
        """Put cards into the mover's hand, in sight of everyone. ``mask`` is of the same cards."""
        hands, known, turn, grown = [*self._hands], [*self._known], self._turn, blank(Hand)
        held = hands[turn]._mask
        if held & mask:
            set_mask(grown, plus(held, mask))
            known[turn] = plus(known[turn], mask)
        else:
            set_mask(grown, held | mask)
            known[turn] |= mask
        hands[turn] = grown
        self._hands = tuple(hands)
        self._known = tuple(known)
        if self._moved is not None:
            self._note(cards, source, turn)

    def _put_down(self, cards: Iterable[Card], mask: int, target: Place | Meld) -> None:
        """Take cards out of the mover's hand, in sight of everyone. ``mask`` is of the same."""
        hands, known, turn = [*self._hands], [*self._known], self._turn
        held = hands[turn]._mask
        if held & mask != mask:
            raise SetupError(f"Seat {turn} does not hold {hand_of(minus(mask, held)).label}.")
        hands[turn] = hand_of(minus(held, mask))
        # A known copy goes first, since nobody can tell which was played.
        known[turn] = minus(known[turn], mask)
        self._hands, self._known = tuple(hands), tuple(known)
        self._taken = hand_of(minus(self._taken._mask, mask))
        self._note(cards, turn, target)


def _guard(name: str, instead: str) -> None:
    """Make a field read-only on a draft, and give the steps its slot under a private name."""

    def refuse(draft: Draft, value: object) -> None:
        raise SetupError(f"draft.{name} cannot be assigned to: use {instead}.")

    setattr(Draft, f"_{name}", getattr(Position, name))
    setattr(Draft, name, property(attrgetter(f"_{name}"), refuse))


_guard("rules", "for_hand")
_guard("hands", "draw, take, discard, lay_meld, lay_off or swap")
_guard("stock", "draw, turn_up, turn_over or reshuffle")
_guard("pile", "take, discard, turn_up, turn_over or reshuffle")
_guard("table", "lay_meld, lay_off or swap")
_guard("aside", "set_aside")
_guard("turn", "end_turn, with seat= for any seat but the next")
_guard("dealer", "dealer_after")
_guard("dropped", "drop")
_guard("taken", "take, and end_turn to clear it")
_guard("outcome", "finish or abandon")

_new_draft: Callable[[], Draft] = Draft  # type: ignore[assignment]
_ALONE = [Hand(card) for card in CARDS]


def draft_of(position: Position) -> Draft:
    """Copy a position into a draft. This runs on every move, so it is spelled out."""
    draft = _new_draft()
    draft._rules = position.rules
    draft._hands = position.hands
    draft._stock = position.stock
    draft._pile = position.pile
    draft._table = position.table
    draft._aside = position.aside
    draft._turn = position.turn
    draft._dealer = position.dealer
    draft._dropped = position.dropped
    draft.phase = position.phase
    draft._taken = position.taken
    draft.extra = position.extra
    draft._known = position._known
    draft._stock_known = position._stock_known
    draft._seed = position._seed
    draft._outcome = draft._legal = draft._moved = None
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
    aside: tuple[Card, ...] = (),
    dropped: tuple[int, ...] = (),
    phase: str = "",
    taken: Hand = NO_CARDS,
    extra: Hashable = None,
    outcome: Outcome | None = None,
    known: tuple[Hand, ...] = (),
    known_stock: bool = False,
    seed: int = 0,
) -> Draft:
    """Start a draft from its parts. ``known`` is by seat, and ``seed`` orders any reshuffle."""
    draft = _new_draft()
    draft._rules, draft._hands, draft._stock, draft._pile = rules, hands, stock, pile
    draft._table, draft._aside, draft._taken = in_table_order(table), aside, taken
    draft._turn, draft._dealer, draft._dropped = turn, dealer, dropped
    draft.phase, draft.extra, draft._outcome = phase, extra, outcome
    draft._seed, draft._moved, draft._legal = seed, (), None
    masks = [cards._mask for cards in known] or [0] * len(hands)
    masks[turn] |= taken._mask
    draft._known, draft._stock_known = tuple(masks), known_stock and bool(stock)
    return draft
