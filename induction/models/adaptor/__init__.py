"""An adaptor grammar of collocations of words of phonemes (Johnson and Goldwater 2009).

Unlike py-cfg, it has one fixed grammar, and samples the list rules' probabilities where py-cfg integrates
them out. In a text with no collocations, the upper level may take over the words and leave their pieces to
the lower.
"""

from dataclasses import dataclass
from functools import partial

from induction.analysis import Analysis
from induction.control import Control
from induction.corpus import EncodedCorpus
from induction.models.adaptor.sampler import GrammarChain
from induction.models.segmenter import Sampling, chains_option, longest_option, segment, sweeps_option


@dataclass(frozen=True)
class Options(Sampling):
    sweeps: int = sweeps_option(80)
    chains: int = chains_option(5)
    longest: int = longest_option(20, "collocation")


def run(corpus: EncodedCorpus, options: Options, control: Control) -> Analysis:
    return segment(corpus, options, control, partial(GrammarChain, corpus=corpus), rate=0.25)
