"""A slip in the notes is told at its line, by its cause, in a player's words."""

import pytest

import rummykit as rk
from tests.match.test_typed_notes import GAME, HOLDS, read

BOS_TURN = "Bo: draw, discard Qs"


@pytest.mark.parametrize(
    ("clean", "typed", "line", "says"),
    [
        # A line of the game is never skipped.
        (
            "game: gin",
            "dealer: Ann\npoints: Bo 12\ngame: gin",
            1,
            "game must be named before a hand",
        ),
        ("game: gin", "Club night\nAnn: take\ngame: gin", 2, "game must be named before a hand"),
        ("game: gin", "Bo draws and discards Qs\ngame: gin", 1, "game must be named before a hand"),
        ("game: gin", "Up card: 7h\ngame: gin", 1, "game must be named before a hand"),
        ("game: gin", "scores: 1, 2\ngame: gin", 4, "already a 'scores:' line"),
        ("scores:", "scors:", 3, "did you mean 'scores'"),
        ("dealer: Bo", f"Anne: holds {HOLDS}\ndealer: Bo", 4, "'Anne' is not playing"),
        ("dealer: Bo", "Bo was late\ndealer: Bo", 4, "'late' is not a move"),
        ("dealer: Bo\n", "", 4, "must start with its dealer"),
        ("draw 8c,", "picks up 8c,", 9, "from the stock is written with 'draw'"),
        ("Ann 46", "Ann 46, Bo 2", 13, "only the winner's points"),
        ("10, 20", "Ann 10, 20", 3, "all with names or all without"),
        ("10, 20", "Ann 10, Cy 20", 3, "'Cy' is not playing"),
        ("10, 20", "10, 20, 30", 3, "needs two scores"),
        ("game: gin", "game: gin, target 50, to 60", 1, "target is given twice"),
        ("players: Ann, Bo\n", "", 2, "players must be named first"),
        ("players: Ann, Bo", "upcard: 7h\nplayers: Ann, Bo", 2, "named before a hand"),
        ("points: none", "game: gin", 15, "already a 'game:' line"),
        ("points: Ann 46", "Ann: wins", 13, "points are written as"),
        (BOS_TURN, "Bo:", 8, "say what Bo did"),
        (BOS_TURN, f"{BOS_TURN}\n46", 9, "needs a player's name"),
        ("points: Ann 46", "scores: 56, 20", 13, "must come before the first hand"),
        # Two readings.
        ("take, discard Kc", "gets 7h, discard Kc", 7, "could mean take or draw"),
        ("take, discard Kc", "takes a card, discards Kc", 7, "could mean take or draw"),
        ("take, discard Kc", "draw pile, discard Kc", 7, "could mean either"),
        ("knock 4h", "knocks with 4", 11, "a card with no suit, or the deadwood"),
        ("scores: 10, 20", "scores: 1,000", 3, "needs two scores"),
        ("points: Ann 46", "score: Ann 46", 13, "this hand's points or the running total"),
        ("points: Ann 46", "points: Ann -46", 13, "points are written as"),
        ("discard Qs", "discards a spade", 8, "missing its rank"),
        # What is missing, or there twice.
        (
            f"Ann: holds {HOLDS}\n",
            "",
            8,
            "Ann's draw is named, so this hand needs a line 'Ann: holds",
        ),
        (BOS_TURN, f"{BOS_TURN}\n{BOS_TURN}", 9, "repeats the one above"),
        (BOS_TURN, f"2. {BOS_TURN}\n3. Bo draws, throws Qs", 9, "repeats the one above"),
        ("upcard: 7h", "upcard: 7h\nupcard: 7h", 7, "repeats the one above"),
        ("dealer: Bo", "dealer: Bo\ndealer: Bo", 5, "repeats the one above"),
        ("dealer: Bo", "dealer: Ann", 7, "Ann is the dealer, so Bo moves first"),
        (BOS_TURN, "Bo: draw", 9, "Bo's turn is not finished"),
        ("draw 8c, discard 8c", "draw ?, discard As", 9, "say which card Ann drew"),
        ("discard Qs", "discard it", 8, "which card 'it' is"),
        ("discard Qs", "dicsard Qs", 8, "did you mean 'discard'"),
        (BOS_TURN, "Bo: draw dicsard Qs", 8, "did you mean 'discard'"),
        ("discard Qs", "discard Qs quickly", 8, "A remark goes after a #"),
        ("Ann 46", "Anne 46", 13, "'Anne' is not playing"),
        ("game: gin", "game: gin, knock limt 5", 1, "did you mean knock_limit"),
        ("game: gin", "game: gin, target", 1, "target needs a value"),
        # An option would make it legal.
        ("Ann: take, discard Kc", "Ann: pass", 7, "with opening=offer on"),
        ("take, discard Kc", "take, discard 7h", 7, "with keep_taken=false on"),
        (HOLDS, f"{HOLDS} 2c", 5, "with opening=eleven on"),
        ("dealer: Ann", "dealer: Bo", 14, "with next_dealer=loser on"),
        ("Ann 46", "Ann 41", 13, "with gin_bonus=20 on"),
        ("draw 8c, discard 8c", "draw 8c, knock As", 9, "with a higher knock_limit on"),
        ("scores: 10, 20", "scores: 90, 20", 14, "with a higher target"),
    ],
)
def test_a_slip_is_named(clean, typed, line, says):
    assert GAME.count(clean) == 1
    with pytest.raises(rk.RecordError, match=says) as caught:
        read(GAME.replace(clean, typed))
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("clean", "typed"),
    [("gin", "poker"), ("upcard: 7h", "upcard: ?"), ("4h Kc", "? ?"), ("discard Qs", "discard ?")],
)
def test_no_error_speaks_of_python(clean, typed):
    with pytest.raises(rk.RecordError) as caught:
        read(GAME.replace(clean, typed))
    assert not any(
        word in str(caught.value) for word in ("rule_sets", "from_position", "GameState")
    )
