"""``rummykit follow``: a game that is played with real cards.

What is typed becomes lines of a transcript, which is read afresh each time. So the file keeps the
player's own words and comments, and the command takes exactly what a transcript does.
"""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import NamedTuple

import rummykit as rk
from rummykit._checks import printable
from rummykit._cli.files import FileError, KeptFile, cause_of, game_in, is_record
from rummykit._cli.games import plug_ins, rules_named, seen_seats
from rummykit._cli.telling import names_for, tell_result, tell_saved, tell_score
from rummykit._hand.rule_set import check_one_pack
from rummykit._scoring.names import seat_names
from rummykit._words import play as refusals
from rummykit._words.terminal import say
from rummykit.bots._human import QuitError, hint, is_card, spelled_out, typed
from rummykit.bots._screen import show, table_text, wrapped

_HEADING = re.compile(r"(players|dealer|scores)\s*:(.*)", re.IGNORECASE)


def follow(game: str | None, save: Path | None) -> None:
    """Note a game down as it is played, going on from the file if that has one."""
    rule_sets, file = plug_ins(), None if save is None else KeptFile(save)
    rules = rules_named(game, rule_sets)
    check_one_pack(rules, "follow")
    if file and file.text.strip():
        if is_record(file.text):
            raise FileError(file.path, "it holds a saved record, not notes to go on with.")
        if game_in(file.path, file.text, rule_sets).rules != rules and game is not None:
            raise FileError(file.path, "its notes are of another game. Leave out --game to go on.")
        text = file.text
    else:
        names = names_for(rules.players, "me", "opponent")
        text = rk.Transcript.start(rules, hands=[None] * rules.players, names=names).to_text()
    notes = _Notes(text.rstrip("\n").split("\n"), rule_sets)
    try:
        notes.tell_heading()
        if notes.is_blank:
            show(wrapped(say("follow.change")))
        while not notes.game.is_over:
            notes.read_line()
            if file:
                file.write(notes.text)
    except QuitError:
        pass
    except KeyboardInterrupt:
        show()
    if file and (file.text or notes.text != text):
        file.write(notes.text)
        tell_saved(file.path, [] if notes.game.is_over else ["follow"], may_review=True)


class _Question(NamedTuple):
    """What to ask, and how to make a line of the answer."""

    words: rk.Message
    key: str
    """What goes before the colon."""
    verb: str | None
    """What goes before an answer that is cards. With ``None``, the answer is moves."""


class _Notes:
    """The lines so far, and the game that they make."""

    def __init__(self, lines: list[str], rule_sets: list[type[rk.RuleSet]]) -> None:
        self.rule_sets = rule_sets
        self.lines, self.game = lines, self._read(lines)
        self.told: rk.Transcript | None = None  # The last stage that was shown.

    @property
    def text(self) -> str:
        return "\n".join([*self.lines, ""])

    @property
    def names(self) -> list[str]:
        """The players' names, as they are shown."""
        return list(printable(self.game.names) or seat_names(self.game.rules.players))

    @property
    def you(self) -> int:
        return next(iter(seen_seats(self.game)), 0)

    @property
    def is_blank(self) -> bool:
        """Whether nothing has been noted but the heading."""
        return not (self.game.move_count or self.game.outcomes or seen_seats(self.game))

    def tell_heading(self) -> None:
        dealer = self.game.view(rk.SPECTATOR).dealer
        heading = say("follow.heading", game=self.game.rules.name, names=self.names, seat=dealer)
        show(wrapped(heading.text(self.names)))
        if self.game.outcomes:
            tell_score(self.game, self.names, self.you)

    def read_line(self) -> None:
        """Ask what happened next, and note it or say why it cannot be."""
        question = self._question()
        text = typed(question.words.text(self.names))
        if text.lower() in ("help", "?", ""):
            show(wrapped(say("follow.help")))
        elif text.lower() in ("hint", "h"):
            self.told = None
        elif text.lower() in ("undo", "u"):
            self._undo()
        elif self.is_blank and (found := _HEADING.fullmatch(text)):
            if self._try(self._with_heading(found[1].lower(), found[2].strip())):
                self.tell_heading()
        else:
            before = self.game
            self._try([*self.lines, *self._lines_for(text, question)])
            if self.game.outcomes and self.game.outcomes != before.outcomes:
                tell_result(self.game, self.names, self.you)

    def _question(self) -> _Question:
        """Return what to ask next, after showing any deal or hint that is new."""
        game, hand, you = self.game, self.game._current, self.you
        is_new, self.told = self.told != game, game
        if game.needs_deal or (hand.hands[you] is None and not hand.entries):
            if is_new and not self.is_blank:
                number = game.hand_number + game.needs_deal
                deal = say("command.hand", number=number, seat=self._dealer())
                show(f"\n{deal.text(self.names)}")
            return _Question(say("follow.cards"), self._name(you), "holds")
        if hand.lacks_upcard:
            return _Question(say("follow.upcard"), "upcard", "")
        for seat in hand.unshown:
            return _Question(say("follow.shows", seat=seat), self._name(seat), "shows")
        mover = game.view(rk.SPECTATOR).turn
        if mover != you or hand.hands[you] is None:
            return _Question(say("follow.theirs", seat=mover), self._name(mover), None)
        view = game.view(you)
        if is_new:
            show(f"\n{table_text(view, self.names)}")
            show(hint(view, self.names))
        code = "follow.yours-drawing" if rk.Draw() in view.legal_moves() else "follow.yours"
        return _Question(say(code), self._name(you), None)

    def _lines_for(self, text: str, question: _Question) -> list[str]:
        """Return the lines that an answer stands for, unless it is a whole line already."""
        said, mark, comment = text.partition("#")
        subjects = "|".join(map(re.escape, [*self.names, "dealer", "upcard", "points"]))
        if said and not re.match(rf"(?i).*:|({subjects})\s", said):
            if question.verb is None:
                said = self._moves(said)
            elif question.verb and not said.lower().startswith(question.verb[:-1]):
                said = f"{question.verb} {said}"
            text = f"{question.key}: {said.strip()}  {mark}{comment}".rstrip()
        if self.game.needs_deal and self._starts_hand(text):
            return ["", f"dealer: {self._name(self._dealer())}", text]
        return [text]

    def _starts_hand(self, line: str) -> bool:
        """Say whether a line that follows a scored hand belongs to the next."""
        if re.match(r"(?i)points\b", line):
            return self.game._current.written is not None
        return re.match(r"(?i)upcard\b|[^#]*\bholds?\b", line) is not None

    def _moves(self, text: str) -> str:
        """Spell out the short forms in a turn, as in ``t, 7h``."""
        table = self.game.view(rk.SPECTATOR)
        has_drawn, moves = table.phase == "discard", []
        pieces = [piece.strip() for piece in text.split(",")]
        if len(pieces) > 2:  # That is no plain turn, and its commas may be inside a meld.
            return text
        for move in pieces:
            if not has_drawn and is_card(move) and self.game._current.hands[table.turn]:
                move = f"draw {move}"
            verbs = ["discard"] if has_drawn else ["draw", "take", "pass"]
            moves.append(spelled_out(move, [*verbs, "knock", "gin", "out"]))
            has_drawn = has_drawn or moves[-1].lower().startswith(("draw", "take"))
        return ", ".join(moves)

    def _with_heading(self, key: str, value: str) -> list[str]:
        """Return the lines with one of the heading's changed. With new players, the last deals."""
        changed = {key: value}
        if key == "players":
            changed["dealer"] = value.rpartition(",")[2].strip()
        kept = [it for it in self.lines if it.partition(":")[0].strip().lower() not in changed]
        dealer = [line for line in kept if line.lower().startswith("dealer")]
        rest = [line for line in kept if line not in dealer and line.strip()]
        rest += [f"{name}: {it}" for name, it in changed.items() if name != "dealer"]
        return [*rest, "", *(dealer or [f"dealer: {changed['dealer']}"])]

    def _try(self, lines: list[str]) -> bool:
        """Make these the notes, or say why they cannot be."""
        try:
            self.lines, self.game = lines, self._read(lines)
        except rk.RecordError as error:
            cause = cause_of(error)
            show(wrapped(cause[:1].upper() + cause[1:]))
            return False
        return True

    def _undo(self) -> None:
        """Take back the last line that changed the game, with any comments after it."""
        for count in range(len(self.lines) - 1, 0, -1):
            try:
                game = self._read(self.lines[:count])
            except rk.RecordError:
                break
            if game != self.game:
                show(say("command.taken-back", move=self.lines[count]))
                self.lines, self.game = self.lines[:count], game
                return
        show(refusals.say("refusal.nothing-to-undo"))

    def _read(self, lines: list[str]) -> rk.Transcript:
        return rk.Transcript.from_text("\n".join(lines), rule_sets=self.rule_sets)

    def _dealer(self) -> int:
        """Return who deals this hand or, once it is scored, the next."""
        game = self.game
        if game.needs_deal:
            game = game.next_hand(hands=[None] * game.rules.players)
        return game.view(rk.SPECTATOR).dealer

    def _name(self, seat: int) -> str:
        """Return a player's name as a line starts with it."""
        name = (self.game.names or self.names)[seat]
        is_plain = re.fullmatch(r"\w[\w ]*", name) and not _HEADING.match(f"{name}:")
        return name if is_plain else json.dumps(name, ensure_ascii=False)
