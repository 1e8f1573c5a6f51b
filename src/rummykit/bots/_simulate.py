"""Playing many matches, on any executor."""

from __future__ import annotations

import functools
import pickle
from collections import Counter, deque
from collections.abc import Generator, Iterable, Mapping, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import closing
from typing import NamedTuple

import attrs

from rummykit._cards.shuffle import derive_seed, settle_seed
from rummykit._checks import instance, whole
from rummykit._engine.outcome import Ending
from rummykit._engine.rule_set import RuleSet, sole_leader
from rummykit._errors import SetupError
from rummykit.bots._play import Bot, bot_name, check_line_up, play
from rummykit.bots._progress import progress_bar
from rummykit.bots._report import MatchRow, Report
from rummykit.bots._tally import Tally

_MATCHES_A_BATCH = 24
_BATCHES_IN_FLIGHT = 256


class _Group(NamedTuple):
    """The matches played on one seed, with the seats rotated."""

    rows: list[MatchRow]
    endings: Counter[str]


@attrs.frozen
class _Plan:
    """All that a worker needs. A group depends on its number alone, not on who plays it."""

    rules: RuleSet
    bots: tuple[Bot, ...]
    names: tuple[str, ...]
    matches: int
    seed: int
    hands: int | None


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

    >>> from rummykit.bots import greedy_bot, random_bot, simulate
    >>> report = simulate(rk.Gin(), {"keen": greedy_bot, "lost": random_bot}, matches=20, seed=1)
    >>> report.win_rates[0].low > 0.5
    True
    """
    seated = check_line_up(rules, list(bots.values()) if isinstance(bots, Mapping) else bots, hands)
    names = tuple(map(str, bots)) if isinstance(bots, Mapping) else _distinct(map(bot_name, seated))
    plan = _Plan(
        rules, seated, names, whole("matches", matches, 1, 10**9), settle_seed(seed), hands
    )
    if executor is not None:
        instance("executor", executor, Executor)
    if isinstance(executor, ProcessPoolExecutor):
        _check_can_be_sent(plan)

    wins, points = [Tally() for _ in names], [Tally() for _ in names]
    endings = {str(ending): Tally() for ending in (*Ending, *rules.endings)}
    rows: list[MatchRow] = []
    with (
        progress_bar(plan.matches, "match", progress) as advance,
        closing(_groups(plan, executor)) as done,
    ):
        for group in done:
            rows += group.rows
            for bot in range(len(names)):
                own = group.rows[bot :: len(names)]
                wins[bot].add(sum(row.won for row in own), len(own))
                points[bot].add(sum(row.points for row in own), group.endings.total())
            for ending, tally in endings.items():
                tally.add(group.endings[ending], group.endings.total())
            advance(len(group.rows) // len(names))
    commonest = sorted(endings.items(), key=lambda pair: -pair[1].y)
    return Report(
        rules=rules,
        seed=plan.seed,
        matches=plan.matches,
        hands=points[0].n,
        names=names,
        win_rates=tuple(tally.share() for tally in wins),
        points_per_hand=tuple(tally.mean() for tally in points),
        endings=tuple((ending, tally.share()) for ending, tally in commonest if tally.y),
        rows=tuple(rows),
    )


def _check_can_be_sent(plan: _Plan) -> None:
    for name, part in [(plan.rules.name, plan.rules), *zip(plan.names, plan.bots, strict=True)]:
        try:
            pickle.dumps(part)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise SetupError(
                f"{name} cannot be sent to another process: define it at the top of a module."
            ) from error


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    seen = Counter[str]()
    distinct = []
    for name in names:
        seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name} #{seen[name]}")
    return tuple(distinct)


def _groups(plan: _Plan, executor: Executor | None) -> Generator[_Group, None, None]:
    """Yield the groups in order, with a bounded number of batches handed out at a time."""
    numbers = range(-(-plan.matches // len(plan.bots)))
    if executor is None:
        yield from map(functools.partial(_play_group, plan), numbers)
        return
    size = max(1, min(_MATCHES_A_BATCH // len(plan.bots), len(numbers) // 64))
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
    group = _Group([], Counter())
    for shift, index in enumerate(range(number * seats, min((number + 1) * seats, plan.matches))):
        seated = [plan.bots[(seat - shift) % seats] for seat in range(seats)]
        match = play(plan.rules, seated, seed=seed, hands=plan.hands)
        scores, payments, winner = match.scores, match.payments, match.winner
        if winner is None:
            winner = sole_leader(plan.rules, scores)
        for bot, name in enumerate(plan.names):
            seat = (bot + shift) % seats
            result = seat == winner, scores[seat], payments[seat], len(match.outcomes)
            group.rows.append(MatchRow(index, seed, name, seat, *result))
        group.endings.update(str(outcome.ending) for outcome in match.outcomes)
    return group
