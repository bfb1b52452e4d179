"""Model 1, the HMM and their grid, against sums over every alignment."""

from itertools import product

import numpy as np
import pytest

from induction.alignment import hmm, model1
from induction.alignment.grid import LONGEST, Side, divide, new_grid
from induction.control import Control

SOURCE, TARGET = Side.of(["abc", "", "ba", "c"]), Side.of(["xyzx", "zz", "yxz", ""])


def matrices(grid, cells):
    return [cells[at : at + j * (i + 1)].reshape(j, i + 1) for _, i, _, j, at in grid.pieces]


def alignments(pairs):
    return product(range(pairs.shape[1]), repeat=len(pairs))


def test_the_grid_numbers_each_pair_once():
    grid = new_grid(SOURCE, TARGET)
    assert grid.pieces[:, :4].tolist() == [[0, 3, 0, 4], [3, 2, 6, 3]]
    assert len(set(zip(grid.pair_source, grid.pair_target, strict=True))) == len(grid.pair_source)
    pairs = matrices(grid, grid.cells)[1]
    assert grid.pair_source[pairs].tolist() == [[0, 2, 1]] * 3
    assert grid.pair_target[pairs].T.tolist() == [[1, 0, 2]] * 3


def test_a_long_sentence_is_divided_with_nothing_left_over():
    pieces = divide(Side.of([range(101)]), Side.of([range(5 * LONGEST + 1)]))
    assert pieces[:, [1, 3]].max() <= LONGEST
    assert np.array_equal(np.cumsum(pieces[:, [1, 3]], axis=0), pieces[:, [0, 2]] + pieces[:, [1, 3]])
    assert pieces[:, [1, 3]].sum(axis=0).tolist() == [101, 5 * LONGEST + 1]


def test_a_step_of_model1_is_a_step_of_exact_em():
    grid = new_grid(SOURCE, TARGET)
    table, _ = model1.train(grid, 1, Control())
    counts, likelihood = np.zeros_like(table), 0
    for pairs in matrices(grid, grid.cells):
        used = np.array([pairs[range(len(pairs)), alignment] for alignment in alignments(pairs)])
        weights = (table[used] / pairs.shape[1]).prod(axis=1)
        np.add.at(counts, used, weights[:, None] / weights.sum())
        likelihood += np.log(weights.sum())
    after, trace = model1.train(grid, 2, Control())
    assert trace[1] == pytest.approx(likelihood)
    assert after == pytest.approx(counts / np.bincount(grid.pair_source, counts)[grid.pair_source])


def path(emit, jumps, alignment):
    """Its probability, and the widths of its jumps."""
    sources, position, probability, widths = emit.shape[1] - 1, 0, 1.0, []
    for j, i in enumerate(alignment):
        step = hmm.NULL
        if i:
            row = jumps[LONGEST - position + 1 :][:sources]
            step = (1 - hmm.NULL) * ((1 - hmm.EVEN) * row[i - 1] / row.sum() + hmm.EVEN / sources)
            widths.append(LONGEST + i - position)
            position = i
        probability *= step * emit[j, i]
    return probability, widths


@pytest.mark.parametrize("seed", range(4))
def test_the_hmm_matches_every_path_written_out(seed):
    grid, random = new_grid(SOURCE, TARGET), np.random.default_rng(seed)
    model = hmm.Hmm(grid, random.random(len(grid.pair_source)) ** 3)
    model.jumps = random.random(len(model.jumps))
    found, best = model.posteriors(grid), model.viterbi(Control())
    jumps, likelihood = np.zeros_like(model.jumps), 0
    emissions = matrices(grid, model.table[grid.cells])
    for piece, emit, posteriors in zip(grid.pieces, emissions, matrices(grid, found), strict=True):
        paths = {alignment: path(emit, model.jumps, alignment) for alignment in alignments(emit)}
        total, expected = sum(weight for weight, _ in paths.values()), np.zeros_like(emit)
        for alignment, (weight, widths) in paths.items():
            expected[range(len(emit)), alignment] += weight / total
            np.add.at(jumps, widths, weight / total)
        likelihood += np.log(total)
        assert posteriors == pytest.approx(expected)
        assert paths[tuple(best[piece[2] :][: len(emit)])][0] == pytest.approx(max(paths.values())[0])
    assert model.jump_counts == pytest.approx(jumps)
    model.maximise()
    assert model.trace == pytest.approx([likelihood])
