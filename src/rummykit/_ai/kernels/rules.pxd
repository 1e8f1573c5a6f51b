cimport cython

from rummykit._melds cimport kernel
from rummykit._melds.kernel cimport Solver, i64

cdef i64 DRAW, TAKE, PASS, DISCARD, FINISH
cdef i64 DRAWING, DISCARDING, OFFER, FIRST_DRAW, LAST_DISCARD, SECOND_CARD
cdef i64 DEAD, KNOCK, GIN, BIG_GIN, UNDERCUT, RUM
cdef i64 PACK, ACES, NO_CARD, NO_BOUND

@cython.final
cdef class Table:
    cdef Solver solver
    # The terms.
    cdef readonly object terms
    cdef bint aces_choose, one_card_turns, keep_taken, tie_undercuts, last_discard_knock
    cdef bint dealer_first_turn_gin, take_after_passes, take_twice, reshuffle, has_upcard, has_offer
    cdef i64 seats, hand_size, knock_limit, stock_floor, stall_limit, forced_at, turnovers, turns_counted
    cdef i64 gin_bonus, undercut_bonus, big_gin_bonus, times, knock_boxes, gin_boxes, undercut_boxes
    cdef i64 knock_bonus, undercut_gin_bonus
    cdef bint has_knock_card
    # The position.
    cdef public i64 dealer, turn, phase, taken, takes_in_a_row, turns, turnovers_left
    cdef public i64 top, stock_size, pile_size, seen, aside
    cdef i64 unshuffled, in_pile, winner, ending, points, dice
    cdef i64 least, best_sets
    cdef bint tied
    cdef public i64[6] hands
    cdef readonly i64[52] pile
    cdef readonly i64[64] stock

    cdef void start(self, i64 dealer) noexcept
    @cython.locals(hand=i64)
    cdef void deal(self, Table start, list hands, i64 seed) except *
    cdef bint must_knock(self) noexcept
    cdef bint must_discard(self) noexcept
    cdef bint may_take(self) noexcept
    cdef bint may_pass(self) noexcept
    cdef i64 may_discard(self) noexcept
    cdef i64 finishing_hand(self) noexcept
    @cython.locals(found=i64)
    cdef i64 may_finish(self) except *
    @cython.locals(is_first=bint)
    cdef bint play(self, i64 move) except -1
    cdef void take(self) noexcept
    cdef void put_on_pile(self, i64 card) noexcept
    cdef bint discard(self, i64 card) noexcept
    cdef i64 roll(self, i64 sides) noexcept
    cdef i64 next_card(self) noexcept
    cdef i64 known_stock(self) noexcept
    cdef void turn_over(self) noexcept
    cdef void go_out(self) except *
    cdef void settle(self, i64 card) except *
    @cython.locals(sets=i64, runs=i64, high=i64)
    cdef i64 defence(self, i64 knocker, i64 defender, i64 in_sight) except *
    @cython.locals(ranks=i64, more=i64)
    cdef i64 deadwood(self, i64 cards) except *
    cdef void try_sets(self, i64 cards, i64 ranks, i64 sets, i64 runs, i64 spare) noexcept
    cdef i64 payment(self, i64 seat) except *
