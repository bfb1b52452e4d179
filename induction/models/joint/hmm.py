"""Link posteriors of an HMM word aligner (Vogel et al. 1996), in either direction."""

import numpy as np

from induction.arrays import Floats, Ints
from induction.jit import kernel

WIDEST = 8  # longer jumps are all alike


def link_posteriors(
    lifts: Floats, shapes: Ints, jumps: Floats, null: float, transpose: bool
) -> tuple[Floats, Floats]:
    """P(link) for each cell, and the expected number of jumps of each width.

    `lifts` holds each sentence's table of P(row | column) / P(row) end to end, and `shapes` their sizes. Each
    row picks a column or nothing; with `transpose`, each column picks a row.
    """
    posteriors, widths = np.empty_like(lifts), np.zeros(2 * WIDEST + 1)
    _align(lifts, shapes, jumps, null, transpose, posteriors, widths)
    return posteriors, widths


@kernel
def _align(
    lifts: Floats,
    shapes: Ints,
    jumps: Floats,
    null: float,
    transpose: bool,
    posteriors: Floats,
    widths: Floats,
) -> None:
    first = 0
    for sentence in range(len(shapes)):
        rows, columns = shapes[sentence, 0], shapes[sentence, 1]
        if rows and columns:
            layout = (columns, rows, 1, columns) if transpose else (rows, columns, columns, 1)
            _forward_backward(lifts[first:], layout, jumps, null, posteriors[first:], widths)
        first += rows * columns


@kernel
def _forward_backward(
    lifts: Floats, layout: tuple[int, int, int, int], jumps: Floats, null: float, out: Floats, widths: Floats
) -> None:
    """State 0 is before the first word, and a row that picks nothing keeps its state."""
    steps, size, step_stride, stride = layout
    far = jumps[0]
    leave = np.empty(size + 1)
    for i in range(size + 1):
        total = far * size
        for j in range(max(1, i - WIDEST), min(size + 1, i + WIDEST)):
            total += jumps[WIDEST + j - i] - far
        leave[i] = (1 - null) / total
    alpha, linked, scale = np.zeros((steps + 1, size + 1)), np.zeros((steps, size + 1)), np.empty(steps)
    alpha[0, 0] = 1
    for t in range(steps):
        leaving = 0.0
        for i in range(size + 1):
            leaving += alpha[t, i] * leave[i]
        scale[t] = null
        for j in range(1, size + 1):
            total = far * leaving
            for i in range(max(0, j - WIDEST + 1), min(size + 1, j + WIDEST)):
                total += alpha[t, i] * leave[i] * (jumps[WIDEST + j - i] - far)
            linked[t, j] = total * lifts[t * step_stride + (j - 1) * stride]
            scale[t] += linked[t, j]
        for j in range(size + 1):
            alpha[t + 1, j] = (linked[t, j] + null * alpha[t, j]) / scale[t]
    beta, arrive = np.ones(size + 1), np.zeros(size + 1)
    for t in range(steps - 1, -1, -1):
        arriving = 0.0
        for j in range(1, size + 1):
            cell = t * step_stride + (j - 1) * stride
            out[cell] = linked[t, j] * beta[j] / scale[t]
            arrive[j] = lifts[cell] * beta[j] / scale[t]
            arriving += arrive[j]
        for i in range(size + 1):
            total, mass, nearby = 0.0, alpha[t, i] * leave[i], 0.0
            for j in range(max(1, i - WIDEST + 1), min(size + 1, i + WIDEST)):
                term = jumps[WIDEST + j - i] * arrive[j]
                widths[WIDEST + j - i] += mass * term
                total += term
                nearby += arrive[j]
            distant = far * max(arriving - nearby, 0.0)
            widths[0] += mass * distant
            beta[i] = leave[i] * (total + distant) + null * beta[i] / scale[t]
