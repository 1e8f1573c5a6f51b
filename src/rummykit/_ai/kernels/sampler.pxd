cimport cython

from rummykit._ai.kernels.shapes cimport Shapes
from rummykit._melds.kernel cimport i64

cdef i64 SETTLING, SPACING, IMPOSSIBLE
cdef i64[4096] ODDS

@cython.locals(chance=i64)
cpdef list odds_table()

@cython.final
cdef class HiddenHand:
    cdef Shapes shapes
    cdef readonly i64 hidden
    cdef i64 known, discarded, passed, recent, dearer, same_rank, beside, live, withheld, useful
    cdef i64 near_takes, our_knock, reshuffled, drawn_since, size, limit, hand, cost
    cdef i64 unmatched, unmatched_squared, deadwood, live_outs
    cdef i64 dearer_than_discard, discarded_rank, beside_discard, taken_unmatched
    cdef i64 discard_melds, passed_melds, last_refused_melds, could_knock
    cdef i64 deadwood_if_could_knock, could_finish, withheld_outs, useful_to_us
    cdef i64 long_meld, one_unmatched, gin_outs, near_our_takes
    cdef i64 lone_deadwood, lone_and_dearer, after_lay_offs, undercuts, meld_outs

    @cython.locals(total=i64, deadwood=i64)
    cpdef i64 surprise(self, i64 hand) noexcept

@cython.final
cdef class Sampler:
    cdef list seats
    cdef i64 size, dealt, readable, dice
    cdef i64[52] owners, unseen, cards

    @cython.locals(held=HiddenHand)
    cpdef list chain(self, i64 seed)
    cdef i64 roll(self, i64 sides) noexcept
    @cython.locals(first=HiddenHand, second=HiddenHand)
    cdef void walk(self, i64 steps) except *
