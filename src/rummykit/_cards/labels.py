"""Which card each flag is for, going by the labels of a table's columns or of a row's items."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Any

from rummykit._cards.card import DECK, Card
from rummykit._cards.copies import ONE_EACH, mask_of_indexes, within_pack
from rummykit._cards.foreign import is_keyed
from rummykit._checks import as_int, brief
from rummykit._words.errors import NotationError


def labels_of(data: Any) -> list[Any]:
    """Return the labels, less any prefix that they share; none if the data has only an order."""
    if is_keyed(data):
        return _unprefixed(list(data.keys()))
    names = getattr(data, "column_names", None) or getattr(data, "columns", None)  # Arrow, Polars.
    fields = getattr(data, "_fields", None) or getattr(getattr(data, "dtype", None), "names", None)
    return _unprefixed(list(names or fields or ()))


def _unprefixed(labels: list[Any]) -> list[Any]:
    """Read ``has_7h`` as ``7h``, and ``card_7`` as 7 if all of 0 to 51 are there."""
    if not all(isinstance(label, str) for label in labels):
        return labels
    stem = labels[0].rstrip("0123456789") if labels else ""
    numbers = [number_in(label.removeprefix(stem)) for label in labels]
    if stem != "_" and len(labels) == 52 and set(numbers) == set(range(52)):
        return numbers
    cut = max(map(stem.rfind, "_ .:-")) + 1
    names = [label.removeprefix(stem[:cut]) for label in labels]
    if cut and all(number_in(name) is None and card_labelled(name) for name in names):
        return names
    return labels


def number_in(label: object) -> int | None:
    """Return the whole number that a label is, or that a CSV file has made text of."""
    found = re.fullmatch(r"\s*(\d{1,9})(\.0)?\s*", str(label)) if as_int(label) is None else None
    return int(found[1]) if found else as_int(label)


def card_labelled(label: Any) -> Card | None:
    """Return the card that a label gives by its name or by its index, if it gives one."""
    if (number := number_in(label)) is not None:
        return DECK[number] if 0 <= number < 52 else None
    with suppress(NotationError):
        return Card(label)
    return None


def cards_labelled(labels: list[Any]) -> list[Card]:
    """Return each label's card, or refuse labels that do not say which flag is whose."""
    cards = [card_labelled(label) for label in labels]
    # A named tuple calls a field _7 if its label is no Python name, as 8c and 7 are not.
    lost = [label == f"_{place}" for place, label in enumerate(labels)]
    if any(lost):
        kept = [(place, card) for place, card in enumerate(cards) if not lost[place]]
        if len(labels) == 52 and kept and all(card is DECK[place] for place, card in kept):
            return list(DECK)
        raise NotationError(
            "The flags have lost their labels, as they do in itertuples(). Give each row as a "
            "dict or a series or, if they are 52 in the order of DECK, as a list."
        )
    if others := [label for label, card in zip(labels, cards, strict=True) if card is None]:
        raise NotationError(
            f"Label each flag by card, as '7h', or by card.index, 0 to 51, not as {brief(others)}. "
            "If they are 52 in the order of DECK, give them as a list or an array."
        )
    named = [card for card in cards if card]
    within_pack(mask_of_indexes(card.index for card in named), ONE_EACH)
    return named
