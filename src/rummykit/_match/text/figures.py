"""Reading what was scored: a hand's points, and the scores carried in."""

from __future__ import annotations

import re

from rummykit._cards.notation import letters_of, tidy
from rummykit._checks import brief
from rummykit._errors import RecordError, SetupError
from rummykit._hand.rule_set import RuleSet
from rummykit._hand.vocabulary import Role, tokens_of
from rummykit._match.game_line import items_of
from rummykit._match.seen_hand import Entry
from rummykit._match.text.lines import Players
from rummykit._scoring.points import check_ending, check_points

UNIT = r"(?:pts?|points?)\b"
_NOBODY = re.compile(
    r"none|nobody|noone|no(score|points|winner)|(dead|drawn|void)(hand)?|draw|wall|nil|0(pts|points)?"
)
_FIGURE_FIRST = re.compile(rf"(\+?\d{{1,10}})\s*(?:{UNIT})?\W*(?:(?:to|for)\s)?(.*)", re.IGNORECASE)


def read_points(text: str, players: Players, rules: RuleSet) -> Entry:
    """Read a hand's result, such as 'Ann 46 pts (gin)', '46 to Ann' or 'none'."""
    for name, rest in players.starts_of(text):
        seat = None if name.endswith(" -") and rest[:1].isdigit() else players.seat(name)
        if seat is not None and (entry := points_of(seat, rest, rules)):
            return entry
    if found := _FIGURE_FIRST.fullmatch(text):
        for name, rest in players.starts_of(found[2]):
            seat = players.seat(name)
            if seat is not None and (entry := points_of(seat, f"{found[1]} {rest}", rules)):
                return entry
    if _NOBODY.fullmatch(letters_of(text)):
        return Entry(None)
    if len(items := items_of(text)) > 1 and not re.search(r"\d,\d", text):
        entries = [read_points(item, players, rules) for item in items]
        if len(won := [entry for entry in entries if entry.points]) < 2:
            return won[0] if won else Entry(None)
        raise RecordError("only the winner's points are written, as in 'points: Ann 12'.")
    if (found := re.fullmatch(r"(\D+?)\W+\d+\D*", text)) and players.seat(found[1]) is None:
        raise players.stranger(found[1])
    raise RecordError(f"points are written as 'Ann 12' or 'none', not {brief(text)}.")


def points_of(seat: int, text: str, rules: RuleSet) -> Entry | None:
    """Read a winner's figure and any ending. Return ``None`` unless there is just one figure."""
    text = re.sub(r"(?<=\d) ?- ?0\b", "", text)  # As in '46-0'.
    found = re.fullmatch(r"(\D*?)(?<! -)([0-9]{1,10})(?![0-9])(\D*)", text := tidy(f"x{text}")[1:])
    if not found:
        return None
    words = re.sub(rf"\b{UNIT}", "", f"{found[1]} {found[3]}")
    try:
        ending = check_ending(rules, words)
    except SetupError:  # It is not just an ending's name.
        tokens = [it for it in tokens_of(words) if it.role in (Role.VERB, Role.OTHER)]
        said = [it.means for it in tokens if it.means not in ("scores", "get", "holds", "a")]
        way = re.sub(r"^out$", "rum", " ".join(said).replace("undercuts", "undercut"))
        ending = check_ending(rules, way if letters_of(way) else None)
    return Entry(seat, points=check_points(int(found[2])), ending=ending)


def read_scores(text: str, players: Players) -> list[int]:
    """Read a score for each seat: in seat order, or each with its player's name."""
    count, text = len(players.called), text.rstrip(". ")
    if re.fullmatch(r"[1-9],[0-9]{3}|[0-9]+,0[0-9]{2}", tidy(text)):
        raise RecordError(
            f"the game needs {_in_words(count)} scores, and {brief(text)} could be one number: "
            "put a space after each comma, and no comma in a number."
        )
    items = items_of(text)
    if len(items) == 1:
        items = re.split(r"(?<=\d)\s*(?:- |\b-|[;/:&|]| and | to | )\s*", text)
    if len(items) != count:
        raise RecordError(
            f"the game is for {count} players, so this needs {_in_words(count)} scores with commas "
            f"between, not {len(items)}."
        )
    seats, scores = [], []
    for item in items:
        found = re.fullmatch(rf"(.*?)([-+]?[0-9]{{1,10}})(?: ?{UNIT})?(\D*)", item, re.I)
        name = found and (found[1] + found[3]).strip(" :=-").removeprefix("for ")
        if not found or (name and players.seat(name) is None and not re.search(r"[^\d\W]", name)):
            raise RecordError(f"scores are whole numbers, as in '0, 20', not {brief(text)}.")
        if name and players.seat(name) is None:
            raise players.stranger(name)
        seats.append(players.seat(name) if name else None)
        scores.append(int(found[2]))
    if seats == [None] * count:
        return scores
    if {*seats} != {*range(count)}:
        raise RecordError("give each player's score once, all with names or all without.")
    return [scores[seats.index(seat)] for seat in range(count)]


def _in_words(count: int) -> str:
    return dict(enumerate(["two", "three", "four", "five", "six"], 2)).get(count, str(count))
