"""A game as the moments that a replay stops at: each deal, each move and any resignation."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from types import EllipsisType
from typing import NamedTuple, TypeAlias

from rummykit._analysis.explain import explain
from rummykit._hand.moves import Move
from rummykit._hand.state import GameState
from rummykit._hand.view import Observed
from rummykit._hand.viewer import Spectator
from rummykit._history.narration import result
from rummykit._match.match import Match
from rummykit._match.retelling import notes_by_move, retell
from rummykit._match.transcript import Transcript
from rummykit._words import narration
from rummykit._words.display import say
from rummykit._words.message import Message, series
from rummykit.display._scene import Scores

# One hand: for its deal and each move, the move, the position after it, and what to tell.
_Steps: TypeAlias = list[tuple[Move | None, GameState | Observed, tuple[Message, ...]]]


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
    notes: tuple[str, ...] = ()
    """What the writer of a transcript added here, in their own words."""


def timeline(game: Match | Transcript, viewer: int | Spectator | EllipsisType) -> Iterator[Moment]:
    """Yield a game's moments. Given a viewer, they hold only what that viewer saw."""
    games = game.games
    running = tuple(sheet.carried_in for sheet in games)
    entries = [{row.hand_number: row.scores for row in sheet.rows} for sheet in games]
    hands = _match_hands(game, viewer) if isinstance(game, Match) else _noted_hands(game, viewer)
    notes = {} if isinstance(game, Match) else notes_by_move(game, viewer)
    for hand, steps in enumerate(hands, 1):
        for count, (move, at, told) in enumerate(steps):
            where = say("replay.at-deal", hand=hand)
            if count:
                where = say("replay.at-move", hand=hand, move=count, moves=len(steps) - 1)
            if at.outcome is not None:
                running = tuple(
                    new.get(hand, old) for new, old in zip(entries, running, strict=True)
                )
                if len(games) > 1 and at.outcome.winner is not None:
                    told += (_entered([n for n, rows in enumerate(entries, 1) if hand in rows]),)
            yield Moment(
                hand, where, told, at, Scores(running), move, (*notes.get((hand, count), ()),)
            )
    if game.resigned is not None:
        told = (narration.say("did.resign", seat=game.resigned),)
        scores = Scores(running, winner=game.winner, resigned=game.resigned)
        yield Moment(hand, say("replay.at-resignation", hand=hand), told, at, scores)


def _match_hands(match: Match, viewer: int | Spectator | EllipsisType) -> Iterator[_Steps]:
    for deal in match._history.deals():
        states = list(deal.positions())
        first, *later = (state if viewer is ... else state.view(viewer) for state in states)
        dealt = narration.say("did.deal", seat=first.dealer, number=deal.number)
        steps: _Steps = [(None, first, (dealt, *(result(first.outcome) if first.outcome else ())))]
        for (_, move, _), before, at in zip(deal.log, states, later, strict=False):
            steps.append((move, at, explain(before, move, viewer=viewer).messages))
        yield steps


def _noted_hands(game: Transcript, viewer: int | Spectator | EllipsisType) -> Iterator[_Steps]:
    for _, hand in groupby(retell(game, viewer), lambda retold: retold.at.hand_number):
        steps: _Steps = []
        for move, at, told, to_explain in hand:
            if move and to_explain:
                told = explain(to_explain[0], move, viewer=to_explain[1]).messages
            steps.append((move, at, told))
        yield steps


def _entered(games: list[int]) -> Message:
    if len(games) == 1:
        return say("replay.entered-one", game=games[0])
    return say("replay.entered", games=series(games, "and"))
