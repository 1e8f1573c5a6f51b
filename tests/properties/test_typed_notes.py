"""Real games, typed in random mixtures of the ways that people write, and then spoilt."""

import random
import re

import pytest

import rummykit as rk
from rummykit.bots import greedy_bot, play

GAMES = [
    rk.Gin(),
    rk.Gin.oklahoma(opening="offer"),
    rk.Gin.modern(showdown="manual"),
    rk.StraightGin(opening="eleven"),
    rk.BoatHouseRum(players=3),
]
NAMES = ["Ann", "Bo", "Mary Lou"]
CARD = r"\b[2-9TJQKA][cdhs]\b"
# How each move may be typed. The braces stand for whatever the library writes after its verb.
MOVES = {
    "draw": ["draws {}", "drew {} from the stock", "picks {} off the deck", "draw {}"],
    "take": ["takes", "took it", "picks up the discard", "draws from the pile", "take the upcard"],
    "pass": ["passes", "passed", "declines"],
    "discard": ["discards {}", "threw {}", "throws away the {}", "tosses {} on the pile"],
    "knock": ["knocks with {}", "discards {} and knocks", "knock, discarding {}"],
    "out": ["goes out with {}", "went out, throwing {}", "throws {} and goes out"],
    "meld": ["melds {}", "lays down {}"],
    "layoff": ["lays off {}", "adds {}"],
    "done": ["done", "is finished"],
    "holds": ["has {}", "was dealt {}", "holds: {}"],
    "shows": ["showed {}", "reveals {}"],
}
JOINS = [", ", " and ", ", then ", "; ", " - ", ". ", " / ", "\uff0c", " → "]
AFTER_NAME = [": ", " - ", " ", "\uff1a", " \u2014 ", ":\t"]
BEFORE_LINE = ["", "", "- ", "• ", "{}. ", "{}) ", "Turn {}: "]
BETWEEN_HANDS = ["-----", "Hand 2", "=== Next hand ===", ""]


def noted(seed):
    rules = GAMES[seed % len(GAMES)]
    match = play(rules, [greedy_bot] * rules.players, seed=seed, hands=2)
    return match.transcript(seed % rules.players, names=NAMES[: rules.players])


def typed_card(text, rng):
    card = rk.Card(text)
    return rng.choice([text, card.label, text.upper(), f"{card.rank.name} of {card.suit.name}"])


def typed_move(move, rng):
    verb, _, rest = move.partition(" ")
    if not rest and verb in ("knock", "out"):
        return move
    return rng.choice(MOVES[verb]).format(re.sub(CARD, lambda it: typed_card(it[0], rng), rest))


def typed(text, rng):
    heading, _, hands = text.partition("\n\n")
    game, players = heading.splitlines()
    lines = [game.replace("=", rng.choice("= ")).replace("_", " "), players, "date: 3 May"]
    lines[1] = re.sub(r", (?!.*,)", rng.choice([", ", " and ", " & "]), players)
    rng.shuffle(lines)
    for number, line in enumerate(hands.splitlines(), 1):
        label, _, rest = line.partition(": ")
        if label in NAMES:
            rest = rng.choice(JOINS).join(typed_move(move, rng) for move in rest.split(", "))
        before, end = rng.choice(BEFORE_LINE).format(number), rng.choice(["", "", ".", "  # hm"])
        line = f"{before}{label}{rng.choice(AFTER_NAME)}{rest}{end}"
        lines.append(line if label else rng.choice(BETWEEN_HANDS))
    return rng.choice(["\n", "\r\n", "\r", "\u2028"]).join(["Club night", *lines])


@pytest.mark.parametrize("seed", range(20))
def test_a_game_typed_in_any_mixture_of_ways_reads_the_same(seed):
    game, rng = noted(seed), random.Random(seed)
    text = typed(game.to_text(), rng)
    read = rk.Transcript.from_text(text)
    assert (read, read.title) == (game, "Club night")
    for again in (
        rk.Transcript.from_text(read.to_text()),
        rk.from_json(rk.to_json(read), type(game)),
    ):
        assert (again, again.to_text()) == (game, read.to_text())
        assert again.to_text().count("# hm") == text.count("# hm")


def facts(text):
    """List the cards and the figures that a text names."""
    return sorted(re.findall(rf"{CARD}|\b[0-9]+\b", text))


@pytest.mark.parametrize("seed", range(5))
def test_a_spoilt_text_is_refused_or_read_with_nothing_left_out(seed):
    game, rng = noted(seed), random.Random(seed)
    clean = game.to_text().split("\n\n")
    text = "\n\n".join(clean[:2])
    game, lines = rk.Transcript.from_text(text), text.splitlines()
    for _ in range(40):
        spoilt, at = list(lines), rng.randrange(len(lines))
        line, cut = spoilt.pop(at), rng.randrange(len(lines[at]) + 1)
        if rng.random() < 0.5:  # The line is moved, or else it loses a letter.
            spoilt.insert(rng.choice([0, 1, 2, max(at - 1, 0)]), line)
        else:
            spoilt.insert(at, line[:cut] + line[cut + 1 :])
        try:
            read = rk.Transcript.from_text("\n".join(spoilt))
        except rk.RecordError:
            continue
        is_as_typed = facts(read.to_text()) == facts("\n".join(spoilt)) and not read.title
        assert read == game or is_as_typed, spoilt
