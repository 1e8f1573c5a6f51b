"""A person at the keyboard, in the place of a bot."""

from __future__ import annotations

import itertools
import random
import sys
from collections.abc import Collection, Sequence

from rummykit._ai.careful import careful_bot
from rummykit._ai.moves import checked_rng, deadwood_after, open_moves
from rummykit._ai.reasons import reason
from rummykit._ai.search import rank, usual_playouts
from rummykit._cards.card import Card
from rummykit._hand.moves import Discard, Move, move_phrase, move_words, verb_words
from rummykit._hand.rule_set import has_one_pack
from rummykit._hand.view import LogEntry, View
from rummykit._words.errors import NotationError
from rummykit._words.message import Message, series, title
from rummykit._words.terminal import say
from rummykit.bots._screen import show, table_text, wrapped

_MOST_NAMED = 3  # With more moves of a kind than this, a prompt gives only their verb.
_MOST_LISTED = 30


class QuitError(EOFError):
    """The person at the keyboard has stopped playing."""


def human(view: View, rng: random.Random) -> Move:
    """Show the table in a terminal or a notebook, and ask until the answer is a legal move.

    It takes the :ref:`short forms <short-forms>` of moves. ``hint`` gives the coach's move and its
    reason. After ``quit``, or the end of input, :func:`play` returns the match so far; any other
    caller gets :class:`EOFError`.

    >>> from rummykit.bots import human, level_bot, play
    >>> match = play(rk.Gin(), [human, level_bot(2)])  # doctest: +SKIP
    """
    open_moves(view)
    checked_rng(rng)
    _catch_up(view)
    move = ask(view)
    assert isinstance(move, Move)
    return move


def ask(view: View, names: Sequence[str] = (), *, may_undo: bool = False) -> Move | None:
    """Show the table and ask for a legal move. ``None`` asks for the last one to be taken back."""
    show(table_text(view, names))
    while True:
        text = typed(_choices(view))
        match text.lower():
            case "undo" | "u" if may_undo:
                return None
            case "hint" | "h":
                show(hint(view, names))
            case "help" | "?" | "":
                words = say("command.words" if may_undo else "human.words")
                show(wrapped(f"{words} {say('terminal.short-forms')}"))
                show(wrapped(say("terminal.moves-now", moves=_listed(view))))
            case _:
                text = _in_full(text, view)
                if not (error := view.why_illegal(text)):
                    return view.sample(0).parse_move(text)  # Its meaning hangs on no hidden card.
                show(wrapped(error.message.text(names)))


def typed(question: object) -> str:
    """Ask for a line. ``quit`` and the end of input raise :class:`QuitError`."""
    show(wrapped(question))
    try:
        text = input("> ").strip()
    except EOFError:
        show()
        text = "quit"
    else:
        if not sys.stdin.isatty():  # Nothing was echoed, not even the end of the line.
            show()
    if text.lower() in ("quit", "exit"):
        raise QuitError(str(say("human.quit")))
    return text


def hint(view: View, names: Sequence[str] = ()) -> str:
    """Give the coach's move and its reason or, in a game that it does not play, a simple bot's."""
    if not has_one_pack(view.rules):
        return str(say("human.hint", move=move_phrase(careful_bot(view, random.Random(0)))))
    ranking = rank(view, seed=0, playouts=usual_playouts(view))
    best = ranking.valuations[0]
    why = wrapped(reason(view, ranking, best).text(names), "  ")
    return f"{say('human.hint', move=move_phrase(best.move))}\n{why}".rstrip()


def is_card(text: str) -> bool:
    """Say whether a text names one card and nothing else."""
    try:
        Card(text)
    except NotationError:
        return False
    return True


def spelled_out(text: str, verbs: Collection[str]) -> str:
    """Write out a move whose verb was cut short, if that leaves one of these verbs.

    A card alone is a discard. ``d`` is never ``drop`` or ``done`` where it could be something else.
    """
    if "discard" in verbs and is_card(text):
        return f"discard {text}"
    word, _, rest = text.partition(" ")
    meant = [verb for verb in verbs if word and verb.startswith(word.lower())]
    meant = [verb for verb in meant if verb in (word.lower(), "draw", "discard")] or meant
    return f"{meant[0]} {rest}".strip() if len(meant) == 1 and not is_card(text) else text


def _in_full(text: str, view: View) -> str:
    """Spell out a move that is not legal as typed, if it is short for one that is."""
    moves = view.legal_moves()
    verbs = {move.verb for move in moves}
    text = spelled_out(text, verbs | {"gin"} if "knock" in verbs else verbs)
    text = spelled_out(text, ["draw", "take", "pass", "knock"])  # So as to be told why not.
    verb, _, rest = text.lower().partition(" ")
    if verb not in verbs or not view.why_illegal(text):
        return text
    ways = [move for move in moves if move.verb == verb]
    if verb in ("knock", "out") and not rest:
        return str(min(ways, key=lambda move: deadwood_after(view, move)))
    if rest:
        start = f"{verb} {Card(rest)}" if is_card(rest) else None
        ways = [move for move in ways if start and str(move).startswith(start)]
    return str(ways[0]) if len(ways) == 1 else text


def _choices(view: View) -> Message:
    """Ask for one of the legal moves, naming each unless there are many of its kind."""
    choices: list[Message] = []
    for verb in dict.fromkeys(move.verb for move in view.legal_moves()):
        moves = [move for move in view.legal_moves() if move.verb == verb]
        if isinstance(moves[0], Discard):
            choices.append(say("human.any-card", verb=verb_words(verb)))
        elif len(moves) > _MOST_NAMED:
            choices.append(say("human.several", verb=verb_words(verb)))
        else:
            choices += map(move_phrase, moves)
    return say("human.may", moves=series(choices, "or"))


def _listed(view: View) -> list[Message | str]:
    """List the legal moves as they are typed, with the discards as one."""
    any_card = say("human.any-card", verb=verb_words("discard"))
    words = (any_card if isinstance(it, Discard) else move_words(it) for it in view.legal_moves())
    listed: list[Message | str] = list(dict.fromkeys(words))
    return listed if len(listed) <= _MOST_LISTED else [*listed[:_MOST_LISTED], "..."]


def _catch_up(view: View) -> None:
    """Show what has happened since this seat last moved."""
    news = list(itertools.takewhile(lambda entry: entry.seat != view.seat, reversed(view.log)))
    if view.outcomes and len(news) == len(view.log):
        show(f"\n{view.outcomes[-1]}\n")
    for seat, entries in itertools.groupby(reversed(news), lambda entry: entry.seat):
        show(title(say("human.played", seat=seat, moves=[_as_seen(entry) for entry in entries])))


def _as_seen(entry: LogEntry) -> Message:
    words = move_phrase(entry.move)
    if not entry.cards:
        return words
    return say("human.took", move=words, cards=entry.cards)
