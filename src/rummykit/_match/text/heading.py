"""The lines above the first hand, which may come in any order."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple

from rummykit._cards.notation import letters_of, tidy
from rummykit._checks import brief
from rummykit._errors import RecordError, RummyError
from rummykit._hand.move_text import read_bare_card, split_moves
from rummykit._hand.rule_set import RuleSet, check_one_pack
from rummykit._hand.score_sheet import check_scores
from rummykit._hand.vocabulary import closest
from rummykit._match.game_line import (
    QUOTED,
    items_of,
    options_of,
    outside_quotes,
    read_game,
    unquoted,
)
from rummykit._match.remarks import Detail, Remarks
from rummykit._match.text.causes import cause_of
from rummykit._match.text.facts import facts_of
from rummykit._match.text.figures import read_scores
from rummykit._match.text.lines import (
    KEYWORDS,
    Line,
    Players,
    Subject,
    fault,
    labelled,
    undecorated,
)
from rummykit._match.transcript import Heading
from rummykit._scoring.names import check_names, seat_names

PLACES = ("game", "players", "scores")
"""The heading's own lines, in the order in which they are written."""
_DETAILS = (
    "date time when played place where venue location site club event name table round note scorer"
)
_MORE_RULES = ("rules", "options", "variant", "house rules")
_BETWEEN_NAMES = re.compile(r"[;/&+]|\s(?:and|vs?\.?|versus|against|-)\s", re.I)


class Top(NamedTuple):
    """What the heading gives, and the lines that are left for the hands."""

    heading: Heading
    players: Players
    remarks: Remarks
    places: dict[int, int]
    """By line number, the place in :data:`PLACES` of each of the heading's own lines."""
    hands: list[Line]


@contextmanager
def _at(line: Line) -> Iterator[None]:
    try:
        yield
    except RummyError as error:
        raise fault(line.number, cause_of(error, ())) from None


def read_heading(lines: Sequence[Line], games: Mapping[str, type[RuleSet]]) -> Top:
    """Read the heading. A line of the game is read or refused, and any other line is kept."""
    lines = [line for line in lines if line.said]
    if not (found := _find("game", lines)):
        raise fault(1, "there is no line that names the game, as 'game: gin' does.")
    game, settings = found
    with _at(game):
        check_one_pack(rules := read_game(settings, games), "A transcript")
    if not (found := _find("players", lines)):
        after = next((line for line in lines if line.number > game.number), game)
        raise fault(after.number, "the players must be named first, as in 'players: Ann, Bo'.")
    named, text = found
    with _at(named):
        names = _names(
            text, rules, "player" in tidy(settings), [it.said for it in lines if it is not named]
        )
        if len(names) != rules.players:
            rules = read_game(settings := f"{settings}, players={len(names)}", games)
    players, places = Players(names), {game.number: 0, named.number: 1}
    title: list[str] = []
    details, hands, scores = [], list[Line](), None
    for index, line in enumerate(lines):
        if line.number in places:
            continue
        with _at(line):
            subject, is_above = players.subject(line.said), line.number < game.number
            label, rest = labelled(undecorated(line.said))
            word = tidy(label)
            if word == "title" and not hands:
                title.append(_as_typed(rest, line))
            elif subject and subject.who == "scores" and _is_scores(subject, players, bool(hands)):
                if scores:
                    raise RecordError("there is already a 'scores:' line.")
                scores, places[line.number] = (line, read_scores(subject.rest, players)), 2
            elif subject and _is_of_the_game(line, subject, is_above, players, rules):
                if is_above and subject.who not in PLACES:
                    raise RecordError("the game must be named before a hand, as in 'game: gin'.")
                if subject.who == "dealer" and not hands:
                    hands.append(line)
                    continue
                if line.number < named.number:
                    raise RecordError("the players must be named before a hand.")
                hands += lines[index:]
                break
            elif word in _MORE_RULES or letters_of(word) in options_of(type(rules)):
                settings += f", {rest}" if word in _MORE_RULES else f", {label}={rest}"
                rules = read_game(settings, games)
            elif not letters_of(line.said if is_above else undecorated(line.said)):
                continue
            elif label and (not is_above or word in _DETAILS.split()):
                _refuse_a_slip(label, rest, players, rules)
                details.append(Detail(label, _as_typed(rest, line)))
            elif is_above or line.number < named.number:
                _refuse_a_slip(label, rest, players, rules)
                title.append(line.typed)
            else:
                hands += lines[index:]  # It is refused there, as any stray line is.
                break
    carried_in = None
    if scores:
        with _at(scores[0]):
            carried_in = check_scores(rules, scores[1])
    heading = Heading(rules, check_names(names, rules.players), carried_in)
    return Top(heading, players, Remarks("\n".join(title), tuple(details)), places, hands)


def _as_typed(rest: str, line: Line) -> str:
    """Return the end of a line with its own punctuation."""
    return unquoted(line.typed[-len(rest) :] if rest else "")


def _find(keyword: str, lines: Sequence[Line]) -> tuple[Line, str] | None:
    """Return a keyword's line and the rest of it. One with no colon will do if it is the only."""
    nobody, loose = Players(), None
    for line in lines:
        with _at(line):
            subject = nobody.subject(line.said)
        if subject and subject.who == keyword and (subject.label or subject.rest):
            if subject.label == keyword:
                return line, subject.rest
            loose = line, subject.rest  # The last is the least likely to be a title.
    return loose


def _names(text: str, rules: RuleSet, is_fixed: bool, lines: Sequence[str]) -> tuple[str, ...]:
    """Read the players' names. Unless their number ``is_fixed``, a game may take any number."""
    if '"' in re.sub(QUOTED, "", text):
        raise RecordError("a double quote is not closed.")
    items, loose = items_of(text), _loosely(text, rules.players)
    if len(items) != rules.players or (loose != items and _are_used(loose, items, lines)):
        items = loose
    if len(items) != rules.players and (is_fixed or "players" not in options_of(type(rules))):
        raise RecordError(
            f"the game is for {rules.players} players, so this needs {rules.players} names with "
            f"commas between, not {len(items)}."
        )
    if bare := [item for item in items if tidy(item) in KEYWORDS]:
        raise RecordError(f"a player called {tidy(bare[0])} is written in double quotes.")
    return check_names(map(unquoted, items), len(items)) or seat_names(len(items))


def _loosely(text: str, players: int) -> list[str]:
    """Split names at 'and' and the like as well as at commas, and drop a full stop."""
    names = items_of(outside_quotes(text.rstrip(".!"), partial(_BETWEEN_NAMES.sub, ",")))
    return text.rstrip(".!").split() if len(names) == 1 and len(text.split()) == players else names


def _are_used(loose: Sequence[str], items: Sequence[str], lines: Sequence[str]) -> bool:
    """Say whether the other lines show that 'Bo.' or 'Bo and Cy' is not itself a name."""
    if any(tidy(name) in KEYWORDS for name in loose):
        return False
    whole, parts = ("|".join(map(re.escape, names)) for names in (items, {*loose} - {*items}))
    start = r"(?:(?:dealer|points): |[\W\d]*)"
    is_whole, is_part = (re.compile(rf"{start}(?:{it})(?!\w)", re.I).match for it in (whole, parts))
    return any(
        (is_part(line) and not is_whole(line)) or re.fullmatch(r"(?i)game.*\.", line)
        for line in lines
    )


def _is_scores(subject: Subject, players: Players, has_dealer: bool) -> bool:
    """Say whether a line gives the scores carried in, and is no title or result."""
    if subject.label and not (has_dealer and subject.label == "score"):
        return True
    with suppress(RummyError):
        return bool(read_scores(subject.rest, players)) and not subject.label
    return subject.rest[:1].isdigit() and not subject.label


def _is_of_the_game(
    line: Line, subject: Subject, is_above: bool, players: Players, rules: RuleSet
) -> bool:
    """Say whether a line that starts with a name or a keyword is more than a title or a detail."""
    who, rest, label = subject
    if label in KEYWORDS or not (is_above or label in ("result", "winner")):
        return True
    if isinstance(who, int) and label:
        first = next(iter(split_moves(rest, rules.move_types)), None)
        if first and first.verb in (*first.kinds, "holds", "shows"):
            return True
    try:
        facts = list(facts_of(line, players, rules))
        for fact in facts:
            if fact.kind == "move" and not read_bare_card(fact.value.words):
                fact.value.move()
    except RummyError:
        return False
    return True


def _refuse_a_slip(label: str, rest: str, players: Players, rules: RuleSet) -> None:
    """Refuse a line that would be of the game, but for a slip in its first word."""
    if not label or tidy(label) in _DETAILS.split():
        return
    if near := closest(letters_of(label), KEYWORDS):
        raise RecordError(f"{brief(label)} is not a keyword: did you mean '{near}'?")
    for wording in split_moves(rest, rules.move_types):
        is_deed = wording.verb in (*wording.kinds, "holds", "shows")
        if is_deed and read_bare_card(wording.words.partition(" ")[0]):
            raise players.stranger(label)
