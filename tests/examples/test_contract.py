"""Contract Rummy, rule by rule."""

import pytest

import rummykit as rk
from more_rummy import ContractRummy
from tests.support import legal, moves

RULES = ContractRummy(players=4, deal=2)
MINE = "Qh Qh Qs 5h 6h Jk 8h 2c 9d Kd"
DOWN = "down Qh Qh Qs / 5h 6h Jk=7h 8h"
TABLE = [rk.TableMeld("Qh Qh Qs", 0), rk.TableMeld("5h 6h Jk 8h", 0)]


def position(mine, *, pile="4d", others="? " * 10, **more):
    return rk.GameState.from_position(RULES, hands=[mine, *[others] * 3], pile=pile, seed=1, **more)


def test_the_deals_have_their_own_contracts_and_sizes():
    deals = [ContractRummy(deal=deal) for deal in range(1, 8)]
    assert [rules.hand_size for rules in deals] == [10, 10, 10, 10, 12, 12, 12]
    assert [rules.meld_rules.needs.count("set") for rules in deals] == [2, 1, 0, 3, 2, 1, 0]
    assert [rules.meld_rules.needs.count("run") for rules in deals] == [0, 1, 2, 0, 1, 2, 3]


def test_the_whole_contract_goes_down_as_one_move_and_nothing_more_that_turn():
    state = position(MINE, pile="9h").apply("take")
    assert DOWN in legal(state)
    assert "contract: set, run" in str(state)
    after = state.apply("Down 5♥ 6♥ joker 8♥ / Q♠ Q♥ Q♥")
    assert after == state.apply(DOWN)
    assert legal(after) == ["discard 2c", "discard 9d", "discard Kd", "discard 9h"]


def test_a_joker_is_swapped_for_the_card_that_it_stands_for_and_laid_off_anew():
    state = position("7h 2c", table=TABLE, phase="discard")
    swapped = state.apply("swap 7h in 5h 6h Jk 8h")
    assert (swapped.hand, swapped.view(1).known[0]) == (rk.Hand("2c Jk"), rk.Hand("Jk"))
    assert [move for move in legal(swapped) if "layoff" in move] == [
        "layoff Jk=9h on 5h 6h 7h 8h",
        "layoff Jk=4h on 5h 6h 7h 8h",
        "layoff Jk=Q on Qh Qh Qs",
    ]
    assert "picking up Joker" in rk.explain(state, "swap 7h in 5h 6h Jk 8h", viewer=1).what
    with pytest.raises(rk.NotationError, match="needs a card and a run"):
        state.apply("swap 7h")


def test_the_others_are_asked_in_turn_but_for_whoever_discarded():
    state, asked = position(MINE, extra={"discarder": 3}).apply("draw"), []
    while state.phase == "may_i":
        asked.append(state.turn)
        state = state.apply("pass")
    assert (asked, state.turn, state.phase) == ([1, 2], 0, "discard")


def test_a_buyer_gets_the_discard_and_a_stock_card_and_the_asking_stops():
    state = moves(position(MINE, stock="3c 3d"), "draw, buy")
    assert (state.turn, state.phase, len(state.hands[1])) == (0, "discard", 12)
    assert state.hands[1] >= "4d 3d"
    assert state.view(2).known[1] == rk.Hand("4d")


@pytest.mark.parametrize(
    ("given", "asked"),
    [
        ({"extra": {"buyers": (1, 1, 1)}}, 2),
        ({"extra": {"buyers": (1, 1)}}, 1),
        ({"table": [rk.TableMeld("3c 3d 3s", 1)]}, 2),
        ({"pile": "? " * 65}, 0),  # The draw empties the stock.
    ],
)
def test_who_is_not_asked(given, asked):
    assert position(MINE, **given).apply("draw").turn == asked


@pytest.mark.parametrize("last", ["layoff 9h on 5h 6h Jk=7h 8h", "discard 9h"])
def test_everyone_adds_what_they_hold_and_pays_it_to_whoever_is_out(last):
    state = rk.GameState.from_position(
        RULES, hands=["9h", "Jk As", "2c", "Kd 4s"], pile="4d", table=TABLE, phase="discard"
    )
    end = state.apply(last).outcome
    assert (end.winner, end.points, end.payments) == (0, (0, 30, 2, 14), (46, -30, -2, -14))


def test_the_second_time_that_the_stock_is_gone_everyone_counts_and_nobody_is_paid():
    assert len(position(MINE, pile="? " * 66).apply("draw").pile) == 1
    end = position(MINE, pile="? " * 66, extra={"reshuffled": True}).apply("draw").outcome
    assert (end.winner, end.points[0], end.payments) == (None, 85, (0,) * 4)


def test_the_lowest_total_after_seven_deals_wins():
    match, dealt = rk.Match.start(ContractRummy(players=5), seed=1), [1]
    while not match.is_over:
        if match.needs_deal:
            match = match.next_hand()
            dealt.append(match.state.rules.deal)
        match = match.apply("draw" if match.state.phase == "draw" else match.legal_moves()[-1])
    assert dealt == [1, 2, 3, 4, 5, 6, 7]
    assert match.scores[match.winner] == min(match.scores)


@pytest.mark.parametrize("given", [{"phase": "may_i"}, {"pile": ""}])
def test_an_impossible_position_is_refused(given):
    with pytest.raises(rk.SetupError):
        position(MINE, **given)


def test_a_position_tells_a_buy_from_a_draw_and_asks_what_it_cannot_tell():
    assert position(MINE + " 3c 4c", extra={"buyers": (0,)}).phase == "draw"
    assert position(MINE + " 3c 4c 9s", extra={"buyers": (0,)}).phase == "discard"
    for more, says in [
        ({"table": TABLE}, "give phase"),
        ({"dropped": [1]}, "nobody drops"),
        ({"aside": "3s"}, "No card is set aside"),
    ]:
        with pytest.raises(rk.SetupError, match=says):
            position("2c 9d Kd", **more)


def test_a_match_starts_at_the_first_deal():
    with pytest.raises(rk.SetupError, match="starts at deal 1"):
        rk.Match.start(RULES)


def test_a_sentence_says_which_end_of_a_run_a_joker_joins():
    state = position("Jk 2c 9d", table=TABLE, phase="discard")
    assert "lays Joker (as 4♥) off on" in str(rk.explain(state, "layoff Jk=4h on 5h 6h Jk 8h"))
    assert "Joker (as 9♥) on" in str(rk.explain(state, "discard 2c"))
