"""All that the server knows of rummy. The rules, and who may see what, are rummykit's."""

import random
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import attrs

import rummykit as rk

GAMES = {cls.name: cls for cls in (rk.Gin, rk.StraightGin, rk.BoatHouseRum, rk.IndianRummy)}

# What to tell a player of each verb that they may use, and of the phases that need explaining.
VERBS = {
    "draw": "draw from the stock",
    "take": "take {top} from the pile",
    "pass": "pass",
    "drop": "drop out of this hand",
    "discard": "pick a card to discard",
    "knock": "knock with a starred card",
    "out": "go out with a starred card",
    "meld": "pick a starred card to meld",
    "layoff": "pick a starred card to lay off",
    "done": "press Done",
}
PHASES = {
    "offer": "The first pile card is on offer",
    "first_draw": "You both passed",
    "second_card": "Now a second card",
    "last_discard": "A last chance to knock",
}
NEEDS = {"pure_run": "a run with no wild card", "run": "a second run"}


def rules_for(name: str, options: Mapping[str, Any]) -> rk.RuleSet:
    """Make the rules that a form asks for."""
    if name not in GAMES or options.keys() - attrs.fields_dict(GAMES[name]):
        raise rk.SetupError("There is no such game, or it has no such option.")
    return GAMES[name](**options)


@lru_cache
def has_coach(rules: rk.RuleSet) -> bool:
    """Say whether the game has hints, the top level of bot, transcripts and reviews."""
    try:
        rk.Match.start(rules).transcript()  # One check refuses them all.
    except rk.SetupError:
        return False
    return True


def is_out(match: rk.Match, seat: int) -> bool:
    """Say whether a seat has reached the pool's total, and so is dealt no more."""
    pool = match.rules.match_end.pool
    return pool is not None and match.scores[seat] >= pool


def check_names(rules: rk.RuleSet, names: Sequence[str]) -> None:
    """Refuse the names that a score pad would, and so a transcript. An empty seat has none."""
    rk.Scorepad.start(rules, names=[name or f"Empty seat {n}" for n, name in enumerate(names)])


def bot_move(view: rk.View, level: int) -> rk.Move | str:
    """Choose for a bot, or for someone whose time is up. It is slow, so call it in a thread."""
    return rk.bots.level_bot(level)(view, random.Random())


def prompt(view: rk.View) -> str:
    """Tell the player to move what they may do."""
    verbs = dict.fromkeys(move.verb for move in view.legal_moves())
    choices = ", or ".join(VERBS[verb] for verb in verbs)
    top = view.pile[-1].label if view.pile else ""
    return f"{PHASES.get(view.phase, 'Your turn')}: {choices.format(top=top)}."


def hint(view: rk.View, names: Sequence[str]) -> list[dict[str, object]]:
    """Give the coach's three best moves, with reasons. This too is for a thread."""
    rows: list[dict[str, object]] = []
    for row in rk.coach.advise(view)[:3]:
        figures = f"{row.points:+z.1f} points"
        if (chance := row.match_wins) is not None:
            chance = chance if chance in (0, 1) else min(max(chance, 0.01), 0.99)  # No false 100%.
            figures += f", {chance:.0%} to win the match"
        rows.append({"move": str(row.move), "figures": figures, "why": row.why.text(names)})
    return rows


def result(match: rk.Match, names: Sequence[str]) -> dict[str, str]:
    """Return the latest result, which any viewer may see. The HTML has the cards and scores."""
    outcome = match.state.outcome if match.is_over else match.outcomes[-1]
    if match.winner is not None:
        verdict = f"{names[match.winner]} wins the match."
    elif outcome is None or match.is_over:
        verdict = "The match is over, with no winner."
    else:
        verdict = f"{'Nobody' if outcome.winner is None else names[outcome.winner]} wins the hand."
    parts = [] if outcome is None else [rk.display.svg(outcome, names=names, narrow=True)]
    parts.append(rk.display.html(match.score_sheet(), names=names))
    if stake := getattr(match.rules, "stake", None):
        paid = f" The winner is paid {max(match.payments)}." if match.is_over else ""
        parts.append(f"<p>The stake is {stake}.{paid}</p>")
    return {"verdict": verdict, "html": "".join(parts)}


def without_hand_in_play(match: rk.Match) -> rk.Match:
    """Go back to the last result. A review of the hand in play would be a hint."""
    while not (match.needs_deal or match.is_over):
        match = match.undo()
    return match


def transcript(match: rk.Match, viewer: int | rk.Spectator, names: Sequence[str]) -> rk.Transcript:
    """Return the match as one viewer saw it."""
    seats = [] if viewer is rk.SPECTATOR else [viewer]
    return match.transcript(*seats, names=names)


def review(match: rk.Match, viewer: int | rk.Spectator, names: Sequence[str]) -> str:
    """Return the replay's page. This too is for a thread.

    A player's mistakes are marked: those of the last hand or, when the match is over, all.
    """
    if viewer is rk.SPECTATOR or not has_coach(match.rules):
        return rk.display.replay(match, names=names, seat=viewer)
    seen = transcript(match, viewer, names)
    since = 0 if match.is_over else match.move_count - len(match.view(viewer).log)
    found = rk.coach.review(seen, viewer, since=since, playouts=1000, progress=False)
    return rk.display.replay(seen, seat=viewer, review=found)


def own_hand(view: rk.View) -> dict[str, object]:
    """Sort a player's cards into groups, and say what they count and what they still need."""
    held = rk.arrange(view.hand, view)
    # Until a hand has what it needs, its other melds count against it. They still go together.
    rest = rk.arrange(held.unmatched, attrs.evolve(view.meld_rules, needs=()))
    loose = rest.ordered[len(held.unmatched) - len(rest.unmatched) :]
    groups = [("melded", tuple(meld)) for meld in held.melds]
    groups += [*(("waiting", tuple(meld)) for meld in rest.melds), ("loose", loose)]
    count = f"Deadwood {held.deadwood}"
    if held.missing:
        count += f". You need {' and '.join(NEEDS[need] for need in held.missing)}."
    return {
        "groups": [{"kind": kind, "cards": list(map(str, cards))} for kind, cards in groups],
        "count": None if view.is_over or view.seat in view.dropped or not view.hand else count,
        "prompt": prompt(view) if view.legal_moves() else None,
    }


def news(
    match: rk.Match, viewer: int | rk.Spectator, since: int, names: Sequence[str]
) -> tuple[dict[str, object], int]:
    """Return what to send a viewer who has had `since` events, and how many they then have."""
    view, events = match.view(viewer), match.events(viewer, since=since)
    pack = view.rules.pack
    has_result = any(event.outcome or event.kind == "resign" for event in events)
    frame: dict[str, object] = {
        "view": rk.to_dict(view),
        "pack": len(pack),
        "wild": [str(card) for card in sorted(set(pack)) if view.meld_rules.is_wild(card)],
        "coached": has_coach(match.rules),
        "result": result(match, names) if has_result else None,
        "events": [
            rk.to_dict(event) | {"lines": [message.text(names) for message in event.messages]}
            for event in events
        ],
    }
    if isinstance(view, rk.View):
        frame |= own_hand(view)
    return frame, since + len(events)


def refusal(error: rk.RummyError, names: Sequence[str]) -> str:
    """Say why a request was turned down, calling the players by name."""
    if isinstance(error, rk.IllegalMoveError | rk.NotationError):
        return error.message.text(names)
    return str(error)
