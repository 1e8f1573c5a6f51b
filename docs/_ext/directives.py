"""Directives for the manual: examples that run, values that draw themselves, and rule anchors."""

import ast
import base64
import html
import re
from typing import Any
from xml.etree import ElementTree

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.ext.doctest import DoctestDirective, TestcodeDirective
from sphinx.util.docutils import SphinxDirective

import rummykit
from rummykit import display


class Pycon(DoctestDirective):
    """A ``pycon`` fence, run as a doctest."""

    def run(self) -> list[nodes.Node]:
        self.name = "doctest"
        return super().run()


class Python(TestcodeDirective):
    """A ``python`` fence, which must run and print nothing."""

    def run(self) -> list[nodes.Node]:
        self.name = "testcode"
        return super().run()


class Show(TestcodeDirective):
    """Run code as a notebook cell, and show its last line. With ``:hide-code:``, only that.

    Code that the reader sees is also run with the page's other examples, as they would paste it.
    """

    option_spec = {"hide-code": bool}  # noqa: RUF012

    def run(self) -> list[nodes.Node]:
        *steps, last = ast.parse("\n".join(self.content)).body
        names: dict[str, Any] = {"rk": rummykit}
        exec(ast.unparse(ast.Module(steps, [])), names)
        value = eval(ast.unparse(last), names)
        markup = value._repr_html_() if hasattr(value, "_repr_html_") else _picture(value)
        # The text inside a frame is never shown here, but search results would quote it.
        markup = re.sub("<pre>.*</pre>(?=</iframe>)", "", markup)
        picture = nodes.raw("", f'<div class="shown">{markup}</div>', format="html")
        if "hide-code" in self.options:
            return [picture]
        self.name = "testcode"
        return [*super().run(), picture]


def _picture(value: Any) -> str:
    """Show a picture as an image, with a second layout for phones.

    Inline, its text would be searched, quoted in the results and tripped over by the highlighter.
    """
    wide = value._repr_svg_()
    narrow = wide if isinstance(value, str) else display.svg(value, narrow=True)
    title, description, *_ = ElementTree.fromstring(narrow)
    alt = html.escape(f"{title.text}. {description.text}")

    def address(svg: str) -> str:
        return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"

    return (
        f'<picture><source media="(max-width: 600px)" srcset="{address(narrow)}">'
        f'<img src="{address(wide)}" alt="{alt}"></picture>'
    )


class Rule(SphinxDirective):
    """A rule, under an anchor that is exactly the id that errors and explanations carry."""

    has_content = True
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        [rule] = self.arguments
        link = nodes.reference("", "", nodes.literal(rule, rule), refid=rule)
        heading = nodes.paragraph("", "", link, classes=["rule-id"])
        body = self.parse_content_to_nodes()
        return [nodes.container("", heading, *body, ids=[rule], classes=["rule"])]


def setup(app: Sphinx) -> None:
    """Register the directives."""
    for directive in Pycon, Python, Show, Rule:
        app.add_directive(directive.__name__.lower(), directive)
