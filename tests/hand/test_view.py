import contextlib
import functools
import random
from collections import Counter

import attrs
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


def oklahoma_state(**more):
    return rk.GameState.from_position(rk.Gin.oklahoma(), **{"hands": [HELD, "? " * 10]} | more)


HELD = "As 5s 9s 3h 6h Ad 4d 5c 6c 9c"
IN_DOUBT = [
    ({"pile": "Qd", "known": ["5c", ""]}, "Q♦ or 5♣"),  # It sets another limit.
    ({"pile": "9d", "known": ["9s", ""]}, "9♦ or 9♠"),  # It doubles the hand.
    ({"pile": "Qd Kh 2c"}, "Q♦ or 2♣"),  # It may have been taken, and thrown back.
]


@pytest.mark.parametrize(("given", "cards"), IN_DOUBT)
def test_the_upcard_is_asked_for_when_it_is_in_doubt_and_matters(given, cards):
    view = functools.partial(rk.View.from_position, rk.Gin.oklahoma(), hand=HELD)
    for make in view, oklahoma_state:
        with pytest.raises(rk.SetupError, match=f"may have been {cards}: give upcard"):
            make(**given)
        assert make(**given, upcard="3h").extra == rk.GinExtra(3, False)
        assert make(**given, extra={"knock_limit": 4, "doubled": True}).extra.knock_limit == 4
    assert rk.View.from_position(rk.Gin(), hand=HELD, **given).extra == rk.GinExtra(10, False)


@pytest.mark.parametrize(
    ("given", "limit"),
    [({"pile": "7d"}, 7), ({"pile": "7d 2s"}, 7), ({"pile": "6d", "known": ["6h", ""]}, 6)],
)
def test_the_bottom_of_the_pile_is_the_upcard_when_nothing_else_would_differ(given, limit):
    assert oklahoma_state(**given).extra == rk.GinExtra(limit, False)


@pytest.mark.parametrize("seed", range(20))
def test_an_oklahoma_position_never_gets_another_limit_than_its_own(seed):
    state, rng = rk.GameState.deal(rk.Gin.oklahoma(), seed=seed), random.Random(seed)
    while not state.is_over:
        given = {name: getattr(state, name) for name in ["pile", "known", "taken", "turn", "phase"]}
        with contextlib.suppress(rk.SetupError):
            made = oklahoma_state(hands=state.hands, **given).extra
            assert (made.knock_limit, made.doubled) == attrs.astuple(state.extra)[:2]
        state = state.apply(rng.choice(state.legal_moves()))
