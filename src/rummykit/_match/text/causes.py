"""Wording a fault for whoever typed the notes."""

from __future__ import annotations

from rummykit._cards.notation import RANKS, SUITS
from rummykit._errors import RummyError
from rummykit._hand.moves import STANDARD_MOVES
from rummykit._hand.vocabulary import closest
from rummykit._words.errors import IllegalMoveError, NotationError
from rummykit._words.message import Voice

_NOT_A_CARD = ("notation.card", "notation.rank", "notation.suit", "notation.last-suit")


def cause_of(error: RummyError, names: tuple[str, ...]) -> str:
    """Word an error to follow a line's number."""
    if not isinstance(error, IllegalMoveError | NotationError):
        return str(error)
    code, word = error.message.code, str(error.message.params.get("text", "")).strip("'")
    if code == "notation.blank":
        return "'?' is not a card: name each card, or leave the line out."
    if code in _NOT_A_CARD and word.isalpha() and len(word) > 3:
        near = closest(word, [*(kind.verb for kind in STANDARD_MOVES), *RANKS, *SUITS])
        advice = f": did you mean '{near}'?" if near else ". A remark goes after a #."
        return f"'{word}' is not a card or a move{advice}"
    first, *rest = Voice(names).pieces(error.message)
    opening = first.text[0].lower() + first.text[1:] if first.kind == "words" else first.text
    return opening + "".join(piece.text for piece in rest)
