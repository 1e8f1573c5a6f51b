"""Reading an array of hands, in batches that fit the processor's cache."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sized
from contextlib import suppress
from typing import Any, NoReturn, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rummykit._cards.copies import mask_of_indexes, within_pack
from rummykit._cards.hand import Hand
from rummykit._cards.labels import card_labelled, cards_labelled, labels_of, number_in
from rummykit._checks import brief
from rummykit._words.errors import NotationError

Suits: TypeAlias = NDArray[np.uint16]
"""Four rows, clubs to spades, with each hand's 13-bit holding in that suit."""

HOLDINGS = 1 << 13
RANK_COUNT = np.array([holding.bit_count() for holding in range(HOLDINGS)], np.uint8)

_BATCH = 16_384
_LANES = np.array([1 << 16 * (index // 13) + index % 13 for index in range(52)], "<u8")
_UNLABELLED = {list, tuple, np.ndarray}
_FORMS = "a row for each hand, of card indexes or of 52 flags"


def read_hands(hands: Any) -> tuple[int, Iterator[tuple[slice, Suits]]]:
    """Return how many hands there are, and each batch with its place among them."""
    table = _as_table(hands)
    count, width = table.shape
    if not count:
        return 0, iter(())
    labels = labels_of(hands)
    by_row = isinstance(hands, list | tuple) and set(map(type, hands)) - _UNLABELLED
    flags = _holds_flags(table, labels_of(hands[0]) if by_row else labels)
    if not (table.dtype.kind in "biuf" if flags else table.dtype.kind in "iu" or not width):
        raise _wrong_type(table, flags)
    if flags and labels:
        table = _in_deck_order(table, labels)
    elif flags and by_row:
        rows = zip(table, map(labels_of, hands), strict=True)
        table = np.array([_in_deck_order(row, own) for row, own in rows])

    def batches() -> Iterator[tuple[slice, Suits]]:
        for start in range(0, count, _BATCH):
            rows = slice(start, start + _BATCH)
            batch = table[rows]
            suits = _from_flags(batch) if flags else _from_indexes(batch)
            if suits is None:
                _refuse(batch, start, Hand.from_flags if flags else Hand.from_indices)
            yield rows, suits

    return count, batches()


def _as_table(hands: Any) -> NDArray[Any]:
    try:
        table = np.asarray(hands)
    except (TypeError, ValueError):
        raise _ragged(hands) from None
    if table.shape == (0,):
        return table.reshape(0, 0)
    if table.ndim != 2:
        what = f"an array of shape {table.shape}" if table.ndim else brief(hands)
        hint = ""
        if table.ndim == 1:
            numbers = table.dtype.kind in "biuf"
            hint = (
                " For one hand, write [hand]." if numbers else " For cards, give each card.index."
            )
        raise NotationError(f"hands must have {_FORMS}, not {what}: row 0 is no hand.{hint}")
    if np.ma.is_masked(hands):
        row = np.ma.getmaskarray(hands).any(axis=1).argmax()
        raise NotationError(f"Row {row} has a masked item: give 52 flags for hands of any size.")
    if table.dtype.kind == "O":  # As pandas gives for mixed or nullable columns.
        with suppress(TypeError, ValueError):
            return np.array(table.tolist()).reshape(table.shape)
    return table


def _holds_flags(table: NDArray[Any], labels: list[Any]) -> bool:
    """Tell flags from indexes. No row can be both: three flags have a repeat, and indexes none."""
    first = table[0].tolist()
    if len(first) == 52 and len(set(map(str, first))) < 52:
        return True
    numbers = list(map(number_in, labels))
    named = [position for position, label in enumerate(labels) if card_labelled(label)]
    if any(numbers[position] is None for position in named):
        # Columns of indexes may be called c1, c2 and so on, which only look like clubs.
        return len({str(label).rstrip("0123456789") for label in labels}) > 1
    if not named or numbers == list(range(len(labels))):  # As pandas numbers unlabelled columns.
        return False
    return len(first) > 2 and all(item in (0, 1) or item != item for item in first)


def _in_deck_order(flags: NDArray[Any], labels: list[Any]) -> NDArray[Any]:
    """Put each labelled column of flags in its card's place. A card with no column is not held."""
    if not labels:
        if flags.shape[-1] != 52:
            raise NotationError("A row of flags with no labels needs 52 items.")
        return flags
    indexes = [card.index for card in cards_labelled(labels)]
    if indexes == list(range(52)):
        return flags
    within_pack(mask_of_indexes(indexes))
    placed = np.zeros((*flags.shape[:-1], 52), flags.dtype)
    placed[..., indexes] = flags
    return placed


def _from_indexes(batch: NDArray[Any]) -> Suits | None:
    """Return the hands' suits, or None if a row is bad."""
    if batch.size and not 0 <= batch.min() <= batch.max() < 52:
        return None
    lanes = np.zeros(len(batch), "<u8")  # 16 bits for each suit.
    for column in batch.T:
        lanes |= _LANES.take(column.astype(np.intp, copy=False), mode="wrap")
    suits = _split(lanes)
    return suits if RANK_COUNT.take(suits).sum(dtype=np.int32) == batch.size else None


def _from_flags(batch: NDArray[Any]) -> Suits | None:
    """Return the hands' suits, or None if a row is bad."""
    held = batch.astype(bool, order="C", copy=False)
    if batch.dtype.kind != "b" and not (held == batch).all():
        return None
    padded = np.zeros((len(batch), 64), bool)
    padded[:, :52] = held
    masks = np.packbits(padded, bitorder="little").view("<u8")
    return np.array([masks >> np.uint64(13 * suit) & np.uint64(8191) for suit in range(4)], "u2")


def _split(lanes: NDArray[Any]) -> Suits:
    return np.ascontiguousarray(lanes.view("<u2").reshape(-1, 4).T, np.uint16)


def _refuse(rows: NDArray[Any], start: int, read: Callable[[Any], Hand]) -> NoReturn:
    """Name the first row that is no hand, and say why."""
    for number, row in enumerate(rows, start):
        try:
            within_pack(read(row.tolist())._mask)
        except NotationError as error:
            raise NotationError(f"Row {number}: {error}") from None
    raise NotationError(f"hands must have {_FORMS}, not values of type {rows.dtype}.")


def _wrong_type(table: NDArray[Any], flags: bool) -> NotationError:
    row = 0
    if table.dtype.kind == "f":  # One gap or fraction makes floats of a whole table.
        row = int((table != np.round(table)).any(axis=1).argmax())
    elif table.dtype.kind == "O":
        _refuse(table, 0, Hand.from_flags if flags else Hand.from_indices)
    return NotationError(
        f"Row {row} is {brief(table[row].tolist())}, of type {table.dtype}: hands must have "
        f"{_FORMS}, and indexes must be integers."
    )


def _ragged(hands: Any) -> NotationError:
    with suppress(TypeError):
        sizes = [len(row) if isinstance(row, Sized) else 1 for row in hands]
        for number, size in enumerate(sizes):
            if size != sizes[0]:
                return NotationError(
                    f"Row {number} has {size} items, but row 0 has {sizes[0]}: "
                    "give 52 flags for hands of different sizes."
                )
    return NotationError(f"hands must have {_FORMS}, not {brief(hands)}.")
