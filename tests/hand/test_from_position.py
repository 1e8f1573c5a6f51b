import pytest

import rummykit as rk
from tests.games.test_gin import FOUR
from tests.support import JUNK_73, NINE_MELDED, legal, position, with_stock

GIN, BOAT = rk.Gin(), rk.BoatHouseRum()
MANUAL, OFFER = rk.Gin(showdown="manual"), rk.Gin(opening="offer")
ELEVEN = FOUR + " Kc"
SEVENS = rk.TableMeld("7c 7d 7h", 0)


def test_cards_not_named_are_shuffled_into_the_blanks_and_under_the_stock():
    def made(seed):
        hands = [FOUR, ["2c", rk.Card("3d"), *"????????"]]
        return rk.GameState.from_position(GIN, hands=hands, pile="? Kc", stock="Kh ? Ks", seed=seed)

    state = made(1)
    assert state.hands[1] > "2c 3d"
    assert [str(card) for card in (state.pile[1], state.stock[0], state.stock[2])] == [
        "Kc",
        "Kh",
        "Ks",
    ]
    assert sorted([*state.hands[0], *state.hands[1], *state.pile, *state.stock]) == list(rk.DECK)
    assert state == made(1) != made(2)


def test_what_is_not_given_is_inferred():
    state = rk.GameState.from_position(
        rk.Gin.oklahoma(), hands=[JUNK_73, ELEVEN], pile="5s Kh", turn=1
    )
    assert (state.phase, state.dealer, state.table) == ("discard", 0, ())
    assert (state.known, state.extra) == ((rk.Hand(), rk.Hand()), rk.GinExtra(5, doubled=True))


def test_a_taken_card_is_known_and_must_be_kept():
    state = position(GIN, ELEVEN, taken="Kc")
    assert state.view(1).known[0] == rk.Hand("Kc")
    assert "discard Kc" not in legal(state)


def test_a_boat_house_phase_is_inferred_from_what_was_taken():
    assert position(BOAT, ELEVEN, taken="Kc").phase == "second_card"
    assert position(BOAT, ELEVEN + " Kh", taken="Kc").phase == "discard"
    assert position(BOAT, ELEVEN, known_stock=True).extra.turnovers_left == 9


def test_the_dealer_is_by_default_on_the_movers_right():
    state = rk.GameState.from_position(
        rk.BoatHouseRum(players=4), hands=["? " * 7] * 4, pile="?", turn=2
    )
    assert state.dealer == 1


def test_a_showdown_is_inferred_from_the_table():
    state = position(MANUAL, "As 2s 3s 9d Td Jd 4h", table=[SEVENS])
    assert (state.phase, state.known[0]) == ("knocker_melds", state.hand)


def test_a_finished_position_is_scored():
    assert position(GIN, FOUR, JUNK_73, phase="over").outcome.points == (69, 0)


def defending(rules, knocker, defender, *table):
    return rk.GameState.from_position(
        rules, hands=[knocker, defender], pile="?", turn=1, table=table
    )


IMPOSSIBLE = {
    "one item for each of 2 seats": lambda: rk.GameState.from_position(GIN, hands=[FOUR], pile="?"),
    "hands must be a list": lambda: rk.GameState.from_position(GIN, hands=FOUR, pile="?"),
    "4♥ appears more than once": lambda: position(GIN, FOUR, pile="4h"),
    "has 60 cards": lambda: position(GIN, FOUR, pile="? " * 40),
    "turn must be a seat": lambda: position(GIN, FOUR, turn=2),
    "phase must be one of": lambda: position(GIN, FOUR, phase="bidding"),
    "known has K♣": lambda: position(GIN, FOUR, known=["Kc", ""]),
    "taken has K♥": lambda: position(GIN, ELEVEN, taken="Kh"),
    "known_stock must be a bool": lambda: position(GIN, FOUR, known_stock="Kc"),
    "extra must be a GinExtra": lambda: position(GIN, FOUR, extra=rk.BoatHouseExtra()),
    "extra has no 'limit'": lambda: position(GIN, FOUR, extra={"limit": 5}),
    "must be a TableMeld": lambda: position(MANUAL, FOUR, table=["Kc Kh Ks"]),
    "not a meld in Gin Rummy": lambda: position(MANUAL, FOUR, table=[rk.TableMeld("Qh Kh Ah", 0)]),
    "table meld's seat": lambda: position(MANUAL, FOUR, table=[rk.TableMeld("Kc Kh Ks", 2)]),
    "three of its cards": lambda: position(
        MANUAL, FOUR, table=[rk.TableMeld("Kc Kh Ks", 0, [0, 1, 0])]
    ),
    "a seat for each card": lambda: rk.TableMeld("Kc Kh Ks", 0, [0, 0]),
    "Seat 0 needs 10 cards, not 9": lambda: position(GIN, NINE_MELDED),
    "Seat 0 needs 11 cards, not 10": lambda: position(GIN, FOUR, phase="discard"),
    "Seat 1 needs 10 cards, not 11": lambda: position(GIN, JUNK_73, ELEVEN),
    "pile cannot be empty": lambda: position(GIN, FOUR, pile=""),
    "With 2 in the stock": lambda: with_stock(2, GIN, FOUR),
    "With 1 in the stock": lambda: with_stock(1, GIN, ELEVEN),
    "never face up": lambda: position(GIN, FOUR, known_stock=True),
    "taken has too many": lambda: position(GIN, ELEVEN, taken="Kc 4h"),
    "reached the stall limit": lambda: position(GIN, FOUR, extra={"takes_in_a_row": 50}),
    "The hand is not dead: the stock": lambda: position(GIN, FOUR, phase="dead"),
    "needs opening='offer'": lambda: position(GIN, FOUR, phase="offer"),
    "the pile is one card": lambda: position(OFFER, FOUR, phase="offer", pile="? ?"),
    "non-dealer who draws": lambda: position(OFFER, FOUR, phase="first_draw", dealer=0),
    "knock_limit=5": lambda: position(GIN, FOUR, extra={"knock_limit": 5}),
    "doubled=True": lambda: position(GIN, FOUR, extra={"doubled": True}),
    "needs last_discard_knock": lambda: with_stock(2, GIN, FOUR, phase="last_discard"),
    "at 2 stock cards": lambda: position(
        rk.Gin(last_discard_knock=True), FOUR, phase="last_discard"
    ),
    "needs showdown='manual'": lambda: position(GIN, FOUR, phase="knocker_melds"),
    "only in a manual": lambda: position(GIN, "As 2s 3s 9d Td Jd 4h", table=[SEVENS], phase="draw"),
    "knocker has 73 deadwood": lambda: position(MANUAL, JUNK_73, phase="knocker_melds"),
    "knocker has 39 deadwood": lambda: defending(MANUAL, "As 2s 3s 9d Td Jd 4h", JUNK_73, SEVENS),
    "Nothing may be laid off": lambda: defending(
        rk.Gin(showdown="manual", hand_size=3),
        "",
        "2c 3d",
        rk.TableMeld("7c 7d 7h 7s", 0, [0, 0, 0, 1]),
    ),
    "cannot have knocked with 73": lambda: position(GIN, JUNK_73, phase="over"),
    "cannot have gone gin": lambda: position(rk.StraightGin(), FOUR, phase="over"),
    "turns=3": lambda: position(rk.StraightGin(), FOUR, extra={"turns": 3}),
    "needs at least 10": lambda: position(BOAT, NINE_MELDED),
    "needs at least 12": lambda: position(BOAT, ELEVEN, taken="Kc", phase="discard"),
    "taken cannot have 0 cards": lambda: position(BOAT, ELEVEN, phase="second_card"),
    "cannot have 11 turnovers": lambda: position(BOAT, FOUR, extra={"turnovers_left": 11}),
    "would be dead": lambda: with_stock(0, rk.BoatHouseRum(turnovers=0), FOUR),
    "no card left to draw": lambda: position(BOAT, "? " * 26, "? " * 26, pile="", phase="draw"),
    "a turnover left": lambda: with_stock(0, BOAT, FOUR, phase="dead"),
    "cannot have gone out": lambda: position(BOAT, FOUR, phase="over"),
    "never reach the table": lambda: position(BOAT, JUNK_73, table=[SEVENS]),
}


@pytest.mark.parametrize("reason", IMPOSSIBLE)
def test_an_impossible_position_is_refused_with_the_reason(reason):
    with pytest.raises(rk.SetupError, match=reason):
        IMPOSSIBLE[reason]()


@pytest.mark.parametrize("rules", [GIN, rk.StraightGin(), rk.BoatHouseRum(players=3)])
def test_nobody_has_dropped_in_a_game_that_has_no_drop(rules):
    hands = ["? " * rules.hand_size] * rules.players
    with pytest.raises(rk.SetupError, match="Nobody drops"):
        rk.GameState.from_position(rules, hands=hands, pile="Kd", dropped=[1])
