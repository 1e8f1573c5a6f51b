"""One hand of a transcript: what was noted, and the position that the rule set makes of it."""

from __future__ import annotations

import enum
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

import attrs

from rummykit._cards.card import Card
from rummykit._cards.hand import ALL_CARDS, NO_CARDS, Hand
from rummykit._errors import SetupError
from rummykit._hand.draft import draft_of
from rummykit._hand.moves import Move
from rummykit._hand.outcome import Ending, Outcome, ending_words, with_payments
from rummykit._hand.rule_set import DEAD, OVER, RuleSet
from rummykit._hand.state import GameState, unscored
from rummykit._history.deals import Deal
from rummykit._match.face_down import readings, unnamed_ending
from rummykit._match.noted_moves import Made, make, misplaced, one_pack, read_noted
from rummykit._match.stand_ins import (
    MIXED_POOLS,
    ONE_POOL,
    Pools,
    deck_places,
    deck_with,
    out_of_reach,
    swapped,
)
from rummykit._melds.arrangement import Arrangement
from rummykit._melds.solve import deadwood
from rummykit._scoring.points import (
    dead_hand,
    possible_ending,
    won_hand,
)
from rummykit._series import Series
from rummykit._words.errors import IllegalMoveError
from rummykit._words.message import Message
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
        for made in readings(before, verb, self.placed, self.pools, self._is_seen, order):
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
        if state.hand - self.placed and (verb := unnamed_ending(noted.move, state.rules)):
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
            raise _refusal("no-showdown", seat=seat)
        for card in cards - held:
            if card in self.placed:
                raise misplaced(state, seat, say("noted.show", cards=card), card, self.placed)
        if len(lacking := held - cards) > len(spare if len(cards) < len(own) else ()):
            raise _refusal("show-lacks", seat=seat, cards=lacking)
        if len(cards) not in (len(own), len(own - spare)):
            raise _refusal("show-count", seat=seat, count=len(own - spare), shown=len(cards))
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
            if is_open:
                return self._after(made._replace(placed=placed), entry)._settled()
            if seat == made.before.state.turn or self.unshown == [seat] or state.phase == DEAD:
                made = make(before, made.noted, placed, pools, self._is_seen)
            else:  # These cards decide nothing until the rest are shown.
                after = swapped(self.deal, stand_ins, cards - held, pools)
                made = made._replace(after=after, placed=placed)
            hand = self._after(made, entry)
        return hand._held_to_result()

    def scored(self, entry: Entry) -> SeenHand:
        """Return the hand with its result written down."""
        hand = attrs.evolve(self, entries=self.entries.plus(entry))
        return hand._settled() if self.last and self.last.is_open else hand._with_result()

    def _settled(self) -> SeenHand:
        """Return the hand with the first reading of its open last move that fits all else noted."""
        seat, verb = self.deal.log[-1].seat, str(self.last and self.last.noted)
        ways, refusal = self.other_readings(), None
        try:
            if self._may_be_big_gin:
                ways = iter(sorted(ways, key=lambda way: not way._is_said_to_be_big_gin))
            for way in ways:
                try:
                    return way._with_result()
                except IllegalMoveError as error:
                    refusal = refusal or error
        except IllegalMoveError:  # It has no legal reading.
            if not self._shown_by(seat):
                raise
        if refusal:
            raise refusal
        shown = self._shown_by(seat) or NO_CARDS
        if self.is_face_down and len(shown) > len(self.deal.state.hands[seat]):
            raise _refusal("show-count", seat=seat, count=len(shown) - 1, shown=len(shown))
        left = deadwood(shown, self.deal.state.rules)
        raise _refusal("show-rules-out", seat=seat, move=verb, deadwood=left)

    @property
    def _may_be_big_gin(self) -> bool:
        return bool(self._result) and Ending.BIG_GIN in self.deal.state.rules.ways_to_win

    @property
    def _is_said_to_be_big_gin(self) -> bool:
        """Whether this reading is big gin, and the written result names that or has its points."""
        entry, played = self._result, self.deal.state.outcome
        if not (entry and played and played.ending == Ending.BIG_GIN):
            return False
        is_counted = self.unshown == [played.winner] and not entry.ending
        return entry.ending == Ending.BIG_GIN or (is_counted and entry.points == self._points)

    def _with_result(self) -> SeenHand:
        """Return the hand with the outcome that its written result, if it has one, gives."""
        entry, rules = self._result, self.deal.state.rules
        if entry is None:
            return self
        if entry.seat is None:
            written = dead_hand(rules)
        else:
            ending = entry.ending or self._ending_for(entry.seat)
            points = entry.points or 0
            written = won_hand(rules, self.dealer, entry.seat, points, ending, self.upcard)
        return attrs.evolve(self, written=written)._held_to_result()

    def possible_ending(self) -> enum.StrEnum | None:
        """Refuse the points just written if no cards could give them.

        Return the ending that they prove, if it is not the one that was assumed.
        """
        entry, written, played = self.entries[-1], self.written, self.deal.state.outcome
        if written is None or entry.seat is None or self.outcome is not written:
            return None  # The cards have scored the hand, and they agree.
        owed = self._seen_payments()
        if any(written.payments[seat] != paid for seat, paid in owed.items()):
            raise _refusal("owed", points=entry.points, owed=-sum(owed.values()))
        knocker_seen = played and played.knocker not in (None, *self.unshown)
        is_sure = entry.ending or knocker_seen or self._ending_for(entry.seat)
        rules, ending = self.deal.state.rules, written.ending if is_sure else None
        way = possible_ending(rules, entry.points or 0, ending, self.upcard)
        return None if is_sure else way

    def _seen_payments(self) -> dict[int, int]:
        """Return the payment of each loser whose own cards settle it, and are known."""
        if not self.unshown or self._sure_ending != Ending.RUM:
            return {}
        played = self.deal.state.rules.score(self.deal.state)  # Afresh, for any cards just shown.
        known = enumerate(played.payments)
        return {seat: paid for seat, paid in known if seat not in (played.winner, *self.unshown)}

    def _held_to_result(self) -> SeenHand:
        """Check any written result, and add to it what the cards tell of its payments."""
        self._check_result()
        if self.written is None or not (owed := self._seen_payments()):
            return self
        return attrs.evolve(self, written=with_payments(self.written, owed))

    @property
    def _is_seen(self) -> list[bool]:
        return [hand is not None for hand in self.hands]

    def _after(self, made: Made, entry: Entry) -> SeenHand:
        noted = self.dealer, self.hands, self.upcard, self.entries.plus(entry)
        return SeenHand(
            *noted,
            made.after,
            made.placed,
            made,
            self.written,
            made.pools,
            self.is_face_down or made.is_face_down,
        )

    # Holding a written result to the cards.

    @property
    def _result(self) -> Entry | None:
        """The result as it was written down. Only cards shown can follow it."""
        entry = next((it for it in reversed(self.entries.whole()) if it.shown is None), None)
        return entry if entry and entry.move is None else None

    @property
    def _points(self) -> int | None:
        """What would be written down for the cards in play: the winner's points, without boxes."""
        rules, played = self.deal.state.rules, self.deal.state.outcome
        if played is None or (winner := played.winner) is None:
            return None
        boxes = won_hand(rules, self.dealer, winner, 0, played.ending, self.upcard)
        return played.points[winner] - boxes.points[winner]

    @property
    def _sure_ending(self) -> enum.StrEnum | None:
        """How play ended, if no card that is still unshown could change that or the winner."""
        outcome = self.deal.state.outcome
        if outcome is None or not self.unshown or outcome.ending == Ending.DEAD:
            return None if outcome is None else outcome.ending
        if self.deal.state.rules._overrides.score:
            return None
        said_gin = self.last and str(self.last.noted).startswith("gin")
        is_gin = outcome.ending == Ending.GIN and (said_gin or outcome.knocker not in self.unshown)
        return outcome.ending if is_gin or outcome.ending in (Ending.RUM, Ending.BIG_GIN) else None

    def _ending_for(self, winner: int) -> enum.StrEnum | None:
        """Return what play tells of the way in which a seat won."""
        outcome = self.deal.state.outcome
        if outcome is None or self._sure_ending not in (None, Ending.DEAD):
            return self._sure_ending
        return Ending.UNDERCUT if outcome.knocker not in (None, winner) else None

    def _check_result(self) -> None:
        """Refuse a written result that the cards contradict."""
        state = self.deal.state
        if self.written is None or state.outcome is None or not (entry := self._result):
            return
        played, ending = state.outcome, self._sure_ending
        if ending is None:
            knocked = played.knocker in (None, entry.seat)
            agrees = entry.seat is not None and (
                played.knocker is None or knocked != (self.written.ending == Ending.UNDERCUT)
            )
            counted = say(
                "noted.ended", seat=state.turn if played.knocker is None else played.knocker
            )
        elif played.winner is None:
            agrees, counted = entry.seat is None, say("noted.no-score")
        else:
            agrees = entry.seat == played.winner and entry.ending in (None, ending)
            counted = say("noted.won-by", seat=played.winner, ending=ending_words(ending))
            if not self.unshown:
                agrees = agrees and entry.points == self._points
                counted = _in_words(Entry(played.winner, points=self._points, ending=ending))
        if not agrees:
            number = self.deal.number
            raise _refusal("disagree", number=number, written=_in_words(entry), counted=counted)


def _in_words(entry: Entry) -> Message:
    if entry.seat is None:
        return say("noted.no-score")
    if entry.ending is None:
        return say("noted.result", seat=entry.seat, points=entry.points)
    ending = ending_words(entry.ending)
    return say("noted.result-by", seat=entry.seat, points=entry.points, ending=ending)


def _refusal(code: str, **params: object) -> IllegalMoveError:
    return IllegalMoveError(say(f"noted.{code}", **params), "play.legal-moves")
