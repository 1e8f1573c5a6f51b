"""The ways round a frozen class that playing a move takes. Each saves time on every move.

A draft and a state have the same slots, so a draft becomes a state by a change of class: nothing
is copied, and a rule set that kept hold of the draft can no longer change it. A slot's own setter
skips the ``__setattr__`` that refuses assignment, for values that nobody has seen yet, and for the
list of moves that a state remembers.
"""

from rummykit._cards.masks import Masked
from rummykit._hand.position import Position

blank = object.__new__
set_mask = vars(Masked)["_mask"].__set__
set_legal_moves = vars(Position)["_legal"].__set__
set_outcome = Position.outcome.__set__  # type: ignore[union-attr]
