"""A transcript as text. docs/reference/transcripts.md is the format. It is loaded on first use.

A text is cut into ``lines``. Its ``heading`` is taken off, each other line gives its ``facts``, and
``playing`` adds those to a transcript. ``reading`` does all that, and ``causes`` words its errors.
"""
