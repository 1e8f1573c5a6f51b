"""The hooks by which notebooks and pydantic take a value.

Drawing and saving are built on these values, so the package's top level supplies them.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Self, TypeAlias

Cell: TypeAlias = Any
"""A table's cell: a ``Message`` for words, or a string for a figure."""
Cells: TypeAlias = Sequence[Sequence[Cell]]

SELDOM_SET = {"seldom_set": True}
"""The metadata of a field that plain data leaves out while it is at its default."""


class Package:
    """What the package's ``__init__`` supplies."""

    load: ClassVar[Callable[[str], Any]]
    """Returns one of the package's modules by name, importing it on first use."""


class Drawable:
    """A value that shows as a picture when it is the last line of a cell."""

    __slots__ = ()

    def _repr_svg_(self: Any) -> str:
        return str(Package.load("display").svg(self))  # marimo cannot send a subclass of str.

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        """Add the text that a notebook shows until it is trusted. Cards get their suit signs."""
        text = getattr(self, "label", str(self)) or repr(self)
        return {"image/svg+xml": self._repr_svg_(), "text/plain": text}

    def _mime_(self) -> tuple[str, str]:
        """Give marimo the picture alone. It fails on a bundle that is inside a list or a row."""
        return "text/html", self._repr_svg_()


class Written:
    """A value that shows as HTML when it is the last line of a cell."""

    __slots__ = ()

    def _repr_html_(self: Any) -> str:
        return str(Package.load("display").html(self))

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        return {"text/html": self._repr_html_(), "text/plain": str(self)}


class Tabular(Written):
    """A value whose HTML is a table."""

    __slots__ = ()

    def _headed_by(self, names: tuple[str, ...]) -> Self:
        """Give a new table with a ``_names`` field the names to show. They are not compared."""
        object.__setattr__(self, "_names", names)
        return self

    def _cells(self) -> Cells:
        """Return the table, row by row from its heading."""
        raise NotImplementedError

    def _groups(self) -> list[Cell]:
        """Return any upper headings. They share out the columns after the first equally."""
        return []

    def _summary(self) -> Cells:
        """Return a second table, if there is one to go under the first."""
        return []


class PlainData:
    """A value that can be written as plain data, and so be a field of a pydantic model."""

    __slots__ = ()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        return Package.load("_records.for_pydantic").core_schema_of(cls)

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: Any) -> Any:
        return Package.load("_records.for_pydantic").json_schema_of(cls)
