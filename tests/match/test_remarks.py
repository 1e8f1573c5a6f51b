"""A text's title, other heading lines and comments are kept, and never compared."""

import pytest

import rummykit as rk
from tests.match.test_typed_notes import HOLDS, SHOWS, read

TEXT = f"""Club night
Ann's first win
game: gin  # the usual
players: Ann, Bo
date: 3 May
weather: wet

# Bo cut the lower card
dealer: Bo
Ann: holds {rk.Hand(HOLDS)}  # promising
upcard: 7h
Ann: take  # of course
Ann: discard Kc
# a long think
Bo: draw, discard Qs
Ann: draw Qd, knock 4h  # <b>gin!</b>
Bo: shows {rk.Hand(SHOWS)}
# time for tea
"""
GAME = read(TEXT)


def test_a_text_comes_back_as_it_was_typed():
    assert GAME.title == "Club night\nAnn's first win"
    assert rk.from_json(rk.to_json(GAME), rk.Transcript).to_text() == TEXT
    assert GAME.to_text() == TEXT


def test_remarks_are_not_compared():
    bare = "\n".join(
        line.partition("#")[0] for line in TEXT.splitlines()[2:] if "3 May" not in line
    )
    assert (read(bare), hash(read(bare)), read(bare).title) == (GAME, hash(GAME), "")


def test_remarks_stay_as_the_game_goes_on():
    later = GAME.add_points("Ann", 46).add_dead().next_hand(hands=[None, None]).resign("Bo")
    assert later.to_text().startswith(TEXT)


def test_a_comment_is_taken_back_with_its_move():
    text = GAME.undo().undo().apply("discard Qd").to_text()
    assert text.endswith("# a long think\nBo: draw, discard Qs\nAnn: draw Qd, discard Qd\n")


@pytest.mark.parametrize(
    "title",
    [
        "Table #3",
        "Game night",
        "Scores from Tuesday",
        "Ann: my best night",
        'A "friendly',
        "Round 2",
    ],
)
def test_a_title_may_look_like_a_line_of_the_game(title):
    game = read(f"{title}\ngame: gin\nplayers: Ann, Bo\ndealer: Bo")
    assert game.title == read(game.to_text()).title == title


@pytest.mark.parametrize("title", ["dealer: Ann", "scores: 1, 2", "a\r# b", " ", "---", "a\n\nb"])
def test_any_title_in_a_record_survives_as_text(title):
    game = rk.from_dict(rk.to_dict(GAME) | {"title": title}, rk.Transcript)
    assert (read(game.to_text()), read(game.to_text()).title) == (GAME, title)


@pytest.mark.parametrize(
    "change",
    [
        {"details": [{"label": "scores", "text": "90, 20"}]},
        {"details": [{"label": "a\ndealer", "text": "Ann"}]},
        {"comments": [{"hand_number": 1, "place": 0, "is_above": True, "text": "a\nBo: resigns"}]},
    ],
)
def test_a_record_whose_remarks_would_be_read_as_play_is_refused(change):
    with pytest.raises(rk.RecordError, match=next(iter(change))):
        rk.from_dict(rk.to_dict(GAME) | change, rk.Transcript)


def test_each_move_knows_its_line():
    assert [GAME.line_of(index) for index in range(7)] == [12, 13, 15, 15, 16, 16, None]
    assert GAME.undo().undo().apply("discard Qd").line_of(5) is None


def test_before_is_the_transcript_just_before_a_move():
    stages = [rk.Transcript.start(rk.Gin(), hands=[HOLDS, None], upcard="7h", names=["Ann", "Bo"])]
    for move in "take", "discard Kc", "draw", "discard Qs", "draw Qd":
        stages.append(stages[-1].apply(move))
    second = GAME.next_hand(hands=[None, None], upcard="2c")
    game = second.apply("draw").resign("Ann")
    assert [game.before(index) for index in range(7)] == [*stages, second]
    assert (game.before(-1), game.before(2).title) == (second, GAME.title)
    with pytest.raises(rk.SetupError, match="index must be"):
        game.before(7)
