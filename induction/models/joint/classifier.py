"""Learning the linguist's idea of a word from segmented sentences.

A logistic classifier corrects the model's own opinion of each gap. It sees that opinion's ingredients, the
phonemes around the gap, and the words that would lie on either side.
"""

import numpy as np

from induction.arrays import Flags, Floats, Ints, offsets, sigmoid
from induction.jit import kernel
from induction.models.joint.constants import Gaps, Lessons
from induction.models.joint.contexts import Contexts, logit, side_logits
from induction.models.joint.words import neighbours, span_keys, word_counts

_SIDE = range(Lessons.SIDE + 1)
_WINDOWS = [(left, right) for left in _SIDE for right in _SIDE if 0 < left + right <= Lessons.WINDOW]
_RATE = Lessons.RATE


def classify(
    contexts: Contexts,
    sampled: Floats,
    belief: Floats,
    taught: Ints,
    truth: Flags,
    random: np.random.Generator,
) -> Floats:
    """P(boundary) at every gap, given the truth at the gaps `taught`.

    Those gaps are themselves predicted by cross-validation. They go on looking like any others, so that the
    next round's classifier learns how far to trust the model.
    """
    opinion = Lessons.TRUST * logit(belief, Gaps.FLOOR)
    numbers, indicators = _features(contexts, sampled, belief)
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
            _descend(slots, values, opinion[taught], truth, random.permutation(rows), weights)
        return weights[0].astype(np.float32)

    rows = np.arange(len(taught))
    weights = fit(rows)
    logits = opinion + np.einsum("i,ij", weights[: len(numbers)], numbers)
    for column, first, (keys, _) in zip(indicators, firsts[1:], seen, strict=False):
        table = np.zeros(column.max() + 1, np.float32)
        table[keys] = weights[first : first + len(keys)]
        logits += table[column]
    for fold in np.array_split(rows, Lessons.FOLDS):
        weights = fit(np.setdiff1d(rows, fold))
        logits[taught[fold]] = opinion[taught[fold]] + (weights[slots[fold]] * values[fold]).sum(axis=1)
    return sigmoid(logits)


def _features(contexts: Contexts, sampled: Floats, belief: Floats) -> tuple[Floats, list[Ints]]:
    """Numeric features [F, N], and a key at each gap for each kind of indicator."""
    forms, cuts, gaps = contexts.forms, belief > 0.5, np.arange(len(belief))
    start, end = neighbours(cuts)
    spans = [(start, gaps), (gaps, end), (start, end)]  # the words if the gap is cut, and the word if not
    keys = [span_keys(forms, *span) for span in spans]
    counts = word_counts(forms, cuts)
    elsewhere = [np.maximum(counts[key] - own, 0) for key, own in zip(keys, [cuts, cuts, ~cuts], strict=True)]
    numbers = [
        np.ones(len(gaps)),
        *side_logits(contexts, belief),
        logit(sampled, Gaps.SAMPLED_FLOOR),
        *np.log1p(elsewhere),
    ]
    lengths = [np.minimum(last - first, Lessons.LONGEST).astype(np.int8) for first, last in spans]
    windows = [span_keys(forms, gaps - left, gaps + right) for left, right in _WINDOWS]
    return Lessons.SCALE * np.array(numbers, np.float32), [*keys, *lengths, *windows]


@kernel
def _descend(slots: Ints, values: Floats, opinion: Floats, truth: Flags, rows: Ints, weights: Floats) -> None:
    """One pass of AdaGrad. `weights[1]` sums the squared gradients."""
    for row in rows:
        total = opinion[row]
        for feature in range(slots.shape[1]):
            total += weights[0, slots[row, feature]] * values[row, feature]
        error = truth[row] - 1 / (1 + np.exp(-total))
        for feature in range(slots.shape[1]):
            slot, gradient = slots[row, feature], error * values[row, feature]
            weights[1, slot] += gradient * gradient
            weights[0, slot] += _RATE * gradient / np.sqrt(weights[1, slot] + 1)
