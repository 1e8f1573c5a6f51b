"""Dealing a hand from a deck."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Sequence, Set

from rummykit._cards.card import CARDS, DECK, Card
from rummykit._cards.copies import ONE_PACK, plus
from rummykit._cards.hand import CardsLike, Hand, hand_of, mask_of
from rummykit._cards.reading import read_cards
from rummykit._cards.shuffle import deck_for
from rummykit._checks import brief, check_seat
from rummykit._errors import SetupError
from rummykit._hand.draft import Draft, lay_out
from rummykit._hand.rule_set import RuleSet, deal_sizes, seats_dealt


def indexes_in_order(name: str, cards: CardsLike, *, blanks: bool) -> list[int]:
    """Return the indexes of a caller's cards, whose order matters."""
    if isinstance(cards, Set | Hand) and len(cards) > 1:
        raise SetupError(f"{name} has an order, so give it as text or a list, not a set.")
    return read_cards(cards, blanks=blanks)


def in_order(name: str, cards: CardsLike) -> tuple[Card, ...]:
    """Return a caller's cards, whose order matters."""
    return tuple([CARDS[index] for index in indexes_in_order(name, cards, blanks=False)])


def pack_mask(rules: RuleSet) -> int:
    """Return the mask of all of a game's cards."""
    return ONE_PACK if (pack := rules.pack) is DECK else _mask_of_pack(pack)


_mask_of_pack = functools.lru_cache(maxsize=64)(mask_of)


def left_of_pack(rules: RuleSet, cards: Sequence[Card], where: str) -> Hand:
    """Return the game's other cards, or refuse these if they have too many copies of one."""
    pack = hand_of(pack_mask(rules))
    for card, count in Counter(cards).items():
        if count > (most := pack.count(card)):
            often = {0: "", 1: " more than once"}.get(most, f" more than {most} times")
            has = "there is one pack" if most == 1 and not card.is_joker else f"the pack has {most}"
            raise SetupError(f"{card.label} appears{often} in {where}; {has}.")
    return pack - cards


def check_upcard(rules: RuleSet, upcard: Card | str) -> Card:
    """Return a caller's first pile card, if the game has such a card."""
    card = Card(upcard)
    if card not in rules.pack:
        raise SetupError(f"The upcard cannot be {card.label}: {rules.name} has no such card.")
    return card


def deck_of(rules: RuleSet, deck: CardsLike | None, seed: int, hand: int) -> tuple[Card, ...]:
    """Return a caller's deck, if it is the whole pack; with none, the seed's for this hand."""
    if deck is None:
        return deck_for(seed, hand, rules.pack)
    cards = in_order("deck", deck)
    if len(cards) != len(rules.pack) or mask_of(cards) != pack_mask(rules):
        missing = left_of_pack(rules, cards, "the deck")
        size = len(rules.pack)
        raise SetupError(f"The deck has {len(cards)} cards, not {size}; it lacks {missing.label}.")
    return cards


def deal(rules: RuleSet, deck: tuple[Card, ...], dealer: int | None, seed: int) -> Draft:
    """Deal a hand, ready for its first move. ``seed`` orders any reshuffle."""
    draft = hand_out(rules, deck, dealer, seed)
    rules.begin(draft)
    infer(draft)
    return draft


def hand_out(rules: RuleSet, deck: tuple[Card, ...], dealer: int | None, seed: int) -> Draft:
    """Give each seat its cards, one at a time, starting on the dealer's left."""
    players = rules.players
    dealer = players - 1 if dealer is None else check_seat("dealer", dealer, players)
    order, masks = dealing_order(rules, dealer), [0] * players
    if len(order) >= len(deck):
        raise SetupError(
            f"A pack of {len(deck)} cannot give {players} players {len(order)} cards in all."
        )
    for seat, card in zip(order, deck, strict=False):
        held, bit = masks[seat], card._bit
        masks[seat] = plus(held, bit) if held & bit else held | bit
    hands, stock = tuple(map(hand_of, masks)), deck[len(order) :]
    return lay_out(rules, hands=hands, stock=stock, turn=order[0], dealer=dealer, seed=seed)


def dealing_order(rules: RuleSet, dealer: int) -> tuple[int, ...]:
    """Return the seat that gets each card of a deal."""
    return _round_the_table(deal_sizes(rules, dealer), dealer)


@functools.lru_cache(maxsize=256)
def _round_the_table(sizes: tuple[int, ...], dealer: int) -> tuple[int, ...]:
    seats = seats_dealt(sizes, dealer)
    return tuple(seat for held in range(max(sizes)) for seat in seats if held < sizes[seat])


def infer(draft: Draft) -> None:
    """Have the rule set work out ``extra`` and the phase."""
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
