"""Positions and matches that the display tests share, and ways to read a picture."""

import functools
import string
import xml.etree.ElementTree as ET
from types import SimpleNamespace

import rummykit as rk
from more_rummy import FiveHundredRum, QueenCityRum, ThreeHandedGin
from rummykit.bots import greedy_bot, play, random_bot
from rummykit.display._mistakes import mistakes
from rummykit.display._slides import slides
from rummykit.display._text import Wording
from rummykit.display._timeline import timeline

SVG = "{http://www.w3.org/2000/svg}"
HANDS = ["As 2s 3s 7c 7d 7h 9d Td Jd 4h Kc", "Qd 5c 5d 5h 2h 3h 8s 9s Ts 6c"]

GAMES = {
    "gin": (rk.Gin(), greedy_bot),
    "gin, long pile": (rk.Gin(), random_bot),
    "manual showdown": (rk.Gin(showdown="manual"), greedy_bot),
    "boat house, six": (rk.BoatHouseRum(players=6), greedy_bot),
    "boat house, big hands": (rk.BoatHouseRum(), random_bot),
    "queen city": (QueenCityRum(players=3), greedy_bot),
    "three-handed": (ThreeHandedGin(), greedy_bot),
    "500": (FiveHundredRum(players=3), random_bot),
}

AWKWARD_NAMES = [
    "</script><script>alert(1)</script>",
    "\"' onload='x' ]]> <!-- &amp; $steps \\1",
    "nul\x00 esc\x1b \ud800 \uffff \u202e",
    "W" * 100_000,
    "שלום 山田 e\u0301 7♥",
    '<use href="#As" x="0"/>',
]


@functools.cache
def one_hand(game):
    rules, bot = GAMES[game]
    return play(rules, [bot] * rules.players, seed=1, hands=1)


@functools.cache
def two_hands():
    return play(rk.Gin(target=50), [greedy_bot] * 2, seed=1, hands=2)


def slides_of(match, seat=..., templates=None, review=None):
    """Return what a replay packs into its page."""
    moments, words = list(timeline(match, seat)), Wording.checked(None, templates, None)
    found = None if review is None else mistakes(match, moments, review, seat)
    return list(slides(moments, match.score_sheet(), words, found, getattr(match, "title", "")))


def before_the_knock(**options):
    return rk.GameState.from_position(rk.Gin(**options), hands=HANDS, pile="2c", seed=1)


def after(position, *moves):
    for move in moves:
        position = position.apply(move)
    return position


def graded(match, step, grade="blunder", **changes):
    """Make a row of a review, in which some other legal move is called best."""
    played = match.history[step]
    best = next(move for move in played.state.legal_moves() if move != played.move)
    row = {"step": step, "move": played.move, "best": best, "loss": 6.26, "match_loss": 0.021}
    return SimpleNamespace(**row | changes, grade=grade)


def reworded(rules, change):
    """Translate a game by changing each stretch of words between its templates' blanks."""
    return {
        code: "".join(
            change(words).replace("{", "{{").replace("}", "}}") + (f"{{{name}}}" if name else "")
            for words, name, _, _ in string.Formatter().parse(template)
        )
        for code, template in rules.templates().items()
    }


def texts(picture):
    return [text.text for text in ET.fromstring(picture).iter(f"{SVG}text")]


def description(picture):
    return ET.fromstring(picture).find(f"{SVG}desc").text


def drawn(picture):
    """List the cards in the order drawn, with "back" for one face down."""
    groups = ET.fromstring(picture).iterfind(f".//{SVG}g[@class]")
    return [group.get("class").removeprefix("rk-") for group in groups]
