"""The unigram model's annealed Gibbs sampler, which decides one gap at a time."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from induction.arrays import Floats, Ints
from induction.corpus import FREE
from induction.jit import inline
from induction.kernels.borrowing import borrowing
from induction.kernels.chains import Chain
from induction.kernels.lattice import Lattice, word_id

_PASSES = 10  # in a sweep; one costs far less than a pass of a blocked sampler, and moves less
_HOTTEST = 10.0


class Unigram(NamedTuple):
    counts: Ints  # int32[word ids]
    tokens: Ints  # int64[1]
    sentences: int
    strength: float
    new_words: Floats  # the strength times a word's base probability, by its length


class UnigramChain(Chain):
    def __init__(
        self, lattice: Lattice, longest: int, random: np.random.Generator, strength: float, base: Floats
    ) -> None:
        super().__init__(lattice, longest, random)
        counts = np.zeros(len(lattice.index.where) + len(lattice.cuts), np.int32)
        self.model = Unigram(
            counts, np.zeros(1, np.int64), len(self.pieces), float(strength), strength * base
        )
        self.cooling = 1.0
        _count(self.model, lattice)

    def sweep(self, heat: float) -> Iterator[None]:
        self.cooling = 1 - heat * (1 - 1 / _HOTTEST)
        for _ in range(_PASSES):
            yield from super().sweep(heat)

    def visit(self, pieces: Ints) -> float:
        return _resample(self.model, self.lattice, pieces, self.cooling, self.random)


@borrowing
def _count(model: Unigram, lattice: Lattice) -> None:
    start = 0
    for end in range(1, len(lattice.cuts)):
        if lattice.cuts[end]:
            _change(model, word_id(lattice.index, start, end), 1)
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
            if lattice.given[gap] == FREE:
                end = gap + 1
                while not cuts[end]:
                    end += 1
                if start >= lattice.earliest[end]:
                    cuts[gap] = _decide(model, lattice, start, gap, end, cooling, random)
            if cuts[gap]:
                others = model.counts[word_id(lattice.index, start, gap)] - 1
                total += math.log(
                    (others + _new(model, gap - start)) / (model.tokens[0] - 1 + model.strength)
                )
                start = gap
    return total


@inline
def _decide(
    model: Unigram,
    lattice: Lattice,
    start: int,
    gap: int,
    end: int,
    cooling: float,
    random: np.random.Generator,
) -> bool:
    index, counts = lattice.index, model.counts
    whole, left, right = word_id(index, start, end), word_id(index, start, gap), word_id(index, gap, end)
    _change_site(model, whole, left, right, lattice.cuts[gap], -1)
    others = model.tokens[0]
    # Whether a word ends its sentence has a uniform Beta prior. The last word here counts either way.
    goes_on = (others + 2 - model.sentences) / (others + 3)
    split = (counts[left] + _new(model, gap - start)) / (counts[whole] + _new(model, end - start)) * goes_on
    split *= (counts[right] + (left == right) + _new(model, end - gap)) / (others + 1 + model.strength)
    odds = split if cooling == 1 else math.exp(math.log(split) * cooling)
    cut = random.random() * (1 + odds) > 1
    _change_site(model, whole, left, right, cut, 1)
    return cut


@inline
def _new(model: Unigram, length: int) -> float:
    return model.new_words[min(length, len(model.new_words) - 1)]


@inline
def _change_site(model: Unigram, whole: int, left: int, right: int, cut: bool, change: int) -> None:
    _change(model, left if cut else whole, change)
    if cut:
        _change(model, right, change)


@inline
def _change(model: Unigram, word: int, change: int) -> None:
    model.counts[word] += change
    model.tokens[0] += change
