"""The form that best explains a word's tokens. They vote on edits, and their likelihood decides."""

from typing import NamedTuple

import numpy as np

from induction.arrays import Flags, Floats, Ints
from induction.jit import borrowing, kernel
from induction.models.joint.constants import Slips
from induction.models.joint.slips.edits import (
    LONGEST,
    MEANT,
    MOST_STEPS,
    SLOT,
    TYPED,
    WIDEST,
    align,
    fill,
    new_room,
)
from induction.models.joint.slips.reading import Forms, Reading, new_reading

_HEARD, _TRIES, _EDITS, _SUPPORT = Slips.HEARD, Slips.TRIES, Slips.EDITS, Slips.SUPPORT


class Tokens(NamedTuple):
    phonemes: Ints
    edges: Ints
    channel_of: Ints  # [word]
    channels: Floats
    bigram: Floats  # log P(phoneme | the one before) in forms; the last symbol is a form's edge
    room: Floats


def polish(
    phonemes: Ints,
    reading: Reading,
    channel_of: Ints,
    channels: Floats,
    open_: Flags,
    random: np.random.Generator,
) -> tuple[Reading, Floats]:
    """Respell the open words' forms. Also returns each word's log odds over the next best spelling."""
    forms, lengths = reading.forms, np.diff(reading.forms.starts)
    words = np.flatnonzero(open_ & (np.diff(reading.edges) <= WIDEST) & (reading.lengths < LONGEST))
    words = words[np.lexsort([random.random(len(words)), reading.tokens[words]])]
    voted, firsts = np.unique(reading.tokens[words], return_index=True)
    spellings = forms.phonemes.take(forms.starts[voted, None] + np.arange(LONGEST), mode="clip")
    tokens = Tokens(
        phonemes, reading.edges, channel_of, channels, _bigram(forms, channels.shape[1]), new_room()
    )
    margins, sizes, starts = np.zeros(len(lengths)), lengths[voted], forms.starts[:-1].copy()
    margins[voted] = _polish(tokens, words, np.append(firsts, len(words)), spellings, sizes)
    starts[voted], lengths[voted] = len(forms.phonemes) + LONGEST * np.arange(len(voted)), sizes
    spans = starts[reading.tokens], (starts + lengths)[reading.tokens]
    return new_reading(reading.edges, np.append(forms.phonemes, spellings), *spans), margins[reading.tokens]


def _bigram(forms: Forms, size: int) -> Floats:
    symbols, counts = np.insert(forms.phonemes, forms.starts, size - 1), np.full((size, size), 0.1)
    np.add.at(counts, (symbols[:-1], symbols[1:]), 1)
    return np.log(counts / counts.sum(axis=1, keepdims=True))


@kernel
def _polish(tokens: Tokens, order: Ints, firsts: Ints, spellings: Ints, sizes: Ints) -> Floats:
    margins, steps = np.zeros(len(sizes)), np.zeros((MOST_STEPS, 3), np.int64)
    votes, trial = np.zeros((2 * LONGEST, len(tokens.bigram)), np.int32), np.zeros(LONGEST, np.int32)
    for number in range(len(sizes)):
        words = order[firsts[number] : min(firsts[number + 1], firsts[number] + _HEARD)]
        for _ in range(_EDITS if len(words) > 1 else 0):
            form = spellings[number, : sizes[number]]
            size, gain = _improve(tokens, words, form, votes[: 2 * len(form) + 1], steps, trial)
            margins[number] = abs(gain)
            if gain <= 0:
                break
            sizes[number] = size
            for place in range(size):
                spellings[number, place] = trial[place]
    return margins


@borrowing
def _improve(
    tokens: Tokens, words: Ints, form: Ints, votes: Ints, steps: Ints, trial: Ints
) -> tuple[int, float]:
    """Try the edits with most votes. Returns a size and a gain. If that is positive, `trial` has the form."""
    nothing = len(tokens.bigram) - 1
    votes[:] = 0
    for word in words:
        typed = tokens.phonemes[tokens.edges[word] : tokens.edges[word + 1]]
        for step in steps[: align(form, typed, tokens.channels[tokens.channel_of[word]], tokens.room, steps)]:
            votes[step[SLOT], step[TYPED]] += step[TYPED] != step[MEANT]
    before, gain, size = _score(tokens, words, form), -np.inf, 0
    for _ in range(_TRIES):
        slot, symbol = divmod(np.argmax(votes), nothing + 1)
        if votes[slot, symbol] < _SUPPORT * len(words):
            break
        votes[slot, symbol] = 0
        for place in range(slot // 2):
            trial[place] = form[place]
        trial[slot // 2], size = symbol, slot // 2 + (symbol != nothing)
        for phoneme in form[(slot + 1) // 2 :]:
            trial[size] = phoneme
            size += 1
        if 0 < size < LONGEST:
            gain = max(gain, _score(tokens, words, trial[:size]) - before)
        if gain > 0:
            break
    return size, gain


@borrowing
def _score(tokens: Tokens, words: Ints, form: Ints) -> float:
    edge = before = len(tokens.bigram) - 1
    score = 0.0
    for phoneme in form:
        score, before = score + tokens.bigram[before, phoneme], phoneme
    for word in words:
        typed = tokens.phonemes[tokens.edges[word] : tokens.edges[word + 1]]
        score += np.log(fill(form, typed, tokens.channels[tokens.channel_of[word]], tokens.room))
    return score + tokens.bigram[before, edge]
