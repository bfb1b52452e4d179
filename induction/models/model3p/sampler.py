"""Model 3P's E-step, by Gibbs sampling of one or two neighbouring words at a time.

A window between two cuts, with at most one cut inside, is redrawn as one word or two with any sources.
That leaves it such a window, so visiting them in a fixed order keeps the posterior.
"""

import math
from typing import NamedTuple

import numpy as np

from induction.alignment.grid import FIRST_TARGET, TARGETS, Grid
from induction.alignment.model3 import distortion, null_growth
from induction.arrays import Flags, Floats, Ints
from induction.corpus import CUT, JOIN
from induction.jit import inline, kernel
from induction.kernels.lattice import choose
from induction.models.model3p.tables import (
    FERTILITIES,
    LENGTHS,
    PLACES,
    Counts,
    Factors,
    Priors,
    count_piece,
    piece_factors,
)

_BEYOND = 0.3  # how a length's or fertility's probability falls for each step past its table
_SMALLEST = 1e-100  # so that a very long given word still has a source


class State(NamedTuple):
    """One value for each phoneme."""

    given: Ints
    cuts: Flags
    owner: Ints  # the source position in its piece, or 0 for NULL


@kernel
def sweep(grid: Grid, counts: Counts, priors: Priors, state: State, random: np.random.Generator) -> float:
    """Redraw each piece given the others' counts. Returns the sum of their log-probabilities."""
    likelihood = 0.0
    for number in range(len(grid.pieces)):
        piece = grid.pieces[number]
        first, end = piece[FIRST_TARGET], piece[FIRST_TARGET] + piece[TARGETS]
        count_piece(grid, piece, state.cuts, state.owner, counts, -1.0)
        factors = piece_factors(grid, piece, counts, priors)
        own = State(state.given[first:end], state.cuts[first:end], state.owner[first:end])
        resample(own, factors, priors, random)
        likelihood += log_probability(own, factors, priors)
        for j in range(first, end):
            likelihood += math.log(priors.phonemes[grid.target[j], 0])
        count_piece(grid, piece, state.cuts, state.owner, counts, 1.0)
    return likelihood


@kernel
def resample(state: State, factors: Factors, priors: Priors, random: np.random.Generator) -> None:
    cuts, columns = state.cuts, factors.emit.shape[2]
    coupling = np.empty((columns + 1, columns))
    # By number of words, and made when needed.
    distortions: list[Floats] = [np.empty((0, 0)) for _ in range(len(cuts) + 2)]
    for start in range(len(cuts)):
        end, inner = _next_cut(cuts, start), 0
        while cuts[start]:
            words = 1 - inner
            for j in range(len(cuts)):
                words += cuts[j]
            for size in range(words - 1, words + 1):
                if not len(distortions[size]):
                    distortions[size] = distortion(priors.diagonal, size, columns - 1)
            one, two = distortions[words - 1], distortions[words]
            _couple(state, start, end, factors.fertilities, one, two, priors.insertion, coupling)
            if _redraw(state, start, end, factors, coupling, random) < end or end == len(cuts):
                break
            end, inner = _next_cut(cuts, end), 1


@kernel
def log_probability(state: State, factors: Factors, priors: Priors) -> float:
    cuts, columns = state.cuts, factors.emit.shape[2]
    starts = [j for j in range(len(cuts)) if cuts[j]]
    places = distortion(priors.diagonal, len(starts), columns - 1)
    slots, emitted = np.zeros(columns, np.int64), np.empty((1, columns))
    total = len(starts) * math.log(1 - priors.insertion)
    for i in range(1, columns):
        total += math.log(factors.fertilities[0, i])
    for word, start in enumerate(starts):
        i = state.owner[start]
        _weigh_word(factors.emit, factors.lengths, start, _next_cut(cuts, start), emitted, 0)
        growth = _growth(factors.fertilities, i, slots[i], len(starts), priors.insertion)
        total += math.log(emitted[0, i] * places[word, i] * growth)
        slots[i] += 1
    return total


@kernel
def _next_cut(cuts: Flags, start: int) -> int:
    end = start + 1
    while end < len(cuts) and not cuts[end]:
        end += 1
    return end


@kernel
def _growth(fertilities: Floats, i: int, slots: int, words: int, insertion: float) -> float:
    """How one more slot changes n(φ | e) φ!, or NULL's term."""
    size = min(slots, FERTILITIES - 2)
    ratio = fertilities[size + 1, i] / fertilities[size, i]
    return (ratio if size == slots else _BEYOND) * (slots + 1) if i else null_growth(slots, words, insertion)


@inline
def _weigh_word(emit: Floats, lengths: Floats, start: int, end: int, out: Floats, row: int) -> None:
    """o(length | e) times each t(phoneme | e, place), for every source."""
    size = min(end - start, LENGTHS)
    beyond = _BEYOND ** (end - start - size)
    for i in range(out.shape[1]):
        out[row, i] = lengths[size - 1, i] * beyond
    for j in range(start, end):
        place = min(j - start, PLACES - 1)
        for i in range(out.shape[1]):
            out[row, i] *= emit[j, place, i]
    for i in range(out.shape[1]):
        out[row, i] = min(out[row, i] + _SMALLEST, 1 / _SMALLEST)


@kernel
def _couple(
    state: State,
    start: int,
    end: int,
    fertilities: Floats,
    one: Floats,
    two: Floats,
    insertion: float,
    out: Floats,
) -> None:
    """Fertility and distortion for two words [first's source, second's], and in the last row for one word.

    `one` and `two` are the distortions if the window holds that many.
    """
    cuts, owner, columns = state.cuts, state.owner, out.shape[1]
    slots, word, position = np.zeros(columns, np.int64), 0, 0
    split = 1 - insertion  # what a second word does to the terms of the words outside the window
    for j in range(len(cuts)):
        if j == start:
            position, word = word, word + 1
        elif cuts[j] and not start < j < end:
            i = owner[j]
            split *= two[word + (j > start), i] / one[word, i]
            if i == 0:
                split *= null_growth(slots[0], len(two), insertion) / null_growth(
                    slots[0], len(one), insertion
                )
            slots[i], word = slots[i] + 1, word + 1
    growth = np.empty(columns)
    for i in range(columns):
        out[columns, i] = _growth(fertilities, i, slots[i], len(one), insertion) * one[position, i]
        growth[i] = _growth(fertilities, i, slots[i], len(two), insertion)
    for i in range(columns):
        first = split * growth[i] * two[position, i]
        for other in range(columns):
            out[i, other] = first * growth[other] * two[position + 1, other]
        out[i, i] = first * _growth(fertilities, i, slots[i] + 1, len(two), insertion) * two[position + 1, i]


@kernel
def _redraw(
    state: State, start: int, end: int, factors: Factors, coupling: Floats, random: np.random.Generator
) -> int:
    """Returns where the window's first word now ends."""
    given, cuts, owner = state
    emit, lengths, columns = factors.emit, factors.lengths, coupling.shape[1]
    middle = _next_cut(cuts, start)
    held = middle < end and given[middle] == CUT
    # Row r is for a first word of r + 1 phonemes; `firsts` sums over the second word's source.
    firsts, seconds = np.zeros((end - start, columns)), np.zeros((end - start, columns))
    for row, cut in enumerate(range(start + 1, end + 1)):
        if (held and cut != middle) or (cut < end and given[cut] == JOIN):
            continue
        _weigh_word(emit, lengths, start, cut, firsts, row)
        if cut == end:
            for i in range(columns):
                firsts[row, i] *= coupling[columns, i]
            break
        _weigh_word(emit, lengths, cut, end, seconds, row)
        for i in range(columns):
            total = 0.0
            for other in range(columns):
                total += coupling[i, other] * seconds[row, other]
            firsts[row, i] *= total
    row, first = divmod(choose(firsts.ravel(), firsts.size, random), columns)
    for other in range(columns):
        seconds[row, other] *= coupling[first, other]
    middle, second = start + row + 1, choose(seconds[row], columns, random)
    for j in range(start, end):
        cuts[j], owner[j] = j in (start, middle), first if j < middle else second
    return middle
