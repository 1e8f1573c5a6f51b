"""What a meld's wild cards stand for: in text, in moves, on the table and in plain data."""

import itertools
import pickle

import jsonschema
import pytest

import rummykit as rk
from rummykit._hand.table_meld import with_card, with_swap

KING = rk.Rank.KING


@pytest.mark.parametrize(
    ("given", "meld"),
    [
        ("9h Jk=8h 7h", "7h Jk=8h 9h"),
        ("5s=Jc 9c Tc", "9c Tc 5s=Jc"),
        ("Jk=K Kd Kc", "Kc Kd Jk=K"),
        ("7♥, Joker = 8 ♥, 9♥", "7h Jk=8h 9h"),
        ("7h 🃏=eight of hearts 9h", "7h Jk=8h 9h"),
        (["7h", "joker=8h", rk.Card("9h")], "7h Jk=8h 9h"),
        ("Jk=6 7h 8h", "Jk=6h 7h 8h"),
        ("Kc Kd Jk=Kh", "Kc Kd Jk=K"),
        ("Jk=10 Tc Td", "Tc Td Jk=T"),
        ("Kc 5s=K Jk Kc", "Kc Kc 5s=K Jk=K"),
        ("Qs Qh Qh", "Qh Qh Qs"),
        ("4h 5h=6h 5h", "4h 5h 5h=6h"),
        # A card that stands for itself is natural.
        ("4h 5h=5h 6h", "4h 5h 6h"),
        ("5c=5 5d 5h", "5c 5d 5h"),
        # The other cards leave one reading.
        ("Jk 9h 7h", "7h Jk=8h 9h"),
        (rk.Hand("Jk 9h 7h"), "7h Jk=8h 9h"),
        ("Kc Jk Kd", "Kc Kd Jk=K"),
        ("7h Jk=8h Jk Th", "7h Jk=8h Jk=9h Th"),
        # Its place leaves one, upwards or downwards.
        ("7h 8h Jk", "7h 8h Jk=9h"),
        ("Jk 7h 8h", "Jk=6h 7h 8h"),
        ("8h 7h Jk", "Jk=6h 7h 8h"),
        ("Qh Kh Jk", "Qh Kh Jk=Ah"),
        ("Jk 2h 3h Jk", "Jk=Ah 2h 3h Jk=4h"),
        ("2c 3c 4c 5c 6c 7c 8c 9c Tc Jc Qc Kc Jk", "Jk=Ac 2c 3c 4c 5c 6c 7c 8c 9c Tc Jc Qc Kc"),
    ],
    ids=str,
)
def test_a_meld_says_what_each_wild_stands_for(given, meld):
    read = rk.Meld(given)
    assert str(read) == meld
    assert [str(card) for card in read] == [word[:2] for word in meld.split()]
    twins = rk.Meld(meld), rk.Meld(read.label), pickle.loads(pickle.dumps(read))
    assert set(twins) == {read}


def test_plain_data_says_what_each_wild_stands_for():
    shown = rk.Arrangement(melds=["7h Jk 9h", "Kc Kc 5s=K"], unmatched="2c 2c", deadwood=4)
    data = rk.to_dict(shown)
    assert data["melds"] == [["7h", "Jk=8h", "9h"], ["Kc", "Kc", "5s=K"]]
    assert data["unmatched"] == ["2c", "2c"]
    assert rk.from_dict(data, rk.Arrangement) == shown
    jsonschema.validate(data, rk.json_schema(rk.Arrangement))
    with pytest.raises(rk.RecordError, match="expected one card"):
        rk.from_dict(data | {"melds": [["7h Jk=8h", "9h"]]}, rk.Arrangement)


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ("7h Jk 8h", "write Jk=6h 7h 8h or 7h 8h Jk=9h"),
        (rk.Hand("7h 8h Jk"), "write Jk=6h 7h 8h or 7h 8h Jk=9h"),
        ({"7h", "8h", "Jk"}, "write Jk=6h 7h 8h or 7h 8h Jk=9h"),
        ("Jk 7h Jk", "write 7h Jk=7 Jk=7 or Jk=6h 7h Jk=8h"),
        ("Jk Jk Jk", "one card must stand for itself"),
        ("Jk=7h 5s=8h Jk=9h", "one card must stand for itself"),
        ("9c Tc 5s", "a set is one rank"),
        ("7h 7h 8h 9h", "a set is one rank"),
        ("7h Jk=8d 9h", "7♥ Joker=8♦ 9♥ is not a meld"),
        ("7h 8h Jk=8h 9h", "a set is one rank"),
        ("Kc Kd Jk=Q", "a set is one rank"),
        ("Ad Jk 5d", "a set is one rank"),
        ([*rk.DECK[:13], "Jk"], "a set is one rank"),
        ("7h Jk", "at least three"),
        ("7h 9h Jk=", "does not say what a wild card stands for"),
        ("=8h 7h 9h", "does not say what a wild card stands for"),
        ("7h 9h 5s=Jk", "does not say what a wild card stands for"),
        ("7h 9h Jk=8x", "'8x' is not a card"),
    ],
    ids=lambda it: it if isinstance(it, str) else type(it).__name__,
)
def test_cards_that_are_no_meld_or_several_are_refused(given, says):
    with pytest.raises(rk.NotationError, match=says):
        rk.Meld(given)


def test_every_run_with_any_of_its_cards_wild_is_read_back_in_any_order():
    for first, wild in itertools.product(range(13), itertools.product([0, 1], repeat=3)):
        roles = [f"{'A23456789TJQK'[(first + step) % 13]}s" for step in range(3)]
        words = [
            f"Jk={role}" if is_wild else role for role, is_wild in zip(roles, wild, strict=True)
        ]
        for order in itertools.permutations(words) if sum(wild) < 3 else ():
            assert str(rk.Meld(order)).split() == words


def test_two_readings_of_the_same_cards_are_two_melds():
    low, high = rk.Meld("Jk 7h 8h"), rk.Meld("7h 8h Jk")
    assert low != high
    assert low.cards == high.cards == rk.Hand("7h 8h Jk")


@pytest.mark.parametrize(
    ("meld", "wilds", "is_run", "is_pure"),
    [
        ("7h 8h 9h", (), True, True),
        ("Kc Kc Kd", (), False, False),
        ("9c Tc 5s=Jc", ((rk.Card("5s"), rk.Card("Jc")),), True, False),
        ("Kc Jk=K Jk=K", ((rk.JOKER, KING), (rk.JOKER, KING)), False, False),
    ],
)
def test_a_meld_tells_its_wilds_and_its_kind(meld, wilds, is_run, is_pure):
    meld = rk.Meld(meld)
    assert (meld.wilds, meld.is_run, meld.is_pure) == (wilds, is_run, is_pure)


@pytest.mark.parametrize("read", [rk.Hand, rk.Card, rk.Discard])
def test_only_a_meld_has_equals_signs(read):
    with pytest.raises(rk.NotationError, match="give the cards alone"):
        read("Kh=2")


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("discard the joker", "discard Jk"),
        ("meld 7♥ joker 9♥", "meld 7h Jk=8h 9h"),
        ("lay off Joker=10♥ on 9h 8h 7h", "layoff Jk=Th on 7h 8h 9h"),
        ("layoff 5s=6 on 7h 8h Jk", "layoff 5s=6h on 7h 8h Jk=9h"),
        ("layoff Jk on Kc Kd Ks", "layoff Jk=K on Kc Kd Ks"),
        ("layoff 5s=Kh on Kc Kd Ks", "layoff 5s=K on Kc Kd Ks"),
        ("layoff 6h=6h on 7h 8h 9h", "layoff 6h on 7h 8h 9h"),
    ],
)
def test_a_move_carries_its_wild_cards(text, move):
    read = rk.GameState.deal(rk.Gin(), seed=1).parse_move(text)
    assert str(read) == move
    assert eval(repr(read), vars(rk)) == read


def test_a_joker_laid_off_on_a_run_must_say_which_end():
    with pytest.raises(rk.NotationError, match="write Jk=6h or Jk=Th"):
        rk.LayOff("Jk", "7h 8h 9h")


@pytest.mark.parametrize(
    ("meld", "seats", "in_playing_order"),
    [
        ("Jk 8h 7h Jk", [1, 0, 0, 2], (2, 0, 0, 1)),
        ("Jk Jk=6h 7h 9h", [1, 2, 0, 0], (2, 0, 1, 0)),
        ("Jk Qs Qh Qh", [3, 0, 2, 1], (1, 2, 0, 3)),
    ],
)
def test_each_copy_on_the_table_keeps_the_seat_that_laid_it(meld, seats, in_playing_order):
    assert rk.TableMeld(meld, 0, seats).laid_by == in_playing_order


def test_a_wild_keeps_its_place_as_a_meld_grows_until_it_is_swapped():
    grown = with_card(rk.TableMeld("7h 8h Jk", 0), rk.JOKER, rk.Card("6h"), 1)
    assert grown == rk.TableMeld("Jk=6h 7h 8h Jk=9h", 0, [1, 0, 0, 0])
    swapped = rk.TableMeld("Jk=6h 7h 8h 9h", 0, [1, 0, 0, 2])
    assert with_swap(grown, rk.Card("9h"), 2) == (swapped, rk.JOKER)
    with pytest.raises(rk.SetupError, match=r"No wild card in .* stands for 7♥"):
        with_swap(grown, rk.Card("7h"), 2)
