"""Alignment by agreement (Liang et al. 2006): two HMMs that count only the links on which they agree."""

from collections.abc import Iterator

import numpy as np

from induction.alignment import model1
from induction.alignment.grid import (
    FIRST_CELL,
    FIRST_SOURCE,
    FIRST_TARGET,
    SOURCES,
    Grid,
    Side,
    batches,
    matrix,
    new_grid,
)
from induction.alignment.hmm import Hmm
from induction.arrays import Floats, Ints
from induction.control import Control
from induction.jit import kernel

_ITERATIONS = 4  # of Model 1, and then of the HMM
_LEAST = 0.05  # the probability below which a link is dropped


def agree(first: Side, second: Side, control: Control) -> tuple[Ints, Floats]:
    """The likely links [L, 2] between the sides' tokens, and the probability of each."""
    models = []
    for number, sides in enumerate([(second, first), (first, second)]):
        grid = new_grid(*sides)
        if not len(grid.pieces):
            return np.empty((0, 2), np.int64), np.empty(0)
        table, _ = model1.train(grid, _ITERATIONS, control.part(0.1 * number, 0.1 * number + 0.1))
        models.append(Hmm(grid, table))
    for iteration in range(_ITERATIONS):
        for _ in _sweep(*models):
            control.report(model1.STAGE, 0.2 + 0.8 * iteration / (_ITERATIONS + 1))
        for model in models:
            model.maximise()
    links, probabilities = [], []
    for batch, posteriors in _sweep(*models):
        control.report(model1.STAGE, 1.0)
        cells = np.flatnonzero(posteriors >= _LEAST)
        pieces = batch.pieces[np.searchsorted(batch.pieces[:, FIRST_CELL], cells, side="right") - 1]
        j, i = np.divmod(cells - pieces[:, FIRST_CELL], pieces[:, SOURCES] + 1)
        links.append(np.column_stack([pieces[:, FIRST_TARGET] + j, pieces[:, FIRST_SOURCE] + i - 1])[i > 0])
        probabilities.append(posteriors[cells[i > 0]])
    return np.concatenate(links), np.concatenate(probabilities)


def _sweep(forward: Hmm, backward: Hmm) -> Iterator[tuple[Grid, Floats]]:
    for batch, mirror in zip(batches(forward.grid), batches(backward.grid), strict=True):
        posteriors, mirrored = forward.posteriors(batch), backward.posteriors(mirror)
        _multiply(batch.pieces, posteriors, mirror.pieces, mirrored)
        forward.count(batch, posteriors)
        backward.count(mirror, mirrored)
        yield batch, posteriors


@kernel
def _multiply(pieces: Ints, posteriors: Floats, mirror: Ints, mirrored: Floats) -> None:
    """Give each link the product of its two posteriors. NULL keeps its own."""
    for number in range(len(pieces)):
        forward, backward = matrix(posteriors, pieces[number]), matrix(mirrored, mirror[number])
        for j in range(len(forward)):
            for i in range(len(backward)):
                forward[j, i + 1] *= backward[i, j + 1]
                backward[i, j + 1] = forward[j, i + 1]
