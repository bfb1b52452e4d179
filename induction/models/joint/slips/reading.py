"""A reading of the corpus: its words as typed, and the form that each is taken for."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from induction.alignment.grid import Side
from induction.arrays import Flags, Ints, word_edges
from induction.corpus import FREE, JOIN, EncodedCorpus, spell
from induction.jit import inline, kernel
from induction.kernels.counts import extend
from induction.models.joint.meanings import Words


class Forms(NamedTuple):
    phonemes: Ints  # int32, the forms end to end
    starts: Ints  # int64[forms + 1]


@inline
def spelling(forms: Forms, form: int) -> Ints:
    return forms.phonemes[forms.starts[form] : forms.starts[form + 1]]


class Reading(NamedTuple):
    edges: Ints  # int64[words + 1], into the typed phonemes
    tokens: Ints  # int64[words], into `forms`
    forms: Forms

    @property
    def cuts(self) -> Flags:
        cuts = np.zeros(self.edges[-1], bool)
        cuts[self.edges[:-1]] = True
        return cuts

    @property
    def lengths(self) -> Ints:
        """Of each word's form."""
        return np.diff(self.forms.starts)[self.tokens]

    @property
    def counts(self) -> Ints:
        """Of each word's form."""
        return np.bincount(self.tokens)[self.tokens]

    def spread(self, corpus: EncodedCorpus, values: Ints) -> Ints:
        """Give each word its sentence's value."""
        return np.repeat(values, np.diff(np.searchsorted(self.edges, corpus.starts)))


def new_reading(edges: Ints, phonemes: Ints, starts: Ints, ends: Ints) -> Reading:
    """The words are read as these spans of `phonemes`."""
    _, first, tokens = np.unique(_keys(phonemes, starts, ends), return_index=True, return_inverse=True)
    return Reading(edges, tokens, Forms(*_gather(phonemes, starts[first], ends[first])))


def as_typed(corpus: EncodedCorpus, cuts: Flags) -> Reading:
    edges = word_edges(cuts)
    return new_reading(edges, corpus.phonemes, edges[:-1], edges[1:])


def words_of(corpus: EncodedCorpus, reading: Reading) -> Words:
    symbols = np.array(corpus.symbols, dtype=object)[reading.forms.phonemes].tolist()
    phonemes = [tuple(symbols[start:end]) for start, end in pairwise(reading.forms.starts.tolist())]
    forms = [*map(spell, phonemes)]
    _, firsts, kinds = np.unique(Side.of([forms]).tokens, return_index=True, return_inverse=True)
    side = Side(kinds[reading.tokens].astype(np.int32), np.searchsorted(reading.edges, corpus.starts))
    return Words(side, reading.edges, [forms[i] for i in firsts], [phonemes[i] for i in firsts])


def respelt(corpus: EncodedCorpus, reading: Reading) -> tuple[EncodedCorpus, Ints]:
    """The corpus as it is read, and where each word begins in it, with its end."""
    forms, tokens = reading.forms, reading.tokens
    phonemes, edges = _gather(forms.phonemes, forms.starts[tokens], forms.starts[tokens + 1])
    starts = edges[np.searchsorted(reading.edges, corpus.starts)]
    given = np.repeat(np.where(corpus.segmented, JOIN, FREE).astype(np.int8), np.diff(starts))
    given[edges[:-1]] = corpus.given[reading.edges[:-1]]
    return replace(corpus, phonemes=phonemes, starts=starts, given=given), edges


def typed_places(reading: Reading, edges: Ints, places: Ints) -> Ints:
    """From the respelt corpus back to the typed. A place inside a word goes as far through what was typed."""
    last = reading.edges[np.searchsorted(edges, places, side="right")] - 1
    return np.minimum(np.rint(np.interp(places, edges, reading.edges)).astype(np.int64), last)


def recut(reading: Reading, phonemes: Ints, edges: Ints, cuts: Flags) -> Reading:
    """Divide the respelt phonemes anew. A word for which nothing was typed joins its neighbour."""
    starts = np.flatnonzero(cuts)
    typed, kept = np.unique(typed_places(reading, edges, starts), return_index=True)
    bounds = np.append(starts[kept], len(cuts))
    return new_reading(np.append(typed, reading.edges[-1]), phonemes, bounds[:-1], bounds[1:])


def _gather(phonemes: Ints, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    edges = np.append(0, np.cumsum(ends - starts))
    return phonemes[np.repeat(starts - edges[:-1], ends - starts) + np.arange(edges[-1])], edges


@kernel
def _keys(phonemes: Ints, starts: Ints, ends: Ints) -> Ints:
    keys = np.zeros(len(starts), np.int64)
    for word in range(len(starts)):
        for place in range(starts[word], ends[word]):
            keys[word] = extend(keys[word], phonemes[place])
    return keys
