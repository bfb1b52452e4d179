"""Learning the linguist's idea of a word from segmented sentences.

A logistic classifier corrects the model's own opinion of each gap. It sees that opinion's ingredients, the
phonemes around the gap, and the words that would lie on either side.
"""

from typing import NamedTuple

import numpy as np

from induction.arrays import Flags, Floats, Ints, offsets, sigmoid, word_edges
from induction.jit import kernel
from induction.models.joint.constants import Gaps, Lessons
from induction.models.joint.contexts import Contexts, logit, side_logits
from induction.models.joint.words import neighbours, span_keys, word_counts

_SIDE = range(Lessons.SIDE + 1)
_WINDOWS = [(left, right) for left in _SIDE for right in _SIDE if 0 < left + right <= Lessons.WINDOW]
_RATE = Lessons.RATE


class Opinion(NamedTuple):
    """Three estimates of each boundary."""

    opening: Floats
    sampled: Floats
    belief: Floats


def classify(
    contexts: Contexts,
    opinion: Opinion,
    taught: Ints,
    truth: Flags,
    random: np.random.Generator,
) -> Floats:
    """P(boundary) at every gap, given the truth at the gaps `taught`.

    Those gaps are themselves predicted by cross-validation. They go on looking like any others, so that the
    next round's classifier learns how far to trust the model.
    """
    prior = Lessons.TRUST * logit(opinion.belief, Gaps.FLOOR)
    numbers, indicators = _features(contexts, *opinion)
    seen = [np.unique(column[taught], return_inverse=True) for column in indicators]
    firsts = offsets([len(numbers), *(len(keys) for keys, _ in seen)])
    dense = np.broadcast_to(np.arange(len(numbers)), (len(taught), len(numbers)))
    slots = np.column_stack(
        [dense, *(first + slot for first, (_, slot) in zip(firsts[1:], seen, strict=False))]
    )
    values = np.ones(slots.shape, np.float32)
    values[:, : len(numbers)] = numbers[:, taught].T

    def fit(rows: Ints) -> Floats:
        weights = np.zeros((2, firsts[-1]))
        for _ in range(Lessons.EPOCHS):
            _descend(slots, values, prior[taught], truth, random.permutation(rows), weights)
        return weights[0].astype(np.float32)

    rows = np.arange(len(taught))
    weights = fit(rows)
    logits = prior + np.einsum("i,ij", weights[: len(numbers)], numbers)
    for column, first, (keys, _) in zip(indicators, firsts[1:], seen, strict=False):
        table = np.zeros(column.max() + 1, np.float32)
        table[keys] = weights[first : first + len(keys)]
        logits += table[column]
    for fold in np.array_split(rows, Lessons.FOLDS):
        weights = fit(np.setdiff1d(rows, fold))
        logits[taught[fold]] = prior[taught[fold]] + (weights[slots[fold]] * values[fold]).sum(axis=1)
    return sigmoid(logits)


def _features(
    contexts: Contexts, opening: Floats, sampled: Floats, belief: Floats
) -> tuple[Floats, list[Ints]]:
    """Numeric features [F, N], and a key at each gap for each kind of indicator."""
    forms, cuts, gaps = contexts.forms, belief > 0.5, np.arange(len(belief))
    start, end = neighbours(cuts)
    spans = [(start, gaps), (gaps, end), (start, end)]  # the words if the gap is cut, and the word if not
    keys = [span_keys(forms, *span) for span in spans]
    counts = word_counts(forms, cuts)
    elsewhere = [np.maximum(counts[key] - own, 0) for key, own in zip(keys, [cuts, cuts, ~cuts], strict=True)]
    occurrences = np.append(1, np.bincount(forms.ids))
    numbers = [
        np.ones(len(gaps)),
        *side_logits(contexts, belief),
        logit(sampled, Gaps.SAMPLED_FLOOR),
        logit(opening, Gaps.SAMPLED_FLOOR),
        *np.log1p(elsewhere),
        *(np.log((count + 0.3) / occurrences[key]) for count, key in zip(elsewhere, keys, strict=True)),
        *(freedom[key] for freedom in _freedom(contexts, cuts, counts) for key in keys[:2]),
    ]
    lengths = [np.minimum(last - first, Lessons.LONGEST).astype(np.int8) for first, last in spans]
    windows = [span_keys(forms, gaps - left, gaps + right) for left, right in _WINDOWS]
    doubled = ((keys[0] == keys[1]) & (keys[0] > 0)).astype(np.int8)
    shapes = _shapes(contexts.vowels, start, end)
    return Lessons.SCALE * np.array(numbers, np.float32), [*keys, *lengths, *windows, *shapes, doubled]


def _freedom(contexts: Contexts, cuts: Flags, counts: Ints) -> list[Floats]:
    """How much oftener than by chance each key begins a sentence, and ends one. An affix does only one."""
    edges = word_edges(cuts)
    keys, places = span_keys(contexts.forms, edges[:-1], edges[1:]), np.searchsorted(edges, contexts.starts)
    expected = counts * (len(places) - 1) / len(keys)
    seen = [np.bincount(keys[words], keys[words] > 0, len(counts)) for words in (places[:-1], places[1:] - 1)]
    return [np.log((count + 0.5) / (expected + 0.5)) for count in seen]


def _shapes(vowels: Flags, start: Ints, end: Ints) -> list[Ints]:
    """Keys for the consonants and vowels around each gap, and the syllables of the words on either side."""
    around = [np.roll(vowels, shift).astype(np.int8) for shift in (2, 1, 0, -1)]
    near, before = 2 * around[1] + around[2], np.append(0, np.cumsum(vowels))
    left, right = (
        np.minimum(count, 3).astype(np.int8)
        for count in (before[:-1] - before[start], before[end] - before[:-1])
    )
    return [near, 4 * near + 2 * around[0] + around[3], left, right, 4 * left + right]


@kernel
def _descend(slots: Ints, values: Floats, prior: Floats, truth: Flags, rows: Ints, weights: Floats) -> None:
    """One pass of AdaGrad. `weights[1]` sums the squared gradients."""
    for row in rows:
        total = prior[row]
        for feature in range(slots.shape[1]):
            total += weights[0, slots[row, feature]] * values[row, feature]
        error = truth[row] - 1 / (1 + np.exp(-total))
        for feature in range(slots.shape[1]):
            slot, gradient = slots[row, feature], error * values[row, feature]
            weights[1, slot] += gradient * gradient
            weights[0, slot] += _RATE * gradient / np.sqrt(weights[1, slot] + 1)
