import pytest

import rummykit as rk
from tests.games.test_gin import FOUR
from tests.support import JUNK_73, position, refused

STATE = position(rk.Gin(), FOUR, JUNK_73, pile="Kc")


@pytest.mark.parametrize(
    ("text", "means"),
    [
        ("Discard 10♥", "discard Th"),
        ("  DISCARD   th ", "discard Th"),
        ("\ufeffdiscard: the ten of hearts.\r\n", "discard Th"),
        ("discard10h", "discard Th"),
        ("throw away ♥10", "discard Th"),
        ("knock K♣", "knock Kc"),
        ("Knock, discarding Kc!", "knock Kc"),
        ("knock", "knock"),
        ("draw stock", "draw"),
        ("Draw a card", "draw"),
        ("take from the deck", "draw"),
        ("take discard", "take"),
        ("draw from the discard pile", "take"),
        ("pick up", "take"),
        ("take the upcard", "take"),
        ("take K♣", "take"),
        ("'pass'", "pass"),
        ("go out", "out"),
        ("GO_OUT 7♥", "out 7h"),
        ("go rum", "out"),
        ("lay down 9♥, 8♥ and 7♥", "meld 7h 8h 9h"),
        ("lay off 6♥ on 9♥ 8♥ 7♥", "layoff 6h on 7h 8h 9h"),
        ("lay-off six of hearts onto [7h, 8h, 9h]", "layoff 6h on 7h 8h 9h"),
        ("Done.", "done"),
    ],
)
def test_a_move_is_read_as_people_type_it(text, means):
    assert str(STATE.parse_move(text)) == means


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "is not a move"),
        ("7h", "as in 'discard 7h'"),
        ("fold", "start with one of draw, take"),
        ("drawn", "is not a move"),
        ("dicsard 7h", "did you mean 'discard'"),
        ("discard", "needs a card"),
        ("discard 7h 8h", "2 cards, not one"),
        ("knock 7", "missing its suit"),
        ("Draw pile", "could mean either"),
        ("draw 7h", "takes nothing after it"),
        ("meld 4h-7h", "two cards or a run"),
        ("meld 7h 8h", "at least three"),
        ("layoff 6h", "needs a card and a meld"),
        (None, "None is not a move"),
        (3, "3 is not a move"),
        (rk.Draw, "is not a move"),
        (rk.Card("7h"), "is not a move"),
    ],
)
def test_what_is_no_move_is_refused_with_its_cause(text, says):
    with pytest.raises(rk.NotationError, match=says):
        STATE.apply(text)
    assert STATE.why_illegal(text).rule == "play.notation"


def test_a_take_that_names_another_card_is_refused():
    refused(STATE, "take 7s", "play.legal-moves", "7♠ is not on top of the pile")


def test_moves_work_in_match_statements():
    def describe(move):
        match move:
            case rk.Knock(None):
                return "big gin"
            case rk.Knock(card) | rk.GoOut(card):
                return card.label
            case rk.LayOff(card, meld):
                return f"{card}+{len(meld)}"
            case rk.Draw():
                return "draw"

    given = [rk.Knock(), rk.GoOut("Th"), rk.LayOff("6h", "7h 8h 9h"), rk.Draw(), rk.Take()]
    assert list(map(describe, given)) == ["big gin", "10♥", "6h+3", "draw", None]


def test_moves_of_different_kinds_differ():
    assert len({rk.Discard("7h"), rk.Knock("7h"), rk.GoOut("7h"), rk.Discard("7♥")}) == 3
