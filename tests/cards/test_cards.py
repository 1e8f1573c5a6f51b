import copy
import itertools
import operator
import pickle
import random

import numpy as np
import pytest
from hypothesis import given

import rummykit as rk
from rummykit.testing import hands
from tests import oracle


def test_the_deck_is_clubs_diamonds_hearts_spades_each_ace_to_king():
    assert [str(card) for card in rk.DECK] == oracle.PACK
    assert [card.index for card in rk.DECK] == list(range(52))
    assert sorted(rk.shuffled(1)) == list(rk.DECK)


def test_a_card_is_made_from_a_rank_and_a_suit():
    card = rk.Card(rk.Rank.QUEEN, rk.Suit.SPADES)
    assert (str(card), card.label, card.rank, card.suit) == ("Qs", "Q♠", 12, "spades")


VALUES = [
    rk.Card("Th"),
    rk.Hand("7h Ks"),
    rk.Hand(),
    rk.JOKER,
    rk.Hand("7h 7h Jk"),
    rk.Discard("Jk"),
    rk.Meld("Ks As 2s"),
    rk.MeldRules(runs="wrap"),
    rk.arrange("5h 2c Kc Kd Ks", onto=["6h 7h 8h"]),
    rk.TableMeld("7h 8h 9h", 1),
    rk.Draw(),
    rk.Discard("7h"),
    rk.Knock(),
    rk.GoOut("2c"),
    rk.LayMeld("7h 8h 9h"),
    rk.LayOff("6h", "7h 8h 9h"),
    rk.Gin.classic(),
    rk.BoatHouseRum(target=None),
    rk.GameState.deal(rk.StraightGin(), seed=1).apply("take"),
]


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_a_value_is_frozen_and_comes_back_from_its_repr_and_its_pickle(value):
    for twin in eval(repr(value), vars(rk)), pickle.loads(pickle.dumps(value)), copy.copy(value):
        assert twin == value
        assert hash(twin) == hash(value)
    assert value != str(value)
    for name in "card", "turn", "_mask", "anything":
        with pytest.raises(AttributeError):
            setattr(value, name, 1)
        with pytest.raises(AttributeError):
            delattr(value, name)


@pytest.mark.parametrize("other", ["7h 8h 9h", frozenset(rk.Hand("7h 8h 9h")), rk.Meld("7h 8h 9h")])
def test_a_hand_equals_only_a_hand(other):
    assert rk.Hand("7h 8h 9h") != other
    assert other != rk.Hand("7h 8h 9h")


@given(hands(max_size=30), hands(max_size=30))
def test_a_hand_behaves_as_a_frozenset(first, second):
    for a, b in (first, second), (first, first), (first & second, first):
        plain = frozenset(a), frozenset(b)
        for combine in operator.or_, operator.and_, operator.sub, operator.xor:
            assert set(combine(a, b)) == set(combine(str(a), b)) == combine(*plain)
        for compare in operator.le, operator.lt, operator.ge, operator.gt:
            assert compare(a, b) == compare(a, str(b)) == compare(*plain)
        assert a.isdisjoint(b) == plain[0].isdisjoint(plain[1])
        assert (len(a), bool(a), list(a)) == (len(plain[0]), bool(plain[0]), sorted(plain[0]))
        assert [card in a for card in rk.DECK] == [card in plain[0] for card in rk.DECK]


def test_only_cards_are_in_a_hand():
    assert "10♥" in rk.Hand("Th")
    assert 35 not in rk.Hand("Th")


@pytest.mark.parametrize("given", [None, 7, 1.5, b"7h", [7], [None], [["7h"]]])
def test_something_that_is_not_cards_is_refused(given):
    with pytest.raises(rk.NotationError, match=r"is not (a card|cards)"):
        rk.Hand(given)


@pytest.mark.parametrize("given", [(7,), (None,), ("7", "x"), (rk.Rank.ACE,), ("",), ("7h 8h",)])
def test_something_that_is_not_one_card_is_refused(given):
    with pytest.raises(rk.NotationError):
        rk.Card(*given)


@pytest.mark.parametrize("rank", ["A", "K"])
def test_another_librarys_card_is_in_a_hand_at_either_end_of_the_pack(rank):
    hand = rk.Hand("Ac Ks")
    assert ((rank, "clubs") in hand, (rank, "spades") in hand) == (rank == "A", rank == "K")


def test_an_endless_supply_of_cards_is_refused():
    with pytest.raises(rk.NotationError, match="more than 8 times"):
        rk.Hand(itertools.cycle(rk.DECK))


def test_the_deal_for_a_seed_never_changes():
    # Worked out apart from the library, in another language, from the documented recipe.
    assert " ".join(map(str, rk.shuffled(7))) == (
        "2d 7c Qs Qc Jh 6s 4h 8d Th 6h Qd 8c Ac 5h 7h 3h Kh 4s 5d 2h 7s Ts Td 9d 8h 4d "
        "Js 3s 6c Kc 7d 3c 2c Ad Ah 4c 2s As 9h Ks Tc 9c 5c Jc 3d 6d 8s Kd Qh 5s 9s Jd"
    )


def test_a_numpy_seed_deals_as_the_same_int():
    assert rk.shuffled(np.int64(7)) == rk.shuffled(7) != rk.shuffled(-7)


def test_without_a_seed_each_shuffle_is_new_and_the_global_generator_is_left_alone():
    random.seed(1)
    before, first = random.getstate(), rk.shuffled()
    assert random.getstate() == before
    assert rk.shuffled() != first


def test_each_card_is_equally_likely_in_each_place():
    counts = np.zeros((52, 52))
    for seed in range(5200):
        counts[range(52), [card.index for card in rk.shuffled(seed)]] += 1
    chi_squared = ((counts - 100) ** 2 / 100).sum()
    assert abs(chi_squared - 52 * 51) < 4 * 74  # Its mean and its standard deviation.


@pytest.mark.parametrize(
    "seed", [True, 1.0, "7", np.array([1, 2]), pytest.param(10**5000, id="huge")]
)
def test_a_seed_is_a_whole_number(seed):
    with pytest.raises(rk.SetupError, match="seed must be a whole number"):
        rk.shuffled(seed)
