"""Names and loanwords: entries whose form sounds like their gloss.

Each gloss is either spelt out from its form, by an edit model whose sound correspondences are learnt from the
entries themselves, or has nothing to do with it. Expectation-maximisation fits that mixture.
"""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import regex

from induction.arrays import Flags, Floats, Ints
from induction.corpus import EncodedCorpus, Sentence, encode
from induction.jit import kernel
from induction.phonemes import without_tone

Entry = tuple[Sequence[str], str, float]  # phonemes, gloss, confidence from 0 to 1

_SHORTEST, _LONGEST = 3, 40  # on either side; shorter words match by chance
_TAUGHT_BY = 5000  # the most confident entries
_ITERATIONS = 12
_AFFIX = 0.15  # the least probability of passing over a phoneme before or after the whole gloss
_STRENGTH = 3.0  # observations that the prior is worth
_LETTER = regex.compile(r"[\p{L}\p{M}--\p{Script=Inherited}]", regex.VERSION1)  # without accents


class Edits(NamedTuple):
    """Probabilities or counts. The last column of `written` is for a phoneme with no letter."""

    written: Floats  # [phonemes, letters + 1]
    inserted: Floats  # [letters], with no phoneme


def loan_probabilities(entries: Sequence[Entry], taught_by: int = _TAUGHT_BY) -> list[float]:
    """For each entry, the probability that it is a name or a loan."""
    sound, letters = cache(without_tone), cache(_letters)
    pairs = [Sentence([*filter(None, map(sound, form))], letters(gloss)) for form, gloss, _ in entries]
    places = [
        place
        for place, pair in enumerate(pairs)
        if all(_SHORTEST <= len(side) <= _LONGEST for side in pair[:2])
    ]
    probabilities = np.zeros(len(entries))
    if places:
        places.sort(key=lambda place: -entries[place][2])
        pairs = [pairs[place] for place in places]
        confidence = np.array([entries[place][2] for place in places[:taught_by]])
        probabilities[places] = _fit(encode(pairs), _weights(pairs[:taught_by], confidence))
    return probabilities.tolist()


def _letters(gloss: str) -> list[str]:
    return _LETTER.findall(unicodedata.normalize("NFKD", gloss.lower()))


def _weights(pairs: Sequence[Sentence], confidence: Floats) -> Floats:
    """The inflections of one word are one piece of evidence between them."""
    stems = [(*pair.phonemes[:4], *pair.translation[:4]) for pair in pairs]
    alike = Counter(stems)
    return (0.5 + confidence / 2) / np.array([alike[stem] for stem in stems])


def _fit(corpus: EncodedCorpus, weights: Floats) -> Floats:
    unrelated = _unrelated(corpus)
    frequencies = np.bincount(corpus.translations) / len(corpus.translations)
    bare = [unicodedata.normalize("NFKD", symbol)[0] for symbol in corpus.symbols]
    alike = np.array(bare)[:, None] == np.array(corpus.vocabulary)
    edits, share = _normalise(_seed(corpus, weights), alike, frequencies), 0.05
    for _ in range(_ITERATIONS):
        posteriors, counts = _expect(corpus, edits, unrelated[: len(weights)] * (1 - share) / share, weights)
        share = min((posteriors @ weights + 0.5) / (weights.sum() + 10), 0.5)
        edits = _normalise(counts, alike, frequencies)
    return _expect(corpus, edits, unrelated * (1 - share) / share, np.zeros(len(corpus)))[0]


def _unrelated(corpus: EncodedCorpus) -> Floats:
    """P(gloss) with no help from the form. As a letter bigram it knows that vowels and consonants take
    turns, which the edit model would otherwise take for a likeness between any two words.
    """
    letters, starts, size = corpus.translations, corpus.translation_starts, len(corpus.vocabulary)
    before = np.roll(letters, 1).astype(np.int64)
    before[starts[:-1]] = size
    _, bigram, seen = np.unique(before * size + letters, return_inverse=True, return_counts=True)
    unigram = np.bincount(letters)[letters] / len(letters)
    steps = (seen[bigram] - 1 + size * unigram) / (np.bincount(before)[before] - 1 + size)
    lengths = np.diff(starts)
    return np.multiply.reduceat(steps, starts[:-1]) * np.bincount(lengths)[lengths] / len(lengths)


def _seed(corpus: EncodedCorpus, weights: Floats) -> Edits:
    """How much more often than by chance a phoneme and a letter have the same place in their words."""
    shape = len(corpus.symbols), len(corpus.vocabulary)
    forms, glosses = (
        np.diff(corpus.starts)[: len(weights)],
        np.diff(corpus.translation_starts)[: len(weights)],
    )
    seen, expected = np.zeros(shape), np.zeros(shape)
    for place in range(5):
        rows = np.flatnonzero((np.minimum(forms, glosses) > place) & (abs(forms - glosses) <= 3))
        here = np.zeros(shape)
        cells = (
            corpus.phonemes[corpus.starts[rows] + place],
            corpus.translations[corpus.translation_starts[rows] + place],
        )
        np.add.at(here, cells, weights[rows])
        seen += here
        expected += np.outer(here.sum(1), here.sum(0)) / max(here.sum(), 1)
    excess = np.maximum(seen - expected - np.sqrt(expected), 0) ** 2 / (expected + 1)
    return Edits(np.column_stack([excess, np.zeros(shape[0])]), np.zeros(shape[1]))


def _normalise(counts: Edits, alike: Flags, frequencies: Floats) -> Edits:
    """Each count loses 1, so that no entry vouches for itself. The prior favours the same letter."""
    guess = np.where(alike.any(1, keepdims=True), 0.7 * alike + 0.2 * frequencies, 0.9 * frequencies)
    written = np.maximum(counts.written - 1, 0) + _STRENGTH * np.column_stack([guess, 1 - guess.sum(1)])
    inserted = counts.inserted + _STRENGTH * frequencies
    inserted /= inserted.sum() + counts.written.sum() + 10 * _STRENGTH
    return Edits(written / written.sum(1, keepdims=True) * (1 - inserted.sum()), inserted)


def _expect(corpus: EncodedCorpus, edits: Edits, rivals: Floats, weights: Floats) -> tuple[Floats, Edits]:
    """The first entries' posteriors against `rivals`, and the edits that they are expected to use."""
    posteriors, counts = np.empty(len(rivals)), Edits(*map(np.zeros_like, edits))
    sides = corpus.phonemes, corpus.starts, corpus.translations, corpus.translation_starts
    _expect_all(sides, edits, rivals, weights, np.empty((2, _LONGEST + 1, _LONGEST + 1)), posteriors, counts)
    return posteriors, counts


@kernel
def _expect_all(
    sides: tuple[Ints, Ints, Ints, Ints],
    edits: Edits,
    rivals: Floats,
    weights: Floats,
    room: Floats,
    posteriors: Floats,
    counts: Edits,
) -> None:
    phonemes, starts, letters, letter_starts = sides
    for entry in range(len(rivals)):
        form, gloss = (
            phonemes[starts[entry] : starts[entry + 1]],
            letters[letter_starts[entry] : letter_starts[entry + 1]],
        )
        likelihood = _forward(form, gloss, edits, room[0])
        posteriors[entry] = likelihood / (likelihood + rivals[entry])
        if posteriors[entry] * weights[entry] > 1e-3:
            _backward(
                form, gloss, edits, room[0], room[1], posteriors[entry] * weights[entry] / likelihood, counts
            )


@kernel
def _forward(form: Ints, gloss: Ints, edits: Edits, forward: Floats) -> float:
    written, inserted = edits
    for i in range(len(form) + 1):
        for j in range(len(gloss) + 1):
            cell = forward[i, j - 1] * inserted[gloss[j - 1]] if j else 0.0 if i else 1.0
            if i:
                silent = written[form[i - 1], -1]
                cell += forward[i - 1, j] * (silent if 0 < j < len(gloss) else max(silent, _AFFIX))
            if i and j:
                cell += forward[i - 1, j - 1] * written[form[i - 1], gloss[j - 1]]
            forward[i, j] = cell
    return forward[len(form), len(gloss)]


@kernel
def _backward(
    form: Ints, gloss: Ints, edits: Edits, forward: Floats, backward: Floats, scale: float, counts: Edits
) -> None:
    (written, inserted), (writings, insertions) = edits, counts
    backward[: len(form) + 1, : len(gloss) + 1] = 0.0
    backward[len(form), len(gloss)] = scale
    for i in range(len(form), -1, -1):
        for j in range(len(gloss), -1, -1):
            if j:
                flow = backward[i, j] * inserted[gloss[j - 1]]
                backward[i, j - 1] += flow
                insertions[gloss[j - 1]] += flow * forward[i, j - 1]
            if i:
                silent, inside = written[form[i - 1], -1], 0 < j < len(gloss)
                flow = backward[i, j] * (silent if inside else max(silent, _AFFIX))
                backward[i - 1, j] += flow
                writings[form[i - 1], -1] += flow * forward[i - 1, j] * inside
            if i and j:
                flow = backward[i, j] * written[form[i - 1], gloss[j - 1]]
                backward[i - 1, j - 1] += flow
                writings[form[i - 1], gloss[j - 1]] += flow * forward[i - 1, j - 1]
