"""Any number of cards, in whatever form a caller holds them. Nothing is cut short or guessed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from numbers import Number
from typing import Any, TypeAlias

from rummykit._cards.card import DECK, Card
from rummykit._cards.foreign import ForeignCard, HasSuit, index_of, is_keyed, not_a_card
from rummykit._cards.notation import BLANK, read_indexes
from rummykit._checks import brief, warn
from rummykit._words.errors import NotationError
from rummykit._words.notation import say

CardsLike: TypeAlias = str | Card | HasSuit | Iterable[Card | str | ForeignCard]

MAX_ITEMS = 100_000
_FLAGS_AND_COUNTS = 0, 1, 2, "0", "1", None


def read_cards(cards: CardsLike, *, blanks: bool = False) -> list[int]:
    """Return the indexes of cards given in any accepted form, in the order given."""
    if isinstance(cards, str):
        return read_indexes(cards, blanks=blanks)
    if isinstance(cards, Card):
        return [cards.index]
    indexes: list[int] = []
    for count, card in enumerate(_items(cards)):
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
        if len(indexes) > 1000:  # Far past one pack, so every caller refuses what has been read.
            break
        if count == MAX_ITEMS:
            raise NotationError(f"The list of cards has more than {MAX_ITEMS:,} items.")
    if type(cards) is not list:
        _warn_if_only_labels_were_read(cards)
    return indexes


def mask_once_each(indexes: Iterable[int]) -> int:
    """Return the mask of these cards, refusing one that is given twice."""
    mask = 0
    for index in indexes:
        if mask >> index & 1:
            raise NotationError(say("notation.twice", card=DECK[index]))
        mask |= 1 << index
    return mask


def _items(cards: Any) -> Iterator[object]:
    """Iterate over a collection of cards, or over one card that stands alone."""
    if _is_one_card(cards):
        return iter([cards])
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


def _warn_if_only_labels_were_read(cards: object) -> None:
    if isinstance(cards, Counter):
        if any(count != 1 for count in cards.values()):
            warn(
                f"The counts are ignored: each of the Counter's {len(cards)} keys is read as one "
                "card. Hand.from_flags reads the counts."
            )
    elif isinstance(cards, Mapping):
        values = list(cards.values())
        if all(map(_is_flag_or_count, values)) and any(v not in (1, "1") for v in values):
            warn(
                f"All {len(values)} keys of the mapping are read as cards, whatever their values. "
                "If those are flags or counts, use Hand.from_flags; if not, pass list(mapping)."
            )
    elif hasattr(type(cards), "columns"):
        warn(
            "The names of the table's columns are read as cards, and its rows are ignored. Use "
            "Hand.from_flags for one row, or rummykit.arrays.deadwood for all."
        )


def _is_flag_or_count(value: Any) -> bool:
    if getattr(value, "shape", None) == ():  # One of NumPy's scalars.
        value = value.item() if hasattr(value, "item") else value
    if not isinstance(value, Number | str | None):
        return False
    return value in _FLAGS_AND_COUNTS or value != value  # A table's gaps are NaN.
