"""The Python behind the "Try it" and "Review my game" pages."""

import ast
import contextlib
import io
import json
import traceback
from collections.abc import Iterator
from typing import Any

import rummykit as rk
from rummykit import coach, display

PLAYOUTS = 400  # For each move. Python is slow in a browser.
PLACES = {"hand": "your hand", "pile": "the pile", "known": "the cards that your opponent took"}


def _shown(value: object) -> dict[str, str]:
    if type(value).__module__.startswith("rummykit."):
        for hook in "_repr_html_", "_repr_svg_":
            if hasattr(value, hook):
                return {"kind": "markup", "body": getattr(value, hook)()}
    return {"kind": "text", "body": repr(value)}


def _results(code: str) -> Iterator[dict[str, str]]:
    """Run code, yielding what it prints and the value of each line, as a notebook would."""
    names: dict[str, object] = {"__name__": "__main__"}
    for line in ast.parse(code, "<your code>").body:
        printed, value = io.StringIO(), None
        try:
            with contextlib.redirect_stdout(printed):
                if isinstance(line, ast.Expr):
                    value = eval(compile(ast.Expression(line.value), "<your code>", "eval"), names)
                else:
                    exec(compile(ast.Module([line], []), "<your code>", "exec"), names)
        finally:
            if printed.getvalue():
                yield {"kind": "text", "body": printed.getvalue()}
        if value is not None:
            yield _shown(value)


def _fault_in(form: dict[str, Any]) -> str | None:
    """Say in a player's words what is wrong with the cards in the form, if anything is."""
    rules, found = eval(f"rk.{form['game']}"), dict[rk.Card, str]()
    counts = {}
    for name, place in PLACES.items():
        try:
            cards = rk.Hand(form[name])
        except rk.NotationError as error:
            return f"In {place}, {error}"
        for card in cards:
            if found.setdefault(card, place) != place:
                return f"{card.label} is both in {found[card]} and in {place}."
        counts[name] = len(cards)
    size = rules.hand_size
    most = 52 if isinstance(rules, rk.BoatHouseRum) else size + 1
    if not size <= counts["hand"] <= most:
        return (
            f"You hold {size} cards, or {size + 1} after drawing, but {counts['hand']} are typed."
        )
    if counts["hand"] == size and not counts["pile"]:
        return "Before you draw, there is at least one card in the pile. Type it in."
    return None


def advise(form: dict[str, Any]) -> Iterator[dict[str, object]]:
    """Yield all that the form's code shows, up to its first error."""
    shown = []
    try:
        for result in _results(form["code"]):
            shown.append(result)
    except rk.RummyError as error:
        fault = _fault_in(form) if form["from_form"] else None
        shown.append({"kind": "error", "body": fault or str(error)})
    except (Exception, SystemExit) as error:
        shown.append({"kind": "error", "body": "".join(traceback.format_exception_only(error))})
    yield {"shown": shown}


def review(form: dict[str, Any]) -> Iterator[dict[str, object]]:
    """Yield the game's replay, and then the same with the review, which takes longer."""
    try:
        game = rk.Transcript.from_text(form["text"])
    except rk.RecordError as error:
        yield {"shown": [{"kind": "error", "body": str(error)}], "line": error.line}
        return
    plain = _shown(display.replay(game))
    yield {"shown": [plain], "status": "The coach is going through your moves…"}
    player, refusals = form["player"].strip(), []
    for seat in [player] if player else range(game.rules.players):
        try:
            found = coach.review(game, seat, playouts=PLAYOUTS)
        except rk.SetupError as error:
            refusals.append({"kind": "error", "body": str(error)})
        else:
            yield {"shown": [_shown(display.replay(game, review=found))]}
            return
    yield {"shown": [*refusals, plain]}


def run(request: str) -> Iterator[str]:
    """Do a form's job, and yield each thing to tell the page, as JSON."""
    form = json.loads(request)
    return map(json.dumps, {"advise": advise, "review": review}[form["job"]](form))
