"""One hand of a transcript: what was noted, and the position that the rule set makes of it."""

from __future__ import annotations

import enum
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain

import attrs

from rummykit._cards.card import Card
from rummykit._cards.hand import ALL_CARDS, NO_CARDS, Hand
from rummykit._errors import SetupError
from rummykit._hand.draft import draft_of
from rummykit._hand.moves import Move
from rummykit._hand.outcome import Ending, Outcome
from rummykit._hand.rule_set import DEAD, OVER, RuleSet
from rummykit._hand.state import GameState, unscored
from rummykit._history.deals import Deal
from rummykit._match.face_down import readings, unnamed_ending
from rummykit._match.noted_moves import Made, make, misplaced, one_pack, read_noted, refusal
from rummykit._match.stand_ins import (
    MIXED_POOLS,
    ONE_POOL,
    Pools,
    deck_places,
    deck_with,
    out_of_reach,
    swapped,
)
from rummykit._match.written_result import held_to_result, says_big_gin, with_result
from rummykit._melds.arrangement import Arrangement
from rummykit._melds.solve import deadwood
from rummykit._series import Series
from rummykit._words.errors import IllegalMoveError
from rummykit._words.transcript import say


@attrs.frozen
class Entry:
    """A move, or cards shown, or the result as written down. A dead hand's has no seat."""

    seat: int | None
    move: str | None = None
    shown: Hand | None = None
    points: int | None = None
    # Where it matters it is in the hand's outcome, which is compared.
    ending: enum.StrEnum | None = attrs.field(default=None, eq=False)


@attrs.frozen
class SeenHand:
    """A hand as it was noted. The fields that are not compared follow from those that are."""

    dealer: int
    hands: tuple[Hand | None, ...]
    upcard: Card | None
    entries: Series[Entry]
    deal: Deal = attrs.field(eq=False)
    """The hand with stand-ins for its unseen cards."""
    placed: Hand = attrs.field(eq=False)
    """The cards in it that are no stand-ins."""
    last: Made | None = attrs.field(default=None, eq=False)
    """The last move, which is made again when cards are shown."""
    written: Outcome | None = attrs.field(default=None, eq=False)
    """The result, if one was written down."""
    pools: Pools = attrs.field(default=ONE_POOL, eq=False)
    is_face_down: bool = attrs.field(default=False, eq=False)
    """Whether the top of the pile is an unseen hand's last card, which nobody saw."""

    @classmethod
    def dealt(
        cls,
        rules: RuleSet,
        dealer: int,
        hands: tuple[Hand | None, ...],
        upcard: Card | None,
        previous: Deal | None,
        names: Sequence[str],
    ) -> SeenHand:
        """Deal the hand that follows another, or the first."""
        places, pile = deck_places(rules, dealer)
        if upcard and not pile:
            raise SetupError(f"This game turns no card up, so the upcard cannot be {upcard.label}.")
        placed = Hand(upcard or ())
        for name, hand, own in zip(names, hands, places, strict=True):
            if hand is not None and len(hand) != len(own):
                raise SetupError(f"{name} is dealt {len(own)} cards, not {len(hand)}.")
            if twice := placed & (hand or ()):
                raise SetupError(f"{twice.label} is dealt twice: there is one pack.")
            placed |= hand or ()
        given = [Hand(upcard or ()), *(hand or NO_CARDS for hand in hands)]
        deal = Deal.fresh(rules, deck_with([Hand(pile[-1:]), *places], given), dealer, 0, previous)
        return cls(dealer, hands, upcard, Series(), deal, placed)

    # What is known.

    @property
    def unshown(self) -> list[int]:
        """The seats that have had to show cards which have not been noted."""
        stand_ins = ~self.placed._mask
        seats = [seat for seat, known in enumerate(self.deal.state._known) if known & stand_ins]
        if self.last and self.last.is_open:  # Even a known card may be the one that went down.
            mover = self.last.before.state.turn
            return seats if self._shown_by(mover) else sorted({*seats, mover})
        return seats

    @property
    def reshuffled(self) -> bool:
        """Whether cards that had been seen were shuffled into the stock."""
        return len(self.pools) > 1

    @property
    def lacks_upcard(self) -> bool:
        """Whether a card was turned up, and not noted."""
        state = self.deal.state
        return self.upcard is None and not (self.last or self.placed >= state.pile + state.aside)

    @property
    def result(self) -> Entry | None:
        """The entry that gives the result as written down. Only cards shown can follow it."""
        entry = next((it for it in reversed(self.entries.whole()) if it.shown is None), None)
        return entry if entry and entry.move is None else None

    @property
    def outcome(self) -> Outcome | None:
        """How the hand ended: by its cards if they settle it, and otherwise as written down."""
        state = self.deal.state
        if state.outcome is None:
            return self.written
        if not self.unshown:
            return state.outcome
        if state.phase == DEAD:
            shown = enumerate(state.outcome.arrangements)
            noted = [Arrangement() if seat in self.unshown else own for seat, own in shown]
            return attrs.evolve(state.outcome, arrangements=noted)
        return self.written

    def position(self, face_up: bool = False) -> GameState:
        """Return a position whose views show no stand-in, and with ``face_up`` every other card."""
        state, outcome = self.deal.state, self.outcome
        is_whole = not (self.unshown or self.lacks_upcard or self.is_face_down)
        if outcome is state.outcome and is_whole and not face_up:
            return state
        draft = draft_of(state)
        if self.is_face_down:
            draft._pile = state.pile[:-1]
        if self.lacks_upcard:
            draft._stock, draft._pile, draft._aside = state.pile + state.aside + state.stock, (), ()
            state.rules.infer(draft)
        shown = state.hands if face_up else state.known
        draft._known = tuple([cards._mask & self.placed._mask for cards in shown])
        draft._moved = state._moved
        if outcome is not None:
            draft.phase = DEAD if outcome.ending == Ending.DEAD else OVER
            draft._outcome, draft._taken = outcome, NO_CARDS
        return unscored(draft)

    def other_readings(self, order: Iterable[Card] = ALL_CARDS) -> Iterator[SeenHand]:
        """Yield the hand with each reading of its open last move that fits any cards shown."""
        assert self.last
        before, shown = self.last.before, self._shown_by(self.last.before.state.turn)
        verb = str(self.last.noted)
        for made in readings(before, verb, self.placed, self.pools, self._is_seen, order, shown):
            if shown in (None, made.after.state.hands[before.state.turn]):
                yield attrs.evolve(
                    self,
                    deal=made.after,
                    placed=made.placed,
                    last=made,
                    is_face_down=made.is_face_down,
                )

    def _shown_by(self, seat: int) -> Hand | None:
        return next((it.shown for it in self.entries if it.seat == seat and it.shown), None)

    # Adding to it.

    def plus(self, entry: Entry) -> SeenHand:
        """Return the hand with an entry that has been made before, or read from a record."""
        if self.deal.state.stock and not self.reshuffled:
            return self._plus(entry)
        with suppress(IllegalMoveError):
            return self._plus(entry)
        return attrs.evolve(self, pools=MIXED_POOLS)._plus(entry)

    def _plus(self, entry: Entry) -> SeenHand:
        if entry.move is not None:
            return self.moved(entry.move)
        if entry.seat is not None and entry.shown is not None:
            return self.shown(entry.seat, entry.shown)
        return self.scored(entry)

    def moved(self, move: Move | str) -> SeenHand:
        """Return the hand after the mover's move."""
        state = self.deal.state
        noted = read_noted(move, state.rules)
        if (verb := unnamed_ending(noted.move, state.rules)) and state.hand - self.placed:
            made = next(readings(self.deal, verb, self.placed, self.pools, self._is_seen))
        else:
            made = make(self.deal, noted, self.placed, self.pools, self._is_seen)
        return self._after(made, Entry(state.turn, str(made.noted)))

    def shown(self, seat: int, cards: Hand) -> SeenHand:
        """Return the hand once a seat has shown its cards, with or without those it laid down."""
        state, cards = self.deal.state, one_pack(cards)
        for meld in state.table:
            cards -= meld.cards_of(seat)
        is_open = self.last and self.last.is_open
        is_knocker = is_open and seat == self.deal.log[-1].seat and seat in self.unshown
        # The face-down card may be any of those that the knocker held, or there may be none.
        spare = Hand(state.pile[-1:] if is_knocker and self.is_face_down else ())
        own = state.hands[seat] | spare
        held, stand_ins = own & self.placed, own - self.placed
        if stand_ins and seat not in self.unshown:
            raise refusal("no-showdown", seat=seat)
        for card in cards - held:
            if card in self.placed:
                raise misplaced(state, seat, say("noted.show", cards=card), card, self.placed)
        if len(lacking := held - cards) > len(spare if len(cards) < len(own) else ()):
            raise refusal("show-lacks", seat=seat, cards=lacking)
        if len(cards) not in (len(own), len(own - spare)):
            raise refusal("show-count", seat=seat, count=len(own - spare), shown=len(cards))
        if not stand_ins:
            return self
        entry, placed, pools = Entry(seat, shown=cards), self.placed | cards, self.pools
        if stray := out_of_reach(stand_ins, cards - held, pools):
            raise misplaced(state, seat, say("noted.show", cards=stray), stray, self.placed)
        if self.last is None:  # A plug-in's hand may end as it is dealt.
            deal = swapped(self.deal, stand_ins, cards - held, pools).rewound(0)
            hand = attrs.evolve(self, entries=self.entries.plus(entry), deal=deal, placed=placed)
        else:
            before = swapped(self.last.before, stand_ins, cards - held, pools)
            made = self.last._replace(before=before, pools=pools)
            decides = seat == before.state.turn or self.unshown == [seat] or state.phase == DEAD
            if is_open and (decides or self.written):
                return self._after(made._replace(placed=placed), entry)._settled()
            if decides:
                made = make(before, made.noted, placed, pools, self._is_seen)
            else:  # These cards decide nothing until the rest are shown.
                after = swapped(self.deal, stand_ins, cards - held, pools)
                made = made._replace(after=after, placed=placed)
            hand = self._after(made, entry)
        return held_to_result(hand)

    def scored(self, entry: Entry) -> SeenHand:
        """Return the hand with its result written down."""
        hand = attrs.evolve(self, entries=self.entries.plus(entry))
        return hand._settled() if self.last and self.last.is_open else with_result(hand)

    def _settled(self) -> SeenHand:
        """Return the hand with the first reading of its open last move that fits all else noted."""
        state, seat, first_refusal = self.deal.state, self.deal.log[-1].seat, None
        big_gin: list[SeenHand] = []
        with suppress(IllegalMoveError):
            if self.result and Ending.BIG_GIN in state.rules.ways_to_win:
                big_gin += filter(says_big_gin, self.other_readings(order=()))
        with suppress(IllegalMoveError):
            for way in chain(big_gin, self.other_readings()):
                try:
                    return with_result(way)
                except IllegalMoveError as error:
                    first_refusal = first_refusal or error
        if first_refusal:
            raise first_refusal
        shown, verb = self._shown_by(seat), str(self.last and self.last.noted)
        if shown is None:
            raise refusal("ruled-out", seat=seat, move=verb)
        if self.is_face_down and len(shown) > len(state.hands[seat]):
            raise refusal("show-count", seat=seat, count=len(shown) - 1, shown=len(shown))
        raise refusal("show-rules-out", seat=seat, move=verb, deadwood=deadwood(shown, state))

    @property
    def _is_seen(self) -> list[bool]:
        return [hand is not None for hand in self.hands]

    def _after(self, made: Made, entry: Entry) -> SeenHand:
        noted = self.dealer, self.hands, self.upcard, self.entries.plus(entry)
        is_face_down = self.is_face_down or made.is_face_down
        return SeenHand(
            *noted, made.after, made.placed, made, self.written, made.pools, is_face_down
        )
