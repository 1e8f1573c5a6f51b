"""Telling what slip in the notes, or what missing option, led to a refusal."""

from __future__ import annotations

import re
from collections.abc import Iterator

import attrs

from rummykit._errors import RummyError
from rummykit._hand.options import bounds_of
from rummykit._hand.rule_set import BUILT_IN, RuleSet
from rummykit._match.game_line import options_of, value_text
from rummykit._match.text.causes import cause_of
from rummykit._match.text.facts import Fact
from rummykit._match.text.playing import Playing
from rummykit._words.errors import IllegalMoveError, NotationError

_LONGEST_RETRIED = 400  # Facts. A longer hand is not played again for each option.
_NO_OPTION_HELPS = ("play.turn", "play.card-held", "play.notation")
_ADVICE = {
    "notation.verb": "A remark goes after a #.",
    "refusal.not-on-top": "A card from the stock is written with 'draw'.",
}


def slip_behind(error: RummyError, playing: Playing) -> str:
    """Word the error that stopped a text from being played."""
    facts, names = playing.facts, tuple(playing.called)
    if playing.index == len(facts):
        return cause_of(error, names)
    fact, said = facts[playing.index], isinstance(error, IllegalMoveError | NotationError)
    if _is_doubled(playing):
        return "this line repeats the one above it."
    wording = fact.value if fact.kind == "move" else None
    if wording and wording.verb not in (*wording.kinds, "gin") and not _is_a_plug_ins(playing):
        error, said = NotationError(wording.why_unread()), True
    rule, code = (error.rule, error.message.code) if said else ("", "")  # type: ignore[attr-defined]
    if rule == "play.turn":
        return _wrong_turn(playing, fact.seat)
    if code == "noted.unseen-draw":
        name = names[fact.seat]
        return (
            f"{name}'s draw is named, so this hand needs a line '{name}: holds ...' with the cards "
            f"dealt. If {name}'s cards were not seen, write just 'draw'."
        )
    cause = cause_of(error, names)
    if code in _ADVICE:
        return f"{cause} {_ADVICE[code]}"
    is_of_rules = (
        rule not in _NO_OPTION_HELPS
        if said
        else fact.kind in ("dealer", "deals", "holds", "upcard")
    )
    if is_of_rules and (options := [*_options_allowing(playing, code)][:3]):
        return f"{cause} It would stand with {' or '.join(options)} on the 'game:' line."
    return cause


def _is_a_plug_ins(playing: Playing) -> bool:
    return type(playing.heading.rules) not in BUILT_IN.values()


def _is_doubled(playing: Playing) -> bool:
    """Say whether the line at fault says just what the line before it did."""
    index = playing.index
    near = playing.facts[max(index - 40, 0) : index + 20]
    line = playing.facts[index].line
    before = max((fact.line for fact in near if fact.line < line), default=0)
    first, second = ([_gist(it) for it in near if it.line == number] for number in (before, line))
    return first == second


def _gist(fact: Fact) -> object:
    return fact.kind, fact.seat, fact.value[:2] if fact.kind == "move" else fact.value


def _wrong_turn(playing: Playing, seat: int) -> str:
    assert playing.game
    hand, names = playing.game._current, playing.called
    due = names[hand.deal.state.turn]
    if not hand.entries:
        return (
            f"{names[hand.dealer]} is the dealer, so {due} moves first, not {names[seat]}: the "
            f"dealer is wrong, or {due}'s first move is left out."
        )
    if hand.entries[-1].seat == hand.deal.state.turn:
        return f"{due}'s turn is not finished: the discard, or another move, is left out."
    return f"it is {due}'s turn; is a line missing?"


def _options_allowing(playing: Playing, code: str) -> Iterator[str]:
    """Name each change of one option under which the hand can be played to the end of the line."""
    facts, rules = playing.facts, playing.heading.rules
    if not playing.starts:
        return
    # Whether a hand may start, and who deals it, follow from the hand before.
    is_start = playing.starts[-1][0] == playing.index
    start, scores = playing.starts[-2 if is_start and playing.starts[1:] else -1]
    line = facts[playing.index].line
    hand = [fact for fact in facts[start : playing.index + 20] if fact.line <= line]

    def stands(other: RuleSet) -> bool:
        again = Playing(playing.heading._replace(rules=other, scores=scores), playing.called, hand)
        try:
            game = again.run()
        except RummyError:
            return again.index + start < playing.index and other is rules
        # Points agree only with cards that were counted.
        return code != "noted.disagree" or game._deal.state.is_over

    if len(hand) > _LONGEST_RETRIED or code == "noted.unfinished" or stands(rules):
        return
    for field in options_of(type(rules)).values():
        for value, words in _other_values(field, rules, code == "noted.disagree"):
            try:
                other = attrs.evolve(rules, **{str(field.alias): value})  # type: ignore[misc]
            except (TypeError, ValueError):
                continue
            if stands(other):
                yield words
                break


def _other_values(
    field: attrs.Attribute[object], rules: RuleSet, is_a_sum: bool
) -> list[tuple[object, str]]:
    """List what else an option might be at this table, and how to say each."""
    bounds, name, now = bounds_of(field), field.alias, getattr(rules, field.name)
    if not bounds or name == "players":
        return []
    if bounds.choices or isinstance(now, bool):
        values: list[object] = [it for it in bounds.choices or (True, False) if it != now]
    elif now is None:
        return [] if is_a_sum else [(bounds.least, f"a {name}")]
    elif re.search("bonus|box", field.name):  # These change what a hand scores, and nothing else.
        values = [now + step for step in (-5, 5, -10, 10, -15, 15) if is_a_sum and now]
    elif is_a_sum:
        return []
    else:
        return [(bounds.most, f"a higher {name}"), (bounds.least, f"a lower {name}")]
    return [(value, f"{name}={value_text(value)}") for value in values]
