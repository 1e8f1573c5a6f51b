"""Reading moves as people type them. Each verb starts a move, whatever joins it to the last."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, takewhile
from typing import TYPE_CHECKING, Any, NamedTuple

from rummykit._cards.card import Card
from rummykit._cards.hand import Hand
from rummykit._cards.notation import INDEXES, SUITS, tidy
from rummykit._checks import brief
from rummykit._hand.moves import STANDARD_MOVES, Discard, Move, Take, verb_words
from rummykit._hand.vocabulary import IT, NO_DISCARD, UNSEEN, Role, Token, closest, tokens_of
from rummykit._words.errors import IllegalMoveError, NotationError
from rummykit._words.message import Message
from rummykit._words.play import say

if TYPE_CHECKING:
    from rummykit._hand.state import GameState

ENDING_VERBS = ("knock", "gin", "out")
"""The verbs that end play, with a last discard or without."""
_GETTING_VERBS = ("draw", "take", "get")
_LISTING_VERBS = ("meld", "layoff", "play", "holds", "shows", "deals", "scores")
_Added = tuple[Any, ...]  # A game's own kinds of move. mypy does not take a class for hashable.


class Wording(NamedTuple):
    """One move's text, split into its verb and the rest."""

    verb: str
    """The verb in its standard spelling or, if the text has none, its first word."""
    words: str
    """What the verb acts on, without the words that add nothing."""
    text: str
    """The text as it was typed."""
    kinds: Mapping[str, type[Move]]
    """The game's kinds of move, by verb."""
    mark: str = ""
    """``IT``, ``UNSEEN`` or ``NO_DISCARD``, if one stands in place of a card."""
    doubt: Message | None = None
    """Why the text cannot be read as one move."""

    def __str__(self) -> str:
        """Return the text in its standard spelling, if it has one."""
        is_known = not self.doubt and (self.verb in self.kinds or self.verb == "gin")
        return f"{self.verb} {self.words or self.mark}".rstrip() if is_known else self.text

    def naming(self, cards: object) -> Wording:
        """Return the same verb with these cards."""
        return Wording(self.verb, str(cards), self.text, self.kinds)

    def move(self) -> Move:
        """Return the move, read in the way that holds for every position."""
        if self.mark in (IT, UNSEEN) and self.verb in ("discard", *ENDING_VERBS):
            code = "notation.it" if self.mark == IT else "notation.verb-needs-card"
            raise NotationError(say(code, verb=verb_words(self.verb)))
        if self.doubt or self.verb not in self.kinds:
            raise NotationError(self.why_unread())
        return self.kinds[self.verb].from_words(self.words)

    def why_unread(self) -> Message:
        """Say why text that is in doubt, or has none of the game's verbs, is not a move."""
        typed = brief(self.text.strip())
        if self.doubt:
            return self.doubt
        if near := closest(self.verb, self.kinds):
            return say("notation.near-verb", text=typed, verb=verb_words(near))
        return say("notation.verb", text=typed, verbs=map(verb_words, self.kinds))


def move_in(state: GameState, text: str) -> Move:
    """Return the move that a text means in a position, legal or not."""
    rules = state.rules
    wording = split_move(text, rules.move_types)
    if wording.mark == IT and len(state.hand) == rules.hand_size + 1:
        wording = with_it(wording, state, state.taken)
    verb, words, _, _, mark, doubt = wording
    if doubt or not text.startswith(verb):  # A rule set may have its own use for the first word.
        first, rest = _first_word(tidy(text))
        if first != verb and (move := rules.read_move(state, first, rest)) is not None:
            return move
    if not (doubt or mark == IT) and (move := rules.read_move(state, verb, words)) is not None:
        return move
    if verb == "take" and words and not doubt:
        card = Card(words)
        if state.pile[-1:] != (card,):
            raise IllegalMoveError(say("refusal.not-on-top", card=card), "play.legal-moves")
        return Take()
    try:
        return wording.move()
    except NotationError:
        bare = read_bare_card(text)
        if bare is None or not any(isinstance(m, Discard) for m in state.legal_moves()):
            raise
    return Discard(bare)


def with_it(wording: Wording, state: GameState, got: Hand) -> Wording:
    """Name the card that 'it' is, if the last move got the mover their only card of the turn."""
    is_clear = len(got) == 1 and state.taken <= got <= state.hand
    return wording.naming(got) if wording.mark == IT and is_clear else wording


def split_move(text: str, added: Sequence[type[Move]]) -> Wording:
    """Split the text of one move. ``added`` is the game's own kinds of move."""
    if not isinstance(text, str):
        raise NotationError(f"{brief(text)} is not a move: give a Move, or text such as 'draw'.")
    return _split_move(text, tuple(added))  # type: ignore[arg-type]


@functools.lru_cache(maxsize=512)  # A saved match says the same few things over and over.
def _split_move(text: str, added: _Added) -> Wording:
    if as_written := _as_written(text, added):
        return as_written
    first, *later = split_moves(text, added) or [Wording("", "", text, _kinds(added))]
    if later and first.verb in (kind.verb for kind in added):  # Its words may be anything.
        return first._replace(words=_first_word(tidy(text))[1], text=text)
    for second in later:
        if not (both := as_one(first, second)):
            unknown = [it for it in (first, second) if it.verb not in it.kinds]
            several = say("notation.several-moves", text=brief(text.strip()))
            return first._replace(doubt=unknown[0].why_unread() if unknown else several)
        first = both
    return first._replace(text=text)


def split_moves(text: str, added: Sequence[type[Move]]) -> list[Wording]:
    """Split text that may hold several moves. A knock in two parts is left to :func:`as_one`."""
    kinds: _Added = tuple(added)
    pieces = text.split(", ")
    written = [wording for piece in pieces if (wording := _as_written(piece, kinds))]
    if len(written) == len(pieces):
        return written
    text, own = tidy(text), tuple(kind.verb for kind in added)
    return [_wording(text, clause, kinds) for clause in _clauses(text, tokens_of(text, own), own)]


def as_one(first: Wording, second: Wording) -> Wording | None:
    """Return the one move that two make, as 'discard 4h' and 'knock' do in either order."""
    if first.verb not in ENDING_VERBS and second.verb not in ENDING_VERBS:
        return None
    verbs = {first.verb, second.verb}
    if len(verbs) < 2 or not verbs <= {"discard", *ENDING_VERBS} or verbs >= {"knock", "out"}:
        return None
    named = {read_bare_card(it.words) or it.words for it in (first, second) if it.words}
    marks = {first.mark, second.mark} - {""}
    if len(named) > 1 or (NO_DISCARD in marks and "discard" in verbs):
        return None
    verb = max(verbs, key=["discard", "knock", "out", "gin"].index)
    words = first.words or second.words
    mark = "" if words else max(marks, key=[UNSEEN, IT, NO_DISCARD].index, default="")
    verb = "knock" if verb == "gin" and mark == NO_DISCARD else verb
    text = f"{first.text}, {second.text}"
    return Wording(verb, words, text, first.kinds, mark, first.doubt or second.doubt)


def read_bare_card(text: str) -> Card | None:
    """Return the card that a text names, if that is all it says."""
    try:
        return Card(text)
    except NotationError:
        return None


@functools.lru_cache(maxsize=32)
def _kinds(added: _Added) -> Mapping[str, type[Move]]:
    return {cls.verb: cls for cls in (*STANDARD_MOVES, *added)}


@functools.lru_cache(maxsize=512)
def _as_written(text: str, added: _Added) -> Wording | None:
    """Read a verb and a card as the library writes them, which needs no tokenizer."""
    verb, space, card = text.partition(" ")
    if verb in _kinds(added) and (not space or card in INDEXES):
        return Wording(verb, card.lower(), text, _kinds(added))
    return None


def _first_word(text: str) -> tuple[str, str]:
    found = re.match(r"([a-z]*)[:, ]*(.*)", text.replace("_", " ").strip("\"'`.! "))
    assert found
    return found[1], found[2]


def _clauses(text: str, tokens: list[Token], own: tuple[str, ...]) -> Iterator[list[Token]]:
    """Group tokens by the move that they tell of."""
    clause: list[Token] = []
    for place, token in enumerate(tokens, 1):
        if token.means == "discard" and _is_the_pile(clause, tokens[place : place + 12]):
            token = token._replace(role=Role.SOURCE, means="take")
        elif text[token.start : token.end] == "out" and _is_thrown(text, clause):
            token = token._replace(role=Role.FILLER)
        if clause and _starts_another(clause, token, own):
            yield clause
            clause = []
        if clause or token.role not in (Role.JOIN, Role.LINK, Role.FILLER):
            clause.append(token)
    if clause:
        yield clause


def _is_the_pile(clause: list[Token], later: list[Token]) -> bool:
    """Say whether 'discard' is a noun here, as in 'take the discard', rather than the next move."""
    if not clause or clause[0].means not in _GETTING_VERBS or clause[-1].role is Role.JOIN:
        return False
    if clause[-1].means in ("the", "from", "top", "his", "her") or clause[-1].means.endswith("'s"):
        return True
    after = [token for token in later if token.role not in (Role.FILLER, Role.LINK)]
    names_card = after and after[0].role in (Role.OTHER, Role.MARK)
    return len(clause) == 1 and (not names_card or any(it.means == "discard" for it in after))


def _is_thrown(text: str, clause: list[Token]) -> bool:
    """Say whether 'out' would end a discard here, as in 'throws it out'."""
    is_throw = clause and text.startswith(("thr", "toss", "chuck"), clause[0].start)
    return bool(is_throw) and clause[-1].role in (Role.OTHER, Role.MARK)


def _starts_another(clause: list[Token], token: Token, own: tuple[str, ...]) -> bool:
    verb = clause[0].means
    if verb in own:
        return token.role is Role.VERB and clause[-1].role is Role.JOIN
    if token.role is not Role.OTHER or verb in _LISTING_VERBS or clause[0].role is Role.OTHER:
        return token.role is Role.VERB
    # A card after a comma is not the verb's, unless the verb is still waiting for one.
    since = list(takewhile(lambda it: it.role is not Role.OTHER, reversed(clause)))
    is_waiting = verb in ("discard", *ENDING_VERBS) and len(since) == len(clause)
    return not is_waiting and any(it.role is Role.JOIN for it in since)


def _wording(text: str, clause: list[Token], added: _Added) -> Wording:
    """Read one move from its tokens."""
    while clause[-1].role is Role.JOIN or clause[-1].means == "-":
        clause = clause[:-1]
    first, kinds = clause[0], _kinds(added)
    typed = text[first.start : clause[-1].end]
    if first.role is Role.VERB and any(kind.verb == first.means for kind in added):
        words = text[first.end : clause[-1].end].replace("_", " ").lstrip(":, ").rstrip("\"'` ")
        return Wording(first.means, words.removeprefix("discarding "), typed, kinds)
    if first.role not in (Role.VERB, Role.SOURCE):
        return Wording(*_first_word(typed), typed, kinds)
    verb, words, doubt = first.means, _cards_text(text, clause), None
    marks = [token.means for token in clause if token.role is Role.MARK]
    if words and not words.strip("? "):
        words, marks = "", [UNSEEN]
    if verb == "big gin" or (verb == "gin" and NO_DISCARD in marks):
        verb, marks = "knock", [NO_DISCARD]
    if words and NO_DISCARD in marks:
        doubt = say("notation.bare-verb", verb=typed.removesuffix(words).strip(), text=brief(words))
    if verb in _GETTING_VERBS:
        verb, doubt = _draw_or_take(clause, typed, UNSEEN in marks and not words)
        marks = []
    elif verb == "play":
        is_layoff = any(token.means in ("on", "onto", "to") for token in tokens_of(words))
        is_one = read_bare_card(words) or not words
        verb = "discard" if is_one else "layoff" if is_layoff else "meld"
    elif verb == "drop" and verb not in kinds and (words or marks):
        verb = "discard"
    elif verb in ENDING_VERBS and _has_a_count(clause):
        doubt = say("notation.card-or-count", text=brief(typed))
    return Wording(verb, words, typed, kinds, "" if words or not marks else marks[0], doubt)


def _has_a_count(clause: list[Token]) -> bool:
    """Say whether a number with no suit follows 'with', as in 'knocks with 7'."""
    words = [*(token.means for token in clause), ""]
    return any(
        word.isdigit() and words[place - 1] in ("with", "for", "on") and after not in (*SUITS, "of")
        for place, (word, after) in enumerate(pairwise(words))
    )


def _draw_or_take(clause: list[Token], typed: str, is_any_card: bool) -> tuple[str, Message | None]:
    """Tell the two apart, by where the card came from or else by the verb."""
    verb, sources = clause[0].means, {it.means for it in clause if it.role is Role.SOURCE}
    if typed.startswith("draw pile"):
        return "get", say("notation.draw-pile")
    if len(sources) == 1:
        return sources.pop(), None
    if not sources and typed.startswith("pick") and typed.endswith(" up"):
        return "take", None
    if sources or verb == "get" or (verb == "take" and is_any_card):
        return "get", say("notation.draw-or-take", text=brief(typed))
    return verb, None


def _cards_text(text: str, clause: list[Token]) -> str:
    """Return the stretch of a clause that should be cards, for the card reader to judge."""
    places = [place for place, token in enumerate(clause) if token.role is Role.OTHER]
    if len(places) > 1 and clause[places[0]].means == "a":
        after = clause[places[0] + 1]
        is_vague = len(places) == 2 and after.means in ("club", "diamond", "heart", "spade")
        if is_vague or (after.role is not Role.LINK and after.means not in SUITS):
            del places[0]  # It is 'a king of clubs', not an ace.
    if not places:
        return ""
    words, start, end = "", clause[places[0]].start, clause[places[-1]].end
    for token in clause[places[0] : places[-1]]:
        if token.role in (Role.FILLER, Role.SOURCE):
            words, start = words + text[start : token.start], token.end
    words += text[start:end]
    is_open = words.count("(") + words.count("[") > words.count(")") + words.count("]")
    return f"{words})" if is_open else words
