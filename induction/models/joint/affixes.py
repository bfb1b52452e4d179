"""Feeding the affixes of the words found so far back into the cuts.

A string that begins or ends many different words, and seldom stands alone, is an affix. Where it does stand
alone, it has more likely been cut off its stem.
"""

import numpy as np

from induction.arrays import Flags, Floats, Ints, word_edges
from induction.jit import kernel
from induction.kernels.substrings import UNIQUE, Substrings, substring_id
from induction.models.joint.constants import Affixes
from induction.models.joint.words import span_keys, word_counts


def affix_factors(forms: Substrings, cuts: Flags) -> Floats:
    """For `Text.favour`. What the affixes lose the other forms gain, or words would only grow fewer."""
    edges = word_edges(cuts)
    keys = span_keys(forms, edges[:-1], edges[1:])
    types = np.union1d(np.unique(keys, return_index=True)[1], np.flatnonzero(keys == 0))
    bound, free = _as_affix(forms, edges[types], edges[types + 1], Affixes.STEM), word_counts(forms, cuts)[1:]
    shares = bound / (bound + free + Affixes.UNSEEN)
    usual = (shares * free).sum() / len(keys)
    return np.exp(Affixes.WEIGHT * (usual - shares)).astype(np.float32)


@kernel
def _as_affix(forms: Substrings, starts: Ints, ends: Ints, stem: int) -> Ints:
    """How many of these words have each form before or after a stem. A lone phoneme does so by chance."""
    counts = np.zeros(len(forms.where), np.int32)
    for word in range(len(starts)):
        start, end = starts[word], ends[word]
        for size in range(2, end - start - stem + 1):
            for form in substring_id(forms, start, start + size), substring_id(forms, end - size, end):
                if form != UNIQUE:
                    counts[form] += 1
    return counts
