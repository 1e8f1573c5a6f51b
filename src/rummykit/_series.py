"""An immutable list that grows in constant time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Generic, TypeVar

T = TypeVar("T")


class Series(Generic[T]):
    """The first so many items of a list that only ever grows, and that longer series share."""

    __slots__ = ("_items", "_length")

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._items = list(items)
        self._length = len(self._items)

    def plus(self, item: T) -> Series[T]:
        """Return this series with one more item. Only a second branch from here is copied."""
        items, length = self._items, self._length
        if len(items) == length:
            items.append(item)
        # Looked at after the append, so that of two threads the later one copies.
        return _first(items if items[length] is item else [*items[:length], item], length + 1)

    def first(self, length: int) -> Series[T]:
        """Return the start of this series."""
        return _first(self._items, min(length, self._length))

    def whole(self) -> tuple[T, ...]:
        """Return the items."""
        return tuple(self._items[: self._length])

    def __getitem__(self, index: int) -> T:
        return self._items[range(self._length)[index]]

    def __iter__(self) -> Iterator[T]:
        return islice(self._items, self._length)

    def __len__(self) -> int:
        return self._length

    def __eq__(self, other: object) -> bool:
        return self.whole() == other.whole() if isinstance(other, Series) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.whole())

    def __reduce__(self) -> tuple[type[Series[T]], tuple[tuple[T, ...]]]:
        return Series, (self.whole(),)


def _first(items: list[T], length: int) -> Series[T]:
    series: Series[T] = object.__new__(Series)
    series._items, series._length = items, length
    return series
