"""The default model: words and their links to the translation, found together."""

from dataclasses import dataclass
from itertools import count

import numpy as np

from induction.analysis import Analysis, Candidate
from induction.arrays import Flags, Floats
from induction.control import PREPARING, Control
from induction.corpus import CUT, FREE, JOIN, Corpus
from induction.kernels.spelling import new_spelling
from induction.kernels.substrings import index_substrings
from induction.models.joint.boundaries import boundary_logits
from induction.models.joint.chains import Samples, new_chain, run_chain
from induction.models.joint.hmm import WIDEST, link_posteriors
from induction.models.joint.state import NULL, Priors, Text
from induction.options import option


@dataclass(frozen=True)
class Options:
    chains: int = option(4, "Independent searches, which are averaged", low=1, high=32)
    sweeps: int = option(20, "Passes over the corpus in each round of a search", low=2, high=1000)


def run(corpus: Corpus, options: Options, control: Control) -> Analysis:
    control.report(PREPARING, 0)
    text = Text(
        corpus.starts,
        index_substrings(corpus.phonemes, corpus.starts, 40),
        np.insert(corpus.translations + 1, corpus.translation_starts[:-1], NULL),
        corpus.translation_starts + np.arange(len(corpus) + 1),
        corpus.given,
        np.ones(len(corpus.phonemes), np.float32),
        16,
    )
    samples = _sample(corpus, text, options, control.part(0, 0.5), 0)
    inner = np.setdiff1d(np.arange(len(text.gaps)), corpus.starts)
    logits = boundary_logits(text.forms, inner, samples.boundaries, control.generator(2))
    gaps = np.where((text.gaps == FREE) & (logits < -5) & (samples.boundaries == 0), JOIN, text.gaps)
    text = text._replace(odds=np.exp(logits / 2), gaps=gaps)
    samples = _sample(corpus, text, options, control.part(0.5, 0.9), 1)
    control.report("Finding meanings", 0.9)
    return _gloss(corpus, samples.boundaries > 0.5, samples.trace)


def _sample(corpus: Corpus, text: Text, options: Options, control: Control, stage: int) -> Samples:
    spelling, done = new_spelling(corpus.phonemes), count(1)

    def tick() -> None:
        control.report("Finding words", next(done) / (options.chains * options.sweeps))

    def work(number: int) -> Samples:
        random = control.generator(stage, number)
        cuts = (text.gaps == CUT) | (text.gaps == FREE) & (random.random(len(text.gaps)) < 0.25)
        return run_chain(
            text, new_chain(text, spelling, cuts, random), Priors(), options.sweeps, random, tick
        )

    results = control.map(work, range(options.chains))
    return Samples(np.mean([result.boundaries for result in results], axis=0), results[0].trace)


def _gloss(corpus: Corpus, cuts: Flags, trace: list[float]) -> Analysis:
    words = corpus.words(cuts)
    forms, first, tokens = np.unique([w for s in words for w in s], return_index=True, return_inverse=True)
    lengths = np.diff(np.append(np.flatnonzero(cuts), len(cuts)))[first]
    shapes = np.column_stack([list(map(len, words)), np.diff(corpus.translation_starts)])
    sizes = shapes.prod(axis=1)
    sentence = np.repeat(np.arange(len(corpus)), sizes)
    row, column = np.divmod(np.arange(sizes.sum()) - (sizes.cumsum() - sizes)[sentence], shapes[sentence, 1])
    form = tokens[(shapes[:, 0].cumsum() - shapes[:, 0])[sentence] + row]
    gloss = corpus.translations[corpus.translation_starts[sentence] + column]
    _, example, pair = np.unique(
        form * len(corpus.vocabulary) + gloss, return_index=True, return_inverse=True
    )
    links: Floats = 1 / shapes[sentence].max(axis=1)
    jumps = [np.ones(2 * WIDEST + 1), np.ones(2 * WIDEST + 1)]
    for iteration in range(10):
        lifts = np.bincount(pair, links)[pair] * links.sum() + 1e-9
        lifts /= (np.bincount(form, links)[form] + 1) * (np.bincount(gloss, links)[gloss] + 1)
        links = np.ones(len(pair))
        for side in (0, 1):
            posteriors, widths = link_posteriors(lifts, shapes, jumps[side], 0.2, bool(side))
            links *= posteriors
            if iteration > 2:
                jumps[side][1:-1] = widths[1:-1] + 1
                jumps[side][[0, -1]] = widths[0] / (2 * WIDEST) + 1
    counts, form, gloss = np.bincount(pair, links), form[example], gloss[example]
    shares = counts / np.bincount(tokens)[form], counts / np.bincount(corpus.translations)[gloss]
    scores = shares[0] * shares[1] * np.log1p(counts)
    candidates = [
        Candidate(
            str(forms[form[i]]),
            corpus.vocabulary[gloss[i]],
            int(lengths[form[i]]),
            float(counts[i]),
            float(scores[i]),
            float(1 - np.exp(-3 * scores[i])),
        )
        for i in np.argsort(-scores, kind="stable")
        if counts[i] > 0.3
    ]
    return Analysis(
        cuts, np.column_stack([sentence, row, column])[links > 0.4].astype(np.int32), candidates, trace
    )
