"""A Bayesian phrasal inversion transduction grammar (Neubig et al. 2011, 2012; Adams et al. 2015, 2.4).

Unlike pialign: the beam is narrower than Adams's 1e-6, and limits the number of items too. A pair from Model
1 has one translation word at most and a Poisson length, so that leaves are the size of words. Counts change
after each sentence and not each 40, no Metropolis-Hastings step corrects for the beam, and the phrase table
is the mean of the last sweeps.
"""

from dataclasses import dataclass

import numpy as np

from induction.alignment.entries import candidates, link_spans, translation_side, word_links
from induction.alignment.segments import complete, units
from induction.analysis import Analysis
from induction.arrays import Flags, Ints
from induction.control import PREPARING, Control
from induction.corpus import EncodedCorpus
from induction.models.itg.cooccurrence import cooccurrence
from induction.models.itg.memory import END, END_WORD, FIRST_WORD, SIZE, START, Memory, new_memory
from induction.models.itg.offers import Settings
from induction.models.itg.sampler import leaves, redraw_parameters, sweep
from induction.models.itg.text import new_text
from induction.options import option

_FIRST_DISCOUNT, _FIRST_STRENGTH = 0.5, 100.0  # sampled after each sweep
_MOST_SAMPLES = 5


@dataclass(frozen=True)
class Options:
    sweeps: int = option(10, "Times that each sentence is parsed", low=1, high=1000)
    beam: int = option(16, "Partial parses of each size that are built on", low=1, high=200)
    width: float = option(1e-4, "Least merit of a partial parse, against the best", low=1e-12, high=0.1)
    cooccurrence_discount: float = option(
        5.0, "Sentences that two phrases must share before that counts", low=0, high=100, tune=True
    )
    null: float = option(0.01, "Chance that a new pair lacks a given side", low=1e-4, high=0.3, tune=True)
    longest_form: int = option(20, "Most phonemes, or given words, in a phrase", low=2, high=40)
    longest_gloss: int = option(7, "Most translation words in a phrase", low=1, high=20)


def run(corpus: EncodedCorpus, options: Options, control: Control) -> Analysis:
    side, edges = units(corpus)
    control.report(PREPARING, 0.0)
    longest = options.longest_form, options.longest_gloss
    text = new_text(side, translation_side(corpus), longest, control.part(0.0, 0.02))
    memory = new_memory(text, *cooccurrence(text, options.cooccurrence_discount, control.part(0.02, 0.05)))
    settings = Settings(_FIRST_DISCOUNT, _FIRST_STRENGTH, options.null, options.beam, options.width)
    random, roots = control.generator(), np.zeros(len(text.pieces), np.int64)
    kept, step = min(-(-options.sweeps // 2), _MOST_SAMPLES), 0.95 / options.sweeps
    trace, samples = [], []
    for number in range(options.sweeps):
        part = control.part(0.05 + number * step, 0.05 + (number + 1) * step)
        memory, likelihood = sweep(text, memory, settings, roots, random, part)
        settings = redraw_parameters(memory, settings, random)
        trace.append(likelihood)
        if number >= options.sweeps - kept:
            samples.append(_phrase_table(memory, longest))
    cuts, links = _read(corpus, edges, leaves(text, memory, roots))
    table = np.concatenate(samples)
    spans = np.column_stack([edges[table[:, [START, END]]], table[:, [FIRST_WORD, END_WORD]]])
    return Analysis(cuts, links, candidates(corpus, spans, table[:, SIZE] / kept), trace)


def _phrase_table(memory: Memory, longest: tuple[int, int]) -> Ints:
    """The occupied tables, at every level, whose pairs have two sides and are short enough to reuse."""
    tables = memory.occupied()
    sizes = tables[:, [END, END_WORD]] - tables[:, [START, FIRST_WORD]]
    return tables[((sizes > 0) & (sizes <= longest)).all(axis=1)]


def _read(corpus: EncodedCorpus, edges: Ints, spans: Ints) -> tuple[Flags, Ints]:
    """Each leaf is a word, and links all of its units with all of its translation tokens."""
    cuts = np.zeros(len(corpus.phonemes), bool)
    cuts[edges[spans[spans[:, START] < spans[:, END], START]]] = True
    cuts = complete(corpus, cuts)
    heights, widths = spans[:, END] - spans[:, START], spans[:, END_WORD] - spans[:, FIRST_WORD]
    leaf = np.repeat(np.arange(len(spans)), heights * widths)
    cell = np.arange(len(leaf)) - np.searchsorted(leaf, leaf)
    links = spans[leaf][:, [START, FIRST_WORD]] + np.column_stack(np.divmod(cell, widths[leaf]))
    return cuts, word_links(corpus, cuts, link_spans(links, edges)[:, ::2])
