"""What every segmenter's Markov chain has: a lattice with cuts, and sentences to visit in random order."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

import numpy as np

from induction.arrays import Ints
from induction.kernels.lattice import Lattice

BATCH = 5000  # phonemes for one call of a kernel, which is a few milliseconds


class Chain(ABC):
    def __init__(self, lattice: Lattice, longest: int, random: np.random.Generator) -> None:
        self.lattice, self.longest, self.random = lattice, longest, random
        edges = np.flatnonzero(lattice.edges)
        self.pieces = np.column_stack([edges[:-1], edges[1:]])
        self.longest_piece = int(np.diff(edges).max())
        self.log_likelihood = 0.0  # in the last sweep, of each sentence's words given the other sentences
        self.fresh = True

    def sweep(self, heat: float) -> Iterator[None]:
        """Visit every sentence, pausing often. The first sweep only counts the cuts that it starts from.

        `heat` falls from 1 to 0 during the burn-in. At 0 a sweep leaves the posterior unchanged.
        """
        self.log_likelihood = 0.0
        for batch in batches(self.random.permutation(self.pieces)):
            self.log_likelihood += self.visit(batch)
            yield
        self.fresh = False

    @abstractmethod
    def visit(self, pieces: Ints) -> float:
        """Resample these (start, end), or add them if the chain is fresh. Returns their log-probability."""


def batches(spans: Ints) -> list[Ints]:
    """Divide rows that begin (start, end)."""
    numbers = np.cumsum(spans[:, 1] - spans[:, 0]) // BATCH
    return np.split(spans, np.flatnonzero(np.diff(numbers)) + 1)


def most_words(spans: Ints) -> int:
    """Counting each span's end as one."""
    return int((spans[:, 1] - spans[:, 0] + 1).sum())
