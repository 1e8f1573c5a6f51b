"""A move explained: what it did, what else could be done, and the rule."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from types import EllipsisType

import attrs

from rummykit._checks import instance
from rummykit._hand.moves import (
    Discard,
    Done,
    Draw,
    Drop,
    GoOut,
    Knock,
    LayMeld,
    LayOff,
    Move,
    Pass,
    Take,
    card_laid_off,
    move_words,
)
from rummykit._hand.rule_set import RuleSet, game_words
from rummykit._hand.state import GameState
from rummykit._hand.subclasses import is_built_in
from rummykit._hand.viewer import Spectator, check_viewer
from rummykit._history.narration import narrate
from rummykit._history.transfers import exchange
from rummykit._hooks import PlainData, Written
from rummykit._words import play
from rummykit._words.errors import IllegalMoveError
from rummykit._words.message import Message, message_of, series
from rummykit._words.narration import say


@attrs.frozen(kw_only=True)
class Explanation(Written, PlainData):
    """What :func:`explain` says of a move. ``str()`` gives all of it.

    >>> state = rk.GameState.deal(rk.Gin(), deck=rk.DECK)
    >>> print(rk.explain(state, "take"))
    Seat 0 takes 8♦ from the pile.
    Instead: Draw from the stock.
    Rule (gin.keep-taken): A card taken from the pile cannot be discarded in the same turn.
    """

    messages: tuple[Message, ...]
    """Each sentence of ``what``, then the alternatives if there are any, and the rule."""

    @property
    def what(self) -> str:
        """What the move does, with the arithmetic if it ends the hand."""
        return " ".join(str(it) for it in self.messages if not it.code.startswith("explain."))

    @property
    def alternatives(self) -> tuple[str, ...]:
        """What the player could do instead, a sentence for each kind of move."""
        instead = (it.params["parts"] for it in self.messages if it.code == "explain.instead")
        return tuple(map(str, next(instead, ())))

    @property
    def rule(self) -> str:
        """The id of the governing rule. Errors carry the same ids."""
        return str(self.messages[-1].params["rule"])

    @property
    def rule_text(self) -> str:
        """That rule, with the options in force."""
        return str(self.messages[-1].params["statement"])

    def __str__(self) -> str:
        instead = [f"Instead: {' '.join(self.alternatives)}"] if self.alternatives else []
        return "\n".join([self.what, *instead, f"Rule ({self.rule}): {self.rule_text}"])


def explain(
    state: GameState, move: Move | str, *, viewer: int | Spectator | EllipsisType = ...
) -> Explanation:
    """Say what a legal move does, what else could be done, and which rule governs it.

    With ``viewer``, a seat or :data:`SPECTATOR`, say only what they know once the move is made. So
    **show it only after the move is played**: it names the card they drew, and the hands at a
    showdown. Without ``viewer``, hidden cards are named.

    An illegal move raises as :meth:`GameState.apply` does, but without the reason if
    the viewer is not the mover.

    >>> state = rk.GameState.deal(rk.Gin(), deck=rk.DECK)
    >>> rk.explain(state, "draw").what
    'Seat 0 draws 9♦ from the stock.'
    >>> rk.explain(state, "draw", viewer=1).what
    'Seat 0 draws a card from the stock.'
    """
    instance("state", state, GameState)
    if viewer is not ...:
        viewer = check_viewer("viewer", viewer, len(state.hands))
    sees_hand = viewer is ... or viewer == state.turn
    try:
        move = state._checked(move, ...)
    except IllegalMoveError:
        if sees_hand or state.is_over:
            raise
        raise IllegalMoveError(play.say("refusal.unexplained"), "play.legal-moves") from None
    after, rules = state._after(move), state.rules
    rule = rules.rule_for(state, move, after)
    told = narrate(state, move, after, sees_hand)
    if instead := tuple(_alternatives(state, move, after, sees_hand)):
        told.append(say("explain.instead", parts=instead))
    told.append(say("explain.rule", rule=rule, statement=_statement(rules, rule)))
    return Explanation(messages=tuple(told))


def _statement(rules: RuleSet, rule: str) -> Message:
    """Return what the rulebook says of a rule, as a message if the game has one for it."""
    message, text = rules.rule_messages().get(rule), rules.rulebook().get(rule)
    if text is None:
        return play.say("rule.unstated", game=game_words(rules))
    return message if message and str(message) == text else message_of(text)


def _alternatives(
    state: GameState, played: Move, after: GameState, sees_hand: bool
) -> Iterator[Message]:
    others = [move for move in state.legal_moves() if move != played]
    if not (sees_hand or _hand_is_shown(state, after)):
        # The list of moves would give the hand away. Only a built-in game's draws are safe to list.
        if not is_built_in(type(state.rules)):
            return
        others = [move for move in others if isinstance(move, Draw | Take | Pass | Drop)]
        if isinstance(played, Discard):
            yield say("instead.discard-unseen")
    kinds: dict[type[Move], list[Move]] = {}
    for move in others:
        kinds.setdefault(type(move), []).append(move)
    for moves in kinds.values():
        yield from _offers(state, moves)


def _hand_is_shown(before: GameState, after: GameState) -> bool:
    """Say whether, once a move is made, everyone can tell what the mover held before it."""
    seat = before.turn
    was_known, is_known = (len(at.known[seat]) == len(at.hands[seat]) for at in (before, after))
    return was_known or (is_known and not exchange(after, seat).unseen)


def _offers(state: GameState, moves: Sequence[Move]) -> Iterator[Message]:
    """Yield the sentences that suggest these moves, which are all of one class."""
    cards = sorted(m.card for m in moves if isinstance(m, Discard | Knock | GoOut) and m.card)
    match moves[0]:
        case Draw():
            yield say("instead.draw" if state.stock else "instead.turn-over")
        case Take():
            yield say("instead.take", card=state.pile[-1])
        case Discard():
            yield say("instead.discard", cards=series(cards, "or"))
        case Knock() | GoOut():
            code = "instead.knock" if isinstance(moves[0], Knock) else "instead.out"
            if cards:
                yield say(code, cards=series(cards, "or"))
            if len(cards) < len(moves):
                yield say(f"{code}-bare")
        case LayMeld():
            melds = [move.meld for move in moves if isinstance(move, LayMeld)]
            yield say("instead.meld", melds=series(melds, "or"))
        case LayOff():
            layoffs = [
                say("instead.card-on-meld", card=card_laid_off(move), meld=move.meld)
                for move in moves
                if isinstance(move, LayOff)
            ]
            yield say("instead.layoff", layoffs=series(layoffs, "or"))
        case Pass():
            yield say("instead.pass")
        case Drop():
            yield say("instead.drop")
        case Done():
            yield say("instead.done")
        case _:
            quoted = [say("instead.quoted", move=move_words(move)) for move in moves]
            yield say("instead.other", moves=series(quoted, "or"))
