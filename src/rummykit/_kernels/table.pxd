cimport cython

from rummykit._kernels.player cimport Player, Shapes
from rummykit._melds.kernel cimport Solver, i64

cdef i64 PACK

cdef class Table:
    cdef Shapes shapes
    cdef Solver solver
    cdef list players
    cdef public list trace
    cdef bint keep_taken
    cdef i64 seats, turn, phase, taken, clock, seen, dice
    cdef i64 top, unshuffled, stock_size, pile_size, in_pile, winner, ending, points
    cdef i64 first_pile_size, first_stock_size, first_in_pile, first_seen
    cdef i64 first_turn, first_phase, first_taken, first_clock
    cdef i64[6] hands, loose, risky, first_risky
    cdef i64[52] pile, first_pile, first_stock
    cdef i64[64] stock

    cpdef tuple run(self, i64 move, list hands, list players, i64 seed)
    @cython.locals(hand=i64)
    cdef void deal(self, list hands, i64 seed) except *
    cdef i64 roll(self, i64 sides) noexcept
    cdef i64 next_card(self) noexcept
    cdef void draw(self) except *
    cdef void bury(self) noexcept
    cdef void take(self) noexcept
    cdef void discard(self, i64 card) noexcept
    cdef void end_turn(self, i64 phase) noexcept
    @cython.locals(player=Player)
    cdef i64 pick_discard(self, i64 live) except *
    cdef i64 choose(self) except *
    cdef bint play(self, i64 move) except -1
    cdef i64 payment(self, i64 seat) except *
