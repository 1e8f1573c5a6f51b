"""Cards as other programs hold them."""

import enum
import itertools
import random
import sqlite3
from collections import Counter, namedtuple
from types import MappingProxyType, SimpleNamespace

import numpy as np
import pandas as pd
import pokerkit
import pyarrow as pa
import pydealer
import pytest
from rlcard.games.base import Card as RLCard

import rummykit as rk
from tests import oracle
from tests.support import position

Pair = namedtuple("Pair", "rank suit")
Scored = namedtuple("Scored", "suit rank value")
FromZero = enum.IntEnum("FromZero", "TWO THREE QUEEN", start=0)
Suits = enum.IntEnum("Suits", "SPADES HEARTS")


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("9D,0D,KH", "9d Td Kh"),
        ("0s0h", "Th Ts"),
        ("2◇ 3◆ 4◊ 5❤️ 6☘", "6c 2d 3d 4d 5h"),
        ("QueenOfHearts 10ofClubs", "Tc Qh"),
        ("NINE OF SPADES (9s), TEN OF HEARTS (Th)", "Th 9s"),
        ("9s (nine of spades)", "9s"),
        ("9♠ [9s]", "9s"),
        ("7h 8h (9h)", "7h 8h 9h"),
    ],
)
def test_other_spellings_are_read(text, cards):
    assert str(rk.Hand(text)) == cards


@pytest.mark.parametrize(
    "text", ["1 0h", "20h", "00h", "9s (9s)", "(9s)(9♠)", "9s, nine of spades"]
)
def test_a_near_miss_of_those_spellings_is_refused(text):
    with pytest.raises(rk.NotationError):
        rk.deadwood(text)


@pytest.mark.parametrize(
    "card",
    [
        ("queen", "hearts"),
        ["Q", "♥"],
        ("H", "q"),
        (rk.Rank.QUEEN, "h"),
        (FromZero.QUEEN, Suits.HEARTS),
        Pair("Q", "H"),
        Scored("hearts", "Queen", 10),
        {"Rank": "Q", "Suit": "Hearts"},
        {"code": "QH", "value": "QUEEN", "suit": "HEARTS", "image": "QH.png"},
        SimpleNamespace(face="queen", suit="hearts", value=10),
        pd.Series({"rank": "Q", "suit": "h"}),
        *pd.DataFrame({"rank": ["Q"], "suit": ["h"]}).itertuples(),
    ],
    ids=lambda card: type(card).__name__,
)
def test_a_rank_and_a_suit_are_a_card_wherever_one_is_expected(card):
    queen = rk.Card("Qh")
    assert (rk.Card(card), rk.Hand(card), rk.Discard(card).card) == (queen, rk.Hand("Qh"), queen)
    assert rk.deadwood([card, "Jh", rk.Card("Kh"), "2c"]) == 2
    assert (card in rk.Hand("Qh"), card in rk.Hand("Qs")) == (True, False)


def test_a_number_is_a_rank_only_if_it_is_printed_on_the_card():
    assert (rk.Card(2, "c"), rk.Card(np.int8(10), "s")) == (rk.Card("2c"), rk.Card("Ts"))
    for number in 0, 1, 11, 13, 14:
        with pytest.raises(rk.NotationError, match="number the ranks differently"):
            rk.Card(number, "hearts")


def test_a_database_row_is_a_card():
    database = sqlite3.connect(":memory:")
    database.row_factory = sqlite3.Row
    rows = database.execute("select 1 as id, 'K' as rank, 'clubs' as suit").fetchall()
    database.close()
    assert rk.Hand(rows) == rk.Hand("Kc")


def test_every_card_of_three_other_libraries_is_read():
    for card in pydealer.Deck():
        assert rk.Card(card).label[:-1] == card.abbrev[:-1]
        assert rk.Card(card).suit == card.suit.lower()
    for text in oracle.PACK:
        (poker,) = pokerkit.Card.parse(text)
        read = [poker, str(poker), RLCard(text[1].upper(), text[0])]
        assert [str(rk.Card(card)) for card in read] == [text] * 3
    assert rk.Hand(pydealer.Deck()) == rk.Hand(pokerkit.Deck.STANDARD) == rk.Hand(rk.DECK)


@pytest.mark.parametrize(
    "joker",
    [
        RLCard("BJ", ""),
        RLCard("RJ", ""),
        pydealer.Card("Joker", None),
        {"code": "X1", "value": "JOKER", "suit": "BLACK"},
        {"rank": "joker"},
        Pair(0, "joker"),
        Pair(enum.Enum("Rank", {"JOKER": "*"}).JOKER, None),
    ],
)
def test_another_librarys_joker_is_the_joker(joker):
    assert (rk.Card(joker), rk.Hand([joker, "7h", joker])) == (rk.JOKER, rk.Hand("7h Jk Jk"))
    assert (joker in rk.Hand("Jk"), joker in rk.Hand(rk.DECK)) == (True, False)


def test_pokerkits_unknown_card_is_one_blank():
    pile = list(pokerkit.Card.parse("??Qd"))
    assert len(position(rk.Gin(), "? " * 10, pile=pile).pile) == 2
    with pytest.raises(rk.NotationError, match="only in from_position"):
        rk.Hand(pile)


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ([4, 40], r"number cards differently.*Hand\.from_indices"),
        (np.array([4, 40]), r"Hand\.from_indices"),
        (np.array([True, False]), r"Hand\.from_flags"),
        (pd.DataFrame({"rank": ["Q"], "suit": ["h"]}), r"pass table\.itertuples\(\)"),
        ([range(3)], "it has no rank and suit.*Convert it to text"),
        (print, "give text such as"),
        ([("Q", 2)], "is not a card"),
        ([{"rank": "Q", "suit": 2}], "number the suits differently"),
        ([{"name": "King", "value": 10, "suit": "h"}], "its rank or its points"),
        ([{"code": "KH", "value": "QUEEN", "suit": "HEARTS"}], "its code is not Qh"),
        ([Pair("Q", "cups")], "'cups' is not a suit"),
        ([Pair("page", "h")], "'page' is not a rank"),
        ([RLCard("BJ", "")], "no jokers"),
        ([pydealer.Card("Joker", None)], "no jokers"),
        ([("Q", "h"), "Qh"], "given twice"),
        ([rk.Card("Ks")] * 2, "given twice"),
        (["Ac", "AC"], "given twice"),
        (itertools.repeat(""), "more than 100,000 items"),
    ],
)
def test_what_would_need_a_guess_is_refused_with_its_cause(given, says):
    with pytest.raises(rk.NotationError, match=says):
        rk.deadwood(given)


def test_a_long_list_is_read_to_its_end():
    assert rk.Hand(["2c", *[""] * 5000, "3c"]) == rk.Hand("2c 3c")


def test_a_collection_with_a_rank_and_a_suit_of_its_own_is_still_its_cards():
    class Run(list):
        rank, suit = "4", "hearts"

    assert len(rk.Hand(Run(["4h", "5h", "6h"]))) == 3


@pytest.mark.parametrize(
    "given",
    [
        {"Kh": True, "Qs": False},
        {"Kh": 1, "Qs": 1},
        {"Kh": "mine", "Qs": "theirs"},
        MappingProxyType({rk.Card("Kh"): 2}),
        pd.DataFrame({"Kh": [True], "Qs": [False]}),
        pa.table({"Kh": [1], "Qs": [0]}),
    ],
    ids=lambda given: type(given).__name__,
)
def test_a_mapping_or_a_table_is_not_read_as_its_keys(given):
    for read in rk.deadwood, rk.Hand, rk.Meld, rk.Hand("Kh").isdisjoint:
        with pytest.raises(rk.NotationError, match=r"Hand\.from_flags"):
            read(given)


def test_a_counter_is_read_by_its_counts():
    assert rk.deadwood(Counter(Kh=1, Qs=0)) == 10
    assert rk.Hand(Counter({"7h": np.int8(2), rk.JOKER: 3, "2c": 0})) == rk.Hand("7h 7h Jk Jk Jk")


@pytest.mark.parametrize(
    ("count", "says"), [(-1, "0 or more"), (0.5, "whole"), (2, "twice"), (10**30, "more than 8")]
)
def test_a_count_that_cannot_be_held_is_refused(count, says):
    with pytest.raises(rk.NotationError, match=says):
        rk.deadwood(Counter(Kh=count))


@pytest.mark.parametrize("pile", ["??", "????", "?? Qd", "Kc??", ["Kc", "??"], "\uff1f\uff1f Qd"])
def test_a_pair_of_question_marks_could_be_one_card_or_two(pile):
    with pytest.raises(rk.NotationError, match=r"PokerKit.*'\? \?' for two"):
        position(rk.Gin(), "? " * 10, pile=pile)


def test_each_other_question_mark_is_a_card():
    assert len(position(rk.Gin(), "?" * 10, pile="? ??? Kc").pile) == 5
    with pytest.raises(rk.SetupError, match="20"):  # As PokerKit would write ten.
        position(rk.Gin(), "??" * 10)


def test_indexes_and_flags_in_any_container_are_the_cards_of_the_deck():
    rng = random.Random(1)
    for size in range(53):
        indexes = rng.sample(range(52), size)
        flags = [index in indexes for index in range(52)]
        by_card = dict(rng.sample(list(zip(oracle.PACK, flags, strict=True)), 52))
        hands = [
            *map(rk.Hand.from_indices, [indexes, iter(indexes), [*map(np.uint8, indexes)]]),
            *map(rk.Hand.from_flags, [flags, np.float32(flags), pd.Series(flags)]),
            *map(rk.Hand.from_flags, [by_card, pd.Series(by_card)]),
            rk.Hand([rk.DECK[index] for index in indexes]),
            rk.Hand([oracle.PACK[index] for index in indexes]),
        ]
        assert {str(hand) for hand in hands} == {" ".join(oracle.PACK[n] for n in sorted(indexes))}
        assert {type(hand) for hand in hands} == {rk.Hand}


@pytest.mark.parametrize(
    "indexes",
    [
        [53],
        [-1],
        [-60],
        [5, True],
        [False],
        [3.0],
        ["3"],
        [None],
        [10**30],
        [np.arange(2)],
        "12",
        3,
    ],
    ids=repr,
)
def test_only_a_whole_number_from_0_to_52_is_an_index(indexes):
    with pytest.raises(rk.NotationError, match=r"from 0 to 52|a list of numbers"):
        rk.Hand.from_indices(indexes)


@pytest.mark.parametrize("indexes", [[7, 7], [51, 51, 0], [*range(53), 0], [52, 52, 3]], ids=len)
def test_a_repeated_index_is_a_copy(indexes):
    assert [card.index for card in rk.Hand.from_indices(indexes)] == sorted(indexes)


@pytest.mark.parametrize("indexes", [itertools.repeat(3), [0] * 42 + [1] * 10])
def test_flags_or_an_endless_list_do_not_pass_for_indexes(indexes):
    with pytest.raises(rk.NotationError, match="more than 8 times"):
        rk.Hand.from_indices(indexes)


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        ([1] * 51, "needs 52 items.*not 51"),
        (itertools.repeat(0), "needs 52 items"),
        ([0.5] + [0] * 51, "flag of Ac must be 0, 1 or a bool"),
        ({"As": "0"}, "flag of As"),
        ({"As": np.nan}, "flag of As"),
        (Counter(["As", "As"]), "give Hand a Counter"),
        ({"Th": 1, "10h": 0}, "given twice"),
        ({52: 1}, r"0 to 51, not as \[52\]"),
        ({"3": 1, "4c": 1}, "given twice"),
        (pd.Series([1] * 51), "needs 52 items.*not 51"),
        (next(pd.DataFrame([[0] * 52], columns=oracle.PACK[::-1]).itertuples(False)), "lost their"),
        (
            next(pd.DataFrame([[0] * 52], columns=sorted(map(str, range(52)))).itertuples(False)),
            "lost",
        ),
        ({"card_3": 1, "card_9": 1}, "not as .'card_3'"),
        (pd.DataFrame({"Kh": [1], "Qs": [0]}), "one row, not a table"),
        (pa.table({"Kh": [1], "Qs": [0]}), "one row, not a table"),
        ({0, 1}, "not a set"),
    ],
)
def test_bad_flags_are_refused_with_the_cause(flags, says):
    with pytest.raises(rk.NotationError, match=says):
        rk.Hand.from_flags(flags)


@pytest.mark.parametrize("label", [int, str, oracle.PACK.__getitem__])
def test_flags_are_read_by_their_labels(label):
    flags = {label(index): int(index in (0, 14, 50)) for index in range(51, -1, -1)}
    frame = pd.DataFrame([flags])
    rows = [flags, frame.iloc[0], frame.iloc[0].nlargest(3), frame.to_records(index=False)[0]]
    rows.append(pa.scalar({str(key): flag for key, flag in flags.items()}))
    assert {rk.Hand.from_flags(row) for row in rows} == {rk.Hand("Ac 2d Qs")}


def test_a_row_that_kept_some_labels_is_read_if_those_are_in_the_order_of_the_deck():
    frame = pd.DataFrame([[1, 1] + [0] * 50], columns=oracle.PACK)
    assert rk.Hand.from_flags(next(frame.itertuples(index=False))) == rk.Hand("Ac 2c")


def test_a_tables_labels_do_not_pass_for_indexes():
    with pytest.raises(rk.NotationError, match="a list of numbers"):
        rk.Hand.from_indices(pd.DataFrame([[20, 30, 40]]))


def test_a_bare_card_is_a_discard_only_when_it_is_time_for_one():
    start = rk.GameState.deal(rk.Gin(), deck=rk.DECK)
    drawn = start.apply("draw")
    assert drawn.apply("jack of clubs") == drawn.apply("J♣") == drawn.apply("discard Jc")
    assert drawn.why_illegal("Ks").rule == "play.card-held"
    for state, text in (start, "8d"), (start, "Jc"), (drawn, "Jc Kc"):
        assert isinstance(state.why_illegal(text), rk.NotationError)
