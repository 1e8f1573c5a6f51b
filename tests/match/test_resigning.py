import pytest

import rummykit as rk
from rummykit.bots import greedy_bot
from tests.games.test_boat_house import three_player_match
from tests.games.test_gin import FOUR
from tests.support import JUNK_73, moves, refused, stacked

DECK = stacked(FOUR, JUNK_73, then="Ks Kc")
BONUSES = {"box_bonus": 25, "game_bonus": 100, "shutout": "double"}


def after_69(**options):
    """Seat 0 has won a hand for 69, and the next is in play."""
    won = moves(rk.Match.start(rk.Gin(**BONUSES, **options), deck=DECK), "draw, knock Kc")
    return won.next_hand().apply("draw")


def test_the_winner_gets_the_bonuses_of_an_ordinary_win():
    match = after_69().resign(1)
    assert (match.winner, match.resigned, match.totals) == (0, 1, (69 + 25 + 100 + 69, 0))
    assert match.payments == (263, -263)


def test_a_leader_who_resigns_nets_nothing():
    match = rk.Match.start(rk.Gin(), deck=DECK)
    match = moves(match, "draw, knock Kc").resign(0)
    assert (match.winner, match.totals, match.payments) == (1, (69, 0), (0, 0))
    assert after_69().resign(0).payments == (94 - 100, 100 - 94)


def test_a_shutout_needs_the_winner_to_have_points():
    rules = rk.Gin(game_bonus=100, shutout="bonus", stall_limit=1)
    dead = moves(rk.Match.start(rules, deck=DECK), "take, discard 4h")
    assert dead.resign(1).totals == (100, 0)


def test_before_a_hand_is_finished_there_is_a_stake_but_no_bonus():
    assert rk.Match.start(rk.Gin(**BONUSES)).resign(1).totals == (0, 0)
    staked = rk.StraightGin(stake=5, stake_doubles_on="shutout")
    assert rk.Match.start(staked).resign(0).payments == (-5, 5)
    assert rk.Match.start(staked, scores=[0, 30]).resign(0).payments == (-10, 10)


def test_the_sole_leader_among_the_others_wins_and_a_tie_leaves_no_winner():
    match = three_player_match()
    assert match.scores == (40, 0, 0)
    assert (match.resign(2).winner, match.resign(2).payments) == (0, match.payments)
    tied = match.resign(0)
    assert (tied.is_over, tied.winner, tied.payments) == (True, None, match.payments)
    assert (tied.needs_deal, tied.events(1)[-1].messages[-1].code) == (False, "result.no-winner")


def test_in_hollywood_every_open_game_goes_to_the_other_player():
    match = after_69(hollywood=True, target=60).resign(0)
    assert ([game.winner for game in match.games], match.winner) == ([0, 1, 1], 1)
    assert (match.totals, match.payments) == ((263, 200), (0, 0))
    assert [game.winner for game in match.undo().games] == [0, None, None]


def test_the_hand_in_play_stays_hidden_and_takes_no_more_moves():
    before = after_69()
    match = before.resign(0)
    view = match.view(1)
    assert (view.resigned, view.legal_moves(), match.legal_moves()) == (0, (), ())
    assert (view.unseen, view.outcome) == (before.view(1).unseen, None)
    refused(match, before.legal_moves()[0], "match.over", "seat 0 resigned")
    assert view.why_illegal("draw").rule == "match.over"
    with pytest.raises(rk.IllegalMoveError, match="seat 0 resigned"):
        greedy_bot(view, None)
    assert (match.undo(), match.move_count) == (before, before.move_count)
    assert "Seat 0 (resigned)  Seat 1 (winner)" in str(match.score_sheet())


@pytest.mark.parametrize("seat", [None, True, -1, 2, rk.SPECTATOR])
def test_only_a_real_seat_resigns(seat):
    with pytest.raises(rk.IllegalMoveError, match="must be a seat"):
        after_69().resign(seat)


def test_a_finished_match_cannot_be_resigned():
    won = moves(rk.Match.start(rk.Gin(target=5), deck=DECK), "draw, knock Kc")
    for match in won, after_69().resign(0):
        with pytest.raises(rk.IllegalMoveError, match="The match is over"):
            match.resign(1)
