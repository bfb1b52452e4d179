"""Glosses for a segmentation that was found without the translations."""

import numpy as np

from induction.alignment.agreement import agree
from induction.alignment.entries import candidates, link_spans, translation_side, word_links, word_side
from induction.analysis import Analysis
from induction.arrays import Flags
from induction.control import PREPARING, Control
from induction.corpus import EncodedCorpus

_LINKED = 0.25  # a link's probability is a product of two, so this is a half from each direction


def gloss(corpus: EncodedCorpus, cuts: Flags, control: Control) -> Analysis:
    """Align the words that `cuts` marks with the translations. Untranslated sentences get no links."""
    if not len(corpus.translations):
        return Analysis(cuts, np.empty((0, 3), np.int32), [])
    control.report(PREPARING, 0.0)
    words, edges = word_side(corpus, cuts)
    links, probabilities = agree(words, translation_side(corpus), control)
    spans = link_spans(links, edges)
    linked = word_links(corpus, cuts, spans[probabilities >= _LINKED, ::2])
    return Analysis(cuts, linked, candidates(corpus, spans, probabilities, by_count=False))
