"""The bot that searches, and the ladder of opponents that leads up to it."""

from __future__ import annotations

import random

import attrs

from rummykit._ai.careful import careful_bot
from rummykit._ai.moves import checked_rng, lay_down, open_moves
from rummykit._ai.playouts import playout_for
from rummykit._ai.search import rank
from rummykit._ai.simple_bots import greedy_bot
from rummykit._cards.hand import Hand
from rummykit._checks import whole
from rummykit._games.base import terms_of
from rummykit._hand.moves import Discard, Draw, Move, Take
from rummykit._hand.rule_set import check_one_pack
from rummykit._hand.view import View
from rummykit._melds.solve import arrange
from rummykit.bots._play import Bot

# Most searches stop early, so the rest can afford this many playouts: in the kernel, or not.
_IN_KERNEL, _THROUGH_ENGINE = 5400, 900


def expert_bot(view: View, rng: random.Random) -> Move:
    """Search as :func:`rummykit.coach.advise` does, and play the best move.

    It reads the other hands, plays its moves out, and plays for the match rather than the hand. It
    stops searching once the best move is plain. It remembers nothing between calls. A game with
    several packs, wild cards or needs raises :class:`~rummykit.SetupError`.

    >>> import random
    >>> from rummykit.bots import expert_bot
    >>> view = rk.View.from_position(rk.Gin(), hand="As 2s 3s 7c 7d 9d Td 4h 6h Kc", pile="Qs 7h")
    >>> expert_bot(view, random.Random(1))
    Take()
    """
    moves, rng = open_moves(view), checked_rng(rng)
    check_one_pack(view.rules, "expert_bot")
    if len(moves) == 1:
        return moves[0]
    if terms_of(view.rules, view.extra) and (move := lay_down(view)):
        return move
    playouts = _IN_KERNEL if playout_for(view) else _THROUGH_ENGINE
    return rank(view, seed=_seed_from(rng), playouts=playouts, hurry=True).valuations[0].move


def _seed_from(rng: random.Random) -> int:
    """Draw a seed by the one method whose results Python promises never to change."""
    return int(rng.random() * 2**53)


# For each level, who plays, and how often their mind wanders.
_LEVELS = {
    1: (greedy_bot, 0.5),
    2: (greedy_bot, 0.2),
    3: (greedy_bot, 0.0),
    4: (careful_bot, 0.0),
    5: (expert_bot, 0.0),
}


@attrs.frozen(repr=False)
class _Level:
    level: int

    @property
    def __name__(self) -> str:
        return repr(self)

    def __call__(self, view: View, rng: random.Random) -> Move:
        bot, lapses = _LEVELS[self.level]
        move = bot(view, rng)
        return _lapse(view, move, rng) if lapses and checked_rng(rng).random() < lapses else move

    def __repr__(self) -> str:
        return f"level_bot({self.level})"


def _lapse(view: View, move: Move, rng: random.Random) -> Move:
    """Err as a beginner does: overlook the pile, or throw any unmatched card that is not wild."""
    moves = view.legal_moves()
    if isinstance(move, Take) and Draw() in moves:
        return Draw()
    if isinstance(move, Discard):
        left = arrange(view.hand, view).unmatched
        unmatched = Hand([card for card in left if not view.meld_rules.is_wild(card)])
        return rng.choice([throw for throw in Discard.each(unmatched) if throw in moves] or [move])
    return move


def level_bot(level: int) -> Bot:
    """Return an opponent of level 1, whom a beginner can beat, to 5, which is :func:`expert_bot`.

    Level 4 is :func:`careful_bot` and level 3 :func:`greedy_bot`. Below that, it sometimes
    overlooks the pile or throws the wrong unmatched card. Any other level raises
    :class:`~rummykit.SetupError`.

    >>> from rummykit.bots import level_bot, play
    >>> play(rk.Gin(), [level_bot(1), level_bot(4)], seed=1).winner
    1
    """
    return _Level(whole("level", level, 1, len(_LEVELS)))
