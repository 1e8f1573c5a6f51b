"""The inner loops, on integers alone. Cython compiles each with the types in its .pxd.

Cards are masks, as in the meld search. So that both builds agree, every number stays within 63
bits, nothing negative is divided, and no bare literal is shifted left by a variable.
"""

from rummykit._melds import kernel


def is_compiled() -> bool:
    """Say whether this installation's kernels are compiled, or plain Python.

    The answers are the same either way. See :doc:`/reference/builds`.

    >>> rk.is_compiled() in (True, False)
    True
    """
    return not kernel.__file__.endswith((".py", ".pyc"))
