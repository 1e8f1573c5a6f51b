"""The lines above the first hand, which may come in any order."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial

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


@contextmanager
def _at(line: Line) -> Iterator[None]:
    try:
        yield
    except RummyError as error:
        raise fault(line.number, cause_of(error, ())) from None


class Top:
    """A text's heading. A line of the game is read or refused, and any other line is kept."""

    def __init__(self, lines: Sequence[Line], games: Mapping[str, type[RuleSet]]) -> None:
        lines, self._games = [line for line in lines if line.said], games
        self._game = self._read_game(lines)
        self._named = self._read_players(lines)
        self.players = Players(self._names)
        self.places = {self._game: 0, self._named: 1}
        """By line number, the place in :data:`PLACES` of each of the heading's own lines."""
        self.hands: list[Line] = []
        """The lines that are left."""
        self._title: list[str] = []
        self._details: list[Detail] = []
        self._scores: tuple[Line, list[int]] | None = None
        others = (line for line in lines if line.number not in self.places)
        for line in others:
            with _at(line):
                if not self._read(line):
                    self.hands += line, *others
        self.remarks = Remarks("\n".join(self._title), tuple(self._details))
        carried_in = None
        if self._scores:
            with _at(self._scores[0]):
                carried_in = check_scores(self._rules, self._scores[1])
        self.heading = Heading(self._rules, check_names(self._names, len(self._names)), carried_in)

    def _read_game(self, lines: Sequence[Line]) -> int:
        if not (found := _find("game", lines)):
            raise fault(1, "there is no line that names the game, as 'game: gin' does.")
        line, self._settings = found
        with _at(line):
            self._rules = check_one_pack(read_game(self._settings, self._games), "A transcript")
        return line.number

    def _read_players(self, lines: Sequence[Line]) -> int:
        if not (found := _find("players", lines)):
            after = next((line.number for line in lines if line.number > self._game), self._game)
            raise fault(after, "the players must be named first, as in 'players: Ann, Bo'.")
        line, text = found
        with _at(line):
            others, is_fixed = (
                [it.said for it in lines if it != line],
                "player" in tidy(self._settings),
            )
            self._names = _names(text, self._rules, is_fixed, others)
            if len(self._names) != self._rules.players:
                self._add_setting(f"players={len(self._names)}")
        return line.number

    def _add_setting(self, text: str) -> None:
        self._settings += f", {text}"
        self._rules = read_game(self._settings, self._games)

    def _read(self, line: Line) -> bool:
        """Read a line, and say whether the heading may go on after it."""
        players, rules, is_above = self.players, self._rules, line.number < self._game
        subject, (label, rest) = players.subject(line.said), labelled(undecorated(line.said))
        word = tidy(label)
        if word == "title" and not self.hands:
            self._title.append(_as_typed(rest, line))
        elif subject and subject.who == "scores" and _is_scores(subject, players, bool(self.hands)):
            if self._scores:
                raise RecordError("there is already a 'scores:' line.")
            self._scores, self.places[line.number] = (line, read_scores(subject.rest, players)), 2
        elif subject and _is_of_the_game(line, subject, is_above, players, rules):
            return self._read_start_of_hand(line, subject)
        elif word in _MORE_RULES or letters_of(word) in options_of(type(rules)):
            self._add_setting(rest if word in _MORE_RULES else f"{label}={rest}")
        elif letters_of(line.said if is_above else undecorated(line.said)):
            _refuse_a_slip(label, rest, players, rules)
            if label and (not is_above or word in _DETAILS.split()):
                self._details.append(Detail(label, _as_typed(rest, line)))
            elif line.number < max(self._game, self._named):
                self._title.append(line.typed)
            else:
                return False  # It is refused among the hands, as any stray line is.
        return True

    def _read_start_of_hand(self, line: Line, subject: Subject) -> bool:
        """Check where a hand's line is. Only the first dealer may be among the heading's lines."""
        if line.number < self._game and subject.who not in PLACES:
            raise RecordError("the game must be named before a hand, as in 'game: gin'.")
        if subject.who == "dealer" and not self.hands:
            self.hands.append(line)
            return True
        if line.number < self._named:
            raise RecordError("the players must be named before a hand.")
        return False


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
