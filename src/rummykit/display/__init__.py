"""Pictures, tables and replays, as markup that needs no outside font, image or script.

A notebook calls :func:`svg` and :func:`html` by itself for the last line of a cell.
"""

from rummykit.display._html import html
from rummykit.display._replay import replay
from rummykit.display._svg import svg

__all__ = ["html", "replay", "svg"]
