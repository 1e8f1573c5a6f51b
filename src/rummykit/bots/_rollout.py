"""The coach's fast playouts, for a search of one's own."""

from __future__ import annotations

from rummykit._ai.playouts import mean_payments
from rummykit._cards.shuffle import settle_seed
from rummykit._checks import instance, whole
from rummykit._hand.rule_set import check_one_pack
from rummykit._hand.state import GameState


def rollout(state: GameState, *, count: int = 1, seed: int | None = None) -> tuple[float, ...]:
    """Play a hand out ``count`` times, up to a million, and return each seat's mean payment.

    The players are those of the coach's playouts, and each sees only its own cards. The hands stay
    as they are, and the stock is shuffled for each playout unless everyone knows its order. A
    finished hand returns its payments. A plug-in, a subclass that changes the play or the score,
    and a manual showdown under way are played by :func:`greedy_bot`, which is much slower. A bad
    argument raises :class:`~rummykit.SetupError`, and so does a game with several packs, wild cards
    or needs.

    >>> from rummykit.bots import rollout
    >>> state = rk.GameState.from_position(
    ...     rk.Gin(), hands=["As 2s 3s 7c 7d 7h 9d Td Jd 4h", "? " * 10], pile="Kc", seed=1
    ... )
    >>> mine, theirs = rollout(state, count=50, seed=1)
    >>> mine > 0, mine + theirs
    (True, 0.0)
    """
    check_one_pack(instance("state", state, GameState).rules, "rollout")
    count, seed = whole("count", count, 1, 1_000_000), settle_seed(seed)
    if state.outcome:
        return tuple(map(float, state.outcome.payments))
    return mean_payments(state, count, seed)
