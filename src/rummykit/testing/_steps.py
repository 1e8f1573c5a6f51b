"""Whether a rule set changes a draft only through its steps."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import Any

from rummykit._hand import dealing
from rummykit._hand.draft import Draft, draft_of
from rummykit._hand.moves import Move
from rummykit._match.match import Match, history_of
from rummykit.testing._properties import need

_INSTEAD = {
    "hands": "use draw, take, discard, lay_meld or lay_off",
    "stock": "use draw, turn_up, turn_over or reshuffle",
    "pile": "use take, discard, turn_up, turn_over or reshuffle",
    "table": "use lay_meld or lay_off",
    "turn": "use end_turn, with seat= for any seat but the next",
    "taken": "use take, and end_turn to clear it",
    "dealer": "use dealer_after",
    "outcome": "use finish or abandon",
}


class _Watched:
    """Passes everything on to a draft, and lists what the rule set assigns to."""

    def __init__(self, draft: Draft) -> None:
        vars(self).update(_draft=draft, assigned=[])

    def __getattr__(self, name: str) -> Any:
        return getattr(self._draft, name)

    def __setattr__(self, name: str, value: object) -> None:
        self.assigned.append(name)
        setattr(self._draft, name, value)


def only_steps(match: Match, rng: random.Random) -> None:
    """Check the deal, and every legal move whether it is played or not."""
    state, rules = match.state, match.rules
    if not match.move_count:
        dealt = dealing.hand_out(rules, history_of(match).current.deck, state.dealer, state._seed)
        _watch("begin", rules.begin, dealt)
        _watch("infer", rules.infer, dealt)
    for move in state.legal_moves():
        _watch(f"play, for '{move}',", rules.play, draft_of(state, Draft), move)


def _watch(name: str, hook: Callable[..., None], draft: Draft, *move: Move) -> None:
    watched = _Watched(draft)
    hook(watched, *move)
    for field in watched.assigned:
        instead = _INSTEAD.get(field, "keep it in extra")
        need(field in ("phase", "extra"), f"{name} assigns to draft.{field}: {instead}")
