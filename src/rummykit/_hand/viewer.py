"""Who is looking: a seat, or someone without one."""

from __future__ import annotations

import enum
from typing import Final

from rummykit._checks import brief, check_seat
from rummykit._errors import SetupError


class Spectator(enum.Enum):
    """The type of :data:`SPECTATOR`. Annotate a viewer as ``int | Spectator``.

    >>> isinstance(rk.SPECTATOR, rk.Spectator)
    True
    """

    SPECTATOR = "spectator"

    def __repr__(self) -> str:
        return "SPECTATOR"


SPECTATOR: Final = Spectator.SPECTATOR


def check_viewer(name: str, viewer: object, players: int) -> int | Spectator:
    """Return a real seat, or the spectator. ``None`` is neither, so a failed login sees nothing."""
    if viewer is SPECTATOR:
        return SPECTATOR
    try:
        return check_seat(name, viewer, players)
    except SetupError:
        raise SetupError(
            f"{name} must be a seat from 0 to {players - 1}, or SPECTATOR, not {brief(viewer)}."
        ) from None
