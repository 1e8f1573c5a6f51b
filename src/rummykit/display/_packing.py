"""Compressing a replay's slides. ``unpack`` in ``replay.js`` reverses it.

A slide has parts, and a part has pieces. Each piece gets a track: a list that says, for each slide,
how the piece differs from the slide before. Similar edits then lie together, and compress well.
"""

from __future__ import annotations

import base64
import json
import zlib
from collections.abc import Iterable
from itertools import zip_longest
from typing import TypeAlias

from rummykit.display._slides import Slide

# An edit is one of these codes, or (characters kept at the start, new text, those kept at the end).
_UNCHANGED, _AS_PART_BEFORE = 0, 1
_Edit: TypeAlias = int | tuple[int, str, int]


def packed(slides: Iterable[Slide]) -> str:
    """Return the tracks of each part, as JSON, deflated, in base 64."""
    parts: list[list[list[_Edit]]] = [[] for _ in Slide._fields]
    last = Slide((), ())
    for count, slide in enumerate(slides):
        for tracks, old, new, before in zip(parts, last, slide, [(), *slide[:-1]], strict=True):
            tracks += [[_UNCHANGED] * count for _ in range(len(new) - len(tracks))]
            pieces = zip_longest(old, new, before, fillvalue="")
            for track in tracks:
                track.append(_edit(*next(pieces, ("", "", ""))))
        last = slide
    text = json.dumps(parts, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode(), 9)).decode()


def _edit(old: str, new: str, in_part_before: str) -> _Edit:
    if new == old:
        return _UNCHANGED
    if new and new == in_part_before:
        return _AS_PART_BEFORE
    head = _shared_start(old, new)
    tail = _shared_start(old[head:][::-1], new[head:][::-1])
    return head, new[head : len(new) - tail], tail


def _shared_start(first: str, second: str) -> int:
    """Return the length of the common prefix. Bisection is quicker than a loop in Python."""
    low, high = 0, min(len(first), len(second))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if first[:middle] == second[:middle] else (low, middle - 1)
    return low
