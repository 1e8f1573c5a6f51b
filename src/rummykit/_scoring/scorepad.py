"""A match kept by its results alone."""

from __future__ import annotations

import enum
from collections.abc import Iterable
from typing import NamedTuple

import attrs

from rummykit._cards.card import Card
from rummykit._cards.hand import NO_CARDS
from rummykit._checks import BySeat, instance, printable, whole
from rummykit._errors import RummyError, SetupError
from rummykit._hand.dealing import check_upcard
from rummykit._hand.draft import lay_out
from rummykit._hand.outcome import Ending, Outcome
from rummykit._hand.rule_set import DEAD, OVER, RuleSet, check_rules
from rummykit._hand.state import unscored
from rummykit._hooks import Cells, Tabular
from rummykit._scoring.ledger import Ledger
from rummykit._scoring.names import by_player, check_names, errors_naming, seat_of
from rummykit._scoring.points import (
    check_ending,
    check_playing,
    check_points,
    dead_hand,
    possible_ending,
    won_hand,
)
from rummykit._scoring.scored import Scored
from rummykit._series import Series
from rummykit._words.errors import IllegalMoveError
from rummykit._words.play import say


class Entry(NamedTuple):
    """One hand as entered on a score pad: its counts, or its points. A dead hand has no seat."""

    seat: int | None = None
    deadwood: tuple[int, ...] = ()
    upcard: Card | None = None
    big_gin: bool = False
    written: int | None = None
    ending: enum.StrEnum | None = None


@attrs.frozen(repr=False)
class Scorepad(Scored, Tabular):
    """The score of a match played with real cards. Make one with :meth:`start`.

    It scores exactly as a :class:`Match` does, and like one it never changes: each entry returns
    a new pad. See :doc:`/guides/keeping-score`.

    >>> pad = rk.Scorepad.start(rk.Gin()).add(0, [4, 19]).add(1, [22, 0])
    >>> pad.scores, pad.dealer
    ((15, 47), 1)
    """

    rules: RuleSet
    """The game being scored."""
    _ledger: Ledger
    dealer: int
    """The seat that deals the next hand."""
    _entries: Series[Entry] = attrs.Factory(Series)
    names: tuple[str, ...] = ()
    """By seat, the players' names, if they were given. A name serves wherever a seat does."""

    @classmethod
    def start(
        cls,
        rules: RuleSet,
        *,
        dealer: int | str | None = None,
        scores: BySeat[int] | None = None,
        names: Iterable[str] | None = None,
    ) -> Scorepad:
        """Start a pad. The last seat deals first unless ``dealer`` says otherwise.

        ``scores`` carries on a match begun elsewhere. ``names`` is by seat, and no two may be the
        same. A game that cannot be scored without its cards (see :meth:`RuleSet.score_counts`)
        raises :class:`SetupError`.
        """
        if "score_counts" not in vars(type(check_rules(rules))):
            raise SetupError(
                f"{type(rules).__name__} may need the cards to score a hand. If it does not, "
                "give the class a score_counts method of its own."
            )
        players, names = rules.players, check_names(names, rules.players)
        first = players - 1 if dealer is None else seat_of("dealer", dealer, names, players)
        return cls(rules, Ledger.start(rules, scores, names), first, names=names)

    def add(
        self,
        seat: int | str,
        deadwood: BySeat[int | None],
        *,
        upcard: Card | str | None = None,
        big_gin: bool | None = None,
        replacing: int | None = None,
    ) -> Scorepad:
        """Enter a hand from its deadwood counts.

        Args:
            seat: Who knocked or went out.
            deadwood: By seat or by name, what was left after melds and lay-offs. A seat that sat
                the hand out has 0 or ``None``.
            upcard: The first pile card, which Oklahoma needs.
            big_gin: Whether the knock was made with no discard.
            replacing: The number of an earlier hand, from 1, that this one puts right. Its upcard
                and its ending stay unless others are given, and the later hands are entered again.

        Raises:
            IllegalMoveError: The rules forbid that knock, or the match is over, or it would now
                have ended before one of the later hands.
            SetupError: Anything else is impossible or missing.
        """
        given = by_player("deadwood", deadwood, self.names, self.rules.players)
        pad, old = self._correcting(replacing)
        counts = [0 if n is None and at not in pad._playing else n for at, n in enumerate(given)]
        seat = self._seat("seat", seat)
        checked = tuple(whole("Each deadwood count", count, 0, 10**9) for count in counts)
        if big_gin is None:
            big_gin = old.ending == Ending.BIG_GIN and not checked[seat]
        card = old.upcard if upcard is None else check_upcard(self.rules, upcard)
        entry = Entry(seat, checked, card, instance("big_gin", big_gin, bool))
        entered = pad._with(entry)
        pad._hand_rules._check_counts(checked)
        return entered._with_hands_after(replacing, self)

    def add_points(
        self,
        seat: int | str,
        points: int,
        *,
        ending: str | None = None,
        upcard: Card | str | None = None,
        replacing: int | None = None,
    ) -> Scorepad:
        """Enter a hand from its winner and its points, with any bonus and doubling but no boxes.

        ``ending``, such as ``"gin"``, decides any extra boxes; without it the hand is an ordinary
        win, unless that cannot score so much. Only ``boxes_double`` needs ``upcard``. Points that
        no cards could give raise :class:`SetupError`, with the possible range. What each of several
        losers paid is left unknown. ``replacing`` and the other errors are as for :meth:`add`.

        >>> pad = rk.Scorepad.start(rk.Gin(), names=["Ann", "Bo"]).add_points("Ann", 20)
        >>> pad.add_points("Bo", 30, ending="gin").add_points("Ann", 22, replacing=1).scores
        (22, 30)
        """
        seat, points = self._seat("seat", seat), check_points(points)
        pad, old = self._correcting(replacing)
        card = old.upcard if upcard is None else check_upcard(self.rules, upcard)
        way = check_ending(self.rules, ending) or old.ending
        way = possible_ending(pad._hand_rules, points, way, card)
        entry = Entry(seat, upcard=card, written=points, ending=way)
        return pad._with(entry)._with_hands_after(replacing, self)

    def add_dead(self, *, replacing: int | None = None) -> Scorepad:
        """Enter a hand in which nobody scored. The rest is as for :meth:`add`."""
        pad, _ = self._correcting(replacing)
        return pad._with(Entry())._with_hands_after(replacing, self)

    def without(self, hand_number: int) -> Scorepad:
        """Strike a hand out, and enter the later ones again. It raises as :meth:`add` does."""
        number = self._check_hand("hand_number", hand_number)
        return self._before(number)._with_hands_after(number, self)

    def undo(self) -> Scorepad:
        """Return the pad without its last hand. With none it raises :class:`IllegalMoveError`."""
        if not self._entries:
            raise IllegalMoveError(say("refusal.nothing-to-undo"), "match.undo")
        return self._before(len(self._entries))

    def _correcting(self, replacing: int | None) -> tuple[Scorepad, Entry]:
        """Return the pad to enter a hand on, and the entry that it replaces, with its ending."""
        if replacing is None:
            return self, Entry()
        number = self._check_hand("replacing", replacing)
        old = self._entries[number - 1]
        if old.deadwood:
            old = old._replace(ending=self._ledger.outcomes[number - 1].ending)
        return self._before(number), old

    def _check_hand(self, name: str, number: int) -> int:
        if not self._entries:
            raise SetupError(f"{name} must be a hand on the pad, but none has been entered.")
        return whole(name, number, 1, len(self._entries))

    def _before(self, number: int) -> Scorepad:
        dealer, entries = self._ledger.rows[number - 1].dealer, self._entries.first(number - 1)
        return Scorepad(self.rules, self._ledger.before(number), dealer, entries, self.names)

    def _with_hands_after(self, number: int | None, old: Scorepad) -> Scorepad:
        """Enter again the hands that follow this number on another pad."""
        if number is None:
            return self
        pad = self
        for later, entry in enumerate(old._entries.whole()[number:], number + 1):
            if pad.is_over:
                refusal = say("refusal.ended-sooner", seat=pad.winner, number=later)
                with errors_naming(self.names):
                    raise IllegalMoveError(refusal, "match.over")
            try:
                if entry.deadwood and (joined := {*pad._playing} - {*old._before(later)._playing}):
                    raise SetupError(f"seat {min(joined)} now plays it, and has no count.")
                pad = pad._with(entry)
            except RummyError as error:
                raise SetupError(f"With that change hand {later} is impossible: {error}") from None
        return pad

    @property
    def _hand_rules(self) -> RuleSet:
        """The rules of the hand that is to be entered next."""
        return self._ledger.next_rules(self.rules)

    @property
    def _playing(self) -> tuple[int, ...]:
        """The seats that play that hand."""
        return self._hand_rules._seats_in(self.dealer)

    def _with(self, entry: Entry) -> Scorepad:
        rules, entries = self.rules, self._entries.plus(entry)
        with errors_naming(self.names):
            self._refuse_if_over()
            outcome = _score(self._hand_rules, self.dealer, entry)
        ledger = self._ledger.after(rules, len(entries), self.dealer, outcome)
        next_rules = rules if ledger.is_over else ledger.next_rules(rules)
        dealer = dealer_after(next_rules, self.dealer, outcome)
        return Scorepad(rules, ledger, dealer, entries, self.names)

    def _cells(self) -> Cells:
        return self.score_sheet()._cells()

    def __str__(self) -> str:
        return str(self.score_sheet())

    def __repr__(self) -> str:
        seats = printable(self.names) or [f"seat {seat}" for seat in range(self.rules.players)]
        stage = (
            f"{seats[self.dealer]} to deal"
            if self.winner is None
            else f"won by {seats[self.winner]}"
        )
        return f"<Scorepad of {self.rules!r}: scores {self.scores}, {stage}>"


def _score(rules: RuleSet, dealer: int, entry: Entry) -> Outcome:
    seat, counts = entry.seat, entry.deadwood
    if seat is None:
        return dead_hand(rules)
    if entry.written is not None:
        return won_hand(rules, dealer, seat, entry.written, entry.ending, entry.upcard)
    playing = rules._seats_in(dealer)
    for other, count in enumerate(counts):
        if count or other == seat:
            check_playing(rules, dealer, other)
    left = tuple(count if other in playing else None for other, count in enumerate(counts))
    return rules.score_counts(seat, left, upcard=entry.upcard, big_gin=entry.big_gin)


def dealer_after(rules: RuleSet, dealer: int, outcome: Outcome) -> int:
    """Ask who deals next, of a finished position that has an outcome but no cards."""
    draft = lay_out(
        rules,
        hands=(NO_CARDS,) * rules.players,
        stock=(),
        turn=next(seat for seat in (outcome.knocker, outcome.winner, dealer) if seat is not None),
        dealer=dealer,
        phase=DEAD if outcome.ending == Ending.DEAD else OVER,
        outcome=outcome,
    )
    return rules.dealer_after(unscored(draft))
