"""Read the hidden hands, rank the moves of a position, and review a match.

The coach sees only what one seat may know. With the same seed it gives the same answer on every
platform, compiled or not.
"""

from rummykit._ai.policy import Style
from rummykit.coach._advice import Advice, AdviceRow, advise
from rummykit.coach._reading import Reading, read
from rummykit.coach._review import Grade, Review, ReviewRow, review

__all__ = [
    "Advice",
    "AdviceRow",
    "Grade",
    "Reading",
    "Review",
    "ReviewRow",
    "Style",
    "advise",
    "read",
    "review",
]
