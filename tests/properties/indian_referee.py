"""A second scorer for Indian Rummy. It reads only the deck and the moves' texts, and keeps the
cards itself; the melds are the brute-force oracle's."""

import random

import rummykit as rk
from rummykit.testing._wander import wander
from tests import wild_oracle


def payments(rules, deck, dealer, moves, drawn):
    """Return what each seat is paid. `drawn` is the cards drawn once the first stock is gone."""
    count = rules.players
    order = [(dealer + step) % count for step in range(1, count + 1)]
    order = [seat for seat in order if seat not in rules.seats_out]
    dealt = 13 * len(order)
    hands = {seat: deck[place : dealt : len(order)] for place, seat in enumerate(order)}
    pile, cut, stock = [deck[dealt]], deck[dealt + 1], deck[dealt + 2 :] + drawn
    table = wild_oracle.indian("A" if cut == "Jk" else cut[0])
    owed, has_played, turn, winner = {}, set(), order[0], None
    for move in moves:
        verb, _, card = move.partition(" ")
        if verb == "take":
            hands[turn].append(pile.pop())
        elif verb == "draw" and stock:
            hands[turn].append(stock.pop(0))
        elif verb == "drop":
            first, middle = (25, 50) if rules.pool == 201 else (20, 40)
            owed[turn] = middle if turn in has_played else first
        elif card:
            hands[turn].remove(card)
            pile.append(card)
            has_played.add(turn)
        if verb == "out":
            assert wild_oracle.best(hands[turn], table) == (0, 0, 0)
            winner = turn
        if verb in ("drop", "discard"):
            later = order[order.index(turn) + 1 :] + order
            turn = next(seat for seat in later if seat not in owed)
    if len(owed) == len(order) - 1:
        winner = turn
    if winner is None:
        return (0,) * count
    for seat in set(order) - {winner, *owed}:
        held = min(wild_oracle.best(hands[seat], table)[0], rules.most_lost)
        owed[seat] = held if seat in has_played else held // 2
    return tuple(
        sum(owed.values()) if seat == winner else -owed.get(seat, 0) for seat in range(count)
    )


def check_a_hand(players, seed):
    """Play a hand, mostly with sense, and return its ending if the two scorers agree."""
    rng = random.Random(seed)
    rules = rk.IndianRummy(players=players, jokers=seed % 5, pool=rng.choice([None, 101, 201]))
    deck, dealer = rng.sample(rules.pack, len(rules.pack)), rng.randrange(players)
    state, moves, drawn = rk.GameState.deal(rules, deck=deck, dealer=dealer, seed=seed), [], []
    while not state.is_over:
        move = wander(state, rng, 0.98)
        before, state = state, state.apply(move)
        if move == rk.Draw() and state.extra.reshuffles_left < 2 and not state.is_over:
            drawn += map(str, state.hand - before.hand)
        moves.append(str(move))
    expected = payments(rules, [*map(str, deck)], dealer, moves, drawn)
    assert state.outcome.payments == expected
    assert state.outcome.points == (tuple(max(-n, 0) for n in expected) if rules.pool else expected)
    return state.outcome.ending
