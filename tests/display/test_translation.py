"""Every word in a picture, a sheet or a replay is a message."""

import re
from html.parser import HTMLParser

import pytest

import rummykit as rk
from rummykit.bots import greedy_bot, play, random_bot
from rummykit.display import html, replay, svg
from tests.display.cases import (
    after,
    before_the_knock,
    description,
    graded,
    reworded,
    slides_of,
    texts,
)
from tests.display.test_packs import ALMOST, JUNK, OTHER, indian

KNOCKED = before_the_knock().apply("knock Kc")
MATCHES = [
    (rk.Gin.modern(target=30), greedy_bot),
    (rk.Gin.oklahoma(showdown="manual"), greedy_bot),
    (rk.Gin(hollywood=True), random_bot),
    (rk.StraightGin(forced_knock_after=5), greedy_bot),
    (rk.BoatHouseRum(players=5), greedy_bot),
]


class Reader(HTMLParser):
    """Gathers what a person could read or hear. A rule's id is a name, not a word."""

    def __init__(self, markup):
        super().__init__()
        self.said, self.inside = [], None
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.inside = tag
        spoken = ("title", "alt", "lang", "label", "aria-label", "data-play", "data-pause")
        self.said += [value for name, value in attrs if name in spoken]

    def handle_endtag(self, tag):
        self.inside = None

    def handle_data(self, data):
        if self.inside not in ("script", "style", "code"):
            self.said.append(data)


def words_in(markup):
    """Single letters are the ranks of cards."""
    return set(re.findall("[A-Za-z]{2,}", " ".join(Reader(markup).said)))


def everything(match, templates):
    state = match.history[-2].state
    shown = match.state.outcome.arrangements
    values = [match, state, state.view(0), match.view(1), match.state.outcome, state.hand, *shown]
    values += [match.before(1).resign(0).view(rk.SPECTATOR)]
    values += [*rk.DECK[::3], rk.Meld("4h 5h 6h"), rk.Meld("4c 4d 4h"), "", "4h", None]
    review = [graded(match, 0, "mistake")]
    page = replay(match.before(1), templates=templates, review=review)  # For what is round a slide.
    told = slides_of(match, 0, templates, review)
    return "".join(
        [
            *(svg(value, templates=templates) for value in values),
            svg(match, templates=templates, narrow=True),
            html(rk.explain(state, match.history[-2].move), templates=templates),
            html(match.score_sheet(), templates=templates),
            page,
            page._repr_html_(),
            *("".join(part) for step in told for part in step._replace(wide=())),
        ]
    )


@pytest.mark.parametrize(("rules", "bot"), MATCHES, ids=lambda value: getattr(value, "name", ""))
def test_no_english_is_left_when_every_template_is_cut_down_to_its_blanks(rules, bot):
    match = play(rules, [bot] * rules.players, seed=1, hands=1)
    match = match if match.is_over else match.resign(0)
    assert words_in(everything(match, reworded(rules, lambda words: " "))) == set()


def test_no_english_is_left_in_a_game_with_wild_cards_and_a_drop():
    match = after(indian(JUNK, ALMOST, OTHER, pool=101), "drop", "draw", "out Qd")
    templates = reworded(match.rules, lambda words: " ")
    values = [match, match.before(1).view(1), match.state.outcome, rk.JOKER, rk.Hand("Jk 7h")]
    slides = ["".join(part) for step in slides_of(match, 1, templates) for part in step]
    assert words_in("".join([*(svg(it, templates=templates) for it in values), *slides])) == set()


def test_the_search_for_english_finds_it_in_english():
    match = play(rk.Gin(target=1), [greedy_bot] * 2, seed=1)
    found = words_in(everything(match, None))
    assert {"Pause", "JavaScript", "hearts", "deadwood", "Payments", "Instead", "en"} <= found


def test_templates_replace_some_words_and_leave_the_rest():
    spanish = {"picture.won": "{ending}: gana {seat}", "ending.knock": "cierre"}
    shown = texts(svg(KNOCKED, names=["Ana", "Bo"], templates=spanish))
    assert (shown[0], "deadwood 4" in shown) == ("Cierre: gana Ana", True)


def test_a_translation_stays_text():
    markup = "<b a='1'> & \"]]></b>"
    templates = dict.fromkeys(rk.Gin().templates(), markup)
    picture = svg(KNOCKED, templates=templates)
    assert markup in texts(picture)
    assert markup in description(picture)
    assert markup in Reader(html(rk.Match.start(rk.Gin()).score_sheet(), templates=templates)).said


def test_an_endless_translation_is_cut_short():
    picture = svg(KNOCKED, templates={"picture.dealer": "long " * 20_000})
    assert [text[-1] for text in texts(picture) if "long" in text] == ["g", "g", "g", "…"]


def test_a_plug_ins_own_words_are_not_searched_for_seats():
    item = rk.ScoreItem(0, "seat 1 bonus", 5)
    outcome = rk.Outcome(
        ending=rk.Ending.RUM, winner=0, arrangements=KNOCKED.outcome.arrangements, items=[item]
    )
    assert "seat 1 bonus" in texts(svg(outcome, names=["Ann", "Bo"]))


@pytest.mark.parametrize(
    ("templates", "message"),
    [
        ("es", "templates must map codes to text"),
        ({"seat": "{nombre}"}, "The template for 'seat' has {nombre}"),
        ({"seat": "{"}, "The template for 'seat' cannot be read"),
        ({"seat": 5}, "The template for 'seat' cannot be read"),
    ],
)
def test_bad_templates_are_refused(templates, message):
    match = rk.Match.start(rk.Gin())
    for draw, value in (svg, match.state), (html, match.score_sheet()), (replay, match):
        with pytest.raises(rk.SetupError, match=message):
            draw(value, templates=templates)
