import pytest

import rummykit as rk
from rummykit import coach, display
from tests.support import JUNK_73, NINE_MELDED, moves, stacked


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
    assert f"-{review[1].match_loss:.1%}" in str(review)
    assert rk.to_dict(review)["rows"][1]["grade"] == "blunder"
    assert "lunder" in display.replay(match, seat=0, review=review)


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


def test_a_seat_that_is_not_at_the_table_is_refused():
    with pytest.raises(rk.SetupError, match="seat must be a seat from 0 to 1, not 2"):
        reviewed("draw", "Kh", seat=2)
