"""A match as someone saw it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise, takewhile
from types import EllipsisType
from typing import NamedTuple, overload

import attrs

from rummykit._cards.card import Card
from rummykit._cards.hand import CardsLike, Hand
from rummykit._cards.shuffle import settle_seed
from rummykit._checks import BySeat, printable, whole
from rummykit._errors import SetupError
from rummykit._hand.move_text import split_moves
from rummykit._hand.moves import Move, move_words
from rummykit._hand.rule_set import RuleSet, check_one_pack, check_rules
from rummykit._hand.state import mover_seat, not_to_move
from rummykit._hand.view import PublicView, View, view_of
from rummykit._hand.viewer import SPECTATOR, Spectator
from rummykit._history.deals import Deal
from rummykit._hooks import Drawable
from rummykit._match import match as matches  # Each is made from the other.
from rummykit._match.noted_moves import cannot_follow, one_pack
from rummykit._match.played import Choice, Played
from rummykit._match.remarks import Remarks, entry_place
from rummykit._match.sampling import sample_hand
from rummykit._match.seen_hand import Entry, SeenHand
from rummykit._match.turns import next_moves
from rummykit._match.written_result import proved_ending
from rummykit._scoring.ledger import Ledger
from rummykit._scoring.names import by_player, check_names, errors_naming, seat_names, seat_of
from rummykit._scoring.points import check_ending, check_points
from rummykit._scoring.scorepad import dealer_after
from rummykit._series import Series
from rummykit._words import play
from rummykit._words.errors import IllegalMoveError
from rummykit._words.transcript import say


@attrs.frozen(repr=False)
class Transcript(Played, Drawable):
    """A match as someone saw it, with only the cards that they saw. It may stop anywhere.

    Make one with :meth:`start`, :meth:`from_text` or :meth:`Match.transcript`. It never changes:
    each method returns a new one. See :doc:`/guides/your-own-game`.

    >>> mine = "As 2s 3s 7c 7d 9d Td Jd 4h Kc"
    >>> game = rk.Transcript.start(rk.Gin(), hands=[mine, None], upcard="7h")
    >>> game = game.apply("take").apply("discard Kc").apply("draw").apply("discard Qs")
    >>> game.apply("draw Qd").apply("knock 4h").add_points(0, 42).scores
    (42, 0)
    """

    rules: RuleSet
    """The game being played."""
    names: tuple[str, ...]
    """By seat, the players' names, if they were given. A name serves wherever a seat does."""
    _earlier: Series[SeenHand]
    _current: SeenHand
    _ledger: Ledger
    _remarks: Remarks = attrs.field(default=Remarks(), eq=False)
    _view_fields: dict[str, object] = attrs.field(factory=dict, eq=False)

    @classmethod
    def start(
        cls,
        rules: RuleSet,
        *,
        hands: BySeat[CardsLike | None],
        upcard: Card | str | None = None,
        dealer: int | str | None = None,
        scores: BySeat[int] | None = None,
        names: Iterable[str] | None = None,
    ) -> Transcript:
        """Start with the first hand. Anything impossible raises :class:`SetupError`.

        Args:
            rules: The game.
            hands: By seat, the cards dealt, or ``None`` for a hand that was not seen.
            upcard: The first pile card, or the knock card. Only a hand with no moves can lack it.
            dealer: By default, the last seat.
            scores: By seat, the scores of a match begun elsewhere.
            names: By seat, the players' names. No two may be the same.
        """
        players = check_rules(rules).players
        names = check_names(names, players)
        dealer = players - 1 if dealer is None else seat_of("dealer", dealer, names, players)
        ledger = Ledger.start(rules, scores, names)
        hand = _dealt(ledger.next_rules(rules), names, dealer, hands, upcard, None)
        return Transcript(rules, names, Series(), hand, ledger)._ending_with(Series(), hand, ledger)

    @classmethod
    def from_text(cls, text: str, *, rule_sets: Iterable[type[RuleSet]] = ()) -> Transcript:
        r"""Read a game :doc:`as text </reference/transcripts>`.

        A fault raises :class:`RecordError`, which names the line. ``rule_sets`` lists any
        plug-in's class.

        >>> text = "game: gin\nplayers: Ann, Bo\ndealer: Bo\npoints: Ann 12"
        >>> rk.Transcript.from_text(text).scores
        (12, 0)
        """
        from rummykit._match.text.reading import read  # Loaded on first use.

        return read(text, rule_sets)

    def to_text(self) -> str:
        """Write the game as text that every later release will read."""
        from rummykit._match.text.writing import write

        return write(self)

    @property
    def title(self) -> str:
        """The text's title, or ``""``. Like its comments, it is saved but not compared."""
        return self._remarks.title

    def line_of(self, index: int) -> int | None:
        """Return the line, from 1, of the move with this index, if it was read from text."""
        lines, index = self._remarks.lines, whole("index", index, 0, 10**12)
        return lines[index] if index < len(lines) else None

    @property
    def needs_deal(self) -> bool:
        """Whether the hand is scored and the match goes on, so that :meth:`next_hand` is due."""
        return self._current.outcome is not None and not self.is_over

    # Adding to it. Whatever the rules or the cards seen forbid raises IllegalMoveError.

    def apply(self, move: Move | str, *, seat: int | str | EllipsisType = ...) -> Transcript:
        """Add a move or, as text, a turn's moves. A seen hand names what it draws: ``"draw Qh"``.

        An unseen hand's move stands unless the cards seen rule it out. Otherwise it is checked as
        by :meth:`GameState.apply`.
        """
        with errors_naming(self.names):
            self._refuse_if_not_to_move(seat)
            game, state = self, self._deal.state
            turn = split_moves(move, state.rules.move_types) if isinstance(move, str) else []
            if not turn:
                return self._with(self._current.moved(move))
            while turn:
                for text, count in next_moves(game._current, turn):
                    game._refuse_if_not_to_move(state.turn)
                    game, turn = game._with(game._current.moved(text)), turn[count:]
            return game

    def show(self, seat: int | str, cards: CardsLike) -> Transcript:
        """Add the cards that an unseen hand showed, after the move that made it show them.

        The hand is scored once every seat's cards are known. If its points were given as well and
        disagree, it raises :class:`IllegalMoveError` with both figures.
        """
        with errors_naming(self.names):
            self._refuse_if_resigned()
            return self._with(self._current.shown(self._seat("seat", seat), Hand(cards)))

    def add_points(self, seat: int | str, points: int, *, ending: str | None = None) -> Transcript:
        """Score this hand as it was written down, however little of its play was noted.

        The arguments are those of :meth:`Scorepad.add_points`. If the cards have scored the hand,
        the points must agree. If it has its points already, these are those of a further hand.
        """
        seat, way = self._seat("seat", seat), check_ending(self.rules, ending)
        entry = Entry(seat, points=check_points(points), ending=way)
        game = self._scored(entry)
        with errors_naming(self.names):
            way = proved_ending(game._current)
        return game if way is None else self._scored(attrs.evolve(entry, ending=way))

    def add_dead(self) -> Transcript:
        """Do as :meth:`add_points` does, for a hand that nobody won."""
        return self._scored(Entry(None))

    def next_hand(
        self, *, hands: BySeat[CardsLike | None], upcard: Card | str | None = None
    ) -> Transcript:
        """Start the next hand, as :meth:`start` does. The rules say who deals.

        Unless :attr:`needs_deal`, it raises :class:`IllegalMoveError`.
        """
        last = self._current
        with errors_naming(self.names):
            self._refuse_if_over()
            if last.outcome is None:
                self._refuse_if_unshown()
                raise IllegalMoveError(
                    say("noted.unfinished", number=self.hand_number), "match.deal"
                )
        rules = self._ledger.next_rules(self.rules)
        if last.outcome is last.written:
            dealer = dealer_after(rules, last.dealer, last.outcome)
        else:
            dealer = rules.dealer_after(last.position())
        hand = _dealt(rules, self.names, dealer, hands, upcard, last.deal)
        return self._ending_with(self._earlier.plus(last), hand, self._ledger)

    def resign(self, seat: int | str) -> Transcript:
        """End the match by a seat's resignation, as :meth:`Match.resign` does."""
        with errors_naming(self.names):
            self._refuse_if_over()
        ledger = self._ledger.resigned_by(self.rules, self._seat("seat", seat))
        return Transcript(
            self.rules, self.names, self._earlier, self._current, ledger, self._remarks
        )

    def undo(self) -> Transcript:
        """Take back the last thing added. At the very start it raises :class:`IllegalMoveError`."""
        hand = self._current
        if self.resigned is not None:
            return self._back_at(hand)
        # Points that follow points start a hand of their own, which goes with them.
        is_bare = hand.written and len(hand.entries) == 1 and not hand.placed
        if hand.entries and not (is_bare and self._earlier and self._earlier[-1].written):
            *_, shorter, _ = self._replayed(hand)
            return self._back_at(shorter)
        if not self._earlier:
            raise IllegalMoveError(play.say("refusal.nothing-to-undo"), "match.undo")
        return self._back_at(self._earlier[-1])

    def before(self, index: int) -> Transcript:
        """Return the transcript as it stood just before a move, as :meth:`Match.before` does.

        >>> start = rk.Transcript.start(rk.Gin(), hands=[None, None], upcard="7h")
        >>> start.apply("take").before(0) == start
        True
        """
        index = self._move_index(index)
        hand = next(it for it in self._hands() if it.deal.moves_after > index)
        *_, stage = takewhile(lambda it: it.deal.moves_after <= index, self._replayed(hand))
        return self._back_at(stage)

    # Reading it.

    @overload
    def view(self, seat: int | str) -> View: ...
    @overload
    def view(self, seat: Spectator) -> PublicView: ...
    @overload
    def view(self, seat: int | str | Spectator) -> View | PublicView: ...
    def view(self, seat: int | str | Spectator) -> View | PublicView:
        """Return what :data:`SPECTATOR`, or a seat whose hand was seen, knows.

        Any other seat raises :class:`SetupError`. Between the end of play and the score, the phase
        is ``"over"`` and there is no outcome yet.
        """
        if seat is not SPECTATOR:
            seat = self._seat("seat", seat)
            if self._current.hands[seat] is None:
                name = _called(self.names, self.rules)[seat]
                raise SetupError(f"{name} has no view: that hand's cards were not seen.")
        return self._view(seat)

    def sample(self, seed: int | None = None) -> matches.Match:
        """Return a match that fits, with the cards that were never seen dealt at random.

        A hand that was reshuffled, or whose points stand for some of its moves, raises
        :class:`SetupError`.
        """
        seed, match = settle_seed(seed), None
        start = partial(matches.Match.start, self.rules, seed=seed, scores=self._ledger.carried_in)
        for hand in self._hands():
            with errors_naming(self.names):
                deck, moves = sample_hand(hand, seed)
            match = match.next_hand(deck) if match else start(deck=deck, dealer=hand.dealer)
            for move in moves:
                if match.why_illegal(move):
                    raise cannot_follow(match.state, move_words(move))
                match = match.apply(move)
        assert match is not None
        return match if self.resigned is None or match.is_over else match.resign(self.resigned)

    def __str__(self) -> str:
        return f"{self._view(SPECTATOR, face_up=True)}\n\n{self.score_sheet()}"

    def __repr__(self) -> str:
        players = f" between {', '.join(printable(self.names))}" if self.names else ""
        return (
            f"<Transcript of {self.rules!r}{players}: hand {self.hand_number}, "
            f"move {self.move_count}, scores {self.scores}>"
        )

    @property
    def _deal(self) -> Deal:
        return self._current.deal

    def _hands(self) -> Iterator[SeenHand]:
        yield from self._earlier
        yield self._current

    def _view(self, seat: int | Spectator, *, face_up: bool = False) -> View | PublicView:
        """Return a view. With ``face_up``, it places every card that any seen hand holds."""
        hand, state = self._current, self._current.position(face_up)
        is_waiting = self.is_over or hand.outcome or hand.unshown or hand.lacks_upcard
        moves = state.legal_moves() if seat == state.turn and not is_waiting else ()
        log = hand.deal.log.whole()
        if log and hand.unshown:  # A plug-in's move may draw a card and show it.
            log = (*log[:-1], log[-1]._replace(cards=log[-1].cards & hand.placed))
        fields = self._match_fields()
        return view_of(state, seat, moves, log=log, move_count=self.move_count, **fields)

    def _stages(self) -> Iterator[Transcript]:
        """Yield the transcript as it stood after each deal and each entry."""
        for number, hand in enumerate(self._hands(), 1):
            earlier, ledger = self._earlier.first(number - 1), self._ledger.before(number)
            for stage in self._replayed(hand):
                yield self._ending_with(earlier, stage, ledger)

    def _choices(self, seat: int) -> Iterator[Choice]:
        for before, after in pairwise(self._stages()):
            hand, step = before._current, before.move_count
            if after.move_count > step and hand.deal.state.turn == seat and hand.hands[seat]:
                view = before.view(seat)
                if len(view.legal_moves()) > 1:
                    yield Choice(step, before.hand_number, view, after._deal.log[-1].move)

    def _replayed(self, hand: SeenHand) -> Iterator[SeenHand]:
        """Yield one of the hands as it stood after its deal, and after each entry."""
        number = hand.deal.number
        previous = self._earlier[number - 2].deal if number > 1 else None
        rules = hand.deal.state.rules
        stage = _dealt(rules, self.names, hand.dealer, hand.hands, hand.upcard, previous)
        yield stage
        for entry in hand.entries:
            yield (stage := stage.plus(entry))

    def _ending_with(self, earlier: Series[SeenHand], hand: SeenHand, ledger: Ledger) -> Transcript:
        """Return the transcript of these hands, entering the last in the ledger if it is scored."""
        if (outcome := hand.outcome) is not None:
            ledger = ledger.after(self.rules, hand.deal.number, hand.dealer, outcome)
        return Transcript(self.rules, self.names, earlier, hand, ledger, self._remarks)

    def _back_at(self, hand: SeenHand) -> Transcript:
        """Return the transcript cut off at this stage of one of its hands."""
        number, place = hand.deal.number, entry_place(self.rules.players, len(hand.entries))
        game = self._ending_with(self._earlier.first(number - 1), hand, self._ledger.before(number))
        return game._with_remarks(self._remarks.up_to(number, place, hand.deal.moves_after))

    def _with(self, hand: SeenHand) -> Transcript:
        """Return the transcript with its current hand changed."""
        if hand.outcome is self._current.outcome:
            return Transcript(
                self.rules,
                self.names,
                self._earlier,
                hand,
                self._ledger,
                self._remarks,
                self._view_fields,
            )
        return self._ending_with(self._earlier, hand, self._ledger.before(self.hand_number))

    def _with_remarks(self, remarks: Remarks) -> Transcript:
        return attrs.evolve(self, remarks=remarks)

    def _plus(self, entry: Entry) -> Transcript:
        """Add an entry that was stored. An earlier release may have checked it less."""
        if entry.move is None and entry.shown is None:
            return self._scored(entry)
        if entry.move is None:
            self._refuse_if_resigned()
        else:
            self._refuse_if_not_to_move(... if entry.seat is None else entry.seat)
        return self._with(self._current.plus(entry))

    def _scored(self, entry: Entry) -> Transcript:
        game = self
        with errors_naming(self.names):
            self._refuse_if_resigned()
            if self._current.written:
                game = self.next_hand(hands=[None] * self.rules.players)
            return game._with(game._current.scored(entry))

    def _refuse_if_not_to_move(self, seat: int | str | EllipsisType) -> None:
        hand, state = self._current, self._current.deal.state
        if seat is not ... and seat is not state.turn:  # True equals 1, but is no seat.
            named = isinstance(seat, str) and (self.names or seat.lower().startswith("seat"))
            seat = self._seat("seat", seat) if named else mover_seat(seat, len(state.hands))
        self._refuse_if_over()
        if hand.outcome:
            raise IllegalMoveError(play.say("refusal.not-dealt"), "match.deal")
        self._refuse_if_unshown()
        if hand.lacks_upcard:
            raise IllegalMoveError(say("noted.name-upcard"), "match.deal")
        if seat is not ... and seat != state.turn:
            raise not_to_move(state, seat)

    def _refuse_if_resigned(self) -> None:
        if self.resigned is not None:
            self._refuse_if_over()

    def _refuse_if_unshown(self) -> None:
        for seat in self._current.unshown:
            raise IllegalMoveError(say("noted.show-first", seat=seat), "match.deal")


class Heading(NamedTuple):
    """What is settled before a transcript's first hand."""

    rules: RuleSet
    names: tuple[str, ...]
    scores: tuple[int, ...] | None

    def deal(
        self,
        earlier: Transcript | None,
        dealer: int,
        hands: Iterable[CardsLike | None],
        upcard: Card | None,
    ) -> Transcript:
        """Start a transcript, or its next hand. The rules choose every dealer but the first."""
        if earlier:
            return earlier.next_hand(hands=hands, upcard=upcard)
        rules, names, scores = self
        return Transcript.start(
            rules, hands=hands, upcard=upcard, dealer=dealer, scores=scores, names=names
        )


def _called(names: tuple[str, ...], rules: RuleSet) -> tuple[str, ...]:
    """Return what an error calls each seat."""
    return printable(names) or seat_names(rules.players)


def _dealt(
    rules: RuleSet,
    names: tuple[str, ...],
    dealer: int,
    hands: BySeat[CardsLike | None],
    upcard: Card | str | None,
    previous: Deal | None,
) -> SeenHand:
    """Deal a hand from a caller's cards."""
    check_one_pack(rules, "A transcript")
    given = by_player("hands", hands, names, rules.players)
    seen = tuple(None if cards is None else one_pack(cards) for cards in given)
    card = None if upcard is None else min(one_pack(Card(upcard)))
    return SeenHand.dealt(rules, dealer, seen, card, previous, _called(names, rules))
