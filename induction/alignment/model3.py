"""The parts of IBM Model 3 (Brown et al. 1993) that Model 3P shares: NULL insertion and distortion."""

import numpy as np

from induction.arrays import Floats
from induction.jit import inline, kernel

BINS = 41  # of a target position's distance from the diagonal


@inline
def diagonal_bin(j: int, targets: int, i: int, sources: int) -> int:
    """Target position j counts from 0, and source position i from 1."""
    return int(((j + 0.5) / targets - (i - 0.5) / sources + 1) * BINS / 2)


@kernel
def distortion(weights: Floats, targets: int, sources: int) -> Floats:
    """d(j | i, sources, targets) as a matrix [j, i]. NULL's tokens fill the gaps, so its column is 1."""
    places = np.ones((targets, sources + 1))
    for i in range(1, sources + 1):
        total = 0.0
        for j in range(targets):
            places[j, i] = weights[diagonal_bin(j, targets, i, sources)]
            total += places[j, i]
        for j in range(targets):
            places[j, i] /= total
    return places


@inline
def null_growth(nulls: int, targets: int, insertion: float) -> float:
    """How one more NULL token changes C(J - φ0, φ0) p0^(J - 2φ0) p1^φ0, for J targets.

    More NULL tokens than real ones are impossible. They get a tiny ratio, so that a search can leave them.
    """
    spare = targets - 2 * nulls
    if spare < 2:
        return 1e-12
    return spare * (spare - 1) / ((targets - nulls) * (nulls + 1)) * insertion / (1 - insertion) ** 2


def pooled(counts: Floats) -> Floats:
    """The distribution over the last axis of all rows together, with no zeros."""
    totals = counts.reshape(-1, counts.shape[-1]).sum(axis=0, dtype=float) + 0.01
    return totals / totals.sum()


def backed_off(counts: Floats, strength: float) -> Floats:
    """Each row's distribution, drawn towards the pooled one."""
    return (counts + strength * pooled(counts)) / (counts.sum(axis=-1, keepdims=True) + strength)
