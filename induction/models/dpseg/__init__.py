"""The Dirichlet-process unigram and bigram segmenters of Goldwater, Griffiths and Johnson (2009).

Unlike dpseg: the unigram anneals from temperature 2 and not 10, the bigram is sampled a sentence at a time
with no annealing, words have a longest length, and the probabilities of phonemes and of a word's end are
fixed.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from induction.analysis import Analysis
from induction.control import Control
from induction.corpus import EncodedCorpus
from induction.kernels.ngram import NgramChain, Prior
from induction.kernels.words import uniform_base
from induction.models.dpseg.unigram import UnigramChain
from induction.models.segmenter import NewChain, Sampling, segment
from induction.options import option


@dataclass(frozen=True)
class Options(Sampling):
    order: int = option(2, "1 for the unigram model, 2 for the bigram", low=1, high=2, tune=True)
    stop: float = option(0.2, "Chance that a new word ends after a phoneme", low=0.01, high=0.9, tune=True)
    unigram_strength: float = option(20.0, "Concentration of the unigram model", low=0.1, high=1e5, tune=True)
    word_strength: float = option(
        3000.0, "Concentration of the bigram model's shared words", low=0.1, high=1e5, tune=True
    )
    bigram_strength: float = option(
        100.0, "Concentration of the words that follow a word", low=0.1, high=1e4, tune=True
    )


def run(corpus: EncodedCorpus, options: Options, control: Control) -> Analysis:
    return segment(corpus, options, control, chain_maker(corpus, options))


def chain_maker(corpus: EncodedCorpus, options: Options) -> NewChain:
    base = uniform_base(corpus, options.stop * (1 - options.stop) ** (np.arange(options.longest + 1) - 1.0))
    if options.order == 1:
        return partial(UnigramChain, strength=options.unigram_strength, base=base.lengths)
    parameters = [(0.0, options.word_strength), (0.0, options.bigram_strength)]
    return partial(NgramChain, prior=Prior(base, parameters, infer=False))
