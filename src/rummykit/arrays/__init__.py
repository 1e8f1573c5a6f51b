"""Hands and views as NumPy arrays. It needs the ``numpy`` extra."""

from rummykit._checks import needs_extra

with needs_extra("rummykit.arrays", "numpy"):
    from rummykit.arrays._deadwood import deadwood
    from rummykit.arrays._observations import observe

__all__ = ["deadwood", "observe"]
