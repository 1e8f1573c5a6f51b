"""What a transcript's text says beside the game. It is kept, but never compared."""

from __future__ import annotations

from typing import NamedTuple

import attrs


@attrs.frozen
class Comment:
    """A comment, and the part of the game that it is beside or above.

    Hand 0 is the heading, whose places are the game, the players and the scores. A hand's places
    are its dealer, each seat's cards, the upcard, each entry, and then any resignation.
    """

    hand_number: int
    place: int
    is_above: bool
    text: str


@attrs.frozen
class Detail:
    """A heading line that is not of the game, such as ``date: 3 May``."""

    label: str
    text: str


class Remarks(NamedTuple):
    """A text's title, other heading lines and comments, and where its moves were."""

    title: str = ""
    details: tuple[Detail, ...] = ()
    comments: tuple[Comment, ...] = ()
    lines: tuple[int, ...] = ()
    """The line of each move that was read from text."""

    def up_to(self, hand_number: int, place: int, move_count: int) -> Remarks:
        """Drop whatever is about this place in a hand, or a later one."""
        kept = [it for it in self.comments if (it.hand_number, it.place) < (hand_number, place)]
        return self._replace(comments=tuple(kept), lines=self.lines[:move_count])


def entry_place(players: int, index: int) -> int:
    """Return the place in its hand of the entry with this index. The upcard's index is -1."""
    return 2 + players + index
