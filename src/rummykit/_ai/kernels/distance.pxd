cimport cython

from rummykit._melds cimport kernel
from rummykit._melds.kernel cimport i64
from rummykit._melds.wild_kernel cimport WildSolver

cdef i64 ONE, SUIT, ACES, THREE_TIMES, PURE_RUN, RUN, SET, MOST_PLANS

@cython.locals(found=i64)
cdef i64 count(i64 cards) noexcept
cdef list subsets(i64 cards)
cdef i64 cards_on(i64 line, i64 suit) noexcept
cdef i64 most_wilds(WildSolver solver, i64 kind, i64 length) noexcept
@cython.locals(suit=i64, low=i64, high=i64, reach=i64, inner=i64, more=i64)
cdef list runs_in(WildSolver solver, i64 kind, i64 cards)
@cython.locals(rank=i64, cards=i64, twice=i64, size=i64)
cdef list sets_in(WildSolver solver, i64 first, i64 second)

@cython.final
cdef class Group:
    cdef i64 kind, cards, twice, length, blanks, wild_blanks, wilds
    cdef i64[3] wanted

cdef Group group_of(WildSolver solver, i64 kind, i64 cards, i64 twice, i64 length)

@cython.final
cdef class Distance:
    cdef WildSolver solver
    cdef list plan
    cdef readonly dict draws
    cdef readonly i64 least, plans

    @cython.locals(group=Group)
    cdef void start(self, i64 first, i64 second, i64 wilds, i64 size) except *
    cdef i64 places_for(self, i64 needs) noexcept
    @cython.locals(group=Group, needed=i64)
    cdef void search(
        self, list groups, i64 first, i64 second, i64 wilds, i64 needs, i64 places, i64 blanks,
        i64 wild_blanks
    ) except *
    @cython.locals(group=Group, lacking=bint, any_meld=bint, runs=bint, sets=bint, wanted=i64, free=i64)
    cdef void judge(
        self, i64 first, i64 second, i64 wilds, i64 needs, i64 places, i64 blanks, i64 wild_blanks
    ) except *
