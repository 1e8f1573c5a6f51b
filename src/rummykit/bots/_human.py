"""A person at the keyboard, in the place of a bot."""

from __future__ import annotations

import itertools
import random
import sys

from rummykit._ai.moves import checked_rng, open_moves
from rummykit._ai.reasons import reason
from rummykit._ai.search import rank, usual_playouts
from rummykit._hand.moves import Discard, Move, move_words, verb_words
from rummykit._hand.view import LogEntry, View
from rummykit._melds.solve import arrange
from rummykit._words.coach import say
from rummykit._words.message import Message, title

_SUIT_LETTERS = str.maketrans("♣♦♥♠", "cdhs")


def human(view: View, rng: random.Random) -> Move:
    """Show the table in a terminal or a notebook, and ask until the answer is a legal move.

    ``hint`` gives the coach's move and its reason. ``quit``, like the end of input, raises
    :class:`EOFError`; :func:`play` turns that into a :class:`BotError` that holds the match so far.

    >>> from rummykit.bots import human, level_bot, play
    >>> match = play(rk.Gin(), [human, level_bot(2)])  # doctest: +SKIP
    """
    moves = open_moves(view)
    checked_rng(rng)
    _catch_up(view)
    kinds = [
        say("human.any-card", verb=verb_words(move.verb))
        if isinstance(move, Discard)
        else move_words(move)
        for move in moves
    ]
    _show(f"\n{view}")
    _show(f"  {say('human.hold', cards=str(arrange(view.hand, view.rules)))}")
    _show(f"  {say('human.may', moves=list(dict.fromkeys(kinds)))}")
    while True:
        text = input("> ").strip()
        if text.lower() == "quit":
            raise EOFError(str(say("human.quit")))
        if text.lower() == "hint":
            ranking = rank(view, seed=0, playouts=usual_playouts(view))
            best = ranking.valuations[0]
            _show(say("human.hint", move=move_words(best.move)))
            _show(f"  {reason(view, ranking, best)}")
        elif error := view.why_illegal(text):
            _show(error)
        else:
            return view.sample(0).parse_move(text)  # What text means hangs on no hidden card.


def _catch_up(view: View) -> None:
    """Show what has happened since this seat last moved."""
    news = list(itertools.takewhile(lambda entry: entry.seat != view.seat, reversed(view.log)))
    if view.outcomes and len(news) == len(view.log):
        _show(f"\n{view.outcomes[-1]}\n")
    for seat, entries in itertools.groupby(reversed(news), lambda entry: entry.seat):
        _show(title(say("human.played", seat=seat, moves=[_as_seen(entry) for entry in entries])))


def _as_seen(entry: LogEntry) -> Message:
    words = move_words(entry.move)
    if not entry.cards:
        return words
    return say("human.took", move=words, cards=str(entry.cards))


def _show(value: object) -> None:
    """Print, with letters for suits on a terminal that lacks the symbols."""
    text, encoding = str(value), getattr(sys.stdout, "encoding", None) or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        text = text.translate(_SUIT_LETTERS).encode(encoding, "replace").decode(encoding)
    print(text)
