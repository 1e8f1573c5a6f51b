"""The Python behind the "Try it" and "Review my game" pages."""

import ast
import contextlib
import io
import json
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from typing import Any

import rummykit as rk
from rummykit import coach, display

# For each effort, the most playouts for one move, and what to say of it. Python is slow here.
EFFORTS = {
    "quick": (
        2000,
        "A quick review finds nearly every blunder, but misses most smaller faults. A thorough "
        "one finds more.",
    ),
    "thorough": (None, "A move that was too close to call counts as good."),
}
PLACES = {"hand": "your hand", "pile": "the pile", "known": "the cards that your opponent took"}
LONE_CARDS = {"upcard": "the card that was turned up at the deal", "cut": "the cut card"}

Tell = Callable[..., None]


def _shown(value: object) -> dict[str, str]:
    if type(value).__module__.startswith("rummykit."):
        for hook in "_repr_html_", "_repr_svg_":
            if hasattr(value, hook):
                return {"kind": "markup", "body": getattr(value, hook)()}
    return {"kind": "text", "body": repr(value)}


def _results(given: str, code: str) -> Iterator[dict[str, str]]:
    """Run code, yielding what it prints and the value of each line, as a notebook would."""
    names: dict[str, object] = {"__name__": "__main__"}
    exec(given, names)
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


def _slip_in(form: dict[str, Any]) -> str | None:
    """Say in a player's words what is wrong with the cards in the form, if anything is."""
    rules, cards = eval(f"rk.{form['rules']}"), dict[str, rk.Hand]()
    for name, place in (PLACES | LONE_CARDS).items():
        try:
            cards[name] = rk.Hand(form.get(name, ""))
        except rk.NotationError as error:
            return f"In {place}, {error}"
        if name in LONE_CARDS and name in form and len(cards[name]) != 1:
            return f"Type one card for {place}."
    for (one, here), (other, there) in combinations(PLACES.items(), 2):
        for card in cards[one] & cards[other]:
            return f"{card.label} is both in {here} and in {there}."
    for card in cards["cut"]:
        if cards["hand"].count(card) >= rules.pack.count(card):
            return f"{card.label} is the cut card, so you can hold only one."
    size, held = rules.hand_size, len(cards["hand"])
    most = 52 if isinstance(rules, rk.BoatHouseRum) else size + 1
    if not size <= held <= most:
        return f"You hold {size} cards, or {size + 1} after drawing, but {held} are typed."
    if most == size + 1 and len(cards["known"]) > size:
        return f"Your opponent holds {size} cards, but {len(cards['known'])} are typed."
    if "pile" in form and held == size and not cards["pile"]:
        return "Before you draw, there is at least one card in the pile. Type it in."
    return None


def advise(form: dict[str, Any], tell: Tell) -> None:
    """Tell all that the form's code shows, up to its first error."""
    if slip := _slip_in(form):
        tell(shown=[{"kind": "error", "body": slip}])
        return
    shown = []
    try:
        for result in _results(form["given"], form["code"]):
            shown.append(result)
    except rk.RummyError as error:
        shown.append({"kind": "error", "body": str(error)})
    except (Exception, SystemExit) as error:
        shown.append({"kind": "error", "body": "".join(traceback.format_exception_only(error))})
    tell(shown=shown)


def _words(move: rk.Move) -> str:
    card = getattr(move, "card", None)
    return str(move) if card is None else str(move).replace(str(card), card.label, 1)


def _fault(game: rk.Transcript, seat: int | str, row: coach.ReviewRow) -> dict[str, object]:
    view = game.before(row.step).view(seat)
    turns = sum(entry.seat == view.seat and entry.move.verb == "discard" for entry in view.log)
    return {
        "place": f"Hand {row.hand_number}, your turn {turns + 1}",
        "step": row.step + row.hand_number,  # A replay has a step for each deal too.
        "line": game.line_of(row.step),
        "grade": row.grade,
        "lesson": f"You played '{_words(row.move)}'. Better was '{_words(row.best)}', by "
        f"{row.loss:.1f} points. {row.why.text(game.names or None)}",
    }


def _verdict(found: coach.Review, caveat: str) -> str:
    if not found:
        return "There is nothing to review: these notes have no move at which you had a choice."
    faults = sum(row.grade != "good" for row in found)
    return f"The coach found a fault in {faults or 'none'} of your {len(found)} choices. {caveat}"


def review(form: dict[str, Any], tell: Tell) -> None:
    """Tell the game's replay, then each fault as it is found, and then the replay with those."""
    try:
        game = rk.Transcript.from_text(form["text"])
    except rk.RecordError as error:
        tell(shown=[{"kind": "error", "body": str(error)}], line=error.line)
        return
    tell(shown=[_shown(display.replay(game)) | {"kind": "replay"}])

    def progress(seat: int | str, so_far: coach.Review, total: int) -> None:
        if so_far and so_far[-1].grade != "good":
            tell(fault=_fault(game, seat, so_far[-1]))
        if len(so_far) < total:
            tell(judged=len(so_far), total=total)

    playouts, caveat = EFFORTS[form["effort"]]
    player, refusals = form["player"].strip(), []
    for seat in [player] if player else range(game.rules.players):
        try:
            found = coach.review(game, seat, playouts=playouts, progress=partial(progress, seat))
        except rk.SetupError as error:
            refusals.append(str(error))
        else:
            reviewed = _shown(display.replay(game, review=found))["body"] if found else None
            tell(verdict={"kind": "note", "body": _verdict(found, caveat)}, reviewed=reviewed)
            return
    tell(verdict={"kind": "error", "body": "\n".join(refusals)})


def run(request: str, send: Callable[[str], None]) -> None:
    """Do a form's job, and send the page each piece of news, as JSON."""
    form = json.loads(request)
    job = {"advise": advise, "review": review}[form["job"]]
    job(form, lambda **news: send(json.dumps(news)))
