"""A hand split into melds, lay-offs and deadwood."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain, combinations

import attrs

from rummykit._cards.card import JOKER, Card
from rummykit._cards.hand import NO_CARDS, CardsLike, Hand, labels
from rummykit._checks import brief, collected
from rummykit._errors import SetupError
from rummykit._hooks import SELDOM_SET, Drawable, PlainData
from rummykit._melds.meld import Meld
from rummykit._melds.needs import Need, read_needs, serves
from rummykit._melds.rules import HasMeldRules, meld_rules_of
from rummykit._words.message import Message, series
from rummykit._words.notation import say


def _melds(melds: Iterable[CardsLike]) -> tuple[Meld, ...]:
    return tuple(map(Meld, collected("melds", melds)))


def _layoffs(pairs: Iterable[tuple[Card | str, CardsLike]]) -> tuple[tuple[Card, Meld], ...]:
    layoffs = []
    for pair in collected("laid_off", pairs):
        if not isinstance(pair, Iterable) or len(both := collected("laid_off", pair)) != 2:
            raise SetupError(f"laid_off is pairs of a card and a meld, not {brief(pair)}.")
        layoffs.append((Card(both[0]), Meld(both[1])))
    return tuple(layoffs)


def _hand(cards: CardsLike) -> Hand:
    return Hand(cards)


def _uncounted(shown: Arrangement) -> int:
    if shown.unmatched:
        raise SetupError(
            f"No deadwood was given for {shown.unmatched.label}, and only the rules can say what "
            "that counts. Give deadwood=, or use arrange or Arrangement.from_unmelded."
        )
    return 0


def _near_melds(hand: Hand) -> list[list[Card]]:
    """Split cards into rows in which each nearly melds with the next. Rows of one come last."""
    cards = sorted((card for card in hand if not card.is_joker), key=lambda card: card.rank)
    rows = [[at] for at in range(len(cards))]  # By its place in cards, the row of each.
    for gap in 1, 0, 2:  # The likeliest to meld are joined first.
        for (i, low), (j, high) in combinations(enumerate(cards), 2):
            near = high.rank - low.rank == gap and (not gap or low.suit == high.suit)
            left = rows[i] if rows[i][-1] == i else rows[i][::-1]
            right = rows[j] if rows[j][0] == j else rows[j][::-1]
            if near and rows[i] is not rows[j] and (left[-1], right[0]) == (i, j):
                for at in (joined := left + right):
                    rows[at] = joined
    each_once = [[cards[at] for at in row] for first, row in enumerate(rows) if first == row[0]]
    return [*sorted(each_once, key=lambda row: len(row) == 1), [JOKER] * hand.count(JOKER)]


@attrs.frozen(kw_only=True, repr=False)
class Arrangement(Drawable, PlainData):
    """Where each card of a hand goes. :func:`arrange` finds the best one.

    Unmatched cards with no ``deadwood`` raise :class:`SetupError`.

    >>> print(rk.arrange("5h 4h 2c Kc Kd Ks", onto=["6h 7h 8h"]))
    [K♣ K♦ K♠] lays off 5♥ 4♥; 2♣ left, deadwood 2
    """

    melds: tuple[Meld, ...] = attrs.field(default=(), converter=_melds)
    """The hand's own melds. If a need is missing, only those that count all the same."""
    laid_off: tuple[tuple[Card, Meld], ...] = attrs.field(default=(), converter=_layoffs)
    """Each card laid off, with the meld it joins as that was first shown, in a playable order."""
    unmatched: Hand = attrs.field(default=NO_CARDS, converter=_hand)
    """The cards left over."""
    deadwood: int = attrs.Factory(_uncounted, takes_self=True)
    """What the cards left over count. It must be given if there are any."""
    missing: tuple[Need, ...] = attrs.field(default=(), converter=read_needs, metadata=SELDOM_SET)
    """The rules' :attr:`~MeldRules.needs`, from the first that it does not meet on."""

    @classmethod
    def from_unmelded(cls, hand: CardsLike, rules: HasMeldRules) -> Arrangement:
        """Count every card as deadwood, for a game in which melds still held save nothing.

        >>> rk.Arrangement.from_unmelded("4h 5h 6h", rk.Gin()).deadwood
        15
        """
        hand = Hand(hand)
        return cls(unmatched=hand, deadwood=meld_rules_of(rules).value(hand))

    @property
    def cards(self) -> Hand:
        """Every card of the hand, wherever it went."""
        melded = [card for meld in self.melds for card in meld]
        return self.unmatched + melded + [card for card, _ in self.laid_off]

    @property
    def ordered(self) -> tuple[Card, ...]:
        """Its cards as a player would hold them, for a sort button.

        First come the melds and any lay-offs. Then come cards that nearly meld, side by side: a
        pair, or two of a suit with at most one rank between, the ace being low. The rest are last.

        >>> print(*rk.arrange("Kc 4h 9s 7d 2c 5h 7c 7s 9c").ordered)
        7c 7d 7s 4h 5h 9c 9s 2c Kc
        """
        placed = [*chain(*self.melds), *(card for card, _ in self.laid_off)]
        return (*placed, *chain(*_near_melds(self.unmatched)))

    def __repr__(self) -> str:
        missing = f", missing={self.missing!r}" if self.missing else ""
        return (
            f"Arrangement(melds={self.melds!r}, laid_off={self.laid_off!r}, "
            f"unmatched={self.unmatched!r}, deadwood={self.deadwood!r}{missing})"
        )

    def __str__(self) -> str:
        parts = [f"[{meld.label}]" for meld in self.melds]
        if self.laid_off:
            parts.append(f"lays off {labels(card for card, _ in self.laid_off)};")
        left = f"{self.unmatched.label} left, deadwood {self.deadwood}"
        text = " ".join([*parts, left if self.unmatched else "no deadwood"])
        return f"{text}; {lacking(self)}" if self.missing else text


def lacking(shown: Arrangement) -> Message:
    """Say which needs an arrangement lacks. With a run in sight, it lacks "another run"."""
    had: set[str] = {need for need in shown.missing if any(serves(it, need) for it in shown.melds)}
    needs = []
    for need in shown.missing:
        needs.append(say(f"need.{'another-' if need in had else ''}{need}"))
        had |= {need, need.removeprefix("pure_")}
    return say("need.lacks", needs=series(needs, "and"))


def arrangement_of(
    melds: tuple[Meld, ...],
    laid_off: tuple[tuple[Card, Meld], ...],
    unmatched: Hand,
    deadwood: int,
    missing: tuple[Need, ...] = (),
) -> Arrangement:
    """Wrap parts that are known to be good. Checking them would take longer than solving."""
    shown = object.__new__(Arrangement)
    object.__setattr__(shown, "melds", melds)
    object.__setattr__(shown, "laid_off", laid_off)
    object.__setattr__(shown, "unmatched", unmatched)
    object.__setattr__(shown, "deadwood", deadwood)
    object.__setattr__(shown, "missing", missing)
    return shown
