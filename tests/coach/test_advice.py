import dataclasses
import pickle
import random

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rummykit as rk
from more_rummy import FiveHundredRum, QueenCityRum, ThreeHandedGin
from rummykit import bots, coach, display
from rummykit.bots import greedy_bot
from tests.support import JUNK_73, NINE_MELDED, any_scoring, moves, position, stacked, with_stock

GIN = f"{NINE_MELDED} Qd Kc"
FOUR = f"{NINE_MELDED} 4h Kc"
LONG_PILE = "Kd 8s 5c 9h Kh 2d 6c Qs 3d Jc 6h Tc 9s Js 8c Qc 9c Th Ks"


def view(hand=FOUR, rules=rk.Gin(), pile="Kd 8s 5c 9h", **more):  # noqa: B008
    return rk.View.from_position(rules, hand=hand, pile=pile, **more)


def advise(view, playouts=200, **more):
    return coach.advise(view, seed=1, playouts=playouts, **more)


def row_for(move, advice):
    return next(row for row in advice if str(row.move) == move)


def codes(row):
    return [part.code for part in row.why.params["parts"]]


@settings(max_examples=settings().max_examples // 8)
@given(any_scoring(), st.integers(0, 10**6), st.sampled_from([0, 1, 7, 30, 90]))
def test_advice_is_legal_ordered_and_has_every_kind_of_move(rules, seed, count):
    rng, match = random.Random(seed), rk.Match.start(rules, seed=seed)
    for _ in range(count):
        after = match.apply(greedy_bot(match.view(match.state.turn), rng))
        if after.is_over:
            break
        match = after.next_hand() if after.needs_deal else after
    advice = advise(match.view(match.state.turn), playouts=1)
    assert {row.move for row in advice} <= set(match.legal_moves())
    assert {type(row.move) for row in advice} == set(map(type, match.legal_moves()))
    endless = rules.target is None and not rules.hands_to_play
    order = [row.points if endless else row.match_wins for row in advice]
    assert order == sorted(order, reverse=True)
    for row in advice:
        assert row.match_wins is None if endless else 0 <= row.match_wins <= 1
        assert (row.undercut is not None) == isinstance(row.move, rk.Knock)
        assert 0 <= row.wins <= row.wins + row.dead <= 1 + 1e-9
        assert row.margin >= 0
        assert str(row.why).endswith(".")


@pytest.mark.parametrize("rules", [rk.Gin(), rk.BoatHouseRum(players=3), QueenCityRum()], ids=repr)
def test_moving_the_hidden_cards_changes_no_advice(rules):
    # Two cards that seat 0 never sees change places in the deck, and the same moves are made.
    deck, seats = list(rk.shuffled(3)), rules.players
    first = rk.Match.start(rules, deck=deck)
    deck[1], deck[-1] = deck[-1], deck[1]
    second = rk.Match.start(rules, deck=deck)
    for _ in range(seats):
        drawn = first.apply("draw").state.hand - first.state.hand
        first, second = (moves(match, f"draw, discard {drawn}") for match in (first, second))
    assert first.state.hands[1] != second.state.hands[1]
    assert advise(first.view(0), 1) == advise(second.view(0), 1)
    assert advise(first.view(0), 1) != coach.advise(first.view(0), seed=2, playouts=1)


def test_against_a_known_hand_a_knock_is_worth_exactly_its_score():
    # Q♦ is laid off, which leaves 6 + 2 + 3. Then with 6♣ melded too, 2 + 1 undercuts 4.
    wins = row_for("knock Kc", advise(view(known=["", "Qd 5s 5d 5h 2h 3h 8c 9c Tc 6c"])))
    loses = row_for("knock Kc", advise(view(known=["", "Qd 6s 6d 6h 2h Ah 8c 9c Tc 6c"])))
    assert (wins.points, wins.wins, wins.undercut) == (11 - 4, 1, 0)
    assert (loses.points, loses.wins, loses.undercut) == (-(25 + 4 - 3), 0, 1)
    assert "Knocks with 4, and cannot be undercut." in str(wins.why)
    assert "Knocks with 4, and is sure to be undercut." in str(loses.why)


def test_boxes_that_count_are_part_of_the_price():
    rules = rk.Gin(box_bonus=25, gin_boxes=2, boxes_count=True)
    # Against 2 + 3 + 6 + 10: the gin bonus, the deadwood and three boxes.
    best = advise(view(GIN, rules, known=["", "Qh 5s 5d 5h 2h 3h 8c 9c Tc 6c"]))[0]
    assert (best.move, best.points) == (rk.Knock("Kc"), 25 + 21 + 75)


def test_a_late_knock_is_riskier_than_an_early_one_and_against_a_patient_player():
    def undercut(pile, style):
        hand = f"{NINE_MELDED} 8h Kc"
        return row_for("knock Kc", advise(view(hand, pile=pile), style=style)).undercut

    assert undercut(LONG_PILE, "patient") > 0.3
    assert undercut(LONG_PILE, "eager") < undercut(LONG_PILE, "patient") - 0.1
    assert undercut("Kd 8s", "patient") < 0.05


def test_it_holds_out_for_gin_unless_a_knock_wins_the_match():
    theirs = ["", "Ah 2c 3d 5s 6c 4c 5d 2h 6h 8c"]  # 42 deadwood, so a knock scores 38.
    level = advise(view(known=theirs, scores=[0, 0]), 400)
    ahead = advise(view(known=theirs, scores=[62, 99]), 400)
    assert isinstance(level[0].move, rk.Discard)
    assert (ahead[0].move, ahead[0].match_wins) == (rk.Knock("Kc"), 1)


def test_the_best_move_says_what_it_keeps_and_the_next_what_it_gives_up():
    advice = advise(view("As 2s 3s 4s 7c 7d 7h 9d Td Kc 4h", rk.StraightGin()))
    assert str(row_for("discard 9d", advice).why).startswith("Gives up the chance to go gin with")
    offer = view(JUNK_73, rk.Gin(opening="offer"), "Kh", phase="offer")
    assert str(row_for("pass", advise(offer)).why).startswith("K♥ makes no meld")


def test_the_same_view_gets_the_same_advice():
    assert coach.advise(view(), playouts=1) == coach.advise(view(), playouts=1)


def test_late_in_a_hand_it_does_not_count_on_a_gin_that_good_players_would_not_feed():
    hand = "As 2s 3s 7c 7d 7h 9d Td Jd Ah Kc"
    pile = rk.Hand(rk.DECK) - hand - "Ac 3c 4c Ad 2d 3d 6d 2h 3h 4h Jh 4s 5s 6s"
    row = row_for("discard Kc", advise(view(hand, pile=list(pile)), 600))
    # Played out by expert_bot this makes 3 to 5 points. Gin would make over 25.
    assert row.points == pytest.approx(4, abs=6)
    assert row.wins < 0.9


def test_once_a_hollywood_match_is_decided_the_points_decide():
    rules = rk.Gin(hollywood=True, target=20)
    match = rk.Match.start(rules, deck=(deck := stacked(f"{NINE_MELDED} 4h", JUNK_73, then="Qd")))
    match = moves(match, "take, knock 4h").next_hand(
        deck=stacked(JUNK_73, f"{NINE_MELDED} 4h", then="Kh 5h Qd")
    )
    match = moves(match, "draw, discard 5h, draw, knock 4h").next_hand(deck=deck).apply("take")
    advice = advise(match.view(0))
    assert {row.match_wins for row in advice} == {1}
    assert [row.points for row in advice] == sorted((row.points for row in advice), reverse=True)
    [*_, row] = coach.review(match.apply("discard 7d"), 0, playouts=500)
    assert (row.grade, row.match_loss) == ("blunder", 0)


def test_a_game_in_which_one_sits_out_is_advised_of_the_player_who_is_in():
    match = rk.Match.start(ThreeHandedGin(), seed=1, dealer=1).apply("draw")
    said = str(advise(match.view(2), 1)).lower()
    assert "seat 1" not in said
    assert coach.read(match.view(2)).chance(min(match.view(2).unseen), 1) == 0


def test_once_the_pile_is_turned_over_the_advice_knows_what_is_coming():
    mine, theirs = f"{NINE_MELDED} 4h", "2c 3d 5c 6d 8c 9s Tc Js Qc Kd"
    stock = ["Qd", *(rk.Hand(rk.DECK) - mine - theirs - "Qd Kh")]
    best = advise(view(mine, rk.BoatHouseRum(), "Kh", known_stock=stock), 1)[0]
    assert (best.move, best.points, best.wins) == (rk.Draw(), 73, 1)
    assert str(best.why).startswith("The top of the stock is Q♦.")


def test_a_pass_on_the_last_discard_is_worth_nothing():
    rules = rk.Gin(last_discard_knock=True)
    state = with_stock(2, rules, f"{NINE_MELDED} 4h", top="Qd", phase="last_discard")
    gin, dead = advise(state.view(0), 1)
    assert (gin.move, dead.move, dead.points) == (rk.Knock("4h"), rk.Pass(), 0)
    assert (dead.dead, codes(dead)) == (1, ["why.pass-dead", "why.misses-finish"])


@pytest.mark.parametrize(
    "state",
    [
        with_stock(2, rk.Gin(), FOUR),
        with_stock(2, rk.StraightGin(), FOUR),
        with_stock(0, rk.BoatHouseRum(turnovers=0), FOUR),
        position(rk.Gin(), JUNK_73, pile="4h", extra={"takes_in_a_row": 49}),
    ],
    ids=["gin", "straight", "boat house", "stall"],
)
def test_a_move_that_kills_the_hand_is_worth_nothing_and_says_so(state):
    dead = [row for row in advise(state.view(0), 100) if isinstance(row.move, rk.Discard | rk.Take)]
    assert {(row.points, row.dead, codes(row)[0]) for row in dead} == {(0, 1, "why.pass-dead")}


def test_the_last_discard_hopes_for_no_draw():
    state = with_stock(2, rk.Gin(last_discard_knock=True), FOUR)
    assert "chance to" not in str(advise(state.view(0), 1))


def test_twin_discards_are_a_close_call_and_gin_is_not():
    # Nothing tells K♣ from K♥ here: the hand and the pile have neither suit.
    twins = advise(view("As 2s 3s 4s 5d 6d 7d 8d 9d Kc Kh", rk.StraightGin(), pile="Js"), 600)
    assert {str(row.move) for row in twins[:2]} == {"discard Kc", "discard Kh"}
    assert [codes(row)[-1] for row in twins[:2]] == ["why.close"] * 2
    assert "why.close" not in codes(advise(view(GIN))[0])


def test_a_subclass_is_played_by_its_own_rules():
    @attrs.frozen(kw_only=True)
    class TripleGin(rk.Gin):
        def score(self, state):
            outcome = super().score(state)
            return attrs.evolve(
                outcome, items=outcome.items * 3, payments=[3 * n for n in outcome.payments]
            )

    known = ["", "Qh 5s 5d 5h 2h 3h 8c 9c Tc 6c"]
    best = advise(view(GIN, TripleGin(), known=known, scores=[0, 0]), 1)[0]
    assert (best.move, best.points, best.match_wins) == (rk.Knock("Kc"), 3 * (25 + 21), 1)


@pytest.mark.parametrize("base", [rk.Gin, rk.StraightGin, rk.BoatHouseRum])
def test_a_subclass_that_leaves_play_and_score_alone_gets_the_same_advice(base):
    @attrs.frozen(kw_only=True)
    class Renamed(base):
        name = "Ours"

        def dealer_after(self, state):
            return 0

    assert advise(view(rules=Renamed())) == advise(view(rules=base()))


def test_a_plug_in_with_moves_of_its_own_is_advised():
    state = position(FiveHundredRum(), "As 2s 3s 4s 5s 6s 7s 8s 9s Ts Js Qs Kd Ks", pile="2c")
    advice = advise(state.view(0), 1)
    assert {type(row.move) for row in advice} == set(map(type, state.legal_moves()))
    assert isinstance(advice[0].move, rk.LayMeld)


def test_a_manual_showdown_is_advised_step_by_step():
    state = position(rk.Gin(showdown="manual"), f"{NINE_MELDED} Qd Kc").apply("knock Kc")
    state = state.apply("meld 9d Td Jd Qd").apply("meld 7c 7d 7h")
    assert [str(row.move) for row in advise(state.view(0), 1)] == ["meld As 2s 3s", "done"]


def test_advice_is_a_value_a_table_and_plain_data():
    advice = advise(view(scores=[0, 0]))
    assert pickle.loads(pickle.dumps(advice)) == advice == advise(view(scores=[0, 0]))
    assert len({advice, advise(view(scores=[0, 0])), advise(view())}) == 2
    assert list(advice) == list(advice.rows)
    names = [field.name for field in dataclasses.fields(advice[0])]
    assert list(rk.to_dict(advice)["rows"][0]) == names
    assert str(advice).split()[:3] == ["Move", "Points", "Wins"]
    feeding = advise(view(f"{NINE_MELDED} Kc Kh", rk.StraightGin(), known=["", "Jh Qh"]))
    assert "Bo is known to hold" in display.html(feeding, names=["Ana", "Bo"])


@pytest.mark.parametrize(
    "ask",
    [
        lambda match: coach.advise(match.view(0)),
        lambda match: coach.read(match.view(0)),
        lambda match: coach.review(match, 0),
        lambda match: bots.expert_bot(match.view(0), random.Random(1)),
        lambda match: bots.rollout(match.state),
    ],
    ids=["advise", "read", "review", "expert_bot", "rollout"],
)
def test_a_game_of_two_packs_is_refused_by_all_that_searches(ask):
    with pytest.raises(
        rk.SetupError, match="cannot serve Indian Rummy yet: only games of one pack"
    ):
        ask(rk.Match.start(rk.IndianRummy(), seed=1))


def test_asking_off_turn_or_after_the_end_is_refused():
    match = rk.Match.start(rk.Gin(), seed=1)
    for asked, says in [
        (match.view(1), "It is seat 0's turn"),
        (position(rk.Gin(), GIN).apply("knock Kc").view(0), "The hand is over"),
        (match.resign(1).view(0), "resigned"),
    ]:
        with pytest.raises(rk.IllegalMoveError, match=says):
            coach.advise(asked)


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ({"style": "keen"}, "style must be 'patient', 'eager' or None"),
        ({"playouts": 0}, "playouts must be a whole number from 1"),
        ({"view": rk.GameState.deal(rk.Gin())}, "view must be a View"),
        ({"view": rk.GameState.deal(rk.Gin()).view(rk.SPECTATOR)}, "view must be a View"),
    ],
)
def test_a_bad_argument_is_named(given, says):
    with pytest.raises(rk.SetupError, match=says):
        coach.advise(**{"view": view()} | given)
