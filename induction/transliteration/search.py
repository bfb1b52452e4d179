"""Beam search for the best ways to cover each word with options, from left to right."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from induction.arrays import Floats, Ints
from induction.jit import kernel
from induction.kernels import counts
from induction.transliteration.ngram import Ngram, advance

_MARGIN = 9.0  # a path this far behind the best, in nats, is dropped
_STATE, _PARENT, _OPTION, _TEXT = range(4)  # columns of a path; _TEXT is a hash of what it has written


class Options(NamedTuple):
    """Ways to write a stretch of source. Rows of the matrices are padded with -1."""

    widths: Ints  # [options], source symbols covered
    tokens: Ints  # [options, most], what the n-gram reads
    letters: Ints  # [options, most], what is written


class Lattice(NamedTuple):
    starts: Ints  # int64[words + 1], into the source symbols of all the words
    first: Ints  # int64[symbols + 1]; arcs `first[p]:first[p + 1]` end with symbol p, best first
    options: Ints  # [arcs]
    scores: Floats  # [arcs]


class Beams(NamedTuple):
    """Room for one word. Row i holds the paths over i symbols, best first."""

    paths: Ints  # int64[longest + 1, beam, 4]
    scores: Floats  # [longest + 1, beam]


def padded(rows: Sequence[Sequence[int]]) -> Ints:
    lengths = np.array([*map(len, rows)])
    matrix = np.full((len(rows), lengths.max()), -1)
    matrix[np.arange(lengths.max()) < lengths[:, None]] = [item for row in rows for item in row]
    return matrix


def search(
    lattice: Lattice, options: Options, ngram: Ngram, weight: float, n: int, beam: int
) -> tuple[Ints, Floats]:
    """A path scores its arcs plus `weight` times the n-gram. Paths that write the same text are added up.

    Returns the option that ends at each symbol, or -1, as [n, symbols], and each text's share of the beam
    as [n, words]. A share of 0 means that there is no such text.
    """
    rows = np.diff(lattice.starts).max() + 1
    beams = Beams(np.zeros((rows, beam, 4), np.int64), np.zeros((rows, beam)))
    chosen, shares = np.full((n, lattice.starts[-1]), -1), np.zeros((n, len(lattice.starts) - 1))
    _search(lattice, options, ngram, weight, beams, chosen, shares)
    return chosen, shares


@kernel
def _search(
    lattice: Lattice,
    options: Options,
    ngram: Ngram,
    weight: float,
    beams: Beams,
    chosen: Ints,
    shares: Floats,
) -> None:
    paths, scores = beams
    paths[0, 0, _STATE], scores[0, 1:] = ngram.edge + 1, -np.inf
    for word in range(shares.shape[1]):
        start, length = lattice.starts[word], lattice.starts[word + 1] - lattice.starts[word]
        for i in range(1, length + 1):
            _extend(lattice, options, ngram, weight, beams, start + i - 1, i, i == length)
        total = _merge(paths[length], scores[length])
        for rank in range(len(chosen)):
            best, i = np.argmax(scores[length]), length
            if scores[length, best] <= 0:
                break
            shares[rank, word], scores[length, best] = scores[length, best] / total, 0.0
            while i:
                option, best = paths[i, best, _OPTION], paths[i, best, _PARENT]
                chosen[rank, start + i - 1] = option
                i -= options.widths[option]


@kernel
def _extend(
    lattice: Lattice,
    options: Options,
    ngram: Ngram,
    weight: float,
    beams: Beams,
    place: int,
    i: int,
    last: bool,
) -> None:
    """Fill beam i from the arcs that end at `place`."""
    (paths, scores), (widths, tokens, letters), (arcs, logs, shorter, edge) = beams, options, ngram
    scores[i] = floor = -np.inf
    for arc in range(lattice.first[place], lattice.first[place + 1]):
        option = lattice.options[arc]
        row = i - widths[option]
        for parent in range(scores.shape[1]):
            score = scores[row, parent] + lattice.scores[arc]
            if score <= floor:
                break
            state, text = paths[row, parent, _STATE], paths[row, parent, _TEXT]
            for k in range(tokens.shape[1] + 1):
                token = tokens[option, k] if k < tokens.shape[1] else edge if last else -1
                if token >= 0:
                    state, step = advance(arcs, logs, shorter, state, token)
                    score += weight * step
            if score <= floor:
                continue
            for k in range(letters.shape[1]):
                if letters[option, k] >= 0:
                    text = counts.extend(text, letters[option, k])
            slot = scores.shape[1] - 1
            while slot and scores[i, slot - 1] < score:
                scores[i, slot] = scores[i, slot - 1]
                for column in range(4):
                    paths[i, slot, column] = paths[i, slot - 1, column]
                slot -= 1
            scores[i, slot], paths[i, slot, _STATE], paths[i, slot, _PARENT] = score, state, parent
            paths[i, slot, _OPTION], paths[i, slot, _TEXT] = option, text
            floor = max(scores[i, -1], scores[i, 0] - _MARGIN)


@kernel
def _merge(paths: Ints, scores: Floats) -> float:
    """Turn log scores into weights, each text's on its best path. Returns their sum."""
    best, total = scores[0], 0.0
    for path in range(len(scores)):
        mass = math.exp(scores[path] - best) if scores[path] > -np.inf else 0.0
        same = 0
        while paths[same, _TEXT] != paths[path, _TEXT]:
            same += 1
        scores[path] = 0.0
        scores[same] += mass
        total += mass
    return total
