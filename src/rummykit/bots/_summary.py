"""From the rows of a simulation to its figures."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence

from rummykit._hand.outcome import Ending
from rummykit._hand.rule_set import RuleSet
from rummykit.bots._report import BotHandRow, MatchRow, Report
from rummykit.bots._tally import Tally


class Summary:
    """The results so far. A group is the matches played on one seed."""

    def __init__(self, rules: RuleSet, names: tuple[str, ...], repeats: int) -> None:
        self._rules, self._names, self._repeats = rules, names, repeats
        self._rows: list[MatchRow] = []
        self._hand_rows: list[BotHandRow] = []
        # Each is kept by bot, under its name, and by seat, under its number.
        self._wins, self._points, self._net = (
            {key: Tally() for key in (*names, *range(len(names)))} for _ in range(3)
        )
        self._endings = {str(ending): Tally() for ending in (*Ending, *rules.endings)}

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
        for ending, tally in self._endings.items():
            tally.add(endings[ending], endings.total())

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
            endings=tuple((end, tally.share(repeats)) for end, tally in commonest if tally.y),
            rows=tuple(self._rows),
            hand_rows=tuple(hands),
        )
