"""The joker, and hands that hold a card more than once."""

import operator
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rummykit as rk
from tests import oracle

NAMES = [*oracle.PACK, "Jk"]
# The ends of each plane, where a carry would show, and a pair of neighbours.
EDGES = ["Ac", "7h", "8h", "Ks", "Jk"]
counters = st.dictionaries(st.sampled_from(EDGES), st.integers(1, 4)).map(Counter)


def counted(hand):
    return Counter(map(str, hand))


def test_the_joker_is_a_card_that_sorts_last_and_is_not_in_the_deck():
    assert (str(rk.JOKER), rk.JOKER.index, type(rk.JOKER)) == ("Jk", 52, rk.Card)
    assert sorted([rk.JOKER, *rk.DECK])[-1] is rk.JOKER
    assert [card for card in (*rk.DECK, rk.JOKER) if card.is_joker] == [rk.JOKER]


@pytest.mark.parametrize("name", ["rank", "suit"])
def test_the_joker_has_no_rank_or_suit(name):
    with pytest.raises(rk.SetupError, match=f"no {name}: check card.is_joker"):
        getattr(rk.JOKER, name)


@given(counters, counters)
def test_a_hand_behaves_as_a_counter(first, second):
    a, b = rk.Hand(list(first.elements())), rk.Hand(second)
    for combine in operator.add, operator.sub, operator.or_, operator.and_:
        expected = combine(first, second)
        assert combine(a, b) == combine(str(a), b) == rk.Hand(expected)
        assert counted(combine(a, list(b))) == expected
    assert counted(a ^ b) == (first - second) + (second - first)
    for compare in operator.le, operator.lt, operator.ge, operator.gt, operator.eq:
        assert compare(a, b) == compare(first, second)
    assert a.isdisjoint(b) == first.keys().isdisjoint(second)
    assert len(a) == first.total()
    assert [str(card) for card in a] == sorted(first.elements(), key=NAMES.index)
    assert [(a.count(name), name in a) for name in EDGES] == [
        (first[name], name in first) for name in EDGES
    ]


@pytest.mark.parametrize("name", EDGES)
def test_a_hand_holds_up_to_eight_copies(name):
    full = rk.Hand([name] * 8)
    assert (len(full), full.count(name)) == (8, 8)
    with pytest.raises(rk.NotationError, match=f"{rk.Card(name).label} is given more than 8 times"):
        full + name


def test_a_list_that_a_hand_is_added_to_stays_a_list():
    cards = [rk.Card("Ks")]
    cards += rk.Hand("2c")
    assert cards == [rk.Card("Ks"), rk.Card("2c")]


def test_a_move_is_listed_once_however_many_copies_are_held():
    moves = rk.Discard.each("Jk 7h 7h Jk 2c 2c", without="2c")
    assert [str(move) for move in moves] == ["discard 7h", "discard Jk"]


def test_a_knock_with_a_joker_is_not_a_bare_knock():
    assert (rk.Knock("Jk").card, rk.Knock().card) == (rk.JOKER, None)


@pytest.mark.parametrize(
    "count",
    [
        rk.deadwood,
        rk.arrange,
        rk.rank_discards,
        rk.helpful_draws,
        lambda cards: rk.deadwood(cards, rk.StraightGin()),
        lambda cards: list(rk.arrangements(cards)),
        lambda cards: rk.MeldRules().discards_within(cards, 10),
        rk.MeldRules().value,
        rk.MeldRules().melds,
        rk.MeldRules().melds_completely,
    ],
)
@pytest.mark.parametrize("form", [str, str.split, rk.Hand])
def test_one_pack_has_no_copies_and_no_jokers(count, form):
    with pytest.raises(rk.NotationError, match="7♥ is given twice: there is one pack"):
        count(form("7h 7h 9h"))
    with pytest.raises(rk.NotationError, match=r"Joker .* the pack has no jokers"):
        count(form("7h Jk"))
    with pytest.raises(rk.NotationError, match="A♣ is given twice"):  # The lowest bit of a copy.
        count(form("Ac Ac"))
