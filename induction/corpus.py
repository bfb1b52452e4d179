"""Sentences, what is already known about them, and their encoding as flat integer arrays."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, count, pairwise
from typing import NamedTuple

import numpy as np

from induction.arrays import Flags, Ints, offsets, word_edges
from induction.errors import InductionError

# What the linguist has said about the gap before a phoneme.
FREE, CUT, JOIN = 0, 1, 2


class Sentence(NamedTuple):
    phonemes: Sequence[str]
    translation: Sequence[str] = ()
    cuts: Sequence[int] = ()  # phoneme positions known to begin a word
    segmented: bool = False  # whether those are all of them
    text: int = 0  # sentences with the same number were transcribed together, and so have like errors


class Pair(NamedTuple):
    """A form and its gloss. A known word may have an empty gloss."""

    phonemes: tuple[str, ...]
    gloss: str = ""

    @property
    def form(self) -> str:
        return spell(self.phonemes)


@dataclass(frozen=True)
class EncodedCorpus:
    symbols: list[str]  # phoneme id -> phoneme
    phonemes: Ints  # int32[N], the sentences end to end
    starts: Ints  # int64[S + 1] into `phonemes`
    given: Ints  # int8[N] of FREE, CUT or JOIN; a sentence's first phoneme is a CUT
    segmented: Flags  # [S], every boundary of the sentence is given
    texts: Ints  # [S]
    vocabulary: list[str]  # translation word id -> word
    translations: Ints  # int32[M]; a sentence's share may be empty
    translation_starts: Ints  # int64[S + 1] into `translations`
    known: Sequence[Pair] = ()  # from word lists and confirmed entries
    rejected: Sequence[Pair] = ()

    def __len__(self) -> int:
        return len(self.starts) - 1

    def form(self, start: int, end: int) -> str:
        return spell(self.symbols[phoneme] for phoneme in self.phonemes[start:end].tolist())

    def words(self, cuts: Flags) -> list[list[str]]:
        """Each sentence's forms, where `cuts` marks the phonemes that begin a word."""
        edges = word_edges(cuts)
        phonemes = np.array(self.symbols, dtype=object)[self.phonemes].tolist()
        forms = [spell(phonemes[start:end]) for start, end in pairwise(edges.tolist())]
        return [forms[first:last] for first, last in pairwise(np.searchsorted(edges, self.starts).tolist())]


def spell(phonemes: Iterable[str]) -> str:
    return unicodedata.normalize("NFC", "".join(phonemes))


def encode(
    sentences: Sequence[Sentence], known: Iterable[Pair] = (), rejected: Iterable[Pair] = ()
) -> EncodedCorpus:
    if not sentences:
        raise InductionError("There are no sentences to analyse.")
    if not all(sentence.phonemes for sentence in sentences):
        raise InductionError("Every sentence needs at least one phoneme.")
    symbols, phonemes, starts = _number([sentence.phonemes for sentence in sentences])
    vocabulary, translations, translation_starts = _number([sentence.translation for sentence in sentences])
    segmented = np.array([sentence.segmented for sentence in sentences])
    given = np.repeat(np.where(segmented, JOIN, FREE).astype(np.int8), np.diff(starts))
    given[starts[:-1]] = CUT
    given[
        [
            start + cut
            for start, sentence in zip(starts.tolist(), sentences, strict=False)
            for cut in sentence.cuts
        ]
    ] = CUT
    return EncodedCorpus(
        symbols,
        phonemes,
        starts,
        given,
        segmented,
        np.array([sentence.text for sentence in sentences]),
        vocabulary,
        translations,
        translation_starts,
        tuple(known),
        tuple(rejected),
    )


def _number(rows: list[Sequence[str]]) -> tuple[list[str], Ints, Ints]:
    ids: defaultdict[str, int] = defaultdict(count().__next__)
    flat = np.fromiter(map(ids.__getitem__, chain.from_iterable(rows)), np.int32)
    return list(ids), flat, offsets(map(len, rows))
