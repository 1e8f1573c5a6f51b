"""Which class a saved game's id means. Only a class that the caller lists is ever used."""

from __future__ import annotations

from collections.abc import Iterable

from rummykit._checks import brief, listed
from rummykit._errors import RecordError, SetupError
from rummykit._hand.rule_set import BUILT_IN, RuleSet
from rummykit._hand.subclasses import check_decorated


def game_id_of(cls: type[RuleSet]) -> str:
    """Return a class's id, unless records under that id would load as some other game."""
    if "game_id" not in vars(cls) or BUILT_IN.get(cls.game_id, cls) is not cls:
        raise RecordError(f"{cls.__name__} needs a game_id of its own to be saved or loaded.")
    return cls.game_id


def game_classes(rule_sets: Iterable[type[RuleSet]], *more: type) -> dict[str, type[RuleSet]]:
    """Return the built-in games and a caller's plug-ins, by id."""
    games = dict(sorted(BUILT_IN.items()))
    for cls in (*more, *listed("rule_sets", rule_sets, 1000)):
        if not (isinstance(cls, type) and issubclass(cls, RuleSet)):
            raise SetupError(f"rule_sets takes rule set classes, such as Gin, not {brief(cls)}.")
        check_decorated(cls)
        if games.setdefault(game_id_of(cls), cls) is not cls:
            raise SetupError(f"Two of rule_sets have the game_id {cls.game_id!r}.")
    return games
