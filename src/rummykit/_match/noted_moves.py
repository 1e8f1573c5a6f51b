"""Making a move as someone noted it, in a hand where some of the cards are stand-ins."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import NamedTuple

from rummykit._cards.card import Card
from rummykit._cards.hand import NO_CARDS, CardsLike, Hand, hand_of, one_pack_mask
from rummykit._cards.notation import INDEXES, tidy
from rummykit._hand.move_text import read_bare_card, split_move
from rummykit._hand.moves import STANDARD_MOVES, Draw, GoOut, Knock, Move, move_words, verb_words
from rummykit._hand.position import in_sight
from rummykit._hand.rule_set import RuleSet, cards_played, game_words
from rummykit._hand.state import GameState
from rummykit._hand.vocabulary import NO_DISCARD
from rummykit._history.deals import Deal
from rummykit._match.stand_ins import (
    Pools,
    after_reshuffle,
    melding_with,
    out_of_reach,
    swapped,
)
from rummykit._melds.solve import deadwood
from rummykit._words.errors import IllegalMoveError, NotationError
from rummykit._words.message import Message
from rummykit._words.transcript import say


class Noted(NamedTuple):
    """A move or its text, with any cards that it is said to have drawn."""

    move: Move | str
    drawn: Hand = NO_CARDS

    def __str__(self) -> str:
        return f"{self.move} {self.drawn}" if self.drawn._mask else str(self.move)


class Made(NamedTuple):
    """What came of a noted move."""

    before: Deal
    """The hand before it, with the cards that it played put in place."""
    after: Deal
    placed: Hand
    noted: Noted
    """The move as it is written out."""
    pools: Pools
    is_open: bool = False
    """Whether an unseen hand ended play and named no card, so that there are other readings."""
    is_face_down: bool = False
    """Whether, in this reading, its last card went on the pile."""


def one_pack(cards: CardsLike) -> Hand:
    """Return a caller's cards, unless they include a joker or a second copy."""
    return hand_of(one_pack_mask(cards))


def read_noted(move: Move | str, rules: RuleSet) -> Noted:
    """Read a move that may name the card drawn."""
    if isinstance(move, Move):
        return Noted(move)
    wording = split_move(move, rules.move_types)
    if wording.verb == "draw" and wording.words and wording.kinds["draw"] is Draw:
        return Noted(Draw(), one_pack(wording.words))
    return Noted(move)


def make(deal: Deal, noted: Noted, placed: Hand, pools: Pools, is_seen: Sequence[bool]) -> Made:
    """Check a move and make it. ``is_seen`` says, by seat, whose cards are all known."""
    seat, rules = deal.state.turn, deal.state.rules
    named = NO_CARDS if is_seen[seat] else _played_by(noted.move, rules)
    if named._mask & ~placed._mask:
        new = one_pack(named) - placed
        deal = swapped(deal, deal.state.hand - placed, new, pools)
        placed |= new & deal.state.hand
    deal, move = allowing(deal, noted.move, placed, pools)
    if is_seen[seat] and noted.drawn._mask & ~placed._mask and len(noted.drawn) == 1:
        # It goes on the stock before the move, in case the rule set looks at what is drawn.
        deal = swapped(deal, Hand(deal.state.stock[:1]) - placed, noted.drawn, pools)
    after = deal.after(move)
    state = after.state
    still_placed = placed
    for cards, _, target, is_face_up in state._moved:
        if target == "stock" and not is_face_up:
            still_placed, pools = still_placed - cards, after_reshuffle(pools, Hand(cards))
    drawn = NO_CARDS
    if isinstance(move, Draw) and (is_seen[seat] or noted.drawn._mask):
        after, drawn = _with_draw(
            deal.state, after, noted.drawn, still_placed, pools, is_seen[seat]
        )
    placed = still_placed | drawn if drawn._mask else still_placed
    face_up = in_sight(after.state)
    for hand, seen in zip(after.state.hands, is_seen, strict=True):
        face_up = face_up | hand._mask if seen else face_up & ~hand._mask
    # A plug-in may turn up a card, or deal a seen hand one.
    if (unnoted := face_up & ~placed._mask) and unnoted & ~in_sight(deal.state):
        raise cannot_follow(deal.state, move_words(move))
    # 'gin' and 'with no discard' claim more than the move, and are checked when cards are shown.
    if isinstance(noted.move, str) and not is_seen[seat] and isinstance(move, Knock | GoOut):
        wording = split_move(noted.move, rules.move_types)
        if wording.verb == "gin" and named:
            return Made(deal, after, placed, Noted(f"gin {named}"), pools)
        if wording.mark == NO_DISCARD and after.state.known[seat] - placed:
            return Made(deal, after, placed, Noted(f"{move} {NO_DISCARD}"), pools)
    return Made(deal, after, placed, Noted(move, drawn), pools)


def _verb(text: str, rules: RuleSet) -> str:
    return split_move(text, rules.move_types).verb


def _played_by(said: Move | str, rules: RuleSet) -> Hand:
    """Return the cards that a move, or its text, would take out of the hand."""
    return _played(said, tuple(rules.move_types))  # type: ignore[arg-type]


@functools.lru_cache(maxsize=512)
def _played(move: Move | str, added: tuple[type[Move], ...]) -> Hand:
    if isinstance(move, str):
        wording = split_move(move, added)
        try:
            move = wording.move()
        except NotationError:  # It may mean something in this position, as 'gin 7h' does.
            card = read_bare_card(wording.words) or read_bare_card(wording.text)
            return Hand(card) if card and wording.verb != "take" else NO_CARDS
    if type(move) in STANDARD_MOVES:
        return cards_played(move)
    return Hand({word for word in str(move).split() if word in INDEXES})  # A plug-in's may be any.


def allowing(deal: Deal, said: Move | str, placed: Hand, pools: Pools) -> tuple[Deal, Move]:
    """Return the legal move that is meant, and the hand with stand-ins that allow it.

    A knock needs cards that meld, so before a move is refused the stand-ins are changed for the
    best cards that the mover could hold. It is still the rule set that judges.
    """
    state = deal.state
    try:
        return deal, state._checked(said, ...)
    except IllegalMoveError as error:
        refused = error
    rules, stand_ins = state.rules, state.hand - placed
    named = _played_by(said, rules)
    if refused.rule == "play.card-held":
        for card in named - state.hand:
            verb = "discard" if read_bare_card(str(said)) else _verb(str(said), rules)
            raise misplaced(state, state.turn, _deed(verb, card), card, placed)
    if not stand_ins:
        raise refused
    choices = [(pool - placed, len(pool & stand_ins)) for pool in pools]
    for gained in NO_CARDS, Hand(state.pile[-1:]):  # A move may take the top card as well.
        held, limit = ((state.hand & placed) | gained) - named, rules.deadwood_limit
        while limit >= 0 and (best := melding_with(held, choices, limit, rules.meld_rules)):
            better = swapped(deal, stand_ins, best, pools)
            try:
                return better, better.state._checked(said, ...)
            except IllegalMoveError:
                limit = deadwood(held | best, rules) - 1
    words = move_words(said) if isinstance(said, Move) else tidy(said)
    if rules._overrides.legal_moves or rules._overrides.why_not:
        raise cannot_follow(state, words)
    if refused.message.params.keys() & {"deadwood", "verbs"}:  # These would tell of stand-ins.
        raise IllegalMoveError(say("noted.ruled-out", seat=state.turn, move=words), refused.rule)
    raise refused


def _with_draw(
    before: GameState, after: Deal, named: Hand, placed: Hand, pools: Pools, is_seen: bool
) -> tuple[Deal, Hand]:
    """Put the cards that a seen hand says it drew in place of the stand-ins that it got."""
    seat = before.turn
    got = after.state.hands[seat] - before.hand
    blind = got - placed
    if named and not blind and named != got:
        raise _cannot(seat, _deed("draw", named), say("noted.next-in-stock", cards=got))
    if named and blind and not is_seen:
        raise IllegalMoveError(say("noted.unseen-draw", seat=seat), "play.notation")
    if not (is_seen and blind):
        return after, got if is_seen else NO_CARDS
    if not named:
        raise IllegalMoveError(say("noted.name-draw", seat=seat), "play.notation")
    if len(named) != len(got) or not got - blind <= named:
        raise IllegalMoveError(say("noted.draw-count", seat=seat, count=len(got)), "play.notation")
    for card in (named - got) & placed:
        raise misplaced(before, seat, _deed("draw", card), card, placed)
    if stray := out_of_reach(blind, named - placed, pools):
        raise _cannot(seat, _deed("draw", stray), say("noted.not-shuffled"))
    return swapped(after, blind, named - placed, pools), named


def misplaced(
    state: GameState, seat: int, deed: Message, card: Card, placed: Hand
) -> IllegalMoveError:
    """Refuse what a seat does with a card, by saying where the card is."""
    holder = next((other for other, hand in enumerate(state.hands) if card in hand), None)
    if card not in placed:
        reason = say("noted.not-held")
    elif holder is not None:
        reason = say("noted.held", seat=holder)
    elif card in state.pile:
        reason = say("noted.in-pile")
    else:
        reason = say("noted.in-stock" if card in state.stock else "noted.on-table")
    return _cannot(seat, deed, reason)


def _deed(verb: str, cards: Hand | Card) -> Message:
    return say("noted.move", verb=verb_words(verb), cards=cards)


def _cannot(seat: int, deed: Message, reason: Message) -> IllegalMoveError:
    return IllegalMoveError(
        say("noted.cannot", seat=seat, deed=deed, reason=reason), "play.card-held"
    )


def refusal(code: str, **params: object) -> IllegalMoveError:
    """Refuse an entry that what was noted rules out."""
    return IllegalMoveError(say(f"noted.{code}", **params), "play.legal-moves")


def cannot_follow(state: GameState, move: Message | str) -> IllegalMoveError:
    """Refuse a plug-in's move that a transcript cannot be sure of."""
    return refusal("cannot-follow", game=game_words(state.rules), seat=state.turn, move=move)
