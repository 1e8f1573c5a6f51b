"""The checks of a rule set's class and options, which need no play."""

from __future__ import annotations

from collections.abc import Iterator

from rummykit._games.base import faults_of
from rummykit._hand.match_end import sole_leader
from rummykit._hand.options import MOST, bounds_of
from rummykit._hand.rule_set import RuleSet


def faults(rules: RuleSet) -> Iterator[str]:
    """Yield each fault. A program may work in spite of them, so only the checker reports them."""
    yield from _lost_checks(type(rules))
    yield from faults_of(rules)
    if rules.target is not None and _picks_the_worst_score(rules, rules.target):
        yield f"match_winner picks the seat that trails: set lowest_wins = {not rules.lowest_wins}"


def _lost_checks(cls: type[RuleSet]) -> Iterator[str]:
    """Name each option that a subclass declares again without the bounds that it had."""
    inherited = {
        field.name: bounds
        for base in reversed(cls.__mro__[1:])
        for field in vars(base).get("__attrs_attrs__", ())
        if (bounds := bounds_of(field))
    }
    for field in vars(cls)["__attrs_attrs__"]:
        if (old := inherited.get(field.name)) is None:
            continue
        new = bounds_of(field)
        unbounded = new and new[:3] == (0, MOST, ()) != old[:3]
        if field.validator is None or unbounded:
            limits = (
                f"choices={old.choices}" if old.choices else f"least={old.least}, most={old.most}"
            )
            given = "" if isinstance(field.default, bool) else f", {limits}"
            yield (
                f"{field.name} is declared again without its check: "
                f"write option({field.default!r}{given})"
            )


def _picks_the_worst_score(rules: RuleSet, target: int) -> bool:
    scores = tuple(10 * target * (seat + 1) for seat in range(rules.players))
    try:
        winner = rules.match_winner(scores, ())
    except Exception:  # It may need real hands. Playing some will show whether it works.
        return False
    return winner in (0, rules.players - 1) and winner != sole_leader(rules, scores)
