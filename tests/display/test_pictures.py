import re
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rummykit as rk
from more_rummy import FiveHundredRum
from rummykit import display
from rummykit.bots import greedy_bot, play
from rummykit.display import svg
from tests.display.cases import (
    AWKWARD_NAMES,
    GAMES,
    HANDS,
    SVG,
    after,
    before_the_knock,
    description,
    drawn,
    one_hand,
    texts,
)

KNOCKED = before_the_knock().apply("knock Kc")
README_PICTURE = Path(__file__).parents[2] / "docs" / "_static" / "showdown.svg"
ONE_OF_EACH = [
    rk.Card("Th"),
    rk.Hand(HANDS[0]),
    rk.Meld("Ks As 2s"),
    rk.arrange("5h 2c", onto=["6h 7h 8h"]),
    KNOCKED,
    KNOCKED.view(1),
    KNOCKED.view(rk.SPECTATOR),
    KNOCKED.outcome,
    rk.Match.start(rk.Gin(), seed=1),
]


def assert_stands_alone(picture):
    root = ET.fromstring(picture.encode("ascii"))
    assert (root.tag, root.get("role")) == (f"{SVG}svg", "img")
    assert root[0].tag == f"{SVG}title"
    assert root[0].text
    assert description(picture)
    for element in root.iter():
        tag = element.tag.removeprefix(SVG)
        assert tag in {"svg", "title", "desc", "g", "rect", "circle", "path", "text"}
        assert not {"id", "href", "onload"} & set(element.attrib)


def test_the_module_offers_three_names():
    assert display.__all__ == ["html", "replay", "svg"]


@pytest.mark.parametrize("value", ONE_OF_EACH, ids=lambda value: type(value).__name__)
def test_a_notebook_gets_a_picture_that_stands_alone(value):
    assert_stands_alone(value._repr_svg_())
    assert value._repr_svg_() == svg(value)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_is_drawn_with_each_card_in_play_and_no_suit_sign_as_text(game):
    match = one_hand(game)
    for state in [*(step.state for step in match.history[::-9]), match.state]:
        picture = svg(state)
        assert_stands_alone(picture)
        assert_stands_alone(svg(state.view(0)))
        face_up = rk.Hand(rk.DECK) - state.stock | state.known_stock
        assert set(drawn(picture)) - {"back"} == set(map(str, face_up))
        assert not set("".join(texts(picture))) & set("♣♦♥♠")


@pytest.mark.parametrize("rank", range(1, 11))
def test_a_card_has_as_many_pips_as_its_number_and_one_in_two_corners(rank):
    picture = svg(rk.Card(rk.Rank(rank), rk.Suit.CLUBS))
    pips = [path for path in ET.fromstring(picture).iter(f"{SVG}path") if not path.get("stroke")]
    assert len(pips) == rank + 2


def test_a_card_is_named_in_words_and_inked_by_its_suit():
    heart, spade = svg(rk.Card("Qh")), svg(rk.Card("Qs"))
    assert "<title>Queen of hearts</title>" in heart
    assert ("#c8202f" in heart, "#c8202f" in spade) == (True, False)


def test_card_art_has_no_text_and_each_rank_has_a_shape_of_its_own():
    art = {card: svg(card) for card in (*rk.DECK, None)}
    assert not any(map(texts, art.values()))
    ranks = {
        (card.rank, path.get("d"))
        for card in rk.DECK
        for path in ET.fromstring(art[card]).iterfind(f".//{SVG}path[@stroke]")
    }
    assert len(ranks) == len({shape for _, shape in ranks}) == 13


def test_none_is_a_card_face_down_of_the_same_size():
    back, face = ET.fromstring(svg(None)), ET.fromstring(svg(rk.Card("Qh")))
    assert_stands_alone(svg(None))
    assert (back[0].text, back.attrib) == ("A card, face down", face.attrib)


def test_a_hand_is_grouped_into_melds_with_its_deadwood_underneath():
    picture = svg(rk.Hand("A♠ 2♠ 3♠ 7c 7d 9D 10D JD kc 4h"))
    assert " ".join(drawn(picture)) == "9d Td Jd As 2s 3s 7c Kc 7d 4h"
    assert texts(picture)[-1] == "Deadwood 28"
    assert description(picture) == (
        "run (9♦ 10♦ J♦), run (A♠ 2♠ 3♠), unmatched (7♣ K♣ 7♦ 4♥). Deadwood 28. "
    )


def test_the_rules_decide_a_hands_melds():
    assert texts(svg("Ks As 2s 9d"))[-1] == "Deadwood 22"
    assert texts(svg("Ks As 2s 9d", rules=rk.BoatHouseRum()))[-1] == "Deadwood 9"


def test_an_empty_hand_says_so():
    assert texts(svg(rk.Hand(""))) == ["no cards", "Deadwood 0"]


@given(st.permutations(rk.DECK), st.integers(0, 52))
def test_a_hand_of_any_size_shows_each_card_once(deck, size):
    assert sorted(drawn(svg(rk.Hand(deck[:size])))) == sorted(map(str, deck[:size]))


def test_a_run_round_the_corner_is_in_playing_order():
    assert drawn(svg(rk.Meld("2s As Ks"))) == ["Ks", "As", "2s"]


def test_a_view_shows_hidden_cards_face_down_and_known_cards_face_up():
    view = rk.GameState.deal(rk.Gin(), deck=rk.DECK).apply("take").view(1)
    cards = drawn(svg(view))
    assert cards[:11] == ["back"] * 10 + ["8d"]
    assert " ".join(sorted(cards[11:21])) == "2c 3d 4c 5d 6c 7d 8c Ad Qc Tc"
    assert set(cards[21:]) == {"back"}
    assert {"10 hidden", "known", "stock 31", "pile 0"} <= set(texts(svg(view)))


def test_a_turned_over_stock_is_face_up_with_its_top_card_last():
    states = [step.state for step in one_hand("boat house, six").history]
    state = next(state for state in states if len(state.known_stock) > 2 and not state.pile)
    assert drawn(svg(state.view(0)))[::-1][: len(state.stock)] == list(map(str, state.stock))


def test_a_showdown_shows_the_layoff_on_its_meld_and_adds_up_the_points():
    picture = svg(KNOCKED.outcome)
    assert "9d Td Jd Qd" in " ".join(drawn(picture))
    words = description(picture)
    assert "run (9♦ 10♦ J♦ Q♦; Q♦ from Seat 1)" in words
    assert "laid off (Q♦), deadwood 11 (6♣ 2♥ 3♥)" in words
    assert "|".join(texts(picture)).endswith(
        "Seat 0|11|defender's deadwood|−|4|knocker's deadwood|=|7|points"
    )


def test_a_manual_showdown_shows_who_laid_what_and_ends_as_an_automatic_one_does():
    knock = ["knock Kc", "meld 7c 7d 7h", "meld 9d Td Jd", "meld As 2s 3s", "done"]
    state = after(before_the_knock(showdown="manual"), *knock, "layoff Qd on 9d Td Jd")
    assert "On the table: set (7♣ 7♦ 7♥), run (9♦ 10♦ J♦ Q♦; Q♦ from Seat 1)" in description(
        svg(state)
    )
    assert svg(after(state, "meld 5c 5d 5h", "meld 8s 9s Ts", "done")) == svg(KNOCKED)


def test_a_plug_ins_own_ending_table_and_negative_score_are_shown():
    state = rk.GameState.from_position(
        FiveHundredRum(), hands=["4h 5h 6h", "Kc Qd"], pile="2c", phase="discard", seed=1
    )
    picture = svg(state.apply("meld 4h 5h 6h"))
    assert texts(picture)[0] == "Out: seat 0 wins"
    assert "no cards. On the table: run (4♥ 5♥ 6♥)" in description(picture)
    assert "Seat 1 scores 0 (on the table) − 20 (in hand) = −20 (points)" in description(picture)


def test_a_seat_that_is_dealt_out_is_said_to_sit_out():
    assert "Seat 2, sits out. no cards" in description(svg(one_hand("three-handed").state))


def test_a_partly_hidden_hand_shows_no_meld_and_says_how_many_cards_are_hidden():
    known = "7c 7d 7h 2c 4d 6s 9h Jc Kd"
    view = rk.View.from_position(
        rk.Gin(), hand="As 2s 3s 4s 5s 8d 8s Tc Qc Qh", pile="Kc", known=["", known]
    )
    templates = {"picture.hidden-one": "just one", "picture.hidden": "several"}
    said = texts(svg(view, templates=templates))
    assert ("just one" in said, "several" in said) == (True, False)
    assert [card for card in drawn(svg(view)) if card in known.split()] == str(
        rk.Hand(known)
    ).split()


def test_a_meld_on_the_table_is_drawn_once():
    state = rk.GameState.from_position(
        FiveHundredRum(), hands=["? " * 5] * 2, pile="?", table=[rk.TableMeld("7h 8h 9h", 1)]
    )
    assert drawn(svg(state)).count("8h") == 1


def test_a_hand_has_cloth_on_both_sides():
    one, two = (
        float(ET.fromstring(svg(cards)).get("width")) for cards in (rk.Card("Ac"), rk.Hand("Ac"))
    )
    assert two > one


def test_a_dead_hand_has_no_winner_and_no_sum():
    shown = texts(svg(one_hand("gin, long pile").state))
    assert shown[0] == "Dead hand: nobody wins"
    assert not {"winner", "points"} & set(shown)


def test_a_view_of_a_match_shows_the_running_scores():
    shown = texts(svg(rk.Match.start(rk.Gin(), seed=1, scores=[40, -12]).view(0)))
    assert [text for text in shown if text.startswith("score")] == ["score 40", "score −12"]


def test_a_spectator_sees_only_the_cards_that_everyone_saw():
    view = rk.Match.start(rk.Gin(), deck=rk.DECK).apply("take").view(rk.SPECTATOR)
    assert set(drawn(svg(view))) == {"back", "8d"}
    assert texts(svg(view)).count("10 hidden") == 2


def test_a_finished_match_shows_its_winner_and_the_totals_with_bonuses():
    match = play(rk.Gin(target=1, game_bonus=100), [greedy_bot] * 2, seed=1)
    shown = texts(svg(match.view(0), names=["Ann", "Bo"]))
    assert {"total 0", f"total {max(match.scores) + 100}"} <= set(shown)
    assert f"{['Ann', 'Bo'][match.winner]} wins the match" in shown


def test_after_a_resignation_nobody_is_to_move_and_the_cards_stay_hidden():
    picture = svg(rk.Match.start(rk.Gin(), seed=1).resign(1).view(1), names=["Ann", "Bo"])
    assert texts(picture)[0] == "Bo has resigned"
    assert "Ann, winner, score 0. 10 hidden. Bo, resigned, score 0." in description(picture)
    assert "to move" not in picture


def marked(picture):
    return re.findall(r'class="rk-(\w+)"(?:(?!class=).)*?</g><rect [^>]*fill="#fc0"', picture)


def test_the_last_move_is_named_and_its_card_is_marked_as_far_as_it_is_known():
    drew = rk.Match.start(rk.Gin(), deck=rk.DECK).apply("draw")
    threw = drew.apply("discard Kc")
    took = threw.apply("take")
    assert [marked(svg(value)) for value in (drew, drew.view(0), drew.view(1))] == [
        ["9d"],
        [],
        ["back"],
    ]
    for value in threw, threw.view(1), took, took.view(0), took.state:
        assert marked(svg(value)) == ["Kc"]
    assert "Last move: Ann, discard" in texts(svg(threw.view(1), names=["Ann", "Bo"]))
    assert marked(svg(drew.undo())) == []


def test_a_match_is_drawn_with_every_hand_face_up_and_its_scores():
    picture = svg(rk.Match.start(rk.Gin(), deck=rk.DECK, scores=[40, 12]))
    assert set(drawn(picture)) == {"back", *map(str, rk.DECK[:21])}
    assert {"score 40", "score 12"} <= set(texts(picture))


@pytest.mark.parametrize(
    ("rules", "notes"),
    [
        (rk.Gin.oklahoma(), {"Knock limit 4", "Points doubled"}),
        (rk.StraightGin(), {"Only gin wins"}),
        (rk.BoatHouseRum(turnovers=3), {"Turnovers left: 3"}),
    ],
)
@pytest.mark.parametrize("narrow", [False, True])
def test_what_decides_the_hand_is_in_the_picture(rules, notes, narrow):
    state = rk.GameState.deal(rules, deck=rk.DECK[22:] + rk.DECK[:22])
    assert state.pile == (rk.Card("4s"),)
    assert notes <= set(texts(svg(state.view(0), narrow=narrow)))


@pytest.mark.parametrize("game", GAMES)
def test_a_narrow_picture_has_the_same_cards_and_words_in_a_phones_width(game):
    match = one_hand(game)
    for value in match, match.before(-1).view(0), match.state.hand | rk.DECK[:30]:
        wide, narrow = svg(value), svg(value, narrow=True)
        assert int(ET.fromstring(narrow).get("width")) <= 372
        assert sorted(drawn(narrow)) == sorted(drawn(wide))
        assert description(narrow) == description(wide)


@pytest.mark.parametrize("narrow", [False, True])
def test_a_long_name_gives_way_to_the_rest_of_the_headline(narrow):
    picture = svg(rk.GameState.deal(rk.Gin()), names=["W" * 40, "Bo"], narrow=narrow)
    assert re.fullmatch("W+… to move: draw", texts(picture)[0])


def test_names_replace_every_seat():
    picture = svg(one_hand("boat house, six").view(0), names=["A", "B", "C", "D", "E", "F"])
    assert "seat" not in picture.lower()
    assert {"A's deadwood", "Boat House Rum, seen by A"} <= set(texts(picture))


def test_a_name_that_looks_like_a_seat_is_left_alone_and_a_blank_one_is_no_name():
    assert texts(svg(KNOCKED.outcome, names=["seat 1", "Bo"]))[0] == "Knock: seat 1 wins"
    assert svg(KNOCKED, names=["", " \n"]) == svg(KNOCKED)


def test_awkward_names_stay_text():
    state = one_hand("boat house, six").state
    picture = svg(state, names=AWKWARD_NAMES)
    assert_stands_alone(picture)
    assert drawn(picture) == drawn(svg(state))
    words = description(picture)
    assert all(AWKWARD_NAMES[seat] in words for seat in (0, 1, 4, 5))
    assert "nul\ufffd esc\ufffd \ufffd \ufffd, winner" in words
    assert "W" * 39 + "…" in words
    assert "W" * 40 not in words


@given(st.lists(st.text(st.characters()), min_size=2, max_size=2))
def test_any_names_leave_a_picture_well_formed(names):
    assert_stands_alone(svg(KNOCKED.outcome, names=names))


@pytest.mark.parametrize(
    ("value", "options", "message"),
    [
        (7, {}, "svg draws a Card"),
        (None, {"names": ["Ann"]}, "names is for seats"),
        (rk.Gin(), {}, "svg draws a Card"),
        ("4h", {"narrow": "yes"}, "narrow must be a bool"),
        ("4h", {"rules": "gin"}, "rules must be a rule set"),
        (KNOCKED, {"rules": rk.Gin()}, "only for drawing a Hand"),
        (rk.Hand("4h"), {"names": ["Ann"]}, "this Hand has none"),
        (KNOCKED, {"names": ["Ann"]}, "each of 2 seats, not 1"),
        (KNOCKED, {"names": "Al"}, "names must be a list"),
        (KNOCKED, {"names": ["Ann", None]}, "Each name must be a str"),
    ],
)
def test_wrong_input_is_refused(value, options, message):
    with pytest.raises(rk.SetupError, match=message):
        svg(value, **options)


def test_the_readmes_picture_is_what_the_renderer_draws_now(tmp_path):
    now = svg(KNOCKED, names=["Ann", "Bo"]) + "\n"
    (tmp_path / "showdown.svg").write_text(now)
    assert README_PICTURE.read_text() == now, f"If the change is meant, copy it from {tmp_path}."
