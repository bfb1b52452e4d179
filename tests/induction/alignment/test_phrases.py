from itertools import combinations

import numpy as np
import pytest

from induction.alignment.aligner import Schedule, align
from induction.alignment.grid import Side
from induction.alignment.phrases import extract_phrases, grow_diag_final_and
from induction.control import Control


def test_grow_diag_final_and():
    side = Side.of([range(7)])
    # (1, 0) and then (2, 1) grow from (0, 0).
    # (5, 5) joins two new tokens at the end; (6, 0) and (0, 3) have only one.
    forward, backward = np.array([[0, 0], [1, 0], [2, 1], [5, 5], [6, 0]]), np.array([[0, 0], [0, 3]])
    assert grow_diag_final_and(side, side, forward, backward).tolist() == [[0, 0], [1, 0], [2, 1], [5, 5]]


def test_links_do_not_grow_into_the_next_sentence():
    side = Side.of(["a", "bcd"])
    forward, backward = np.array([[0, 0], [1, 1], [3, 1]]), np.array([[0, 0], [3, 1]])
    assert grow_diag_final_and(side, side, forward, backward).tolist() == [[0, 0], [3, 1]]


@pytest.mark.parametrize("seed", range(10))
def test_phrases_are_the_tight_boxes_that_no_link_leaves(seed):
    links = np.unique(np.random.default_rng(seed).integers(6, size=(5, 2)), axis=0)
    expected = set()
    for start, end in combinations(range(7), 2):
        for first, last in combinations(range(7), 2):
            inside = ([start, first] <= links) & (links < [end, last])
            box = links[inside[:, 0]]
            closed = (
                len(box) and (inside[:, 0] == inside[:, 1]).all() and end - start <= 4 and last - first <= 3
            )
            if closed and [*box.min(axis=0), *box.max(axis=0) + 1] == [start, first, end, last]:
                expected.add((start, end, first, last))
    side = Side.of([range(6)])
    assert sorted(map(tuple, extract_phrases(side, side, links, (4, 3)).tolist())) == sorted(expected)


def test_aligns_letters_with_a_cipher():
    random = np.random.default_rng(0)
    words = ["".join(random.choice(list("abcdefghij"), random.integers(3, 8))) for _ in range(200)]
    first, second = Side.of(words), Side.of([word.upper() for word in words])
    links, trace = align(first, second, Schedule(), Control())
    assert links.tolist() == [[token, token] for token in range(len(first.tokens))]
    assert len(trace) == 16
