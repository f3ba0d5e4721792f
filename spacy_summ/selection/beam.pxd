import cython

cdef double BARRED, PRICE


@cython.final
cdef class Moves:
    cdef list members, lengths, scores, covers, weights, pairs, adjacency, groups, quotas
    cdef list masks, costs, gains, bringing, covering, barring

    @cython.locals(
        cost=long, gain=double, unit=Py_ssize_t, other=Py_ssize_t, concept=Py_ssize_t,
        own=list, covering=list, weights=list, holders=list,
    )
    cdef _index(self, move)

    @cython.locals(last=double, rate=double, gain=double, cost=long)
    cdef double price_of_length(self, long long budget)


@cython.final
cdef class State:
    cdef list path, gains, costs, uncovered
    cdef object mask
    cdef double value
    cdef long long room

    @cython.locals(state=State)
    cdef State after(self, Moves moves, Py_ssize_t move, double value)

    @cython.locals(
        gains=list, uncovered=list, covering=list, earned=double, weight=double, gain=double,
        move=Py_ssize_t, concept=Py_ssize_t,
    )
    cdef _take(self, Moves moves, unit)

    @cython.locals(earned=double, worth=double, move=Py_ssize_t)
    cdef double _pair_up(self, Moves moves, unit)

    cdef list next_gains(self, Moves moves)

    @cython.locals(new=list)
    cdef bint _has_places(self, Moves moves, Py_ssize_t move, list left)


@cython.locals(
    price=double, shortest="long long", best=State, state=State, beam=list, best_move=Py_ssize_t,
    best_value=double, exhaustive=bint, number=Py_ssize_t, move=Py_ssize_t, room="long long",
    left="long long", cost="long long", costs=list, gain=double, base=double, value=double,
    options=list, kept=list, seen=set,
)
cpdef tuple beam_search(Moves moves, long long budget, Py_ssize_t width)
