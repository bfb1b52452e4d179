"""Which strings sound like words: a phoneme n-gram with an end-of-word symbol, over spans of one corpus.

Orders are interpolated as in a hierarchical Pitman-Yor model with one table per type (Kneser-Ney with a
strength). A sampler calls `count_word` as words come and go, `predict` once for a sentence, and then
`span_probability` for any span of that sentence.
"""

from typing import NamedTuple

import numpy as np

from induction.arrays import Floats, Ints
from induction.jit import inline, kernel

# Columns of `counts`. A row is a run of phonemes, either anywhere in a word (2g) or at its start (2g + 1).
_SEEN, _ENDED, _TOTAL, _DISTINCT = range(4)
# The last axis of what `predict` writes: P(the next phoneme), and P(the word ends).
STEP, STOP = range(2)
_SMALLEST = 1e-200  # so that a very long word is unlikely, not impossible


class Phonotactics(NamedTuple):
    grams: Ints  # int32[N + 1, order + 1], the id g of the k phonemes before each gap; read-only
    counts: Floats  # float32[2 * ids, 4]
    symbols: int
    discount: float
    strength: float


def new_phonotactics(
    phonemes: Ints, order: int = 3, discount: float = 0.5, strength: float = 5.0
) -> Phonotactics:
    """A model with no words yet. Its size follows the corpus, however many symbols there are."""
    symbols = int(phonemes.max()) + 1
    grams = np.zeros((len(phonemes) + 1, order + 1), np.int32)
    for k in range(1, order + 1):
        keys = grams[:-1, k - 1].astype(np.int64) * symbols + phonemes
        grams[1:, k] = np.unique(keys, return_inverse=True)[1] + grams.max() + 1
    return Phonotactics(grams, np.zeros((2 * grams.max() + 2, 4), np.float32), symbols, discount, strength)


def blank(phonotactics: Phonotactics) -> Phonotactics:
    """Another model of the same corpus with no words, for another chain."""
    return phonotactics._replace(counts=np.zeros_like(phonotactics.counts))


def new_predictions(phonotactics: Phonotactics, longest_sentence: int) -> Floats:
    """Room for `predict` to write in."""
    return np.zeros((longest_sentence + 1, phonotactics.grams.shape[1] - 1, 2))


@kernel
def count_word(phonotactics: Phonotactics, start: int, end: int, change: int) -> None:
    """Add (`change` 1) or remove (-1) the word `phonemes[start:end]`."""
    grams, counts = phonotactics.grams, phonotactics.counts
    history = grams.shape[1] - 2
    for gap in range(start, end + 1):
        k = min(gap - start, history)
        initial = 1 if k < history else 0
        while k >= 0:
            context = 2 * grams[gap, k] + initial
            row, column = (context, _ENDED) if gap == end else (2 * grams[gap + 1, k + 1] + initial, _SEEN)
            counts[row, column] += change
            counts[context, _TOTAL] += change
            if counts[row, column] != max(change, 0):
                break
            counts[context, _DISTINCT] += change
            k, initial = k - 1 + initial, 0


@kernel
def predict(phonotactics: Phonotactics, start: int, end: int, out: Floats) -> None:
    """For each gap of a sentence, and a word that has k phonemes by then (the last k: or more), write
    P(the next phoneme) to `out[gap - start, k, STEP]` and P(the word ends) to `out[gap - start, k, STOP]`.
    """
    grams, counts, discount, strength = (
        phonotactics.grams,
        phonotactics.counts,
        phonotactics.discount,
        phonotactics.strength,
    )
    history = grams.shape[1] - 2
    for gap in range(start, end + 1):
        step = stop = 1 / (phonotactics.symbols + 1)
        following = min(gap + 1, end)
        for k in range(history + 1):
            for initial in range(2 if k < history else 1):
                context, row = 2 * grams[gap, k] + initial, 2 * grams[following, k + 1] + initial
                share = 1 / (counts[context, _TOTAL] + strength)
                backoff = strength + discount * counts[context, _DISTINCT]
                new_step = (max(counts[row, _SEEN] - discount, 0.0) + backoff * step) * share
                new_stop = (max(counts[context, _ENDED] - discount, 0.0) + backoff * stop) * share
                out[gap - start, k, STEP], out[gap - start, k, STOP] = new_step, new_stop
                if not initial:
                    step, stop = new_step, new_stop


@inline
def span_probability(predictions: Floats, start: int, end: int) -> float:
    """P(word) for a span, counted from the start of the sentence that `predict` was last called on."""
    history = predictions.shape[1] - 1
    probability = 1 / (1 - predictions[start, 0, STOP])  # no word is empty
    for gap in range(start, end):
        probability *= predictions[gap, min(gap - start, history), STEP]
    return max(probability * predictions[end, min(end - start, history), STOP], _SMALLEST)
