import pytest

import rummykit as rk
from tests.games.test_gin import FOUR, knock, take_turns
from tests.support import JUNK_73, NINE_MELDED, legal, moves, position, refused, stacked, with_stock

STRAIGHT = rk.StraightGin()
GIN_HAND = NINE_MELDED + " 4s"


def test_only_gin_wins_a_hand():
    state = position(STRAIGHT, NINE_MELDED + " 2h Kc")
    refused(state, "knock Kc", "straight.gin-only", "leaves 2 deadwood")


def test_ruling_sets_count_despite_the_name():
    assert knock("7c 7d 7h 7s 4c 4d 4h Ac Ad Ah", JUNK_73, STRAIGHT).ending == "gin"


def test_gin_against_27_scores_47():
    outcome = knock("7c 7d 7h 9d Td Jd Qd Ah 2h 3h", "3c 5c 6c 9s 4d 2s 3s 4s 5s 6s", STRAIGHT)
    assert outcome.points == (47, 0)


def test_an_ace_counts_eleven():
    assert knock(GIN_HAND, "2c 3c 4c 5c 6c 8h 9h Th Jh Ad", STRAIGHT).points == (31, 0)


def test_ruling_the_ace_is_still_low_in_runs():
    refused(position(STRAIGHT, "Qs Ks As 7c 7d 7h 9d Td Jd Qd Kc"), "knock Kc", "straight.gin-only")


def test_ruling_the_taken_card_must_be_kept():
    refused(position(STRAIGHT, GIN_HAND, pile="Kc").apply("take"), "knock Kc", "gin.keep-taken")


def test_ruling_dead_hands_go_as_in_gin():
    assert moves(with_stock(3, STRAIGHT, FOUR), "draw, discard 4h").outcome.ending == "dead"
    assert take_turns(rk.GameState.deal(STRAIGHT, seed=1), 50).outcome.ending == "dead"


def leader_goes_gin(game):
    """Play the next hand of a match, or the first under some rules; it scores 93."""
    deck = stacked(GIN_HAND, JUNK_73, then="Kh Kc")
    match = game.next_hand(deck) if isinstance(game, rk.Match) else rk.Match.start(game, deck=deck)
    return moves(match, "draw, knock Kc")


def test_ruling_the_deal_alternates_as_in_gin_and_the_target_is_100():
    match = leader_goes_gin(leader_goes_gin(STRAIGHT))
    assert (match.scores, match.is_over) == ((93, 93), False)
    assert leader_goes_gin(match).winner == 0


def test_the_series_goes_to_500():
    match = leader_goes_gin(rk.StraightGin(target=500))
    while not match.is_over:
        match = leader_goes_gin(match)
    assert match.scores == (6 * 93, 5 * 93)


def test_in_the_long_game_all_thirteen_must_meld():
    rules, theirs = rk.StraightGin(hand_size=13), JUNK_73 + " 2d 3h 9c"
    assert knock(GIN_HAND + " 4h 5h 6h", theirs, rules).points == (20 + 73 + 14 - 27, 0)
    refused(position(rules, GIN_HAND + " 4h 5h 8h Kc"), "knock Kc", "straight.gin-only")


def test_best_of_three_ignores_the_target():
    match = leader_goes_gin(leader_goes_gin(rk.StraightGin(hands_to_win=2, target=10)))
    assert not match.is_over
    assert leader_goes_gin(match).winner == 0


def test_match_winner_asked_directly_counts_only_the_scored_hands():
    won, dead = rk.Scorepad.start(rk.StraightGin()).add(0, [0, 9]).add_dead().outcomes
    for rules in rk.StraightGin(hands_to_play=2), rk.StraightGin(hands_to_win=2):
        assert rules.match_winner((29, 0), [won, dead, dead]) is None
        assert rules.match_winner((58, 0), [won, dead, won]) == 0


def test_ruling_best_of_three_counts_hands_and_not_dead_ones():
    match = leader_goes_gin(rk.StraightGin(hands_to_win=2, stall_limit=1, target=500))
    for _ in range(3):
        match = take_turns(match.next_hand(), 1)
    assert [outcome.ending for outcome in match.outcomes] == ["gin", "dead", "dead", "dead"]
    match = leader_goes_gin(match)
    assert (match.is_over, leader_goes_gin(match).winner) == (False, 0)


@pytest.mark.parametrize(
    ("opening", "then", "script"),
    [
        ("normal", "Ah Kh Kc", "draw, discard Kh, draw"),
        ("offer", "Qd", "pass, take"),
        ("offer", "Ah Kh Kc", "pass, pass, draw, discard Kh, draw"),
        ("eleven", "Kh Kc", "discard Kh, draw"),
    ],
)
def test_the_dealers_first_turn_must_end_with_a_discard(opening, then, script):
    deck = stacked(JUNK_73, GIN_HAND, then=then)
    free, bound = (
        moves(
            rk.GameState.deal(
                rk.StraightGin(opening=opening, dealer_first_turn_gin=may), deck=deck
            ),
            script,
        )
        for may in (True, False)
    )
    gin = free.legal_moves()[-1]
    assert free.apply(gin).outcome.points == (0, 93)
    refused(bound, gin, "straight.dealer-first-turn")
    later = moves(bound, f"discard {gin.card}, draw, discard Kd, draw")
    assert any(move.startswith("knock") for move in legal(later))


def test_the_non_dealer_may_always_go_gin_at_once():
    assert leader_goes_gin(rk.StraightGin(dealer_first_turn_gin=False)).scores == (93, 0)


def second_turn(mine, theirs, **options):
    rules = rk.StraightGin(forced_knock_after=2, **options)
    match = rk.Match.start(rules, deck=stacked(mine, theirs, then="Ah Kh Ks Kc"))
    return moves(match, "draw, discard Kh, draw, discard Ks")


def test_on_the_forced_turn_the_only_moves_are_knocks_and_a_taken_card_is_kept():
    match = second_turn(JUNK_73, FOUR).apply("take")
    assert legal(match) == [f"knock {card}" for card in rk.Hand(JUNK_73)]
    refused(match, "discard Kd", "straight.forced-knock")
    refused(match, "knock Ks", "gin.keep-taken")


def test_ruling_a_forced_knock_is_scored_with_layoffs_and_undercut():
    laid_off = second_turn(FOUR, "4s 5s 7s 2c 3c 4c 8h 9h Th 6d")
    assert moves(laid_off, "draw, knock Kc").scores == (6 - 4, 0)
    assert moves(second_turn(JUNK_73, FOUR), "draw, knock Kc").scores == (0, 10 + 73 - 4)


def test_the_non_dealer_is_forced_first_on_their_tenth_turn():
    state = take_turns(rk.GameState.deal(rk.StraightGin(forced_knock_after=10), seed=1), 18)
    assert state.turn == 0
    assert all(move.startswith("knock") for move in legal(state.apply("draw")))


def test_a_dealer_who_takes_the_offer_has_the_first_turn_and_so_is_forced_first():
    rules = rk.StraightGin(forced_knock_after=2, opening="offer")
    state = take_turns(rk.GameState.deal(rules, seed=1).apply("pass"), 2).apply("draw")
    assert (state.turn, legal(state)[0][:5]) == (1, "knock")


@pytest.mark.parametrize(
    ("doubling", "shutout", "contested"), [("gin", 14, 14), ("shutout", 14, 7), ("never", 7, 7)]
)
def test_the_stake_replaces_the_margin(doubling, shutout, contested):
    options = {"stake": 7, "stake_doubles_on": doubling}
    assert leader_goes_gin(rk.StraightGin(target=90, **options)).payments == (shutout, -shutout)
    match = leader_goes_gin(rk.StraightGin(**options))
    assert match.payments == (0, 0)
    assert leader_goes_gin(leader_goes_gin(match)).payments == (contested, -contested)


def test_a_match_won_by_a_forced_knock_does_not_double_the_stake_on_gin():
    match = second_turn(JUNK_73, FOUR, target=50, stake=7, stake_doubles_on="gin")
    assert moves(match, "draw, knock Kc").payments == (-7, 7)
