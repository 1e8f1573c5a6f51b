import pickle

import pytest

import rummykit as rk
from tests.games.test_gin import FOUR
from tests.games.test_gin_options import won_by
from tests.support import JUNK_73, moves, refused, stacked

GIN = rk.Gin()
DECK = stacked(FOUR, JUNK_73, then="Kh Kc")
ONE_HAND = moves(rk.Match.start(GIN, deck=DECK, seed=3), "draw, knock Kc")


def test_the_first_hand_is_the_deal_for_the_same_seed():
    assert rk.Match.start(GIN, seed=7, dealer=0).state == rk.GameState.deal(GIN, seed=7, dealer=0)


def test_later_deals_follow_the_seed_and_not_the_play():
    other = moves(rk.Match.start(GIN, deck=DECK, seed=3), "draw, knock 4h")
    assert ONE_HAND.next_hand().state == other.next_hand().state
    assert ONE_HAND.next_hand().state.stock not in (rk.shuffled(3)[21:], rk.shuffled(4)[21:])


def test_the_second_deal_for_a_seed_never_changes():
    # Worked out apart from the library, in another language, from the documented recipe.
    assert " ".join(map(str, ONE_HAND.next_hand().state.stock[-8:])) == "4h 3c Qh 6c Jc 3d 8s 5d"


def test_without_a_seed_the_first_deck_says_nothing_of_the_next():
    first, second = (moves(rk.Match.start(GIN, deck=DECK), "draw, knock Kc") for _ in range(2))
    assert first.next_hand().state != second.next_hand().state


def test_a_deal_comes_between_hands_and_only_then():
    assert (ONE_HAND.needs_deal, ONE_HAND.is_over, ONE_HAND.legal_moves()) == (True, False, ())
    refused(ONE_HAND, "draw", "match.deal", seat=1)
    refused(ONE_HAND, "draw", "play.seat", seat=None)
    assert ONE_HAND.next_hand().why_illegal("draw") is None
    with pytest.raises(rk.IllegalMoveError, match="still being played"):
        ONE_HAND.next_hand().next_hand()


def test_nothing_follows_the_end_of_the_match():
    match = won_by(GIN, [1, 1])
    assert (match.is_over, match.needs_deal, match.view(0).winner) == (True, False, 1)
    refused(match, "draw", "match.over", "seat 1 won")
    with pytest.raises(rk.IllegalMoveError, match="The match is over"):
        match.next_hand()
    assert repr(match) == "<Match of Gin(): hand 2, move 6, scores (0, 138), won by seat 1>"


def test_undo_takes_back_one_move_or_one_deal_all_the_way_even_after_loading():
    steps = [rk.Match.start(GIN, deck=DECK, seed=3)]
    for step in "draw", "knock Kc", None, "draw", "knock Kc", None, "draw", "knock Kc":
        steps.append(steps[-1].apply(step) if step else steps[-1].next_hand(DECK))
    match = rk.from_json(rk.to_json(steps.pop()), rk.Match)
    assert match.is_over
    while steps:
        match = match.undo()
        assert match == steps.pop()
    with pytest.raises(rk.IllegalMoveError, match="nothing to undo"):
        match.undo()


def test_a_view_of_a_finished_hand_says_that_a_deal_is_due():
    match = won_by(rk.Gin(target=500), [0])
    assert match.view(0).why_illegal("draw").rule == "match.deal"


def test_a_viewer_who_has_had_every_event_of_a_finished_match_gets_no_more():
    match = rk.Match.start(rk.Gin()).resign(0)
    assert match.events(1, since=2) == ()


def test_after_undo_the_same_draw_gives_the_same_card_and_the_same_deal_the_same_hand():
    match = ONE_HAND.next_hand().apply("draw")
    assert match.undo().undo().next_hand().apply("draw") == match


def test_history_has_each_move_with_the_position_it_was_made_in():
    match = ONE_HAND.next_hand().apply("take")
    assert [(hand, seat, str(move)) for hand, seat, move, _ in match.history] == [
        (1, 0, "draw"),
        (1, 0, "knock Kc"),
        (2, 1, "take"),
    ]
    assert match.history[1].state.hand == rk.Hand(FOUR + " Kc")
    assert match.history[2].state == match.undo().state


def test_the_score_sheet_adds_up():
    match = won_by(rk.Gin(box_bonus=20, game_bonus=100), [0, 1, 0])
    sheet = match.score_sheet()
    assert sheet.rows[1] == (2, 0, "knock", 1, (0, 69), (69, 69))
    assert str(sheet).splitlines() == [
        "Hand        Seat 0 (winner)  Seat 1",
        "1. knock                 69",
        "2. knock                         69",
        "3. knock                 69",
        "Box bonus                40      20",
        "Game bonus              100",
        "Total                   278      89",
        "Payments               +189    -189",
    ]
    assert str(match).endswith(str(sheet))


@pytest.mark.parametrize(
    ("scores", "says"),
    [
        ([100, 0], "already won"),
        ([150, 150], "already won"),
        ([1], "each of 2 seats"),
        ([1, "2"], "whole number"),
        (5, "a list"),
    ],
)
def test_impossible_starting_scores_are_refused(scores, says):
    with pytest.raises(rk.SetupError, match=says):
        rk.Match.start(GIN, scores=scores)


def test_a_long_match_is_still_a_value():
    match = rk.Match.start(rk.Gin(target=10**6), deck=DECK)
    for _ in range(1100):  # Past the interpreter's recursion limit.
        match = moves(match, "draw, knock Kc").next_hand(DECK)
    twin = pickle.loads(pickle.dumps(match))
    assert (twin, hash(twin), twin.scores) == (match, hash(match), (550 * 69, 550 * 69))
