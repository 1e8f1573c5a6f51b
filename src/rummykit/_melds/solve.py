"""The solver's public functions. The search is in kernel.py."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from rummykit._cards.card import Card
from rummykit._cards.copies import ONE_PACK
from rummykit._cards.hand import CardsLike, Hand, cards_in, hand_of, one_pack_mask
from rummykit._cards.masks import mask_of_list
from rummykit._checks import brief, listed
from rummykit._errors import SetupError
from rummykit._melds import kernel
from rummykit._melds.arrangement import Arrangement, arrangement_of, refuse_repeats
from rummykit._melds.meld import Meld, meld_of, meld_order
from rummykit._melds.rules import GIN_MELDS, HasMeldRules, MeldRules, meld_rules_of
from rummykit._words import notation, play
from rummykit._words.errors import NotationError

_NO_MELDS = ()
_gin_deadwood = GIN_MELDS._solver.deadwood


def deadwood(hand: CardsLike, rules: HasMeldRules = GIN_MELDS) -> int:
    """Return the least deadwood of exactly these cards, 0 to 52 of them; no discard is implied.

    ``rules`` is a rule set or a :class:`MeldRules`; the default is Gin's. Text that is not cards
    raises :class:`NotationError`.

    >>> rk.deadwood("As 5d 6d 7d"), rk.deadwood("As 5d 6d 7d", rk.StraightGin())
    (1, 11)
    """
    if rules is GIN_MELDS:  # A fast path for the commonest calls.
        if type(hand) is Hand and (mask := hand._mask) <= ONE_PACK:
            return _gin_deadwood(mask)
        if type(hand) is list and (mask := mask_of_list(hand)) <= ONE_PACK:
            return _gin_deadwood(mask)
    return meld_rules_of(rules)._solver.deadwood(one_pack_mask(hand))


def arrange(
    hand: CardsLike,
    rules: HasMeldRules = GIN_MELDS,
    *,
    onto: Iterable[CardsLike] = _NO_MELDS,
    melds: Iterable[CardsLike] | None = None,
) -> Arrangement:
    """Return an arrangement with the least deadwood, always the same one, with runs whole.

    ``onto`` is other players' melds that cards may be laid off on. Melds and lay-offs are chosen
    together. One there that the rules forbid, or a card in two places, raises :class:`SetupError`.

    ``melds`` is the player's own grouping, which is counted as it stands, best or not. A group that
    is no meld in this game, or has a card that is not held or is used twice, raises
    :class:`NotationError`, whose ``message`` can be translated.

    >>> best = rk.arrange("A♠ 2♠ 3♠ 7c 7d 9D 10D JD kc 4h")
    >>> best.melds, best.deadwood
    ((Meld('9d Td Jd'), Meld('As 2s 3s')), 28)
    >>> rk.arrange("5h 2c", onto=["6h 7h 8h"]).laid_off
    ((Card('5h'), Meld('6h 7h 8h')),)
    >>> print(rk.arrange("7c 7d 7h 8h 9h", melds=["7c 7d 7h"]))
    [7♣ 7♦ 7♥] 8♥ 9♥ left, deadwood 17
    """
    meld_rules, cards = meld_rules_of(rules), one_pack_mask(hand)
    shown = () if onto is _NO_MELDS else _shown_melds(onto, cards, meld_rules)
    solver = meld_rules._solver
    if melds is None and not shown and solver.stranded(cards) == solver.value(cards):
        return _counted(cards, (), (), meld_rules)  # Nothing melds, so there is nothing to search.
    if melds is None:
        return next(_optima(cards, meld_rules, shown))
    return _counted(cards, _own_melds(melds, cards, meld_rules), shown, meld_rules)


def arrangements(hand: CardsLike, rules: HasMeldRules = GIN_MELDS) -> Iterator[Arrangement]:
    """Yield every arrangement that ties for the least deadwood, lazily, with runs whole.

    >>> for tie in rk.arrangements("7c 7d 7s 7h 8h 9h Th"):
    ...     print(tie)
    [7♣ 7♦ 7♥ 7♠] [8♥ 9♥ 10♥] no deadwood
    [7♣ 7♦ 7♠] [7♥ 8♥ 9♥ 10♥] no deadwood
    """
    return _optima(one_pack_mask(hand), meld_rules_of(rules), ())


def _read_melds(name: str, melds: Iterable[CardsLike]) -> tuple[Meld, ...]:
    if isinstance(melds, Meld | Hand | str):
        raise SetupError(f"{name} must be a list of melds: write {name}=[{brief(str(melds))}].")
    return tuple(map(Meld, listed(name, melds, 17)))


def _own_melds(groups: Iterable[CardsLike], held: int, rules: MeldRules) -> tuple[Meld, ...]:
    """Check a player's grouping, with errors that can be shown to them."""
    melds = _read_melds("melds", groups)
    if missing := hand_of(one_pack_mask([card for meld in melds for card in meld]) & ~held):
        raise NotationError(play.say("refusal.not-held", cards=missing))
    for meld in melds:
        if not rules._allows(meld._mask):
            code = "notation.ace-low" if rules.runs == "ace_low" else "notation.no-wrap"
            raise NotationError(notation.say(code, cards=meld))
    return melds


def _shown_melds(onto: Iterable[CardsLike], held: int, rules: MeldRules) -> tuple[Meld, ...]:
    melds = _read_melds("onto", onto)
    for meld in melds:
        if not rules._allows(meld._mask):
            raise SetupError(f"{meld.label} is not a meld when runs is {rules.runs!r}.")
    refuse_repeats([held, *(meld._mask for meld in melds)])
    return melds


def _optima(cards: int, rules: MeldRules, onto: tuple[Meld, ...]) -> Iterator[Arrangement]:
    """Yield each best arrangement once."""
    fixed = high = spare = 0
    for meld in onto:
        if meld.is_set:
            spare |= kernel.lowest_rank(meld._mask)
        else:
            fixed |= meld._mask
            high |= meld._mask & meld._mask >> 12 & kernel.ACES  # An ace in a run with its king.
    seen = set()
    for masks in rules._solver.optima(cards, fixed, high, spare):
        melds = tuple(sorted(map(meld_of, masks), key=meld_order))
        if melds not in seen:
            seen.add(melds)
            yield _counted(cards, melds, onto, rules)


def _counted(
    cards: int, melds: tuple[Meld, ...], onto: tuple[Meld, ...], rules: MeldRules
) -> Arrangement:
    """Return the arrangement that has these melds."""
    left = cards - sum([meld._mask for meld in melds])
    laid_off, left = _lay_off(left, onto, rules) if onto else ((), left)
    return arrangement_of(melds, laid_off, hand_of(left), rules._solver.value(left))


def _lay_off(
    left: int, onto: tuple[Meld, ...], rules: MeldRules
) -> tuple[tuple[tuple[Card, Meld], ...], int]:
    """Lay off all that will go. Runs come first: a card there may make room for another."""
    laid = []
    for meld in sorted(onto, key=lambda meld: meld.is_set):
        grown = meld._mask
        while fits := rules.extensions(meld_of(grown))._mask & left:
            card = cards_in(fits)[0]
            laid.append((card, meld))
            grown |= card._bit
            left ^= card._bit
    return tuple(laid), left
