cimport cython

from rummykit._ai.kernels.rules cimport Table
from rummykit._ai.kernels.shapes cimport Shapes
from rummykit._melds.kernel cimport i64

cdef i64 DRAW, TAKE, PASS, DISCARD, FINISH
cdef i64 DRAWING, DISCARDING, OFFER, FIRST_DRAW, LAST_DISCARD, SECOND_CARD
cdef i64 PACK

@cython.final
cdef class Greedy:
    cdef Shapes shapes
    cdef Table counter
    cdef i64[312] pairs

    cdef i64 choose(self, Table table) except *
    @cython.locals(best=i64, least=i64)
    cdef i64 finish(self, Table table, i64 cards) except *
    @cython.locals(best=i64, least=i64, cost=i64)
    cdef i64 discard(self, Table table) except *
    @cython.locals(first=i64, count=i64, at=i64)
    cdef i64 hopes(self, i64 card, i64 hand, i64 live) noexcept
