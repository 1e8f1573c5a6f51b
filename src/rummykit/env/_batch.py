"""The Gymnasium vector environment."""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn, TypeAlias

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from rummykit._ai.simple_bots import greedy_bot
from rummykit._checks import brief, whole
from rummykit._errors import SetupError
from rummykit._games.gin.gin_rummy import Gin
from rummykit._hand.rule_set import RuleSet, check_rules
from rummykit._hand.state import GameState
from rummykit._words.errors import NotationError
from rummykit.arrays._observations import layout_for
from rummykit.bots._play import Bot
from rummykit.env._actions import Actions
from rummykit.env._episode import read_options
from rummykit.env._rows import Arrays, rows_for
from rummykit.env._solo import check_opponents, check_penalty

_Numbers: TypeAlias = NDArray[np.float32]
_Actions: TypeAlias = NDArray[np.integer[Any]] | Sequence[int]
_Flags: TypeAlias = NDArray[np.bool_]
_GIN = Gin()


class BatchEnv(VectorEnv[_Numbers, _Actions, NDArray[Any]]):
    """:class:`SoloEnv` many times over, as a Gymnasium vector environment.

    :doc:`/guides/pettingzoo` says what ``info`` holds, and which games run at full speed.

    Args:
        rules: Any game that uses only the standard moves.
        num_envs: How many hands are played at once, one to a row.
        opponents: As for :class:`SoloEnv`. With ``None`` the learner plays every seat: a row's
            observation is that of ``info["seat"]``, and its reward that of the seat that moved.
        penalty: What an action outside the mask costs. It also ends the row's episode.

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
        "render_modes": [],
    }

    def __init__(
        self,
        rules: RuleSet = _GIN,
        num_envs: int = 1,
        *,
        opponents: Bot | Sequence[Bot] | None = greedy_bot,
        penalty: float = 200,
    ) -> None:
        self._actions = Actions(check_rules(rules)).size
        self.num_envs = whole("num_envs", num_envs, 1, 1_000_000)
        self._rules, self._penalty = rules, check_penalty(penalty)
        bots = None if opponents is None else check_opponents(opponents, rules.players - 1)
        layout = layout_for(rules)
        self._width = len(layout.low)
        self.single_observation_space = spaces.Box(layout.low, layout.high, dtype=np.float32)
        self.single_action_space = spaces.Discrete(self._actions)
        self.action_space = spaces.MultiDiscrete(np.full(self.num_envs, self._actions))
        self._rows = rows_for(rules, self.num_envs, bots)
        self._movers: NDArray[np.int64] | None = None  # None unless every row has a position.

    @functools.cached_property
    def observation_space(self) -> spaces.Space[Any]:  # type: ignore[override]
        """The space of a batch of observations. Its bounds are large, so it is made when asked."""
        return batch_space(self.single_observation_space, self.num_envs)

    def __reduce__(self) -> NoReturn:
        raise SetupError("A BatchEnv cannot be copied or pickled: make one in each process.")

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[_Numbers, dict[str, Any]]:
        """Start a hand in every row. One seed fixes the whole batch, and all that follows.

        ``options`` are as for :meth:`RummyEnv.reset`, and hold for each row's first hand.
        """
        position, dealer = read_options(options, self._rules)
        if seed is not None:
            super().reset(seed=whole("seed", seed, 0, 2**512 - 1))
        out, self._movers = self._blank(), None
        self._rows.reset(self.np_random, position, dealer, out)
        self._movers = out.seats.copy()
        return out.observations, self._info(out)

    def step(
        self, actions: _Actions
    ) -> tuple[_Numbers, NDArray[np.float64], _Flags, _Flags, dict[str, Any]]:
        """Play an action in each row. One whose episode has ended ignores it, and deals again.

        Anything but an action number for each row raises :class:`~rummykit.NotationError`, and
        changes nothing. Every array returned is new.
        """
        movers, checked = self._dealt(), self._check(actions)
        out, self._movers = self._blank(), None  # If a bot fails, some rows will have moved.
        self._rows.step(checked, out)
        self._movers = out.seats.copy()
        penalised = out.illegal.nonzero()[0]
        out.payments[penalised, movers[penalised]] = -self._penalty
        rewards = out.payments[np.arange(self.num_envs), movers]
        truncated = np.zeros(self.num_envs, np.bool_)
        return out.observations, rewards, out.ended.view(np.bool_), truncated, self._info(out)

    def game_state(self, row: int) -> GameState:
        """Return a row's position, hidden cards included."""
        self._dealt()
        return self._rows.state(whole("row", row, 0, self.num_envs - 1))

    def _dealt(self) -> NDArray[np.int64]:
        if self._movers is None:
            raise SetupError("Call reset() first: nothing has been dealt, or a step has failed.")
        return self._movers

    def _check(self, actions: _Actions) -> NDArray[np.int64]:
        wanted = f"actions must be {self.num_envs:,} whole numbers, one for each row"
        try:
            array = np.asarray(actions)
        except (TypeError, ValueError):
            raise NotationError(f"{wanted}, not {brief(actions)}.") from None
        if array.shape != (self.num_envs,) or array.dtype.kind not in "iu":
            given = f"{array.dtype} in the shape {array.shape}" if array.ndim else brief(actions)
            raise NotationError(f"{wanted}, not {given}.")
        if len(wrong := ((array < 0) | (array >= self._actions)).nonzero()[0]):
            row, most = wrong[0], self._actions - 1
            raise NotationError(f"An action is from 0 to {most}, not {array[row]} in row {row}.")
        return array.astype(np.int64)

    def _blank(self) -> Arrays:
        rows = self.num_envs
        return Arrays(
            observations=np.zeros((rows, self._width), np.float32),
            masks=np.zeros((rows, self._actions), np.int8),
            seats=np.zeros(rows, np.int64),
            payments=np.zeros((rows, self._rules.players)),
            ended=np.zeros(rows, np.int8),
            illegal=np.zeros(rows, np.int8),
        )

    def _info(self, out: Arrays) -> dict[str, Any]:
        info = {"action_mask": out.masks, "seat": out.seats, "payments": out.payments}
        info["illegal"] = out.illegal.view(np.bool_)
        # Gymnasium pairs each entry with flags for the rows that have it.
        return info | {f"_{name}": np.ones(self.num_envs, np.bool_) for name in info}
