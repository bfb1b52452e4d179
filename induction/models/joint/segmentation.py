"""Finding the words: sampling takes turns with learning from the samples, and from the linguist."""

from typing import NamedTuple

import numpy as np

from induction.arrays import Floats, Ints, sigmoid
from induction.control import Control
from induction.corpus import CUT, FREE, EncodedCorpus
from induction.kernels.phonotactics import new_phonotactics
from induction.models.joint.classifier import classify
from induction.models.joint.contexts import Contexts, generalise, logit, new_contexts, rejoin
from induction.models.joint.known import Coverage, list_words
from induction.models.joint.rounds import Rounds
from induction.models.joint.state import Text, new_text

_ROUNDS = 4  # guided ones; as many again with a word list
_LESSONS = 4  # further rounds with segmented sentences
_FEW = 300  # taught gaps at which the lessons count as much as the search without them
_PLENTY = 200_000  # taught gaps; any beyond these are simply held
_GUIDANCE = 0.75  # the power of the belief's odds in a guided round
_SAMPLES = 0.4  # their weight beside the belief, in the result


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
    text = list_words(new_text(corpus, reach=16), sentences)
    given = text.gaps
    if not (given == FREE).any():
        return Segmentation(text, (given == CUT).astype(np.float32), [])
    # Segmented sentences are searched like the rest at first, to show the classifier the model's mistakes.
    taught = _taught_gaps(corpus)
    text = text._replace(gaps=given.copy())
    text.gaps[taught] = FREE
    phonotactics = new_phonotactics(corpus.phonemes, order=5, discount=0.8, strength=3.0)
    guided = _ROUNDS * (1 + bool(text.listed.any())) + _LESSONS * bool(len(taught))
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
    belief = generalise(contexts, sampled, free, trust=0.33, passes=5)
    for _ in range(_ROUNDS):
        sampled = rounds.guided(text, belief, _GUIDANCE)
        belief = generalise(contexts, sampled, free)
    if text.listed.any():
        coverage = Coverage(text, sampled[:end] > 0.5)
        covered = coverage.of_tokens
        for _ in range(_ROUNDS):
            text = text._replace(favour=coverage.factors(sampled[:end] > 0.5))
            sampled = rounds.guided(text, belief, _GUIDANCE * (1 - 0.75 * covered))
            belief = generalise(contexts, sampled, free, passes=2 if covered < 0.5 else 1)
    belief = _blend(sampled, belief, min(_SAMPLES + covered, 1))
    return text, Opinion(sampled, rejoin(text, belief))


def _learn(
    text: Text, contexts: Contexts, rounds: Rounds, opinion: Opinion, taught: Ints, given: Ints
) -> Floats:
    """Let a classifier guide the rounds. Only the last one holds the taught cuts."""
    free, truth, untaught = text.gaps == FREE, given[taught] == CUT, logit(opinion.belief, 0.002)
    heed = len(taught) / (len(taught) + _FEW)
    for lesson in range(1, _LESSONS + 1):
        random = rounds.control.generator(rounds.number, rounds.chains)
        belief = np.where(free, classify(contexts, *opinion, taught, truth, random), opinion.sampled)
        sampled = rounds.guided(text._replace(gaps=given) if lesson == _LESSONS else text, belief, 1)
        opinion = Opinion(sampled, _blend(sampled, belief, _SAMPLES))
    return sigmoid(heed * logit(opinion.belief, 0.002) + (1 - heed) * untaught)


def _blend(sampled: Floats, belief: Floats, weight: float) -> Floats:
    return sigmoid(weight * logit(sampled, 0.03) + (1 - weight) * logit(belief, 0.002))


def _taught_gaps(corpus: EncodedCorpus) -> Ints:
    """The inner gaps of segmented sentences. Lone words are left out: they would teach never to cut."""
    words = np.add.reduceat(corpus.given == CUT, corpus.starts[:-1], dtype=np.int64)
    inner = np.repeat(corpus.segmented & (words > 1), np.diff(corpus.starts))
    inner[corpus.starts[:-1]] = False
    return np.flatnonzero(inner)[:_PLENTY]
