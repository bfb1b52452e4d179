"""The rounds of the search. Each averages several chains, and what is learnt from that guides the next."""

from dataclasses import dataclass
from threading import Lock
from typing import NamedTuple

import numpy as np

from induction.arrays import Flags, Floats, Ints
from induction.control import Control
from induction.corpus import CUT, FREE, JOIN, Corpus
from induction.kernels.spelling import Spelling, new_spelling
from induction.models.joint.chains import Samples, new_chain, run_chain
from induction.models.joint.classifier import classify
from induction.models.joint.contexts import generalise, logit, new_contexts, sigmoid
from induction.models.joint.known import Suspicion, list_words
from induction.models.joint.state import Priors, Text, length_factors, new_text

STAGE = "Finding words"
_OPENING = Priors(length_factors(1.0, 0.03, 0.015), pair_strength=30.0, form_strength=1e5, null=0.2)
_LATER = Priors(length_factors(0.6, 0.04, 0.02), pair_strength=15.0, form_strength=5e4, null=0.15)
_SPELLING = 5, 0.8, 3.0  # order, discount, strength
_LATER_SWEEPS = 0.35  # of the opening's
_LATER_COST = 0.13  # of the opening's time
_ROUNDS = 2
_TAUGHT_ROUNDS = 3  # more, for a word list and again for segmented sentences
_TRUST1, _TRUST2, _PASS1, _PASS2 = 0.35, 0.48, 4, 2
_MIX, _FB, _GUIDE, _KGUIDE, _PRUNE, _KB, _KP = 0.45, -0.1, 0.8, 0.6, 0.01, 0.0, 1


class Segmentation(NamedTuple):
    text: Text
    boundaries: Floats  # float32[N], P(a word starts here)
    trace: list[float]  # of the opening round, the only one whose weights are not shifted by guidance


@dataclass
class _Rounds:
    """Runs one round after another, and reports how much of the work is done."""

    spelling: Spelling
    chains: int
    sweeps: int
    control: Control
    later: int  # rounds after the opening
    number: int = 0

    def opening(self, text: Text) -> Samples:
        return self._sample(text, _OPENING, self.sweeps, np.full(len(text.gaps), 0.5), 0, 1)

    def guided(self, text: Text, belief: Floats, weight: float) -> Floats:
        """Start from the belief, lean towards it, and save time by never cutting where it is very low."""
        free = text.gaps == FREE
        text = text._replace(
            gaps=np.where(free & (belief < _PRUNE), JOIN, text.gaps),
            odds=np.where(free, np.exp(weight * logit(belief, 0.002) + _KB), 1),
            reach=10,
        )
        sweeps, done = max(2, round(_LATER_SWEEPS * self.sweeps)), 1 + (self.number - 1) * _LATER_COST
        return self._sample(text, _LATER, sweeps, belief, done, _LATER_COST).boundaries

    def _sample(
        self, text: Text, priors: Priors, sweeps: int, start: Floats, done: float, cost: float
    ) -> Samples:
        total, lock = 1 + self.later * _LATER_COST, Lock()

        def advance(phonemes: int) -> None:
            nonlocal done
            with lock:
                done += cost * phonemes / (len(start) * sweeps * self.chains)
                self.control.report(STAGE, min(done / total, 1))

        def work(chain: int) -> Samples:
            random = self.control.generator(self.number, chain)
            cuts = (text.gaps == CUT) | (text.gaps == FREE) & (random.random(len(start)) < start)
            return run_chain(
                text, new_chain(text, self.spelling, cuts, random), priors, sweeps, random, advance
            )

        boundaries, traces = zip(*self.control.map(work, range(self.chains)), strict=True)
        self.number += 1
        return Samples(np.mean(boundaries, axis=0), np.mean(traces, axis=0).tolist())


def segment(corpus: Corpus, sentences: int, chains: int, sweeps: int, control: Control) -> Segmentation:
    """The corpus has this many sentences, and then its known words."""
    given = list_words(new_text(corpus, reach=16), sentences)
    if not (given.gaps == FREE).any():
        return Segmentation(given, (given.gaps == CUT).astype(np.float32), [])
    # Segmented sentences are first searched like the rest, which shows the classifier the model's mistakes.
    taught, text = _taught_gaps(corpus), given._replace(gaps=given.gaps.copy())
    text.gaps[taught] = FREE
    free, contexts = text.gaps == FREE, new_contexts(text.forms, text.starts)
    listed, lessons = _TAUGHT_ROUNDS * bool(text.listed.any()), _TAUGHT_ROUNDS * bool(len(taught))
    rounds = _Rounds(
        new_spelling(corpus.phonemes, *_SPELLING), chains, sweeps, control, _ROUNDS + listed + lessons
    )

    sampled, trace = rounds.opening(text)
    belief = generalise(contexts, sampled, free, trust=_TRUST1, passes=_PASS1)
    for _ in range(_ROUNDS):
        sampled = rounds.guided(text, belief, _GUIDE)
        belief = generalise(contexts, sampled, free, trust=_TRUST2, passes=_PASS2)
    belief = _blend(sampled, belief)

    if listed:
        end = text.starts[sentences]
        suspicion = Suspicion(text, sampled[:end] > 0.5)
        for _ in range(listed):
            text = text._replace(favour=suspicion.factors(sampled[:end] > 0.5))
            sampled = rounds.guided(
                text, generalise(contexts, sampled, free, trust=_TRUST2, passes=_KP), _KGUIDE
            )
        belief = sampled

    for lesson in range(lessons):
        random = control.generator(rounds.number, chains)
        belief = classify(contexts, sampled, belief, taught, corpus.given[taught] == CUT, random)
        belief = np.where(free, belief, sampled)
        sampled = rounds.guided(text._replace(gaps=given.gaps) if lesson == lessons - 1 else text, belief, 1)
        belief = _blend(sampled, belief)
    return Segmentation(given, np.where(given.gaps == FREE, belief, given.gaps == CUT), trace)


def _blend(sampled: Floats, belief: Floats) -> Floats:
    return sigmoid(_MIX * logit(sampled, 0.03) + (1 - _MIX) * logit(belief, 0.002) + _FB)


def _taught_gaps(corpus: Corpus) -> Ints:
    """The inner gaps of segmented sentences. Lone words are left out: they would teach never to cut."""
    words = np.add.reduceat(corpus.given == CUT, corpus.starts[:-1], dtype=np.int64)
    inner: Flags = np.repeat(corpus.segmented & (words > 1), np.diff(corpus.starts))
    inner[corpus.starts[:-1]] = False
    return np.flatnonzero(inner)
