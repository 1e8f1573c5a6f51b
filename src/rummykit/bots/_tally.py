"""Averages with 95% intervals, where the matches that share their deals count as one sample."""

from __future__ import annotations

import math

import attrs

from rummykit.bots._report import Estimate


def _student_t(degrees: int) -> float:
    """Return the two-sided 95% point of Student's t, to within 0.01."""
    if degrees < 5:
        return (12.706, 4.303, 3.182, 2.776)[degrees - 1]
    return 1.96 + 2.372 / degrees + 2.823 / degrees**2 + 2.556 / degrees**3


@attrs.define
class Tally:
    """A ratio of two totals, gathered a group at a time. The sums are integers, and so exact."""

    groups: int = 0
    y: int = 0
    n: int = 0
    yy: int = 0
    yn: int = 0
    nn: int = 0

    def add(self, y: int, n: int) -> None:
        """Count one group: ``y`` wins or points in ``n`` matches or hands."""
        self.groups += 1
        self.y += y
        self.n += n
        self.yy += y * y
        self.yn += y * n
        self.nn += n * n

    def _variance(self) -> float:
        """Return the cluster-robust variance of ``y / n``."""
        y, n = self.y, self.n
        residuals = self.yy * n * n - 2 * self.yn * y * n + self.nn * y * y
        return self.groups * residuals / ((self.groups - 1) * n**4)

    def mean(self, swing: float, least: float = -math.inf, most: float = math.inf) -> Estimate:
        """Estimate an average that lies within bounds. One deal can move ``y`` by ``swing``.

        The spread that was seen says nothing of what is too rare to have been seen. By the rule
        of three, up to three such deals were to be expected, so the margin allows for them. That
        part fades as 1/n, and Student's only as its square root.
        """
        mean = self.y / self.n
        if self.groups < 2:
            return Estimate(mean, least, most)
        seen = _student_t(self.groups - 1) * math.sqrt(self._variance())
        margin = math.hypot(seen, 3 * swing / self.n)
        return Estimate(mean, max(least, mean - margin), min(most, mean + margin))

    def share(self, repeats: int) -> Estimate:
        """Estimate a proportion, where each deal is played ``repeats`` times."""
        share = self.y / self.n
        return self.mean(repeats * max(share, 1 - share), 0.0, 1.0)
