import hashlib
import pickle
from collections import Counter

import attrs
import pytest

import rummykit as rk
from rummykit._hand.draft import draft_of
from tests.support import with_stock

RULES = rk.BoatHouseRum(players=6, reshuffle=True)
VIEWERS = [*range(6), rk.SPECTATOR]
SIX = "2c 4d 6h 8s Tc Qd"


def run_down(game):
    """Draw and discard until the stock is empty, in a state or a match."""
    while (state := getattr(game, "state", game)).stock:
        game = game.apply("draw").apply(rk.Discard(state.stock[0]))
    return game


def seen_by(viewer, match):
    return match.view(viewer), match.events(viewer), rk.to_json(match.view(viewer))


def test_a_draw_from_an_empty_stock_shuffles_the_pile_out_of_sight():
    before = run_down(rk.Match.start(RULES, seed=1))
    pile, after = before.state.pile, before.apply("draw")
    order = (*(after.state.hand - before.state.hand), *after.state.stock)
    assert (sorted(order), after.state.pile, after.state.extra.turnovers_left) == (
        sorted(pile),
        (),
        9,
    )
    assert order not in (pile, pile[::-1])
    view = after.view(rk.SPECTATOR)
    assert (view.known_stock, view.unseen, view.log[-1].cards) == ((), rk.Hand(rk.DECK), rk.Hand())
    event = after.events(rk.SPECTATOR)[-1]
    assert [(it.card, it.source, it.target) for it in event.transfers] == [
        *[(None, "pile", "stock")] * len(pile),
        (None, "stock", after.state.turn),
    ]
    assert event.messages[0].text() == (
        "Seat 3 shuffles the pile to make a new stock, and draws a card."
    )


@attrs.frozen(kw_only=True)
class ShufflesAfterTheDiscard(rk.BoatHouseRum):
    game_id = "shuffles_after_the_discard"

    def play(self, draft, move):
        super().play(draft, move)
        if not draft.stock and draft.phase == "draw":
            draft.reshuffle()


@pytest.mark.parametrize("rules", [RULES, ShufflesAfterTheDiscard(players=6)], ids=["at", "before"])
def test_the_new_order_shows_only_to_whoever_draws(rules):
    twins = [rk.Match.start(rules, deck=rk.DECK, seed=seed) for seed in (1, 2)]
    for card in twins[0].state.stock:
        twins = [match.apply("draw").apply(rk.Discard(card)) for match in twins]
    assert all(seen_by(viewer, twins[0]) == seen_by(viewer, twins[1]) for viewer in VIEWERS)
    one, other = (match.apply("draw") for match in twins)
    assert one.state.stock != other.state.stock
    differ = [viewer for viewer in VIEWERS if seen_by(viewer, one) != seen_by(viewer, other)]
    assert differ == [one.state.turn]


def test_the_order_cannot_be_told_from_the_deck_or_the_position():
    for deal in (
        lambda: rk.GameState.deal(RULES, deck=rk.DECK),
        lambda: rk.Match.start(RULES, deck=rk.DECK).state,
        lambda: rk.GameState.deal(RULES, seed=1).view(0).sample(),
    ):
        assert run_down(deal()).apply("draw").stock != run_down(deal()).apply("draw").stock
    assert rk.GameState.deal(RULES, deck=rk.DECK) == rk.GameState.deal(RULES, deck=rk.DECK)


def test_a_seed_gives_one_order_however_the_hand_is_dealt():
    starts = [
        rk.GameState.deal(RULES, seed=5),
        rk.GameState.deal(RULES, seed=5, deck=rk.shuffled(5)),
        rk.Match.start(RULES, seed=5).state,
    ]
    assert len({run_down(state).apply("draw") for state in starts}) == 1


def places(before):
    """Return where in the pile each card of the new stock was."""
    return tuple(map(before.pile.index, before.apply("draw").stock))


def test_each_reshuffle_and_each_hand_has_an_order_of_its_own():
    match, orders = rk.Match.start(attrs.evolve(RULES, turnovers=2), seed=1), []
    while match.hand_number < 3:
        if not match.state.stock and match.state.phase == "draw":
            orders.append(places(match.state))
        match = match.next_hand() if match.needs_deal else match.apply(match.legal_moves()[0])
    assert len(set(orders)) == len(orders) == 4


def test_saving_and_going_back_keep_the_order():
    first = run_down(rk.Match.start(RULES, deck=rk.DECK)).apply("draw")
    match = run_down(first.apply(first.legal_moves()[0]))
    after, state = match.apply("draw"), match.state
    matches = [rk.from_json(rk.to_json(match), rk.Match), after.undo(), after.before(-1)]
    states = [rk.from_json(rk.to_json(state), rk.GameState), eval(repr(state), vars(rk))]
    states += [pickle.loads(pickle.dumps(state)), after.history[-1].state]
    assert [copy.apply("draw") for copy in matches] == [after] * 3
    assert [copy.apply("draw") for copy in states] == [after.state] * 4


def test_a_saved_state_tells_nothing_of_later_deals_and_a_game_with_no_reshuffle_saves_no_seed():
    assert "987654321" not in rk.to_json(rk.Match.start(RULES, seed=987654321).state)
    assert rk.to_dict(rk.GameState.deal(rk.BoatHouseRum(), deck=rk.DECK))["seed"] is None


def test_each_card_is_equally_likely_in_each_place():
    state, counts = run_down(rk.GameState.deal(RULES, seed=1)), Counter()
    for seed in range(1600):
        same = rk.GameState.from_position(RULES, hands=state.hands, pile=state.pile, seed=seed)
        after = same.apply("draw")
        counts.update(enumerate([*(after.hand - same.hand), *after.stock]))
    assert len(counts) == 16 * 16
    chi_squared = sum((count - 100) ** 2 / 100 for count in counts.values())
    assert abs(chi_squared - 16 * 15) < 4 * 23  # Its mean and its standard deviation.


def test_only_an_empty_stock_is_replaced():
    with pytest.raises(rk.SetupError, match="only when the stock is empty"):
        draft_of(rk.GameState.deal(RULES)).reshuffle()


def test_a_shuffled_stock_is_never_known():
    with pytest.raises(rk.SetupError, match="cannot be known"):
        with_stock(3, RULES, SIX, known_stock=True)


def test_the_order_is_as_the_manual_defines_it_so_that_saved_matches_replay():
    def number(text):
        return int(hashlib.sha512(f"rummykit/{text}".encode()).hexdigest(), 16)

    state, seed = rk.Match.start(RULES, seed=7).state, number("7/reshuffle/0") >> 256
    for _ in range(2):
        before = run_down(state)
        order, bits = list(before.pile), number(f"{seed}/reshuffle")
        for i in reversed(range(1, len(order))):
            bits, j = divmod(bits, i + 1)
            order[i], order[j] = order[j], order[i]
        state, seed = before.apply("draw"), number(f"{seed}/reshuffle/0") >> 256
        assert state.stock == tuple(order[1:])
        state = state.apply(rk.Discard(order[0]))
