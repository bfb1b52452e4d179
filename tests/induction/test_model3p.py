"""Model 3P's sampler against its generative story, summed over every analysis of a tiny sentence."""

import math
from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest

from induction.alignment.grid import Side, new_grid
from induction.alignment.model3 import BINS, distortion
from induction.corpus import CUT, FREE, JOIN
from induction.models.model3p.sampler import State, log_probability, resample
from induction.models.model3p.tables import (
    FERTILITIES,
    LENGTHS,
    PLACES,
    Factors,
    Priors,
    count_all,
    piece_factors,
    pool,
)

SOURCES = 2


def analyses(given):
    for inner in product([False, True], repeat=len(given) - 1):
        cuts = (True, *inner)
        if all(cut == (known == CUT) for cut, known in zip(cuts, given, strict=True) if known != FREE):
            for owners in product(range(SOURCES + 1), repeat=sum(cuts)):
                yield cuts, tuple(owners[word] for word in np.cumsum(cuts) - 1)


def story(cuts, owner, factors, priors):
    spans = list(pairwise([*np.flatnonzero(cuts), len(cuts)]))
    slots, words = Counter(owner[start] for start, _ in spans), len(spans)
    result = math.comb(words - slots[0], slots[0]) * priors.insertion ** slots[0]
    result *= (1 - priors.insertion) ** (words - 2 * slots[0])
    for i in range(1, SOURCES + 1):
        result *= factors.fertilities[slots[i], i] * math.factorial(slots[i])
    for word, (start, end) in enumerate(spans):
        i = owner[start]
        result *= distortion(priors.diagonal, words, SOURCES)[word, i] * factors.lengths[end - start - 1, i]
        result *= math.prod(factors.emit[j, j - start, i] for j in range(start, end))
    return result


@pytest.mark.parametrize("given", [(CUT, FREE, FREE, FREE), (CUT, FREE, CUT, JOIN, FREE)])
def test_the_sampler_visits_analyses_as_often_as_the_story_says(given):
    random = np.random.default_rng(1)
    shapes = (len(given), PLACES), (LENGTHS,), (FERTILITIES,)
    factors = Factors(*(random.uniform(0.1, 1, (*shape, SOURCES + 1)) for shape in shapes))
    priors = Priors(np.ones((1, 1)), np.ones(1), np.ones(1), random.uniform(0.1, 1, BINS), 1.0, 0.3)
    exact = {analysis: story(*analysis, factors, priors) for analysis in analyses(given)}
    state = State(np.array(given, np.int8), np.array(given) == CUT, np.ones(len(given), np.int64))
    seen, draws, total = Counter(), 40_000, sum(exact.values())
    for _ in range(draws):
        resample(state, factors, priors, random)
        seen[last := (tuple(state.cuts.tolist()), tuple(state.owner.tolist()))] += 1
    assert set(seen) <= set(exact)
    assert sum(abs(seen[analysis] / draws - weight / total) for analysis, weight in exact.items()) < 0.05
    assert log_probability(state, factors, priors) == pytest.approx(math.log(exact[last]))


def test_the_tables_are_the_counts_drawn_towards_the_pool():
    # "abc" comes from x twice, "ab" from x once, "cb" from y once, and the last y is silent.
    grid = new_grid(Side.of(["xy", "x", "xy"]), Side.of(["abccb", "ab", "abc"]))
    cuts = np.array([1, 0, 0, 1, 0, 1, 0, 1, 0, 0], bool)
    counts = count_all(grid, cuts, np.array([1, 1, 1, 2, 2, 1, 1, 1, 1, 1]))
    assert counts.lengths[1:, :3].tolist() == [[0, 1, 2], [0, 1, 0]]
    assert counts.fertilities[1:, :2].tolist() == [[0, 3], [1, 1]]
    priors = pool(grid, counts, 2.0, 0.1)
    factors = piece_factors(grid, grid.pieces[0], counts, priors)
    spelling = factors.emit[:3] * priors.phonemes[:, 0, None, None]
    assert spelling[0, 0, 1] == pytest.approx((3 + 2 * priors.phonemes[0, 0]) / (3 + 2))
    for table in spelling, factors.lengths, factors.fertilities:
        np.testing.assert_allclose(table.sum(axis=0), 1, rtol=1e-6)
