from collections import Counter

import pytest

import rummykit as rk
from tests.games.test_gin import FOUR
from tests.support import JUNK_73, legal, moves, position, stacked, with_stock

GIN, BOAT = rk.Gin(), rk.BoatHouseRum()


def test_a_card_taken_is_known_until_it_is_discarded():
    state = moves(position(GIN, FOUR, JUNK_73, pile="Kc", stock="Kh Ks"), "take, discard 4h")
    assert state.view(1).known == (rk.Hand("Kc"), rk.Hand())
    assert moves(state, "draw, discard Kh, draw, discard Kc").view(1).known[0] == rk.Hand()


def test_only_the_mover_has_moves():
    state = position(GIN, FOUR + " Kc")
    assert (legal(state.view(0)), legal(state.view(1))) == (legal(state), [])


def test_after_a_turnover_the_stock_and_what_is_drawn_from_it_are_known():
    state = with_stock(0, BOAT, FOUR)
    assert position(BOAT, FOUR).view(1).known_stock == ()
    view = state.apply("draw").view(1)
    assert (view.known_stock, view.known[0]) == (state.pile[1:], rk.Hand(state.pile[0]))
    assert view.unseen == rk.Hand(FOUR)


def test_at_the_end_every_hand_is_shown_but_not_the_stock():
    knocked = position(GIN, FOUR + " Kc", JUNK_73).apply("knock Kc")
    dead = with_stock(2, GIN, FOUR + " Kc", JUNK_73).apply("discard Kc")
    for end in knocked, dead:
        view = end.view(1)
        assert view.known == (rk.Hand(FOUR), rk.Hand(JUNK_73))
        assert (view.known_stock, view.unseen) == ((), rk.Hand(end.stock))


def test_a_sample_is_uniform_over_what_the_view_leaves_open():
    rules = rk.Gin(hand_size=3)
    view = with_stock(3, rules, "Ac 2c 3c", "Kh ? ?", known=["", "Kh"]).view(0)
    worlds = Counter(view.sample(seed) for seed in range(6000))
    # Five unseen cards: 10 pairs for the hand, times 6 orders of the stock.
    assert len(worlds) == 60
    assert all("Kh" in world.hands[1] for world in worlds)
    assert sum((n - 100) ** 2 / 100 for n in worlds.values()) < 98  # Chi-squared, 59 df, p=0.001.


def test_samples_differ_without_a_seed():
    view = rk.GameState.deal(GIN, seed=1).view(0)
    assert view.sample() != view.sample()


def test_a_match_view_logs_the_hand_as_everyone_saw_it():
    match = rk.Match.start(GIN, deck=stacked(FOUR, JUNK_73, then="Kc Kh"), scores=[5, 9])
    view = moves(match, "take, discard 4h, draw").view(0)
    assert [(seat, str(move), str(cards)) for seat, move, cards in view.log] == [
        (0, "take", "Kc"),
        (0, "discard 4h", ""),
        (1, "draw", ""),
    ]
    assert (view.scores, view.move_count, view.outcomes, view.winner) == ((5, 9), 3, (), None)
    assert "K♥" not in str(view)
    assert str(view).endswith("scores: 5, 9")
    assert "seat 0" in repr(view)


def test_the_showdown_stays_in_the_view_after_the_next_deal():
    match = rk.Match.start(GIN, deck=stacked(FOUR, JUNK_73, then="Kh Kc"))
    view = moves(match, "draw, knock Kc").next_hand().view(1)
    assert (view.log, view.outcome, view.outcomes[0].points) == ((), None, (69, 0))


def test_a_view_is_made_from_what_a_player_can_tell():
    hand = "As 2s 3s 7c 7d 7h 9d Td Jd 4h Kc"
    view = rk.View.from_position(
        rk.Gin(), hand=hand, pile="Kd 8s", seat=1, known=["Qh", ""], scores=[90, 12]
    )
    assert (view.phase, view.hand_sizes, view.stock_size) == ("discard", (10, 11), 29)
    assert (view.known[0], view.totals, len(view.unseen)) == (rk.Hand("Qh"), (90, 12), 38)
    assert rk.Knock("Kc") in view.legal_moves()
    assert rk.from_json(rk.to_json(view), rk.View) == view


@pytest.mark.parametrize(
    ("told", "says"),
    [
        ({"pile": "Kd ?"}, "only in from_position"),
        ({"pile": "As"}, "A♠ appears more than once"),
        ({"known": ["Qh", ""]}, "not in seat 0's hand"),
        ({"hand_sizes": [11, 10]}, "hand_sizes says otherwise"),
        ({"known_stock": "2c 3c"}, "leave out 29 of the 52"),
        ({"scores": [100, 0]}, "already won"),
    ],
)
def test_a_view_that_cannot_be_is_refused(told, says):
    given = {"hand": "As 2s 3s 7c 7d 7h 9d Td Jd 4h", "pile": "Kd"} | told
    with pytest.raises(rk.RummyError, match=says):
        rk.View.from_position(rk.BoatHouseRum(), **given)


def test_a_public_view_has_no_seat_hand_or_moves():
    view = rk.Match.start(rk.Gin(), deck=rk.DECK).apply("take").view(rk.SPECTATOR)
    assert not any(hasattr(view, name) for name in ("seat", "hand", "legal_moves"))
    assert view.unseen == rk.Hand(rk.DECK) - "8d"
    assert view.sample(1).view(rk.SPECTATOR).known == view.known


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda match: match.events(None), "viewer must be a seat from 0 to 1, or SPECTATOR"),
        (lambda match: match.events("spectator"), "or SPECTATOR, not 'spectator'"),
        (lambda match: match.events(0, since=3), "since must be a whole number from 0 to 2"),
        (lambda match: match.events(0, since=-1), "since must be"),
        (lambda match: match.before(1), "index must be a whole number from -1 to 0"),
        (lambda match: match.undo().before(0), "No move has been made"),
    ],
)
def test_a_bad_viewer_or_place_in_the_match_is_refused(call, says):
    with pytest.raises(rk.SetupError, match=says):
        call(rk.Match.start(rk.Gin()).apply("draw"))


def oklahoma_view(**more):
    hand, pile = "As 5s 9s 3h 6h Ad 4d 5c 6c 9c", "Qd Qs Tc Th Td 8c"
    return rk.View.from_position(rk.Gin.oklahoma(), hand=hand, pile=pile, **more)


def test_the_upcard_sets_the_terms_though_it_was_taken():
    assert oklahoma_view(known=["5s", ""], upcard="5s").extra == rk.GinExtra(5, True)
    counted = oklahoma_view(upcard="3h", extra={"takes_in_a_row": 2})
    assert counted.extra == rk.GinExtra(3, False, 2)


def test_a_guess_at_the_upcard_warns_only_when_it_is_in_doubt(recwarn):
    oklahoma_view(known=["", "Kh"])
    oklahoma_view(known=["5s", ""], extra={"knock_limit": 5, "doubled": True})
    rk.View.from_position(rk.Gin(), hand=rk.DECK[:10], pile="Qd", known=["5c", ""])
    assert not recwarn.list
    with pytest.warns(UserWarning, match="Q♦ is taken for the first pile card.* may have been 5♠"):
        oklahoma_view(known=["5s", ""])
