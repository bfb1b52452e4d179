"""Finding the words: sampling takes turns with learning from the samples, and from the linguist."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from induction.arrays import Flags, Floats, Ints, sigmoid, word_edges
from induction.control import Control
from induction.corpus import CUT, FREE, EncodedCorpus
from induction.kernels.phonotactics import new_phonotactics
from induction.models.joint.affixes import affix_factors
from induction.models.joint.classifier import Opinion, classify
from induction.models.joint.constants import Gaps, Grain, Guided, Known, Lessons, Opening, Sampler, Spans
from induction.models.joint.contexts import Contexts, generalise, logit, new_contexts, rejoin
from induction.models.joint.known import Coverage, list_words
from induction.models.joint.options import Options
from induction.models.joint.rounds import Rounds
from induction.models.joint.spans import reconsider
from induction.models.joint.state import Text, new_text
from induction.models.joint.words import span_keys
from induction.phonemes import VOWEL


class Segmentation(NamedTuple):
    text: Text
    boundaries: Floats  # float32[N], P(a word starts here)
    trace: list[float]  # of the opening round, whose weights no guidance has shifted


class Taught(NamedTuple):
    """The inner gaps of the segmented sentences."""

    gaps: Ints
    truth: Flags

    @property
    def heed(self) -> float:
        return len(self.gaps) / (len(self.gaps) + Lessons.FEW)


_UNTAUGHT = Taught(np.zeros(0, np.int64), np.zeros(0, bool))
_PROBES = -2.0, 0.0, 2.0  # the grains tried on a small corpus


def segment(corpus: EncodedCorpus, sentences: int, options: Options, control: Control) -> Segmentation:
    """The corpus has this many sentences, and then its known words."""
    text = list_words(new_text(corpus, Opening.REACH), sentences)
    given = text.gaps
    if not (given == FREE).any():
        return Segmentation(text, (given == CUT).astype(np.float32), [])
    # Segmented sentences are searched like the rest at first, to show the model's mistakes.
    taught = _taught(corpus)
    text = text._replace(gaps=given.copy())
    text.gaps[taught.gaps] = FREE
    phonotactics = new_phonotactics(corpus.phonemes, options.order, Sampler.DISCOUNT, Sampler.STRENGTH)
    probing = Grain.LEAST <= len(given) <= Grain.MOST
    guided = Guided.ROUNDS * (1 + bool(text.listed.any()) + probing * len(_PROBES) / options.chains)
    rounds = Rounds(phonotactics, options, guided + Lessons.ROUNDS * bool(taught.heed), control)
    contexts = new_contexts(text.forms, text.starts, _vowels(corpus))

    sampled, trace = rounds.opening(text)
    if probing:
        grain = options.grain + _own_grain(text, contexts, rounds, sampled)
        rounds.options = replace(options, grain=float(np.clip(grain, -2, 2)))
    text, opinion = _discover(text, contexts, rounds, sampled, taught, end=text.starts[sentences])
    if len(given) <= Spans.MOST:
        opinion = opinion._replace(belief=reconsider(text, opinion.belief, sampled))
    belief = _learn(text, contexts, rounds, opinion, taught, given) if taught.heed else opinion.belief
    return Segmentation(text._replace(gaps=given), np.where(given == FREE, belief, given == CUT), trace)


def _own_grain(text: Text, contexts: Contexts, rounds: Rounds, opening: Floats) -> float:
    """Words are the units whose number changes least with the grain, so go where that levels off."""
    options, words = rounds.options, []
    for grain in _PROBES:
        rounds.options = replace(options, chains=1, grain=grain)
        words.append(_take_turns(text, contexts, rounds, opening, _UNTAUGHT).belief.sum())
    rounds.options = options
    bend = -np.diff(np.log(words), 2)[0]
    return float(Grain.GAIN * (bend - np.clip(bend, -Grain.CHANCE, Grain.CHANCE)))


def _take_turns(text: Text, contexts: Contexts, rounds: Rounds, opening: Floats, taught: Taught) -> Opinion:
    free = text.gaps == FREE
    belief = generalise(contexts, opening, free, Opening.TRUST, Opening.PASSES, rounds.options.grain)
    for turn in range(Guided.ROUNDS):
        if turn:
            text = text._replace(favour=affix_factors(text.forms, belief > 0.5))
        sampled = rounds.guided(text, belief, rounds.options.guidance)
        rounds.options = _regrain(rounds.options, sampled, taught)
        belief = generalise(contexts, sampled, free, Guided.TRUST, Guided.PASSES, rounds.options.grain)
    return Opinion(opening, sampled, belief)


def _discover(
    text: Text, contexts: Contexts, rounds: Rounds, opening: Floats, taught: Taught, end: int
) -> tuple[Text, Opinion]:
    """Only the sampler sees a word list, so it is trusted more the more of the text the list covers."""
    free, covered = text.gaps == FREE, 0.0
    _, sampled, belief = _take_turns(text, contexts, rounds, opening, taught)
    if text.listed.any():
        coverage = Coverage(text, sampled[:end] > 0.5)
        covered = coverage.of_tokens
        for _ in range(Guided.ROUNDS):
            affixes = np.where(text.listed > 0, 1, affix_factors(text.forms, belief > 0.5))
            text = text._replace(favour=affixes * coverage.factors(sampled[:end] > 0.5))
            sampled = rounds.guided(text, belief, rounds.options.guidance * (1 - Known.RELIEF * covered))
            passes = Guided.PASSES if covered < 0.5 else 1
            belief = generalise(contexts, sampled, free, Guided.TRUST, passes, rounds.options.grain)
    belief = _blend(sampled, belief, min(Guided.SAMPLES + covered, 1))
    return text, Opinion(opening, sampled, rejoin(text, belief))


def _regrain(options: Options, sampled: Floats, taught: Taught) -> Options:
    """Move towards cutting the segmented sentences as often as the linguist did."""
    shortfall = np.log((taught.truth.sum() + 1) / (sampled[taught.gaps].sum() + 1))
    return replace(
        options, grain=float(np.clip(options.grain + Lessons.GAIN * taught.heed * shortfall, -2, 2))
    )


def _learn(
    text: Text, contexts: Contexts, rounds: Rounds, opinion: Opinion, taught: Taught, given: Ints
) -> Floats:
    """Let a classifier guide the rounds. Only the last ones hold the taught cuts."""
    free, untaught = text.gaps == FREE, logit(opinion.belief)
    true_counts = _taught_words(text, given == CUT, taught)
    for left in range(Lessons.ROUNDS, 0, -1):
        random = rounds.control.generator(rounds.number, rounds.options.chains)
        belief = np.where(free, classify(contexts, opinion, *taught, random), opinion.sampled)
        # A form that is found in the segmented sentences less often than it should be gains everywhere.
        missed = (true_counts + 0.5) / (_taught_words(text, opinion.sampled > 0.5, taught) + 0.5)
        text = text._replace(favour=(text.favour * missed**Lessons.STEP).astype(np.float32))
        held = text._replace(gaps=given) if left <= Lessons.HELD else text
        sampled = rounds.guided(held, belief, Lessons.GUIDANCE, Lessons.LONE)
        opinion = Opinion(opinion.opening, sampled, _blend(sampled, belief, Lessons.SAMPLES))
    return sigmoid(taught.heed * logit(opinion.belief) + (1 - taught.heed) * untaught)


def _taught_words(text: Text, cuts: Flags, taught: Taught) -> Ints:
    """How often each form is a word of the segmented sentences, with these cuts."""
    edges = word_edges(cuts)
    inside = np.isin(edges[:-1], taught.gaps) | np.isin(edges[:-1] + 1, taught.gaps)
    keys = span_keys(text.forms, edges[:-1][inside], edges[1:][inside])
    return np.bincount(keys, minlength=len(text.favour) + 1)[1:]


def _blend(sampled: Floats, belief: Floats, weight: float) -> Floats:
    return sigmoid(weight * logit(sampled, Gaps.SAMPLED_FLOOR) + (1 - weight) * logit(belief))


def _vowels(corpus: EncodedCorpus) -> Flags:
    return np.array([bool(re.search(VOWEL, symbol)) for symbol in corpus.symbols])[corpus.phonemes]


def _taught(corpus: EncodedCorpus) -> Taught:
    """Lone words are left out: they would teach never to cut."""
    words = np.add.reduceat(corpus.given == CUT, corpus.starts[:-1], dtype=np.int64)
    inner = np.repeat(corpus.segmented & (words > 1), np.diff(corpus.starts))
    inner[corpus.starts[:-1]] = False
    gaps = np.flatnonzero(inner)[: Lessons.PLENTY]
    return Taught(gaps, corpus.given[gaps] == CUT)
