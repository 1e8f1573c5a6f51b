"""What each line of a hand says, read without regard to the position."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from rummykit._cards.card import Card
from rummykit._cards.hand import Hand
from rummykit._checks import brief
from rummykit._errors import RecordError
from rummykit._hand.move_text import Wording, read_bare_card, split_moves
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.vocabulary import UNSEEN
from rummykit._match.text.figures import UNIT, points_of, read_points
from rummykit._match.text.lines import Line, Players, labelled, undecorated
from rummykit._words.errors import NotationError

_FIGURE = re.compile(rf"\+\d+\W*$|\+?\d+ ?{UNIT}|{UNIT}\W*\d", re.IGNORECASE)


class Fact(NamedTuple):
    """One thing that a line says.

    ==================== ===========================================================
    ``dealer``           A hand starts. ``deals`` may also just say who dealt this one.
    ``upcard``           ``value`` is the card.
    ``holds``, ``shows`` ``value`` is the cards.
    ``move``             ``value`` is its :class:`Wording`.
    ``points``           ``value`` is the entry. ``score`` may instead be a total.
    ``resigns``
    ==================== ===========================================================
    """

    line: int
    kind: str
    seat: int
    value: Any = None


def facts_of(line: Line, players: Players, rules: RuleSet) -> Iterator[Fact]:
    """Yield what a line says. One that only numbers or rules off the hands says nothing."""
    number = line.number
    for subject in players.subjects(line.said):
        if subject is None:
            plain = undecorated(line.said).strip(")] ")
            if re.match(rf"\d+ ?{UNIT}", plain):
                yield Fact(number, "points", -1, read_points(plain, players, rules))
            elif plain:
                raise _no_subject(plain, players)
            return
        who, rest, label = subject
        if isinstance(who, int):
            yield from (
                Fact(number, kind, who, it) for kind, it in _deeds(who, rest, players, rules)
            )
        elif who == "dealer":
            if (seat := players.seat(rest)) is None:
                raise players.stranger(rest)
            yield Fact(number, who, seat)
        elif who == "upcard":
            yield Fact(number, who, -1, Card(rest.strip("-=>* ")))
        elif who == "points" or label == "score":
            kind = "score" if label == "score" else who
            yield Fact(number, kind, -1, read_points(rest, players, rules))
        elif who == "scores":
            raise RecordError(
                "'scores:' must come before the first hand. A hand's result is written as "
                "'points: Ann 12', and a running total as a comment, after a #."
            )
        else:
            raise RecordError(f"there is already a '{who}:' line.")


def _no_subject(said: str, players: Players) -> RecordError:
    if label := labelled(said)[0]:
        return RecordError(f"{players.stranger(label)} A remark goes after a #.")
    return RecordError(
        f"{brief(said)} needs a player's name before it, as in '{players.called[0]}: draw 5c', "
        "or a # if it is a comment."
    )


def _deeds(seat: int, text: str, players: Players, rules: RuleSet) -> Iterator[tuple[str, Any]]:
    """Yield the kind and the value of each thing that a player did."""
    if _FIGURE.match(text):
        text = f"scores {text}"
    wordings, name = split_moves(text, rules.move_types), players.called[seat]
    if not wordings:
        raise RecordError(f"say what {name} did, or leave the line out.")
    for place, wording in enumerate(wordings):
        verb, words = wording.verb, wording.words
        if wording.doubt is None and (verb in wording.kinds or verb == "gin"):
            yield "move", wording
        elif verb in ("holds", "shows") or (verb == "deals" and words) or len(_got(wording)) > 2:
            if wording.mark == UNSEEN and not words:
                continue
            cards = Hand("" if words == "nothing" else words)
            if not words and wordings[place + 1 :]:  # As in 'has drawn' or 'shows her hand: ...'.
                continue
            shown = any(it.verb == "shows" and not it.words for it in wordings[:place])
            yield "shows" if verb == "shows" or shown else "holds", cards
        elif verb == "upcard":
            yield verb, Card(words)
        elif verb in ("deals", "resigns") and not words:
            yield verb, None
        elif verb == "scores" or (verb == "get" and re.search(rf"\d ?{UNIT}", wording.text)):
            result = " ".join(it.text for it in wordings[place:])
            if (entry := points_of(seat, f" {result}", rules)) is None:
                raise RecordError(
                    f"points are written as 'points: {name} 12', not {brief(result)}."
                )
            yield "points", entry
            return
        elif wording.doubt:
            raise NotationError(wording.doubt)
        elif card := read_bare_card(wording.text):
            raise RecordError(f"say what {name} did with {card.label}, as in 'discard {card}'.")
        elif len(wordings) == 1 and len(cards := _cards(wording.text)) > 2:
            yield "holds", cards
        else:
            yield "move", wording  # The rule set may know the word. If not, the move is refused.


def _got(wording: Wording) -> Hand:
    """Return the cards after 'gets', which are a deal if there are more than a turn could bring."""
    return _cards(wording.words if wording.verb == "get" else "")


def _cards(text: str) -> Hand:
    try:
        return Hand(text)
    except NotationError:
        return Hand()
