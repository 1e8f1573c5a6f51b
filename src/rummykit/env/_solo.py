"""The Gymnasium environment."""

from __future__ import annotations

import os
import random
from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from rummykit._ai.simple_bots import greedy_bot
from rummykit._cards.shuffle import settle_seed
from rummykit._checks import as_int, brief, listed, whole
from rummykit._errors import RummyError, SetupError
from rummykit._games.gin.gin_rummy import Gin
from rummykit._hand.moves import Move
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.state import GameState
from rummykit._words.errors import IllegalMoveError
from rummykit.arrays._observations import layout_for
from rummykit.bots._play import PATIENCE_IN_MOVES, Bot, bot_name
from rummykit.env._actions import AT_THE_END, Actions
from rummykit.env._episode import (
    NO_MOVE,
    PATIENCE_IN_DEALS,
    Episode,
    RenderMode,
    Shoe,
    check_render_mode,
    read_options,
    render,
)

_ID = "rummykit/Solo-v2"
_HOMES: dict[str, Any] = {
    "entry_point": "rummykit.env:SoloEnv",
    "vector_entry_point": "rummykit.env:BatchEnv",
}
_GIN = Gin()
_USUAL = {"rules": _GIN, "opponents": greedy_bot, "penalty": 200}


class SoloEnv(gymnasium.Env[NDArray[np.float32], Any]):
    """One hand against bots, as a Gymnasium environment; see :doc:`/guides/pettingzoo`.

    The learner has seat 0, that seat's observation, and its payment as the reward at the end.

    Args:
        rules: Any game of one pack that uses only the standard moves.
        opponents: A bot for all the other seats, or a list with one for each.
        penalty: What an action outside the mask costs. It also ends the episode, so it should
            be more than losing a hand does.
        render_mode: As for :class:`RummyEnv`.

    >>> from rummykit.env import SoloEnv
    >>> env = SoloEnv(rk.Gin())
    >>> observation, info = env.reset(seed=7)
    >>> info["action_mask"].nonzero()[0].tolist()
    [0, 1]
    >>> env.step(env.action_for("pass"))[1:3]
    (-200.0, True)
    """

    metadata: dict[str, Any] = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        rules: RuleSet = _GIN,
        opponents: Bot | Sequence[Bot] = greedy_bot,
        *,
        penalty: float = 200,
        render_mode: RenderMode = None,
    ) -> None:
        self._actions, self._layout = Actions(rules), layout_for(rules)
        self.render_mode = check_render_mode(render_mode)
        self._rules, self._penalty = rules, check_penalty(penalty)
        self._opponents = check_opponents(opponents, rules.players - 1)
        self._shoe = Shoe(rules)
        self._episode: Episode | None = None
        self._rngs: list[random.Random] = []
        self._live = False
        self.observation_space = spaces.Box(self._layout.low, self._layout.high, dtype=np.float32)
        self.action_space = spaces.Discrete(self._actions.size)
        # The process in which the environment may keep a seed of its own; None once given one.
        self._process: int | None = os.getpid()
        if type(self) is SoloEnv:  # The spec that gymnasium.make gives. A subclass has its own.
            given = {"rules": rules, "opponents": opponents, "penalty": penalty}
            changed = {name: value for name, value in given.items() if value is not _USUAL[name]}
            self.spec = EnvSpec(_ID, **_HOMES, kwargs=changed | {"render_mode": render_mode})

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_process": self._process and -1}  # A copy counts as another process.

    @property
    def game_state(self) -> GameState:
        """The position, hidden cards included."""
        return self._dealt().state

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """Start a hand, and play it up to the learner's first move; one without any is redealt.

        The seed and the options are as for :meth:`RummyEnv.reset`, and the seed fixes the bots'
        choices too. Unless it is given, the dealer is drawn by lot.
        """
        position, dealer = read_options(options, self._rules)
        self._seed_deals(seed)
        self._live, players = False, self._rules.players
        for _ in range(PATIENCE_IN_DEALS if position is None else 1):
            self._rngs = [random.Random(self._shoe.chance(f"bot/{n}")) for n in range(1, players)]
            by_lot = self._shoe.chance("dealer") % players
            self._episode = self._shoe.start(position, by_lot if dealer is None else dealer)
            self._play_on(self._episode)
            if self._live:
                return self._report()
        raise SetupError(NO_MOVE)

    def step(
        self, action: SupportsIndex
    ) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        """Play an action, and the bots' replies. ``info["illegal"]`` flags one outside the mask.

        That leaves the position as it was, so ``game_state.why_illegal`` says why. What is no
        action at all raises :class:`~rummykit.NotationError`.
        """
        episode = self._dealt()
        if not self._live:
            raise IllegalMoveError("The episode is over: call reset().", "play.over")
        try:
            episode.apply(self.move_for(action))
        except IllegalMoveError:
            self._live = False
            observation, info = self._report()
            return observation, -self._penalty, True, False, info | {"illegal": True}
        self._play_on(episode)
        observation, info = self._report()
        outcome = episode.state.outcome
        reward = 0.0 if outcome is None else float(outcome.payments[0])
        return observation, reward, outcome is not None, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return ``info["action_mask"]`` as booleans, for learners that ask for it by this name."""
        return self._mask().astype(np.bool_)

    def render(self) -> Any:
        """Return (``"ansi"``) or print (``"human"``) the position, with every hand shown."""
        return render(self.game_state, self.render_mode)

    def action_for(self, move: Move | str) -> int:
        """Return the number of a move."""
        return self._actions.number(move, lambda: self.game_state)

    def move_for(self, action: SupportsIndex) -> Move:
        """Return the move that a number means here."""
        return self._actions.move(action, lambda: self.game_state)

    def _seed_deals(self, seed: int | None) -> None:
        """Make the deals follow ``np_random``: its seed, or the generator if one was assigned."""
        if seed is not None:
            super().reset(seed=check_seed(seed))
            self._process = None
        elif self.np_random_seed == -1:
            self._shoe.reseed(int.from_bytes(self.np_random.bytes(32)))
            return
        elif self._process not in (None, os.getpid()):  # Copies must not train on the same hands.
            super().reset(seed=settle_seed(None))
            self._process = os.getpid()
        if seed is not None or self._shoe.seed != self.np_random_seed:
            self._shoe.reseed(self.np_random_seed)

    def _dealt(self) -> Episode:
        if self._episode is None:
            raise SetupError("Call reset() first: nothing has been dealt.")
        return self._episode

    def _mask(self) -> NDArray[np.int8]:
        moves = self.game_state.legal_moves()
        return self._actions.mask(moves if self._live else AT_THE_END)

    def _report(self) -> tuple[NDArray[np.float32], dict[str, Any]]:
        episode = self._dealt()
        if self.render_mode == "human":
            self.render()
        return self._observe(episode), {"action_mask": self._mask(), "illegal": False}

    def _observe(self, episode: Episode) -> NDArray[np.float32]:
        return self._layout.observe(episode.state, 0, episode.history)

    def _play_on(self, episode: Episode) -> None:
        """Let the bots move until it is the learner's turn. If one fails, the episode is over."""
        self._live = False
        if 0 not in self._rules._seats_in(episode.state.dealer):
            return
        for _ in range(PATIENCE_IN_MOVES):
            if episode.state.is_over or not (seat := episode.state.turn):
                self._live = not episode.state.is_over
                return
            bot = self._opponents[seat - 1]
            move = bot(episode.view(seat), self._rngs[seat - 1])
            try:
                episode.apply(move if isinstance(move, Move) else episode.state.parse_move(move))
            except RummyError as error:
                who = f"{bot_name(bot)} in seat {seat}"
                raise SetupError(f"{who} played {brief(move)}. {error}") from error
        raise SetupError(f"The opponents have made {PATIENCE_IN_MOVES:,} moves in a row.")


def check_seed(seed: object) -> int:
    """Return a seed that Gymnasium takes."""
    return whole("seed", seed, 0, 2**512 - 1)


def check_penalty(penalty: float) -> float:
    """Return what an action outside the mask costs."""
    number = penalty if isinstance(penalty, float) else as_int(penalty)
    if number is None or not 0 <= number <= 10**9:
        raise SetupError(f"penalty must be a number from 0 to 10**9, not {brief(penalty)}.")
    return float(number)


def check_opponents(opponents: Bot | Sequence[Bot], count: int) -> tuple[Bot, ...]:
    """Return a bot for each seat from 1 on."""
    bots = (opponents,) * count if callable(opponents) else listed("opponents", opponents, 52)
    if len(bots) != count or not all(map(callable, bots)):
        raise SetupError(
            f"opponents must be a bot, or a list of {count} for the seats from 1 on, "
            f"not {brief(opponents)}."
        )
    return bots


gymnasium.register(_ID, **_HOMES)
