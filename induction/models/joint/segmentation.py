"""Finding the words: sampling takes turns with learning from the samples, and from the linguist."""

from typing import NamedTuple

import numpy as np

from induction.arrays import Floats, Ints, sigmoid
from induction.control import Control
from induction.corpus import CUT, FREE, EncodedCorpus
from induction.kernels.phonotactics import new_phonotactics
from induction.models.joint.classifier import classify
from induction.models.joint.constants import Guided, Known, Lessons, Opening, Sampler
from induction.models.joint.contexts import Contexts, generalise, logit, new_contexts, rejoin
from induction.models.joint.known import Coverage, list_words
from induction.models.joint.rounds import Rounds
from induction.models.joint.state import Text, new_text


class Segmentation(NamedTuple):
    text: Text
    boundaries: Floats  # float32[N], P(a word starts here)
    trace: list[float]  # of the opening round, whose weights no guidance has shifted


class Opinion(NamedTuple):
    """Two estimates of each boundary."""

    sampled: Floats
    belief: Floats


def segment(
    corpus: EncodedCorpus, sentences: int, chains: int, sweeps: int, control: Control
) -> Segmentation:
    """The corpus has this many sentences, and then its known words."""
    text = list_words(new_text(corpus, Opening.REACH), sentences)
    given = text.gaps
    if not (given == FREE).any():
        return Segmentation(text, (given == CUT).astype(np.float32), [])
    # Segmented sentences are searched like the rest at first, to show the classifier the model's mistakes.
    taught = _taught_gaps(corpus)
    text = text._replace(gaps=given.copy())
    text.gaps[taught] = FREE
    phonotactics = new_phonotactics(corpus.phonemes, Sampler.ORDER, Sampler.DISCOUNT, Sampler.STRENGTH)
    guided = Guided.ROUNDS * (1 + bool(text.listed.any())) + Lessons.ROUNDS * bool(len(taught))
    rounds, contexts = (
        Rounds(phonotactics, chains, sweeps, guided, control),
        new_contexts(text.forms, text.starts),
    )

    sampled, trace = rounds.opening(text)
    text, opinion = _discover(text, contexts, rounds, sampled, end=text.starts[sentences])
    belief = _learn(text, contexts, rounds, opinion, taught, given) if len(taught) else opinion.belief
    return Segmentation(text._replace(gaps=given), np.where(given == FREE, belief, given == CUT), trace)


def _discover(
    text: Text, contexts: Contexts, rounds: Rounds, sampled: Floats, end: int
) -> tuple[Text, Opinion]:
    """Only the sampler sees a word list, so it is trusted more the more of the text the list covers."""
    free, covered = text.gaps == FREE, 0.0
    belief = generalise(contexts, sampled, free, Opening.TRUST, Opening.PASSES)
    for _ in range(Guided.ROUNDS):
        sampled = rounds.guided(text, belief, Guided.GUIDANCE)
        belief = generalise(contexts, sampled, free, Guided.TRUST, Guided.PASSES)
    if text.listed.any():
        coverage = Coverage(text, sampled[:end] > 0.5)
        covered = coverage.of_tokens
        for _ in range(Guided.ROUNDS):
            text = text._replace(favour=coverage.factors(sampled[:end] > 0.5))
            sampled = rounds.guided(text, belief, Guided.GUIDANCE * (1 - Known.RELIEF * covered))
            belief = generalise(contexts, sampled, free, Guided.TRUST, Guided.PASSES if covered < 0.5 else 1)
    belief = _blend(sampled, belief, min(Guided.SAMPLES + covered, 1))
    return text, Opinion(sampled, rejoin(text, belief))


def _learn(
    text: Text, contexts: Contexts, rounds: Rounds, opinion: Opinion, taught: Ints, given: Ints
) -> Floats:
    """Let a classifier guide the rounds. Only the last one holds the taught cuts."""
    free, truth, untaught = text.gaps == FREE, given[taught] == CUT, logit(opinion.belief, 0.002)
    heed = len(taught) / (len(taught) + Lessons.FEW)
    for lesson in range(1, Lessons.ROUNDS + 1):
        random = rounds.control.generator(rounds.number, rounds.chains)
        belief = np.where(free, classify(contexts, *opinion, taught, truth, random), opinion.sampled)
        sampled = rounds.guided(text._replace(gaps=given) if lesson == Lessons.ROUNDS else text, belief, 1)
        opinion = Opinion(sampled, _blend(sampled, belief, Guided.SAMPLES))
    return sigmoid(heed * logit(opinion.belief, 0.002) + (1 - heed) * untaught)


def _blend(sampled: Floats, belief: Floats, weight: float) -> Floats:
    return sigmoid(weight * logit(sampled, 0.03) + (1 - weight) * logit(belief, 0.002))


def _taught_gaps(corpus: EncodedCorpus) -> Ints:
    """The inner gaps of segmented sentences. Lone words are left out: they would teach never to cut."""
    words = np.add.reduceat(corpus.given == CUT, corpus.starts[:-1], dtype=np.int64)
    inner = np.repeat(corpus.segmented & (words > 1), np.diff(corpus.starts))
    inner[corpus.starts[:-1]] = False
    return np.flatnonzero(inner)[: Lessons.PLENTY]
