"""Reading the hidden hands."""

from __future__ import annotations

import attrs

from rummykit._ai.belief import believe, likely_positions
from rummykit._ai.moves import has_ended
from rummykit._ai.policy import Style, shapes_for
from rummykit._ai.rival import rivals_of
from rummykit._cards.card import DECK, Card, CardLike
from rummykit._cards.shuffle import settle_seed
from rummykit._checks import check_seat, instance, whole
from rummykit._hand.rule_set import check_one_pack
from rummykit._hand.state import GameState, not_to_move
from rummykit._hand.text import columns
from rummykit._hand.view import View
from rummykit._hooks import Cell, Cells, Tabular
from rummykit._words.coach import say
from rummykit.coach._shared import check_seed, check_style

_CHAINS = 48


@attrs.frozen(repr=False)
class Reading(Tabular):
    """Where the cards that a seat cannot see are likely to be. Get one from :func:`read`.

    It prints, and shows in a notebook, as a grid of percentages for each other seat.

    >>> from rummykit import coach
    >>> reading = coach.read(rk.GameState.deal(rk.Gin(), seed=7).view(0))
    >>> round(sum(reading.chance(card, 1) for card in rk.DECK))
    10
    """

    _view: View
    _style: Style | None
    _chances: tuple[tuple[float, ...], ...]

    def chance(self, card: CardLike, seat: int) -> float:
        """Return the chance that a seat holds a card. It is 0 or 1 only where that is certain."""
        return self._chances[check_seat("seat", seat, len(self._chances))][Card(card).index]

    def sample(self, seed: int | None = None) -> GameState:
        """Return a playable position that fits the view, likely ones more often than others."""
        return self.samples(1, seed)[0]

    def samples(self, count: int, seed: int | None = None) -> tuple[GameState, ...]:
        """Return ``count`` such positions, up to 100,000, much faster than one at a time.

        They are drawn in groups of eight, within which the hidden hands tend to be alike.

        >>> from rummykit import coach
        >>> view = rk.GameState.deal(rk.Gin(), seed=7).view(0)
        >>> [state.view(0) == view for state in coach.read(view).samples(3)]
        [True, True, True]
        """
        count, rivals = whole("count", count, 1, 100_000), rivals_of(self._view, self._style)
        return likely_positions(self._view, rivals, settle_seed(seed), count)

    def _cells(self) -> Cells:
        seats = [seat for seat in range(len(self._chances)) if seat != self._view.seat]
        lines: list[list[Cell]] = [[say("coach.percent"), *(card.label[:-1] for card in DECK[:13])]]
        for seat in seats:
            for ace in DECK[::13]:
                suit = ace.label[-1]
                name = suit if len(seats) == 1 else say("coach.holder-suit", seat=seat, suit=suit)
                chances = self._chances[seat][ace.index : ace.index + 13]
                lines.append([name, *map(_percent, chances)])
        return lines

    def __str__(self) -> str:
        return columns([[str(cell) for cell in line] for line in self._cells()])

    def __repr__(self) -> str:
        return f"<Reading of {self._view!r}>"


def _percent(chance: float) -> str:
    if chance in (0, 1):
        return "100" if chance else "-"
    return "<1" if chance < 0.01 else str(min(round(100 * chance), 99))


def read(view: View, *, seed: int | None = None, style: Style | None = None) -> Reading:
    """Judge the hidden hands from what was taken, passed and thrown, and how long play has run.

    A seat may ask in or out of turn. ``style`` is as for :func:`advise`. A plug-in that is no
    subclass of a built-in game is read as if every deal were as likely as the next. Once the hand
    is over, it raises :class:`~rummykit.IllegalMoveError`. A game with several packs, wild cards
    or needs raises :class:`~rummykit.SetupError`.

    Seat 1 took a queen, so it is likelier to hold another than to hold a king:

    >>> from rummykit import coach
    >>> view = rk.View.from_position(
    ...     rk.Gin(), hand="As 2s 3s 7c 7d 7h 2d 3d 4h 5h", pile="Kd 8s 5c 9h", known=["", "Qh"]
    ... )
    >>> reading = coach.read(view, seed=1)
    >>> reading.chance("Qs", 1) > 2 * reading.chance("Ks", 1), reading.chance("Qh", 1)
    (True, 1.0)
    """
    check_one_pack(instance("view", view, View).rules, "The coach")
    if has_ended(view):
        raise not_to_move(view, view.seat)
    chains = believe(view, rivals_of(view, check_style(style)), check_seed(seed), _CHAINS).chains
    deals = [deal for chain in chains for deal in chain.deals]
    shapes, unseen, chances = shapes_for(view.rules.meld_rules), view.unseen, []
    for seat, size in enumerate(view.hand_sizes):
        counts = shapes.tally([deal[seat] for deal in deals])
        hidden = 0 if seat == view.seat else size - len(view.known[seat])
        # One more deal, spread evenly, so that nothing possible is called impossible.
        even = hidden / max(len(unseen), 1)
        chances.append(
            tuple(
                (count + even) / (len(deals) + 1) if card in unseen else count / len(deals)
                for card, count in zip(DECK, counts, strict=True)
            )
        )
    return Reading(view, style, tuple(chances))
