"""The two sides as the grammar sees them: numbered phrases, and the base measure's statistics."""

from typing import NamedTuple

import numpy as np

from induction.alignment import model1
from induction.alignment.grid import SOURCES, TARGETS, Grid, Side, new_grid
from induction.arrays import Floats, Ints
from induction.control import Control
from induction.kernels.substrings import Substrings, index_substrings

# A piece's limits. They bound the chart, and keep probabilities within a float's range.
_MOST_UNITS, _MOST_WORDS, _MOST_SURPRISAL = 120, 40, 550
_MODEL1_ITERATIONS = 5


class Text(NamedTuple):
    """Probabilities are kept as ratios to the product of their tokens' unigram probabilities."""

    pieces: Ints  # as in Grid, with translation words as the source
    forms: Substrings
    glosses: Substrings
    unit_rarity: Floats  # for each unit in the text, 1 / its unigram probability
    word_rarity: Floats
    unit_lift: Floats  # float32 laid out as Grid.cells, Model 1's t(unit | word) over P(unit)
    word_lift: Floats  # the same for t(word | unit) over P(word)
    lengths: Floats  # P(a minimal phrase has this many units), from 0


def new_text(units: Side, words: Side, longest: tuple[int, int], control: Control) -> Text:
    rarities = [1 / side.unigram()[side.tokens] for side in (units, words)]
    surprisal = _surprisal(units, rarities[0]) + _surprisal(words, rarities[1])
    loads = (
        np.diff(units.starts) / _MOST_UNITS,
        np.diff(words.starts) / _MOST_WORDS,
        surprisal / _MOST_SURPRISAL,
    )
    parts = np.ceil(np.max(loads, axis=0)).astype(np.int64)
    grid, mirror = new_grid(words, units, parts), new_grid(units, words, parts)
    unit_lift = _lift(grid, units, control.part(0.0, 0.5))[grid.cells]
    return Text(
        grid.pieces,
        index_substrings(units.tokens, units.starts, longest[0]),
        index_substrings(words.tokens, words.starts, longest[1]),
        rarities[0],
        rarities[1],
        unit_lift,
        _transposed(grid, mirror, _lift(mirror, words, control.part(0.5, 1.0)))[grid.cells],
        _lengths(grid.pieces[:, TARGETS].sum() / grid.pieces[:, SOURCES].sum(), longest[0]),
    )


def _surprisal(side: Side, rarity: Floats) -> Floats:
    return np.diff(np.append(0, np.cumsum(np.log(rarity)))[side.starts])


def _lift(grid: Grid, target: Side, control: Control) -> Floats:
    table, _ = model1.train(grid, _MODEL1_ITERATIONS, control)
    return (table / target.unigram()[grid.pair_target]).astype(np.float32)


def _transposed(grid: Grid, mirror: Grid, values: Floats) -> Floats:
    """The values of the mirror's pairs in the order of the grid's, leaving zeros for NULL."""
    result = np.zeros(len(grid.pair_source), np.float32)
    real, mirrored = np.flatnonzero(grid.pair_source), np.flatnonzero(mirror.pair_source)
    ours = real[np.lexsort([grid.pair_target[real], grid.pair_source[real]])]
    result[ours] = values[mirrored[np.lexsort([mirror.pair_source[mirrored], mirror.pair_target[mirrored]])]]
    return result


def _lengths(mean: float, longest: int) -> Floats:
    """One more than a Poisson variable, so that a word has the corpus's mean number of units."""
    rate = min(max(mean - 1, 0.1), longest)
    weights = np.cumprod([1, *(rate / np.arange(1, longest))])
    return np.append(0, weights / weights.sum())
