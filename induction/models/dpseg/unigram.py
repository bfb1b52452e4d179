"""The unigram model's annealed Gibbs sampler, which decides one gap at a time, and its type moves."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from induction.arrays import Floats, Ints
from induction.corpus import FREE
from induction.jit import borrowing, inline, kernel
from induction.kernels.chains import BATCH, Chain
from induction.kernels.lattice import Lattice, accepts, word_id
from induction.kernels.sites import Occurrences, around, find_sites, list_occurrences, new_sites

_PASSES = 3  # over the gaps in a sweep; one costs far less than the type moves
_HOTTEST = 2.0


class Unigram(NamedTuple):
    counts: Ints  # int32[word ids]
    tokens: Ints  # int64[1]
    sentences: int
    strength: float
    base: Floats  # a new word's probability, by its length


class UnigramChain(Chain):
    def __init__(
        self, lattice: Lattice, longest: int, random: np.random.Generator, strength: float, base: Floats
    ) -> None:
        super().__init__(lattice, longest, random)
        counts = np.zeros(len(lattice.substrings.where) + len(lattice.cuts), np.int32)
        self.model = Unigram(counts, np.zeros(1, np.int64), len(self.pieces), float(strength), base)
        self.occurrences, self.sites = list_occurrences(lattice.substrings), new_sites(lattice)
        self.cooling = 1.0  # 1 / temperature
        _count(self.model, lattice)

    def sweep(self, heat: float) -> Iterator[None]:
        self.cooling = 1 - heat * (1 - 1 / _HOTTEST)
        yield from self.flip_types()
        for _ in range(_PASSES):
            yield from super().sweep(heat)

    def visit(self, pieces: Ints) -> float:
        return _resample(self.model, self.lattice, pieces, self.cooling, self.random)

    def flip_types(self) -> Iterator[None]:
        for gap in range(0, len(self.lattice.cuts), BATCH):
            _flip_types(
                self.model, self.lattice, self.occurrences, self.sites, gap, self.cooling, self.random
            )
            yield


@borrowing
def _count(model: Unigram, lattice: Lattice) -> None:
    start = 0
    for end in range(1, len(lattice.cuts)):
        if lattice.cuts[end]:
            _change(model, word_id(lattice.substrings, start, end), 1)
            start = end


@borrowing
def _resample(
    model: Unigram, lattice: Lattice, pieces: Ints, cooling: float, random: np.random.Generator
) -> float:
    """Returns the sum of the log-probabilities of each word given the others."""
    cuts, total = lattice.cuts, 0.0
    for piece in range(len(pieces)):
        start = pieces[piece, 0]
        for gap in range(start + 1, pieces[piece, 1] + 1):
            if lattice.given[gap] == FREE and start >= lattice.earliest[around(cuts, gap)[1]]:
                odds = _lift(model, lattice, gap)
                odds = odds if cooling == 1 else math.exp(math.log(odds) * cooling)
                _settle(model, lattice, gap, random.random() * (1 + odds) > 1)
            if cuts[gap]:
                others = model.counts[word_id(lattice.substrings, start, gap)] - 1
                total += math.log(
                    (others + _new(model, gap - start)) / (model.tokens[0] - 1 + model.strength)
                )
                start = gap
    return total


@borrowing
def _flip_types(
    model: Unigram,
    lattice: Lattice,
    occurrences: Occurrences,
    sites: Ints,
    first: int,
    cooling: float,
    random: np.random.Generator,
) -> None:
    for gap in range(first, min(first + BATCH, len(lattice.cuts))):
        found = sites[: find_sites(lattice, occurrences, gap, cooling < 1, sites, random)]
        if len(found) and not accepts(_flip(model, lattice, found) * cooling, random):
            _flip(model, lattice, found)


@kernel
def _flip(model: Unigram, lattice: Lattice, gaps: Ints) -> float:
    """Returns the change in log-probability."""
    total = 0.0
    for gap in gaps:
        cut = not lattice.cuts[gap]
        total += math.log(_lift(model, lattice, gap)) * (1 if cut else -1)
        _settle(model, lattice, gap, cut)
    return total


@inline
def _lift(model: Unigram, lattice: Lattice, gap: int) -> float:
    """Take out the words that touch a gap, and return the odds on a cut there."""
    index, counts = lattice.substrings, model.counts
    start, end = around(lattice.cuts, gap)
    whole, left, right = word_id(index, start, end), word_id(index, start, gap), word_id(index, gap, end)
    _change(model, left if lattice.cuts[gap] else whole, -1)
    _change(model, right, -1 if lattice.cuts[gap] else 0)
    others = model.tokens[0]
    goes_on = (others + 2 - model.sentences) / (others + 3)  # under a uniform prior on ending a sentence
    odds = goes_on * (counts[left] + _new(model, gap - start)) / (counts[whole] + _new(model, end - start))
    return odds * (counts[right] + (left == right) + _new(model, end - gap)) / (others + 1 + model.strength)


@inline
def _settle(model: Unigram, lattice: Lattice, gap: int, cut: bool) -> None:
    start, end = around(lattice.cuts, gap)
    lattice.cuts[gap] = cut
    _change(model, word_id(lattice.substrings, start, gap if cut else end), 1)
    if cut:
        _change(model, word_id(lattice.substrings, gap, end), 1)


@inline
def _new(model: Unigram, length: int) -> float:
    return model.strength * model.base[min(length, len(model.base) - 1)]


@inline
def _change(model: Unigram, word: int, change: int) -> None:
    model.counts[word] += change
    model.tokens[0] += change
