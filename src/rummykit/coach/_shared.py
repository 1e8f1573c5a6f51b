"""What the coach's functions and results have in common."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar, get_args, overload

from rummykit._ai.policy import Style
from rummykit._cards.shuffle import settle_seed
from rummykit._checks import brief, printable, whole
from rummykit._errors import SetupError
from rummykit._hand.text import columns
from rummykit._hooks import PlainData, Tabular
from rummykit._words.message import Voice, message_of

Row = TypeVar("Row")


class Rows(Tabular, PlainData, Sequence[Row]):
    """A result that is the sequence of its ``rows``."""

    __slots__ = ()
    rows: tuple[Row, ...]

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Row, ...]: ...
    def __getitem__(self, index: int | slice) -> Row | tuple[Row, ...]:
        return self.rows[index]

    def __len__(self) -> int:
        return len(self.rows)

    def __str__(self) -> str:
        """Line up every column but the last, which is the reason."""
        voice = Voice(printable(getattr(self, "_names", ())))
        cells = [[voice.text(message_of(cell)) for cell in line] for line in self._cells()]
        figures = columns([line[:-1] for line in cells]).splitlines()
        lines = (f"{start}  {line[-1]}" for start, line in zip(figures, cells, strict=True))
        return "\n".join(map(str.rstrip, lines))


def check_style(style: Style | None) -> Style | None:
    """Return what a caller gave as ``style``, if it is one."""
    if style is not None and (not isinstance(style, str) or style not in get_args(Style)):
        raise SetupError(f"style must be 'patient', 'eager' or None, not {brief(style)}.")
    return style


def check_seed(seed: int | None) -> int:
    """Return the caller's seed or a fixed one, so that one question always gets one answer."""
    return 0 if seed is None else settle_seed(seed)


def check_playouts(playouts: int | None) -> int | None:
    """Return what a caller gave as ``playouts``, if it is a possible number."""
    return None if playouts is None else whole("playouts", playouts, 1, 1_000_000)
