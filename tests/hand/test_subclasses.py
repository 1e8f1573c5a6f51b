"""Subclasses and plug-ins, written as the guides say."""

import enum
import random

import attrs
import pytest

import rummykit as rk
from more_rummy import QueenCityRum
from rummykit import display
from rummykit import extend as rx
from rummykit.bots import greedy_bot, play, simulate
from rummykit.testing import CheckError, check_rule_set
from tests.games.test_gin import FOUR
from tests.released.games import LuckyDeal
from tests.support import JUNK_73, moves, position, stacked


def reloaded(value):
    return rk.from_json(rk.to_json(value), type(value), rule_sets=[type(value.rules)])


@attrs.frozen(kw_only=True)
class TakeToMeld(rk.Gin):
    game_id = "take_to_meld"

    def legal_moves(self, state):
        if state.phase != "draw":
            return super().legal_moves(state)
        top = state.pile[-1]
        melds = any(top in meld for meld in self.meld_rules.melds(state.hand | top))
        return (rk.Draw(), rk.Take()) if melds else (rk.Draw(),)


def test_another_seat_is_not_told_whether_the_mover_could_have_taken():
    theirs = "2h 3h 4h 5h 6h 8h 9h Th Jh Qh"
    could, could_not = (
        rk.Match.start(TakeToMeld(), deck=stacked(mine, theirs, then="4s Kh"))
        for mine in (FOUR.replace("4h", "Ks"), JUNK_73)
    )
    assert (len(could.legal_moves()), len(could_not.legal_moves())) == (2, 1)
    for viewer in 1, rk.SPECTATOR:
        told = [rk.explain(match.state, "draw", viewer=viewer) for match in (could, could_not)]
        assert told[0] == told[1]
    pages = {display.replay(match.apply("draw"), seat=1) for match in (could, could_not)}
    assert len(pages) == 1
    assert could_not.why_illegal("take").rule == "play.legal-moves"
    check_rule_set(TakeToMeld(), hands=2)


@pytest.mark.parametrize(
    ("base", "options"),
    [(rk.Gin, {}), (rk.StraightGin, {"forced_knock_after": 9}), (rk.BoatHouseRum, {})],
)
def test_a_wider_extra_keeps_its_class_and_its_own_fields(base, options):
    @attrs.frozen
    class Wider(base.extra_type):
        tokens: int = 0

    @attrs.frozen(kw_only=True)
    class WithTokens(base):
        game_id = "with_tokens"
        extra_type = Wider

        def infer(self, draft):
            super().infer(draft)
            draft.extra = Wider(**attrs.asdict(draft.extra), tokens=3)

    state, rng, extras = rk.GameState.deal(WithTokens(**options), seed=1), random.Random(1), set()
    while not state.is_over:
        state = state.apply(rng.choice(state.legal_moves()))
        extras.add(state.extra)
    assert len(extras) > 1
    assert {(type(extra), extra.tokens) for extra in extras} == {(Wider, 3)}


class Own(enum.StrEnum):
    BLITZ = "blitz"


@attrs.frozen(kw_only=True)
class Blitz(rk.Gin):
    """Its own ending, its own way to count, and a hand that dies on a discarded K♦."""

    game_id = "blitz"
    endings = (Own.BLITZ,)

    def play(self, draft, move):
        super().play(draft, move)
        if move == rk.Discard("Kd"):
            draft.abandon()

    def score(self, state):
        outcome = super().score(state)
        shown = [attrs.evolve(a, deadwood=len(a.unmatched)) for a in outcome.arrangements]
        return attrs.evolve(outcome, ending=Own.BLITZ, arrangements=shown)


def test_an_own_ending_is_explained_and_an_own_count_of_deadwood_loads():
    match = rk.Match.start(Blitz(), deck=stacked(FOUR, JUNK_73, then="Ks Kc")).apply("draw")
    assert "Seat 0 wins the hand (blitz)." in rk.explain(match.state, "knock Kc").what
    view = match.apply("knock Kc").next_hand().view(1)
    assert reloaded(view) == view


def test_a_hand_that_a_subclass_abandons_loads():
    match = moves(rk.Match.start(Blitz(), deck=stacked(JUNK_73, FOUR)), "draw, discard Kd")
    assert match.state.phase == "dead"
    for value in match, match.state, match.view(0), match.view(rk.SPECTATOR):
        assert reloaded(value) == value
    check_rule_set(Blitz(), hands=3)


def test_a_hand_won_at_the_deal_is_scored_told_replayed_and_undone():
    deck = stacked("As 2c 4c 6c 8c Tc Qc", "2d 3d 4d 5h 6s 7s 8h")
    match = rk.Match.start(LuckyDeal(), deck=deck)
    assert (match.scores, match.needs_deal) == ((35, 0), True)
    assert match.events(1)[0].outcome == match.outcomes[0]
    twice = match.next_hand(stacked("As 2c 4c 6c 8c Tc Qc", "2h 3h 4h 5d 6d 7d 9h"))
    assert (twice.scores, twice.undo(), reloaded(twice)) == ((35, 36), match, twice)
    assert display.replay(twice).startswith("<!doctype")
    assert rk.Match.start(LuckyDeal(target=35), deck=deck).winner == 0
    assert play(LuckyDeal(), [greedy_bot] * 2, seed=1).is_over
    check_rule_set(LuckyDeal(), hands=2, seed=5)  # The first is won at the deal.


@attrs.frozen(kw_only=True)
class Golf(QueenCityRum):
    game_id = "golf"
    lowest_wins = True


def test_where_the_lowest_score_wins_the_lowest_leads():
    assert Golf(players=3).match_winner((100, 20, 30), ()) == 1
    assert Golf(players=3).match_winner((100, 20, 20), ()) is None
    assert rk.Match.start(Golf(players=3), scores=[5, 40, 30]).resign(0).winner == 2
    rows = simulate(Golf(), [greedy_bot] * 2, matches=4, hands=1, seed=1).rows
    assert [row.won for row in rows] == [row.points == 0 for row in rows]


@pytest.mark.parametrize("slots", [True, False])
def test_a_decorated_card_move_still_tells_its_cards_apart(slots):
    @attrs.frozen(slots=slots)
    class Dig(rx.CardMove):
        verb = "dig"

    assert len(set(Dig.each(rk.DECK))) == 52
    assert (Dig("7h") == Dig("7h") != Dig("8h"), repr(Dig("7h"))) == (True, "Dig('7h')")


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ({"hand_size": attrs.field(default=7)}, r"write option\(7, least=3, most=15\)"),
        ({"hand_size": rx.option(7)}, "hand_size is declared again"),
        ({"players": rx.option(3)}, "score is for two players, not 3"),
    ],
)
def test_the_checker_reports_what_cannot_be_refused(body, says):
    rules = attrs.make_class("Mine", body, (rk.Gin,), frozen=True, slots=True, kw_only=True)()
    assert rk.GameState.deal(rules).legal_moves()
    with pytest.raises(CheckError, match=says):
        check_rule_set(rules)


def test_an_unknown_move_is_not_taken_for_a_pass():
    @attrs.frozen
    class Skip(rk.Move):
        verb = "skip"

    @attrs.frozen(kw_only=True)
    class Forgetful(rk.Gin):
        def legal_moves(self, state):
            return (Skip(),)

    with pytest.raises(rk.SetupError, match="play must carry out 'skip' itself"):
        rk.GameState.deal(Forgetful()).apply(Skip())


def test_oklahoma_accepts_the_limit_that_it_inferred():
    state = position(
        rk.Gin.oklahoma(knock_limit=15),
        f"{FOUR} Kc",
        pile="",
        extra={"knock_limit": 15, "doubled": False},
    )
    assert reloaded(state.apply("discard Kc")).extra.knock_limit == 15


def test_an_option_that_is_declared_again_is_the_games_own():
    @attrs.frozen(kw_only=True)
    class ToTheEnd(rk.Gin):
        stock_floor = rx.option(0, most=44)

    state = rk.GameState.deal(ToTheEnd(), seed=1)
    while not state.is_over:
        state = state.apply(state.legal_moves()[0])
    assert (state.phase, state.stock) == ("dead", ())


class Prizes:
    undercut_boxes = 3


@pytest.mark.parametrize(
    ("bases", "body"),
    [
        ((rk.Gin,), {"stock_floor": 0}),
        ((rk.Gin,), {"knock_limit": property(lambda self: 5)}),
        ((rk.BoatHouseRum,), {"players": 3}),
        ((Prizes, rk.Gin), {}),
    ],
)
def test_a_member_that_an_inherited_option_would_hide_is_refused(bases, body):
    with pytest.raises(rk.SetupError, match=r"would be ignored.*= option"):
        type("Mine", bases, body)


def test_a_renamed_option_takes_its_value_from_a_record_that_has_the_old_name():
    @attrs.frozen(kw_only=True)
    class Renamed(rk.Gin):
        game_id = "renamed"
        floor: int = rx.option(1, was_named="stock_floor")

    old = rk.to_dict(rk.Gin(stock_floor=7)) | {"game": "renamed"}
    assert rk.from_dict(old, Renamed) == Renamed(floor=7)
    both = Renamed(floor=3, stock_floor=5)
    assert rk.from_dict(rk.to_dict(both), Renamed) == both


def test_a_rule_set_has_few_private_members():
    private = {*vars(rk.RuleSet), *rk.RuleSet.__annotations__} - {"_abc_impl"}
    assert len([name for name in private if name[0] == "_" != name[1]]) <= 8


def test_no_deadwood_is_told_of_a_game_that_counts_its_own_way():
    def told(rules):
        match = rk.Match.start(rules, seed=1).apply("draw")
        return match.apply(match.legal_moves()[0]).events(0)[-1].messages[0].code

    assert (told(rk.Gin()), told(QueenCityRum())) == ("did.discard-leaving", "did.discard")
