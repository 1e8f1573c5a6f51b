"""A game as text: as it is written, and as people type and save it."""

import random
import re
from pathlib import Path

import pytest

import rummykit as rk
from more_rummy import QueenCityRum

SAMPLE = (Path(__file__).parents[2] / "examples/club_night.txt").read_text(encoding="utf-8")
LINES = SAMPLE.splitlines()
SHORT = "\n".join([*LINES[:16], "dealer: Ann", "points: Bo 31 gin"])
CARD = r"\b([2-9TJQKA])([cdhs])\b"
read = rk.Transcript.from_text


def test_the_sample_scores_as_its_cards_do():
    # Bo knocks with A♣ 2♦ 2♥ against 9♣ J♣. Ann knocks with 5 against 2♣ 2♦ 3♣.
    game = read(SAMPLE)
    assert [outcome.points for outcome in game.outcomes] == [(0, 19 - 5), (2, 0), (0, 31)]
    assert (game.names, game.rules) == (("Ann", "Bo"), rk.Gin(opening="offer"))


def test_the_text_is_written_as_the_format_says():
    game = rk.Transcript.start(rk.Gin(target=150), hands=[None, None], upcard="7h", scores=[0, 20])
    game = game.apply("take").apply("discard Kc").add_points(1, 31, ending="gin").add_dead()
    assert game.next_hand(hands=[None, rk.DECK[:10]]).resign(0).to_text() == (
        "game: gin, target=150\nplayers: Seat 0, Seat 1\nscores: 0, 20\n\n"
        "dealer: Seat 1\nupcard: 7h\nSeat 0: take, discard Kc\npoints: Seat 1 31 gin\n\n"
        "dealer: Seat 0\npoints: none\n\n"
        "dealer: Seat 0\nSeat 1: holds Ac 2c 3c 4c 5c 6c 7c 8c 9c Tc\nSeat 0: resigns\n"
    )


def cards_as(spell):
    return lambda text: re.sub(CARD, lambda card: spell(rk.Card(card[0])), text)


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: "\ufeff" + text.partition("\n")[2],
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \t\n\n  "),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace(": ", " :").replace(", ", ","),
        lambda text: text.upper().replace("ANN, BO", "Ann, Bo"),
        lambda text: re.sub(r"(draw|take|discard|knock)\b", r"\1s", text),
        lambda text: text.replace("take,", "picks up;").replace("discard", "throws away"),
        lambda text: text.replace("Ann: take,", "Ann: takes 9h from the pile,"),
        lambda text: text.replace("draw 3h", "draws the 3 of hearts from the stock"),
        lambda text: text.replace("6s\nBo: shows", "6s, shows").replace("31 gin", "31, by Gin"),
        lambda text: text.replace("game: gin", "Game: Gin Rummy").replace("Bo", "“Bo”"),
        lambda text: re.sub(r"(?<=[2-9TJQKA][cdhs]) (?=[2-9TJQKA][cdhs])", ", ", text),
        cards_as(lambda card: card.label),
        cards_as(lambda card: f"{card.rank.name} of {card.suit.name}".lower()),
    ],
)
def test_the_sample_reads_the_same_however_it_is_typed_or_saved(retyped):
    assert retyped(SHORT) != SHORT
    assert read(retyped(SHORT)) == read(SHORT)


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ("gin.oklahoma, target = 200", rk.Gin.oklahoma(target=200)),
        (
            "Straight Gin, Hands to win=2, opening=Offer",
            rk.StraightGin(hands_to_win=2, opening="offer"),
        ),
        (
            "boat_house_rum, target=none, keep_taken=yes",
            rk.BoatHouseRum(target=None, keep_taken=True),
        ),
        (
            "gin.modern, shutout=none, big_gin_bonus=none",
            rk.Gin.modern(shutout="none", big_gin_bonus=None),
        ),
        ("queen_city_rum, target=50", QueenCityRum(target=50)),
    ],
)
def test_the_game_is_named_by_id_name_or_preset(line, rules):
    assert read(f"game: {line}\nplayers: A, B\ndealer: B", rule_sets=[QueenCityRum]).rules == rules


AWKWARD = ["dealer", "Points", "Smith, J.", "a: b", 'Al "Ace"', "#1", "<b>Bo</b>", "none", "Al 2"]
AWKWARD += [
    " Bo ",
    "two\nlines",
    "“Cy”",
    "back\\slash",
    "Seat 1",
    "12",
    "Zoë",
    "game",
    "\ud800",
    "\u2028x",
    "🂡",
    *[
        "Bo Jr.",
        "Bo and Cy",
        "and co",
        "Score",
        "Up card",
        "title",
        "Hand 2",
        "- x",
        "1. Al",
        "---",
    ],
    *[
        "a\uff1ab",
        "a\uff0cb",
        "a \uff03b",
        "a //b",
        "Bo\u3002",
        "Anne\u2013Marie",
        "**Bo**",
        "date",
    ],
]


@pytest.mark.parametrize("name", AWKWARD)
def test_any_name_survives_the_round_trip(name):
    game = rk.Transcript.start(rk.Gin(), hands=[None, None], upcard="7h", names=["Al", name])
    game = game.apply("take").apply("discard Kc").apply("draw").add_points(name, 30).resign(name)
    assert read(game.to_text()) == game == rk.from_json(rk.to_json(game), rk.Transcript)
    assert read(game.to_text()).names == ("Al", name)
    if name.isprintable() and not re.search(r'[,:#"“]|^(dealer|Points|game| Bo )$', name):
        # Release 0.3.0 wrote such a name without quotes.
        assert read(game.to_text().replace(f'"{name}"', name)) == game


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("discard Jh", "discard 7h", "Line 9: Bo cannot discard 7♥, because Ann holds it."),
        ("draw 3h", "draw", "Line 10: say which card Ann drew"),
        ("Bo: take, discard Jh", "", "Line 10: it is Bo's turn; is a line missing?"),
        ("draw 3h", "draw 3h, 2d", "Line 10: say what Ann did with 2♦"),
        ("Bo 14", "Bo 41", "Line 15: hand 1 is written down as 41 to Bo, but its cards give 14"),
        ("Bo 14", "Bo", "Line 15: points are written as"),
        ("Bo 14", "Bo 14\npoints: Bo 41", "Line 16: this hand already has its points"),
        ("dealer: Ann", "dealer: Bo", "Line 17: it is Ann's deal, not Bo's"),
        ("dealer: Ann", "dealer: Anne", "Line 17: 'Anne' is not playing"),
        ("upcard: 9h", "upcard: 5h", "Line 7: 5♥ is dealt twice"),
        ("upcard: 9h", "9h", "Line 7: '9h' needs a player's name"),
        ("upcard: 9h", "", "Line 8: say which card was turned up"),
        ("Jc Kh", "Jc", "Line 6: Ann is dealt 10 cards, not 9"),
        ("opening=offer", "openning=offer", "Line 2: 'openning' is no option of Gin Rummy"),
        ("opening=offer", "target=lots", "Line 2: target must be a whole number"),
        ("game: gin", "game: poker", "Line 2: 'poker' is not a game: write one of"),
        ("game: gin", "gin", "Line 1: there is no line that names the game"),
        ("Ann, Bo", "Ann, Bo and Cy, Di", "Line 3: the game is for 2 players"),
        ("Ann, Bo", "Ann, dealer", "Line 3: a player called dealer is written in double quotes"),
        ("Ann, Bo", 'Ann, "Bo', "Line 3: a double quote is not closed"),
        ("Ann, Bo", "Ann, Bo\nscores: 1,5 20", "Line 4: scores are whole numbers"),
    ],
)
def test_a_fault_is_told_at_its_line_in_the_players_names(old, new, says):
    with pytest.raises(rk.RecordError, match=f"^{re.escape(says)}") as caught:
        read(SHORT.replace(old, new))
    assert says.startswith(f"Line {caught.value.line}:")


def check_read_or_refused(text):
    try:
        game = read(text)
    except rk.RecordError as error:
        assert re.match(rf"Line {error.line}: ", str(error).encode().decode())  # noqa: PT017
        assert 1 <= error.line <= len(re.findall(r"\r\n?|\n", text)) + 1  # noqa: PT017
    else:
        assert read(game.to_text()) == game


@pytest.mark.parametrize("slip", ["deleted", "doubled", "wrong card"])
def test_each_line_spoilt_gives_a_legal_game_or_an_error_with_its_line(slip):
    rng = random.Random(1)
    for number, line in enumerate(LINES):
        wrong = re.sub(CARD, lambda _: str(rng.choice(rk.DECK)), line, count=1)
        spoilt = {"deleted": [], "doubled": [line, line], "wrong card": [wrong]}[slip]
        check_read_or_refused("\n".join([*LINES[:number], *spoilt, *LINES[number + 1 :]]))


def test_the_reader_survives_fuzzing():
    rng = random.Random(1)
    words = re.findall(r"\w+|\W", SHORT)
    more = [*'"\\#=“?.\0\ud800-', "gin", "none", "resigns", "meld", "done", "out", "9" * 40, "٣"]
    for _ in range(250):
        text = list(words)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text[at : at + rng.randint(0, 2)] = rng.choices(words + more * 9, k=rng.randint(0, 2))
        check_read_or_refused("".join(text))


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (lambda: "#" * 16_000_001, "the limit is 16,000,000"),
        (lambda: "game: gin\nplayers: " + "x" * 20_000, "Line 2: the line has over 10,000"),
        (lambda: SAMPLE.encode(), "read from text"),
    ],
)
def test_what_is_too_long_or_is_not_text_is_refused(text, says):
    with pytest.raises(rk.RecordError, match=says):
        read(text())
