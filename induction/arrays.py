"""Names for the array types that the library passes around."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]


def offsets(lengths: Iterable[int]) -> Ints:
    """Where each row begins in a flat array, and where the last one ends."""
    return np.cumsum([0, *lengths], dtype=np.int64)


def word_edges(cuts: Flags) -> Ints:
    """Where each word begins, and where the last one ends."""
    return np.append(np.flatnonzero(cuts), len(cuts))


def sigmoid(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(logits / 2)
