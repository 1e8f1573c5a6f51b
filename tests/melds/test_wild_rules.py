"""Melds with wild cards, copies and needs: examples that are worked from the rules."""

import pickle

import attrs
import pytest

import rummykit as rk
from rummykit._melds import listing
from rummykit._records.convert import PLUG_IN
from tests.melds.wild_support import rules_of
from tests.wild_oracle import indian

FIVES = rules_of(indian("5"))
JOKERS_ONLY = rules_of(indian(None))
CONTRACT = rk.MeldRules(
    runs="high_or_low", packs=2, jokers=4, repeat_suits=True, shortest_run=4, fewest_naturals=2
)


@pytest.mark.parametrize(
    ("wild", "hand", "count", "missing"),
    [
        ("5", "As 2s 3s 7h 8h Jk Kc Kd Ks 9c 9d 5h 9s", 0, ()),
        ("5", "4h 5h 6h 9c Tc 5s Kc Kd Jk 2c 2d 7s 7s", 18, ()),  # 5h is natural in its place.
        ("5", "As 2s 3s Kc Kd Ks 9c 9d 9h 4d 4c 4h 7c", 76, ("run",)),
        ("5", "Ks Kd Kc 7h 8h Jk Qc Qd Qs 9c 9d 9h 2s", 60, ()),  # Two runs break three sets.
        ("9", "3s 4s 5s 7h 8h 9d Kh Kd Kc Qd 5c 2h Ts", 27, ()),
        ("9", "3s 4s 5s 6s 7s Th Jh Qh Kd Kc Kh 2d 5c", 7, ()),
        ("5", "7h 8h Jk Kc Kd Ks", 45, ("pure_run", "run")),
        ("5", "6c 7c 8c 9c Tc Jc Kd Kh Ks", 0, ()),  # Six in a row are two runs.
        ("5", "6c 7c 8c Jk 5h 5s", 0, ()),  # One five is natural, and the others stand by it.
        ("5", "", 0, ("pure_run", "run")),
    ],
)
def test_indian_hands_count_as_worked_out(wild, hand, count, missing):
    rules = rules_of(indian(wild))
    best = rk.arrange(hand, rules)
    assert (rk.deadwood(hand, rules), best.deadwood, best.missing) == (count, count, missing)
    assert best.cards == rk.Hand(hand)


def test_an_arrangement_says_what_each_wild_stands_for_and_what_is_lacking():
    assert str(rk.arrange("4h 5h 6h 9c Tc 5s Kc Kd Jk 2c 2d 7s 7s", FIVES)) == (
        "[9♣ 10♣ 5♠=J♣] [K♣ K♦ Joker=K] [4♥ 5♥ 6♥] 2♣ 2♦ 7♠ 7♠ left, deadwood 18"
    )
    lone = rk.arrange("As 2s 3s", FIVES)
    assert str(lone) == "[A♠ 2♠ 3♠] no deadwood; lacks another run"
    assert eval(repr(lone), vars(rk)) == lone


MELDS = [
    (JOKERS_ONLY, "Qs Ks As; Qc Kc Ac; 7s 7h Jk; 7h 7c Jk; 5d Jk 7d; 4s 5s Jk 7s 8s; 5s 6s 7s Jk"),
    (JOKERS_ONLY, "8h 8c 8s; Th Tc Ts"),
    (rules_of(indian("3")), "8s 8h 3d Jk"),
    (rules_of(indian("6")), "Ah 6c 3h 4h"),
    (rules_of(indian("Q")), "5s Qh 7s 8s Jk; 5d 5c Qs Jk"),
    (CONTRACT, "7s 8s 9s Ts Js; Qh Qs Jk; As 2s 3s 4s; Js Qs Ks As; Ah As Ac Ad Jk; 7s 7s 7h"),
    (attrs.evolve(CONTRACT, wild_rank="2"), "Jk 6s 7s 8s; 5c 6c Jk Jk 9c Tc Jc; Jd Qd Kd Jk"),
    (attrs.evolve(CONTRACT, wild_rank="2"), "7s 7h 2d; 2c 2h Jk"),
]


@pytest.mark.parametrize(("rules", "melds"), MELDS)
def test_these_are_melds(rules, melds):
    assert [meld for meld in melds.split(";") if not rules.allows(meld)] == []


@pytest.mark.parametrize(
    ("rules", "group", "code", "says"),
    [
        (FIVES, "7s 7s 7h", "repeated-suit", "7♠ 7♠ 7♥ repeats a suit"),
        (FIVES, "Th Th Ts", "repeated-suit", "10♥ 10♥ 10♠ repeats a suit"),
        (FIVES, "9h 9c 9s 9d Jk", "long-set", "at most four cards"),
        (FIVES, "Kc Ac 2c", "no-wrap", "K♣ A♣ 2♣ is not a run"),
        (FIVES, "Kc Jk 2c", "no-wrap", "an ace goes only at one end"),
        (FIVES, "7h 8h 6s=9h", "not-wild", "7♥ 8♥ 6♠=9♥ is not a meld in this game: 6♠ is not"),
        (FIVES, "7h 8h Jk=Th", "no-meld", "7♥ 8♥ Joker=10♥ is not a meld"),
        (FIVES, "7h Jk", "short-meld", "at least three cards"),
        (FIVES, "", "empty-meld", "at least three cards"),
        (JOKERS_ONLY, "Ad Jk 5d", "no-meld", "A♦ Joker 5♦ is not a meld"),
        (JOKERS_ONLY, "Jk Ad Td", "no-meld", "is not a meld"),
        (JOKERS_ONLY, "4h 5s 6h", "no-meld", "is not a meld"),
        (JOKERS_ONLY, "3c 3c 5c", "no-meld", "is not a meld"),
        (CONTRACT, "Jk Jk Jk", "all-wild", "must stand for itself"),
        (CONTRACT, "2s 3s 4s", "short-run", "at least 4 cards"),
        (CONTRACT, "Qs Ks As 2s 3s", "no-wrap", "is not a run"),
        (CONTRACT, "Ks Qs As 2s", "no-wrap", "is not a run"),
        (CONTRACT, "5c 7c 8c 9c", "no-meld", "is not a meld"),
        (CONTRACT, "Qh Jk Jk", "few-naturals", "at least 2 of its cards must be natural"),
        (attrs.evolve(CONTRACT, most_wilds=1), "Qh Qs Jk Jk", "many-wilds", "at most 1 of"),
        (rk.MeldRules(jokers=1), "Qs Ks Jk=As", "ace-low", "only below the two"),
        (rk.MeldRules(), "9c Tc 5s=Jc", "not-wild", "5♠ is not wild"),
    ],
)
def test_a_group_that_is_no_meld_is_named_with_the_reason(rules, group, code, says):
    hand = [word[:2] for word in group.split()]
    with pytest.raises(rk.NotationError, match=says) as caught:
        rk.arrange(hand, rules, melds=[group])
    assert (caught.value.message.code, rules.allows(group)) == (f"notation.{code}", False)


@pytest.mark.parametrize(
    ("melds", "says"),
    [
        (["7h 8h Jk", "Kc Kd Jk"], "Joker is used 2 times, but the hand has 1"),
        (["7h 8h 9h"], "You do not hold 9♥"),
    ],
)
def test_a_card_serves_one_group_and_must_be_held(melds, says):
    with pytest.raises(rk.NotationError, match=says):
        rk.arrange("7h 8h Jk Kc Kd", FIVES, melds=melds)


@pytest.mark.parametrize(
    ("wild", "run", "pure"),
    [
        (None, "5h 6h 7h", True),
        (None, "As 2s 3s", True),
        ("6", "Ts Js Qs Ks", True),
        ("5", "4h 5h 6h", True),
        ("9", "7s 8s 9d Ts", False),
    ],
)
def test_a_run_is_pure_if_every_card_stands_for_itself(wild, run, pure):
    shown = rk.arrange(run, rules_of(indian(wild)), melds=[run])
    assert shown.missing == (("run",) if pure else ("pure_run", "run"))


def test_a_players_groups_count_as_they_stand_and_keep_their_order():
    hand = "2c 3c 4c 6h 7h 8h 9h Th Jh Jk 7s 8s"
    assert rk.arrange(hand, FIVES, melds=["6h 7h 8h 9h Th Jh"]).missing == ("run",)
    shown = rk.arrange(hand, FIVES, melds=["2c 3c 4c", "Jk 7s 8s"])
    assert (shown.melds[1], shown.deadwood) == (rk.Meld("Jk=6s 7s 8s"), 50)


@pytest.mark.parametrize(
    ("wild", "hand", "complete"),
    [
        (None, "4h 5h 6h 7h Ks Kh Kd 3s 3h 3d 9s 9h 9d", False),
        (None, "4h 5h 6h 7h 9c Tc Jk Ks Kh Kd 3s 3h 3d", True),
        ("8", "Kh Ah 2h 5s 6s 7s 9c 9d 9h Kc Qd Js Tc", False),
        ("8", "Ad Kd Qd Ah Kh Qh 5s 6s 7s 8s 9c 9s 9d", True),
    ],
)
def test_a_hand_melds_completely_only_with_its_needs(wild, hand, complete):
    assert rules_of(indian(wild)).melds_completely(hand) is complete


def test_a_leftover_wild_counts_nothing_and_yet_is_not_melded():
    rules, hand = rk.MeldRules(jokers=1), "7c 7d 7h 7s Jk Kd"
    assert (rules.discards_within(hand, 0), rules.finishing_discards(hand)) == (
        rk.Hand("Kd"),
        rk.Hand(),
    )
    assert rk.rank_discards(hand, rules)[0] == (rk.Card("Kd"), 0, False)


def test_a_spare_wild_fills_a_run_to_thirteen_and_no_further():
    rules = rk.MeldRules(jokers=8, wild_value=5, fewest_naturals=3, wild_rank="K")
    best = rk.arrange("2h 3h 4h Kc Kd Ks" + " Jk" * 8, attrs.evolve(rules, needs=["run", "run"]))
    assert ([len(meld) for meld in best.melds], best.deadwood) == ([13], 5)


def test_a_wild_is_the_last_of_equal_discards():
    rows = rk.rank_discards("5c 7h 8h 9h Th Qs Ks As", FIVES)
    assert [str(row.card) for row in rows if row.can_finish] == [
        "7h",
        "8h",
        "9h",
        "Th",
        "As",
        "Qs",
        "Ks",
        "5c",
    ]


@pytest.mark.parametrize("upcard", ["2c", "9c"])
def test_discards_are_ranked_against_the_limit_of_the_position_given(upcard):
    hands = ["As 2s 3s 7c 7d 7h 9d Td Jd 4h Kc", "? " * 10]
    state = rk.GameState.from_position(rk.Gin.oklahoma(), hands=hands, pile=upcard, upcard=upcard)
    for rules in state, state.view(0):
        assert rk.rank_discards(state.hand, rules)[0] == (rk.Card("Kc"), 4, upcard == "9c")


def test_two_pure_runs_make_one_opening_whichever_need_each_meets():
    for needs in ["pure_run", "run"], ["run", "pure_run"]:
        assert len(attrs.evolve(FIVES, needs=needs).openings("7h 8h 9h Jc Qc Kc")) == 1
    assert (FIVES.openings("7h 8h 9h"), CONTRACT.openings("7h")) == ((), ((),))


def test_a_run_of_twelve_has_one_place_left_and_a_run_of_thirteen_none():
    rules, twelve = rk.MeldRules(runs="wrap", packs=2, jokers=1), rk.DECK[1:13]
    assert rules.layoffs(twelve, "Ac Jk") == ((rk.Card("Ac"), None), (rk.JOKER, rk.Card("Ac")))
    assert rules.extensions(rk.DECK[:13]) == rk.Hand()


SOLVERS = [rk.deadwood, rk.arrange, rk.arrangements, rk.rank_discards, rk.helpful_draws]
METHODS = ["melds", "openings", "melds_completely", "finishing_discards"]


@pytest.mark.parametrize(
    "call",
    [
        *SOLVERS,
        *(lambda hand, rules, name=name: getattr(rules, name)(hand) for name in METHODS),
        lambda hand, rules: rules.discards_within(hand, 0),
    ],
)
def test_too_many_copies_or_cards_are_refused(call):
    for hand, rules, says in [
        ("7h 7h 8h", rk.Gin().meld_rules, "7♥ is given twice"),
        ("7h 8h Jk", rk.Gin().meld_rules, "the pack has no jokers"),
        ("7h 7h 7h", FIVES, "7♥ is given 3 times, but the pack has 2"),
        ("Jk Jk Jk", FIVES, "Joker is given 3 times, but the pack has 2"),
    ]:
        with pytest.raises(rk.NotationError, match=says):
            call(hand, rules)
    for hand, rules in (rk.DECK[:31], FIVES), ([*rk.DECK[:30], rk.JOKER], CONTRACT):
        with pytest.raises(rk.SetupError, match="may have 30 cards, not 31"):
            call(hand, rules)


def test_a_hand_with_no_wild_copy_or_need_may_be_the_whole_pack():
    assert rk.deadwood(rk.DECK, CONTRACT) == 0


def test_a_listing_past_its_limit_is_refused(monkeypatch):
    monkeypatch.setattr(listing, "MOST_LISTED", 12)
    rules, hand = rk.MeldRules(needs=["set", "set"]), "2c 2d 2h 2s 8c 8d 8h 8s"
    assert len(rules.melds(hand)) == 10
    with pytest.raises(rk.SetupError, match="more than 12 openings"):
        rules.openings(hand)
    with pytest.raises(rk.SetupError, match="more than 12 melds"):
        rk.arrangements("7h 8h Jk Jk 5c", FIVES)


def test_each_reading_is_another_tie_and_runs_stay_whole_unless_a_need_splits_them():
    def ties(hand, rules):
        return sorted(" / ".join(map(str, tie.melds)) for tie in rk.arrangements(hand, rules))

    assert ties("2c 3c 4c 7h 8h Jk Kd", FIVES) == [
        "2c 3c 4c / 7h 8h Jk=9h",
        "2c 3c 4c / Jk=6h 7h 8h",
    ]
    assert ties("6c 7c 8c 9c Tc Jc", FIVES) == ["6c 7c 8c / 9c Tc Jc"]
    assert ties("6c 7c 8c 9c Tc Jc", rk.MeldRules(packs=2)) == ["6c 7c 8c 9c Tc Jc"]
    assert ties("7c 7c 7d 7d 7h 7s", CONTRACT) == ["7c 7c 7d 7d 7h 7s"]
    assert ties("2c 3c 4c Kc Kd Ks", FIVES) == ["2c 3c 4c"]


def test_a_draw_helps_while_any_copy_of_it_is_left():
    rows = rk.helpful_draws("2c 3c 4c 7h 9h Kd", FIVES, gone="8h 5c 5c 5d 5d 5h 5h 5s 5s Jk")
    assert [str(row.card) for row in rows if not row.deadwood] == ["8h", "Jk"]


def test_a_long_search_remembers_where_it_has_been():
    # The joker can save only one of the 2c and the 9d: 9d Jk Jd Qd leaves the cheaper.
    ranks = "456JQK"
    hand = " ".join(rank + suit for rank in ranks for suit in "cdhs") + " 2c 9d Jk"
    rules = rk.MeldRules(jokers=1, fewest_naturals=2, shortest_run=4, needs=["pure_run"] * 2)
    assert rk.deadwood(hand, attrs.evolve(rules, needs=["set"] * 4)) == 2
    assert rk.arrange(hand, rules).missing == ("pure_run", "pure_run")


def test_lay_offs_are_not_searched_under_wild_rules():
    with pytest.raises(rk.SetupError, match="onto= cannot be used"):
        rk.arrange("5h Jk", FIVES, onto=["6h 7h 8h"])


@pytest.mark.parametrize(
    ("option", "values"),
    [
        ("packs", [0, 5, "2"]),
        ("jokers", [-1, 9, True]),
        ("wild_rank", ["11", "5h", 0, 14, 2.0]),
        ("wild_value", [-1, None]),
        ("shortest_run", [2, 5]),
        ("repeat_suits", [1, "yes"]),
        ("fewest_naturals", [0, 4]),
        ("most_wilds", [-1, 1.5]),
        ("needs", ["run", ["sequence"], ["set"] * 5, [["run"]], {"run", "set"}]),
    ],
)
def test_an_impossible_option_is_refused_by_name(option, values):
    for value in values:
        with pytest.raises(rk.SetupError, match=option.removesuffix("s")):
            rk.MeldRules(**{option: value})


def test_meld_rules_are_a_value():
    assert pickle.loads(pickle.dumps(FIVES)) == eval(repr(FIVES), vars(rk)) == FIVES
    assert len({rk.MeldRules(wild_rank=it) for it in ("T", "10", "ten", 10, rk.Rank.TEN)}) == 1
    assert FIVES.pack == (*rk.DECK, *rk.DECK, rk.JOKER, rk.JOKER)
    assert [FIVES.is_wild(card) for card in ("5c", "Jk", "6c")] == [True, True, False]
    assert attrs.evolve(FIVES, wild_value=25).value("5c Jk Ks Ks") == 70


def test_plain_data_has_the_missing_needs_only_if_there_are_any():
    lacking, whole = rk.arrange("As 2s 3s Jk", FIVES), rk.arrange("As 2s 3s 7h 8h Jk", FIVES)
    assert rk.to_dict(lacking)["missing"] == ["run"]
    assert list(rk.to_dict(whole)) == ["melds", "laid_off", "unmatched", "deadwood"]
    for shown in lacking, whole:
        assert rk.from_dict(rk.to_dict(shown), rk.Arrangement) == shown


def test_meld_rules_in_a_plug_ins_record_keep_their_old_form_unless_they_have_new_options():
    old = {"values": [1] * 13, "runs": "wrap"}
    assert PLUG_IN.to_data(PLUG_IN.from_data(old, rk.MeldRules)) == old
    assert PLUG_IN.to_checked_data(FIVES, rk.MeldRules, "options")["needs"] == ["pure_run", "run"]


def test_a_sorted_hand_keeps_every_copy_and_ends_with_its_jokers():
    shown = rk.Arrangement.from_unmelded("Jk 7s Kc 7s 2d Jk", FIVES)
    assert " ".join(map(str, shown.ordered)) == "7s 7s 2d Kc Jk Jk"
