"""Adding the facts of a text to a transcript, one by one."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from rummykit._cards.card import Card
from rummykit._cards.hand import Hand
from rummykit._errors import RecordError
from rummykit._match.remarks import entry_place
from rummykit._match.seen_hand import Entry
from rummykit._match.text.facts import Fact
from rummykit._match.transcript import Heading, Transcript
from rummykit._match.turns import LOOK_AHEAD, next_moves


class Playing:
    """A transcript being made from facts. After an error, it tells where that was."""

    def __init__(self, heading: Heading, called: Sequence[str], facts: Sequence[Fact]) -> None:
        self.heading, self.called, self.facts = heading, called, list(facts)
        self.game: Transcript | None = None
        self.index = 0
        """Which fact is next."""
        self.starts: list[tuple[int, tuple[int, ...] | None]] = []
        """For each hand, the index of its first fact and the scores before it."""
        self.places: dict[int, list[tuple[int, int]]] = {}
        """By line, the hand and the place in it of each fact."""
        self.move_lines: list[int] = []
        # The hand being read is dealt again as each of its first facts tells more of it.
        self._earlier: Transcript | None = None
        self._hands: list[Hand | None] = []
        self._upcard: Card | None = None

    def run(self) -> Transcript:
        """Add every fact, and return the transcript."""
        while self.index < len(self.facts):
            self._put_dealer_first()
            fact = self.facts[self.index]
            if fact.kind == "move" and not self._lays_down_a_hand(fact):
                self._add_moves(fact.seat)
                continue
            place = self._add(fact)
            self.places.setdefault(fact.line, []).append((len(self.starts), place))
            self.index += 1
        return self._started()

    def _put_dealer_first(self) -> None:
        """Start a hand with its dealer, where its cards or upcard are written above that."""
        facts, index, dealt = self.facts, self.index, ("holds", "upcard")
        if facts[index].kind in dealt and (self.game is None or self.game.needs_deal):
            after = index + len([*takewhile(lambda it: it.kind in dealt, facts[index : index + 8])])
            if after < len(facts) and facts[after].kind in ("dealer", "deals"):
                facts[index : after + 1] = facts[after], *facts[index:after]

    def _started(self) -> Transcript:
        if self.game is None:
            raise RecordError(
                f"a hand must start with its dealer, as in 'dealer: {self.called[-1]}'."
            )
        return self.game

    def _add_moves(self, seat: int) -> None:
        game = self._started()
        ahead = self.facts[self.index : self.index + LOOK_AHEAD]
        turn = []
        for fact in ahead:
            if fact.seat != seat or fact.kind != "move":
                break
            turn.append(fact.value)
        for text, count in next_moves(game._current, turn):
            place = len(self.starts), self._next_place()
            self.game = game = game._plus(Entry(seat, text))
            self.move_lines.append(self.facts[self.index].line)
            for fact in self.facts[self.index : self.index + count]:
                self.places.setdefault(fact.line, []).append(place)
            self.index += count

    def _lays_down_a_hand(self, fact: Fact) -> bool:
        """Say whether 'lays down' is followed by all the cards that a seat has to show."""
        return fact.value.verb == "meld" and self._is_to_show(fact.seat)

    def _is_to_show(self, seat: int) -> bool:
        hand = self._started()._current
        return hand.outcome is None and seat in hand.unshown

    def _next_place(self) -> int:
        return entry_place(len(self.called), len(self._started()._current.entries))

    def _add(self, fact: Fact) -> int:
        """Add a fact that is no move, and return its place in the hand."""
        _, kind, seat, value = fact
        hand = self.game._current if self.game else None
        if kind == "deals" and hand and not hand.outcome and seat == hand.dealer:
            return 0
        if kind in ("dealer", "deals"):
            self._start_hand(seat)
            return 0
        game, place = self._started(), self._next_place()
        if kind == "upcard":
            self._check_dealing("the upcard", self._upcard)
            self._upcard = value
            self._deal(game._current.dealer)
            return entry_place(len(self.called), -1)
        if kind == "holds" and not self._is_to_show(seat):
            self._check_dealing(f"{self.called[seat]}'s cards", self._hands[seat])
            self._hands[seat] = value
            self._deal(game._current.dealer)
            return 1 + seat
        if kind == "resigns":
            self.game = game.resign(seat)
        elif kind in ("points", "score"):
            self._check_points(kind, value)
            self.game = game._plus(value)
        else:
            self.game = game._plus(
                Entry(seat, shown=Hand(value.words) if kind == "move" else value)
            )
        return place

    def _start_hand(self, dealer: int) -> None:
        self.starts.append((self.index, self.game.scores if self.game else self.heading.scores))
        self._earlier, self._hands, self._upcard = self.game, [None] * len(self.called), None
        self._deal(dealer)
        if (due := self._started()._current.dealer) != dealer:
            raise RecordError(
                f"it is {self.called[due]}'s deal, not {self.called[dealer]}'s: the dealer is "
                "wrong, or a hand is missing."
            )

    def _deal(self, dealer: int) -> None:
        self.game = self.heading.deal(self._earlier, dealer, self._hands, self._upcard)

    def _check_dealing(self, what: str, given: object) -> None:
        game = self._started()
        if game._current.entries or game.resigned is not None:
            raise RecordError(f"{what} must come before the moves; is a 'dealer:' line missing?")
        if given is not None:
            raise RecordError(f"this hand already has {what}.")

    def _check_points(self, kind: str, entry: Entry) -> None:
        if self._started()._current.written:
            raise RecordError("this hand already has its points; is a 'dealer:' line missing?")
        before = self.starts[-1][1]
        if kind == "score" and entry.seat is not None and before and before[entry.seat]:
            raise RecordError(
                "'score' could be this hand's points or the running total: write 'points:' for the "
                "hand's, or put a # before a total."
            )
