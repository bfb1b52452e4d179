"""Passes over the corpus: a first to measure its errors, and more to correct the texts that have many."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from induction.arrays import Floats, Ints, word_edges
from induction.control import Control
from induction.corpus import EncodedCorpus
from induction.jit import kernel
from induction.kernels.counts import with_room
from induction.kernels.phonotactics import Phonotactics, blank, count_word, new_phonotactics
from induction.models.joint.constants import Slips
from induction.models.joint.meanings import Links, group, link, total
from induction.models.joint.slips.channels import (
    CAREFUL,
    Edits,
    assign_channels,
    count_edits,
    even_channel,
    learn_channel,
)
from induction.models.joint.slips.consensus import polish
from induction.models.joint.slips.decoder import NOVEL, Choices, Typed, decode, new_workspace
from induction.models.joint.slips.offers import new_lexicon
from induction.models.joint.slips.reading import Reading, new_reading, recut, respelt, typed_places, words_of
from induction.models.joint.state import NULL, with_null

STAGE = "Looking for slips"
_BATCH = 200  # sentences between chances to cancel


class Pass(NamedTuple):
    reading: Reading
    glosses: Ints  # [word], a translation word plus one, or NULL
    shares: Floats  # [word], P(its form)


class Survey(NamedTuple):
    first: Pass
    edits: Edits
    channels: Ints  # [sentence], CAREFUL or a number


class Correction(NamedTuple):
    last: Pass
    sureness: Floats  # [word], from 0 to 1, that its form is spelt right
    boundaries: Floats  # [N], P(a word starts here), when the corpus was last cut


def survey(corpus: EncodedCorpus, sentences: int, reading: Reading, links: Links, control: Control) -> Survey:
    """The corpus has this many sentences, and then its known words."""
    readable = (np.arange(len(corpus)) < sentences) & (np.diff(corpus.starts) <= Slips.LONGEST_SENTENCE)
    channels = even_channel(corpus, Slips.FIRST_RATE)[None]
    typed = _typed(corpus)._replace(tolerance=Slips.FIRST_TOLERANCE, greedy=True)
    last = Pass(reading, _glosses(corpus, reading, links), np.ones(len(reading.tokens)))
    votes = np.ones(len(reading.tokens), np.int64)
    first = _read(
        typed, last, votes, np.where(readable, 0, CAREFUL), channels, control.generator(0, 0, 0), control
    )
    reading, counts = first.reading, first.reading.counts
    edits = count_edits(corpus, reading, counts > 1, np.zeros(len(counts), np.int64), channels)
    linked = total(group(reading.tokens, first.glosses)) * (first.glosses != NULL)
    trusted = (linked >= Slips.LINKED) & (linked > Slips.LINKED_SHARE * counts)
    return Survey(first, edits, np.where(readable, assign_channels(corpus, reading, edits, trusted), CAREFUL))


def correct(
    corpus: EncodedCorpus,
    reading: Reading,
    channel_of: Ints,
    cut: Callable[[EncodedCorpus, Control], Floats],
    control: Control,
) -> Correction:
    """`channel_of` is for each sentence, and `cut` gives a corpus's P(boundary)."""
    typed, random = _typed(corpus), control.generator(0, 0, 1)
    channels = np.array([even_channel(corpus, Slips.NOISY_RATE)] * (channel_of.max() + 1))
    boundaries = reading.cuts.astype(np.float32)
    report = control.report
    control = replace(control, report=lambda _, done: report(STAGE, done))
    turn, turns = 0, Slips.TURNS
    while turn < turns:
        part = control.part(turn / Slips.TURNS, (turn + 1) / Slips.TURNS)
        if turn:
            read, edges = respelt(corpus, reading)
            found = cut(read, part.part(0, 0.5))
            boundaries = np.zeros_like(boundaries)
            np.maximum.at(boundaries, typed_places(reading, edges, np.arange(len(found))), found)
            reading = recut(reading, read.phonemes, edges, found > 0.5)
        links = link(corpus, words_of(corpus, reading), part.part(0.5, 0.6), quick=True)
        last = Pass(reading, _glosses(corpus, reading, links), np.ones(len(reading.tokens)))
        for number in range(Slips.PASSES):
            typed = typed._replace(greedy=(turn + 1, number + 1) == (turns, Slips.PASSES))
            votes = np.where(reading.spread(corpus, channel_of) == CAREFUL, Slips.VOTES, 1)
            step = part.part(0.6, 1).part(number / Slips.PASSES, (number + 1) / Slips.PASSES)
            last = _read(typed, last, votes, channel_of, channels, random, step)
            of_word = last.reading.spread(corpus, channel_of)
            attested = total(last.reading.tokens, of_word == CAREFUL) > 0
            reading, margins = polish(corpus.phonemes, last.reading, of_word, channels, ~attested, random)
            last = last._replace(reading=reading)
            teaches = (
                (of_word != CAREFUL) & (reading.counts >= Slips.COMMON) & (reading.lengths >= Slips.LONG)
            )
            confusions = count_edits(corpus, reading, teaches, of_word, channels).confusions
            channels = np.array([learn_channel(corpus, counts) for counts in confusions])
        if not turn and np.trace(confusions.sum(axis=0)) > (1 - Slips.ROUGH) * confusions.sum():
            turns -= 1
        turn += 1
    return Correction(last, np.where(attested, 1, np.tanh(margins / Slips.SURE_MARGIN)), boundaries)


def _typed(corpus: EncodedCorpus) -> Typed:
    phonotactics = new_phonotactics(corpus.phonemes, Slips.ORDER, 0.8, 3.0)
    return Typed(
        corpus.phonemes, corpus.starts, corpus.given, *with_null(corpus), phonotactics, Slips.TOLERANCE, False
    )


def _glosses(corpus: EncodedCorpus, reading: Reading, links: Links) -> Ints:
    """The last translation word of each word's best link."""
    glosses, order = np.full(len(reading.tokens), NULL), np.argsort(links.weight, kind="stable")
    glosses[links.word[order]] = corpus.translations[links.end[order] - 1] + 1
    return glosses


def _read(
    typed: Typed,
    last: Pass,
    votes: Ints,
    channel_of: Ints,
    channels: Floats,
    random: np.random.Generator,
    control: Control,
) -> Pass:
    """One pass over the sentences that have a channel."""
    edges, tokens, forms = last.reading
    lexicon = new_lexicon(last.reading, last.glosses, votes, int(typed.glosses.max()) + 1, random)
    typed = typed._replace(phonotactics=blank(typed.phonotactics))
    _learn_words(typed.phonotactics, edges, np.unique(tokens, return_index=True)[1])
    word = np.repeat(np.arange(len(tokens), dtype=np.int32), np.diff(edges))
    choices = Choices(last.reading.cuts, tokens[word], last.glosses[word], last.shares[word])
    work = new_workspace(typed, lexicon)
    done, sentences = 0, int((channel_of != CAREFUL).sum())
    for number, channel in enumerate(channels):
        order = random.permutation(np.flatnonzero(channel_of == number))
        for batch in np.array_split(order, len(order) // _BATCH + 1):
            control.report(STAGE, done / max(sentences, 1))
            most = lexicon.pairs_in_use[0] + (typed.starts[batch + 1] - typed.starts[batch]).sum()
            lexicon = lexicon._replace(pairs=with_room(lexicon.pairs, int(most)))
            decode(typed, lexicon, choices, work, batch, channel, random)
            done += len(batch)
    edges = word_edges(choices.cuts)
    form, size = choices.forms[edges[:-1]], len(typed.phonemes)
    starts = np.where(form == NOVEL, edges[:-1], size + forms.starts[form])
    ends = np.where(form == NOVEL, edges[1:], size + forms.starts[form + 1])
    reading = new_reading(edges, np.append(typed.phonemes, forms.phonemes), starts, ends)
    return Pass(reading, choices.glosses[edges[:-1]], choices.shares[edges[:-1]])


@kernel
def _learn_words(phonotactics: Phonotactics, edges: Ints, words: Ints) -> None:
    for word in words:
        count_word(phonotactics, edges[word], edges[word + 1], 1)
