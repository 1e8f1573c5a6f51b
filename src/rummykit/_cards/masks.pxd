# The C types of masks.py. What is not named here stays a Python object.

cimport cython

ctypedef long long i64

cdef dict _BITS
cdef tuple _WEIGHTS

@cython.locals(mask=i64, bit=i64)
cpdef object mask_of_list(object cards)

@cython.locals(total=double, weight=double, mask=object)
cpdef object from_indices(object cls, object indices)
