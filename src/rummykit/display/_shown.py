"""Markup that is a string to a program, and a picture or a table to a notebook."""

from __future__ import annotations

from typing import Any, Self
from xml.etree import ElementTree


class Picture(str):
    """SVG."""

    def _repr_svg_(self) -> str:
        return str(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        title, description, *_ = ElementTree.fromstring(self)
        printer.text(f"{title.text}\n{description.text}")


class Markup(str):
    """HTML, and what it says in plain text."""

    _plain: str

    @classmethod
    def of(cls, markup: str, plain: str) -> Self:
        """Pair the two."""
        made = cls(markup)
        made._plain = plain
        return made

    def _repr_html_(self) -> str:
        return str(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self._plain)
