"""The Gymnasium vector environment."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NoReturn, SupportsIndex, TypeAlias

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from rummykit._ai.simple_bots import greedy_bot
from rummykit._cards.shuffle import settle_seed
from rummykit._checks import brief, whole
from rummykit._errors import SetupError
from rummykit._games.gin.gin_rummy import Gin
from rummykit._hand.move_text import split_move
from rummykit._hand.moves import Move
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.state import GameState
from rummykit._words.errors import IllegalMoveError, NotationError
from rummykit.arrays._observations import layout_for
from rummykit.bots._play import Bot
from rummykit.env._actions import Actions
from rummykit.env._episode import (
    RenderMode,
    check_options,
    check_render_mode,
    check_start,
    render,
)
from rummykit.env._rows import Arrays, rows_for
from rummykit.env._solo import check_opponents, check_penalty, check_seed

_Numbers: TypeAlias = NDArray[np.float32]
_Actions: TypeAlias = NDArray[np.integer[Any]] | Sequence[int]
_Flags: TypeAlias = NDArray[np.bool_]
_GIN = Gin()
_MODES = {mode: mode.value for mode in AutoresetMode}


class BatchEnv(VectorEnv[_Numbers, _Actions, NDArray[Any]]):
    """:class:`SoloEnv` many times over, as a Gymnasium vector environment.

    :doc:`/guides/pettingzoo` says what ``info`` holds, and which games run at full speed.

    Args:
        rules: Any game of one pack that uses only the standard moves.
        num_envs: How many hands are played at once, one to a row.
        opponents: As for :class:`SoloEnv`. With ``None`` the learner plays every seat: a row's
            observation is that of ``info["seat"]``, and its reward that of the seat that moved.
        penalty: What an action outside the mask costs. It also ends the row's episode.
        autoreset_mode: When a row that has ended is dealt again: on the next step, on the same
            step, or only by :meth:`reset`. It is one of Gymnasium's modes, or its value.
        render_mode: As for :class:`RummyEnv`. :meth:`render` gives each row in turn.

    >>> from rummykit.env import BatchEnv
    >>> batch = BatchEnv(rk.Gin(), 3, opponents=None)
    >>> observations, info = batch.reset(seed=7)
    >>> observations.shape, info["action_mask"].shape
    ((3, 697), (3, 162))
    >>> batch.step([0, 1, 2])[1].tolist()  # Draw, take, and a pass that the rules forbid.
    [0.0, 0.0, -200.0]
    """

    metadata: dict[str, Any] = {  # noqa: RUF012
        "autoreset_mode": AutoresetMode.NEXT_STEP,
        "render_modes": ["ansi", "human"],
    }

    def __init__(
        self,
        rules: RuleSet = _GIN,
        num_envs: int = 1,
        *,
        opponents: Bot | Sequence[Bot] | None = greedy_bot,
        penalty: float = 200,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: RenderMode = None,
    ) -> None:
        self._actions, layout = Actions(rules), layout_for(rules)
        self.num_envs = whole("num_envs", num_envs, 1, 1_000_000)
        self.autoreset_mode = _check_mode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self.render_mode = check_render_mode(render_mode)
        self._rules, self._penalty, self._width = rules, check_penalty(penalty), len(layout.low)
        bots = None if opponents is None else check_opponents(opponents, rules.players - 1)
        self.single_observation_space = spaces.Box(layout.low, layout.high, dtype=np.float32)
        self.single_action_space = spaces.Discrete(self._actions.size)
        self.action_space = spaces.MultiDiscrete(np.full(self.num_envs, self._actions.size))
        self._rows = rows_for(rules, self.num_envs, bots)
        self._all = np.arange(self.num_envs, dtype=np.int64)
        self._shares = np.ones(self.num_envs, np.bool_)  # The rows that have no seed of their own.
        self._process: int | None = os.getpid()  # Where np_random belongs; None once it is seeded.
        self._movers: NDArray[np.int64] | None = None  # None unless every row has a position.
        self._ended = np.zeros(self.num_envs, np.int8)

    @functools.cached_property
    def observation_space(self) -> spaces.Space[Any]:  # type: ignore[override]
        """The space of a batch of observations. Its bounds are large, so it is made when asked."""
        return batch_space(self.single_observation_space, self.num_envs)

    def __reduce__(self) -> NoReturn:
        raise SetupError("A BatchEnv cannot be copied or pickled: make one in each process.")

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: Mapping[str, Any] | None = None,
    ) -> tuple[_Numbers, dict[str, Any]]:
        """Start a hand in every row, or in those that ``options["reset_mask"]`` flags.

        One seed fixes the whole batch, and all that follows. With a list of them, each row follows
        its own. ``"position"`` and ``"dealer"`` are as for :meth:`RummyEnv.reset`, and hold for the
        hands started now; either may be a list. A list has an item, or ``None``, for every row.
        """
        given = check_options(options, "reset_mask")
        rows = self._flagged(given.get("reset_mask"))
        position, dealer = (self._by_row(name, given.get(name)) for name in ("position", "dealer"))
        starts = [check_start(position(row), dealer(row), self._rules) for row in rows]
        self._seed(rows, seed)
        self._movers = None
        for row, start in zip(rows, starts, strict=True):
            self._rows.start(row, *start)
        self._rows.report(self._all, out := self._blank())
        return out.observations, self._note(out)

    def step(
        self, actions: _Actions
    ) -> tuple[_Numbers, NDArray[np.float64], _Flags, _Flags, dict[str, Any]]:
        """Play an action in each row. What follows a row's end depends on ``autoreset_mode``.

        Anything but an action number for each row raises :class:`~rummykit.NotationError`, and
        changes nothing. Every array returned is new.
        """
        movers, checked = self._dealt(), self._check(actions)
        if self.autoreset_mode is AutoresetMode.DISABLED and self._ended.any():
            advice = "call reset(options={'reset_mask': terminations})"
            raise IllegalMoveError(f"Row {self._ended.argmax()} is over: {advice}.", "play.over")
        if self._leave_parents_chance():
            self._rows.share(self._all[self._shares].tolist(), self.np_random)
        out, self._movers = self._blank(), None  # If a bot fails, some rows will have moved.
        self._rows.step(checked, out)
        self._rows.report(self._all, out)
        penalised = out.illegal.nonzero()[0]
        out.payments[penalised, movers[penalised]] = -self._penalty
        rewards, ended = out.payments[self._all, movers], out.ended.astype(np.bool_)
        is_same_step = self.autoreset_mode is AutoresetMode.SAME_STEP
        finals = self._start_again(ended, out) if is_same_step and ended.any() else {}
        truncated = np.zeros(self.num_envs, np.bool_)
        return out.observations, rewards, ended, truncated, self._note(out) | finals

    def game_state(self, row: int) -> GameState:
        """Return a row's position, hidden cards included."""
        self._dealt()
        return self._rows.state(whole("row", row, 0, self.num_envs - 1))

    def action_for(self, move: Move | str, row: int | None = None) -> int:
        """Return the number of a move. Text that needs a position to be read needs its ``row``."""
        if row is None and not isinstance(move, Move):
            move = split_move(move, ()).move()
        return self._actions.number(move, self._position(row))

    def move_for(self, action: SupportsIndex, row: int | None = None) -> Move:
        """Return the move that a number means. Only a lay-off needs its ``row``."""
        return self._actions.move(action, self._position(row))

    def render(self) -> tuple[Any, ...] | None:
        """Return (``"ansi"``) or print (``"human"``) each position, with every hand shown."""
        if self.render_mode is None:
            return None
        return tuple(render(self.game_state(row), self.render_mode) for row in range(self.num_envs))

    def _position(self, row: int | None) -> Callable[[], GameState]:
        """Return a function for a row's position, which refuses if no row was given."""
        checked: Any = row if row is None else whole("row", row, 0, self.num_envs - 1)
        return lambda: self.game_state(checked)

    def _flagged(self, mask: Any) -> list[int]:
        """Return the rows to reset."""
        if mask is None:
            return list(range(self.num_envs))
        flags = self._array("reset_mask", mask, "bools", "b", SetupError)
        if not flags.all():
            self._dealt()
        return list(map(int, flags.nonzero()[0]))

    def _by_row(self, name: str, given: Any) -> Callable[[int], Any]:
        """Return what each row gets of a list, or of one value for all."""
        if not _is_list(given):
            return lambda _: given
        if len(given) != self.num_envs:
            raise SetupError(f"{name} has {len(given):,} items for {self.num_envs:,} rows.")
        return lambda row: given[row]

    def _seed(self, rows: list[int], seed: Any) -> None:
        """Settle where some rows' chance comes from: a seed of their own, or ``np_random``."""
        own: dict[int, int] = {}
        if _is_list(seed):
            seed_of = self._by_row("seed", seed)
            own = {row: check_seed(seed_of(row)) for row in rows if seed_of(row) is not None}
        elif seed is not None and len(rows) < self.num_envs:  # As in Gymnasium's own vectors.
            own = {row: check_seed(seed) + row for row in rows}
        elif seed is not None:
            super().reset(seed=check_seed(seed))
            self._shares[:], self._process = True, None
        for row, number in own.items():
            self._rows.seed(row, number)
            self._shares[row] = False
        stale = range(self.num_envs) if self._leave_parents_chance() else rows
        self._rows.share([row for row in stale if self._shares[row]], self.np_random)

    def _leave_parents_chance(self) -> bool:
        """In a forked child, replace a generator that nobody chose. Say whether that was done."""
        if self._process in (None, os.getpid()) or self.np_random_seed == -1:
            return False
        super().reset(seed=settle_seed(None))
        self._process = os.getpid()
        return True

    def _start_again(self, ended: _Flags, out: Arrays) -> dict[str, Any]:
        """Deal again in the rows that have ended, and return what Gymnasium keeps of their end."""
        rows = self._all[ended]
        observations = np.full(self.num_envs, None, object)
        for row in rows.tolist():
            observations[row] = out.observations[row].copy()
            self._rows.start(row)
        info = {name: np.zeros_like(array) for name, array in _info(out).items()}
        for name, array in _info(out).items():
            info[name][rows] = array[rows]
        for array in out:
            array[rows] = 0
        self._rows.report(rows, out)
        return _held_by(ended, {"final_obs": observations, "final_info": _held_by(ended, info)})

    def _note(self, out: Arrays) -> dict[str, Any]:
        """Remember where each row stands, and return the info."""
        self._movers, self._ended = out.seats.copy(), out.ended
        if self.render_mode == "human":
            self.render()
        return _held_by(np.ones(self.num_envs, np.bool_), _info(out))

    def _dealt(self) -> NDArray[np.int64]:
        if self._movers is None:
            raise SetupError("Call reset() first: nothing has been dealt, or a step has failed.")
        return self._movers

    def _check(self, actions: _Actions) -> NDArray[np.int64]:
        array = self._array("actions", actions, "whole numbers", "iu", NotationError)
        if len(wrong := ((array < 0) | (array >= self._actions.size)).nonzero()[0]):
            row, most = wrong[0], self._actions.size - 1
            raise NotationError(f"An action is from 0 to {most}, not {array[row]} in row {row}.")
        return array.astype(np.int64)

    def _array(
        self, name: str, given: Any, what: str, kinds: str, error: type[Exception]
    ) -> NDArray[Any]:
        """Return an item for each row, in an array whose type is of one of NumPy's ``kinds``."""
        try:
            array = np.asarray(given)
        except (TypeError, ValueError):
            array = np.asarray(None)
        if array.shape != (self.num_envs,) or array.dtype.kind not in kinds:
            found = f"{array.dtype} in the shape {array.shape}" if array.ndim else brief(given)
            raise error(f"{name} must be {self.num_envs:,} {what}, one for each row, not {found}.")
        return array

    def _blank(self) -> Arrays:
        rows = self.num_envs
        return Arrays(
            observations=np.zeros((rows, self._width), np.float32),
            masks=np.zeros((rows, self._actions.size), np.int8),
            seats=np.zeros(rows, np.int64),
            payments=np.zeros((rows, self._rules.players)),
            ended=np.zeros(rows, np.int8),
            illegal=np.zeros(rows, np.int8),
        )


def _info(out: Arrays) -> dict[str, NDArray[Any]]:
    return {
        "action_mask": out.masks,
        "seat": out.seats,
        "payments": out.payments,
        "illegal": out.illegal.view(np.bool_),
    }


def _held_by(rows: _Flags, info: Mapping[str, Any]) -> dict[str, Any]:
    """Pair each entry with flags for the rows that have it, as Gymnasium does."""
    return {**info, **{f"_{name}": rows.copy() for name in info}}


def _is_list(given: object) -> bool:
    return isinstance(given, list | tuple | range) or (
        isinstance(given, np.ndarray) and given.ndim > 0
    )


def _check_mode(mode: AutoresetMode | str) -> AutoresetMode:
    if not isinstance(mode, AutoresetMode | str) or mode not in (*_MODES, *_MODES.values()):
        raise SetupError(
            f"autoreset_mode must be an AutoresetMode, or one of {', '.join(_MODES.values())}, "
            f"not {brief(mode)}."
        )
    return AutoresetMode(mode)
