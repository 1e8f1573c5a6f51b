cimport cython

from rummykit._kernels.player cimport Player, Shapes
from rummykit._kernels.table cimport Table
from rummykit._melds.kernel cimport i64

cdef i64 DRAW, TAKE, PASS, DISCARD, FINISH
cdef i64 DRAWING, DISCARDING, OFFER, FIRST_DRAW, LAST_DISCARD, SECOND_CARD
cdef i64 DEAD, KNOCK, GIN, BIG_GIN, UNDERCUT, RUM
cdef i64 PACK, ACES, LONGEST

cdef class Knocking(Table):
    cdef bint tie_undercuts, last_discard_knock, ace_low
    cdef i64 dealer, limit, times, gin_bonus, undercut_bonus, big_gin_bonus
    cdef i64 knock_boxes, gin_boxes, undercut_boxes
    cdef i64 first_takes, takes, stall_limit, first_turns, turns, dealer_waits, forced_at
    cdef i64[2] needs
    cdef i64[64] dealt_left

    cdef void deal(self, list hands, i64 seed) except *
    @cython.locals(player=Player)
    cdef i64 choose(self) except *
    cdef i64 choose_ending(self) except *
    cdef i64 dearest(self, i64 cards, i64 otherwise) noexcept
    @cython.locals(player=Player)
    cdef bint knocks(self, i64 hand, i64 left, i64 live) except -1
    cdef bint play(self, i64 move) except -1
    cdef void settle(self, i64 card) except *
    @cython.locals(sets=i64, runs=i64, high=i64)
    cdef i64 defence(self, i64 knocker, i64 defender, i64 in_sight) except *
    cdef i64 payment(self, i64 seat) except *

cdef class BoatHouse(Table):
    cdef i64 first_turnovers, turnovers

    cdef void deal(self, list hands, i64 seed) except *
    @cython.locals(player=Player)
    cdef i64 choose(self) except *
    cdef i64 choose_ending(self) except *
    cdef bint play(self, i64 move) except -1
    cdef void turn_over(self) noexcept
    cdef i64 payment(self, i64 seat) except *
