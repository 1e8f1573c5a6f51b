"""The solver under every option together, against the oracle that tries subsets."""

import random
from collections import Counter
from itertools import combinations, permutations, product

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rummykit as rk
from rummykit._melds import wild_kernel
from tests import wild_oracle as oracle
from tests.melds.wild_support import check_solver, rules_of
from tests.oracle import KINDS


def cases(most_cards, most_wilds, fewest_cards=0):
    """Draw a table and a hand that is likely to meld. A seed does it far faster than a strategy."""

    def case(seed, size, wilds):
        rng = random.Random(seed)
        table = oracle.any_table(rng)
        return oracle.close_hand(rng, table, most_cards - size, wilds), table

    sizes = st.integers(0, most_cards - fewest_cards)
    return st.builds(case, st.integers(0, 2**32), sizes, st.integers(0, most_wilds))


def without(hand, cards):
    return list((Counter(hand) - Counter(cards)).elements())


def every_reading(hand, table):
    groups = {tuple(sorted(hand[at] for at in meld)) for meld in oracle.groups(hand, table)}
    return {text for group in groups for text in oracle.readings(group, table)}


def cards_of(*texts):
    return [word[:2] for text in texts for word in text.split()]


@settings(max_examples=300)
@given(cases(10, 5, fewest_cards=4), st.booleans())
def test_the_best_arrangement_equals_the_naive_search(case, remembering):
    with pytest.MonkeyPatch.context() as patch:
        if remembering and not rk.is_compiled():  # So small a hand would never need its memory.
            patch.setattr(wild_kernel, "_SHORT_SEARCH", 0)
        check_solver(*case)


@given(cases(18, 3, fewest_cards=12), st.permutations("cdhs"), st.randoms(use_true_random=False))
def test_neither_order_nor_swapping_the_suits_matters(case, suits, rng):
    hand, table = case
    rules = rules_of(table)
    shown = rk.arrange(hand, rules)
    oracle.check_arrangement(shown, hand, table)
    assert rk.arrange(rng.sample(hand, len(hand)), rules) == shown
    other = rk.arrange(" ".join(hand).translate(str.maketrans("cdhs", "".join(suits))), rules)
    assert (other.deadwood, other.missing) == (shown.deadwood, shown.missing)


@given(st.integers(0, 2**32), st.integers(0, 32), st.sampled_from(KINDS))
def test_with_no_wilds_copies_or_needs_both_kernels_agree(seed, size, runs):
    hand, one_pack = rk.shuffled(seed)[:size], rk.MeldRules(values=oracle.JUMBLED, runs=runs)
    two_packs = attrs.evolve(one_pack, packs=2, jokers=2)
    assert rk.deadwood(hand, two_packs) == rk.deadwood(hand, one_pack)
    assert two_packs.melds(hand) == one_pack.melds(hand)


@given(cases(8, 3, fewest_cards=4), st.sampled_from([0, 0, 5, 20]))
def test_discards_equal_the_naive_search(case, limit):
    hand, table = case
    rules, after = rules_of(table), {it: oracle.best(without(hand, [it]), table) for it in hand}
    finishing = {card for card in hand if after[card][1:] == (0, 0)}
    within = {card for card in hand if after[card][0] <= limit}
    assert rules.finishing_discards(hand) == rk.Hand(finishing)
    assert rules.discards_within(hand, limit) == rk.Hand(within)
    rows = [(str(card), left, can) for card, left, can in rk.rank_discards(hand, rules)]
    assert sorted(rows) == sorted((card, after[card][0], card in finishing) for card in after)
    assert [left for _, left, _ in rows] == sorted(left for left, _, _ in after.values())


@settings(max_examples=12)
@given(cases(4, 1, fewest_cards=3))
def test_helpful_draws_equal_the_naive_search(case):
    hand, table = case
    gone, now = without(table.pack, hand)[::3], oracle.best(hand, table)[0]
    after = {
        card: min(oracle.best(without([*hand, card], [out]), table)[0] for out in {*hand, card})
        for card in without(table.pack, hand + gone)
    }
    rows = rk.helpful_draws(hand, rules_of(table), gone=gone)
    expected = [pair for pair in after.items() if pair[1] < now]
    assert sorted((str(row.card), row.deadwood) for row in rows) == sorted(expected)


@given(cases(6, 3, fewest_cards=3))
def test_melds_lists_every_reading_once_and_allows_agrees(case):
    hand, table = case
    rules, expected = rules_of(table), every_reading(hand, table)
    assert sorted(map(str, rules.melds(hand))) == sorted(expected)
    assert all(rules.allows(text) and rules.allows(rk.Meld(text)) for text in sorted(expected)[:9])
    for size in range(len(hand) + 1):
        assert rules.allows(hand[:size]) == bool(oracle.kinds(hand[:size], table))


@given(cases(6, 2, fewest_cards=4))
def test_a_card_can_be_laid_off_where_it_leaves_a_longer_meld(case):
    hand, table = case
    rules, readings = rules_of(table), every_reading(hand, table)
    for text in sorted(readings)[:4]:
        rest, words = without(hand, cards_of(text)), Counter(text.split())
        more = [Counter(it.split()) - words for it in readings if Counter(it.split()) > words]
        expected = {word for extra in more if extra.total() == 1 for word in extra}
        moves = [rk.LayOff(card, text, role) for card, role in rules.layoffs(text, rest)]
        assert sorted(str(move).split()[1] for move in moves) == sorted(expected)
        assert rules.extensions(text) & rest == rk.Hand(set(cards_of(*expected)))


@given(
    cases(9, 2, fewest_cards=6),
    st.lists(st.sampled_from(["pure_run", "run", "set"]), min_size=1, max_size=2),
)
def test_openings_lists_each_way_to_lay_the_needed_melds_once(case, needs):
    hand, table = case[0], case[1]._replace(needs=tuple(needs))
    shortest = [
        {
            text
            for group in set(combinations(sorted(hand), 3 if need == "set" else table.shortest_run))
            for text in oracle.readings(group, table)
            if need in oracle.served_by(text, table)
        }
        for need in needs
    ]
    ways = {tuple(sorted(way)) for way in product(*shortest) if not without(cards_of(*way), hand)}
    listed = [[*map(str, way)] for way in rules_of(table).openings(hand)]
    assert sorted(tuple(sorted(way)) for way in listed) == sorted(ways)
    assert all(all(map(set.__contains__, shortest, way)) for way in listed)


@given(cases(10, 3, fewest_cards=6), st.randoms(use_true_random=False))
def test_a_players_groups_are_read_as_is_best_for_the_player(case, rng):
    hand, table = case
    melds, chosen = oracle.groups(hand, table), []
    for meld in rng.sample(sorted(melds, key=sorted), len(melds)):
        if len(meld) < 5 and all(map(meld.isdisjoint, chosen)):
            chosen.append(meld)
    total, needs = sum(map(table.worth, hand)), table.needs
    counts = [
        (total - sum(table.worth(hand[at]) for it in saved for at in it), len(needs) - met)
        for met in range(len(needs) + 1)
        for way in permutations(chosen, met)
        if all(need in melds[meld] for need, meld in zip(needs, way, strict=False))
        for saved in [chosen if met == len(needs) else way]
    ]
    shown = rk.arrange(hand, rules_of(table), melds=[[hand[at] for at in it] for it in chosen])
    oracle.check_arrangement(shown, hand, table)
    assert (shown.deadwood, len(shown.missing)) == min(counts)


@given(cases(6, 2, fewest_cards=5))
def test_arrangements_yields_each_tie_whose_melds_cannot_be_joined(case):
    hand, table = case[0], case[1]._replace(packs=max(case[1].packs, 2))
    readings, (least, lacking, unmatched) = every_reading(hand, table), oracle.best(hand, table)
    met = table.needs[: len(table.needs) - lacking]
    expected = set()
    for way in (), *product(readings), *product(readings, repeat=2):
        left = without(hand, cards_of(*way))
        if without(cards_of(*way), hand) or (lacking and len(way) != len(met)):
            continue
        if (sum(map(table.worth, left)), len(left)) == (least, unmatched) and meets(
            way, met, table
        ):
            words = sorted(" ".join(way).split())
            one = [(text,) for text in readings if sorted(text.split()) == words]
            if len(way) < 2 or not any(meets(it, met, table) for it in one):
                expected.add(tuple(sorted(way)))
    ties = list(rk.arrangements(hand, rules_of(table)))
    assert sorted(tuple(sorted(map(str, tie.melds))) for tie in ties) == sorted(expected)
    assert ties[0] == rk.arrange(hand, rules_of(table))


def meets(texts, needs, table):
    served = [oracle.served_by(text, table) for text in texts]
    return any(all(map(set.__contains__, way, needs)) for way in permutations(served, len(needs)))
