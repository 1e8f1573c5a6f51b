import io

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rummykit as rk
from rummykit import arrays
from tests import oracle
from tests.properties.test_melds import meld_rules


def dealt(count, size, seed=1, pool=range(52)):
    return np.random.default_rng(seed).permuted(np.tile(pool, (count, 1)), axis=1)[:, :size]


def flags_of(hands):
    flags = np.zeros((len(hands), 52), bool)
    np.put_along_axis(flags, hands, True, axis=1)
    return flags


@given(meld_rules, st.integers(3, 13), st.integers(0, 12), st.integers(0, 52), st.integers(0, 99))
def test_each_row_equals_deadwood(rules, ranks, lowest, size, seed):
    # Hands from a few neighbouring ranks are full of melds that compete for cards.
    pool = [13 * suit + (lowest + rank) % 13 for suit in range(4) for rank in range(ranks)]
    hands = dealt(25, size % (len(pool) + 1), seed, pool)
    expected = [rk.deadwood([rk.DECK[n] for n in hand], rules) for hand in hands]
    assert arrays.deadwood(hands, rules).tolist() == expected
    assert arrays.deadwood(flags_of(hands), rules).tolist() == expected


@pytest.mark.parametrize("runs", oracle.KINDS)
def test_close_hands_equal_the_naive_search(runs):
    hands = dealt(60, 10, pool=[n for n in range(52) if n % 13 in (0, 1, 2, 11, 12)])
    expected = [oracle.deadwood({oracle.PACK[n] for n in h}, oracle.values(), runs) for h in hands]
    assert arrays.deadwood(hands, rk.Gin(runs=runs)).tolist() == expected


def test_the_largest_values_and_the_whole_pack_are_counted():
    dear = rk.MeldRules(values=[1_000_000] * 13)
    apart = [13 * suit + rank for suit in range(4) for rank in range(suit % 2, 13, 2)]
    assert arrays.deadwood([apart], dear).tolist() == [26_000_000]
    assert arrays.deadwood(dealt(2, 52)).tolist() == [0, 0]


@pytest.mark.parametrize(
    "form",
    [
        lambda hands: hands.tolist(),
        lambda hands: np.asfortranarray(hands, np.uint64),
        lambda hands: hands.astype(">i2")[:, ::-1],
        lambda hands: hands.astype(np.int8),
        lambda hands: pd.DataFrame(hands).astype("Int64"),
        lambda hands: np.asfortranarray(flags_of(hands), np.float32),
        lambda hands: pd.DataFrame(flags_of(hands), columns=oracle.PACK).sort_index(axis=1),
        lambda hands: pl.DataFrame(flags_of(hands), oracle.PACK).select(sorted(oracle.PACK)),
    ],
)
def test_any_kind_of_table_is_read(form):
    hands = dealt(200, 10)
    expected = [rk.deadwood([rk.DECK[n] for n in hand]) for hand in hands]
    assert arrays.deadwood(form(hands)).tolist() == expected


def test_no_hands_and_no_cards_are_fine():
    assert arrays.deadwood([]).shape == arrays.deadwood(np.zeros((0, 10), int)).shape == (0,)
    assert arrays.deadwood([[], []]).tolist() == [0, 0]


def test_rows_keep_their_places_across_batches():
    hands = dealt(700, 10)
    assert (
        arrays.deadwood(np.tile(hands, (50, 1))).reshape(50, -1) == arrays.deadwood(hands)
    ).all()


@pytest.mark.parametrize(
    ("row", "says"),
    [
        ([0, 1, 52], "Row 20000: .* the pack has no jokers"),
        ([0, 1, -1], "Row 20000: .* not -1"),
        ([7, 1, 7], "Row 20000: 8♣ is given twice"),
        ([0, 1, 2.5], "Row 20000 is .*must be integers"),
        ([0, 1, np.nan], "Row 20000 is .*must be integers"),
        ([0, 1, None], "Row 20000: .* not None"),
        ([0, 1], "Row 20000 has 2 items, but row 0 has 3"),
    ],
)
def test_a_bad_row_of_indexes_is_named(row, says):
    with pytest.raises(rk.NotationError, match=says):
        arrays.deadwood([[3, 4, 5]] * 20_000 + [row])


def test_columns_named_for_cards_hold_flags_and_columns_named_c2_and_so_on_hold_indexes():
    assert arrays.deadwood(pd.DataFrame({"Kc": [1], "2d": [0]})).tolist() == [10]
    assert arrays.deadwood(pd.DataFrame({"c2": [1], "c3": [0]})).tolist() == [2 + 1]


@pytest.mark.parametrize("flag", [2, -1, 0.5, np.nan])
@pytest.mark.parametrize("row", [0, 2])
def test_a_bad_flag_is_named(flag, row):
    flags = np.zeros((3, 52), type(flag))
    flags[row, 51] = flag
    with pytest.raises(rk.NotationError, match=f"Row {row}: .*(K♠|Ks)"):
        arrays.deadwood(flags)


@pytest.mark.parametrize(
    ("hands", "says"),
    [
        ([1, 2, 3], r"shape \(3,\).*write \[hand\]"),
        (np.zeros((2, 4, 13)), r"shape \(2, 4, 13\)"),
        ([["As", "2s"]], "Row 0 is .*must be integers"),
        ([[1.0, 2.0]], "of type float64"),
        (np.ones((1, 51), bool), "52 flags"),
        (np.ma.masked_equal([[1, 2], [3, 9]], 9), "Row 1 has a masked item"),
        (pd.DataFrame(np.eye(52), columns=["id", *oracle.PACK[1:]]), r"not as \['id'\]"),
        (pd.DataFrame(np.eye(52), columns=range(52, 0, -1)), r"not as \[52\]"),
        (pd.DataFrame(np.eye(52), columns=range(1, 53)).add_prefix("V"), r"not as \['V1', "),
        (pd.DataFrame(np.eye(52), columns=[f"{n}th" for n in range(52)]), "list or an array"),
        (list(pd.DataFrame(np.eye(52)).itertuples(index=False)), "lost their labels"),
        ([pd.Series({"Kh": 1, "Qs": 0}), [0, 1]], "no labels needs 52"),
        (pd.DataFrame(np.eye(53), columns=["Unnamed: 0", *map(str, range(52))]), "Unnamed"),
        (pd.DataFrame({"Ks": [1], "Qh": [0], "51": [0]}), "K♠ is given twice"),
        (pd.DataFrame([{5: 1, 9: 1}, {7: 1}]), "Row 0: The flag of 8c .* not nan"),
        (pd.DataFrame(np.eye(53), columns=["id", *oracle.PACK]), r"not as \['id'\]"),
        ([rk.Hand("As 2s")], "give each card.index"),
    ],
)
def test_a_wrong_shape_or_type_is_refused(hands, says):
    with pytest.raises(rk.NotationError, match=says):
        arrays.deadwood(hands)


def test_columns_that_name_no_card_hold_indexes():
    assert arrays.deadwood(pd.DataFrame([[0, 1, 51]], columns=["c1", "c2", "c3"])).tolist() == [13]
    assert arrays.deadwood(pd.DataFrame([[0, 1, 51]]).add_prefix("card_")).tolist() == [13]
    assert arrays.deadwood(pd.DataFrame([[9, 0, 1, 51]]).iloc[:, 1:]).tolist() == [13]


@pytest.mark.parametrize("name", ["card_{0}", "c{0}", "flag {0:02}", "has_{1}", "card.{1}"])
def test_columns_that_were_sorted_as_text_are_read_by_their_labels(name):
    hands = dealt(5, 10)
    columns = [name.format(*pair) for pair in enumerate(oracle.PACK)]
    frame = pd.DataFrame(flags_of(hands), columns=columns).sort_index(axis=1)
    expected = [rk.Hand([oracle.PACK[n] for n in hand]) for hand in hands]
    forms = [[row for _, row in frame.iterrows()], frame.to_dict("records")]
    if columns[0].isidentifier():
        forms.append(list(frame.itertuples(index=False)))
    for rows in forms:
        assert [rk.Hand.from_flags(row) for row in rows] == expected
    for table in frame, forms[0], *forms[2:]:
        assert arrays.deadwood(table).tolist() == [rk.deadwood(hand) for hand in expected]


@pytest.mark.parametrize("prefix", ["", "has_"])
def test_two_labelled_flags_do_not_pass_for_indexes(prefix):
    row = pd.Series({"Kh": 1, "5s": 0}).add_prefix(prefix)
    assert arrays.deadwood([row]).tolist() == arrays.deadwood(pd.DataFrame([row])).tolist() == [10]


def through_csv(frame):
    return io.BytesIO(frame.to_csv(index=False).encode())


@pytest.mark.parametrize("count", [3, 200])  # Three hands leave most cards with no column.
@pytest.mark.parametrize("label", [int, np.int8, float, oracle.PACK.__getitem__])
@pytest.mark.parametrize(
    "form",
    [
        lambda frame: frame,
        lambda frame: frame.astype(bool),
        lambda frame: pd.read_csv(through_csv(frame)),
        lambda frame: pl.read_csv(through_csv(frame)),
        lambda frame: pa.table({str(label): frame[label] for label in frame}),
    ],
)
def test_flags_are_read_by_their_labels(form, label, count):
    hands = dealt(count, 10).tolist()
    frame = pd.DataFrame([{label(n): 1 for n in hand} for hand in hands]).fillna(0)
    expected = [rk.deadwood([rk.DECK[n] for n in hand]) for hand in hands]
    assert arrays.deadwood(form(frame)).tolist() == expected


def test_each_row_of_a_list_is_read_by_its_own_labels():
    hands = dealt(20, 10)
    rows = [pd.Series(row).sample(frac=1, random_state=n) for n, row in enumerate(flags_of(hands))]
    assert arrays.deadwood(rows).tolist() == arrays.deadwood(hands).tolist()


@pytest.mark.parametrize(
    "rules",
    [
        rk.IndianRummy(),
        rk.GameState.deal(rk.IndianRummy(), seed=1).view(0),
        rk.IndianRummy().with_cut("5d"),
        rk.MeldRules(wild_rank="2"),
        rk.MeldRules(shortest_run=4),
        rk.MeldRules(needs=["run"]),
    ],
)
def test_rules_that_the_tables_cannot_count_by_are_refused(rules):
    with pytest.raises(rk.SetupError, match="only games of one pack"):
        arrays.deadwood([[0, 1, 2]], rules)
