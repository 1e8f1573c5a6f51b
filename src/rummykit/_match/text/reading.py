"""Reading a transcript from text."""

from __future__ import annotations

import bisect
from collections.abc import Iterable, Iterator, Mapping, Sequence

from rummykit._checks import MAX_SIZE, brief
from rummykit._errors import RecordError, RummyError
from rummykit._hand.game_ids import game_classes
from rummykit._hand.rule_set import RuleSet
from rummykit._match.remarks import Comment, entry_place
from rummykit._match.text.causes import cause_of
from rummykit._match.text.facts import Fact, facts_of
from rummykit._match.text.heading import Top
from rummykit._match.text.lines import Line, fault, lines_of
from rummykit._match.text.playing import Playing
from rummykit._match.text.slips import slip_behind
from rummykit._match.transcript import Transcript


def read(text: str, rule_sets: Iterable[type[RuleSet]]) -> Transcript:
    """Read a transcript, or say which line is at fault."""
    if not isinstance(text, str):
        raise RecordError(f"A transcript is read from text, not {brief(text)}.")
    if len(text) > MAX_SIZE:
        raise RecordError(f"The text has {len(text):,} characters; the limit is {MAX_SIZE:,}.")
    games, lines = game_classes(rule_sets), list(lines_of(text))
    top = Top(lines, games)
    heading, players = top.heading, top.players
    facts: list[Fact] = []
    unread = None
    for line in top.hands:
        try:
            facts += [*facts_of(line, players, heading.rules)]
        except RummyError as error:  # An earlier line may be at fault too, and is told first.
            unread = fault(line.number, cause_of(error, players.called))
            break
    playing = Playing(heading, players.called, facts)
    try:
        game = playing.run()
    except RummyError as error:
        if playing.index < len(facts):
            raise fault(playing.facts[playing.index].line, slip_behind(error, playing)) from None
        raise unread or fault(lines[-1].number, error) from None
    if unread:
        raise unread
    anchors = {line: [(0, place)] for line, place in top.places.items()} | playing.places
    count = len(game._current.entries) + (game.resigned is not None)
    end = game.hand_number, entry_place(game.rules.players, count)
    comments = tuple(_comments(lines, anchors, end))
    return game._with_remarks(top.remarks._replace(comments=comments, lines=(*playing.move_lines,)))


def _comments(
    lines: Sequence[Line], anchors: Mapping[int, Sequence[tuple[int, int]]], end: tuple[int, int]
) -> Iterator[Comment]:
    """Put each comment beside the last thing on its line, or else above the next thing."""
    numbers = sorted(anchors)
    for number, *_, text in lines:
        if text is None:
            continue
        if number in anchors:
            yield Comment(*anchors[number][-1], False, text)
        else:
            index = bisect.bisect(numbers, number)
            yield Comment(
                *(anchors[numbers[index]][0] if index < len(numbers) else end), True, text
            )
