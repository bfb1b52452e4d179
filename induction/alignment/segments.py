"""What the models that segment by aligning have in common: their input, and the cuts that they leave open.

A long utterance is aligned as equal pieces along the diagonal, so that time and memory stay linear, and a
piece's edge becomes a cut.
"""

import math

import numpy as np

from induction.alignment.entries import word_side
from induction.alignment.grid import Side
from induction.arrays import Flags, Floats, Ints, word_edges
from induction.corpus import CUT, FREE, JOIN, EncodedCorpus
from induction.errors import InductionError
from induction.jit import kernel
from induction.kernels.lattice import Lattice, new_lattice, starts_before, word_id
from induction.kernels.substrings import index_substrings

_LONGEST_WORD = 20


def units(corpus: EncodedCorpus) -> tuple[Side, Ints]:
    """The tokens to align, which are phonemes except where those are joined, and where each starts."""
    if not len(corpus.translations):
        raise InductionError(
            "This model finds words by aligning them with translations, and no sentence has one. "
            "Add translations, or choose the recommended model, which can do without them."
        )
    return word_side(corpus, corpus.given != JOIN)


def sources(links: Ints, edges: Ints) -> Ints:
    """Each phoneme's translation token, or -1, from at most one link for each unit."""
    source = np.full(len(edges) - 1, -1)
    source[links[:, 0]] = links[:, 1]
    return np.repeat(source, np.diff(edges))


def runs(links: Ints, edges: Ints) -> Flags:
    """Cut wherever the translation token changes."""
    return np.diff(sources(links, edges), prepend=-2) != 0


def complete(corpus: EncodedCorpus, cuts: Flags) -> Flags:
    """Impose the given cuts and joins, and cut untranslated sentences into the words of the others."""
    free = corpus.given == FREE
    cuts = np.where(free, cuts, corpus.given == CUT)
    untranslated = (np.diff(corpus.translation_starts) == 0) & ~corpus.segmented
    if not untranslated.any():
        return cuts
    pending = np.repeat(untranslated, np.diff(corpus.starts))
    index = index_substrings(corpus.phonemes, corpus.starts, _LONGEST_WORD)
    lattice = new_lattice(corpus, index, corpus.starts[:-1, None], _LONGEST_WORD)
    edges = word_edges(cuts)
    _likeliest_cuts(lattice, np.column_stack([edges[:-1], edges[1:]])[~pending[edges[:-1]]], _costs(corpus))
    return np.where(pending, lattice.cuts[:-1], cuts)


def _costs(corpus: EncodedCorpus) -> Floats:
    """The running cost of drawing the corpus as new words, which end after a phoneme by a coin's toss."""
    unigram = Side(corpus.phonemes, corpus.starts).unigram()
    return np.append(0, np.cumsum(-np.log(unigram / 2)[corpus.phonemes]))


@kernel
def _likeliest_cuts(lattice: Lattice, words: Ints, costs: Floats) -> None:
    """Viterbi under a unigram model of the `words`, which are rows of (start, end)."""
    index, given, earliest, cuts = lattice.substrings, lattice.given, lattice.earliest, lattice.cuts
    counts = np.zeros(len(index.where) + len(cuts), np.int32)
    for word in range(len(words)):
        counts[word_id(index, words[word, 0], words[word, 1])] += 1
    best, origin = np.full(len(cuts), -np.inf), np.zeros(len(cuts), np.int64)
    best[0] = 0.0
    for end in range(1, len(cuts)):
        for start in starts_before(given, earliest, 0, end):
            count = counts[word_id(index, start, end)]
            weight = math.log(count) if count else costs[start] - costs[end]
            score = best[start] + weight - math.log(len(words) + 1)
            if score > best[end]:
                best[end], origin[end] = score, start
    end = len(cuts) - 1
    while end:
        end = origin[end]
        cuts[end] = True
