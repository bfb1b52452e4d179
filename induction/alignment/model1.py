"""IBM Model 1: every source token, and NULL, is as likely to generate a target token as any other."""

import math

import numpy as np

from induction.alignment.grid import Grid, batches, matrix, normalise
from induction.arrays import Floats, Ints
from induction.control import Control
from induction.jit import kernel

STAGE = "Aligning"


def train(grid: Grid, iterations: int, control: Control) -> tuple[Floats, list[float]]:
    """t(target | source) for each pair, and the log-likelihood at each iteration."""
    table = np.full(len(grid.pair_source), 1 / (grid.target.max() + 1))
    trace = []
    for iteration in range(iterations):
        counts, likelihood = np.zeros_like(table), 0.0
        for batch in batches(grid):
            control.report(STAGE, iteration / iterations)
            likelihood += expect(batch.pieces, batch.cells, table, counts)
        table = normalise(grid, counts)
        trace.append(likelihood)
    return table, trace


@kernel
def expect(pieces: Ints, cells: Ints, table: Floats, counts: Floats) -> float:
    """Add each pair's expected count, and return the log-likelihood."""
    likelihood = 0.0
    for number in range(len(pieces)):
        pairs = matrix(cells, pieces[number])
        targets, columns = pairs.shape
        for j in range(targets):
            total = 0.0
            for i in range(columns):
                total += table[pairs[j, i]]
            for i in range(columns):
                counts[pairs[j, i]] += table[pairs[j, i]] / total
            likelihood += math.log(total / columns)
    return likelihood
