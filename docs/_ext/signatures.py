"""Makes the reference's signatures read in public names only."""

import re

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.nodes import make_refnode

_IN_PUBLIC_TERMS = {
    r"[~\w.]*HasMeldRules": "~rummykit.RuleSet | ~rummykit.GameState | ~rummykit.View | "
    "~rummykit.MeldRules",
    r"[~\w.]*Tabular": "~rummykit.ScoreSheet | ~rummykit.Scorepad | ~rummykit.bots.Report | "
    "~rummykit.coach.Advice | ~rummykit.coach.Reading | ~rummykit.coach.Review",
    r"[~\w.]*Recordable": "~rummykit.GameState | ~rummykit.Match | ~rummykit.Scorepad | "
    "~rummykit.View | ~rummykit.PublicView | ~rummykit.RuleSet",
    r" \| [~\w.]*HasSuit( \| tuple\[object, str\] \| [~\w.]*Mapping\[str, object\])?": "",
    r"[~\w.]*PlainData": "object",
    r"\*\*overrides: .*\]": "**overrides",
    r"= MeldRules\(values=.*?runs='ace_low'\)": "= MeldRules()",
    r" \| [~\w.]*Callable\[\[?\.\.\.\]?, [~\w.]*(T|P|object)\]": "",
    r"\bEllipsis\b": "...",
    r" = <factory>|=NOTHING| = NOTHING": "=...",
}
_HOMES = ["rummykit", "rummykit.extend", "rummykit.bots"]


def rewrite(*event: object) -> tuple[str | None, str | None]:
    """Replace the private helper types in a signature by the public ones they stand for."""
    *_, signature, returns = event
    if not isinstance(signature, str):
        return None, None
    for private, public in _IN_PUBLIC_TERMS.items():
        signature = re.sub(private, public, signature)
    return signature, returns if isinstance(returns, str) else None


def find_public_home(
    app: Sphinx, env: BuildEnvironment, node: pending_xref, text: nodes.TextElement
) -> nodes.Element | None:
    """Link a name to the public module that offers it, whichever module mentions it."""
    if node["reftarget"] == "Payment":  # An attribute's type does not pass through rewrite.
        return nodes.inline(text="int | None")
    name = re.sub(r"^rummykit(\.\w+)*\._\w+(\.[a-z_]+)*\.(?=[A-Z])", "", node["reftarget"])
    for home in _HOMES:
        if found := env.domains.python_domain.objects.get(f"{home}.{name}"):
            return make_refnode(app.builder, node["refdoc"], found.docname, found.node_id, text)
    return None


def setup(app: Sphinx) -> None:
    """Connect the two hooks."""
    app.connect("autodoc-process-signature", rewrite)
    app.connect("missing-reference", find_public_home)
