"""Each word type as a prefix, a stem and a suffix, where words with one stem tend to have one meaning.

The three parts come from tables of their own that favour what other words have used, and a stem has a
distribution over terms. Inference is collapsed variational Bayes (CVB0, Asuncion et al. 2009): each word in
turn gets a posterior over its spans from the expected counts of all the others.
"""

from collections.abc import Sequence
from itertools import islice
from math import exp, factorial
from typing import NamedTuple

import numpy as np

from induction.arrays import Floats, Ints
from induction.jit import inline, kernel
from induction.lexemes.records import KnownLexeme
from induction.lexemes.spans import LONGEST, Forms, Spans
from induction.lexemes.tables import best_of, edges
from induction.lexemes.text import UNKNOWN, Text

PREFIX, STEM, SUFFIX = range(3)
_SWEEPS = 8
_STEP = 0.6  # of the way to the new posterior; all words move at once, and would otherwise swap places
_AFFIX_STRENGTH, _AFFIX_DISCOUNT = 5.0, 1.0
_STEM_STRENGTH, _STEM_DISCOUNT = 100.0, 5.0
_AFFIX_PENALTY = 0.5
_LONE_PHONEME = 0.1  # for a stem of one phoneme in a longer word
_TERM_STRENGTH = 1.5  # of the prior on a stem's terms
_NOISE = 0.05  # the share of links that say nothing of the stem
# Of a new stem, by its size: one more than a Poisson count with mean 4, and a long tail.
_STEM_SIZES = np.array(
    [0, *(0.9 * 4**n * exp(-4) / factorial(n) + 0.016 * 0.8**n for n in range(LONGEST))], float
)


class Stems(NamedTuple):
    span: Ints  # [word type], its likeliest stem
    posterior: Floats  # [span], that it is its word's stem


class Meanings(NamedTuple):
    """The links, sorted by term, and how far each word type is heeded."""

    firsts: Ints  # [term + 1]
    word: Ints
    share: Floats  # of the word's tokens
    prior: Floats  # [term]
    linked: Floats  # [word type], the sum of its shares
    say: Floats  # [word type], its weight in its stem's distribution
    power: Floats  # [word type], the exponent of its likelihood


def find_stems(text: Text, spans: Spans, taught: Ints) -> Stems:
    """The spans `taught` are known to be their words' stems, and so what is around them is an affix."""
    meanings, posteriors = _meanings(text), _first_guess(spans)
    new = np.exp(-spans.surprisal)
    bases = new * 0.5**spans.size, new * _STEM_SIZES[spans.size]
    ratios, room = np.empty(len(new)), np.empty((2, LONGEST + 1))
    counts = np.zeros((4, spans.strings))
    _hold(spans, taught, posteriors)
    for _ in range(_SWEEPS):
        _pool_meanings(spans, meanings, posteriors[STEM], counts[0], ratios)
        _count(spans, meanings, posteriors, counts)
        _update(spans, meanings, bases, counts, ratios, room, posteriors)
        _hold(spans, taught, posteriors)
        counts[0] = 0
    return Stems(best_of(spans.word, posteriors[STEM], len(spans.lengths)), posteriors[STEM])


def taught_stems(text: Text, forms: Forms, known: Sequence[KnownLexeme]) -> Ints:
    """The span of each word type that spells its known lexeme's stem."""
    spans = forms.spans
    found: list[int] = []
    for word in np.flatnonzero(text.owners != UNKNOWN).tolist():
        stem = known[text.owners[word]].stem
        if stem and stem in text.forms[word]:
            own = range(spans.firsts[word], spans.firsts[word + 1])
            found += islice((span for span in own if forms.spelt(span)[1] == stem), 1)
    return np.array(found, np.int64)


def _hold(spans: Spans, stems: Ints, posteriors: Floats) -> None:
    if not len(stems):
        return
    word, start = spans.word[stems], spans.start[stems]
    end, length = start + spans.size[stems], spans.lengths[word]
    before, after = start > 0, end < length
    posteriors[:, np.isin(spans.word, word)] = 0
    posteriors[STEM, stems] = 1
    posteriors[PREFIX, (spans.firsts[word] + start - 1)[before]] = 1
    posteriors[SUFFIX, spans.at(word[after], end[after], length[after])] = 1


def _meanings(text: Text) -> Meanings:
    word, term, weight = text.linked
    counts, order = text.word_counts, np.argsort(term, kind="stable")
    share = weight / np.maximum(counts, np.bincount(word, weight, len(counts)))[word]
    say, power = 1 + 0.3 * np.log(counts), 1.25 + 0.3 * np.log(counts)
    prior = np.bincount(term, share * say[word], len(text.keys)) + 1.0
    linked = np.bincount(word, share, len(counts)).astype(float)
    return Meanings(
        edges(term, len(prior)), word[order], share[order], prior / prior.sum(), linked, say, power
    )


def _first_guess(spans: Spans) -> Floats:
    """[role, span]: long stems, and short affixes."""
    lengths, stem = spans.lengths[spans.word], np.minimum(spans.size, 5) ** 2.0
    prefix = (spans.start == 0) & (spans.size < lengths - 1)
    suffix = (spans.start + spans.size == lengths) & (spans.start > 1)
    affix = 0.3 / spans.size
    return np.array([prefix * affix, stem / np.bincount(spans.word, stem)[spans.word], suffix * affix])


@kernel
def _pool_meanings(spans: Spans, meanings: Meanings, stems: Floats, pooled: Floats, ratios: Floats) -> None:
    """For each span, how much more than by chance the other words with that stem have its word's terms."""
    firsts, string = spans.firsts, spans.string
    ratios[:] = 0
    for term in range(len(meanings.prior)):
        links = range(meanings.firsts[term], meanings.firsts[term + 1])
        for link in links:
            word = meanings.word[link]
            own = meanings.share[link] * meanings.say[word]
            for span in range(firsts[word], firsts[word + 1]):
                pooled[string[span]] += own * stems[span]
        for link in links:
            word = meanings.word[link]
            own, scale = (
                meanings.share[link] * meanings.say[word],
                meanings.share[link] / meanings.prior[term],
            )
            for span in range(firsts[word], firsts[word + 1]):
                ratios[span] += scale * max(pooled[string[span]] - own * stems[span], 0.0)
        for link in links:
            for span in range(firsts[meanings.word[link]], firsts[meanings.word[link] + 1]):
                pooled[string[span]] = 0.0


@kernel
def _count(spans: Spans, meanings: Meanings, posteriors: Floats, counts: Floats) -> None:
    """Each string's expected uses in each role, and in a last row the links of the words with that stem."""
    counts[:] = 0
    for span, string in enumerate(spans.string):
        word = spans.word[span]
        for role in range(3):
            counts[role, string] += posteriors[role, span]
        counts[3, string] += posteriors[STEM, span] * meanings.say[word] * meanings.linked[word]


@inline
def _reused(count: float, discount: float) -> float:
    """A smooth `count - discount`, as expected counts are fractions."""
    count = max(count, 0.0)
    return count * count / (count + discount)


@kernel
def _update(
    spans: Spans,
    meanings: Meanings,
    bases: tuple[Floats, Floats],
    counts: Floats,
    ratios: Floats,
    room: Floats,
    posteriors: Floats,
) -> None:
    fresh, scales = np.empty(3), np.empty(3)  # by role: the mass for new strings, and the normaliser
    for role in range(3):
        strength, discount = (
            (_STEM_STRENGTH, _STEM_DISCOUNT) if role == STEM else (_AFFIX_STRENGTH, _AFFIX_DISCOUNT)
        )
        total = counts[role].sum()
        fresh[role] = strength + total
        for count in counts[role]:
            fresh[role] -= _reused(count, discount)
        scales[role] = _AFFIX_PENALTY * total / (total + len(spans.lengths)) / (total + strength)
    (affix_base, stem_base), before, after = bases, room[0], room[1]
    for word, length in enumerate(spans.lengths):
        own = range(spans.firsts[word], spans.firsts[word + 1])
        before[0] = after[length] = 1.0
        for span in own:
            start, end, string = spans.start[span], spans.start[span] + spans.size[span], spans.string[span]
            if start == 0:
                reused = _reused(counts[PREFIX, string] - posteriors[PREFIX, span], _AFFIX_DISCOUNT)
                before[end] = (reused + fresh[PREFIX] * affix_base[span]) * scales[PREFIX]
            if end == length:
                reused = _reused(counts[SUFFIX, string] - posteriors[SUFFIX, span], _AFFIX_DISCOUNT)
                after[start] = (reused + fresh[SUFFIX] * affix_base[span]) * scales[SUFFIX]
        total, linked = 0.0, meanings.linked[word]
        for span in own:
            start, size, string = spans.start[span], spans.size[span], spans.string[span]
            others = max(counts[3, string] - posteriors[STEM, span] * meanings.say[word] * linked, 0.0)
            ratio = (ratios[span] + _TERM_STRENGTH * linked) / (others + _TERM_STRENGTH) + 1 - linked
            stem = _reused(counts[STEM, string] - posteriors[STEM, span], _STEM_DISCOUNT)
            stem = (stem + fresh[STEM] * stem_base[span]) * (_NOISE + (1 - _NOISE) * ratio) ** meanings.power[
                word
            ]
            ratios[span] = before[start] * stem * after[start + size] * (1.0 if size > 1 else _LONE_PHONEME)
            total += ratios[span]
        _move(spans, word, ratios, total, room, posteriors)


@inline
def _move(spans: Spans, word: int, weights: Floats, total: float, room: Floats, posteriors: Floats) -> None:
    """Step towards the posterior that `weights` give the word's stems, and so its affixes."""
    length = spans.lengths[word]
    for place in range(length + 1):
        room[0, place] = room[1, place] = 0.0
    for span in range(spans.firsts[word], spans.firsts[word + 1]):
        posterior = weights[span] / total
        room[0, spans.start[span]] += posterior
        room[1, spans.start[span] + spans.size[span]] += posterior
        posteriors[STEM, span] += _STEP * (posterior - posteriors[STEM, span])
    for span in range(spans.firsts[word], spans.firsts[word + 1]):
        start, end = spans.start[span], spans.start[span] + spans.size[span]
        if start == 0:
            posteriors[PREFIX, span] += _STEP * (room[0, end] - posteriors[PREFIX, span])
        if end == length:
            posteriors[SUFFIX, span] += _STEP * (room[1, start] - posteriors[SUFFIX, span])
