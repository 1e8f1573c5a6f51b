"""A transcript is drawn and replayed with its own names, and only the cards that were seen."""

import html
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

import rummykit as rk
from rummykit import display
from tests.display.cases import description, drawn, one_hand, slides_of, texts

SAMPLE = (Path(__file__).parents[2] / "examples" / "club_night.txt").read_text(encoding="utf-8")
MINE = "As 2s 3s 7c 7d 9d Td Jd 4h Kc"
MARKUP = ["<b>Ann</b>", "</script><img src=x>"]


def started(names=("Ann", "Bo")):
    return rk.Transcript.start(rk.Gin(), hands=[MINE, None], upcard="7h", names=names)


def cards_in(slide):
    return set(re.findall(r'href="#(\w+)"', "".join(slide.wide))) - {"back"}


def test_a_transcript_draws_itself_with_its_names_and_the_unseen_cards_face_down():
    picture = started().apply("take").apply("discard Kc").apply("take")._repr_svg_()
    assert set(drawn(picture)) == {*MINE.split(), "7h", "back"}
    assert "Bo, to move, dealer, score 0. 10 hidden, known (K♣)" in description(picture)
    assert "Cy" in texts(display.svg(started(), names=["Cy", "Di"]))


def test_a_hand_that_is_not_shown_stays_face_down_before_and_after_its_points():
    game = started()
    for move in "take", "discard Kc", "draw", "knock Qs":
        game = game.apply(move)
    assert texts(display.svg(game))[0] == "The hand is over, but not yet scored"
    assert "to move" not in display.svg(game)
    scored = display.svg(game.add_points("Bo", 3))
    assert texts(scored)[0] == "Knock: Bo wins"
    assert set(drawn(scored)) == {*MINE.split(), "7h", "Qs", "back"}
    assert "10 hidden" in texts(scored)


def test_each_slide_of_the_sample_shows_only_cards_that_its_hand_names():
    named = [set(re.findall(r"\b[2-9TJQKA][cdhs]\b", hand)) for hand in SAMPLE.split("dealer:")[1:]]
    shown = [set() for _ in named]
    *slides, _ = slides_of(rk.Transcript.from_text(SAMPLE))
    for slide in slides:
        shown[int(re.match(r"Hand (\d)", slide.where[0])[1]) - 1] |= cards_in(slide)
    assert shown == named
    assert "wins the hand (gin)" in "".join(slides[-1].more)


@pytest.mark.parametrize("game", ["gin", "manual showdown", "boat house, six", "three-handed"])
def test_a_seats_transcript_is_replayed_as_that_seat_saw_the_match(game):
    match = one_hand(game)
    assert display.replay(match.transcript(0), seat=0) == display.replay(match, seat=0)


@pytest.mark.parametrize("seat", [..., 0, 1, rk.SPECTATOR])
def test_the_cards_that_were_never_seen_make_no_difference(seat):
    noted = one_hand("gin").before(-1).transcript(0)
    one, other = noted.sample(1), noted.sample(2)
    assert one.state != other.state
    pages = {display.replay(match.transcript(0), seat=seat) for match in (one, other)}
    assert len(pages) == 1


def test_names_with_markup_stay_text_and_a_seat_may_be_named():
    game = started(MARKUP).apply("take")
    page = display.replay(game, seat=MARKUP[0])
    assert page == display.replay(game, seat=0, names=MARKUP)
    pad = rk.Scorepad.start(rk.Gin(), names=MARKUP)
    for markup in game._repr_svg_(), pad._repr_html_(), game.score_sheet()._repr_html_():
        assert all(name not in markup and name in html.unescape(markup) for name in MARKUP)
    assert not any(name in page._repr_html_() for name in MARKUP)


def test_the_replay_leads_with_the_moves_that_the_review_calls_worst_and_its_reasons():
    game = started().apply("draw 5c").apply("discard As")
    review = rk.coach.review(game, "Ann", playouts=200)
    first, *_ = slides_of(game, review=review)
    lead = html.unescape(re.sub("<[^>]*>", "", first.lead[0]))
    places = [lead.index(row.why.text()) for row in review.worst(3)]
    assert (places, len(places) > 0) == (sorted(places), True)


def test_a_review_is_shown_on_the_cards_that_were_held_then():
    game = started().apply("take").apply("discard As")
    row = {"step": 1, "move": rk.Discard("As"), "best": rk.Discard("Kc"), "grade": "blunder"}
    first, *_ = slides_of(game, review=[SimpleNamespace(**row, loss=9.0, match_loss=None)])
    assert set(re.findall(r'href="#(\w+)"', first.lead[0])) == {*MINE.split(), "7h"}


def test_a_fault_is_placed_by_its_players_own_turn_and_its_line_of_the_notes():
    game = rk.Transcript.from_text("""game: gin
        players: Ann, Bo
        dealer: Ann
        Ann: holds As 2s 3s 7c 7d 9d Td Jd 4h Kc
        upcard: 7h
        Bo: draw, discard Qs
        Ann: draw 5c, discard 5c

        Bo: draw, discard 7s
        Ann: draw 6c, discard 6c""")
    row = {"step": 6, "move": rk.Draw(), "best": rk.Take(), "grade": "blunder"}
    first, *_ = slides_of(game, review=[SimpleNamespace(**row, loss=9.0, match_loss=None)])
    assert "turn 2, line 10</button>" in "".join(first.lead)


NOTES = f"""<Club> night
game: gin
players: Ann, Bo
date: 3 May
dealer: Ann
Ann: holds {MINE}
upcard: 7h
# I hold the <b>kings</b>
Bo: draw, knock  # so soon
Bo: shows 5c 5d 5h 8s 9s Ts Qc Qh Qs Ac"""


def test_a_replay_has_the_title_and_each_comment_as_text_at_its_move():
    deal, draw, knock, _ = slides_of(rk.Transcript.from_text(NOTES))
    assert "<h2>&lt;Club&gt; night</h2>" in deal.lead[0]
    assert "date: 3 May" in "".join(deal.more)
    assert "I hold the &lt;b&gt;kings&lt;/b&gt;" in "".join(draw.more)
    assert "so soon" in "".join(knock.more)


def test_a_replay_for_other_eyes_has_no_comments():
    game = rk.Transcript.from_text(NOTES)
    pages = {seat: str(slides_of(game, seat=seat)) for seat in (0, 1, rk.SPECTATOR)}
    assert [seat for seat, page in pages.items() if "so soon" in page] == [0]


def test_in_a_replay_a_face_down_knock_stays_face_down():
    _, _, knock, _ = slides_of(rk.Transcript.from_text(NOTES))
    assert "with the last card face down" in knock.what[0]
    shown = {*MINE.split(), *NOTES.rpartition("shows ")[2].split(), "7h"}
    assert set(re.findall(r'href="#([2-9TJQKA][cdhs])"', "".join(knock.wide))) == shown
    assert "7&#9829; ?" in "".join(knock.wide)
