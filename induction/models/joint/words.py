"""Looking up many spans at once in the substring index."""

import numpy as np

from induction.arrays import Flags, Ints, word_edges
from induction.jit import kernel
from induction.kernels.substrings import UNIQUE, Substrings, substring_id


@kernel
def span_keys(forms: Substrings, starts: Ints, ends: Ints) -> Ints:
    """Each span's id plus one, to index with. 0 is for a span that is empty, unique or out of bounds."""
    keys = np.zeros(len(starts), np.int32)
    for span in range(len(starts)):
        if 0 <= starts[span] < ends[span]:
            keys[span] = substring_id(forms, starts[span], ends[span]) - UNIQUE
    return keys


def window_keys(forms: Substrings, starts: Ints, left: int, right: int) -> Ints:
    """The key of the phonemes around each gap, as far as its sentence goes; 0 at a sentence's start."""
    gaps, lengths = np.arange(starts[-1]), np.diff(starts)
    first = np.maximum(gaps - left, np.repeat(starts[:-1], lengths))
    keys = span_keys(forms, first, np.minimum(gaps + right, np.repeat(starts[1:], lengths)))
    keys[starts[:-1]] = 0
    return keys


def neighbours(cuts: Flags) -> tuple[Ints, Ints]:
    """For each gap, the nearest cut before it and the nearest after it."""
    edges, word = word_edges(cuts), np.cumsum(cuts)
    return edges[np.maximum(word - 1 - cuts, 0)], edges[word]


def word_counts(forms: Substrings, cuts: Flags) -> Ints:
    """How often each key is a word; 0 for key 0."""
    edges = word_edges(cuts)
    counts = np.bincount(span_keys(forms, edges[:-1], edges[1:]), minlength=len(forms.where) + 1)
    counts[0] = 0
    return counts
