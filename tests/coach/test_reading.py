import pickle

import pytest

import rummykit as rk
from more_rummy import QueenCityRum
from rummykit import coach, display
from rummykit._ai.log import read_log, read_play, turns_taken
from rummykit._ai.rival import rivals_of
from rummykit.bots import careful_bot, greedy_bot, play, random_bot
from tests.support import JUNK_73, NINE_MELDED, moves, position, stacked, with_stock

MINE = f"{NINE_MELDED} 4h"


def scripted(script, then, rules=rk.Gin()):  # noqa: B008
    return moves(rk.Match.start(rules, deck=stacked(MINE, JUNK_73, then=then)), script)


@pytest.mark.parametrize("rules", [rk.Gin(), rk.BoatHouseRum(players=3)], ids=repr)
def test_chances_add_up_and_a_sample_fits_the_view(rules):
    match = play(rules, [greedy_bot] * rules.players, seed=5, hands=1)
    state = match.before(-3).state
    view = state.view(state.turn - 1 if state.turn else 1)  # Out of turn.
    reading = coach.read(view, seed=1)
    for seat, size in enumerate(view.hand_sizes):
        assert sum(reading.chance(card, seat) for card in rk.DECK) == pytest.approx(size)
        for card in rk.DECK:
            chance = reading.chance(card, seat)
            if card in view.unseen and seat != view.seat:
                assert 0 < chance < 1
            else:
                assert chance == (card in state.hands[seat])
    assert reading.sample(1).view(view.seat) == view
    assert reading.sample(1) == reading.sample(1) != reading.sample(2)
    assert pickle.loads(pickle.dumps(reading)) == reading
    assert len(str(reading).splitlines()) == 1 + 4 * (rules.players - 1)
    assert ("Bo" in display.html(reading, names=["Bo"] * rules.players)) == (rules.players > 2)


def test_samples_fit_the_view_and_hold_each_card_as_often_as_the_reading_says():
    view = scripted("draw, discard 5h, take, discard Qc", "Ks 5h").view(0)
    reading = coach.read(view, seed=1)
    samples = reading.samples(203, 1)
    assert len(set(samples)) == 203
    assert all(state.view(0).hand == view.hand and "5h" in state.hands[1] for state in samples)
    for cards in "5s 5d 5c", "Qh Qs Qd":
        held = sum(len(state.hands[1] & cards) for state in samples) / 203
        assert held == pytest.approx(sum(reading.chance(c, 1) for c in cards.split()), abs=0.25)
    with pytest.raises(rk.SetupError, match="count must be a whole number from 1"):
        reading.samples(0)


def test_where_few_hands_are_possible_any_of_them_may_be_sampled():
    # Two cards of the other hand are hidden among twelve, which makes 66 hands.
    known = "2c 3d 5c 6d 8c"
    view = with_stock(10, QueenCityRum(), MINE[:20], f"{known} ? ?", known=["", known]).view(0)
    assert len({state.hands[1] for state in coach.read(view).samples(600, 1)}) == 66


def test_a_card_taken_points_to_its_partners_and_one_thrown_away_from_them():
    match = scripted("draw, discard 5h, take, discard Qc, draw, discard 8h", "Ks 5h 8h")
    chance = coach.read(match.view(0), seed=1).chance
    even = 9 / len(match.view(0).unseen)
    assert min(chance("5s", 1), chance("5d", 1)) > 1.3 * even
    assert max(chance("Qh", 1), chance("Qs", 1)) < 0.7 * even


def test_a_fresh_deal_and_a_plug_in_are_read_evenly():
    view = position(QueenCityRum(), "As 2s 3s 7c 7d 7h 9d", pile="Kd 8s 5c 9h Kh 2d").view(0)
    for view in view, rk.GameState.deal(rk.Gin(), seed=1).view(0):  # noqa: B020
        chance, unseen = coach.read(view, seed=1).chance, view.unseen
        high = [card for card in unseen if card.rank > 7]
        share = sum(chance(card, 1) for card in high) / view.hand_sizes[1]
        assert share == pytest.approx(len(high) / len(unseen), abs=0.04)


def test_what_a_seat_let_go_is_the_same_from_the_log_and_from_the_pile():
    match = scripted(
        "draw, discard 5h, draw, discard Qc, draw, discard 8h, draw, discard Kd", "Ks 5h 2h 8h 3h"
    )
    for view in match.view(0), match.state.view(0):
        seen = read_play(view)
        masks = seen.discarded[1], seen.passed[1], seen.last_discarded[1], seen.last_passed[1]
        assert masks == tuple(rk.Hand(cards)._mask for cards in ("Qc Kd", "5h 8h", "Kd", "8h"))
        assert (turns_taken(view, 0), turns_taken(view, 1)) == (2, 2)


@pytest.mark.parametrize(("players", "reshuffle"), [(2, False), (6, False), (2, True), (5, True)])
def test_the_log_shows_what_lay_on_the_pile_even_before_a_turnover(players, reshuffle):
    rules = rk.BoatHouseRum(players=players, turnovers=3, reshuffle=reshuffle)
    match = play(rules, [random_bot] * players, seed=players, hands=1)
    passed = [0] * players
    for index, step in enumerate(match.history):
        assert read_log(match.before(index).view(0)).passed == passed
        if step.move == rk.Draw() and step.state.pile:
            passed[step.seat] |= step.state.pile[-1]._bit
            if reshuffle and not step.state.stock:
                passed = [0] * players
    assert match.state.extra.turnovers_left < 3


def test_a_card_just_reshuffled_is_not_in_a_hand_that_has_not_drawn():
    rules = rk.BoatHouseRum(players=3, reshuffle=True)
    match = play(rules, [random_bot] * 3, seed=1, hands=1)
    index, step = next(
        (index, step)
        for index, step in enumerate(match.history)
        if step.move == rk.Draw() and not step.state.stock
    )
    view = match.before(index + 1).view(step.seat)
    shuffled, reading = view.unseen & step.state.pile[1:], coach.read(view)
    assert len(shuffled) > 3
    assert max(reading.chance(card, (step.seat + 1) % 3) for card in shuffled) < 0.01


def test_the_style_is_judged_from_the_hands_so_far():
    def judged(rival):
        match = play(rk.Gin(target=1000), [careful_bot, rival], seed=2, hands=6)
        return rivals_of(match.next_hand().view(0), None)["eager"]

    assert judged(careful_bot) < 0.1 < 0.9 < judged(greedy_bot)


def test_low_cards_thrown_first_are_a_sign_of_a_play_for_gin():
    def judged(first, second, style):
        said = f"draw, discard 5h, draw, discard {first}, draw, discard 8h, draw, discard {second}"
        return rivals_of(scripted(said, f"Ks 5h {first} 8h {second}").view(0), style)

    high, low = judged("Qh", "Kc", "patient"), judged("2h", "3h", "patient")
    assert high["careful"] > 3 * high["expert"] > 0
    assert low["expert"] > 3 * low["careful"] > 0
    assert judged("2h", "3h", "eager") == {"eager": 1}


def test_a_transcript_that_waits_for_cards_is_refused_with_the_cause():
    game = rk.Transcript.start(rk.Gin(), hands=[MINE, None])
    with pytest.raises(rk.IllegalMoveError, match="Say which card was turned up"):
        coach.advise(game.view(0))
    game = rk.Transcript.start(rk.Gin(), hands=[MINE, None], upcard="Kc", dealer=0)
    with pytest.raises(rk.IllegalMoveError, match="The hand is over"):
        coach.read(game.apply("draw").apply("knock Qs").view(0))


def test_a_finished_hand_and_a_bad_question_are_refused():
    with pytest.raises(rk.IllegalMoveError, match="The hand is over"):
        coach.read(position(rk.Gin(), f"{MINE} Kc").apply("knock Kc").view(1))
    reading = coach.read(position(rk.Gin(), MINE, JUNK_73, known=["", JUNK_73]).view(0))
    with pytest.raises(rk.SetupError, match="seat must be a seat from 0 to 1"):
        reading.chance("7h", -1)
    with pytest.raises(rk.NotationError):
        reading.chance("11h", 1)
