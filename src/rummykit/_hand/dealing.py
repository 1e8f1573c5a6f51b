"""Laying the cards out: from a deck, or as a caller describes them."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from typing import Any

import attrs

from rummykit._cards.card import DECK, Card
from rummykit._cards.hand import ALL_CARDS, CardsLike, Hand, hand_of, labels
from rummykit._cards.notation import BLANK
from rummykit._cards.reading import read_cards
from rummykit._cards.shuffle import shuffle
from rummykit._checks import BySeat, brief, by_seat, check_seat, collected, instance, listed, whole
from rummykit._errors import SetupError
from rummykit._hand.draft import Draft, lay_out
from rummykit._hand.rule_set import FINAL_PHASES, RuleSet, deal_sizes, seats_dealt
from rummykit._hand.table_meld import TableMeld


def _indexes_in_order(name: str, cards: CardsLike, *, blanks: bool) -> list[int]:
    if isinstance(cards, Set | Hand) and len(cards) > 1:
        raise SetupError(f"{name} has an order, so give it as text or a list, not a set.")
    return read_cards(cards, blanks=blanks)


def in_order(name: str, cards: CardsLike) -> tuple[Card, ...]:
    """Return a caller's cards, whose order matters."""
    return tuple(DECK[index] for index in _indexes_in_order(name, cards, blanks=False))


def with_blanks(shown: Sequence[Hand], sizes: BySeat[int]) -> list[list[str]]:
    """Describe each seat's hand as the cards shown, and a ``?`` for each of the rest."""
    return [
        [*map(str, cards), *"?" * (whole("Each of hand_sizes", size, len(cards), 52) - len(cards))]
        for cards, size in zip(shown, by_seat("hand_sizes", sizes, len(shown)), strict=True)
    ]


def _refuse_repeats(indexes: Iterable[int], where: str) -> None:
    if twice := [DECK[n] for n, count in Counter(indexes).items() if count > 1 and n != BLANK]:
        raise SetupError(f"{labels(twice)} appears more than once in {where}; there is one pack.")


def check_deck(deck: CardsLike) -> tuple[Card, ...]:
    """Return a caller's deck, if it is the 52 cards."""
    indexes = _indexes_in_order("deck", deck, blanks=False)
    _refuse_repeats(indexes, "the deck")
    cards = tuple(DECK[index] for index in indexes)
    if len(cards) != 52:
        missing = (ALL_CARDS - cards).label
        raise SetupError(f"The deck has {len(cards)} cards, not 52; it lacks {missing}.")
    return cards


def deal(rules: RuleSet, deck: tuple[Card, ...], dealer: int | None, seed: int) -> Draft:
    """Deal a hand, ready for its first move. ``seed`` orders any reshuffle."""
    draft = hand_out(rules, deck, dealer, seed)
    rules.begin(draft)
    _infer(draft)
    return draft


def hand_out(rules: RuleSet, deck: tuple[Card, ...], dealer: int | None, seed: int) -> Draft:
    """Give each seat its cards, one at a time, starting on the dealer's left."""
    players = rules.players
    dealer = players - 1 if dealer is None else check_seat("dealer", dealer, players)
    order, masks = dealing_order(rules, dealer), [0] * players
    if len(order) > 51:
        raise SetupError(f"One pack cannot give {players} players {len(order)} cards in all.")
    for seat, card in zip(order, deck, strict=False):
        masks[seat] |= card._bit
    hands, stock = tuple(map(hand_of, masks)), deck[len(order) :]
    return lay_out(rules, hands=hands, stock=stock, turn=order[0], dealer=dealer, seed=seed)


def dealing_order(rules: RuleSet, dealer: int) -> tuple[int, ...]:
    """Return the seat that gets each card of a deal."""
    return _round_the_table(deal_sizes(rules, dealer), dealer)


@functools.lru_cache(maxsize=256)
def _round_the_table(sizes: tuple[int, ...], dealer: int) -> tuple[int, ...]:
    seats = seats_dealt(sizes, dealer)
    return tuple(seat for held in range(max(sizes)) for seat in seats if held < sizes[seat])


def _infer(draft: Draft) -> None:
    rules = draft.rules
    rules.infer(draft)
    if not draft.phase:
        dealt = rules.cards_dealt(draft.turn, draft.dealer)
        draft.phase = "discard" if len(draft.hand) > dealt else "draw"
    if not isinstance(draft.extra, rules.extra_type):
        raise SetupError(
            f"{type(rules).__name__} starts with an extra of {brief(draft.extra)}, but its "
            f"extra_type is {rules.extra_type.__name__}: set one in infer, and declare its type."
        )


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
    melds = check_table(table, rules)
    named = [read_cards(hand, blanks=True) for hand in by_seat("hands", hands, players)]
    ordered = [
        _indexes_in_order("aside", aside, blanks=False),
        _indexes_in_order("pile", pile, blanks=True),
        _indexes_in_order("stock", stock, blanks=True),
    ]
    if upcard and not ordered[0] and rules._set_by_upcard(None) and deal(rules, DECK, 0, 0).aside:
        ordered[0] = [upcard.index]  # In this game it is a knock card.
    *held, set_aside, full_pile, full_stock = _fill_in([*named, *ordered], melds, seed)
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
    _infer(draft)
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
    thrown = [DECK[index] for index in pile if index != BLANK]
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


def check_table(table: Iterable[TableMeld], rules: RuleSet) -> tuple[TableMeld, ...]:
    """Return a caller's melds, if the game allows each."""
    melds = listed("table", table, 17)
    for shown in melds:
        instance("Each item of table", shown, TableMeld)
        if not rules.meld_rules.allows(shown.meld):
            raise SetupError(f"{shown.meld.label} is not a meld in {rules.name}.")
        check_seat("A table meld's seat", max(shown.laid_by), rules.players)
        if shown.laid_by.count(shown.owner) < 3:
            raise SetupError(f"The owner of {shown.meld.label} must have laid three of its cards.")
    return melds


def _fill_in(
    places: Sequence[list[int]], table: Sequence[TableMeld], seed: int
) -> list[tuple[Card, ...]]:
    """Shuffle the cards not named into the blanks, and the rest under the last place."""
    named = [index for place in places for index in place]
    named += [card.index for shown in table for card in shown.meld]
    _refuse_repeats(named, "the position")
    if len(named) > 52:
        raise SetupError(f"The position has {len(named)} cards; there is one pack of 52.")
    spare = iter(shuffle(ALL_CARDS - [DECK[n] for n in named if n != BLANK], seed, "position"))
    filled = [tuple(next(spare) if n == BLANK else DECK[n] for n in place) for place in places]
    filled[-1] += tuple(spare)
    return filled


def _among(name: str, cards: CardsLike, named: list[int], seat: int) -> Hand:
    cards = Hand(cards)
    if missing := [card for card in cards if card.index not in named]:
        raise SetupError(f"{name} has {labels(missing)}, which is not in seat {seat}'s hand.")
    return cards


def _override(inferred: Any, given: Hashable | Mapping[str, Any], rules: RuleSet) -> Any:
    if not (isinstance(given, Mapping) and attrs.has(type(inferred))):
        return instance("extra", given, rules.extra_type)
    names = list(attrs.fields_dict(type(inferred)))
    if unknown := [name for name in given if name not in names]:
        raise SetupError(f"extra has no {brief(unknown[0])}; it has {', '.join(names)}.")
    return attrs.evolve(inferred, **given)
