"""What cards count, which are wild, and what makes a meld."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from typing import Any, Literal, Protocol, TypeAlias, final

import attrs

from rummykit._cards.card import DECK, JOKER, Card, CardLike, Rank
from rummykit._cards.copies import ONE_EACH, ONE_PACK, every_copy, minus, pack_mask, within_pack
from rummykit._cards.hand import (
    NO_CARDS,
    CardsLike,
    Hand,
    cards_in,
    hand_of,
    mask_of,
    one_pack_mask,
)
from rummykit._cards.notation import RANKS, tidy
from rummykit._cards.wilds import is_natural
from rummykit._checks import as_int, brief, instance, listed, whole
from rummykit._errors import SetupError
from rummykit._hooks import SELDOM_SET
from rummykit._melds import kernel, wild_kernel
from rummykit._melds.listing import melds_in, openings_in
from rummykit._melds.meld import Meld, meld_of, meld_order
from rummykit._melds.needs import NEED_CODES, Need, read_needs
from rummykit._melds.readings import lengthened, read_group

Runs: TypeAlias = Literal["ace_low", "high_or_low", "wrap"]

_RUNS = {"ace_low": kernel.ACE_LOW, "high_or_low": kernel.HIGH_OR_LOW, "wrap": kernel.WRAP}
_TWO_TO_KING = (2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10)

MOST_HELD = 30
"""The most cards in a hand that has wild cards, copies or needs."""

# The tables depend on the values alone, so rules that differ in their wild rank share them.
_solver_for = functools.lru_cache(maxsize=64)(kernel.Solver)
_scale_for = functools.lru_cache(maxsize=64)(wild_kernel.Scale)
# Every knock asks, and one pack has only 589 melds.
_extensions = functools.cache(kernel.extensions)


def _thirteen_values(values: Iterable[int]) -> tuple[int, ...]:
    given = _by_rank(values) if hasattr(type(values), "keys") else listed("values", values, 13)
    checked = tuple(whole("A card's value", n, 1, 1_000_000) for n in given)
    if len(checked) != 13:
        raise SetupError(f"values needs 13 numbers, ace to king, not {len(checked)}.")
    return checked


def _by_rank(values: Any) -> list[int]:
    """Obey the labels of a mapping or a pandas series: ranks, or places from 0."""
    labels = listed("values", iter(values.keys()), 13)
    ranks = [_rank_number(label) + (0 in labels) for label in labels]
    if sorted(ranks) != [*range(1, 14)]:
        raise SetupError(f"values must be labelled once with each rank, not {brief(labels)}.")
    return [values[labels[ranks.index(rank)]] for rank in Rank]


def _rank_number(rank: object) -> int:
    """Return a rank's number, from 1 for an ace, or one that no rank has."""
    number = RANKS.get(tidy(rank), -9) + 1 if isinstance(rank, str) else as_int(rank)
    return -9 if number is None else number


def _rank(rank: Rank | str | int | None) -> Rank | None:
    if rank is None:
        return None
    if not 1 <= (number := _rank_number(rank)) <= 13:
        raise SetupError(f"wild_rank must be a rank, such as '5' or Rank.ACE, not {brief(rank)}.")
    return Rank(number)


def _number(name: str, least: int, most: int) -> Callable[[int], int]:
    return lambda number: whole(name, number, least, most)


def _option(default: object, converter: Callable[[Any], object]) -> Any:
    return attrs.field(default=default, converter=converter, metadata=SELDOM_SET)


@final
@attrs.frozen(kw_only=True, repr=False, cache_hash=True)
class MeldRules:
    """The part of a game that the solver needs. Impossible values raise :class:`SetupError`.

    So does subclassing it: the solver reads the options alone, and would ignore an override.
    :doc:`/guides/jokers` has the rules of some games with wild cards.

    >>> canasta_like = rk.MeldRules(values=[20, 20] + [5] * 5 + [10] * 6, runs="high_or_low")
    >>> rk.deadwood("Qs Ks As 2s 9d", canasta_like)
    30
    """

    values: tuple[int, ...] = attrs.field(default=(1, *_TWO_TO_KING), converter=_thirteen_values)
    """What each rank counts, from ace to king or by label, and at least 1. The default is Gin's."""
    runs: Runs = "ace_low"
    """``"ace_low"`` (A-2-3), ``"high_or_low"`` (also Q-K-A) or ``"wrap"`` (also K-A-2)."""
    packs: int = _option(1, _number("packs", 1, 4))
    """How many packs of 52 are played with, 1 to 4."""
    jokers: int = _option(0, _number("jokers", 0, 8))
    """How many jokers there are in all, 0 to 8. A joker is wild."""
    wild_rank: Rank | None = attrs.field(default=None, converter=_rank, metadata=SELDOM_SET)
    """A rank whose cards are wild too, such as ``"5"``. One that stands for itself is natural."""
    wild_value: int = _option(0, _number("wild_value", 0, 1_000_000))
    """What a wild card counts when it is unmatched, whatever its rank."""
    shortest_run: int = _option(3, _number("shortest_run", 3, 4))
    """3 or 4. No run has more than 13 cards."""
    repeat_suits: bool = _option(False, lambda flag: instance("repeat_suits", flag, bool))
    """Whether a set is any three or more of a rank. If not, it is three or four cards, wilds
    included, and its natural cards differ in suit."""
    fewest_naturals: int = _option(1, _number("fewest_naturals", 1, 3))
    """The fewest natural cards in a meld, 1 to 3."""
    most_wilds: int | None = _option(None, attrs.converters.optional(_number("most_wilds", 0, 30)))
    """The most wild cards in a meld, or ``None`` for no limit."""
    needs: tuple[Need, ...] = attrs.field(default=(), converter=read_needs, metadata=SELDOM_SET)
    """Up to four of ``"pure_run"``, ``"run"`` and ``"set"``, each to be met by a meld of its own.
    A hand that lacks one saves only its melds for the needs before that one."""

    _pack: int = attrs.field(init=False, eq=False)
    _wild_cards: int = attrs.field(init=False, eq=False)  # Every copy of each.
    _solver: kernel.Solver = attrs.field(init=False, eq=False)
    # _solver knows only the values and the runs. These two are None if that is enough.
    # To the second, every unmatched card counts 1.
    _wild: wild_kernel.WildSolver | None = attrs.field(init=False, eq=False)
    _wild_counter: wild_kernel.WildSolver | None = attrs.field(init=False, eq=False)

    def __init_subclass__(cls) -> None:
        raise SetupError(
            f"{cls.__name__} cannot subclass MeldRules, since the solver would ignore what it "
            "overrides. Make a MeldRules with the options that you need."
        )

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.runs, str) or self.runs not in _RUNS:
            choices = ", ".join(map(repr, _RUNS))
            raise SetupError(f"runs must be one of {choices}, not {brief(self.runs)}.")
        pack, rank = pack_mask(self.packs, self.jokers), self.wild_rank
        wilds = [JOKER, *(DECK[rank - 1 :: 13] if rank else ())]
        simple = pack == ONE_PACK and not rank and self.shortest_run == 3 and not self.needs
        keep = functools.partial(object.__setattr__, self)
        keep("_pack", pack)
        keep("_wild_cards", pack & every_copy(mask_of(wilds)))
        keep("_solver", _solver_for(self.values, _RUNS[self.runs]))
        keep("_wild", None if simple else self._wild_solver(self.values, self.wild_value))
        keep("_wild_counter", None if simple else self._wild_solver((1,) * 13, 1))

    def _wild_solver(self, values: tuple[int, ...], wild_value: int) -> wild_kernel.WildSolver:
        return wild_kernel.WildSolver(
            _scale_for(values),
            wild_value,
            (self.wild_rank or 0) - 1,
            _RUNS[self.runs],
            self.shortest_run,
            self.repeat_suits,
            self.fewest_naturals,
            wild_kernel.ANY_NUMBER if self.most_wilds is None else self.most_wilds,
            [NEED_CODES[need] for need in self.needs],
        )

    def _options(self) -> dict[str, Any]:
        """Return the values and the runs, and any other option that is not at its default."""
        return {
            field.name: getattr(self, field.name)
            for field in attrs.fields(MeldRules)
            if field.init and (not field.metadata or getattr(self, field.name) != field.default)
        }

    def __repr__(self) -> str:
        options = self._options()
        if self.wild_rank:
            options["wild_rank"] = str(DECK[self.wild_rank - 1])[0]
        return f"MeldRules({', '.join([f'{name}={it!r}' for name, it in options.items()])})"

    def __reduce__(self) -> tuple[object, tuple[()]]:
        return functools.partial(MeldRules, **self._options()), ()

    @classmethod
    def from_ace_value(cls, ace_value: int, *, runs: Runs = "ace_low") -> MeldRules:
        """Count pictures 10, number cards their number and the ace as given."""
        return cls(values=(ace_value, *_TWO_TO_KING), runs=runs)

    @property
    def meld_rules(self) -> MeldRules:
        """Itself, so that it can stand wherever a rule set gives the solver its rules."""
        return self

    @property
    def pack(self) -> tuple[Card, ...]:
        """Every card in play, which is :data:`DECK` once for each pack and then the jokers."""
        return DECK * self.packs + (JOKER,) * self.jokers

    def is_wild(self, card: CardLike) -> bool:
        """Say whether a card is a joker, or of the wild rank.

        >>> rk.MeldRules(wild_rank="5").is_wild("5s")
        True
        """
        card = Card(card)
        return card is JOKER or card.rank is self.wild_rank

    def value(self, cards: CardsLike) -> int:
        """Add up what a card or cards count, melded or not.

        >>> rk.StraightGin().meld_rules.value("As Kd 4c")
        25
        """
        return self._value(self._mask_of(cards))

    def _value(self, mask: int) -> int:
        if self._wild is None:
            return self._solver.value(mask)
        ordinary = [self.values[card.rank - 1] for card in cards_in(mask & ~self._wild_cards)]
        return sum(ordinary) + (mask & self._wild_cards).bit_count() * self.wild_value

    def _mask_of(self, cards: CardsLike) -> int:
        """Return the mask of cards, unless they have more copies of one than the pack has."""
        mask = cards._mask if type(cards) is Hand else mask_of(cards)
        return mask if mask <= ONE_PACK else within_pack(mask, self._pack)

    def _held(self, hand: CardsLike) -> int:
        """Return the mask of a hand that is to be searched, unless it is too big for that."""
        mask = hand._mask if type(hand) is Hand else mask_of(hand)
        if mask | self._pack != self._pack:
            within_pack(mask, self._pack)
        size = mask.bit_count()
        if size > MOST_HELD and (self.needs or mask > ONE_PACK or mask & self._wild_cards):
            raise SetupError(
                f"A hand with wild cards, copies or needs may have {MOST_HELD} cards, not {size}."
            )
        return mask

    def allows(self, meld: CardsLike) -> bool:
        """Say whether these cards are one meld. A wild card with no ``=`` may stand for anything.

        >>> rk.MeldRules().allows("Qs Ks As"), rk.MeldRules(runs="wrap").allows("Qs Ks As")
        (False, True)
        >>> rk.MeldRules(jokers=2).allows("Qs Ks Jk"), rk.MeldRules(jokers=2).allows("Qs Ks Jk=As")
        (True, False)
        """
        if self._wild is None and type(meld) is Meld and not meld._spelled:
            return kernel.is_meld(meld._mask, self._solver.runs)
        return isinstance(read_group(meld, self), list)

    def melds(self, cards: CardsLike) -> tuple[Meld, ...]:
        """List every meld that can be picked out of these cards, in a fixed order.

        Each reading of a wild card is another meld. More than 50,000 raise :class:`SetupError`.

        >>> [str(meld) for meld in rk.MeldRules().melds("4h 5h 6h 7h Ks")]
        ['4h 5h 6h', '4h 5h 6h 7h', '5h 6h 7h']
        >>> [str(meld) for meld in rk.MeldRules(jokers=1).melds("4h 5h Jk")]
        ['4h 5h Jk=6h', 'Jk=3h 4h 5h']
        """
        if self._wild:
            return tuple(melds_in(self._held(cards), self))
        held, runs = self._mask_of(cards), self._solver.runs
        found = set()
        for rank in kernel.singles(kernel.set_ranks(held)):
            found.update(kernel.sets_in(held & rank * kernel.ACES))
        for run in kernel.singles(kernel.in_runs(held, self._solver.starts)):
            card = kernel.up(run)
            while card & held & ~run:
                run |= card
                card = kernel.up(card)
                if kernel.is_meld(run, runs):
                    found.add(run)
        return tuple(sorted(map(meld_of, found), key=meld_order))

    def openings(self, cards: CardsLike) -> tuple[tuple[Meld, ...], ...]:
        """List each way to lay all the needed melds at once, each at its shortest.

        An opening has a meld for each of :attr:`needs`, in that order, and none is listed twice.
        With no needs there is one, of no melds. More than 50,000 raise :class:`SetupError`.

        >>> rules = rk.MeldRules(jokers=1, needs=["set", "run"])
        >>> rules.openings("Qc Qh Qs 5h 7h Jk 2c")
        ((Meld('Qc Qh Qs'), Meld('5h Jk=6h 7h')),)
        """
        held, needs = self._held(cards), sum([NEED_CODES[need] for need in self.needs])
        if not self._wild or not needs:
            return ((),)
        possible = self._wild.costs_at_most(held, wild_kernel.NO_BOUND - 1, needs, False)
        return tuple(openings_in(held, self)) if possible else ()

    def extensions(self, meld: CardsLike) -> Hand:
        """Return the cards, wild ones too, that would each, alone, make this meld longer.

        >>> rk.MeldRules().extensions("Jh Qh Kh")
        Hand('Th')
        """
        meld = Meld(meld)
        if self._wild is None and not meld._spelled:
            return hand_of(_extensions(meld._mask, self._solver.runs))
        others = hand_of(minus(self._pack, meld._mask))
        return Hand({card for card, _ in self.layoffs(meld, others)})

    def layoffs(
        self, meld: CardsLike, cards: CardsLike
    ) -> tuple[tuple[Card, Card | Rank | None], ...]:
        """List each way that one of these cards could join a meld, as a :class:`LayOff` is made.

        That is the card, and what it would stand for: ``None`` if it would be natural.

        >>> rk.MeldRules(jokers=2).layoffs("7h 8h 9h", "6h Kc Jk")
        ((Card('6h'), None), (Card('Jk'), Card('Th')), (Card('Jk'), Card('6h')))
        """
        meld = Meld(meld)
        self._mask_of(meld.cards)
        return tuple(
            (card, None if is_natural(card, role) else role)
            for card in cards_in(self._mask_of(cards) & ONE_EACH)
            for role, _ in lengthened(meld, card, self)
        )

    def melds_completely(self, hand: CardsLike) -> bool:
        """Say whether every need is met and every card melds, even a wild one that counts 0.

        On a big hand this is quicker than ``deadwood``.

        >>> rk.MeldRules().melds_completely("4h 5h 6h Kc Kd Ks")
        True
        """
        if self._wild_counter:
            return self._wild_counter.leaves_at_most(self._held(hand), 0)
        return self._solver.within(self._mask_of(hand), 0)

    def finishing_discards(self, hand: CardsLike) -> Hand:
        """Return, once each, the cards whose discard leaves a hand that melds completely.

        >>> rk.MeldRules(jokers=1).finishing_discards("7c 7d 7h 7s Jk")
        Hand('7c 7d 7h 7s Jk')
        """
        if (counter := self._wild_counter) is None:
            return self.discards_within(hand, 0)
        held = self._held(hand)
        if not counter.leaves_at_most(held, 1):
            return NO_CARDS
        cards = cards_in(held & ONE_EACH)
        return Hand([card for card in cards if counter.leaves_at_most(minus(held, card._bit), 0)])

    def discards_within(self, hand: CardsLike, limit: int) -> Hand:
        """Return, once each, the cards whose discard leaves deadwood of ``limit`` or less.

        >>> rk.MeldRules().discards_within("4h 5h 6h 7h", 0)
        Hand('4h 7h')
        """
        if type(limit) is not int or not 0 <= limit <= kernel.NO_BOUND:
            limit = whole("limit", limit, 0, kernel.NO_BOUND)
        if (solver := self._wild) is None:
            is_mask = type(hand) is Hand and (mask := hand._mask) <= ONE_PACK  # Saves a call.
            found = self._solver.discards_within(mask if is_mask else one_pack_mask(hand), limit)
            return hand_of(found) if found else NO_CARDS
        return self._discards_within(self._held(hand), limit, solver)

    def _discards_within(self, held: int, limit: int, solver: wild_kernel.WildSolver) -> Hand:
        """Do so for wild rules. Inside that method, these closures would slow every turn of Gin."""
        # A discard lowers the deadwood by no more than its own value.
        excess = solver.deadwood(held) - limit
        cards = [card for card in cards_in(held & ONE_EACH) if self._value(card._bit) >= excess]
        return Hand([card for card in cards if solver.within(minus(held, card._bit), limit)])


class HasMeldRules(Protocol):
    """Anything that the solver can take its rules from: a rule set, a position, a view or these."""

    @property
    def meld_rules(self) -> MeldRules:
        """What the cards count, and what makes a meld."""


def meld_rules_of(rules: HasMeldRules) -> MeldRules:
    """Return the meld rules of whatever a caller gave as ``rules``."""
    found = getattr(rules, "meld_rules", None)
    if isinstance(rules, type) or not isinstance(found, MeldRules):
        raise SetupError(
            "rules must be a rule set, such as Gin(), a position, a view or a MeldRules, "
            f"not {brief(rules)}."
        )
    return found


GIN_MELDS = MeldRules()
