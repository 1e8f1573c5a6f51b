"""A transcript as text, both ways. docs/reference/transcripts.md is the format."""

from __future__ import annotations

import functools
import json
import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from rummykit._cards.card import Card
from rummykit._cards.hand import Hand
from rummykit._cards.notation import MAX_TEXT, tidy
from rummykit._checks import MAX_SIZE, brief, printable
from rummykit._errors import RecordError, RummyError
from rummykit._hand.game_ids import game_classes
from rummykit._hand.move_text import read_bare_card, split_move
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.score_sheet import check_scores
from rummykit._match.game_line import QUOTED, items_of, read_game, unquoted, write_game
from rummykit._match.seen_hand import Entry
from rummykit._match.transcript import Heading, Transcript
from rummykit._scoring.names import check_names, seat_names, seat_of
from rummykit._scoring.points import check_ending, check_points
from rummykit._words.errors import IllegalMoveError, NotationError
from rummykit._words.message import Voice

_KEYWORDS = ("game", "players", "scores", "dealer", "upcard", "points")
_UNCOMMENTED = re.compile(rf'(?:[^#"“]++|{QUOTED}|“)*+')
_LINE = re.compile(rf"((?:{QUOTED}|[^:])++):(.*)", re.DOTALL)
_POINTS = re.compile(r"(.*[^\s,])[\s,]++([0-9]{1,10})(\D*+)", re.DOTALL)
_folded_key = functools.lru_cache(maxsize=64)(tidy)  # The same few start every line.
_CARDS = re.compile(r"(holds?|shows?)\b:?(.*)")


def write(game: Transcript) -> str:
    """Write a transcript out."""
    names = [_written(name) for name in game.names or seat_names(game.rules.players)]
    lines = [f"game: {write_game(game.rules)}", f"players: {', '.join(names)}"]
    if any(game._ledger.carried_in):
        lines.append(f"scores: {', '.join(map(str, game._ledger.carried_in))}")
    for hand in game._hands():
        lines += ["", f"dealer: {names[hand.dealer]}"]
        for name, cards in zip(names, hand.hands, strict=True):
            if cards is not None:
                lines.append(f"{name}: holds {cards or 'nothing'}")
        if hand.upcard:
            lines.append(f"upcard: {hand.upcard}")
        lines += _entry_lines(hand.entries, names)
    if game.resigned is not None:
        lines.append(f"{names[game.resigned]}: resigns")
    return "\n".join([*lines, ""])


def _entry_lines(entries: Iterable[Entry], names: list[str]) -> Iterator[str]:
    for (seat, are_moves), group in groupby(entries, lambda it: (it.seat, it.move is not None)):
        if seat is None:
            yield "points: none"
        elif are_moves:
            yield f"{names[seat]}: {', '.join(str(entry.move) for entry in group)}"
        else:
            for entry in group:
                if entry.shown is not None:
                    yield f"{names[seat]}: shows {entry.shown}"
                else:
                    yield f"points: {names[seat]} {entry.points} {entry.ending or ''}".rstrip()


def _written(name: str) -> str:
    """Return a name as it is written: in quotes, if it would otherwise be misread."""
    is_plain = name.isprintable() and name == name.strip() and tidy(name) not in _KEYWORDS
    if is_plain and not re.search(r'[,:#"“”]', name):
        return name
    return json.dumps(name, ensure_ascii=not name.isprintable())


def read(text: str, rule_sets: Iterable[type[RuleSet]]) -> Transcript:
    """Read a transcript, or say which line is at fault."""
    if not isinstance(text, str):
        raise RecordError(f"A transcript is read from text, not {brief(text)}.")
    if len(text) > MAX_SIZE:
        raise RecordError(f"The text has {len(text):,} characters; the limit is {MAX_SIZE:,}.")
    games, reader, number = game_classes(rule_sets), None, 1
    try:
        for number, line in enumerate(re.split(r"\r\n?|\n", text.rstrip()), 1):  # noqa: B007
            if reader:
                reader.read_line(line)
            elif re.match(r"game ?:", tidy(line[:100])):
                reader = _Reader(read_game(_split(line)[1], games))
        if reader is None:
            number = 1
            raise RecordError("there is no line that names the game, as 'game: gin' does.")
        return reader.finished()
    except RummyError as error:
        fault = RecordError(f"Line {number}: {_cause(error, reader.called if reader else ())}")
        fault.line = number
        raise fault from None


def _cause(error: RummyError, names: tuple[str, ...]) -> str:
    """Word an error to follow a line's number."""
    if not isinstance(error, IllegalMoveError | NotationError):
        return str(error)
    voice = Voice(names)
    if error.rule == "play.turn":
        return f"it is {voice.names[error.message.params['turn_seat']]}'s turn; is a line missing?"
    first, *rest = voice.pieces(error.message)
    opening = first.text[0].lower() + first.text[1:] if first.kind == "words" else first.text
    return opening + "".join(piece.text for piece in rest)


def _split(line: str) -> tuple[str, str]:
    """Return what a line has before its colon and after it, without any comment."""
    said = _UNCOMMENTED.match(line[: MAX_TEXT + 1])[0]  # type: ignore[index]
    if len(said) > MAX_TEXT:
        raise RecordError(f"the line has over {MAX_TEXT:,} characters.")
    if line.startswith('"', len(said)):
        raise RecordError("a double quote is not closed.")
    if found := _LINE.fullmatch(said):
        return found[1].strip(), found[2].strip()
    if tidy(said):
        raise RecordError(
            f"{brief(said.strip())} needs a name and a colon before it, as in 'Ann: draw 5c', "
            "or a # if it is a comment."
        )
    return "", ""


class _Reader:
    """The lines read so far, from the one that names the game."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.names: tuple[str, ...] = ()
        self.called: tuple[str, ...] = ()  # The names, as errors give them.
        self.scores: tuple[int, ...] | None = None
        self.game: Transcript | None = None
        # The hand being read is dealt again as each of its first lines tells more of it.
        self.earlier: Transcript | None = None
        self.dealer = 0
        self.hands: list[Hand | None] = []
        self.upcard: Card | None = None

    def finished(self) -> Transcript:
        if self.game is None:
            raise RecordError("a hand must start here, with a line such as 'dealer: Ann'.")
        return self.game

    def read_line(self, line: str) -> None:
        key, rest = _split(line)
        keyword = _folded_key(key)
        if not (keyword or rest):
            return
        if keyword in ("game", "players", "scores"):
            self._read_heading(keyword, rest)
        elif not self.names:
            raise RecordError("the players must be named first, as in 'players: Ann, Bo'.")
        elif keyword == "dealer":
            self._start_hand(self._seat(rest))
        elif keyword == "upcard":
            self._check_dealing("the upcard", self.upcard)
            self.upcard = Card(rest)
            self._deal()
        elif keyword == "points":
            self._read_points(rest)
        else:
            seat = self._seat(key)
            for deed in _deeds(rest):
                self._read_deed(seat, deed)

    def _seat(self, name: str) -> int:
        return seat_of("seat", unquoted(name), self.names, len(self.names))

    def _read_heading(self, keyword: str, rest: str) -> None:
        players = self.rules.players
        if {"game": True, "players": self.names, "scores": self.scores}[keyword]:
            raise RecordError(f"there is already a '{keyword}:' line.")
        if self.game:
            raise RecordError(f"'{keyword}:' must come before the first hand.")
        items = items_of(rest)
        if len(items) != players:
            raise RecordError(
                f"the game is for {players} players, so this needs {players} {keyword} with commas "
                f"between, not {len(items)}."
            )
        if keyword == "scores":
            if not all(re.fullmatch(r"[-+]?[0-9]{1,10}", tidy(item)) for item in items):
                raise RecordError(f"scores are whole numbers, as in '0, 20', not {brief(rest)}.")
            self.scores = check_scores(self.rules, [int(tidy(item)) for item in items])
        elif bare := [item for item in items if tidy(item) in _KEYWORDS]:
            raise RecordError(f"a player called {tidy(bare[0])} is written in double quotes.")
        else:
            self.names = check_names(map(unquoted, items), players) or seat_names(players)
            self.called = printable(self.names)

    def _start_hand(self, dealer: int) -> None:
        self.earlier, self.dealer = self.game, dealer
        self.hands, self.upcard = [None] * self.rules.players, None
        self._deal()
        if (due := self.finished()._current.dealer) != dealer:
            names = self.called
            raise RecordError(
                f"it is {names[due]}'s deal, not {names[dealer]}'s; is a hand missing?"
            )

    def _deal(self) -> None:
        heading = Heading(self.rules, self.names, self.scores)
        self.game = heading.deal(self.earlier, self.dealer, self.hands, self.upcard)

    def _check_dealing(self, what: str, given: object) -> None:
        game = self.finished()
        if game._current.entries or game.resigned is not None:
            raise RecordError(f"{what} must come before the moves; is a 'dealer:' line missing?")
        if given is not None:
            raise RecordError(f"this hand already has {what}.")

    def _read_points(self, rest: str) -> None:
        game = self.finished()
        if game._current.written:
            raise RecordError("this hand already has its points; is a 'dealer:' line missing?")
        if tidy(rest) == "none":
            self.game = game.add_dead()
        elif found := _POINTS.fullmatch(rest):
            ending = re.sub(r"^\W*(points?\b)?\W*(by\b)?\W*", "", tidy(found[3])) or None
            points, way = check_points(int(found[2])), check_ending(game.rules, ending)
            self.game = game._plus(Entry(self._seat(found[1]), points=points, ending=way))
        else:
            raise RecordError(f"points are written as 'Ann 12' or 'none', not {brief(rest)}.")

    def _read_deed(self, seat: int, deed: str) -> None:
        game, name = self.finished(), self.called[seat]
        found = _CARDS.match(deed)
        if found and found[1].startswith("hold"):
            self._check_dealing(f"{name}'s cards", self.hands[seat])
            self.hands[seat] = Hand("" if found[2].strip() == "nothing" else found[2])
            self._deal()
        elif found:
            self.game = game._plus(Entry(seat, shown=Hand(found[2])))
        elif deed.rstrip(".!") in ("resign", "resigns"):
            self.game = game.resign(seat)
        elif split_move(deed, self.rules.move_types).lacks_verb and (card := read_bare_card(deed)):
            raise RecordError(f"say what {name} did with {card.label}, as in 'discard {card}'.")
        else:
            self.game = game._plus(Entry(seat, deed))


def _deeds(text: str) -> list[str]:
    """Split a player's line at its commas, but for those in a list of cards."""
    deeds: list[str] = []
    for piece in filter(None, map(str.strip, tidy(text).replace(";", ",").split(","))):
        if deeds and deeds[-1].startswith(("hold", "show", "meld", "lay")) and _is_cards(piece):
            deeds[-1] += f", {piece}"
        else:
            deeds.append(piece)
    if not deeds:
        raise RecordError("say what the player did, or leave the line out.")
    return deeds


def _is_cards(text: str) -> bool:
    try:
        Hand(text)
    except NotationError:
        return False
    return True
