"""The words that a sentence could hold, and one chain's present choice among them.

A position is a gap before a phoneme. It is open unless the linguist has joined across it.
"""

from typing import NamedTuple

import numpy as np

from induction.arrays import Flags, Floats, Ints
from induction.corpus import CUT, JOIN, EncodedCorpus
from induction.jit import inline, kernel
from induction.kernels.substrings import UNIQUE, Substrings, substring_id

MOST_OPEN = 256  # open positions in a piece


class Lattice(NamedTuple):
    substrings: Substrings
    given: Ints  # int8[N + 1], with a CUT at each piece's start and at the very end
    earliest: Ints  # int32[N + 1], the first open position where a word that ends here may start
    edges: Flags  # [N + 1], a piece starts or ends here
    cuts: Flags  # [N + 1], the present segmentation


def new_lattice(corpus: EncodedCorpus, index: Substrings, pieces: Ints, longest: int) -> Lattice:
    """Words have at most `longest` phonemes, unless more than that are joined."""
    given = np.append(corpus.given, np.int8(CUT))
    edges = np.zeros(len(given), np.bool_)
    edges[pieces], given[pieces] = True, CUT
    ends = np.arange(1, len(given))
    opens, cuts = np.flatnonzero(given != JOIN), np.flatnonzero(given == CUT)
    limit = np.maximum(ends - longest, cuts[np.searchsorted(cuts, ends) - 1])
    earliest = opens[np.minimum(np.searchsorted(opens, limit), np.searchsorted(opens, ends) - 1)]
    return Lattice(index, given, np.append(0, earliest).astype(np.int32), edges, given == CUT)


def split_sentences(corpus: EncodedCorpus, random: np.random.Generator) -> Ints:
    """int64[P, 2] of (start, end). A very long sentence is sampled as several, split at random.

    Taken out whole, it would leave too little to learn from and its proposals would all be rejected.
    Each chain splits elsewhere, so the others outvote a cut that one was forced to make.
    """
    opens = np.flatnonzero(corpus.given != JOIN)
    firsts = np.searchsorted(opens, corpus.starts)
    splits = []
    for sentence in np.flatnonzero(np.diff(firsts) > MOST_OPEN):
        place = firsts[sentence]
        while firsts[sentence + 1] - place > MOST_OPEN:
            place += random.integers(MOST_OPEN // 4, MOST_OPEN)
            splits.append(opens[place])
    edges = np.union1d(corpus.starts, np.array(splits, np.int64))
    return np.column_stack([edges[:-1], edges[1:]])


@kernel
def cut_at_random(lattice: Lattice, rate: float, random: np.random.Generator) -> None:
    end = len(lattice.cuts) - 1
    for start in range(end - 1, -1, -1):
        forced = start == lattice.earliest[end]
        lattice.cuts[start] = forced or (lattice.given[start] != JOIN and random.random() < rate)
        if lattice.cuts[start]:
            end = start


@inline
def word_id(index: Substrings, start: int, end: int) -> int:
    """The substring's id. One that occurs once is named by its start, where one word can be at a time."""
    word = substring_id(index, start, end)
    return len(index.where) + start if word == UNIQUE else word


@inline
def starts_before(given: Ints, earliest: Ints, first: int, end: int) -> range:
    """Where a word that ends at `end` may start, nearest first. The caller skips the joined positions."""
    return range(end - 1, end - 1 if given[end] == JOIN else max(earliest[end], first) - 1, -1)


@inline
def cell(arcs: Floats, first: int, start: int, end: int) -> tuple[int, int]:
    """A word's place in an array of [phonemes + 1, longest]. No other word ends with an overlong one."""
    return end - first, min(end - start, arcs.shape[1]) - 1


@kernel
def read_path(cuts: Flags, start: int, end: int, path: Ints) -> int:
    """Copy the cuts from `start` to `end` inclusive to `path`, and count them."""
    count = 0
    for position in range(start, end + 1):
        if cuts[position]:
            path[count] = position
            count += 1
    return count


@kernel
def write_path(cuts: Flags, path: Ints) -> None:
    for position in range(path[0], path[-1]):
        cuts[position] = False
    for word in range(len(path)):
        cuts[path[word]] = True


@kernel
def choose(weights: Floats, count: int, random: np.random.Generator) -> int:
    """An index below `count`, in proportion to its weight."""
    total = 0.0
    for item in range(count):
        total += weights[item]
    left, chosen = random.random() * total, 0
    for item in range(count):
        if weights[item] > 0:
            left, chosen = left - weights[item], item
            if left < 0:
                break
    return chosen


@inline
def accepts(log_ratio: float, random: np.random.Generator) -> bool:
    """The Metropolis-Hastings test."""
    return log_ratio >= 0 or random.random() < np.exp(log_ratio)
