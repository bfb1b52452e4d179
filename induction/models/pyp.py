"""A hierarchical Pitman-Yor word n-gram after pgibbs (Neubig 2014), with its own sampler.

pgibbs resamples a block of sentences at once, to share one chain among threads. Here a block is one sentence,
and threads run whole chains.
"""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from induction.analysis import Analysis
from induction.control import Control
from induction.corpus import EncodedCorpus
from induction.kernels.ngram import NgramChain, Prior, starting_parameters
from induction.kernels.words import uniform_base
from induction.models.segmenter import Sampling, chains_option, segment, sweeps_option
from induction.options import option


@dataclass(frozen=True)
class Options(Sampling):
    sweeps: int = sweeps_option(20)
    chains: int = chains_option(2)
    order: int = option(2, "Words in the n-gram", low=2, high=3, tune=True)
    mean_length: float = option(3.0, "Expected phonemes in a new word", low=1.1, high=12, tune=True)
    discount: float = option(0.1, "Pitman-Yor discount of every level", low=0, high=0.95, tune=True)
    strength: float = option(
        150.0, "Pitman-Yor strength of the levels with a history", low=0.1, high=1e4, tune=True
    )
    infer: bool = option(True, "Sample the discounts and strengths after the burn-in", tune=True)


def run(corpus: EncodedCorpus, options: Options, control: Control) -> Analysis:
    return segment(corpus, options, control, partial(NgramChain, prior=prior(corpus, options)))


def prior(corpus: EncodedCorpus, options: Options) -> Prior:
    extra = options.mean_length - 1  # the phonemes after the first are Poisson
    lengths = [math.exp(-extra) * extra**k / math.factorial(k) for k in range(options.longest)]
    base = uniform_base(corpus, np.array([0.0, *lengths]))
    return Prior(
        base,
        starting_parameters(len(corpus.phonemes), options.order, options.discount, options.strength),
        options.infer,
    )
