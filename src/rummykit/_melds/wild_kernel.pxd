# The C types of wild_kernel.py. What is not named here stays a Python object.

cimport cython

from rummykit._melds cimport kernel
from rummykit._melds.kernel cimport i64

cdef i64 _POINT, _LACK, _PURE_RUN, _RUN, _SET, _PURE_RUNS, _RUNS, _SETS
cdef i64 _ONE, _SUIT, _ACES, _PACK, _NO_BOUND, _THREE_TIMES, _SHORT_SEARCH

@cython.final
cdef class Scale:
    cdef i64[8192] table

    cpdef i64 weigh(self, i64 cards) noexcept

cdef class Search

@cython.final
cdef class WildSolver:
    cdef Scale scale
    cdef i64 wild_cost, ordinary, shortest_run, fewest_naturals, most_wilds
    cdef i64 starts, places, need_count
    cdef bint repeat_suits, high_aces
    cdef i64[5] first_needs
    cdef i64[13] order

    @cython.locals(search=Search)
    cdef Search search(self, object hand, i64 bound, i64 precision)
    cpdef i64 deadwood(self, object hand) except *
    cpdef bint within(self, object hand, i64 limit) except -1
    cpdef bint leaves_at_most(self, object hand, i64 limit) except -1
    cpdef bint costs_at_most(self, object hand, i64 most, i64 needs, bint free) except -1

@cython.final
cdef class Search:
    cdef WildSolver solver
    cdef list plan
    cdef dict seen
    cdef i64 bound, precision, best, visits, longest_run, most_in_set
    cdef i64 first, second, third, fourth, jokers, wilds, room, needs
    cdef bint free

    @cython.locals(plane=i64, wild=i64)
    cdef void pick_up(self, object hand) except *
    cdef i64 run(self) except *
    cdef void meet(self, i64 needs, bint free, i64 cost) except *
    cdef void take(self, i64 cards) noexcept
    cdef void give(self, i64 cards) noexcept
    cdef i64 drop(self, i64 cards) noexcept
    @cython.locals(settled=bint)
    cdef void place(self, i64 step, i64 cost) except *
    cdef i64 hopeful(self) noexcept
    cdef bint has_pure_runs(self, i64 cards) noexcept
    cdef bint was_reached(self, i64 cost) except -1
    cdef void finish(self, i64 cost) except *
    @cython.locals(picky=bint)
    cdef void meld(self, i64 card, i64 step, i64 cost) except *
    cdef void start_runs(self, i64 line, i64 suit, i64 at, i64 wilds, i64 step, i64 cost) except *
    @cython.locals(pure=bint, useful=bint)
    cdef void grow_run(
        self, i64 line, i64 suit, i64 through, i64 run, i64 naturals, i64 gaps, i64 wilds,
        i64 step, i64 cost
    ) except *
    cdef bint splits(self, i64 run) noexcept
    cdef void grow_set(
        self, i64 card, i64 others, i64 chosen, i64 size, i64 wilds, i64 step, i64 cost
    ) except *
    cdef void lay(
        self, i64 kind, i64 at, i64 cards, i64 wilds, i64 spent, i64 room, i64 step, i64 cost
    ) except *
