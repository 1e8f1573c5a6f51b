"""Pictures of jokers, wild cards and copies."""

import re
import xml.etree.ElementTree as ET

import pytest

import rummykit as rk
from rummykit.display import svg
from tests.display.cases import before_the_knock, description, drawn, texts
from tests.display.test_pictures import assert_stands_alone


def tinted(picture):
    return re.findall(r'class="rk-(\w+)"(?:(?!class=).)*?</g><rect [^>]*opacity=".18"', picture)


def test_the_joker_has_card_art_of_the_same_size_that_needs_no_font():
    picture = svg(rk.JOKER, templates={"card.joker": "Comodin"})
    assert_stands_alone(picture)
    joker, queen = ET.fromstring(picture), ET.fromstring(svg(rk.Card("Qh")))
    assert (joker[0].text, joker.attrib, texts(picture)) == ("Comodin", queen.attrib, [])


def test_a_wild_in_a_meld_shows_what_it_stands_for():
    picture = svg(rk.Meld("9c Jk Jc 5s=Qc"), templates={"card.joker": "Comodin"})
    assert drawn(picture) == ["9c", "Jk", "Jc", "5s"]
    assert description(picture) == "run (9♣ Comodin=10♣ J♣ 5♠=Q♣). "
    # These differ only in the tags, once the text alternative is left out.
    melds = ["7h Jk=8h Jk=9h", "7h Jk=7 Jk=7"]
    tags = [svg(rk.Meld(meld)).partition("</desc>")[2].partition("<text")[0] for meld in melds]
    assert tags[0] != tags[1]


@pytest.mark.parametrize("cards", ["7h 8h 9h Jk", "7h 7h 8h 9h"])
def test_a_hand_that_is_not_of_one_pack_is_not_counted_as_gin(cards):
    picture = rk.Hand(cards)._repr_svg_()
    assert (drawn(picture), texts(picture)) == (cards.split(), ["A hand of 4 cards"])
    with pytest.raises(rk.NotationError):
        svg(cards, rules=rk.Gin())


@pytest.mark.parametrize(
    ("needs", "cards", "lacks"),
    [
        (["pure_run", "run"], "7h 8h Jk Kc", "lacks a pure run and another run"),
        (["pure_run", "run"], "7h 8h 9h Kc", "lacks another run"),
        (["set", "set", "run"], "7h 7h 7c Kc", "lacks another set and a run"),
    ],
)
def test_a_hand_says_what_it_lacks(needs, cards, lacks):
    rules = rk.MeldRules(packs=2, jokers=2, repeat_suits=True, needs=needs)
    assert lacks in texts(svg(cards, rules=rules))
    assert lacks in description(svg(rk.arrange(cards, rules)))


def test_a_card_of_the_wild_rank_is_marked_unless_it_stands_for_itself():
    fives = rk.MeldRules(jokers=1, wild_rank="5", most_wilds=0)
    assert tinted(svg("4h 5h 6h 5c Jk Kd", rules=fives)) == ["5c", "Jk"]
    assert tinted(svg("4h 5h 6h 5c Kd")) == []


def test_a_seat_with_a_name_shows_its_initial_and_no_number():
    outcome = before_the_knock().apply("knock Kc").outcome
    said = texts(svg(outcome, names=["ann", "2 Bo"]))
    assert (said.count("A"), said.count("B"), said.count("0"), said.count("1")) == (2, 2, 0, 0)
    assert texts(svg(outcome)).count("1") == 2  # Beside "Seat 1", and on the card laid off.
