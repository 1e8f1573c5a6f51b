"""greedy_bot, careful_bot and the levels in games with wild cards, copies and needs."""

import random

import attrs
import pytest

import rummykit as rk
from more_rummy import ContractRummy
from rummykit.bots import careful_bot, greedy_bot, level_bot, play
from tests import wild_oracle

NEARLY = "As 2s 3s 7h 8h Jk 9c 9d 9s Qc Kc 2d 4c"  # Fives are wild.
HOPELESS = "Ac Ac 4c 8c Qc 2d 6d Td 3h 7h Jh 9s Ks"


def indian(hand, pile="Kd", rules=None, **more):
    rules = rules or rk.IndianRummy()
    return rk.View.from_position(rules, hand=hand, pile=pile, aside="5d", **more)


def move_of(bot, view):
    return str(bot(view, random.Random(1)))


@pytest.mark.parametrize("bot", [greedy_bot, careful_bot])
@pytest.mark.parametrize(
    ("hand", "pile", "move"),
    [
        ("As 2s 3s 7h 8h Jk 9c 9d 9s Jc Qc Kc Tc 2d", "Kd", "out 2d"),
        (NEARLY, "Jc", "take"),
        (NEARLY, "5s", "take"),  # The wild card that was turned up at the deal.
        (NEARLY, "Th Kd 6s", "draw"),
        ("As 2s 3s 7h 8h Jk 9c 9d 9s Jc Qc 4s 2d", "4d Kc", "take"),
        ("As 2s 3s 7h 8h 9h 9c 9d 9s Jc Qc Kc 2d", "4d Tc", "take"),  # It goes out.
    ],
)
def test_both_bots_make_the_plain_moves(bot, hand, pile, move):
    assert move_of(bot, indian(hand, pile)) == move


def test_greedy_bot_keeps_the_least_count_and_careful_bot_the_least_distance():
    view = indian("As 2s 3s 7h 8h 9h 9c 9d 9s Tc Qd Kd 2d 3c")
    assert move_of(greedy_bot, view) in ("discard Tc", "discard Qd", "discard Kd")
    assert move_of(careful_bot, view) in ("discard Tc", "discard 3c")


def test_greedy_bot_discards_for_the_least_count_of_the_oracle():
    table = wild_oracle.indian("5")
    for seed in range(10):
        hand = random.Random(seed).sample([card for card in table.pack if card[1] != "d"], 14)
        counts = {
            card: wild_oracle.best(hand[:at] + hand[at + 1 :], table)[0]
            for at, card in enumerate(hand)
            if not table.is_wild(card)
        }
        assert counts[move_of(greedy_bot, indian(hand)).split()[1]] == min(counts.values())


def test_careful_bot_waits_for_the_cards_that_are_still_to_be_had():
    hand = "As 2s 3s 4s 7h 8h 9h 9c 9d 9s Qc Kc Qd Kd"
    assert move_of(careful_bot, indian(hand, "Jc Jc Ac Ac"))[-1] == "c"
    assert move_of(careful_bot, indian(hand, "Jd Jd Ad Ad"))[-1] == "d"


def test_careful_bot_takes_a_card_that_only_shortens_its_wait():
    hand = "2c 3c Jk 9c 9d 9s Kc Kd Ks Kh 6h 8h 2d"
    assert move_of(careful_bot, indian(hand, "4c 4c Ac Ac 7h 9h")) == "take"


def test_careful_bot_keeps_what_the_next_player_wants():
    hand = "As 2s 3s 4s 7h 8h 9h 9c 9d 9s 3d 3h Kc Qd"
    assert move_of(careful_bot, indian(hand, "7c", known=["", "Jc Kh"])) == "discard Qd"
    assert move_of(careful_bot, indian(hand, "7c", known=["", "Td Qh"])) == "discard Kc"


@pytest.mark.parametrize(
    ("options", "more", "drops"),
    [
        ({"players": 6}, {}, True),
        ({"players": 6, "first_drop": 70}, {}, False),
        ({"players": 6, "most_lost": 25}, {}, False),
        ({"players": 6, "pool": 101}, {"scores": [80, 0, 0, 0, 0, 0]}, True),
        ({"players": 6, "pool": 101}, {"scores": [81, 0, 0, 0, 0, 0]}, False),
    ],
)
def test_careful_bot_drops_a_hopeless_hand_only_when_that_is_cheaper(options, more, drops):
    view = indian(HOPELESS, "Ks", rk.IndianRummy(**options), **more)
    assert (move_of(careful_bot, view) == "drop") is drops
    assert move_of(greedy_bot, view) != "drop"
    assert move_of(careful_bot, indian(NEARLY, "Ks", rk.IndianRummy(**options))) != "drop"


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_each_level_finishes_a_hand_and_throws_no_wild_card(level):
    match = play(rk.IndianRummy(players=3), [level_bot(level)] * 3, seed=level)
    thrown = [it.move.card for it in match.view(0).log if isinstance(it.move, rk.Discard)]
    assert (match.is_over, len(thrown) > 3) == (True, True)
    assert not any(map(match.state.meld_rules.is_wild, thrown))


def contract(hand, pile="Kd", deal=2, **more):
    return rk.View.from_position(ContractRummy(deal=deal), hand=hand, pile=pile, **more)


def test_greedy_bot_keeps_dear_cards_toward_a_contract_and_goes_down_without_its_joker():
    assert move_of(greedy_bot, contract("Ac Ad Jh Qh Kh 2c 4d 6s 8c 9d 3h"))[-2] in "234689"
    view = contract("Ac Ad Ah Th Jh Qh Kh Jk 6s 8c 9d")
    assert move_of(greedy_bot, view).startswith("down")
    assert rk.JOKER in view.sample().apply(greedy_bot(view, random.Random(1))).hand


@pytest.mark.parametrize(
    ("hand", "pile", "phase", "move"),
    [
        ("6h 2c Kd", "9s", "discard", "swap 6h"),
        ("Jk 9h 2c", "9s", "discard", "layoff 9h"),
        ("2c 3d Ks", "9s", "discard", "discard Ks"),
        ("2c 3d", "Qd", "draw", "take"),
        ("2c 3d", "2d", "draw", "draw"),
    ],
)
def test_once_down_greedy_bot_wins_jokers_lays_off_and_sheds_points(hand, pile, phase, move):
    table = [rk.TableMeld(rk.Meld(it), 0) for it in ("Qc Qh Qs", "5h Jk 7h 8h")]
    assert move_of(greedy_bot, contract(hand, pile, table=table, phase=phase)).startswith(move)


@pytest.mark.parametrize(("pile", "move"), [("Ah", "buy"), ("Ks", "pass")])
def test_greedy_bot_buys_only_what_brings_the_contract_nearer(pile, move):
    asked = {"phase": "may_i", "extra": {"drawer": 2}, "hand_sizes": [10, 10, 11]}
    assert move_of(greedy_bot, contract("Ac Ad Jh Qh Kh 2c 4d 6s 8c 9d", pile, **asked)) == move


@pytest.mark.parametrize("deal", [1, 7])
def test_greedy_bot_finishes_a_hand_of_contract_rummy(deal):
    state, rng = rk.GameState.deal(ContractRummy(deal=deal), seed=2), random.Random(1)
    while not state.is_over:
        state = state.apply(greedy_bot(state.view(state.turn), rng))
    assert not state.hands[state.outcome.winner]


@attrs.frozen(kw_only=True)
class FreeMelding(ContractRummy):
    """No contract: any meld may be laid."""

    game_id = "free_melding"
    meld_rules = rk.MeldRules(packs=2, jokers=2)

    def _to_the_table(self, state):
        return map(rk.LayMeld, self.meld_rules.melds(state.hand))


def test_where_melds_are_laid_one_at_a_time_it_lays_those_of_its_best_arrangement():
    hand = "2c 3c 4c 5c Kc Kd Jk 7h 9s Jh 2d"
    view = rk.View.from_position(FreeMelding(), hand=hand, pile="8d")
    assert move_of(greedy_bot, view) == "meld 2c 3c 4c 5c"
