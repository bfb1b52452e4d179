"""The HMM aligner of Vogel et al. (1996), with Och and Ney's (2003) NULL, which keeps the position.

Position 0 lies before the first source token.
"""

import math

import numpy as np

from induction.alignment.grid import FIRST_TARGET, LONGEST, Grid, batches, matrix, normalise
from induction.alignment.model1 import STAGE
from induction.arrays import Floats, Ints
from induction.control import Control
from induction.jit import kernel

NULL = 0.2  # the probability of a step to NULL
EVEN = 0.2  # the share of each jump's probability that is spread evenly


class Hmm:
    """One direction's parameters, and the counts gathered towards its next ones."""

    def __init__(self, grid: Grid, table: Floats) -> None:
        self.grid, self.table = grid, table
        self.jumps = np.ones(2 * LONGEST + 1)  # a weight for each width, from -LONGEST
        self.trace: list[float] = []
        self._forget()

    def posteriors(self, batch: Grid) -> Floats:
        """P(i generates j) for each of the batch's cells. Also counts the jumps."""
        cells = self.table.take(batch.cells)
        self._likelihood += _expect(batch.pieces, cells, self.jumps, self.jump_counts)
        return cells

    def count(self, batch: Grid, posteriors: Floats) -> None:
        _add(self._counts, batch.cells, posteriors)

    def maximise(self) -> None:
        self.table = normalise(self.grid, self._counts)
        self.jumps = self.jump_counts + 1e-3
        self.trace.append(self._likelihood)
        self._forget()

    def viterbi(self, control: Control) -> Ints:
        """Each target token's source in its piece, on the best path; 0 for NULL or outside any piece."""
        alignment = np.zeros(len(self.grid.target), np.int64)
        for batch in batches(self.grid):
            control.report(STAGE, 1.0)
            _viterbi(batch.pieces, self.table[batch.cells], self.jumps, alignment)
        return alignment

    def _forget(self) -> None:
        self._counts, self.jump_counts = np.zeros_like(self.table), np.zeros_like(self.jumps)
        self._likelihood = 0.0


def train(grid: Grid, table: Floats, iterations: int, control: Control) -> Hmm:
    model = Hmm(grid, table)
    for iteration in range(iterations):
        for batch in batches(grid):
            control.report(STAGE, iteration / iterations)
            model.count(batch, model.posteriors(batch))
        model.maximise()
    return model


@kernel
def _add(counts: Floats, cells: Ints, posteriors: Floats) -> None:
    for cell in range(len(cells)):
        counts[cells[cell]] += posteriors[cell]


@kernel
def _transitions(jumps: Floats, columns: int) -> Floats:
    """[from, to] over positions. Nothing leads back to 0."""
    steps = np.zeros((columns, columns))
    for old in range(columns):
        total = 0.0
        for new in range(1, columns):
            total += jumps[LONGEST + new - old]
        for new in range(1, columns):
            learnt = jumps[LONGEST + new - old] / total
            steps[old, new] = (1 - NULL) * ((1 - EVEN) * learnt + EVEN / (columns - 1))
    return steps


@kernel
def _expect(pieces: Ints, cells: Floats, jumps: Floats, jump_counts: Floats) -> float:
    """Turn `cells` from emission probabilities into posteriors. Returns the log-likelihood."""
    likelihood = 0.0
    for number in range(len(pieces)):
        emit = matrix(cells, pieces[number])
        targets, columns = emit.shape
        steps = _transitions(jumps, columns)
        at, arrived = np.zeros((targets + 1, columns)), np.zeros((targets, columns))
        likelihood += _forward(emit, steps, at, arrived)
        _backward(emit, steps, at, arrived, jump_counts)
    return likelihood


@kernel
def _forward(emit: Floats, steps: Floats, at: Floats, arrived: Floats) -> float:
    """`at[j, i]`: P(position i | j tokens). `arrived[j, i]`: P(i generates token j | tokens up to it).

    Each row of `emit` is divided by its token's probability, which keeps the backward pass in scale.
    """
    targets, columns = emit.shape
    at[0, 0], likelihood = 1.0, 0.0
    for j in range(targets):
        for old in range(columns):
            weight = at[j, old]
            for new in range(columns):
                arrived[j, new] += weight * steps[old, new]
        total = NULL * emit[j, 0]
        for i in range(columns):
            total += arrived[j, i] * emit[j, i]
        for i in range(columns):
            emit[j, i] /= total
            arrived[j, i] *= emit[j, i]
            at[j + 1, i] = arrived[j, i] + at[j, i] * NULL * emit[j, 0]
        likelihood += math.log(total)
    return likelihood


@kernel
def _backward(emit: Floats, steps: Floats, at: Floats, arrived: Floats, jump_counts: Floats) -> None:
    targets, columns = emit.shape
    rest, onward, taken = np.ones(columns), np.zeros(columns), np.zeros((columns, columns))
    for j in range(targets - 1, -1, -1):
        stay, null = NULL * emit[j, 0], 0.0
        for i in range(columns):
            onward[i] = emit[j, i] * rest[i]
            emit[j, i] = arrived[j, i] * rest[i]
            null += at[j, i] * stay * rest[i]
        emit[j, 0] = null
        for old in range(columns):
            total, weight = stay * rest[old], at[j, old]
            for new in range(columns):
                total += steps[old, new] * onward[new]
                taken[old, new] += weight * onward[new]
            rest[old] = total
    for old in range(columns):
        for new in range(1, columns):
            jump_counts[LONGEST + new - old] += taken[old, new] * steps[old, new]


@kernel
def _viterbi(pieces: Ints, cells: Floats, jumps: Floats, alignment: Ints) -> None:
    for number in range(len(pieces)):
        emit = matrix(cells, pieces[number])
        targets, columns = emit.shape
        steps = _transitions(jumps, columns)
        best = np.zeros((targets + 1, columns))
        origin = np.full((targets, columns), -1)  # stays -1 where NULL is best
        best[0, 0], top, position = 1.0, 1.0, 0
        for j in range(targets):
            scale, top = 1 / top, 0.0
            for new in range(columns):
                score = best[j, new] * NULL * emit[j, 0]
                for old in range(columns):
                    if best[j, old] * steps[old, new] * emit[j, new] > score:
                        score, origin[j, new] = best[j, old] * steps[old, new] * emit[j, new], old
                best[j + 1, new] = score * scale
                if score * scale > top:
                    top, position = score * scale, new
        for j in range(targets - 1, -1, -1):
            if origin[j, position] >= 0:
                alignment[pieces[number, FIRST_TARGET] + j], position = position, origin[j, position]
