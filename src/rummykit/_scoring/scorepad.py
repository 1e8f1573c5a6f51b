"""A match kept by its results alone."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import attrs

from rummykit._cards.card import Card
from rummykit._cards.hand import NO_CARDS
from rummykit._checks import by_seat, check_seat, instance, whole
from rummykit._errors import SetupError
from rummykit._hand.draft import lay_out
from rummykit._hand.outcome import Ending, Outcome
from rummykit._hand.rule_set import DEAD, OVER, RuleSet, check_rules
from rummykit._hand.state import unscored
from rummykit._history.series import Series
from rummykit._hooks import Tabular
from rummykit._melds.arrangement import Arrangement
from rummykit._scoring.ledger import Ledger
from rummykit._scoring.scored import Scored
from rummykit._words.errors import IllegalMoveError
from rummykit._words.play import say


class Entry(NamedTuple):
    """One hand as entered on a score pad. A dead hand has no seat."""

    seat: int | None = None
    deadwood: tuple[int, ...] = ()
    upcard: Card | None = None
    big_gin: bool = False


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

    @classmethod
    def start(
        cls, rules: RuleSet, *, dealer: int | None = None, scores: Iterable[int] | None = None
    ) -> Scorepad:
        """Start a pad. The last seat deals first unless ``dealer`` says otherwise.

        ``scores`` carries on a match begun elsewhere. A game that cannot be scored without its
        cards (see :meth:`RuleSet.score_counts`) raises :class:`SetupError`.
        """
        if "score_counts" not in vars(type(check_rules(rules))):
            raise SetupError(
                f"{type(rules).__name__} may need the cards to score a hand. If it does not, "
                "give the class a score_counts method of its own."
            )
        last = rules.players - 1
        first_dealer = last if dealer is None else check_seat("dealer", dealer, rules.players)
        return cls(rules, Ledger.start(rules, scores), first_dealer)

    def add(
        self,
        seat: int,
        deadwood: Iterable[int],
        *,
        upcard: Card | str | None = None,
        big_gin: bool = False,
    ) -> Scorepad:
        """Enter a hand.

        Args:
            seat: Who knocked or went out.
            deadwood: By seat, what was left after melds and lay-offs.
            upcard: The first pile card, which Oklahoma needs.
            big_gin: Whether the knock was made with no discard.

        Raises:
            IllegalMoveError: The rules forbid that knock, or the match is over.
            SetupError: Anything else is impossible or missing.
        """
        self._refuse_if_over()
        players = self.rules.players
        seat = check_seat("seat", seat, players)
        given = by_seat("deadwood", deadwood, players)
        counts = tuple(whole("Each deadwood count", count, 0, 10**9) for count in given)
        card, big_gin = None if upcard is None else Card(upcard), instance("big_gin", big_gin, bool)
        outcome = self.rules.score_counts(seat, counts, upcard=card, big_gin=big_gin)
        return self._with(Entry(seat, counts, card, big_gin), outcome)

    def add_dead(self) -> Scorepad:
        """Enter a hand in which nobody scored. After the match it raises as :meth:`add` does."""
        self._refuse_if_over()
        nothing = [Arrangement()] * self.rules.players
        return self._with(Entry(), Outcome(ending=Ending.DEAD, winner=None, arrangements=nothing))

    def undo(self) -> Scorepad:
        """Return the pad before its last entry. With none it raises :class:`IllegalMoveError`."""
        if not (count := len(self._entries)):
            raise IllegalMoveError(say("refusal.nothing-to-undo"), "match.undo")
        ledger, dealer = self._ledger.before(count), self._ledger.rows[-1].dealer
        return Scorepad(self.rules, ledger, dealer, self._entries.first(count - 1))

    def _with(self, entry: Entry, outcome: Outcome) -> Scorepad:
        rules, entries = self.rules, self._entries.plus(entry)
        ledger = self._ledger.after(rules, len(entries), self.dealer, outcome)
        return Scorepad(rules, ledger, dealer_after(rules, self.dealer, outcome), entries)

    def _cells(self) -> list[list[str]]:
        return self.score_sheet()._cells()

    def __str__(self) -> str:
        return str(self.score_sheet())

    def __repr__(self) -> str:
        stage = (
            f"seat {self.dealer} to deal" if self.winner is None else f"won by seat {self.winner}"
        )
        return f"<Scorepad of {self.rules!r}: scores {self.scores}, {stage}>"


def dealer_after(rules: RuleSet, dealer: int, outcome: Outcome) -> int:
    """Ask who deals next, of a finished position that has an outcome but no cards."""
    draft = lay_out(
        rules,
        hands=(NO_CARDS,) * rules.players,
        stock=(),
        turn=next(seat for seat in (outcome.knocker, outcome.winner, dealer) if seat is not None),
        dealer=dealer,
        phase=DEAD if outcome.ending == Ending.DEAD else OVER,
    )
    draft.outcome = outcome
    return rules.dealer_after(unscored(draft))
