"""How a symbol is written, given the symbols on both sides: one log-linear classifier for each symbol.

An n-gram over segments sees what follows only through the segments it has met. Spelling rules look ahead
(c or qu), at both sides (s or ss) and at classes of sounds, and a few hundred words have to be enough.
"""

import math
import unicodedata
from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from induction.arrays import Floats, Ints, offsets
from induction.control import Control
from induction.jit import kernel
from induction.kernels import counts
from induction.transliteration.search import Lattice

# A feature reads, at some offsets, the symbol (s), its letter (l), its diacritics (d) or its class (c).
# Broad features have high values, so they learn first and the narrow ones are left with the exceptions.
_FEATURES = {
    1.0: ["", "l-1", "l1", "c-1", "c1", "c-1 c1", "c-1 d-1", "c1 d1", "c-1 d-1 c1"],
    0.4: ["s-1", "s1", "s-1 c1", "c-1 s1", "s1 c2", "c-2 s-1", "c1 c2"],
    0.3: ["s-2", "s2", "s-1 s1", "s1 s2", "s-2 s-1", "s-1 s1 s2", "s-2 s-1 s1", "s1 s2 s3"],
    0.2: ["c1 c2 c3", "c-3 c-2 c-1 c1 c2 c3", "s2 s3", "s3 s4"],
}
_VALUES = np.array([value for value, group in _FEATURES.items() for _ in group], np.float32)
_REACH = 6
_RATE = 0.3
_MARGIN = 8.0  # a segment this far behind a symbol's best, in nats, is not tried


class Context(NamedTuple):
    views: Ints  # [4, symbols], each symbol's s, l, d and c, numbered from 1; a word's edge is 0
    labels: Ints  # int64[symbols + 1]; segments `labels[s]:labels[s + 1]` are the ways to write symbol s
    rows: Ints  # counts table from a feature to where its weights begin, one for each label. Row 0 is zeros.
    weights: Floats


def train_context(
    symbols: Ints, starts: Ints, segments: Ints, labels: Ints, names: Sequence[str], control: Control
) -> Context:
    """`segments` holds the right one for each of `symbols`, which are places in `names`."""
    spelt = [unicodedata.normalize("NFD", name) for name in names]
    kinds = [
        names,
        [name[:1] for name in spelt],
        [name[1:] for name in spelt],
        _vowels(symbols, starts, len(names)),
    ]
    views = 1 + np.array([np.unique(np.array(kind), return_inverse=True)[1] for kind in kinds])
    epochs = min(3 + 100_000 // len(symbols), 40)
    keys, widths = _feature_keys(symbols, starts, views), np.diff(labels)
    rows = counts.new_table(sum(len(np.unique(column)) for column in keys))
    places = np.empty((len(symbols), len(keys)), np.int64)
    size = _place(rows, keys, widths[symbols], widths.max(), places)
    context = Context(views, labels, rows, np.zeros(size, np.float32))
    squares, random = np.full(size, 0.1, np.float32), control.generator()
    room = np.empty(widths.max(), np.float32)
    for epoch in range(epochs):
        order = random.permutation(np.flatnonzero(widths[symbols] > 1))
        _descend(context, places[order], symbols[order], segments[order], squares, room, _VALUES, _RATE)
        control.report("Learning spelling rules", (epoch + 1) / epochs)
    return context


def likely_segments(context: Context, symbols: Ints, starts: Ints, weight: float) -> Lattice:
    """Each symbol's likely segments, scored by `weight` times their log probability."""
    keys, widths = _feature_keys(symbols, starts, context.views), np.diff(context.labels)[symbols]
    places = np.empty((len(symbols), len(keys)), np.int64)
    _place(context.rows, keys, widths, 0, places)
    first = offsets(widths)
    scores = np.empty(first[-1], np.float32)
    _predict_all(context.weights, places, first, scores, _VALUES)
    floors = np.maximum.reduceat(scores, first[:-1]) * math.exp(-_MARGIN)
    arcs = np.flatnonzero(scores > np.repeat(floors, widths))
    place = np.searchsorted(first, arcs, side="right") - 1
    arcs = arcs[np.lexsort([-scores[arcs], place])]
    segments = arcs - first[place] + context.labels[symbols[place]]
    return Lattice(
        starts,
        np.searchsorted(place, np.arange(len(first))),
        segments,
        weight * np.log(scores[arcs], dtype=float),
    )


def _vowels(symbols: Ints, starts: Ints, size: int) -> Ints:
    """Sukhotin's algorithm: vowels are the symbols that stand beside the others. It needs no alphabet."""
    inside = np.setdiff1d(np.arange(len(symbols)), starts)
    left, right = symbols[inside - 1], symbols[inside]
    left, right = left[left != right], right[left != right]
    one, other = np.concatenate([left, right]), np.concatenate([right, left])
    classes, surplus = np.zeros(size, np.int64), np.bincount(one, minlength=size)
    while surplus.max() > 0:
        vowel = surplus.argmax()
        classes[vowel], surplus[vowel] = 1, 0
        surplus -= 2 * np.bincount(other[one == vowel], minlength=size)
    return classes


def surround(values: Ints, starts: Ints) -> Callable[[int], Ints]:
    """A function from an offset to the value that far from each place, or 0 beyond the word's edge."""
    places = np.arange(len(values)) + _REACH * np.repeat(np.arange(1, len(starts)), np.diff(starts))
    padded = np.zeros(places[-1] + _REACH + 1, np.int64)
    padded[places] = values
    return lambda step: padded[places + step]


def _feature_keys(symbols: Ints, starts: Ints, views: Ints) -> Ints:
    """A hash of each feature at each place, as int64[features, N]."""
    near = {kind: surround(view[symbols], starts) for kind, view in zip("sldc", views, strict=True)}
    keys = np.empty((len(_VALUES), len(symbols)), np.int64)
    for number, feature in enumerate(chain.from_iterable(_FEATURES.values())):
        keys[number] = symbols * len(keys) + number
        for part in feature.split():
            keys[number] = keys[number] * 0x2545F4914F6CDD1D + near[part[0]](int(part[1:]))
    return keys & (2**63 - 1)


@kernel
def _place(rows: Ints, keys: Ints, widths: Ints, size: int, places: Ints) -> int:
    """Look up each feature's weights. Unless `size` is 0, new ones go there; returns the size after."""
    for feature in range(len(keys)):
        for i in range(len(widths)):
            slot = counts.find(rows, keys[feature, i])
            if size and not rows[slot, 1]:
                rows[slot, 0], rows[slot, 1] = keys[feature, i], size
                size += widths[i]
            places[i, feature] = rows[slot, 1]
    return size


@kernel
def _predict(weights: Floats, places: Ints, out: Floats, values: Floats) -> None:
    out[:] = 0
    for feature in range(len(places)):
        row = weights[places[feature] :]
        for label in range(len(out)):
            out[label] += values[feature] * row[label]
    softmax(out)


@kernel
def softmax(out: Floats) -> None:
    best, total = out[0], np.float32(0)
    for label in range(len(out)):
        best = max(best, out[label])
    for label in range(len(out)):
        out[label] = math.exp(out[label] - best)
        total += out[label]
    for label in range(len(out)):
        out[label] /= total


@kernel
def _predict_all(weights: Floats, places: Ints, first: Ints, out: Floats, values: Floats) -> None:
    for i in range(len(places)):
        _predict(weights, places[i], out[first[i] : first[i + 1]], values)


@kernel
def _descend(
    context: Context,
    places: Ints,
    symbols: Ints,
    segments: Ints,
    squares: Floats,
    room: Floats,
    values: Floats,
    rate: float,
) -> None:
    """One pass of AdaGrad (Duchi et al. 2011), which skips the labels that have next to no gradient."""
    labels, weights = context.labels, context.weights
    for i in range(len(symbols)):
        errors = room[: labels[symbols[i] + 1] - labels[symbols[i]]]
        _predict(weights, places[i], errors, values)
        errors[segments[i] - labels[symbols[i]]] -= 1
        for label in range(len(errors)):
            error = errors[label]
            if abs(error) > 0.005:
                for feature in range(places.shape[1]):
                    weight = places[i, feature] + label
                    squares[weight] += error * error
                    weights[weight] -= rate * error / math.sqrt(squares[weight])
