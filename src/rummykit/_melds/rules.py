"""What cards count and where runs may go."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import Literal, Protocol, TypeAlias, final

import attrs

from rummykit._cards.hand import NO_CARDS, CardsLike, Hand, hand_of, one_pack_mask
from rummykit._checks import brief, listed, whole
from rummykit._errors import SetupError
from rummykit._melds import kernel
from rummykit._melds.meld import Meld, meld_of, meld_order

Runs: TypeAlias = Literal["ace_low", "high_or_low", "wrap"]

_RUNS = {"ace_low": kernel.ACE_LOW, "high_or_low": kernel.HIGH_OR_LOW, "wrap": kernel.WRAP}
_TWO_TO_KING = (2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10)

_solver_for = functools.lru_cache(maxsize=64)(kernel.Solver)


def _thirteen_values(values: Iterable[int]) -> tuple[int, ...]:
    checked = tuple(whole("A card's value", n, 1, 1_000_000) for n in listed("values", values, 13))
    if len(checked) != 13:
        raise SetupError(f"values needs 13 numbers, ace to king, not {len(checked)}.")
    return checked


@final
@attrs.frozen(kw_only=True)
class MeldRules:
    """The part of a game that the solver needs. Impossible values raise :class:`SetupError`.

    So does subclassing it: the solver reads the options alone, and would ignore an override.

    >>> canasta_like = rk.MeldRules(values=[20, 20] + [5] * 5 + [10] * 6, runs="high_or_low")
    >>> rk.deadwood("Qs Ks As 2s 9d", canasta_like)
    30
    """

    values: tuple[int, ...] = attrs.field(default=(1, *_TWO_TO_KING), converter=_thirteen_values)
    """What each rank counts, from ace to king. Each is 1 or more. The default is Gin's."""
    runs: Runs = "ace_low"
    """``"ace_low"`` (A-2-3), ``"high_or_low"`` (also Q-K-A) or ``"wrap"`` (also K-A-2)."""
    _solver: kernel.Solver = attrs.field(init=False, eq=False, repr=False)

    def __init_subclass__(cls) -> None:
        raise SetupError(
            f"{cls.__name__} cannot subclass MeldRules, since the solver would ignore what it "
            "overrides. Make a MeldRules with the options that you need."
        )

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.runs, str) or self.runs not in _RUNS:
            choices = ", ".join(map(repr, _RUNS))
            raise SetupError(f"runs must be one of {choices}, not {brief(self.runs)}.")
        object.__setattr__(self, "_solver", _solver_for(self.values, _RUNS[self.runs]))

    def __reduce__(self) -> tuple[object, tuple[()]]:
        return functools.partial(MeldRules, values=self.values, runs=self.runs), ()

    @classmethod
    def from_ace_value(cls, ace_value: int, *, runs: Runs = "ace_low") -> MeldRules:
        """Count pictures 10, number cards their number and the ace as given."""
        return cls(values=(ace_value, *_TWO_TO_KING), runs=runs)

    @property
    def meld_rules(self) -> MeldRules:
        """Itself, so that it can stand wherever a rule set gives the solver its rules."""
        return self

    def value(self, cards: CardsLike) -> int:
        """Add up what a card or cards count, melded or not.

        >>> rk.StraightGin().meld_rules.value("As Kd 4c")
        25
        """
        return self._solver.value(one_pack_mask(cards))

    def allows(self, meld: CardsLike) -> bool:
        """Say whether these cards are one meld under these rules.

        >>> rk.MeldRules().allows("Qs Ks As"), rk.MeldRules(runs="wrap").allows("Qs Ks As")
        (False, True)
        """
        return self._allows(one_pack_mask(meld))

    def _allows(self, mask: int) -> bool:
        return kernel.is_meld(mask, self._solver.runs)

    def melds(self, cards: CardsLike) -> tuple[Meld, ...]:
        """List every meld that can be picked out of these cards, in a fixed order.

        >>> [str(meld) for meld in rk.MeldRules().melds("4h 5h 6h 7h Ks")]
        ['4h 5h 6h', '4h 5h 6h 7h', '5h 6h 7h']
        """
        held = one_pack_mask(cards)
        found = set()
        for rank in kernel.singles(kernel.set_ranks(held)):
            found.update(kernel.sets_in(held & rank * kernel.ACES))
        for run in kernel.singles(kernel.in_runs(held, self._solver.starts)):
            card = kernel.up(run)
            while card & held & ~run:
                run |= card
                card = kernel.up(card)
                if self._allows(run):
                    found.add(run)
        return tuple(sorted(map(meld_of, found), key=meld_order))

    def extensions(self, meld: CardsLike) -> Hand:
        """Return the cards that would each, alone, make this meld longer.

        >>> rk.MeldRules().extensions("Jh Qh Kh")
        Hand('Th')
        """
        return hand_of(kernel.extensions(Meld(meld)._mask, self._solver.runs))

    def melds_completely(self, hand: CardsLike) -> bool:
        """Say whether every card can be melded. On a big hand this is quicker than ``deadwood``.

        >>> rk.MeldRules().melds_completely("4h 5h 6h Kc Kd Ks")
        True
        """
        return self._solver.within(one_pack_mask(hand), 0)

    def discards_within(self, hand: CardsLike, limit: int) -> Hand:
        """Return the cards whose discard leaves deadwood of ``limit`` or less.

        >>> rk.MeldRules().discards_within("4h 5h 6h 7h", 0)
        Hand('4h 7h')
        """
        if type(limit) is not int or not 0 <= limit <= kernel.NO_BOUND:
            limit = whole("limit", limit, 0, kernel.NO_BOUND)
        found = self._solver.discards_within(one_pack_mask(hand), limit)
        return hand_of(found) if found else NO_CARDS


class HasMeldRules(Protocol):
    """Anything that the solver can take its rules from: a rule set, or bare meld rules."""

    @property
    def meld_rules(self) -> MeldRules:
        """The card values and the kind of runs."""


def meld_rules_of(rules: HasMeldRules) -> MeldRules:
    """Return the meld rules of whatever a caller gave as ``rules``."""
    found = getattr(rules, "meld_rules", None)
    if isinstance(rules, type) or not isinstance(found, MeldRules):
        raise SetupError(
            f"rules must be a rule set, such as Gin(), or a MeldRules, not {brief(rules)}."
        )
    return found


GIN_MELDS = MeldRules()
