"""Sparse tables of counts, as sorted arrays."""

from typing import NamedTuple

import numpy as np

from induction.arrays import Flags, Floats, Ints, offsets

_WIDTH = 2**31  # more than any column


class Tally(NamedTuple):
    """A weight for each of some (row, column) pairs, sorted by row and then by column."""

    rows: Ints
    columns: Ints
    weights: Floats

    @classmethod
    def of(cls, rows: Ints, columns: Ints, weights: Floats) -> "Tally":
        rows, columns, pair = distinct(rows, columns)
        return cls(rows, columns, summed(pair, weights, len(rows)))

    def at(self, rows: Ints, columns: Ints) -> Floats:
        if not len(self.rows):
            return np.zeros(len(rows))
        keys, wanted = _keys(self.rows, self.columns), _keys(rows, columns)
        places = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
        return np.where(keys[places] == wanted, self.weights[places], 0)

    def cell(self, row: int, column: int) -> float:
        """One weight, without the pass over the whole table that `at` makes."""
        first, last = np.searchsorted(self.rows, [row, row + 1])
        return float(self.weights[first:last][self.columns[first:last] == column].sum())

    def select(self, cells: Ints | Flags) -> "Tally":
        return Tally(self.rows[cells], self.columns[cells], self.weights[cells])

    def best_columns(self, size: int) -> Ints:
        """For each of `size` rows its heaviest column, or -1."""
        return np.append(self.columns, -1)[best_of(self.rows, self.weights, size)]

    def pooled(self, groups: Ints) -> "Tally":
        """With the rows of each group summed."""
        return Tally.of(groups[self.rows], self.columns, self.weights)


def _keys(rows: Ints, columns: Ints) -> Ints:
    return rows.astype(np.int64) * _WIDTH + columns


def distinct(rows: Ints, columns: Ints) -> tuple[Ints, Ints, Ints]:
    """The distinct pairs' rows and columns, and which of them each given pair is."""
    keys, pair = np.unique(_keys(rows, columns), return_inverse=True)
    return keys // _WIDTH, keys % _WIDTH, pair


def summed(groups: Ints, weights: Floats | Ints, size: int = 0) -> Floats:
    return np.bincount(groups, weights, size).astype(float, copy=False)


def renumber(labels: Ints) -> Ints:
    return np.unique(labels, return_inverse=True)[1]


def best_of(groups: Ints, scores: Floats | Ints, size: int) -> Ints:
    """For each of `size` groups, its first row with the highest score, or -1."""
    highest = np.full(size, -np.inf)
    np.maximum.at(highest, groups, scores.astype(float, copy=False))
    rows = np.flatnonzero(scores == highest[groups])[::-1]
    best = np.full(size, -1)
    best[groups[rows]] = rows
    return best


def ranges(firsts: Ints, sizes: Ints) -> tuple[Ints, Ints]:
    """Every number in each range, after the range's own number."""
    which = np.repeat(np.arange(len(firsts)), sizes)
    return which, firsts[which] + np.arange(len(which)) - (np.cumsum(sizes) - sizes)[which]


def join(wanted: Ints, keys: Ints, scores: Floats, most: int) -> tuple[Ints, Ints]:
    """Places in `wanted`, each with the best places in `keys` that hold the same number. -1 joins nothing."""
    order = np.lexsort((-scores, keys))
    order = order[keys[order] >= 0]
    counts = np.bincount(keys[order], minlength=wanted.max(initial=0) + 1)
    asking, found = ranges((np.cumsum(counts) - counts)[wanted], np.minimum(counts[wanted], most))
    return asking, order[found]


def edges(groups: Ints, size: int) -> Ints:
    """Where each group begins once the rows are sorted by group, and where the last one ends."""
    return offsets(np.bincount(groups, minlength=size).tolist())


def association(together: Floats, forms: Floats | Ints, terms: Floats | Ints) -> Floats:
    """A first opinion of a pair, from its links and the occurrences of its two sides."""
    return np.log(np.log1p(together) * together / (forms + 0.5)) + 0.4 * np.log(together / (terms + 0.5))
