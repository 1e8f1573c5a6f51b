"""A progress bar, if one is wanted."""

from __future__ import annotations

import importlib.util
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rummykit._checks import instance, needs_extra


@contextmanager
def progress_bar(total: int, unit: str, wanted: bool | None) -> Iterator[Callable[[int], object]]:
    """Give a function that advances the bar. With ``None`` it shows late, if tqdm is installed."""
    shown = (
        importlib.util.find_spec("tqdm") if wanted is None else instance("progress", wanted, bool)
    )
    if not shown or sys.stderr is None:  # There is none under pythonw.
        yield lambda _: None
        return
    with needs_extra("A progress bar", "progress"):
        from tqdm import tqdm
    with tqdm(total=total, unit=unit, delay=0 if wanted else 2) as bar:
        yield bar.update
