"""A hand split into melds, lay-offs and deadwood."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain, combinations

import attrs

from rummykit._cards.card import Card
from rummykit._cards.hand import NO_CARDS, CardsLike, Hand, hand_of, labels
from rummykit._checks import brief, collected
from rummykit._errors import SetupError
from rummykit._hooks import Drawable, PlainData
from rummykit._melds.meld import Meld
from rummykit._melds.rules import HasMeldRules, meld_rules_of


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


def refuse_repeats(masks: Iterable[int]) -> None:
    """Raise :class:`SetupError` if a card is in two of these groups."""
    placed = 0
    for mask in masks:
        if placed & mask:
            raise SetupError(f"{hand_of(placed & mask).label} cannot be in two places.")
        placed |= mask


def _near_melds(cards: Hand) -> list[list[Card]]:
    """Split cards into rows in which each nearly melds with the next. Rows of one come last."""
    by_rank = sorted(cards, key=lambda card: card.rank)
    rows = {card: [card] for card in by_rank}
    for gap in 1, 0, 2:  # The likeliest to meld are joined first.
        for low, high in combinations(by_rank, 2):
            near = high.rank - low.rank == gap and (not gap or low.suit == high.suit)
            left = rows[low] if rows[low][-1] is low else rows[low][::-1]
            right = rows[high] if rows[high][0] is high else rows[high][::-1]
            if near and rows[low] is not rows[high] and (left[-1], right[0]) == (low, high):
                rows.update(dict.fromkeys(joined := left + right, joined))
    each_once = [row for card, row in rows.items() if card is row[0]]
    return sorted(each_once, key=lambda row: len(row) == 1)


@attrs.frozen(kw_only=True)
class Arrangement(Drawable, PlainData):
    """Where each card of a hand goes. :func:`arrange` finds the best one.

    A card in two places, or unmatched cards with no ``deadwood``, raises :class:`SetupError`.

    >>> print(rk.arrange("5h 4h 2c Kc Kd Ks", onto=["6h 7h 8h"]))
    [K♣ K♦ K♠] lays off 5♥ 4♥; 2♣ left, deadwood 2
    """

    melds: tuple[Meld, ...] = attrs.field(default=(), converter=_melds)
    """The hand's own melds."""
    laid_off: tuple[tuple[Card, Meld], ...] = attrs.field(default=(), converter=_layoffs)
    """Each card laid off, with the meld it joins as that was first shown, in a playable order."""
    unmatched: Hand = attrs.field(default=NO_CARDS, converter=_hand)
    """The cards left over."""
    deadwood: int = attrs.Factory(_uncounted, takes_self=True)
    """What the cards left over count. It must be given if there are any."""

    def __attrs_post_init__(self) -> None:
        laid = [card._bit for card, _ in self.laid_off]
        refuse_repeats([*[meld._mask for meld in self.melds], *laid, self.unmatched._mask])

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
        return self.unmatched | melded | [card for card, _ in self.laid_off]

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

    def __str__(self) -> str:
        parts = [f"[{meld.label}]" for meld in self.melds]
        if self.laid_off:
            parts.append(f"lays off {labels(card for card, _ in self.laid_off)};")
        if not self.unmatched:
            return " ".join([*parts, "no deadwood"])
        return " ".join([*parts, f"{self.unmatched.label} left, deadwood {self.deadwood}"])


def arrangement_of(
    melds: tuple[Meld, ...], laid_off: tuple[tuple[Card, Meld], ...], unmatched: Hand, deadwood: int
) -> Arrangement:
    """Wrap parts that are known to be good. Checking them would take longer than solving."""
    shown = object.__new__(Arrangement)
    object.__setattr__(shown, "melds", melds)
    object.__setattr__(shown, "laid_off", laid_off)
    object.__setattr__(shown, "unmatched", unmatched)
    object.__setattr__(shown, "deadwood", deadwood)
    return shown
