"""IBM Models 1 to 4 from phonemes to translation words (Stüker and Waibel 2008; Adams et al. 2015).

A cut falls wherever a phoneme's translation word changes. Entries are ranked by joint count.

Unlike GIZA++: Models 3 and 4 climb without pegging, and skip neighbours under a thousandth as likely as the
peak. Model 3's distortion is by distance from the diagonal, since a table for each pair of lengths would be
nearly empty in a field corpus. Model 4 starts from the HMM's distortions, because Model 3 scatters a word's
phonemes. Fertility and distortion back off to those of all words, the chances of NULL are fixed, the HMM's
jumps ignore classes, and a phrase is not extended over unlinked tokens.
"""

from dataclasses import dataclass

import numpy as np

from induction.alignment.aligner import Schedule, both_directions, one_direction
from induction.alignment.entries import candidates, link_spans, translation_side, word_links
from induction.alignment.grid import Side
from induction.alignment.phrases import extract_phrases, grow_diag_final_and
from induction.alignment.segments import complete, runs, units
from induction.analysis import Analysis
from induction.arrays import Ints, word_edges
from induction.control import PREPARING, Control
from induction.corpus import EncodedCorpus
from induction.options import option

_DEFAULT = Schedule()


@dataclass(frozen=True)
class Training:
    """The options that Model 3P's start shares."""

    model1: int = option(_DEFAULT.model1, "Iterations of Model 1", low=1, high=50)
    hmm: int = option(_DEFAULT.hmm, "Iterations of the HMM", low=0, high=50)
    model3: int = option(_DEFAULT.model3, "Iterations of Model 3", low=0, high=50)
    model4: int = option(_DEFAULT.model4, "Iterations of Model 4", low=0, high=50)
    classes: int = option(_DEFAULT.classes, "Word classes in Model 4's distortion", low=1, high=100)
    insertion: float = option(
        _DEFAULT.insertion, "Chance that an untranslated token follows another", low=1e-4, high=0.5, tune=True
    )

    def schedule(self) -> Schedule:
        return Schedule(*(getattr(self, name) for name in Schedule._fields))


@dataclass(frozen=True)
class Options(Training):
    dictionary: str = option(
        "auto",
        "Where entries come from: phrases that fit both directions' links, the links that both directions "
        "make, or each word's phonemes in one direction. Auto is agreed if all is segmented, else phrases",
        choices=("auto", "phrases", "agreed", "one-direction"),
    )
    longest_form: int = option(20, "Most phonemes, or given words, in a phrase", low=1, high=100)
    longest_gloss: int = option(7, "Most translation words in a phrase", low=1, high=20)


def run(corpus: EncodedCorpus, options: Options, control: Control) -> Analysis:
    (side, edges), translations = units(corpus), translation_side(corpus)
    control.report(PREPARING, 0.0)
    if options.dictionary == "one-direction":
        links, trace = one_direction(side, translations, options.schedule(), control)
        cuts = complete(corpus, runs(links, edges))
        # A word's unbroken run is one form. Counting them by their text merges the equal ones.
        links = np.column_stack([(np.cumsum(cuts) - 1)[edges[links[:, 0]]], links[:, 1]])
        spans = link_spans(np.unique(links, axis=0), word_edges(cuts))
        return Analysis(cuts, word_links(corpus, cuts, spans[:, ::2]), candidates(corpus, spans), trace)
    forward, backward = both_directions(side, translations, options.schedule(), control)
    cuts = complete(corpus, runs(forward.links, edges))
    links, spans = symmetrise(corpus, side, edges, forward.links, backward.links, options)
    trace = np.add(forward.trace, backward.trace).tolist()
    return Analysis(cuts, word_links(corpus, cuts, links), candidates(corpus, spans), trace)


def symmetrise(
    corpus: EncodedCorpus, side: Side, edges: Ints, forward: Ints, backward: Ints, options: Options
) -> tuple[Ints, Ints]:
    """Links from phonemes, and the spans of entries, given both directions' links from units."""
    translations = translation_side(corpus)
    links = grow_diag_final_and(side, translations, forward, backward)
    segmented = corpus.segmented[np.diff(translations.starts) > 0].all()
    if options.dictionary == "agreed" or (options.dictionary == "auto" and segmented):
        both, times = np.unique(np.concatenate([forward, backward]), axis=0, return_counts=True)
        spans = link_spans(both[times == 2], edges)
    else:
        spans = extract_phrases(side, translations, links, (options.longest_form, options.longest_gloss))
        spans[:, :2] = edges[spans[:, :2]]
    return link_spans(links, edges)[:, ::2], spans
