"""Any number of cards, in whatever form a caller holds them. Nothing is cut short or guessed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from numbers import Number
from typing import Any, TypeAlias

from rummykit._cards.card import Card
from rummykit._cards.foreign import ForeignCard, HasSuit, index_of, is_keyed, not_a_card
from rummykit._cards.notation import BLANK, read_indexes
from rummykit._checks import as_int, brief
from rummykit._words.errors import NotationError
from rummykit._words.notation import say

CardsLike: TypeAlias = str | Card | HasSuit | Iterable[Card | str | ForeignCard]

MAX_ITEMS = 100_000
MOST_READ = 1000
"""Reading stops past so many cards. No pack has them, so every caller refuses what was read."""


def read_cards(cards: CardsLike, *, blanks: bool = False) -> list[int]:
    """Return the indexes of cards given in any accepted form, in the order given."""
    if isinstance(cards, str):
        return read_indexes(cards, blanks=blanks)
    if isinstance(cards, Card):
        return [cards.index]
    indexes: list[int] = []
    for card in items_of(cards):
        if type(card) is Card:
            indexes.append(card.index)
        elif isinstance(card, str):
            indexes += read_indexes(card, blanks=blanks)
        elif (index := index_of(card)) is None:
            raise not_a_card(card)
        elif index == BLANK and not blanks:
            raise NotationError(say("notation.blank"))
        else:
            indexes.append(index)
        if len(indexes) > MOST_READ:
            break
    return indexes


def items_of(cards: CardsLike) -> Iterator[Any]:
    """Yield each card or text of a collection, or the one that stands alone."""
    for count, item in enumerate([cards] if isinstance(cards, str | Card) else _items(cards)):
        if count == MAX_ITEMS:
            raise NotationError(f"The list of cards has more than {MAX_ITEMS:,} items.")
        yield item


def _items(cards: Any) -> Iterator[object]:
    if _is_one_card(cards):
        return iter([cards])
    if isinstance(cards, Counter):
        return _counted(cards)
    if isinstance(cards, Mapping):
        raise NotationError(
            f"{brief(cards)} is a mapping, whose keys may not all be held. Use Hand.from_flags "
            "for flags, a Counter for counts, or list(...) for all the keys."
        )
    if hasattr(type(cards), "columns"):
        raise NotationError(
            "A table is not cards. Use Hand.from_flags for one row of flags, "
            "rummykit.arrays.deadwood for every row, or give the column that holds the cards."
        )
    if not isinstance(cards, bytes | bytearray):
        with suppress(TypeError):
            items: Iterator[object] = iter(cards)  # pydealer's Stack is no Iterable, yet iterates.
            return items
    if isinstance(cards, Number):
        raise not_a_card(cards)
    raise NotationError(
        f"{brief(cards)} is not cards: give text such as '7h 8h 9h', or a list of cards."
    )


def _is_one_card(value: Any) -> bool:
    """Say whether a value is a card, not a collection of them: a run too may have a suit."""
    if isinstance(value, tuple | list) and "suit" not in getattr(value, "_fields", ()):
        try:
            return len(value) == 2 and index_of(tuple(value)) is not None
        except NotationError:  # Its items have the better claim to be cards.
            return False
    if isinstance(value, Iterable) and not (isinstance(value, tuple) or is_keyed(value)):
        return False
    return index_of(value) is not None


def _counted(cards: Counter[Any]) -> Iterator[object]:
    for card, count in cards.items():
        number = as_int(count)
        if number is None or number < 0:
            raise NotationError(
                f"The count of {brief(card)} must be a whole number, 0 or more, not {brief(count)}."
            )
        for _ in range(number):
            yield card
