"""The PettingZoo environment."""

from __future__ import annotations

import copy
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.env import AECIterable

from rummykit._checks import brief
from rummykit._errors import SetupError
from rummykit._games.gin.gin_rummy import Gin
from rummykit._hand.moves import Move
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.state import GameState
from rummykit._hand.view import View
from rummykit._words.errors import IllegalMoveError
from rummykit.arrays._observations import layout_for
from rummykit.env._actions import AT_THE_END, Actions
from rummykit.env._episode import Episode, RenderMode, Shoe, check_render_mode, read_options, render

_Observation: TypeAlias = dict[str, NDArray[np.float32] | NDArray[np.int8]]
_GIN = Gin()


class RummyEnv(AECEnv[str, _Observation, SupportsIndex | None]):
    """One hand as an AEC environment; see :doc:`/guides/pettingzoo`.

    The agents are ``player_0`` and so on, by seat. Each is rewarded with its payment at the end.
    An action outside the mask raises :class:`~rummykit.IllegalMoveError` and changes nothing.
    It takes any game of one pack that uses only the standard moves.

    >>> from rummykit.env import RummyEnv
    >>> env = RummyEnv(rk.BoatHouseRum(players=3))
    >>> env.reset(seed=7)
    >>> env.observe("player_0")["action_mask"].nonzero()[0].tolist()
    [0, 1]
    >>> env.move_for(1), env.action_for("discard Ac")
    (Take(), 6)
    """

    metadata: dict[str, Any] = {  # noqa: RUF012
        "name": "rummykit_v2",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    if TYPE_CHECKING:  # PettingZoo 1.25 leaves the agents' type out.

        def agent_iter(
            self, max_iter: int = 2**63
        ) -> AECIterable[str, _Observation, SupportsIndex | None]:
            """Yield the agent to move, until the hand is over."""

    def __init__(self, rules: RuleSet = _GIN, *, render_mode: RenderMode = None) -> None:
        self._actions, self._shoe = Actions(rules), Shoe(rules)
        layout = self._layout = layout_for(rules)
        self.metadata = copy.deepcopy(RummyEnv.metadata | self.metadata)
        self.render_mode = check_render_mode(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        self._episode: Episode | None = None
        low = np.pad(layout.low, (0, 52 * (rules.players + 1)))
        self.state_space = spaces.Box(low, np.ones_like(low), dtype=np.float32)
        size = self._actions.size
        # Each agent has spaces of its own, so that each can be seeded.
        self._action_spaces = {agent: spaces.Discrete(size) for agent in self.possible_agents}
        self._observation_spaces: dict[str, Any] = {
            agent: spaces.Dict(
                observation=spaces.Box(layout.low, layout.high, dtype=np.float32),
                action_mask=spaces.Box(0, 1, (size,), dtype=np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def game_state(self) -> GameState:
        """The position, hidden cards included."""
        return self._dealt().state

    def view(self, agent: str) -> View:
        """Return an agent's view, with the hand's log, for a rummykit bot to play from."""
        return self._dealt().view(self._seat_of(agent))

    def observation_space(self, agent: str) -> spaces.Space[_Observation]:
        """Return a dictionary space of ``observation`` and ``action_mask``."""
        self._seat_of(agent)
        space: spaces.Space[_Observation] = self._observation_spaces[agent]
        return space

    def action_space(self, agent: str) -> spaces.Space[SupportsIndex | None]:
        """Return a discrete space of 162 actions, or 907 if melds may be moves."""
        self._seat_of(agent)
        return self._action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, object] | None = None) -> None:
        """Start a hand. A seed fixes this deal and those of later resets that have none.

        ``options`` may give a ``"dealer"``, or a :class:`~rummykit.GameState` as the
        ``"position"`` to start from.
        """
        start = read_options(options, self._layout.rules)
        self._shoe.reseed(seed)
        self._episode = self._shoe.start(*start)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[self._episode.state.turn]
        vars(self).pop("_skip_agent_selection", None)  # PettingZoo's, from the last hand.
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> _Observation:
        """Return what an agent may know, and a mask of its legal actions."""
        seat, episode = self._seat_of(agent), self._episode or self._dealt()
        state = episode.state
        if state.outcome is not None:
            mask = self._actions.mask(AT_THE_END)
        else:
            mask = self._actions.mask(state.legal_moves() if seat == state.turn else ())
        numbers = self._layout.observe(state, seat, episode.history)
        return {"observation": numbers, "action_mask": mask}

    def state(self) -> NDArray[np.float32]:
        """Return the whole position, hidden cards included, for a central critic.

        It lies in ``state_space``.
        """
        return self._layout.everything(self.game_state, self._dealt().history)

    def step(self, action: SupportsIndex | None) -> None:
        """Play the selected agent's action. A terminated or truncated agent steps ``None``."""
        episode, agent = self._episode or self._dealt(), self.agent_selection
        if self.terminations.get(agent, True) or self.truncations[agent]:
            self._retire(action)
            return
        state = episode.apply(self.move_for(action))
        self.agent_selection = self.possible_agents[state.turn]
        if state.outcome is not None:
            self.rewards = dict(zip(self.agents, map(float, state.outcome.payments), strict=True))
            self._cumulative_rewards = dict(self.rewards)  # There are no earlier rewards.
            self.terminations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """Return (``"ansi"``) or print (``"human"``) the position, with every hand shown."""
        return render(self.game_state, self.render_mode)

    def close(self) -> None:
        """Do nothing: no resource is held."""

    def action_for(self, move: Move | str) -> int:
        """Return the number of a move."""
        return self._actions.number(move, lambda: self.game_state)

    def move_for(self, action: SupportsIndex | None) -> Move:
        """Return the move that a number means here."""
        return self._actions.move(action, lambda: self.game_state)

    def _dealt(self) -> Episode:
        if self._episode is None:
            raise SetupError("Call reset() first: nothing has been dealt.")
        return self._episode

    def _retire(self, action: SupportsIndex | None) -> None:
        if action is not None or not self.agents:
            what = "over" if self.game_state.is_over else "cut short"
            raise IllegalMoveError(
                f"The hand is {what}: step(None) once each, then reset().", "play.over"
            )
        for agent in self.agents:  # A hand cannot go on without one of its seats.
            self.truncations[agent] |= not self.terminations[agent]
        self._was_dead_step(None)

    def _seat_of(self, agent: str) -> int:
        if agent not in self.possible_agents:
            raise SetupError(
                f"The agents are {', '.join(self.possible_agents)}, not {brief(agent)}."
            )
        return self.possible_agents.index(agent)
