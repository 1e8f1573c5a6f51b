"""The least deadwood of many hands at once, by the kernel's table look-ups."""

from __future__ import annotations

import functools
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rummykit._hand.rule_set import RuleSet, check_one_pack, one_pack_only
from rummykit._melds.rules import GIN_MELDS, HasMeldRules, MeldRules, meld_rules_of
from rummykit.arrays._hands import HOLDINGS, RANK_COUNT, Suits, read_hands


def deadwood(hands: ArrayLike, rules: HasMeldRules = GIN_MELDS) -> NDArray[np.int64]:
    """Return the least deadwood of each row, exactly as :func:`rummykit.deadwood` counts it.

    A row is ``card.index`` numbers, or 52 flags in the order of ``DECK``; with flags the hands
    may differ in size. Flags labelled by card, or by ``card.index``, are read by their labels.
    Any other shape or type, a bad index or flag, or a repeated card raises
    :class:`~rummykit.NotationError`, which names the first such row. Rules with
    several packs, wild cards or needs raise :class:`~rummykit.SetupError`.

    >>> from rummykit import arrays
    >>> arrays.deadwood([[0, 1, 2, 51], [0, 13, 25, 38]]).tolist()
    [10, 22]
    """
    if isinstance(game := getattr(rules, "rules", rules), RuleSet):
        check_one_pack(game, "arrays.deadwood")
    meld_rules = meld_rules_of(rules)
    if meld_rules._wild is not None:
        raise one_pack_only("arrays.deadwood", "these meld rules")
    count, batches = read_hands(hands)
    least = np.empty(count, np.int64)
    for rows, suits in batches:
        least[rows] = _least(suits, meld_rules)
    return least


@functools.lru_cache(maxsize=64)
def _costs(rules: MeldRules) -> NDArray[np.int32]:
    """Tabulate the deadwood of each holding in one suit."""
    return np.array([rules._solver.deadwood(suit) for suit in range(HOLDINGS)], np.int32)


def _least(suits: Suits, rules: MeldRules) -> NDArray[Any]:
    cost = _costs(rules)
    best: NDArray[Any] = cost.take(suits).sum(axis=0, dtype=np.int32)
    c, d, h, s = suits
    ranks = c & d & (h | s) | h & s & (c | d)  # Those held three or four times.
    rows = np.flatnonzero(ranks)
    suits, ranks = suits.take(rows, axis=1), ranks.take(rows)
    fours = np.bitwise_and.reduce(suits)

    # Too many ways to make sets: these hands, all rare or large, go to the solver one by one.
    hard = (RANK_COUNT.take(fours) > 1) | (RANK_COUNT.take(ranks) > 7)
    for row, (c, d, h, s) in zip(rows[hard], suits[:, hard].T.tolist(), strict=True):
        best[row] = rules._solver.deadwood(c | d << 13 | h << 26 | s << 39)

    # Each round tries one more subset of the ranks as sets, for the hands that have one left.
    chosen = np.where(hard, 0, ranks)
    while (left := np.flatnonzero(chosen)).size:
        rows, ranks, fours, chosen = (part.take(left) for part in (rows, ranks, fours, chosen))
        suits = suits.take(left, axis=1)
        rest = suits & ~chosen
        costs = cost.take(rest)
        total = costs.sum(axis=0, dtype=np.int32)
        spare = np.flatnonzero(chosen & fours)  # One of the four may be worth more to a run.
        saved = costs[:, spare] - cost.take(rest[:, spare] | fours[spare])
        total[spare] -= saved.max(axis=0, initial=0)
        best[rows] = np.minimum(best.take(rows), total)
        chosen = (chosen - 1) & ranks
    return best
