"""The melds that a hand must have before its others count."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias

from rummykit._checks import brief, listed
from rummykit._errors import SetupError
from rummykit._melds import wild_kernel
from rummykit._melds.meld import Meld

Need: TypeAlias = Literal["pure_run", "run", "set"]

NEED_CODES = {"pure_run": wild_kernel.PURE_RUN, "run": wild_kernel.RUN, "set": wild_kernel.SET}
MOST_NEEDS = 4


def read_needs(needs: Iterable[Need]) -> tuple[Need, ...]:
    """Check a list of needs."""
    checked = listed("needs", needs, MOST_NEEDS)
    for need in checked:
        if not isinstance(need, str) or need not in NEED_CODES:
            choices = ", ".join(map(repr, NEED_CODES))
            raise SetupError(f"A need must be one of {choices}, not {brief(need)}.")
    return checked


def serves(meld: Meld, need: Need) -> bool:
    """Say whether a meld is of the kind needed."""
    return meld.is_pure if need == "pure_run" else meld.is_run == (need == "run")


def unmet(needs: Sequence[Need], melds: Iterable[Meld]) -> list[Need]:
    """Return the needs that are left when each meld serves one, a pure run as that if it can."""
    left = list(needs)
    for meld in melds:
        served: list[Need] = [need for need in left if serves(meld, need)]
        if served:
            left.remove("pure_run" if "pure_run" in served else served[0])
    return left
