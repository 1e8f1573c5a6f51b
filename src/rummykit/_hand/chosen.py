"""Laying the cards out as a caller describes them."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

import attrs

from rummykit._cards.card import CARDS, DECK, Card
from rummykit._cards.hand import CardsLike, Hand
from rummykit._cards.notation import BLANK, spaced_blanks
from rummykit._cards.reading import read_cards
from rummykit._cards.shuffle import shuffle
from rummykit._checks import BySeat, brief, by_seat, check_seat, collected, instance, listed, whole
from rummykit._errors import SetupError
from rummykit._hand.dealing import deal, indexes_in_order, infer, left_of_pack
from rummykit._hand.draft import Draft, lay_out
from rummykit._hand.rule_set import FINAL_PHASES, RuleSet, has_one_pack
from rummykit._hand.table_meld import TableMeld


def with_blanks(shown: Sequence[Hand], sizes: BySeat[int]) -> list[list[str]]:
    """Describe each seat's hand as the cards shown, and a ``?`` for each of the rest."""
    return [
        [*map(str, cards), *"?" * (whole("Each of hand_sizes", size, len(cards), 216) - len(cards))]
        for cards, size in zip(shown, by_seat("hand_sizes", sizes, len(shown)), strict=True)
    ]


def describe(
    rules: RuleSet,
    *,
    hands: BySeat[CardsLike],
    pile: CardsLike,
    stock: CardsLike,
    turn: int,
    seed: int,
    dealer: int | None,
    phase: str | None,
    known: BySeat[CardsLike] | None,
    known_stock: bool,
    taken: CardsLike,
    table: Iterable[TableMeld],
    aside: CardsLike,
    dropped: Iterable[int],
    extra: Hashable | Mapping[str, Any],
    upcard: Card | None = None,
) -> Draft:
    """Lay out a chosen position, checking what holds in every game."""
    players = rules.players
    turn = check_seat("turn", turn, players)
    dealer = (turn - 1) % players if dealer is None else check_seat("dealer", dealer, players)
    phases = (*rules.phases, *FINAL_PHASES)
    if phase is not None and (not isinstance(phase, str) or phase not in phases):
        raise SetupError(f"phase must be one of {', '.join(phases)}, not {brief(phase)}.")
    melds = listed_table(table)
    named = [
        read_cards(spaced_blanks(hand) if isinstance(hand, str) else hand, blanks=True)
        for hand in by_seat("hands", hands, players)
    ]
    ordered = [
        indexes_in_order("aside", aside, blanks=False),
        indexes_in_order("pile", pile, blanks=True),
        indexes_in_order("stock", stock, blanks=True),
    ]
    if upcard and not ordered[0] and rules._set_by_upcard(None) and deal(rules, DECK, 0, 0).aside:
        ordered[0] = [upcard.index]  # In this game it is a knock card.
    *held, set_aside, full_pile, full_stock = _fill_in(rules, [*named, *ordered], melds, seed)
    seen = () if known is None else by_seat("known", known, players)
    gone = {check_seat("Each of dropped", seat, players) for seat in collected("dropped", dropped)}
    if turn in gone and phase not in FINAL_PHASES:
        raise SetupError(f"Seat {turn} has dropped, so it cannot have the turn.")
    draft = lay_out(
        rules,
        hands=tuple(map(Hand, held)),
        stock=full_stock,
        pile=full_pile,
        table=melds,
        aside=set_aside,
        dropped=tuple(sorted(gone)),
        turn=turn,
        dealer=dealer,
        phase=phase or "",
        taken=_among("taken", taken, named[turn], turn),
        known=tuple(_among("known", cards, named[seat], seat) for seat, cards in enumerate(seen)),
        known_stock=instance("known_stock", known_stock, bool),
        seed=seed,
    )
    _check_table(draft)
    infer(draft)
    if isinstance(extra, Mapping | None) and rules._set_by_upcard(None):
        extra = _under_upcard(draft, upcard, ordered[1], extra or {})
    if extra is not None:
        draft.extra = _override(draft.extra, extra, rules)
        try:
            hash(draft.extra)
        except TypeError as error:
            raise SetupError(f"extra must be frozen throughout: {error}.") from None
    if draft.phase in FINAL_PHASES:
        draft._end(draft.phase)
    return draft


def _under_upcard(
    at: Draft, upcard: Card | None, pile: Sequence[int], extra: Mapping[str, Any]
) -> dict[str, Any]:
    """Add to a caller's ``extra`` what the first pile card decides, or ask which card that was."""
    taken = [card for cards in at.known for card in cards]
    # A first card that was taken is now held or, two turns later, may be back in the pile.
    thrown = [CARDS[index] for index in pile if index != BLANK]
    may_be_back = taken or (len(pile) > 2 and pile[0] != BLANK)
    cards = [*at.pile[:1], *taken, *(thrown if may_be_back else ())] or list(DECK)
    first, *others = [upcard] if upcard else at.aside[:1] or cards
    settled = {**at.rules._set_by_upcard(first), **extra}
    for other in others:
        if {**at.rules._set_by_upcard(other), **extra} != settled:
            raise SetupError(
                f"The first pile card sets this hand's limit or price, and it may have been "
                f"{first.label} or {other.label}: give upcard."
            )
    return settled


def listed_table(table: Iterable[TableMeld]) -> tuple[TableMeld, ...]:
    """Return a caller's melds."""
    return tuple(instance("Each item of table", it, TableMeld) for it in listed("table", table, 72))


def _check_table(at: Draft) -> None:
    """Refuse a meld that the game does not allow."""
    for shown in at.table:
        if not at.meld_rules.allows(shown.meld):
            raise SetupError(f"{shown.meld.label} is not a meld in {at.rules.name}.")
        check_seat("A table meld's seat", max(shown.owner, *shown.laid_by), len(at.hands))
        # Where there are wild cards, other seats may have swapped those that the owner laid.
        if shown.laid_by.count(shown.owner) < (3 if has_one_pack(at.rules) else 1):
            raise SetupError(f"The owner of {shown.meld.label} must have laid three of its cards.")


def _fill_in(
    rules: RuleSet, places: Sequence[list[int]], table: Sequence[TableMeld], seed: int
) -> list[tuple[Card, ...]]:
    """Shuffle the cards not named into the blanks, and the rest under the last place."""
    indexes = [index for place in places for index in place]
    named = [CARDS[index] for index in indexes if index != BLANK]
    left = left_of_pack(rules, named + [card for it in table for card in it.meld], "the position")
    if (over := indexes.count(BLANK) - len(left)) > 0:
        size = len(rules.pack)
        raise SetupError(f"The position has {size + over} cards; the game has {size}.")
    spare = iter(shuffle(left, seed, "position"))
    filled = [tuple(next(spare) if n == BLANK else CARDS[n] for n in place) for place in places]
    filled[-1] += tuple(spare)
    return filled


def _among(name: str, cards: CardsLike, named: list[int], seat: int) -> Hand:
    cards = Hand(cards)
    if missing := cards - [CARDS[index] for index in named if index != BLANK]:
        raise SetupError(f"{name} has {missing.label}, which is not in seat {seat}'s hand.")
    return cards


def _override(inferred: Any, given: Hashable | Mapping[str, Any], rules: RuleSet) -> Any:
    if not (isinstance(given, Mapping) and attrs.has(type(inferred))):
        return instance("extra", given, rules.extra_type)
    names = list(attrs.fields_dict(type(inferred)))
    if unknown := [name for name in given if name not in names]:
        raise SetupError(f"extra has no {brief(unknown[0])}; it has {', '.join(names)}.")
    return attrs.evolve(inferred, **given)
