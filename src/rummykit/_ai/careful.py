"""A bot that looks ahead, watches the table, and does not knock just because it may."""

from __future__ import annotations

import math
import random

from rummykit._ai.moves import best_finish, deadwood_after, lay_down, next_rival, open_moves
from rummykit._ai.outlook import Outlook, Priorities
from rummykit._ai.simple_bots import greedy_bot
from rummykit._ai.wild_play import wild_move
from rummykit._cards.card import Card
from rummykit._cards.hand import Hand
from rummykit._games.base import terms_of
from rummykit._games.terms import Terms
from rummykit._hand.moves import Discard, Draw, Move, Pass, Take
from rummykit._hand.view import View
from rummykit._melds.solve import deadwood

# The numbers here define this bot. The coach is measured against it, so they are never refitted.

# Where a knock is possible, low cards are worth keeping.
_KNOCKING = Priorities(surcharge=5, draws=1.6, finish=1.5, feeding=0.7, fresh_card=0.3)
# Where only gin wins, one unmatched card is nearly as bad as another.
_GIN_ONLY = Priorities(surcharge=35, draws=3, finish=6, feeding=1, fresh_card=0.3)
# Boat House Rum is a race to meld everything...
_RACING = Priorities(surcharge=40, draws=2.6, finish=5, feeding=0.5, fresh_card=0.6)
# ...until someone else looks about to win it.
_SHEDDING = _RACING._replace(surcharge=5)
# A player looks close once this share of their hand has come from the pile.
_CLOSE = 0.4

# An opponent's deadwood: the part that stays, the rest for each card dealt, and the share of that
# rest which outlasts a turn.
_LASTING_DEADWOOD = 4
_DEALT_DEADWOOD = 5
_TURN_LEAVES = 0.88
# Playing on is worth this share of the undercut bonus, and this many draws at the gin bonus.
_UNDERCUT_HOPE = 0.6
_GIN_DRAWS = 7


def careful_bot(view: View, rng: random.Random) -> Move:
    """Play for what the hand can become, keep useful cards from the next player, and time a knock.

    It keeps the hand that the cards still live are likeliest to improve, and takes from the pile
    only what beats a fresh card. It knocks early in a hand or to win the match, and otherwise
    holds out for gin or an undercut. In Boat House Rum it sheds dear cards when someone looks
    close. It remembers nothing between calls.

    With wild cards, copies or needs, as in Indian Rummy, it plays for the fewest cards that it must
    exchange to go out, and then for the most draws that help. It drops a hand when playing on would
    clearly cost more. It plays any other plug-in as :func:`greedy_bot` does.

    Here it could knock with 2, but four cards would give it gin:

    >>> import random
    >>> from rummykit.bots import careful_bot
    >>> hands = ["4h 5h 6h 8c 9c Tc Jd Jh Js 2d Kd", "? " * 10]
    >>> state = rk.GameState.from_position(rk.Gin(), hands=hands, pile="Qs Kh 9d Kc 8s Ks", seed=1)
    >>> str(careful_bot(state.view(0), random.Random()))
    'discard Kd'
    """
    moves, rules = open_moves(view), view.rules
    if view.meld_rules._wild:
        return wild_move(view, rng, careful=True)
    if (terms := terms_of(rules, view.extra)) is None:
        return greedy_bot(view, rng)
    if move := lay_down(view):
        return move
    outlook = Outlook(view, _priorities(view, terms), must_discard=terms.one_card_turns)
    if Take() in moves and _should_take(view, terms, outlook):
        return Take()
    finish = best_finish(view)
    if discards := Hand(move.card for move in moves if isinstance(move, Discard)):
        _, card = outlook.best_discard(view.hand, discards)
        if finish and terms.one_card_turns:
            gin_chance = outlook.finish_chance(view.hand - card)
            return finish if _should_knock(view, terms, finish.card, gin_chance) else Discard(card)
        return finish or Discard(card)
    if finish and Pass() in moves:  # The last discard: it is a knock or a dead hand.
        return finish if deadwood_after(view, finish) < _rivals_deadwood(view) else Pass()
    return finish or (Draw() if Draw() in moves else Pass())


def _priorities(view: View, terms: Terms) -> Priorities:
    if not terms.one_card_turns:
        rivals = (seat for seat, size in enumerate(view.hand_sizes) if size and seat != view.seat)
        close = any(len(view.known[seat]) >= _CLOSE * view.hand_sizes[seat] for seat in rivals)
        return _SHEDDING if close else _RACING
    return _KNOCKING if terms.deadwood_may_win else _GIN_ONLY


def _should_take(view: View, terms: Terms, outlook: Outlook) -> bool:
    """Say whether the pile offers a better hand than the stock is likely to."""

    def cost(*taken: Card, draw: bool = False) -> float:
        if draw and not view.known_stock:
            return outlook.cost(view.hand | taken) - outlook.priorities.fresh_card
        held = view.hand | taken | (view.known_stock[0] if draw else ())
        if not outlook.must_discard and view.rules.meld_rules.melds_completely(held):
            return -math.inf
        free = held - taken - view.taken if terms.keep_taken else held
        return outlook.best_discard(held, free)[0]

    top = view.pile[-1]
    if terms.one_card_turns or view.phase == "second_card":
        return cost(top) < cost(draw=True)
    both_from_pile = cost(top, view.pile[-2]) if len(view.pile) > 1 else math.inf
    return min(both_from_pile, cost(top, draw=True)) < cost(draw=True)


def _should_knock(view: View, terms: Terms, card: Card | None, gin_chance: float) -> bool:
    """Say whether a knock is likely to score more than holding out for gin or an undercut."""
    left = deadwood(view.hand - (card or ()), view.rules)
    lead = _rivals_deadwood(view) - left
    if not left or view.stock_size <= terms.stock_floor + 1:  # It may get no other turn.
        return lead > 0
    lead += terms.knock_bonus if lead > 0 else 0
    score = view.scores[view.seat] if view.scores else 0
    target = view.rules.target
    if target is not None and score + lead * (2 if terms.doubled else 1) >= target:
        return True
    return lead > _UNDERCUT_HOPE * terms.undercut_bonus + _GIN_DRAWS * gin_chance * terms.gin_bonus


def _rivals_deadwood(view: View) -> float:
    """Guess the other player's deadwood from how far the hand has gone."""
    turns = len(view.pile) + len(view.known[next_rival(view)])
    return _LASTING_DEADWOOD + _DEALT_DEADWOOD * view.rules.hand_size * _TURN_LEAVES**turns
