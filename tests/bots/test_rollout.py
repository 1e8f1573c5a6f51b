import itertools
import statistics

import pytest

import rummykit as rk
from more_rummy import QueenCityRum
from rummykit._ai.kernels.rules import VERBS
from rummykit._ai.playouts import playout_for
from rummykit._ai.policy import equal_players
from rummykit.bots import greedy_bot, play_out, rollout
from tests.support import JUNK_73, NINE_MELDED, position

MINE, THEIRS = f"{NINE_MELDED} 5h", "4c 4d 4h 8c 9c Tc Kd Kh 2h 6s"


def playout_player(view, rng):
    """Make the kernel's move from a view alone, with the hidden cards dealt at random."""
    playout, hands = playout_for(view), view.sample(rng.getrandbits(64)).hands
    playout.trace = []
    playout.payments([hand._mask for hand in hands], equal_players(view), 0, 1)
    verb, card = VERBS[playout.trace[0] & 7], playout.trace[0] >> 3
    if verb == "finish":
        verb = "out" if isinstance(view.rules, rk.BoatHouseRum) else "knock"
    return f"{verb} {rk.DECK[card.bit_length() - 1]}" if card and verb != "draw" else verb


def in_every_order(rules, hands, stock):
    pile = list(rk.Hand(rk.DECK) - " ".join([*hands, stock]))
    return [
        rk.GameState.from_position(rules, hands=hands, pile=pile, stock=order)
        for order in itertools.permutations(stock.split())
    ]


@pytest.mark.parametrize(
    ("rules", "hands", "bot"),
    [
        (rk.Gin(), [MINE, THEIRS], playout_player),
        (rk.StraightGin(), [MINE, THEIRS], playout_player),
        (
            rk.BoatHouseRum(players=3, turnovers=0),
            ["7c 7d 7h 9d Td 2s 2h", "4c 4d 4h 4s Kd Kh 6s", "As 3s 5h 9c Jh Qc Qd"],
            playout_player,
        ),
        (QueenCityRum(), ["7c 7d 7h 9d Td Jd 2s", "4c 4d 4h Kd Kh Ks 6s"], greedy_bot),
    ],
    ids=["gin", "straight gin", "boat house", "plug-in"],
)
def test_the_mean_is_that_of_the_same_players_through_the_engine_in_every_order(rules, hands, bot):
    states, count = in_every_order(rules, hands, "8d Kc 3h Ac"), 60 if bot is greedy_bot else 600
    ends = [play_out(state, [bot] * len(hands), seed=1).outcome.payments for state in states]
    assert len(set(ends)) > 1
    for seat, mean in enumerate(rollout(states[0], count=count, seed=1)):
        paid = [payments[seat] for payments in ends]
        error = statistics.pstdev(paid) / count**0.5
        assert mean == pytest.approx(statistics.mean(paid), abs=3 * error)


def test_a_stock_whose_order_is_known_is_not_shuffled():
    state = position(rk.BoatHouseRum(), MINE, pile="Kc", stock="8d", known_stock=True)
    paid = state.apply("draw").apply("out 5h").outcome.payments
    assert rollout(state, count=20) == paid


def test_a_seed_fixes_the_result_and_a_finished_hand_gives_its_payments():
    state = position(rk.Gin(), f"{NINE_MELDED} 4h Kc", JUNK_73)
    assert rollout(state.apply("knock Kc"), count=3) == (73 - 4, 4 - 73)
    state = rk.GameState.deal(rk.Gin(), seed=1)
    assert rollout(state, count=9, seed=1) == rollout(state, count=9, seed=1)
    assert rollout(state, count=9, seed=1) != rollout(state, count=9, seed=2)


def test_a_view_and_a_count_of_none_are_refused():
    state = rk.GameState.deal(rk.Gin(), seed=1)
    with pytest.raises(rk.SetupError, match="state must be a GameState"):
        rollout(state.view(0))
    with pytest.raises(rk.SetupError, match="count must be a whole number from 1"):
        rollout(state, count=0)
