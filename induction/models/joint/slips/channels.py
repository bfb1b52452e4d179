"""Learning which stretches of the corpus have errors, and which errors each has."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from induction.arrays import Flags, Floats, Ints
from induction.corpus import EncodedCorpus
from induction.jit import kernel
from induction.models.joint.constants import Slips
from induction.models.joint.slips.edits import (
    LONGEST,
    MEANT,
    MOST_STEPS,
    SLOT,
    TYPED,
    WIDEST,
    align,
    new_room,
)
from induction.models.joint.slips.reading import Reading, spelling

CAREFUL = -1  # as a channel: the sentence is taken as typed
_MARGIN = 2  # phonemes at each end of a word, where affixes vary


class Edits(NamedTuple):
    confusions: Floats  # [channel, typed, meant]
    anywhere: Ints  # [word]
    inner: Ints  # [word], those away from its ends
    inner_places: Ints


def even_channel(corpus: EncodedCorpus, rate: float) -> Floats:
    return _complete(_average(corpus, rate / 3, rate / 3, rate / 3))


def learn_channel(corpus: EncodedCorpus, confusions: Floats) -> Floats:
    """Each phoneme's own errors, drawn towards those of the average phoneme."""
    meant, errors = confusions[:, :-1].sum(axis=0), confusions - np.diag(np.diag(confusions))
    kinds = np.array([errors[:-1, :-1].sum(), errors[-1].sum(), errors[:, -1].sum()])
    prior = _average(corpus, *(kinds + Slips.NOISY_RATE) / (meant.sum() + 3))
    chances = np.append(meant, meant.sum()) + Slips.CHANNEL_STRENGTH
    return _complete((errors + Slips.CHANNEL_STRENGTH * prior) / chances)


def _average(corpus: EncodedCorpus, changed: float, dropped: float, added: float) -> Floats:
    """A wrong phoneme is drawn by its frequency."""
    size = len(corpus.symbols)
    shares = (np.bincount(corpus.phonemes, minlength=size) + 1) / (len(corpus.phonemes) + size)
    errors = np.outer(np.append(shares, 0), np.append(np.full(size, changed), added))
    errors[-1, :-1] = dropped
    return errors


def _complete(errors: Floats) -> Floats:
    """Fill in the chance that each phoneme is typed right."""
    np.fill_diagonal(errors, 0)
    np.fill_diagonal(errors[:-1, :-1], np.maximum(1 - errors[:, :-1].sum(axis=0), 0.05))
    errors[:, :-1] *= max(1 - errors[:, -1].sum(), 0.05)
    return errors


def count_edits(
    corpus: EncodedCorpus, reading: Reading, chosen: Flags, channel_of: Ints, channels: Floats
) -> Edits:
    """Between the chosen words and their forms."""
    words = np.flatnonzero(chosen & (reading.lengths <= LONGEST) & (np.diff(reading.edges) <= WIDEST))
    edits = Edits(np.zeros(channels.shape), *np.zeros((3, len(chosen)), np.int64))
    _count_edits(corpus.phonemes, reading, words, channel_of, channels, new_room(), edits)
    return edits


@kernel
def _count_edits(
    phonemes: Ints,
    reading: Reading,
    words: Ints,
    channel_of: Ints,
    channels: Floats,
    room: Floats,
    out: Edits,
) -> None:
    steps = np.zeros((MOST_STEPS, 3), np.int64)
    for word in words:
        form = spelling(reading.forms, reading.tokens[word])
        typed = phonemes[reading.edges[word] : reading.edges[word + 1]]
        for step in range(align(form, typed, channels[channel_of[word]], room, steps)):
            slot, wrong = steps[step, SLOT], steps[step, TYPED] != steps[step, MEANT]
            out.confusions[channel_of[word], steps[step, TYPED], steps[step, MEANT]] += 1
            out.anywhere[word] += wrong
            if 2 * _MARGIN <= slot <= 2 * (len(form) - _MARGIN):
                out.inner[word] += wrong
                out.inner_places[word] += slot % 2


def assign_channels(corpus: EncodedCorpus, reading: Reading, edits: Edits, trusted: Flags) -> Ints:
    """Each sentence's channel. A text is divided where its rate of edits changes.

    Inflection looks like error too, so a stretch is noisy only by the edits inside the trusted words. A short
    one has few of those, and leans on all its edits, scaled down as they are in the whole corpus.
    """
    firsts = np.searchsorted(reading.edges, corpus.starts[:-1])
    columns = (
        edits.anywhere,
        reading.lengths * (reading.counts > 1),
        edits.inner * trusted,
        edits.inner_places * trusted,
    )
    counts = np.add.reduceat(np.column_stack(columns), firsts)
    stretches = []
    for text in np.unique(corpus.texts):
        sentences = np.flatnonzero(corpus.texts == text)
        stretches += np.split(sentences, _changes(counts[sentences, :2]))
    anywhere, places, inner, inner_places = np.array([counts[rows].sum(axis=0) for rows in stretches]).T
    strength = Slips.RATE_STRENGTH
    usual, usual_inner = (
        (anywhere.sum() + 1) / (places.sum() + 1),
        inner.sum() / (inner_places.sum() + strength),
    )
    rough = (anywhere / usual + strength) / (places + strength) * usual_inner
    rates = (inner + strength * rough) / (inner_places + strength)
    channels = np.full(len(corpus), CAREFUL)
    noisy = [stretch for stretch, rate in zip(stretches, rates, strict=True) if rate > Slips.NOISY]
    for number, stretch in enumerate(sorted(noisy, key=len, reverse=True)):
        channels[stretch] = min(number, Slips.MOST_CHANNELS - 1)
    return channels


def _changes(counts: Ints) -> list[int]:
    """The rows of (edits, phonemes) at which the rate changes, by binary segmentation."""
    sums = np.vstack([[0, 0], np.cumsum(counts, axis=0)])

    def likelihood(parts: Ints) -> Floats:
        edits, places = parts.T
        return edits * np.log((edits + 1e-9) / (places + 1e-9))

    changes, pending = [], [(0, len(counts))]
    while pending:
        first, last = pending.pop()
        before, after = sums[first:last] - sums[first], sums[last] - sums[first:last]
        fits = likelihood(before) + likelihood(after)
        if fits.max() > fits[0] + Slips.CHANGE:
            # An error that is taken for careful does more harm, so doubtful rows go to the noisier side.
            best, plausible = np.argmax(fits), np.flatnonzero(fits > fits.max() - Slips.DOUBTFUL)
            rises = after[best, 0] * before[best, 1] > before[best, 0] * after[best, 1]
            changes.append(first + int(plausible[0 if rises else -1]))
            pending += pairwise([first, changes[-1], last])
    return sorted(changes)
