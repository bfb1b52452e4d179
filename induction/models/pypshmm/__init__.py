"""A Pitman-Yor semi-Markov model with latent word classes (Löser and Allauzen 2016).

Reconstructed from the summary in Godard et al. (2016). The number of classes is capped, where the original's
is unbounded. A nested word bigram does the first quarter of the sweeps, and the classes start at random on
its words.
"""

from dataclasses import dataclass
from functools import partial

from induction.analysis import Analysis
from induction.control import Control
from induction.corpus import EncodedCorpus
from induction.kernels.words import phonotactic_base
from induction.models.pypshmm.sampler import ClassChain
from induction.models.segmenter import Sampling, phonotactics_option, segment, sweeps_option
from induction.options import option


@dataclass(frozen=True)
class Options(Sampling):
    sweeps: int = sweeps_option(60)
    classes: int = option(10, "Most word classes", low=2, high=50, tune=True)
    spelling_order: int = phonotactics_option()


def run(corpus: EncodedCorpus, options: Options, control: Control) -> Analysis:
    base = phonotactic_base(corpus, options.spelling_order)
    return segment(corpus, options, control, partial(ClassChain, base=base, classes=options.classes))
