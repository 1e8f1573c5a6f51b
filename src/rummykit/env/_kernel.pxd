cimport cython

from rummykit._ai.kernels.greedy cimport Greedy
from rummykit._ai.kernels.rules cimport Table
from rummykit._ai.kernels.shapes cimport Shapes
from rummykit._melds.kernel cimport i64

cdef i64 DRAW, TAKE, PASS, DISCARD, FINISH
cdef i64 DRAWING, DISCARDING, OFFER, FIRST_DRAW, LAST_DISCARD, SECOND_CARD, OVER, DEAD
cdef i64 PACK, ONE, DONE, BARE_KNOCK, BARE_OUT, DISCARDS, KNOCKS, OUTS, ACTIONS

@cython.final
cdef class Chance:
    cdef object more
    cdef i64[::1] words
    cdef i64 used

    cdef int roll(self, i64 sides) except -1
    cdef void shuffle(self, Table table, i64 size) except *

@cython.final
cdef class Row:
    cdef public Chance chance
    cdef readonly Table table
    cdef i64[6] discarded, passed
    cdef i64 turns, verbs, discards, finishes
    cdef bint ended

    cdef void begin(self) noexcept
    cdef void play(self, i64 move) except *
    cdef void list_moves(self) except *

@cython.final
cdef class Rows:
    cdef readonly list rows
    cdef list terms
    cdef Shapes shapes
    cdef Greedy bot
    cdef i64 phase_count, bare, first_finish
    cdef i64[8] phase_places
    cdef float[::1] numbers
    cdef signed char[::1] flags

    cpdef void start(self, Row row, i64 dealer, bint placed) except *
    @cython.locals(row=Row)
    cpdef void step(self, const i64[::1] actions, signed char[::1] illegal) except *
    @cython.locals(row=Row, seat=i64, number=i64)
    cpdef void report(
        self,
        const i64[::1] which,
        float[::1] observations,
        signed char[::1] masks,
        i64[::1] seats,
        double[::1] payments,
        signed char[::1] ended,
    ) except *
    @cython.locals(index=i64, _=i64)
    cdef void deal(self, Row row, i64 dealer) except *
    cdef bint begin(self, Row row) except -1
    cdef void play(self, Row row, i64 move) except *
    cdef void play_on(self, Row row) except *
    cdef i64 move_for(self, Row row, i64 action) noexcept
    cdef int mask(self, Row row, i64 at) except -1
    cdef int flag(self, i64 bits, i64 at) except -1
    cdef int mark(self, i64 cards, i64 at) except -1
    @cython.locals(place=i64)
    cdef int observe(self, Row row, i64 seat, i64 at) except -1
    cdef int squash(self, i64 count, i64 at) except -1
