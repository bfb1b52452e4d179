"""A logistic classifier of word boundaries from the phonemes on either side."""

import numpy as np

from induction.arrays import Floats, Ints
from induction.jit import kernel
from induction.kernels.substrings import UNIQUE, Substrings, substring_id

SIDE = 3


def boundary_logits(forms: Substrings, gaps: Ints, targets: Floats, random: np.random.Generator) -> Floats:
    """Fit to the targets at these gaps, and predict them."""
    weights = np.zeros((np.searchsorted(forms.length, 2 * SIDE + 1) + 1, SIDE + 1, 2), np.float32)
    logits = np.zeros(len(targets), np.float32)
    for _ in range(3):
        _descend(forms, random.permutation(gaps), targets, weights, logits)
    return logits


@kernel
def _descend(forms: Substrings, gaps: Ints, targets: Floats, weights: Floats, logits: Floats) -> None:
    """One pass of AdaGrad."""
    active = np.empty(((SIDE + 1) ** 2, 2), np.int64)
    for gap in gaps:
        size, logit = 0, 0.0
        for left in range(min(SIDE, gap) + 1):
            for right in range(0 if left else 1, SIDE + 1):
                gram = substring_id(forms, gap - left, gap + right)
                if gram != UNIQUE:
                    active[size, 0], active[size, 1] = gram, left
                    logit += weights[gram, left, 0]
                    size += 1
        logits[gap] = logit
        error = targets[gap] - 1 / (1 + np.exp(-logit))
        for i in range(size):
            gram, left = active[i, 0], active[i, 1]
            weights[gram, left, 1] += error * error
            weights[gram, left, 0] += 0.2 * error / np.sqrt(weights[gram, left, 1] + 1)
