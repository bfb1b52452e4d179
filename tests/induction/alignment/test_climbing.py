"""Models 3 and 4 against the formulas of Brown et al. (1993), and the classes against their likelihood."""

import math
from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest

from induction.alignment.aligner import new_counts
from induction.alignment.classes import cluster
from induction.alignment.climbing import Search, Tables, expect
from induction.alignment.grid import LONGEST, Side, new_grid
from induction.alignment.model3 import BINS
from induction.control import Control

SOURCE, TARGET = Side.of(["abca"]), Side.of(["xyzxwyv"])
GRID = new_grid(SOURCE, TARGET)
SOURCES, TARGETS = 4, 7
PAIRS = GRID.cells.reshape(TARGETS, SOURCES + 1)


def diagonal_bin(j, i):
    return int(((j + 0.5) / TARGETS - (i - 0.5) / SOURCES + 1) / 2 * BINS)


def events(alignment, search):
    """The cell of each table that the generative story uses, once for each use."""
    used = Tables([PAIRS[j, i] for j, i in enumerate(alignment)], [], [], [])
    context, centre = 0, -1
    for i, token in enumerate(SOURCE.tokens, 1):
        cept = [j for j in range(TARGETS) if alignment[j] == i]
        used.fertility.append((token, len(cept)))
        used.diagonal.extend(diagonal_bin(j, i) for j in cept)
        for before, j in pairwise([centre, *cept]):
            kind = search.target_classes[TARGET.tokens[j]]
            used.steps.append((context if j == cept[0] else -1, kind, LONGEST + j - before))
        if cept:
            context, centre = search.source_classes[token], math.ceil(sum(cept) / len(cept))
    return used


def probability(alignment, tables, search):
    used, nulls = events(alignment, search), alignment.count(0)
    result = math.comb(TARGETS - nulls, nulls) * search.insertion**nulls
    result *= (1 - search.insertion) ** (TARGETS - 2 * nulls) * tables.translation[used.translation].prod()
    result *= math.prod(tables.fertility[cell] for cell in used.fertility)
    if search.model == 4:
        return result * math.prod(tables.steps[cell] for cell in used.steps)
    result *= tables.diagonal[used.diagonal].prod() * math.prod(math.factorial(n) for _, n in used.fertility)
    totals = [sum(tables.diagonal[diagonal_bin(j, i)] for j in range(TARGETS)) for i in alignment if i]
    return result / math.prod(totals)


def neighbourhood(alignment):
    found = {(*alignment[:j], i, *alignment[j + 1 :]) for j in range(TARGETS) for i in range(SOURCES + 1)}
    for j, k in combinations(range(TARGETS), 2):
        swapped = list(alignment)
        swapped[j], swapped[k] = swapped[k], swapped[j]
        found.add(tuple(swapped))
    return found


@pytest.mark.parametrize("model", [3, 4])
@pytest.mark.parametrize("seed", range(6))
def test_climbs_to_a_peak_and_counts_its_neighbourhood(model, seed):
    random = np.random.default_rng(seed)
    search = Search(model, 0.1, 0.0, np.array([1, 2, 1]), np.array([1, 2, 2, 1, 3]))
    counts, expected = new_counts(GRID, search), new_counts(GRID, search)
    tables = Tables(*(random.uniform(0.05, 1, table.shape) for table in counts))
    alignment = random.integers(1, SOURCES + 1, TARGETS)
    likelihood = expect(GRID, tables, search, alignment, counts)
    peak = tuple(alignment.tolist())
    weights = {other: probability(other, tables, search) for other in neighbourhood(peak)}
    total = sum(weights.values())
    assert weights[peak] == pytest.approx(max(weights.values()), rel=1e-6, abs=0)
    assert likelihood == pytest.approx(math.log(total))
    for other, weight in weights.items():
        for table, cells in zip(expected, events(other, search), strict=True):
            for cell in cells:
                table[cell] += weight / total
    for found, wanted in zip(counts, expected, strict=True):
        np.testing.assert_allclose(found, wanted, atol=1e-9)


def class_likelihood(side, classes):
    rows = [classes[side.tokens[start:end]].tolist() for start, end in pairwise(side.starts)]
    bigrams = Counter(pair for row in rows for pair in pairwise([0, *row, 0]))
    own = Counter(kind for row in rows for kind in row)
    return sum(n * math.log(n) for n in bigrams.values()) - 2 * sum(n * math.log(n) for n in own.values())


def test_no_single_exchange_improves_the_classes():
    random = np.random.default_rng(0)
    side = Side.of([random.integers(7, size=random.integers(1, 6)).tolist() for _ in range(30)])
    classes = cluster(side, 3, Control())
    for token in range(side.size):
        for other in 1, 2, 3:
            moved = np.where(np.arange(side.size) == token, other, classes)
            assert class_likelihood(side, moved) <= class_likelihood(side, classes) + 1e-9


def test_classes_tell_consonants_from_vowels():
    side = Side.of(["patiku", "tupaki", "kitapu", "pikuta"])
    classes = cluster(side, 2, Control())[side.tokens]
    assert len(set(classes[::2])) == len(set(classes[1::2])) == 1
    assert classes[0] != classes[1]
