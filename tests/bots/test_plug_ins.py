"""Bots in games where a knock is always legal."""

import random

import attrs
import pytest

import rummykit as rk
from more_rummy import Rummy, ThreeHandedGin
from rummykit import extend as rx
from rummykit.bots import careful_bot, greedy_bot, level_bot, play, random_bot, simulate
from tests.support import JUNK_73, position, with_stock


@attrs.frozen(kw_only=True)
class Unstated(rx.RuleSet):
    """The lowest deadwood wins the difference, and a knocker who is beaten pays 10 more."""

    game_id = "knock_rummy"
    name = "Knock Rummy"
    hand_size = 7
    before_drawing: bool = rx.option(False)

    def legal_moves(self, state):
        if state.phase == "draw":
            return (rx.Draw(), rx.Take(), *([rx.Knock()] if self.before_drawing else []))
        knocks = () if self.before_drawing else rx.Knock.each(state.hand)
        return (*rx.Discard.each(state.hand), *knocks)

    def play(self, draft, move):
        match move:
            case rx.Draw() | rx.Take():
                draft.draw() if move == rx.Draw() else draft.take()
                draft.phase = "discard"
            case rx.Discard(card):
                draft.discard(card)
                draft.end_turn() if draft.stock else draft.abandon()
            case rx.Knock(card):
                if card:
                    draft.discard(card)
                draft.finish()

    def score(self, state):
        shown, knocker = [rx.arrange(hand, self) for hand in state.hands], state.turn
        lead = shown[1 - knocker].deadwood - shown[knocker].deadwood
        winner, points = (knocker, lead) if lead > 0 else (1 - knocker, 10 - lead)
        items = [rx.ScoreItem(winner, "difference", points)]
        return rx.Outcome(
            ending=rx.Ending.KNOCK, winner=winner, knocker=knocker, arrangements=shown, items=items
        )


@attrs.frozen(kw_only=True)
class KnockRummy(Unstated):
    deadwood_limit: int = rx.option(15)


def move_of(bot, state):
    return str(bot(state.view(0), random.Random(1)))


KEEPS_15 = "7c 7d 7h As 2d 4h 8s Kc"


@pytest.mark.parametrize("bot", [careful_bot, *map(level_bot, [1, 2, 3])])
def test_a_bot_knocks_only_within_the_limit(bot):
    assert move_of(bot, position(KnockRummy(), KEEPS_15)) == "knock Kc"
    assert move_of(bot, position(KnockRummy(deadwood_limit=14), KEEPS_15)).startswith("discard")


@pytest.mark.parametrize(("limit", "move"), [(15, "knock"), (14, "draw"), (0, "draw")])
def test_the_limit_holds_for_a_knock_in_place_of_the_draw(limit, move):
    rules = KnockRummy(before_drawing=True, deadwood_limit=limit)
    assert move_of(greedy_bot, position(rules, KEEPS_15[:-3], pile="Qd")) == move


@pytest.mark.parametrize(("last", "verb"), [("2s", "knock"), ("3s", "discard")])
def test_with_no_limit_set_a_bot_knocks_with_a_point_a_card(last, verb):
    state = position(Unstated(), f"7c 7d 7h Ac Ad 3h Kc {last}")
    assert move_of(greedy_bot, state).split()[0] == verb


@pytest.mark.parametrize(("stock", "verb"), [(3, "discard"), (2, "knock")])
def test_a_bot_stops_waiting_when_the_stock_is_nearly_gone(stock, verb):
    state = with_stock(stock, KnockRummy(deadwood_limit=0), KEEPS_15)
    assert move_of(greedy_bot, state).split()[0] == verb


@pytest.mark.parametrize("before_drawing", [False, True])
def test_the_greedy_bot_beats_the_random_one(before_drawing):
    rules = KnockRummy(before_drawing=before_drawing)
    report = simulate(rules, [greedy_bot, random_bot], matches=100, hands=1, seed=1)
    assert report.net_points_per_hand[0].low > 0


def test_greedy_bots_finish_a_match():
    match = play(KnockRummy(), [greedy_bot] * 2, seed=1)
    assert {end.ending for end in match.outcomes} == {"knock"}
    assert max(end.arrangements[end.knocker].deadwood for end in match.outcomes) <= 15


@attrs.frozen(kw_only=True)
class DroppingGin(rk.Gin):
    def legal_moves(self, state):
        return (*super().legal_moves(state), *([rx.Knock()] if state.phase == "draw" else []))


def test_the_careful_bot_waits_in_a_subclass_of_gin_too():
    assert move_of(careful_bot, position(DroppingGin(), JUNK_73, pile="As")) in ("draw", "take")


@pytest.mark.parametrize(("top", "move"), [("Th", "take"), ("Qh", "draw")])
def test_a_card_that_can_be_laid_off_is_taken(top, move):
    state = position(
        Rummy(),
        "2c 3d 5c 6d 8c 9s Jc Js Qc Kd",
        "? " * 7,
        pile=top,
        table=[rk.TableMeld("7h 8h 9h", 1)],
    )
    assert move_of(greedy_bot, state) == move


@pytest.mark.parametrize("rules", [Rummy(players=3), ThreeHandedGin()], ids=repr)
@pytest.mark.parametrize("bot", [greedy_bot, careful_bot])
def test_a_bot_beats_random_ones_with_melds_on_the_table_or_a_seat_dealt_out(rules, bot):
    report = simulate(rules, [bot, random_bot, random_bot], matches=18, hands=1, seed=1)
    assert report.net_points_per_hand[0].low > 0
