cimport cython

from rummykit._ai.kernels.shapes cimport Shapes
from rummykit._melds.kernel cimport i64

cdef i64 SUIT, ACES

@cython.final
cdef class Player:
    cdef Shapes shapes
    cdef i64 horizon, point_early, point_late, point_near, point_one_left, fear_early, fear_late
    cdef i64 hope_one_left, break_meld, swap, knocks_at_once
    cdef i64 rival_lasting, rival_dealt, rival_takes, lay_offs, undercut_hope, gin_hope
    cdef i64 last_turn, last_card, knock_wins, gin_wins, undercut_loses
    cdef int[1024] run_hopes, run_dangers
    cdef int[20] set_hopes
    cdef int[16] set_dangers

    @cython.locals(worth=i64, hope=i64)
    cdef i64 discard(
        self, i64 choices, i64 loose, i64 live, i64 theirs, i64 shunned, i64 clock, i64 draws
    ) noexcept
    cdef i64 spare(self, i64 hand, i64 choices) noexcept
    cdef bint swaps(self, i64 loose, i64 card, i64 limit) noexcept
