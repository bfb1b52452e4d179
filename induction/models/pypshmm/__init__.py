"""A Pitman-Yor semi-Markov model with latent word classes (Löser and Allauzen 2016)."""

from dataclasses import dataclass
from functools import partial

from induction.analysis import Analysis
from induction.control import Control
from induction.corpus import Corpus
from induction.kernels.words import spelt_base
from induction.models.pypshmm.sampler import ClassChain
from induction.models.segmenter import Sampling, segment, spelling_option, sweeps_option
from induction.options import option


@dataclass(frozen=True)
class Options(Sampling):
    sweeps: int = sweeps_option(60)
    classes: int = option(10, "Most word classes", low=2, high=50, tune=True)
    spelling_order: int = spelling_option()


def run(corpus: Corpus, options: Options, control: Control) -> Analysis:
    base = spelt_base(corpus, options.spelling_order)
    return segment(corpus, options, control, partial(ClassChain, base=base, classes=options.classes))
