"""Cards given as numbers: indexes, or a flag for each card."""

from __future__ import annotations

import re
from collections.abc import Mapping, Set
from contextlib import suppress
from itertools import islice
from typing import Any

from rummykit._cards.card import CARDS, DECK, Card
from rummykit._cards.copies import MOST_COPIES, ONE_EACH, mask_of_indexes, within_pack
from rummykit._cards.foreign import is_keyed
from rummykit._checks import as_int, brief
from rummykit._words.errors import NotationError


def cards_at(indexes: Any) -> list[Card]:
    """Return the cards with these ``card.index`` numbers."""
    if isinstance(indexes, Mapping) or hasattr(type(indexes), "columns"):
        raise NotationError(f"indices must be a list of numbers, not {brief(indexes)}.")
    return [CARDS[_index(index, 52)] for index in _numbers("indices", indexes)]


def labels_of(data: Any) -> list[Any]:
    """Return the labels of a table's columns or of a row's items; none if it has only an order."""
    if is_keyed(data):
        return list(data.keys())
    names = getattr(data, "column_names", None) or getattr(data, "columns", None)  # Arrow, Polars.
    fields = getattr(data, "_fields", None) or getattr(getattr(data, "dtype", None), "names", None)
    return list(names or fields or ())


def number_in(label: object) -> int | None:
    """Return the whole number that a label is, or that a CSV file has made text of."""
    found = re.fullmatch(r"\s*(\d{1,9})(\.0)?\s*", str(label)) if as_int(label) is None else None
    return int(found[1]) if found else as_int(label)


def card_labelled(label: Any) -> Card:
    """Return the card that a label gives, by its name or by its index."""
    number = number_in(label)
    return Card(label) if number is None else DECK[_index(number, 51)]


def cards_labelled(labels: list[Any]) -> dict[int, Card]:
    """Return, by position, the card of each label that gives one."""
    cards = {}
    for position, label in enumerate(labels):
        with suppress(NotationError):
            cards[position] = card_labelled(label)
    return cards


def mask_of_flags(flags: Any) -> int:
    """Return the mask of 52 flags in order, or of flags labelled by card."""
    if isinstance(flags, Set):
        raise NotationError("flags has an order, so give it as a list, not a set.")
    labels = labels_of(flags)
    row = [flags[key] for key in labels] if is_keyed(flags) else _numbers("flags", flags)
    if _has_card_labels(flags, labels):
        cards = [card_labelled(label) for label in labels]
        within_pack(mask_of_indexes(card.index for card in cards), ONE_EACH)
    elif len(row) == 52:
        cards = list(DECK)
    else:
        count = len(row) if len(row) < 52 else "more"
        raise NotationError(f"flags needs 52 items, one for each card of DECK, not {count}.")
    return sum(card._bit * _flag(card, flag) for card, flag in zip(cards, row, strict=True))


def _has_card_labels(flags: Any, labels: list[Any]) -> bool:
    if isinstance(flags, Mapping):
        return True
    if is_keyed(flags):  # A series that was given no labels counts from 0.
        return labels != list(range(len(labels)))
    named = cards_labelled(labels)  # The fields of a named tuple, or of one of NumPy's records.
    if all(card.index == position for position, card in named.items()):
        return False
    if len(named) < len(labels):
        raise NotationError(
            "The flags are out of DECK's order, and some have lost their labels, as in "
            "itertuples(): give the row as a dict or a series."
        )
    return True


def _numbers(name: str, values: Any) -> list[Any]:
    """Read enough of a collection to tell whether it is too long for any hand."""
    items = None
    if not isinstance(values, str | bytes):
        with suppress(TypeError):
            items = iter(values)
    if items is None:
        raise NotationError(f"{name} must be a list of numbers, not {brief(values)}.")
    return list(islice(items, len(CARDS) * MOST_COPIES + 1))


def _index(value: object, most: int) -> int:
    index = as_int(value)
    if index is None or not 0 <= index <= most:
        raise NotationError(f"An index is a whole number from 0 to {most}, not {brief(value)}.")
    return index


def _flag(card: Card, flag: Any) -> int:
    if getattr(flag, "shape", None) == () and hasattr(flag, "item"):  # One of NumPy's scalars.
        flag = flag.item()
    elif hasattr(flag, "as_py"):  # One of Arrow's.
        flag = flag.as_py()
    if isinstance(flag, int | float) and flag in (0, 1):
        return int(flag)
    counts = " For counts, give Hand a Counter." if (as_int(flag) or 0) > 1 else ""
    raise NotationError(f"The flag of {card} must be 0, 1 or a bool, not {brief(flag)}.{counts}")
