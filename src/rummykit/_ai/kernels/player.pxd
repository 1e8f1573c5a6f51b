cimport cython

from rummykit._ai.kernels.shapes cimport Shapes
from rummykit._melds.kernel cimport i64

cdef i64 SUIT, ACES

@cython.final
cdef class Player:
    cdef Shapes shapes
    cdef i64 feeding, early, late, swap, lasting, undercut_hope, gin_draws
    cdef i64[1024] run_hopes
    cdef i64[20] set_hopes

    cdef i64 discard(self, i64 choices, i64 loose, i64 live, i64 risky, i64 clock) noexcept
    cdef i64 spare(self, i64 hand, i64 choices) noexcept
    cdef bint swaps(self, i64 loose, i64 card, i64 limit) noexcept
    cdef i64 gin_outs(self, i64 hand, i64 loose, i64 live) noexcept
