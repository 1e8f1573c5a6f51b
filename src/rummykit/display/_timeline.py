"""A match as the moments that a replay stops at: each deal, each move and any resignation."""

from __future__ import annotations

from collections.abc import Iterator
from types import EllipsisType
from typing import NamedTuple

from rummykit._analysis.explain import explain
from rummykit._hand.moves import Move
from rummykit._hand.state import GameState
from rummykit._hand.view import Observed
from rummykit._hand.viewer import Spectator
from rummykit._history.narration import result
from rummykit._match.match import Match, history_of
from rummykit._words import narration
from rummykit._words.display import say
from rummykit._words.message import Message, series
from rummykit.display._scene import Scores


class Moment(NamedTuple):
    """Something that happened, and how things then stood. Moments are numbered as events are."""

    hand_number: int
    where: Message
    """Its place in the match, in words."""
    told: tuple[Message, ...]
    """What happened, as an explanation's ``messages``."""
    at: GameState | Observed
    scores: Scores
    move: Move | None = None


def timeline(match: Match, viewer: int | Spectator | EllipsisType) -> Iterator[Moment]:
    """Yield a match's moments. Given a viewer, they hold only what that viewer saw."""
    games = match.games
    running = tuple(game.carried_in for game in games)
    entries = [{row.hand_number: row.scores for row in game.rows} for game in games]
    for deal in history_of(match).deals():
        hand, states = deal.number, list(deal.positions())
        for count, state in enumerate(states):
            at = state if viewer is ... else state.view(viewer)
            if count:
                move = deal.log[count - 1].move
                where = say("replay.at-move", hand=hand, move=count, moves=len(deal.log))
                told = explain(states[count - 1], move, viewer=viewer).messages
            else:
                move, where = None, say("replay.at-deal", hand=hand)
                dealt = narration.say("did.deal", seat=at.dealer, number=hand)
                told = (dealt, *(result(at.outcome) if at.outcome else ()))
            if at.outcome is not None:
                running = tuple(
                    new.get(hand, old) for new, old in zip(entries, running, strict=True)
                )
                if len(games) > 1 and at.outcome.winner is not None:
                    told += (_entered([n for n, rows in enumerate(entries, 1) if hand in rows]),)
            yield Moment(hand, where, told, at, Scores(running), move)
    if match.resigned is not None:
        told = (narration.say("did.resign", seat=match.resigned),)
        scores = Scores(running, winner=match.winner, resigned=match.resigned)
        yield Moment(hand, say("replay.at-resignation", hand=hand), told, at, scores)


def _entered(games: list[int]) -> Message:
    if len(games) == 1:
        return say("replay.entered-one", game=games[0])
    return say("replay.entered", games=series(games, "and"))
