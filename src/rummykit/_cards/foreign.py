"""One card as another program holds it: a rank and a suit, in a pair, a mapping or an object."""

from __future__ import annotations

import enum
import re
from collections.abc import Mapping
from numbers import Number
from typing import Any, Protocol, TypeAlias

from rummykit._cards.notation import (
    BLANK,
    JOKER_INDEX,
    JOKER_NAMES,
    RANKS,
    SUITS,
    TEXTS,
    read_indexes,
    tidy,
)
from rummykit._checks import as_int, brief
from rummykit._words.errors import NotationError
from rummykit._words.notation import say

_RANK_FIELDS = "rank", "face", "value"


class HasSuit(Protocol):
    """Another library's card."""

    @property
    def suit(self) -> object:
        """Its suit. Its rank is called ``rank``, ``face`` or ``value``."""


ForeignCard: TypeAlias = HasSuit | tuple[object, str] | Mapping[str, object]


def index_of(value: Any) -> int | None:
    """Return a card's index, BLANK for an unknown card, or None for what has no rank and suit."""
    fields = fields_of(value)
    if "suit" not in fields:
        if any(_is_joker(fields[name]) for name in _RANK_FIELDS if name in fields):
            return JOKER_INDEX
        if isinstance(value, tuple | list) and len(value) == 2 and any(map(_is_suit, value)):
            return index_of_pair(*value)
        return None
    name = next((name for name in _RANK_FIELDS if name in fields), None)
    if name is None:
        return None
    rank = fields[name]
    if getattr(rank, "ndim", 0):
        raise NotationError("A table of ranks and suits is not a card: pass table.itertuples().")
    if name == "value" and not isinstance(rank, str | enum.Enum):  # A king's may well be 10.
        raise NotationError(
            f"{brief(value)} is not a card: a value of {brief(rank)} could be its rank or its "
            "points. Give the rank and the suit as a pair, such as ('K', 'hearts')."
        )
    index = index_of_pair(rank, fields["suit"])
    if isinstance(code := fields.get("code"), str) and _other_card(code, index):
        raise NotationError(f"{brief(value)} is not a card: its code is not {TEXTS[index]}.")
    return index


def index_of_pair(rank: object, suit: object) -> int:
    """Return the index of a rank and a suit, given in either order; BLANK if both are ``?``."""
    if _is_suit(rank) and not _is_suit(suit):
        rank, suit = suit, rank
    rank_word, suit_word = _word(rank), _word(suit)
    if rank_word == suit_word == "?":
        return BLANK
    rank_at, suit_at = RANKS.get(rank_word), SUITS.get(suit_word)
    # A joker's other half is a colour, a suit or nothing. BJ and RJ are RLCard's suits for them.
    if _is_joker(rank) or (rank_at is None and (_is_joker(suit) or suit_word in ("bj", "rj"))):
        return JOKER_INDEX
    for kind, given, found in ("rank", rank, rank_at), ("suit", suit, suit_at):
        if found is None and as_int(given) is not None:
            raise NotationError(
                f"{brief((rank, suit))} is not a card: libraries number the {kind}s differently, "
                f"so give the {kind}'s name or a {kind.title()}, not {brief(given)}."
            )
    if rank_at is None:
        raise NotationError(say("notation.pair-rank", text=brief(rank)))
    if suit_at is None:
        raise NotationError(say("notation.pair-suit", text=brief(suit)))
    return 13 * suit_at + rank_at


def not_a_card(value: object) -> NotationError:
    """Return the error for a value that is no card, with advice on converting it."""
    if isinstance(value, Number) or getattr(value, "shape", None) == ():  # NumPy's bool too.
        return NotationError(
            f"{brief(value)} is not a card: libraries number cards differently. Use "
            "Hand.from_indices for numbers in the order of DECK, or Hand.from_flags for 52 flags."
        )
    return NotationError(
        f"{brief(value)} is not a card: it has no rank and suit to read. "
        "Convert it to text such as '7h', or to a pair such as ('7', 'hearts')."
    )


def is_keyed(value: object) -> bool:
    """Say whether a value is read by key, as a mapping is, and a row of pandas or sqlite3."""
    return hasattr(type(value), "keys") and hasattr(value, "__getitem__")


def fields_of(value: Any) -> dict[str, Any]:
    """Return the keys or attributes of a value that could describe a card."""
    names = "suit", "code", *_RANK_FIELDS
    if is_keyed(value):
        keys = [key for key in value.keys() if isinstance(key, str)]  # noqa: SIM118
        return {key.lower(): value[key] for key in keys if key.lower() in names}
    found = {name: getattr(value, name) for name in names if hasattr(value, name)}
    return {name: field for name, field in found.items() if not callable(field)}


def _word(value: object) -> str:
    """Return a rank or a suit as a tidy word. Of the numbers, only 2 to 10 are read as ranks."""
    if isinstance(value, enum.Enum):
        name = _word(value.name)
        if name in RANKS or name in SUITS or _is_joker(name):
            return name
        return _word(value.value) if isinstance(value.value, str) else name
    if isinstance(value, str):
        return tidy(value)
    number = as_int(value)
    return str(number) if number is not None and 2 <= number <= 10 else ""


def _is_suit(value: object) -> bool:
    return _word(value) in SUITS


def _is_joker(value: object) -> bool:
    return re.fullmatch(JOKER_NAMES, _word(value)) is not None


def _other_card(code: str, index: int) -> bool:
    """Say whether a card's ``code`` field names a different card. Any other code is ignored."""
    try:
        return index != BLANK and read_indexes(code) not in ([], [index])
    except NotationError:
        return False
