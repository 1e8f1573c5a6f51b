"""All that the server knows of rummy. The rules, and who may see what, are rummykit's."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

import attrs

import rummykit as rk

GAMES = {cls.name: cls for cls in (rk.Gin, rk.StraightGin, rk.BoatHouseRum)}

# What to tell a player of each verb that they may use, and of the phases that need explaining.
VERBS = {
    "draw": "draw from the stock",
    "take": "take {top} from the pile",
    "pass": "pass",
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


def rules_for(name: str, options: Mapping[str, Any]) -> rk.RuleSet:
    """Make the rules that a form asks for."""
    if name not in GAMES or options.keys() - attrs.fields_dict(GAMES[name]):
        raise rk.SetupError("There is no such game, or it has no such option.")
    return GAMES[name](**options)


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
        match = "" if row.match_wins is None else f", {row.match_wins:.0%} to win the match"
        figures = f"{row.points:+z.1f} points{match}"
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
    review = "Review the match" if match.is_over else "Review the hand"
    return {"verdict": verdict, "html": "".join(parts), "review": review}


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
    seen = transcript(match, viewer, names)
    if viewer is rk.SPECTATOR:
        return rk.display.replay(seen)
    since = 0 if match.is_over else match.move_count - len(match.view(viewer).log)
    found = rk.coach.review(seen, viewer, since=since, playouts=1000, progress=False)
    return rk.display.replay(seen, seat=viewer, review=found)


def news(
    match: rk.Match, viewer: int | rk.Spectator, since: int, names: Sequence[str]
) -> tuple[dict[str, object], int]:
    """Return what to send a viewer who has had `since` events, and how many they then have."""
    view, events = match.view(viewer), match.events(viewer, since=since)
    has_result = any(event.outcome or event.kind == "resign" for event in events)
    frame: dict[str, object] = {
        "view": rk.to_dict(view),
        "result": result(match, names) if has_result else None,
        "events": [
            rk.to_dict(event) | {"lines": [message.text(names) for message in event.messages]}
            for event in events
        ],
    }
    if isinstance(view, rk.View):
        held = rk.arrange(view.hand, view.rules)
        unmatched = held.ordered[len(view.hand) - len(held.unmatched) :]
        groups = [*map(tuple, held.melds), unmatched]
        frame["groups"] = [[str(card) for card in group] for group in groups]
        frame["count"] = None if view.is_over else f"Deadwood {held.deadwood}"
        frame["prompt"] = prompt(view) if view.legal_moves() else None
    return frame, since + len(events)


def refusal(error: rk.RummyError, names: Sequence[str]) -> str:
    """Say why a request was turned down, calling the players by name."""
    if isinstance(error, rk.IllegalMoveError | rk.NotationError):
        return error.message.text(names)
    return str(error)
