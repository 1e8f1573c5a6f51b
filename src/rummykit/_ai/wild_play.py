"""How ``greedy_bot`` and ``careful_bot`` play any game that has wild cards, copies or needs.

Neither knows which game it is in. They learn what a game's own verb does by trying it on a sample.
"""

from __future__ import annotations

import random
from contextlib import suppress

from rummykit._ai.moves import best_finish, checked_rng, next_rival
from rummykit._ai.nearness import Nearness, nearness
from rummykit._cards.card import Card
from rummykit._cards.hand import Hand
from rummykit._errors import RummyError
from rummykit._hand.moves import (
    STANDARD_MOVES,
    Discard,
    Done,
    Draw,
    Drop,
    LayMeld,
    LayOff,
    Move,
    Pass,
    Take,
)
from rummykit._hand.state import GameState
from rummykit._hand.view import View
from rummykit._melds.solve import arrange, deadwood

# The numbers here define the bots, and were chosen by hand. These two are in draws that help: what
# it costs to keep a point, and to throw a card beside one that the next player is known to hold.
_POINT = 0.3
_FEEDING = 1
# A pile card that brings the hand no nearer is taken if it cuts the wait by this many draws.
_SHORTER_WAIT = 1.5
# At this distance a dealt hand breaks even. Each of the first few turns that passes is like being
# half a card further, since the others have come nearer. Past a point, further is no worse.
_EVEN_DISTANCE = 3
_TURNS_COUNTED = 3
_MOST_BEHIND = 2.2
# A hand that is two cards behind loses its count, less this share of it divided among the players.
_LET_OFF = 1.25
# Dropping gives up the chance of winning, so it must save this many points, divided likewise.
_DROP_MARGIN = 24


def wild_move(view: View, rng: random.Random, *, careful: bool) -> Move:
    """Choose a move for the least count or, if ``careful``, for the least distance."""
    moves = view.legal_moves()
    own = [move for move in moves if not isinstance(move, (*STANDARD_MOVES, Drop))]
    sample = view.sample(0) if own else None
    tried = {move: sample.apply(move) for move in own} if sample else {}
    if move := best_finish(view) or _to_the_table(view, tried):
        return move
    goal = _goal(view, careful)
    if discards := [move.card for move in moves if isinstance(move, Discard)]:
        choices = [card for card in discards if not view.meld_rules.is_wild(card)] or discards
        if goal is None:
            return Discard(_cheapest_discard(view, choices, checked_rng(rng)))
        return Discard(_nearest_discard(view, choices, goal))
    takes = [move for move in moves if move == Take() or _gets_the_top(view, tried.get(move))]
    if takes and (_lowers_the_count(view) if goal is None else _brings_nearer(view, goal)):
        return takes[0]
    if careful and goal is not None and Drop() in moves and _should_drop(view, goal):
        return Drop()
    waiting = next((move for move in moves if isinstance(move, Draw | Pass | Done)), None)
    return waiting or checked_rng(rng).choice([move for move in moves if move != Drop()] or moves)


def _goal(view: View, careful: bool) -> int | None:
    """Return how many cards the bot is trying to meld, 0 for just the needs, or None to count."""
    if view.rules.melds_on_table:
        return 0 if view.meld_rules.needs and not _has_gone_down(view) else None
    return view.rules.hand_size if careful else None


def _has_gone_down(view: View) -> bool:
    return any(shown.owner == view.seat for shown in view.table)


def _to_the_table(view: View, tried: dict[Move, GameState]) -> Move | None:
    """Return a move that gets rid of cards, or wins a wild one, if there is any."""
    rules, moves = view.meld_rules, view.legal_moves()

    def burden(hand: Hand) -> tuple[int, int, int]:
        return len(hand), -sum(map(rules.is_wild, hand)), rules.value(hand)

    left = {it: after.hands[view.seat] for it, after in tried.items() if after.table != view.table}
    if better := [move for move in left if burden(left[move])[:2] < burden(view.hand)[:2]]:
        return min(better, key=lambda move: burden(left[move]))
    if melds := [move for move in moves if isinstance(move, LayMeld)]:
        best = arrange(view.hand, rules).melds
        return max(melds, key=lambda move: (move.meld in best, len(move.meld)))
    layoffs = [move for move in moves if isinstance(move, LayOff)]
    return min(layoffs, key=lambda move: rules.is_wild(move.card), default=None)


def _gets_the_top(view: View, after: GameState | None) -> bool:
    """Say whether a move that was tried brought the top of the pile into the hand."""
    if after is None or len(after.pile) >= len(view.pile):
        return False
    return view.pile[-1] in after.hands[view.seat] - view.hand


# Playing for the least count.


def _count(view: View, hand: Hand) -> int:
    """Return what cards would cost. Once the needs are on the table, no meld in hand saves any."""
    rules = view.meld_rules
    return rules.value(hand) if rules.needs and _has_gone_down(view) else deadwood(hand, rules)


def _cheapest_discard(view: View, choices: list[Card], rng: random.Random) -> Card:
    # A fixed choice among equals can send the same discards round until the hand dies.
    return min(choices, key=lambda card: (_count(view, view.hand - card), rng.random()))


def _lowers_the_count(view: View) -> bool:
    """Say whether the top of the pile is wild, or would meld or be laid off to some gain."""
    rules, top = view.meld_rules, view.pile[-1]
    held, now = view.hand + top, _count(view, view.hand)
    if rules.is_wild(top) or any(rules.layoffs(shown.meld, top) for shown in view.table):
        return True
    if _count(view, held) >= now + rules.value(top):
        return False
    others = [card for card in dict.fromkeys(view.hand) if card is not top]
    return bool(rules.finishing_discards(held)) or any(
        _count(view, held - card) < now for card in others if not rules.is_wild(card)
    )


# Playing for the least distance.


def _nearness(view: View, hand: Hand, goal: int) -> Nearness:
    return nearness(hand, view.meld_rules, goal, view.unseen + view.known_stock)


def _nearest_discard(view: View, choices: list[Card], goal: int) -> Card:
    """Keep the least distance, and then the most draws that help, less the points and the risk."""
    helpful = _nearness(view, view.hand, goal).helpful
    theirs = [card for card in view.known[next_rival(view)] if not view.meld_rules.is_wild(card)]

    def cost(card: Card) -> float:
        feeds = 0 if card.is_joker else sum(_are_neighbours(card, other) for other in theirs)
        return _POINT * _count(view, view.hand - card) + _FEEDING * feeds - helpful.get(card, 0)

    return min([card for card in choices if card in helpful] or choices, key=cost)


def _are_neighbours(card: Card, other: Card) -> bool:
    """Say whether two cards could be in one meld of three."""
    if card.suit is not other.suit:
        return card.rank is other.rank
    return (card.rank - other.rank) % 13 in (1, 2, 11, 12)


def _brings_nearer(view: View, goal: int) -> bool:
    """Say whether the top of the pile is wild, lessens the distance, or much shortens the wait."""
    top = view.pile[-1]
    if view.meld_rules.is_wild(top):
        return True
    distance, helpful = _nearness(view, view.hand + top, goal)
    if top not in helpful:  # Every nearest plan uses it, so they are nearer than any without it.
        return True
    best = max([count for card, count in helpful.items() if card is not top], default=0)
    wait_now, wait_then = (len(view.unseen) / max(count, 1) for count in (helpful[top], best))
    return distance > 0 and wait_now - wait_then > _SHORTER_WAIT


def _should_drop(view: View, goal: int) -> bool:
    """Say whether playing on is likely to cost clearly more than dropping does."""
    players = sum(
        size > 0 and seat not in view.dropped for seat, size in enumerate(view.hand_sizes)
    )
    turns = (len(view.pile) - 1 + sum(map(len, view.known))) // players
    distance = _nearness(view, view.hand, goal).distance
    behind = min(distance + min(turns, _TURNS_COUNTED) / 2 - _EVEN_DISTANCE, _MOST_BEHIND)
    if behind <= 0 or (price := _price_of_a_drop(view)) is None:
        return False
    pool = view.rules.match_end.pool
    if pool and view.scores and view.scores[view.seat] + price >= pool:
        return False  # It would be out of the match either way.
    loss = behind / 2 * _price_of_losing(view) * (1 - _LET_OFF / players)
    return loss > price + _DROP_MARGIN / players


def _price_of_a_drop(view: View) -> int | None:
    """Find what a drop would cost, by letting everyone drop in a sample."""
    state = view.sample(0)
    while state.outcome is None and Drop() in state.legal_moves():
        state = state.apply(Drop())
    payment = state.outcome.payments[view.seat] if state.outcome else None
    return None if payment is None else -payment


def _price_of_losing(view: View) -> int:
    """Return what the hand would cost as it stands. A game with a score pad may set a limit."""
    winner, count = next_rival(view), _count(view, view.hand)
    counts = [{view.seat: count, winner: 0}.get(seat) for seat in range(view.rules.players)]
    with suppress(RummyError):
        outcome = view.rules.score_counts(winner, counts, upcard=None, big_gin=False)
        return -(outcome.payments[view.seat] or 0)
    return count
