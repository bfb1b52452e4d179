"""A round of the search: several chains from fresh starts, averaged."""

from dataclasses import dataclass
from threading import Lock

import numpy as np

from induction.arrays import Floats
from induction.control import Control
from induction.corpus import CUT, FREE, JOIN
from induction.kernels.phonotactics import Phonotactics
from induction.models.joint.chains import Samples, new_chain, run_chain
from induction.models.joint.constants import Guided, Opening, Sampler
from induction.models.joint.contexts import logit
from induction.models.joint.options import Options
from induction.models.joint.state import Priors, Text, length_factors

STAGE = "Finding words"


@dataclass
class Rounds:
    """Runs an opening round and then guided ones, and reports how much of the work is done."""

    phonotactics: Phonotactics
    options: Options
    guided_rounds: float  # one of fewer chains counts for less
    control: Control
    number: int = 0
    done: float = 0.0

    def __post_init__(self) -> None:
        self._work = (1 + self.guided_rounds * Guided.TIME) * self.options.chains

    def opening(self, text: Text) -> Samples:
        return self._sample(
            text,
            _priors(Opening, self.options.grain, lone=1),
            np.full(len(text.gaps), 0.5),
            self.options.sweeps,
            1,
        )

    def guided(self, text: Text, belief: Floats, weight: float, lone: float = Guided.LONE) -> Floats:
        """Start from a belief in each boundary, and multiply its odds in, raised to this power."""
        free = text.gaps == FREE
        odds = np.where(free, np.exp(weight * logit(belief)), 1)
        hopeless = free & ((odds < Guided.LEAST_ODDS) | (belief < Guided.LEAST_BELIEF))
        text = text._replace(gaps=np.where(hopeless, JOIN, text.gaps), odds=odds, reach=Guided.REACH)
        sweeps = max(2, round(Guided.SWEEPS * self.options.sweeps))
        return self._sample(
            text, _priors(Guided, self.options.grain, lone), belief, sweeps, Guided.TIME
        ).boundaries

    def _sample(self, text: Text, priors: Priors, start: Floats, sweeps: int, time: float) -> Samples:
        share = time / (self._work * len(start) * sweeps)
        lock = Lock()

        def advance(phonemes: int) -> None:
            with lock:
                self.done += share * phonemes
                self.control.report(STAGE, min(self.done, 1))

        def work(number: int) -> Samples:
            random = self.control.generator(self.number, number)
            cuts = (text.gaps == CUT) | (text.gaps == FREE) & (random.random(len(start)) < start)
            chain = new_chain(text, self.phonotactics, cuts, random)
            return run_chain(text, chain, priors, sweeps, random, advance)

        boundaries, traces = zip(*self.control.map(work, range(self.options.chains)), strict=True)
        self.number += 1
        return Samples(np.mean(boundaries, axis=0), np.mean(traces, axis=0).tolist())


def _priors(kind: type[Opening] | type[Guided], grain: float, lone: float) -> Priors:
    lengths = length_factors(
        kind.REUSE * Sampler.GRAIN_REUSE**grain,
        kind.REUSE_PENALTY,
        kind.NOVELTY_PENALTY,
        lone,
        Sampler.EVEN_FROM,
    )
    return Priors(
        lengths,
        kind.PAIR_STRENGTH,
        kind.FORM_STRENGTH,
        kind.NULL,
        Sampler.PAIR_DISCOUNT,
        Sampler.FORM_DISCOUNT,
    )
