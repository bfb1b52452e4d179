"""A Pitman-Yor word n-gram nested over a phoneme n-gram (Mochihashi, Yamada and Ueda 2009).

Unlike latticelm, it takes no lattices. The phoneme n-gram has a fixed order, no Poisson correction of
lengths, and one table for each type. That is not exactly exchangeable, so the Metropolis-Hastings test is
approximate. More sweeps can split off suffixes, so add chains first.
"""

from dataclasses import dataclass
from functools import partial

from induction.analysis import Analysis
from induction.control import Control
from induction.corpus import EncodedCorpus
from induction.kernels.ngram import NgramChain, Prior, starting_parameters
from induction.kernels.words import phonotactic_base
from induction.models.segmenter import Sampling, chains_option, phonotactics_option, segment, sweeps_option
from induction.options import option


@dataclass(frozen=True)
class Options(Sampling):
    sweeps: int = sweeps_option(22)
    chains: int = chains_option(2)
    order: int = option(3, "Words in the n-gram", low=2, high=3, tune=True)
    spelling_order: int = phonotactics_option()
    discount: float = option(
        0.1, "Pitman-Yor discount of the word levels in the burn-in", low=0.01, high=0.95, tune=True
    )
    strength: float = option(
        110.0, "Strength of the levels with a history in the burn-in", low=0.1, high=1e4, tune=True
    )


def run(corpus: EncodedCorpus, options: Options, control: Control) -> Analysis:
    return segment(corpus, options, control, partial(NgramChain, prior=prior(corpus, options)))


def prior(corpus: EncodedCorpus, options: Options) -> Prior:
    base = phonotactic_base(corpus, options.spelling_order)
    return Prior(
        base,
        starting_parameters(len(corpus.phonemes), options.order, options.discount, options.strength),
        infer=True,
    )
