"""``rummykit solve``: a hand's best melds."""

from __future__ import annotations

import json

import rummykit as rk
from rummykit._cli.games import plug_ins, rules_named
from rummykit._games.base import terms_of
from rummykit._hand.text import columns
from rummykit._words.terminal import say
from rummykit.bots._screen import hand_text, show


def solve(cards: list[str], game: str | None, cut: str | None, as_json: bool) -> None:
    """Print the best melds and the count and, with a card too many, the discards ranked."""
    rules, hand = rules_named(game, plug_ins()), rk.Hand(" ".join(cards))
    if not hand:
        raise rk.SetupError("Give the cards of a hand, as in 'As 2s 3s 10d'.")
    melds = _meld_rules(rules, cut)
    best = rk.arrange(hand, melds)
    discards = rk.rank_discards(hand, melds) if len(hand) > rules.hand_size else []
    if (terms := terms_of(rules, None)) and terms.limit_from_upcard:  # The limit is not known.
        discards = [row._replace(can_finish=not row.deadwood) for row in discards]
    if as_json:
        found = {key: value for key, value in rk.to_dict(best).items() if key != "laid_off"}
        ranked = [row._asdict() | {"card": str(row.card)} for row in discards]
        print(json.dumps(found | {"discards": ranked}))
        return
    show(hand_text(best))
    if discards:
        rows = [[str(say("solve.discard")), str(say("solve.leaves"))]]
        rows += [[row.card.label, str(row.deadwood)] for row in discards]
        notes = ["", *(f"  {say('solve.ends')}" if row.can_finish else "" for row in discards)]
        show()
        for line, note in zip(columns(rows).splitlines(), notes, strict=True):
            show(line + note)


def _meld_rules(rules: rk.RuleSet, cut: str | None) -> rk.RuleSet | rk.MeldRules:
    """Return what the solver takes: the game, or the meld rules that its cut card makes."""
    if not hasattr(rules, "with_cut"):
        if cut is not None:
            raise rk.SetupError(f"{rules.name} has no cut card, so leave out --cut.")
        return rules
    if cut is None:
        raise rk.SetupError(f"In {rules.name} the cut card says what is wild: give --cut CARD.")
    melds: rk.MeldRules = rules.with_cut(cut)
    return melds
