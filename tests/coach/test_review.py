import dataclasses
from unittest import mock

import pytest

import rummykit as rk
from rummykit import coach, display
from rummykit._ai.search import rank
from rummykit.bots import greedy_bot, play, random_bot
from rummykit.coach._review import judge
from tests.support import JUNK_73, NINE_MELDED, moves, stacked

GRADES = "good", "inaccuracy", "mistake", "blunder"


@pytest.fixture
def few_chains(monkeypatch):
    """Cut the least that a search spends, where the figures need not be good."""
    monkeypatch.setattr("rummykit._ai.search._FEWEST_CHAINS", 2)


def reviewed(script, then, rules=rk.Gin(), theirs=JUNK_73, seat=0, **more):  # noqa: B008
    match = moves(
        rk.Match.start(rules, deck=stacked(f"{NINE_MELDED} 4h", theirs, then=then)), script
    )
    return match, coach.review(match, seat, seed=1, **{"playouts": 200} | more)


@pytest.mark.parametrize(
    ("script", "then", "better"),
    [
        ("draw, discard 7d", "Kh Kc", {"discard Kc", "discard 4h"}),
        ("take, discard 4h", "Qd", {"knock 4h"}),
    ],
    ids=["breaking a meld", "passing up gin"],
)
def test_a_planted_blunder_is_found(script, then, better):
    match, review = reviewed(script, then, rk.StraightGin(), playouts=1500)
    assert [(row.step, row.grade) for row in review] == [(0, "good"), (1, "blunder")]
    assert (review[0].loss, review[0].match_loss) == (0, 0)
    assert str(review[1].best) in better
    assert min(review[1].loss, 100 * review[1].match_loss) > 2
    assert [line.split()[0] for line in str(review).splitlines()] == ["Move", "discard", "1"]
    assert f"{review[1].loss:.1f}  blunder  {review[1].why}" in str(review)
    assert (str(review[0].why), str(review[1].why)[-1]) == ("", ".")
    assert rk.to_dict(review)["rows"][1]["grade"] == "blunder"
    assert "lunder" in display.replay(match, seat=0, review=review)


def test_the_worst_faults_come_first_and_a_greater_loss_never_has_a_milder_grade():
    match = play(rk.Gin(hand_size=4), [random_bot, greedy_bot], seed=4, hands=2).before(30)
    review = coach.review(match, 0, playouts=100, style="eager")
    grades = [GRADES.index(row.grade) for row in sorted(review, key=lambda row: row.loss)]
    assert grades == sorted(grades)
    assert len(set(grades)) > 1
    worst = review.worst(2)
    assert [row.loss for row in worst] == sorted((row.loss for row in review), reverse=True)[:2]
    assert len(str(worst).splitlines()) == 3
    assert all(row.grade != "good" for row in review.worst(1000))
    for row in review:
        played = match.move_rows()[row.step]
        assert (row.hand_number, row.turn_number) == (played.hand_number, played.turn_number)
    with pytest.raises(rk.SetupError, match="count must be a whole number"):
        review.worst(-1)


def test_only_a_move_in_doubt_gets_all_the_playouts(monkeypatch):
    asked = mock.Mock(wraps=rank)
    monkeypatch.setattr("rummykit.coach._review.rank", asked)
    # Taking the card for gin is plainly right, and then not going gin is plainly wrong.
    _, review = reviewed("take, discard 4h", "Qd", rk.StraightGin(), playouts=10_000)
    assert [row.grade for row in review] == ["good", "blunder"]
    assert [call.kwargs["playouts"] for call in asked.call_args_list] == [500, 500]
    asked.reset_mock()
    close = rk.View.from_position(rk.StraightGin(), hand="As 2s 3s 7c 7d 7h 9d Td 4h 4s", pile="6c")
    judge(close, rk.Take(), seed=1, playouts=500)
    assert [call.kwargs["playouts"] for call in asked.call_args_list] == [100, 375]


def test_the_style_reaches_the_search(monkeypatch):
    asked = mock.Mock(wraps=rank)
    monkeypatch.setattr("rummykit.coach._review.rank", asked)
    reviewed("draw", "Qd", style="eager", playouts=1)
    assert {call.kwargs["style"] for call in asked.call_args_list} == {"eager"}


def test_either_of_two_twin_discards_is_good():
    deck = stacked("As 2s 3s 4s 5d 6d 7d 8d 9d Kc", "2c 3c 5c 6h 8c 9s Tc Js Qc Kd", then="Qs Kh")
    match = rk.Match.start(rk.StraightGin(), deck=deck).apply("draw")
    for twin in "Kc", "Kh":
        assert (
            coach.review(match.apply(f"discard {twin}"), 0, seed=1, playouts=300)[1].grade == "good"
        )


def test_a_review_sees_neither_hidden_cards_nor_what_came_after():
    _, first = reviewed("draw, discard 4h", "Kh Kc")
    _, second = reviewed("draw, discard 4h, take", "Kh Kc", theirs="4c 4d 5c 5d 5h 6h 6c 6d 2h 3h")
    assert first == second


def test_a_forced_move_is_no_choice_and_an_endless_match_has_no_match_loss():
    _, review = reviewed("take, draw, discard Kc", "Qd Kc", rk.BoatHouseRum(target=None))
    assert [(row.step, row.match_loss) for row in review] == [(0, None), (2, None)]


def test_progress_is_shown_when_asked_for(capsys):
    reviewed("take", "Qd", progress=True)
    assert "1/1" in capsys.readouterr().err


def test_a_function_is_given_the_review_as_it_grows_in_place_of_a_bar(capsys):
    calls = []
    _, review = reviewed(
        "draw, discard 7d", "Kh Kc", playouts=1, progress=lambda *told: calls.append(told)
    )
    assert [(so_far.rows, total) for so_far, total in calls] == [
        (review.rows[:done], 2) for done in (0, 1, 2)
    ]
    assert capsys.readouterr().err == ""


def test_a_review_since_a_move_is_the_end_of_the_whole_review():
    match, review = reviewed("draw, discard 7d", "Kh Kc", playouts=1)
    assert coach.review(match, 0, seed=1, playouts=1, since=1).rows == review[1:]
    with pytest.raises(rk.SetupError, match="since must be a whole number from 0 to 2"):
        coach.review(match, 0, since=3)


def test_a_seat_that_is_not_at_the_table_is_refused():
    with pytest.raises(rk.SetupError, match="seat must be a seat from 0 to 1, not 2"):
        reviewed("draw", "Kh", seat=2)


@pytest.mark.usefixtures("few_chains")
@pytest.mark.parametrize(
    ("rules", "step", "hands"),
    [(rk.Gin(hand_size=4), -1, {1, 2}), (rk.BoatHouseRum(players=3), 8, {1})],
    ids=repr,
)
def test_a_transcript_gets_the_review_and_the_advice_that_its_match_does(rules, step, hands):
    match = play(rules, [greedy_bot] * rules.players, seed=6, hands=2).before(step)
    seat, names = match.state.turn, list("ABCDEF"[: rules.players])
    game = match.transcript(seat, names=names)
    review = coach.review(game, names[seat], seed=3, playouts=1)
    assert {row.hand_number for row in review} == hands
    assert review == coach.review(match, seat, seed=3, playouts=1)
    other = game.sample(1)
    assert other.state.hands != match.state.hands
    assert coach.advise(other.view(seat), playouts=1) == coach.advise(game.view(seat), playouts=1)


def test_a_hand_that_was_never_seen_cannot_be_reviewed():
    game = rk.Match.start(rk.Gin(), seed=1).apply("draw").transcript(1, names=["Ann", "Bo"])
    with pytest.raises(rk.SetupError, match="needs the cards that Ann held"):
        coach.review(game, "Ann")
    with pytest.raises(rk.SetupError, match="match must be a Match or a Transcript"):
        coach.review(game.view(1), 1)


def test_a_transcripts_review_calls_the_players_by_name():
    mine = "As 2s 3s 7c 7d 7h 9d Kc Kd Kh"
    game = rk.Transcript.start(rk.Gin(), hands=[mine, None], upcard="4c", names=["Ann", "<Bo>"])
    row = coach.review(game.apply("draw Qs"), "Ann", playouts=20)
    feeds = rk.Message("why.can-meld", "{seat} can meld {card}.", seat=1, card=rk.Card("Kh"))
    fault = dataclasses.replace(row[0], grade="blunder", why=feeds)
    worst = coach.Review((fault,))._headed_by(row._names).worst()
    assert str(worst).endswith("<Bo> can meld K♥.")
    assert "&lt;Bo&gt; can meld" in worst._repr_html_()
