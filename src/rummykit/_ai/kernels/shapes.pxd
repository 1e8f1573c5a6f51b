cimport cython

from rummykit._melds.kernel cimport Solver, i64

cdef i64 SUIT, ACES, HEAVIEST, MOST_SETS

@cython.final
cdef class Shapes:
    cdef readonly Solver solver
    cdef i64[13] rank_weight
    cdef i64[67] index
    cdef unsigned char[8192] counts, weights  # Small, so that they stay in the processor's cache.
    cdef i64[8192] stray, ring, fits

    cpdef i64 count(self, i64 cards) noexcept
    cpdef i64 weight(self, i64 cards) noexcept
    cpdef i64 wanted(self, i64 cards) noexcept
    cpdef i64 near(self, i64 card) noexcept
    @cython.locals(others=i64, twice=i64, ranks=i64, above=i64, below=i64, near=i64)
    cpdef i64 lone(self, i64 cards) noexcept
    cdef i64 outside_runs(self, i64 cards) noexcept
    cpdef i64 loose(self, i64 cards) noexcept
    cdef i64 contested(self, i64 cards, i64 ranks) noexcept
    cdef i64 lesser(self, i64 first, i64 second) noexcept
    cpdef bint melds(self, i64 hand, i64 loose, i64 card) noexcept
    @cython.locals(cards=i64, found=i64)
    cpdef i64 finishers(self, i64 hand) noexcept
    @cython.locals(cards=i64, found=i64[52])
    cpdef list tally(self, list masks)
