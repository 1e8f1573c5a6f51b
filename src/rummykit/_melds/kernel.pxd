# The C types of kernel.py. What is not named here stays a Python object.

cimport cython

ctypedef long long i64

cdef i64 _SUIT, _ACES, _KINGS, _ACE_TO_JACK

cpdef i64 up(i64 cards) noexcept
cpdef i64 down(i64 cards) noexcept
cpdef i64 in_runs(i64 cards, i64 starts) noexcept
cpdef i64 set_ranks(i64 cards) noexcept
cpdef i64 lowest_rank(i64 cards) noexcept
cpdef list singles(i64 cards)
cpdef list sets_in(i64 rank)
cpdef i64 suits_of(i64 cards, i64 rank) noexcept

@cython.final
cdef class Sweep:
    cdef list values, columns
    cdef i64 runs, cards, fixed, high, spare

    @cython.locals(
        tail=i64, cost=i64, suits=i64, total=i64, payable=i64, last_value=i64, before_value=i64
    )
    cdef dict cross(self, dict layer, list column, i64 at, i64 bound)

@cython.final
cdef class Solver:
    cdef readonly list values
    cdef readonly i64 runs, top, starts
    cdef i64[8192] worth, loose, cost

    cpdef i64 value(self, i64 cards) noexcept
    cpdef i64 deadwood(self, i64 cards) except *
    cpdef bint within(self, i64 cards, i64 limit) except -1
    cpdef i64 stranded(self, i64 cards) noexcept
    @cython.locals(card=i64)
    cpdef i64 discards_within(self, i64 cards, i64 limit) except *
    cpdef i64 worth_at_least(self, i64 value) except *
