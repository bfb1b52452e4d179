"""Finch and Sumita's (2010) co-segmentation: a Dirichlet process over pairs of segments.

Each pair of strings is one Gibbs block, drawn by forward filtering and backward sampling. That draw holds
the counts still within the block, so a Metropolis-Hastings test makes up the difference.
"""

import math
from collections import Counter
from collections.abc import Container, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from induction.arrays import Floats, Ints, offsets
from induction.control import Control
from induction.corpus import Sentence, encode
from induction.jit import inline, kernel
from induction.kernels import counts
from induction.kernels.substrings import UNIQUE, index_substrings
from induction.transliteration.pairs import BREAK, Pair, Segment

STRENGTH = 0.3  # the paper's alpha
_BAND = 12  # how far a path may stray from the diagonal, besides a tenth of the target's length


class Sides(NamedTuple):
    """The pairs end to end. A segment has at least one source symbol, and may have no target."""

    source_starts: Ints  # int64[P + 1]
    target_starts: Ints  # int64[P + 1]
    sources: Ints  # [N + 1, longest + 1], the id of the k symbols from each place, or UNIQUE if out of bounds
    targets: Ints  # the same; no segment crosses a word break
    base: Floats  # G0, by source length and target length


class State(NamedTuple):
    sizes: Ints  # int8[N, 2], the lengths of both sides of the segment that begins at each source symbol
    table: Ints  # how often each segment is used
    total: Ints  # int64[1]


def cosegment(
    pairs: Sequence[Pair], longest: tuple[int, int], sweeps: int, control: Control
) -> list[list[Segment]]:
    """Cut each pair into segments of at most `longest` (source, target) symbols.

    A BREAK in a target ends a word, and each word comes back as a row of its own. A pair with no
    co-segmentation within the limits gives no row.
    """
    sides = new_sides(pairs, longest)
    state, random = new_state(sides), control.generator()
    # Starting near the base measure keeps the first pairs from settling how the rest are cut.
    burn_in = np.geomspace(len(state.sizes), STRENGTH, sweeps - sweeps // 5).tolist()
    strengths = [1e6 * len(state.sizes), *burn_in, *[STRENGTH] * (sweeps // 5)]
    for done, strength in enumerate(strengths):
        sweep(sides, state, strength, done > len(burn_in), random)
        control.report("Matching sounds with letters", (done + 1) / len(strengths))
    sizes, spans = state.sizes.tolist(), pairwise(sides.source_starts.tolist())
    paths = [(pair, sizes[start:end]) for pair, (start, end) in zip(pairs, spans, strict=True)]
    # An unwritten symbol between two words could belong to either. The pairs' own edges show its habit.
    initial, final = (
        Counter(pair[0][edge] for pair, path in paths if path[edge] == [1, 0]) for edge in (0, -1)
    )
    leading = initial - final
    return [word for pair, path in paths for word in _words(pair, path, leading)]


def new_sides(pairs: Sequence[Pair], longest: tuple[int, int]) -> Sides:
    corpus = encode([Sentence(source, target) for source, target in pairs])
    breaks = corpus.translations == (corpus.vocabulary.index(BREAK) if BREAK in corpus.vocabulary else -1)
    letters, kept = corpus.translations[~breaks], np.concatenate([[0], np.cumsum(~breaks)])
    target_starts = kept[corpus.translation_starts]
    word_starts = np.union1d(target_starts, kept[:-1][breaks])
    base = np.outer(
        _string_prior(1.0, len(corpus.symbols), longest[0]),
        _string_prior(len(letters) / len(corpus.phonemes), len(np.unique(letters)), longest[1]),
    )
    base[0] = 0
    sources = _substring_ids(corpus.phonemes, corpus.starts, longest[0])
    return Sides(
        corpus.starts, target_starts, sources, _substring_ids(letters, word_starts, longest[1]), base
    )


def new_state(sides: Sides) -> State:
    symbols = int(sides.source_starts[-1])
    return State(np.zeros((symbols, 2), np.int8), counts.new_table(symbols), offsets([]))


def _string_prior(mean: float, symbols: int, longest: int) -> list[float]:
    """A Poisson length, and then every symbol alike."""
    return [math.exp(-mean) * (mean / symbols) ** k / math.factorial(k) for k in range(longest + 1)]


def _substring_ids(symbols: Ints, starts: Ints, longest: int) -> Ints:
    index = index_substrings(symbols, starts, longest, min_count=1)
    ids = np.full((len(symbols) + 1, longest + 1), UNIQUE, np.int32)
    ids[:, 0] = 0
    ids[:-1, 1:][np.arange(longest) < np.diff(index.first)[:, None]] = index.ids + 1
    return ids


def _words(pair: Pair, sizes: list[list[int]], leading: Container[str]) -> list[list[Segment]]:
    source, target = pair
    words: list[list[Segment]] = [[]]
    written = 0
    for read, (width, length) in enumerate(sizes):
        while (length or source[read] in leading) and BREAK in target[written : written + 1]:
            words.append([])
            written += 1
        if width:
            words[-1].append((tuple(source[read : read + width]), tuple(target[written : written + length])))
            written += length
    return [word for word in words if word]


def sweep(sides: Sides, state: State, strength: float, exact: bool, random: np.random.Generator) -> None:
    """Draw every pair's co-segmentation again. Unless `exact`, every draw is accepted."""
    rows, columns = np.diff(sides.source_starts).max() + 1, np.diff(sides.target_starts).max() + 1
    room = np.empty((rows, columns)), np.empty(rows), np.empty((rows, 2), np.int8)
    _sweep(sides, state, strength, exact, *room, random)


@kernel
def _sweep(
    sides: Sides,
    state: State,
    strength: float,
    exact: bool,
    forward: Floats,
    scales: Floats,
    drawn: Ints,
    random: np.random.Generator,
) -> None:
    for pair in range(len(sides.source_starts) - 1):
        held = state.sizes[sides.source_starts[pair] : sides.source_starts[pair + 1]]
        old = _count(sides, state, strength, pair, held, -1) - _count(sides, state, strength, pair, held, 0)
        if not _filter_forward(sides, state, strength, pair, forward, scales):
            _count(sides, state, strength, pair, held, 1)
            continue
        path = drawn[: len(held)]
        _sample_backward(sides, state, strength, pair, forward, scales, path, random)
        proposed = _count(sides, state, strength, pair, path, 0)
        new = _count(sides, state, strength, pair, path, 1) - proposed
        if exact and math.log(random.random()) > new - old:
            _count(sides, state, strength, pair, path, -1)
            _count(sides, state, strength, pair, held, 1)
            continue
        for i in range(len(held)):
            held[i, 0], held[i, 1] = path[i, 0], path[i, 1]


@inline
def _predictive(count: int, total: int, strength: float, base: float) -> float:
    return (count + strength * base) / (total + strength)


@kernel
def _count(sides: Sides, state: State, strength: float, pair: int, path: Ints, change: int) -> float:
    """Add (1), remove (-1) or only score (0) a path. Returns its log probability given the other pairs."""
    first, j, log_probability = sides.source_starts[pair], sides.target_starts[pair], 0.0
    for i in range(len(path)):
        width, length = path[i, 0], path[i, 1]
        if width:
            key = counts.pack(sides.sources[first + i, width], sides.targets[j, length])
            count = counts.add(state.table, key, change) if change else counts.get(state.table, key)
            state.total[0] += change
            own = max(change, 0)
            base = sides.base[width, length]
            log_probability += math.log(_predictive(count - own, state.total[0] - own, strength, base))
            j += length
    return log_probability


@kernel
def _filter_forward(
    sides: Sides, state: State, strength: float, pair: int, forward: Floats, scales: Floats
) -> bool:
    """`forward[i, j]` sums the paths over i source and j target symbols. False if none reaches the end.

    Each row is multiplied by `scales[i]` to add up to 1, so that a sentence does not underflow.
    """
    source_starts, target_starts, sources, targets, base = sides
    first, offset, table, total = source_starts[pair], target_starts[pair], state.table, state.total[0]
    rows, columns = source_starts[pair + 1] - first, target_starts[pair + 1] - offset
    band = _BAND + columns // 10
    forward[: rows + 1, : columns + 1] = 0.0
    forward[0, 0] = scales[0] = 1.0
    for i in range(1, rows + 1):
        middle, mass = i * columns // rows, 0.0
        for j in range(max(middle - band, 0), min(middle + band, columns) + 1):
            cell, scale = 0.0, 1.0
            for width in range(1, min(i + 1, base.shape[0])):
                for length in range(min(j + 1, base.shape[1])):
                    before, target = forward[i - width, j - length], targets[offset + j - length, length]
                    if before > 0 and target != UNIQUE:
                        count = counts.get(table, counts.pack(sources[first + i - width, width], target))
                        cell += before * scale * _predictive(count, total, strength, base[width, length])
                scale *= scales[i - width]
            forward[i, j] = cell
            mass += cell
        scales[i] = 1 / mass if mass > 0 else 1.0
        for j in range(columns + 1):
            forward[i, j] *= scales[i]
    return bool(forward[rows, columns] > 1e-280)


@kernel
def _sample_backward(
    sides: Sides,
    state: State,
    strength: float,
    pair: int,
    forward: Floats,
    scales: Floats,
    path: Ints,
    random: np.random.Generator,
) -> None:
    source_starts, target_starts, sources, targets, base = sides
    first, offset, table, total = source_starts[pair], target_starts[pair], state.table, state.total[0]
    i, j = len(path), target_starts[pair + 1] - offset
    path[:] = 0
    while i:
        left, scale, chosen = random.random() * forward[i, j], scales[i], (0, 0)
        for width in range(1, min(i + 1, base.shape[0])):
            for length in range(min(j + 1, base.shape[1])):
                before, target = forward[i - width, j - length], targets[offset + j - length, length]
                if left >= 0 and before > 0 and target != UNIQUE:
                    count = counts.get(table, counts.pack(sources[first + i - width, width], target))
                    left -= before * scale * _predictive(count, total, strength, base[width, length])
                    chosen = width, length
            scale *= scales[i - width]
        i, j = i - chosen[0], j - chosen[1]
        path[i, 0], path[i, 1] = chosen
