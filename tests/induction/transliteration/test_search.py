import math
from collections import Counter
from itertools import product

import numpy as np
import pytest

from induction.arrays import offsets
from induction.transliteration.ngram import advance, train_ngram
from induction.transliteration.search import Lattice, Options, padded, search


@pytest.fixture(scope="module")
def ngram():
    random = np.random.default_rng(0)
    rows = [[0, 1, 2]] * 5 + [random.integers(3, size=random.integers(1, 6)).tolist() for _ in range(40)]
    return train_ngram(np.concatenate(rows), offsets(map(len, rows)), 4, 4)


def log_probability(ngram, tokens):
    state, total = ngram.edge + 1, 0.0
    for token in tokens:
        state, step = advance(ngram.arcs, ngram.scores, ngram.shorter, state, token)
        total += step
    return total


def test_every_history_gives_a_distribution(ngram):
    for history in [(), *product(range(4), repeat=2), *product(range(4), repeat=4)]:
        after = [log_probability(ngram, [*history, token]) for token in range(5)]
        assert np.exp(np.array(after) - log_probability(ngram, history)).sum() == pytest.approx(1, abs=1e-4)


def test_a_wide_beam_adds_up_all_the_paths_of_each_text(ngram):
    widths, tokens, letters = [1, 1, 2], [[0], [1], [2, 0]], [[7], [], [7, 7]]
    arcs, scores = [[0, 1], [0, 1, 2], [0, 1, 2]], [-0.2, -0.9, -0.4]
    expected = Counter()
    for path in [*product([0, 1], repeat=3), (0, 2), (1, 2), (2, 0), (2, 1)]:
        read = [token for option in path for token in tokens[option]]
        score = sum(scores[option] for option in path) + 0.5 * log_probability(ngram, [*read, ngram.edge])
        expected[sum(len(letters[option]) for option in path)] += math.exp(score)
    flat = np.concatenate(arcs)
    lattice = Lattice(offsets([3]), offsets(map(len, arcs)), flat, np.array(scores)[flat])
    chosen, shares = search(
        lattice, Options(np.array(widths), padded(tokens), padded(letters)), ngram, 0.5, 4, 20
    )
    texts = [sum(len(letters[option]) for option in path if option >= 0) for path in chosen]
    assert texts == [text for text, _ in expected.most_common()]
    assert shares[:, 0] == pytest.approx([expected[text] / expected.total() for text in texts])
