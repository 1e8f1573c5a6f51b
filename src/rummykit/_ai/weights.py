"""The fitted numbers, by name. tests/benchmarks/fitting writes them to weights.json."""

from __future__ import annotations

import json
from importlib import resources
from typing import Any

WEIGHTS: dict[str, Any] = json.loads((resources.files(__package__) / "weights.json").read_bytes())


def at_stage(weights: dict[str, list[int]], stage: int) -> dict[str, int]:
    """Evaluate weights that are quadratic in the stage of the hand, which is in 256ths."""
    return {
        name: constant + (slope * stage >> 8) + (bend * stage * stage >> 16)
        for name, (constant, slope, bend) in weights.items()
    }
