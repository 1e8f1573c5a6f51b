"""What a move's words mean within their turn: 'it', an unnamed draw, a knock in two parts."""

from __future__ import annotations

from collections.abc import Sequence

from rummykit._hand.move_text import ENDING_VERBS, Wording, as_one, read_bare_card, with_it
from rummykit._hand.vocabulary import IT
from rummykit._match.seen_hand import SeenHand
from rummykit._words.errors import IllegalMoveError, NotationError

_THROWING_VERBS = ("discard", *ENDING_VERBS)
LOOK_AHEAD = 4
"""The most wordings that bear on one move: a draw, and a discard, 'knock' and 'gin' after it."""


def next_moves(hand: SeenHand, ahead: Sequence[Wording]) -> list[tuple[str, int]]:
    """Return the next move or two that the mover's words mean, and how many wordings each takes."""
    if len(ahead) == 1 and not ahead[0].mark:
        return [(str(ahead[0]), 1)]
    move, count = _joined(ahead)
    if count > 1 and _is_followed(hand, ahead[0]):
        move, count = ahead[0], 1
    state = hand.deal.state
    if move.mark == IT and move.verb in _THROWING_VERBS and hand.last:
        move = with_it(move, state, hand.deal.log[-1].cards | hand.last.noted.drawn)
    elif move.verb == "draw" and ahead[1:]:
        then, more = _joined(ahead[1:])
        is_seen = hand.hands[state.turn] is not None
        if then.verb in _THROWING_VERBS and is_seen and not move.words:
            card = read_bare_card(then.words)
            move = move.naming(card) if card and card not in state.hand else move
        elif then.verb in _THROWING_VERBS and then.mark == IT and move.words and not is_seen:
            return [("draw", 1), (str(then.naming(move.words)), more)]
    return [(str(move), count)]


def _joined(ahead: Sequence[Wording]) -> tuple[Wording, int]:
    move, count = ahead[0], 1
    while count < len(ahead) and (both := as_one(move, ahead[count])):
        move, count = both, count + 1
    return move, count


def _is_followed(hand: SeenHand, first: Wording) -> bool:
    """Say whether the turn goes on after this move, as a plug-in's may after a discard."""
    if first.verb != "discard":
        return False
    try:
        after = hand.moved(str(first))
    except (IllegalMoveError, NotationError):
        return False
    state = after.deal.state
    return state.turn == hand.deal.state.turn and not state.is_over
