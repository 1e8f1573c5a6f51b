"""Plug-ins that assign to a draft's fields, in place of taking its steps, keep their secrets."""

import random

import attrs
import pytest

import rummykit as rk
from tests.support import moves


@attrs.frozen(kw_only=True)
class Shuffles(rk.Gin):
    """Before each draw, all but the top of the pile is shuffled into the stock."""

    def play(self, draft, move):
        if move == rk.Draw():
            cards = [*draft.stock, *draft.pile[:-1]]
            random.Random(str(cards)).shuffle(cards)
            draft.stock, draft.pile = tuple(cards), draft.pile[-1:]
        super().play(draft, move)


@attrs.frozen(kw_only=True)
class Peeks(rk.Gin):
    """Before each draw, the other seat is dealt a card, which goes back under the stock."""

    def play(self, draft, move):
        if move == rk.Draw():
            mover, hands, card = draft.turn, draft.hands, draft.stock[0]
            draft.turn = 1 - mover
            draft.draw()
            draft.turn, draft.hands, draft.stock = mover, hands, (*draft.stock, card)
        super().play(draft, move)


@pytest.mark.parametrize("rules", [Shuffles(), Peeks()])
def test_a_hidden_draw_is_in_no_other_seats_events_or_views(rules):
    match = rk.Match.start(rules, seed=1)
    for _ in range(14):
        before, other = match, 1 - match.state.turn
        match = match.apply("draw")
        view, [event] = match.view(other), match.events(other, since=match.move_count)
        assert (view.known, view.known_stock) == ((rk.Hand(), rk.Hand()), ())
        assert event.transfers[-1] == rk.Transfer(card=None, source="stock", target=1 - other)
        assert not any(it.card in before.view(other).unseen for it in event.transfers)
        assert str(event.messages[0]) == f"Seat {1 - other} draws a card from the stock."
        match = match.apply(match.legal_moves()[0])


def test_a_pile_turned_over_by_hand_stays_known():
    @attrs.frozen(kw_only=True)
    class KeepsTop(rk.BoatHouseRum):
        def play(self, draft, move):
            if move == rk.Draw() and not draft.stock:
                draft.stock, draft.pile = draft.pile[:-1], draft.pile[-1:]
            super().play(draft, move)

    state = rk.GameState.from_position(KeepsTop(), hands=["? " * 10] * 2, pile="? " * 32, seed=1)
    assert moves(state, "draw").view(1).known_stock == state.pile[1:-1]


@attrs.frozen(kw_only=True)
class Burns(rk.BoatHouseRum):
    def play(self, draft, move):
        draft.stock, draft.pile = draft.stock[1:], (*draft.pile, draft.stock[0])
        super().play(draft, move)


def test_a_known_stock_stays_known_when_only_its_top_is_taken_by_assignment():
    state = rk.GameState.from_position(
        Burns(), hands=["? " * 10] * 2, pile="? " * 28, stock="2c 3c 4c 5c", known_stock=True
    )
    assert rk.Hand(state.apply("draw").view(1).known_stock) == rk.Hand("4c 5c")
