"""Model 3P's tables n(slots | e), o(length | e), t(phoneme | e, place) and d(position | i), kept as counts.

Row 0 of a table over source types is NULL's. The last place, length and fertility stand for all beyond.
"""

from typing import NamedTuple

import numpy as np

from induction.alignment.grid import FIRST_TARGET, SOURCES, TARGETS, Grid, matrix
from induction.alignment.model3 import BINS, diagonal_bin, pooled
from induction.arrays import Flags, Floats, Ints
from induction.jit import kernel

PLACES, LENGTHS, FERTILITIES = 14, 25, 6
_STRENGTH = 5.0  # observations that the pooled lengths and fertilities are worth


class Counts(NamedTuple):
    phonemes: Floats  # float32[pairs, PLACES]
    places: Floats  # [source types, PLACES], their totals; place 0 counts the slots
    lengths: Floats  # [source types, LENGTHS], from 1
    fertilities: Floats  # [source types, FERTILITIES]
    diagonal: Floats  # [BINS]


class Priors(NamedTuple):
    """The distributions of all source types together, which a rare one falls back on."""

    phonemes: Floats  # [phoneme types, PLACES]
    lengths: Floats
    fertilities: Floats
    diagonal: Floats
    strength: float
    insertion: float


class Factors(NamedTuple):
    """The tables as they apply to one piece. The last axis is the source position, with NULL at 0."""

    emit: Floats  # [phoneme position, PLACES, i], over the phoneme's pooled probability at place 0
    lengths: Floats  # [LENGTHS, i]
    fertilities: Floats  # [FERTILITIES, i]


def count_all(grid: Grid, cuts: Flags, owner: Ints) -> Counts:
    types = grid.source.max() + 2
    shapes = (len(grid.pair_source), PLACES), (types, PLACES), (types, LENGTHS), (types, FERTILITIES), BINS
    counts = Counts(*(np.zeros(shape, np.float32) for shape in shapes))
    for piece in grid.pieces:
        count_piece(grid, piece, cuts, owner, counts, 1.0)
    return counts


def pool(grid: Grid, counts: Counts, strength: float, insertion: float) -> Priors:
    by_place = [np.bincount(grid.pair_target, column, grid.target.max() + 1) for column in counts.phonemes.T]
    phonemes = np.column_stack([pooled(column + 0.5) for column in by_place])
    lengths, fertilities, diagonal = map(pooled, [counts.lengths, counts.fertilities, counts.diagonal + 1])
    return Priors(phonemes, lengths, fertilities, diagonal, strength, insertion)


@kernel
def count_piece(grid: Grid, piece: Ints, cuts: Flags, owner: Ints, counts: Counts, change: float) -> None:
    phonemes, places, lengths, fertilities, diagonal = counts
    sources, first, targets, pairs = (
        piece[SOURCES],
        piece[FIRST_TARGET],
        piece[TARGETS],
        matrix(grid.cells, piece),
    )
    slots, words, word, place = np.zeros(sources + 1, np.int64), 0, 0, 0
    for j in range(targets):
        words += cuts[first + j]
    for j in range(targets):
        i = owner[first + j]
        source = grid.pair_source[pairs[j, i]]
        phonemes[pairs[j, i], min(place, PLACES - 1)] += change
        places[source, min(place, PLACES - 1)] += change
        place += 1
        if j + 1 == targets or cuts[first + j + 1]:
            lengths[source, min(place, LENGTHS) - 1] += change
            if i:
                diagonal[diagonal_bin(word, words, i, sources)] += change
            slots[i], word, place = slots[i] + 1, word + 1, 0
    for i in range(1, sources + 1):
        fertilities[grid.pair_source[pairs[0, i]], min(slots[i], FERTILITIES - 1)] += change


@kernel
def piece_factors(grid: Grid, piece: Ints, counts: Counts, priors: Priors) -> Factors:
    phonemes, places, lengths, fertilities, _ = counts
    pairs, shared, strength = matrix(grid.cells, piece), priors.phonemes, priors.strength
    targets, columns = pairs.shape
    emit = np.empty((targets, PLACES, columns))
    length, fertility = np.empty((LENGTHS, columns)), np.empty((FERTILITIES, columns))
    for i in range(columns):
        source, seen = grid.pair_source[pairs[0, i]], _STRENGTH
        for size in range(LENGTHS):
            length[size, i] = (lengths[source, size] + _STRENGTH * priors.lengths[size]) / (
                places[source, 0] + _STRENGTH
            )
        for size in range(FERTILITIES):
            seen += fertilities[source, size]
        for size in range(FERTILITIES):
            fertility[size, i] = (fertilities[source, size] + _STRENGTH * priors.fertilities[size]) / seen
        for j in range(targets):
            phoneme = grid.target[piece[FIRST_TARGET] + j]
            for place in range(PLACES):
                weight = phonemes[pairs[j, i], place] + strength * shared[phoneme, place]
                emit[j, place, i] = weight / ((places[source, place] + strength) * shared[phoneme, 0])
    return Factors(emit, length, fertility)
