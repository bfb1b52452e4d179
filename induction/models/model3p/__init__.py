"""Model 3P (Stahlberg et al. 2012): Model 3 over word slots, each with a length and then its phonemes.

Partly a reconstruction: the poster was at hand, but neither the paper nor PISA. The slots and the start from
an IBM alignment are the poster's, and t(phoneme | e, place) is from Adams et al. The forms of n and o, and
NULL and distortion counted in slots, are reconstructed. The tables' sizes and back-off are our own. PISA's
E-step is a genetic algorithm. Ours samples under counts from the other sentences, so that a rare word cannot
memorise its first alignment, and takes the majority of the last sweeps.
"""

from dataclasses import dataclass

import numpy as np

from induction.alignment.aligner import one_direction
from induction.alignment.entries import candidates, link_spans, translation_side, word_links
from induction.alignment.grid import (
    FIRST_SOURCE,
    FIRST_TARGET,
    SOURCES,
    TARGETS,
    Grid,
    Side,
    batches,
    new_grid,
)
from induction.alignment.segments import complete, runs, sources, units
from induction.analysis import Analysis
from induction.arrays import Flags, Ints, word_edges
from induction.control import PREPARING, Control
from induction.corpus import EncodedCorpus
from induction.models.ibm import Training
from induction.models.model3p.sampler import State, sweep
from induction.models.model3p.tables import count_all, pool
from induction.options import option

_MOST_SAMPLES = 10


@dataclass(frozen=True)
class Options(Training):
    sweeps: int = option(30, "Sweeps of Model 3P", low=1, high=1000)
    strength: float = option(
        2.0, "Observations that a word needs before its own spelling counts", low=0.01, high=100, tune=True
    )


def run(corpus: EncodedCorpus, options: Options, control: Control) -> Analysis:
    (side, edges), translations = units(corpus), translation_side(corpus)
    control.report(PREPARING, 0.0)
    links, _ = one_direction(side, translations, options.schedule(), control.part(0.0, 0.5))
    grid = new_grid(translations, Side(corpus.phonemes, corpus.starts))
    state, origin = _start(corpus, grid, complete(corpus, runs(links, edges)), sources(links, edges))
    counts, random = count_all(grid, state.cuts, state.owner), control.generator()
    kept = min(-(-options.sweeps // 3), _MOST_SAMPLES)
    trace, votes, samples = [], np.zeros(len(state.cuts)), []
    for number in range(options.sweeps):
        priors, likelihood = pool(grid, counts, options.strength, options.insertion), 0.0
        for batch in batches(grid):
            control.report("Finding words", 0.5 + 0.5 * number / options.sweeps)
            likelihood += sweep(batch, counts, priors, state, random)
        trace.append(likelihood)
        if number >= options.sweeps - kept:
            votes += state.cuts
            samples.append(state.owner.astype(np.uint8))
    cuts = complete(corpus, 2 * votes > kept)
    spans = _majority(cuts, origin, np.array(samples))
    return Analysis(cuts, word_links(corpus, cuts, spans[:, ::2]), candidates(corpus, spans), trace)


def _start(corpus: EncodedCorpus, grid: Grid, cuts: Flags, source: Ints) -> tuple[State, Ints]:
    """The first words and sources, and for each phoneme the translation token before its piece's first."""
    cuts[grid.pieces[:, FIRST_TARGET]] = True
    piece = grid.pieces[
        np.maximum(np.searchsorted(grid.pieces[:, FIRST_TARGET], np.arange(len(cuts)), side="right") - 1, 0)
    ]
    origin = piece[:, FIRST_SOURCE] - 1
    inside = (
        (np.arange(len(cuts)) - piece[:, FIRST_TARGET] < piece[:, TARGETS])
        & (origin < source)
        & (source <= origin + piece[:, SOURCES])
    )
    return State(corpus.given, cuts, np.where(inside, source - origin, 0)), origin


def _majority(cuts: Flags, origin: Ints, samples: Ints) -> Ints:
    """Link each word to the translation token that most of its phonemes had in the samples, if any."""
    word, edges = np.cumsum(cuts) - 1, word_edges(cuts)
    size = origin.max() + samples.max() + 2
    keys, votes = np.unique((word * size + origin + samples)[samples > 0], return_counts=True)
    links = np.column_stack(np.divmod(keys, size))
    return link_spans(links[2 * votes > len(samples) * np.diff(edges)[links[:, 0]]], edges)
