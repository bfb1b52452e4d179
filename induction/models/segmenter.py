"""What the monolingual segmenters share: independent chains vote on each cut, then words are glossed.

Unlike the originals, which give their last sample, a gap is cut if most samples of the last 30% of the sweeps
cut it. All but `adaptor` start with every phoneme a word, and burn in for half the sweeps without sampling
the posterior. The n-grams add type moves, which flip every place of a string at once. An utterance with over
256 open gaps is sampled in pieces, which differ from chain to chain.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from induction.alignment.glossing import gloss
from induction.analysis import Analysis
from induction.arrays import Ints
from induction.control import PREPARING, Control
from induction.corpus import EncodedCorpus
from induction.kernels.chains import Chain
from induction.kernels.lattice import Lattice, cut_at_random, new_lattice, split_sentences
from induction.kernels.substrings import index_substrings
from induction.options import option

_BURN_IN, _VOTING = 0.5, 0.7  # shares of the sweeps after which the heat is 0, and the samples vote
_SAMPLING = 0.95  # of the progress

NewChain = Callable[[Lattice, int, np.random.Generator], Chain]


def sweeps_option(default: int) -> int:
    return option(default, "Passes of each chain over the corpus", low=2, high=20000)


def chains_option(default: int) -> int:
    return option(default, "Independent runs that vote on each cut", low=1, high=32)


def longest_option(default: int, unit: str = "word") -> int:
    return option(default, f"Most phonemes in a {unit}, unless you joined more", low=2, high=24, tune=True)


def phonotactics_option() -> int:
    return option(3, "Phonemes in the n-gram that spells new words", low=1, high=6, tune=True)


@dataclass(frozen=True)
class Sampling:
    sweeps: int = sweeps_option(30)
    chains: int = chains_option(3)
    longest: int = longest_option(14)


def segment(
    corpus: EncodedCorpus, options: Sampling, control: Control, new_chain: NewChain, rate: float = 1.0
) -> Analysis:
    """Each chain starts from random cuts at this `rate`."""
    control.report(PREPARING, 0.0)
    index = index_substrings(corpus.phonemes, corpus.starts, options.longest)
    voters = range(min(int(_VOTING * options.sweeps), options.sweeps - 1), options.sweeps)
    done = [0] * options.chains

    def sample(number: int) -> tuple[Ints, list[float]]:
        random = control.generator(number)
        lattice = new_lattice(corpus, index, split_sentences(corpus, random), options.longest)
        cut_at_random(lattice, rate, random)
        chain = new_chain(lattice, options.longest, random)
        votes, trace = np.zeros(len(corpus.phonemes), np.int32), []
        for sweep in range(options.sweeps):
            for _ in chain.sweep(max(0.0, 1 - sweep / (_BURN_IN * options.sweeps))):
                share = sum(done) / (options.chains * options.sweeps)
                control.report("Finding words" if share else PREPARING, _SAMPLING * share)
            done[number] += 1
            trace.append(chain.log_likelihood)
            if sweep in voters:
                votes += lattice.cuts[:-1]
        return votes, trace

    votes, traces = zip(*control.map(sample, range(options.chains)), strict=True)
    cuts = 2 * np.sum(votes, axis=0) > options.chains * len(voters)
    analysis = gloss(corpus, cuts, control.part(_SAMPLING, 1.0))
    return replace(analysis, trace=np.mean(traces, axis=0).tolist())
