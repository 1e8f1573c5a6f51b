import attrs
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
        ("drew from the stock", "draw"),
        ("draw ?", "draw"),
        ("picks up the king of clubs from the discard pile", "take"),
        ("threw a ten of hearts away", "discard Th"),
        ("discard a of hearts", "discard Ah"),
        ("drops Th", "discard Th"),
        ("discard Kc and knock", "knock Kc"),
        ("knocked with Kc face down", "knock Kc"),
        ("knock with no discard", "knock"),
        ("declare Jk", "out Jk"),
        ("plays 7h Jk=8h 9h", "meld 7h Jk=8h 9h"),
        ("puts Jk=Th on 7h 8h 9h", "layoff Jk=Th on 7h 8h 9h"),
        ("lays 6h off on 7h, 8h and 9h", "layoff 6h on 7h 8h 9h"),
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
        ("drawer", "is not a move"),
        ("dicsard 7h", "did you mean 'discard'"),
        ("discard", "needs a card"),
        ("discard 7h 8h", "2 cards, not one"),
        ("knock 7", "missing its suit"),
        ("Draw pile", "could mean either"),
        ("get 7h", "could mean take or draw"),
        ("take from the stock pile or the upcard", "could mean take or draw"),
        ("draw, discard 7h", "more than one move"),
        ("knock 7h, discard 8h", "more than one move"),
        ("knock ?", "needs a card"),
        ("big gin 7h", "takes nothing after it"),
        ("discard it", "which card 'it' is"),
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


def test_it_is_the_card_just_taken_or_in_a_match_drawn():
    match = rk.Match.start(rk.Gin(keep_taken=False), deck=rk.DECK)
    assert match.state.apply("take").parse_move("throws it back") == rk.Discard("8d")
    assert match.apply("draw").apply("discard it").state.pile[-1] == rk.Card("9d")
    two_cards = rk.Match.start(rk.BoatHouseRum()).apply("take").apply("draw")
    assert "which card 'it' is" in str(two_cards.why_illegal("discard it"))


def test_drop_is_a_move_of_its_own_in_a_game_that_has_one():
    state = rk.GameState.deal(rk.IndianRummy())
    assert {state.parse_move(text) for text in ("drop", "Drops.", "dropped")} == {rk.Drop()}
    assert "takes nothing after it" in str(state.apply("draw").why_illegal("drop 7h"))


def test_a_rule_set_may_have_its_own_use_for_an_everyday_word():
    @attrs.frozen(kw_only=True)
    class Grabs(rk.Gin):
        def read_move(self, state, verb, words):
            return rk.Take() if (verb, words) == ("grab", "that one") else None

    assert rk.GameState.deal(Grabs()).parse_move("Grab that one!") == rk.Take()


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
