"""What notebooks make of each value: markup, and the text shown until a notebook is trusted."""

import copy
import json
import pickle
import re

import pytest
from IPython.core.formatters import DisplayFormatter

import rummykit as rk
from rummykit.display import html, replay, svg

MATCH = rk.Match.start(rk.Gin(), deck=rk.DECK, scores=[40, 12]).apply("take")
TOLD = rk.explain(MATCH.state, "discard Kc")
SVG, HTML = "image/svg+xml", "text/html"


def shown(value):
    return DisplayFormatter().format(value)[0]


@pytest.mark.parametrize(
    ("value", "kind", "text"),
    [
        (rk.Card("Qh"), SVG, "Q♥"),
        (rk.Hand("4h Ts"), SVG, "4♥ 10♠"),
        (rk.Hand(""), SVG, "Hand('')"),
        (rk.arrange("4h 5h 6h 2c"), SVG, "[4♥ 5♥ 6♥] 2♣ left, deadwood 2"),
        (MATCH.view(1), SVG, "seat 0: 8♦ ? ?"),
        (MATCH, SVG, "Carried in      40      12"),
        (MATCH.score_sheet(), HTML, "Carried in      40      12"),
        (TOLD, HTML, "Seat 0 discards K♣"),
        (svg(rk.Card("Qh")), SVG, "Queen of hearts"),
        (svg(MATCH.view(1), names=["Ann", "Bo"]), SVG, "Ann, to move, score 40. 10 hidden"),
        (html(MATCH.score_sheet(), names=["Ann", "Bo"]), HTML, "Hand        Ann  Bo"),
        (html(TOLD, names=["\x1b[2J\ud800", "Bo"]), HTML, "\ufffd[2J\ufffd discards"),
        (html(TOLD, names=["Ann", "Bo"]), HTML, "Ann discards K♣"),
        (replay(MATCH), HTML, "Carried in      40      12"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_value_shows_as_markup_and_as_readable_text(value, kind, text):
    bundle = shown(value)
    assert set(bundle) == {kind, "text/plain"}
    assert bundle[kind].startswith("<svg" if kind == SVG else ("<table", "<div", "<iframe"))
    assert text in bundle["text/plain"]
    assert "<" not in bundle["text/plain"]
    if hasattr(value, "_repr_mimebundle_"):  # marimo's encoder refuses a subclass of str.
        assert set(map(type, value._repr_mimebundle_().values())) == {str}


@pytest.mark.parametrize(
    ("value", "part"),
    [
        (MATCH.view(1), "<svg"),
        (MATCH.score_sheet(), "<table"),
        (TOLD, "<div"),
        (svg("4h"), "<svg"),
        (replay(MATCH), "<iframe"),
        ([rk.Card("Qh")], "Queen of hearts"),
        (MATCH.view(1).log, "A hand of 1 card"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_marimo_shows_a_value_alone_or_inside_another(value, part):
    assert part in pytest.importorskip("marimo").as_html(value).text


def test_a_value_inside_another_keeps_its_repr():
    assert shown([rk.Card("Qh")]) == {"text/plain": "[Card('Qh')]"}


@pytest.mark.parametrize("markup", [svg("4h"), html(MATCH.score_sheet())], ids=["svg", "html"])
def test_markup_is_still_a_string(markup):
    plain = json.loads(json.dumps(markup))
    assert (markup, repr(markup), hash(markup)) == (plain, repr(plain), hash(plain))
    assert shown(pickle.loads(pickle.dumps(markup))) == shown(copy.copy(markup)) == shown(markup)


def test_a_replay_stripped_of_its_frame_leaves_the_sheet_with_names_as_text():
    frame = replay(MATCH, names=["</iframe><b>", "Bo"])._repr_html_()
    left = re.fullmatch("<iframe [^>]*><pre>(.*)</pre></iframe>", frame, re.DOTALL)[1]
    assert "trust the notebook" in left
    assert "&lt;/iframe&gt;&lt;b&gt;" in left
    assert set(re.findall("<[^>]*>", left)) == {"<br>"}


def test_an_explanation_takes_names_as_text_and_has_no_id_to_clash_with():
    markup = html(TOLD, names=["<b>Ann</b>", "Bo"])
    assert "&lt;b&gt;Ann&lt;/b&gt; discards" in markup
    assert ("<b>Instead</b>" in markup, "<b>Rule</b>" in markup) == (True, True)
    assert " id=" not in markup
