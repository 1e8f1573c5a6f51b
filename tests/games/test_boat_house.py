import pytest

import rummykit as rk
from tests.support import JUNK_73, NINE_MELDED, legal, moves, position, refused, stacked, with_stock

BOAT = rk.BoatHouseRum()
FOUR = NINE_MELDED + " 4h"
THREE_HANDS = ["Qs Ks As 2s 7c 7d 7h", "4h 5h 6h Ad Kc 2d 9c", "Jc Jd Jh 3c 4c 5c 8s"]


def three_player_match(**options):
    """Seat 0 goes out at once; the others are left with A♦ K♣ 2♦ 9♣ and with 8♠."""
    rules = rk.BoatHouseRum(players=3, **options)
    return moves(
        rk.Match.start(rules, deck=stacked(*THREE_HANDS, then="Th 9h"), seed=1), "draw, out 9h"
    )


@pytest.mark.parametrize(("players", "size"), [(2, 10), (3, 7), (4, 7), (5, 6), (6, 6)])
def test_the_hand_size_follows_the_table_size(players, size):
    state = rk.GameState.deal(rk.BoatHouseRum(players=players), deck=rk.DECK, dealer=0)
    assert [len(hand) for hand in state.hands] == [size] * players
    assert state.hands[1] == rk.Hand(rk.DECK[: players * size : players])


def test_a_draw_is_one_card():
    state = position(BOAT, FOUR)
    refused(state, "discard 4h", "boathouse.turn-order")
    refused(state.apply("draw"), "take", "boathouse.turn-order")
    assert len(moves(state, "draw, discard 4h").hands[0]) == 10


@pytest.mark.parametrize(("second", "gained"), [("take", "Kh Kc"), ("draw", "Kh Ks")])
def test_a_take_needs_a_second_card_so_the_hand_grows(second, gained):
    state = position(BOAT, FOUR, pile="Kc Kh", stock="Ks").apply("take")
    refused(state, "discard 4h", "boathouse.second-card", "take again or draw")
    assert moves(state, f"{second}, discard 4h").hands[0] == rk.Hand(f"{NINE_MELDED} {gained}")


def test_ruling_the_next_pile_card_is_seen_before_choosing_the_second():
    view = position(BOAT, FOUR, pile="Kc Kh").apply("take").view(0)
    assert (view.pile[-1], legal(view)) == (rk.Card("Kc"), ["draw", "take"])


def test_with_the_pile_emptied_the_second_card_is_drawn():
    refused(position(BOAT, FOUR).apply("take"), "take", "boathouse.second-card", "pile is empty")


def test_a_hand_grows_without_a_cap():
    state = rk.GameState.deal(BOAT, seed=1)
    for _ in range(15):
        state = moves(state, "take, draw")
        state = state.apply(state.legal_moves()[0]).apply("draw")
        state = state.apply(state.legal_moves()[0])
    assert [len(hand) for hand in state.hands] == [25, 10]


def test_ruling_any_card_may_be_the_discard():
    state = moves(position(BOAT, FOUR, pile="Kc Kh"), "take, take")
    assert {"discard Kc", "discard Kh"} <= set(legal(state))


def test_with_keep_taken_neither_taken_card_may_go():
    rules = rk.BoatHouseRum(keep_taken=True)
    state = moves(position(rules, NINE_MELDED + " 4s", pile="Qd Kc"), "take, take")
    for move in "discard Kc", "discard Qd", "out Kc":
        refused(state, move, "boathouse.keep-taken")
    state = position(rules, NINE_MELDED + " 4s", JUNK_73, pile="Qd", stock="Kc")
    assert moves(state, "take, draw, out Kc").outcome.points == (73, 0)


def test_nobody_goes_out_before_the_draw_is_complete():
    state = position(BOAT, NINE_MELDED + " 4s", pile="Qd")
    refused(state, "out", "boathouse.turn-order")
    refused(state.apply("take"), "out", "boathouse.second-card")


def test_going_out_needs_every_card_melded_with_or_without_a_discard():
    state = position(BOAT, NINE_MELDED + " 4s Kc", JUNK_73)
    assert legal(state)[11:] == ["out Kc"]
    refused(state, "out", "boathouse.go-out", r"Your hand leaves K♣ unmatched \(10 deadwood\)")
    refused(state, "out 4s", "boathouse.go-out", "Discarding 4♠ leaves K♣")
    refused(state, "out Kh", "play.card-held")
    whole = position(BOAT, NINE_MELDED + " 4s Ks", JUNK_73)
    assert legal(whole)[11:] == ["out 4s", "out Ks", "out"]
    assert (whole.apply("out").pile, whole.apply("out").outcome.points) == (whole.pile, (73, 0))
    assert not whole.apply("discard Ks").is_over


def test_each_loser_makes_their_own_melds_lays_nothing_off_and_owes_the_rest():
    outcome = three_player_match().state.outcome
    assert (outcome.ending, outcome.winner, outcome.knocker) == ("rum", 0, None)
    assert (outcome.points, outcome.payments) == ((40, 0, 0), (40, -32, -8))
    state = position(BOAT, NINE_MELDED + " 4s Kc", "2c 3c 4c 5c 8h 9h Th Jh 7s Qd")
    assert state.apply("out Kc").outcome.points == (17, 0)


def test_point_per_card():
    assert three_player_match(point_per_card=True).payments == (5, -4, -1)


def test_ace_value():
    assert three_player_match(ace_value=1).payments == (30, -22, -8)


def test_without_wraparound_the_corner_is_no_run():
    with pytest.raises(rk.IllegalMoveError, match="leaves 2♠ unmatched"):
        three_player_match(runs="high_or_low")


def test_the_deal_passes_left_after_every_hand():
    assert three_player_match().next_hand().state.dealer == 0
    match = rk.Match.start(rk.BoatHouseRum(players=3, turnovers=0), dealer=0, seed=1)
    while not match.needs_deal:
        match = match.apply(match.legal_moves()[0])
    assert (match.outcomes[0].ending, match.next_hand().state.dealer) == ("dead", 1)


def test_ruling_the_default_target_is_100():
    deck = stacked(*THREE_HANDS, then="Th 9h")
    for before, winner in (59, None), (60, 0):
        match = rk.Match.start(rk.BoatHouseRum(players=3), deck=deck, scores=[before, 0, 0])
        assert moves(match, "draw, out 9h").winner == winner


def test_target():
    assert three_player_match(target=40).winner == 0


def test_a_game_for_chips_never_ends_by_itself():
    match = three_player_match(target=None, ace_value=1000)
    assert (match.needs_deal, match.payments) == (True, (1029, -1021, -8))


def test_ruling_a_draw_from_an_empty_stock_turns_the_pile_over_unshuffled():
    state = with_stock(0, BOAT, FOUR)
    after = state.apply("draw")
    assert after.hand == state.hand | state.pile[0]
    assert (after.stock, after.pile, after.extra.turnovers_left) == (state.pile[1:], (), 9)


def test_ruling_a_second_card_can_turn_the_rest_of_the_pile_over():
    state = with_stock(0, BOAT, FOUR)
    assert moves(state, "take, draw").stock == state.pile[1:-1]


@pytest.mark.parametrize(("pile", "stock", "may"), [(1, 0, False), (1, 1, True), (2, 0, True)])
def test_ruling_a_first_take_needs_two_cards_between_stock_and_pile(pile, stock, may):
    state = position(BOAT, "? " * 25, "? " * (27 - pile - stock), pile="? " * pile, phase="draw")
    assert legal(state) == ["draw", "take"][: 1 + may]
    if not may:
        refused(state, "take", "boathouse.second-card", "only one left")


@pytest.mark.parametrize(("left", "dead"), [(0, True), (1, False)])
def test_ruling_a_discard_with_no_stock_and_no_turnover_left_ends_the_hand_dead(left, dead):
    state = with_stock(1, BOAT, FOUR, extra=rk.BoatHouseExtra(left))
    assert moves(state, "draw, discard 4h").is_over == dead


def test_whoever_draws_the_very_last_card_may_still_go_out():
    state = with_stock(1, rk.BoatHouseRum(turnovers=0), NINE_MELDED + " 4s", JUNK_73, stock="Kc")
    assert moves(state, "draw, out Kc").outcome.points == (73, 0)


@pytest.mark.parametrize(
    ("options", "stocks"), [({}, 11), ({"turnovers": 2}, 3), ({"turnovers": 0}, 1)]
)
def test_ruling_a_hand_lasts_through_ten_turnovers(options, stocks):
    state, turns = rk.GameState.deal(rk.BoatHouseRum(**options), seed=1), 0
    while not state.is_over:
        state, turns = state.apply("draw"), turns + 1
        state = state.apply(state.legal_moves()[0])
    # The first stock is 31 cards; each later one has the first pile card as well.
    assert (turns, state.outcome.points) == (32 * stocks - 1, (0, 0))


def test_second_card_from_the_stock():
    rules = rk.BoatHouseRum(second_card="stock")
    state = position(rules, FOUR, pile="Kc Kd").apply("take")
    assert legal(state) == ["draw"]
    refused(state, "take", "boathouse.second-card", "must come from the stock")
    assert len(state.apply("draw").hand) == 12
    with pytest.raises(rk.SetupError, match="taken cannot have 2"):
        position(rules, f"{FOUR} Kc Kd", taken="Kc Kd")


def test_a_card_just_taken_stays_known_when_the_rest_of_the_pile_is_shuffled():
    rules = rk.BoatHouseRum(second_card="stock", reshuffle=True)
    view = moves(with_stock(0, rules, FOUR, top="Kc"), "take, draw").view(1)
    assert (view.known[0], view.known_stock, view.stock_size) == (rk.Hand("Kc"), (), 30)
