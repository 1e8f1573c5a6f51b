"""Runs the code on the "Try it" page, showing the value of each line as a notebook would."""

import ast
import contextlib
import io
import json
import traceback
from collections.abc import Iterator

import rummykit


def _shown(value: object) -> dict[str, str]:
    if type(value).__module__.startswith("rummykit."):
        for hook in "_repr_html_", "_repr_svg_":
            if hasattr(value, hook):
                return {"kind": "markup", "body": getattr(value, hook)()}
    return {"kind": "text", "body": repr(value)}


def _results(code: str) -> Iterator[dict[str, str]]:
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


def run(code: str) -> str:
    """Return, as JSON, all that the code shows, up to its first error."""
    shown = []
    try:
        for result in _results(code):
            shown.append(result)
    except rummykit.RummyError as error:
        shown.append({"kind": "error", "body": str(error)})
    except (Exception, SystemExit) as error:
        shown.append({"kind": "error", "body": "".join(traceback.format_exception_only(error))})
    return json.dumps(shown)
