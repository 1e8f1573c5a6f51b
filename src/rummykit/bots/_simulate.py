"""Playing many matches, on any executor."""

from __future__ import annotations

import functools
import itertools
from collections import deque
from collections.abc import Generator, Iterable, Mapping, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing
from typing import NamedTuple

import attrs

from rummykit._cards.shuffle import derive_seed, settle_seed
from rummykit._checks import whole
from rummykit._hand.match_end import sole_leader
from rummykit._hand.rule_set import RuleSet
from rummykit._history.rows import hand_cells
from rummykit._match.match import history_of
from rummykit._progress import progress_bar
from rummykit.bots._executors import check_executor
from rummykit.bots._play import Bot, bot_name, check_line_up, play_match
from rummykit.bots._report import BotHandRow, MatchRow, Report
from rummykit.bots._summary import Summary

_MATCHES_A_BATCH = 24
_BATCHES_IN_FLIGHT = 256


class _Group(NamedTuple):
    """The matches played on one seed, with the seats rotated."""

    rows: list[MatchRow]
    hand_rows: list[BotHandRow]


@attrs.frozen
class _Plan:
    """All that a worker needs. A group depends on its number alone, not on who plays it."""

    rules: RuleSet
    bots: tuple[Bot, ...]
    names: tuple[str, ...]
    matches: int
    seed: int
    hands: int | None
    repeats: int
    """How many matches a group has."""


def simulate(
    rules: RuleSet,
    bots: Sequence[Bot] | Mapping[str, Bot],
    *,
    matches: int,
    seed: int | None = None,
    hands: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> Report:
    """Play many matches, rotating the bots through the seats over the same decks.

    A rotation that would seat the same bots in the same places gets new decks instead.

    Args:
        rules: The game.
        bots: One for each seat, or a mapping of names to them.
        matches: How many to play in all. A multiple of the number of seats is fairest.
        seed: Fixes the report, whatever the executor.
        hands: Stop each match after this many hands; 1 plays single hands.
        executor: Where to play, in batches. By default, here. Other processes need bots that can
            be pickled.
        progress: Whether to show a bar. By default one appears after two seconds, if tqdm is
            installed.

    Raises:
        BotError: A bot raised or played an illegal move. The run stops there.
        SetupError: An argument is impossible, or the executor's workers cannot load a bot.

    >>> from rummykit.bots import greedy_bot, random_bot, simulate
    >>> report = simulate(rk.Gin(), {"keen": greedy_bot, "lost": random_bot}, matches=20, seed=1)
    >>> report.win_rates[0].low > 0.5
    True
    """
    seated = check_line_up(rules, list(bots.values()) if isinstance(bots, Mapping) else bots, hands)
    names = _distinct(map(str, bots) if isinstance(bots, Mapping) else map(bot_name, seated))
    matches = whole("matches", matches, 1, 10**9)
    plan = _Plan(rules, seated, names, matches, settle_seed(seed), hands, _rotations(seated))
    if executor is not None:
        check_executor(executor, [(rules.name, rules), *zip(names, seated, strict=True)])

    summary = Summary(rules, names, plan.repeats)
    with (
        progress_bar(plan.matches, "match", progress) as advance,
        closing(_groups(plan, executor)) as done,
    ):
        for group in done:
            summary.add(*group)
            advance(len(group.rows) // len(names))
    return summary.report(plan.seed)


def _rotations(bots: tuple[Bot, ...]) -> int:
    """Count the rotations of the seats that differ. The next would repeat a match move for move."""
    for shift in range(1, len(bots)):
        if all(map(_same, bots, bots[shift:] + bots[:shift])):
            return shift
    return len(bots)


def _same(one: object, other: object) -> bool:
    if isinstance(one, functools.partial) and isinstance(other, functools.partial):
        one, other = [(bot.func, bot.args, bot.keywords) for bot in (one, other)]
    try:
        return one is other or bool(one == other)
    except Exception:  # A bot that holds arrays may be unable to say.
        return False


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    distinct: list[str] = []
    for name in names:
        numbered = (f"{name} #{number}" if number > 1 else name for number in itertools.count(1))
        distinct.append(next(each for each in numbered if each not in distinct))
    return tuple(distinct)


def _groups(plan: _Plan, executor: Executor | None) -> Generator[_Group, None, None]:
    """Yield the groups in order, with a bounded number of batches handed out at a time."""
    numbers = range(-(-plan.matches // plan.repeats))
    if executor is None:
        yield from map(functools.partial(_play_group, plan), numbers)
        return
    size = max(1, min(_MATCHES_A_BATCH // plan.repeats, len(numbers) // 64))
    pending: deque[Future[list[_Group]]] = deque()
    try:
        for start in numbers[::size]:
            pending.append(executor.submit(_play_batch, plan, numbers[start : start + size]))
            while pending and (len(pending) >= _BATCHES_IN_FLIGHT or pending[0].done()):
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def _play_batch(plan: _Plan, numbers: range) -> list[_Group]:
    return [_play_group(plan, number) for number in numbers]


def _play_group(plan: _Plan, number: int) -> _Group:
    seats = len(plan.bots)
    seed = derive_seed(plan.seed, f"group/{number}") % 2**53  # It must survive a float column.
    group, first = _Group([], []), number * plan.repeats
    for index in range(first, min(first + plan.repeats, plan.matches)):
        shift = index % seats
        seated = [plan.bots[(seat - shift) % seats] for seat in range(seats)]
        match = play_match(plan.rules, seated, seed, plan.hands, may_quit=False)
        scores, payments, winner = match.scores, match.payments, match.winner
        if winner is None:
            winner = sole_leader(plan.rules, scores)
        for bot, name in enumerate(plan.names):
            seat = (bot + shift) % seats
            result = seat == winner, scores[seat], payments[seat], len(match.outcomes)
            group.rows.append(MatchRow(index, seed, name, seat, *result))
        for cells in hand_cells(history_of(match)):
            name = plan.names[(cells["seat"] - shift) % seats]
            group.hand_rows.append(BotHandRow(match=index, seed=seed, bot=name, **cells))
    return group
