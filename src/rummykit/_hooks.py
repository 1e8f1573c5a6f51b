"""The hooks by which notebooks and pydantic take a value. Each imports its worker when called."""

from __future__ import annotations

from typing import Any


class Drawable:
    """A value that shows as a picture when it is the last line of a cell."""

    __slots__ = ()

    def _repr_svg_(self: Any) -> str:
        from rummykit import display

        return display.svg(self)


class Tabular:
    """A value that shows as a table when it is the last line of a cell."""

    __slots__ = ()

    def _cells(self) -> list[list[str]]:
        """Return the table, row by row from its heading. ``str(message)`` can be translated."""
        raise NotImplementedError

    def _groups(self) -> list[str]:
        """Return any upper headings. They share out the columns after the first equally."""
        return []

    def _summary(self) -> list[list[str]]:
        """Return a second table, if there is one to go under the first."""
        return []

    def _repr_html_(self: Any) -> str:
        from rummykit import display

        return display.html(self)


class PlainData:
    """A value that can be written as plain data, and so be a field of a pydantic model."""

    __slots__ = ()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        from rummykit._records import for_pydantic

        return for_pydantic.core_schema_of(cls)

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: Any) -> Any:
        from rummykit._records import for_pydantic

        return for_pydantic.json_schema_of(cls)
