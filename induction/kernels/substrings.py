"""Integer ids for the substrings of a corpus, so that a sampler never hashes or compares phonemes."""

from typing import NamedTuple

import numpy as np

from induction.arrays import Ints
from induction.jit import inline

UNIQUE = -1  # the id of a substring that occurs once, or is longer than any in the index


class Substrings(NamedTuple):
    """Ids run from 0 to `len(where)`, shorter substrings first. None crosses a sentence's edge."""

    first: Ints  # int64[N + 1]; `ids[first[p]:first[p + 1]]` start at p, with lengths 1, 2, ...
    ids: Ints  # int32
    where: Ints  # int32[ids], the start of one occurrence
    length: Ints  # int32[ids]


def index_substrings(phonemes: Ints, starts: Ints, longest: int, min_count: int = 2) -> Substrings:
    """Number the substrings of up to `longest` phonemes that occur at least `min_count` times.

    With its own sentence taken out, a substring that occurs once has a count of zero in any model, so the
    default leaves those out. They are most of the long ones.
    """
    room = np.repeat(starts[1:], np.diff(starts)) - np.arange(len(phonemes))
    symbols = int(phonemes.max()) + 1
    places = np.arange(len(phonemes), dtype=np.int32)
    prefixes = np.zeros(len(phonemes), np.int32)
    depth = np.zeros(len(phonemes), np.int64)
    levels: list[Ints] = []
    examples: list[Ints] = []
    for length in range(1, longest + 1):
        fits = room[places] >= length
        places = places[fits]
        keys = prefixes[fits].astype(np.int64) * symbols + phonemes[places + length - 1]
        _, groups, counts = np.unique(keys, return_inverse=True, return_counts=True)
        common = counts >= min_count
        places, groups = places[common[groups]], groups[common[groups]]
        prefixes = (np.cumsum(common) - 1)[groups].astype(np.int32)
        example = np.empty(common.sum(), np.int32)
        example[prefixes] = places
        depth[places] = length
        levels.append(prefixes + np.int32(sum(map(len, examples))))
        examples.append(example)
    first = np.concatenate([[0], np.cumsum(depth)])
    ids = np.empty(first[-1], np.int32)
    for level, numbers in enumerate(levels):
        ids[first[:-1][depth > level] + level] = numbers
    lengths = np.repeat(np.arange(1, longest + 1, dtype=np.int32), list(map(len, examples)))
    return Substrings(first, ids, np.concatenate(examples), lengths)


@inline
def substring_id(index: Substrings, start: int, end: int) -> int:
    """The id of `phonemes[start:end]`, or UNIQUE."""
    slot = index.first[start] + end - start - 1
    return index.ids[slot] if slot < index.first[start + 1] else UNIQUE
