"""The E-step of Models 3 and 4: climb to a likely alignment, then count it and its neighbours.

A neighbour moves one target token to another source, or swaps the sources of two. Both are scored
through `_gain`, the factor by which one link changes the probability of all the others.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from induction.alignment.grid import FIRST_SOURCE, FIRST_TARGET, LONGEST, SOURCES, TARGETS, Grid, matrix
from induction.alignment.model3 import diagonal_bin, distortion, null_growth
from induction.arrays import Floats, Ints
from induction.jit import inline, kernel

# Rows of a piece's `cepts`. The first three run over target tokens, the others over sources.
_OWNER, _NEXT, _TARGET_CLASS, _HEAD, _FERTILITY, _SUM, _CENTRE, _SOURCE_CLASS = range(8)
_NONE = -1
_BEYOND = 0.3  # how fertility's probability falls for each token past the table's end


class Tables(NamedTuple):
    """Parameters, or their expected counts."""

    translation: Floats  # [pairs]
    fertility: Floats  # [source types, φ]
    diagonal: Floats  # [BINS], Model 3's distortion
    # Model 4's distortion, [class of the previous cept's source, class of the target, LONGEST + distance].
    # The last row is for a cept's later tokens, which are placed from the one before.
    steps: Floats


class Search(NamedTuple):
    model: int  # 3 or 4; 0 only counts the alignment as it is
    insertion: float  # p1
    negligible: float  # a neighbour this much less likely is not counted, nor is such a swap of t tried
    source_classes: Ints
    target_classes: Ints


@kernel
def expect(grid: Grid, tables: Tables, search: Search, alignment: Ints, counts: Tables) -> float:
    """Improve `alignment` and add to `counts`. Returns the log-probability of the neighbourhoods."""
    likelihood = 0.0
    steps = tables.steps if search.model == 4 else tables.steps[:0]
    for number in range(len(grid.pieces)):
        piece = grid.pieces[number]
        sources, first, targets = piece[SOURCES], piece[FIRST_TARGET], piece[TARGETS]
        emit, growth = _factors(grid, piece, tables, search)
        cepts = _empty_cepts(grid, piece, search)
        likelihood += targets * math.log(1 - search.insertion)
        for i in range(sources):
            likelihood += math.log(tables.fertility[grid.source[piece[FIRST_SOURCE] + i], 0])
        for j in range(targets):
            likelihood += math.log(_gain(cepts, emit, growth, steps, j, alignment[first + j]))
            _attach(cepts, j, alignment[first + j])
        ratios = np.zeros((targets, sources + 1 + targets))
        if search.model:
            likelihood += _climb(cepts, emit, growth, steps, search.negligible, ratios)
        likelihood += _count_neighbours(grid, piece, cepts, ratios, search.negligible, counts)
        for j in range(targets):
            alignment[first + j] = cepts[_OWNER, j]
    return likelihood


@kernel
def _factors(grid: Grid, piece: Ints, tables: Tables, search: Search) -> tuple[Floats, Floats]:
    """What a link [j, i] costs by itself, and what it costs to add a token to [source i, with φ already]."""
    sources, targets, pairs = piece[SOURCES], piece[TARGETS], matrix(grid.cells, piece)
    emit, growth = distortion(tables.diagonal, targets, sources), np.zeros((sources + 1, targets))
    for j in range(targets):
        for i in range(sources + 1):
            emit[j, i] = tables.translation[pairs[j, i]] * (emit[j, i] if search.model == 3 else 1.0)
    for size in range(targets):
        growth[0, size] = null_growth(size, targets, search.insertion)
        for i in range(1, sources + 1):
            token, ratio = grid.source[piece[FIRST_SOURCE] + i - 1], _BEYOND
            if size + 1 < tables.fertility.shape[1]:
                ratio = tables.fertility[token, size + 1] / tables.fertility[token, size]
            growth[i, size] = ratio * (size + 1 if search.model == 3 else 1)
    return emit, growth


@kernel
def _empty_cepts(grid: Grid, piece: Ints, search: Search) -> Ints:
    cepts = np.zeros((8, max(piece[SOURCES] + 1, piece[TARGETS])), np.int64)
    cepts[_HEAD, 0], cepts[_CENTRE, 0] = _NONE, -1  # the first cept is placed from before the sentence
    for i in range(1, piece[SOURCES] + 1):
        cepts[_HEAD, i] = _NONE
        cepts[_SOURCE_CLASS, i] = search.source_classes[grid.source[piece[FIRST_SOURCE] + i - 1]]
    for j in range(piece[TARGETS]):
        cepts[_TARGET_CLASS, j] = search.target_classes[grid.target[piece[FIRST_TARGET] + j]]
    return cepts


@kernel
def _climb(
    cepts: Ints, emit: Floats, growth: Floats, steps: Floats, negligible: float, ratios: Floats
) -> float:
    """Take each token's best change until none helps, and return the log of the improvement.

    `ratios[j]` ends with the relative probability of j's move to each source, then of its swap with each
    later token.
    """
    targets, columns = emit.shape
    improvement, settled = 0.0, 0
    j: Any = np.int64(0)  # a plain 0 would make numba compile each helper twice
    while settled < targets:
        own = _detach(cepts, j)
        present, best = _gain(cepts, emit, growth, steps, j, own), 1 + 1e-9
        choice = own
        for change in range(columns + targets):
            k, ratio = change - columns, 0.0
            if k < 0 and change != own:
                ratio = _gain(cepts, emit, growth, steps, j, change) / present
            elif k > j and cepts[_OWNER, k] != own:
                other = cepts[_OWNER, k]
                if emit[j, other] * emit[k, own] > negligible * emit[j, own] * emit[k, other]:
                    _detach(cepts, k)
                    ratio = _gain(cepts, emit, growth, steps, k, own) / present
                    ratio /= _gain(cepts, emit, growth, steps, k, other)
                    _attach(cepts, k, own)
                    ratio *= _gain(cepts, emit, growth, steps, j, other)
                    _change(cepts, columns, k, other)
            ratios[j, change] = ratio
            if ratio > best:
                best, choice = ratio, change
        _attach(cepts, j, own)
        settled += 1
        if choice != own:
            _change(cepts, columns, j, choice)
            improvement, settled = improvement + math.log(best), 0
        j = (j + 1) % targets
    return improvement


@kernel
def _gain(cepts: Ints, emit: Floats, growth: Floats, steps: Floats, j: int, i: int) -> float:
    """The factor by which linking the loose token j to source i changes the alignment's probability."""
    size, later, placing = cepts[_FERTILITY, i], len(steps) - 1, 1.0
    if i > 0 and later > 0:
        previous, following = i - 1, i + 1
        while previous > 0 and cepts[_FERTILITY, previous] == 0:
            previous -= 1
        while following < len(growth) and cepts[_FERTILITY, following] == 0:
            following += 1
        if following < len(growth):  # the next cept's head is now placed from a new centre
            head, centre = cepts[_HEAD, following], _ceiling(cepts[_SUM, i] + j, size + 1)
            before, kind = i if size else previous, cepts[_TARGET_CLASS, head]
            placing = steps[cepts[_SOURCE_CLASS, i], kind, LONGEST + head - centre]
            placing /= steps[cepts[_SOURCE_CLASS, before], kind, LONGEST + head - cepts[_CENTRE, before]]
        context, origin, right = cepts[_SOURCE_CLASS, previous], cepts[_CENTRE, previous], cepts[_HEAD, i]
        while right != _NONE and right < j:
            context, origin, right = later, right, cepts[_NEXT, right]
        if right != _NONE:  # the token to its right is now placed from j
            placing *= steps[later, cepts[_TARGET_CLASS, right], LONGEST + right - j]
            placing /= steps[context, cepts[_TARGET_CLASS, right], LONGEST + right - origin]
        placing *= steps[context, cepts[_TARGET_CLASS, j], LONGEST + j - origin]
    return placing * emit[j, i] * growth[i, size]


@inline
def _ceiling(total: int, count: int) -> int:
    return int((total - 0.5) / count + 1)


@inline
def _resize(cepts: Ints, j: int, i: int, change: int) -> None:
    cepts[_FERTILITY, i] += change
    cepts[_SUM, i] += change * j
    cepts[_CENTRE, i] = _ceiling(cepts[_SUM, i], max(cepts[_FERTILITY, i], 1)) if i else -1


@inline
def _left_of(cepts: Ints, j: int, i: int) -> tuple[int, int]:
    """The cell of `cepts` that points, or would point, to token j in source i's ordered list."""
    row, column = _HEAD, i
    while cepts[row, column] != _NONE and cepts[row, column] < j:
        row, column = _NEXT, cepts[row, column]
    return row, column


@kernel
def _attach(cepts: Ints, j: int, i: int) -> None:
    row, column = _left_of(cepts, j, i)
    cepts[_OWNER, j], cepts[_NEXT, j], cepts[row, column] = i, cepts[row, column], j
    _resize(cepts, j, i, 1)


@kernel
def _detach(cepts: Ints, j: int) -> int:
    i = cepts[_OWNER, j]
    row, column = _left_of(cepts, j, i)
    cepts[row, column] = cepts[_NEXT, j]
    _resize(cepts, j, i, -1)
    return i


@kernel
def _change(cepts: Ints, columns: int, j: int, change: int) -> int:
    """Make a move or a swap, numbered as in `ratios`. Returns the change that undoes it."""
    own = _detach(cepts, j)
    if change < columns:
        _attach(cepts, j, change)
        return own
    _attach(cepts, j, _detach(cepts, change - columns))
    _attach(cepts, change - columns, own)
    return change


@kernel
def _count_neighbours(
    grid: Grid, piece: Ints, cepts: Ints, ratios: Floats, negligible: float, counts: Tables
) -> float:
    """Returns the log of the neighbourhood's probability over that of its centre."""
    total: Any = 1.0
    for ratio in ratios.ravel():
        total += ratio if ratio > negligible else 0.0
    _count(grid, piece, cepts, 1 / total, counts)
    for j in range(len(ratios)):
        for change in range(ratios.shape[1]):
            if ratios[j, change] > negligible:
                undo = _change(cepts, piece[SOURCES] + 1, j, change)
                _count(grid, piece, cepts, ratios[j, change] / total, counts)
                _change(cepts, piece[SOURCES] + 1, j, undo)
    return math.log(total)


@kernel
def _count(grid: Grid, piece: Ints, cepts: Ints, weight: float, counts: Tables) -> None:
    translation, fertility, diagonal, steps = counts
    sources, targets, pairs, previous = piece[SOURCES], piece[TARGETS], matrix(grid.cells, piece), 0
    for j in range(targets):
        translation[pairs[j, cepts[_OWNER, j]]] += weight
    for i in range(1, sources + 1):
        fertility[
            grid.source[piece[FIRST_SOURCE] + i - 1], min(cepts[_FERTILITY, i], fertility.shape[1] - 1)
        ] += weight
        context, origin, j = cepts[_SOURCE_CLASS, previous], cepts[_CENTRE, previous], cepts[_HEAD, i]
        while j != _NONE:
            diagonal[diagonal_bin(j, targets, i, sources)] += weight
            steps[context, cepts[_TARGET_CLASS, j], LONGEST + j - origin] += weight
            context, origin, j, previous = len(steps) - 1, j, cepts[_NEXT, j], i
