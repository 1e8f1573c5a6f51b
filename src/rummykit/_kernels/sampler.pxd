cimport cython

from rummykit._kernels.player cimport Shapes
from rummykit._melds.kernel cimport i64

cdef i64 SETTLING, SPACING
cdef i64[4096] ODDS

@cython.locals(chance=i64)
cdef list odds_table()

@cython.final
cdef class Suspect:
    cdef Shapes shapes
    cdef readonly i64 hidden
    cdef i64 known, thrown, passed, recent, dearer, same_rank, beside, live, withheld, useful
    cdef i64 size, limit, hand, cost
    cdef i64[17] weights

    cpdef i64 surprise(self, i64 hand) noexcept

@cython.final
cdef class Sampler:
    cdef list suspects
    cdef i64 size, held, readable, dice
    cdef i64[52] owners, unseen, cards

    @cython.locals(suspect=Suspect)
    cpdef list chain(self, i64 seed)
    cdef i64 roll(self, i64 sides) noexcept
    @cython.locals(first=Suspect, second=Suspect)
    cdef void walk(self, i64 steps) except *
