"""Why one move is better than another. Each sentence is a fact, or a figure from the search.

``option`` works out what each move leaves. ``drawing``, ``discarding`` and ``ending`` each list the
facts that tell two kinds of move apart, and ``compare`` picks those to tell.
"""

from rummykit._ai.reasons.compare import reason

__all__ = ["reason"]
