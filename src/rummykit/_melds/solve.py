"""The solver's public functions. The searches are in kernel.py and wild_kernel.py."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from rummykit._cards.card import Card
from rummykit._cards.hand import CardsLike, Hand, cards_in, hand_of, one_pack_mask
from rummykit._cards.masks import mask_of_list
from rummykit._checks import brief, listed
from rummykit._errors import SetupError
from rummykit._melds import kernel
from rummykit._melds.arrangement import Arrangement, arrangement_of
from rummykit._melds.meld import Meld, meld_of, meld_order
from rummykit._melds.readings import read_group
from rummykit._melds.rules import GIN_MELDS, HasMeldRules, MeldRules, meld_rules_of
from rummykit._melds.wild_solve import best_arrangement, own_arrangement, tied_arrangements
from rummykit._words import notation, play
from rummykit._words.errors import NotationError

_NO_MELDS = ()
_gin_deadwood = GIN_MELDS._solver.deadwood


def deadwood(hand: CardsLike, rules: HasMeldRules = GIN_MELDS) -> int:
    """Return the least deadwood of exactly these cards; no discard is implied.

    ``rules`` is a rule set, a position, a view or a :class:`MeldRules`; the default is Gin's. Text
    that is not cards, or more copies of a card than the pack has, raises :class:`NotationError`.
    A hand with wild cards, copies or needs may have up to 30 cards, and any other up to 52.

    >>> rk.deadwood("As 5d 6d 7d"), rk.deadwood("As 5d 6d 7d", rk.StraightGin())
    (1, 11)
    """
    # Fast paths for the commonest calls. Checking for one pack costs nothing in the kernel.
    try:
        if rules is GIN_MELDS:
            if type(hand) is Hand:
                return _gin_deadwood(hand._mask)
            if type(hand) is list:
                return _gin_deadwood(mask_of_list(hand))
        melds = rules if type(rules) is MeldRules else meld_rules_of(rules)
        if melds._wild is None:
            return melds._solver.deadwood(hand._mask if type(hand) is Hand else one_pack_mask(hand))
    except OverflowError:
        one_pack_mask(hand)  # It names the card.
        raise
    return melds._wild.deadwood(melds._held(hand))


def arrange(
    hand: CardsLike,
    rules: HasMeldRules = GIN_MELDS,
    *,
    onto: Iterable[CardsLike] = _NO_MELDS,
    melds: Iterable[CardsLike] | None = None,
) -> Arrangement:
    """Return an arrangement with the least deadwood, always the same one, with runs whole.

    Under rules with wild cards, copies or needs, it is the one among those that lacks the fewest
    needs, and then leaves the fewest cards.

    ``onto`` is other players' melds that cards may be laid off on. Melds and lay-offs are chosen
    together. One there that the rules forbid, or a card in two places, raises :class:`SetupError`.
    So does ``onto`` itself under rules with wild cards, copies, needs or ``shortest_run=4``.

    ``melds`` is the player's own grouping, which is counted as it stands, best or not. Wild cards
    with no ``=`` are read as is best for the player. A group that is no meld in this game, or has a
    card that is not held or is used twice, raises :class:`NotationError`, whose ``message`` says
    which and why, and can be translated.

    >>> best = rk.arrange("A♠ 2♠ 3♠ 7c 7d 9D 10D JD kc 4h")
    >>> best.melds, best.deadwood
    ((Meld('9d Td Jd'), Meld('As 2s 3s')), 28)
    >>> rk.arrange("5h 2c", onto=["6h 7h 8h"]).laid_off
    ((Card('5h'), Meld('6h 7h 8h')),)
    >>> print(rk.arrange("7c 7d 7h 8h 9h", melds=["7c 7d 7h"]))
    [7♣ 7♦ 7♥] 8♥ 9♥ left, deadwood 17
    """
    meld_rules = meld_rules_of(rules)
    cards = meld_rules._held(hand) if meld_rules._wild else one_pack_mask(hand)
    shown = () if onto is _NO_MELDS else _shown_melds(onto, cards, meld_rules)
    if melds is not None:
        groups = _own_groups(melds, cards, meld_rules)
        if meld_rules._wild:
            return own_arrangement(cards, groups, meld_rules)
        return _counted(cards, tuple([readings[0] for readings in groups]), shown, meld_rules)
    if meld_rules._wild:
        return best_arrangement(cards, meld_rules, meld_rules._wild)
    solver = meld_rules._solver
    if not shown and solver.stranded(cards) == solver.value(cards):
        return _counted(cards, (), (), meld_rules)  # Nothing melds, so there is nothing to search.
    return next(_optima(cards, meld_rules, shown))


def arrangements(hand: CardsLike, rules: HasMeldRules = GIN_MELDS) -> Iterator[Arrangement]:
    """Yield every arrangement that ties for the least deadwood, lazily, with runs whole.

    Under rules with wild cards, copies or needs, a tie also lacks as few needs and leaves as few
    cards as :func:`arrange` does. Each reading of a wild card is another, so the limit on
    :meth:`MeldRules.melds` holds here too.

    >>> for tie in rk.arrangements("7c 7d 7s 7h 8h 9h Th"):
    ...     print(tie)
    [7♣ 7♦ 7♥ 7♠] [8♥ 9♥ 10♥] no deadwood
    [7♣ 7♦ 7♠] [7♥ 8♥ 9♥ 10♥] no deadwood
    """
    melds = meld_rules_of(rules)
    if melds._wild:
        return tied_arrangements(melds._held(hand), melds, melds._wild)
    return _optima(one_pack_mask(hand), melds, ())


def _groups(name: str, groups: Iterable[CardsLike]) -> tuple[CardsLike, ...]:
    if isinstance(groups, Meld | Hand | str):
        raise SetupError(f"{name} must be a list of melds: write {name}=[{brief(str(groups))}].")
    return listed(name, groups, 17)


def _own_groups(groups: Iterable[CardsLike], held: int, rules: MeldRules) -> list[list[Meld]]:
    """Return the readings of each of a player's groups, or an error that can be shown to them."""
    found = []
    for group in _groups("melds", groups):
        if not isinstance(readings := read_group(group, rules), list):
            raise NotationError(readings)
        found.append(readings)
    used = hand_of(rules._mask_of([card for readings in found for card in readings[0]]))
    if extra := used - hand_of(held):
        if not_held := Hand({card for card in extra if not held & card._bit}):
            raise NotationError(play.say("refusal.not-held", cards=not_held))
        card = min(extra)
        count, most = used.count(card), hand_of(held).count(card)
        raise NotationError(notation.say("notation.overused", card=card, count=count, most=most))
    return found


def _shown_melds(onto: Iterable[CardsLike], held: int, rules: MeldRules) -> tuple[Meld, ...]:
    melds = tuple(map(Meld, _groups("onto", onto)))
    if melds and rules._wild:
        raise SetupError(
            "onto= cannot be used under rules with wild cards, copies, needs or shortest_run=4. "
            "MeldRules.layoffs lists the cards that could join a meld."
        )
    for meld in melds:
        if not rules.allows(meld):
            raise SetupError(f"{meld.label} is not a meld when runs is {rules.runs!r}.")
        if held & meld._mask:
            raise SetupError(f"{hand_of(held & meld._mask).label} cannot be in two places.")
        held |= meld._mask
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
