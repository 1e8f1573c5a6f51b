"""Playing a match, or the rest of a hand, between bots."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from typing import TypeAlias

from rummykit._cards.shuffle import derive_seed, settle_seed
from rummykit._checks import brief, by_seat, instance, whole
from rummykit._errors import RummyError, SetupError
from rummykit._hand.moves import Move
from rummykit._hand.rule_set import RuleSet, check_rules
from rummykit._hand.state import GameState
from rummykit._hand.view import View
from rummykit._match.match import Match
from rummykit.bots._human import QuitError

Bot: TypeAlias = Callable[[View, random.Random], Move | str]

PATIENCE_IN_HANDS = 1000
PATIENCE_IN_MOVES = 10_000


class BotError(RummyError):
    """A bot raised or played an illegal move, or the bots will never finish.

    >>> from rummykit.bots import BotError, play, random_bot
    >>> try:
    ...     play(rk.Gin(), [random_bot, lambda view, rng: "pass"], seed=3)
    ... except BotError as error:
    ...     print(error.seed, error.match.state.turn)
    3 1
    """

    seed: int
    """The seed with which :func:`play`, given the bots in the same seats, fails again."""
    match: Match
    """The match just before the failure."""

    def __init__(self, message: str, seed: int, match: Match) -> None:
        super().__init__(message)
        self.seed = seed
        self.match = match

    def __reduce__(self) -> tuple[type[BotError], tuple[str, int, Match]]:
        return type(self), (str(self), self.seed, self.match)


def bot_name(bot: Bot) -> str:
    """Name a bot for people, the same way in every process."""
    named = getattr(bot, "func", bot)  # A functools.partial goes by its function.
    return str(getattr(named, "__name__", type(named).__name__))


def check_line_up(rules: RuleSet, bots: Sequence[Bot], hands: int | None) -> tuple[Bot, ...]:
    """Return the bots, if there is one for each seat and their match can end."""
    seated = by_seat("bots", bots, check_rules(rules).players)
    for bot in seated:
        if not callable(bot):
            raise SetupError(f"A bot is a function (view, rng) -> Move, not {brief(bot)}.")
    if hands is not None:
        whole("hands", hands, 1, 10**9)
    elif rules.match_end.is_endless:
        raise SetupError("With target=None a match never ends: say how many to play with hands=.")
    return seated


def _generators(seed: int, seats: int) -> list[random.Random]:
    """Give each seat's bot a random generator of its own, which the seed fixes."""
    return [random.Random(derive_seed(seed, f"bot/{seat}")) for seat in range(seats)]


def play(
    rules: RuleSet, bots: Sequence[Bot], *, seed: int | None = None, hands: int | None = None
) -> Match:
    """Play a match with one bot in each seat, to its end or for at most ``hands`` hands.

    Each bot gets only its seat's view, and a random generator of its own that the seed fixes.
    :class:`BotError` is raised if a bot fails, if one hand passes 10,000 moves, or if (without
    ``hands``) the best score has not risen in 1,000 hands. If :func:`human` quits, the match is
    returned as it stands.

    >>> from rummykit.bots import greedy_bot, play, random_bot
    >>> play(rk.Gin(), [greedy_bot, random_bot], seed=1).winner
    0
    """
    return play_match(rules, bots, seed, hands, may_quit=True)


def play_match(
    rules: RuleSet, bots: Sequence[Bot], seed: int | None, hands: int | None, *, may_quit: bool
) -> Match:
    """Do as :func:`play` does. Without ``may_quit``, a person's quitting is passed on."""
    seated = check_line_up(rules, bots, hands)
    seed = settle_seed(seed)
    rngs = _generators(seed, len(seated))
    match = Match.start(rules, seed=seed)

    def failure(what: str) -> BotError:
        names = ", ".join(map(bot_name, seated))
        call = f"play({rules!r}, [{names}], seed={seed}{f', hands={hands}' if hands else ''})"
        message = (
            f"{what}\nTo see it again: {call}. It was in hand "
            f"{match.hand_number}, after {match.move_count} moves of the match, at\n"
            f"{match.state!r}"
        )
        return BotError(message, seed, match)

    best, best_at = 0, 0
    while True:
        for _ in range(PATIENCE_IN_MOVES):
            if match.state.outcome is not None:  # A hand may be won at the deal.
                break
            seat, move = match.state.turn, None
            try:
                move = seated[seat](match.view(seat), rngs[seat])
                match = match.apply(move)
            except QuitError:
                if may_quit:
                    return match
                raise
            except Exception as error:
                who = f"{bot_name(seated[seat])} in seat {seat}"
                did = "failed" if move is None else f"played {brief(move)}"
                raise failure(f"{who} {did}. {type(error).__name__}: {error}") from error
        if match.state.outcome is None:
            raise failure(f"The bots have not finished a hand in {PATIENCE_IN_MOVES:,} moves.")
        played = match.hand_number
        if match.is_over or played == hands:
            return match
        if max(match.scores) > best:
            best, best_at = max(match.scores), played
        elif hands is None and played - best_at >= PATIENCE_IN_HANDS:
            raise failure(
                f"The bots will not finish this match: the best score has stayed at {best} for "
                f"{PATIENCE_IN_HANDS:,} hands. Pass hands= to play a fixed number."
            )
        match = match.next_hand()


def play_out(state: GameState, bots: Sequence[Bot], *, seed: int | None = None) -> GameState:
    """Play a hand on from any position, with one bot in each seat, and return it finished.

    Each bot gets only its seat's view, which has no scores. An illegal move raises
    :class:`~rummykit.IllegalMoveError`, and whatever a bot raises is passed on. Bots that have not
    finished in 10,000 moves raise :class:`~rummykit.SetupError`.

    >>> from rummykit.bots import greedy_bot, play_out
    >>> state = rk.GameState.deal(rk.Gin(), seed=7).apply("take")
    >>> play_out(state, [greedy_bot, greedy_bot], seed=1).is_over
    True
    """
    seated = check_line_up(instance("state", state, GameState).rules, bots, hands=1)
    rngs = _generators(settle_seed(seed), len(seated))
    for _ in range(PATIENCE_IN_MOVES):
        if state.is_over:
            return state
        state = state.apply(seated[state.turn](state.view(state.turn), rngs[state.turn]))
    raise SetupError(f"The bots have not finished the hand in {PATIENCE_IN_MOVES:,} moves.")
