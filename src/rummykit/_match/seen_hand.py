"""One hand of a transcript: what was noted, and the position that the rule set makes of it."""

from __future__ import annotations

import enum
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import attrs

from rummykit._cards.card import Card
from rummykit._cards.hand import ALL_CARDS, NO_CARDS, Hand
from rummykit._cards.shuffle import shuffle
from rummykit._errors import SetupError
from rummykit._hand.draft import draft_of
from rummykit._hand.moves import Move
from rummykit._hand.outcome import Ending, Outcome, ending_words, with_payments
from rummykit._hand.rule_set import DEAD, OVER, RuleSet
from rummykit._hand.state import GameState, unscored
from rummykit._history.deals import Deal
from rummykit._match.noted_moves import Made, allowing, make, misplaced, one_pack, read_noted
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
from rummykit._scoring.points import (
    dead_hand,
    possible_ending,
    won_hand,
)
from rummykit._series import Series
from rummykit._words.errors import IllegalMoveError
from rummykit._words.message import Message
from rummykit._words.transcript import say


class Entry(NamedTuple):
    """A move, or cards shown, or the result as written down. A dead hand's has no seat."""

    seat: int | None
    move: str | None = None
    shown: Hand | None = None
    points: int | None = None
    ending: enum.StrEnum | None = None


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
        return [seat for seat, known in enumerate(self.deal.state._known) if known & stand_ins]

    @property
    def reshuffled(self) -> bool:
        """Whether cards that had been seen were shuffled into the stock."""
        return len(self.pools) > 1

    @property
    def lacks_upcard(self) -> bool:
        """Whether a card was turned up, and not noted."""
        return self.upcard is None and not self.placed >= self.deal.state.pile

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
        if outcome is state.outcome and not (face_up or self.unshown or self.lacks_upcard):
            return state
        draft = draft_of(state)
        if self.lacks_upcard:
            draft._stock, draft._pile = state.pile + state.stock, ()
            state.rules.infer(draft)
        shown = state.hands if face_up else state.known
        draft._known = tuple([cards._mask & self.placed._mask for cards in shown])
        draft._moved = state._moved
        if outcome is not None:
            draft.phase = DEAD if outcome.ending == Ending.DEAD else OVER
            draft._outcome, draft._taken = outcome, NO_CARDS
        return unscored(draft)

    def sample_deck(self, seed: int) -> list[Card]:
        """Return a deck that fits, with the cards that were never seen in a random order."""
        deal, label, kept = self.deal, f"transcript/{self.deal.number}", NO_CARDS
        if self.last and self.unshown and self.outcome is None:
            deal = self._before_a_knock(self.last, shuffle(ALL_CARDS - self.placed, seed, label))
            kept = deal.state.hand
        unseen = ALL_CARDS - self.placed - kept
        others = iter(shuffle(unseen, seed, f"{label}/rest" if kept else label))
        return [next(others) if card in unseen else card for card in deal.deck]

    def _before_a_knock(self, last: Made, unseen: Sequence[Card]) -> Deal:
        """Give the mover as early cards of these as will allow the move that ended play."""
        stand_ins = last.before.state.hand - self.placed
        deal = swapped(last.before, stand_ins, Hand(unseen[: len(stand_ins)]), ONE_POOL)
        for count in range(len(stand_ins), len(unseen), 4):
            with suppress(IllegalMoveError):
                return allowing(deal, last.noted.move, self.placed, (Hand(unseen[:count]),))[0]
        return allowing(deal, last.noted.move, self.placed, ONE_POOL)[0]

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
        made = make(self.deal, noted, self.placed, self.pools, self._is_seen)
        return self._after(made, Entry(state.turn, str(made.noted)))

    def shown(self, seat: int, cards: Hand) -> SeenHand:
        """Return the hand once a seat has shown its cards, with or without those it laid down."""
        state, cards = self.deal.state, one_pack(cards)
        for meld in state.table:
            cards -= meld.cards_of(seat)
        held, stand_ins = state.hands[seat] & self.placed, state.hands[seat] - self.placed
        if stand_ins and seat not in self.unshown:
            raise _refusal("no-showdown", seat=seat)
        for card in cards - held:
            if card in self.placed:
                raise misplaced(state, seat, say("noted.show", cards=card), card, self.placed)
        if lacking := held - cards:
            raise _refusal("show-lacks", seat=seat, cards=lacking)
        if len(cards) != len(held | stand_ins):
            raise _refusal("show-count", seat=seat, count=len(held | stand_ins), shown=len(cards))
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
            if seat == made.before.state.turn or self.unshown == [seat] or state.phase == DEAD:
                made = make(before, made.noted, placed, pools, self._is_seen)
            else:  # These cards decide nothing until the rest are shown.
                after = swapped(self.deal, stand_ins, cards - held, pools)
                made = made._replace(after=after, placed=placed)
            hand = self._after(made, entry)
        hand._check_result()
        return hand._with_payments()

    def scored(self, entry: Entry) -> SeenHand:
        """Return the hand with its result written down."""
        state = self.deal.state
        if entry.seat is None:
            written = dead_hand(state.rules)
        else:
            ending = entry.ending or self._ending_for(entry.seat)
            points = entry.points or 0
            written = won_hand(state.rules, self.dealer, entry.seat, points, ending, self.upcard)
        hand = attrs.evolve(self, entries=self.entries.plus(entry), written=written)
        hand._check_result()
        return hand._with_payments()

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

    def _with_payments(self) -> SeenHand:
        """Return the hand with what its cards tell of the payments in its written result."""
        if self.written is None or not (owed := self._seen_payments()):
            return self
        return attrs.evolve(self, written=with_payments(self.written, owed))

    @property
    def _is_seen(self) -> list[bool]:
        return [hand is not None for hand in self.hands]

    def _after(self, made: Made, entry: Entry) -> SeenHand:
        noted = self.dealer, self.hands, self.upcard, self.entries.plus(entry)
        return SeenHand(*noted, made.after, made.placed, made, self.written, made.pools)

    # Holding a written result to the cards.

    @property
    def _sure_ending(self) -> enum.StrEnum | None:
        """How play ended, if no card that is still unshown could change that or the winner."""
        outcome = self.deal.state.outcome
        if outcome is None or not self.unshown or outcome.ending == Ending.DEAD:
            return None if outcome is None else outcome.ending
        if self.deal.state.rules._overrides.score:
            return None
        said_gin = self.last and str(self.last.noted).startswith("gin ")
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
        state, entries = self.deal.state, reversed(self.entries.whole())
        if self.written is None or state.outcome is None:
            return
        entry = next(it for it in entries if it.move is None and it.shown is None)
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
                boxes = won_hand(state.rules, self.dealer, played.winner, 0, ending, self.upcard)
                points = played.points[played.winner] - boxes.points[played.winner]
                agrees = agrees and entry.points == points
                counted = _result(Entry(played.winner, points=points, ending=ending))
        if not agrees:
            number = self.deal.number
            raise _refusal("disagree", number=number, written=_result(entry), counted=counted)


def _result(entry: Entry) -> Message:
    if entry.seat is None:
        return say("noted.no-score")
    if entry.ending is None:
        return say("noted.result", seat=entry.seat, points=entry.points)
    ending = ending_words(entry.ending)
    return say("noted.result-by", seat=entry.seat, points=entry.points, ending=ending)


def _refusal(code: str, **params: object) -> IllegalMoveError:
    return IllegalMoveError(say(f"noted.{code}", **params), "play.legal-moves")
