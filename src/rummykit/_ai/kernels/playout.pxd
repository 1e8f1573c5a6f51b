cimport cython

from rummykit._ai.kernels.player cimport Player
from rummykit._ai.kernels.rules cimport Table
from rummykit._ai.kernels.shapes cimport Shapes
from rummykit._melds.kernel cimport i64

cdef i64 DRAW, TAKE, PASS, DISCARD, FINISH
cdef i64 DRAWING, DISCARDING, OFFER, FIRST_DRAW, LAST_DISCARD, SECOND_CARD
cdef i64 DEAD, KNOCK, GIN, BIG_GIN, UNDERCUT, RUM
cdef i64 PACK, ACES, LONGEST, NEVER

cpdef i64 scatter(i64 seed, i64 number) noexcept

@cython.final
cdef class Playout:
    cdef Shapes shapes
    cdef Table start, table
    cdef list players
    cdef public list trace
    cdef public i64[2] needs
    cdef i64 clock, first_clock
    cdef i64[6] loose, known, shunned, first_known, first_shunned
    cdef i64[64] dealt_left

    @cython.locals(
        payment=i64, match=i64, won=i64, winnings=i64, dead=i64, undercut=i64, chance=i64
    )
    cpdef tuple total(self, i64 move, list deals, list players, i64 seed, object equity)
    cpdef list payments(self, list hands, list players, i64 seed, i64 count)
    cdef void run(self, i64 move, list hands, i64 seed) except *
    cdef bint play(self, i64 move) except -1
    cdef i64 choose(self) except *
    cdef i64 live(self) noexcept
    cdef i64 draws_left(self) noexcept
    @cython.locals(player=Player, rival=i64, clock=i64, choices=i64)
    cdef i64 pick_discard(self, i64 live) except *
    @cython.locals(player=Player)
    cdef i64 start_gin_turn(self) except *
    cdef i64 discard_or_knock(self) except *
    cdef i64 dearest(self, i64 cards, i64 otherwise) noexcept
    @cython.locals(player=Player, gain=i64, hope=i64, wait=i64, outs=i64)
    cdef bint knocks(self, i64 hand, i64 left, i64 live) except -1
    cdef i64 start_boat_house_turn(self) except *
    cdef i64 discard_or_go_out(self) except *
