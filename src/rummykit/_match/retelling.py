"""A transcript told a deal or a move at a time, with no stand-in in anything that is told."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate, groupby
from types import EllipsisType
from typing import NamedTuple

from rummykit._hand.moves import Move
from rummykit._hand.state import GameState
from rummykit._hand.view import Observed
from rummykit._hand.viewer import SPECTATOR, Spectator
from rummykit._history.narration import deed, result
from rummykit._match.remarks import entry_place
from rummykit._match.transcript import Transcript
from rummykit._words.message import Message
from rummykit._words.narration import say


class Retold(NamedTuple):
    """A deal or a move, with whatever was then shown or scored."""

    move: Move | None
    at: Observed
    """How things then stood."""
    told: tuple[Message, ...]
    """What happened, and any result."""
    to_explain: tuple[GameState, int | Spectator] | None
    """The position and the viewer to give ``explain``, if it would then name no stand-in."""


def retell(game: Transcript, viewer: int | Spectator | EllipsisType) -> Iterator[Retold]:
    """Tell a transcript through a viewer's eyes or, with ``...``, with every seen card face up.

    In a hand where a seat's cards were not seen, that seat is told what a spectator is.
    """
    for _, (*_, stage) in groupby(game._stages(), lambda it: (it.hand_number, it.move_count)):
        hand = stage._current
        seen = [seat for seat, cards in enumerate(hand.hands) if cards is not None]
        eyes = viewer if isinstance(viewer, int) and viewer in seen else SPECTATOR
        at = stage._view(eyes, face_up=viewer is ...)
        ended = () if at.outcome is None else tuple(result(at.outcome))
        if hand.last is None:
            dealt = say("did.deal", seat=hand.dealer, number=stage.hand_number)
            yield Retold(None, at, (dealt, *ended), None)
            continue
        before, (mover, move, _) = hand.last.before.state, hand.deal.log[-1]
        if viewer is ... and mover in seen:
            eyes = mover
        if hand.last.is_face_down:
            done = say(f"did.{move.verb}-face-down", seat=mover)
        else:
            done = deed(before, move, hand.position(), eyes == mover)
        is_guessed = hand.unshown or hand.reshuffled or hand.last.is_face_down
        is_exact = hand.outcome is hand.deal.state.outcome and not is_guessed
        yield Retold(move, at, (done, *ended), (before, eyes) if is_exact else None)


def notes_by_move(
    game: Transcript, viewer: int | Spectator | EllipsisType
) -> dict[tuple[int, int], list[str]]:
    """Return a text's remarks, by the hand and the number of its moves that they follow.

    A comment may name any card that was seen, so a viewer who missed some is given none.
    """
    notes = {(1, 0): [f"{it.label}: {it.text}" for it in game._remarks.details]}
    hands, first = list(game._hands()), entry_place(game.rules.players, 0)
    seen = {seat for hand in hands for seat, cards in enumerate(hand.hands) if cards}
    if viewer is not ... and seen - {viewer}:
        return notes
    moves = [[0, *accumulate(it.move is not None for it in hand.entries)] for hand in hands]
    for comment in game._remarks.comments:
        number = min(max(comment.hand_number, 1), len(hands))
        made = moves[number - 1]
        entries = min(max(comment.place - first + 1, 0), len(made) - 1)
        notes.setdefault((number, int(made[entries])), []).append(comment.text)
    return notes
