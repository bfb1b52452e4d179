"""Word classes for Model 4, by the exchange algorithm on a class bigram model (Kneser and Ney 1993)."""

import numpy as np

from induction.alignment.grid import Side
from induction.alignment.model1 import STAGE
from induction.arrays import Floats, Ints, offsets
from induction.control import Control
from induction.jit import kernel

_PASSES = 4
_BATCH_TYPES = 5000


def cluster(side: Side, classes: int, control: Control) -> Ints:
    """Each type's class, from 1. Class 0 is the edge of a sentence."""
    classes, edge = min(classes, side.size), side.size
    text = np.insert(side.tokens.astype(np.int64), np.unique(side.starts), edge)
    frequency = np.bincount(side.tokens)
    order, places = np.argsort(-frequency, kind="stable"), np.argsort(text, kind="stable")
    class_of = np.zeros(edge + 1, np.int64)
    class_of[order] = np.minimum(np.arange(edge) + 1, classes)
    # The last column holds each class's own count.
    bigrams = np.zeros((classes + 1, classes + 2), np.int64)
    np.add.at(bigrams, (class_of[text[:-1]], class_of[text[1:]]), 1)
    bigrams[:, -1] = bigrams.sum(axis=1)
    numbers = np.arange(len(text) + 1, dtype=float)
    n_log_n, starts = numbers * np.log(np.maximum(numbers, 1)), offsets(frequency)
    for done in range(_PASSES):
        for first in range(0, edge, _BATCH_TYPES):
            control.report(STAGE, done / _PASSES)
            for token in order[first : first + _BATCH_TYPES].tolist():
                _exchange(text, places[starts[token] : starts[token + 1]], class_of, bigrams, n_log_n)
    return class_of[:edge]


@kernel
def _exchange(text: Ints, places: Ints, class_of: Ints, bigrams: Ints, n_log_n: Floats) -> None:
    """Move the type that stands at `places` to the class in which the text is likeliest."""
    token, size = text[places[0]], len(bigrams)
    before, after, doubled = np.zeros(size, np.int64), np.zeros(size, np.int64), 0
    for place in places:
        before[class_of[text[place - 1]]] += text[place - 1] != token
        after[class_of[text[place + 1]]] += text[place + 1] != token
        doubled += text[place + 1] == token
    _shift(bigrams, class_of[token], before, after, doubled, len(places), -1)
    best = -np.inf
    for new in range(1, size):
        inner, own = bigrams[new, new], bigrams[new, size]
        gain = n_log_n[inner + before[new] + after[new] + doubled] - n_log_n[inner]
        gain -= 2 * (n_log_n[own + len(places)] - n_log_n[own])
        for other in range(size):
            if other != new and (before[other] or after[other]):
                gain += n_log_n[bigrams[other, new] + before[other]] - n_log_n[bigrams[other, new]]
                gain += n_log_n[bigrams[new, other] + after[other]] - n_log_n[bigrams[new, other]]
        if gain > best:
            best, class_of[token] = gain, new
    _shift(bigrams, class_of[token], before, after, doubled, len(places), 1)


@kernel
def _shift(bigrams: Ints, own: int, before: Ints, after: Ints, doubled: int, count: int, sign: int) -> None:
    for other in range(len(bigrams)):
        bigrams[other, own] += sign * before[other]
        bigrams[own, other] += sign * after[other]
    bigrams[own, own] += sign * doubled
    bigrams[own, len(bigrams)] += sign * count
