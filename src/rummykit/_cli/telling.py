"""What ``play`` and ``follow`` both say: how a hand ended, and the score."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import rummykit as rk
from rummykit._cli.files import command_line
from rummykit._hand.outcome import ending_words, working
from rummykit._words import narration
from rummykit._words.terminal import say
from rummykit.bots._screen import hand_text, labelled, show, wrapped

# "You's deadwood" is not English.
_ANY_PERSON = {"score.seats-deadwood": "from {seat}"}


def names_for(players: int, first: str, other: str) -> list[str]:
    """Return the name with the code ``first``, and then ``other``'s, numbered if need be."""
    if players == 2:
        return [str(say(f"terminal.{first}")), str(say(f"terminal.{other}"))]
    others = (say(f"terminal.numbered-{other}", number=seat) for seat in range(1, players))
    return [str(say(f"terminal.{first}")), *map(str, others)]


def tell_result(game: rk.Match | rk.Transcript, names: Sequence[str], you: int) -> None:
    """Show the hand that has just ended, and the score: all of it, if the match is over."""
    outcome = game.outcomes[-1]
    ending = ending_words(outcome.ending)
    show()
    if outcome.winner == you:
        show(say("command.hand-yours", ending=ending))
    elif outcome.winner is not None:
        show(narration.say("result.hand-won", seat=outcome.winner, ending=ending).text(names))
    elif outcome.ending == rk.Ending.DEAD:
        show(narration.say("result.dead"))
    shown = zip(names, outcome.arrangements, strict=True)
    if rows := [(name, hand_text(own)) for name, own in shown if own.cards]:
        show(labelled(rows))
    for seat, points in enumerate(outcome.points):
        items = [item for item in outcome.items if item.seat == seat]
        if len(items) > 1:
            terms = working(items, seat)
            line = say("command.points", seat=seat, points=f"{points:+}", sum=terms)
        elif points:
            line = say(
                "command.points-for", seat=seat, points=f"{points:+}", label=items[0].message
            )
        else:
            continue
        show(wrapped(line.text(names, _ANY_PERSON), "  "))
    tell_score(game, names, you)


def tell_score(game: rk.Match | rk.Transcript, names: Sequence[str], you: int) -> None:
    """Show the score in a line, or as a sheet if that cannot tell it all."""
    if game.is_over or len(game.games) > 1:
        show(f"\n{game.score_sheet()._headed_by(tuple(names))}")
    else:
        each = [say("command.score", seat=seat, points=own) for seat, own in enumerate(game.scores)]
        show(say("command.scores", scores=each).text(names))
    if game.winner == you:
        show(f"\n{say('command.match-yours')}")
    elif game.winner is not None:
        show(f"\n{narration.say('result.match-won', seat=game.winner).text(names)}")


def tell_saved(file: Path, go_on: Sequence[object], *, may_review: bool) -> None:
    """Say where a game is, and what can be done with it. ``go_on`` is the command that resumes."""
    show(f"\n{say('command.saved', file=str(file))}")
    if go_on:
        show(say("command.go-on", command=command_line(*go_on, "--save", file)))
    if may_review:
        show(say("command.to-review", command=command_line("review", file)))
