"""Cards given as numbers: indexes, or a flag for each card."""

from __future__ import annotations

from collections.abc import Mapping, Set
from contextlib import suppress
from itertools import islice
from typing import Any

from rummykit._cards.card import CARDS, DECK, Card
from rummykit._cards.copies import MOST_COPIES
from rummykit._cards.foreign import is_keyed
from rummykit._cards.labels import cards_labelled, labels_of
from rummykit._checks import as_int, brief
from rummykit._words.errors import NotationError


def cards_at(indexes: Any) -> list[Card]:
    """Return the cards with these ``card.index`` numbers."""
    if isinstance(indexes, Mapping) or hasattr(type(indexes), "columns"):
        raise NotationError(f"indices must be a list of numbers, not {brief(indexes)}.")
    return [CARDS[_index(index)] for index in _numbers("indices", indexes)]


def mask_of_flags(flags: Any) -> int:
    """Return the mask of 52 flags in order, or of flags labelled by card."""
    if isinstance(flags, Set):
        raise NotationError("flags has an order, so give it as a list, not a set.")
    if hasattr(type(flags), "columns"):
        raise NotationError("flags must be one row, not a table: give one of its rows.")
    labels = labels_of(flags)
    row = [flags[key] for key in flags.keys()] if is_keyed(flags) else _numbers("flags", flags)  # noqa: SIM118
    # A series that was given no labels counts from 0.
    if isinstance(flags, Mapping) or labels != list(range(len(labels))):
        cards = cards_labelled(labels)
    elif len(row) == 52:
        cards = list(DECK)
    else:
        count = len(row) if len(row) < 52 else "more"
        raise NotationError(f"flags needs 52 items, one for each card of DECK, not {count}.")
    return sum(card._bit * _flag(card, flag) for card, flag in zip(cards, row, strict=True))


def _numbers(name: str, values: Any) -> list[Any]:
    """Read enough of a collection to tell whether it is too long for any hand."""
    items = None
    if not isinstance(values, str | bytes):
        with suppress(TypeError):
            items = iter(values)
    if items is None:
        raise NotationError(f"{name} must be a list of numbers, not {brief(values)}.")
    return list(islice(items, len(CARDS) * MOST_COPIES + 1))


def _index(value: object) -> int:
    index = as_int(value)
    if index is None or not 0 <= index < len(CARDS):
        raise NotationError(f"A card's index is a whole number from 0 to 52, not {brief(value)}.")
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
