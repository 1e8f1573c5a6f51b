"""A simulation's figures, with 95% intervals. Matches that share their deals are one sample."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence

import attrs

from rummykit._hand.outcome import Ending
from rummykit._hand.rule_set import RuleSet
from rummykit.bots._report import BotHandRow, Estimate, MatchRow, Report


def _student_t(degrees: int) -> float:
    """Return the two-sided 95% point of Student's t, to within 0.01."""
    if degrees < 5:
        return (12.706, 4.303, 3.182, 2.776)[degrees - 1]
    return 1.96 + 2.372 / degrees + 2.823 / degrees**2 + 2.556 / degrees**3


@attrs.define
class Ratio:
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


class Summary:
    """The results so far. A group is the matches played on one seed."""

    def __init__(self, rules: RuleSet, names: tuple[str, ...], repeats: int) -> None:
        self._rules, self._names, self._repeats = rules, names, repeats
        self._rows: list[MatchRow] = []
        self._hand_rows: list[BotHandRow] = []
        # Each is kept by bot, under its name, and by seat, under its number.
        self._wins, self._points, self._net = (
            {key: Ratio() for key in (*names, *range(len(names)))} for _ in range(3)
        )
        self._endings = {str(ending): Ratio() for ending in (*Ending, *rules.endings)}

    def add(self, rows: Sequence[MatchRow], hand_rows: Sequence[BotHandRow]) -> None:
        """Enter a group."""
        self._rows += rows
        self._hand_rows += hand_rows
        for key in self._wins:
            matches = [row for row in rows if key in (row.bot, row.seat)]
            hands = [row for row in hand_rows if key in (row.bot, row.seat)]
            self._wins[key].add(sum(row.won for row in matches), len(matches))
            self._points[key].add(sum(row.points for row in hands), len(hands))
            self._net[key].add(sum(row.payment for row in hands), len(hands))
        endings = Counter(row.ending for row in hand_rows if row.seat == 0)
        for ending, ratio in self._endings.items():
            ratio.add(endings[ending], endings.total())

    def report(self, seed: int) -> Report:
        """Return the figures, with their intervals."""
        names, seats, repeats = self._names, range(len(self._names)), self._repeats
        hands = self._hand_rows
        # The most that a hand has been seen to be worth. Deadwood tells even if nobody scores.
        stake = max(max(abs(row.points), abs(row.payment), row.deadwood, 1) for row in hands)
        least = -math.inf if any(row.points < 0 for row in hands) else 0.0
        commonest = sorted(self._endings.items(), key=lambda pair: -pair[1].y)
        return Report(
            rules=self._rules,
            seed=seed,
            matches=len(self._rows) // len(names),
            hands=len(hands) // len(names),
            names=names,
            win_rates=tuple(self._wins[name].share(repeats) for name in names),
            points_per_hand=tuple(self._points[name].mean(stake, least) for name in names),
            net_points_per_hand=tuple(self._net[name].mean(stake) for name in names),
            win_rates_by_seat=tuple(self._wins[seat].share(repeats) for seat in seats),
            net_points_by_seat=tuple(self._net[seat].mean(stake) for seat in seats),
            endings=tuple((end, ratio.share(repeats)) for end, ratio in commonest if ratio.y),
            rows=tuple(self._rows),
            hand_rows=tuple(hands),
        )
