"""A decorator for kernels that only work on arrays their caller owns."""

from induction.jit import Function, _compile


def borrowing(function: Function) -> Function:
    """A kernel without reference counts. Neither it nor what it calls may allocate, raise or return an array.

    Counting references to a bundle of arrays at every call takes two thirds of a sampler's time.
    """
    return _compile(function, _nrt=False)
