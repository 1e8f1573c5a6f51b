"""A directive that lists a game's options, from the same source as its JSON Schema."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

import rummykit


def _allowed(schema: dict[str, Any]) -> str:
    if "enum" in schema:
        return "One of " + ", ".join(f"``{choice!r}``" for choice in schema["enum"]) + "."
    if "minimum" in schema:
        optional = ", or ``None``" if "null" in schema["type"] else ""
        return f"From {schema['minimum']:,} to {schema['maximum']:,}{optional}."
    return ""


class Options(SphinxDirective):
    """Describe each option of a built-in game as an attribute."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        schema = rummykit.json_schema(getattr(rummykit, self.arguments[0]))
        entries = [
            f".. attribute:: {name}\n   :value: {option['default']!r}\n\n"
            f"   {option['description'].replace('`', '``')} {_allowed(option)}\n"
            for name, option in schema["properties"]["options"]["properties"].items()
            if option.get("type") != "array"  # Such as seats_out, which a match fills in.
        ]
        return self.parse_text_to_nodes("\n".join(entries))


def setup(app: Sphinx) -> None:
    """Register the directive."""
    app.add_directive("options", Options)
