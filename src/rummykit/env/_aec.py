"""The environment itself."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, SupportsIndex, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from rummykit._cards.shuffle import deck_for, settle_seed
from rummykit._checks import as_int, brief
from rummykit._engine.moves import Move
from rummykit._engine.rule_set import RuleSet
from rummykit._engine.state import GameState
from rummykit._errors import IllegalMoveError, NotationError, SetupError
from rummykit._games.base import terms_of
from rummykit._games.gin.gin_rummy import Gin
from rummykit.env import _actions, _observations

_Observation: TypeAlias = dict[str, NDArray[np.float32] | NDArray[np.int8]]
_GIN = Gin()


class RummyEnv(AECEnv[str, _Observation, SupportsIndex | None]):
    """One hand of a built-in game as an AEC environment; see :doc:`/guides/pettingzoo`.

    The agents are ``player_0`` and so on, by seat. Each is rewarded with its payment at the end.
    An action outside the mask raises :class:`~rummykit.IllegalMoveError` and changes nothing.

    >>> from rummykit.env import RummyEnv
    >>> env = RummyEnv(rk.BoatHouseRum(players=3))
    >>> env.reset(seed=7)
    >>> env.observe("player_0")["action_mask"].nonzero()[0].tolist()
    [0, 1]
    >>> env.move_for(1), env.action_for("discard Ac")
    (Take(), 6)
    """

    def __init__(
        self, rules: RuleSet = _GIN, *, render_mode: Literal["ansi", "human"] | None = None
    ) -> None:
        if (terms := terms_of(rules, GameState.deal(rules, seed=0).extra)) is None:
            raise SetupError(f"rules must be a built-in rule set, like Gin(), not {brief(rules)}.")
        if render_mode not in ("ansi", "human", None):
            raise SetupError(f"render_mode is 'ansi', 'human' or None, not {brief(render_mode)}.")
        self.metadata = {
            "name": "rummykit_v1",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        self._size = _actions.WITH_SHOWDOWN if terms.melds_are_moves else len(_actions.PLAIN)
        self._rules = rules
        self._state: GameState | None = None
        self._seed, self._deals = settle_seed(None), 0
        highs = _observations.upper_bounds(rules)
        # Each agent has spaces of its own, so that each can be seeded.
        self._action_spaces = {agent: spaces.Discrete(self._size) for agent in self.possible_agents}
        self._observation_spaces: dict[str, Any] = {
            agent: spaces.Dict(
                observation=spaces.Box(0, highs, dtype=np.float32),
                action_mask=spaces.Box(0, 1, (self._size,), dtype=np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def game_state(self) -> GameState:
        """The position, hidden cards included. A rummykit bot can play from its views."""
        if self._state is None:
            raise SetupError("Call reset() first: nothing has been dealt.")
        return self._state

    def observation_space(self, agent: str) -> spaces.Space[_Observation]:
        """Return a dictionary space of ``observation`` and ``action_mask``."""
        self._seat_of(agent)
        space: spaces.Space[_Observation] = self._observation_spaces[agent]
        return space

    def action_space(self, agent: str) -> spaces.Space[SupportsIndex | None]:
        """Return a discrete space of 162 actions, or 907 with a manual showdown."""
        self._seat_of(agent)
        return self._action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, object] | None = None) -> None:
        """Deal a hand. A seed fixes this deal and those of later resets that have none."""
        if seed is not None:
            self._seed, self._deals = settle_seed(seed), 0
        self._state = GameState.deal(self._rules, deck=deck_for(self._seed, self._deals))
        self._deals += 1
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[self._state.turn]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> _Observation:
        """Return what an agent may know, and a mask of its legal actions."""
        view = self.game_state.view(self._seat_of(agent))
        mask = np.zeros(self._size, np.int8)
        mask[[self.action_for(move) for move in view.legal_moves()]] = 1
        return {"observation": _observations.observe(view), "action_mask": mask}

    def step(self, action: SupportsIndex | None) -> None:
        """Play the selected agent's action. Once the hand is over, each agent steps ``None``."""
        if self.game_state.is_over:
            if action is not None or not self.agents:
                raise IllegalMoveError(
                    "The hand is over: step(None) once each, then reset().", "play.over"
                )
            self._was_dead_step(None)
            return
        state = self._state = self.game_state.apply(self.move_for(action))
        self.agent_selection = self.possible_agents[state.turn]
        if state.outcome is not None:
            self.rewards = dict(zip(self.agents, map(float, state.outcome.payments), strict=True))
            self._cumulative_rewards = dict(self.rewards)  # There are no earlier rewards.
            self.terminations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """Return (``"ansi"``) or print (``"human"``) the position, with every hand shown."""
        if self.render_mode == "human":
            print(self.game_state)
        return str(self.game_state) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Do nothing: no resource is held."""

    def action_for(self, move: Move | str) -> int:
        """Return the number of a move."""
        number = _actions.number_of(
            move if isinstance(move, Move) else self.game_state.parse_move(move)
        )
        if number is None or number >= self._size:
            raise NotationError(f"'{move}' has no action number in {self._rules!r}.")
        return number

    def move_for(self, action: SupportsIndex | None) -> Move:
        """Return the move that a number means here."""
        number = as_int(action)
        if number is None or not 0 <= number < self._size:
            raise NotationError(f"An action is from 0 to {self._size - 1}, not {brief(action)}.")
        if number < len(_actions.NUMBERED):
            return _actions.NUMBERED[number]
        for move in self.game_state.legal_moves():
            if _actions.number_of(move) == number:
                return move
        raise IllegalMoveError(f"Action {number} is no legal lay-off here.", "gin.showdown-layoffs")

    def _seat_of(self, agent: str) -> int:
        if agent not in self.possible_agents:
            raise SetupError(
                f"The agents are {', '.join(self.possible_agents)}, not {brief(agent)}."
            )
        return self.possible_agents.index(agent)
