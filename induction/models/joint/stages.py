"""Cutting, reading past slips, and ranking, in that order."""

import numpy as np

from induction.alignment.entries import word_links
from induction.analysis import Analysis
from induction.arrays import Floats
from induction.control import PREPARING, Control
from induction.corpus import EncodedCorpus, Sentence, encode
from induction.errors import InductionError
from induction.lengths import LARGEST
from induction.models.joint.doubt import sentence_doubt
from induction.models.joint.known import with_known
from induction.models.joint.meanings import token_links
from induction.models.joint.options import Options
from induction.models.joint.ranking import rank
from induction.models.joint.segmentation import segment
from induction.models.joint.slips.interpretation import interpret


def run_stages(corpus: EncodedCorpus, options: Options, control: Control) -> Analysis:
    _check_size(corpus)
    _prepare(control)
    return _analyse(corpus, options, control)


def _prepare(control: Control) -> None:
    """Compile or load every kernel on a toy corpus, so that the progress that follows does not stall."""
    control.report(PREPARING, 0.0)
    toy = [Sentence("tomhat", ["tom", "has"], [3], segmented=True), Sentence("hattom", ["has", "tom"])]
    _analyse(encode(toy), Options(1, 2), Control(report=lambda *_: control.report(PREPARING, 0.0)))


def _analyse(corpus: EncodedCorpus, options: Options, control: Control) -> Analysis:
    extended, size = with_known(corpus), len(corpus.phonemes)
    options = options.for_size(size, known=bool(corpus.known))
    text, boundaries, trace = segment(extended, len(corpus), options, control.part(0, 0.82))

    def cut(respelt: EncodedCorpus, part: Control) -> Floats:
        return segment(respelt, len(corpus), options.for_recutting(), part).boundaries

    found = interpret(extended, len(corpus), text.forms, boundaries, cut, control.part(0.82, 0.96))
    words, cuts = found.words, found.sureness.boundaries[:size] > 0.5
    links = found.links.select(words.edges[found.links.word] < size)
    control.report("Ranking entries", 0.96)
    candidates, listed = rank(extended, words, links, found.sureness)
    rows = word_links(corpus, cuts, token_links(links.select(listed), words))
    doubt = sentence_doubt(text, found.sureness.boundaries)[: len(corpus)]
    control.report("Ranking entries", 1.0)
    return Analysis(cuts, rows, candidates, trace, doubt, found.slips, found.readings)


def _check_size(corpus: EncodedCorpus) -> None:
    phonemes, words = np.diff(corpus.starts), np.diff(corpus.translation_starts)
    worst = int(np.argmax(phonemes * words))
    if phonemes[worst] * words[worst] > LARGEST:
        raise InductionError(
            f"Sentence {worst + 1:,} has {phonemes[worst]:,} phonemes and {words[worst]:,} words of "
            "translation, which is too much to align. Divide it into shorter ones."
        )
