"""Pictures and replays of games with several packs."""

import pytest

import rummykit as rk
from more_rummy import ContractRummy
from rummykit import display
from rummykit.display import svg
from rummykit.display._card_art import inline_cards
from tests.display.cases import after, description, drawn, slides_of, texts
from tests.display.test_pictures import assert_stands_alone, marked
from tests.display.test_wild_cards import tinted

ALMOST = "As 2s 3s 7h 8h Jk Kc Kd Ks 9c 9d 5h Qd"  # With fives wild, 9s in place of Qd goes out.
JUNK = "2c 4c 7c Tc Qc 3d 7d Jd 2h 4h 9h Jh 8s"
OTHER = "Ac 3c 6c 8c Jc Ad 4d 6d 8d Td 3h 6h Th"


def dealt(rules, hands, rest, **options):
    """Start a match in which the seats get these hands, and ``rest`` follows in the deck."""
    top = [card for cards in zip(*map(str.split, hands), strict=True) for card in cards]
    top += rest.split()
    deck = [*top, *rk.Hand(rules.pack) - top]
    return rk.Match.start(rules, deck=deck, **options)


def indian(*hands, pile="4s", stock="9s", **options):
    return dealt(rk.IndianRummy(players=len(hands), **options), hands, f"{pile} 5d {stock}")


def marked_at(picture):
    """Return how many copies of the marked card are drawn, and which it is, counted from 0."""
    [card] = marked(picture)
    return drawn(picture).count(card), picture.partition('fill="#fc0"')[0].count(f'"rk-{card}"') - 1


@pytest.mark.parametrize("narrow", [False, True])
def test_a_position_shows_the_cut_card_the_wilds_and_what_each_hand_lacks(narrow):
    picture = svg(indian(ALMOST, JUNK, OTHER), narrow=narrow)
    assert_stands_alone(picture)
    assert "Every five is wild" in texts(picture)
    assert "set aside (5♦)" in description(picture)
    assert sorted(tinted(picture)) == ["5d", "5h", "Jk"]
    assert description(picture).count("lacks a pure run and another run") == 2


def test_a_view_does_not_say_what_a_hidden_hand_lacks():
    assert "lacks" not in svg(indian(ALMOST, JUNK).view(0))


def test_only_the_twin_that_moved_is_marked():
    # Seat 0 holds one 7h, and is drawn first. Then come seat 1 and the pile.
    drew = indian(ALMOST, JUNK, stock="7h").apply("draw")
    threw = drew.apply("discard 7h")
    took = threw.apply("take")
    assert marked_at(svg(drew)) == (2, 1)  # Not the one in the run.
    assert marked_at(svg(threw)) == marked_at(svg(threw.view(0))) == (2, 1)
    assert (
        marked_at(svg(took)) == marked_at(svg(took.view(0))) == marked_at(svg(took.state)) == (2, 1)
    )


def test_of_twins_in_the_pile_the_top_one_is_marked():
    match = after(indian(ALMOST, JUNK, pile="Qd"), "draw", "discard Qd")
    assert marked_at(svg(match)) == marked_at(svg(match.view(1))) == (2, 1)


def test_a_hand_that_is_turned_up_has_no_mark_on_the_twin_of_a_discard():
    match = after(indian(ALMOST, JUNK, pile="Kc"), "draw", "out Qd")
    assert marked(inline_cards("".join(slides_of(match, 1)[2].wide))) == ["Qd"]


@pytest.mark.parametrize("narrow", [False, True])
def test_a_dropped_hand_is_never_drawn(narrow):
    dropped = indian(JUNK, ALMOST, OTHER).apply("drop")
    ended = after(dropped, "draw", "out Qd")
    values = [dropped, dropped.view(0), ended, ended.view(1), ended.state.outcome]
    for picture in (svg(value, narrow=narrow) for value in values):
        assert "dropped" in texts(picture)
        assert rk.Hand(JUNK).isdisjoint([card for card in drawn(picture) if card != "back"])


def test_a_seat_that_has_left_a_pool_is_said_to_be_out():
    match = rk.Match.start(rk.IndianRummy(players=3, pool=101), seed=1, scores=[90, 0, 0])
    match = after(match, "drop", "drop").next_hand()
    assert "Seat 0, out of the match, score 110. no cards. Seat 1" in description(svg(match))


def test_a_score_of_one_item_is_not_written_as_a_sum():
    outcome = after(indian(JUNK, ALMOST, OTHER), "drop", "draw", "out Qd").state.outcome
    said = "|".join(texts(svg(outcome)))
    assert "Seat 0|−20|first drop|1|Seat 1|20|from seat 0|+|40|from seat 2|=|60|points" in said


def test_a_joker_in_a_sentence_is_a_word():
    match = indian(ALMOST, JUNK).apply("draw")
    told = display.html(rk.explain(match.state, "discard Jk"), templates={"card.joker": "<Wild>"})
    assert "discards &lt;Wild&gt;" in told


@pytest.mark.parametrize("viewer", [1, rk.SPECTATOR])
@pytest.mark.parametrize(
    "moves",
    [
        ["take", "discard Qc", "draw", "discard 6s", "draw", "discard 4s"],  # The known one goes.
        ["draw", "discard Qc", "draw", "discard Qd"],
    ],
)
def test_a_replay_does_not_tell_whether_a_hidden_card_is_a_twin(viewer, moves):
    stock = "6s Qs" if moves[0] == "take" else "6s 7s"
    pages = set()
    # Seat 0's last card is the twin of the upcard, of its own discard, or of neither.
    for hidden in "4s", "Qc", "Ts":
        match = after(indian(JUNK.replace("8s", hidden), ALMOST, OTHER, stock=stock), *moves[:4])
        match = after(match, "drop", *moves[4:])
        pages.add(display.replay(match, seat=viewer) + svg(match.view(viewer)))
    assert len(pages) == 1


def test_a_replay_does_tell_a_seat_its_own_twin():
    matches = [indian(JUNK.replace("8s", hidden), ALMOST) for hidden in ("4s", "Ts")]
    assert len({display.replay(match, seat=0) for match in matches}) == 2


def contract():
    hands = ["Qh Qh Jk 7c 7d 7s Jk Qs 2c 3d", "Qc Qd Qs 7c 7d 7h 4c 5d 6h 8s", OTHER[:29]]
    match = after(dealt(ContractRummy(), hands, "Kc Kd Kh Ks Kc"), "take")
    return match.apply("down Qh Qh Jk / 7c 7d 7s")


def test_wild_cards_on_the_table_show_what_they_stand_for():
    picture = svg(contract())
    assert "On the table: set (7♣ 7♦ 7♠), set (Q♥ Q♥ Joker=Q)" in description(picture)
    assert marked(picture) == ["7c", "7d", "7s", "Qh", "Qh", "Jk"]
    assert "lacks" not in description(picture).partition("Seat 1")[0]


def test_a_joker_laid_off_is_marked_and_the_one_beside_it_is_not():
    turns = ["discard 2c", "take", "discard 4c", "take", "discard Ac", "take"]
    match = after(contract(), *turns, "layoff Jk on Qh Qh Jk")
    assert marked(svg(match)) == marked(svg(match.view(1))) == ["Jk"]


def test_a_meld_on_the_table_is_drawn_at_the_end_though_another_hand_has_its_twins():
    hands = ["Kc", "7c 7d 7h Qc Qd Ah 4c 5d 6h 8s", OTHER[:29]]
    table = [rk.TableMeld("7c 7d 7h", 0), rk.TableMeld("9s 9c 9d", 0)]
    state = rk.GameState.from_position(
        ContractRummy(), hands=hands, pile="3s", table=table, phase="discard"
    )
    assert drawn(svg(state.apply("discard Kc"))).count("7h") == 2
