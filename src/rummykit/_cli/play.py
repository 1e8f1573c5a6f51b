"""``rummykit play``: a match against bots."""

from __future__ import annotations

import random
from pathlib import Path

import rummykit as rk
from rummykit import bots
from rummykit._cli.files import FileError, KeptFile, game_in, is_record
from rummykit._cli.games import plug_ins, rules_named
from rummykit._cli.telling import names_for, tell_result, tell_saved, tell_score
from rummykit._hand.moves import move_phrase
from rummykit._hand.rule_set import check_one_pack, has_one_pack
from rummykit._words import play as refusals
from rummykit._words.terminal import say
from rummykit.bots._human import QuitError, ask
from rummykit.bots._screen import show, wrapped

YOU = 0
USUAL_LEVEL = 3


def play(game: str | None, level: int, seed: int | None, save: Path | None) -> None:
    """Play until the match is over or the player stops, keeping it in a file if one is named."""
    rule_sets, file = plug_ins(), None if save is None else KeptFile(save)
    match = rk.Match.start(rules_named(game, rule_sets), seed=seed)
    if file and file.text:
        match = _resumed(file, rule_sets, None if game is None else match.rules, seed)
    if level == 5:
        check_one_pack(match.rules, "Level 5, unlike levels 1 to 4,")
    is_coached = has_one_pack(match.rules)
    # A plug-in's moves may turn out to be more than notes can follow.
    has_notes = is_coached and type(match.rules) not in rule_sets
    is_whole = bool(file and (file.text or file.path.suffix.lower() == ".json" or not has_notes))
    table = _Table(match, level, seed, file, is_whole)
    try:
        table.run()
    except QuitError:
        pass
    except KeyboardInterrupt:
        show()
    finally:
        table.save()
    if file:
        go_on = ["play"] if level == USUAL_LEVEL else ["play", "--level", str(level)]
        may_go_on = is_whole and not table.match.is_over
        tell_saved(file.path, go_on if may_go_on else [], may_review=is_coached)


def _resumed(
    file: KeptFile, rule_sets: list[type[rk.RuleSet]], rules: rk.RuleSet | None, seed: int | None
) -> rk.Match:
    """Return the match that a file holds, if it is one to go on with."""
    match = game_in(file.path, file.text, rule_sets) if is_record(file.text) else None
    if not isinstance(match, rk.Match):
        cause = "it already exists, and is not a match that can be resumed"
    elif match.is_over:
        cause = "it already holds a finished match"
    elif rules not in (None, match.rules) or seed not in (None, int(rk.to_dict(match)["seed"])):
        cause = "it already holds another match. To go on with that, leave out --game and --seed"
    else:
        return match
    raise FileError(file.path, f"{cause}. For a new match, choose another name.")


class _Table:
    """The match as it stands, with the person in seat 0."""

    def __init__(
        self, match: rk.Match, level: int, seed: int | None, file: KeptFile | None, is_whole: bool
    ) -> None:
        self.match, self.level, self.file, self.is_whole = match, level, file, is_whole
        self.seed = random.Random().getrandbits(64) if seed is None else seed
        self.names = names_for(match.rules.players, "you", "bot")

    def run(self) -> None:
        show(say("command.against", game=self.match.rules.name, level=self.level))
        show(say("command.words"))
        if self.match.outcomes:
            tell_score(self.match, self.names, YOU)
        if not self.match.needs_deal:
            self._tell_deal()
        while not self.match.is_over:
            if self.match.needs_deal:
                self.match = self.match.next_hand()
                self._tell_deal()
            elif self.match.state.turn != YOU:
                self._bots_turn()
            elif not self._your_move():
                continue
            if self.match.state.is_over:
                tell_result(self.match, self.names, YOU)

    def save(self) -> None:
        if self.file and self.is_whole:
            self.file.write(rk.to_json(self.match) + "\n")
        elif self.file:
            self.file.write(self.match.transcript(YOU, names=self.names).to_text())

    def _tell_deal(self) -> None:
        deal = say("command.hand", number=self.match.hand_number, seat=self.match.state.dealer)
        show(f"\n{deal.text(self.names)}")

    def _bots_turn(self) -> None:
        """Play one bot's moves, and tell them in a line."""
        seat, told = self.match.state.turn, []
        while self.match.legal_moves() and self.match.state.turn == seat:
            rng = random.Random(f"{self.seed}/{self.match.move_count}")  # The same after an undo.
            self.match = self.match.apply(bots.level_bot(self.level)(self.match.view(seat), rng))
            told.append(self._last_event().messages[0].text(self.names))
        show(wrapped(" ".join(told)))

    def _your_move(self) -> bool:
        """Ask for a move, and say whether one was made."""
        self.save()
        view = self.match.view(YOU)
        if not view.log or view.log[-1].seat != YOU:
            show()
        move = ask(view, self.names, may_undo=True)
        if move is None:
            self._undo()
            return False
        self.match = self.match.apply(move)
        moved = self._last_event().transfers
        if gained := [it.card for it in moved if it.card and it.source != it.target == YOU]:
            show(say("command.picked-up", cards=gained))
        elif isinstance(move, rk.Knock | rk.GoOut):
            show(say("command.you-play", move=move_phrase(move)))
        return True

    def _undo(self) -> None:
        """Go back to just before the player's last move."""
        for index, step in reversed(list(enumerate(self.match.history))):
            if step.seat == YOU:
                self.match = self.match.before(index)
                show(say("command.taken-back", move=move_phrase(step.move)))
                return
        show(refusals.say("refusal.nothing-to-undo"))

    def _last_event(self) -> rk.Event:
        """Return the last move as the player saw it. Each deal is an event too."""
        return self.match.events(YOU, since=self.match.move_count + self.match.hand_number - 1)[0]
