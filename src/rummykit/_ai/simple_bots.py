"""Two bots that look no further than their own cards."""

from __future__ import annotations

import random

from rummykit._ai.log import live_cards
from rummykit._ai.moves import (
    best_finish,
    checked_rng,
    counting_cards,
    lay_down,
    open_moves,
    partners,
    would_meld,
)
from rummykit._ai.wild_play import wild_move
from rummykit._cards.card import Card
from rummykit._cards.hand import Hand
from rummykit._hand.moves import Discard, Draw, Move, Pass, Take
from rummykit._hand.view import View
from rummykit._melds.rules import Runs
from rummykit._melds.solve import deadwood


def random_bot(view: View, rng: random.Random) -> Move:
    """Play any legal move, each as likely as the next.

    >>> import random
    >>> from rummykit.bots import random_bot
    >>> view = rk.GameState.deal(rk.Gin()).view(0)
    >>> random_bot(view, random.Random()) in view.legal_moves()
    True
    """
    moves = open_moves(view)
    return checked_rng(rng).choice(moves)


def greedy_bot(view: View, rng: random.Random) -> Move:
    """End the hand as soon as allowed, and until then keep as few unmatched cards as possible.

    It takes from the pile only a card that melds or can be laid off. Between discards that leave
    equally few unmatched, it throws the card with the fewest possible melds, then the dearest; or
    any of them, once the pile has been turned over.

    In a game that allows a knock with any deadwood, it waits until it is within the rule set's
    ``deadwood_limit``, or the stock is nearly gone. If no limit is set, it takes ``hand_size``.

    With wild cards, copies or needs, it plays for the least count. It keeps wild cards while it has
    any other to throw, and never drops. Where melds are laid on the table, it first plays toward
    the needs, and then lays down and lays off all that it can.

    >>> import random
    >>> from rummykit.bots import greedy_bot
    >>> state = rk.GameState.from_position(
    ...     rk.Gin(), hands=["As 2s 3s 7c 7d 9d Td 4h 6h Kc", "? " * 10], pile="7h"
    ... )
    >>> greedy_bot(state.view(0), random.Random())
    Take()
    """
    moves = open_moves(view)
    if view.meld_rules._wild:
        return wild_move(view, rng, careful=False)
    if move := best_finish(view) or lay_down(view):
        return move
    hand, runs = view.hand, view.meld_rules.runs
    by_count = counting_cards(runs)
    if discards := [move for move in moves if isinstance(move, Discard)]:
        live = live_cards(view)

        def cost(move: Discard) -> tuple[int, int, float]:
            kept = hand - move.card
            # A fixed choice can send the same discards round the same seats until the hand dies.
            last = checked_rng(rng).random() if view.known_stock else deadwood(kept, view)
            return deadwood(kept, by_count), _hopes(move.card, kept, live, runs), last

        return min(discards, key=cost)
    if Take() in moves and (would_meld(view, hand, view.pile[-1]) or _fits_the_table(view)):
        return Take()
    waiting = next((move for move in moves if isinstance(move, Draw | Pass)), None)
    return waiting or checked_rng(rng).choice(moves)


def _fits_the_table(view: View) -> bool:
    """Say whether the top of the pile could be laid off."""
    extensions = view.meld_rules.extensions
    return any(view.pile[-1] in extensions(shown.meld) for shown in view.table)


def _hopes(card: Card, kept: Hand, live: Hand, runs: Runs) -> int:
    """Count the melds that a card, a kept card and one still to be had would make."""
    pairs = partners(runs)[card.index]
    return sum(1 for pair in pairs if pair & kept._mask and pair & live._mask)
