"""Cards given as numbers: indexes, or a flag for each card."""

from __future__ import annotations

from collections.abc import Mapping, Set
from contextlib import suppress
from itertools import islice
from typing import Any

from rummykit._cards.card import DECK, Card
from rummykit._cards.foreign import is_keyed
from rummykit._cards.reading import mask_once_each
from rummykit._checks import as_int, brief
from rummykit._words.errors import NotationError
from rummykit._words.notation import say


def cards_at(indexes: Any) -> list[Card]:
    """Return the cards with these ``card.index`` numbers."""
    if isinstance(indexes, Mapping):
        raise NotationError(f"indices must be a list of numbers, not {brief(indexes)}.")
    return [DECK[_index(index)] for index in _first_53("indices", indexes)]


def mask_of_flags(flags: Any) -> int:
    """Return the mask of 52 flags, or of a mapping of card to flag."""
    keys = list(flags.keys()) if is_keyed(flags) else None
    if keys is not None and keys != list(range(52)):
        cards = [Card(key) for key in keys]
        mask_once_each(card.index for card in cards)
        return sum(
            card._bit * _flag(card, flags[key]) for card, key in zip(cards, keys, strict=True)
        )
    if isinstance(flags, Set):
        raise NotationError("flags has an order, so give it as a list, not a set.")
    row = _first_53("flags", flags) if keys is None else [flags[key] for key in keys]
    if len(row) != 52:
        count = len(row) if len(row) < 52 else "more"
        raise NotationError(f"flags needs 52 items, one for each card of DECK, not {count}.")
    return sum(card._bit * _flag(card, flag) for card, flag in zip(DECK, row, strict=True))


def _first_53(name: str, values: Any) -> list[Any]:
    """Read enough of a collection to tell whether it is too long for one pack."""
    items = None
    if not isinstance(values, str | bytes):
        with suppress(TypeError):
            items = iter(values)
    if items is None:
        raise NotationError(f"{name} must be a list of numbers, not {brief(values)}.")
    return list(islice(items, 53))


def _index(value: object) -> int:
    index = as_int(value)
    if index is None or not 0 <= index < 52:
        raise NotationError(f"A card's index is a whole number from 0 to 51, not {brief(value)}.")
    return index


def _flag(card: Card, flag: Any) -> int:
    if getattr(flag, "shape", None) == () and hasattr(flag, "item"):  # One of NumPy's scalars.
        flag = flag.item()
    if isinstance(flag, int | float) and flag in (0, 1):
        return int(flag)
    if as_int(flag) == 2:
        raise NotationError(say("notation.twice", card=card))
    raise NotationError(f"The flag of {card} must be 0, 1 or a bool, not {brief(flag)}.")
